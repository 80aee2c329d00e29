#include "io/findings.hpp"

#include "io/text.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

/// Whether some action can make each test true, as if nothing were ever undone.
std::vector<bool> achievable_tests(const Rules& rules, const std::vector<bool>& may_hold) {
    std::vector<bool> achieved(rules.tests.size());
    std::vector<std::size_t> waits_for(rules.actions.size());
    Indices ready;
    for (std::uint32_t action = 0; action < rules.actions.size(); ++action) {
        for (const std::uint32_t test : rules.actions[action].tests) {
            waits_for[action] += may_hold[test] ? 0U : 1U;
        }
        if (waits_for[action] == 0) {
            ready.push_back(action);
        }
    }
    const auto achieve = [&](const Rules::Achievement& achievement) {
        const std::uint32_t test = achievement.test;
        const bool is_news = !achieved[test] && !may_hold[test];
        achieved[test] = true;
        for (const std::uint32_t action : is_news ? rules.tests[test].consumers : Indices()) {
            if (--waits_for[action] == 0) {
                ready.push_back(action);
            }
        }
    };
    while (!ready.empty()) {
        const auto& tests = rules.actions[ready.back()].achieves;
        ready.pop_back();
        std::for_each(tests.begin(), tests.end(), achieve);
    }
    return achieved;
}

} // namespace

std::vector<std::uint32_t> unreachable_states(const StateChart& chart) {
    std::vector<bool> is_active(chart.states.size());
    std::vector<std::uint32_t> destinations{0};
    while (!destinations.empty()) {
        std::uint32_t leaf = destinations.back();
        destinations.pop_back();
        while (leaf != no_state && chart.states[leaf].end > leaf + 1) {
            ++leaf; // Its first substate.
        }
        for (std::uint32_t i = leaf; i != no_state && !is_active[i]; i = chart.states[i].parent) {
            is_active[i] = true;
            const std::vector<std::uint32_t>& next = chart.states[i].destinations;
            destinations.insert(destinations.end(), next.begin(), next.end());
        }
    }
    std::vector<std::uint32_t> found;
    for (std::uint32_t i = 1; i < chart.states.size(); ++i) {
        if (!is_active[i] && is_active[chart.states[i].parent]) {
            found.push_back(i);
        }
    }
    return found;
}

std::vector<std::string> why_goals_are_hopeless(const goap::Domain& domain,
                                                std::span<const std::optional<std::int32_t>> kept) {
    const Rules& rules = inside(domain);
    const auto is_known = [&](const Rules::Test& test) {
        return kept[test.fact] && (test.other == Rules::no_fact || kept[test.other]);
    };
    std::vector<bool> may_hold;
    may_hold.reserve(rules.tests.size());
    for (const Rules::Test& test : rules.tests) {
        may_hold.push_back(!is_known(test) ||
                           test.accepts(std::int64_t{*kept[test.fact]} -
                                        (test.other != Rules::no_fact ? *kept[test.other] : 0)));
    }
    const std::vector<bool> achieved = achievable_tests(rules, may_hold);

    std::vector<std::string> reasons;
    for (const Indices& goal : rules.goals) {
        const auto is_hopeless = [&](std::uint32_t test) {
            const bool holds_from_the_start = is_known(rules.tests[test]) && may_hold[test];
            // Of the two sides of an equality, the count need only be able to rise or to fall.
            const auto is_its_other_side = [&](std::uint32_t other) {
                const Rules::Test& one = rules.tests[test];
                const Rules::Test& two = rules.tests[other];
                return achieved[other] && !is_known(one) && one.fact == two.fact &&
                       one.other == two.other && one.value == two.value;
            };
            return !holds_from_the_start && !achieved[test] &&
                   std::none_of(goal.begin(), goal.end(), is_its_other_side);
        };
        const auto found = std::find_if(goal.begin(), goal.end(), is_hopeless);
        std::string& reason = reasons.emplace_back();
        if (found != goal.end()) {
            const bool has_achiever = !rules.tests[*found].achievers.empty();
            reason = "no action can meet this goal: none " +
                     std::string(has_achiever ? "that can ever run gives " : "gives ") +
                     in_quotes(rules.text_of(*found));
        }
    }
    return reasons;
}

} // namespace wits::detail
