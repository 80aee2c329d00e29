#pragma once

#include <wits/agent/movement.hpp>

#include <cstdint>
#include <optional>

namespace wits::detail {

/// What a task has told its agent's body to do: to go to a goal, or else to hold a heading.
struct MoveOrder {
    struct Heading {
        glm::vec3 velocity{0};
        float lookahead = 0;
        friend bool operator==(const Heading&, const Heading&) = default;
        void fields(Archive& archive) { archive(velocity, lookahead); }
    };

    /// The thing that stands at the goal, as the agent knows it.
    struct Target {
        glm::vec3 velocity{0}; ///< The goal moves on by it until the next order.
        float radius = 0;
        float height = 0;
        std::uint64_t host_id = 0;
        bool is_seen = false;
        /// Whether the thing itself must come within reach. Otherwise the floor beneath it will do.
        bool is_quarry = false;

        friend bool operator==(const Target&, const Target&) = default;

        void fields(Archive& archive) {
            archive(velocity, radius, height);
            archive.host_id(host_id);
            archive(is_seen, is_quarry);
            archive.expect(
                [&] { return math::is_valid(velocity) && math::is_non_negative(radius); });
        }
    };

    glm::vec3 goal{0};
    MoveOptions options{};
    std::optional<Heading> heading{};
    std::optional<Target> target{};

    friend bool operator==(const MoveOrder&, const MoveOrder&) = default;

    void fields(Archive& archive) {
        archive(goal, options, heading, target);
        archive.expect([&] { return options.validate() && (!heading || heading->lookahead >= 0); });
    }
};

} // namespace wits::detail
