#pragma once

#include "tactics/position_search.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// One agent's place in the line for Budgets::queries.
struct QueryTurn {
    std::int32_t work_left = 0;      ///< Until the next publish. Below zero, it has overspent.
    std::uint64_t waiting_since = 0; ///< The publish that first saw it wait, or 0.
    bool wants_more = false;
    bool is_granted = false; ///< Whether `work_left` is its turn in the line.

    void fields(Archive& archive) { archive(work_left, waiting_since, wants_more, is_granted); }
};

/// The questions to the level that one agent has under way. Each lapses a second after the last
/// time that a task asked it, so a task that is interrupted has nothing to undo.
class Inquiries {
public:
    /// Tells one query from another.
    struct Asker {
        std::uint32_t task = 0; ///< The index of its node.
        std::uint64_t query = 0;
        EntityId target{};

        friend bool operator==(const Asker&, const Asker&) = default;
        void fields(Archive& archive) { archive(task, query, target); }
    };

    /// A finished query, which is kept for explanations alone.
    struct Traced {
        PositionQuery query;
        PositionSearch search;
        double time;
    };

    explicit Inquiries(std::pmr::memory_resource* pool)
        : running_(pool), walks_(pool), traced_(pool) {}

    /// Null unless it is under way. It counts as asked again.
    PositionSearch* find(const Asker& asker, double now);

    /// If several are under way already, the one that was asked longest ago goes.
    PositionSearch& start(const Asker& asker, double now);
    void end(const Asker& asker);

    /// Keeps a finished query in place of its last run.
    PositionSearch& trace(const PositionQuery& query, const PositionSearch& search, double now);
    std::span<const Traced> traced() const { return traced_; }

    /// The length of a walk from `from`, which is infinite if there is none within `most`. It is
    /// empty if the budget has run out. All such questions share one search while that is fresh.
    std::optional<float> path_length(const QueryGround& ground, glm::vec3 from, glm::vec3 to,
                                     float most, double now);

    /// After each decision. `is_waiting` says whether a question of that went unanswered.
    void forget_old(double now, bool is_waiting);
    void forget_all();
    void fields(Archive& archive);

private:
    struct Running {
        Asker asker;
        double asked_at;
        PositionSearch search;
    };

    std::pmr::vector<Running> running_;
    WalkLengths walks_;
    std::uint64_t walks_revision_ = 0; ///< Of the level that they were started on.
    double walks_asked_at_ = 0;
    bool are_walks_awaited_ = false;
    std::pmr::vector<Traced> traced_; ///< The oldest first. It is not state.
};

} // namespace wits::detail
