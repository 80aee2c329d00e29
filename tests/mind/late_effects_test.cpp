#include "support/minds.hpp"

#include <optional>

using namespace wits;
using namespace testing;

namespace {

/// A mind that is fed by a script, and a game whose changes come late.
struct Diner {
    struct Coming {
        double due;
        Tag motive;
        float amount;
        std::optional<TrialId> cause{};
    };

    /// It takes a second.
    TrialId eat(Tag food, float hunger = 0) {
        const TrialId trial = mind.begin_trial("eat", {food});
        wait(1);
        mind.end_trial();
        mind.change("hunger", hunger);
        mind.update(0);
        return trial;
    }

    void in(float seconds, Tag motive, float amount, std::optional<TrialId> cause = {}) {
        coming.push_back({now + static_cast<double>(seconds), motive, amount, cause});
    }

    void wait(float seconds) {
        for (const double end = now + static_cast<double>(seconds); now < end;) {
            now += 0.25;
            mind.update(0.25F);
            for (const Coming& each : coming) {
                if (each.due <= now) {
                    each.cause ? mind.change(each.motive, each.amount, *each.cause)
                               : mind.change(each.motive, each.amount);
                }
            }
            std::erase_if(coming, [&](const Coming& each) { return each.due <= now; });
        }
    }

    /// The change that it expects on average.
    float mean_of(Tag food, Tag motive) const {
        const ExpectedChange each = expected(mind, "eat", {food}, motive);
        return each.change * each.chance;
    }

    static SpeciesDescription species() {
        SpeciesDescription description = learner();
        description.motives[0] = {.name = "hunger", .level = 0.5F, .drift = 0.02F, .toward = 0.9F};
        description.motives[1].drift = 0.1F;
        return description;
    }

    Mind mind = mind_of(species());
    double now = 0;
    std::vector<Coming> coming{};
};

constexpr std::array<Tag, 5> menu{"bread", "beef", "pork", "fish", "meat"};

} // namespace

TEST_CASE("a change that names its trial is learned at once, however late", "[mind]") {
    const float delay = GENERATE(5.0F, 30.0F, 600.0F);
    Diner diner;
    diner.in(delay, "pain", 0.5F, diner.eat("fish", -0.1F));
    CHECK(diner.mind.latest_trial() == diner.coming.at(0).cause);
    while (!diner.coming.empty()) {
        diner.eat("bread", -0.1F);
        diner.wait(delay / 20);
    }
    CHECK(diner.mean_of("fish", "pain") == 0.5F);
    CHECK(expected(diner.mind, "eat", {"fish"}, "pain").delay == Approx(delay));
    CHECK(diner.mean_of("bread", "pain") == 0);

    diner.mind.set_level("pain", 0);
    REQUIRE(diner.mind.change("pain", 0.25F, TrialId{9999}));
    CHECK(diner.mind.level("pain") == 0.25F);
}

TEST_CASE("among many meals, repeats show which had a late effect, and how late", "[mind]") {
    const auto [motive, amount] = GENERATE(table<Tag, float>({{"pain", 0.4F}, {"hunger", -0.3F}}));
    const float scatter = GENERATE(0.0F, 0.1F);
    int wrong_kinds = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        const float delay = random.uniform(3, 60);
        const float odds = random.uniform(0.4F, 1);
        Diner diner;
        for (int i = 0; i < 200; ++i) {
            const Tag food = menu.at(random.below(5));
            diner.eat(food, motive == Tag("pain") ? -0.1F : 0);
            if (food == Tag("fish") && random.chance(odds)) {
                diner.in(delay * random.uniform(1 - scatter, 1 + scatter), motive, amount);
            }
            diner.wait(random.uniform(0, 12));
        }
        diner.wait(100);
        CAPTURE(seed, delay, odds, scatter);
        CHECK(diner.mean_of("fish", motive) == Approx(amount * odds).epsilon(0.4));
        CHECK(expected(diner.mind, "eat", {"fish"}, motive).delay == Approx(delay).epsilon(0.15));
        for (const Tag food : menu) {
            wrong_kinds +=
                food != Tag("fish") && diner.mean_of(food, motive) / amount > 0.1F ? 1 : 0;
        }
    }
    CHECK(wrong_kinds == 0);
}

