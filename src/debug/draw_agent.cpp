#include <wits/debug/draw.hpp>

#include <wits/memory/belief.hpp>
#include <wits/nav/flow_field.hpp>

#include "world/inside_world.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace wits {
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

void draw_sight(const World& world, Entity eye, const Sight& sight, DebugDraw& draw, Color color) {
    eye.position += from_ground({0, 0}, world.settings().up, sight.eye_height);
    if (const Periphery& outer = sight.periphery; outer.field_of_view > 0) {
        draw_cone(world, eye, outer.field_of_view, sight.range * outer.range, draw,
                  color.with_alpha(22));
    }
    draw_cone(world, eye, sight.field_of_view, sight.range, draw, color.with_alpha(38));
}

void draw_tracks(const Agent& agent, glm::vec3 position, DebugDraw& draw) {
    for (const Track& track : agent.tracks()) {
        if (track.visible) {
            draw.polyline(std::array{position, track.entity.position},
                          palette::red.with_alpha(150));
        } else if (!track.searched) {
            draw.point(track.entity.position, palette::purple);
        }
    }
}

/// For what moves and was seen within the time that it looks ahead.
void draw_predictions(const Agent& agent, DebugDraw& draw) {
    constexpr float seconds = 1;
    for (const Track& track : agent.tracks()) {
        if (track.entity.velocity != glm::vec3(0) && agent.now() - track.last_seen <= seconds) {
            const Forecast ahead = agent.predict(track, seconds);
            draw.polyline(std::array{track.entity.position, ahead.most_likely}, palette::purple);
            draw.circle(ahead.most_likely, ahead.deviation, palette::purple);
        }
    }
}

void draw_hearing(const Agent& agent, glm::vec3 position, const Hearing& hearing, DebugDraw& draw,
                  Color color) {
    draw.circle(position, hearing.radius, color.with_alpha(70));
    for (const HeardSound& sound : agent.sounds()) {
        if (!sound.investigated) {
            draw.point(sound.position, palette::orange);
        }
    }
}

/// Waypoints on a grid have no height, and so take the body's.
void draw_path(const World& world, const Agent& agent, glm::vec3 position, DebugDraw& draw,
               Color color) {
    const UpAxis up = world.settings().up;
    const bool has_heights = world.pathfinder() != nullptr;
    std::vector<glm::vec3> line{position};
    for (const glm::vec3 waypoint : agent.path()) {
        const float height = height_of(has_heights ? waypoint : position, up);
        line.push_back(from_ground(to_ground(waypoint, up), up, height));
    }
    if (line.size() > 1) {
        draw.polyline(line, color);
    }
}

void draw_arrow(glm::vec3 from, glm::vec3 offset, UpAxis up, DebugDraw& draw, Color color) {
    const glm::vec2 along = to_ground(offset, up) / 4.0F;
    const glm::vec3 tip = from + offset;
    const glm::vec3 back = tip - from_ground(along, up);
    const glm::vec3 side = from_ground({-along.y / 2, along.x / 2}, up);
    if (along != glm::vec2(0)) {
        draw.polyline(std::array{from, tip, back + side, tip, back - side}, color);
    }
}

/// Each arrow is half a second of movement.
void draw_steering(const Agent& agent, glm::vec3 position, UpAxis up, DebugDraw& draw) {
    draw_arrow(position, agent.preferred_velocity() / 2.0F, up, draw, palette::green);
    draw_arrow(position, agent.intent().velocity / 2.0F, up, draw, palette::ink);
}

void draw_field(const FlowField& field, DebugDraw& draw, Color color) {
    constexpr int most_across = 30;
    const int stride = (std::max(field.width(), field.height()) + most_across - 1) / most_across;
    const GridSettings& grid = field.settings();
    for (int y = stride / 2; y < field.height(); y += stride) {
        for (int x = stride / 2; x < field.width(); x += stride) {
            const glm::vec3 center = grid.center_of({x, y});
            const glm::vec3 offset =
                field.direction_at(center) * (0.55F * static_cast<float>(stride) * grid.cell_size);
            draw_arrow(center - offset / 2.0F, offset, grid.up, draw, color.with_alpha(80));
        }
    }
}

/// The likeliest spot is the darkest.
void draw_belief(const World& world, const BeliefMap& belief, DebugDraw& draw) {
    const detail::WalkableSpace* space = detail::inside(world).level().space_for(1);
    float highest = 0;
    for (std::size_t i = 0; i < belief.spot_count(); ++i) {
        highest = std::max(highest, belief.spot(i).chance);
    }
    for (std::size_t i = 0; i < belief.spot_count() && highest > 0 && space != nullptr; ++i) {
        const BeliefMap::Spot spot = belief.spot(i);
        const float share = std::sqrt(spot.chance / highest);
        const auto corner = [&](float x, float y) {
            return math::advance(spot.position, from_ground({x, y}, world.settings().up),
                                 space->measures().lattice.cell_size / 2);
        };
        if (share > 0.08F) {
            draw.polygon(std::array{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)},
                         palette::purple.with_alpha(static_cast<std::uint8_t>(190 * share)));
        }
    }
}

