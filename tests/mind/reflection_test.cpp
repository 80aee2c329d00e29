#include "../benchmarks/learning_task.hpp"
#include "support/minds.hpp"

#include <wits/io/mind_tables.hpp>

using namespace wits;
using namespace testing;
using Texts = std::vector<std::string>;

namespace {

Mind butchers_mind() {
    Mind mind = mind_of();
    for (const Tag kind : {"beef", "pork", "fish"}) {
        try_out(mind, "eat", {"meat", kind}, -0.25F);
    }
    try_out(mind, "eat", {"meat", "beef", "rotten"}, 0, 0.5F);
    try_out(mind, "eat", {"door", "oak"}, 0);
    try_out(mind, "eat", {"door", "pine"}, 0);
    mind.reflect();
    return mind;
}

} // namespace

TEST_CASE("reflection finds the tags that matter, keeps exceptions and merges the rest", "[mind]") {
    const Mind mind = butchers_mind();
    CHECK(texts_of(mind, LessonScope::rule) ==
          Texts{"eat anything with meat rotten: hunger stays (count 1, confidence 0.5)",
                "eat anything with meat: hunger -0.25 (count 3, confidence 0.75)",
                "eat anything with rotten: pain +0.5 (count 1, confidence 0.5)"});
    CHECK(texts_of(mind, LessonScope::example) ==
          Texts{"eat beef meat rotten: pain +0.5 (count 1, confidence 0.5)",
                "eat door (sometimes oak pine): nothing happens (count 2, confidence 0.67)",
                "eat meat (sometimes beef fish pork): hunger -0.25 (count 3, confidence 0.75)"});
    CHECK(mind.appraise("eat", {"meat", "lamb"}).reward == 1.09375F);
    CHECK(mind.appraise("eat", {"meat", "pork", "rotten"}).reward == -2.5F);
    CHECK(mind.appraise("eat", {"door", "oak"}).novelty == 0);
    CHECK(mind.appraise("eat", {"door", "gingerbread"}).novelty > 0);
}

TEST_CASE("one of the merged kinds can still turn out different", "[mind]") {
    Mind mind = butchers_mind();
    for (int i = 0; i < 9; ++i) {
        try_out(mind, "eat", {"meat", "fish"}, 0);
    }
    mind.reflect();
    CHECK(expected(mind, "eat", {"meat", "fish"}, "hunger").chance == Approx(0.1));
    CHECK(expected(mind, "eat", {"meat", "fish", "fresh"}, "hunger").chance == Approx(0.1));
    CHECK(mind.appraise("eat", {"meat", "pork"}).reward == 1.09375F);
}

TEST_CASE("after thirty meals a mind judges 95% of unseen objects right", "[mind]") {
    CHECK(bench::LearningTask{}.accuracy(50) >= 0.95);
    CHECK(bench::LearningTask{.reflects_after_each_meal = true}.accuracy(50) >= 0.95);
}

TEST_CASE("reflection in small steps, with a restore after each, ends the same", "[mind]") {
    const bench::LearningTask task{GENERATE(1U, 2U)};
    const Species species = bench::LearningTask::species();
    Mind whole(species);
    Mind stepped(species);
    task.feed(whole);
    task.feed(stepped);
    REQUIRE(whole.reflect());
    int steps = 0;
    for (; !stepped.reflect(7); ++steps) {
        Mind copy(species);
        copy_state(stepped, copy);
        copy_state(Mind(species), stepped);
        copy_state(copy, stepped);
    }
    CHECK(steps > 20);
    CHECK(hash_state(stepped) == hash_state(whole));
}

TEST_CASE("knowledge stays within its capacity, allocates nothing and keeps a burn", "[mind]") {
    SpeciesDescription description = learner();
    description.learning = Learning{.examples = 8, .rules = GENERATE(0U, 3U)};
    Mind mind = mind_of(description);
    Mind friend_of_it = mind_of();
    Random random(3);
    const auto any_tag = [&] { return Tag::from_value(1 + random.below(12)); };

    const std::uint64_t before = allocation_count();
    try_out(mind, "touch", {"fire"}, 0, 0.5F);
    for (int i = 0; i < 100; ++i) {
        try_out(mind, "touch", {Tag::from_value(100 + random.below(1000))}, 0);
    }
    const float pain = expected(mind, "touch", {"fire"}, "pain").change;
    for (int i = 0; i < 600; ++i) {
        const float outcome = random.chance(0.5F) ? 0 : random.uniform(-1, 1);
        try_out(i % 3 == 0 ? friend_of_it : mind, "eat", {any_tag(), any_tag(), any_tag()},
                outcome);
        mind.reflect(random.below(40));
        mind.learn_from(friend_of_it, i % 50 == 0 ? 1 : 0.5F);
    }
    const std::uint64_t after = allocation_count();
    CHECK(after == before);
    CHECK(pain == 0.5F);
    CHECK(texts_of(mind, LessonScope::example).size() <= 8);
    CHECK(texts_of(mind, LessonScope::rule).size() <= description.learning->rules);
}

TEST_CASE("exported knowledge, loaded as instincts, gives the same judgements", "[mind]") {
    const bench::LearningTask task{GENERATE(range(1U, 9U))};
    Mind parent(bench::LearningTask::species());
    task.feed(parent);
    parent.reflect(task.world % 2 == 0 ? unlimited : 0);
    KnowledgeTable table;
    table.add("eater", parent.lessons());
    const std::span<const Motive> motives = parent.species().motives();
    Mind child = mind_of({.motives = {motives.begin(), motives.end()},
                          .instincts = parse_knowledge(*format_knowledge(table))->of("eater")});

    bench::LearningTask::reset(parent);
    bench::LearningTask::reset(child);
    for (std::uint32_t object = 0; object < 200; ++object) {
        CAPTURE(task.world, object);
        const TagSet tags = task.tags_of(object);
        REQUIRE(child.appraise("eat", tags).reward ==
                Approx(parent.appraise("eat", tags).reward).margin(1e-5));
    }
}
