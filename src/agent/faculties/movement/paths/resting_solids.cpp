#include "agent/faculties/movement/paths/resting_solids.hpp"

#include <wits/core/detail/inside_archive.hpp>

#include "agent/faculties/movement/movement_faculty.hpp"
#include "world/inside_world.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

constexpr double seconds_to_stay_put = 1;

} // namespace

/// One that has not moved since it was added counts at once, so that no path leads through it.
void RestingSolids::list_new_solids(World& world, const AgentTable& agents) {
    earlier_.swap(watched_);
    watched_.clear();
    auto known = earlier_.begin();
    for (const EntitySlot& slot : InsideWorld::slots(world)) {
        const AgentState* agent = slot.id && slot.entity.solid ? agents.find(slot.id) : nullptr;
        if (!slot.id || !slot.entity.solid ||
            (agent != nullptr && agent->data().find<MovementFaculty>() != nullptr)) {
            continue;
        }
        while (known != earlier_.end() && known->id.index < slot.id.index) {
            ++known;
        }
        const bool is_still =
            slot.moved_at == slot.rested_at && slot.entity.velocity == glm::vec3(0);
        watched_.push_back(
            known != earlier_.end() && known->id == slot.id
                ? *known
                : Watched{slot.id, slot.entity.position,
                          world.view().now() + (is_still ? 0 : seconds_to_stay_put)});
    }
}

bool RestingSolids::update(World& world, const AgentTable& agents, bool have_agents_changed) {
    if (InsideWorld::take_has_new_solids(world) || have_agents_changed) {
        list_new_solids(world, agents);
    }
    std::erase_if(watched_, [&](const Watched& each) {
        return !world.contains(each.id) || !world.find(each.id)->solid;
    });
    earlier_shapes_.swap(shapes_);
    shapes_.clear();
    shapes_.reserve(watched_.size());
    const double now = world.view().now();
    for (Watched& each : watched_) {
        const Entity& entity = *world.find(each.id);
        // A body at rest in a physics engine still trembles.
        if (entity.holder || math::distance(entity.position, each.position) > entity.radius / 20) {
            each = {each.id, entity.position, now + seconds_to_stay_put};
        }
        if (each.counts_from <= now && entity.radius > 0) {
            const float height = entity.height > 0 ? entity.height : 2 * entity.radius;
            shapes_.push_back(LevelFeatures::solid_shape(
                each.id.index, Footprint::cylinder(each.position, entity.radius, height),
                world.settings().up));
        }
    }
    return shapes_ != earlier_shapes_;
}

void RestingSolids::fields(Archive& archive) {
    inside(archive).plain(watched_);
    archive.expect([&] {
        const auto is_not_before = [](const Watched& a, const Watched& b) {
            return a.id.index >= b.id.index;
        };
        return std::adjacent_find(watched_.begin(), watched_.end(), is_not_before) ==
               watched_.end();
    });
}

} // namespace wits::detail
