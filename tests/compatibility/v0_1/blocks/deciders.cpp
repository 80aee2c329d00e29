// The blocks that are about deciders and searches.

#include "game.hpp"

namespace manual::deciders {

using namespace game;

void tree(float dt) {
    // behavior-trees.md, block 1
    struct Cat {
        bool hungry = false;
        int meals = 0;
    };

    namespace bt = wits::bt;
    auto tree = wits::Decider<Cat>::build(bt::reactive_selector(
        bt::sequence(wits::condition("hungry", [](const Cat& cat) { return cat.hungry; }),
                     bt::wait(2),
                     wits::action("eat", [](Cat& cat) { cat = {false, cat.meals + 1}; })),
        bt::wait(60).named("nap")));

    Cat cat;
    wits::Runner<Cat> runner(*tree, cat, /*seed*/ 42);
    wits::TaskStatus status = runner.update(dt);
}

struct Gun {
    float range = 0;

    void play(const char* sound);
    void stop_playing();
};

// behavior-trees.md, block 2
struct Reload {
    float seconds = 2;

    struct State {
        wits::Timer timer;
        void fields(wits::Archive& archive) { archive(timer); }
    };

    void enter(Gun& gun, wits::Step& step, State& state) const {
        state.timer.start(step);
        gun.play("reload");
    }
    wits::TaskStatus tick(Gun& gun, wits::Step& step, State& state) const {
        return state.timer.has_reached(step, seconds) ? wits::TaskStatus::success
                                                      : wits::TaskStatus::running;
    }
    void exit(Gun& gun, wits::Step& step, State& state, wits::ExitReason reason) const {
        gun.stop_playing();
    }
};

wits::Task<Gun> reload = wits::make_task("reload", Reload{.seconds = 1.5F});

void composite(const wits::Task<Gun>& stab, const wits::Task<Gun>& shoot) {
    // behavior-trees.md, block 3
    struct ByRange {
        static wits::TaskStatus tick(Gun& gun, wits::Step& step) {
            return step.run_child(gun.range < 2 ? 0 : 1);
        }
    };

    auto attack = wits::make_task("by_range", ByRange{}, stab, shoot);
}

struct Wizard {
    float health = 1;
    float distance = 0;
};

void inputs() {
    // deciders.md, block 1
    auto health = wits::input("health", &Wizard::health); // A field, or a const member function.
    auto is_hurt = wits::input("hurt", [](const Wizard& wizard) { return wizard.health < 0.3F; });
}

void written_tree(const wits::AgentTask& is_armed, const wits::AgentTask& attack,
                  const wits::AgentTask& flee, const Points& route) {
    using namespace wits::tasks;
    // deciders.md, block 2
    namespace decision = wits::decision;
    auto tactics =
        decision::branch(sees("intruder"), decision::branch(is_armed, attack, flee), patrol(route));
}

void learned_tree(const wits::Task<Soldier>& attack, const wits::Task<Soldier>& run_away) {
    namespace decision = wits::decision;
    // deciders.md, block 3
    wits::Result<decision::LearnedTree> tree = decision::learn(
        {"health", "armed"},
        {{{20, 1}, "flee"}, {{40, 1}, "fight"}, {{90, 1}, "fight"}, {{90, 0}, "flee"}},
        {.max_depth = 4});

    auto tactics = decision::follow(
        *tree, {wits::input("health", &Soldier::health), wits::input("armed", &Soldier::is_armed)},
        attack.named("fight"), run_away.named("flee"));
}

// search.md, block 1
struct Stairs {
    using Node = int; // Any type with == that an Archive can visit.
    using Cost = float;

    bool is_goal(Node step) const { return step == 100; }
    Cost estimate(Node step) const { return std::abs(100 - step) * 0.75F; }
    void neighbors(Node step, auto visit) const {
        visit(step + 1, 1.0F);
        visit(step + 2, 1.5F);
    }
};

void searches() {
    // search.md, block 2
    Stairs stairs;
    wits::AStar<Stairs> search({.max_nodes = 1000});
    search.start(stairs, 0);
    while (search.advance(stairs, /*budget*/ 20) == wits::SearchStatus::searching) {
        // Go on in the next frame.
    }
    std::vector<int> path;
    search.path(path);
    // search.md, block 3
    const std::vector<float> utilities{
        9, 2,  wits::forbidden, // Squad 0, for each of three targets.
        8, -1, 3};              // Squad 1.
    wits::Assignment assignment;
    assignment.start({.squads = 2, .targets = 3, .utilities = utilities}).value();
    assignment.advance();
    std::optional<std::size_t> target = assignment.target_of(1); // 2, for a total of 12.
}

struct Game {};
struct Table {};
using Rules = Stairs;
using Hero = Stairs::Node;

struct Chess {
    using State = int;
    using Move = int;

