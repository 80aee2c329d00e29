#pragma once

#include <wits/decide/task.hpp>

#include <string>
#include <string_view>

namespace wits {

namespace detail {

/// The task behind happened().
struct Happened {
    std::string name;
    Tag kind = name;

    Result<void> setup(TaskSetup& setup) const { return setup.listen(name); }

    TaskStatus tick(Step& step) const {
        return step.find_event(kind) != nullptr ? TaskStatus::success : TaskStatus::failure;
    }
};

} // namespace detail

/// A condition: whether an event of this kind is on offer in this tick.
inline Task<void> happened(std::string_view kind) {
    const std::string name(kind);
    return make_task("happened(" + name + ")", detail::Happened{name});
}

} // namespace wits
