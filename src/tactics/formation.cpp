#include <wits/tactics/formation.hpp>

#include <wits/core/math.hpp>

#include <algorithm>
#include <numbers>

namespace wits {

Formation Formation::with(Shape shape, float spacing) {
    Formation made;
    made.shape_ = shape;
    made.spacing_ = spacing;
    return made;
}

Formation Formation::line(float spacing) { return with(Shape::line, spacing); }
Formation Formation::column(float spacing) { return with(Shape::column, spacing); }
Formation Formation::wedge(float spacing) { return with(Shape::wedge, spacing); }

Formation Formation::of(std::span<const glm::vec2> offsets, float spacing) {
    Formation made = with(Shape::custom, spacing);
    made.count_ = static_cast<std::uint32_t>(std::min(offsets.size(), most_offsets + 1));
    std::copy_n(offsets.begin(), std::min(offsets.size(), most_offsets), made.offsets_.begin());
    return made;
}

glm::vec2 Formation::offset(std::size_t index) const {
    const std::size_t pair = index / 2;
    const float out = static_cast<float>(pair + 1) * spacing_;
    const float side = index % 2 == 0 ? out : -out;
    switch (shape_) {
    case Shape::column: return {0, static_cast<float>(index + 1) * spacing_};
    case Shape::line: return {side, 0};
    case Shape::wedge: return glm::vec2(side, out) / std::numbers::sqrt2_v<float>;
    case Shape::custom: break;
    }
    const std::span given =
        std::span(offsets_).first(std::clamp<std::size_t>(count_, 1, most_offsets));
    float front = 0;
    float back = 0;
    for (const glm::vec2 each : given) {
        front = std::min(front, each.y);
        back = std::max(back, each.y);
    }
    const std::size_t repeat = index / given.size();
    return given[index % given.size()] +
           glm::vec2(0, static_cast<float>(repeat) * (back - front + spacing_));
}

Result<void> Formation::validate() const {
    if (!math::is_positive(spacing_)) {
        return detail::invalid("spacing must be a number above zero");
    }
    if (shape_ == Shape::custom && (count_ < 1 || count_ > most_offsets)) {
        return detail::invalid("offsets must be from 1 to 16 points");
    }
    const auto is_valid = [](glm::vec2 offset) { return math::is_valid(glm::vec3(offset, 0)); };
    return std::all_of(offsets_.begin(), offsets_.end(), is_valid)
               ? Result<void>()
               : detail::invalid("offsets cannot be NaN, infinite or beyond 1e12");
}

void Formation::fields(Archive& archive) {
    archive(shape_, spacing_);
    if (shape_ == Shape::custom) {
        archive(count_, offsets_);
    }
    archive.expect([&] { return static_cast<bool>(validate()); });
}

} // namespace wits
