// What an agent knows.

#include "c/entry.hpp"

#include <wits/memory/belief.hpp>

namespace wits::c {
namespace {

const Track* track_of(const Agent& agent, WitsEntity about) {
    const std::span<const Track> all = agent.tracks();
    const auto found = std::find_if(all.begin(), all.end(),
                                    [&](const Track& track) { return track.id == from_c(about); });
    return found != all.end() ? &*found : nullptr;
}

WitsAgentState state_of(const Session& session, const Agent& agent) {
    const SquadView squad = agent.squad();
    const BeliefMap* belief = agent.belief();
    const std::optional<glm::vec3> spot = agent.chosen_spot();
    return {.now = agent.now(),
            .archetype = session.archetype_handle(agent),
            .leader = to_c(squad.leader),
            .squad = squad.name.value(),
            .role = squad.role.value(),
            .belief_subject = to_c(belief != nullptr ? belief->subject() : EntityId{}),
            .has_chosen_spot = to_c(spot.has_value()),
            .chosen_spot = to_c(spot.value_or(glm::vec3(0))),
            .walk_failure = to_c(agent.walk_failure()),
            .preferred_velocity = to_c(agent.preferred_velocity())};
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_read_tracks(WitsSimulation simulation, WitsEntity agent, WitsTrack* items,
                            size_t size, size_t capacity, size_t* count) {
    return read_agents_list(simulation, agent, Output(items, size, capacity, count),
                            [](const Agent& found) { return found.tracks(); });
}

WitsStatus wits_read_foci(WitsSimulation simulation, WitsEntity agent, WitsFocus* items,
                          size_t size, size_t capacity, size_t* count) {
    return read_agents_list(simulation, agent, Output(items, size, capacity, count),
                            [](const Agent& found) { return found.foci(); });
}

WitsStatus wits_read_sounds(WitsSimulation simulation, WitsEntity agent, WitsHeard* items,
                            size_t size, size_t capacity, size_t* count) {
    return read_agents_list(simulation, agent, Output(items, size, capacity, count),
                            [](const Agent& found) { return found.sounds(); });
}

WitsStatus wits_read_stimuli(WitsSimulation simulation, WitsEntity agent, WitsFelt* items,
                             size_t size, size_t capacity, size_t* count) {
    return read_agents_list(simulation, agent, Output(items, size, capacity, count),
                            [](const Agent& found) { return found.stimuli(); });
}

WitsStatus wits_read_probes(WitsSimulation simulation, WitsEntity agent, WitsProbe* items,
                            size_t size, size_t capacity, size_t* count) {
    return read_agents_list(simulation, agent, Output(items, size, capacity, count),
                            [](const Agent& found) { return found.probes(); });
}

WitsStatus wits_read_objects(WitsSimulation simulation, WitsEntity agent, WitsObject* items,
                             size_t size, size_t capacity, size_t* count) {
    return read_agents_list(simulation, agent, Output(items, size, capacity, count),
                            [](const Agent& found) { return found.remembered_objects(); });
}

WitsStatus wits_read_changes(WitsSimulation simulation, WitsEntity agent, WitsChange* items,
                             size_t size, size_t capacity, size_t* count) {
    return read_agents_list(simulation, agent, Output(items, size, capacity, count),
                            [](const Agent& found) { return found.changes(); });
}

WitsStatus wits_read_claims(WitsSimulation simulation, WitsEntity agent, WitsTicket* items,
                            size_t size, size_t capacity, size_t* count) {
    return read_agents_list(simulation, agent, Output(items, size, capacity, count),
                            [](const Agent& found) { return found.claims(); });
}

WitsStatus wits_read_squad(WitsSimulation simulation, WitsEntity agent, WitsMember* items,
                           size_t size, size_t capacity, size_t* count) {
    return read_agents_list(simulation, agent, Output(items, size, capacity, count),
                            [](const Agent& found) { return found.squad().members; });
}

WitsStatus wits_read_path(WitsSimulation simulation, WitsEntity agent, WitsVec3* items, size_t size,
                          size_t capacity, size_t* count) {
    return read_agents_list(simulation, agent, Output(items, size, capacity, count),
                            [](const Agent& found) { return found.path(); });
}

WitsStatus wits_read_messages(WitsSimulation simulation, WitsEntity agent, WitsEvent* items,
                              size_t size, size_t capacity, size_t* count) {
    return with_agent_to_read(simulation, agent, [&](Session& session, const Agent& found) {
        Output output(items, size, capacity, count);
        return output.fill([&] {
            for (const Message& message : found.messages()) {
                output.add(to_c(message.event, session.world(), found));
            }
        });
    });
}

WitsStatus wits_read_belief(WitsSimulation simulation, WitsEntity agent, WitsChance* items,
                            size_t size, size_t capacity, size_t* count) {
    return with_agent_to_read(simulation, agent, [&](Session& /*session*/, const Agent& found) {
        Output output(items, size, capacity, count);
        return output.fill([&] {
            const BeliefMap* belief = found.belief();
            for (std::size_t i = 0; belief != nullptr && i < belief->spot_count(); ++i) {
                const BeliefMap::Spot spot = belief->spot(i);
                output.add({to_c(spot.position), spot.chance});
            }
        });
    });
}

WitsStatus wits_get_track(WitsSimulation simulation, WitsEntity agent, WitsEntity about,
                          WitsTrack* track, size_t size) {
    return with_agent_to_read(simulation, agent, [&](Session& /*session*/, const Agent& found) {
        const Track* known = track_of(found, about);
        return write_struct(track, size, "track", known != nullptr ? to_c(*known) : WitsTrack{});
    });
}

WitsStatus wits_predict(WitsSimulation simulation, WitsEntity agent, WitsEntity about,
                        float seconds, WitsVec3* most_likely, float* deviation) {
    return with_agent_to_read(
        simulation, agent, [&](Session& /*session*/, const Agent& found) -> Result<void> {
            if (auto present =
                    expect_not_null({{most_likely, "most_likely"}, {deviation, "deviation"}});
                !present) {
                return present;
            }
            if (!math::is_non_negative(seconds)) {
                return detail::invalid("`seconds` cannot be negative or NaN");
            }
            const Track* known = track_of(found, about);
            if (known == nullptr) {
                return Error::literal(ErrorCode::not_found,
                                      "the agent has no track of that entity");
            }
            const Forecast forecast = found.predict(*known, seconds);
            *most_likely = to_c(forecast.most_likely);
            *deviation = forecast.deviation;
            return {};
        });
}

WitsStatus wits_get_agent_state(WitsSimulation simulation, WitsEntity agent, WitsAgentState* state,
                                size_t size) {
    return with_agent_to_read(simulation, agent, [&](Session& session, const Agent& found) {
        return write_struct(state, size, "state", state_of(session, found));
    });
}
