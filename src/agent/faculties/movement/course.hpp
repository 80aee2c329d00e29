#pragma once

#include "agent/faculties/movement/corridor.hpp"
#include "agent/faculties/movement/onward_way.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace wits::detail {

/// Where a path leads.
enum class PathEnd : std::uint8_t {
    goal,
    dead_end, ///< As near to the goal as one can get, or nowhere if that was not asked for.
    gave_up,  ///< The host's search ran out of nodes without coming any nearer.
    stage,    ///< Part of the way: there was no room for the rest, or the rest has been shut.
    link,
};
constexpr PathEnd last_enumerator(PathEnd /*any*/) { return PathEnd::link; }

/// The line in which a request waits, by the kind of work that it needs.
enum class PathLane : std::uint8_t {
    nearby,  ///< It ends within its turn.
    field,   ///< For Movement::shares_paths.
    far_off, ///< Over the hierarchy.
    exact,   ///< Area by area, however long that takes.
};

constexpr PathLane last_enumerator(PathLane /*any*/) { return PathLane::exact; }

/// Where one stage of a long way ends.
struct StageEnd {
    Place place{};
    float way_beyond = 0; ///< About how long the rest is.

    void fields(Archive& archive) { archive(place, way_beyond); }
};

/// An agent's wish for a path, which the PathService reads at each publish.
struct PathRequest {
    bool is_open = false;
    std::uint32_t trip = 0;          ///< Changes when a search under way has become useless.
    std::uint64_t waiting_since = 0; ///< The publish that first saw it, or 0.
    std::uint64_t revision = 0;      ///< Of the level, when it was made.
    MoveOrder order{};

    // What the PathService has found out about it so far.
    PathLane lane = PathLane::nearby;
    bool has_tried_exactly = false;
    bool has_met_dead_end = false;
    Place stand_in{};                    ///< The nearest place to a goal that cannot be reached.
    std::optional<StageEnd> stage_end{}; ///< An exact search need go no further.

    void fields(Archive& archive) {
        archive(is_open, trip, waiting_since, revision, order);
        archive(lane, has_tried_exactly, has_met_dead_end, stand_in, stage_end);
    }
};

/// One agent's path to its goal. It mends the corridor while that will do, and otherwise asks for
/// a new one.
class Course {
public:
    struct Plan {
        glm::vec3 goal{0}; ///< The one that was searched for.
        PathEnd end = PathEnd::goal;
        std::uint64_t searched = 0;                ///< The level's revision when the search began.
        WalkFailure failure = WalkFailure::no_way; ///< Why, if this is a dead end.
        std::optional<Link> link{};
        std::uint64_t reviewed = 0; ///< The revision at which the legs were last known to be good.
        glm::vec3 mended_to{0}; ///< Where the goal was when the corridor's end last followed it.
        bool leads_on = true;   ///< False if the search found no better place than its start.
        float highest_cost = 1; ///< Of a unit of length, anywhere on it.
        bool is_stale = false;  ///< It serves only until a new one comes.

        // For a stage of a way that was found coarsely. Otherwise they are 0.
        float way_beyond = 0;   ///< About how long the rest is.
        float renew_within = 0; ///< The next stage is asked for this far before the end.

        void fields(Archive& archive) {
            archive(goal, end, searched, failure, link, reviewed, mended_to, leads_on, highest_cost,
                    is_stale, way_beyond, renew_within);
        }
    };

    Course(std::uint32_t max_waypoints, UpAxis up, std::pmr::memory_resource* memory,
           std::pmr::memory_resource* pool)
        : corridor_(max_waypoints, up, memory), onward_(pool) {}

    /// Drops the plan and the request, and all that it has learned on this trip.
    void cancel();
    void drop_plan();
    void mark_stale();

    /// Tests the legs again, though the level has not changed.
    void doubt_plan();

    /// Drops the plan, as the body has begun to cross the link at its end.
    void take_link(const Link& link);

    /// Plans again, to keep clear of a body that will not make way.
    void avoid(const Danger& obstruction);

    /// Call it once in each update. `stride` is about the length of the next step.
    void mend(const Level& level, const Placement& body, float stride, float dt);

    /// Makes sure that it has a plan for the order, or has asked for one.
    void update(const Level& level, const Walker& walker, const MoveOrder& order);

    /// Answers the request. With no corners, the body is already at the plan's end.
    void take(const Level& level, const Walker& walker, std::span<const glm::vec3> corners,
              Plan plan, bool ends_in_solid = false);

    /// Right after take(), for a stage.
    void set_onward(std::span<const AreaId> portals, const WalkableSpace& space) {
        onward_.assign(portals, space);
    }

    /// Whether the next stage can follow from the onward way, with no search.
    bool can_go_on() const { return !onward_.empty() && !plan_->is_stale; }

    /// To the goal, as far as it knows. It needs a plan.
    float way_left(const Walker& walker) const {
        return corridor_.way_left(walker) + plan_->way_beyond;
    }

    const OnwardWay& onward() const { return onward_; }
    const std::optional<Plan>& plan() const { return plan_; }
    const Corridor& corridor() const { return corridor_; }
    PathRequest& request() { return request_; }
    const PathRequest& request() const { return request_; }
    const std::optional<Link>& came_by() const { return came_by_; }

    /// Those of the agent's caution, and any obstruction.
    DangerField dangers(const Level& level) const;

    /// Whether the body is this near to the last corner, with no other ahead.
    bool is_at_end(const Walker& walker, float distance) const {
        return plan_ && corridor_.is_on_last_leg() && corridor_.to_corner(walker) <= distance;
    }

    void fields(Archive& archive);

private:
    void review(const Level& level, const Walker& walker);
    bool may_have_shortcut(const Level& level, const Walker& walker) const;
    void follow_goal(const Level& level, const Walker& walker, glm::vec3 goal);
    bool leads_toward(const Walker& walker, glm::vec3 goal) const;
    bool needs_next_stage(const Walker& walker) const;
    void ask(const Level& level, const MoveOrder& order);
    bool go_straight_if_best(const Level& level, const Walker& walker, glm::vec3 goal);
    void go_straight(const Level& level, const Walker& walker, glm::vec3 goal, glm::vec3 end);

    std::optional<Plan> plan_;
    Corridor corridor_;
    PathRequest request_;
    std::optional<Danger> obstruction_;
    std::optional<Link> came_by_;
    OnwardWay onward_; ///< It is empty without a plan.
};

} // namespace wits::detail
