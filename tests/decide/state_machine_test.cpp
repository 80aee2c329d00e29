#include "support/probe.hpp"
#include "support/testing.hpp"

#include <wits/decide/state_machine.hpp>

using namespace wits;
using namespace testing;

namespace {

/// Writes "+name" on enter and "-name" on exit.
template <class... Substates>
fsm::State<Journal> noted(const std::string& name, const Substates&... substates) {
    return fsm::state(name, substates...).on_enter(writes("+" + name)).on_exit(writes("-" + name));
}

template <class... States>
JournalTask machine_of(const States&... states) {
    return fsm::machine(fsm::state("machine", states...));
}

std::string on_event(Rig& rig, Tag kind) {
    REQUIRE(rig.runner.send({kind}));
    return rig.tick();
}

} // namespace

TEST_CASE("states enter and update from the outside in, and exit from the inside out", "[decide]") {
    Rig rig(machine_of(noted("peace", noted("idle").on_update(writes("i")).run(endless("A")))
                           .on_update(writes("p"))
                           .when(flag("threat"), "combat"),
                       noted("combat", noted("chase"), noted("attack"))));
    CHECK(rig.tick() == "+peace +idle p i +A A = running");
    rig.journal.flags["threat"] = true;
    CHECK(rig.tick() == "p i -A:interrupted -idle -peace +combat +chase = running");
    rig.runner.stop();
    CHECK(rig.journal.take() == "-chase -combat");
}

TEST_CASE("an event sent on enter is queued, every time", "[decide]") {
    const auto calm_down = [](Step& step) { step.send({"calm"}).value(); };
    Rig rig(machine_of(noted("Idle").on("noise", "Alert"),
                       noted("Alert").on_enter(calm_down).on("calm", "Idle")));
    rig.tick();
    for (int round = 0; round < 2; ++round) {
        CHECK(on_event(rig, "noise") == "-Idle +Alert = running");
        CHECK(rig.tick() == "-Alert +Idle = running");
        CHECK(rig.tick() == "= running");
    }
}

TEST_CASE("a transition exits only the states that are not above its destination", "[decide]") {
    const auto aim = noted("Aim").on("again", "Aim").on("up", "Combat").on("all", "machine");
    Rig rig(fsm::machine(noted("machine", noted("Combat", aim, noted("Fire")).on("fire", "Fire"))));
    rig.tick();
    CHECK(on_event(rig, "again") == "-Aim +Aim = running");
    CHECK(on_event(rig, "up") == "-Aim -Combat +Combat +Aim = running");
    CHECK(on_event(rig, "all") == "-Aim -Combat -machine +machine +Combat +Aim = running");
    CHECK(on_event(rig, "fire") == "-Aim +Fire = running");
}

TEST_CASE("events are handled in order, by the innermost state that takes them", "[decide]") {
    Rig rig(fsm::machine(fsm::state("machine", noted("a").on("go", flag("open"), "b"),
                                    noted("b").on("back", "a"), noted("c"))
                             .on("go", "c")));
    rig.journal.flags["open"] = true;
    rig.runner.send({"go"}).value();
    CHECK(on_event(rig, "back") == "+a -a +b -b +a = running");
    rig.journal.flags["open"] = false;
    CHECK(on_event(rig, "go") == "-a +c = running");
    CHECK(on_event(rig, "back") == "= running");
}

TEST_CASE("the event queue refuses what nobody wants or what does not fit", "[decide]") {
    Rig rig(bt::reactive_selector(bt::sequence(happened("rare"), writes("rare")),
                                  bt::sequence(happened("common"), writes("common"))));
    CHECK_ERROR(rig.runner.send({"comon"}), "no task listens");
    CHECK_ERROR(rig.runner.send({.kind = "rare", .value = not_a_number}), "NaN");
    for (int i = 0; i < 8; ++i) {
        REQUIRE(rig.runner.send({"common"}));
    }
    CHECK_ERROR(rig.runner.send({"common"}), "queued_events");
    CHECK(on_event(rig, "rare") == "rare = success");
    CHECK(rig.tick() == "= failure");
}

