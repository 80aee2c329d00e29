#include "agent/faculties/tactics/stock_queries.hpp"

#include <wits/agent/context.hpp>

#include "tactics/query_ground.hpp"

namespace wits::detail {
namespace {

/// From `least` at an input of 0, up to 1 at `full` and beyond.
Curve rising_to(float full, float least) { return Curve::linear().over(0, full).onto(least, 1); }

/// From -1 to 1. A wall at its back may hide an agent for now, but is no cover once the threat
/// moves.
PositionTest cover_faces_target() {
    return where::test("cover_faces_target", [](const QueryContext& query, const Candidate& spot) {
        const std::pmr::vector<Threat>& threats = query.situation().threats;
        return threats.empty()
                   ? 0
                   : math::dot(spot.facing,
                               math::direction_of(threats.front().position - spot.position));
    });
}

/// 1 if a step to either side hides the agent from the target.
PositionTest is_at_corner() {
    const auto measure = [](const QueryContext& query, const Candidate& spot) {
        const Situation& situation = query.situation();
        const UpAxis up = query.agent()->up();
        if (situation.threats.empty()) {
            return 0.0F;
        }
        const Threat& target = situation.threats.front();
        const glm::vec3 from = lifted(target.position, target.eye_height, up);
        const glm::vec3 eyes = lifted(spot.position, Stature(situation).eyes, up);
        const glm::vec3 aside = from_ground(left_of(direction2(to_ground(eyes - from, up))), up) *
                                (3 * situation.body.radius);
        return query.line_of_sight(eyes + aside, from) && query.line_of_sight(eyes - aside, from)
                   ? 0.0F
                   : 1.0F;
    };
    return where::test("is_at_corner", measure, TestCost::rays);
}

/// What all of them want: room from friends, and no return to where the agent was hit.
PositionQuery& with_common_sense(PositionQuery& query, float radius) {
    return query
        .consider(where::distance(Anchor::allies_spots).only_when_choosing(),
                  rising_to(radius / 6, 0.5F))
        .consider(where::danger(radius / 6).only_when_choosing(), Curve::linear().onto(1, 0.7F));
}

PositionQuery aiming_query(const char* name, QueryLengths lengths) {
    // With a margin, so that the target does not leave the range at its first step.
    const float radius = 0.85F * lengths.range;
    PositionQuery query(name);
    query.from(where::cover_spots(Anchor::target, radius))
        .from(where::marked("cover", radius, Anchor::target))
        .from(where::around(Anchor::target, radius))
        .at_most(where::distance(Anchor::target), lengths.range)
        .at_least(where::distance(Anchor::threats), lengths.range / 8)
        .at_least(where::line_of_sight(Anchor::target), 1)
        .consider(where::cover(), rising_to(0.5F, 0.5F))
        .consider(is_at_corner().only_when_choosing(), rising_to(1, 0.7F))
        .consider(where::distance(Anchor::threats).only_when_choosing(),
                  rising_to(lengths.range / 3, 0.3F))
        .consider(where::height().only_when_choosing(),
                  Curve::linear().over(-lengths.range / 4, lengths.range / 4).onto(0.7F, 1));
    return with_common_sense(query, lengths.radius);
}

} // namespace

PositionQuery cover_query(QueryLengths lengths) {
    const float radius = lengths.radius;
    PositionQuery query("take_cover");
    query.from(where::cover_spots(Anchor::self, radius))
        .from(where::marked("cover", radius))
        .at_least(where::distance(Anchor::threats), radius / 8)
        .at_least(where::cover(), 0.5F)
        .consider(where::line_of_fire().only_when_choosing(), rising_to(1, 0.45F))
        .consider(cover_faces_target().only_when_choosing(), rising_to(0.6F, 0.3F))
        .consider(where::distance(Anchor::threats).only_when_choosing(),
                  rising_to(radius / 2, 0.4F))
        .consider(where::path_length(), Curve::falloff(radius / 3))
        .consider(where::way_past_threats(), rising_to(radius / 3, 0.1F))
        .consider(where::way_in_view(), Curve::linear().onto(1, 0.6F));
    return with_common_sense(query, radius);
}

PositionQuery firing_query(QueryLengths lengths) {
    return aiming_query("find_firing_position", lengths)
        .consider(where::path_length(), Curve::falloff(lengths.radius / 2))
        .consider(where::way_past_threats(), rising_to(lengths.range / 4, 0.1F));
}

/// The target will turn to face a flanker, so the angle counts only for the choice.
PositionQuery flank_query(QueryLengths lengths) {
    const PositionTest angle = where::angle_to_facing().only_when_choosing();
    return aiming_query("flank", lengths)
        .at_least(angle, degrees(60))
        .consider(angle, Curve::linear().over(degrees(60), degrees(100)).onto(0.5F, 1))
        .consider(where::path_length(), Curve::falloff(2 * lengths.radius))
        .at_least(where::way_past_threats(), lengths.range / 8)
        .consider(where::way_past_threats(), rising_to(lengths.range / 3, 0.05F))
        .consider(where::way_in_view(), Curve::linear().onto(1, 0.15F));
}

PositionQuery hiding_query(QueryLengths lengths) {
    const float radius = lengths.radius;
    PositionQuery query("hide");
    query.from(where::cover_spots(Anchor::self, radius))
        .from(where::marked("hiding", radius))
        .at_least(where::distance(Anchor::threats), radius / 8)
        .at_least(where::cover(), 0.5F)
        .consider(where::cover().only_when_choosing(), Curve::linear())
        .consider(where::distance(Anchor::threats).only_when_choosing(),
                  rising_to(2 * radius, 0.05F))
        .consider(where::light(), Curve::linear().onto(1, 0.55F))
        .consider(where::path_length(), Curve::falloff(2 * radius))
        .consider(where::way_past_threats(), rising_to(radius / 3, 0.05F))
        .consider(where::way_in_view(), Curve::linear().onto(1, 0.5F));
    return with_common_sense(query, radius);
}

/// It makes for the middle of the band, so that it need not move again at once.
PositionQuery distance_query(QueryLengths lengths, float least, float most) {
    const float middle = (least + most) / 2;
    PositionQuery query("keep_distance");
    query.from(where::ring(Anchor::target, middle))
        .from(where::around(Anchor::target, most))
        .at_least(where::distance(Anchor::threats), least)
        .at_most(where::distance(Anchor::target), most)
        .consider(where::distance(Anchor::target).only_when_choosing(),
                  Curve::bell(0.5F, 0.25F).over(least, most).onto(0.1F, 1))
        .consider(where::line_of_sight(Anchor::target).only_when_choosing(), rising_to(1, 0.4F))
        .consider(where::path_length(), Curve::falloff(lengths.radius / 2))
        .consider(where::way_past_threats(), rising_to(middle / 2, 0.05F));
    return with_common_sense(query, lengths.radius);
}

/// The further circles are for a target that stands by a wall, and for those who find no room.
PositionQuery surround_query(float distance) {
    return PositionQuery("surround")
        .from(where::ring(Anchor::target, distance, 48))
        .from(where::ring(Anchor::target, 0.7F * distance))
        .from(where::ring(Anchor::target, 1.6F * distance, 48))
        .at_most(where::distance(Anchor::target), 2 * distance)
        .at_least(where::line_of_sight(Anchor::target), 1)
        .consider(where::distance(Anchor::place).only_when_choosing(),
                  Curve::falloff(distance / 2));
}

} // namespace wits::detail
