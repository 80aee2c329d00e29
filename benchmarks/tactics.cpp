// Position queries, and what tactics are worth in a fight and in a search.

#include "harness.hpp"
#include "scenes/skirmish.hpp"

#include <wits/nav/grid_search.hpp>
#include <wits/nav/regions.hpp>
#include <wits/tactics/cover.hpp>
#include <wits/tactics/query.hpp>
#include <wits/wits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

constexpr int level_side = 200;
constexpr std::size_t cover_spot_count = 2000;
constexpr std::size_t asker_count = 200;
constexpr float cover_radius = 25;
constexpr float eye_level = 1.6F;
constexpr int trial_seeds = 100;

/// A level of scattered blocks, and those who look for cover in it.
class CoverField {
public:
    CoverField() {
        wits::Random random(1);
        wits::Grid grid = wits::Grid::build(level_side, level_side).value();
        while (spots_.size() < cover_spot_count) {
            add_block(grid, random);
            world_.set_grid(grid);
            spots_ = find_cover(world_, body_at({}), 2 * level_side).value();
        }
        regions_.update(grid);
        std::sort(spots_.begin(), spots_.end(),
                  [](const auto& a, const auto& b) { return a.position.x < b.position.x; });
        for (std::size_t i = 0; i < asker_count; ++i) {
            const glm::vec3 here = open_point(random, {100, 100, 0}, 100);
            askers_.push_back({.body = body_at(here), .eye_height = eye_level});
            for (int threat = 0; threat < 2; ++threat) {
                askers_.back().threats.push_back(
                    {.position = open_point(random, here, 20), .eye_height = eye_level});
            }
        }
    }

    std::size_t spot_count() const { return spots_.size(); }

    std::vector<float> scores_by_query() const {
        namespace where = wits::where;
        const auto query = wits::PositionQuery("cover")
                               .from(where::cover_spots(wits::Anchor::self, cover_radius))
                               .at_most(where::line_of_sight(wits::Anchor::threats), 0)
                               .consider(where::path_length(), wits::Curve::falloff(10))
                               .consider(where::distance(wits::Anchor::threats),
                                         wits::Curve::linear().over(0, 30));
        std::vector<float> scores;
        for (const wits::Situation& asker : askers_) {
            const wits::QueryReport report = run_query(world_, query, asker).value();
            scores.push_back(report.best ? report.candidates[*report.best].score.value() : 0);
        }
        return scores;
    }

    /// With `skips_seen`, a spot that a threat can see gets no path search.
    std::vector<float> scores_by_testing_all(bool skips_seen) {
        std::vector<float> scores;
        for (const wits::Situation& asker : askers_) {
            const glm::vec3 here = asker.body.position;
            auto spot = std::partition_point(spots_.begin(), spots_.end(), [&](const auto& each) {
                return each.position.x < here.x - cover_radius;
            });
            float best = 0;
            for (; spot != spots_.end() && spot->position.x <= here.x + cover_radius; ++spot) {
                if (wits::math::distance(spot->position, here) <= cover_radius) {
                    best = std::max(best, score_of(asker, spot->position, skips_seen));
                }
            }
            scores.push_back(best);
        }
        return scores;
    }

private:
    static wits::Entity body_at(glm::vec3 position) {
        return {.position = position, .radius = 0.4F, .height = 1.8F};
    }

    /// From 1 to 4 cells a side.
    static void add_block(wits::Grid& grid, wits::Random& random) {
        const auto below = [&](std::uint32_t count) {
            return static_cast<int>(random.below(count));
        };
        const wits::Cell low{below(level_side - 4), below(level_side - 4)};
        const wits::Cell size{1 + below(4), 1 + below(4)};
        for (int i = 0; i < size.x * size.y; ++i) {
            grid.set({low.x + i % size.x, low.y + i / size.x}, wits::Terrain::wall()).value();
        }
    }

    glm::vec3 open_point(wits::Random& random, glm::vec3 center, float spread) const {
        const wits::Grid& grid = world_.grid();
        while (true) {
            const glm::vec3 offset{random.uniform(-spread, spread), random.uniform(-spread, spread),
                                   0};
            if (const wits::Cell cell = grid.cell_at(center + offset); grid.is_walkable(cell)) {
                return grid.center_of(cell);
            }
        }
    }

    float score_of(const wits::Situation& asker, glm::vec3 spot, bool skips_seen) {
        const glm::vec3 up(0, 0, eye_level);
        bool is_seen = false;
        float nearest = 30;
        for (const wits::Threat& threat : asker.threats) {
            is_seen = !world_.is_blocked({spot + up, threat.position + up}) || is_seen;
            nearest = std::min(nearest, wits::math::distance(spot, threat.position));
        }
        if (is_seen && skips_seen) {
            return 0;
        }
        const wits::Grid& grid = world_.grid();
        search_.start(grid, {grid.cell_at(asker.body.position), grid.cell_at(spot)}, &regions_);
        const bool is_reached = search_.advance(grid) == wits::PathStatus::found;
        return is_reached && !is_seen
                   ? 10 / (10 + static_cast<float>(search_.cost())) * nearest / 30
                   : 0;
    }

    wits::World world_;
    std::vector<wits::CoverSpot> spots_; ///< In order of x. Only the baseline reads them.
    std::vector<wits::Situation> askers_;
    wits::Regions regions_;
    wits::GridSearch search_;
};

} // namespace

std::optional<Measurement> measure_cover_query() {
    CoverField field;
    std::vector<float> ours;
    std::vector<float> theirs;
    const auto against = [&](bool skips_seen) {
        const Comparison times = compare(
            11, [&] { return seconds_of([&] { ours = field.scores_by_query(); }); },
            [&] { return seconds_of([&] { theirs = field.scores_by_testing_all(skips_seen); }); });
        expect(std::equal(ours.begin(), ours.end(), theirs.begin(),
                          [](float a, float b) { return std::abs(a - b) < 1e-4F; }),
               "both sides choose equally good cover");
        return times;
    };
    const Comparison all = against(false);
    const Comparison hidden = against(true);
    constexpr double microseconds_each = 1e6 / asker_count;
    return Measurement{
        1 / all.ratio,
        fmt::format("{:.0f} us against {:.0f} us a query among {} spots; {:.1f} if the baseline "
                    "searches only to hidden spots",
                    all.ours * microseconds_each, all.baseline * microseconds_each,
                    field.spot_count(), 1 / hidden.ratio)};
}

std::optional<Measurement> measure_squad_wins() {
    int wins = 0;
    int losses = 0;
    for (std::uint64_t seed = 0; seed < trial_seeds; ++seed) {
        const scenes::Winner winner = scenes::fight_skirmish(seed);
        wins += winner == scenes::Winner::soldiers ? 1 : 0;
        losses += winner == scenes::Winner::rushers ? 1 : 0;
    }
    return Measurement{static_cast<double>(wins),
                       fmt::format("{} lost, {} undecided", losses, trial_seeds - wins - losses)};
}

std::optional<Measurement> measure_shared_search() {
    double shared = 0;
    double separate = 0;
    for (std::uint64_t seed = 0; seed < trial_seeds; ++seed) {
        shared += scenes::time_to_find(seed, true) / trial_seeds;
        separate += scenes::time_to_find(seed, false) / trial_seeds;
    }
    return Measurement{shared / separate,
                       fmt::format("{:.1f} s against {:.1f} s", shared, separate)};
}

} // namespace bench
