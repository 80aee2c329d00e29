#include "agent/agent_state.hpp"

#include "agent/decision.hpp"

#include <algorithm>

namespace wits::detail {

AgentState::AgentState(const Archetype& kind, EntityId entity, std::uint64_t world_seed,
                       UpAxis up_axis, StateSlabs& slabs, std::pmr::memory_resource* upstream)
    : up(up_axis), archetype(kind), id(entity), decision_cadence(data().decision_interval, entity),
      memory(data().bytes_an_agent.load(std::memory_order_relaxed), upstream), outbox(&memory),
      events(&memory), states(slabs),
      random(world_seed, std::uint64_t{entity.generation} << 32U | entity.index),
      noise_seed(scramble(world_seed ^ hash_state(entity))),
      blackboard(kind.blackboard(), &memory) {
    if (data().tree) {
        decider = TreeInstance(*data().tree, memory);
    }
    for (const Faculty* faculty : data().faculties) {
        faculty->add_to(*this);
    }
    reserve_events();
    outbox.reserve(data().tree ? data().capacities.requests : 0);
    data().bytes_an_agent.store(memory.wanted(), std::memory_order_relaxed);
}

AgentState::~AgentState() {
    if (data().tree) {
        decider.release(*data().tree, memory);
    }
}

/// Room for the most events that one update can give, and for the news until the next.
void AgentState::reserve_events() {
    const ArchetypeData& kind = data();
    const std::size_t sensed =
        kind.gathers_events_on_stack() ? kind.capacities.sensed_events : kind.most_sensed_events();
    const std::size_t own = kind.tree ? kind.capacities.events : 0;
    events.reserve(sensed + kind.most_events.other + own + kind.most_waiting_news() +
                   kind.most_events.news);
}

void AgentState::tell_decider(std::span<const Event> news) {
    if (news.empty()) {
        return;
    }
    schedule.wake();
    if (data().tree && data().tree->mailbox().exists()) {
        for (const Event& event : news) {
            decider.send(*data().tree, event);
        }
    }
}

std::size_t AgentState::limit_news() {
    const std::size_t excess =
        events.size() - std::min(events.size(), reported + data().most_waiting_news());
    tell_decider(std::span(events).subspan(reported, excess));
    events.erase(events.begin() + reported,
                 events.begin() + reported + static_cast<std::ptrdiff_t>(excess));
    return excess;
}

Result<void> AgentState::receive(const Event& event) {
    if (auto valid = validate(event); !valid) {
        return valid;
    }
    schedule.wake();
    bool is_kept = false;
    for (const Faculty* faculty : data().faculties) {
        is_kept = faculty->receive(*this, event) || is_kept;
    }
    const Result<void> queued =
        data().tree ? decider.send(*data().tree, event)
                    : Error::literal(ErrorCode::not_found, "the agent has no behavior to listen");
    return is_kept ? Result<void>() : queued;
}

Result<void> AgentState::post(const Request& request) {
    if (outbox.size() >= data().capacities.requests) {
        return Error::literal(ErrorCode::over_limit,
                              "the agent's outbox is full; raise Capacities::requests");
    }
    outbox.push_back(request);
    return {};
}

void AgentState::stop(const Entity& body) {
    if (data().tree) {
        Decision decision(*this, body);
        AgentContext context(decision);
        decider.stop(*data().tree, &context, random, now);
    }
    chores.note_news();
    drop_orders();
}

void AgentState::drop_orders() {
    schedule.wake();
    for (const Faculty* faculty : data().faculties) {
        faculty->drop_orders(*this);
    }
    if (!intent.link) { // A jump is finished, since there may be nothing to stand on.
        intent.velocity = glm::vec3(0);
    }
}

void AgentState::list_parts(PartVisitor& parts) {
    parts.add_with({"self"}, [&](Archive& archive) {
        inside(archive).plain(is_published, now, last_decision, random, intent);
        archive.expect([&] {
            return last_decision >= 0 && last_decision <= now && is_unit(intent.facing) &&
                   math::is_non_negative(intent.duration);
        });
        if (archive.is_reading()) {
            chores.note_news();
        }
    });
    parts.add_with({.name = "events", .stays_behind = true}, [&](Archive& archive) {
        inside(archive).plain(events, reported, emitted);
        archive.expect([&] { return reported <= events.size(); });
    });
    parts.add({.name = "outbox", .stays_behind = true}, outbox);
    parts.add_with({"detail"}, [&](Archive& archive) { inside(archive).plain(schedule); });
    parts.add_with({.name = "budgets", .stays_behind = true},
                   [&](Archive& archive) { inside(archive).plain(rays, planning); });
    parts.add(
        {.name = "decision timing", .shape = shape_of(data().decision_interval), .is_minor = true},
        decision_cadence);
    parts.add({"noise"}, noise_seed);
    blackboard.for_each_value([&](const BlackboardEntry& entry, std::byte* value) {
        parts.add_with({.name = "blackboard", .key = entry.name, .shape = entry.kind},
                       [&](Archive& archive) { entry.archive(archive, value); });
    });
    if (const TaskTree* tree = data().tree.get()) {
        parts.add_with({.name = "decider", .shape = tree->shape(), .stays_behind = true},
                       [&](Archive& archive) { decider.archive(*tree, archive); });
    }
    for (const Faculty* faculty : data().faculties) {
        faculty->list_parts(*this, parts);
    }
}

} // namespace wits::detail
