// GOAP: nobody writes the order of a morning down. When the bicycle turns out to have a flat tire,
// the plan changes by itself.

#include <wits/decide/behavior_tree.hpp>
#include <wits/decide/goap.hpp>

#include <cstdio>

namespace example_morning_routine {

namespace {

struct Sleeper {
    bool has_bicycle = true;
};

/// Its cost is the minutes that it takes.
auto chore(const char* name, float minutes) {
    const auto say = [name](wits::Step& step) { std::printf("7:%02.0f %s\n", step.now(), name); };
    return wits::goap::action(name, wits::bt::sequence(say, wits::bt::wait(minutes))).cost(minutes);
}

} // namespace

void run() {
    using namespace wits::goap;

    const auto morning = wits::Decider<Sleeper>::build(
        planner(kept_fact("up"), kept_fact("clean"), kept_fact("dressed"), kept_fact("fed"),
                kept_fact("at_work"), fact("has_bicycle", &Sleeper::has_bicycle),

                chore("get up", 1).gives(set("up")),
                chore("shower", 8).needs(is("up")).gives(set("clean"), clear("dressed")),
                chore("dress", 4).needs(is("up")).gives(set("dressed")),
                chore("cook breakfast", 12).needs(is("up"), is_not("at_work")).gives(set("fed")),
                chore("cycle", 10)
                    .needs(is("clean"), is("dressed"), is("has_bicycle"))
                    .gives(set("at_work")),
                chore("take the bus and eat a roll", 25)
                    .needs(is("clean"), is("dressed"))
                    .gives(set("at_work"), set("fed")),

                goal("start the day", is("at_work"), is("fed"))));

    for (const bool gets_flat : {false, true}) {
        std::printf(gets_flat ? "\nTuesday\n" : "Monday\n");
        Sleeper sleeper;
        wits::Runner<Sleeper> runner(*morning, sleeper);
        for (int minutes = 0;
             runner.update(static_cast<float>(minutes)) == wits::TaskStatus::running; minutes = 1) {
            if (gets_flat && runner.now() == 5) {
                std::printf("     (the bicycle has a flat tire)\n");
                sleeper.has_bicycle = false;
            }
        }
    }
}

} // namespace example_morning_routine
