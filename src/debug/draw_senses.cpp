#include "debug/draw_senses.hpp"

#include "core/plane.hpp"
#include "sense/eye.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wits::detail {
namespace {

/// How far a ray gets, to about a part in 250 of `range`.
glm::vec3 end_of_ray(const World& world, const Entity& eye, glm::vec3 direction, float range) {
    const auto is_clear = [&](float length) {
        return !world.is_blocked(
            {eye.position, math::advance(eye.position, direction, length), eye.host_id});
    };
    float clear = is_clear(range) ? range : 0;
    for (int halving = 1; halving <= 8 && clear < range; ++halving) {
        const float tried = clear + std::ldexp(range, -halving);
        clear = is_clear(tried) ? tried : clear;
    }
    return math::advance(eye.position, direction, clear);
}

void draw_cone(const World& world, const Entity& eye, float angle, float range, DebugDraw& draw,
               Color color) {
    constexpr std::size_t most_slices = 48;
    const std::size_t slices =
        std::clamp<std::size_t>(static_cast<std::size_t>(angle / degrees(5)), 4, most_slices);
    const UpAxis up = world.settings().up;
    const float first = angle < degrees(360) ? heading_of(eye.facing, up) - angle / 2 : 0;
    std::array<glm::vec3, most_slices + 2> outline{eye.position};
    for (std::size_t i = 0; i <= slices; ++i) {
        const float heading = first + angle * static_cast<float>(i) / static_cast<float>(slices);
        outline[i + 1] = end_of_ray(world, eye, from_heading(heading, up), range);
    }
    draw.polygon(std::span(outline).first(slices + 2), color);
}

/// A length for marks, from whatever the agent tells of the game's scale.
float mark_size_for(const Agent& agent) {
    const std::optional<Sight>& sight = agent.archetype()->sight();
    const float by_sight = sight ? sight->range / 30 : 1;
    return agent.body()->radius > 0 ? agent.body()->radius : by_sight;
}

} // namespace

void draw_arrow(glm::vec3 from, glm::vec3 offset, UpAxis up, DebugDraw& draw, Color color) {
    const glm::vec2 along = to_ground(offset, up) / 4.0F;
    const glm::vec3 tip = from + offset;
    const glm::vec3 back = tip - from_ground(along, up);
    const glm::vec3 side = from_ground({-along.y / 2, along.x / 2}, up);
    if (along != glm::vec2(0)) {
        draw.polyline(std::array{from, tip, back + side, tip, back - side}, color);
    }
}

void draw_sight(const World& world, const Agent& agent, const Sight& sight, DebugDraw& draw,
                Color color) {
    const UpAxis up = world.settings().up;
    const Intent intent = agent.intent();
    Entity eye = *agent.body();
    eye.position = lifted(eye.position, head_height(sight.eye_height, eye), up);
    if (intent.gaze != intent.facing) {
        eye.facing = intent.gaze;
        draw.polyline(std::array{eye.position, end_of_ray(world, eye, intent.gaze, sight.range)},
                      color.with_alpha(120));
    }
    if (const Periphery& outer = sight.periphery; outer.field_of_view > 0) {
        draw_cone(world, eye, outer.field_of_view, sight.range * outer.range, draw,
                  color.with_alpha(22));
    }
    draw_cone(world, eye, sight.field_of_view, sight.range, draw, color.with_alpha(38));
}

void draw_hearing(const Agent& agent, glm::vec3 position, const Hearing& hearing, DebugDraw& draw,
                  Color color) {
    draw.circle(position, hearing.radius, color.with_alpha(70));
    for (const HeardSound& sound : agent.sounds()) {
        if (sound.investigated) {
            continue;
        }
        const Color own = sound.attitude == Attitude::ally ? palette::green : palette::orange;
        draw.point(sound.position, own);
        if (sound.source) {
            draw.polyline(std::array{position, sound.position, sound.source->position},
                          own.with_alpha(150));
            draw.circle(sound.source->position, sound.source->error, own);
        }
    }
}

void draw_tracks(const Agent& agent, glm::vec3 position, DebugDraw& draw) {
    for (const Track& track : agent.tracks()) {
        const glm::vec3 place = track.entity.position;
        const bool is_ally = track.attitude == Attitude::ally;
        if (track.visible) {
            draw.polyline(std::array{position, place},
                          (is_ally ? palette::green : palette::red).with_alpha(150));
        } else if (!track.searched) {
            draw.point(place, is_ally ? palette::green : palette::purple);
        } else {
            continue;
        }
        const float size = std::max(track.entity.radius, mark_size_for(agent));
        if (track.attitude == Attitude::hostile) {
            draw.circle(place, 1.6F * size, palette::red);
        }
        if (track.source != Source::own_senses) {
            draw.circle(place, 2.2F * size, palette::sky);
        }
    }
}

void draw_stimuli(const Agent& agent, UpAxis up, DebugDraw& draw) {
    const float size = mark_size_for(agent);
    for (const FeltStimulus& felt : agent.stimuli()) {
        if (!felt.answered) {
            const Color color = felt.kind == events::damaged ? palette::red : palette::orange;
            draw.circle(felt.felt_at, 1.5F * size, color);
            draw_arrow(felt.felt_at, felt.direction * (6 * size), up, draw, color);
        }
    }
}

} // namespace wits::detail
