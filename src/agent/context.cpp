#include <wits/agent/context.hpp>

#include "agent/agent_state.hpp"

namespace wits {
namespace {

using detail::Request;

bool matches(const TagSet& tags, Tag tag) { return tag.empty() || tags.contains(tag); }

Result<void> post(detail::AgentState& state, const Request& request) {
    if (state.outbox.size() >= state.data().capacities.requests) {
        return Error::literal(ErrorCode::over_limit,
                              "the agent's outbox is full; raise Capacities::requests");
    }
    state.outbox.push_back(request);
    return {};
}

} // namespace

EntityId AgentContext::id() const { return state_.id; }
const Archetype& AgentContext::archetype() const { return state_.archetype; }
UpAxis AgentContext::up() const { return state_.up; }
const Entity& AgentContext::body() const { return state_.body; }
void* AgentContext::host_pointer() const { return state_.host; }
Blackboard& AgentContext::blackboard() const { return state_.blackboard; }

std::span<const Track> AgentContext::tracks() const {
    return state_.tracks ? state_.tracks->tracks() : std::span<const Track>();
}

const Track* AgentContext::find_track(EntityId id) const {
    return state_.tracks ? state_.tracks->find(id) : nullptr;
}

const Track* AgentContext::nearest_visible(Tag tag) const {
    const Track* nearest = nullptr;
    float least = 0;
    for (const Track& track : tracks()) {
        if (!track.visible || !matches(track.entity.tags, tag)) {
            continue;
        }
        const float distance = math::length_squared(track.entity.position - body().position);
        if (nearest == nullptr || distance < least) {
            nearest = &track;
            least = distance;
        }
    }
    return nearest;
}

const Track* AgentContext::latest_lost(Tag tag) const {
    const Track* latest = nullptr;
    for (const Track& track : tracks()) {
        const bool is_open = !track.visible && !track.searched && matches(track.entity.tags, tag);
        if (is_open && (latest == nullptr || track.last_seen > latest->last_seen)) {
            latest = &track;
        }
    }
    return latest;
}

void AgentContext::mark_searched(EntityId id) {
    if (state_.tracks) {
        state_.tracks->mark_searched(id);
    }
}

std::span<const HeardSound> AgentContext::sounds() const {
    return state_.sounds ? state_.sounds->sounds() : std::span<const HeardSound>();
}

const HeardSound* AgentContext::latest_sound(Tag tag) const {
    const HeardSound* latest = nullptr;
    for (const HeardSound& sound : sounds()) {
        if (!sound.investigated && matches(sound.tags, tag)) {
            latest = &sound;
        }
    }
    return latest;
}

void AgentContext::mark_investigated(Tag tag) {
    if (state_.sounds) {
        state_.sounds->mark_investigated(tag);
    }
}

MoveStatus AgentContext::move_to(glm::vec3 goal, const MoveOptions& options) {
    return state_.navigator ? state_.navigator->move_to(goal, options) : MoveStatus::refused;
}

void AgentContext::face(glm::vec3 direction) {
    if (state_.navigator) {
        state_.navigator->face(direction);
    } else if (math::is_valid(direction)) {
        state_.intent.facing = math::direction_of(direction, state_.intent.facing);
    }
}

Result<void> AgentContext::emit(const Event& event) {
    if (!math::is_valid(event.position)) {
        return detail::invalid("an event's position cannot be NaN, infinite or beyond 1e12");
    }
    if (state_.emitted >= state_.data().capacities.events) {
        return Error::literal(ErrorCode::over_limit,
                              "too many events in one update; raise Capacities::events");
    }
    ++state_.emitted;
    state_.events.push_back(event);
    return {};
}

Result<void> AgentContext::make_sound(const TagSet& tags, float loudness) {
    if (auto valid = detail::validate(Sound{.loudness = loudness}); !valid) {
        return valid;
    }
    return post(state_, {.kind = Request::Kind::sound,
                         .loudness = loudness,
                         .entity = {.position = body().position, .tags = tags}});
}

Result<void> AgentContext::request_spawn(const Archetype& archetype, const Entity& entity,
                                         void* host) {
    if (auto valid = detail::validate(entity); !valid) {
        return valid;
    }
    return post(
        state_,
        {.kind = Request::Kind::spawn, .entity = entity, .archetype = archetype, .host = host});
}

Result<void> AgentContext::request_removal(EntityId id) {
    return post(state_, {.kind = Request::Kind::removal, .target = id});
}

} // namespace wits
