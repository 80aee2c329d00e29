#include "demo/chronicle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace demo {
namespace {

constexpr std::size_t story_length = 12;

// In the scene's unit. A move longer than a leap in one tick is a teleport, and leaves no trail.
constexpr float trail_spacing = 0.4F;
constexpr float leap = 1.5F;

std::size_t variety_of(const Chronicle::Life& life) {
    std::set<wits::Tag> kinds;
    for (const Chronicle::Moment& moment : life.moments) {
        kinds.insert(moment.beat->kind);
    }
    return kinds.size();
}

/// A cell of a grid, or a point of a 3D level with its height second, as an OBJ file has it.
std::string place_text(glm::vec3 at, bool has_height) {
    if (has_height) {
        return fmt::format("{:<14}", fmt::format("({}, {}, {})", std::lround(at.x),
                                                 std::lround(at.z), std::lround(at.y)));
    }
    return fmt::format("({:.0f}, {:.0f})", std::floor(at.x), std::floor(at.y));
}

} // namespace

void Chronicle::observe() {
    const wits::Simulation& simulation = scene_.simulation();
    for (const wits::Agent& agent : simulation.agents()) {
        const wits::Entity* body = simulation.world().find(agent.id());
        if (body == nullptr) {
            continue;
        }
        Life& life = lives_[agent.id()];
        if (life.name.empty()) {
            life.name = scene_.name_of(agent);
        }
        extend_trail(life, body->position);
        for (const wits::Event& event : agent.events()) {
            count(agent, event.kind);
            for (const scenes::Beat& beat : scene_.beats()) {
                if (beat.kind == event.kind) {
                    note(life, beat, body->position, event.subject);
                }
            }
        }
    }
}

void Chronicle::count(const wits::Agent& agent, wits::Tag kind) {
    std::string_view name = agent.archetype()->tag_names().name_of(kind);
    for (const scenes::Beat& beat : scene_.beats()) {
        name = beat.kind == kind ? beat.name : name;
    }
    ++counts_[std::string(name)];
}

void Chronicle::note(Life& life, const scenes::Beat& beat, glm::vec3 position,
                     wits::EntityId subject) const {
    const std::string_view name = beat.words.ends_with(':') ? scene_.name_of_thing(subject) : "";
    const bool is_news = life.moments.empty() || life.moments.back().beat != &beat ||
                         life.moments.back().subject != name;
    if (is_news && !beat.words.empty() && life.moments.size() < story_length) {
        life.moments.push_back({scene_.simulation().now(), &beat, position, name});
    }
    if (!beat.activity.empty()) {
        if (!life.trails.empty()) {
            life.trails.back().points.push_back(position);
        }
        life.trails.push_back({&beat, {position}});
    }
}

void Chronicle::extend_trail(Life& life, glm::vec3 position) const {
    if (life.trails.empty()) {
        return;
    }
    const scenes::Beat* activity = life.trails.back().activity;
    const float moved = wits::math::distance(life.trails.back().points.back(), position);
    if (scene_.simulation().now() < trails_from_) {
        life.trails = {{activity, {position}}};
    } else if (moved > leap) {
        life.trails.push_back({activity, {position}});
    } else if (moved > trail_spacing) {
        life.trails.back().points.push_back(position);
    }
}

std::string Chronicle::story() const {
    const auto hero =
        std::max_element(lives_.begin(), lives_.end(), [](const auto& a, const auto& b) {
            return variety_of(a.second) < variety_of(b.second);
        });
    std::multimap<double, std::string> lines;
    for (const auto& [id, life] : lives_) {
        if (id != hero->first && !scene_.tells_of_everyone()) {
            continue;
        }
        for (const Moment& moment : life.moments) {
            const std::string place = place_text(moment.position, scene_.mesh_level() != nullptr);
            const std::string_view words = moment.beat->words;
            const std::string thing =
                moment.subject.empty() ? "" : fmt::format(" the {}", moment.subject);
            lines.emplace(moment.time, fmt::format("{:7.1f} s  {:<10} {} {}{}\n", moment.time,
                                                   place, life.name, words, thing));
        }
    }
    std::string text;
    for (const auto& [time, line] : lines) {
        text += line;
    }
    return text;
}

std::vector<std::string> latest_happenings(const scenes::Scene& scene) {
    std::vector<std::string> texts;
    for (const wits::Agent& agent : scene.simulation().agents()) {
        for (const wits::Event& event : agent.events()) {
            for (const scenes::Beat& beat : scene.beats()) {
                if (beat.kind == event.kind && !beat.words.empty()) {
                    const std::string thing =
                        fmt::format(" the {}", scene.name_of_thing(event.subject));
                    texts.push_back(fmt::format("{} {}{}", scene.name_of(agent), beat.words,
                                                beat.words.ends_with(':') ? thing : ""));
                }
            }
        }
    }
    return texts;
}

} // namespace demo
