#pragma once

#include "support/counting_games.hpp"

#include <wits/decide/goap.hpp>
#include <wits/decide/search_tasks.hpp>
#include <wits/decide/state_machine.hpp>
#include <wits/decide/utility.hpp>
#include <wits/mind/decider.hpp>
#include <wits/wits.hpp>

#include <vector>

// A small simulation with every faculty and every kind of decider, for its saves. The stored saves
// in tests/data/version1_saves are of these archetypes, so their settings and tasks must stay.

namespace testing {

namespace town {

using namespace wits;
using namespace wits::tasks;

/// As any of the host's types must, it copes with whatever a save holds.
struct Sum {
    struct Graph : Doubling {
        void neighbors(Node node, auto visit) const {
            Doubling::neighbors(std::max(node, 0), visit);
        }
    };
    static Graph graph(const AgentContext& /*self*/) { return {{20}}; }
    static std::int32_t start(const AgentContext& /*self*/) { return 3; }
    static TaskStatus carry_out(AgentContext& /*self*/, Step& /*step*/, int /*from*/, int /*to*/) {
        return TaskStatus::success;
    }
};

struct Match {
    struct Game : Matches {
        static State play(State state, Move count) {
            return Matches::play({std::max(state.left, 0), state.is_mine}, std::max(count, 1));
        }
    };
    static Game game(const AgentContext& /*self*/) { return {}; }
    static Matches::State start(const AgentContext& /*self*/) { return {9}; }
    static TaskStatus carry_out(AgentContext& /*self*/, Step& /*step*/, int /*count*/) {
        return TaskStatus::success;
    }
};

/// Every way ends in a link.
class Ferry final : public Pathfinder {
    PathfinderAnswer find_path(const PathfinderQuery& query, Waypoints& waypoints) override {
        waypoints.push_back(query.from + glm::vec3(0.5F, 0, 0));
        return {.link = Link{waypoints.back(), query.to}};
    }
    std::size_t find_edges(glm::vec3 /*position*/, float /*range*/,
                           std::span<Edge> edges) override {
        edges[0] = {{0, 0, 0}, {12, 0, 0}, true};
        return 1;
    }
};

inline ArchetypeBuilder citizen(const char* name) {
    return ArchetypeBuilder(name)
        .sight({.range = 7, .field_of_view = degrees(200)})
        .movement({.speed = 2, .patience = 0.5F})
        .memory({.tracks = 3, .sounds = 2});
}

inline ArchetypeBuilder guard() {
    BlackboardLayout layout;
    Route round;
    round.add({1.5F, 6.5F, 0});
    round.add({10.5F, 1.5F, 0});
    const auto route = layout.add("route", round);
    layout.add("health", 1.0F);
    return citizen("guard")
        .sight({.range = 7, .alert_interval = 0.05F, .samples = 3, .rays = 6, .reuse = 0.2F})
        .hearing({.radius = 9})
        .awareness({.rise_time = 0.2F})
        .noise({.position = {0.05F}})
        .reaction_time(0.1F)
        .feelings({{Emotion::negative, "thief"}})
        .forgetting()
        .prediction({.spread = 1, .learns = true})
        .belief({.about = "thief", .speed = 2, .side = 5})
        .caution({.radius = 2})
        .blackboard(layout)
        .behavior(bt::reactive_selector(
            bt::timeout(1, cut_off("thief")), bt::cooldown(2, search_by_belief({.patience = 1})),
            search_for("thief", {.look_time = 0.3F}),
            bt::cooldown(3, bt::timeout(1, investigate())), patrol(route, {.pause = 0.2F})));
}

inline ArchetypeBuilder keeper() {
    const auto call = [](AgentContext& self) { self.emit_sound({"call"}, 1, true); };
    return citizen("keeper")
        .probes({.radius = 5,
                 .remembers = {"bread"},
                 .interval = 0.2F,
                 .settle_time = 0.1F,
                 .probes = 2,
                 .objects = 3,
                 .views = 2})
        .talk({.range = 20, .distortion = 0.1F})
        .sense(smell({.radius = 6}))
        .coordination()
        .avoidance()
        .behavior(fsm::machine(fsm::state(
            "day",
            fsm::state("work", fsm::state("sniff").run(follow_clues("smell")).after(0.7F, "check"),
                       fsm::state("check")
                           .run(bt::selector(inspect_change(), flock("keeper", {.spacing = 1})))
                           .after(1, "sniff"))
                .history(fsm::History::deep)
                .on_update(talk_to("keeper"))
                .on("hello", "chat")
                .after(1.3F, "chat"),
            fsm::state("chat")
                .on_enter(broadcast("hello", 20))
                .on_exit(call)
                .run(wander())
                .after(0.3F, "work"))));
}

inline ArchetypeBuilder porter() {
    return citizen("porter")
        .movement({.speed = 2, .max_waypoints = 3, .shares_paths = true})
        .avoidance()
        .coordination()
        .decision_interval(0.15F)
        .behavior(utility::choose(
            utility::option("fetch", claiming_target(bt::timeout(1, move_to_target())))
                .for_each(inputs::each_in_sight("bread"))
                .consider(inputs::distance_to_target(), Curve::falloff(5))
                .cooldown(3),
            utility::option("leave",
                            bt::selector(move_to({11.5F, 7.5F, 0}), move_to({10.5F, 1.5F, 0})))
                .weight(0.01F)));
}

inline ArchetypeBuilder trader(const Archetype& child) {
    const auto breed = [child](AgentContext& self) { self.request_spawn(child, {}); };
    const auto ponder = bt::parallel(
        a_star_task("sum", Sum{}, {.budget = 2, .max_nodes = 64}),
        minimax_task("match", Match{}, {.budget = 5, .max_moves = 60, .max_nodes = 32}));
    const auto planner =
        goap::planner(goap::Settings{.budget = 1, .max_nodes = 32},
                      goap::fact("sees_bread", inputs::in_sight("bread")),
                      goap::kept_fact("coins", 0), goap::kept_fact("stock"),
                      goap::action("work", bt::random_choice({1, 1}, bt::wait(0.2F),
                                                             bt::repeat(2, bt::wait(0.1F))))
                          .gives(goap::add("coins", 1)),
                      goap::action("buy", bt::wait(0.2F))
                          .needs(goap::at_least("coins", 2))
                          .gives(goap::set("stock"), goap::add("coins", -2)),
                      goap::goal("eat", goap::is("sees_bread")),
                      goap::goal("trade", goap::is("stock"), goap::at_least("coins", 2)));
    return citizen("trader").behavior(
        bt::sequence(breed, bt::parallel(bt::repeat(ponder), bt::force_success(planner),
                                         patrol({{10.5F, 1.5F, 0}, {1.5F, 1.5F, 0}}))));
}

inline ArchetypeBuilder forager() {
    const auto eat = [](AgentContext& self) {
        self.mind().change("hunger", self.now() < 2 ? -0.1F : 0.1F);
    };
    return citizen("forager")
        .talk({.range = 20})
        .forgetting()
        .motives({{.name = "hunger", .level = 0.8F}, {.name = "curiosity", .level = 0.5F}})
        .instincts({{"eat", {"bread"}, "hunger", -0.25F}})
        .learning({.examples = 4, .rules = 4, .settle_time = 0.1F})
        .behavior(bt::sequence(
            bt::force_success(talk_to("forager")),
            mind::decider(mind::Settings{.budget = 1, .max_nodes = 16}, goap::kept_fact("washed"),
                          mind::behavior("wash", bt::wait(0.2F))
                              .on_self()
                              .restful()
                              .gives(goap::set("washed")),
                          mind::behavior("eat", bt::sequence(bt::wait(0.1F), eat))
                              .needs(goap::is("washed"))
                              .gives(goap::clear("washed")),
                          mind::approach(approach_target({.reach = 2})), mind::explore(wander()))));
}

} // namespace town

class Town {
public:
    static constexpr std::size_t trades = 5;

