// Outcomes that come only some of the time, instincts as evidence, and things that run out.

#include "support/minds.hpp"

#include <wits/io/mind_tables.hpp>

using namespace wits;
using namespace testing;

namespace {

/// One bite of one bush, and a second of rest.
void bite_bush(Mind& mind, Target bush, float hunger) {
    mind.begin_trial("eat", {"bush"}, bush);
    mind.change("hunger", hunger);
    mind.end_trial();
    mind.update(1);
    mind.set_level("hunger", 0.5F);
}

float worth_of_bush(const Mind& mind, Target bush) {
    return mind.appraise("eat", {"bush"}, bush).reward;
}

} // namespace

TEST_CASE("a lesson says how often something works", "[mind]") {
    const auto [hits, tries, text] =
        GENERATE(table<int, int, std::string>({{7, 10, ", 7 times in 10"},
                                               {1, 10, ", 1 time in 10"},
                                               {10, 10, ""},
                                               {1, 25, ", 4 times in 100"}}));
    Mind mind = mind_of();
    for (int i = 0; i < tries; ++i) {
        try_out(mind, "eat", {"fish"}, (i + 1) * hits / tries > i * hits / tries ? -0.25F : 0);
    }
    CHECK(has(texts_of(mind, LessonScope::example).at(0),
              "eat fish: hunger -0.25" + text + " (count"));
    mind.reflect();
    CHECK(
        has(texts_of(mind, LessonScope::rule).at(0), "with fish: hunger -0.25" + text + " (count"));

    KnowledgeTable table;
    table.add("eater", mind.lessons());
    SpeciesDescription heir = learner();
    heir.instincts = parse_knowledge(*format_knowledge(table))->of("eater");
    CHECK(expected(mind_of(heir), "eat", {"fish"}, "hunger").chance == Approx(1.0 * hits / tries));
}

TEST_CASE("the odds that a mind learns are the true ones", "[mind]") {
    const float odds = GENERATE(0.3F, 0.5F, 0.7F, 0.9F);
    double sum = 0;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Mind mind = mind_of();
        Random random(seed);
        for (int i = 0; i < 150; ++i) {
            bite_bush(mind, 1, random.chance(odds) ? -0.25F : 0);
        }
        bite_bush(mind, 1, -0.25F);
        const ExpectedChange learned = expected(mind, "eat", {"bush"}, "hunger");
        CHECK(learned.change == -0.25F);
        sum += static_cast<double>(learned.chance);
    }
    CHECK(sum / 40 == Approx(odds).margin(0.05));
}

TEST_CASE("optimism is greater for less evidence, older evidence and a worse need", "[mind]") {
    const auto optimism = [](int tries, float age, float hunger) {
        Mind mind = mind_of();
        for (int i = 0; i < tries; ++i) {
            try_out(mind, "eat", {"fish"}, i % 2 == 0 ? -0.25F : 0);
        }
        mind.update(age);
        mind.set_level("hunger", hunger);
        return mind.appraise("eat", {"fish"}).optimism;
    };
    // One standard error of odds of a half, after 16 tries, is an eighth.
    CHECK(optimism(16, 0, 0.5F) == Approx(1.09375 / 8));
    CHECK(optimism(4, 0, 0.5F) == Approx(1.09375 / 4));
    CHECK(optimism(16, 1200, 0.5F) == Approx(1.09375 / 4).epsilon(0.01));
    CHECK(optimism(16, 0, 0.9F) > 4 * optimism(16, 0, 0.5F));
}

TEST_CASE("an instinct counts as so many tries", "[mind]") {
    const std::uint32_t count = GENERATE(1U, 5U, 1000U);
    const LessonScope scope = GENERATE(LessonScope::rule, LessonScope::example);
    SpeciesDescription description = learner();
    description.instincts = {{"eat", {"bread"}, "hunger", -0.25F, scope, count},
                             {"eat", {"pork"}, "pain", 1, scope, count}};
    Mind mind = mind_of(description);
    for (std::uint32_t meals = 1; meals <= 20; ++meals) {
        try_out(mind, "eat", {"bread"}, 0);
        try_out(mind, "eat", {"pork"}, -0.25F);
        mind.reflect();
        CAPTURE(count, meals);
        const double share = 1.0 * count / (count + meals);
        CHECK(expected(mind, "eat", {"bread"}, "hunger").chance == Approx(share));
        CHECK(expected(mind, "eat", {"bread"}, "hunger").change == -0.25F);
        CHECK(expected(mind, "eat", {"pork"}, "pain").chance == Approx(share));
        CHECK((meals > 5 || mind.appraise("eat", {"pork"}).reward < 0)); // The taboo holds.
    }
}

