// Twenty random problems of 40 facts and 40 actions.

#include "harness.hpp"

#include <wits/decide/goap/search.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <queue>
#include <unordered_map>
#include <vector>

namespace bench {
namespace {

namespace goap = wits::goap;

constexpr std::uint32_t fact_count = 40;
constexpr std::array<std::uint32_t, 20> seeds{9,  14, 16, 20, 21,  35,  59,  69,  72,  74,
                                              75, 91, 93, 94, 100, 103, 116, 135, 197, 219};
constexpr double expected_total = 566;

struct MaskAction {
    std::uint64_t needs = 0;
    std::uint64_t sets = 0;
    std::uint64_t clears = 0;
    std::uint32_t cost = 0;
};

constexpr std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << index; }

std::vector<MaskAction> make_actions(std::uint32_t seed) {
    std::vector<MaskAction> actions;
    for (std::uint32_t j = 0; j < fact_count; ++j) {
        const auto r = [&](std::uint32_t k) { return mix(seed * 1024 + j * 8 + k); };
        MaskAction action{.sets = bit(j), .cost = 1 + r(4) % 4};
        if (r(2) % 4 == 0 && j + 1 < fact_count) {
            action.sets |= bit(j + 1);
        }
        if (j >= 2) {
            const std::uint32_t window = std::min(j, 6U);
            action.needs = bit(j - 1 - r(0) % window);
            action.clears = r(3) % 4 == 0 ? action.needs : 0;
            action.needs |= r(1) % 2 == 1 ? bit(j - 1 - (r(1) >> 1U) % window) : 0;
        }
        actions.push_back(action);
    }
    return actions;
}

goap::Domain make_domain(const std::vector<MaskAction>& actions) {
    goap::DomainDescription description;
    for (std::uint32_t j = 0; j < fact_count; ++j) {
        description.facts.push_back({std::to_string(j)});
        description.actions.push_back({std::to_string(j), static_cast<double>(actions[j].cost)});
        goap::DomainDescription::Action& action = description.actions.back();
        for (std::uint32_t fact = 0; fact < fact_count; ++fact) {
            if ((actions[j].needs & bit(fact)) != 0) {
                action.needs.push_back(goap::is(std::to_string(fact)));
            }
            if ((actions[j].sets & bit(fact)) != 0) {
                action.effects.push_back(goap::set(std::to_string(fact)));
            }
            if ((actions[j].clears & bit(fact)) != 0) {
                action.effects.push_back(goap::clear(std::to_string(fact)));
            }
        }
    }
    description.goals.push_back({"last", {goap::is(std::to_string(fact_count - 1))}});
    return goap::Domain::build(description).value();
}

double plan_by_dijkstra(const std::vector<MaskAction>& actions) {
    using Entry = std::pair<std::uint32_t, std::uint64_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::unordered_map<std::uint64_t, std::uint32_t> costs{{0, 0}};
    open.emplace(0, 0);
    while (!open.empty()) {
        const auto [cost, state] = open.top();
        open.pop();
        if ((state & bit(fact_count - 1)) != 0) {
            return cost;
        }
        if (cost > costs[state]) {
            continue;
        }
        for (const MaskAction& action : actions) {
            const std::uint64_t next = (state & ~action.clears) | action.sets;
            if ((state & action.needs) != action.needs || next == state) {
                continue;
            }
            const auto [known, is_new] = costs.try_emplace(next, cost + action.cost);
            if (is_new || cost + action.cost < known->second) {
                known->second = cost + action.cost;
                open.emplace(known->second, next);
            }
        }
    }
    return -1;
}

double median_of(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[values.size() / 2 - 1] + values[values.size() / 2]) / 2;
}

} // namespace

std::optional<Measurement> measure_goap() {
    std::vector<double> our_times;
    std::vector<double> baseline_times;
    double total = 0;
    for (const std::uint32_t seed : seeds) {
        const std::vector<MaskAction> actions = make_actions(seed);
        goap::Search search(make_domain(actions));
        const std::array<std::int32_t, fact_count> all_false{};
        double optimum = 0;
        const auto ours = [&] {
            search.start({.facts = all_false});
            search.advance();
        };
        const auto baseline = [&] { optimum = plan_by_dijkstra(actions); };
        const Comparison times =
            compare(5, [&] { return seconds_of(ours); }, [&] { return seconds_of(baseline); });
        expect(search.cost() == optimum, fmt::format("seed {} costs {}", seed, search.cost()));
        total += optimum;
        our_times.push_back(times.ours);
        baseline_times.push_back(times.baseline);
    }
    expect(total == expected_total, fmt::format("the costs sum to {}", total));
    const double ours = median_of(our_times);
    const double baseline = median_of(baseline_times);
    return Measurement{
        baseline / ours,
        fmt::format("{:.0f} us a plan, at most {:.0f} us; Dijkstra {:.0f} us", ours * 1e6,
                    *std::max_element(our_times.begin(), our_times.end()) * 1e6, baseline * 1e6)};
}

} // namespace bench
