#include "agent/event_limits.hpp"

#include "core/scratch_list.hpp"

#include <array>
#include <cstdint>

namespace wits::detail {

void thin_out(EventList& events, std::size_t first, std::size_t limit,
              FunctionRef<bool(const Event&)> matters, FunctionRef<void(const Event&)> drop) {
    enum Rank : std::uint8_t { first_of_kind, important, ordinary };
    ScratchList<Tag, 32> kinds(memory_of(events));
    ScratchList<Rank, 512> ranks(memory_of(events));
    std::array<std::size_t, 3> room{};
    for (std::size_t i = first; i < events.size(); ++i) {
        if (std::find(kinds.begin(), kinds.end(), events[i].kind) == kinds.end()) {
            kinds.push_back(events[i].kind);
            ranks.push_back(first_of_kind);
        } else {
            ranks.push_back(matters(events[i]) ? important : ordinary);
        }
        ++room[ranks.back()];
    }
    for (std::size_t& share : room) {
        share = std::min(share, limit);
        limit -= share;
    }
    std::size_t kept = first;
    for (std::size_t i = first; i < events.size(); ++i) {
        if (std::size_t& left = room[ranks[i - first]]; left > 0) {
            --left;
            events[kept++] = events[i];
        } else {
            drop(events[i]);
        }
    }
    events.resize(kept);
}

} // namespace wits::detail
