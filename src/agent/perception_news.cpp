// What reaches an agent between its updates: sounds, and word from the host or from others.

#include "agent/perception.hpp"
#include "memory/inside_memory.hpp"

#include <wits/sense/detail/noise_errors.hpp>
#include <wits/sense/listen.hpp>

namespace wits::detail {

void Perception::hear(const World& world, const Entity& body, const Sound& sound, double now,
                      bool may_cast, Counters& counters) {
    const Hearing& hearing = *data_.hearing;
    const bool needs_ray =
        hearing.muffling > 0 &&
        math::distance(body.position, sound.position) <= hearing.radius * sound.loudness &&
        (hearing.notices.empty() || sound.tags.contains_any(hearing.notices));
    if (needs_ray && !may_cast) {
        std::pmr::vector<WaitingSound>& waiting = extras_->waiting;
        if (waiting.size() >= data_.memory.value_or(Memory{}).sounds) {
            hear_at_last(world, waiting.front(), now, counters); // It is not to be lost.
            waiting.erase(waiting.begin());
        }
        waiting.push_back({sound, body.position, body.host_id});
        return;
    }
    counters.rays += needs_ray ? 1 : 0;
    const float level = heard_level(world, body, hearing, sound);
    if (level == 0) {
        return;
    }
    HeardSound heard{.position = sound.position,
                     .tags = sound.tags,
                     .level = level,
                     .time = now,
                     .maker = sound.reveals_maker ? sound.maker : EntityId{}};
    if (data_.noise) {
        const float distance = math::distance(body.position, sound.position);
        heard.position += position_error(*data_.noise, seed_, now, distance, world.settings().up);
    }
    sounds->receive(heard);
    ++counters.sounds_heard;
    expect_chores();
}

void Perception::hear_at_last(const World& world, const WaitingSound& waiting, double now,
                              Counters& counters) {
    // Its own body, if that has not moved, so that its own hum does not mask the sound.
    const Entity& body = *world.view().find(id_);
    const Entity then{.position = waiting.listener, .host_id = waiting.host_id};
    hear(world, body.position == waiting.listener ? body : then, waiting.sound, now, true,
         counters);
}

void Perception::hear_waiting(const World& world, double now, Counters& counters) {
    for (const WaitingSound& each : extras_->waiting) {
        hear_at_last(world, each, now, counters);
    }
    extras_->waiting.clear();
}

void Perception::expect_change(EntityId object, double now) {
    if (probes) {
        probes->expect_change(object, now);
        expect_chores();
    }
}

void Perception::tell(const World& world, EntityId about, const Entity& entity, double now,
                      EventList& events) {
    expect_chores();
    tracks->learn(word_of(observer(world, now), about, entity, Source::told), now, events);
    if (attention) {
        attention->alert_to(about);
    }
}

void Perception::listen(const World& world, const Perception& speaker, TalkTransfer transfer,
                        double now, EventList& events) {
    const Observer self = observer(world, now);
    expect_chores();
    std::size_t left = tracks->capacity();
    for (const Track& told : speaker.tracks->tracks()) {
        if (transfer.is_lost() || told.id == id_ || left == 0) {
            continue;
        }
        Track word = word_of(self, told.id, told.entity, Source::hearsay);
        word.entity.position = transfer.distort(told.entity.position, world.settings().up);
        word.last_seen = told.last_seen + transfer.clock_shift;
        word.searched = told.searched;
        word.stamp = told.stamp;
        const std::size_t before = events.size();
        tracks->learn(word, now, events);
        left -= events.size() > before ? 1U : 0U;
    }
    if (probes && speaker.probes) {
        inside(*probes).learn_from(*speaker.probes, transfer, self, events);
    }
}

} // namespace wits::detail
