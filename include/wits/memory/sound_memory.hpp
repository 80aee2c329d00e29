#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/event.hpp>
#include <wits/memory/sounds.hpp>
#include <wits/sense/detail/concerns.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits {

namespace detail {
class InsideSoundMemory;
}

/// The sounds that a listener has lately heard. A repeat from one source replaces the sound before
/// it. When it is full, the least important goes: what is hostile stays longest, then what is not
/// yet investigated, and then what is loud and recent.
///
/// It takes its room when it is made, and belongs to one thread at a time.
class SoundMemory {
public:
    /// A sound is forgotten `duration` seconds after it was noticed.
    SoundMemory(std::size_t capacity, float duration,
                std::pmr::memory_resource* memory = std::pmr::get_default_resource(),
                detail::Growth growth = detail::Growth::at_once);

    /// Holds a sound until the next notice(), however long that takes.
    void receive(const HeardSound& sound);

    /// Remembers what was received at least `delay` seconds after its `time`, and appends a `heard`
    /// event for each.
    void notice(double now, EventList& events, float delay = 0);

    void forget(double now);

    /// Marks every remembered sound that has the tag, or all of them if the tag is empty.
    void mark_investigated(Tag tag);

    /// Oldest first. Valid until the next receive(), notice() or forget().
    std::span<const HeardSound> sounds() const { return {sounds_.data(), noticed_}; }

    /// How many sounds it has dropped for lack of room.
    std::uint64_t overflow() const { return overflow_; }

    void fields(Archive& archive);

private:
    friend class detail::InsideSoundMemory;

    /// Where the listener is, which decides how near two sounds must be to seem one source.
    struct Listening {
        glm::vec3 ears{0};
        float same_place = 0; ///< The most that they can be apart.
        detail::Concerns concerns{};
    };

    /// A reaction time must not make a small memory deaf, so those that wait have room of their
    /// own.
    std::size_t room_for_waiting() const { return capacity_ > 64 ? capacity_ : 64; }

    void hold(const HeardSound& sound, const detail::Concerns& concerns);
    void notice_due(double now, EventList& events, float delay, const Listening& listening);
    std::size_t cut_noticed(double now, const detail::Concerns& concerns);
    std::size_t cut_waiting(const detail::Concerns& concerns);

    std::pmr::vector<HeardSound> sounds_; ///< The noticed ones, then those only received.
    std::uint32_t noticed_ = 0;
    std::size_t capacity_;
    float duration_;
    detail::Growth growth_;
    std::uint64_t overflow_ = 0;
};

} // namespace wits
