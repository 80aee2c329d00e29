// One update of one agent: sense, feel, decide and steer.

#include "agent/agent_state.hpp"
#include "agent/caution.hpp"
#include "agent/decision.hpp"
#include "world/inside_world.hpp"

#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/prefetch.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wits::detail {
namespace {

constexpr std::size_t most_prefetched = 8192; ///< Larger stores are seldom read whole.

/// Keeps their order. The first of each kind stays, and then the earliest of the rest.
void thin_out(EventList& events, std::size_t limit) {
    std::array<Tag, 16> kinds{}; // More than the senses and the memory have.
    std::size_t kind_count = 0;
    const auto is_new_kind = [&](const Event& event) {
        Tag* end = kinds.data() + kind_count;
        if (kind_count == kinds.size() || std::find(kinds.data(), end, event.kind) != end) {
            return false;
        }
        kinds[kind_count++] = event.kind;
        return true;
    };
    std::for_each(events.begin(), events.end(), is_new_kind);
    std::size_t room_for_repeats = limit - std::min(limit, kind_count);
    kind_count = 0;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < events.size() && kept < limit; ++i) {
        const bool is_first = is_new_kind(events[i]);
        if (is_first || room_for_repeats > 0) {
            room_for_repeats -= is_first ? 0 : 1;
            events[kept++] = events[i];
        }
    }
    events.resize(kept);
}

} // namespace

inline bool AgentState::is_any_sense_due(double when) const {
    return perception.is_due(when) || (data().learned_map && navigator->is_look_due(when));
}

inline bool AgentState::takes_sensing_turn(const Budgets& budgets) {
    perception.keep_up_with_alertness(now);
    return pace.may_sense() && (budgets.rays == unlimited || rays.is_granted) &&
           is_any_sense_due(now);
}

void AgentState::tell_decider(std::span<const Event> news) {
    if (news.empty()) {
        return;
    }
    pace.wake();
    if (data().tree && data().tree->mailbox().exists()) {
        for (const Event& event : news) {
            decider.send(*data().tree, event);
        }
    }
}

void AgentState::update(const Tick& tick, float dt) {
    const Entity& body = inside(tick.world.view()).slots()[id.index].entity;
    now += static_cast<double>(dt);
    intent.duration = dt;
    events.erase(events.begin(), events.begin() + reported);
    emitted = 0;
    pace.advance(now);

    const bool senses = takes_sensing_turn(tick.budgets);
    const bool remembers = senses || perception.has_chores(now);
    if (remembers) {
        sense(tick, body, senses);
    } else {
        tell_decider(events);
    }
    if (tick.budgets.rays != unlimited && !rays.is_granted) {
        // It asks a tick ahead, so that an ample budget delays nothing.
        rays.is_asked = pace.may_sense() && is_any_sense_due(now + static_cast<double>(dt));
    }

    Stride stride{tick.world, tick.crowd, nullptr, now, dt, events, tick.counters.arrivals};
    std::size_t told = events.size();
    if (navigator) {
        navigator->observe(body, stride);
        tell_decider(std::span(events).subspan(told));
        told = events.size();
    }
    const bool has_turn = decision_cadence.take_turn(data().decision_interval, now);
    const bool decides = (has_turn && pace.may_decide(now)) || planning.granted > 0;
    if (decides) {
        decide(tick, body);
    }
    if (remembers || decides) {
        perception.plan_chores();
    }
    if (navigator) {
        steer(tick, body, stride);
    }
    tell_decider(std::span(events).subspan(told));
    reported = static_cast<std::uint32_t>(events.size());
}

WITS_NOINLINE void AgentState::sense(const Tick& tick, const Entity& body, bool has_turn) {
    const Profiled profiled(tick.profiler, TickStage::sense);
    alignas(Event) std::array<std::byte, most_events_on_stack * sizeof(Event)> room;
    std::pmr::monotonic_buffer_resource stack(room.data(), room.size(), memory.upstream());
    EventList gathered(&stack);
    const bool is_on_stack = sifts_on_stack();
    if (is_on_stack) {
        gathered.reserve(most_events_on_stack);
        gathered.assign(events.begin(), events.end());
    }
    EventList& sensed = is_on_stack ? gathered : events;

    if (has_turn) {
        use_senses(tick, body, sensed);
    } else {
        perception.do_chores(tick.world, now, sensed);
    }
    tell_decider(sensed);

    const std::size_t limit = data().capacities.sensed_events;
    if (sensed.size() > limit) {
        tick.counters.dropped_events += sensed.size() - limit;
        thin_out(sensed, limit);
    }
    if (is_on_stack) {
        events.assign(gathered.begin(), gathered.end());
    }
}

