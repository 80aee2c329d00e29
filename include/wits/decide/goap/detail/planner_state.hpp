#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/inside_archive.hpp>
#include <wits/decide/explanation.hpp>
#include <wits/decide/goap/detail/planner_description.hpp>
#include <wits/decide/goap/detail/target_picker.hpp>
#include <wits/decide/goap/search.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// All that one owner's planner remembers. It allocates only when it is made.
struct PlannerState {
    static constexpr std::uint32_t nothing = UINT32_MAX;

    /// Why the next step starts.
    enum class Cause : std::uint8_t {
        new_goal,
        next_step,
        resumed,
        changed,
        failed,
        cheaper,
        other_target
    };
    friend constexpr Cause last_enumerator(Cause /*any*/) { return Cause::other_target; }

    struct PlannedStep {
        std::uint32_t action = 0;
        float cost = 0;
        void fields(Archive& archive) { inside(archive).unbounded(action, cost); }
    };

    /// Why the latest search left an action out.
    enum class Bar : std::uint8_t { none, failed, only_if, too_dear, invalid_cost, no_target };
    friend constexpr Bar last_enumerator(Bar /*any*/) { return Bar::no_target; }

    struct Action {
        double failed_at = 0;
        std::uint8_t failures = 0; ///< In a row.
        Bar bar = Bar::none;
        // With `for_each`.
        Target target{};
        std::uint8_t failed_targets = 0; ///< In a row.

        void fields(Archive& archive) {
            archive(failed_at, failures, bar);
            archive.field("target", target);
            archive.field("failed_targets", failed_targets);
        }
    };

    struct Goal {
        GoalStatus status = GoalStatus::outranked;
        double failed_at = 0;
        std::array<std::uint32_t, 8> unmet{}; ///< Tests, each plus one, and then zeros.

        bool has_failed() const { return status >= GoalStatus::impossible; }
        void fields(Archive& archive) { archive(status, failed_at, unmet); }
    };

    PlannerState(const PlannerDescription& description, const goap::Domain& domain,
                 std::pmr::memory_resource* memory)
        : search(domain, {description.settings.max_nodes, memory}),
          facts(description.facts.size(), memory), expected(facts.size(), memory), plan(memory),
          goals(description.goals.size(), memory), actions(description.actions.size(), memory),
          failed_targets(std::any_of(description.actions.begin(), description.actions.end(),
                                     [](const PlannerAction& each) { return each.targets; }),
                         memory),
          trial(facts.size(), memory), costs(description.actions.size(), memory),
          priorities(goals.size(), memory), ranking(memory),
          test_count_(inside(domain).tests.size()) {
        plan.reserve(description.settings.max_nodes);
        ranking.reserve(goals.size());
        start_over(description);
    }

    void start_over(const PlannerDescription& description) {
        if (has_plan()) {
            drop_plan(Cause::new_goal);
        }
        searched = nothing;
        failed_targets.clear();
        std::fill(goals.begin(), goals.end(), Goal{});
        std::fill(actions.begin(), actions.end(), Action{});
        for (std::size_t i = 0; i < facts.size(); ++i) {
            facts[i] = description.facts[i].initial;
        }
    }

    bool has_plan() const { return pursued != nothing; }

    void drop_plan(Cause why) {
        goals[pursued].status = GoalStatus::outranked;
        pursued = nothing;
        plan.clear();
        next_step = 0;
        is_stale = false;
        is_partial = false;
        cause = why;
    }

    void fields(Archive& archive) {
        archive(pursued, searched, plan, next_step, planned_at, is_stale, cause);
        visit_each(archive, facts);
        visit_each(archive, expected);
        visit_each(archive, goals);
        visit_each(archive, actions);
        if (searched != nothing) {
            archive(search);
        }
        archive.field("is_partial", is_partial);
        archive.field("failed_targets", failed_targets);
        archive.field("has_reached_target", has_reached_target);
        archive.field("picked_at", picked_at);
        if (archive.is_reading() && !is_well_formed()) {
            pursued = searched = nothing;
            plan.clear();
            std::fill(goals.begin(), goals.end(), Goal{});
            archive.reject();
        }
    }

    goap::Search search;
    std::uint32_t searched = nothing; ///< The goal of the search that is under way.
    std::pmr::vector<std::int32_t> facts;
    /// The facts as the plan last saw them. What a running step changes keeps its earlier value.
    std::pmr::vector<std::int32_t> expected;
    std::uint32_t pursued = nothing; ///< The goal of the plan.
    std::pmr::vector<PlannedStep> plan;
    std::uint32_t next_step = 0;
    double planned_at = 0;
    bool is_stale =
        false; ///< Whether the facts have changed in a way that the plan did not expect.
    Cause cause = Cause::new_goal;
    std::pmr::vector<Goal> goals;
    std::pmr::vector<Action> actions;
    bool is_partial = false; ///< Whether the plan only makes progress, and another must follow.
    BarredTargets failed_targets;

    // Of a running step that has `for_each`.
    bool has_reached_target = false;
    double picked_at = 0;

    // Scratch for one tick.
    std::pmr::vector<std::int32_t> trial;
    std::pmr::vector<double> costs;
    std::pmr::vector<double> priorities;
    std::pmr::vector<std::uint32_t>
        ranking; ///< The goals that are wanted, the most important first.

private:
    template <class Vector>
    static void visit_each(Archive& archive, Vector& items) {
        for (auto& item : items) {
            archive(item);
        }
    }

    bool is_well_formed() const {
        const auto is_action = [&](PlannedStep step) { return step.action < costs.size(); };
        const auto has_tests = [&](const Goal& goal) {
            return *std::max_element(goal.unmet.begin(), goal.unmet.end()) <= test_count_;
        };
        return (searched == nothing || searched < goals.size()) &&
               (has_plan() ? pursued < goals.size() && next_step < plan.size()
                           : plan.empty() && next_step == 0) &&
               std::all_of(plan.begin(), plan.end(), is_action) &&
               std::all_of(goals.begin(), goals.end(), has_tests);
    }

    std::size_t test_count_;
};

} // namespace wits::detail
