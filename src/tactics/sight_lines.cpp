#include "tactics/sight_lines.hpp"

#include <algorithm>
#include <array>

namespace wits {
namespace detail {
namespace {

/// How far a body steps aside to lean out, in steps. The nearer is tried first.
constexpr std::array lean_distances{1.0F, 1.6F};

/// Far enough to pass the margin of the floor and a whole cell of a grid.
float cover_reach(const QueryGround& ground) {
    return 1.5F * ground.step() + ground.traveler.radius;
}

bool is_clear_ahead(const QueryGround& ground, const Situation& situation, glm::vec3 position,
                    glm::vec3 facing, float height) {
    const glm::vec3 from = lifted(position, height, ground.up());
    return ground.is_clear(
        {from, math::advance(from, facing, cover_reach(ground)), situation.body.host_id});
}

bool shows_to(const QueryGround& ground, const Situation& situation, glm::vec3 head,
              const Threat& threat) {
    const glm::vec3 eyes = lifted(threat.position, threat.eye_height, ground.up());
    const auto shows = [&](glm::vec3 point) {
        return ground.is_clear({eyes, point, threat.host_id, situation.body.host_id});
    };
    const glm::vec3 shoulder = from_ground(
        left_of(direction2(to_ground(head - eyes, ground.up()))) * situation.body.radius,
        ground.up());
    return shows(head) ||
           (situation.body.radius > 0 && (shows(head + shoulder) || shows(head - shoulder)));
}

/// `steps` is below zero to the right. It is empty if the body cannot walk straight there.
std::optional<glm::vec3> step_aside(const QueryGround& ground, const Situation& situation,
                                    const Place& from, glm::vec3 facing, float steps) {
    // With Y up, the ground's axes turn the other way.
    const float left = ground.up() == UpAxis::z ? 1 : -1;
    const glm::vec2 offset =
        left_of(to_ground(facing, ground.up())) * (left * steps * ground.step());
    // It draws back a little, so that it does not run along the very edge of the floor.
    const glm::vec3 aside =
        math::advance(from.point + from_ground(offset, ground.up()), facing, -ground.step() / 20);
    ground.work.used += 2;
    const Place end = ground.space.walk(from, aside, ground.traveler, Margin::reduced).end;
    return end ? std::optional(ground.position_of(end, situation.body)) : std::nullopt;
}

std::optional<glm::vec3> lean_place(const QueryGround& ground, const Situation& situation,
                                    const WallPlace& spot, glm::vec3 facing, float side) {
    for (const float steps : lean_distances) {
        const auto aside = step_aside(ground, situation, spot.place, facing, side * steps);
        if (aside && is_clear_ahead(ground, situation, *aside, facing, Stature(situation).eyes)) {
            return aside;
        }
    }
    return std::nullopt;
}

} // namespace

CoverHeight cover_ahead(const QueryGround& ground, const Situation& situation, glm::vec3 position,
                        glm::vec3 facing) {
    const Stature stature(situation);
    if (is_clear_ahead(ground, situation, position, facing, stature.crouched)) {
        return CoverHeight::none;
    }
    const bool sees_over = stature.eyes > stature.crouched &&
                           is_clear_ahead(ground, situation, position, facing, stature.eyes);
    return sees_over ? CoverHeight::low : CoverHeight::high;
}

CoverHeight cover_from_threats(const QueryGround& ground, const Situation& situation,
                               glm::vec3 position) {
    const Stature stature(situation);
    const auto shows_at = [&](float height) {
        const glm::vec3 head = lifted(position, height, ground.up());
        return std::any_of(
            situation.threats.begin(), situation.threats.end(),
            [&](const Threat& threat) { return shows_to(ground, situation, head, threat); });
    };
    if (shows_at(stature.crouched)) {
        return CoverHeight::none;
    }
    return stature.standing > stature.crouched && shows_at(stature.standing) ? CoverHeight::low
                                                                             : CoverHeight::high;
}

bool sees_from(const QueryGround& ground, const Situation& situation, glm::vec3 position,
               const Threat& threat) {
    return ground.is_clear({lifted(position, Stature(situation).eyes, ground.up()),
                            lifted(threat.position, threat.eye_height, ground.up()),
                            situation.body.host_id, threat.host_id});
}

std::optional<glm::vec3> firing_place(const QueryGround& ground, const Situation& situation,
                                      const Candidate& spot, const Threat& threat) {
    if (sees_from(ground, situation, spot.position, threat)) {
        return spot.position;
    }
    const Place place = spot.facing != glm::vec3(0)
                            ? ground.space.standing_place(spot.position, ground.traveler)
                            : Place{};
    for (std::size_t i = 0; place && i < 2 * lean_distances.size(); ++i) {
        const float steps = i % 2 == 0 ? lean_distances[i / 2] : -lean_distances[i / 2];
        const auto aside = step_aside(ground, situation, place, spot.facing, steps);
        if (aside && sees_from(ground, situation, *aside, threat)) {
            return aside;
        }
    }
    return std::nullopt;
}

} // namespace detail

Result<std::vector<CoverSpot>> find_cover(const World& world, const Entity& body, float radius,
                                          float crouch) {
    using namespace detail;
    if (!math::is_non_negative(radius) || !math::is_share(crouch)) {
        return invalid("radius cannot be negative or NaN, and crouch must be from 0 to 1");
    }
    const Result<const WalkableSpace*> space = space_for_queries(world, body);
    if (!space) {
        return space.error();
    }
    WorkMeter work;
    const QueryGround ground{world, **space, {body.radius, &body.tags}, work};
    const Situation situation{.body = body, .crouch = crouch};
    std::vector<CoverSpot> spots;
    const auto add = [&](const WallPlace& place) {
        CoverSpot spot{ground.position_of(place.place, body),
                       from_ground(place.outward, ground.up())};
        if (math::distance(spot.position, body.position) <= radius) {
            spot.height = cover_ahead(ground, situation, spot.position, spot.facing);
        }
        if (spot.height == CoverHeight::high) {
            spot.lean_left = lean_place(ground, situation, place, spot.facing, 1);
            spot.lean_right = lean_place(ground, situation, place, spot.facing, -1);
        }
        if (spot.height != CoverHeight::none) {
            spots.push_back(spot);
        }
    };
    ground.space.for_each_wall_place(
        GroundBox::around(to_ground(body.position, ground.up()), radius), ground.step(),
        ground.traveler, add);
    return spots;
}

} // namespace wits
