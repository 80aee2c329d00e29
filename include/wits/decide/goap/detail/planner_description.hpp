#pragma once

#include <wits/decide/detail/context_hooks.hpp>
#include <wits/decide/detail/target_source.hpp>
#include <wits/decide/goap/description.hpp>
#include <wits/decide/goap/settings.hpp>
#include <wits/decide/input.hpp>
#include <wits/decide/task.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace wits::detail {

/// A fact of the domain, with where its value comes from at run time.
struct PlannerFact {
    goap::DomainDescription::Fact model;
    NamedInput input{}; ///< Without one, the planner keeps the value itself.
    std::int32_t initial = 0;

    /// It stays as it was if it is kept, or if its input is NaN.
    std::int32_t read(void* context, Target target, std::int32_t before) const {
        const double value =
            input.source ? std::floor(input.source->read(context, target)) : before;
        return std::isnan(value)
                   ? before
                   : static_cast<std::int32_t>(std::clamp<double>(value, INT32_MIN, INT32_MAX));
    }
};

/// An action of the domain, with the task that carries it out.
struct PlannerAction {
    goap::DomainDescription::Action model;
    BlueprintPointer task;
    NamedInput cost{}; ///< In place of the model's, if there is one.
    BlueprintList guards{};
    std::shared_ptr<const TargetSource> targets{}; ///< Null unless it has `for_each`.
    TargetHooks hooks{};
};

/// A goal of the domain, with what decides whether and when it is pursued.
struct PlannerGoal {
    goap::DomainDescription::Goal model;
    double priority = 0;
    NamedInput varying_priority{};
    BlueprintList guards{};
};

/// All the parts of a planner, with the context's type erased. File loaders make these too.
struct PlannerDescription {
    goap::Settings settings;
    std::vector<PlannerFact> facts{};
    std::vector<PlannerAction> actions{};
    std::vector<PlannerGoal> goals{};

    void push_back(const PlannerFact& fact) { facts.push_back(fact); }
    void push_back(const PlannerAction& action) { actions.push_back(action); }
    void push_back(const PlannerGoal& goal) { goals.push_back(goal); }

    goap::DomainDescription model() const {
        goap::DomainDescription made;
        for (const PlannerFact& fact : facts) {
            made.facts.push_back(fact.model);
        }
        for (const PlannerAction& action : actions) {
            made.actions.push_back(action.model);
        }
        for (const PlannerGoal& goal : goals) {
            made.goals.push_back(goal.model);
        }
        return made;
    }
};

inline std::uint64_t hash_of_names(const std::vector<PlannerFact>& facts) {
    std::uint64_t hash = 0;
    for (const PlannerFact& fact : facts) {
        hash = scramble(hash ^ hash_state(fact.model.name));
    }
    return hash;
}

} // namespace wits::detail
