// Properties of random nestings of every decider under random interruptions.

#include "support/counting_games.hpp"
#include "support/testing.hpp"

#include <wits/decide/decision_tree.hpp>
#include <wits/decide/goap.hpp>
#include <wits/decide/search_tasks.hpp>
#include <wits/decide/state_machine.hpp>
#include <wits/decide/utility.hpp>

#include <algorithm>

using namespace wits;
using namespace testing;

namespace {

struct Ledger {
    std::uint64_t weather = 0;        ///< Drives the conditions and the leaves.
    std::vector<std::uint32_t> open;  ///< The tasks that have entered and not exited.
    std::vector<std::uint32_t> ticks; ///< The leaves that ran in this tick.
    std::uint32_t faults = 0;
    std::uint32_t interruptions = 0;

    bool is_open(std::uint32_t id) const {
        return std::find(open.begin(), open.end(), id) != open.end();
    }
    std::uint32_t draw(std::uint32_t id, std::uint32_t count) const {
        return Random(weather, id).below(count);
    }
    void fields(Archive& archive) { archive(weather, open, ticks, faults, interruptions); }
};

/// A leaf or a decorator that checks the contract. Ids rise in pre-order.
struct Witness {
    std::uint32_t id;
    std::uint32_t last_below;
    bool is_alone; ///< Whether the tree has no concurrent composites.

    void enter(Ledger& ledger, Step& /*step*/) const { open(ledger); }

    void open(Ledger& ledger) const {
        ledger.faults += ledger.is_open(id) ? 1U : 0U;
        // Without parallels, all that is open is above this one, so the old branch has exited.
        ledger.faults += is_alone && ledger.open.size() != depth ? 1U : 0U;
        ledger.open.push_back(id);
    }

    TaskStatus tick(Ledger& ledger, Step& step) const {
        ledger.faults += ledger.is_open(id) ? 0U : 1U;
        if (step.child_count() > 0) {
            return step.run_child(0);
        }
        ledger.ticks.push_back(id + 1000 * static_cast<std::uint32_t>(step.target().index()));
        return static_cast<TaskStatus>(std::min(ledger.draw(id, 6), 2U));
    }

    void exit(Ledger& ledger, Step& /*step*/, ExitReason reason) const {
        close(ledger);
        ledger.interruptions += reason == ExitReason::interrupted ? 1U : 0U;
    }

    void close(Ledger& ledger) const {
        ledger.faults += std::erase(ledger.open, id) == 1 ? 0U : 1U;
        const auto is_below = [&](std::uint32_t other) {
            return other > id && other <= last_below;
        };
        ledger.faults += std::any_of(ledger.open.begin(), ledger.open.end(), is_below) ? 1U : 0U;
    }

    std::size_t depth = 0; ///< The witnesses above it.
};

/// A leaf that takes some ticks to stop.
struct SlowWitness : Witness {
    float stop_limit = 2;

    TaskStatus wind_down(Ledger& ledger, Step& /*step*/) const {
        ledger.faults += ledger.is_open(id) ? 0U : 1U;
        ledger.ticks.push_back(id + 500);
        return ledger.draw(id, 3) == 0 ? TaskStatus::success : TaskStatus::running;
    }
};

/// The textbook reactive composite, as an independent answer for the merged one.
struct PlainReactive {
    TaskStatus go_on;

