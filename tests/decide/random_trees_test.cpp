// Properties of random trees under random interruptions.

#include "support/testing.hpp"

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

    void enter(Ledger& ledger, Step& /*step*/) const {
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
        ledger.ticks.push_back(id);
        return static_cast<TaskStatus>(std::min(ledger.draw(id, 6), 2U));
    }

    void exit(Ledger& ledger, Step& /*step*/, ExitReason reason) const {
        ledger.faults += std::erase(ledger.open, id) == 1 ? 0U : 1U;
        const auto is_below = [&](std::uint32_t other) {
            return other > id && other <= last_below;
        };
        ledger.faults += std::any_of(ledger.open.begin(), ledger.open.end(), is_below) ? 1U : 0U;
        ledger.interruptions += reason == ExitReason::interrupted ? 1U : 0U;
    }

    std::size_t depth = 0; ///< The witnesses above it.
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

class Grower {
public:
    Grower(std::uint64_t seed, bool plain)
        : random_(seed), is_alone_(seed % 2 == 0), is_plain_(plain) {}

    Task<Ledger> grow(int levels, std::size_t depth = 0) {
        const std::uint32_t id = next_id_++;
        const std::uint32_t kind = levels == 0 ? random_.below(4) : 2 + random_.below(16);
        switch (kind) {
        case 0:
            return condition("condition",
                             [id](const Ledger& ledger) { return ledger.draw(id, 2) == 0; });
        case 1:
            return action("lambda", [id](Ledger& ledger) {
                return static_cast<TaskStatus>(ledger.draw(id, 3));
            });
        case 2: return random_.chance(0.5F) ? Task<Ledger>(bt::wait(1)) : grow(0, depth);
        case 3: return make_task("leaf", Witness{id, id, is_alone_, depth});
        case 4: return bt::repeat(2, grow(levels - 1, depth));
        case 5: return bt::invert(grow(levels - 1, depth));
        case 6: return bt::cooldown(1, grow(levels - 1, depth));
        case 7: return bt::timeout(2, grow(levels - 1, depth));
        case 8: {
            const Task<Ledger> child = grow(levels - 1, depth + 1);
            return make_task("scope", Witness{id, next_id_ - 1, is_alone_, depth}, child);
        }
        default:
            return composite(kind - 9, {grow(levels - 1, depth), grow(levels - 1, depth),
                                        grow(levels - 1, depth)});
        }
    }

private:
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
        return runner.tick(0.5F);
    }

    void fields(Archive& archive) { archive(ledger, runner); }

    Ledger ledger;
    Runner<Ledger> runner;
};

} // namespace

TEST_CASE("each enter gets one exit, innermost first, before the next enter", "[decide]") {
    std::uint32_t interruptions = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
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
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Owner original(seed);
        Owner copy(seed);
        Random random(seed);
        for (int tick = 0; tick < 40; ++tick) {
            CAPTURE(seed, tick);
            copy.tick(random.next()); // So that it has other state to lose.
            copy_state(original, copy);
            const std::uint64_t weather = random.next();
            REQUIRE(copy.tick(weather) == original.tick(weather));
            REQUIRE(hash_state(copy) == hash_state(original));
        }
    }
}
