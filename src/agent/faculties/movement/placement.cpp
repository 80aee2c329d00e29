#include "agent/faculties/movement/placement.hpp"

#include "world/inside_world.hpp"

#include <wits/core/detail/inside_archive.hpp>

#include <utility>

namespace wits::detail {
namespace {

bool walks_on_grid(const World& world) {
    return world.pathfinder() == nullptr && !world.grid().empty();
}

} // namespace

bool Placement::fits(const World& world, const Entity& body) const {
    if (!walks_on_grid(world)) {
        return !inside(world).asks_host_for_paths() && walker_.size == 1;
    }
    const int size = Clearance::size_for(body.radius, world.grid().settings());
    return size == walker_.size && (map_ == nullptr || map_->fits(world, size));
}

bool Placement::fit_to(const World& world, const Entity& body) {
    if (!walks_on_grid(world)) {
        headroom_ =
            inside(world).asks_host_for_paths() ? world.pathfinder()->headroom() : headroom_;
        return std::exchange(walker_.size, 1) != 1;
    }
    const int size = Clearance::size_for(body.radius, world.grid().settings());
    if (map_ != nullptr && !map_->fits(world, size)) {
        map_->start_afresh(world, size);
    }
    return std::exchange(walker_.size, size) != size;
}

void Placement::move_to(const Level& level, const Entity& body, const Link* link) {
    const Walker before = walker_;
    walker_.position = body.position;
    walker_.height = body.height;
    walker_.radius = body.radius;
    walker_.tolerance = settings_.speed / 20;
    if (const WalkableSpace* space = level.space()) {
        const WalkableSpace::Measures measures = space->measures();
        walker_.tolerance = std::min(walker_.tolerance, measures.lattice.cell_size / 4);
        headroom_ = measures.headroom;
    }
    const float float_resolution = 1e-6F * math::length(flatten(walker_.position, up()));
    walker_.tolerance = std::max(walker_.tolerance, float_resolution);
    locate(level, link);

    const float moved = walker_.distance_to(before.position);
    const float climbed = std::abs(height_of(walker_.foot() - before.foot(), up()));
    // In one long step, stairs can rise as far as a fall drops. Only the floor tells them apart.
    const auto has_changed_floor = [&] {
        return before.place && walker_.place
                   ? !level.space()->leads_to(before.place, walker_.place.point, level.traveler,
                                              Margin::none)
                   : climbed > 2 * moved + headroom_ / 2;
    };
    has_jumped_ = link == nullptr &&
                  (moved > 2 * stepped_ + std::max(walker_.radius, 5 * walker_.tolerance) ||
                   (climbed > headroom_ / 2 && has_changed_floor()));
    is_hindered_ = moved < stepped_ / 2;
    watch_height(level, height_of(walker_.position - before.position, up()));
    stepped_ = seconds_ = 0;
}

void Placement::locate(const Level& level, const Link* link) {
    const WalkableSpace* space = level.space();
    if (space == nullptr) {
        walker_.place = {};
    } else if (link != nullptr) {
        walker_.place = space->floor_under(link->to, level.traveler, {});
    } else {
        walker_.place = space->floor_under(
            walker_.position, level.traveler,
            foothold_ && foothold_.point == walker_.position ? foothold_ : walker_.place);
    }
}

/// The host's Pathfinder does not tell where the floor is, so any change of height counts there.
void Placement::watch_height(const Level& level, float rise) {
    const bool has_floors = level.asks_host || headroom_ < math::largest_input;
    const bool is_on_floor =
        walker_.place && height_of(walker_.position - walker_.place.point, up()) <= headroom_ / 8;
    if (!has_floors || is_on_floor) {
        seconds_to_settle_ = 0;
    } else if (std::abs(rise) > seconds_ * settings_.speed / 200) {
        seconds_to_settle_ = settling_time;
    } else {
        seconds_to_settle_ = std::max(seconds_to_settle_ - seconds_, 0.0F);
    }
    air_time_ = seconds_to_settle_ > 0 ? std::min(air_time_ + seconds_, math::largest_input) : 0;
}

bool Placement::note_tags(const World& world, const Entity& body) {
    const WalkableLevel& level = inside(world).level();
    if (map_ != nullptr) {
        map_->note_edits(level.edit_count());
    }
    const std::uint64_t passes =
        level.asks_about_tags() ? hash_state(level.tags_that_matter(body.tags)) : 0;
    return std::exchange(passes_, passes) != passes;
}

void Placement::note_step(glm::vec3 velocity, float dt) {
    stepped_ += math::length(velocity) * dt;
    seconds_ += dt;
}

Level Placement::level_in(const World& world, const Entity& body) const {
    const InsideWorld inner = inside(world);
    Level level{.shared_space = inner.space_for(walker_.size),
                .traveler = {walker_.radius, &body.tags},
                .asks_host = inner.asks_host_for_paths(),
                .revision = inner.revision(),
                .replaced_at = inner.grid_replaced_at(),
                .lowest_link_cost = inner.level().lowest_link_cost(),
                .dangers = dangers_,
                .shapes = &inner.level().shapes(),
                .openings = &inner.level().openings()};
    if (map_ != nullptr && walks_on_grid(world) && level.shared_space != nullptr &&
        map_->memory.cells().size().x > 0) {
        level.learned_space.emplace(CellView(map_->memory.cells()), world.grid(), walker_.size,
                                    inner.level().shapes());
        level.revision = map_->memory.revision();
        level.replaced_at = map_->reset_at;
        level.openings = nullptr;
    }
    return level;
}

void Placement::fields(Archive& archive) {
    inside(archive).plain(walker_);
    inside(archive).unbounded(headroom_);
    archive(stepped_, seconds_, has_jumped_, is_hindered_, seconds_to_settle_, air_time_, passes_);
}

} // namespace wits::detail