    TaskStatus tick(Step& step) const {
        TaskStatus status = go_on;
        for (std::size_t i = 0; i < step.child_count() && status == go_on; ++i) {
            status = step.run_child(i);
        }
        return status;
    }
};

/// Searches for a while, and then runs its children.
struct Seeker {
    static Doubling graph(const Ledger& /*ledger*/) { return {7}; }
    static std::int32_t start(const Ledger& ledger) {
        return 1 + static_cast<std::int32_t>(ledger.draw(0, 5));
    }
    static TaskStatus carry_out(Ledger& /*ledger*/, Step& step, std::int32_t /*from*/,
                                std::int32_t to) {
        return step.run_child(static_cast<std::size_t>(to % 3));
    }
};

struct Gambler {
    static Matches game(const Ledger& /*ledger*/) { return {}; }
    static Matches::State start(const Ledger& ledger) {
        return {static_cast<std::int32_t>(ledger.draw(0, 7))};
    }
    static TaskStatus carry_out(Ledger& /*ledger*/, Step& step, Matches::Move count) {
        return step.run_child(static_cast<std::size_t>(count - 1));
    }
};

/// From this seed on, some tasks take time to stop.
constexpr std::uint64_t first_slow_seed = 1000;

/// That many of each kind.
std::vector<std::uint64_t> tree_seeds(std::uint64_t count) {
    std::vector<std::uint64_t> seeds;
    for (std::uint64_t seed = 0; seed < count; ++seed) {
        seeds.insert(seeds.end(), {seed, first_slow_seed + seed});
    }
    return seeds;
}

class Grower {
public:
    Grower(std::uint64_t seed, bool plain)
        : random_(seed), is_alone_(seed % 2 == 0), is_plain_(plain),
          has_slow_stops_(seed >= first_slow_seed) {}

    Task<Ledger> grow(int levels, std::size_t depth = 0) {
        const std::uint32_t id = next_id_++;
        const std::uint32_t kind = levels == 0 ? random_.below(4) : 2 + random_.below(28);
        switch (kind) {
        case 0: return one_in(2, id);
        case 1:
            return action("lambda", [id](Ledger& ledger) {
                return static_cast<TaskStatus>(ledger.draw(id, 3));
            });
        case 2: return random_.chance(0.5F) ? Task<Ledger>(bt::wait(1)) : grow(0, depth);
        case 3: return leaf({id, id, is_alone_, depth});
        case 4: return bt::repeat(2, grow(levels - 1, depth));
        case 5:
            return has_slow_stops_ ? held_up(levels, depth) : bt::invert(grow(levels - 1, depth));
        case 6: return bt::cooldown(1, grow(levels - 1, depth));
        case 7: return bt::timeout(2, grow(levels - 1, depth));
        case 8: {
            const Task<Ledger> child = grow(levels - 1, depth + 1);
            return make_task("scope", Witness{id, next_id_ - 1, is_alone_, depth}, child);
        }
        case 9:
        case 10:
        case 11: return machine(levels, depth, id);
        default: break;
        }
        const Children children{grow(levels - 1, depth), grow(levels - 1, depth),
                                grow(levels - 1, depth)};
        return kind < 21 ? composite(kind - 12, children) : decider(kind - 21, children, id);
    }

private:
    using Children = std::vector<Task<Ledger>>;

    Task<Ledger> leaf(const Witness& witness) const {
        return has_slow_stops_ ? make_task("slow", SlowWitness{witness})
                               : make_task("leaf", witness);
    }

    Task<Ledger> held_up(int levels, std::size_t depth) {
        const Task<Ledger> child = grow(levels - 1, depth);
        return random_.chance(0.5F) ? bt::uninterruptible(1.5F, child)
                                    : bt::on_interrupt(child, grow(levels - 1, depth), 2);
    }

    static Task<Ledger> one_in(std::uint32_t count, std::uint32_t id) {
        return condition("condition",
                         [=](const Ledger& ledger) { return ledger.draw(id, count) == 0; });
    }

    static Input<Ledger> noise(std::uint32_t id, std::uint32_t count) {
        return input("noise", [=](const Ledger& ledger) { return ledger.draw(id, count); });
    }

    fsm::State<Ledger> witnessed(const fsm::State<Ledger>& state, std::uint32_t id,
                                 std::size_t depth) const {
        const Witness witness{id, next_id_ - 1, is_alone_, depth};
        return state.on_enter([=](Ledger& ledger) { witness.open(ledger); })
            .on_exit([=](Ledger& ledger) { witness.close(ledger); });
    }

