#pragma once

#include <wits/agent/actions.hpp>

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// One agent's actions. The host's list holds those that the game has not finished, and shows each
/// change of stage for exactly one update, whenever that change was made.
class ActionList {
public:
    explicit ActionList(std::pmr::memory_resource* pool) : requests_(pool), outcomes_(pool) {}

    std::span<const ActionRequest> requests() const { return requests_; }

    /// Those that are not dropped.
    std::size_t count_under_way() const;

    /// Returns its id.
    std::uint32_t start(Tag name, EntityId subject, glm::vec3 position);

    /// Null once the game has finished it.
    ActionRequest* find(std::uint32_t id);

    /// It does nothing if the action is that far already, or is finished.
    void advance_to(std::uint32_t id, ActionStage stage);

    /// For the game's report. Returns false if the agent is not waiting for one.
    bool finish(std::uint32_t id, bool has_succeeded);

    /// Empty until the game has reported it.
    std::optional<bool> outcome_of(std::uint32_t id) const;

    /// For a task that exits.
    void end(std::uint32_t id);
    void end_all();

    void begin_update();
    void end_update();

    void fields(Archive& archive);

private:
    /// What only the agent knows of an action, from its start until its task exits.
    struct Progress {
        std::uint32_t id = 0;
        std::optional<bool> outcome{};
        bool has_unshown_change = true;
        bool has_exited = false;

        void fields(Archive& archive) { archive(id, outcome, has_unshown_change, has_exited); }
    };

    Progress* progress_of(std::uint32_t id);

    std::pmr::vector<ActionRequest> requests_;
    std::pmr::vector<Progress> outcomes_;
    std::uint32_t last_id_ = 0;
};

} // namespace wits::detail
