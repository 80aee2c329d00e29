#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/hash.hpp>
#include <wits/core/tag.hpp>
#include <wits/decide/target.hpp>
#include <wits/mind/trial.hpp>

#include <cstdint>
#include <optional>

namespace wits::detail {

/// Stands for one behavior on one set of tags, where that is compared often.
enum class KindKey : std::uint64_t {};

inline KindKey key_of(Tag behavior, const TagSet& tags) {
    std::uint64_t hash = scramble(behavior.value());
    for (const Tag tag : tags) {
        hash = scramble(hash ^ tag.value());
    }
    return KindKey{hash};
}

/// One behavior on one kind of thing and, where it is known, on one thing of that kind.
struct Attempt {
    Tag behavior{};
    TagSet tags{};
    std::optional<Target> thing{};

    KindKey kind() const { return key_of(behavior, tags); }
    void fields(Archive& archive) { archive(behavior, tags, thing); }
};

/// What has become of the thing of a trial.
enum class ThingFate : std::uint8_t {
    there,
    used,  ///< It has gone or changed through the behavior itself.
    taken, ///< It had gone or changed before the behavior could work on it.
};
constexpr ThingFate last_enumerator(ThingFate /*any*/) { return ThingFate::taken; }

/// The trial that is running, or has ended and is not yet learned from.
struct OpenTrial {
    Attempt attempt{};
    TrialId id{};
    double began = 0;
    std::optional<double> ended{};
    bool completed = false;
    bool has_had_consequences = false;

    // An agent keeps these up, since a Mind alone knows of no world.
    ThingFate fate = ThingFate::there;
    bool is_watched = false;     ///< Whether the agent has looked at the thing since it began.
    bool was_held = false;       ///< Whether somebody held the thing then.
    bool has_just_acted = false; ///< Whether the latest decision emitted an event about the thing.

    /// Whether a lack of effect says anything.
    bool is_fair() const { return completed && fate != ThingFate::taken; }

    void fields(Archive& archive) {
        archive(attempt.behavior, attempt.tags, ended, completed);
        archive.field("thing", attempt.thing);
        archive.field("id", id);
        archive.field("began", began);
        archive.field("has_had_consequences", has_had_consequences);
        archive.field("fate", fate);
        archive.field("is_watched", is_watched);
        archive.field("was_held", was_held);
        archive.field("has_just_acted", has_just_acted);
    }
};

} // namespace wits::detail
