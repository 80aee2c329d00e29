#include "debug/record/channel.hpp"

#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

/// This and its negative stand for the infinities, and the next number for NaN.
constexpr std::int64_t beyond_all = 1'000'000'000'000'000;

std::int64_t rounded(double value) {
    constexpr auto most = static_cast<double>(beyond_all);
    return std::isnan(value) ? beyond_all + 1 : std::llround(std::clamp(value, -most, most));
}

void append_item(std::string& list, std::string_view item) {
    list += list.empty() ? "" : ",";
    list += item;
}

void append_item(std::string& list, std::int64_t number) {
    append_item(list, fmt::format_int(number).c_str());
}

} // namespace

std::int64_t TextTable::number_of(std::string_view text) {
    auto found = numbers_.find(text);
    if (found == numbers_.end()) {
        found = numbers_.emplace(text, static_cast<std::int64_t>(numbers_.size())).first;
        append_item(news_, json_string(text));
    }
    return found->second;
}

std::string TextTable::take_news() { return "[" + std::exchange(news_, {}) + "]"; }

std::string color_text(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.red, color.green, color.blue,
                       color.alpha);
}

void Channel::add_real(double value) { numbers.push_back(rounded(value * 1000)); }
void Channel::add_color(Color color) { add_text(color_text(color)); }

void Channel::add_length(float length) {
    numbers.push_back(
        rounded(static_cast<double>(length) / static_cast<double>(scale_.resolution)));
}

void Channel::add_position(glm::vec3 position) {
    add_length(to_ground(position, scale_.up).x);
    add_length(to_ground(position, scale_.up).y);
}

/// The later points are rounded relative to the first, so that a shape that moves keeps its
/// numbers.
bool Channel::add_shape(Shape shape, std::span<const glm::vec3> points, Color color) {
    if (points.empty() || !std::all_of(points.begin(), points.end(),
                                       [](glm::vec3 at) { return math::is_valid(at); })) {
        return false;
    }
    add_whole(shape);
    add_color(color);
    add_whole(points.size());
    add_position(points.front());
    const std::size_t first_step = numbers.size();
    for (const glm::vec3 later : points.subspan(1)) {
        add_position(later - points.front());
    }
    for (std::size_t i = numbers.size(); i-- > first_step + 2;) {
        numbers[i] -= numbers[i - 2];
    }
    return true;
}

void Channel::polyline(std::span<const glm::vec3> points, Color color) {
    add_shape(Shape::polyline, points, color);
}
void Channel::polygon(std::span<const glm::vec3> points, Color color) {
    add_shape(Shape::polygon, points, color);
}
void Channel::point(glm::vec3 position, Color color) {
    add_shape(Shape::point, {&position, 1}, color);
}

void Channel::circle(glm::vec3 center, float radius, Color color) {
    if (math::is_positive(radius) && add_shape(Shape::circle, {&center, 1}, color)) {
        add_length(radius);
    }
}

void Channel::text(glm::vec3 position, std::string_view words, Color color) {
    if (add_shape(Shape::text, {&position, 1}, color)) {
        add_text(words);
    }
}

std::string json_numbers(const Numbers& numbers) {
    std::string list;
    for (const std::int64_t number : numbers) {
        append_item(list, number);
    }
    return "[" + list + "]";
}

std::string json_differences(const Numbers& before, const Numbers& after) {
    std::string list;
    std::size_t zeros = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (after[i] == before[i]) {
            ++zeros;
            continue;
        }
        if (zeros > 2) {
            append_item(list, fmt::format("[{}]", zeros));
        } else if (zeros > 0) {
            append_item(list, zeros == 1 ? "0" : "0,0");
        }
        zeros = 0;
        append_item(list, after[i] - before[i]);
    }
    return "[" + list + "]";
}

} // namespace wits::detail
