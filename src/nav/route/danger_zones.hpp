#pragma once

#include <wits/nav/danger.hpp>

#include "nav/space/walkable_space.hpp"

#include <array>

namespace wits::detail {

/// Dangers on a level with several floors. Each counts on its own floor alone.
class DangerZones {
public:
    /// The field must outlive it.
    DangerZones(const DangerField& field, const WalkableSpace& space);

    bool empty() const { return field_.empty(); }

    /// What the dangers add to the cost of a straight line.
    float cost_along(glm::vec3 from, glm::vec3 to) const;

private:
    const DangerField& field_;
    UpAxis up_ = UpAxis::z;
    std::array<Storey, DangerField::capacity> storeys_{};
};

} // namespace wits::detail
