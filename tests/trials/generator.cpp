// Builds a Site from a seed: storeys with rooms, doors, pillars, chasms, bridges, stairs and links.

#include "trials/site.hpp"

#include <wits/core/random.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace trials {
namespace {

constexpr int flight_length = 8;

class Generator {
public:
    Generator(std::uint64_t seed, bool is_for_grid) : random_(seed), is_for_grid_(is_for_grid) {
        side_ = between(18, 24);
        storeys_ = between(1, 3);
        const float hills = storeys_ == 1 && chance(0.7F) ? random_.uniform(0.5F, 1.4F) : 0;
        site_.hill_height = is_for_grid ? 0 : hills;
        site_.width = side_ * (is_for_grid ? storeys_ : 1);
        site_.depth = side_;
        site_.storeys = is_for_grid ? 1 : storeys_;
        const int count = side_ * side_ * storeys_;
        site_.tiles.resize(static_cast<std::size_t>(count));
    }

    Site generate() {
        for (int storey = 0; storey + 1 < storeys_; ++storey) {
            add_flight(storey);
        }
        for (storey_ = 0; storey_ < storeys_; ++storey_) {
            add_blocks();
            if (chance(0.5F)) {
                add_chasm();
            }
            for (int walls = between(1, 2); walls > 0; --walls) {
                add_partition();
            }
            for (int things = between(2, 7); things > 0; --things) {
                add_furniture();
            }
        }
        add_borders();
        return site_;
    }

private:
    /// Where a flight and its landings are, which nothing else may be put on.
    struct Stairwell {
        int storey;
        glm::vec2 low;
        glm::vec2 high;
    };

    int between(int low, int high) {
        return low + static_cast<int>(random_.below(static_cast<std::uint32_t>(high - low + 1)));
    }
    bool chance(float share) { return random_.uniform(0, 1) < share; }

    Tile& tile(int storey, int x, int y) {
        return is_for_grid_ ? site_.tile(0, x + storey * side_, y) : site_.tile(storey, x, y);
    }

    glm::vec3 at(int storey, glm::vec2 point) const {
        const auto number = static_cast<float>(storey);
        return is_for_grid_ ? glm::vec3(point.x + number * static_cast<float>(side_), point.y, 0)
                            : glm::vec3(point, number * storey_height + site_.hill_at(point));
    }

    glm::vec2 any_point() {
        const auto last = static_cast<float>(side_ - 1);
        const float x = random_.uniform(1, last);
        return {x, random_.uniform(1, last)};
    }

    bool is_by_stairs(glm::vec2 point) const {
        return std::any_of(stairwells_.begin(), stairwells_.end(), [&](const Stairwell& well) {
            return (well.storey == storey_ || well.storey + 1 == storey_) && point.x > well.low.x &&
                   point.y > well.low.y && point.x < well.high.x && point.y < well.high.y;
        });
    }

    void add_barrier(int storey, Barrier barrier, float height) {
        const glm::vec3 from = at(storey, barrier.from);
        const glm::vec3 to = at(storey, barrier.to);
        // On a hill, a long wall starts under the lowest ground and ends above the highest.
        const float slack = barrier.from == barrier.to ? 0 : site_.hill_height;
        const float base = barrier.from == barrier.to ? from.z : at(storey, {0, 0}).z;
        barrier.from = from;
        barrier.to = to;
        barrier.low = base - slack;
        barrier.high = base + slack + height;
        site_.barriers.push_back(barrier);
    }

    wits::AccessRule any_access() {
        const std::array<wits::AccessRule, 5> rules{
            {{}, {}, {.is_locked = true}, {.only = {"colonist"}}, {.except = {"colonist"}}}};
        return rules[random_.below(rules.size())];
    }

    void add_link(glm::vec3 from, glm::vec3 to, bool both_ways, const wits::AccessRule& access) {
        const auto id = static_cast<std::uint32_t>(site_.links.size());
        site_.links.push_back({{from, to, id}, both_ways});
        site_.link_access.push_back(access);
    }

