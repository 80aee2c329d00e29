#pragma once

#include <wits/core/math.hpp>
#include <wits/decide/goap/detail/relevance.hpp>
#include <wits/decide/goap/detail/rules.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// A rough measure of how far a state is from a goal, which falls with each step of a long count.
///
/// It is the additive estimate: a test costs its cheapest achiever, once for each use that the
/// count needs, plus all that the achiever needs. It may be too high, so it only ranks states. It
/// allocates only when it is made.
class RemainingWork {
public:
    RemainingWork(const Rules& rules, std::pmr::memory_resource* memory)
        : costs_(rules.has_additions ? rules.tests.size() : 0, memory) {}

    /// Whether a test that matters is false, and can be met by adding again and again.
    static bool has_count(const Rules& rules, const Relevance& relevant,
                          const std::uint32_t* state) {
        for (const std::uint32_t index : relevant.actions) {
            for (const Rules::Achievement& each : rules.actions[index].achieves) {
                if (each.stride > 0 && relevant.has_test(each.test) &&
                    !rules.holds(each.test, state)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Infinite if the goal cannot be reached. The rules must have additions.
    double estimate(const Rules& rules, const Relevance& relevant, const Indices& goal,
                    const std::uint32_t* state) {
        std::fill(costs_.begin(), costs_.end(), 0);
        for (const std::uint32_t test : relevant.tests) {
            costs_[test] = rules.holds(test, state) ? 0 : infinite_cost;
        }
        for (bool has_fallen = true; has_fallen;) {
            has_fallen = false;
            for (const std::uint32_t index : relevant.actions) {
                const double needs = sum_of(rules.actions[index].tests);
                for (const Rules::Achievement& each : rules.actions[index].achieves) {
                    const Rules::Test& test = rules.tests[each.test];
                    const auto uses =
                        static_cast<double>(test.uses_of(each.stride, rules.measure(test, state)));
                    const double cost = needs + math::unfused(uses * relevant.costs[index]);
                    has_fallen = has_fallen || cost < costs_[each.test];
                    costs_[each.test] = std::min<double>(costs_[each.test], cost);
                }
            }
        }
        return sum_of(goal);
    }

private:
    double sum_of(const Indices& tests) const {
        double sum = 0;
        for (const std::uint32_t test : tests) {
            sum += costs_[test];
        }
        return sum;
    }

    std::pmr::vector<double> costs_; ///< By test.
};

} // namespace wits::detail
