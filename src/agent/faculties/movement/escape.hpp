#pragma once

#include <wits/steer/steering.hpp>

#include "agent/faculties/movement/walker.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace wits::detail {

/// The way out that a fleeing agent has chosen.
///
/// In the open it simply runs away. Where that would lead to a wall, it floods the floor that it
/// can get to before any threat does. Floor that goes on beyond the flood is a way out, and a
/// corner or a dead end is not.
class Escape {
public:
    /// What it runs from, and how.
    struct Flight {
        std::span<const Motion> threats;
        glm::vec3 away; ///< The direction that it would take if there were no walls.
        float speed;
        double now;
    };

    /// The direction to run in. It is empty if `away` will do, or if nothing better was found.
    std::optional<glm::vec3> direction(const Level& level, const Walker& walker,
                                       const Flight& flight);

    void fields(Archive& archive);

private:
    void choose(const Level& level, const Walker& walker, const Flight& flight);

    std::array<glm::vec3, 4> corners_{}; ///< The next is the last of the first `count_`.
    std::uint32_t count_ = 0;
    double chosen_until_ = 0;
};

} // namespace wits::detail
