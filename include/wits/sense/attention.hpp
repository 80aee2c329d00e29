#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/event.hpp>
#include <wits/sense/awareness.hpp>
#include <wits/sense/detail/concerns.hpp>
#include <wits/sense/percept.hpp>

#include <cstddef>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits {

namespace detail {
class AwarenessFaculty;
}

/// Decides which of the things in view an observer notices. It takes its room when it is made. It
/// belongs to one thread at a time.
class Attention {
public:
    /// Without `awareness`, a thing is noticed in full once it has been in view for the reaction
    /// time.
    Attention(std::size_t capacity, const std::optional<Awareness>& awareness, float reaction_time,
              std::pmr::memory_resource* memory = std::pmr::get_default_resource(),
              detail::Growth growth = detail::Growth::at_once);

    /// Takes all that one look from `eye` found, and returns those that are noticed, at the front
    /// of the same span. One that is only suspected is not `identified`. With awareness, it appends
    /// a `suspicious`, `alert` or `calm` event for each change of alertness to what is not
    /// harmless. An ally is noticed in full after the reaction time, and raises no awareness.
    std::span<Percept> filter(std::span<Percept> percepts, glm::vec3 eye, double now,
                              EventList& events);

    /// Makes it fully aware of something at once, if it has room.
    void alert_to(EntityId id);

    std::span<const Focus> foci() const { return foci_; }
    const Focus* find(EntityId id) const;

    void fields(Archive& archive);

private:
    friend class detail::AwarenessFaculty;

    /// Raises its awareness of something to what it is told, with the events of Awareness.
    /// Returns whether its alertness rose.
    bool take_word(const Focus& told, glm::vec3 position, EventList& events);

    /// Appends the events that tell the game of the change, if it is aware of the thing.
    void set_harmless(Focus& focus, bool is_harmless, glm::vec3 position, EventList& events) const;

    Focus* find_or_add(EntityId id);
    Focus* add(EntityId id);
    void fade(std::span<const Percept> percepts, float seconds, EventList& events);
    bool notices(Focus& focus, Percept& percept, float rate, float seconds, double now,
                 EventList& events) const;
    float salience_of(const Percept& percept, glm::vec3 eye) const;
    void raise(Focus& focus, float gain, const Percept& percept, EventList& events) const;

    std::pmr::vector<Focus> foci_;
    std::size_t capacity_;
    std::optional<Awareness> awareness_;
    float reaction_time_;
    detail::Growth growth_;
    std::optional<double> last_look_;
};

} // namespace wits
