#include <wits/memory/sound_memory.hpp>

#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/time.hpp>

#include "memory/ranking.hpp"

#include <algorithm>

namespace wits {
namespace {

/// A longer silence ends a series, unless the next sound comes from the very same place.
constexpr double longest_pause = 2;

/// Without a voice to go by, sounds have one source if they are within `same_place` of each other.
bool continues(const HeardSound& before, const HeardSound& next, float same_place) {
    if (before.voice != next.voice || before.maker != next.maker || before.team != next.team) {
        return false;
    }
    const bool is_known_source = next.voice != 0 || next.maker;
    const bool follows_closely =
        next.time - before.time <= longest_pause &&
        (is_known_source || math::distance(before.position, next.position) <= same_place);
    return (follows_closely || before.position == next.position) && before.tags == next.tags;
}

std::uint32_t repeats_of(const HeardSound& before, const HeardSound& next) {
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(std::uint64_t{before.repeats} + next.repeats + 1, UINT32_MAX));
}

detail::Contender contender_for(const HeardSound& sound) {
    return {.subject = sound.maker,
            .tags = detail::all_of(sound.tags),
            .attitude = sound.attitude,
            .is_current = !sound.investigated};
}

} // namespace

SoundMemory::SoundMemory(std::size_t capacity, float duration, std::pmr::memory_resource* memory,
                         detail::Growth growth)
    : sounds_(memory), capacity_(capacity), duration_(duration), growth_(growth) {
    sounds_.reserve(growth == detail::Growth::at_once ? capacity + 2 * room_for_waiting() : 0);
}

void SoundMemory::receive(const HeardSound& sound) { hold(sound, {}); }

/// Each sound gives an event when its time comes. Only when many are waiting, as for an agent that
/// is paused, do the repeats of one moment merge at once.
void SoundMemory::hold(const HeardSound& sound, const detail::Concerns& concerns) {
    if (capacity_ == 0) {
        return;
    }
    const std::size_t first = noticed_ + room_for_waiting() / 2;
    for (std::size_t end = sounds_.size(); end > first && sounds_[end - 1].time == sound.time;
         --end) {
        if (HeardSound& before = sounds_[end - 1]; continues(before, sound, 0)) {
            const std::uint32_t repeats = repeats_of(before, sound);
            before = sound;
            before.repeats = repeats;
            return;
        }
    }
    sounds_.push_back(sound);
    // A cut looks at them all, so it waits until it can drop many.
    if (sounds_.size() - noticed_ >= 2 * room_for_waiting()) {
        overflow_ += cut_waiting(concerns);
    }
}

void SoundMemory::notice(double now, EventList& events, float delay) {
    notice_due(now, events, delay, {});
}

void SoundMemory::notice_due(double now, EventList& events, float delay,
                             const Listening& listening) {
    while (noticed_ < sounds_.size() && detail::has_elapsed(sounds_[noticed_].time, now, delay)) {
        HeardSound& sound = sounds_[noticed_];
        sound.time = now;
        events.push_back({events::heard, sound.maker, sound.position, sound.level});
        const float same_place =
            std::min(listening.same_place, math::distance(listening.ears, sound.position) / 4);
        const auto makes_it_familiar = [&](const HeardSound& before) {
            return before.is_familiar && before.voice == sound.voice && before.tags == sound.tags;
        };
        sound.is_familiar = std::any_of(sounds_.data(), &sound, makes_it_familiar);
        std::size_t after = noticed_;
        while (after > 0 && !continues(sounds_[after - 1], sound, same_place)) {
            --after;
        }
        if (after > 0) {
            sound.repeats = repeats_of(sounds_[after - 1], sound);
            sounds_.erase(sounds_.begin() + static_cast<std::ptrdiff_t>(after) - 1);
        } else {
            ++noticed_;
        }
    }
    overflow_ += cut_noticed(now, listening.concerns);
}

/// A sound counts for its level at first, and for nothing when it is about to be forgotten.
std::size_t SoundMemory::cut_noticed(double now, const detail::Concerns& concerns) {
    const auto describe = [&](const HeardSound& sound) {
        const double age = duration_ > 0 ? (now - sound.time) / static_cast<double>(duration_) : 0;
        detail::Contender contender = contender_for(sound);
        contender.aptness = sound.time;
        contender.strength =
            sound.investigated ? -1 : static_cast<double>(sound.level) * std::max(1 - age, 0.0);
        contender.tie_break = sound.time;
        return contender;
    };
    const std::size_t dropped = detail::cut_to_room(sounds_, 0, noticed_, capacity_, concerns,
                                                    describe, detail::memory_of(sounds_));
    noticed_ -= static_cast<std::uint32_t>(dropped);
    return dropped;
}

/// Of equals the older stays, or steady noise would never get through the reaction time.
std::size_t SoundMemory::cut_waiting(const detail::Concerns& concerns) {
    const auto describe = [](const HeardSound& sound) {
        detail::Contender contender = contender_for(sound);
        contender.aptness = contender.tie_break = -sound.time;
        contender.strength = static_cast<double>(sound.level);
        return contender;
    };
    return detail::cut_to_room(sounds_, noticed_, sounds_.size(), room_for_waiting(), concerns,
                               describe, detail::memory_of(sounds_));
}

void SoundMemory::forget(double now) {
    std::uint32_t over = 0;
    while (over < noticed_ && detail::has_elapsed(sounds_[over].time, now, duration_)) {
        ++over;
    }
    sounds_.erase(sounds_.begin(), sounds_.begin() + static_cast<std::ptrdiff_t>(over));
    noticed_ -= over;
    if (growth_ == detail::Growth::on_demand) {
        detail::shrink_if_sparse(sounds_);
    }
}

void SoundMemory::mark_investigated(Tag tag) {
    for (HeardSound& sound : std::span(sounds_).first(noticed_)) {
        if (tag.empty() || sound.tags.contains(tag)) {
            sound.investigated = true;
        }
    }
}

void SoundMemory::fields(Archive& archive) {
    detail::inside(archive).plain(sounds_, noticed_);
    if (noticed_ > sounds_.size() || detail::inside(archive).is_rejected()) {
        sounds_.clear();
        noticed_ = 0;
        archive.reject();
    }
    // What a larger memory wrote is cut to fit.
    if (noticed_ > capacity_) {
        cut_noticed(sounds_[noticed_ - 1].time, {});
        detail::inside(archive).note_cut();
    }
    if (sounds_.size() - noticed_ >= 2 * room_for_waiting()) {
        cut_waiting({});
        detail::inside(archive).note_cut();
    }
}

} // namespace wits