const char* symbol_of(ChangeKind kind) {
    constexpr std::array symbols{"+", "-", ">", "*", "~"};
    return symbols[static_cast<std::size_t>(kind)];
}

void draw_probes(const Agent& agent, const Probes& settings, UpAxis up, DebugDraw& draw) {
    for (const MemoryProbe& probe : agent.probes()) {
        const Color color =
            color_of(probe.mood).with_alpha(probe.source == Source::hearsay ? 40 : 80);
        draw.circle(probe.center, settings.radius, color);
        draw.circle(probe.center, settings.radius / 40, color);
        for (const RememberedObject& object : agent.remembered_objects()) {
            if (object.whereabouts != Whereabouts::passing &&
                settings.contains(probe.center, object.position, up)) {
                const bool is_missing = object.whereabouts == Whereabouts::missing;
                draw.polyline(std::array{probe.center, object.position},
                              color_of(object.emotion).with_alpha(is_missing ? 60 : 170));
            }
        }
    }
    for (const Change& change : agent.changes()) {
        if (change.explained && change.source == Source::hearsay) {
            continue;
        }
        const bool is_alarmed = change.response() == Response::alarmed;
        std::string symbols = symbol_of(change.kind);
        if (!change.explained) {
            symbols += is_alarmed ? "!" : "?";
        }
        symbols += std::string(" ") + to_string(change.kind);
        draw.text(change.position, symbols, is_alarmed ? palette::red : palette::ink);
    }
}

void draw_alertness(const Agent& agent, glm::vec3 position, DebugDraw& draw) {
    Alertness highest = Alertness::unaware;
    for (const Focus& focus : agent.foci()) {
        highest = std::max(highest, focus.alertness);
    }
    if (highest != Alertness::unaware) {
        const bool is_alert = highest == Alertness::alert;
        draw.text(position, is_alert ? "!" : "?", is_alert ? palette::red : palette::orange);
    }
}

} // namespace

Color color_of(Emotion emotion) {
    constexpr std::array colors{palette::wall, palette::green, palette::red};
    return colors[static_cast<std::size_t>(emotion)];
}

std::span<const OverlayKind> overlay_kinds() {
    static constexpr std::array kinds{
        OverlayKind{"belief", &Overlays::belief, palette::purple.with_alpha(150),
                    "Where a lost target may be; darker is likelier"},
        OverlayKind{"sight", &Overlays::sight, palette::blue.with_alpha(70), "What it can see"},
        OverlayKind{"field", &Overlays::field, palette::blue.with_alpha(120),
                    "The shared flow field to its goal"},
        OverlayKind{"hearing", &Overlays::hearing, palette::orange,
                    "How far it hears, and sounds not yet looked into"},
        OverlayKind{"probes", &Overlays::probes, palette::green,
                    "Remembered places, linked to their objects. A change has ? or ! until it is "
                    "explained"},
        OverlayKind{"path", &Overlays::path, palette::blue, "Where it is going"},
        OverlayKind{"tracks", &Overlays::tracks, palette::red,
                    "A line to what it sees, and a dot where it lost something"},
        OverlayKind{"predictions", &Overlays::predictions, palette::purple,
                    "Where it expects things in a second"},
        OverlayKind{"steering", &Overlays::steering, palette::ink,
                    "Green is the velocity that it wanted, and black what it took"},
        OverlayKind{"awareness", &Overlays::awareness, palette::red,
                    "? is suspicious, and ! is alert"},
    };
    return kinds;
}

void draw_agent(const World& world, const Agent& agent, DebugDraw& draw, Color color,
                const Overlays& overlays) {
    const Entity* body = world.find(agent.id());
    const Archetype* archetype = agent.archetype();
    if (body == nullptr || archetype == nullptr) {
        return;
    }
    if (const BeliefMap* belief = agent.belief(); belief != nullptr && overlays.belief) {
        draw_belief(world, *belief, draw);
    }
    if (const std::optional<Sight>& sight = archetype->sight(); sight && overlays.sight) {
        draw_sight(world, *body, *sight, draw, color);
    }
    if (const std::optional<Hearing>& hearing = archetype->hearing(); hearing && overlays.hearing) {
        draw_hearing(agent, body->position, *hearing, draw, color);
    }
    if (const std::optional<Probes>& probes = archetype->probes(); probes && overlays.probes) {
        draw_probes(agent, *probes, world.settings().up, draw);
    }
    if (const FlowField* field = agent.flow_field(); field != nullptr && overlays.field) {
        draw_field(*field, draw, color);
    }
    if (overlays.steering) {
        draw_steering(agent, body->position, world.settings().up, draw);
    }
    if (overlays.path) {
        draw_path(world, agent, body->position, draw, color);
    }
    if (overlays.tracks) {
        draw_tracks(agent, body->position, draw);
    }
    if (overlays.predictions) {
        draw_predictions(agent, draw);
    }
    if (overlays.position) {
        draw.point(body->position, color);
    }
    if (overlays.awareness) {
        draw_alertness(agent, body->position, draw);
    }
}

} // namespace wits
