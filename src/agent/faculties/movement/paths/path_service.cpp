#include "agent/faculties/movement/paths/path_service.hpp"

#include "agent/faculties/learned_map/learned_map_faculty.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

// Distances to a goal, in steps of about a body's width.
constexpr float close_steps = 16;
constexpr float nearby_steps = 64;

// The most that an exact search may take before the hierarchy is asked in its place.
constexpr std::size_t work_when_close = 64;
constexpr std::size_t work_when_busy = 256;
constexpr std::size_t work_at_leisure = 2048;

/// With fewer waiting, each gets the best way that the budget allows.
constexpr std::size_t least_busy_waiters = 16;

/// On a level of no more tiles, no exact search is long.
constexpr std::uint32_t small_level_tiles = 4;

const WalkableSpace* space_of(const Navigator& navigator, const World& world) {
    return inside(world).space_for(navigator.walker().size);
}

/// Requests for goals that lie close together follow each other in their lane, and so find the
/// search that they share still there.
std::uint32_t group_of(glm::vec3 goal, const WalkableSpace& space) {
    const Cell cell = space.measures().lattice.cell_at(goal);
    return static_cast<std::uint32_t>(cell.y >> 5) << 16U ^ static_cast<std::uint32_t>(cell.x >> 5);
}

} // namespace

PathService::PathService(const PathSettings& settings, std::pmr::memory_resource* memory)
    : settings_(settings), tile_memory_(memory), exact_(settings, memory), coarse_(memory),
      fields_(settings.flow_fields, memory), networks_(&tile_memory_),
      lines_{WaitingLine(memory), WaitingLine(memory), WaitingLine(memory), WaitingLine(memory)},
      unfinished_(memory), short_search_(work_at_leisure, memory), delivery_(memory) {
    WITS_ASSERT(settings.searches > 0 && settings.max_nodes > 0 && settings.flow_fields > 0,
                "each number in PathSettings must be at least 1");
    unfinished_.reserve(settings.searches);
}

void PathService::make_room(AgentSlots agents, const World& world) {
    constexpr std::size_t usual_gates = 4096;
    constexpr std::size_t most_reserved_tiles = 16;
    constexpr std::size_t bytes_for_a_tile = std::size_t{64} << 10U;
    const PathRound round{agents, world, networks_, delivery_};
    const ArchetypeData* previous_kind = nullptr;
    int previous_size = 0;
    for (const Owned<AgentState>& agent : agents) {
        Navigator* navigator = agent ? agent->states.find<MovementFaculty>() : nullptr;
        if (navigator == nullptr ||
            (&agent->data() == previous_kind && navigator->walker().size == previous_size)) {
            continue;
        }
        previous_kind = &agent->data();
        previous_size = navigator->walker().size;
        for (WaitingLine& line : lines_) {
            line.reserve(inside(world.view()).slot_capacity());
        }
        const std::size_t corners = navigator->course().corridor().max_corners();
        if (space_of(*navigator, world) == nullptr) {
            delivery_.reserve(0, corners);
            delivery_.open_search.reserve(inside(world).level().shapes());
            continue;
        }
        const std::size_t tiles = space_of(*navigator, world)->tile_count();
        tile_memory_.reserve((2 + std::min(tiles, most_reserved_tiles)) * bytes_for_a_tile);
        const PathAsker asker = round.asker_for(agent->id.index);
        delivery_.reserve(std::min(usual_gates, 2 * asker.ground.space.measures().area_count + 64),
                          corners);
        short_search_.reserve(asker.ground);
        exact_.reserve(asker.ground);
        coarse_.reserve(asker.ground);
        if (navigator->settings().shares_paths) {
            fields_.reserve(asker.ground);
        }
    }
}

std::size_t PathService::waiting_count() const {
    std::size_t count = 0;
    for (const WaitingLine& line : lines_) {
        count += line.size();
    }
    return count;
}

