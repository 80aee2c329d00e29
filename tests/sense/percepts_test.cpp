// Noisy, discrete and predicted percepts.

#include "support/stage.hpp"

#include <cmath>
#include <wits/sense/detail/intercept_course.hpp>
#include <wits/sense/detail/noise_errors.hpp>

using namespace wits;
using namespace testing;

namespace {

/// Kolmogorov and Smirnov's distance between a sample and a distribution.
template <class Cumulative>
double distance_from(std::vector<float> sample, Cumulative cumulative) {
    std::sort(sample.begin(), sample.end());
    double widest = 0;
    for (std::size_t i = 0; i < sample.size(); ++i) {
        const double share = (static_cast<double>(i) + 0.5) / static_cast<double>(sample.size());
        widest = std::max(widest, std::abs(cumulative(sample[i]) - share));
    }
    return widest;
}

double normal_cumulative(double z) { return std::erfc(-z / std::sqrt(2)) / 2; }

constexpr int draws = 20'000;
const double one_in_a_thousand = 1.95 / std::sqrt(draws); // Of true samples lie further off.

} // namespace

TEST_CASE("errors have their distribution, and grow with distance", "[sense]") {
    const Distribution shape = GENERATE(Distribution::normal, Distribution::uniform);
    const Noise noise{.position = {0.5F, 0.15F}, .velocity = {2}, .distribution = shape};
    std::array<std::vector<float>, 3> samples;
    double products = 0;
    for (std::uint64_t i = 0; i < draws; ++i) {
        const double time = 0.137 * static_cast<double>(i);
        const glm::vec3 error = detail::position_error(noise, i, time, 10, UpAxis::y);
        REQUIRE((error.y == 0 && math::length(error) <= detail::largest_position_error(noise, 10)));
        samples[0].push_back(error.x / 2);
        samples[1].push_back(error.z / 2);
        samples[2].push_back(detail::velocity_error(noise, i, time, 10, UpAxis::y).x / 2);
        products += samples[0].back() * (samples[1].back() + samples[2].back());
    }
    const bool is_normal = shape == Distribution::normal;
    for (const std::vector<float>& sample : samples) {
        CHECK(distance_from(sample, [&](double x) {
                  return is_normal ? normal_cumulative(x) : (x + 1) / 2;
              }) < one_in_a_thousand);
        CHECK(*std::max_element(sample.begin(), sample.end()) ==
              Approx(is_normal ? 3 : 1).margin(0.002));
    }
    CHECK(std::abs(products / draws) < 0.04);
}

