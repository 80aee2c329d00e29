// The part of an AgentContext that reads and marks what the agent has sensed.

#include <wits/agent/context.hpp>
#include <wits/sense/detail/intercept_course.hpp>

#include "agent/decision.hpp"

namespace wits {
namespace {

bool matches(const TagSet& tags, Tag tag) { return tag.empty() || tags.contains(tag); }

template <class Wanted>
const Track* nearest_of(const AgentContext& self, Wanted is_wanted) {
    const Track* nearest = nullptr;
    float least = 0;
    for (const Track& track : self.tracks()) {
        const float distance = math::length_squared(track.entity.position - self.body().position);
        if (is_wanted(track) && (nearest == nullptr || distance < least)) {
            nearest = &track;
            least = distance;
        }
    }
    return nearest;
}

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

detail::Perception& AgentContext::perception() const { return decision_.agent.perception; }

std::span<const Track> AgentContext::tracks() const {
    return perception().tracks ? perception().tracks->tracks() : std::span<const Track>();
}

const Track* AgentContext::find_track(EntityId id) const {
    return perception().tracks ? perception().tracks->find(id) : nullptr;
}

const Track* AgentContext::nearest_visible(Tag tag) const {
    return nearest_of(*this, [&](const Track& track) {
        return track.visible && matches(track.entity.tags, tag);
    });
}

const Track* AgentContext::nearest_known(const TagSet& tags) const {
    return nearest_of(*this,
                      [&](const Track& track) { return track.entity.tags.contains_all(tags); });
}

const Track* AgentContext::latest_lost(Tag tag) const {
    return latest_of(*this, [&](const Track& track) {
        return !track.visible && !track.searched && matches(track.entity.tags, tag);
    });
}

const Track* AgentContext::latest_suspect(Tag tag) const {
    return latest_of(*this, [&](const Track& track) {
        return !track.searched && matches(track.entity.tags, tag) &&
               focus_on(track.id).alertness == Alertness::suspicious;
    });
}

void AgentContext::mark_searched(EntityId id) {
    if (perception().tracks) {
        perception().tracks->mark_searched(id);
    }
}

void AgentContext::recall(EntityId id) {
    if (perception().tracks) {
        perception().tracks->recall(id, now());
    }
}

Result<void> AgentContext::set_relevance(EntityId id, float relevance) {
    if (!math::is_positive(relevance) || find_track(id) == nullptr) {
        return detail::invalid("relevance must be above zero, and for something that it tracks");
    }
    perception().tracks->set_relevance(id, relevance);
    return {};
}

Focus AgentContext::focus_on(EntityId id) const {
    if (perception().attention) {
        const Focus* focus = perception().attention->find(id);
        return focus != nullptr ? *focus : Focus{id};
    }
    const Track* track = find_track(id);
    return track != nullptr && track->visible ? Focus{id, 1, Alertness::alert, true} : Focus{id};
}

float AgentContext::alertness() const { return perception().alertness(); }

Result<void> AgentContext::set_feeling(const Feeling& feeling) {
    return perception().set_feeling(feeling);
}

Forecast AgentContext::predict(const Track& track, float seconds) const {
    return perception().predict(track, now() + static_cast<double>(seconds));
}

std::optional<Interception> AgentContext::aim(const Track& track, float speed,
                                              float horizon) const {
    const std::optional<Prediction>& settings = decision_.agent.data().prediction;
    if (settings && settings->predictor) {
        return detail::intercept_course(body().position, speed, horizon, [&](float seconds) {
            return predict(track, seconds).most_likely;
        });
    }
    const auto hit =
        intercept(body().position, speed, predict(track).most_likely, track.entity.velocity);
    return hit && hit->seconds <= horizon ? hit : std::nullopt;
}

std::optional<BeliefSummary> AgentContext::belief_summary() const {
    const auto& belief = perception().belief;
    if (!belief || !belief->subject()) {
        return std::nullopt;
    }
    return BeliefSummary{belief->subject(), belief->best_spot()};
}

std::span<const HeardSound> AgentContext::sounds() const {
    return perception().sounds ? perception().sounds->sounds() : std::span<const HeardSound>();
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
    if (perception().sounds) {
        perception().sounds->mark_investigated(tag);
    }
}

const Clue* AgentContext::clue(Tag sense) const {
    return perception().senses ? perception().senses->clue_of(sense) : nullptr;
}

void AgentContext::mark_followed(Tag sense) {
    if (Clue* found = perception().senses ? perception().senses->clue_of(sense) : nullptr) {
        found->followed = true;
    }
}

std::span<const RememberedObject> AgentContext::remembered_objects() const {
    return perception().probes ? perception().probes->remembered_objects()
                               : std::span<const RememberedObject>();
}

std::span<const Change> AgentContext::changes() const {
    return perception().probes ? perception().probes->changes() : std::span<const Change>();
}

const Change* AgentContext::unexplained_change() const {
    const Change* found = nullptr;
    for (const Change& change : changes()) {
        if (!change.explained && (found == nullptr || change.response() > found->response())) {
            found = &change;
        }
    }
    return found;
}

void AgentContext::mark_explained(const Change& change) {
    if (perception().probes) {
        perception().probes->mark_explained(change);
    }
}

void AgentContext::expect_change(EntityId object) {
    if (perception().probes) {
        perception().probes->expect_change(object, now());
    }
}

Emotion AgentContext::mood_at(glm::vec3 point) const {
    return perception().probes ? perception().probes->mood_at(point) : Emotion::neutral;
}

std::optional<LastSeen> AgentContext::last_seen(Tag tag) const {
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
        if (matches(track.entity.tags, tag) && !is_missed_since(track)) {
            offer({track.id, track.entity.position, track.last_seen});
        }
    }
    for (const RememberedObject& object : remembered_objects()) {
        if (object.whereabouts != Whereabouts::missing && matches(object.tags, tag)) {
            offer({object.id, object.position, object.last_seen});
        }
    }
    return latest;
}

} // namespace wits
