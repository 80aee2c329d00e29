#include "demo/picture.hpp"

#include "demo/chart.hpp"
#include "scenes/mesh_level.hpp"

#include <wits/debug/draw.hpp>

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

namespace demo {
namespace {

using Symbol = wits::SvgCanvas::Symbol;

/// With more agents than this, names and cones would hide the trails.
constexpr std::size_t most_labelled = 9;

/// With more than this, it draws only their bodies.
constexpr std::size_t most_detailed = 500;

wits::SvgSettings frame_for(const scenes::Scene& scene, const Chronicle& chronicle,
                            std::string title) {
    const wits::World& world = scene.simulation().world();
    const scenes::Bounds level = scene.bounds();
    glm::vec3 low = level.high;
    glm::vec3 high = level.low;
    const auto include = [&](glm::vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    };
    for (const auto& [id, life] : chronicle.lives()) {
        if (const wits::Entity* body = world.find(id)) {
            include(body->position);
        }
        for (const Chronicle::Trail& trail : life.trails) {
            for (const glm::vec3 point : trail.points) {
                include(point);
            }
        }
    }
    if (chronicle.lives().empty()) {
        std::swap(low, high);
    }
    constexpr float border = 12;
    return {.low = glm::max(glm::floor(low) - border, level.low),
            .high = glm::min(glm::ceil(high) + border, level.high),
            .title = std::move(title)};
}

void draw_trails(const scenes::Scene& scene, const Chronicle& chronicle, wits::SvgCanvas& canvas,
                 wits::DebugDraw& draw) {
    std::set<std::string_view> in_legend;
    for (const scenes::Beat& beat : scene.beats()) {
        if (beat.activity.empty()) {
            continue;
        }
        if (in_legend.insert(beat.activity).second) {
            canvas.add_legend(std::string(beat.activity), Symbol::line, beat.color);
        }
        for (const auto& [id, life] : chronicle.lives()) {
            for (const Chronicle::Trail& trail : life.trails) {
                if (trail.activity == &beat) {
                    draw.polyline(trail.points, beat.color);
                }
            }
        }
    }
}

void draw_agents(const scenes::Scene& scene, wits::SvgCanvas& canvas, wits::DebugDraw& draw) {
    const wits::Simulation& simulation = scene.simulation();
    const bool is_sparse = simulation.agents().size() <= most_labelled;
    const bool is_detailed = simulation.agents().size() <= most_detailed;
    const bool shows_senses = is_sparse && scene.shows_senses();
    std::map<std::string, wits::Color> kinds;
    for (const wits::Agent& agent : simulation.agents()) {
        if (agent.is_alive()) {
            wits::Overlays overlays{
                .hearing = false, .tracks = false, .path = false, .position = false};
            overlays.sight = overlays.predictions = shows_senses;
            if (is_detailed) {
                wits::draw_agent(simulation.world(), agent, draw, scene.color_of(agent), overlays);
            }
            wits::draw_body(*simulation.world().find(agent.id()), wits::UpAxis::z, draw,
                            scene.color_of(agent));
            kinds[agent.archetype()->name()] = scene.color_of(agent);
        }
    }
    for (const wits::Agent& agent : simulation.agents()) {
        if (is_sparse && agent.is_alive()) {
            draw.text(simulation.world().find(agent.id())->position, scene.name_of(agent),
                      scene.color_of(agent));
        }
    }
    for (const auto& [name, color] : kinds) {
        canvas.add_legend(name, Symbol::point, color);
    }
    const auto has_probes = [](const wits::Agent& agent) { return !agent.probes().empty(); };
    if (is_detailed &&
        std::any_of(simulation.agents().begin(), simulation.agents().end(), has_probes)) {
        using wits::Emotion;
        canvas.add_legend("neutral probe or object", Symbol::line,
                          wits::color_of(Emotion::neutral));
        canvas.add_legend("positive", Symbol::line, wits::color_of(Emotion::positive));
        canvas.add_legend("negative", Symbol::line, wits::color_of(Emotion::negative));
    }
    if (shows_senses) {
        canvas.add_legend("field of view", Symbol::area, wits::palette::blue.with_alpha(45));
    }
}

/// One entry for each kind of marker that the level has.
void add_level_legend(const scenes::MeshLevel& level, wits::SvgCanvas& canvas) {
    using Kind = scenes::Marker::Kind;
    namespace palette = wits::palette;
    std::map<std::string, std::pair<Symbol, wits::Color>> entries;
    for (const scenes::Marker& marker : level.markers) {
        if (marker.kind == Kind::area) {
            entries["costly area"] = {Symbol::area, palette::orange.with_alpha(60)};
        } else if (marker.kind == Kind::obstacle) {
            entries["obstacle"] = {Symbol::area, palette::obstacle};
        } else if (marker.access.is_locked) {
            entries["locked door"] = {Symbol::area, palette::red};
        } else if (marker.access != wits::AccessRule{}) {
            entries["door for guards"] = {Symbol::area, palette::orange.with_alpha(170)};
        } else {
            entries["open door or link"] = {Symbol::line, palette::green};
        }
    }
    canvas.add_legend("navmesh", Symbol::area, palette::navmesh);
    canvas.add_legend("stairs or slope", Symbol::area, palette::slope);
    for (const auto& [label, look] : entries) {
        canvas.add_legend(label, look.first, look.second);
    }
}

std::size_t floor_of_first_agent(const wits::Simulation& simulation, const wits::Floors& floors) {
    const std::span<const wits::Agent> agents = simulation.agents();
    const wits::Entity* body = agents.empty() ? nullptr : simulation.world().find(agents[0].id());
    return body != nullptr ? floors.floor_of(body->position) : 0;
}

} // namespace

wits::SvgCanvas draw_run(const scenes::Scene& scene, const Chronicle& chronicle, std::string title,
                         std::optional<std::size_t> floor) {
    const wits::Floors floors(scene.simulation().world());
    const std::size_t shown = floor.value_or(floor_of_first_agent(scene.simulation(), floors));
    if (floors.count() > 1) {
        title += fmt::format(", floor {} of {}", shown + 1, floors.count());
    }
    wits::SvgSettings frame = frame_for(scene, chronicle, std::move(title));
    const scenes::Chart chart = scene.chart();
    const glm::vec3 chart_corner(frame.low.x, frame.high.y, 0);
    frame.high.y += chart.series.empty() ? 0 : (frame.high.x - frame.low.x) / 4;
    wits::SvgCanvas canvas(frame);
    wits::FloorCanvas one_floor(canvas, floors, {.floor = shown});
    wits::draw_level(scene.simulation().world(), one_floor);
    scene.draw_scenery(one_floor);
    draw_trails(scene, chronicle, canvas, one_floor);
    scene.draw_props(one_floor);
    draw_agents(scene, canvas, one_floor);
    if (scene.mesh_level() != nullptr) {
        add_level_legend(*scene.mesh_level(), canvas);
    }
    if (!chart.series.empty()) {
        const std::array backdrop{chart_corner, glm::vec3(frame.high.x, chart_corner.y, 0),
                                  frame.high, glm::vec3(chart_corner.x, frame.high.y, 0)};
        canvas.polygon(backdrop, {255, 255, 255});
        draw_chart(chart, chart_corner, frame.high, canvas);
    }
    return canvas;
}

} // namespace demo
