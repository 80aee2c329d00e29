#include "agent/faculties/movement/paths/stage_maker.hpp"

#include "nav/route/danger_zones.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

/// An onward way leaves out this many portals before the goal, so that it ends a tile or more away.
constexpr std::size_t portals_near_goal = 3;

float length_by(glm::vec3 from, std::span<const CoarseStop> stops, glm::vec3 to) {
    float length = 0;
    for (const CoarseStop& stop : stops) {
        length += math::distance(std::exchange(from, stop.place.point), stop.place.point);
    }
    return length + math::distance(from, to);
}

bool passes_danger(const Route& route, const DangerZones& dangers) {
    const auto middle = [](const Route::Gate& gate) { return (gate.left + gate.right) / 2.0F; };
    for (std::size_t i = 1; i < route.gates.size() && !dangers.empty(); ++i) {
        if (dangers.cost_along(middle(route.gates[i - 1]), middle(route.gates[i])) > 0) {
            return true;
        }
    }
    return false;
}

const PlacedLink* cheapest_link(const PlacedLinks& links, AreaId from, AreaId to) {
    const PlacedLink* best = nullptr;
    for (const PlacedLink& link : links.from(from)) {
        if (link.to.area == to && (best == nullptr || link.whole_cost() < best->whole_cost())) {
            best = &link;
        }
    }
    return best;
}

} // namespace

/// A long stage gives a straighter path, and a short one leaves the budget to others. None ends
/// within a danger, or goes beyond a link.
StageMaker::Extent StageMaker::measure(const PathRound& round, const PathAsker& asker,
                                       const RouteQuery& query, std::span<const CoarseStop> stops) {
    const WalkableSpace::Measures measures = asker.ground.space.measures();
    const float long_steps = measures.has_large_areas || !query.dangers.empty() ? 96 : 256;
    const float enough = (round.is_busy ? 24 : long_steps) * measures.lattice.cell_size;
    Extent extent;
    glm::vec3 at = query.from.point;
    for (const CoarseStop& stop : stops) {
        extent.length += math::distance(std::exchange(at, stop.place.point), stop.place.point);
        ++extent.stops;
        if (stop.takes_link ||
            (extent.length >= enough && query.dangers.cost_at(at, measures.up) == 0)) {
            break;
        }
    }
    return extent;
}

/// Goes on from the route's last gate.
bool StageMaker::add_gates(PathRound& round, const PathAsker& asker,
                           std::span<const CoarseStop> stops, const Place* goal) {
    Network& network = asker.ground.network;
    const TiledLevel level = network.tiles();
    Route& route = round.delivery.route;
    areas_.assign(1, route.gates.back().area);
    const auto go_to = [&](const Place& place) {
        return network.hierarchy().add_areas(level, areas_.back(), place.area, areas_);
    };
    if (!std::all_of(stops.begin(), stops.end(),
                     [&](const CoarseStop& stop) { return go_to(stop.place); }) ||
        (goal != nullptr && !go_to(*goal))) {
        return false;
    }
    for (std::size_t i = 1; i < areas_.size(); ++i) {
        const AreaStep step = asker.ground.space.step_between(areas_[i - 1], areas_[i]);
        route.gates.push_back({step.left, step.right, step.area});
    }
    // This pays for straightening them too, which is most of the work.
    round.work += 8 + areas_.size() * asker.ground.space.measures().step_work * 2 / 3;
    return true;
}

/// A way from center to center of large areas can be a poor one, so an exact search gets a try.
void StageMaker::improve_route(PathRound& round, const PathAsker& asker, const RouteQuery& query) {
    constexpr std::size_t most_work = 2048;
    if (round.is_busy || !asker.ground.space.measures().has_large_areas) {
        return;
    }
    search_.start(asker.ground, query);
    round.work += search_.advance(asker.ground, most_work);
    if (search_.status() == PathStatus::found) {
        search_.trace(asker.ground, round.delivery.route);
    }
}

