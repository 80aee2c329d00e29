#include "demo/chart.hpp"

#include <wits/debug/draw.hpp>

#include <fmt/format.h>

#include <array>
#include <vector>

namespace demo {

std::string chart_text(const scenes::Chart& chart) {
    if (chart.series.empty()) {
        return {};
    }
    const std::size_t periods = chart.series.front().shares.size();
    std::string text = fmt::format("{}\n  {:<10}", chart.title, "until (s)");
    for (std::size_t i = 1; i <= periods; ++i) {
        text += fmt::format(" {:>5.0f}",
                            chart.seconds * static_cast<double>(i) / static_cast<double>(periods));
    }
    for (const scenes::Chart::Series& series : chart.series) {
        text += fmt::format("\n  {:<10}", series.name);
        for (const std::optional<float>& share : series.shares) {
            text += share ? fmt::format(" {:>4.0f}%", *share * 100) : "     -";
        }
    }
    return text + "\n";
}

void draw_chart(const scenes::Chart& chart, glm::vec3 low, glm::vec3 high, wits::DebugDraw& draw) {
    const auto place = [&](float time, float share) {
        const glm::vec3 fraction(0.06F + 0.88F * time, 0.86F - 0.66F * share, 0);
        return low + fraction * (high - low);
    };
    const wits::Color ink = wits::palette::ink;
    draw.text(place(0.5F, 1.1F), chart.title, ink);
    for (const float step : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        draw.polyline(std::array{place(0, step), place(1, step)}, ink.with_alpha(30));
        draw.text(place(-0.035F, step - 0.08F), fmt::format("{:.0f}%", step * 100), ink);
        const double seconds = chart.seconds * static_cast<double>(step);
        draw.text(place(step, -0.2F), fmt::format("{:.0f} s", seconds), ink);
    }
    for (const scenes::Chart::Series& series : chart.series) {
        std::vector<glm::vec3> points;
        for (std::size_t i = 0; i < series.shares.size(); ++i) {
            if (const std::optional<float>& share = series.shares[i]) {
                const float middle = static_cast<float>(i) + 0.5F;
                points.push_back(place(middle / static_cast<float>(series.shares.size()), *share));
                draw.point(points.back(), series.color);
            }
        }
        draw.polyline(points, series.color);
    }
}

} // namespace demo
