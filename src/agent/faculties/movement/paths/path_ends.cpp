#include "agent/faculties/movement/paths/path_ends.hpp"

#include "world/inside_world.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

Network& network_for(const Navigator& navigator, const World& world, const Level& level,
                     Networks& networks) {
    const WalkableLevel& shared = inside(world).level();
    return networks.find(shared,
                         Network::Kind::of(shared, navigator.walker().size, level.traveler));
}

/// A body that has too little room where it stands starts on its own side of the walls.
Place start_of(const PathAsker& asker, glm::vec3 goal) {
    const WalkableSpace& space = asker.ground.space;
    const Traveler& traveler = asker.ground.traveler;
    const Walker& walker = asker.navigator.walker();
    if (const Place place =
            walker.place ? space.standing_place(walker.foot(), traveler) : Place{}) {
        return place;
    }
    return space.nearest_place(walker.position, goal, traveler, [&](AreaId area) {
        return !walker.place || space.leads_to(walker.place, space.place_in(area, goal).point,
                                               traveler, Margin::none);
    });
}

/// Whether the request is served by a path that ends here, short of the goal.
bool will_do(const PathAsker& asker, glm::vec3 end) {
    const Walker& walker = asker.navigator.walker();
    const MoveOrder& order = asker.navigator.course().request().order;
    const bool has_heights = asker.ground.space.measures().has_heights;
    const float range = Reach::ground_range(walker, order);
    const float tallest = std::max(walker.height, order.target ? order.target->height : 0);
    const float rise = has_heights ? std::abs(height_of(order.goal - end, walker.up)) : 0;
    return order.options.get_close || (ground_distance(end, order.goal, walker.up) <= range &&
                                       rise <= range + std::max(tallest, 2 * walker.scale()));
}

/// It drops waypoints that are not to be walked.
Course::Plan plan_of(const PathfinderAnswer& way, const MoveOrder& order, Waypoints& waypoints) {
    const auto is_valid = [](glm::vec3 point) { return math::is_valid(point); };
    const bool is_sound = std::all_of(waypoints.begin(), waypoints.end(), is_valid) &&
                          (!way.link || (is_valid(way.link->from) && is_valid(way.link->to)));
    if (!is_sound || way.status == PathStatus::unreachable ||
        (way.status == PathStatus::partial && !order.options.get_close &&
         order.options.reach == 0)) {
        waypoints.clear();
        return {order.goal, PathEnd::dead_end};
    }
    if (way.link) {
        return {.goal = order.goal, .end = PathEnd::link, .link = way.link};
    }
    if (way.is_cut_short && !waypoints.empty()) {
        return {order.goal, PathEnd::stage};
    }
    if (way.status == PathStatus::found) {
        if (waypoints.empty()) {
            waypoints.push_back(order.goal);
        }
        return {order.goal, PathEnd::goal};
    }
    return {order.goal, way.status == PathStatus::partial ? PathEnd::dead_end : PathEnd::gave_up};
}

} // namespace

PathAsker::PathAsker(Navigator& asking, const World& world, const Entity& body, Networks& networks)
    : navigator(asking), level(asking.level_in(world, body)),
      ground{*level.space(), network_for(asking, world, level, networks), level.traveler} {}

PathTask task_for(const PathAsker& asker) {
    const WalkableSpace& space = asker.ground.space;
    const Traveler& traveler = asker.ground.traveler;
    const Walker& walker = asker.navigator.walker();
    Course& course = asker.navigator.course();
    const MoveOrder& order = course.request().order;
    PathTask task{{start_of(asker, order.goal), space.standing_place(order.goal, traveler),
                   course.dangers(asker.level), course.came_by()},
                  {.goal = order.goal, .searched = asker.level.revision}};
    const Place& from = task.query.from;
    // An agent with a learned map must not know what the true level connects.
    const auto may_reach = [&](AreaId area) {
        return asker.level.learned_space || asker.ground.network.may_connect(from.area, area);
    };
    const Place& stand_in = course.request().stand_in;
    const bool has_stand_in = from && stand_in && may_reach(stand_in.area);
    if (from && task.query.to && !has_stand_in && may_reach(task.query.to.area)) {
        return task;
    }
    task.plan.end = PathEnd::dead_end;
    if (!from) {
        task.plan.failure = WalkFailure::no_floor_under_agent;
        task.is_hopeless = true;
        return task;
    }
    const Place in_solid =
        task.query.to ? Place{} : space.standing_place(order.goal, traveler.through_solids());
    if (!task.query.to && !in_solid) {
        task.plan.failure = WalkFailure::no_floor_at_goal;
    }
    if (has_stand_in) {
        task.query.to = stand_in;
        task.plan.searched = course.request().revision; // A way may have opened since.
        return task;
    }

    // Aiming beside a goal that is shut in saves searching the whole region for a way to it. Of a
    // round solid, it takes the side that faces the body.
    const glm::vec3 toward_body = math::direction_of(flatten(from.point - order.goal, walker.up));
    const Place beside = space.nearest_place(
        math::advance(order.goal, toward_body, in_solid ? walker.scale() / 2 : 0), from.point,
        traveler, may_reach);
    task.query.to = beside ? beside : Place{order.goal};
    if (beside && in_solid && (order.target || !asker.navigator.avoider().avoids_bodies()) &&
        space.leads_to(beside, in_solid.point, traveler.through_solids(), Margin::none)) {
        task.plan.end = PathEnd::goal;
        task.beyond = in_solid.point;
        return task;
    }
    const bool may_end_further =
        order.options.get_close || order.options.reach > 8 * space.measures().lattice.cell_size;
    task.is_hopeless = beside ? !will_do(asker, beside.point) : !may_end_further;
    return task;
}

