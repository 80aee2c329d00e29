#include <wits/memory/sound_memory.hpp>

#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/time.hpp>

#include <algorithm>

namespace wits {

SoundMemory::SoundMemory(std::size_t capacity, float duration, std::pmr::memory_resource* memory)
    : sounds_(memory), capacity_(capacity), duration_(duration) {
    sounds_.reserve(capacity);
}

void SoundMemory::receive(const HeardSound& sound) {
    if (capacity_ == 0) {
        return;
    }
    if (sounds_.size() == capacity_) {
        sounds_.erase(sounds_.begin());
        noticed_ -= noticed_ > 0 ? 1 : 0;
    }
    sounds_.push_back(sound);
}

void SoundMemory::notice(double now, EventList& events, float delay) {
    for (; noticed_ < sounds_.size() && detail::has_elapsed(sounds_[noticed_].time, now, delay);
         ++noticed_) {
        HeardSound& sound = sounds_[noticed_];
        sound.time = now;
        events.push_back({events::heard, sound.maker, sound.position, sound.level});
    }
}

void SoundMemory::forget(double now) {
    while (noticed_ > 0 && detail::has_elapsed(sounds_.front().time, now, duration_)) {
        sounds_.erase(sounds_.begin());
        --noticed_;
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
    if (noticed_ > sounds_.size()) {
        sounds_.clear();
        noticed_ = 0;
        archive.reject();
    }
    // What a larger memory wrote is cut to fit.
    if (sounds_.size() > capacity_) {
        detail::inside(archive).note_cut();
        const auto excess = static_cast<std::uint32_t>(sounds_.size() - capacity_);
        sounds_.erase(sounds_.begin(), sounds_.begin() + excess);
        noticed_ -= std::min(noticed_, excess);
    }
}

} // namespace wits
