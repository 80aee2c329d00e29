#pragma once

#include <wits/core/debug_draw.hpp>

namespace wits::detail {

/// Passes shapes on with less opacity, and none at all with an opacity of 0. It leaves out text,
/// which would take the room of the labels that matter.
class FadedDraw final : public DebugDraw {
public:
    FadedDraw(DebugDraw& target, float opacity) : target_(target), opacity_(opacity) {}

    void polyline(std::span<const glm::vec3> points, Color color) override {
        if (opacity_ > 0) {
            target_.polyline(points, faded(color));
        }
    }

    void polygon(std::span<const glm::vec3> points, Color color) override {
        if (opacity_ > 0) {
            target_.polygon(points, faded(color));
        }
    }

    void circle(glm::vec3 center, float radius, Color color) override {
        if (opacity_ > 0) {
            target_.circle(center, radius, faded(color));
        }
    }

    void point(glm::vec3 position, Color color) override {
        if (opacity_ > 0) {
            target_.point(position, faded(color));
        }
    }

    void text(glm::vec3 /*position*/, std::string_view /*words*/, Color /*color*/) override {}

private:
    Color faded(Color color) const {
        return color.with_alpha(
            static_cast<std::uint8_t>(opacity_ * static_cast<float>(color.alpha)));
    }

    DebugDraw& target_;
    float opacity_;
};

} // namespace wits::detail