void aim_at_nearest_place(const PathAsker& asker, PathTask& task, FunctionRef<bool(AreaId)> accept,
                          std::size_t& work) {
    PathRequest& request = asker.navigator.course().request();
    const MoveOrder& order = request.order;
    const float range = order.options.get_close
                            ? math::largest_input
                            : Reach::ground_range(asker.navigator.walker(), order);
    Network& network = asker.ground.network;
    request.stand_in = network.regions().nearest_place(
        network.tiles(), {task.query.from.area, order.goal, range, accept}, work);
    task.query.to = request.stand_in;
    task.plan.end = PathEnd::dead_end;
    task.beyond.reset();
    task.is_hopeless = !request.stand_in || !will_do(asker, request.stand_in.point);
}

void RouteDelivery::reserve(std::size_t gates, std::size_t corners) {
    route.gates.reserve(gates);
    straightener_.reserve(gates);
    corners_.reserve(corners);
}

/// The agent may have walked on during the search. It joins the route where it stands, or else
/// heads for the route's start.
void RouteDelivery::start_at_body(const Walker& walker) {
    std::pmr::vector<Route::Gate>& gates = route.gates;
    const Route::Gate own{walker.foot(), walker.foot(), walker.place.area};
    const auto here = std::find_if(gates.begin(), gates.end() - 1,
                                   [&](const Route::Gate& gate) { return gate.area == own.area; });
    if (here != gates.end() - 1) {
        gates.erase(gates.begin(), here);
        gates.front() = own;
    } else {
        gates.insert(gates.begin(), own);
    }
}

bool RouteDelivery::deliver(const PathAsker& asker, const PathTask& task, bool is_found) {
    Course& course = asker.navigator.course();
    const Walker& walker = asker.navigator.walker();
    Course::Plan plan = task.plan;
    plan.end = is_found ? plan.end : PathEnd::dead_end;
    const bool is_dead_end = plan.end == PathEnd::dead_end;
    // Where a route that goes on over a link ends is not known here, unless it was found.
    const auto is_of_use = [&] {
        const glm::vec3 end = is_found ? task.query.to.point : route.gates.back().left;
        return route.link && !is_found ? course.request().order.options.get_close ||
                                             course.request().order.options.reach > 0
                                       : will_do(asker, end);
    };
    if (task.is_hopeless || (is_dead_end && !is_of_use())) {
        course.take(asker.level, walker, {}, plan);
        return true;
    }
    start_at_body(walker);
    const bool goes_beyond = task.beyond && !is_dead_end && !route.link;
    const std::size_t room = course.corridor().max_corners() - (goes_beyond ? 1 : 0);
    const bool is_whole =
        straightener_.straighten(asker.ground, route.gates, task.query.dangers, room, corners_);
    if (!is_whole || route.link) {
        plan.end = is_whole ? PathEnd::link : PathEnd::stage;
        plan.link = is_whole ? route.link : std::nullopt;
        plan.way_beyond = 0;
    } else if (goes_beyond) {
        corners_.push_back(*task.beyond);
    } else if (is_dead_end && corners_.size() == 1 &&
               walker.distance_to(corners_.front()) <= walker.tolerance) {
        corners_.clear();
    }
    course.take(asker.level, walker, corners_, plan, is_whole && goes_beyond);
    return is_whole;
}

std::size_t RouteDelivery::search_open_ground(Navigator& navigator, const World& world,
                                              const Entity& body) {
    Course& course = navigator.course();
    const Walker& walker = navigator.walker();
    const MoveOrder order = course.request().order;
    const Level level = navigator.level_in(world, body);
    const OpenGround ground = level.open_ground_for(walker);
    const std::size_t work =
        open_search.find(ground, walker.position, order.goal, walker.up, corners_);
    Course::Plan plan{.goal = order.goal, .searched = level.revision};
    if (corners_.size() > course.corridor().max_corners()) {
        corners_.resize(course.corridor().max_corners());
        plan.end = PathEnd::stage;
    } else if (corners_.empty()) {
        plan.end = PathEnd::dead_end;
        const glm::vec3 nearest =
            from_ground(ground.end_of_walk(to_ground(walker.position, walker.up),
                                           to_ground(order.goal, walker.up)),
                        walker.up);
        if ((order.options.get_close || order.options.reach > 0) &&
            walker.distance_to(nearest) > walker.tolerance) {
            corners_.push_back(nearest);
        }
    }
    course.take(level, walker, corners_, plan);
    return work;
}

PathfinderAnswer RouteDelivery::ask_host(Navigator& navigator, const World& world,
                                         const Entity& body) {
    Course& course = navigator.course();
    const Walker& walker = navigator.walker();
    const MoveOrder order = course.request().order;
    const std::size_t room = course.corridor().max_corners();
    corners_.clear();
    const PathfinderAnswer way = world.pathfinder()->find_path(
        {body.position, order.goal, body.radius, room, body.host_id}, corners_);
    if (way.status == PathStatus::searching) {
        return way;
    }
    Course::Plan plan = plan_of(way, order, corners_);
    if (corners_.size() > room) {
        corners_.resize(room);
        plan = {order.goal, PathEnd::stage};
    }
    const auto is_here = [&](glm::vec3 point) {
        return walker.distance_to(point) <= walker.tolerance;
    };
    if (plan.end == PathEnd::stage && std::all_of(corners_.begin(), corners_.end(), is_here)) {
        plan.end = PathEnd::gave_up;
    }
    plan.searched = inside(world).revision();
    course.take(navigator.level_in(world, body), walker, corners_, plan);
    return way;
}

} // namespace wits::detail
