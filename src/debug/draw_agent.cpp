#include <wits/debug/draw.hpp>

#include <wits/memory/belief.hpp>
#include <wits/nav/flow_field.hpp>

#include "agent/overflow_counts.hpp"
#include "debug/draw_senses.hpp"
#include "debug/draw_tactics.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace wits {
namespace {

using detail::draw_arrow;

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
        highest = focus.is_harmless ? highest : std::max(highest, focus.alertness);
    }
    if (highest != Alertness::unaware) {
        const bool is_alert = highest == Alertness::alert;
        draw.text(position, is_alert ? "!" : "?", is_alert ? palette::red : palette::orange);
    }
}

void draw_overflows(const Agent& agent, glm::vec3 position, DebugDraw& draw) {
    const Overflows dropped = agent.overflows();
    std::string settings;
    for (const detail::OverflowKind& kind : detail::overflow_kinds) {
        if (dropped.*kind.member > 0) {
            settings += (settings.empty() ? "raise " : ", ") + std::string(kind.setting);
        }
    }
    if (!settings.empty()) {
        draw.text(position, settings, palette::red);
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
                    "How far it hears, and sounds not yet looked into. A circle is its guess at a "
                    "source round a corner"},
        OverlayKind{"probes", &Overlays::probes, palette::green,
                    "Remembered places, linked to their objects. A change has ? or ! until it is "
                    "explained"},
        OverlayKind{
            "positions", &Overlays::positions, palette::green,
            "A ring at its chosen spot, and the candidates of its query: from red for a low "
            "score to green for the best, or gray if ruled out"},
        OverlayKind{"path", &Overlays::path, palette::blue, "Where it is going"},
        OverlayKind{"tracks", &Overlays::tracks, palette::red,
                    "A line to what it sees, and a dot where it lost something. Allies are green, "
                    "enemies have a red ring, and hearsay a blue one"},
        OverlayKind{"stimuli", &Overlays::stimuli, palette::red,
                    "Where a hit or a touch came from"},
        OverlayKind{"predictions", &Overlays::predictions, palette::purple,
                    "Where it expects things in a second"},
        OverlayKind{"steering", &Overlays::steering, palette::ink,
                    "Green is the velocity that it wanted, and black what it took"},
        OverlayKind{"awareness", &Overlays::awareness, palette::red,
                    "? is suspicious, and ! is alert"},
        OverlayKind{"overflows", &Overlays::overflows, palette::red,
                    "The settings to raise, if it has dropped anything for lack of room"},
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
        detail::draw_sight(world, agent, *sight, draw, color);
    }
    if (const std::optional<Hearing>& hearing = archetype->hearing(); hearing && overlays.hearing) {
        detail::draw_hearing(agent, body->position, *hearing, draw, color);
    }
    if (const std::optional<Probes>& probes = archetype->probes(); probes && overlays.probes) {
        draw_probes(agent, *probes, world.settings().up, draw);
    }
    if (const FlowField* field = agent.flow_field(); field != nullptr && overlays.field) {
        draw_field(*field, draw, color);
    }
    if (overlays.positions) {
        detail::draw_positions(agent, *body, draw, color);
    }
    if (overlays.steering) {
        draw_steering(agent, body->position, world.settings().up, draw);
    }
    if (overlays.path) {
        draw_path(world, agent, body->position, draw, color);
    }
    if (overlays.tracks) {
        detail::draw_tracks(agent, body->position, draw);
    }
    if (overlays.stimuli) {
        detail::draw_stimuli(agent, world.settings().up, draw);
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
    if (overlays.overflows) {
        draw_overflows(agent, body->position, draw);
    }
}

} // namespace wits
