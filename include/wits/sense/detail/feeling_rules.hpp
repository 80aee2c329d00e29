#pragma once

#include <wits/core/id.hpp>
#include <wits/core/tag.hpp>
#include <wits/sense/emotion.hpp>
#include <wits/world/attitude.hpp>

#include <cstdint>
#include <span>

namespace wits::detail {

/// The traits of one thing that a Feeling can name.
struct FeelingSubject {
    EntityId id{};
    std::uint64_t host_id = 0;
    const TagSet* tags = nullptr;
    Holder holder = Holder::nobody;
    Attitude attitude = Attitude::neutral;
};

/// Whether both rules name the same things.
bool have_same_subject(const Feeling& a, const Feeling& b);

inline Emotion emotion_without_rule(Attitude attitude) {
    return attitude == Attitude::hostile ? Emotion::negative : Emotion::neutral;
}

/// The most specific rule that applies wins: an object counts for more than a holder, and that for
/// more than a tag. Of equals, the strongest emotion wins. One of `changes` replaces the one of
/// `rules` that has the same subject.
Emotion emotion_toward(const FeelingSubject& thing, std::span<const Feeling> rules,
                       std::span<const Feeling> changes = {});

} // namespace wits::detail
