#include "scenes/scene.hpp"
#include "support/testing.hpp"

using namespace wits;
using namespace testing;

namespace {

/// Up to a minute.
double seconds_to_tag(std::uint64_t seed, bool predicts) {
    const auto scene = scenes::create_tag_with({.seed = seed, .agents = 1}, predicts).value();
    const auto is_tag = [](const Event& event) { return event.kind == Tag("tag"); };
    std::span<const Event> events;
    while (scene->simulation().now() < 60 && std::none_of(events.begin(), events.end(), is_tag)) {
        scene->tick();
        events = scene->simulation().agents()[0].events();
    }
    return scene->simulation().now();
}

} // namespace

TEST_CASE("a chaser that predicts tags sooner than one that runs straight at the runner",
          "[scenes]") {
    double predicting = 0;
    double plain = 0;
    int wins = 0;
    int losses = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const double with = seconds_to_tag(seed, true);
        const double without = seconds_to_tag(seed, false);
        predicting += with / 100;
        plain += without / 100;
        wins += with < without ? 1 : 0;
        losses += with > without ? 1 : 0;
    }
    WARN("mean seconds to a tag: " << predicting << " predicting, " << plain << " plain; sooner "
                                   << wins << " times, later " << losses);
    CHECK(predicting < plain);
    CHECK(wins > 2 * losses);
}
