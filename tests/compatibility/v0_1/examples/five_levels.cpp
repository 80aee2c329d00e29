// Five deciders in one: a state holds a tree, whose leaf is a utility choice, whose option is a
// GOAP goal, whose action is a state machine. An alarm interrupts all five, and a snapshot
// brings them back.

#include <wits/decide/behavior_tree.hpp>
#include <wits/decide/goap.hpp>
#include <wits/decide/state_machine.hpp>
#include <wits/decide/utility.hpp>

#include <cstdio>

namespace example_five_levels {

namespace {

namespace bt = wits::bt;
namespace fsm = wits::fsm;
namespace goap = wits::goap;
namespace utility = wits::utility;

struct Smith {
    bool is_daytime = true;
    float orders = 0.8F;
};

auto say(const char* words) {
    return wits::action("say", [words](wits::Step& /*step*/) { std::printf("%s\n", words); });
}

wits::Task<Smith> smith() {
    const auto forging = fsm::machine(fsm::state("forge", fsm::state("heat").after(2, "hammer"),
                                                 fsm::state("hammer")
                                                     .on_enter(say("Picks up the hammer."))
                                                     .on_exit(say("Puts the hammer down."))
                                                     .after(3, wits::TaskStatus::success)));

    const auto make_sword =
        goap::planner(goap::kept_fact("has_iron"), goap::kept_fact("has_sword"),
                      goap::action("fetch iron", bt::wait(1)).gives(goap::set("has_iron")),
                      goap::action("forge", forging)
                          .needs(goap::is("has_iron"))
                          .gives(goap::set("has_sword"))
                          .cost(5),
                      goap::goal("a sword", goap::is("has_sword")));

    const auto pick_job = utility::choose(
        utility::option("make a sword", make_sword).consider(wits::input("orders", &Smith::orders)),
        utility::option("sweep", bt::wait(5)).weight(0.3F));

    const auto day = bt::reactive_sequence(
        wits::condition("daytime", [](const Smith& smith) { return smith.is_daytime; }), pick_job);

    return fsm::machine(fsm::state("smith", fsm::state("work").run(day).on("alarm", "hide"),
                                   fsm::state("hide").on_enter(say("Hides.")).after(10, "work")));
}

} // namespace

void run() {
    Smith owner;
    wits::Runner<Smith> runner(*wits::Decider<Smith>::build(smith()), owner);
    runner.set_tracing(true);
    for (int second = 0; second < 5; ++second) {
        runner.update(1);
    }
    std::printf("\n%s\n", to_string(runner.explain()).c_str());

    wits::Bytes snapshot;
    wits::write_state(runner, snapshot);
    runner.send({"alarm"});
    runner.update(1);
    std::printf("After the alarm: %s\n", runner.explain().active.front().c_str());

    wits::read_state(runner, snapshot).value();
    std::printf("After the restore: %s\n", runner.explain().active.front().c_str());
}

} // namespace example_five_levels
