#include "sense/obstruction.hpp"

#include "world/inside_world.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

/// A run of opaque cells is one wall, however thick it is.
std::size_t count_opaque_runs(const Grid& grid, const Ray& line) {
    if (grid.empty() || !grid.blocks_sight(line.from, line.to)) {
        return 0;
    }
    const float cells =
        ground_distance(line.from, line.to, grid.settings().up) / grid.settings().cell_size;
    const int samples = static_cast<int>(std::min(3 * cells, 4.0F * Grid::max_side)) + 1;
    std::size_t runs = 0;
    bool was_opaque = false;
    for (int i = 0; i <= samples; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(samples);
        const Cell cell = grid.cell_at(math::advance(line.from, line.to - line.from, share));
        const bool is_opaque = grid.contains(cell) && grid.at(cell).opaque;
        runs += is_opaque && !was_opaque ? 1 : 0;
        was_opaque = is_opaque;
    }
    return std::max<std::size_t>(runs, 1);
}

/// A navmesh has errors in height, so both ends are kept well above it.
std::size_t count_floors(const World& world, const Ray& line) {
    const WalkableSpace* space = inside(world).space_for(1);
    if (space == nullptr || !space->measures().has_heights) {
        return 0;
    }
    const UpAxis up = world.settings().up;
    const auto above_floor = [&](glm::vec3 point) {
        const Place floor = space->floor_under(point, {0, nullptr, true, true}, {});
        const float least = height_of(floor.point, up) + 0.4F * space->measures().headroom;
        return floor && height_of(point, up) < least ? at_height(point, least, up) : point;
    };
    return space->floors_between(above_floor(line.from), above_floor(line.to));
}

/// A host's ray cast says only whether anything is in the way. This halves the blocked parts of a
/// line again and again, and counts the stretches of them that lie apart.
class BlockedStretches {
public:
    BlockedStretches(const World& world, const Ray& line, std::size_t most, std::size_t& rays)
        : world_(world), line_(line), most_(most), rays_(rays) {}

    /// For a line that is blocked.
    std::size_t count() {
        examine_halves(0, pieces);
        return std::max<std::size_t>(count_, 1);
    }

private:
    static constexpr int pieces = 16;

    /// `first` and `length` are in pieces.
    void examine_halves(int first, int length) { // NOLINT(misc-no-recursion)
        if (length == 1) {
            count_ += count_ == 0 || first > last_blocked_ + 1 ? 1 : 0;
            last_blocked_ = first;
            return;
        }
        for (const int start : {first, first + length / 2}) {
            if (count_ < most_ && is_blocked(start, start + length / 2)) {
                examine_halves(start, length / 2);
            }
        }
    }

    bool is_blocked(int first, int end) const {
        const auto point_at = [&](int piece) {
            return math::advance(line_.from, line_.to - line_.from,
                                 static_cast<float>(piece) / pieces);
        };
        ++rays_;
        return world_.is_blocked(
            {point_at(first), point_at(end), line_.from_host_id, line_.to_host_id});
    }

    const World& world_;
    const Ray& line_;
    std::size_t most_;
    std::size_t& rays_;
    std::size_t count_ = 0;
    int last_blocked_ = 0;
};

} // namespace

std::size_t count_walls_and_floors(const World& world, const Ray& line, std::size_t most,
                                   std::size_t& rays) {
    ++rays;
    if (inside(world).asks_host_for_rays()) {
        if (!world.is_blocked(line)) {
            return 0;
        }
        return most > 1 ? BlockedStretches(world, line, most, rays).count() : most;
    }
    // A game may give the same walls both as cells and as segments.
    const std::size_t walls = std::max(count_opaque_runs(world.grid(), line),
                                       inside(world).walls().count_crossed(line.from, line.to));
    return std::min(walls + count_floors(world, line), most);
}

std::size_t count_shut_doors(const World& world, glm::vec3 from, glm::vec3 to) {
    const LevelShapes& shapes = inside(world).level().shapes();
    const WalkableSpace* space = shapes.has_shut_doors() ? inside(world).space_for(1) : nullptr;
    if (space == nullptr) {
        return 0;
    }
    const WalkableSpace::Measures level = space->measures();
    const glm::vec2 start = to_ground(from, level.up);
    const glm::vec2 end = to_ground(to, level.up);
    const auto is_on_its_floor = [&](const Prism& door) {
        const float share = share_along(door.nearest_on_hull(start), start, end);
        const float height = height_of(math::advance(from, to - from, share), level.up);
        return !level.has_heights || (height >= door.low - level.headroom / 3 &&
                                      height <= std::max(door.high, door.low + level.headroom));
    };
    std::size_t count = 0;
    shapes.tree().for_each_along(start, end, 0, [&](std::uint32_t index) {
        const LevelShape& shape = shapes.all()[index];
        const bool enters = shape.is_shut_door() && shape.prism.distance_to(start) > 0 &&
                            shape.prism.distance_to(start, end) <= 0;
        count += enters && is_on_its_floor(shape.prism) ? 1U : 0U;
    });
    return count;
}

} // namespace wits::detail
