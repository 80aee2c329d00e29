// The order of the steps of an update, and which agents take each.

#include "agent/agent_update.hpp"

#include "agent/decision.hpp"
#include "agent/event_limits.hpp"
#include "agent/metering.hpp"
#include "core/scratch_list.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <array>

namespace wits::detail {
namespace {

/// Some of the updates under way.
class Selection {
public:
    void add(AgentUpdate& update) { updates_[size_++] = &update; }
    Updates all() const { return std::span(updates_).first(size_); }

private:
    std::array<AgentUpdate*, most_agents_a_step> updates_; // NOLINT(*-member-init)
    std::size_t size_ = 0;
};

template <class Test>
Selection those_that(Updates updates, Test passes) {
    Selection chosen;
    for (AgentUpdate* update : updates) {
        if (passes(*update)) {
            chosen.add(*update);
        }
    }
    return chosen;
}

template <class Step, class Argument>
void take_step(Step step, Updates updates, const Argument& argument) {
    if (!updates.empty()) {
        for (const Faculty* faculty : updates.front()->agent.data().faculties) {
            (faculty->*step)(updates, argument);
        }
    }
}

/// Offers each decider the events that it has not had yet.
void tell_deciders(Updates updates) {
    for (AgentUpdate* update : updates) {
        const EventList& events = update->agent.events;
        if (update->told < events.size()) {
            update->agent.tell_decider(std::span(events).subspan(update->told));
            update->told = events.size();
        }
    }
}

void sense_together(Updates updates, const Tick& tick) {
    for (AgentUpdate* update : updates) {
        update->agent.chores.plan_afresh();
    }
    take_step(&Faculty::sense, updates, tick);
    tell_deciders(updates);
    for (AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        agent.chores.note_chores_done();
        if (update->has_sensing_turn) {
            tick.counters.rays += update->rays;
            agent.schedule.note_sensing();
            agent.rays.note_cast(update->rays);
        }
        if (const std::size_t limit = agent.data().capacities.sensed_events; update->told > limit) {
            agent.count_overflow(&Overflows::sensed_events, update->told - limit);
            thin_out(
                agent.events, 0, limit,
                [&](const Event& event) { return agent.cares_about(event); },
                [](const Event& /*dropped*/) {});
            update->told = agent.events.size();
        }
    }
}

void sense(Updates updates, const Tick& tick) {
    const Selection allowed = those_that(updates, [&](const AgentUpdate& update) {
        return update.agent.schedule.may_sense() &&
               (tick.budgets.rays == unlimited || update.agent.rays.is_granted);
    });
    take_step(&Faculty::find_due_senses, allowed.all(), 0.0F);
    const Selection busy = those_that(updates, [](AgentUpdate& update) {
        update.has_sensing_turn = std::exchange(update.is_sense_due, false);
        return update.has_sensing_turn || update.agent.chores.is_due(update.agent.now);
    });
    if (busy.all().empty()) {
        return;
    }
    const Profiled profiled(tick.profiler, TickStage::sense);
    sense_together(busy.all(), tick);
}

/// An agent asks a tick ahead, so that an ample budget delays nothing.
void ask_for_rays(Updates updates, const Tick& tick) {
    const Selection waiting = those_that(
        updates, [](const AgentUpdate& update) { return !update.agent.rays.is_granted; });
    take_step(&Faculty::find_due_senses, waiting.all(), tick.dt);
    for (AgentUpdate* update : waiting.all()) {
        update->agent.rays.is_asked = update->agent.schedule.may_sense() && update->is_sense_due;
    }
}

void tick_decider(AgentUpdate& update, const Tick& tick) {
    AgentState& agent = update.agent;
    Decision decision(agent, update.body, &tick);
    const bool is_budgeted = tick.budgets.planning != unlimited;
    TickBudget budget = is_budgeted ? agent.planning.budget() : TickBudget{};
    if (const TaskTree* tree = agent.data().tree.get()) {
        AgentContext context(decision);
        agent.decider.tick(*tree, &context, agent.random, agent.last_decision, agent.now, &budget);
    }
    update.move = decision.moves.last();
    update.look = decision.looks.last();
    update.pursued = decision.pursuits.last().value_or(EntityId{});
    agent.gaze_order = decision.gazes.last();
    if (!agent.gaze_order && update.look && height_of(*update.look, agent.up) != 0) {
        agent.gaze_order = {*update.look, true};
    }
    agent.last_decision = agent.now;
    agent.schedule.note_decision(budget.next_due);
    agent.planning.note_spent(is_budgeted ? budget : TickBudget{});
    agent.chores.plan_afresh();
    ++tick.counters.decisions;
    tick.counters.planning += budget.work_done;
}

void decide(Updates updates, const Tick& tick) {
    const Selection deciding = those_that(updates, [](const AgentUpdate& update) {
        AgentState& agent = update.agent;
        const bool has_turn =
            agent.decision_cadence.take_turn(agent.data().decision_interval, agent.now);
        return (has_turn && agent.schedule.may_decide(agent.now)) || agent.planning.granted > 0 ||
               update.must_decide;
    });
    if (deciding.all().empty()) {
        return;
    }
    const Profiled profiled(tick.profiler, TickStage::decide);
    take_step(&Faculty::before_decision, deciding.all(), tick);
    for (AgentUpdate* update : deciding.all()) {
        tick_decider(*update, tick);
    }
    take_step(&Faculty::after_decision, deciding.all(), tick);
    for (AgentUpdate* update : deciding.all()) {
        update->agent.intent.facing = update->look.value_or(update->agent.intent.facing);
    }
}

void advance_clock(AgentState& agent, float dt) {
    agent.now += static_cast<double>(dt);
    agent.intent.duration = dt;
    if (agent.reported > 0) {
        shrink_if_sparse(agent.events);
        agent.events.erase(agent.events.begin(), agent.events.begin() + agent.reported);
    }
    agent.emitted = 0;
    agent.schedule.advance(agent.now);
}

void review_attitudes(AgentUpdate& update, const World& world) {
    const std::uint32_t revision = inside(world).attitudes_revision();
    update.agent.note_team(update.body.team);
    if (std::exchange(update.agent.reviewed_attitudes, revision) != revision) {
        for (const Faculty* faculty : update.agent.data().faculties) {
            faculty->review_attitudes(update, world);
        }
    }
}

} // namespace

void update_agents(std::span<AgentState* const> agents, const Tick& tick) {
    std::array<std::optional<AgentUpdate>, most_agents_a_step> room;
    Selection everyone;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        AgentState& agent = *agents[i];
        advance_clock(agent, tick.dt);
        everyone.add(
            room[i].emplace(agent, inside(tick.world.view()).slots()[agent.id.index].entity));
        review_attitudes(*room[i], tick.world);
    }
    const Updates updates = everyone.all();

    take_step(&Faculty::begin_update, updates, tick);
    sense(updates, tick);
    if (tick.budgets.rays != unlimited) {
        ask_for_rays(updates, tick);
    }
    take_step(&Faculty::observe_body, updates, tick);
    tell_deciders(updates);
    decide(updates, tick);
    take_step(&Faculty::steer, updates, tick);
    tell_deciders(updates);
    for (const AgentUpdate* update : updates) {
        AgentState& agent = update->agent;
        agent.intent.gaze = update->gaze.value_or(agent.intent.facing);
        agent.reported = static_cast<std::uint32_t>(agent.events.size());
    }
}

} // namespace wits::detail
