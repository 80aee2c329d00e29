#pragma once

#include <wits/core/detail/glm_settings.hpp>
#include <wits/core/ground.hpp>
#include <wits/nav/grid.hpp>
#include <wits/search/graph_search.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>

namespace wits {

/// One attractor or repeller on the ground.
struct Influence {
    glm::vec3 position{0};
    float strength = 1; ///< The steepest slope that it makes. Below zero it repels.
    float radius = 0; ///< It fades smoothly to nothing there. With 0 its slope is even and endless.
};

/// The sum of some influences, which it does not own. Those that are not valid count for nothing.
struct PotentialField {
    std::span<const Influence> influences{};
    UpAxis up = UpAxis::z;

    /// Lower is better.
    float value_at(glm::vec3 point) const;

    /// Downhill, and as long as the slope is steep.
    glm::vec3 force_at(glm::vec3 point) const;
};

/// For a Descent.
struct DescentSettings {
    float step = 0; ///< The size of the smallest hollow that counts. It is above zero.
    /// The most points, a `step` apart, that it looks at to find the way out of a hollow.
    std::size_t max_nodes = 1024;
    std::size_t budget = 128; ///< How many of them in one call.
};

/// What a Descent is doing.
enum class DescentStatus : std::uint8_t {
    descending,
    trapped,  ///< It is in a local optimum, and looks for the way out.
    escaping, ///< It climbs over the lowest pass, to a better place.
    at_rest,  ///< There is no better place as far as it can look.
};

namespace detail {

/// The lattice of points around a local optimum. A greedy search by their values finds the lowest
/// pass out of it.
struct EscapeGraph {
    using Node = Cell;
    using Cost = float;

    const PotentialField& field;
    glm::vec3 bottom;
    float step;
    float lowest;

    glm::vec3 point_of(Cell node) const;
    float estimate(Cell node) const;
    bool is_goal(Cell node) const { return estimate(node) == 0; }

    template <class Visit>
    void neighbors(Cell node, Visit visit) const {
        visit({node.x + 1, node.y}, 1);
        visit({node.x, node.y + 1}, 1);
        visit({node.x - 1, node.y}, 1);
        visit({node.x, node.y - 1}, 1);
    }
};

} // namespace detail

/// Leads one body down a PotentialField, and out of its local optima. It allocates only when made.
/// It belongs to one thread at a time.
class Descent {
public:
    explicit Descent(const DescentSettings& settings,
                     std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Which way to go: of length 1, or zero while it is trapped or at rest. The body should move
    /// by less than a step between calls.
    glm::vec3 direction(const PotentialField& field, glm::vec3 position);

    DescentStatus status() const { return status_; }

    void fields(Archive& archive) { archive(status_, bottom_, depth_, search_, way_, next_); }

private:
    glm::vec3 downhill(const PotentialField& field, glm::vec3 position) const;
    detail::EscapeGraph escape_graph_of(const PotentialField& field) const;
    void look_for_way_out(const PotentialField& field);
    glm::vec3 escape(const PotentialField& field, glm::vec3 position);

    DescentSettings settings_;
    DescentStatus status_ = DescentStatus::descending;
    glm::vec3 bottom_{0};
    float depth_ = 0; ///< The field's value there, when it was trapped.
    GreedySearch<detail::EscapeGraph> search_;
    CellList way_;
    std::uint32_t next_ = 0;
};

} // namespace wits
