// A game of tag in which everyone's senses are noisy. The runners dash for cover, and the chaser
// cuts them off by prediction, or searches by belief. The host only moves bodies, and sends a
// runner who is tagged to a new place.

#include "scenes/places.hpp"
#include "scenes/scene.hpp"

#include <wits/debug/draw.hpp>
#include <wits/io/moving_ai.hpp>

#include <array>

namespace scenes {
namespace {

using namespace wits;
using namespace wits::tasks;

constexpr std::string_view playground = R"(type octile
height 24
width 40
map
@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@
@......................................@
@......................................@
@....@@@....................@@@@.......@
@....@@@........@@@.........@@@@.......@
@...............@@@....................@
@...............@@@....................@
@......................................@
@......................................@
@...................................@..@
@.......@@..............@@@.........@..@
@.......@@..............@@@.........@..@
@.......@@.............................@
@.......@@.............................@
@......................................@
@......................................@
@................@@@@..........@@......@
@................@@@@..........@@......@
@...@@@........................@@......@
@...@@@................................@
@......................................@
@......................................@
@......................................@
@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@
)";

constexpr Noise blurry{.position = {0.05F, 0.02F}, .velocity = {0.1F, 0.02F}};
constexpr float runner_speed = 3;

/// What the players know of the playground.
struct Ground {
    Grid grid;
    std::vector<glm::vec3> spots;
};

AgentTask stroll(const std::shared_ptr<const Ground>& ground, Key<glm::vec3> goal) {
    return roam({ground, &ground->spots}, goal, 0.7F);
}

/// A spot that the chaser cannot see. A runner is slower, so it dodges sideways and not straight
/// away.
glm::vec3 best_cover(const Ground& ground, glm::vec3 position, glm::vec3 chaser) {
    const auto drawback = [&](glm::vec3 spot) {
        const float toward =
            math::dot(math::direction_of(spot - position), math::direction_of(chaser - position));
        const float penalty = (ground.grid.blocks_sight(chaser, spot) ? 0.0F : 30.0F) +
                              (toward > 0.3F ? 60.0F : 0.0F);
        return penalty + std::abs(math::distance(position, spot) - 20) +
               math::unfused(30 * std::abs(toward));
    };
    return *std::min_element(ground.spots.begin(), ground.spots.end(),
                             [&](glm::vec3 a, glm::vec3 b) { return drawback(a) < drawback(b); });
}

Result<Archetype> make_runner(const std::shared_ptr<const Ground>& ground) {
    BlackboardLayout layout;
    const auto goal = layout.add<glm::vec3>("goal");
    const auto choose_cover = [=](AgentContext& self) {
        const glm::vec3 chaser = self.nearest_visible("chaser")->entity.position;
        self.set(goal, best_cover(*ground, self.body().position, chaser));
    };
    const auto lie_low = bt::race(bt::wait(5), bt::retry(sees("chaser")));
    const auto hide =
        bt::sequence(sees("chaser"), choose_cover, emit("hide"), move_to(goal), lie_low);
    return ArchetypeBuilder("runner")
        .sight(
            {.range = 10, .field_of_view = degrees(300), .notices = {"chaser"}, .interval = 0.1F})
        .noise(blurry)
        .reaction_time(0.2F)
        .movement({.speed = runner_speed})
        .blackboard(layout)
        .behavior(bt::reactive_selector(hide, bt::sequence(emit("stroll"), stroll(ground, goal))))
        .decision_interval(0.1F)
        .build();
}

Result<Archetype> make_chaser(const std::shared_ptr<const Ground>& ground, bool predicts) {
    BlackboardLayout layout;
    const auto goal = layout.add<glm::vec3>("goal");
    const auto touch = [](AgentContext& self) {
        const Track* runner = self.nearest_visible("runner");
        self.emit({"tag", runner->id, runner->entity.position});
    };
    const auto pursue = predicts ? cut_off("runner", {.reach = 1}) : chase("runner", {.reach = 1});
    const auto hunt = bt::sequence(emit("cut_off"), pursue, touch);
    const auto let_go = [](AgentContext& self) {
        while (const Track* gone = self.latest_lost()) {
            self.mark_searched(gone->id);
        }
    };
    const auto catch_breath = bt::sequence(happened("tag"), bt::wait(0.5F), let_go);
    const auto search =
        bt::sequence(lost("runner"), emit("search"), search_by_belief({.patience = 8}));
    return ArchetypeBuilder("chaser")
        .sight(
            {.range = 14, .field_of_view = degrees(150), .notices = {"runner"}, .interval = 0.1F})
        .memory({.track_duration = 3})
        .noise(blurry)
        .prediction({.spread = 0.5F, .learns = true})
        .belief({.about = "runner", .speed = runner_speed, .side = 25})
        .movement({.speed = 3.8F})
        .blackboard(layout)
        .behavior(bt::reactive_selector(catch_breath, bt::reactive_sequence(sees("runner"), hunt),
                                        search, bt::sequence(emit("roam"), stroll(ground, goal))))
        .decision_interval(0.1F)
        .build();
}

class TagScene final : public Scene {
public:
    explicit TagScene(const Options& options) : Scene(options), random_(options.seed) {}

