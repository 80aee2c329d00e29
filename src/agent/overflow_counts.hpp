#pragma once

#include <wits/agent/overflows.hpp>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace wits::detail {

using OverflowMember = std::uint64_t Overflows::*;

/// One member of Overflows, with the words that an explanation uses for it.
struct OverflowKind {
    OverflowMember member;
    const char* items;
    const char* setting;
};

inline constexpr auto overflow_kinds = std::to_array<OverflowKind>({
    {&Overflows::tracks, "tracks", "Memory::tracks"},
    {&Overflows::sounds, "sounds", "Memory::sounds"},
    {&Overflows::sound_ways, "sounds round corners", "Budgets::sound"},
    {&Overflows::stimuli, "stimuli", "Stimuli::stimuli"},
    {&Overflows::messages, "messages", "Coordination::messages"},
    {&Overflows::probes, "probes", "Probes::probes"},
    {&Overflows::objects, "objects in probes", "Probes::objects"},
    {&Overflows::changes, "changes", "Probes::changes"},
    {&Overflows::events, "events of its tasks", "Capacities::events"},
    {&Overflows::sensed_events, "events of its senses", "Capacities::sensed_events"},
    {&Overflows::queued_events, "events for its decider", "Capacities::queued_events"},
    {&Overflows::requests, "requests", "Capacities::requests"},
    {&Overflows::scents, "scents", "WorldSettings::max_scents"},
    {&Overflows::candidates, "candidates of queries", "PositionQuery::most_candidates"},
});
static_assert(sizeof(Overflows) == overflow_kinds.size() * sizeof(std::uint64_t), "list each");

/// The Overflows of all agents, which any thread may add to.
class OverflowTotals {
public:
    void add(OverflowMember member, std::uint64_t count) {
        for (std::size_t i = 0; i < overflow_kinds.size(); ++i) {
            if (overflow_kinds[i].member == member) {
                totals_[i].fetch_add(count, std::memory_order_relaxed);
            }
        }
    }

    Overflows read() const {
        Overflows all;
        for (std::size_t i = 0; i < overflow_kinds.size(); ++i) {
            all.*overflow_kinds[i].member = totals_[i].load(std::memory_order_relaxed);
        }
        return all;
    }

private:
    std::array<std::atomic<std::uint64_t>, overflow_kinds.size()> totals_{};
};

} // namespace wits::detail
