#include "agent/agent_state.hpp"

#include "agent/decision.hpp"
#include "agent/event_limits.hpp"
#include "core/scratch_list.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

/// A spawn or a removal is never like another, so it is never dropped for one.
bool are_alike_requests(const Request& a, const Request& b) {
    return a.kind == b.kind && a.kind != Request::Kind::spawn && a.kind != Request::Kind::removal &&
           a.message.kind == b.message.kind && a.entity.tags == b.entity.tags;
}

/// Both pass on what the agent knows at the publish, so a second one would add nothing.
bool is_needless_after(const Request& earlier, const Request& next) {
    return earlier.kind == next.kind && earlier.target == next.target &&
           (next.kind == Request::Kind::talk || next.kind == Request::Kind::radio_report);
}

} // namespace

AgentState::AgentState(const Archetype& kind, EntityId entity, std::uint64_t world_seed,
                       UpAxis up_axis, const AgentResources& resources)
    : archetype(kind), id(entity), up(up_axis),
      hot(make_owned<HotState>(&resources.hot_slab, *this, data(), entity,
                               data().decision_interval)),
      memory(data().bytes_an_agent.load(std::memory_order_relaxed), resources.memory),
      pool(resources.pool), outbox(pool), events(pool), states(memory),
      random(world_seed, std::uint64_t{entity.generation} << 32U | entity.index),
      noise_seed(scramble(world_seed ^ hash_state(entity))), blackboard(kind.blackboard(), &memory),
      further_names(resources.further_names), overflow_totals_(resources.overflows) {
    if (data().tree) {
        decider = TreeInstance(*data().tree, memory, pool);
    }
    for (const Faculty* faculty : data().faculties) {
        faculty->add_to(*this);
    }
    data().bytes_an_agent.store(memory.wanted(), std::memory_order_relaxed);
}

AgentState::~AgentState() {
    if (data().tree) {
        decider.release(*data().tree, memory);
    }
}

void AgentState::count_overflow(OverflowMember store, std::uint64_t count) {
    if (count > 0) {
        overflows.*store += count;
        if (overflow_totals_ != nullptr) {
            overflow_totals_->add(store, count);
        }
    }
}

void AgentState::drop_reported_events() {
    if (reported > 0) {
        shrink_if_sparse(events);
        events.erase(events.begin(),
                     events.begin() + static_cast<std::ptrdiff_t>(std::exchange(reported, 0)));
    }
    emitted = 0;
    hot->has_events = false;
}

bool AgentState::cares_about(const Event& event) const {
    return event.subject && std::any_of(data().faculties.begin(), data().faculties.end(),
                                        [&](const Faculty* faculty) {
                                            return faculty->cares_about(*this, event.subject);
                                        });
}

void AgentState::queue_for_decider(const Event& event) {
    const Result<void> queued = decider.send(*data().tree, event);
    if (!queued && queued.error().code() == ErrorCode::over_limit) {
        count_overflow(&Overflows::queued_events, 1);
    }
}

/// If they may not all fit, those that matter go first.
void AgentState::tell_decider(std::span<const Event> news) {
    if (news.empty()) {
        return;
    }
    schedule.wake();
    const TaskTree* tree = data().tree.get();
    if (tree == nullptr || !tree->mailbox().exists()) {
        return;
    }
    const auto is_wanted = [&](const Event& event) {
        return tree->mailbox().listens_for(event.kind);
    };
    const auto wanted =
        static_cast<std::size_t>(std::count_if(news.begin(), news.end(), is_wanted));
    const bool is_tight =
        decider.queued_events(*tree).size() + wanted > data().capacities.queued_events;
    for (const bool takes_important : {true, false}) {
        for (const Event& event : news) {
            if (is_wanted(event) && (is_tight && cares_about(event)) == takes_important) {
                queue_for_decider(event);
            }
        }
    }
}

/// Half of Capacities::sensed_events is left for the senses. It cuts a quarter more than it must,
/// so that a flood of news does not sort the list each time.
void AgentState::note_news() {
    chores.note_news();
    const std::size_t limit = data().capacities.sensed_events;
    const std::size_t room = limit != unlimited ? limit / 2 + limit % 2 : 65'536;
    if (events.size() - reported > room) {
        thin_out(
            events, reported, room - room / 4,
            [&](const Event& event) { return cares_about(event); },
            [&](const Event& event) {
                tell_decider({&event, 1});
                count_overflow(&Overflows::sensed_events, 1);
            });
    }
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
    if (!queued && queued.error().code() == ErrorCode::over_limit) {
        count_overflow(&Overflows::queued_events, 1);
    }
    return is_kept ? Result<void>() : queued;
}

Result<void> AgentState::post(const Request& request) {
    const auto makes_it_needless = [&](const Request& each) {
        return is_needless_after(each, request);
    };
    if (std::any_of(outbox.begin(), outbox.end(), makes_it_needless)) {
        return {};
    }
    if (outbox.size() >= data().capacities.requests) {
        count_overflow(&Overflows::requests, 1);
        if (!drop_a_repeat_for(request, outbox, 0, are_alike_requests)) {
            return Error::literal(ErrorCode::over_limit,
                                  "the agent's outbox is full; raise Capacities::requests");
        }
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
    gaze_order.reset();
    interests = {.asked = interests.asked};
    for (const Faculty* faculty : data().faculties) {
        faculty->drop_orders(*this);
    }
    if (!intent.link) { // A jump is finished, since there may be nothing to stand on.
        intent.velocity = glm::vec3(0);
    }
}

void AgentState::list_parts(PartVisitor& parts) {
    parts.add_with({"self"}, [&](Archive& archive) {
        inside(archive).plain(hot->is_published, now, last_decision, random, intent);
        archive.field("gaze_order", gaze_order);
        archive.field("interests", interests);
        archive.expect([&] {
            return last_decision >= 0 && last_decision <= now && is_unit(intent.facing) &&
                   is_unit(intent.gaze) && math::is_non_negative(intent.duration);
        });
        if (archive.is_reading()) {
            chores.note_news();
            hot->reviewed_attitudes = 0;
            hot->can_idle = false;
            hot->has_budget_turns = true;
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
        hot->decision_cadence);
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
