#pragma once

#include "support/market.hpp"

#include <wits/decide/explanation.hpp>
#include <wits/memory/belief.hpp>
#include <wits/mind/mind.hpp>

#include <fmt/format.h>

#include <string>

// What the public API shows of the market's agents, as text. Release 0.1 wrote such a text beside
// each stored save, and every later release must show the same after loading it.

namespace testing::market {

inline std::string text_of(glm::vec3 v) { return fmt::format("({} {} {})", v.x, v.y, v.z); }

/// An entity goes by its host id, which also holds in another simulation.
inline std::uint64_t host_id_of(const Simulation& sim, EntityId id) {
    return sim.world().contains(id) ? sim.world().find(id)->host_id : 0;
}

/// What an agent takes along when it is saved alone.
inline std::string memories_of(const Simulation& sim, const Agent& agent) {
    std::string text =
        fmt::format("{} {} at {}, clock {}\n", agent.archetype()->name(), agent.body()->host_id,
                    text_of(agent.body()->position), agent.now());
    for (const Track& track : agent.tracks()) {
        text += fmt::format("  track {} {} seen {} emotion {} searched {} expected {}\n",
                            host_id_of(sim, track.id), text_of(track.entity.position),
                            track.last_seen, static_cast<int>(track.emotion), track.searched,
                            agent.predict(track, 1).deviation);
    }
    for (const HeardSound& sound : agent.sounds()) {
        text += fmt::format("  sound {} {}\n", text_of(sound.position), sound.time);
    }
    for (const Focus& focus : agent.foci()) {
        text += fmt::format("  focus {} {}\n", host_id_of(sim, focus.id), focus.awareness);
    }
    for (const MemoryProbe& probe : agent.probes()) {
        text += fmt::format("  probe {} {}\n", text_of(probe.center), probe.last_visit);
    }
    for (const RememberedObject& object : agent.remembered_objects()) {
        text +=
            fmt::format("  object {} {}\n", host_id_of(sim, object.id), text_of(object.position));
    }
    for (const Change& change : agent.changes()) {
        text += fmt::format("  change {} {}\n", text_of(change.position), change.explained);
    }
    if (const BeliefMap* belief = agent.belief()) {
        text += fmt::format("  belief {} {}\n", host_id_of(sim, belief->subject()),
                            text_of(belief->best_spot().value_or(glm::vec3(-1))));
    }
    if (const Grid* map = agent.known_map(); map != nullptr && !map->empty()) {
        text += "  walls known ";
        for (int y = 0; y < map->height(); ++y) {
            text += map->is_walkable({6, y}) ? '.' : '#';
        }
        text += '\n';
    }
    if (const Mind* mind = agent.mind()) {
        text += fmt::format("  hunger {} trying {}\n", mind->level("hunger"), mind->is_trying());
        for (const Lesson& lesson : mind->lessons()) {
            text +=
                fmt::format("  lesson {} {} {}\n", lesson.behavior, lesson.motive, lesson.change);
        }
    }
    const BlackboardLayout& layout = agent.archetype()->blackboard();
    if (layout.has<Satchel>("satchel")) {
        const Satchel satchel = agent.get(*layout.find<Satchel>("satchel"));
        text += fmt::format("  satchel {} {} {} {}, contact {}\n", satchel.letters, satchel.weight,
                            static_cast<int>(satchel.stance), satchel.seal.value(),
                            host_id_of(sim, agent.get(*layout.find<EntityId>("contact"))));
    }
    return text;
}

/// The tasks, the plans and the walk that are under way.
inline std::string actions_of(const Agent& agent) {
    std::string text;
    const Explanation explanation = agent.explain();
    for (const std::string& path : explanation.active) {
        text += fmt::format("  running {}\n", path);
    }
    for (const ExplainedTask& task : explanation.tasks) {
        for (const ExplainedStep& step : task.plan) {
            text += fmt::format("  plan {} {}\n", step.name, step.done);
        }
    }
    if (!agent.path().empty()) {
        text += fmt::format("  walking to {}\n", text_of(agent.path().back()));
    }
    if (const std::optional<Link> link = agent.intent().link) {
        text += fmt::format("  crossing to {}\n", text_of(link->to));
    }
    for (const ClaimTicket& ticket : agent.claims()) {
        text += fmt::format("  claim with {} ahead\n", ticket.ahead);
    }
    for (const Message& message : agent.messages()) {
        text += fmt::format("  message at {}\n", message.time);
    }
    return text;
}

inline std::string portrait_of(const Market& game) {
    std::string text =
        fmt::format("{}: tick {}, {} entities, {} arrivals\n", game.ledger.title, game.sim.ticks(),
                    game.sim.world().entity_count(), game.ledger.arrivals.size());
    for (const Agent& agent : game.sim.agents()) {
        text += memories_of(game.sim, agent) + actions_of(agent);
    }
    return text;
}

} // namespace testing::market