void PathService::serve(const AgentTable& agents, AgentMarks& askers, const World& world,
                        std::size_t budget, Counters& counters) {
    PathRound round{agents.slots(), world, networks_, delivery_};
    exact_.cancel_unwanted(round);
    coarse_.drop_old(inside(world).grid_replaced_at(), world.view().ticks());
    fields_.drop_old(inside(world).grid_replaced_at(), world.view().ticks());
    for (WaitingLine& line : lines_) {
        line.clear();
    }

    Screening screening{.requests = 256, .work = budget / 8};
    askers.take_each(agents, [&](AgentState& agent) { enlist(round, agent, screening); });
    round.is_busy = waiting_count() >= least_busy_waiters;
    most_exact_work_ =
        std::clamp(budget / 4, work_when_close, round.is_busy ? work_when_busy : work_at_leisure);
    exact_failures_ = 0;
    if (inside(world).space_for(1) == nullptr) {
        serve_without_space(round, budget);
    } else {
        // Taking in a rush of requests is work too, so that tick has less left for searching.
        const std::size_t intake = std::min(screening.queued, budget / 8 * 5);
        share_out(round, budget - std::min(round.work, budget / 8) - intake);
    }
    counters.paths += round.answered;
    counters.path_work += round.work;
    counters.waits_for_paths += waiting_count();
}

void PathService::enlist(PathRound& round, AgentState& agent, Screening& screening) {
    Navigator& navigator = navigator_of(agent);
    PathRequest& request = navigator.course().request();
    if (!request.is_open || exact_.is_searching_for(agent.id)) {
        return;
    }
    const WalkableSpace* space = space_of(navigator, round.world);
    if (request.waiting_since == 0 && space != nullptr) {
        const float steps = math::distance(navigator.walker().position, request.order.goal) /
                            space->measures().lattice.cell_size;
        const bool is_learner = agent.states.find<LearnedMapFaculty>() != nullptr;
        const bool is_near = steps <= nearby_steps;
        if (navigator.course().can_go_on() || is_learner) {
            request.lane = PathLane::nearby;
        } else if (navigator.settings().shares_paths &&
                   (is_near || space->tile_count() <= 4 * small_level_tiles)) {
            request.lane = PathLane::field;
        } else {
            request.lane = is_near ? PathLane::nearby : PathLane::far_off;
        }
        if (!navigator.course().can_go_on() &&
            screen(round, agent.id.index, steps <= close_steps, screening)) {
            return;
        }
        ++screening.queued;
    }
    request.waiting_since =
        request.waiting_since == 0 ? round.world.view().ticks() : request.waiting_since;
    send_to(space != nullptr ? request.lane : PathLane::exact, round, agent.id.index);
}

/// Answers a new request at once if the goal is walled in or close by. Returns whether it has.
bool PathService::screen(PathRound& round, std::uint32_t index, bool is_close,
                         Screening& screening) {
    const bool may_search = is_close && screening.work >= work_when_close;
    if (screening.requests == 0 && !may_search) {
        return false;
    }
    screening.requests -= may_search ? 0 : 1;
    const PathAsker asker = round.asker_for(index);
    const PathTask task = task_for(asker);
    const std::size_t work_before = round.work;
    if (task.is_hopeless) {
        round.deliver(asker, task, false);
    }
    const bool is_answered =
        task.is_hopeless ||
        (may_search && task.query.to && try_exact_search(round, asker, task, work_when_close));
    screening.work -=
        may_search ? std::clamp<std::size_t>(round.work - work_before, 1, screening.work) : 0;
    return is_answered;
}

void PathService::send_to(PathLane lane, const PathRound& round, std::uint32_t index) {
    Navigator& navigator = navigator_of(*round.agents[index]);
    PathRequest& request = navigator.course().request();
    request.lane = lane;
    const std::uint32_t group =
        lane == PathLane::far_off ? group_of(request.order.goal, *space_of(navigator, round.world))
                                  : 0;
    line_of(lane).add({request.waiting_since, index, group});
}