    Result<void> populate(const Options& options, bool predicts) {
        auto ground = std::make_shared<Ground>(
            Ground{options.map != nullptr ? *options.map : parse_map(playground).value(), {}});
        const std::vector<Cell> area = Places(ground->grid).anywhere(800, random_);
        if (area.empty()) {
            return Error(ErrorCode::invalid_value, "the map has no walkable cell");
        }
        for (int i = 0; i < 60; ++i) {
            ground->spots.push_back(ground->grid.center_of(pick(area, random_)));
        }
        ground_ = ground;
        simulation().world().set_grid(ground->grid);
        decorate({
            {Decor::Kind::floor, {1, 1}, {38, 22}, paint::grass},
            {Decor::Kind::solids, {0, 0}, {39, 23}, paint::hedge},
        });
        chaser_ = spawn(make_chaser(ground_, predicts).value(), ground->spots.front(), 0);
        const Archetype runner = make_runner(ground_).value();
        for (int number = 1; number <= options.agents.value_or(3); ++number) {
            spawn(runner, spot_away_from_chaser(), number);
        }
        return {};
    }

    void respond() override {
        move_bodies(simulation());
        World& world = simulation().world();
        for (const Event& event : simulation().find(chaser_).events()) {
            if (event.kind == Tag("tag")) {
                world.move(event.subject, spot_away_from_chaser());
                simulation().find(event.subject).stop();
            }
        }
    }

    void fields(Archive& archive) override { archive(random_); }

    std::span<const Beat> beats() const override {
        static constexpr std::array beats{
            Beat{"stroll", "strolls", "runner strolls", palette::ink.with_alpha(50)},
            Beat{"hide", "sees the chaser and dashes for cover", "runner hides", palette::green},
            Beat{"roam", "looks for a runner", "chaser roams", palette::sky},
            Beat{"search", "loses it, and searches where it most likely is", "searches",
                 palette::purple},
            Beat{"cut_off", "sees a runner and heads it off", "cuts off", palette::red},
            Beat{"tag", "tags it"},
        };
        return beats;
    }

    std::string name_of(const Agent& agent) const override {
        const Entity* body = simulation().world().find(agent.id());
        return agent.id() == chaser_ ? "chaser" : "runner " + std::to_string(body->host_id);
    }

    Color color_of(const Agent& agent) const override {
        return agent.id() == chaser_ ? palette::red : palette::green;
    }

private:
    EntityId spawn(const Archetype& kind, glm::vec3 position, int number) {
        const Entity body{.position = position,
                          .radius = 0.35F,
                          .tags = {kind.name()},
                          .host_id = static_cast<std::uint64_t>(number)};
        return simulation().spawn(kind, body)->id();
    }

    glm::vec3 spot_away_from_chaser() {
        const glm::vec3 chaser = simulation().world().find(chaser_)->position;
        glm::vec3 spot = pick(ground_->spots, random_);
        for (int tries = 0; tries < 16 && math::distance(spot, chaser) < 15; ++tries) {
            spot = pick(ground_->spots, random_);
        }
        return spot;
    }

    Random random_;
    std::shared_ptr<const Ground> ground_;
    EntityId chaser_;
};

} // namespace

Result<std::unique_ptr<Scene>> create_tag_with(const Options& options, bool predicts) {
    return populated<TagScene>(options, predicts);
}

Result<std::unique_ptr<Scene>> create_tag(const Options& options) {
    return create_tag_with(options, true);
}

} // namespace scenes
