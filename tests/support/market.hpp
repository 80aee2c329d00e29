#pragma once

#include "support/town.hpp"

#include <wits/decide/decision_tree.hpp>
#include <wits/sense/custom.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

// The game that wrote the saves in tests/data/version1_saves. It has all of the town's archetypes
// at once, and one more that keeps state in types of the game's own. It stands for a game that was
// written against release 0.1, so its archetypes and its `fields` functions must stay as they are.

namespace testing::market {

using namespace wits;
using namespace wits::tasks;

enum class Stance : std::uint8_t { calm, hurried };

struct Satchel {
    std::int32_t letters = 2;
    float weight = 0.5F;
    Stance stance = Stance::calm;
    Tag seal = "wax";
    void fields(Archive& archive) { archive(letters, weight, stance, seal); }
};

/// A task with a State of its own, which puts a letter into the satchel every seven ticks.
struct SortLetters {
    Key<Satchel> satchel;
    Key<EntityId> contact;

    struct State {
        std::uint32_t ticks = 0;
        std::array<float, 2> pile{};
        void fields(Archive& archive) { archive(ticks, pile); }
    };

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        state.pile[state.ticks % 2] += step.random().uniform(0, 1);
        if (++state.ticks < 7) {
            return TaskStatus::running;
        }
        const std::int32_t letters = self.get(satchel).letters + 1;
        self.set(satchel, {letters, state.pile[0], Stance::hurried, "ink"});
        if (const Track* track = self.nearest_visible()) {
            self.set(contact, track->id);
            self.set_feeling({.emotion = Emotion::positive, .object = track->id});
        }
        return TaskStatus::success;
    }
};

/// A sense with a State of its own, whose clue grows stronger with each use.
struct Hunch {
    struct State {
        std::uint16_t uses = 0;
        void fields(Archive& archive) { archive(uses); }
    };

    static void sense(Sensing& sensing, State& state) {
        sensing.report({.position = {2, 7, 0}, .strength = static_cast<float>(++state.uses)});
    }
};

inline ArchetypeBuilder courier() {
    BlackboardLayout layout;
    const auto satchel = layout.add<Satchel>("satchel");
    const auto contact = layout.add<EntityId>("contact");
    const auto has_letters = [=](AgentContext& self) { return self.get(satchel).letters % 3 == 0; };
    const auto hand_over = [=](AgentContext& self) { self.set(satchel, {.letters = 1}); };
    return town::citizen("courier")
        .hearing({.radius = 9, .muffling = 0.5F})
        .sense(make_sense("hunch", Hunch{}, 0.3F))
        .feelings({})
        .coordination()
        .avoidance()
        .blackboard(layout)
        .behavior(decision::branch(
            has_letters,
            claiming(Claim{.name = "road"},
                     bt::sequence(move_to({9.5F, 1.5F, 0}), move_to({2.5F, 4.5F, 0}), hand_over)),
            make_task("sort_letters", SortLetters{satchel, contact})));
}

inline std::vector<Archetype> archetypes(bool is_on_grid) {
    const Archetype child = ArchetypeBuilder("child").build().value();
    std::vector<Archetype> all;
    for (const ArchetypeBuilder& builder :
         {is_on_grid ? town::guard().learned_map() : town::guard(), town::keeper(), town::porter(),
          town::trader(child), town::forager(), courier()}) {
        all.push_back(builder.build().value());
    }
    all.push_back(child);
    return all;
}

/// The host's own state.
struct Ledger {
    EntityId thief;
    EntityId bread;
    std::vector<std::uint32_t> arrivals; ///< The tick of each.
    std::string title = "market day";
    void fields(Archive& archive) { archive(thief, bread, arrivals, title); }
};

/// The game. Its level is the town's grid, or else the navmesh that it is given.
class Market {
public:
    static constexpr float dt = 0.1F;

    /// The ticks after which the stored saves were written.
    static constexpr std::array<std::uint64_t, 4> saved_ticks{4, 13, 34, 59};

    /// The small budgets keep searches under way, and agents waiting, for many ticks.
    explicit Market(Pathfinder* navmesh)
        : kinds(archetypes(navmesh == nullptr)),
          sim({.seed = 11,
               .paths = {.max_nodes = 256, .flow_fields = 1},
               .budgets = {.paths = 24, .rays = 60, .planning = 12},
               .host = {.pathfinder = navmesh}}) {}

    /// Builds the level, with two agents of each archetype.
    void populate() {
        World& world = sim.world();
        if (world.pathfinder() == nullptr) {
            world.set_grid(Town::grid_for(kinds[0]));
        }
        world.set_walls(std::array{Wall{{6.5F, 0, 0}, {6.5F, 6, 0}}}).value();
        world.set_zones(std::array{Zone{{0, 6, 0}, {4, 8, 2}, {0.4F, 1}}}).value();
        ledger.thief = *world.add({.position = {4.5F, 1.5F, 0}, .tags = {"thief"}, .host_id = 1});
        ledger.bread = *world.add({.position = {3.5F, 2.5F, 0}, .tags = {"bread"}, .host_id = 2});
        world.add({.position = {3.5F, 3.5F, 0}, .tags = {"bread", "moldy"}, .hum = 1}).value();
        for (std::size_t i = 0; i < 2 * (kinds.size() - 1); ++i) {
            const std::size_t kind = i / 2;
            const glm::vec3 place{i % 2 == 0 ? 1.25F : 2.25F, 1.25F + static_cast<float>(kind), 0};
            const Agent agent = *sim.spawn(kinds[kind], {.position = place,
                                                         .radius = 0.25F,
                                                         .tags = {kinds[kind].name()},
                                                         .team = 1,
                                                         .host_id = 10 + i});
            agent.set_detail({.interval = i == 5 ? 0.5F : 0}).value();
        }
    }

    /// Between the ticks, the thief hides, the bread moves, and there are sounds and scents.
    void tick() {
        sim.update(dt).value();
        move_bodies(sim);
        for (const Agent& agent : sim.agents()) {
            for (const Event& event : agent.events()) {
                if (event.kind == events::arrived) {
                    ledger.arrivals.push_back(static_cast<std::uint32_t>(sim.ticks()));
                }
            }
        }
        World& world = sim.world();
        if (sim.ticks() % 11 == 0) {
            world.move(ledger.thief, {sim.ticks() % 44 == 0 ? 4.5F : 8.5F, 1.5F, 0});
            world.move(ledger.bread, {sim.ticks() % 22 == 0 ? 3.5F : 4.5F, 2.5F, 0});
            world.emit_sound({.position = {2, 6, 0}, .tags = {"step"}, .maker = ledger.thief});
            world.leave_scent({.position = {2, 4, 0}, .tags = {"thief"}});
        }
    }

    std::vector<Archetype> kinds;
    Simulation sim;
    Ledger ledger;
};

} // namespace testing::market
