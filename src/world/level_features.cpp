#include "world/level_features.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

// The keys of the host's own features are their ids, which stay below these.
constexpr std::uint64_t first_wall_key = std::uint64_t{1} << 62U;
constexpr std::uint64_t first_solid_key = std::uint64_t{1} << 63U;

Error bad_feature_cost() { return invalid("a cost must be from 0.001 to 1000"); }

Error no_such_feature(const char* message) { return Error::literal(ErrorCode::not_found, message); }

template <class List>
auto find_feature(List& list, FeatureId id) {
    const auto found = std::partition_point(list.begin(), list.end(),
                                            [&](const auto& each) { return each.key < id.value; });
    return found != list.end() && found->key == id.value ? found : list.end();
}

/// Whether a wall only repeats what the grid's unwalkable cells already say. Leaving it out keeps
/// the grid plain, and so fast to search.
bool is_within_cells(const Wall& wall, const Grid& grid) {
    const float cell = grid.settings().cell_size;
    const float samples = std::ceil(4 * math::distance(wall.from, wall.to) / cell) + 1;
    if (samples > 8 * Grid::max_side) {
        return false;
    }
    for (int i = 0; i <= static_cast<int>(samples); ++i) {
        const glm::vec3 point =
            math::advance(wall.from, wall.to - wall.from, static_cast<float>(i) / samples);
        if (grid.can_walk(point, point, cell / 100)) {
            return false;
        }
    }
    return true;
}

} // namespace

Result<FeatureId> LevelFeatures::add(const Footprint& given, LevelShape shape) {
    if (auto valid = Prism::validate(given); !valid) {
        return valid.error();
    }
    if (!is_valid_cost(shape.cost)) {
        return bad_feature_cost();
    }
    shape.key = ++last_id_;
    shape.prism = Prism::of(given, up_);
    latest_.shapes.push_back(shape);
    note_edit();
    return FeatureId{last_id_};
}

Result<FeatureId> LevelFeatures::add(const OffMeshLink& link) {
    if (!is_valid_cost(link.cost)) {
        return bad_feature_cost();
    }
    latest_.links.push_back({++last_id_, link});
    note_edit();
    return FeatureId{last_id_};
}

Result<void> LevelFeatures::remove(FeatureId id) {
    if (const auto shape = find_feature(latest_.shapes, id); shape != latest_.shapes.end()) {
        latest_.shapes.erase(shape);
    } else if (const auto link = find_feature(latest_.links, id); link != latest_.links.end()) {
        latest_.links.erase(link);
    } else {
        return no_such_feature("no obstacle, area, door or link in this world has that id");
    }
    note_edit();
    return {};
}

Result<void> LevelFeatures::set_access(FeatureId door, const AccessRule& access) {
    const auto shape = find_feature(latest_.shapes, door);
    if (shape == latest_.shapes.end() || shape->kind != ShapeKind::door) {
        return no_such_feature("no door in this world has that id; for a link, call "
                               "set_link_access with its Link::id");
    }
    if (shape->access != access) {
        shape->access = access;
        note_edit();
    }
    return {};
}

Result<void> LevelFeatures::set_cost(FeatureId id, float cost) {
    if (!is_valid_cost(cost)) {
        return bad_feature_cost();
    }
    if (const auto shape = find_feature(latest_.shapes, id);
        shape != latest_.shapes.end() && shape->kind == ShapeKind::area) {
        shape->cost = cost;
    } else if (const auto link = find_feature(latest_.links, id); link != latest_.links.end()) {
        link->link.cost = cost;
    } else {
        return no_such_feature("no area or link in this world has that id");
    }
    note_edit();
    return {};
}

bool LevelFeatures::has_link(std::uint32_t link_id, const WalkableLevel& level) const {
    const auto has_id = [&](const OffMeshLink& each) { return each.link.id == link_id; };
    return std::any_of(level.baked_links().begin(), level.baked_links().end(), has_id) ||
           std::any_of(latest_.links.begin(), latest_.links.end(),
                       [&](const AddedLink& added) { return has_id(added.link); });
}

void LevelFeatures::set_link_access(std::uint32_t link_id, const AccessRule& access) {
    const auto rule = std::partition_point(latest_.rules.begin(), latest_.rules.end(),
                                           [&](const LinkRule& each) { return each.id < link_id; });
    if (rule != latest_.rules.end() && rule->id == link_id) {
        rule->access = access;
    } else {
        latest_.rules.insert(rule, {link_id, access});
    }
    note_edit();
}

LevelShape LevelFeatures::solid_shape(std::uint32_t index, const Footprint& shape, UpAxis up) {
    return {first_solid_key + index, ShapeKind::solid, Prism::of(shape, up)};
}

bool LevelFeatures::publish(std::span<const Wall> walls, const Grid* grid,
                            std::span<const LevelShape> solids, std::uint64_t revision,
                            WalkableLevel& level) {
    has_changed_ = false;
    joined_ = latest_;
    std::erase_if(joined_.shapes, [](const LevelShape& shape) {
        return shape.kind == ShapeKind::door && shape.access == AccessRule{};
    });
    for (std::size_t i = 0; i < walls.size(); ++i) {
        const Wall& wall = walls[i];
        if (grid == nullptr || !is_within_cells(wall, *grid)) {
            const float height = wall.height > 0 ? wall.height : math::largest_input;
            joined_.shapes.push_back(
                {first_wall_key + i, ShapeKind::obstacle,
                 Prism::of(Footprint::panel(wall.from, wall.to, height), up_)});
        }
    }
    joined_.shapes.insert(joined_.shapes.end(), solids.begin(), solids.end());
    return level.apply(joined_, revision);
}

void LevelFeatures::fields(Archive& archive) {
    const bool is_overwritten =
        shared_latest_.visit(archive, [&](Archive& shared) { shared(latest_, last_id_); });
    archive.expect([&] {
        return last_id_ < first_wall_key / 2 &&
               (latest_.shapes.empty() || latest_.shapes.back().key <= last_id_) &&
               (latest_.links.empty() || latest_.links.back().key <= last_id_);
    });
    has_changed_ = has_changed_ || is_overwritten;
}

} // namespace wits::detail
