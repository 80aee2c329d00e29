#include "support/minds.hpp"

using namespace wits;
using namespace testing;

TEST_CASE("reward is the cubic formula", "[mind]") {
    CHECK(reward(0.5F, 0.25F, 1) == 1.09375F);
    CHECK(reward(0.25F, 0, 1) == 0.15625F);
    CHECK(reward(0, -0.25F, 1) == 0.15625F);
    CHECK(reward(-1, 1, 0.25F) == -5);
}

TEST_CASE("the same food is worth what the eater's motives make of it", "[mind]") {
    const auto worth = [](const TagSet& food, float hunger, float conscience) {
        return mind_of({.motives = {{.name = "hunger", .level = hunger},
                                    signed_motive("morality", -1, conscience)},
                        .instincts = {{"eat", {"bread"}, "hunger", -0.25F},
                                      {"eat", {"flesh"}, "hunger", -0.3F},
                                      {"eat", {"flesh"}, "morality", 2}}})
            .appraise("eat", food)
            .reward;
    };
    CHECK(worth({"bread"}, 0.5F, 1) == 1.09375F);
    CHECK(worth({"bread"}, 0.25F, 1) == 0.15625F);
    CHECK(worth({"bread"}, 0, 1) == -0.15625F);
    CHECK(worth({"flesh"}, 0.75F, 1) == Approx(-16.6925));
    CHECK(worth({"flesh"}, 0.75F, 0) == Approx(3.3075));
    CHECK(worth({"flesh"}, 0.75F, 0.25F) == Approx(-1.6925));
    CHECK(worth({"flesh"}, 1, 0.25F) == Approx(1.57));
    CHECK(worth({"door"}, 1, 1) == 0);
}

TEST_CASE("a signed motive pays for going below zero, as far as its range allows", "[mind]") {
    const Mind mind = mind_of({.motives = {signed_motive("greed", -0.5F, 1)}});
    CHECK(mind.reward_of("greed", -2) == Approx(10 - 1.25));
    CHECK(mind.urgency("greed") == 0);
}

TEST_CASE("a motive drifts to its level and stays there, at any dt", "[mind]") {
    const float dt = GENERATE(1.0F / 1000, 0.25F, 10.0F);
    Mind mind = mind_of({.motives = {{.name = "slow", .level = 0.9F, .drift = 1e-5F, .toward = 1},
                                     {.name = "pain", .level = 0.8F, .drift = 0.1F}}});
    for (long i = std::lround(10 / dt); i > 0; --i) {
        mind.update(dt);
    }
    CHECK(mind.level("slow") == Approx(0.9001).margin(1e-6));
    CHECK(mind.level("pain") == 0);
}

TEST_CASE("an urgent need mutes the later tiers, and no others", "[mind]") {
    Mind mind = mind_of({.motives = starter_motives()});
    for (const Tag motive : {"fear", "comfort", "greed"}) {
        mind.set_level(motive, 0.5F);
    }
    CHECK(mind.species().motives().size() == 12);
    CHECK(mind.urgency("comfort") == Approx(0.4 * 1.25));

    mind.set_level("hunger", 0.8F);
    CHECK(mind.urgency("comfort") == 0);
    CHECK(mind.urgency("greed") == 0);
    CHECK(mind.urgency("fear") > 0);
    CHECK(mind.reward_of("morality", 2) == -20);

    mind.set_weight("hunger", 0);
    mind.set_level("comfort", 0.9F);
    CHECK(mind.urgency("comfort") > 0);
    CHECK(mind.urgency("greed") == 0);
}

TEST_CASE("weights vary by individual, within their share", "[mind]") {
    const Species species =
        *Species::build({.motives = {{.name = "greed", .weight = 2, .variation = 0.25F}}});
    float least = 2;
    float most = 2;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        least = std::min(least, Mind(species, seed).weight("greed"));
        most = std::max(most, Mind(species, seed).weight("greed"));
    }
    CHECK(least == Approx(1.525).margin(0.025));
    CHECK(most == Approx(2.475).margin(0.025));
}

TEST_CASE("a mind refuses bad numbers and unknown motives, and stays as it was", "[mind]") {
    Mind mind = mind_of();
    const std::uint64_t before = hash_state(mind);
    CHECK_ERROR(mind.change("hunger", not_a_number), "NaN");
    CHECK_ERROR(mind.change("thirst", 1), "no such motive");
    CHECK_ERROR(mind.set_level("hunger", 1.5F), "from -1 to 1");
    CHECK_ERROR(mind.set_level("hunger", not_a_number), "from -1 to 1");
    CHECK_ERROR(mind.set_weight("hunger", -1), "negative");
    CHECK_ERROR(mind.update(-1), "dt");
    CHECK_ERROR(mind.learn_from(mind, 2), "trust");
    CHECK(mind.reward_of("hunger", not_a_number) == 0);
    CHECK(hash_state(mind) == before);
}

TEST_CASE("a species' mistakes are named", "[mind]") {
    const Lesson bread{"eat", {"bread", "baked"}, "hunger", -0.25F};
    CHECK_ERROR(Species::build({}), "from 1 to 16 motives");
    CHECK_ERROR(Species::build({.motives = {{"pain"}, {"pain"}}}), "motive 'pain': each motive");
    CHECK_ERROR(Species::build({.motives = {{.name = "pain", .level = 2}}}),
                "motive 'pain': level");
    CHECK_ERROR(Species::build({.motives = {{"hungre"}}, .instincts = {bread}}),
                "instinct 'eat bread baked': there is no motive 'hunger'; did you mean 'hungre'?");
    CHECK_ERROR(Species::build({.motives = {{"hunger"}}, .instincts = {bread, bread}}),
                "an earlier one");
    CHECK_ERROR(Species::build({.motives = {{"hunger"}}, .learning = Learning{.examples = 0}}),
                "learning: examples");
}
