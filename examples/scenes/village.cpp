// Four species find out what is good to eat. The host knows what each thing does, and applies that
// to the motives of whoever eats it. Bread and meat fail in the second quarter of the run, and
// mushrooms come at half time.

#include "scenes/village.hpp"

#include "scenes/places.hpp"
#include "scenes/scene.hpp"

#include <wits/debug/draw.hpp>
#include <wits/mind/mind.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace scenes::village {
namespace {

using namespace wits;

constexpr std::array species_colors{palette::blue, palette::green, palette::purple,
                                    palette::orange};
constexpr std::size_t periods = 12;
constexpr double regrowth = 6; ///< Seconds.
constexpr float weak_conscience = 0.1F;

/// A place where one kind of thing grows.
struct Patch {
    std::uint32_t kind = 0;
    glm::vec3 position{0};
    EntityId thing{}; ///< The latest, which may have been eaten.
    double due = 0;

    void fields(Archive& archive) { archive(kind, position, thing, due); }
};

struct Tally {
    std::uint32_t good = 0;
    std::uint32_t all = 0;

    void fields(Archive& archive) { archive(good, all); }
};

Grid make_green() {
    Grid green = *Grid::build(44, 26);
    for (const Cell hut : {Cell{7, 5}, Cell{30, 4}, Cell{19, 11}, Cell{9, 18}, Cell{34, 17}}) {
        for (int i = 0; i < 6; ++i) {
            green.set({hut.x + i % 3, hut.y + i / 3}, Terrain::wall());
        }
    }
    return green;
}

class VillageScene final : public Scene {
public:
    explicit VillageScene(const Options& options) : Scene(options), seconds_(options.seconds) {}

    Result<void> populate(const Options& options) {
        const Grid grid = options.map != nullptr ? *options.map : make_green();
        const int count = options.agents.value_or(12);
        const int dozens = (count + 11) / 12;
        Random random(options.seed);
        const std::vector<Cell> area =
            Places(grid).anywhere(1100 * static_cast<std::size_t>(dozens), random);
        if (area.empty()) {
            return Error(ErrorCode::invalid_value, "the map has no walkable cell");
        }
        simulation().world().set_grid(grid);
        decorate({
            {Decor::Kind::floor, {0, 0}, {43, 25}, paint::grass},
            {Decor::Kind::floor, {0, 14}, {43, 14}, paint::boards},
            {Decor::Kind::floor, {24, 0}, {24, 25}, paint::boards},
            {Decor::Kind::solids, {0, 0}, {43, 25}, paint::timber},
        });
        const auto any_spot = [&] { return grid.center_of(pick(area, random)); };

        for (std::uint32_t kind = 0; kind < kinds().size(); ++kind) {
            for (int i = 0; i < kinds()[kind].places * dozens; ++i) {
                patches_.push_back({kind, any_spot()});
            }
        }
        auto spots = std::make_shared<std::vector<glm::vec3>>(60);
        std::generate(spots->begin(), spots->end(), any_spot);
        std::vector<Archetype> archetypes;
        add_words(cast().registry, spots);
        for (const std::string_view name : species) {
            const Result<Archetype> archetype = cast().load(std::string(name));
            if (!archetype) {
                return archetype.error();
            }
            archetypes.push_back(*archetype);
        }
        for (std::size_t number = 0; number < static_cast<std::size_t>(count); ++number) {
            const Entity body{
                .position = any_spot(), .radius = 0.35F, .tags = {"villager"}, .host_id = number};
            const Agent agent = *simulation().spawn(archetypes[number % species.size()], body);
            if (number == 0 && agent.mind() != nullptr) {
                agent.mind()->set_weight("morality", weak_conscience);
            }
        }
        meals_.resize(static_cast<std::size_t>(count) * kinds().size());
        grow_everything();
        tend_patches();
        return {};
    }

    void respond() override {
        move_bodies(simulation());
        for (const Agent& agent : simulation().agents()) {
            if (agent.mind() == nullptr) {
                continue; // Its file has been edited.
            }
            for (const Event& event : agent.events()) {
                if (event.kind == Tag("eat")) {
                    eat(agent, event.subject);
                } else if (event.kind == Tag("sleep")) {
                    agent.mind()->change("fatigue", -0.5F);
                }
            }
        }
        tend_patches();
    }

    void fields(Archive& archive) override { archive(patches_, meals_, tallies_); }

    std::span<const Beat> beats() const override {
        static constexpr std::array beats{Beat{"eat", "takes a bite:"}, Beat{"sleep", "wakes"}};
        return beats;
    }

    std::string name_of(const Agent& agent) const override {
        const std::size_t number = number_of(agent);
        return fmt::format("{} {}", species[number % species.size()], number / species.size() + 1);
    }

    Color color_of(const Agent& agent) const override {
        return species_colors[number_of(agent) % species.size()];
    }

