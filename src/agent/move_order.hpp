#pragma once

#include <wits/agent/movement.hpp>

#include <optional>

namespace wits::detail {

/// What a task has told its agent's body to do: to go to a goal, or else to hold a heading.
struct MoveOrder {
    struct Heading {
        glm::vec3 velocity{0};
        float lookahead = 0;
        void fields(Archive& archive) { archive(velocity, lookahead); }
    };

    glm::vec3 goal{0};
    MoveOptions options{};
    std::optional<Heading> heading{};

    void fields(Archive& archive) {
        archive(goal, options, heading);
        archive.expect([&] { return options.validate() && (!heading || heading->lookahead >= 0); });
    }
};

} // namespace wits::detail
