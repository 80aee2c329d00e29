#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/assert.hpp>
#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/math.hpp>
#include <wits/decide/goap/detail/landmark_cut.hpp>
#include <wits/decide/goap/detail/relevance.hpp>
#include <wits/decide/goap/detail/remaining_work.hpp>
#include <wits/decide/goap/detail/state_set.hpp>
#include <wits/decide/goap/domain.hpp>
#include <wits/search/detail/open_list.hpp>
#include <wits/search/search.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace wits::detail {
class Deliberation;
}

namespace wits::goap {

/// Finds the cheapest plan for a goal of a Domain. It allocates only when it is made.
///
/// It is A* that works out a state's estimate only when that state comes up. Until then, the state
/// has a lower bound that follows from its parent's estimate. It belongs to one thread at a time.
class Search {
public:
    struct Query {
        std::size_t goal = 0;
        std::span<const std::int32_t> facts{}; ///< One value a fact. A boolean is 0 or 1.
        /// One an action, in place of the domain's, or none. An infinite cost bars the action.
        std::span<const double> costs{};
        /// At least 1. A higher one searches less. The plan then costs at most `weight` times as
        /// much as the cheapest.
        float weight = 1;
    };

    explicit Search(const Domain& domain, const SearchSettings& settings = {})
        : domain_(domain), costs_(rules().actions.size(), settings.memory),
          states_(rules().words, checked(settings.max_nodes), settings.memory),
          records_(settings.memory), plan_(settings.memory), unmet_(settings.memory),
          open_(settings.memory), relevant_(rules(), settings.memory),
          estimator_(rules(), settings.memory), remaining_(rules(), settings.memory),
          next_(rules().words, settings.memory) {
        records_.reserve(settings.max_nodes);
        plan_.reserve(settings.max_nodes);
        unmet_.reserve(rules().tests.size());
        open_.reserve(settings.max_nodes + settings.max_nodes / 2 + 1);
    }

    void start(const Query& query) {
        WITS_ASSERT(query.goal < rules().goals.size(), "the domain has no goal with that index");
        WITS_ASSERT(query.facts.size() == rules().facts.size(), "give one value for each fact");
        WITS_ASSERT(query.costs.empty() || query.costs.size() == costs_.size(),
                    "give one cost for each action, or none");
        cancel();
        goal_ = static_cast<std::uint32_t>(query.goal);
        weight_ = query.weight;
        for (std::size_t i = 0; i < costs_.size(); ++i) {
            costs_[i] = query.costs.empty() ? rules().description.actions[i].cost : query.costs[i];
        }
        if (!prepare() || !math::is_valid(weight_) || weight_ < 1) {
            status_ = SearchStatus::invalid_cost;
            return;
        }
        status_ = SearchStatus::searching;
        pack(query.facts);
        reach({});
    }

    /// Examines at most `budget` states. A goal that is already met is `found`, with an empty plan.
    SearchStatus advance(std::size_t budget = unlimited) {
        while (status_ == SearchStatus::searching && budget > 0) {
            if (open_.empty()) {
                give_up();
                break;
            }
            const auto [priority, index] = open_.pop();
            if (records_[index].is_open && priority == priority_of(records_[index])) {
                examine(index);
                --budget;
            }
        }
        return status_;
    }

    /// Forgets the search and its result. The status becomes `unreachable`.
    void cancel() {
        status_ = SearchStatus::unreachable;
        expansions_ = 0;
        estimated_ = nothing;
        states_.clear();
        records_.clear();
        plan_.clear();
        unmet_.clear();
        open_.clear();
    }

    SearchStatus status() const { return status_; }
    std::uint64_t expansions() const { return expansions_; }

    /// The actions of the plan that was found, by their places in the domain.
    std::span<const std::uint32_t> plan() const { return plan_; }

    double cost() const {
        double sum = 0;
        for (const std::uint32_t action : plan_) {
            sum += costs_[action];
        }
        return sum;
    }

