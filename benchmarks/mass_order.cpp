// 10,000 agents in one area get a far goal in one frame. Every setting is the default.

#include "harness.hpp"
#include "maps.hpp"

#include <wits/wits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace bench {
namespace {

constexpr std::size_t army_size = 10'000;
constexpr float army_dt = 1.0F / 60;

/// The cells that are the fewest steps from one, up to `count` of them and within `range`.
std::vector<wits::Cell> cells_round(const wits::Grid& grid, wits::Cell first, std::size_t count,
                                    float range) {
    wits::Grid unvisited = grid;
    std::vector<wits::Cell> cells{first};
    unvisited.set(first, wits::Terrain::wall()).value();
    for (std::size_t i = 0; i < cells.size() && cells.size() < count; ++i) {
        for (const wits::Cell step : {wits::Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            const wits::Cell next{cells[i].x + step.x, cells[i].y + step.y};
            if (unvisited.is_walkable(next) &&
                wits::math::distance(grid.center_of(next), grid.center_of(first)) <= range) {
                unvisited.set(next, wits::Terrain::wall()).value();
                cells.push_back(next);
            }
        }
    }
    cells.resize(std::min(cells.size(), count));
    return cells;
}

/// Agents that stand idle until they are ordered, each to a goal of its own.
class Army {
public:
    Army(const wits::Grid& grid, const wits::Scenario& march, float spread) {
        wits::BlackboardLayout layout;
        const auto goal = layout.add<glm::vec3>("goal");
        is_ordered_ = layout.add("is ordered", false);
        const auto await_order = [key = is_ordered_](wits::AgentContext& self) {
            return self.get(key) ? wits::TaskStatus::success : wits::TaskStatus::running;
        };
        const wits::Archetype soldier =
            wits::ArchetypeBuilder("soldier")
                .movement({.speed = 4})
                .blackboard(layout)
                .behavior(wits::bt::sequence(await_order, wits::tasks::move_to(goal),
                                             wits::bt::wait(1e6F)))
                .build()
                .value();
        simulation_.world().set_grid(grid);
        const std::vector<wits::Cell> goals = cells_round(grid, march.to, army_size, spread);
        for (const wits::Cell cell : cells_round(grid, march.from, army_size, 1e6F)) {
            const wits::Agent agent =
                simulation_.spawn(soldier, {.position = grid.center_of(cell), .radius = 0.3F})
                    .value();
            agent.set(goal, grid.center_of(goals[mix(agent.id().index) % goals.size()]));
        }
        tick(army_dt);
    }

    /// Returns the seconds that each tick took, until the last agent had moved.
    std::vector<double> order() {
        std::vector<wits::Agent> standing(simulation_.agents().begin(), simulation_.agents().end());
        for (const wits::Agent& agent : standing) {
            agent.set(is_ordered_, true);
        }
        std::vector<double> ticks;
        while (!standing.empty()) {
            expect(ticks.size() < 6000, "the army has set out");
            ticks.push_back(tick(army_dt));
            std::erase_if(standing, [](const wits::Agent& agent) {
                return agent.intent().velocity != glm::vec3(0);
            });
        }
        return ticks;
    }

    double tick(float dt) {
        return seconds_of([&] {
            simulation_.update(dt).value();
            wits::move_bodies(simulation_);
        });
    }

    /// In long steps, to save time.
    void expect_all_to_arrive() {
        while (simulation_.counters().arrivals < army_size) {
            expect(simulation_.now() < 600, "the whole army arrives");
            tick(0.25F);
        }
    }

private:
    wits::Simulation simulation_;
    wits::Key<bool> is_ordered_;
};

struct Order {
    double seconds = 0; ///< Of game time, until the last agent moved.
    double spike = 0;   ///< The slowest tick until then, over the median of the next 120.
    double usual_tick = 0;
};

/// Each run does the same work in the same tick, so the median over the runs is that tick's time
/// without the machine's noise.
Order measure_order(const wits::Grid& grid, const wits::Scenario& march, float spread) {
    constexpr std::size_t runs = 5;
    std::vector<std::vector<double>> by_tick;
    std::vector<double> later;
    for (std::size_t run = 0; run < runs; ++run) {
        Army army(grid, march, spread);
        const std::vector<double> ticks = army.order();
        by_tick.resize(ticks.size());
        for (std::size_t i = 0; i < ticks.size(); ++i) {
            by_tick[i].push_back(ticks[i]);
        }
        for (int i = 0; i < 120; ++i) {
            later.push_back(army.tick(army_dt));
        }
        if (run == 0) {
            army.expect_all_to_arrive();
        }
    }
    Order order{.seconds = static_cast<double>(by_tick.size()) * army_dt,
                .usual_tick = median(later)};
    for (const std::vector<double>& tick : by_tick) {
        order.spike = std::max(order.spike, median(tick) / order.usual_tick);
    }
    return order;
}

/// The four cases, which two rows share. It is empty without the map.
const std::vector<Order>& all_orders() {
    static const std::vector<Order> orders = [] {
        std::vector<Order> measured;
        if (std::optional<Map> map = load_map("Aftershock")) {
            for (const bool has_costs : {false, true}) {
                if (has_costs) {
                    add_costs(map->grid);
                }
                for (const float spread : {0.0F, 30.0F}) {
                    measured.push_back(measure_order(map->grid, map->queries[150], spread));
                }
            }
        }
        return measured;
    }();
    return orders;
}

std::optional<Measurement> worst_of(double Order::* figure) {
    Measurement worst;
    for (const Order& order : all_orders()) {
        worst.value = std::max(worst.value, order.*figure);
        worst.note += fmt::format("{}{:.2f}", worst.note.empty() ? "" : ", ", order.*figure);
    }
    if (all_orders().empty()) {
        return std::nullopt;
    }
    worst.note +=
        fmt::format("; a later tick takes {:.2f} ms", all_orders().back().usual_tick * 1e3);
    return worst;
}

} // namespace

std::optional<Measurement> measure_mass_order() { return worst_of(&Order::seconds); }

std::optional<Measurement> measure_mass_order_spike() { return worst_of(&Order::spike); }

} // namespace bench
