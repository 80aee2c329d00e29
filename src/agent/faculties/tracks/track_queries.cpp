// What a task can ask of the tracks, and of the objects that the probes remember.

#include <wits/agent/context.hpp>

#include "agent/agent_access.hpp"
#include "agent/evidence.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/task_support.hpp"
#include "memory/inside_memory.hpp"

#include <algorithm>

namespace wits {
namespace {

using detail::matches;

/// The nearest of the tracks that it is offered, and among equals the first.
struct NearestTrack {
    glm::vec3 to;
    const Track* found = nullptr;
    float least = 0;

    void offer(const Track& track) {
        const float distance = math::length_squared(track.entity.position - to);
        if (found == nullptr || distance < least) {
            found = &track;
            least = distance;
        }
    }
};

template <class Wanted>
const Track* latest_of(const AgentContext& self, Wanted is_wanted) {
    const Track* latest = nullptr;
    for (const Track& track : self.tracks()) {
        if (is_wanted(track) && (latest == nullptr || track.last_seen > latest->last_seen)) {
            latest = &track;
        }
    }
    return latest;
}

} // namespace

std::span<const Track> AgentContext::tracks() const { return detail::tracks_of(decision_.agent); }

const Track* AgentContext::find_track(EntityId id) const {
    const auto* state = detail::state_for<detail::TracksFaculty>(*this);
    return state != nullptr ? state->find(id) : nullptr;
}

const Track* AgentContext::nearest_visible(Filter filter) const {
    decision_.agent.note_question(filter.tag());
    NearestTrack nearest{body().position};
    detail::for_each_visible_track(decision_.agent, [&](const Track& track) {
        if (matches(track, filter)) {
            nearest.offer(track);
        }
    });
    detail::note_answer(*this, detail::Question::visible, filter, [&] {
        if (nearest.found != nullptr) {
            return detail::evidence_of(nearest.found, filter.tag());
        }
        const EntityId before =
            decision_.answers->was_sensing(number_of(detail::Question::visible, filter));
        return detail::evidence_of_loss(find_track(before), filter.tag(), now());
    });
    return nearest.found;
}

const Track* AgentContext::nearest_known(const TagSet& tags) const {
    for (const Tag tag : tags) {
        decision_.agent.note_question(tag);
    }
    NearestTrack nearest{body().position};
    for (const Track& track : tracks()) {
        if (track.entity.tags.contains_all(tags)) {
            nearest.offer(track);
        }
    }
    detail::note_answer(*this, detail::Question::known, *tags.begin(),
                        [&] { return detail::evidence_of(nearest.found, {}); });
    return nearest.found;
}

const Track* AgentContext::latest_lost(Filter filter) const {
    decision_.agent.note_question(filter.tag());
    const Track* lost = latest_of(*this, [&](const Track& track) {
        return !track.visible && !track.searched && matches(track, filter);
    });
    detail::note_answer(*this, detail::Question::lost, filter, [&] {
        const bool is_glimpse =
            lost != nullptr && focus_on(lost->id).alertness == Alertness::suspicious;
        return is_glimpse ? detail::evidence_of_glimpse(lost, filter.tag())
                          : detail::evidence_of(lost, filter.tag());
    });
    return lost;
}

const Track* AgentContext::latest_suspect(Filter filter) const {
    decision_.agent.note_question(filter.tag());
    const Track* suspect = latest_of(*this, [&](const Track& track) {
        return !track.searched && matches(track, filter) &&
               focus_on(track.id).alertness == Alertness::suspicious;
    });
    detail::note_answer(*this, detail::Question::suspect, filter,
                        [&] { return detail::evidence_of_glimpse(suspect, filter.tag()); });
    return suspect;
}

void AgentContext::mark_searched(EntityId id) {
    auto* state = detail::state_for<detail::TracksFaculty>(*this);
    Track* track = state != nullptr ? detail::inside(*state).find(id) : nullptr;
    if (track != nullptr) {
        track->searched = true;
        track->is_out_of_reach = false;
        track->searched_after = static_cast<float>(now() - track->last_seen);
    }
}

std::optional<LastSeen> AgentContext::last_seen(Filter filter) const {
    decision_.agent.note_question(filter.tag());
    std::optional<LastSeen> latest;
    const auto offer = [&](const LastSeen& seen) {
        latest = !latest || seen.time > latest->time ? seen : latest;
    };
    const auto is_missed_since = [&](const Track& track) {
        const auto all = remembered_objects();
        return std::any_of(all.begin(), all.end(), [&](const RememberedObject& object) {
            return object.id == track.id && object.whereabouts == Whereabouts::missing &&
                   object.last_seen > track.last_seen;
        });
    };
    for (const Track& track : tracks()) {
        if (matches(track, filter) && !is_missed_since(track)) {
            offer({track.id, track.entity.position, track.last_seen});
        }
    }
    for (const RememberedObject& object : remembered_objects()) {
        if (object.whereabouts != Whereabouts::missing &&
            filter.matches(object.tags, Attitude::neutral)) {
            offer({object.id, object.position, object.last_seen});
        }
    }
    return latest;
}

std::optional<LastSeen> AgentContext::last_seen(EntityId thing) const {
    const std::span<const RememberedObject> objects = remembered_objects();
    const auto object =
        std::find_if(objects.begin(), objects.end(),
                     [&](const RememberedObject& each) { return each.id == thing; });
    const Track* track = find_track(thing);
    if (track != nullptr && (object == objects.end() || track->last_seen >= object->last_seen)) {
        return LastSeen{thing, track->entity.position, track->last_seen};
    }
    if (object == objects.end() || object->whereabouts == Whereabouts::missing) {
        return std::nullopt;
    }
    return LastSeen{thing, object->position, object->last_seen};
}

} // namespace wits