    /// After `out_of_nodes`, for a goal that takes more repeats than there was room for: makes
    /// plan() the way to the state that got nearest. Returns roughly what the rest will cost, or
    /// nothing if no count made progress.
    std::optional<double> settle_for_progress() {
        if (status_ != SearchStatus::out_of_nodes || !rules().has_additions || records_.empty() ||
            !prepare() || !detail::RemainingWork::has_count(rules(), relevant_, states_.at(0))) {
            return std::nullopt;
        }
        std::uint32_t nearest = 0;
        double least = detail::infinite_cost;
        double depth = 0; // The cost of the farthest state that was examined.
        for (std::uint32_t i = 0; i < records_.size(); ++i) {
            depth = records_[i].is_open ? depth : std::max<double>(depth, records_[i].cost);
            const double left = remaining_.estimate(rules(), relevant_, goal(), states_.at(i));
            if (left < least || (left == least && records_[i].cost < records_[nearest].cost)) {
                nearest = i;
                least = left;
            }
        }
        // If it searched far beyond the nearest state, more room would not have helped.
        if (nearest == 0 || 2 * records_[nearest].cost < depth) {
            return std::nullopt;
        }
        plan_.clear();
        trace_plan_to(nearest);
        return least;
    }

    /// If the goal is unreachable: its conditions that cannot be met, such as "gold >= 5", and then
    /// the conditions behind them that no action gives. If each can be met alone, it is all of
    /// them.
    std::vector<std::string> unmet() const {
        std::vector<std::string> texts;
        texts.reserve(unmet_.size());
        for (const std::uint32_t test : unmet_) {
            texts.push_back(rules().text_of(test));
        }
        return texts;
    }

    /// Reading needs a search of the same domain and settings.
    void fields(Archive& archive) {
        archive(status_, goal_, weight_, expansions_, states_, records_, plan_, unmet_);
        for (double& each : costs_) {
            detail::inside(archive).unbounded(each);
        }
        if (archive.is_reading()) {
            resume(archive);
        }
    }

private:
    friend class detail::Deliberation;

    std::span<const std::uint32_t> unmet_tests() const { return unmet_; }
    double cost_of(std::uint32_t action) const { return costs_[action]; }

    static constexpr std::uint32_t nothing = UINT32_MAX;

    struct Record {
        double cost = 0;
        double bound = 0; ///< The goal costs at least this much more.
        std::uint32_t parent = 0;
        std::uint16_t action = 0;
        bool is_open = true;

        void fields(Archive& archive) {
            detail::inside(archive).unbounded(cost, bound, parent, action, is_open);
            archive.expect([&] { return !is_open || bound < detail::infinite_cost; });
        }
    };

    static std::size_t checked(std::size_t max_nodes) {
        WITS_ASSERT(max_nodes >= 1 && max_nodes < INT32_MAX,
                    "max_nodes must be at least 1, and not unlimited, as room for it is reserved");
        return max_nodes;
    }

    const detail::Rules& rules() const { return detail::inside(domain_); }
    const detail::Indices& goal() const { return rules().goals[goal_]; }

    double priority_of(const Record& record) const {
        return record.cost + math::unfused(static_cast<double>(weight_) * record.bound);
    }

    bool prepare() {
        estimator_.reset();
        return relevant_.find(rules(), goal_, costs_);
    }

    /// Facts that do not matter stay zero, so that states which differ only in them are one.
    void pack(std::span<const std::int32_t> facts) {
        std::fill(next_.begin(), next_.end(), 0);
        for (std::size_t i = 0; i < facts.size(); ++i) {
            const detail::Rules::Fact& fact = rules().facts[i];
            if (relevant_.has_fact[i] != 0) {
                fact.write(next_.data(), fact.mask == 1 && facts[i] != 0 ? 1 : facts[i]);
            }
        }
    }

    bool holds(std::uint32_t test, const std::uint32_t* state) const {
        return rules().holds(test, state);
    }

    std::ptrdiff_t count_unmet(const detail::Indices& tests, const std::uint32_t* state) const {
        return std::count_if(tests.begin(), tests.end(),
                             [&](std::uint32_t test) { return !holds(test, state); });
    }

