#include "support/minds.hpp"

using namespace wits;
using namespace testing;

TEST_CASE("a mind learns an effect without the drift, and values it by its need", "[mind]") {
    SpeciesDescription description = learner();
    description.motives[0] = {.name = "hunger", .level = 0.2F, .drift = 0.05F, .toward = 1};
    Mind mind = mind_of(description);
    mind.begin_trial("eat", {"bread"});
    mind.update(4);
    mind.change("hunger", -0.25F);
    mind.update(2);
    mind.end_trial();
    mind.update(0);
    CHECK(mind.level("hunger") == Approx(0.25));
    CHECK(expected(mind, "eat", {"bread"}, "hunger").change == -0.25F);
    CHECK(mind.appraise("eat", {"bread"}).reward == Approx(0.15625));
    mind.set_level("hunger", 0.5F);
    CHECK(mind.appraise("eat", {"bread"}).reward == 1.09375F);
    CHECK(mind.appraise("touch", {"bread"}).reward == 0);
}

TEST_CASE("changes count until a trial has settled, and a cancelled one teaches nothing",
          "[mind]") {
    SpeciesDescription description = learner();
    description.learning->settle_time = 2;
    Mind mind = mind_of(description);
    mind.change("hunger", 0.1F);
    mind.begin_trial("eat", {"meat"});
    mind.end_trial();
    mind.update(1);
    mind.change("pain", 0.5F);
    CHECK(mind.is_trying());
    mind.update(1);
    mind.change("pain", 0.25F);
    mind.begin_trial("eat", {"bread"});
    mind.cancel_trial();
    mind.update(5);
    CHECK(texts_of(mind, LessonScope::example) ==
          std::vector<std::string>{"eat meat: pain +0.5 (count 1, confidence 0.5)"});
}

TEST_CASE("that nothing happened is knowledge, which ends curiosity", "[mind]") {
    Mind mind = mind_of(learner(0.5F));
    CHECK(mind.appraise("eat", {"door"}).reward == Approx(0.5 * 1.09375));
    mind.begin_trial("eat", {"door"});
    mind.end_trial();
    mind.update(0);
    CHECK(mind.level("curiosity") == 0.25F);
    CHECK(mind.appraise("eat", {"door"}).reward == 0);
    CHECK(mind.appraise("eat", {"door", "oak"}).novelty == 0.5F);
    CHECK(texts_of(mind, LessonScope::example).at(0) ==
          "eat door: nothing happens (count 1, confidence 0.5)");
}

TEST_CASE("a thing stays new for its tries, and becomes new again with doubt", "[mind]") {
    SpeciesDescription description = learner(1);
    description.learning->tries = 2;
    description.learning->doubt_time = 100;
    Mind mind = mind_of(description);
    try_out(mind, "eat", {"door"}, 0);
    CHECK(mind.appraise("eat", {"door"}).novelty == 0.5F);
    try_out(mind, "eat", {"door"}, 0);
    mind.update(100);
    CHECK(mind.appraise("eat", {"door"}).novelty == 0);
    mind.update(75);
    CHECK(mind.appraise("eat", {"door"}).novelty == 0.75F);
}

TEST_CASE("a change that is cut off says only that it is at least so much", "[mind]") {
    Mind mind = mind_of();
    const auto burn_from = [&](float pain) {
        mind.set_level("pain", pain);
        try_out(mind, "touch", {"fire"}, 0, 0.5F);
        return expected(mind, "touch", {"fire"}, "pain");
    };
    CHECK(burn_from(1).basis == Basis::nothing);
    CHECK(burn_from(0.875F).change == 0.125F);
    CHECK(burn_from(0.75F).change == 0.25F);
    CHECK(burn_from(0.875F).change == 0.25F);
    CHECK(has(texts_of(mind, LessonScope::example).at(0), "pain +0.25 or more"));
    CHECK(burn_from(0).change == 0.5F);
    for (int i = 0; i < 10; ++i) {
        CHECK(burn_from(i % 2 == 0 ? 1 : 0.875F).change == 0.5F);
    }
}

TEST_CASE("an interrupted behavior teaches what it did, not what it left undone", "[mind]") {
    Mind mind = mind_of();
    try_out(mind, "eat", {"meat"}, -0.5F);
    for (const float pain : {0.0F, 0.25F}) {
        mind.begin_trial("eat", {pain > 0 ? "fire" : "door"});
        mind.change("pain", pain);
        mind.end_trial(false);
        mind.begin_trial("eat", {"meat"});
        mind.change("hunger", -0.125F);
        mind.end_trial(false);
        mind.update(0);
    }
    CHECK(mind.appraise("eat", {"door"}).novelty == 1);
    CHECK(expected(mind, "eat", {"fire"}, "pain").change == 0.25F);
    CHECK(expected(mind, "eat", {"meat"}, "hunger").change == -0.5F);
}