bool StageMaker::deliver_first(PathRound& round, const PathAsker& asker, PathTask task,
                               std::span<const CoarseStop> stops) {
    Route& route = round.delivery.route;
    const std::size_t count = measure(round, asker, task.query, stops).stops;
    const CoarseStop& last = stops[count - 1];
    const PlacedLink* link =
        last.takes_link
            ? cheapest_link(asker.ground.network.links(), last.place.area, stops[count].place.area)
            : nullptr;
    const bool is_whole = !last.takes_link && count + portals_near_goal > stops.size();
    const auto takes_link = [](const CoarseStop& stop) { return stop.takes_link; };
    const bool goes_to_goal = is_whole && std::none_of(stops.begin(), stops.end(), takes_link);

    route.clear();
    route.add(task.query.from);
    if ((last.takes_link && link == nullptr) ||
        !add_gates(round, asker, goes_to_goal ? stops : stops.first(count),
                   goes_to_goal ? &task.query.to : nullptr)) {
        return false;
    }
    const StageEnd end{link != nullptr ? link->from : last.place,
                       length_by(last.place.point, stops.subspan(count), task.query.to.point)};
    route.add(goes_to_goal ? task.query.to : end.place);
    if (link != nullptr) {
        route.link = link->link;
    }

    // The hierarchy knows neither the dangers within a tile, nor the link that the agent came by.
    const std::optional<Link>& came_by = task.query.came_by;
    if (link != nullptr && came_by && came_by->to == link->link.from &&
        came_by->from == link->link.to) {
        return false;
    }
    if (passes_danger(route, DangerZones(task.query.dangers, asker.ground.space))) {
        asker.navigator.course().request().stage_end =
            goes_to_goal || link != nullptr ? std::nullopt : std::optional(end);
        return false;
    }

    std::span<const CoarseStop> onward;
    if (!goes_to_goal && link == nullptr) {
        task.end_at(end);
        improve_route(round, asker, task.query);
        const auto before_link = static_cast<std::size_t>(
            std::find_if(stops.begin(), stops.end(), takes_link) - stops.begin());
        const std::size_t kept =
            std::min(before_link, stops.size() - std::min(portals_near_goal, stops.size()));
        onward = stops.first(std::max(kept, count)).subspan(count - 1);
    }
    deliver(round, asker, task, onward);
    return true;
}

bool StageMaker::deliver_next(PathRound& round, const PathAsker& asker) {
    const Course& course = asker.navigator.course();
    const Walker& walker = asker.navigator.walker();
    const WalkableSpace& space = asker.ground.space;
    if (!walker.place || !course.onward().is_current(space)) {
        return false;
    }
    stops_.clear();
    for (const AreaId portal : course.onward().portals()) {
        stops_.push_back({space.center_of(portal)});
    }
    PathTask task{{.from = stops_.front().place},
                  {.goal = course.plan()->goal, .searched = asker.level.revision}};
    const Extent extent = measure(round, asker, task.query, stops_);

    // The corners that are left come first, and those that the new ones make needless drop out.
    Route& route = round.delivery.route;
    route.clear();
    route.add(walker.place);
    const std::span<const glm::vec3> corners = course.corridor().ahead();
    for (const glm::vec3 corner : corners.first(corners.size() - 1)) {
        const Place place = space.floor_under(corner, asker.ground.traveler, {});
        if (!place) {
            return false;
        }
        route.add(place);
    }
    route.add(stops_.front().place);
    if (!add_gates(round, asker, std::span(stops_).first(extent.stops), nullptr)) {
        return false;
    }
    const Place end = stops_[extent.stops - 1].place;
    route.add(end);
    task.end_at({end, std::max(course.plan()->way_beyond - extent.length, 0.0F)});
    task.query.from = walker.place;
    improve_route(round, asker, task.query);
    deliver(round, asker, task, std::span(stops_).subspan(extent.stops - 1));
    return true;
}

/// `onward` begins with the stage's own end.
void StageMaker::deliver(PathRound& round, const PathAsker& asker, const PathTask& task,
                         std::span<const CoarseStop> onward) {
    const bool ends_at_link = round.delivery.route.link.has_value();
    if (round.deliver(asker, task, true) && !ends_at_link && onward.size() > 1) {
        areas_.clear();
        for (const CoarseStop& stop : onward) {
            areas_.push_back(stop.place.area);
        }
        asker.navigator.course().set_onward(areas_, asker.ground.space);
    }
}

} // namespace wits::detail
