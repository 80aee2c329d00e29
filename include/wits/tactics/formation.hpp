#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/glm_settings.hpp>
#include <wits/core/result.hpp>

#include <glm/vec2.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wits {

/// Where followers walk, measured from their leader. An offset's x is across the leader's way, and
/// its y is back along that way.
class Formation {
public:
    static constexpr std::size_t most_offsets = 16;

    /// Side by side with the leader, to both sides.
    static Formation line(float spacing);
    /// One behind the other.
    static Formation column(float spacing);
    /// A V with the leader at its tip.
    static Formation wedge(float spacing);

    /// The game's own, with an offset for each follower. Further followers repeat the pattern
    /// behind it. `spacing` is the distance that they keep in a narrow place.
    static Formation of(std::span<const glm::vec2> offsets, float spacing);

    float spacing() const { return spacing_; }

    /// For the follower with this index, from 0.
    glm::vec2 offset(std::size_t index) const;

    Result<void> validate() const;
    void fields(Archive& archive);

private:
    enum class Shape : std::uint8_t { column, line, wedge, custom };
    friend constexpr Shape last_enumerator(Shape /*any*/) { return Shape::custom; }

    static Formation with(Shape shape, float spacing);

    Shape shape_ = Shape::column;
    float spacing_ = 1;
    std::uint32_t count_ = 0; ///< Of the offsets that were given, which may be too many.
    std::array<glm::vec2, most_offsets> offsets_{};
};

} // namespace wits
