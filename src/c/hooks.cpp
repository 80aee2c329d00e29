// The settings of the C API, as those of a Simulation.

#include "c/entry.hpp"

namespace wits::c {
namespace {

WitsRay ray_to_c(const Ray& ray) {
    return {to_c(ray.from), to_c(ray.to), ray.from_host_id, ray.to_host_id};
}

/// The ray cast and the light can be asked from within an action. Their own scope keeps them from
/// using that action's rights.
void add_sight_hooks(Session& session, HostHooks& hooks) {
    if (session.settings.is_blocked != nullptr) {
        hooks.is_blocked = [&session](const Ray& ray) {
            const CallbackScope scope({.session = &session});
            const WitsRay line = ray_to_c(ray);
            return session.settings.is_blocked(session.settings.user, &line) != 0;
        };
    }
    if (session.settings.light_at != nullptr) {
        hooks.light_at = [&session](glm::vec3 point) {
            const CallbackScope scope({.session = &session});
            const WitsVec3 place = to_c(point);
            return session.settings.light_at(session.settings.user, &place);
        };
    }
}

SoundWayHook sound_way_hook(const WitsSettings& settings) {
    return [&settings](const Ray& ray, float most_length) -> std::optional<SoundWay> {
        const WitsRay line = ray_to_c(ray);
        WitsSoundWay way{math::distance(ray.from, ray.to), 1, line.to, 0};
        if (settings.find_sound_way(settings.user, &line, most_length, &way) == 0) {
            return std::nullopt;
        }
        return SoundWay{way.length, way.transmission, from_c(way.heard_from), way.bend};
    };
}

ParallelFor parallel_for_hook(const Session& session) {
    const auto flags = std::make_shared<std::vector<std::atomic<bool>>>();
    return [&session, flags](std::size_t count, const RangeJob& job) {
        if (count == 0) {
            return;
        }
        if (flags->size() < count) {
            *flags = std::vector<std::atomic<bool>>(2 * count);
        }
        const std::span<std::atomic<bool>> are_taken = std::span(*flags).first(count);
        for (std::atomic<bool>& is_taken : are_taken) {
            is_taken.store(false, std::memory_order_relaxed);
        }
        JobBoard& board = job_board_of(session.handle);
        board.open(session.handle.bits, job, are_taken);
        session.settings.parallel_for(session.settings.user, session.handle, count);
        board.close();
    };
}

} // namespace

SimulationSettings simulation_settings(Session& session, Pathfinder* pathfinder) {
    const WitsSettings& given = session.settings;
    SimulationSettings made{.seed = given.seed};
    made.world.up = given.up == WITS_UP_Y ? UpAxis::y : UpAxis::z;
    made.world.max_entities = or_default(given.max_entities, made.world.max_entities);
    made.world.max_sounds = or_default(given.max_sounds, made.world.max_sounds);
    made.world.max_scents = or_default(given.max_scents, made.world.max_scents);
    made.paths.searches = or_default(given.searches, made.paths.searches);
    made.paths.flow_fields = or_default(given.flow_fields, made.paths.flow_fields);
    made.host.pathfinder = pathfinder;
    add_sight_hooks(session, made.host);
    if (given.find_sound_way != nullptr) {
        made.host.sound_way = sound_way_hook(given);
    }
    if (given.parallel_for != nullptr) {
        made.host.parallel_for = parallel_for_hook(session);
    }
    return made;
}

} // namespace wits::c
