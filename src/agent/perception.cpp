#include "agent/perception.hpp"

#include <wits/core/detail/prefetch.hpp>
#include <wits/sense/detail/feeling_rules.hpp>

#include "memory/importance.hpp"
#include "memory/inside_memory.hpp"
#include "sense/nearest.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {
namespace {

template <class T>
const T* pointer_to(const std::optional<T>& settings) {
    return settings ? &*settings : nullptr;
}

} // namespace

/// Passes on as many as there are tracks, which bounds the events.
class Perception::Detections final : public ExtraSenses::Detections {
public:
    Detections(Perception& owner, const Observer& self, EventList& events)
        : owner_(owner), self_(self), events_(events), left_(owner.tracks->capacity()) {}

    void add(EntityId id, const Entity& entity) override {
        if (left_ > 0) {
            --left_;
            owner_.tracks->learn(owner_.word_of(self_, id, entity, Source::own_senses), self_.now,
                                 events_);
        }
    }

private:
    Perception& owner_;
    const Observer& self_;
    EventList& events_;
    std::size_t left_;
};

Perception::Perception(const ArchetypeData& data, EntityId id, std::uint64_t seed,
                       std::pmr::memory_resource* memory)
    : data_(data), sight_cadence_(data.sight ? data.sight->interval : 0, id),
      scan_cadence_(data.probes ? data.probes->interval : 0, id), id_(id),
      seed_(scramble(seed ^ hash_state(id))) {
    const Memory limits = data.memory.value_or(Memory{});
    if (data.has_tracks()) {
        const auto decay = data.forgetting ? std::optional(data.forgetting->decay) : std::nullopt;
        tracks =
            make_owned<TrackMemory>(memory, limits.tracks, limits.track_duration, decay, memory);
    }
    if (data.hearing) {
        sounds = make_owned<SoundMemory>(memory, limits.sounds, limits.sound_duration, memory);
    }
    if (data.sight && (data.awareness || data.reaction_time > 0)) {
        attention = make_owned<Attention>(memory, limits.tracks, data.awareness, data.reaction_time,
                                          memory);
    }
    if (data.belief) {
        belief = make_owned<BeliefMap>(memory, *data.belief, memory);
    }
    if (!data.senses.empty()) {
        senses = make_owned<ExtraSenses>(memory, data.senses, id, memory);
    }

    const bool limits_rays = data.sight && (data.sight->rays != unlimited || data.sight->reuse > 0);
    const bool learns_spreads = data.prediction && data.prediction->learns;
    const bool is_muffled = data.hearing && data.hearing->muffling > 0;
    if (data.feelings || limits_rays || learns_spreads || is_muffled) {
        extras_ = make_owned<Extras>(memory, memory);
        extras_->feelings.reserve(data.feelings ? data.capacities.feelings : 0);
        extras_->spreads.reserve(learns_spreads ? limits.tracks : 0);
        extras_->waiting.reserve(is_muffled ? limits.sounds : 0);
    }
    if (limits_rays) {
        extras_->budgeted_sight = make_owned<BudgetedSight>(memory, limits.tracks, memory);
    }
}

void Perception::make_probes(UpAxis up, std::pmr::memory_resource* memory) {
    if (data_.probes) {
        const std::shared_ptr<const Probes> unowned(std::shared_ptr<void>(), &*data_.probes);
        probes = make_owned<ProbeMemory>(memory, SharedProbes{unowned}, up, memory);
    }
}

std::size_t Perception::most_events() const {
    const Memory limits = data_.memory.value_or(Memory{});
    const std::size_t for_each_track =
        (tracks ? 4U : 0U) + (data_.awareness ? 3U : 0U) + (senses ? 2U : 0U);
    return for_each_track * limits.tracks + (sounds ? limits.sounds : 0) +
           (data_.probes ? 2 * data_.probes->objects + data_.probes->probes : 0);
}

std::size_t Perception::most_news() const {
    if (!tracks) {
        return 0;
    }
    return data_.talk ? 2 * tracks->capacity() + (data_.probes ? data_.probes->changes : 0) : 2;
}

Observer Perception::observer(const World& world, double now) const {
    return {.world = world,
            .id = id_,
            .now = now,
            .sight = pointer_to(data_.sight),
            .hearing = pointer_to(data_.hearing),
            .noise = pointer_to(data_.noise),
            .seed = seed_,
            .feelings = data_.feelings ? *data_.feelings : std::span<const Feeling>(),
            .changed_feelings = extras_ ? extras_->feelings : std::span<const Feeling>()};
}

