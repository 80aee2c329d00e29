#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>

#include <cstdint>

namespace wits {

/// The stages of Awareness.
enum class Alertness : std::uint8_t { unaware, suspicious, alert };
/// A save with a later value is refused.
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
    /// An ally or a bystander, which gives no events and does not count toward alertness.
    bool is_harmless = false;
    /// An ally that it has noticed. Its awareness stays 0 for as long as it is one.
    bool is_known_ally = false;

    void fields(Archive& archive) {
        archive(id, awareness, alertness, is_in_view, in_view_since);
        archive.field("is_harmless", is_harmless);
        archive.field("is_known_ally", is_known_ally);
    }
};

} // namespace wits
