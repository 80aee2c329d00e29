#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

#include <cstdint>
#include <optional>

namespace wits {

/// In order of strength.
enum class Emotion : std::uint8_t { neutral, positive, negative };
/// A save with a later value is refused.
constexpr Emotion last_enumerator(Emotion /*any*/) { return Emotion::negative; }

/// Who holds a thing, as its observer sees it. World::attitude says who is an ally.
enum class Holder : std::uint8_t { nobody, self, ally, stranger };
/// A save with a later value is refused.
constexpr Holder last_enumerator(Holder /*any*/) { return Holder::stranger; }

/// A rule for how an observer feels about things. It applies where all that it names matches.
struct Feeling {
    Emotion emotion = Emotion::neutral;
    Tag tag{}; ///< Or a side, such as "@ally".
    std::optional<Holder> held_by{};
    EntityId object{};
    std::uint64_t host_id = 0; ///< Names an object before it exists. 0 is any.

    Result<void> validate() const;

    void fields(Archive& archive) {
        archive(emotion, tag, held_by, object);
        archive.host_id(host_id);
    }
};

} // namespace wits
