#include "tactics/measures.hpp"

#include "tactics/sight_lines.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wits::detail {
namespace {

float distance_to_nearest(const Situation& situation, Anchor anchor, glm::vec3 position) {
    float least = math::largest_input;
    for_each_anchor(situation, anchor, [&](glm::vec3 point) {
        least = std::min(least, math::distance(point, position));
    });
    return least;
}

float angle_from_facing(const Threat& threat, glm::vec3 position, UpAxis up) {
    const glm::vec2 facing = to_ground(threat.facing, up);
    const glm::vec2 offset = to_ground(position - threat.position, up);
    return std::abs(math::atan2(cross2(facing, offset), dot2(facing, offset)));
}

float danger_at(const Situation& situation, glm::vec3 position, float radius) {
    float most = 0;
    for (const glm::vec3 danger : situation.dangers) {
        most = std::max(most, 1 - math::distance(danger, position) / radius);
    }
    return most;
}

/// How near a straight leg comes to any threat.
float gap_to_threats(const Situation& situation, glm::vec3 from, glm::vec3 to) {
    float least = math::largest_input;
    for (const Threat& threat : situation.threats) {
        const glm::vec3 passing = math::nearest_on_segment(threat.position, from, to);
        least = std::min(least, math::distance(passing, threat.position));
    }
    return least;
}

bool is_free_spot(const QueryGround& ground, const Situation& situation, glm::vec3 position) {
    return std::none_of(situation.taken.begin(), situation.taken.end(), [&](const TakenSpot& spot) {
        return are_one_spot(spot.position, position, spot.radius + situation.body.radius,
                            ground.step());
    });
}

/// An ally or a place is taken to have its eyes as high as the asker's.
bool sees_any(const QueryGround& ground, const Situation& situation, Anchor anchor,
              glm::vec3 position) {
    const auto sees = [&](const Threat& other) {
        return sees_from(ground, situation, position, other);
    };
    if (anchor == Anchor::threats || anchor == Anchor::target) {
        const std::span<const Threat> all = situation.threats;
        const auto asked = all.first(anchor == Anchor::threats || all.empty() ? all.size() : 1);
        return std::any_of(asked.begin(), asked.end(), sees);
    }
    bool has_seen = false;
    for_each_anchor(situation, anchor, [&](glm::vec3 point) {
        has_seen = has_seen || sees({.position = point, .eye_height = Stature(situation).eyes});
    });
    return has_seen;
}

bool passes_test(const QueryGround& ground, const Situation& situation, const TestData& test,
                 const Generated& spot) {
    const Candidate& candidate = spot.candidate;
    switch (test.kind) {
    case TestData::Kind::is_free: return is_free_spot(ground, situation, candidate.position);
    case TestData::Kind::line_of_sight:
        return sees_any(ground, situation, test.anchor, candidate.position);
    case TestData::Kind::line_of_fire:
        return !situation.threats.empty() &&
               firing_place(ground, situation, candidate, situation.threats.front());
    default:
        return !spot.needs_cover || cover_ahead(ground, situation, candidate.position,
                                                candidate.facing) != CoverHeight::none;
    }
}

} // namespace

bool are_one_spot(glm::vec3 a, glm::vec3 b, float sum_of_radii, float step) {
    const float least = std::max(1.1F * sum_of_radii, step / 2);
    return math::length_squared(a - b) < least * least;
}

float measure_place(const QueryGround& ground, const Situation& situation, const TestData& test,
                    const Generated& spot) {
    const glm::vec3 position = spot.candidate.position;
    switch (test.kind) {
    case TestData::Kind::distance: return distance_to_nearest(situation, test.anchor, position);
    case TestData::Kind::angle:
        return situation.threats.empty()
                   ? 0
                   : angle_from_facing(situation.threats.front(), position, ground.up()) /
                         test.unit;
    case TestData::Kind::height:
        return height_of(position - first_anchor(situation, test.anchor).value_or(position),
                         ground.up());
    case TestData::Kind::light: return ground.world.light_at(position);
    case TestData::Kind::danger: return danger_at(situation, position, test.radius);
    case TestData::Kind::cover:
        return static_cast<float>(cover_from_threats(ground, situation, position)) / 2;
    case TestData::Kind::custom:
        ground.work.used += test.cost == TestCost::arithmetic ? 0 : WorkMeter::ray;
        return std::clamp(test.measure({ground, situation}, spot.candidate), -math::largest_input,
                          math::largest_input);
    default: return passes_test(ground, situation, test, spot) ? 1 : 0;
    }
}

/// The view is tested at the middles of six equal stretches.
float measure_way(const QueryGround& ground, const Situation& situation, const TestData& test,
                  const WalkLengths& walks, const WalkLengths::Way& way, glm::vec3 goal) {
    if (test.kind == TestData::Kind::path_length) {
        return way.length;
    }
    constexpr float stretches = 6;
    float nearest = math::largest_input;
    float seen = 0;
    float tested = 0;
    float walked = 0;
    glm::vec3 before = ground.position_of({goal}, situation.body);
    walks.trace(ground, way, goal, [&](glm::vec3 point) {
        const glm::vec3 corner = ground.position_of({point}, situation.body);
        const float length = math::distance(before, corner);
        nearest = std::min(nearest, gap_to_threats(situation, before, corner));
        while (test.kind == TestData::Kind::way_in_view && tested < stretches && length > 0) {
            const float share = ((tested + 0.5F) / stretches * way.length - walked) / length;
            if (share > 1) {
                break;
            }
            const glm::vec3 sample = math::advance(before, corner - before, share);
            seen += sees_any(ground, situation, Anchor::threats, sample) ? 1.0F : 0.0F;
            ++tested;
        }
        walked += length;
        before = corner;
    });
    ground.work.used += 2;
    return test.kind == TestData::Kind::way_in_view ? seen / stretches : nearest;
}

float score_held_spot(const QueryGround& ground, const Situation& situation, const QueryData& query,
                      const Generated& spot, std::span<const glm::vec3> way) {
    float gap = math::largest_input;
    glm::vec3 before = situation.body.position;
    for (const glm::vec3 point : way) {
        const glm::vec3 corner = ground.position_of({point}, situation.body);
        gap = std::min(gap, gap_to_threats(situation, std::exchange(before, corner), corner));
    }
    float score = 1;
    ++ground.work.used;
    for (const std::uint8_t index : query.order) {
        const Criterion& criterion = query.criteria[index];
        if (score == 0 || criterion.test->is_for_choice_alone) {
            continue;
        }
        if (!criterion.test->needs_walk()) {
            score *= criterion.score_of(measure_place(ground, situation, *criterion.test, spot));
        } else if (criterion.test->kind == TestData::Kind::way_past_threats && !way.empty()) {
            score *= criterion.score_of(gap);
        }
    }
    return score;
}

} // namespace wits::detail