TEST_CASE("noisy outcomes average out", "[mind]") {
    const bool is_lottery = GENERATE(false, true);
    double sum = 0;
    double squares = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        Mind mind = mind_of();
        Random random(seed);
        for (int i = 0; i < 60; ++i) {
            const float lottery = random.chance(0.25F) ? -0.8F : 0;
            try_out(mind, "eat", {"fish"}, is_lottery ? lottery : random.uniform(-0.4F, 0));
        }
        const ExpectedChange fish = expected(mind, "eat", {"fish"}, "hunger");
        const auto error = static_cast<double>(fish.change * fish.chance) + 0.2;
        sum += error;
        squares += error * error;
    }
    const double of_one_outcome = is_lottery ? 0.346 : 0.115;
    CHECK(std::abs(sum / 50) < of_one_outcome / 10);
    CHECK(std::sqrt(squares / 50) < of_one_outcome / 4);
}

TEST_CASE("a changed world is relearned in three tries, however old the habit", "[mind]") {
    Mind mind = mind_of();
    for (int i = GENERATE(40, 500); i > 0; --i) {
        try_out(mind, "eat", {"bread"}, -0.25F);
    }
    mind.reflect();
    for (int i = 0; i < 3; ++i) {
        try_out(mind, "eat", {"bread"}, 0, 0.5F);
    }
    mind.reflect();
    for (const TagSet& thing : {TagSet{"bread"}, TagSet{"bread", "stale"}}) {
        CHECK(expected(mind, "eat", thing, "hunger").change == 0);
        CHECK(expected(mind, "eat", thing, "pain").change == 0.5F);
    }
}

TEST_CASE("one burn from a candle keeps a curious mind off the campfire", "[mind]") {
    const TagSet campfire{"C", "G", "H", "J", "X", "Y"};
    const TagSet stone{"M", "N"};
    Mind mind = mind_of(learner(0.5F));
    CHECK(mind.appraise("touch", campfire).reward > 0.01F);
    try_out(mind, "touch", {"A", "B", "C", "X", "Y"}, 0, 0.5F);
    CHECK(expected(mind, "touch", campfire, "pain").chance == 3.0F / 8);
    CHECK(expected(mind, "touch", campfire, "pain").basis == Basis::likeness);
    try_out(mind, "touch", {"door"}, 0);

    for (int round = 0; round < 2; ++round) {
        CHECK(expected(mind, "touch", campfire, "pain").change == 0.5F);
        CHECK(mind.appraise("touch", campfire).reward < 0);
        CHECK(expected(mind, "touch", stone, "pain").basis == Basis::nothing);
        CHECK(mind.appraise("touch", stone).reward > 0.01F);
        mind.reflect();
    }
    CHECK(expected(mind, "touch", campfire, "pain").basis == Basis::rule);
}

TEST_CASE("an instinct holds for narrower things, yields to exceptions, and mixes with experience",
          "[mind]") {
    SpeciesDescription description = learner();
    description.instincts = {{"eat", {"meat"}, "hunger", -0.25F},
                             {"eat", {"meat", "rotten"}, "hunger", 0},
                             {"eat", {"meat", "rotten"}, "pain", 0.5F},
                             {"eat", {"meat"}, "pain", 0},
                             {"eat", {"thorny"}, "pain", 0.25F}};
    Mind mind = mind_of(description);
    CHECK(mind.appraise("eat", {"meat", "beef", "raw"}).reward == 1.09375F);
    CHECK(mind.appraise("eat", {"meat", "beef", "rotten"}).reward == -2.5F);
    CHECK(mind.appraise("eat", {"bread", "rotten"}).reward == 0);
    CHECK(expected(mind, "eat", {"meat", "thorny"}, "pain").change == 0.25F);
    CHECK(mind.lessons().empty());

    try_out(mind, "eat", {"meat", "fish"}, 0, 0.125F);
    mind.reflect();
    CHECK(expected(mind, "eat", {"meat", "fish"}, "hunger").chance == 0.5F);
    CHECK(expected(mind, "eat", {"meat", "beef"}, "hunger").basis == Basis::instinct);
    CHECK(expected(mind, "eat", {"meat", "fish", "rotten"}, "pain").change == 0.5F);
}

TEST_CASE("instincts are shared, and take no room in a mind", "[mind]") {
    SpeciesDescription wise = learner();
    for (int i = 0; i < 100; ++i) {
        wise.instincts.push_back({"eat", {"food" + std::to_string(i)}, "hunger", -0.25F});
    }
    const Species species = *Species::build(wise);
    std::array<std::byte, 100'000> room{};
    std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
    const std::uint64_t before = allocation_count();
    const Mind mind(species, 0, &memory);
    CHECK(allocation_count() == before);
    CHECK(hash_state(mind) == hash_state(mind_of()));
    CHECK(mind.appraise("eat", {"food99"}).reward == 1.09375F);
}