    void examine(std::uint32_t index) {
        ++expansions_;
        Record& record = records_[index];
        record.is_open = false;
        if (count_unmet(goal(), states_.at(index)) == 0) {
            finish(index, {});
            return;
        }
        if (estimated_ != index) {
            estimate_ = estimator_.estimate(rules(), relevant_, goal(), states_.at(index));
            estimated_ = index;
        }
        if (estimate_ > record.bound) {
            record.bound = estimate_;
            enqueue(index);
            return;
        }
        if (const auto sketch = estimator_.sketch_plan(rules(), goal()); is_best(index, sketch)) {
            finish(index, sketch);
            return;
        }
        estimated_ = nothing;
        // Backward, as the last of equals comes up first.
        for (auto action = static_cast<std::uint32_t>(costs_.size()); action-- > 0;) {
            if (is_applicable(action)) {
                try_action(index, action);
            }
        }
    }

    /// Whether the steps lead from a state to the goal for no more than its bound, so that nothing
    /// can be cheaper. The states on the way count toward max_nodes.
    bool is_best(std::uint32_t from, std::span<const std::uint32_t> steps) {
        std::copy_n(states_.at(from), next_.size(), next_.begin());
        double sum = 0;
        for (const std::uint32_t action : steps) {
            if (count_unmet(rules().actions[action].tests, next_.data()) > 0) {
                return false;
            }
            apply(action);
            sum += relevant_.costs[action];
        }
        return sum <= records_[from].bound && count_unmet(goal(), next_.data()) == 0 &&
               steps.size() <= states_.room();
    }

    void apply(std::uint32_t action) {
        for (const detail::Rules::Change& change : rules().actions[action].changes) {
            const detail::Rules::Fact& fact = rules().facts[change.fact];
            if (relevant_.has_fact[change.fact] != 0) {
                fact.write(next_.data(), change.applied_to(fact.read(next_.data())));
            }
        }
    }

    bool is_applicable(std::uint32_t action) const {
        const detail::Indices& tests = rules().actions[action].tests;
        return relevant_.costs[action] != detail::infinite_cost &&
               std::all_of(tests.begin(), tests.end(),
                           [&](std::uint32_t test) { return estimator_.holds(test); });
    }

    void try_action(std::uint32_t parent, std::uint32_t action) {
        std::copy_n(states_.at(parent), next_.size(), next_.begin());
        apply(action);
        // The landmarks that this action is not part of still lie ahead.
        const double step = relevant_.costs[action];
        const double ahead = estimate_ - (step - estimator_.unpaid(action));
        reach({.cost = records_[parent].cost + step,
               .bound = std::max<double>({ahead, records_[parent].bound - step, 0}),
               .parent = parent,
               .action = static_cast<std::uint16_t>(action)});
    }

    /// Offers a way to the state in `next_`.
    void reach(Record way) {
        const std::optional<std::uint32_t> index = states_.insert(next_);
        if (!index) {
            status_ = SearchStatus::out_of_nodes;
        } else if (*index == records_.size()) {
            records_.push_back(way);
            enqueue(*index);
        } else if (Record& known = records_[*index]; way.cost < known.cost) {
            way.bound = std::max<double>(way.bound, known.bound);
            known = way;
            enqueue(*index);
        }
    }

    void enqueue(std::uint32_t index) {
        Record& record = records_[index];
        record.is_open = record.bound != detail::infinite_cost;
        if (open_.is_full()) {
            rebuild_frontier();
        } else if (record.is_open) {
            open_.push({priority_of(record), index});
        }
    }

    void rebuild_frontier() {
        open_.clear();
        for (std::uint32_t i = 0; i < records_.size(); ++i) {
            if (records_[i].is_open) {
                open_.push({priority_of(records_[i]), i});
            }
        }
    }

    void trace_plan_to(std::uint32_t last) {
        for (std::uint32_t at = last; at != 0 && plan_.size() < records_.size();
             at = records_[at].parent) {
            plan_.push_back(records_[at].action);
        }
        std::reverse(plan_.begin(), plan_.end());
    }

