#pragma once

#include <wits/core/blackboard.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

#include <cstddef>
#include <memory_resource>
#include <string>
#include <string_view>

namespace wits {

/// What a decider is built against.
struct DeciderSettings {
    BlackboardLayout blackboard{}; ///< The keys that tasks may look up.
    TagSet faculties{};            ///< What the context can do, such as "sight".
    /// Supplies the state of each Runner, and must outlive them.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
};

/// Given to a task's `setup`, once for each place where the task is used, while its decider is
/// built. This is where a task checks its settings and resolves names.
class TaskSetup {
public:
    TaskSetup(const DeciderSettings& settings, TagNames& tag_names, std::size_t child_count)
        : settings_(settings), tag_names_(tag_names), child_count_(child_count) {}

    const BlackboardLayout& blackboard() const { return settings_.blackboard; }
    std::size_t child_count() const { return child_count_; }

    /// The tag for a name, which is kept for display and checked against the decider's others.
    Result<Tag> tag(std::string_view name) { return tag_names_.add(name); }

    /// An error unless the context has this faculty.
    Result<void> require(std::string_view faculty) const {
        if (settings_.faculties.contains(faculty)) {
            return {};
        }
        const std::string name(faculty);
        return Error(ErrorCode::invalid_value,
                     "needs " + name + "; add ." + name + "({...}) to the archetype");
    }

private:
    const DeciderSettings& settings_;
    TagNames& tag_names_;
    std::size_t child_count_;
};

} // namespace wits