TEST_CASE("a noisy track drifts and does not jitter", "[sense]") {
    Stage stage;
    stage.dt = 1.0F / 60;
    const auto blurred =
        ArchetypeBuilder().sight({.range = 20}).noise({.position = {.growth = 0.1F}});
    const Agent agent = stage.spawn(blurred);
    const Agent other = stage.spawn(blurred, {.position = {20, 0, 0}, .facing = {-1, 0, 0}});
    stage.add({10, 0, 0}, {"target"});
    double squares = 0;
    float largest_step = 0;
    stage.tick();
    for (int tick = 0; tick < 18'000; ++tick) {
        const float before = agent.tracks()[0].entity.position.y;
        stage.sim.update(stage.dt);
        const float error = agent.tracks()[0].entity.position.y;
        squares += error * error;
        largest_step = std::max(largest_step, std::abs(error - before));
    }
    CHECK(std::sqrt(squares / 18'000) == Approx(1).margin(0.12));
    CHECK(largest_step < 0.2F);
    CHECK(agent.tracks()[0].entity.position != other.tracks()[0].entity.position);
}

TEST_CASE("thresholds and buckets do not flicker", "[sense]") {
    const auto states = [](Threshold threshold) {
        std::string text;
        bool is_on = false;
        for (const float value : {4.0F, 5.0F, 4.0F, not_a_number, 3.0F, 4.0F}) {
            is_on = threshold.update(is_on, value);
            text += is_on ? '1' : '0';
        }
        return text;
    };
    CHECK(states({.on = 5, .off = 3}) == "011100");
    CHECK(states({.on = 3, .off = 5}) == "000011");

    const std::array edges{2.0F, 10.0F};
    CHECK(bucket_of(1, edges) == 0);
    CHECK(bucket_of(2, edges) == 1);
    CHECK(bucket_of(infinity, edges) == 2);
    CHECK(bucket_of(10.4F, edges, 1, 0.5F) == 1);
    CHECK(bucket_of(10.6F, edges, 1, 0.5F) == 2);
    CHECK(bucket_of(9.6F, edges, 2, 0.5F) == 2);
}

TEST_CASE("directions and places become compass points and squares", "[sense]") {
    for (int point = 0; point < 8; ++point) {
        for (const float off : {-22.0F, 0.0F, 22.0F}) {
            const glm::vec3 way =
                from_heading(degrees(45.0F * static_cast<float>(point) + off), UpAxis::y);
            CHECK(compass_of(way, UpAxis::y) == static_cast<Compass>(point));
        }
    }
    CHECK(!compass_of({0, 0, 1}));
    CHECK(square_of({-0.1F, 7, 3}, 2) == glm::ivec2(-1, 3));
}

TEST_CASE("an agent reads discrete percepts of what it tracks", "[sense]") {
    EntityId nearest;
    const auto note = [&](AgentContext& self) { nearest = self.nearest_known({"rat", "big"})->id; };
    const auto range = inputs::distance_to("big");
    Stage stage;
    stage.spawn(ArchetypeBuilder()
                    .sight({.range = 20})
                    .behavior(bt::sequence(
                        note, tasks::beyond(inputs::bucket(range, {3, 6}), {.on = 2, .off = 0}),
                        tasks::beyond(inputs::direction_to("big"), {.on = 1, .off = 0}),
                        tasks::emit("far northeast"))));
    stage.add({1, 0, 0}, {"rat"});
    const EntityId big = stage.add({3, 3, 0}, {"rat", "big"});
    for (const float x : {3.0F, 5.0F, 3.0F, 1.0F, 3.0F}) {
        stage.sim.world().move(big, {x, x, 0});
        stage.tick();
    }
    CHECK(nearest == big);
    CHECK(stage.count("far northeast") == 2);
}

TEST_CASE("dead reckoning, and where to aim", "[sense]") {
    const Reckoning target{.position = {10, 0, 0}, .velocity = {0, 3, 0}};
    CHECK(target.position_at(2) == glm::vec3(10, 6, 0));
    CHECK(!target.is_off({10.5F, 6, 0}, 2, 1));
    CHECK(target.is_off({10, 4, 0}, 2, 1));

    const auto hit = intercept({0, 0, 0}, 5, target.position, target.velocity);
    CHECK(hit->seconds == 2.5);
    CHECK(hit->point == glm::vec3(10, 7.5F, 0));
    CHECK(!intercept({0, 0, 0}, 2, target.position, target.velocity));
    CHECK(!intercept({0, 0, 0}, 3, target.position, target.velocity));
    CHECK(intercept({0, 0, 0}, 3, {12, 0, 0}, {-3, 0, 0})->seconds == 2);
    CHECK(intercept({0, 0, 0}, 1, {12, 0, 0}, {-3, 0, 0})->seconds == 3);
    const auto along = [&](float seconds) { return target.position_at(seconds); };
    CHECK(detail::intercept_course({0, 0, 0}, 5, 10, along)->seconds == Approx(2.5));
    CHECK(!detail::intercept_course({0, 0, 0}, 2, 10, along));
}

TEST_CASE("a forecast widens with time, and gives chances and samples", "[sense]") {
    const Forecast ahead = forecast({.position = {10, 0, 0}, .velocity = {0, 3, 0}}, 2, 0.75F);
    CHECK(ahead.most_likely == glm::vec3(10, 6, 0));
    CHECK(ahead.deviation == 1.5F);
    CHECK(ahead.along({0, 1, 0}).chance_between(4.5F, 7.5F) == Approx(0.6827).margin(5e-5));
    CHECK(Normal{0, 1}.chance_between(-infinity, 1.96F) == Approx(0.975).margin(1e-4));
    CHECK(Normal{3, 0}.chance_between(2, 4) == 1);

    Random random(5);
    std::vector<float> sample;
    int within = 0;
    for (int i = 0; i < draws; ++i) {
        const glm::vec3 offset = ahead.sample(random) - ahead.most_likely;
        sample.push_back(offset.y / 1.5F);
        within += math::length(offset) <= 2 ? 1 : 0;
    }
    CHECK(distance_from(sample, normal_cumulative) < one_in_a_thousand);
    CHECK(static_cast<double>(within) / draws == Approx(ahead.chance_within(2)).margin(0.01));
}

TEST_CASE("an agent learns how erratic each target is", "[sense]") {
    Stage stage;
    stage.dt = 0.5F;
    const Agent agent = stage.spawn(ArchetypeBuilder()
                                        .sight({.range = 1000, .field_of_view = degrees(360)})
                                        .prediction({.spread = 0.5F, .learns = true}));
    const EntityId train = *stage.sim.world().add({.velocity = {2, 0, 0}});
    const EntityId fly = stage.add({50, 0, 0}, {"fly"});
    Random random(1);
    double spreads = 0;
    for (int tick = 0; tick < 400; ++tick) {
        stage.sim.world().move(train, {tick, 0, 0});
        stage.sim.world().move(
            fly, Forecast{stage.sim.world().find(fly)->position, 1.5F}.sample(random));
        stage.sim.update(stage.dt);
        spreads += agent.predict(agent.tracks()[1], 1).deviation;
    }
    CHECK(agent.predict(agent.tracks()[0], 1).deviation < 0.15F);
    CHECK(spreads / 400 == Approx(3).margin(0.3));
}

TEST_CASE("a game can plug in its own predictor", "[sense]") {
    const auto falls = [](const Track& track, float seconds) {
        return Forecast{track.entity.position - glm::vec3(0, 0, seconds * seconds), 0};
    };
    std::optional<Interception> hit;
    const auto aim = [&](AgentContext& self) { hit = self.aim(self.tracks()[0], 5); };
    Stage stage;
    stage.spawn(ArchetypeBuilder()
                    .sight({.range = 20})
                    .prediction({.predictor = falls})
                    .behavior(action("aim", aim)));
    stage.add({10, 0, 4}, {"ball"});
    stage.tick();
    CHECK(hit->seconds == Approx(2).margin(1e-3));
    CHECK(hit->point.z == Approx(0).margin(1e-3));
}
