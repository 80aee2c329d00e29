// Debug lines.

#include "c/entry.hpp"

#include <wits/debug/draw.hpp>

namespace wits::c {
namespace {

/// Draws outlines, and leaves out text.
class LineDraw final : public DebugDraw {
public:
    LineDraw(Output<WitsLine>& output, UpAxis up) : output_(output), up_(up) {}

    void polyline(std::span<const glm::vec3> points, Color color) override {
        for (std::size_t i = 1; i < points.size(); ++i) {
            line(points[i - 1], points[i], color);
        }
    }

    void polygon(std::span<const glm::vec3> points, Color color) override {
        polyline(points, color);
        if (points.size() > 2) {
            line(points.back(), points.front(), color);
        }
    }

    void circle(glm::vec3 center, float radius, Color color) override {
        std::array<glm::vec3, 32> corners{};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const float turns = static_cast<float>(i) / static_cast<float>(corners.size());
            corners[i] = center + radius * from_heading(2 * math::pi * turns, up_);
        }
        polygon(corners, color);
    }

    void point(glm::vec3 position, Color color) override {
        output_.add(
            {to_c(position), to_c(position), color.red, color.green, color.blue, color.alpha});
    }

    void text(glm::vec3 /*position*/, std::string_view /*words*/, Color /*color*/) override {}

private:
    void line(glm::vec3 from, glm::vec3 to, Color color) {
        if (from != to) {
            output_.add({to_c(from), to_c(to), color.red, color.green, color.blue, color.alpha});
        }
    }

    Output<WitsLine>& output_;
    UpAxis up_;
};

Overlays overlays_of(std::uint32_t flags) {
    const auto has = [flags](std::uint32_t flag) { return (flags & flag) != 0; };
    return {.sight = has(WITS_DRAW_SIGHT),
            .hearing = has(WITS_DRAW_HEARING),
            .tracks = has(WITS_DRAW_TRACKS),
            .path = has(WITS_DRAW_PATH),
            .awareness = false,
            .predictions = has(WITS_DRAW_PREDICTIONS),
            .belief = has(WITS_DRAW_BELIEF),
            .probes = has(WITS_DRAW_PROBES),
            .field = has(WITS_DRAW_FIELD),
            .steering = has(WITS_DRAW_STEERING),
            .position = false,
            .stimuli = has(WITS_DRAW_TRACKS),
            .overflows = false,
            .positions = has(WITS_DRAW_POSITIONS)};
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_read_agent_lines(WitsSimulation simulation, WitsEntity agent, uint32_t overlays,
                                 WitsLine* items, size_t size, size_t capacity, size_t* count) {
    return with_agent(simulation, agent, [&](Session& session, const Agent& found) {
        Output output(items, size, capacity, count);
        LineDraw draw(output, session.world().settings().up);
        return output.fill([&] {
            draw_agent(session.world(), found, draw, palette::blue, overlays_of(overlays));
        });
    });
}

WitsStatus wits_read_level_lines(WitsSimulation simulation, WitsLine* items, size_t size,
                                 size_t capacity, size_t* count) {
    return with_session(simulation, [&](Session& session) {
        Output output(items, size, capacity, count);
        LineDraw draw(output, session.world().settings().up);
        return output.fill([&] { draw_level(session.world(), draw); });
    });
}