bool PathService::has_work(PathLane lane) {
    return !line_of(lane).empty() || debts_[static_cast<std::size_t>(lane)] > 0 ||
           (lane == PathLane::exact && exact_.is_searching());
}

/// A lane finishes the piece of work that it is in, and pays back what that has overspent before it
/// takes another.
void PathService::share_out(PathRound& round, std::size_t budget) {
    constexpr std::array lanes{PathLane::nearby, PathLane::field, PathLane::far_off,
                               PathLane::exact};
    while (budget > 0) {
        const auto busy = static_cast<std::size_t>(std::count_if(
            lanes.begin(), lanes.end(), [&](PathLane lane) { return has_work(lane); }));
        if (busy == 0) {
            return;
        }
        // With a budget smaller than the number of lanes, they take turns to go first.
        const std::uint64_t first = budget < busy ? scramble(round.world.view().ticks()) : 0;
        const std::size_t share = std::max<std::size_t>(budget / busy, 1);
        for (std::size_t turn = 0; turn < lanes.size() && budget >= share; ++turn) {
            const PathLane lane = lanes[(first + turn) % lanes.size()];
            if (!has_work(lane)) {
                continue;
            }
            std::uint64_t& debt = debts_[static_cast<std::size_t>(lane)];
            if (debt < share) {
                const std::size_t before = round.work;
                serve_lane(lane, round, share - static_cast<std::size_t>(debt));
                debt += round.work - before;
            }
            const auto paid = static_cast<std::size_t>(std::min<std::uint64_t>(debt, share));
            debt -= paid;
            budget -= paid == 0 && !line_of(lane).empty() ? 1 : paid;
        }
    }
}

void PathService::serve_lane(PathLane lane, PathRound& round, std::size_t budget) {
    const std::size_t before = round.work;
    switch (lane) {
    case PathLane::nearby:
        while (!line_of(lane).empty() && round.work - before < budget) {
            serve_nearby(round, line_of(lane).take_first());
        }
        break;
    case PathLane::field: serve_from_fields(round, budget); break;
    case PathLane::far_off: serve_far(round, budget); break;
    case PathLane::exact: exact_.advance(round, line_of(lane), budget); break;
    }
}

/// Asks the host's Pathfinder, or searches the open ground, for one agent after another.
void PathService::serve_without_space(PathRound& round, std::size_t budget) {
    WaitingLine& line = line_of(PathLane::exact);
    while (!line.empty() && round.work < budget) {
        const std::uint32_t index = line.take_first();
        Navigator& navigator = navigator_of(*round.agents[index]);
        const Entity& body = inside(round.world.view()).slots()[index].entity;
        PathfinderAnswer way{.status = PathStatus::found};
        if (inside(round.world).asks_host_for_paths()) {
            way = delivery_.ask_host(navigator, round.world, body);
            round.work += std::max<std::size_t>(way.work, 1);
        } else {
            round.work += std::max<std::size_t>(
                delivery_.search_open_ground(navigator, round.world, body), 1);
        }
        if (way.status == PathStatus::searching) {
            // To the back of the queue.
            navigator.course().request().waiting_since = round.world.view().ticks();
        } else {
            ++round.answered;
        }
    }
}

bool PathService::try_exact_search(PathRound& round, const PathAsker& asker, const PathTask& task,
                                   std::size_t most_work) {
    short_search_.start(asker.ground, task.query);
    round.work += std::max<std::size_t>(short_search_.advance(asker.ground, most_work), 1);
    if (short_search_.has_ended()) {
        round.deliver(asker, task, short_search_.trace(asker.ground, delivery_.route));
    }
    return short_search_.has_ended();
}