    void finish(std::uint32_t last, std::span<const std::uint32_t> rest) {
        trace_plan_to(last);
        plan_.insert(plan_.end(), rest.begin(), rest.end());
        status_ = SearchStatus::found;
    }

    void give_up() {
        status_ = SearchStatus::unreachable;
        estimated_ = nothing;
        if (estimator_.estimate(rules(), relevant_, goal(), states_.at(0)) ==
            detail::infinite_cost) {
            list_unreachable();
            return;
        }
        const auto was_never_met = [&](std::uint32_t test) {
            std::size_t state = 0;
            while (state < states_.size() && !holds(test, states_.at(state))) {
                ++state;
            }
            return state == states_.size();
        };
        std::copy_if(goal().begin(), goal().end(), std::back_inserter(unmet_), was_never_met);
        if (unmet_.empty()) {
            unmet_.assign(goal().begin(), goal().end());
        }
    }

    void list_unreachable() {
        const auto add_from = [&](const detail::Indices& tests) {
            for (const std::uint32_t test : tests) {
                const bool is_new = std::find(unmet_.begin(), unmet_.end(), test) == unmet_.end();
                if (is_new && !estimator_.is_reachable(test)) {
                    unmet_.push_back(test);
                }
            }
        };
        const auto is_allowed = [&](std::uint32_t action) {
            return relevant_.costs[action] != detail::infinite_cost;
        };
        add_from(goal());
        const auto own = static_cast<std::ptrdiff_t>(unmet_.size());
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows as it is read.
        for (std::size_t i = 0; i < unmet_.size(); ++i) {
            for (const std::uint32_t action : rules().tests[unmet_[i]].achievers) {
                if (is_allowed(action)) {
                    add_from(rules().actions[action].tests);
                }
            }
        }
        const auto is_only_a_link = [&](std::uint32_t test) {
            const detail::Indices& achievers = rules().tests[test].achievers;
            return std::any_of(achievers.begin(), achievers.end(), is_allowed);
        };
        unmet_.erase(std::remove_if(unmet_.begin() + own, unmet_.end(), is_only_a_link),
                     unmet_.end());
    }

    /// Rebuilds what follows from the fields that were just read.
    void resume(Archive& archive) {
        const auto is_well_formed = [&](const Record& record) {
            return record.parent < records_.size() &&
                   (record.action < costs_.size() || &record == records_.data());
        };
        const auto is_action = [&](std::uint32_t action) { return action < costs_.size(); };
        const auto is_test = [&](std::uint32_t test) { return test < rules().tests.size(); };
        const bool is_searching = status_ == SearchStatus::searching;
        if (records_.size() != states_.size() ||
            !std::all_of(records_.begin(), records_.end(), is_well_formed) ||
            !std::all_of(plan_.begin(), plan_.end(), is_action) ||
            !std::all_of(unmet_.begin(), unmet_.end(), is_test) ||
            (status_ == SearchStatus::out_of_nodes && goal_ >= rules().goals.size()) ||
            (is_searching && (goal_ >= rules().goals.size() || records_.empty() || !prepare()))) {
            cancel();
            archive.reject();
        }
        estimated_ = nothing;
        rebuild_frontier();
    }

    Domain domain_;
    SearchStatus status_ = SearchStatus::unreachable;
    std::uint32_t goal_ = 0;
    float weight_ = 1;
    std::uint64_t expansions_ = 0;
    std::pmr::vector<double> costs_;
    detail::StateSet states_;
    std::pmr::vector<Record> records_; ///< One a state. The first is the start.
    std::pmr::vector<std::uint32_t> plan_;
    std::pmr::vector<std::uint32_t> unmet_;

    // These follow from the above.
    detail::OpenList<double> open_;
    detail::Relevance relevant_;
    detail::LandmarkCut estimator_;
    detail::RemainingWork remaining_;
    std::uint32_t estimated_ = nothing; ///< The state that the estimator last saw.
    double estimate_ = 0;
    std::pmr::vector<std::uint32_t> next_;
};

} // namespace wits::goap
