#pragma once

#include "scenes/cast.hpp"
#include "scenes/player.hpp"
#include "scenes/scenery.hpp"

#include <wits/wits.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scenes {

struct MeshLevel;

struct Options {
    std::uint64_t seed = 1;
    std::optional<int> agents{};     ///< The scene's own number, if empty.
    const wits::Grid* map = nullptr; ///< The scene's own level, if null.
    wits::HostHooks host{};
    double seconds = 60;      ///< That the story takes, for a scene whose world changes on the way.
    std::string characters{}; ///< A folder of archetype files, in place of the built-in ones.
    MeshLevel* mesh = nullptr; ///< A 3D level for the guard scene, which must outlive that.
};

/// A kind of event that is worth telling.
struct Beat {
    std::string_view name;  ///< Of the event's kind.
    std::string_view words; ///< Follow the agent's name. After a colon comes the subject's.
    /// If the event starts an activity: its name, and the color of the trail until the next one.
    std::string_view activity{};
    wits::Color color{};
    wits::Tag kind = name;
};

/// Shares from 0 to 1, over equal periods of a run.
struct Chart {
    struct Series {
        std::string_view name;
        wits::Color color;
        std::vector<std::optional<float>> shares{};
    };

    std::string title{};
    double seconds = 0;
    std::vector<Series> series{};
};

/// A rectangle on the ground.
struct Bounds {
    glm::vec3 low{0};
    glm::vec3 high{0};
};

/// A small game that hosts a Simulation, as the demo and the tests both run it.
class Scene {
public:
    static constexpr float dt = 1.0F / 60;

    explicit Scene(const Options& options, const wits::SimulationSettings& settings = {})
        : simulation_(with_options(settings, options)), cast_(options.characters),
          has_own_level_(options.map == nullptr) {}
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene() = default;

    wits::Simulation& simulation() { return simulation_; }
    const wits::Simulation& simulation() const { return simulation_; }

    /// It is empty if the scene builds its archetypes in C++.
    Cast& cast() { return cast_; }

    void tick() {
        simulation_.update(dt).value();
        respond();
    }

    /// The host's half of a tick: carries out the agents' intents and events.
    virtual void respond() = 0;

    /// The host's own state.
    virtual void fields(wits::Archive& archive) = 0;

    /// The trails of later ones are drawn over those of earlier ones.
    virtual std::span<const Beat> beats() const = 0;
    virtual std::string name_of(const wits::Agent& agent) const = 0;
    virtual wits::Color color_of(const wits::Agent& agent) const = 0;

    virtual std::string_view name_of_thing(wits::EntityId /*id*/) const { return {}; }

    /// Null if it plays on a grid.
    virtual const MeshLevel* mesh_level() const { return nullptr; }

    /// All that a picture of the whole level shows.
    Bounds bounds() const;

    /// Otherwise the story is that of the agent with the most varied run.
    virtual bool tells_of_everyone() const { return false; }

    /// Whether cones and predictions belong in its picture.
    virtual bool shows_senses() const { return true; }

    /// The things in the level that are not agents.
    virtual void draw_props(wits::DebugDraw& /*draw*/) const {}

    void draw_scenery(wits::DebugDraw& draw) const;

    /// The name of an agent or a thing, or nothing.
    std::string name_of_entity(wits::EntityId id) const;

    /// Empty if the user can only watch.
    virtual std::string_view how_to_play() const { return {}; }

    /// Call it before each tick of a game that is played.
    virtual void play(const Controls& /*controls*/) {}

    /// The body that the user steers, or the default id.
    virtual wits::EntityId player() const { return {}; }
    virtual std::string progress_of_play() const { return {}; }

    /// What the run has come to.
    virtual std::string epilogue() const { return {}; }
    virtual Chart chart() const { return {}; }

    std::uint64_t state_hash() const { return simulation_.state_hash(*this); }

protected:
    /// It has no effect on a level that is not the scene's own.
    void decorate(std::vector<Decor> decor) { decor_ = has_own_level_ ? std::move(decor) : decor_; }

private:
    static wits::SimulationSettings with_options(wits::SimulationSettings settings,
                                                 const Options& options) {
        settings.seed = options.seed;
        settings.host = options.host;
        return settings;
    }

    wits::Simulation simulation_;
    Cast cast_;
    bool has_own_level_;
    std::vector<Decor> decor_;
};

/// Makes a scene, and calls its `populate(options, extras...)`.
template <class Kind, class... Extras>
wits::Result<std::unique_ptr<Scene>> populated(const Options& options, Extras... extras) {
    auto scene = std::make_unique<Kind>(options);
    if (auto ready = scene->populate(options, extras...); !ready) {
        return ready.error();
    }
    return std::unique_ptr<Scene>(std::move(scene));
}

struct SceneInfo {
    std::string_view name;
    std::string_view summary;
    wits::Result<std::unique_ptr<Scene>> (*create)(const Options& options);
    double seconds = 60; ///< That its story takes.
};

/// The first is the default. The tests of the library's promises run on every one.
std::span<const SceneInfo> all_scenes();

wits::Result<std::unique_ptr<Scene>> create_guard(const Options& options);
wits::Result<std::unique_ptr<Scene>> create_shop(const Options& options);
wits::Result<std::unique_ptr<Scene>> create_heist(const Options& options);
wits::Result<std::unique_ptr<Scene>> create_tag(const Options& options);
wits::Result<std::unique_ptr<Scene>> create_village(const Options& options);
wits::Result<std::unique_ptr<Scene>> create_personalities(const Options& options);
wits::Result<std::unique_ptr<Scene>> create_maze(const Options& options);
wits::Result<std::unique_ptr<Scene>> create_squads(const Options& options);
wits::Result<std::unique_ptr<Scene>> create_breach(const Options& options);
wits::Result<std::unique_ptr<Scene>> create_crowd(const Options& options);

/// The crowd of the benchmarks: its walkers remember props, and every capacity and budget is the
/// default.
wits::Result<std::unique_ptr<Scene>> create_default_crowd(const Options& options);

/// For comparison, its chaser can run straight at the runners instead.
wits::Result<std::unique_ptr<Scene>> create_tag_with(const Options& options, bool predicts);

} // namespace scenes
