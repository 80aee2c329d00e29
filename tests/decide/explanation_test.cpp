#include "support/probe.hpp"
#include "support/testing.hpp"

#include <wits/decide/state_machine.hpp>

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
    }
}

TEST_CASE("the last change names a transition", "[decide]") {
    Rig rig(fsm::machine(fsm::state(
        "guard", fsm::state("idle").when(flag("thief"), "aim"),
        fsm::state("combat", fsm::state("aim").after(1, "aim")).on("calm", TaskStatus::success))));
    rig.runner.set_tracing(true);
    rig.journal.flags["thief"] = true;
    rig.tick(1);
    CHECK(rig.change() == "guard/idle/thief succeeded");
    rig.tick(1);
    CHECK(rig.change() == "guard/combat/aim entered from aim after 1.00 s");
    rig.runner.send({"calm"});
    rig.tick();
    CHECK(rig.change() == "guard succeeded (left from combat on calm)");
    rig.journal.flags["thief"] = false;
    rig.tick();
    rig.journal.flags["thief"] = true;
    rig.tick();
    CHECK(rig.change() == "guard/combat entered from idle when thief");
}

TEST_CASE("each parallel branch has an active path, with no tracing", "[decide]") {
    Rig rig(bt::parallel(endless("walk"), bt::sequence(endless("talk"))));
    rig.tick();
    CHECK(rig.runner.explain().active ==
          std::vector<std::string>{"parallel/walk", "parallel/sequence/talk"});
}
