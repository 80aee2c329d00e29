#include "window/view.hpp"

#include <algorithm>

namespace window {
namespace {

using namespace wits;

// With more agents than these, only the chosen one has its overlays or its name.
constexpr std::size_t most_with_overlays = 32;
constexpr std::size_t most_named = 12;

void draw_figure(const scenes::Scene& scene, const Agent& agent, bool is_named, DebugDraw& canvas) {
    if (const Entity* body = scene.simulation().world().find(agent.id())) {
        draw_body(*body, UpAxis::z, canvas, scene.color_of(agent));
        if (is_named) {
            canvas.text(body->position, scene.name_of(agent), scene.color_of(agent));
        }
    }
}

void draw_overlays_of_others(const scenes::Scene& scene, const View& view, DebugDraw& canvas) {
    const std::span<const Agent> agents = scene.simulation().agents();
    Overlays overlays = view.overlays;
    overlays.field = false; // It is shared, so one copy is enough.
    for (const Agent& agent : agents) {
        if (view.shows_everyone && agents.size() <= most_with_overlays && agent.is_alive() &&
            agent.id() != view.chosen) {
            draw_agent(scene.simulation().world(), agent, canvas, scene.color_of(agent), overlays);
        }
    }
}

} // namespace

void View::fit(const scenes::Bounds& level) {
    const glm::vec2 extent = to_ground(level.high - level.low, UpAxis::z);
    camera.center = to_ground(level.low, UpAxis::z) + extent / 2.0F;
    camera.zoom = 0.96F * std::min(camera.size.x / extent.x, camera.size.y / extent.y);
}

void View::pan(glm::vec2 pixels) {
    is_fitted = false;
    camera.center -= pixels / camera.zoom;
}

void View::zoom_at(glm::vec2 pixel, float factor) {
    const glm::vec3 anchor = camera.to_world(pixel);
    camera.zoom = std::clamp(camera.zoom * factor, 0.05F, 400.0F);
    pan(pixel - camera.to_pixels(anchor));
}

std::size_t View::shown_floor(const scenes::Scene& scene) const {
    const Entity* body = scene.simulation().world().find(scene.player() ? scene.player() : chosen);
    const std::size_t followed = body != nullptr ? floors->floor_of(body->position) : 0;
    return std::min(picked_floor.value_or(followed), floors->count() - 1);
}

void View::change_floor(const scenes::Scene& scene, bool goes_up) {
    const std::size_t shown = shown_floor(scene);
    picked_floor =
        goes_up ? std::min(shown + 1, floors->count() - 1) : std::max<std::size_t>(shown, 1) - 1;
}

EntityId View::agent_at(const scenes::Scene& scene, glm::vec2 pixel) const {
    const Simulation& simulation = scene.simulation();
    const std::size_t floor = shown_floor(scene);
    EntityId found;
    float nearest = std::max(14 / camera.zoom, 0.4F);
    for (const Agent& agent : simulation.agents()) {
        const Entity* body = simulation.world().find(agent.id());
        if (body == nullptr || floors->floor_of(body->position) != floor) {
            continue;
        }
        const float distance =
            math::distance(flatten(body->position, UpAxis::z), camera.to_world(pixel));
        if (distance < nearest) {
            nearest = distance;
            found = agent.id();
        }
    }
    return found;
}

void View::draw(const scenes::Scene& scene, DebugDraw& target) const {
    const World& world = scene.simulation().world();
    FloorCanvas canvas(target, *floors, {.floor = shown_floor(scene)});
    const Agent agent = scene.simulation().find(chosen);
    const bool is_subjective = beliefs_only && agent.is_alive();
    if (is_subjective && agent.known_map() != nullptr) {
        draw_grid(*agent.known_map(), canvas);
    } else {
        draw_level(world, canvas);
        scene.draw_scenery(canvas);
    }
    if (!is_subjective) {
        scene.draw_props(canvas);
        draw_overlays_of_others(scene, *this, canvas);
    }
    const EntityNames names = [&](EntityId id) { return scene.name_of_entity(id); };
    if (agent.is_alive()) {
        draw_agent(world, agent, canvas, scene.color_of(agent), overlays);
        const Entity& body = *world.find(chosen);
        canvas.circle(body.position, 2 * body.radius + 2 / camera.zoom, scene.color_of(agent));
    }
    if (is_subjective) {
        draw_beliefs(agent, canvas, names);
    } else if (overlays.tracks) {
        draw_misbeliefs(world, agent, canvas, names);
    }
    const std::span<const Agent> agents = scene.simulation().agents();
    for (const Agent& other : agents) {
        if (other != agent && !is_subjective) {
            draw_figure(scene, other, agents.size() <= most_named, canvas);
        }
    }
    draw_figure(scene, agent, true, canvas);
}

void View::suit(const scenes::Scene& scene) {
    constexpr std::size_t most_in_a_clear_picture = 8;
    const std::span<const Agent> agents = scene.simulation().agents();
    is_fitted = true;
    chosen = agents.empty() ? EntityId() : agents.front().id();
    shows_everyone = agents.size() <= most_in_a_clear_picture || !scene.shows_senses();
    overlays.sight = overlays.tracks = overlays.predictions = scene.shows_senses();
    overlays.steering = !scene.shows_senses();
}

} // namespace window
