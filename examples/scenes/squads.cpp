// Three squads are paired with targets for the highest total utility. Each shares a flow field,
// files through one gate, and swerves round a turret once it has seen it. The host gives the orders
// and moves bodies.

#include "scenes/places.hpp"
#include "scenes/scene.hpp"

#include <wits/debug/draw.hpp>
#include <wits/nav/grid_search.hpp>
#include <wits/search/assignment.hpp>

#include <fmt/format.h>

#include <array>

namespace scenes {
namespace {

using namespace wits;
using namespace wits::tasks;

constexpr float turret_range = 7;

struct Objective {
    std::string_view name;
    Cell cell;
    std::array<float, 3> worth; ///< In the hands of each squad.
};

struct Battlefield {
    std::array<Cell, 3> camps{{{5, 5}, {4, 15}, {5, 25}}};
    std::array<Objective, 4> objectives{{{"bridge", {54, 5}, {90, 80, 20}},
                                         {"depot", {55, 15}, {85, 30, 40}},
                                         {"tower", {54, 25}, {30, 40, 70}},
                                         {"well", {28, 27}, {10, 15, 10}}}};
    Cell turret{38, 15};
};

constexpr std::array<std::string_view, 3> squad_names{"scouts", "sappers", "archers"};
constexpr std::array squad_colors{palette::blue, palette::green, palette::purple};

Grid gated_field() {
    Grid grid = walled_yard(60, 31);
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 20; x < 23 && (y < 14 || y > 16); ++x) {
            grid.set({x, y}, Terrain::wall());
        }
    }
    return grid;
}

Battlefield battlefield_in(const std::vector<Cell>& area, Random& random) {
    Battlefield field;
    for (Cell& camp : field.camps) {
        camp = pick(area, random);
    }
    for (Objective& objective : field.objectives) {
        objective.cell = pick(area, random);
    }
    field.turret = pick(area, random);
    return field;
}

Archetype make_soldier(std::string_view squad, glm::vec3 goal) {
    const auto march = bt::sequence(emit(squad), move_to(goal), emit("hold"), bt::wait(1e6F));
    return ArchetypeBuilder(std::string(squad))
        .sight(
            {.range = 15, .field_of_view = degrees(180), .notices = {"turret"}, .interval = 0.2F})
        .memory({.track_duration = 600})
        .feelings({{.emotion = Emotion::negative, .tag = "turret"}})
        .movement({.speed = 3, .shares_paths = true})
        .avoidance()
        .caution({.radius = turret_range + 2, .cost = 20})
        .behavior(march)
        .decision_interval(0.1F)
        .build()
        .value();
}

class SquadsScene final : public Scene {
public:
    using Scene::Scene;

    Result<void> populate(const Options& options) {
        World& world = simulation().world();
        world.set_grid(options.map != nullptr ? *options.map : gated_field());
        const Grid& grid = world.grid();
        Random random(options.seed);
        Places places(grid);
        const std::vector<Cell> area = places.anywhere(2000, random);
        if (area.empty()) {
            return Error(ErrorCode::invalid_value, "the map has no walkable cell");
        }
        field_ = options.map != nullptr ? battlefield_in(area, random) : Battlefield();
        world.add({.position = grid.center_of(field_.turret), .tags = {"turret"}}).value();
        decorate({
            {Decor::Kind::floor, {1, 1}, {19, 29}, paint::grass},
            {Decor::Kind::floor, {23, 1}, {58, 29}, paint::grass},
            {Decor::Kind::floor, {1, 14}, {58, 16}, paint::boards},
        });
        give_orders();

        const auto count = static_cast<std::size_t>(options.agents.value_or(24));
        for (std::size_t squad = 0; squad < squad_names.size(); ++squad) {
            const Archetype soldier = make_soldier(
                squad_names[squad], grid.center_of(field_.objectives[orders_[squad]].cell));
            const std::vector<Cell> camp = places.around(field_.camps[squad], count / 3 + 1);
            for (std::size_t number = squad; number < count; number += 3) {
                const glm::vec3 shift(random.uniform(-0.1F, 0.1F), 0, 0);
                const glm::vec3 position = grid.center_of(camp[number / 3 % camp.size()]) + shift;
                simulation()
                    .spawn(soldier,
                           {.position = position, .radius = 0.35F, .color = squad_colors[squad]})
                    .value();
            }
        }
        return {};
    }

    void respond() override { move_bodies(simulation()); }
    void fields(Archive& /*archive*/) override {}

    std::span<const Beat> beats() const override {
        static constexpr std::array beats{
            Beat{"scouts", "sets out", "scouts march", squad_colors[0].with_alpha(120)},
            Beat{"sappers", "sets out", "sappers march", squad_colors[1].with_alpha(120)},
            Beat{"archers", "sets out", "archers march", squad_colors[2].with_alpha(120)},
            Beat{"seen", "sees the turret"},
            Beat{"hold", "holds the target"},
        };
        return beats;
    }

    std::string name_of(const Agent& agent) const override {
        return agent.archetype()->name() + " " + std::to_string(agent.id().index);
    }
    std::string_view name_of_thing(EntityId /*id*/) const override { return "turret"; }

    Color color_of(const Agent& agent) const override {
        return simulation().world().find(agent.id())->color;
    }

    void draw_props(DebugDraw& draw) const override {
        const Grid& grid = simulation().world().grid();
        draw.circle(grid.center_of(field_.turret), turret_range, palette::red);
        draw.point(grid.center_of(field_.turret), palette::red);
        draw.text(grid.center_of(field_.turret), "turret", palette::red);
        for (const Objective& objective : field_.objectives) {
            draw.circle(grid.center_of(objective.cell), 2, palette::ink);
            draw.text(grid.center_of(objective.cell) - glm::vec3(0, 2, 0), objective.name,
                      palette::ink);
        }
    }

    std::string epilogue() const override {
        std::string text;
        for (std::size_t squad = 0; squad < squad_names.size(); ++squad) {
            text += fmt::format("The {} were sent to the {}.\n", squad_names[squad],
                                field_.objectives[orders_[squad]].name);
        }
        return text;
    }

private:
    /// A target's utility is its worth to the squad, less half of the way there.
    void give_orders() {
        std::vector<float> utilities;
        for (std::size_t squad = 0; squad < field_.camps.size(); ++squad) {
            for (const Objective& objective : field_.objectives) {
                const GridPath way =
                    find_path(simulation().world().grid(), {field_.camps[squad], objective.cell});
                utilities.push_back(objective.worth[squad] - static_cast<float>(way.cost / 2));
            }
        }
        Assignment assignment;
        assignment.start({field_.camps.size(), field_.objectives.size(), utilities}).value();
        assignment.advance();
        for (std::size_t squad = 0; squad < orders_.size(); ++squad) {
            orders_[squad] = assignment.target_of(squad).value();
        }
    }

    Battlefield field_;
    std::array<std::size_t, 3> orders_{};
};

} // namespace

Result<std::unique_ptr<Scene>> create_squads(const Options& options) {
    return populated<SquadsScene>(options);
}

} // namespace scenes