    wits::Turn turn(State state) const;
    void moves(State state, const std::function<void(Move)>& visit) const;
    State play(State state, Move move) const;
    double evaluate(State state) const;
};

// deciders.md, block 4
struct Player {
    Rules graph(const Game& game) const; // A graph for A*. It may be returned by reference.
    Hero start(const Game& game) const;
    wits::TaskStatus carry_out(Game& game, wits::Step& step, const Hero& from,
                               const Hero& to) const;
    std::string name_of(const Hero& from, const Hero& to) const; // Optional, for explanations.
};
auto play = wits::a_star_task("play", Player{}, {.budget = 64});

struct Opponent {
    Chess game(const Table& table) const; // A game for minimax.
    Chess::State start(const Table& table) const;
    wits::TaskStatus carry_out(Table& table, wits::Step& step, const Chess::Move& move) const;
};
auto reply = wits::minimax_task("reply", Opponent{}, {.max_depth = 4});

struct Shopper {
    int coins = 0;
    bool has_bread = false;
    float distance = 0;
};

void planning(const wits::Task<Shopper>& work, const wits::Task<Shopper>& walk,
              const wits::Task<Shopper>& buy) {
    // goap.md, block 1
    namespace goap = wits::goap;

    auto shopper = goap::planner(
        goap::fact("coins", &Shopper::coins), goap::fact("has_bread", &Shopper::has_bread),
        goap::kept_fact("at_shop"),

        goap::action("work", work).gives(goap::add("coins", 2), goap::clear("at_shop")).cost(5),
        goap::action("walk", walk).gives(goap::set("at_shop")).cost(&Shopper::distance),
        goap::action("buy", buy)
            .needs(goap::is("at_shop"), goap::at_least("coins", 3))
            .gives(goap::set("has_bread"), goap::add("coins", -3)),

        goap::goal("eat", goap::is("has_bread")));
    // goap.md, block 2
    wits::Result<goap::Domain> domain = goap::Domain::build({
        .facts = {{"has_bread"}, {"coins", goap::FactType::integer}},
        .actions = {{"work", 5, {}, {goap::add("coins", 2)}},
                    {"buy", 1, {goap::at_least("coins", 3)}, {goap::set("has_bread")}}},
        .goals = {{"eat", {goap::is("has_bread")}}},
    });

    goap::Search search(*domain);
    const std::array<std::int32_t, 2> facts{0, 1};
    search.start({.goal = 0, .facts = facts});
    while (search.advance(/*budget*/ 100) == wits::SearchStatus::searching) {
    }
    // search.plan() is {0, 1}, and search.cost() is 6.
}

void lone_mind() {
    // mind.md, block 5
    auto species = wits::Species::build(
        {.motives = {{.name = "hunger", .level = 0.5F}}, .learning = wits::Learning{}});
    wits::Mind mind(*species);

    mind.begin_trial("eat", {"bread"});
    mind.change("hunger", -0.25F);
    mind.end_trial();
    mind.update(0);
    float worth = mind.appraise("eat", {"bread"}).reward; // 0.156
}

void machines(const Points& route, const wits::fsm::State<void>& dead,
              const wits::AgentTask& is_dead) {
    // state-machines.md, block 1
    namespace fsm = wits::fsm;
    using namespace wits::tasks;

    auto peace = fsm::state("peace", fsm::state("idle").after(2, "patrol"),
                            fsm::state("patrol").run(patrol(route)))
                     .history()
                     .when(sees("intruder"), "chase");

    auto combat =
        fsm::state("combat", fsm::state("chase").run(chase("intruder")).on_failure("search"),
                   fsm::state("search")
                       .run(search_for("intruder"))
                       .on_success("peace")
                       .on_failure("peace"))
            .on_enter(emit("alarm"));

    auto guard =
        fsm::machine(fsm::state("guard", peace, combat, fsm::state("stunned").after(3, "peace"))
                         .on("flashbang", "stunned"));
    // state-machines.md, block 2
    auto root = fsm::state("guard", peace, combat, dead)
                    .when(is_dead, "dead")
                    .when(sees("intruder"), "combat");
}

struct Archer {
    struct Foe {
        float threat = 0;
    };
    std::vector<Foe> foes;

    void shoot(std::size_t foe);
};

void choices(const wits::Task<Wizard>& strike, const wits::Task<Wizard>& drink) {
    // utility.md, block 1
    namespace utility = wits::utility;
    using wits::Curve;

    auto health = wits::input("health", &Wizard::health);
    auto distance = wits::input("distance", &Wizard::distance);

    auto fight = utility::choose(
        utility::option("melee", strike).add(0.8F, distance, Curve::falloff(80)).add(0.2F, health),
        utility::option("heal", drink).consider(health, Curve::logistic().inverted()).cooldown(10),
        utility::option("idle", wits::bt::wait(1)).weight(0.1F));
    // utility.md, block 2
    auto attack =
        utility::option(
            "attack", [](Archer& archer, wits::Step& step) { archer.shoot(step.target().index()); })
            .for_each([](const Archer& archer, wits::TargetList& targets) {
                for (std::size_t i = 0; i < archer.foes.size(); ++i) {
                    targets.add(i);
                }
            })
            .consider(wits::input("threat", [](const Archer& archer, wits::Target target) {
                return archer.foes[target.index()].threat;
            }));
    // utility.md, block 3
    auto gather = utility::option("gather", wits::tasks::move_to_target())
                      .for_each(wits::inputs::each_in_sight("berry"))
                      .consider(wits::inputs::distance_to_target(), Curve::falloff(5));
}

} // namespace manual::deciders