    /// With `is_patched` they have less room, other motives and other faculties.
    static std::vector<wits::Archetype> archetypes(bool is_patched = false) {
        const wits::Archetype child = wits::ArchetypeBuilder("child").build().value();
        std::vector<wits::Archetype> all;
        for (wits::ArchetypeBuilder builder :
             {town::guard().learned_map(), town::keeper(), town::porter(), town::trader(child),
              town::forager()}) {
            if (is_patched) {
                builder.memory({.tracks = 1, .sounds = 1})
                    .coordination({.claims = 1, .messages = 1})
                    .motives({{.name = "thirst"}, {.name = "hunger", .weight = 3}})
                    .learning({.examples = 2, .rules = 1});
            }
            all.push_back(builder.build().value());
        }
        all.push_back(child);
        return all;
    }

    /// The small budget keeps searches and fields under way for many ticks.
    explicit Town(bool has_ferry = false,
                  std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : sim({.world = {.max_sounds = 4, .max_scents = 4},
               .paths = {.max_nodes = 256, .flow_fields = 1},
               .budgets = {.paths = 8},
               .host = {.memory = memory, .pathfinder = has_ferry ? &ferry_ : nullptr}}) {}

    static wits::Grid grid_for(const wits::Archetype& kind) {
        wits::Grid grid = wits::Grid::build(12, 8).value();
        for (int y = 0; y < 6; ++y) {
            grid.set({6, y}, wits::Terrain::wall());
        }
        grid.set({10, 7}, wits::Terrain::wall());
        grid.set({11, 6}, wits::Terrain::wall());
        grid.set({3, 4}, {.cost = kind.name() == "trader" ? 1.0F : 3.0F});
        return grid;
    }

    /// Builds the level, with two agents of one kind.
    void settle(const wits::Archetype& kind) { settle(kind, grid_for(kind)); }

    void settle(const wits::Archetype& kind, const wits::Grid& grid) {
        wits::World& world = sim.world();
        world.set_grid(grid);
        world.set_walls(
            std::array{wits::Wall{{8, 3, 0}, {9, 4, 0}}, wits::Wall{{0, 5, 0}, {1, 5, 0}, 1}});
        world.set_zones(std::array{wits::Zone{{0, 6, 0}, {4, 8, 2}, {0.4F, 1}}});
        thief_ = world
                     .add({.position = {4.5F, 1.5F, 0},
                           .radius = 0.3F,
                           .tags = {"thief"},
                           .solid = true,
                           .host_id = 1})
                     .value();
        bread_ = world.add({.position = {3.5F, 2.5F, 0}, .tags = {"bread"}, .host_id = 2}).value();
        world
            .add({.position = {3.5F, 3.5F, 0},
                  .tags = {"bread", "moldy"},
                  .holder = thief_,
                  .hum = 1})
            .value();
        sim.spawn(kind, {.position = {1.5F, 2.5F, 0},
                         .radius = 0.3F,
                         .tags = {kind.name()},
                         .team = 1,
                         .host_id = 3})
            .value();
        sim.spawn(kind, {.position = {3, 1, 0},
                         .facing = {-1, 1, 0},
                         .radius = 0.7F,
                         .tags = {kind.name()},
                         .team = 1})
            .value();
        world.remove(world.add({}).value());
    }

    /// Between the ticks, the thief hides, the bread moves, and there are sounds and scents.
    void tick(float dt = 0.1F) {
        sim.update(dt);
        wits::move_bodies(sim);
        wits::World& world = sim.world();
        if (sim.ticks() % 8 == 0) {
            world.move(thief_, {sim.ticks() % 32 == 0 ? 4.5F : 8.5F, 1.5F, 0});
            world.move(bread_, {sim.ticks() % 16 == 0 ? 3.5F : 4.5F, 2.5F, 0});
            world.emit_sound({.position = {2, 6, 0}, .tags = {"step"}, .maker = thief_});
            world.leave_scent({.position = {2, 4, 0}, .tags = {"thief"}});
        }
    }

    /// Loads any bytes. An error must change nothing, and what loads must run and save.
    /// Returns what it did wrong, or null.
    const char* withstand(std::span<const std::byte> save, std::span<const wits::Archetype> kinds) {
        const std::uint64_t before = sim.state_hash();
        if (!sim.load(save, {kinds}) && !sim.load_agent(save, {kinds})) {
            return sim.state_hash() == before ? nullptr : "a load that failed changed something";
        }
        for (const wits::Agent& agent : sim.agents()) {
            agent.set_tracing(save.size() % 2 == 0);
            if (save.size() % 3 == 0) {
                agent.update(0.1F); // With no publish in between.
            }
        }
        for (const float dt : {0.1F, 0.1F, 1.0F, 0.1F}) {
            tick(dt);
        }
        for (const wits::Agent& agent : sim.agents()) {
            static_cast<void>(to_string(agent.explain()));
        }
        sim.world().add({}).value();
        return sim.save() && sim.restore(sim.snapshot()) ? nullptr : "it cannot be saved again";
    }

private:
    town::Ferry ferry_;
    wits::EntityId thief_;
    wits::EntityId bread_;

public:
    wits::Simulation sim;
};

} // namespace testing
