// An hour in each of many generated worlds. docs/learning.md has these figures.

#include "support/meadow.hpp"
#include "support/testing.hpp"

#include <fmt/format.h>

using namespace testing;

namespace {

/// Returns in how many the forager starved, which is ten minutes on end with its hunger at the top.
std::uint64_t check_survival(std::uint64_t worlds) {
    Foraging learner;
    double told_need = 0;
    std::uint64_t needy_worlds = 0;
    std::uint64_t wasteful_worlds = 0;
    std::uint64_t long_fasts = 0;
    std::uint64_t starved = 0;
    for (std::uint64_t seed = 0; seed < worlds; ++seed) {
        const Foraging hour = Meadow(Meadow::any_plants(seed), seed).run(3600);
        const Foraging told = Meadow(Meadow::any_plants(seed), seed, true).run(3600);
        starved += hour.longest_fast >= 600 ? 1U : 0U;
        learner.mean_need += hour.mean_need;
        learner.bites += hour.bites;
        learner.wasted_bites += hour.wasted_bites;
        learner.longest_fast = std::max(learner.longest_fast, hour.longest_fast);
        told_need += told.mean_need;
        needy_worlds += hour.mean_need > 1.25 * told.mean_need ? 1U : 0U;
        wasteful_worlds += 10 * hour.wasted_bites >= hour.bites ? 1U : 0U;
        long_fasts += hour.longest_fast > 180 ? 1U : 0U;
    }
    const auto count = static_cast<double>(worlds);
    fmt::print("{} worlds\n", worlds);
    fmt::print("need: {:.3f} against {:.3f}, and over a quarter more in {}\n",
               learner.mean_need / count, told_need / count, needy_worlds);
    fmt::print("wasted bites: {:.1f}%, and a tenth or more in {}\n",
               100.0 * learner.wasted_bites / learner.bites, wasteful_worlds);
    fmt::print("longest fast: {:.0f} s, over 180 s in {}, and 600 s or more in {}\n",
               learner.longest_fast, long_fasts, starved);
    CHECK(learner.mean_need <= 1.25 * told_need);
    CHECK(10 * learner.wasted_bites < learner.bites);
    return starved;
}

} // namespace

TEST_CASE("a forager lives nearly as well as one that is told the truth", "[survival]") {
    CHECK(check_survival(100) == 0);
}

TEST_CASE("its need and its waste are as low over a thousand worlds", "[.][thousand_meadows]") {
    check_survival(1000);
}