TEST_CASE("knowledge passes on with trust, and never grows by going round", "[mind]") {
    Mind teacher = mind_of();
    Mind pupil = mind_of({.motives = {signed_motive("pain", 0, 2)}, .learning = Learning{}});
    Mind third = mind_of();
    try_out(teacher, "touch", {"fire"}, 0.25F, 0.5F);
    for (int round = 0; round < 5; ++round) {
        REQUIRE(pupil.learn_from(teacher, 0.5F));
        REQUIRE(third.learn_from(pupil, 0.5F));
        REQUIRE(pupil.learn_from(third, 1));
        REQUIRE(teacher.learn_from(third, 1));
        pupil.reflect();
    }
    CHECK(expected(teacher, "touch", {"fire"}, "pain").chance == 1);
    CHECK(expected(pupil, "touch", {"fire"}, "pain").basis == Basis::hearsay);
    CHECK(pupil.appraise("touch", {"fire"}).reward == -1.25F);
    CHECK(expected(pupil, "touch", {"fire", "big"}, "pain").chance == 0.5F);
    CHECK(expected(third, "touch", {"fire"}, "pain").chance == 0.25F);
    CHECK(expected(third, "touch", {"fire"}, "hunger").basis == Basis::nothing);

    try_out(third, "touch", {"fire"}, 0, 0);
    third.learn_from(teacher, 0.9F);
    CHECK(third.appraise("touch", {"fire"}).reward == 0);
}

TEST_CASE("a food that mostly works is not given up, with or without reflection", "[mind]") {
    const bool reflects = GENERATE(false, true);
    int gave_up = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Mind mind = mind_of();
        Random random(seed);
        for (int i = 0; i < 10; ++i) {
            try_out(mind, "eat", {"meat", i % 2 == 0 ? "beef" : "pork"}, -0.3F);
        }
        bool is_worth_it = true;
        for (int i = 0; i < 150 && is_worth_it; ++i) {
            mind.reflect(reflects ? unlimited : 0);
            try_out(mind, "eat", {"meat", "beef"}, random.chance(0.85F) ? -0.3F : 0);
            mind.update(30); // A run of duds puts it off for a few seconds.
            is_worth_it = mind.appraise("eat", {"meat", "beef"}).reward > 0.01F;
        }
        gave_up += is_worth_it ? 0 : 1;
        REQUIRE(expected(mind, "eat", {"meat", "pork"}, "hunger").change < -0.15F);
    }
    CHECK(gave_up == 0);
}

TEST_CASE("a change from elsewhere teaches nothing, and doubt wears off a rare harm", "[mind]") {
    SpeciesDescription description = learner();
    description.learning->doubt_time = 10;
    Mind mind = mind_of(description);
    mind.begin_trial("eat", {"bread"});
    mind.change("pain", 0.75F, Cause::elsewhere);
    mind.end_trial();
    mind.update(0);
    CHECK(mind.level("pain") == 0.75F);
    CHECK(expected(mind, "eat", {"bread"}, "pain").change == 0);

    mind.set_level("pain", 0);
    try_out(mind, "eat", {"fish"}, -0.25F, 0.5F);
    for (int i = 0; i < 4; ++i) {
        try_out(mind, "eat", {"fire"}, -0.25F, 0.5F);
    }
    CHECK(mind.appraise("eat", {"fish"}).reward < 0);
    mind.update(20);
    CHECK(mind.appraise("eat", {"fish"}).reward > 0);
    CHECK(mind.appraise("eat", {"fire"}).reward < 0);
}

TEST_CASE("an example among the instincts overrules a rule only by saying so", "[mind]") {
    SpeciesDescription description = learner();
    description.instincts = {{"eat", {"meat"}, "pain", 0.5F},
                             {"eat", {"meat", "beef"}, "hunger", -0.25F, LessonScope::example},
                             {"eat", {"meat", "pork"}, "pain", 0, LessonScope::example},
                             {"eat", {"door"}, "greed", 0, LessonScope::example}};
    const Mind mind = mind_of(description);
    CHECK(expected(mind, "eat", {"meat", "beef"}, "pain").change == 0.5F);
    CHECK(expected(mind, "eat", {"meat", "pork"}, "pain").change == 0);
    CHECK(mind.appraise("eat", {"door"}).novelty == 0);

    description.learning->curiosity = "Curiosity";
    CHECK_ERROR(Species::build(description), "learning: there is no motive 'Curiosity'");
}

TEST_CASE("a warning displaces trivia and qualifies a rule, but not experience", "[mind]") {
    Mind teacher = mind_of();
    Mind pupil = mind_of();
    for (int i = 0; i < 3; ++i) {
        try_out(teacher, "eat", {"meat", "rotten"}, 0.25F);
        try_out(teacher, "eat", {"meat", "beef"}, 0.25F);
    }
    for (int i = 0; i < 40; ++i) {
        try_out(pupil, "touch", {"junk" + std::to_string(i)}, 0);
    }
    try_out(pupil, "eat", {"meat", "beef"}, -0.25F);
    try_out(pupil, "eat", {"meat", "pork"}, -0.25F);
    pupil.reflect(GENERATE(std::size_t{0}, unlimited));
    REQUIRE(pupil.learn_from(teacher, GENERATE(0.5F, 1.0F)));
    CHECK(expected(pupil, "eat", {"meat", "rotten"}, "hunger").basis == Basis::hearsay);
    CHECK(pupil.appraise("eat", {"meat", "rotten"}).reward < 0);
    CHECK(expected(pupil, "eat", {"meat", "beef"}, "hunger").change == -0.25F);
}