TEST_CASE("a thing that is used up teaches nothing about its kind", "[mind]") {
    const int berries = GENERATE(3, 13);
    Mind mind = mind_of();
    for (std::size_t bush = 0; bush < 8; ++bush) {
        for (int i = 0; i < berries; ++i) {
            bite_bush(mind, bush, -0.25F);
        }
        int empty_bites = 0;
        for (; worth_of_bush(mind, bush) > 0.01F && empty_bites < 50; ++empty_bites) {
            bite_bush(mind, bush, 0);
        }
        CHECK(empty_bites <= 4);
        CHECK(worth_of_bush(mind, bush + 1) == 1.09375F);
    }
    CHECK(mind.lessons().at(0).odds == 1);
    CHECK(mind.lessons().at(0).count == static_cast<std::uint32_t>(8 * berries));
}

TEST_CASE("what has stopped working is tried ever more seldom, and works again at once", "[mind]") {
    const bool is_one_bush = GENERATE(true, false);
    const int bare_for = GENERATE(120, 1800);
    Mind mind = mind_of();
    std::size_t bush = 0;
    for (int i = 0; i < 13; ++i) {
        bite_bush(mind, bush, -0.25F);
    }
    int empty_bites = 0;
    int second = 0;
    for (; second < 4000 && (second < bare_for || worth_of_bush(mind, bush) <= 0.01F); ++second) {
        if (worth_of_bush(mind, bush) > 0.01F) {
            bite_bush(mind, bush, 0);
            bush += is_one_bush ? 0 : 1;
            ++empty_bites;
        } else {
            mind.update(1);
        }
    }
    CHECK(empty_bites <= 12 + bare_for / 60);
    CHECK(second < bare_for + 200);
    CHECK((bare_for < 1800 || has(texts_of(mind, LessonScope::example).at(0), "but no longer")));
    bite_bush(mind, bush, -0.25F);
    CHECK(worth_of_bush(mind, bush) > 1);
}

TEST_CASE("consequences are applied at their odds and delays, and are learned only by trying",
          "[mind]") {
    SpeciesDescription description = learner();
    description.consequences = {{"eat", {"meat"}, "hunger", -0.25F, 0.7F},
                                {"eat", {"meat", "rotten"}, "hunger", 0},
                                {"eat", {"rotten"}, "pain", 0.5F, 1, 200}};
    Mind mind = mind_of(description);
    CHECK(mind.appraise("eat", {"meat"}).reward == 0);
    const auto eat = [&](const TagSet& thing, bool completes = true) {
        mind.set_level("hunger", 0.5F);
        mind.begin_trial("eat", thing);
        mind.end_trial(completes);
        mind.update(0);
        return mind.level("hunger") < 0.5F ? 1 : 0;
    };
    int meals = 0;
    for (int i = 0; i < 400; ++i) {
        meals += eat({"meat", "beef"});
        CHECK(eat({"meat", "pork"}, false) == 0);
    }
    CHECK(meals == Approx(280).margin(30));

    CHECK(eat({"meat", "rotten"}) == 0);
    mind.update(199);
    CHECK(mind.level("pain") == 0);
    Mind copy = mind_of(description);
    copy_state(mind, copy);
    copy.update(1);
    CHECK(copy.level("pain") == 0.5F);
    CHECK(has(texts_of(copy, LessonScope::example).back(),
              "eat meat rotten: pain +0.5, after 200 s"));

    description.consequences.push_back({"eat", {"meat"}, "hunger", 0.1F});
    CHECK_ERROR(Species::build(description), "consequence 'eat meat': an earlier one");
    description.consequences.back() = {"eat", {}, "hungre", 0.1F};
    CHECK_ERROR(Species::build(description), "did you mean 'hunger'?");
    description.consequences.back() = {"eat", {}, "hunger", 0.1F, 7};
    CHECK_ERROR(Species::build(description), "odds must be from 0 to 1");
}
