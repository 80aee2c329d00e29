#include "scenes/scene.hpp"
#include "support/testing.hpp"

#include <wits/mind/mind.hpp>

#include <map>

using namespace wits;

namespace {

struct Bite {
    double time;
    float hunger;
};

/// Each villager's bites, by the name of the thing.
using Diets = std::map<std::string, std::map<std::string, std::vector<Bite>>>;

Diets watch_village(scenes::Scene& scene, int seconds) {
    Diets diets;
    for (int tick = 0; tick < seconds * 60; ++tick) {
        scene.simulation().update(scenes::Scene::dt).value();
        for (const Agent& agent : scene.simulation().agents()) {
            for (const Event& event : agent.events()) {
                if (event.kind == Tag("eat") &&
                    scene.simulation().world().contains(event.subject)) {
                    diets[scene.name_of(agent)][std::string(scene.name_of_thing(event.subject))]
                        .push_back({agent.now(), agent.mind()->level("hunger")});
                }
            }
        }
        scene.respond();
    }
    return diets;
}

const std::map<std::string, std::vector<std::string>> village_foods{
    {"human", {"bread", "meat", "mushroom", "human flesh"}},
    {"zombie", {"meat", "human flesh"}},
    {"cow", {"grass", "mushroom"}},
    {"termite", {"log"}}};

/// What did not feed is tried again only out of hunger. A first bite may not count, if another took
/// the thing just then.
void check_retries(const std::vector<Bite>& bites) {
    CHECK(bites.size() <= 10);
    for (std::size_t i = 2; i < bites.size(); ++i) {
        CHECK(bites[i].hunger > 0.5F);
    }
}

bool expects_relief_from_mushrooms(const scenes::Scene& scene, const std::string& name) {
    const std::span<const Agent> agents = scene.simulation().agents();
    const auto agent = std::find_if(agents.begin(), agents.end(),
                                    [&](const Agent& each) { return scene.name_of(each) == name; });
    const Appraisal appraisal = agent->mind()->appraise("eat", {"mushroom", "brown"});
    return std::any_of(appraisal.motives.begin(), appraisal.motives.end(),
                       [](const ExpectedChange& each) { return each.change < 0; });
}

/// Returns how hungry the weak one was at its first bite of human flesh. For each species it adds
/// to `gains` by how much the share of good bites rose from the first period to the last.
float check_village(std::uint64_t seed, std::map<std::string, float>& gains) {
    const auto scene = scenes::create_village({.seed = seed, .seconds = 240}).value();
    Diets diets = watch_village(*scene, 240);
    REQUIRE(diets.size() == 12);

    std::map<std::string, std::size_t> mushrooms;
    std::size_t humans = 0;
    for (auto& [name, diet] : diets) {
        CAPTURE(seed, name);
        const std::string species = name.substr(0, name.find(' '));
        const std::vector<std::string>& foods = village_foods.at(species);
        std::size_t meals = 0;
        for (const auto& [thing, bites] : diet) {
            const bool feeds = std::find(foods.begin(), foods.end(), thing) != foods.end();
            meals += feeds ? bites.size() : 0;
            CAPTURE(thing);
            if (!feeds) {
                check_retries(bites);
            }
        }
        CHECK(meals >= 8);
        CHECK(diet["candle"].size() + diet["campfire"].size() <= 1);
        mushrooms[species] += diet["mushroom"].size();
        if (species == "human") {
            ++humans;
            CHECK(expects_relief_from_mushrooms(*scene, name));
            CHECK(!diet["mushroom"].empty());
            CHECK(diet["human flesh"].empty() == (name != "human 1"));
        }
    }
    CAPTURE(seed);
    CHECK(mushrooms["cow"] > 3);
    CHECK(mushrooms["human"] >= 2 * humans);

    for (const scenes::Chart::Series& series : scene->chart().series) {
        CAPTURE(series.name);
        // One period has only a few bites, and can be a hungry one.
        const auto later = std::span(series.shares).subspan(series.shares.size() / 2);
        float sum = 0;
        for (const std::optional<float>& share : later) {
            sum += share.value();
        }
        CHECK(series.shares.front().value() < sum / static_cast<float>(later.size()));
        gains[std::string(series.name)] +=
            series.shares.back().value() - series.shares.front().value();
    }
    return diets["human 1"]["human flesh"].at(0).hunger;
}

} // namespace

TEST_CASE("each villager finds its own diet, and only the weak one turns cannibal", "[scenes]") {
    float mean_hunger = 0;
    std::map<std::string, float> gains;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        const float hunger = check_village(seed, gains);
        CAPTURE(seed, hunger);
        // The meal must be worth more than the guilt, which a weak conscience weighs at a tenth.
        CHECK(reward(hunger, hunger - 0.3F, 1) + reward(-1, 1, 0.1F) > 0);
        mean_hunger += hunger / 20;
    }
    CHECK(mean_hunger > 0.8F);
    for (const auto& [species, gain] : gains) {
        CAPTURE(species);
        CHECK(gain / 20 > 0.3F);
    }
}