    /// Flights of successive storeys lie in different halves, so that none is above another.
    void add_flight(int storey) {
        const int width = between(2, 3);
        const int x = between(4, side_ - flight_length - 4);
        const int y = storey % 2 == 0 ? between(1, 3) : side_ - width - between(1, 3);
        const bool is_eastward = chance(0.5F);
        const Tile::Kind kind = chance(0.5F) ? Tile::Kind::ramp : Tile::Kind::steps;
        const float railing = chance(0.5F) ? 1 : 0;
        const glm::vec2 low(x, y);
        const glm::vec2 high(x + flight_length, y + width);
        const float foot = is_eastward ? low.x : high.x;
        const float head = is_eastward ? high.x : low.x;
        for (int i = 0; i < flight_length * width; ++i) {
            tile(storey, x + i / width, y + i % width) = {is_for_grid_ ? Tile::Kind::block : kind,
                                                          foot, storey_height / (head - foot)};
            tile(storey + 1, x + i / width, y + i % width) = {Tile::Kind::hole};
        }
        stairwells_.push_back({storey, low - glm::vec2(3, 1.2F), high + glm::vec2(3, 1.2F)});
        if (is_for_grid_) {
            const float outward = is_eastward ? 1.5F : -1.5F;
            const float middle = (low.y + high.y) / 2;
            add_link(at(storey, {foot - outward, middle}), at(storey + 1, {head + outward, middle}),
                     true, {});
            return;
        }
        for (const float side : {low.y, high.y}) {
            add_barrier(storey, {.from = {low.x, side}, .to = {high.x, side}, .radius = 0.1F},
                        storey_height + railing);
        }
        const float back = head + (is_eastward ? -0.1F : 0.1F);
        add_barrier(storey, {.from = {back, low.y}, .to = {back, high.y}, .radius = 0.1F}, 2.7F);
    }

    void add_blocks() {
        for (int y = 0; y < side_; ++y) {
            for (int x = 0; x < side_; ++x) {
                if (std::min(x, y) == 0 || std::max(x, y) == side_ - 1) {
                    tile(storey_, x, y) = {Tile::Kind::block};
                }
            }
        }
        for (int blocks = between(0, 3); blocks > 0; --blocks) {
            const glm::ivec2 corner(any_point());
            const int width = between(1, 4);
            for (int i = 0, count = width * between(1, 3); i < count; ++i) {
                const glm::ivec2 cell = corner + glm::ivec2(i % width, i / width);
                if (std::max(cell.x, cell.y) < side_ && !is_by_stairs(glm::vec2(cell) + 0.5F)) {
                    tile(storey_, cell.x, cell.y) = {Tile::Kind::block};
                }
            }
        }
    }

    /// It runs across the storey, between the flights. It may have a bridge, and a link.
    void add_chasm() {
        const int y = side_ / 2 - 1;
        const int bridge = chance(0.7F) ? between(1, side_ - 4) : -9;
        const int bridge_width = between(2, 3);
        for (int i = 2; i < 2 * (side_ - 1); ++i) {
            const int x = i / 2;
            const bool is_bridge = x >= bridge && x < bridge + bridge_width;
            tile(storey_, x, y + i % 2) = {is_bridge ? Tile::Kind::floor : Tile::Kind::hole};
            if (storey_ > 0 && tile(storey_ - 1, x, y + i % 2).kind == Tile::Kind::block) {
                tile(storey_ - 1, x, y + i % 2) = {}; // Nobody may fall into a block.
            }
        }
        const float x = random_.uniform(3, static_cast<float>(side_ - 3));
        const glm::vec2 near_side(x, static_cast<float>(y) - 1.3F);
        const glm::vec2 far_side(x + random_.uniform(-1, 1), static_cast<float>(y) + 3.3F);
        const int landing = storey_ > 0 && chance(0.3F) ? storey_ - 1 : storey_;
        if (const bool both_ways = chance(0.6F); chance(0.7F)) {
            add_link(at(storey_, near_side), at(landing, far_side), both_ways, any_access());
        }
    }

