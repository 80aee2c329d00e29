#include "support/probe.hpp"
#include "support/testing.hpp"

#include <wits/decide/goap.hpp>
#include <wits/decide/state_machine.hpp>
#include <wits/decide/utility.hpp>

using namespace wits;
using namespace testing;

TEST_CASE("the last change names the condition or the task that made it", "[decide]") {
    const auto hunt = bt::reactive_sequence(flag("awake"), flag("prey"), writes("growl"),
                                            bt::timeout(3, succeeds("chase", 3)), endless("eat"));
    Rig rig(bt::reactive_selector(hunt.named("hunt"), endless("nap")).named("cat"));
    rig.runner.set_tracing(true);
    CHECK(!rig.runner.explain().last_change);
    rig.journal.flags["awake"] = true;
    rig.tick(1);
    rig.journal.flags["prey"] = true;
    rig.tick(1);
    rig.tick(1);
    CHECK(rig.change() == "cat/hunt/prey succeeded");
    CHECK(rig.runner.explain().last_change->time == 2);
    CHECK(rig.runner.explain().active == std::vector<std::string>{"cat/hunt/timeout/chase"});

    SECTION("a guard fails") {
        rig.journal.flags["awake"] = false;
        rig.tick();
        CHECK(rig.change() == "cat/hunt/awake failed");
    }
    SECTION("a task ends") {
        rig.tick();
        CHECK(rig.change() == "cat/hunt/timeout/chase succeeded");
    }
    SECTION("a decorator gives up") {
        rig.tick(9);
        CHECK(rig.change() == "cat/hunt/timeout failed (the time ran out)");
    }
    SECTION("the owner stops") {
        rig.runner.stop();
        CHECK(rig.change() == "cat was stopped");
        CHECK(rig.runner.explain().active.empty());
        rig.tick(1);
        CHECK(rig.change() == "cat was stopped at 3.00 s");
    }
}

TEST_CASE("the last change names a transition", "[decide]") {
    Rig rig(fsm::machine(fsm::state(
        "guard", fsm::state("idle").when(flag("thief"), "aim"),
        fsm::state("combat", fsm::state("aim").after(1, "aim")).on("calm", TaskStatus::success))));
    rig.runner.set_tracing(true);
    rig.journal.flags["thief"] = true;
    rig.tick(1);
    CHECK(rig.change() == "guard/combat/aim entered from idle when thief");
    rig.tick(1);
    CHECK(rig.change() == "guard/combat/aim entered from aim after 1.00 s");
    rig.runner.send({"calm"});
    rig.tick();
    CHECK(rig.change() == "guard succeeded (left from combat on calm)");
    rig.journal.flags["thief"] = false;
    rig.tick();
    rig.journal.flags["thief"] = true;
    rig.tick();
    CHECK(rig.change() == "guard/combat/aim entered from idle when thief");
    CHECK(rig.runner.explain().last_change->trigger == "guard/idle/thief");
}

TEST_CASE("each parallel branch has an active path, with no tracing", "[decide]") {
    Rig rig(bt::parallel(endless("walk"), bt::sequence(endless("talk"))));
    rig.tick();
    CHECK(rig.runner.explain().active ==
          std::vector<std::string>{"parallel/walk", "parallel/sequence/talk"});
}

TEST_CASE("a condition whose branch still fails is not the cause", "[decide]") {
    const auto inspect = action("inspect", [](Journal& journal) {
        return journal.flags["news"] ? TaskStatus::running : TaskStatus::failure;
    });
    Rig rig(bt::reactive_selector(bt::sequence(flag("news"), flag("colleague")), inspect,
                                  endless("patrol"))
                .named("guard"));
    rig.runner.set_tracing(true);
    rig.tick(1);
    rig.journal.flags["news"] = true;
    rig.tick(1);
    CHECK(to_string(*rig.runner.explain().last_change) ==
          "guard/inspect took over from patrol: inspect can now run");
}

TEST_CASE("a task that follows the end of a run has that end as its cause", "[decide]") {
    const auto work = bt::sequence(flag("due"), succeeds("work", 2));
    Rig rig(bt::reactive_selector(bt::cooldown(60, work), endless("rest")).named("clerk"));
    rig.runner.set_tracing(true);
    rig.journal.flags["due"] = true;
    for (int tick = 0; tick < 3; ++tick) {
        rig.tick(1);
    }
    CHECK(to_string(*rig.runner.explain().last_change) ==
          "clerk/rest took over from work: work succeeded at 2.00 s");
}

TEST_CASE("a rival that enters and fails at once is named for the restart", "[decide]") {
    Rig rig(bt::reactive_selector(bt::sequence(flag("try"), fails("lunge")), endless("walk")));
    rig.runner.set_tracing(true);
    rig.tick(1);
    rig.journal.flags["try"] = true;
    rig.tick(1);
    CHECK(rig.change() == "reactive_selector/sequence/lunge entered, and ended at once");
}

