#pragma once

#include "adapters/bake/floors.hpp"

namespace wits::detail::bake {

/// The heights of the ground under one polygon and a little around it, on the polygon's own
/// storey. They are at the corners of the cells, in voxels.
class HeightPatch {
public:
    static constexpr int unknown = 1 << 20;

    /// `corners` are those of a convex polygon, with the heights that Recast gave them.
    HeightPatch(const Floors& floors, std::span<const Point> corners);

    /// (x, z) is within the polygon, or at most three cells outside it.
    int height(int x, int z) const { return heights_[index(x, z)]; }
    /// The same between the corners of the cells.
    std::optional<double> height_between(double x, double z) const;

    /// How far a surface may be from the ground here. It is least on a level floor, and takes in
    /// the height of a step that is near, so that stairs become a ramp.
    double tolerance(int x, int z) const;
    static constexpr double level_tolerance = 1;

private:
    static constexpr int margin = 4;

    std::size_t index(int x, int z) const {
        return static_cast<std::size_t>(z - first_z_) * width_ +
               static_cast<std::size_t>(x - first_x_);
    }
    void copy_tops(const Floors& floors, std::span<const Point> corners);

    int first_x_;
    int first_z_;
    std::size_t width_;
    std::size_t depth_;
    std::vector<int> heights_;
};

} // namespace wits::detail::bake