float Perception::importance_of(Emotion emotion, const TagSet& tags) const {
    return data_.forgetting ? track_importance(*data_.forgetting, emotion, tags) : 1;
}

Track Perception::word_of(const Observer& self, EntityId about, const Entity& entity,
                          Source source) const {
    const Emotion emotion = self.feeling_for(about, entity);
    return {.id = about,
            .entity = entity,
            .last_seen = self.now,
            .emotion = emotion,
            .source = source,
            .importance = importance_of(emotion, entity.tags),
            .stamp = self.world.view().ticks()};
}

std::size_t Perception::sense(const World& world, const Entity& body, double now, Random& random,
                              EventList& events, Counters& counters) {
    std::size_t rays = 0;
    Observer self = observer(world, now);
    self.rays = &rays;
    const bool looks = data_.sight && sight_cadence_.take_turn(sight_interval(), now);
    if (looks) {
        ++counters.looks;
        counters.sightings += see(self, body, events);
    }
    if (senses) {
        Detections detections(*this, self, events);
        senses->update(self, body, random, detections);
    }
    do_chores(world, now, events);
    if (looks && belief) {
        belief->update(self, lost_target());
    }
    if (probes && scan_cadence_.take_turn(data_.probes->interval, now)) {
        ++counters.scans;
        probes->scan(self, events);
        if (inside(*probes).is_watching()) {
            scan_cadence_.hurry(data_.probes->settle_time, now);
        }
    }
    return rays;
}

void Perception::do_chores(const World& world, double now, EventList& events) {
    if (tracks) {
        tracks->forget(now, events);
    }
    if (sounds) {
        sounds->notice(now, events, data_.reaction_time);
    }
    if (!probes) {
        probe_chores_due_ = never;
    } else if (now >= probe_chores_due_) {
        inside(*probes).close_expectations(world.view(), now);
        probe_chores_due_ = inside(*probes).next_due();
    }
}

void Perception::plan_chores() {
    chores_due_ = sounds && inside(*sounds).has_unnoticed()
                      ? 0
                      : std::min(tracks ? inside(*tracks).next_due() : never, probe_chores_due_);
}

float Perception::alert_sight_interval() const {
    const float share = alertness();
    return data_.sight->interval * (1 - share) + *data_.sight->alert_interval * share;
}

float Perception::alertness() const {
    float level = 0;
    if (data_.awareness) {
        for (const Focus& focus : attention->foci()) {
            level = std::max(level, focus.awareness);
        }
    } else if (tracks) {
        const auto is_visible = [](const Track& track) { return track.visible; };
        level = std::any_of(tracks->tracks().begin(), tracks->tracks().end(), is_visible) ? 1 : 0;
    }
    const auto is_unheeded = [](const HeardSound& sound) { return !sound.investigated; };
    const auto is_unexplained = [](const Change& change) { return !change.explained; };
    const bool is_uneasy =
        (sounds && std::any_of(sounds->sounds().begin(), sounds->sounds().end(), is_unheeded)) ||
        (probes && std::any_of(probes->changes().begin(), probes->changes().end(), is_unexplained));
    return std::max(level, is_uneasy ? 0.5F : 0);
}

/// Returns how many it saw.
std::size_t Perception::see(const Observer& self, const Entity& body, EventList& events) {
    // Where importance differs, it must see more than it can keep in order to choose.
    Scratch<Sighting, Memory::max_capacity> storage;
    const std::span<Sighting> room =
        storage.first(data_.forgetting ? Memory::max_capacity : tracks->capacity());
    const std::span<const Sighting> seen =
        extras_ && extras_->budgeted_sight
            ? extras_->budgeted_sight->look(self.world, id_, *self.sight, self.now, room, self.rays)
            : look(self.world, id_, *self.sight, room, self.rays);
    for (const Sighting& each : seen) {
        prefetch(each.entity, sizeof(Entity));
    }
    if (data_.noise || data_.feelings || data_.forgetting || attention) {
        weigh(self, body, seen, events);
    } else {
        tracks->observe(seen, self.now, events, self.world.view().ticks());
    }
    if (data_.prediction && data_.prediction->learns) {
        learn_spreads();
    }
    return seen.size();
}

