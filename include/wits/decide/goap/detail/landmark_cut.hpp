#pragma once

#include <wits/decide/goap/detail/relevance.hpp>
#include <wits/decide/goap/detail/rules.hpp>

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// The landmark-cut estimate of the cost to a goal, which is never too high.
///
/// It pretends that a test stays true once it is. It then finds a set of actions of which every
/// plan needs one, charges the cheapest one's cost to them all, and repeats until the goal is free.
/// It allocates only when it is made, and keeps nothing from one estimate to the next.
class LandmarkCut {
public:
    LandmarkCut(const Rules& rules, std::pmr::memory_resource* memory)
        : tests_(rules.tests.size() + 1, memory), actions_(rules.actions.size(), memory),
          queue_(rules.actions.size() + 1, memory), zone_(memory), cut_(memory), sketch_(memory),
          pending_(memory) {
        zone_.reserve(tests_.size());
        cut_.reserve(actions_.size());
        sketch_.reserve(actions_.size());
        pending_.reserve(actions_.size());
    }

    /// Before the first estimate for a goal.
    void reset() {
        std::fill(tests_.begin(), tests_.end(), TestState{});
        std::fill(actions_.begin(), actions_.end(), ActionState{});
    }

    /// Infinite if the goal cannot be reached.
    double estimate(const Rules& rules, const Relevance& relevant, const Indices& goal,
                    const std::uint32_t* state) {
        for (const std::uint32_t index : relevant.tests) {
            const bool is_true = rules.holds(index, state);
            tests_[index] = {.cost = is_true ? 0 : infinite_cost, .holds = is_true};
        }
        for (const std::uint32_t index : relevant.actions) {
            actions_[index] = {.unpaid = relevant.costs[index], .is_queued = false};
            enqueue(index);
        }
        double total = rules.has_counts ? charge_counts(rules, relevant, goal, state) : 0;
        while (true) {
            propagate(rules);
            const std::uint32_t costliest = costliest_of(goal);
            const double left = tests_[costliest].cost;
            if (left == 0 || left == infinite_cost) {
                return total + left;
            }
            find_cut(rules, costliest);
            total += charge_cut();
        }
    }

    // These describe the state of the latest estimate.

    bool holds(std::uint32_t test) const { return tests_[test].holds; }
    bool is_reachable(std::uint32_t test) const { return tests_[test].cost != infinite_cost; }
    /// The part of the action's cost that the estimate does not include.
    double unpaid(std::uint32_t action) const { return actions_[action].unpaid; }

    /// The actions that made a reachable goal free, each after those that it needs. It is a plan
    /// unless one undoes another's work. Call it at most once for each estimate.
    std::span<const std::uint32_t> sketch_plan(const Rules& rules, const Indices& goal) {
        const auto is_open = [&](std::uint32_t test) {
            return !tests_[test].holds && !actions_[tests_[test].achiever].is_in_sketch;
        };
        sketch_.clear();
        pending_.clear();
        while (true) {
            const Indices& wanted = pending_.empty() ? goal : rules.actions[pending_.back()].tests;
            if (const auto test = std::find_if(wanted.begin(), wanted.end(), is_open);
                test != wanted.end()) {
                pending_.push_back(tests_[*test].achiever);
                actions_[pending_.back()].is_in_sketch = true;
            } else if (pending_.empty()) {
                return sketch_;
            } else {
                sketch_.push_back(pending_.back());
                pending_.pop_back();
            }
        }
    }

private:
    static constexpr std::uint32_t unreachable = UINT32_MAX;

    // The defaults make the tests and the actions that do not matter inert.

    struct TestState {
        double cost = 0; ///< Of the costliest chain of actions on the cheapest way to it.
        std::uint32_t achiever = 0; ///< The last action of that way.
        bool holds = false;
        bool is_in_zone = false;
    };

    struct ActionState {
        double unpaid = 0;
        std::uint32_t supporter = unreachable; ///< The costliest test that it needs.
        bool is_queued = true;
        bool is_in_cut = false;
        bool is_in_sketch = false;
    };

    /// With no tests it gives the spare last one, which is always free.
    std::uint32_t costliest_of(const Indices& wanted) const {
        auto costliest = static_cast<std::uint32_t>(tests_.size() - 1);
        for (const std::uint32_t test : wanted) {
            costliest = tests_[test].cost > tests_[costliest].cost ? test : costliest;
        }
        return costliest;
    }