    fsm::State<Ledger> leaf_state(const char* name, int levels, std::size_t depth) {
        const std::uint32_t id = next_id_++;
        const Task<Ledger> task = grow(levels - 1, depth + 1);
        return witnessed(fsm::state(name).run(task), id, depth)
            .when(one_in(5, id), destination())
            .on_failure(destination());
    }

    fsm::Destination destination() {
        const std::array<fsm::Destination, 6> all{"a",     "b",    "c",
                                                  "group", "root", TaskStatus::success};
        return all[random_.below(6)];
    }

    Task<Ledger> machine(int levels, std::size_t depth, std::uint32_t id) {
        const auto a = leaf_state("a", levels, depth + 1);
        const auto b = leaf_state("b", levels, depth + 1);
        const auto group = witnessed(fsm::state("group", a, b), id, depth)
                               .history(static_cast<fsm::History>(random_.below(3)))
                               .after(1.5F, destination());
        const auto c =
            leaf_state("c", levels, depth).on_enter([](Step& step) { step.send({"ping"}); });
        return fsm::machine(fsm::state("root", group, c).on("ping", destination()));
    }

    static Task<Ledger> decider(std::uint32_t kind, const Children& children, std::uint32_t id) {
        switch (kind) {
        case 0: return decision::branch(one_in(2, id), children[0], children[1]);
        case 1: return a_star_task("seek", Seeker{}, {.budget = 3, .max_nodes = 16}, children);
        case 2: return minimax_task("gamble", Gambler{}, {.budget = 20, .max_nodes = 32}, children);
        case 3:
        case 4:
        case 5: return choice(children, id);
        default: return planner(children, id);
        }
    }

    static Task<Ledger> choice(const Children& children, std::uint32_t id) {
        const Curve curve = Curve::linear().over(0, 9);
        const auto targets = [id](const Ledger& ledger, TargetList& list) {
            for (std::uint32_t i = ledger.draw(id, 4); i > 0; --i) {
                list.add(i);
            }
        };
        const auto appeal = input("appeal", [](const Ledger& ledger, Target target) {
            return ledger.draw(static_cast<std::uint32_t>(target.index()), 10);
        });
        const utility::Settings settings{.pick = static_cast<utility::Pick>(id % 2),
                                         .interval = id % 3 == 0 ? 1.0F : 0};
        return utility::choose(
            settings, utility::option("a", children[0]).for_each(targets).consider(appeal, curve),
            utility::option("b", children[1])
                .consider(noise(id, 10), curve)
                .cooldown(1)
                .hold_score(),
            utility::option("c", children[2]).weight(0.2F).only_if(bt::invert(one_in(5, id))));
    }

    static Task<Ledger> planner(const Children& children, std::uint32_t id) {
        using goap::action, goap::add, goap::at_least, goap::goal;
        return goap::planner(
            goap::Settings{.budget = 1 + id % 8, .max_nodes = 32}, goap::fact("luck", noise(id, 6)),
            goap::kept_fact("coins", 0),
            action("earn", children[0]).needs(at_least("luck", 1)).gives(add("coins", 1)),
            action("steal", children[1]).gives(add("coins", 2)).cost(noise(id + 1, 5)),
            action("pray", children[2])
                .needs(at_least("coins", 1))
                .gives(add("coins", -1), goap::assign("luck", 5)),
            goal("lucky", at_least("luck", 2)).priority(noise(id + 2, 3)),
            goal("rich", at_least("coins", 3)).priority(1));
    }

    Task<Ledger> composite(std::uint32_t kind, const std::vector<Task<Ledger>>& children) const {
        switch (kind) {
        case 0: return bt::sequence(children);
        case 1: return bt::selector(children);
        case 2: return bt::random_choice({1, 2, 3}, children);
        case 3: return is_alone_ ? bt::sequence(children) : bt::parallel(2, children);
        case 4: return is_alone_ ? bt::selector(children) : bt::race(children);
        default: break;
        }
        const TaskStatus go_on = kind % 2 == 0 ? TaskStatus::success : TaskStatus::failure;
        if (is_plain_) {
            return make_task("reactive", PlainReactive{go_on}, children);
        }
        return (kind % 2 == 0 ? bt::reactive_sequence(children) : bt::reactive_selector(children))
            .named("reactive");
    }

