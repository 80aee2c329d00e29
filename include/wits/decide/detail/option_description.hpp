#pragma once

#include <wits/decide/curve.hpp>
#include <wits/decide/detail/target_source.hpp>
#include <wits/decide/input.hpp>
#include <wits/decide/target.hpp>
#include <wits/decide/task.hpp>
#include <wits/decide/utility_settings.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace wits::detail {

/// One input of an option's score, with its response curve.
struct Consideration {
    NamedInput input;
    Curve curve;
    bool is_term = false; ///< Of the sum. Otherwise it is a factor.
    float weight = 1;
};

/// What a utility::Option holds, with the context's type erased. File loaders make these too.
struct OptionDescription {
    std::string name;
    BlueprintPointer task;
    std::vector<Consideration> considerations{};
    BlueprintList guards{};
    std::shared_ptr<const TargetSource> targets{};
    float weight = 1;
    float cooldown = 0;
    bool holds_score = false;

    Result<void> setup(TaskSetup& task_setup) const {
        if (!math::is_non_negative(weight) || !math::is_non_negative(cooldown)) {
            return invalid("the weight and the cooldown cannot be negative or NaN");
        }
        for (const Consideration& each : considerations) {
            if (!math::is_valid(each.weight)) {
                return invalid("the weight cannot be NaN or infinite").within(each.input.name);
            }
            if (auto valid = each.curve.validate(); !valid) {
                return valid.error().within(each.input.name);
            }
            if (auto ready = each.input.setup(task_setup, targets || task_setup.has_target());
                !ready) {
                return ready;
            }
        }
        return targets ? targets->setup(task_setup) : Result<void>();
    }
};

} // namespace wits::detail
