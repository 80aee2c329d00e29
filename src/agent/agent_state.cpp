#include "agent/agent_state.hpp"

#include <wits/core/time.hpp>

#include "agent/decision.hpp"

#include <array>
#include <cmath>

namespace wits::detail {

Cadence::Cadence(float interval, EntityId id) {
    const std::uint32_t golden_fraction = id.index * 0x9E3779B9U;
    next_ = static_cast<double>(interval) * (golden_fraction * 0x1p-32);
}

bool Cadence::take_turn(float interval, double now) {
    if (interval == 0) {
        return true;
    }
    // A turn that is due within a thousandth of the interval counts, so that an interval of a
    // whole number of ticks does not wobble by one with the rounding of dt.
    const auto period = static_cast<double>(interval);
    const double turns = std::floor((now - next_) / period + 1e-3) + 1;
    if (turns < 1) {
        return false;
    }
    next_ += turns * period;
    return true;
}

AgentState::AgentState(const Archetype& kind, EntityId entity, std::uint64_t seed, UpAxis up_axis,
                       std::pmr::memory_resource* resource)
    : archetype(kind), id(entity), up(up_axis), memory(resource),
      sight_cadence(kind.sight().value_or(Sight{}).interval, entity),
      decision_cadence(data().decision_interval, entity),
      random(seed, std::uint64_t{entity.generation} << 32U | entity.index), events(resource),
      outbox(resource), blackboard(kind.blackboard(), resource) {
    const Memory& limits = data().memory;
    // Room for the most events that one update can give, so that none is ever dropped.
    std::size_t most_events = 0;
    if (data().sight) {
        tracks = make_owned<TrackMemory>(memory, limits.tracks, limits.track_duration, memory);
        most_events += std::size_t{3} * limits.tracks;
    }
    if (data().hearing) {
        sounds = make_owned<SoundMemory>(memory, limits.sounds, limits.sound_duration, memory);
        most_events += limits.sounds;
    }
    if (const std::optional<Movement>& movement = data().movement) {
        navigator = make_owned<Navigator>(memory, *movement, up, memory);
        most_events += 2;
    }
    if (const std::optional<Coordination>& coordination = data().coordination) {
        coordinator = make_owned<Coordinator>(memory, *coordination, memory);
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

void AgentState::update(const World& world, const Level& level, float dt) {
    now += static_cast<double>(dt);
    events.clear();
    emitted = 0;
    intent.duration = dt;

    see(world);
    if (sounds) {
        sounds->notice(now, events);
    }
    if (navigator) {
        navigator->observe(body, level, events);
    }
    tell_decider(0);
    const std::size_t told = events.size();
    if (decision_cadence.take_turn(data().decision_interval, now)) {
        decide();
    }
    if (navigator) {
        navigator->steer(level, now, dt, intent, events);
    }
    tell_decider(told);
}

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

void AgentState::see(const World& world) {
    const std::optional<Sight>& sight = data().sight;
    if (!sight) {
        return;
    }
    if (sight_cadence.take_turn(sight->interval, now)) {
        alignas(Sighting) std::array<std::byte, Memory::max_capacity * sizeof(Sighting)> stack;
        auto* room = reinterpret_cast<Sighting*>(stack.data());
        std::uninitialized_default_construct_n(room, tracks->capacity());
        tracks->observe(look(world, id, *sight, {room, tracks->capacity()}), now, events);
    }
    tracks->forget(now, events);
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
    if (sounds) {
        sounds->forget(now);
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
    if (navigator) {
        navigator->set_orders(std::nullopt, std::nullopt);
    }
    if (coordinator) {
        coordinator->release_all();
    }
    intent.velocity = glm::vec3(0);
}

void AgentState::fields(Archive& archive) {
    archive(is_published, now, last_decision, sight_cadence, decision_cadence, random);
    archive(body, intent, events, emitted, outbox, blackboard);
    if (data().tree) {
        decider.archive(*data().tree, archive);
    }
    if (tracks) {
        archive(*tracks);
    }
    if (sounds) {
        archive(*sounds);
    }
    if (navigator) {
        archive(*navigator);
    }
    if (coordinator) {
        archive(*coordinator);
    }
}

} // namespace wits::detail