/// All of this is bounded. A way that turns out to be long moves to another lane.
void PathService::serve_nearby(PathRound& round, std::uint32_t index) {
    const PathAsker asker = round.asker_for(index);
    Course& course = asker.navigator.course();
    if (course.can_go_on() && coarse_.stages().deliver_next(round, asker)) {
        return;
    }
    if (!round.is_busy && asker.ground.space.tile_count() <= small_level_tiles) {
        send_to(PathLane::exact, round, index);
        return;
    }
    ++round.work;
    const std::optional<PathTask> task = round.task_or_refuse(asker);
    if (!task) {
        return;
    }
    const bool can_be_coarse =
        !asker.level.learned_space &&
        !asker.ground.network.are_in_one_patch(task->query.from.area, task->query.to.area);

    // In a rush on difficult ground, it stops trying what keeps failing.
    if (!can_be_coarse || !round.is_busy || exact_failures_ < 4) {
        if (try_exact_search(round, asker, *task, most_exact_work_)) {
            exact_failures_ = 0;
            return;
        }
        ++exact_failures_;
    }
    course.request().has_tried_exactly = true;
    const auto outcome = can_be_coarse ? coarse_.serve_nearby(round, asker, *task)
                                       : CoarseSearches::Outcome::needs_exact_search;
    if (outcome != CoarseSearches::Outcome::answered) {
        const bool is_long = outcome == CoarseSearches::Outcome::unfinished;
        send_to(is_long ? PathLane::far_off : PathLane::exact, round, index);
    }
}

/// The first in line leaves half of the budget to those behind it, if its own search is a long one.
void PathService::serve_far(PathRound& round, std::size_t budget) {
    WaitingLine& line = line_of(PathLane::far_off);
    const std::size_t before = round.work;
    unfinished_.clear();
    while (!line.empty() && round.work - before < budget &&
           unfinished_.size() < settings_.searches) {
        const std::uint32_t index = line.take_first();
        const std::size_t left = budget - (round.work - before);
        if (!serve_one_far(round, index,
                           unfinished_.empty() && !line.empty() ? left / 2 + 1 : left)) {
            unfinished_.add({0, index});
        }
    }
    while (!unfinished_.empty()) {
        send_to(PathLane::far_off, round, unfinished_.take_first());
    }
}

/// Returns false if the request is to stay in the lane.
bool PathService::serve_one_far(PathRound& round, std::uint32_t index, std::size_t budget) {
    const PathAsker asker = round.asker_for(index);
    ++round.work;
    const std::optional<PathTask> task = round.task_or_refuse(asker);
    if (!task) {
        return true;
    }
    const bool has_tried =
        std::exchange(asker.navigator.course().request().has_tried_exactly, true);
    if (!round.is_busy && !has_tried && try_exact_search(round, asker, *task, most_exact_work_)) {
        return true;
    }
    const auto outcome =
        asker.level.learned_space ||
                asker.ground.network.are_in_one_patch(task->query.from.area, task->query.to.area)
            ? CoarseSearches::Outcome::needs_exact_search
            : coarse_.serve_far(round, asker, *task, budget);
    if (outcome == CoarseSearches::Outcome::needs_exact_search) {
        send_to(PathLane::exact, round, index);
    }
    return outcome != CoarseSearches::Outcome::unfinished;
}

/// Each field first gets an even share, and then the longest wait gets what is left. A goal that
/// keeps moving may never let its field grow far enough, so nobody waits for one for ever.
void PathService::serve_from_fields(PathRound& round, std::size_t budget) {
    constexpr std::uint64_t longest_wait = 30; // In publishes.
    const std::size_t end = round.work + std::min(budget, unlimited - round.work);
    for (const std::size_t most_each : {budget / settings_.flow_fields, unlimited}) {
        line_of(PathLane::field).sift([&](std::uint32_t index) {
            const PathRequest& request = navigator_of(*round.agents[index]).course().request();
            const bool has_field = round.work >= end || fields_.serve(round, index, most_each, end);
            const bool gives_up =
                !has_field || round.world.view().ticks() - request.waiting_since > longest_wait;
            if (request.is_open && gives_up && most_each == unlimited) {
                send_to(PathLane::nearby, round, index);
                return true;
            }
            return !request.is_open;
        });
    }
}

void PathService::fields(Archive& archive) { archive(exact_, coarse_, fields_, debts_); }

} // namespace wits::detail
