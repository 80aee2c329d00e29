// The part of an AgentContext that serves its mind.

#include <wits/agent/context.hpp>

#include <wits/mind/thing.hpp>

#include "agent/decision.hpp"

#include <algorithm>

namespace wits {

Mind& AgentContext::mind() { return const_cast<Mind&>(std::as_const(*this).mind()); }

const Mind& AgentContext::mind() const {
    WITS_ASSERT(decision_.agent.mind != nullptr,
                "needs motives; add .motives({...}) to the archetype");
    return *decision_.agent.mind;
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

void AgentContext::list_things(mind::ThingList& things) const {
    const auto offer = [&](EntityId thing, const TagSet& tags) {
        if (const std::optional<LastSeen> seen = last_seen(thing)) {
            things.add({thing, tags, seen->position - body().position});
        }
    };
    things.add({.id = id(), .tags = body().tags, .is_self = true});
    for (const Track& track : tracks()) {
        if (!track.searched) {
            offer(track.id, track.entity.tags);
        }
    }
    for (const RememberedObject& object : remembered_objects()) {
        if (find_track(object.id) == nullptr) {
            offer(object.id, object.tags);
        }
    }
}

} // namespace wits
