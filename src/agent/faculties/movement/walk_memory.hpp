#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// What an agent's walks have shown about the ways to things, for deciders that choose among
/// things: which are further than they look, and which cannot be reached.
///
/// A decider remembers a few failures of its own. This memory is for a whole orchard behind a
/// fence, where trying each thing again would leave no time for anything else.
class WalkMemory {
public:
    /// A thing as the agent knows it at one moment.
    struct Sighting {
        EntityId thing{};
        glm::vec3 place{0};
        double time = 0;
        std::uint64_t revision = 0; ///< Of the level.

        void fields(Archive& archive) { archive(thing, place, time, revision); }
    };

    /// `speed` is the agent's.
    WalkMemory(float speed, std::pmr::memory_resource* memory)
        : speed_(speed), long_ways_(memory), failures_(memory) {}

    bool empty() const { return long_ways_.empty() && failures_.empty(); }

    /// The path there has this length.
    void note_long_way(const Sighting& goal, float length);
    /// `is_certain` says that only a change to the level or to the thing's place can open a way.
    void note_failure(const Sighting& goal, bool is_certain);
    void forget(EntityId thing);
    void clear();

    /// The least length that the walk can have by now. It is 0 if nothing is known, and infinite
    /// for a thing that is not worth another try yet.
    float least_way_to(const Sighting& goal) const;

    void fields(Archive& archive);

private:
    struct LongWay {
        Sighting goal{};
        float length = 0;

        void fields(Archive& archive) { archive(goal, length); }
    };

    struct Failure {
        Sighting goal{};
        bool is_certain = false;

        void fields(Archive& archive) { archive(goal, is_certain); }
    };

    float length_left(const LongWay& way, double now) const;
    bool bars(const Sighting& goal) const;

    float speed_;
    std::pmr::vector<LongWay> long_ways_;
    std::pmr::vector<Failure> failures_; ///< Oldest first.
};

} // namespace wits::detail