TEST_CASE("tracing that begins in mid-run explains its first tick", "[decide]") {
    Rig rig(bt::reactive_selector(bt::reactive_sequence(flag("safe"), endless("nap")),
                                  endless("flee")));
    rig.journal.flags["safe"] = true;
    rig.tick(1);
    rig.runner.set_tracing(true);
    rig.journal.flags["safe"] = false;
    rig.tick(1);
    CHECK(rig.runner.explain().last_change->trigger == "reactive_selector/reactive_sequence/safe");
}

TEST_CASE("a utility choice names the input that turned it", "[decide]") {
    Rig rig(utility::choose(
        utility::option("eat", endless("eat")).consider(number("hunger")).consider(number("food")),
        utility::option("play", endless("play")).consider(number("boredom"))));
    rig.runner.set_tracing(true);
    rig.journal.numbers = {{"hunger", 0.125F}, {"food", 1}, {"boredom", 0.5F}};
    rig.tick(1);
    rig.journal.numbers = {{"hunger", 0.875F}, {"food", 0.875F}, {"boredom", 0.375F}};
    rig.tick(1);
    CHECK(rig.change() ==
          "choose/eat outscored the running option, as hunger rose from 0.125 to 0.875");
}

TEST_CASE("a plan says which need each step serves, and what made its goal take over", "[decide]") {
    using namespace goap;
    const auto rested =
        fact("rested", [](const Journal& journal) { return !journal.flags.contains("tired"); });
    Rig rig(
        planner(kept_fact("coins", 0), kept_fact("bed", false), kept_fact("fun", false), rested,
                goap::action("work", succeeds("work", 2)).gives(add("coins", 2)),
                goap::action("pay", endless("pay")).needs(at_least("coins", 3)).gives(set("bed")),
                goap::action("sleep", endless("sleep")).needs(is("bed")).gives(set("rested")),
                goap::action("play", endless("play")).gives(set("fun")),
                goal("rest", is("rested")).priority(2), goal("amuse", is("fun"))));
    rig.runner.set_tracing(true);
    rig.tick(1);
    rig.journal.flags["tired"] = true;
    rig.tick(1);
    CHECK(rig.change() == "planner/work starts the plan for the goal rest, as rested became false");
    for (int tick = 0; tick < 4; ++tick) {
        std::vector<std::string> needs;
        for (const ExplainedStep& step : rig.explain("planner").plan) {
            needs.push_back(step.serves);
        }
        CHECK(needs == std::vector<std::string>{"pay needs coins >= 3", "pay needs coins >= 3",
                                                "sleep needs bed", "the goal rest needs rested"});
        CHECK(has(to_string(rig.runner.explain()),
                  "goal rest: pursued; it took over from amuse, as rested became false at 2.00 s"));
        rig.tick(1);
    }
    CHECK(has(to_string(rig.runner.explain()), "pay, because sleep needs bed"));
}

TEST_CASE("a task that loops does not hide why its branch runs", "[decide]") {
    const auto guard = bt::parallel(
        bt::repeat(bt::sequence(succeeds("aim", 2), succeeds("fire", 2))), endless("duck"));
    const bool is_simple = GENERATE(true, false);
    Rig rig(bt::reactive_selector(
        bt::reactive_sequence(flag("enemy"), is_simple ? succeeds("watch", 2) : guard),
        endless("rest")));
    rig.runner.set_tracing(true);
    rig.tick(1);
    rig.journal.flags["enemy"] = true;
    for (int tick = 0; tick < 7; ++tick) {
        rig.tick(1);
    }
    const Explanation why = rig.runner.explain();
    INFO(to_string(why));
    REQUIRE((is_simple || !why.earlier_changes.empty()));
    const ExplainedChange& change = is_simple ? *why.last_change : why.earlier_changes.front();
    CHECK(change.trigger == "reactive_selector/reactive_sequence/enemy");
    CHECK(change.time == 2);

    rig.journal.flags["enemy"] = false;
    rig.tick(1);
    CHECK(rig.runner.explain().earlier_changes.empty());
}

TEST_CASE("a success that leads straight to a failure is told with it", "[decide]") {
    Rig rig(bt::selector(bt::sequence(succeeds("flank", 2), flag("sees")), endless("hide")));
    rig.runner.set_tracing(true);
    rig.tick(1);
    rig.tick(1);
    CHECK(to_string(*rig.runner.explain().last_change) ==
          "hide took over from flank: flank succeeded, and then sees failed");
}

TEST_CASE("a task never takes over from one in a parallel branch", "[decide]") {
    const auto branch = [](const std::string& name, int ticks) {
        return bt::repeat(bt::sequence(succeeds(name + " 1", ticks), succeeds(name + " 2", 2)))
            .named(name);
    };
    Rig rig(bt::parallel(branch("legs", GENERATE(2, 3, 4)), branch("gun", GENERATE(2, 3, 5))));
    rig.runner.set_tracing(true);
    rig.tick(1);
    for (int tick = 0; tick < 40; ++tick) {
        rig.tick(1);
        const ExplainedChange change = rig.runner.explain().last_change.value();
        const std::string paths = change.started + change.stopped + change.trigger;
        INFO(to_string(change));
        REQUIRE(!(has(paths, "legs") && has(paths, "gun")));
    }
}
