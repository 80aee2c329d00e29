// How a scan compares the objects that it perceives with those that the probes hold.

#include "memory/probe_scan.hpp"

#include <wits/core/detail/time.hpp>
#include <wits/sense/detail/noise_errors.hpp>

#include "core/id_lookup.hpp"
#include "sense/looking.hpp"
#include "world/inside_world.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

constexpr double witness_time = 10; ///< Seconds for which one who held a thing is its likely cause.

/// How the object would look if it were still there.
Entity ghost_of(const ProbeAnchor& anchor) {
    return {.position = anchor.position,
            .radius = anchor.radius,
            .host_id = anchor.host_id,
            .height = anchor.height,
            .camouflage = anchor.camouflage};
}

} // namespace

std::uint64_t condition_of(const WorldView& view, EntityId object) {
    const Entity* entity = view.find(object);
    if (entity == nullptr) {
        return 0;
    }
    return scramble(scramble(inside(view).slots()[object.index].moved_at) ^
                    hash_state(entity->hum)) ^
           hash_state(entity->tags);
}

ProbeScan::ProbeScan(ProbeStore& store, const Observer& observer, const Entity& body,
                     EventList& events)
    : store_(store), settings_(store.settings), observer_(observer), view_(observer.world.view()),
      body_(body), events_(events), eye_(observer, body),
      tolerance_(settings_.tolerance.value_or(settings_.radius / 20)) {}

bool ProbeScan::run() {
    store_.tidy(observer_.now);
    if (!store_.covers(body_.position)) {
        store_.add_probe({.last_visit = observer_.now, .center = body_.position});
        store_.tidy(observer_.now);
    }
    for (std::size_t i = 0; i < store_.objects.size(); ++i) {
        review(i);
    }
    discover();
    for (std::size_t i = 0; i < store_.probes.size(); ++i) {
        MemoryProbe& probe = store_.probes[i];
        if (store_.contains(probe, body_.position)) {
            probe.last_visit = observer_.now;
            probe.light = observer_.world.light_at(body_.position);
            probe.source = Source::own_senses;
            note_view(i);
            note_sound(i);
        }
    }
    store_.tidy(observer_.now);
    return is_watching_;
}

/// Whether the point is in a probe that the observer stands in, or would be in one placed here.
/// Probes alone would leave gaps, even at arm's length from an observer at the rim of one.
bool ProbeScan::is_here(glm::vec3 point) const {
    const auto holds_both = [&](const MemoryProbe& probe) {
        return store_.contains(probe, point) && store_.contains(probe, body_.position);
    };
    return settings_.contains(body_.position, point, store_.up) ||
           std::any_of(store_.probes.begin(), store_.probes.end(), holds_both);
}

float ProbeScan::dark_margin(const Eye& eye, const Entity& entity) const {
    const float darkness = std::max(1 - 2 * eye.light_at(entity.position), 0.0F);
    return darkness * settings_.dark_size.value_or(settings_.radius / 4);
}

bool ProbeScan::shows(const Eye& eye, const Entity& entity) const {
    return eye.sees(entity) &&
           std::max(2 * entity.radius, entity.height) >= dark_margin(eye, entity);
}

/// Whether an earlier look would have shown it there. A view from after it came does not count: a
/// door that has since opened, or a lamp since lit, must not make old things new.
bool ProbeScan::was_seen_empty(EntityId object) const {
    const EntitySlot& slot = inside(view_).slots()[object.index];
    const Entity& entity = slot.entity;
    const bool is_nudged = math::distance(slot.came_from, entity.position) <= tolerance_;
    const std::uint64_t moved_at = is_nudged ? slot.rested_at : slot.moved_at;
    const auto shows_it = [&](const View& view) {
        const bool was_darker = view.light < observer_.world.light_at(view.position);
        const Pose pose{view.position, view.facing};
        return view.stamp < moved_at && shows(Eye(observer_.world, body_, pose, *observer_.sight,
                                                  observer_.rays, was_darker ? view.light : 1),
                                              entity);
    };
    const float within_reach = 2 * settings_.radius + settings_.height.value_or(0);
    for (std::size_t i = 0; i < store_.probes.size(); ++i) {
        const std::span<View> views = store_.room_for_views(i).first(store_.notes[i].view_count);
        if (math::distance(store_.probes[i].center, entity.position) <= within_reach &&
            std::any_of(views.begin(), views.end(), shows_it)) {
            return true;
        }
    }
    return false;
}