    /// A cut charges an action once, but a count that every plan must reach may need it many times.
    /// Such tests are those of the goal, and those of the only action for another such test.
    double charge_counts(const Rules& rules, const Relevance& relevant, const Indices& goal,
                         const std::uint32_t* state) {
        double total = 0;
        zone_.clear();
        add_false_to_zone(goal);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
        for (std::size_t i = 0; i < zone_.size(); ++i) {
            const Rules::Test& test = rules.tests[zone_[i]];
            cut_.clear();
            std::copy_if(
                test.achievers.begin(), test.achievers.end(), std::back_inserter(cut_),
                [&](std::uint32_t action) { return relevant.costs[action] != infinite_cost; });
            if (cut_.size() == 1) {
                add_false_to_zone(rules.actions[cut_.front()].tests);
            }
            const std::int64_t uses = test.uses_of(test.stride, rules.measure(test, state));
            if (uses > 1 && !cut_.empty()) {
                total += math::unfused(static_cast<double>(uses) * charge_cut());
            }
        }
        clear_zone();
        return total;
    }

    void add_false_to_zone(const Indices& wanted) {
        for (const std::uint32_t test : wanted) {
            if (!tests_[test].holds) {
                add_to_zone(test);
            }
        }
    }

    void clear_zone() {
        for (const std::uint32_t test : zone_) {
            tests_[test].is_in_zone = false;
        }
    }

    void enqueue(std::uint32_t action) {
        if (!actions_[action].is_queued) {
            actions_[action].is_queued = true;
            queue_[tail_] = action;
            tail_ = tail_ + 1 < queue_.size() ? tail_ + 1 : 0;
        }
    }

    void propagate(const Rules& rules) {
        for (; head_ != tail_; head_ = head_ + 1 < queue_.size() ? head_ + 1 : 0) {
            const Rules::Action& rule = rules.actions[queue_[head_]];
            ActionState& action = actions_[queue_[head_]];
            const std::uint32_t supporter = costliest_of(rule.tests);
            const double cost = tests_[supporter].cost + action.unpaid;
            action.supporter = cost != infinite_cost ? supporter : unreachable;
            for (const Rules::Achievement& achieved : rule.achieves) {
                const std::uint32_t test = achieved.test;
                if (cost < tests_[test].cost) {
                    tests_[test].cost = cost;
                    tests_[test].achiever = queue_[head_];
                    enqueue_all(rules.tests[test].consumers);
                }
            }
            action.is_queued = false;
        }
    }

    void enqueue_all(const Indices& actions) {
        for (const std::uint32_t action : actions) {
            enqueue(action);
        }
    }

    /// The zone is the tests from which the goal is free, and the cut is the actions that enter it.
    void find_cut(const Rules& rules, std::uint32_t goal) {
        zone_.clear();
        cut_.clear();
        add_to_zone(goal);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
        for (std::size_t i = 0; i < zone_.size(); ++i) {
            for (const std::uint32_t index : rules.tests[zone_[i]].achievers) {
                ActionState& action = actions_[index];
                if (action.supporter == unreachable || action.is_in_cut) {
                    continue;
                }
                if (action.unpaid == 0) {
                    add_to_zone(action.supporter);
                } else {
                    action.is_in_cut = true;
                    cut_.push_back(index);
                }
            }
        }
        std::erase_if(cut_, [&](std::uint32_t index) {
            actions_[index].is_in_cut = false;
            return tests_[actions_[index].supporter].is_in_zone;
        });
        clear_zone();
    }

    void add_to_zone(std::uint32_t test) {
        if (!tests_[test].is_in_zone) {
            tests_[test].is_in_zone = true;
            zone_.push_back(test);
        }
    }

    double charge_cut() {
        double least = infinite_cost;
        for (const std::uint32_t index : cut_) {
            least = std::min<double>(least, actions_[index].unpaid);
        }
        for (const std::uint32_t index : cut_) {
            actions_[index].unpaid -= least;
            enqueue(index);
        }
        return least;
    }

    std::pmr::vector<TestState> tests_;
    std::pmr::vector<ActionState> actions_;
    std::pmr::vector<std::uint32_t> queue_; ///< A ring of the actions whose tests got cheaper.
    std::size_t head_ = 0;
    std::size_t tail_ = 0;
    std::pmr::vector<std::uint32_t> zone_;
    std::pmr::vector<std::uint32_t> cut_;
    std::pmr::vector<std::uint32_t> sketch_;
    std::pmr::vector<std::uint32_t> pending_; ///< Actions whose needs are not yet in the sketch.
};

} // namespace wits::detail