TEST_CASE("time in a state counts from its enter, across its substates", "[decide]") {
    Rig rig(
        machine_of(noted("watch", noted("left").after(1, "right"), noted("right").after(1, "left"))
                       .after(2.5F, "rest"),
                   noted("rest")));
    std::string story;
    for (int tick = 0; tick < 5; ++tick) {
        story += rig.tick(0.5F) + "; ";
    }
    CHECK(story == "+watch +left = running; -left +right = running; = running; "
                   "-right +left = running; -left -watch +rest = running; ");
}

TEST_CASE("a result leads on in the same tick, or to the state above", "[decide]") {
    const auto job = fsm::state("job", fsm::state("one").run(succeeds("A")).on_success("two"),
                                fsm::state("two").run(fails("B", 2)));
    Rig rig(machine_of(job.on_failure("sulk"),
                       fsm::state("sulk").run(succeeds("C")).on_success(TaskStatus::failure)));
    CHECK(rig.tick() == "+A A -A:success +B B = running");
    CHECK(rig.tick() == "B -B:failure +C C -C:success = failure");
    CHECK(rig.tick() == "+A A -A:success +B B = running");
}

TEST_CASE("a loop of instant tasks runs each once a tick", "[decide]") {
    Rig rig(machine_of(fsm::state("a").run(writes("a")).on_success("b"),
                       fsm::state("b").run(writes("b")).on_success("a")));
    CHECK(rig.tick() == "a b = running");
    CHECK(rig.tick() == "a b = running");
    Rig alone(machine_of(fsm::state("a").run(writes("a"))));
    CHECK(alone.tick() == "a = running");
    CHECK(alone.tick() == "a = running");
}

TEST_CASE("an any-state condition fires once, and outranks those after it", "[decide]") {
    Rig rig(fsm::machine(
        fsm::state("machine", noted("idle"), noted("fight"), noted("dead").after(1, "idle"))
            .when(flag("hurt"), "dead")
            .when(flag("threat"), "fight")));
    rig.journal.flags = {{"threat", true}};
    CHECK(rig.tick(1) == "+idle -idle +fight = running");
    CHECK(rig.tick() == "= running");
    rig.journal.flags["hurt"] = true;
    CHECK(rig.tick() == "-fight +dead = running");
    CHECK(rig.tick() == "= running");
    CHECK(rig.tick(1) == "-dead +idle = running");
}

TEST_CASE("history returns to the last substate, at one level or at all", "[decide]") {
    const auto [kind, expected] = GENERATE(table<fsm::History, std::string>({
        {fsm::History::none, "-away +work +desk = running"},
        {fsm::History::shallow, "-away +work +shop +saw = running"},
        {fsm::History::deep, "-away +work +shop +drill = running"},
    }));
    const auto work = noted("work", noted("desk").on("next", "drill"),
                            noted("shop", noted("saw"), noted("drill")));
    Rig rig(machine_of(work.history(kind).on("bell", "away"), noted("away").on("next", "work")));
    rig.tick();
    CHECK(on_event(rig, "next") == "-desk +shop +drill = running");
    on_event(rig, "bell");
    CHECK(on_event(rig, "next") == expected);
}

TEST_CASE("a root with history goes on after an interruption from outside", "[decide]") {
    const auto root = fsm::state("machine", noted("a").after(1, "b"), noted("b")).history();
    Rig rig(bt::reactive_selector(bt::sequence(flag("alarm"), succeeds("X")), fsm::machine(root)));
    CHECK(rig.tick(1) == "+a -a +b = running");
    rig.journal.flags["alarm"] = true;
    CHECK(rig.tick() == "-b +X X -X:success = success");
    rig.journal.flags["alarm"] = false;
    CHECK(rig.tick() == "+b = running");
}