bool ProbeScan::is_own_doing(EntityId object) const {
    if (const Entity* entity = view_.find(object);
        entity != nullptr && entity->holder == observer_.id) {
        return true;
    }
    const auto excuses_it = [&](const Expectation& expected) {
        return object && expected.object == object &&
               (!expected.outcome || expected.outcome == condition_of(view_, object));
    };
    return std::any_of(store_.expectations.begin(), store_.expectations.end(), excuses_it);
}

bool ProbeScan::remembers_carrier(const ProbeAnchor& anchor) const {
    return anchor.carrier && observer_.now - anchor.carried_at <= witness_time;
}

void ProbeScan::review(std::size_t index) {
    const RememberedObject& object = store_.objects[index];
    const ProbeAnchor& anchor = store_.anchors[index];
    const bool belongs_here =
        object.whereabouts == Whereabouts::in_place && is_here(anchor.position);
    const Entity* entity = view_.find(object.id);
    if (entity != nullptr && !entity->tags.contains_any(settings_.remembers)) {
        entity = nullptr;
    }
    if (entity != nullptr && (belongs_here || is_here(entity->position)) &&
        (entity->holder == observer_.id || shows(eye_, *entity))) {
        observe(index, *entity);
        return;
    }
    // At the very edge of sight, a nudge must not look like a theft.
    const bool is_nudged = entity != nullptr && entity->camouflage <= anchor.camouflage &&
                           math::distance(entity->position, anchor.position) <= tolerance_;
    if (belongs_here && !is_nudged && shows(eye_, ghost_of(anchor))) {
        miss(index);
    }
}

void ProbeScan::discover() {
    Sight sight = *observer_.sight;
    sight.notices = settings_.remembers;
    std::pmr::memory_resource* scratch = memory_of(store_.objects);
    Sightings in_sight(scratch);
    look_at_all({observer_.world, body_, pose_of(observer_, body_), sight, observer_.rays},
                observer_.id, settings_.objects, in_sight);
    const IdLookup known(
        store_.objects, [](const RememberedObject& object) { return object.id; }, scratch);
    for (const Sighting& seen : in_sight) {
        const Entity& entity = *seen.entity;
        const bool is_large_enough =
            std::max(2 * entity.radius, entity.height) >= dark_margin(eye_, entity);
        if (!is_large_enough || known.find(seen.id) != IdLookup::absent ||
            !is_here(entity.position)) {
            continue;
        }
        const RememberedObject newcomer{
            .id = seen.id, .tags = entity.tags, .emotion = observer_.feeling_for(seen.id, entity)};
        if (const std::optional<std::size_t> index =
                store_.add_object(newcomer, observer_.concerns)) {
            observe(*index, entity);
        } else {
            ++store_.refused_objects;
        }
    }
}

void ProbeScan::observe(std::size_t index, const Entity& entity) {
    RememberedObject& object = store_.objects[index];
    ProbeAnchor& anchor = store_.anchors[index];
    const float distance = math::distance(eye_.position(), entity.position);
    const Percept percept = observer_.perceive({object.id, &entity, distance});
    const std::uint64_t moved_at = inside(view_).slots()[object.id.index].moved_at;
    const Entity* holder = view_.find(entity.holder);
    if (holder != nullptr && eye_.sees(*holder)) {
        anchor.carrier = entity.holder;
        anchor.is_carried_by_ally = observer_.attitude_to(holder->team) == Attitude::ally;
        anchor.carried_at = observer_.now;
    }

    const float blur =
        observer_.noise != nullptr ? largest_position_error(*observer_.noise, distance) : 0;
    const bool has_place = object.whereabouts == Whereabouts::in_place;
    if (has_place && math::distance(anchor.position, entity.position) <=
                         tolerance_ + blur + dark_margin(eye_, entity)) {
        // The anchor stays, so that small moves add up.
        const Emotion before = object.emotion;
        const glm::vec3 place = anchor.position;
        record(index, percept);
        anchor.position = place;
        if (object.emotion != before && !is_own_doing(object.id)) {
            report(ChangeKind::emotion_changed, index);
        }
        anchor.carrier = entity.holder == anchor.carrier ? anchor.carrier : EntityId{};
        return;
    }
    // A body that rests in a physics engine may move on every tick, and yet get nowhere.
    const bool only_jitters =
        anchor.seen_at && math::distance(*anchor.seen_at, entity.position) <= tolerance_ / 20;
    if (holder == nullptr && (moved_at != view_.ticks() || only_jitters) &&
        math::length(entity.velocity) <= tolerance_) {
        settle(index, percept, moved_at, only_jitters);
    } else if (has_place && holder != nullptr) {
        miss(index);
    } else if (object.whereabouts == Whereabouts::passing) {
        record(index, percept);
    }
    anchor.seen_at = entity.position;
}

