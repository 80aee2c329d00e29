#pragma once

#include <wits/core/math.hpp>
#include <wits/decide/goap/detail/rules.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

inline constexpr double infinite_cost = std::numeric_limits<double>::infinity();

/// The actions, tests and facts that can matter to one goal. Leaving out the others never makes the
/// cheapest plan cost more. It allocates only when it is made.
class Relevance {
public:
    Relevance(const Rules& rules, std::pmr::memory_resource* memory)
        : tests(memory), actions(memory), costs(rules.actions.size(), memory),
          has_fact(rules.facts.size(), memory), has_test_(rules.tests.size(), memory) {
        tests.reserve(rules.tests.size());
        actions.reserve(rules.actions.size());
    }

    /// Returns false if an action that matters has a cost that is negative or NaN.
    bool find(const Rules& rules, std::uint32_t goal, std::span<const double> given_costs) {
        tests.clear();
        actions.clear();
        std::fill(costs.begin(), costs.end(), infinite_cost);
        std::fill(has_fact.begin(), has_fact.end(), 0);
        std::fill(has_test_.begin(), has_test_.end(), 0);
        add_tests(rules.goals[goal]);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
        for (std::size_t i = 0; i < tests.size(); ++i) {
            const Rules::Test& test = rules.tests[tests[i]];
            has_fact[test.fact] = 1;
            if (!add_actions(rules, test.achievers, given_costs) ||
                !add_actions(rules, rules.facts[test.fact].assigners, given_costs)) {
                return false;
            }
            if (test.other != Rules::no_fact) {
                has_fact[test.other] = 1;
            }
        }
        std::reverse(actions.begin(), actions.end());
        price_free_actions();
        return true;
    }

    bool has_test(std::uint32_t test) const { return has_test_[test] != 0; }

    std::pmr::vector<std::uint32_t> tests;
    std::pmr::vector<std::uint32_t> actions; ///< Roughly, each before those that it enables.
    std::pmr::vector<double> costs;          ///< By action. Infinite for those left out.
    std::pmr::vector<std::uint8_t> has_fact;

private:
    /// Keeps 32 significant bits, so that sums are exact and equal plans tie in any order.
    static double shortened(double cost) {
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(cost) >> 21U << 21U);
    }

    void add_tests(const Indices& wanted) {
        for (const std::uint32_t test : wanted) {
            if (has_test_[test] == 0) {
                has_test_[test] = 1;
                tests.push_back(test);
            }
        }
    }

    bool add_actions(const Rules& rules, const Indices& wanted, std::span<const double> given) {
        for (const std::uint32_t action : wanted) {
            if (!(given[action] >= 0)) {
                return false;
            }
            if (costs[action] == infinite_cost && given[action] != infinite_cost) {
                costs[action] = shortened(std::min<double>(given[action], 1e30));
                actions.push_back(action);
                add_tests(rules.actions[action].tests);
            }
        }
        return true;
    }

    /// A free action gets a trace of a cost, so that no plan has needless free steps.
    void price_free_actions() {
        double least = 1;
        for (const std::uint32_t action : actions) {
            least = costs[action] > 0 ? std::min<double>(least, costs[action]) : least;
        }
        const double power_of_two =
            std::bit_cast<double>(std::bit_cast<std::uint64_t>(least) >> 52U << 52U);
        for (const std::uint32_t action : actions) {
            costs[action] = costs[action] > 0 ? costs[action] : power_of_two * 0x1p-30;
        }
    }

    std::pmr::vector<std::uint8_t> has_test_;
};

} // namespace wits::detail