/// Takes in what it saw with its errors, its feelings and its attention.
void Perception::weigh(const Observer& self, const Entity& body, std::span<const Sighting> seen,
                       EventList& events) {
    Scratch<Percept, Memory::max_capacity> all;
    std::span<Percept> percepts = all.first(seen.size());
    for (std::size_t i = 0; i < seen.size(); ++i) {
        percepts[i] = self.perceive(seen[i]);
        percepts[i].importance = importance_of(percepts[i].emotion, seen[i].entity->tags);
    }
    if (percepts.size() > tracks->capacity()) {
        std::sort(percepts.begin(), percepts.end(), [](const Percept& a, const Percept& b) {
            return std::tie(b.importance, a.sighting.distance, a.sighting.id) <
                   std::tie(a.importance, b.sighting.distance, b.sighting.id);
        });
        percepts = percepts.first(tracks->capacity());
    }
    if (attention) {
        percepts = attention->filter(percepts, body.position, self.now, events);
    }
    tracks->observe(percepts, self.now, events, self.world.view().ticks());
}

void Perception::learn_spreads() {
    std::erase_if(extras_->spreads,
                  [&](const Spread& each) { return tracks->find(each.id) == nullptr; });
    for (const Track& track : tracks->tracks()) {
        auto spread = std::find_if(extras_->spreads.begin(), extras_->spreads.end(),
                                   [&](const Spread& each) { return each.id == track.id; });
        if (spread == extras_->spreads.end()) {
            spread = extras_->spreads.insert(spread, {track.id, {}});
        }
        spread->learner.observe(track.reckoning(), std::max(data_.sight->interval, 0.5F));
    }
}

Forecast Perception::predict(const Track& track, double when) const {
    const Prediction* settings = pointer_to(data_.prediction);
    if (settings != nullptr && settings->predictor) {
        const Forecast given =
            settings->predictor(track, static_cast<float>(when - track.last_seen));
        if (math::is_valid(given.most_likely) && math::is_non_negative(given.deviation)) {
            return given;
        }
    }
    float spread = settings != nullptr ? settings->spread : 0;
    for (const Spread& each : extras_ ? extras_->spreads : std::span<const Spread>()) {
        spread = each.id == track.id ? each.learner.spread(spread) : spread;
    }
    return forecast(track.reckoning(), when, spread);
}

/// Null while such a target is in sight.
const Track* Perception::lost_target() const {
    const Track* latest = nullptr;
    for (const Track& track : tracks->tracks()) {
        if (!data_.belief->about.empty() && !track.entity.tags.contains(data_.belief->about)) {
            continue;
        }
        if (track.visible) {
            return nullptr;
        }
        if (!track.searched && (latest == nullptr || track.last_seen > latest->last_seen)) {
            latest = &track;
        }
    }
    return latest;
}

Result<void> Perception::set_feeling(const Feeling& feeling) {
    if (auto valid = feeling.validate(); !valid) {
        return valid;
    }
    if (!data_.feelings) {
        return invalid("needs feelings; add .feelings({...}) to the archetype");
    }
    std::erase_if(extras_->feelings,
                  [&](const Feeling& old) { return have_same_subject(old, feeling); });
    if (extras_->feelings.size() >= data_.capacities.feelings) {
        return Error::literal(ErrorCode::over_limit,
                              "too many feelings have changed; raise Capacities::feelings");
    }
    extras_->feelings.push_back(feeling);
    return {};
}

void Perception::list_parts(PartVisitor& parts) {
    const auto minor_part = [](std::string_view name, std::uint64_t shape) {
        return Part{.name = name, .shape = shape, .is_minor = true};
    };
    const std::uint32_t room = data_.memory.value_or(Memory{}).tracks;
    parts.add_with({"noise"}, [&](Archive& archive) {
        archive(seed_);
        if (archive.is_reading()) {
            expect_chores();
        }
    });
    parts.add(minor_part("sense timing", shape_of(data_.sight ? data_.sight->interval : 0,
                                                  data_.probes ? data_.probes->interval : 0)),
              sight_cadence_, scan_cadence_);
    if (data_.feelings) {
        parts.add({.name = "feelings", .shape = data_.capacities.feelings}, extras_->feelings);
    }
    if (data_.prediction && data_.prediction->learns) {
        parts.add({.name = "learned spreads", .shape = room}, extras_->spreads);
    }
    parts.add_if_present({"tracks"}, tracks);
    parts.add_if_present({"sounds"}, sounds);
    parts.add_if_present({"awareness"}, attention);
    if (extras_) {
        parts.add_if_present(minor_part("lines of sight", room), extras_->budgeted_sight);
    }
    if (data_.hearing && data_.hearing->muffling > 0) {
        parts.add(minor_part("sounds behind walls", 0), extras_->waiting);
    }
    parts.add_if_present({.name = "probes", .shape = data_.probes ? data_.probes->views : 0},
                         probes);
    if (belief) {
        parts.add({.name = "belief", .shape = shape_of(data_.belief->side)}, *belief);
    }
    if (senses) {
        senses->list_parts(parts);
    }
}

} // namespace wits::detail
