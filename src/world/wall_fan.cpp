// Tests many lines from one point against the walls, four at a time. Float arithmetic settles the
// clear cases, and the exact test gets those that come close to an edge.

#include <wits/world/detail/wall_index.hpp>

#include "world/bin_walk.hpp"
#include "world/line_fan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace wits::detail {
namespace {

constexpr std::size_t most_walls = 128;

float least_of(Lanes v) { return std::min({v[0], v[1], v[2], v[3]}); }
float greatest_of(Lanes v) { return std::max({v[0], v[1], v[2], v[3]}); }

/// How deep the end of each line is in the shadow of some wall, in units of the rounding error.
class Shadows {
public:
    Shadows(const LineFan& fan, UpAxis up) : eye_(to_ground(fan.from, up)), groups_(fan.groups) {
        const LineFan::Column& second = up == UpAxis::z ? fan.y : fan.z;
        Lanes low_x = all_lanes(eye_.x);
        Lanes low_y = all_lanes(eye_.y);
        Lanes high_x = low_x;
        Lanes high_y = low_y;
        for (std::size_t i = 0; i < groups_; ++i) {
            x_[i] = fan.x[i] - all_lanes(eye_.x);
            y_[i] = second[i] - all_lanes(eye_.y);
            depth_[i] = all_lanes(-2);
            low_x = at_most(low_x, fan.x[i]);
            low_y = at_most(low_y, second[i]);
            high_x = at_least(high_x, fan.x[i]);
            high_y = at_least(high_y, second[i]);
        }
        low = {least_of(low_x), least_of(low_y)};
        high = {greatest_of(high_x), greatest_of(high_y)};
        size_ = std::max(high.x - low.x, high.y - low.y);
    }

    void cast(glm::vec2 from, glm::vec2 to, bool is_low) {
        const glm::vec2 a = from - eye_;
        const glm::vec2 b = to - eye_;
        const float scale = size_ + std::abs(a.x - b.x) + std::abs(a.y - b.y);
        const float per_error = 1 / (4e-6F * scale * scale);
        const float turn = (a.x * b.y - a.y * b.x) * per_error;
        if (!(std::abs(turn) > 1) || !math::is_finite(turn)) {
            doubt_all(); // The eye is in line with the wall.
            return;
        }
        const float factor = std::copysign(per_error, turn);
        const Lanes ax = all_lanes(a.x * factor);
        const Lanes ay = all_lanes(a.y * factor);
        const Lanes bx = all_lanes(b.x * factor);
        const Lanes by = all_lanes(b.y * factor);
        const Lanes area = all_lanes(std::abs(turn));
        const Lanes deepest = all_lanes(is_low ? 0 : 2);
        for (std::size_t i = 0; i < groups_; ++i) {
            const Lanes past_a = times(ax, y_[i]) - times(ay, x_[i]);
            const Lanes before_b = times(x_[i], by) - times(y_[i], bx);
            const Lanes behind = past_a + before_b - area;
            depth_[i] =
                at_least(depth_[i], at_most(at_most(past_a, before_b), at_most(behind, deepest)));
        }
    }

    void doubt_all() {
        for (std::size_t i = 0; i < groups_; ++i) {
            depth_[i] = at_least(depth_[i], all_lanes(0));
        }
    }

    /// A bit for each line.
    std::uint64_t deeper_than(float depth) const {
        std::uint64_t lines = 0;
        for (std::size_t i = 0; i < groups_; ++i) {
            lines |= std::uint64_t{less_mask(all_lanes(depth), depth_[i])} << (i * lane_count);
        }
        return lines;
    }

    /// The box around all lines.
    glm::vec2 low{0};
    glm::vec2 high{0};

private:
    glm::vec2 eye_;
    std::size_t groups_;
    float size_ = 0;
    LineFan::Column x_;
    LineFan::Column y_;
    LineFan::Column depth_;
};

} // namespace

std::uint64_t WallIndex::find_clear(const LineFan& fan, std::uint64_t lines) const {
    if (walls_.empty()) {
        return lines;
    }
    Shadows shadows(fan, up_);
    std::array<std::uint32_t, most_walls + 1> nearby;
    const std::size_t count = list_members_in(shadows.low, shadows.high, nearby);
    if (count > most_walls) {
        shadows.doubt_all();
    } else {
        for (const std::uint32_t index : std::span(nearby).first(count)) {
            const Member& member = members_[index];
            shadows.cast(member.from, member.to, member.is_low);
        }
    }
    lines &= ~shadows.deeper_than(1);
    for (std::uint64_t doubts = lines & shadows.deeper_than(-1); doubts != 0;
         doubts &= doubts - 1) {
        const int line = std::countr_zero(doubts);
        if (blocks(fan.from, fan.end(static_cast<std::size_t>(line)), true)) {
            lines &= ~(std::uint64_t{1} << line);
        }
    }
    return lines;
}

/// Those whose boxes touch this one. It stops when the list is full.
std::size_t WallIndex::list_members_in(glm::vec2 low, glm::vec2 high,
                                       std::span<std::uint32_t> list) const {
    const Lanes limits{high.x, high.y, -low.x, -low.y};
    std::size_t count = 0;

    // For bins side by side. `listed` has the bits of Member::repeats that hold for the first.
    const auto list_bins = [&](const std::uint32_t* starts, std::uint32_t bins, unsigned listed) {
        const std::uint32_t end = starts[bins];
        for (std::uint32_t i = starts[0]; i < end && count < list.size(); ++i) {
            list[count] = i;
            const unsigned repeats = members_[i].repeats & (listed | (i >= starts[1] ? 1U : 0U));
            count +=
                (less_mask(limits, load_lanes(members_[i].box.data())) | repeats) == 0 ? 1U : 0U;
        }
    };
    for (const WallLayer& layer : layers_) {
        const auto bin_of = [&](float coordinate) {
            return whole_below(static_cast<double>(coordinate) * layer.bins_per_unit);
        };
        const auto bins_to = [&](std::int64_t first, float coordinate) {
            return static_cast<std::uint32_t>(
                std::min<std::int64_t>(bin_of(coordinate) - first + 1, layer.side));
        };
        const std::int64_t left = bin_of(low.x);
        const std::int64_t top = bin_of(low.y);
        const std::uint32_t columns = bins_to(left, high.x);
        const std::uint32_t rows = bins_to(top, high.y);
        const std::uint32_t before_wrap =
            std::min(columns, layer.side - (static_cast<std::uint32_t>(left) & (layer.side - 1)));
        for (std::uint32_t row = 0; row < rows; ++row) {
            const unsigned above = row > 0 ? 2U : 0U;
            list_bins(&bin_starts_[layer.bin_at(left, top + row)], before_wrap, above);
            if (columns > before_wrap) {
                list_bins(&bin_starts_[layer.bin_at(0, top + row)], columns - before_wrap,
                          above | 1U);
            }
        }
    }
    return count;
}

} // namespace wits::detail
