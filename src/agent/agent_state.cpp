#include "agent/agent_state.hpp"

#include <wits/core/time.hpp>

#include "agent/caution.hpp"
#include "agent/decision.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {

AgentState::AgentState(const Archetype& kind, EntityId entity, std::uint64_t seed, UpAxis up_axis,
                       std::pmr::memory_resource* resource)
    : archetype(kind), id(entity), up(up_axis), memory(resource),
      decision_cadence(data().decision_interval, entity),
      random(seed, std::uint64_t{entity.generation} << 32U | entity.index), events(resource),
      outbox(resource), blackboard(kind.blackboard(), resource),
      perception(data(), entity, seed, up, resource) {
    // Room for the most events that one update can give, so that none is ever dropped.
    std::size_t most_events = perception.most_events() + waiting_news() + perception.most_news();
    if (data().movement) {
        navigator = make_owned<Navigator>(memory, data(), entity, up, memory);
        most_events += 2;
    }
    if (const std::optional<Coordination>& coordination = data().coordination) {
        coordinator = make_owned<Coordinator>(memory, *coordination, memory);
    }
    if (data().species) {
        mind = make_owned<Mind>(memory, *data().species, random.next(), memory);
    }
    if (data().tree) {
        decider = TreeInstance(*data().tree, *memory);
        outbox.reserve(data().capacities.requests);
        most_events += data().capacities.events;
    }
    events.reserve(most_events);
}

AgentState::~AgentState() {
    if (data().tree) {
        decider.release(*data().tree, *memory);
    }
}

void AgentState::update(const World& world, const Crowd& crowd, float dt) {
    now += static_cast<double>(dt);
    events.erase(events.begin(), events.begin() + reported);
    emitted = 0;
    intent.duration = dt;

    perception.update(world, body, now, random, events);
    Stride stride{world, crowd, nullptr, now, dt, events};
    if (navigator) {
        navigator->observe(body, stride);
    }
    if (mind) {
        feel(dt);
    }
    tell_decider(0);
    const std::size_t told = events.size();
    if (decision_cadence.take_turn(data().decision_interval, now)) {
        decide();
    }
    if (data().caution) {
        const DangerField dangers = remembered_dangers(data(), perception, body.position);
        stride.dangers = &dangers;
        navigator->steer(stride, intent);
    } else if (navigator) {
        navigator->steer(stride, intent);
    }
    tell_decider(told);
    reported = static_cast<std::uint32_t>(events.size());
}

void AgentState::feel(float dt) {
    mind->update(dt);
    const std::optional<Forgetting>& forgetting = data().forgetting;
    if (!perception.tracks || !forgetting || forgetting->motives == 0) {
        return;
    }
    // Once a second, at a moment that differs between agents.
    const double phase = now + id.index * 0x9E3779B9U * 0x1p-32;
    const bool is_due = std::floor(phase) != std::floor(phase - static_cast<double>(dt));
    for (const Track& track : perception.tracks->tracks()) {
        if (is_due || track.first_seen == now) {
            const float stake = track.searched ? 0 : mind->stake_in(track.entity.tags);
            perception.tracks->set_relevance(track.id, 1 + forgetting->motives * stake);
        }
    }
}

std::size_t AgentState::waiting_news() const {
    return perception.tracks ? std::max<std::size_t>(perception.most_news(), 8) : 0;
}

void AgentState::limit_news() { events.resize(std::min(events.size(), reported + waiting_news())); }

void AgentState::tell_decider(std::size_t first_event) {
    if (data().tree && data().tree->mailbox().exists()) {
        for (const Event& event : std::span(events).subspan(first_event)) {
            decider.send(*data().tree, event);
        }
    }
}

Result<void> AgentState::receive(const Event& event) {
    if (auto valid = validate(event); !valid) {
        return valid;
    }
    const bool is_kept = coordinator && coordinator->receive(event, now);
    const Result<void> queued =
        data().tree ? decider.send(*data().tree, event)
                    : Error::literal(ErrorCode::not_found, "the agent has no behavior to listen");
    return is_kept ? Result<void>() : queued;
}

void AgentState::decide() {
    Decision decision(*this);
    if (data().tree) {
        AgentContext context(decision);
        decider.tick(*data().tree, &context, random, last_decision, now);
    }
    if (navigator) {
        navigator->set_orders(decision.moves.last(), decision.looks.last());
    } else {
        intent.facing = decision.looks.last().value_or(intent.facing);
    }
    last_decision = now;

    // These expire only after a decision, so that a slow decider cannot miss them.
    if (perception.sounds) {
        perception.sounds->forget(now);
    }
    if (navigator) {
        navigator->expire_failures(now);
    }
    if (coordinator) {
        coordinator->forget(now);
    }
}

void AgentState::stop() {
    if (data().tree) {
        Decision decision(*this);
        AgentContext context(decision);
        decider.stop(*data().tree, &context, random, now);
    }
    drop_orders();
}

void AgentState::drop_orders() {
    if (navigator) {
        navigator->halt();
    }
    if (coordinator) {
        coordinator->release_all();
    }
    intent.velocity = glm::vec3(0);
    intent.link.reset();
}

void AgentState::list_parts(PartVisitor& parts) {
    parts.add_with({"self"}, [&](Archive& archive) {
        archive(is_published, now, last_decision, random, body, intent);
        archive.expect([&] {
            return last_decision >= 0 && last_decision <= now && is_storable_body(body) &&
                   is_unit(intent.facing) && math::is_non_negative(intent.duration);
        });
    });
    parts.add_with({"events"}, [&](Archive& archive) {
        archive(events, reported, emitted);
        archive.expect([&] { return reported <= events.size(); });
    });
    parts.add({"outbox"}, outbox);
    parts.add(
        {.name = "decision timing", .shape = shape_of(data().decision_interval), .is_minor = true},
        decision_cadence);
    blackboard.for_each_value([&](const BlackboardEntry& entry, std::byte* value) {
        parts.add_with({"blackboard", entry.name, entry.kind},
                       [&](Archive& archive) { entry.archive(archive, value); });
    });
    perception.list_parts(parts);
    if (const TaskTree* tree = data().tree.get()) {
        parts.add_with({.name = "decider", .shape = tree->shape()},
                       [&](Archive& archive) { decider.archive(*tree, archive); });
    }
    if (navigator) {
        navigator->list_parts(parts);
    }
    parts.add_if_present({"claims and messages"}, coordinator);
    parts.add_if_present({"mind"}, mind);
}

void AgentState::fields(Archive& archive) {
    class InOrder final : public PartVisitor {
    public:
        explicit InOrder(Archive& into) : archive_(into) {}

    private:
        void visit(const Part& /*part*/, Contents contents) override { archive_(contents); }

        Archive& archive_;
    };
    InOrder parts(archive);
    list_parts(parts);
}

} // namespace wits::detail
