// A thief sneaks toward a vault. The guard cannot see through walls, but it feels the floor shake.
// docs/tutorial.md goes through it.

#include <wits/decide/explanation.hpp>
#include <wits/sense/custom.hpp>
#include <wits/wits.hpp>

#include <array>
#include <cstdio>
#include <string>
#include <string_view>

namespace example_stealth {

namespace {

namespace bt = wits::bt;
using namespace wits::tasks;

constexpr float dt = 1.0F / 30;
constexpr int width = 16;
constexpr int height = 8;
constexpr std::array<std::string_view, height> level{
    // clang-format off
    "################",
    "#..............#",
    "#..............#",
    "#..##########..#",
    "#..............#",
    "#..............#",
    "#..............#",
    "################",
    // clang-format on
};

wits::Grid make_grid() {
    wits::Grid grid = wits::Grid::build(width, height).value();
    int y = 0;
    for (const std::string_view row : level) {
        int x = 0;
        for (const char letter : row) {
            if (letter == '#') {
                grid.set({x, y}, wits::Terrain::wall());
            }
            ++x;
        }
        ++y;
    }
    return grid;
}

// It feels a thief who moves nearby, also through a wall.
struct Floorboards {
    float range = 4;

    void sense(wits::Sensing& sensing) const {
        const auto feel = [&](wits::EntityId id, const wits::Entity& thing) {
            if (thing.tags.contains("thief") && thing.velocity != glm::vec3(0)) {
                sensing.detect(id, {.position = thing.position, .tags = {"creak"}});
            }
        };
        sensing.world().view().for_each_within(sensing.body().position, range, feel);
    }
};

// It only announces the arrest: the game decides what that does.
bool arrest(wits::AgentContext& self) {
    const wits::Track* thief = self.nearest_visible("thief");
    if (thief == nullptr) {
        return false;
    }
    self.emit({"arrest", thief->id, thief->entity.position});
    return true;
}

wits::Archetype make_guard() {
    const auto capture =
        bt::sequence(chase("thief", {.pace = 2, .reach = 1}), wits::action("arrest", arrest));
    const auto behavior = bt::reactive_selector(capture, search_for("thief", {.pace = 2}),
                                                search_for("creak", {.pace = 1.5F}),
                                                patrol({{3.5F, 1.5F, 0}, {12.5F, 1.5F, 0}}));
    return wits::ArchetypeBuilder("guard")
        .sight({.range = 8, .field_of_view = wits::degrees(110)})
        .sense(wits::make_sense("floorboards", Floorboards{}, /*interval*/ 0.5F))
        .movement({.speed = 1.5F})
        .behavior(behavior.named("guard"))
        .build()
        .value();
}

// The game's own state, which goes into a save with the simulation's.
struct Game {
    wits::EntityId thief;
    bool is_caught = false;

    void fields(wits::Archive& archive) { archive(thief, is_caught); }
};

// One frame. The thief tiptoes east along the south room, and hides in its far corner.
void step(wits::Simulation& sim, Game& game, const wits::Agent& guard) {
    const glm::vec3 position = sim.world().find(game.thief)->position;
    const glm::vec3 velocity(position.x < 11 ? 1 : 0, 0, 0);
    sim.world().move(game.thief, position + velocity * dt);
    sim.world().set_velocity(game.thief, velocity);

    sim.update(dt);
    wits::move_bodies(sim);

    for (const wits::Event& event : guard.events()) {
        if (event.kind == wits::Tag("arrest")) {
            game.is_caught = true;
        }
    }
}

// Prints the guard's task whenever that changes.
void narrate(const wits::Agent& guard, std::string& doing) {
    const wits::Explanation why = guard.explain();
    if (!why.active.empty() && why.active.front() != doing) {
        doing = why.active.front();
        std::printf("%4.1f s  %s\n", guard.now(), doing.c_str());
    }
}

} // namespace

int run() {
    wits::Simulation sim({.seed = 1});
    sim.world().set_grid(make_grid());

    Game game;
    game.thief = sim.world().add({.position = {4.5F, 4.5F, 0}, .tags = {"thief"}}).value();
    const wits::Agent guard = sim.spawn(make_guard(), {.position = {12.5F, 1.5F, 0}}).value();
    guard.set_tracing(true);

    std::string doing;
    while (doing.find("creak") == std::string::npos && guard.now() < 60) {
        step(sim, game, guard);
        narrate(guard, doing);
    }
    std::printf("\nWhy did it leave its round?\n%s\n", to_string(guard.explain()).c_str());
    const wits::SaveData save = sim.save(game).value();

    const auto play_to_the_end = [&] {
        while (!game.is_caught && guard.now() < 60) {
            step(sim, game, guard);
            narrate(guard, doing);
        }
        std::printf("%4.1f s  The thief %s.\n", guard.now(),
                    game.is_caught ? "is arrested" : "gets away");
        return sim.state_hash(game);
    };
    const auto first_ending = play_to_the_end();

    std::puts("\nThe player loads the save, and does the same again.");
    sim.load(save, {}, game).value();
    const bool is_same = play_to_the_end() == first_ending;
    std::puts(is_same ? "It ends the same, to the bit." : "It ends differently!");
    return is_same && game.is_caught ? 0 : 1;
}

} // namespace example_stealth