TEST_CASE("a sub-machine that is used twice finds its own states", "[decide]") {
    const auto gun = fsm::state("gun", fsm::state("aim").on("next", "fire"), fsm::state("fire"));
    Rig rig(machine_of(gun.named("left").on("swap", "right"),
                       gun.named("right").on("swap", "left/fire")));
    const auto after = [&](Tag kind) {
        on_event(rig, kind);
        return rig.runner.explain().active.at(0);
    };
    CHECK(after("swap") == "machine/right/aim");
    CHECK(after("next") == "machine/right/fire");
    CHECK(after("swap") == "machine/left/fire");
    CHECK_ERROR(built(machine_of(gun.named("left"), gun.named("right"),
                                 fsm::state("idle").on("go", "aim"))),
                "'aim' could be 'machine/left/aim' or 'machine/right/aim'");
}

TEST_CASE("a mistaken machine is refused by name", "[decide]") {
    const auto idle = fsm::state("idle");
    CHECK_ERROR(built(bt::sequence(machine_of(idle.on("go", "patorl"), fsm::state("patrol")))),
                "sequence/machine: state 'machine/idle': there is no state 'patorl'; did you mean "
                "'patrol'?");
    CHECK_ERROR(built(machine_of()), "at least one substate");
    CHECK_ERROR(built(machine_of(idle, idle)), "the same name");
    CHECK_ERROR(built(machine_of(fsm::state("a/b"))), "no '/'");
    CHECK_ERROR(built(machine_of(idle.after(-1, "idle"))), "negative");
    CHECK_ERROR(built(machine_of(idle.on("", "idle"))), "an event needs a name");
    CHECK_ERROR(built(machine_of(idle.on_success("idle"))), "need a task");
    CHECK_ERROR(built(machine_of(idle.history())), "history");
    CHECK_ERROR(built(machine_of(idle.run(bt::wait(1)).run(bt::wait(2)))), "one task");
    CHECK_ERROR(built(machine_of(fsm::state("a", idle).run(bt::wait(1)))), "one task");
    CHECK_ERROR(built(machine_of(idle.on("go", TaskStatus::running))), "success or failure");
    CHECK_ERROR(built(machine_of(idle.run(bt::wait(-1)))), "machine/idle/wait: the time");
}

TEST_CASE("an any-state condition that holds also holds back later events", "[decide]") {
    Rig rig(fsm::machine(fsm::state("machine", noted("idle"), noted("dead"), noted("stunned"))
                             .on("revive", "idle")
                             .when(flag("hurt"), "dead")
                             .on("flash", "stunned")));
    rig.journal.flags["hurt"] = true;
    rig.tick();
    CHECK(on_event(rig, "flash") == "= running");
    CHECK(on_event(rig, "revive") == "-dead +idle -idle +dead = running");
}

TEST_CASE("history ends with the machine, or when its owner stops", "[decide]") {
    Rig rig(fsm::machine(fsm::state("machine", noted("a").on("next", "b"),
                                    noted("b").on("next", TaskStatus::success))
                             .history()));
    on_event(rig, "next");
    SECTION("it ends") { CHECK(on_event(rig, "next") == "-b = success"); }
    SECTION("it stops") {
        rig.runner.stop();
        CHECK(rig.journal.take() == "-b");
    }
    CHECK(rig.tick() == "+a = running");
}

TEST_CASE("a hook with an enter and an exit gets one tick, and displaces nothing", "[decide]") {
    Rig rig(bt::reactive_selector(bt::sequence(flag("alarm"), bt::wait(9)),
                                  machine_of(fsm::state("a").on_exit(endless("X")))));
    rig.tick();
    rig.journal.flags["alarm"] = true;
    CHECK(rig.tick() == "+X X -X:interrupted = running");
    CHECK(rig.runner.explain().active.at(0) == "reactive_selector/sequence/wait");
}
