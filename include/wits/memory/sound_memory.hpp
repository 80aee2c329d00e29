#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/event.hpp>
#include <wits/memory/sounds.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits {

namespace detail {
class InsideSoundMemory;
}

/// The latest sounds. It allocates only when it is made. It belongs to one thread at a time.
class SoundMemory {
public:
    /// A sound is forgotten `duration` seconds after it was noticed.
    SoundMemory(std::size_t capacity, float duration,
                std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Holds a sound until the next notice(), however long that takes. When it is full, the oldest
    /// sound makes room.
    void receive(const HeardSound& sound);

    /// Remembers what was received at least `delay` seconds after its `time`, and appends a `heard`
    /// event for each.
    void notice(double now, EventList& events, float delay = 0);

    void forget(double now);

    /// Marks every remembered sound that has the tag, or all of them if the tag is empty.
    void mark_investigated(Tag tag);

    /// Oldest first. Valid until the next receive() or forget().
    std::span<const HeardSound> sounds() const { return {sounds_.data(), noticed_}; }

    void fields(Archive& archive);

private:
    friend class detail::InsideSoundMemory;

    std::pmr::vector<HeardSound> sounds_; ///< The noticed ones, then those only received.
    std::uint32_t noticed_ = 0;
    std::size_t capacity_;
    float duration_;
};

} // namespace wits