void AgentState::use_senses(const Tick& tick, const Entity& body, EventList& sensed) {
    std::size_t cast = perception.sense(tick.world, body, now, random, sensed, tick.counters);
    if (data().learned_map) {
        cast += navigator->look_at_map(tick.world, body, now);
    }
    tick.counters.rays += cast;
    pace.note_sensing();

    if (std::exchange(rays.is_granted, false)) {
        constexpr std::int64_t most = 1 << 30;
        const auto spent = static_cast<std::int64_t>(std::min<std::size_t>(cast, most));
        rays.overdraft =
            static_cast<std::int32_t>(std::clamp(rays.overdraft + spent - rays.price, -most, most));
        rays.price = static_cast<std::uint32_t>(std::max<std::int64_t>(spent, 1));
    }
}

void AgentState::feel() {
    const double since = last_decision;
    mind->update(static_cast<float>(now - since));
    const std::optional<Forgetting>& forgetting = data().forgetting;
    if (!perception.tracks || !forgetting || forgetting->motives == 0) {
        return;
    }
    // Once a second, at a moment that differs between agents.
    const double phase = id.index * 0x9E3779B9U * 0x1p-32;
    const bool is_due = std::floor(now + phase) != std::floor(since + phase);
    for (const Track& track : perception.tracks->tracks()) {
        if (is_due || track.first_seen >= since) {
            const float stake =
                track.searched ? 0 : inside(*mind).largest_effect_of(track.entity.tags);
            perception.tracks->set_relevance(track.id, 1 + forgetting->motives * stake);
        }
    }
}

WITS_NOINLINE void AgentState::decide(const Tick& tick, const Entity& body) {
    const Profiled profiled(tick.profiler, TickStage::decide);
    if (mind) {
        feel();
    }
    Decision decision(*this, body);
    const bool is_rationed = tick.budgets.planning != unlimited;
    TickBudget ration = is_rationed ? planning.ration() : TickBudget{};
    if (data().tree) {
        AgentContext context(decision);
        decider.tick(*data().tree, &context, random, last_decision, now, &ration);
    }
    if (navigator) {
        navigator->set_orders(decision.moves.last(), decision.looks.last());
    } else {
        intent.facing = decision.looks.last().value_or(intent.facing);
    }
    last_decision = now;
    pace.note_decision(ration.next_due);
    planning.note(is_rationed ? ration : TickBudget{});
    ++tick.counters.decisions;
    tick.counters.planning += ration.work_done;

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

void AgentState::steer(const Tick& tick, const Entity& body, Stride& stride) {
    const Profiled profiled(tick.profiler, TickStage::steer);
    if (data().caution) {
        const DangerField dangers = remembered_dangers(data(), perception, body.position);
        stride.dangers = &dangers;
        navigator->steer(stride, intent);
        stride.dangers = nullptr;
    } else {
        navigator->steer(stride, intent);
    }
}

void AgentState::prefetch_for_update() const {
    const auto* first = reinterpret_cast<const std::byte*>(this);
    const auto* end = reinterpret_cast<const std::byte*>(&perception.tracks);
    prefetch(first, static_cast<std::size_t>(end - first) + cache_line / 2);
}

void AgentState::prefetch_stores(float dt) const {
    if (navigator) {
        navigator->prefetch_for_update();
    }
    const double then = now + static_cast<double>(dt);
    if (decision_cadence.is_due(data().decision_interval, then) && pace.will_let_decide(then)) {
        const std::size_t bytes = perception.is_scan_due(then) ? memory.size() : usual_bytes;
        prefetch(&perception.tracks, 4 * cache_line);
        prefetch(memory.block(), std::min(bytes, most_prefetched));
    }
}

void AgentState::prefetch_all() const {
    if (navigator) {
        navigator->prefetch_for_update();
    }
    prefetch(memory.block(), std::min(memory.size(), most_prefetched));
}

} // namespace wits::detail
