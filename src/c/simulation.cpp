// Making, updating and destroying a simulation.

#include "c/entry.hpp"
#include "world/inside_world.hpp"

#include <wits/agent/kinematics.hpp>
#include <wits/version.h>

namespace wits::c {
namespace {

Result<void> validate(const WitsSettings& given) {
    if (given.up != WITS_UP_Z && given.up != WITS_UP_Y) {
        return detail::invalid("`up` must be WITS_UP_Z or WITS_UP_Y");
    }
    if (std::max(given.max_sounds, given.max_scents) > 1U << 20U) {
        return detail::invalid("`max_sounds` and `max_scents` can be at most 1,048,576");
    }
    if (std::max(given.searches, given.flow_fields) > 1024) {
        return detail::invalid("`searches` and `flow_fields` can be at most 1,024");
    }
    if (!math::is_non_negative(given.headroom)) {
        return detail::invalid("`headroom` cannot be negative or NaN");
    }
    if (given.find_path == nullptr &&
        (given.find_edges != nullptr || given.slide != nullptr || given.headroom != 0)) {
        return detail::invalid("`find_edges`, `slide` and `headroom` need `find_path`");
    }
    return {};
}

Result<void> create(const WitsSettings& given, WitsSimulation& made) {
    const Result<void> valid = validate(given);
    const Result<WitsSimulation> handle = valid ? open_session() : valid.error();
    if (!handle) {
        return handle.error();
    }
    const Access access(*handle);
    Session& session = **access.session();
    session.settings = given;
    Pathfinder* pathfinder =
        given.find_path != nullptr ? &session.pathfinder.emplace(given) : nullptr;
    session.simulation.emplace(simulation_settings(session, pathfinder));
    made = *handle;
    return {};
}

/// The exits of their actions may still use the simulation, so they go while that is whole.
void remove_agents(Session& session) {
    for (const detail::EntitySlot& slot : detail::InsideWorld::slots(session.world())) {
        if (const Agent agent = session.simulation->find(slot.id); agent.is_alive()) {
            session.simulation->remove(agent);
        }
    }
}

std::size_t budget_from_c(std::uint32_t given, std::size_t fallback) {
    return given == UINT32_MAX ? unlimited : or_default<std::size_t>(given, fallback);
}

WitsCounters counters_of(const Simulation& simulation) {
    const Counters work = simulation.counters();
    const Overflows lost = simulation.overflows();
    return {.now = simulation.now(),
            .ticks = simulation.ticks(),
            .agents = simulation.agent_count(),
            .updates = work.updates,
            .looks = work.looks,
            .decisions = work.decisions,
            .arrivals = work.arrivals,
            .path_work = work.path_work,
            .rays = work.rays,
            .planning = work.planning,
            .sound_work = work.sound_work,
            .query_work = work.query_work,
            .waits_for_paths = work.waits_for_paths,
            .waits_for_rays = work.waits_for_rays,
            .waits_for_planning = work.waits_for_planning,
            .waits_for_sound = work.waits_for_sound,
            .waits_for_queries = work.waits_for_queries,
            .dropped = lost.tracks + lost.sounds + lost.sound_ways + lost.stimuli + lost.messages +
                       lost.probes + lost.objects + lost.changes + lost.events +
                       lost.sensed_events + lost.queued_events + lost.requests + lost.scents +
                       lost.candidates};
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

uint32_t wits_version() { return WITS_VERSION; }

WitsTag wits_tag(const char* name) { return name != nullptr ? Tag(name).value() : 0; }

WitsStatus wits_create(const WitsSettings* settings, size_t size, WitsSimulation* made) {
    return guarded([&]() -> Result<void> {
        const Result<void> cleared = write_value(made, "made", {});
        const Result<WitsSettings> given =
            cleared ? read_optional_struct(settings, size) : cleared.error();
        return given ? create(*given, *made) : given.error();
    });
}

WitsStatus wits_destroy(WitsSimulation simulation) {
    return guarded([&]() -> Result<void> {
        if (CallbackScope::find(simulation) != nullptr) {
            return not_in_a_callback();
        }
        Access access(simulation);
        if (!access.session()) {
            return access.session().error();
        }
        remove_agents(**access.session());
        access.close();
        return {};
    });
}

WitsStatus wits_update(WitsSimulation simulation, float dt) {
    return with_session(simulation, [&](Session& session) {
        record_updates(session);
        Result<void> updated = session.simulation->update(dt);
        session.has_unrecorded_updates = true;
        record_updates(session);
        return updated;
    });
}

WitsStatus wits_publish(WitsSimulation simulation, float dt) {
    return with_session(simulation, [&](Session& session) {
        record_updates(session);
        session.has_unrecorded_updates = true;
        return session.simulation->publish(dt);
    });
}

WitsStatus wits_update_agent(WitsSimulation simulation, WitsEntity agent, float dt) {
    return with_agent(simulation, agent,
                      [&](Session& /*session*/, const Agent& found) { return found.update(dt); });
}

WitsStatus wits_move_bodies(WitsSimulation simulation) {
    return with_session(simulation, [&](Session& session) {
        move_bodies(*session.simulation);
        return Result<void>();
    });
}

WitsStatus wits_run_jobs(WitsSimulation simulation, size_t begin, size_t end) {
    return guarded([&] {
        const Result<void> open = expect_open(simulation);
        return open ? job_board_of(simulation).run(simulation.bits, begin, end) : open;
    });
}

WitsStatus wits_set_path_revision(WitsSimulation simulation, uint64_t revision) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        if (!session.pathfinder) {
            return detail::invalid("only a simulation with `find_path` has a path revision");
        }
        session.pathfinder->set_revision(revision);
        return {};
    });
}

WitsStatus wits_set_budgets(WitsSimulation simulation, const WitsBudgets* budgets, size_t size) {
    return with_session(simulation, [&](Session& session) {
        return use_struct(budgets, size, [&](const WitsBudgets& given) {
            const Budgets usual;
            return session.simulation->set_budgets(
                {.paths = budget_from_c(given.paths, usual.paths),
                 .rays = budget_from_c(given.rays, usual.rays),
                 .planning = budget_from_c(given.planning, usual.planning),
                 .sound = budget_from_c(given.sound, usual.sound),
                 .queries = budget_from_c(given.queries, usual.queries)});
        });
    });
}

WitsStatus wits_get_counters(WitsSimulation simulation, WitsCounters* counters, size_t size) {
    return with_session(simulation, [&](Session& session) {
        return write_struct(counters, size, "counters", counters_of(*session.simulation));
    });
}
