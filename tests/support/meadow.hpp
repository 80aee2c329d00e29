#pragma once

// Generated worlds in which a forager has to find out what feeds. The game applies each change with
// no word of its cause, and never calls cancel_trial.

#include <wits/mind/decider.hpp>
#include <wits/wits.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace testing {

/// One kind of thing in a Meadow.
struct Plant {
    std::string name{};
    std::string color{};
    float odds = 0; ///< It is 0 for what is inedible.
    float nourishment = 0;
    float delay = 0;       ///< Seconds.
    int stock = 0;         ///< The meals in one thing, or 0 for no end.
    float regrowth = 0;    ///< Seconds.
    bool vanishes = false; ///< At each bite. Otherwise an empty one looks like a full one.
    double spoils_at = 1e9;
    float pain = 0; ///< Of a bite once it has spoiled.

    bool feeds_at(double now) const { return odds > 0 && now < spoils_at; }
};

/// What a forager's hour was like.
struct Foraging {
    double mean_need = 0; ///< Hunger above 0, plus pain. This and the bites leave out ten minutes.
    int bites = 0;
    int wasted_bites = 0;    ///< On kinds that had never fed it, and did not this time.
    double longest_fast = 0; ///< Seconds on end with its hunger at the top.
};

class Meadow {
public:
    static constexpr float dt = 0.1F;
    static constexpr double settling_in = 600;

    /// Twenty inedible kinds, and from two to four foods, of which the first never spoils.
    static std::vector<Plant> any_plants(std::uint64_t seed) {
        wits::Random random(seed, 1);
        std::vector<Plant> plants(22 + random.below(3));
        for (std::size_t i = 0; i < plants.size(); ++i) {
            Plant& plant = plants[i];
            plant = {"plant" + std::to_string(i), "color" + std::to_string(random.below(6))};
            plant.vanishes = random.chance(0.25F);
            plant.regrowth = random.uniform(20, 60);
            if (i < 20) {
                continue;
            }
            plant.odds = random.uniform(0.3F, 1);
            plant.nourishment = random.uniform(0.2F, 0.35F);
            plant.delay = random.chance(0.4F) ? random.uniform(5, 60) : 0;
            if (!plant.vanishes && random.chance(0.5F)) {
                plant.stock = 3 + static_cast<int>(random.below(6));
                plant.regrowth = random.uniform(60, 180);
            }
            if (i > 20 && random.chance(0.5F)) {
                plant.spoils_at = static_cast<double>(random.uniform(300, 3000));
                plant.pain = random.chance(0.5F) ? 0.4F : 0;
            }
        }
        return plants;
    }

    /// A forager that is told the truth has it as instincts, is told again whenever a food spoils,
    /// and can see which things are empty.
    Meadow(std::vector<Plant> kinds, std::uint64_t seed, bool tells_truth = false)
        : plants(std::move(kinds)), sim({.seed = seed}), random_(seed, 2),
          tells_truth_(tells_truth), has_fed_(plants.size()) {
        for (std::size_t kind = 0; kind < plants.size(); ++kind) {
            const Plant& plant = plants[kind];
            int count = plant.odds > 0 ? 3 : 1 + static_cast<int>(random_.below(2));
            count *= plant.odds > 0 && plant.vanishes ? 2 : 1;
            for (int i = 0; i < count; ++i) {
                const float x = random_.uniform(-15, 15);
                grow(patches_.emplace_back(Patch{kind, {x, random_.uniform(-15, 15), 0}}));
            }
        }
        agent = sim.spawn(forager(), {.radius = 0.3F}).value();
    }

    Foraging run(double seconds) {
        double sum = 0;
        double fast = 0;
        while (sim.now() < seconds) {
            tick();
            const wits::Mind& mind = *agent.mind();
            const float need = std::max(mind.level("hunger"), 0.0F) + mind.level("pain");
            sum += sim.now() > settling_in ? static_cast<double>(need * dt) : 0;
            fast = mind.level("hunger") > 0.99F ? fast + static_cast<double>(dt) : 0;
            record_.longest_fast = std::max(record_.longest_fast, fast);
        }
        record_.mean_need = sum / (seconds - settling_in);
        return record_;
    }

    void tick() {
        const double before = sim.now();
        sim.update(dt).value();
        wits::move_bodies(sim);
        for (const wits::Event& event : agent.events()) {
            if (event.kind == wits::Tag("eat")) {
                bite(event.subject);
            }
        }
        std::erase_if(coming_, [&](const Coming& each) {
            return each.due <= sim.now() && agent.mind()->change(each.motive, each.amount);
        });
        for (Patch& patch : patches_) {
            if (patch.regrows_at <= sim.now()) {
                grow(patch);
            }
        }
        const auto has_just_spoiled = [&](const Plant& each) {
            return each.feeds_at(before) && !each.feeds_at(sim.now());
        };
        if (tells_truth_ && std::any_of(plants.begin(), plants.end(), has_just_spoiled)) {
            sim.reload(forager()).value();
        }
    }