    Random random_;
    std::uint32_t next_id_ = 0;
    bool is_alone_;
    bool is_plain_;
    bool has_slow_stops_;
};

struct Owner {
    explicit Owner(std::uint64_t seed, bool plain = false)
        : runner(*Decider<Ledger>::build(Grower(seed, plain).grow(4)), ledger, seed) {}

    TaskStatus tick(std::uint64_t weather) {
        ledger.weather = weather;
        ledger.ticks.clear();
        if (weather % 23 == 0) {
            runner.stop();
        }
        if (weather % 7 == 0) {
            runner.send({"ping"});
        }
        return runner.update(0.5F);
    }

    void fields(Archive& archive) { archive(ledger, runner); }

    Ledger ledger;
    Runner<Ledger> runner;
};

} // namespace

TEST_CASE("each enter gets one exit, innermost first, before the next enter", "[decide]") {
    std::uint32_t interruptions = 0;
    for (const std::uint64_t seed : tree_seeds(400)) {
        CAPTURE(seed);
        Owner owner(seed);
        Random random(seed);
        for (int tick = 0; tick < 60; ++tick) {
            if (owner.tick(random.next()) != TaskStatus::running) {
                REQUIRE(owner.ledger.open.empty());
            }
        }
        owner.runner.stop();
        REQUIRE(owner.ledger.open.empty());
        REQUIRE(owner.ledger.faults == 0);
        interruptions += owner.ledger.interruptions;
    }
    CHECK(interruptions > 1000);
}

TEST_CASE("merged reactive composites act and explain like plain ones", "[decide]") {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Owner merged(seed);
        Owner traced(seed);
        Owner plain(seed, true);
        traced.runner.set_tracing(true);
        plain.runner.set_tracing(true);
        Random random(seed);
        for (int tick = 0; tick < 30; ++tick) {
            CAPTURE(seed, tick);
            const std::uint64_t weather = random.next();
            const TaskStatus expected = plain.tick(weather);
            REQUIRE(merged.tick(weather) == expected);
            REQUIRE(traced.tick(weather) == expected);
            REQUIRE(hash_state(merged.ledger) == hash_state(plain.ledger));
            REQUIRE(hash_state(traced) == hash_state(merged));
            REQUIRE(to_string(traced.runner.explain()) == to_string(plain.runner.explain()));
        }
    }
}

TEST_CASE("a random tree survives a restore at any tick", "[decide]") {
    for (const std::uint64_t seed : tree_seeds(200)) {
        Owner original(seed);
        Owner copy(seed);
        Random random(seed);
        for (int tick = 0; tick < 40; ++tick) {
            CAPTURE(seed, tick);
            copy.tick(random.next()); // So that it has other state to lose.
            copy.runner.send({"ping"});
            original.runner.set_tracing(tick % 8 < 4);
            copy_state(original, copy);
            const std::uint64_t weather = random.next();
            REQUIRE(copy.tick(weather) == original.tick(weather));
            REQUIRE(hash_state(copy) == hash_state(original));
        }
    }
}

TEST_CASE("no decider allocates in a tick", "[decide]") {
    for (const std::uint64_t seed : tree_seeds(100)) {
        Owner owner(seed);
        owner.ledger.open.reserve(1000);
        owner.ledger.ticks.reserve(1000);
        owner.runner.set_tracing(seed % 3 == 0);
        Random random(seed);
        const std::uint64_t before = allocation_count();
        for (int tick = 0; tick < 40; ++tick) {
            owner.tick(random.next());
        }
        REQUIRE(allocation_count() == before);
    }
}
