// Utility: a wizard picks melee, a fireball or running, each by a weighted sum.

#include <wits/decide/utility.hpp>

#include <cstdio>

namespace example_wizard {

namespace {

struct Wizard {
    float distance = 0; ///< To the enemy.
    float health = 1;
    float mana = 1;
    const char* act = "nothing";
};

wits::utility::Option<Wizard> option(const char* act) {
    return wits::utility::option(act, [act](Wizard& wizard) { wizard.act = act; });
}

} // namespace

void run() {
    const auto distance = wits::input("distance", &Wizard::distance);
    const auto health = wits::input("health", &Wizard::health);
    const auto mana = wits::input("mana", &Wizard::mana);
    const wits::Curve nearness = wits::Curve::falloff(80);

    const auto fight = wits::Decider<Wizard>::build(wits::utility::choose(
        option("melee").add(0.8F, distance, nearness).add(0.2F, health),
        option("fireball").add(0.4F, distance, nearness).add(0.2F, health).add(0.4F, mana),
        option("run").add(0.4F, distance, nearness).add(0.6F, health)));

    Wizard wizard;
    wits::Runner<Wizard> runner(*fight, wizard);
    runner.set_tracing(true);
    for (const Wizard& situation : {Wizard{80, 0.9F, 1}, {80, 0.9F, 0.5F}, {20, 0.5F, 0}}) {
        wizard = situation;
        runner.update(1);
        std::printf("At distance %g with health %g and mana %g: %s\n", wizard.distance,
                    wizard.health, wizard.mana, wizard.act);
    }
    std::printf("\n%s", to_string(runner.explain()).c_str());
}

} // namespace example_wizard