    /// A wall across the storey, straight or slanting, with a gap that may have a door.
    void add_partition() {
        const auto last = static_cast<float>(side_) - 0.5F;
        const float start = random_.uniform(4, last - 4);
        const float end = chance(0.5F) ? start : random_.uniform(4, last - 4);
        const bool runs_north = chance(0.5F);
        const glm::vec2 from = runs_north ? glm::vec2(start, 0.5F) : glm::vec2(0.5F, start);
        const glm::vec2 to = runs_north ? glm::vec2(end, last) : glm::vec2(last, end);
        const glm::vec2 along = glm::normalize(to - from);
        const float length = glm::distance(from, to);
        const float gap_start = random_.uniform(1, length - 4);
        const float gap_end = gap_start + random_.uniform(1.3F, 3);
        const Barrier::Kind kind = std::array{Barrier::Kind::built_in, Barrier::Kind::wall_segment,
                                              Barrier::Kind::obstacle}[random_.below(3)];
        const auto add_stretch = [&](float first, float until, Barrier barrier) {
            // It stops short of the stairs, and goes on beyond them.
            std::optional<float> begun;
            for (int step = 0; first + 0.25F * static_cast<float>(step - 1) < until; ++step) {
                const float done = std::min(first + 0.25F * static_cast<float>(step), until);
                const bool is_free = !is_by_stairs(from + along * done);
                if (begun && (!is_free || done == until)) {
                    barrier.from = from + along * *begun;
                    barrier.to = from + along * done;
                    add_barrier(storey_, barrier, 2.6F);
                }
                begun = is_free ? std::optional(begun.value_or(done)) : std::nullopt;
            }
        };
        const float radius = kind == Barrier::Kind::wall_segment ? 0 : 0.1F;
        add_stretch(0, gap_start, {.kind = kind, .radius = radius});
        add_stretch(gap_end, length, {.kind = kind, .radius = radius});
        if (const wits::AccessRule access = any_access(); chance(0.7F)) {
            add_stretch(gap_start, gap_end, {.kind = Barrier::Kind::door, .access = access});
        }
    }

    void add_furniture() {
        const glm::vec2 point = any_point();
        const Barrier::Kind kind = std::array{Barrier::Kind::built_in, Barrier::Kind::solid,
                                              Barrier::Kind::obstacle}[random_.below(3)];
        const float radius = random_.uniform(0.15F, 0.9F);
        if (!is_by_stairs(point)) {
            add_barrier(storey_, {kind, point, point, radius}, 2.6F);
        }
    }

    void add_borders() {
        for (int storey = 0; storey < site_.storeys; ++storey) {
            for (int y = 1; y + 1 < site_.depth; ++y) {
                for (int x = 1; x + 1 < site_.width; ++x) {
                    add_borders_of(storey, {x, y});
                }
            }
        }
    }

    void add_borders_of(int storey, glm::ivec2 cell) {
        if (site_.tile(storey, cell.x, cell.y).kind != Tile::Kind::floor) {
            return;
        }
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const Tile::Kind next = site_.tile(storey, cell.x + step.x, cell.y + step.y).kind;
            const glm::vec2 middle = glm::vec2(cell) + 0.5F + glm::vec2(step) / 2.0F;
            const glm::vec2 half = glm::vec2(step.y, step.x) / 2.0F;
            const float floor = storey_height * static_cast<float>(storey) + site_.hill_at(middle);
            const auto below = site_.floor_under({middle + glm::vec2(step) / 16.0F, floor});
            if (next != Tile::Kind::block &&
                (next != Tile::Kind::hole || (below && floor - *below < 0.1F && step.y == 0))) {
                continue;
            }
            const bool is_drop = next == Tile::Kind::hole && below;
            (is_drop ? site_.ledges : site_.kerbs)
                .push_back({.from = middle - half,
                            .to = middle + half,
                            .low = floor + (is_drop ? body_height - body_climb : 0),
                            .high = floor + 2.8F});
        }
    }

    wits::Random random_;
    bool is_for_grid_;
    int side_ = 0;
    int storeys_ = 1;
    int storey_ = 0; ///< The one that is being furnished.
    std::vector<Stairwell> stairwells_;
    Site site_;
};

} // namespace

Site Site::generate(std::uint64_t seed, bool is_for_grid) {
    return Generator(seed, is_for_grid).generate();
}

} // namespace trials