/// For an object that is at rest where the probes do not have it.
void ProbeScan::settle(std::size_t index, const Percept& percept, std::uint64_t moved_at,
                       bool only_jitters) {
    RememberedObject& object = store_.objects[index];
    ProbeAnchor& anchor = store_.anchors[index];
    const Whereabouts before = object.whereabouts;
    const bool is_found_again =
        before == Whereabouts::missing && (moved_at <= anchor.stamp || remembers_carrier(anchor));
    const bool is_news =
        before == Whereabouts::passing ? was_seen_empty(object.id) : !is_found_again;
    if (is_news) {
        const bool has_stayed =
            anchor.settling_since && (anchor.settling_stamp == moved_at || only_jitters);
        const double since = has_stayed ? *anchor.settling_since : observer_.now;
        if (!has_elapsed(since, observer_.now, settings_.settle_time)) {
            if (before == Whereabouts::passing) {
                record(index, percept);
            }
            anchor.settling_since = since;
            anchor.settling_stamp = moved_at;
            is_watching_ = true;
            return;
        }
    }
    const glm::vec3 from = object.position;
    record(index, percept);
    object.whereabouts = Whereabouts::in_place;
    if (is_news && !is_own_doing(object.id)) {
        report(before == Whereabouts::in_place ? ChangeKind::moved : ChangeKind::added, index,
               from);
    }
    anchor.carrier = {};
    if (is_found_again) {
        take_back_removal(object);
    }
}

/// It was one change all along, so no new one is stored. The event tells a game that has raised an
/// alarm that nothing is gone, even if the observer has forgotten the change by now.
void ProbeScan::take_back_removal(const RememberedObject& object) {
    bool was_reported = !is_own_doing(object.id);
    for (Change& change : store_.changes) {
        if (change.object == object.id && change.kind == ChangeKind::removed) {
            change.kind = ChangeKind::moved;
            change.from = std::exchange(change.position, object.position);
            was_reported = true;
        }
    }
    if (was_reported) {
        events_.push_back({events::moved, object.id, object.position});
    }
}

void ProbeScan::record(std::size_t index, const Percept& percept) {
    const Entity& entity = *percept.sighting.entity;
    RememberedObject& object = store_.objects[index];
    ProbeAnchor& anchor = store_.anchors[index];
    object = {object.id,        entity.tags,     observer_.now,
              percept.position, percept.emotion, object.whereabouts};
    anchor = {.position = entity.position,
              .radius = entity.radius,
              .height = entity.height,
              .camouflage = entity.camouflage,
              .host_id = entity.host_id,
              .stamp = view_.ticks(),
              .carrier = anchor.carrier,
              .is_carried_by_ally = anchor.is_carried_by_ally,
              .carried_at = anchor.carried_at};
}

void ProbeScan::miss(std::size_t index) {
    RememberedObject& object = store_.objects[index];
    object.whereabouts = Whereabouts::missing;
    object.last_seen = observer_.now;
    object.source = Source::own_senses;
    store_.anchors[index].stamp = view_.ticks();
    store_.anchors[index].settling_since.reset();
    if (!is_own_doing(object.id)) {
        report(ChangeKind::removed, index);
    }
}

void ProbeScan::report(ChangeKind kind, std::size_t index, glm::vec3 from) {
    const RememberedObject& object = store_.objects[index];
    const ProbeAnchor& anchor = store_.anchors[index];
    report({.kind = kind,
            .object = object.id,
            .tags = object.tags,
            .position = object.position,
            .from = kind == ChangeKind::moved ? from : object.position,
            .emotion = object.emotion,
            .cause = remembers_carrier(anchor) ? anchor.carrier : EntityId{},
            .time = observer_.now,
            .explained = remembers_carrier(anchor) && anchor.is_carried_by_ally});
}

void ProbeScan::report(const Change& change) {
    constexpr std::array kinds{events::added, events::removed, events::moved,
                               events::emotion_changed, events::sound_changed};
    store_.add_change(change, observer_.concerns);
    events_.push_back(
        {kinds[static_cast<std::size_t>(change.kind)], change.object, change.position});
}

} // namespace wits::detail
