#pragma once

// Between an agent's request, which has points, and a search, which has areas.

#include "agent/faculties/movement/navigator.hpp"
#include "nav/route/route.hpp"
#include "nav/route/straightener.hpp"

#include <optional>

namespace wits::detail {

/// One agent that wants a path, and what it plans on. It is valid until the next agent's is made.
struct PathAsker {
    PathAsker(Navigator& asking, const World& world, const Entity& body, Networks& networks);
    PathAsker(const PathAsker&) = delete;
    PathAsker& operator=(const PathAsker&) = delete;
    ~PathAsker() = default;

    Navigator& navigator;
    Level level; ///< It has a space.
    RouteGround ground;
};

/// What a request comes to on the level.
struct PathTask {
    RouteQuery query{};
    Course::Plan plan{};               ///< As it will be if the search finds the query's goal.
    std::optional<glm::vec3> beyond{}; ///< The goal, if it is within a solid next to the query's.
    bool is_hopeless = false;          ///< Whether no search is needed to say so.

    /// Makes it the task for one stage of the way.
    void end_at(const StageEnd& end) {
        query.to = end.place;
        plan.end = PathEnd::stage;
        plan.way_beyond = std::max(end.way_beyond, 1e-30F);
        beyond.reset();
    }

    void fields(Archive& archive) { archive(query, plan, beyond, is_hopeless); }
};

/// If the goal is far from any floor that the agent can reach, the query's goal has no area.
PathTask task_for(const PathAsker& asker);

/// For a goal that cannot be reached: makes the task lead to the nearest accepted place that may
/// be, or makes it hopeless. The request remembers that place. `work` rises by what it took.
void aim_at_nearest_place(const PathAsker& asker, PathTask& task, FunctionRef<bool(AreaId)> accept,
                          std::size_t& work);

/// Hands routes to the agents that asked for them. It holds only scratch.
class RouteDelivery {
public:
    explicit RouteDelivery(std::pmr::memory_resource* memory)
        : route(memory), open_search(memory), straightener_(memory), corners_(memory) {}

    void reserve(std::size_t gates, std::size_t corners);

    /// Delivers `route`. `is_found` says whether it leads to the query's goal. Returns whether all
    /// of it has fitted into the corridor.
    bool deliver(const PathAsker& asker, const PathTask& task, bool is_found);

    /// Asks the host's Pathfinder, and delivers its answer unless that is `searching`.
    PathfinderAnswer ask_host(Navigator& navigator, const World& world, const Entity& body);

    /// Searches a world that has no level, and delivers the way. Returns the work.
    std::size_t search_open_ground(Navigator& navigator, const World& world, const Entity& body);

    Route route;
    OpenGroundSearch open_search;

private:
    void start_at_body(const Walker& walker);

    Straightener straightener_;
    Waypoints corners_;
};

} // namespace wits::detail
