#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/event.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>
#include <wits/sense/percept.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits {

enum class Alertness : std::uint8_t { unaware, suspicious, alert };
/// Internal.
constexpr Alertness last_enumerator(Alertness /*any*/) { return Alertness::alert; }

/// Makes noticing take time. Awareness of a thing in sight rises from 0 to 1 at
/// `clarity * salience / rise_time` a second, where salience is 1 plus the four draws below.
struct Awareness {
    float rise_time = 1;        ///< Seconds.
    float fade_time = 10;       ///< Seconds from 1 to 0, out of sight.
    float suspicious_at = 0.3F; ///< It is alert from 1, and until it falls below this again.

    // The most that each adds to salience.
    float motion = 2;    ///< For crossing the view at half a radian a second.
    float looming = 2;   ///< For being two seconds from contact.
    float warmth = 0.5F; ///< For pure red, against blue or gray.
    float threat = 2;    ///< For what the observer feels is negative.

    /// While it is alert to a threat in sight, it loses this share of its gain for other things.
    float narrowing = 0.75F;

    Result<void> validate() const;
};

/// How aware an observer is of one thing.
struct Focus {
    EntityId id{};
    float awareness = 0;
    Alertness alertness = Alertness::unaware;
    bool is_in_view = false;
    double in_view_since = 0;

    void fields(Archive& archive) { archive(id, awareness, alertness, is_in_view, in_view_since); }
};

/// Decides which of the things in view an observer notices. It allocates only when it is made.
class Attention {
public:
    /// Without `awareness`, a thing is noticed in full once it has been in view for the reaction
    /// time.
    Attention(std::size_t capacity, const std::optional<Awareness>& awareness, float reaction_time,
              std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Takes all that one look from `eye` found, and returns those that are noticed, at the front
    /// of the same span. One that is only suspected is not `identified`. With awareness, it appends
    /// a `suspicious`, `alert` or `calm` event for each change of alertness.
    std::span<Percept> filter(std::span<Percept> percepts, glm::vec3 eye, double now,
                              EventList& events);

    /// Makes it fully aware of something at once, if it has room.
    void alert_to(EntityId id);

    std::span<const Focus> foci() const { return foci_; }
    const Focus* find(EntityId id) const;

    void fields(Archive& archive);

private:
    Focus* find_or_add(EntityId id);
    void fade(std::span<const Percept> percepts, float seconds, EventList& events);
    float salience_of(const Percept& percept, glm::vec3 eye) const;
    void raise(Focus& focus, float gain, const Percept& percept, EventList& events) const;

    std::pmr::vector<Focus> foci_;
    std::size_t capacity_;
    std::optional<Awareness> awareness_;
    float reaction_time_;
    std::optional<double> last_look_;
};

} // namespace wits
