#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/growth.hpp>
#include <wits/mind/detail/trial_record.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// What a mind knows of one thing, as opposed to its kind.
struct TriedThing {
    KindKey kind{};
    Target id{};
    double time = 0;          ///< Of the latest try.
    std::uint16_t misses = 0; ///< The latest tries in a row that brought no relief.
    /// Above 0 while it counts as used up: 1 more than the misses since that was found.
    std::uint16_t emptiness = 0;
    bool has_worked = false;
    double emptied_at = 0;

    void fields(Archive& archive) {
        auto key = static_cast<std::uint64_t>(kind);
        archive(key, id, time, misses, emptiness, has_worked, emptied_at);
        if (archive.is_reading()) {
            kind = KindKey{key};
        }
    }
};

/// The things that a mind has tried most lately. A thing whose tags have changed counts as new.
class TriedThings {
public:
    static constexpr std::size_t capacity = 64;

    TriedThings(std::pmr::memory_resource* memory, Growth growth) : things_(memory) {
        things_.reserve(room_at_first(capacity, growth));
    }

    const TriedThing* find(const Attempt& attempt) const {
        const KindKey kind = attempt.thing ? attempt.kind() : KindKey{};
        const auto found = std::find_if(things_.begin(), things_.end(), [&](const auto& each) {
            return each.id == attempt.thing && each.kind == kind;
        });
        return found != things_.end() ? &*found : nullptr;
    }

    TriedThing* find(const Attempt& attempt) {
        return const_cast<TriedThing*>(std::as_const(*this).find(attempt));
    }

    bool contains(Target id) const {
        return std::any_of(things_.begin(), things_.end(),
                           [&](const TriedThing& each) { return each.id == id; });
    }

    /// When it is full, the oldest goes of those that never worked, or else the oldest of all.
    void note_try(const Attempt& attempt, double now) {
        if (TriedThing* known = find(attempt)) {
            known->time = now;
        } else if (attempt.thing) {
            if (things_.size() == capacity) {
                things_.erase(std::min_element(
                    things_.begin(), things_.end(), [](const auto& a, const auto& b) {
                        return std::pair(a.has_worked, a.time) < std::pair(b.has_worked, b.time);
                    }));
            }
            things_.push_back({attempt.kind(), *attempt.thing, now});
        }
    }

    void forget(Target id) {
        std::erase_if(things_, [&](const TriedThing& each) { return each.id == id; });
    }

    void fields(Archive& archive) {
        archive(things_);
        if (things_.size() > capacity) {
            things_.clear();
            archive.reject();
        }
    }

private:
    std::pmr::vector<TriedThing> things_;
};

} // namespace wits::detail