TEST_CASE("changes that come at random are put down to no meal", "[mind]") {
    const int bites_of_wolf = GENERATE(1, 5);
    int superstitions = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        Diner diner;
        for (int i = 0; i < 10; ++i) {
            const float start = random.uniform(0, 2400);
            for (int bite = 0; bite < bites_of_wolf; ++bite) {
                diner.in(start + 1.5F * static_cast<float>(bite), "pain", 0.3F);
            }
        }
        while (diner.now < 2500) {
            diner.eat(menu.at(random.below(2)), -0.25F);
            diner.wait(random.uniform(5, 60));
        }
        superstitions +=
            diner.mean_of("bread", "pain") + diner.mean_of("beef", "pain") > 0.06F ? 1 : 0;
    }
    CHECK(superstitions == 0);
}

TEST_CASE("a poison that trickles in is learned as one effect", "[mind]") {
    const bool is_named = GENERATE(false, true);
    Diner diner;
    for (int meal = 0; meal < 6; ++meal) {
        const TrialId trial = diner.eat("fish");
        for (int i = 0; i < 40; ++i) {
            diner.in(20 + 0.25F * static_cast<float>(i), "pain", 0.01F,
                     is_named ? std::optional(trial) : std::nullopt);
        }
        diner.wait(100 + 17 * static_cast<float>(meal));
    }
    CHECK(diner.mean_of("fish", "pain") == Approx(0.4).epsilon(0.15));
}

TEST_CASE("a mind counts on the relief that is on its way", "[mind]") {
    SpeciesDescription description = learner();
    description.instincts = {
        {.behavior = "eat", .tags = {"bread"}, .motive = "hunger", .change = -0.25F, .delay = 30}};
    Mind mind = mind_of(description);
    CHECK(mind.appraise("eat", {"bread"}).reward == reward(0.5F, 0.25F, 1));
    try_out(mind, "eat", {"bread"}, 0);
    CHECK(mind.appraise("eat", {"bread"}).reward == reward(0.25F, 0, 1));
    try_out(mind, "eat", {"bread"}, 0);
    CHECK(mind.appraise("eat", {"bread"}).reward < 0);
    mind.update(60); // Neither came.
    CHECK(expected(mind, "eat", {"bread"}, "hunger").chance == Approx(1.0 / 3));
}

TEST_CASE("with no longest_delay, or for a change from elsewhere, nothing late is learned",
          "[mind]") {
    const bool looks = GENERATE(false, true);
    SpeciesDescription description = Diner::species();
    description.learning->longest_delay = looks ? 90 : 0;
    Diner diner{mind_of(description)};
    for (int i = 0; i < 6; ++i) {
        diner.eat("fish");
        diner.wait(20);
        diner.mind.change("pain", 0.5F, looks ? Cause::elsewhere : Cause::behavior);
        diner.wait(100 + 13 * static_cast<float>(i));
    }
    CHECK(diner.mean_of("fish", "pain") == 0);
}

TEST_CASE("the search for a late cause allocates nothing, and goes on from a copy", "[mind]") {
    Diner original;
    Diner copy;
    original.coming.reserve(100);
    Random random(5);
    std::uint64_t allocations = 0;
    for (int i = 0; i < 150; ++i) {
        copy_state(original.mind, copy.mind);
        copy.now = original.now;
        copy.coming = original.coming;
        const Tag food = menu.at(random.below(5));
        const float pause = random.uniform(0, 9);
        for (Diner* diner : {&copy, &original}) {
            const std::uint64_t before = allocation_count();
            diner->eat(food);
            if (food == Tag("fish") || i % 11 == 0) {
                diner->in(food == Tag("fish") ? 25 : pause * 5, "pain", 0.3F);
            }
            diner->wait(pause);
            allocations += diner == &original ? allocation_count() - before : 0;
        }
        REQUIRE(hash_state(copy.mind) == hash_state(original.mind));
    }
    CHECK(allocations == 0);
    CHECK(original.mean_of("fish", "pain") > 0.2F);
}
