// The bodies, sounds, scents and teams that the host reports.

#include "c/entry.hpp"
#include "world/inside_world.hpp"

#include <wits/sense/custom.hpp>

namespace wits::c {
namespace {

Result<void> validate_pose(const World& world, const WitsPose& pose) {
    if (!world.contains(from_c(pose.entity))) {
        return stale_entity();
    }
    if (pose.reserved != 0) {
        return detail::invalid("`reserved` must be 0");
    }
    return detail::validate(
        Entity{.position = from_c(pose.position),
               .velocity = from_c(pose.velocity),
               .facing = has_direction(pose.facing) ? from_c(pose.facing) : Entity{}.facing});
}

/// The pose must be valid.
void apply_pose(World& world, const WitsPose& pose) {
    const EntityId id = from_c(pose.entity);
    world.move(id, from_c(pose.position)).value();
    world.set_velocity(id, from_c(pose.velocity)).value();
    if (has_direction(pose.facing)) {
        world.set_facing(id, from_c(pose.facing)).value();
    }
}

/// `facing` is as the host gave it, which may be zero.
Result<void> set_body(World& world, WitsEntity entity, const Entity& wanted, WitsVec3 facing) {
    const EntityId id = from_c(entity);
    if (!world.contains(id)) {
        return stale_entity();
    }
    if (wanted.host_id != world.find(id)->host_id) {
        return detail::invalid("`host_id` cannot change; start from what wits_get_body gives");
    }
    if (Result<void> valid = detail::validate(wanted); !valid) {
        return valid;
    }
    apply_pose(world, {entity, to_c(wanted.position), to_c(wanted.velocity), facing, 0});
    world.set_radius(id, wanted.radius).value();
    world.set_height(id, wanted.height).value();
    world.set_camouflage(id, wanted.camouflage).value();
    world.set_color(id, wanted.color).value();
    world.set_hum(id, wanted.hum).value();
    world.set_holder(id, wanted.holder).value();
    world.set_team(id, wanted.team).value();
    world.set_tags(id, wanted.tags).value();
    return world.set_solid(id, wanted.solid);
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_add_entity(WitsSimulation simulation, const WitsBody* body, size_t size,
                           WitsEntity* added) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        if (auto present = expect_not_null({{added, "added"}}); !present) {
            return present;
        }
        const Result<Entity> given = read_body(body, size);
        const Result<EntityId> id = given ? session.world().add(*given) : given.error();
        if (!id) {
            return id.error();
        }
        *added = to_c(*id);
        return {};
    });
}

WitsStatus wits_spawn(WitsSimulation simulation, WitsArchetype archetype, const WitsBody* body,
                      size_t size, WitsEntity* spawned) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        if (auto present = expect_not_null({{spawned, "spawned"}}); !present) {
            return present;
        }
        const Result<Archetype> kind = session.archetype(archetype);
        const Result<Entity> given = kind ? read_body(body, size) : kind.error();
        const Result<Agent> agent =
            given ? session.simulation->spawn(*kind, *given) : given.error();
        if (!agent) {
            return agent.error();
        }
        *spawned = to_c(agent->id());
        return {};
    });
}

WitsStatus wits_remove(WitsSimulation simulation, WitsEntity entity) {
    return with_session(simulation, [&](Session& session) {
        const Result<Agent> agent = session.agent(entity);
        return agent ? session.simulation->remove(*agent) : session.world().remove(from_c(entity));
    });
}

WitsStatus wits_get_body(WitsSimulation simulation, WitsEntity entity, WitsBody* body,
                         size_t size) {
    return with_session_or_callback(
        simulation, [&](Session& session, const Callback* callback) -> Result<void> {
            const World& world = session.world();
            const EntityId id = from_c(entity);
            const Entity* found = callback == nullptr ? world.find(id) : world.view().find(id);
            if (callback != nullptr && callback->reader != nullptr && callback->agent == id) {
                found = &callback->reader->body();
            } else if (callback != nullptr && callback->sensing == nullptr) {
                return only_in("a callback has only its own agent's body; for another thing, read "
                               "the agent's track of that");
            }
            return found != nullptr ? write_struct(body, size, "body", to_c(*found))
                                    : stale_entity();
        });
}

WitsStatus wits_set_body(WitsSimulation simulation, WitsEntity entity, const WitsBody* body,
                         size_t size) {
    return with_world(simulation, [&](World& world) -> Result<void> {
        const Result<Entity> given = read_body(body, size);
        return given ? set_body(world, entity, *given, body->facing) : given.error();
    });
}

WitsStatus wits_read_entities(WitsSimulation simulation, WitsListed* items, size_t size,
                              size_t capacity, size_t* count) {
    return with_session(simulation, [&](Session& session) {
        Output output(items, size, capacity, count);
        return output.fill([&] {
            for (const detail::EntitySlot& slot : detail::InsideWorld::slots(session.world())) {
                if (slot.id) {
                    output.add({to_c(slot.id), slot.entity.host_id,
                                session.archetype_handle(session.simulation->find(slot.id))});
                }
            }
        });
    });
}

WitsStatus wits_set_poses(WitsSimulation simulation, const WitsPose* poses, size_t size,
                          size_t count) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        for (std::size_t i = 0; i < count; ++i) {
            const Result<WitsPose> pose = read_struct(poses, size, i);
            const Result<void> valid = pose ? validate_pose(session.world(), *pose) : pose.error();
            if (!valid) {
                return valid.error().within("poses[" + std::to_string(i) + "]");
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            apply_pose(session.world(), *read_struct(poses, size, i));
        }
        return {};
    });
}

WitsStatus wits_emit_sound(WitsSimulation simulation, const WitsSound* sound, size_t size) {
    return with_world(simulation, [&](World& world) -> Result<void> {
        const Result<Sound> given = read_sound(sound, size);
        return given ? world.emit_sound(*given) : given.error();
    });
}

WitsStatus wits_leave_scent(WitsSimulation simulation, const WitsScent* scent, size_t size) {
    return with_world(simulation, [&](World& world) {
        return use_struct(scent, size, [&](const WitsScent& given) {
            return world.leave_scent({.position = from_c(given.position),
                                      .tags = from_c(given.tags),
                                      .strength = or_default(given.strength, Scent{}.strength),
                                      .duration = or_default(given.duration, Scent{}.duration)});
        });
    });
}

WitsStatus wits_set_attitude(WitsSimulation simulation, uint32_t team, uint32_t other,
                             WitsAttitude attitude, WitsBool is_one_way) {
    return with_world(simulation, [&](World& world) -> Result<void> {
        const Result<Attitude> given =
            enum_from_c<Attitude>(attitude, "`attitude` must be one of WITS_ATTITUDE_");
        if (!given) {
            return given.error();
        }
        return is_one_way != 0 ? world.set_one_way_attitude(team, other, *given)
                               : world.set_attitude(team, other, *given);
    });
}

WitsStatus wits_get_attitude(WitsSimulation simulation, uint32_t team, uint32_t other,
                             WitsAttitude* attitude) {
    return with_world(simulation, [&](World& world) {
        return write_value(attitude, "attitude", to_c(world.attitude(team, other)));
    });
}