    std::string_view name_of_thing(EntityId id) const override {
        const std::size_t patch = patch_of(id);
        if (patch < patches_.size()) {
            return kinds()[patches_[patch].kind].name;
        }
        return simulation().world().contains(id) ? "neighbor" : "air";
    }

    void draw_props(DebugDraw& draw) const override {
        for (const Patch& patch : patches_) {
            if (simulation().world().contains(patch.thing)) {
                draw.circle(patch.position, 0.25F, palette::wall);
                draw.text(patch.position, kinds()[patch.kind].name, palette::wall);
            }
        }
    }

    Chart chart() const override {
        Chart chart{"Good choices: the share of bites that fed", seconds_};
        for (std::size_t kind = 0; kind < species.size(); ++kind) {
            Chart::Series& series =
                chart.series.emplace_back(Chart::Series{species[kind], species_colors[kind]});
            for (const Tally& tally : tallies_[kind]) {
                series.shares.push_back(tally.all > 0
                                            ? std::optional(static_cast<float>(tally.good) /
                                                            static_cast<float>(tally.all))
                                            : std::nullopt);
            }
        }
        return chart;
    }

    std::string epilogue() const override {
        const std::span<const Agent> all = simulation().agents();
        std::string text = "Bites (human 1 has a weak conscience):\n";
        for (const Agent& agent : all.first(std::min<std::size_t>(all.size(), 12))) {
            std::string diet;
            for (std::size_t kind = 0; kind < kinds().size(); ++kind) {
                if (const auto count = meals_[number_of(agent) * kinds().size() + kind]) {
                    diet +=
                        fmt::format("{}{} {}", diet.empty() ? "" : ", ", kinds()[kind].name, count);
                }
            }
            text += fmt::format("  {:<10} {}\n", name_of(agent), diet);
        }
        text += "The rules that human 1 has found:\n";
        const Mind* mind = all.empty() ? nullptr : all[0].mind();
        for (const Lesson& lesson : mind != nullptr ? mind->lessons() : std::vector<Lesson>()) {
            text += lesson.scope == LessonScope::rule ? "  " + to_string(lesson) + "\n" : "";
        }
        return text;
    }

private:
    std::size_t number_of(const Agent& agent) const {
        return static_cast<std::size_t>(simulation().world().find(agent.id())->host_id);
    }

    /// It is the number of patches if there is none.
    std::size_t patch_of(EntityId thing) const {
        const auto is_its = [&](const Patch& patch) { return patch.thing == thing; };
        return static_cast<std::size_t>(std::find_if(patches_.begin(), patches_.end(), is_its) -
                                        patches_.begin());
    }

    double progress() const { return seconds_ > 0 ? simulation().now() / seconds_ : 0; }

    bool is_in_season(Supply supply) const {
        if (supply == Supply::fails) {
            return progress() < 0.25 || progress() >= 0.75;
        }
        return supply == Supply::steady || progress() >= 0.5;
    }

    void grow(Patch& patch) {
        Entity thing{.position = patch.position, .radius = 0.25F};
        for (const std::string& tag : kinds()[patch.kind].tags) {
            thing.tags.insert(tag);
        }
        patch.thing = *simulation().world().add(thing);
    }

    /// So that the world has room for all of them from the start.
    void grow_everything() {
        for (Patch& patch : patches_) {
            grow(patch);
        }
    }

    void tend_patches() {
        World& world = simulation().world();
        for (Patch& patch : patches_) {
            if (!is_in_season(kinds()[patch.kind].supply)) {
                world.remove(patch.thing);
            } else if (!world.contains(patch.thing) && simulation().now() >= patch.due) {
                grow(patch);
            }
        }
    }

    void eat(const Agent& agent, EntityId thing) {
        Mind& mind = *agent.mind();
        if (!simulation().world().contains(thing)) {
            return;
        }
        const std::size_t eater = number_of(agent) % species.size();
        const std::size_t period = static_cast<std::size_t>(progress() * periods);
        Tally& tally = tallies_[eater][std::min(period, periods - 1)];
        ++tally.all;
        const std::size_t place = patch_of(thing);
        if (place == patches_.size()) {
            return;
        }
        Patch& patch = patches_[place];
        const Kind& kind = kinds()[patch.kind];
        ++meals_[number_of(agent) * kinds().size() + patch.kind];
        mind.change("pain", kind.pain);
        mind.change("morality", kind.guilt);
        if (kind.feeds[eater]) {
            mind.change("hunger", -0.3F);
            ++tally.good;
            simulation().world().remove(thing);
            patch.due = simulation().now() + regrowth;
        }
    }

    double seconds_;
    std::vector<Patch> patches_;
    std::vector<std::uint32_t> meals_; ///< By villager, and then by kind.
    std::array<std::array<Tally, periods>, species.size()> tallies_{};
};

} // namespace
} // namespace scenes::village

wits::Result<std::unique_ptr<scenes::Scene>> scenes::create_village(const Options& options) {
    return populated<village::VillageScene>(options);
}
