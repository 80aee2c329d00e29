#include "agent/faculties/movement/walk_memory.hpp"

#include <wits/core/math.hpp>

#include <algorithm>
#include <limits>

namespace wits::detail {
namespace {

constexpr std::size_t most_remembered_walks = 1024;

/// Seconds after which even a certain failure is doubted, since the body may have been carried off.
constexpr double longest_certainty = 120;

} // namespace

void WalkMemory::note_long_way(const Sighting& goal, float length) {
    forget(goal.thing);
    std::erase_if(long_ways_, [&](const LongWay& way) { return length_left(way, goal.time) <= 0; });
    if (long_ways_.size() == most_remembered_walks) {
        long_ways_.erase(long_ways_.begin());
    }
    long_ways_.push_back({goal, length});
}

void WalkMemory::note_failure(const Sighting& goal, bool is_certain) {
    forget(goal.thing);
    std::erase_if(failures_, [&](const Failure& failure) {
        return goal.time - failure.goal.time > 10 * longest_certainty;
    });
    if (failures_.size() == most_remembered_walks) {
        failures_.erase(failures_.begin());
    }
    failures_.push_back({goal, is_certain});
}

void WalkMemory::forget(EntityId thing) {
    const auto is_its = [&](const auto& each) { return each.goal.thing == thing; };
    std::erase_if(long_ways_, is_its);
    std::erase_if(failures_, is_its);
}

void WalkMemory::clear() {
    long_ways_.clear();
    failures_.clear();
}

/// The agent may have spent all the time since on walking that way.
float WalkMemory::length_left(const LongWay& way, double now) const {
    return way.length - speed_ * static_cast<float>(now - way.goal.time);
}

float WalkMemory::least_way_to(const Sighting& goal) const {
    for (const LongWay& way : long_ways_) {
        if (way.goal.thing == goal.thing) {
            const float moved = math::distance(way.goal.place, goal.place);
            return std::max(length_left(way, goal.time) - moved, 0.0F);
        }
    }
    return bars(goal) ? std::numeric_limits<float>::infinity() : 0;
}

/// Things get their retries in turn, the oldest failure first, with a pause after each that fails.
bool WalkMemory::bars(const Sighting& goal) const {
    constexpr std::size_t left_to_deciders = 8;
    constexpr double pause = 2; // Seconds.
    if (failures_.size() <= left_to_deciders) {
        return false;
    }
    double turn = failures_.back().goal.time;
    for (const Failure& failure : failures_) {
        const bool is_doubted = !failure.is_certain || failure.goal.revision != goal.revision ||
                                goal.time - failure.goal.time > longest_certainty;
        if (failure.goal.thing == goal.thing) {
            return goal.time < turn + pause || (!is_doubted && failure.goal.place == goal.place);
        }
        turn += is_doubted ? pause : 0;
    }
    return false;
}

void WalkMemory::fields(Archive& archive) {
    archive(long_ways_, failures_);
    archive.expect(
        [&] { return std::max(long_ways_.size(), failures_.size()) <= most_remembered_walks; });
}

} // namespace wits::detail