    std::vector<Plant> plants;
    wits::Simulation sim;
    wits::Agent agent;

private:
    static constexpr double never = 1e9;

    struct Patch {
        std::size_t kind = 0;
        glm::vec3 position{0};
        wits::EntityId thing{};
        int meals = 0;
        double regrows_at = never;
    };

    struct Coming {
        wits::Tag motive;
        float amount;
        double due;
    };

    wits::Archetype forager() const {
        using namespace wits::tasks;
        namespace mind = wits::mind;
        std::vector<std::string> names;
        for (const Plant& plant : plants) {
            names.insert(names.end(), {plant.name, plant.color});
        }
        return wits::ArchetypeBuilder("forager")
            .sight({.range = 20})
            .movement({.speed = 2})
            .motives({{.name = "hunger", .level = 0.3F, .drift = 0.005F, .toward = 1},
                      {"pain", wits::MotiveKind::signed_level, 0, 2, 0.05F}})
            .instincts(tells_truth_ ? truth() : std::vector<wits::Lesson>())
            .learning()
            .tag_names(names)
            .behavior(mind::decider(
                mind::behavior("eat", wits::bt::sequence(wits::bt::wait(1), emit("eat"))),
                mind::approach(approach_target({.reach = 1})),
                mind::explore(patrol({{-10, -10, 0}, {10, -10, 0}, {10, 10, 0}, {-10, 10, 0}}))))
            .build()
            .value();
    }

    std::vector<wits::Lesson> truth() const {
        std::vector<wits::Lesson> lessons;
        for (const Plant& plant : plants) {
            wits::Lesson lesson{.behavior = "eat",
                                .tags = {plant.name, "bare", plant.color},
                                .motive = "hunger",
                                .scope = wits::LessonScope::example,
                                .count = 1'000'000};
            lessons.push_back(lesson);
            lesson.tags = {plant.name, plant.color};
            lesson.delay = plant.delay;
            if (plant.feeds_at(sim.now())) {
                lesson.change = -plant.nourishment;
                lesson.odds = plant.odds;
            } else if (plant.pain > 0) {
                lesson.motive = "pain";
                lesson.change = plant.pain;
            }
            lessons.push_back(lesson);
        }
        return lessons;
    }

    void grow(Patch& patch) {
        const Plant& plant = plants[patch.kind];
        const wits::TagSet tags{plant.name, plant.color};
        if (!sim.world().set_tags(patch.thing, tags)) {
            patch.thing = sim.world().add({.position = patch.position, .tags = tags}).value();
        }
        patch.meals = plant.stock;
        patch.regrows_at = never;
    }

    void bite(wits::EntityId thing) {
        const auto patch = std::find_if(patches_.begin(), patches_.end(),
                                        [&](const Patch& each) { return each.thing == thing; });
        if (patch == patches_.end() || !sim.world().contains(thing)) {
            return;
        }
        const Plant& plant = plants[patch->kind];
        const double due = sim.now() + static_cast<double>(plant.delay);
        const bool is_empty = patch->regrows_at != never;
        if (plant.feeds_at(sim.now()) && !is_empty && random_.chance(plant.odds)) {
            coming_.push_back({"hunger", -plant.nourishment, due});
            has_fed_[patch->kind] = true;
            if (--patch->meals == 0) {
                empty(*patch);
            }
        } else if (sim.now() >= plant.spoils_at && plant.pain > 0) {
            coming_.push_back({"pain", plant.pain, due});
        }
        if (plant.vanishes) {
            empty(*patch);
        }
        if (sim.now() > settling_in) {
            ++record_.bites;
            record_.wasted_bites += has_fed_[patch->kind] ? 0 : 1;
        }
    }

    void empty(Patch& patch) {
        const Plant& plant = plants[patch.kind];
        patch.regrows_at = sim.now() + static_cast<double>(plant.regrowth);
        if (plant.vanishes) {
            sim.world().remove(patch.thing).value();
        } else if (tells_truth_) {
            sim.world().set_tags(patch.thing, {plant.name, plant.color, "bare"}).value();
        }
    }

    wits::Random random_;
    bool tells_truth_;
    std::vector<Patch> patches_;
    std::vector<Coming> coming_;
    std::vector<bool> has_fed_; ///< By kind.
    Foraging record_;
};

} // namespace testing
