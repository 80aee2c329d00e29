#pragma once

#include <wits/core/debug_draw.hpp>

#include <string>
#include <utility>
#include <vector>

namespace testing {

/// Keeps all that is drawn on it.
struct Drawn final : wits::DebugDraw {
    struct Shape {
        std::vector<glm::vec3> points;
        wits::Color color;
    };
    std::vector<Shape> lines;
    std::vector<Shape> polygons;
    std::vector<Shape> dots;
    std::vector<float> radii;
    std::vector<std::pair<std::string, glm::vec3>> labels;

    void polyline(std::span<const glm::vec3> points, wits::Color color) override {
        lines.push_back({{points.begin(), points.end()}, color});
    }
    void polygon(std::span<const glm::vec3> points, wits::Color color) override {
        polygons.push_back({{points.begin(), points.end()}, color});
    }
    void circle(glm::vec3 /*center*/, float radius, wits::Color /*color*/) override {
        radii.push_back(radius);
    }
    void point(glm::vec3 position, wits::Color color) override {
        dots.push_back({{position}, color});
    }
    void text(glm::vec3 position, std::string_view words, wits::Color /*color*/) override {
        labels.emplace_back(words, position);
    }
};

} // namespace testing
