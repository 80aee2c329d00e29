#pragma once

#include <wits/nav/path.hpp>
#include <wits/search/detail/open_list.hpp>

#include "nav/space/level_shapes.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// A world with neither a grid nor a navmesh, as one body meets it: an endless floor on which only
/// wall segments and solid entities stand.
struct OpenGround {
    const LevelShapes& shapes;
    float radius = 0; ///< Above zero.
    float feet = 0;   ///< A solid counts if it reaches between these two heights.
    float head = 0;

    /// The nearest shape that is in the way of a straight walk. A walk may pass a shape as closely
    /// as one of its own ends lies to it.
    std::optional<std::uint32_t> blocker_of(glm::vec2 from, glm::vec2 to) const;

    /// A shape that leaves the body no room at a point.
    std::optional<std::uint32_t> cover_of(glm::vec2 point) const;

    /// How far a straight walk gets.
    glm::vec2 end_of_walk(glm::vec2 from, glm::vec2 to) const;

    bool counts(const LevelShape& shape) const {
        return shape.kind != ShapeKind::solid ||
               (shape.prism.low <= head && shape.prism.high >= feet);
    }
};

/// A* over the corners of the shapes on an OpenGround. From each corner it looks only at the shapes
/// that hide the goal, or that hide the corners of those. It holds only scratch, and a search runs
/// to its end at once.
class OpenGroundSearch {
public:
    explicit OpenGroundSearch(std::pmr::memory_resource* memory)
        : nodes_(memory), visits_(memory), pending_(memory), open_(memory) {}

    void reserve(const LevelShapes& shapes);

    /// Replaces `corners` with the way, which ends at `to`. It leaves them empty if there is none.
    /// Returns the work, which is about the number of lines that it tested.
    std::size_t find(const OpenGround& ground, glm::vec3 from, glm::vec3 to, UpAxis up,
                     Waypoints& corners);

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Node {
        glm::vec2 point{0};
        float cost = math::largest_input;
        std::uint32_t parent = none;
        bool is_closed = false;
    };

    /// What a search knows of one shape.
    struct Visit {
        std::uint32_t first_node = 0; ///< Its corners are the nodes from here to `end_node`.
        std::uint32_t end_node = 0;
        std::uint32_t seen_from = none; ///< The node that last looked at it.
    };

    std::size_t expand(const OpenGround& ground, std::uint32_t node);
    void look_at(const OpenGround& ground, std::uint32_t shape, std::uint32_t from);
    void add_corners(const Prism& prism, float radius);
    void offer(std::uint32_t node, std::uint32_t parent);

    std::pmr::vector<Node> nodes_;            ///< The first is the start, and the second the goal.
    std::pmr::vector<Visit> visits_;          ///< By shape.
    std::pmr::vector<std::uint32_t> pending_; ///< Nodes to which the line has yet to be tested.
    OpenList<float> open_;
};

} // namespace wits::detail
