#include "agent/faculties/movement/path_service.hpp"

#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/movement/path_ends.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

/// The most that a search may take if it is to skip the queue.
constexpr std::size_t short_work = 64;

/// In publishes. A goal that keeps moving may never let its field grow far enough.
constexpr std::uint64_t longest_wait_for_field = 256;

/// It drops waypoints that are not to be walked.
Course::Plan plan_of(const PathfinderAnswer& way, const PathRequest& request,
                     Waypoints& waypoints) {
    const auto is_valid = [](glm::vec3 point) { return math::is_valid(point); };
    const bool is_sound = std::all_of(waypoints.begin(), waypoints.end(), is_valid) &&
                          (!way.link || (is_valid(way.link->from) && is_valid(way.link->to)));
    if (!is_sound || way.status == PathStatus::unreachable ||
        (way.status == PathStatus::partial && !request.options.get_close &&
         request.options.reach == 0)) {
        waypoints.clear();
        return {request.goal, PathEnd::dead_end};
    }
    if (way.link) {
        return {.goal = request.goal, .end = PathEnd::link, .link = way.link};
    }
    if (way.is_cut_short && !waypoints.empty()) {
        return {request.goal, PathEnd::stage};
    }
    if (way.status == PathStatus::found) {
        if (waypoints.empty()) {
            waypoints.push_back(request.goal);
        }
        return {request.goal, PathEnd::goal};
    }
    return {request.goal, way.status == PathStatus::partial ? PathEnd::dead_end : PathEnd::gave_up};
}

} // namespace

PathService::PathService(const PathSettings& settings, std::pmr::memory_resource* memory)
    : settings_(settings), slots_(memory), shared_(settings.flow_fields, memory), regions_(memory),
      searchers_(memory), sharers_(memory),
      short_search_({.max_nodes = std::min<std::size_t>(settings.max_nodes, 8 * short_work),
                     .memory = memory}),
      cells_(memory), way_(memory) {
    WITS_ASSERT(settings.searches > 0 && settings.max_nodes > 0 && settings.flow_fields > 0,
                "each number in PathSettings must be at least 1");
    slots_.reserve(settings.searches);
    for (std::uint32_t i = 0; i < settings.searches; ++i) {
        slots_.push_back(
            {std::nullopt, GridSearch({.max_nodes = settings.max_nodes, .memory = memory})});
    }
    regions_.reserve(Clearance::max_size);
    for (int size = 1; size <= Clearance::max_size; ++size) {
        regions_.push_back({Regions(memory)});
    }
}

/// Takes the work from one share of the budget, and from the whole.
void PathService::spend(std::size_t& share, std::size_t work) {
    work = std::max<std::size_t>(work, 1);
    spent_ += work;
    const std::size_t taken = std::min(share, work);
    share -= taken;
    if (&share != &left_) {
        left_ -= std::min(left_, taken);
    }
}

void PathService::begin_round(AgentSlots agents, const World& world, std::size_t budget) {
    cancel_unwanted(agents, world);
    searchers_.clear();
    sharers_.clear();
    left_ = budget;
    left_for_short_ = budget / 8;
    spent_ = answered_ = 0;
}

/// A new request is answered at once if the goal is out of reach or close by. Any other joins a
/// line.
void PathService::enlist(AgentState& agent, const World& world) {
    Navigator& navigator = navigator_of(agent);
    PathRequest& request = navigator.course().request();
    const bool asks_host = world.pathfinder() != nullptr;
    const auto serves_it = [&](const Slot& slot) {
        return slot.job && slot.job->owner == agent.id;
    };
    if (!request.is_open || (!asks_host && world.grid().empty()) ||
        std::any_of(slots_.begin(), slots_.end(), serves_it)) {
        return;
    }
    if (request.waiting_since == 0) {
        if (!asks_host &&
            (!query_or_refuse(navigator, world) || try_short_search(navigator, world))) {
            return;
        }
        request.waiting_since = world.view().ticks();
    }
    WaitingLine& line = !asks_host && navigator.settings().shares_paths ? sharers_ : searchers_;
    line.add({request.waiting_since, agent.id.index});
}

void PathService::serve(AgentSlots agents, const World& world, Counters& counters) {
    if (world.pathfinder() != nullptr) {
        ask_host(agents, world);
    } else if (!world.grid().empty()) {
        serve_from_fields(agents, world);
        search(agents, world);
    }
    counters.paths += answered_;
    counters.path_work += spent_;
    counters.waits_for_paths += searchers_.size() + sharers_.size();
}

/// Each field first gets an even share, and then the longest wait gets what is left.
void PathService::serve_from_fields(AgentSlots agents, const World& world) {
    shared_.drop_old(inside(world).grid_replaced_at(), world.view().ticks());
    const std::size_t half = left_ / 2 + (left_ & world.view().ticks() & 1U);
    std::size_t share = half;
    sharers_.sift([&](std::uint32_t index) {
        Navigator& navigator = navigator_of(*agents[index]);
        return take_from_field(navigator, world, half / settings_.flow_fields, share) &&
               !navigator.course().request().is_open;
    });
    sharers_.sift([&](std::uint32_t index) {
        Navigator& navigator = navigator_of(*agents[index]);
        const PathRequest& request = navigator.course().request();
        const bool has_field = take_from_field(navigator, world, unlimited, share);
        if (!has_field || (request.is_open &&
                           world.view().ticks() - request.waiting_since > longest_wait_for_field)) {
            searchers_.add({request.waiting_since, index});
            return true;
        }
        return !request.is_open;
    });
}

/// Keeps a few steps from waiting behind long searches.
bool PathService::try_short_search(Navigator& navigator, const World& world) {
    const Level level = navigator.level_in(world);
    Course& course = navigator.course();
    const float cells = math::distance(navigator.walker().position, course.request().goal) /
                        level.grid->settings().cell_size;
    if (left_for_short_ < short_work || cells > 16) {
        return false;
    }
    const std::optional<PathQuery> query = query_or_refuse(navigator, world);
    if (!query) {
        return true;
    }
    short_search_.start(*level.grid, *query);
    const bool is_found = short_search_.advance(*level.grid, short_work) == PathStatus::found;
    spend(left_for_short_, static_cast<std::size_t>(short_search_.work()));
    if (is_found) {
        ++answered_;
        short_search_.path(cells_);
        deliver_path(level, navigator.walker(), cells_, true,
                     {.goal = course.request().goal, .searched = level.revision}, course);
    }
    return is_found;
}

/// Frees the searches whose agent has gone or changed its mind, or whose grid was replaced.
void PathService::cancel_unwanted(AgentSlots agents, const World& world) {
    for (Slot& slot : slots_) {
        if (!slot.job) {
            continue;
        }
        const Job& job = *slot.job;
        AgentState* agent =
            job.owner.index < agents.size() ? agents[job.owner.index].get() : nullptr;
        const bool is_there = agent != nullptr && agent->id == job.owner;
        Navigator* navigator = is_there ? agent->states.find<MovementFaculty>() : nullptr;
        if (navigator == nullptr || !navigator->course().request().is_open) {
            slot.job.reset();
            continue;
        }
        const Level level = navigator->level_in(world);
        if (navigator->course().request().trip != job.trip || level.grid == nullptr ||
            job.revision < level.replaced_at) {
            slot.job.reset();
        }
    }
}

void PathService::make_room(AgentSlots agents, const World& world) {
    if (world.pathfinder() == nullptr && world.grid().empty()) {
        return;
    }
    bool anyone_walks = false;
    bool anyone_shares = false;
    for (const Owned<AgentState>& agent : agents) {
        Navigator* navigator = agent ? agent->states.find<MovementFaculty>() : nullptr;
        if (navigator != nullptr && world.pathfinder() != nullptr) {
            way_.reserve(navigator->course().max_waypoints());
        } else if (navigator != nullptr) {
            anyone_walks = true;
            anyone_shares = anyone_shares || navigator->settings().shares_paths;
            regions_for(*navigator, world);
        }
    }
    searchers_.reserve(
        anyone_walks || world.pathfinder() != nullptr ? inside(world.view()).slot_capacity() : 0);
    const Grid& grid = world.grid();
    if (anyone_walks) {
        cells_.reserve(static_cast<std::size_t>(grid.width()) *
                       static_cast<std::size_t>(grid.height()));
        short_search_.reserve(grid);
        for (Slot& slot : slots_) {
            slot.search.reserve(grid);
        }
    }
    if (anyone_shares) {
        sharers_.reserve(inside(world.view()).slot_capacity());
        shared_.reserve(grid);
    }
}

/// Null for an agent that does not know the true map.
const Regions* PathService::regions_for(const Navigator& navigator, const World& world) {
    if (navigator.known_map() != nullptr) {
        return nullptr;
    }
    const int size = navigator.walker().size;
    SizedRegions& sized = regions_[static_cast<std::size_t>(size - 1)];
    if (sized.revision != inside(world).revision()) {
        sized.regions.update(inside(world).grid_for(size));
        sized.revision = inside(world).revision();
    }
    return &sized.regions;
}

/// Empty if the regions show that there is no way, which it then tells the agent.
std::optional<PathQuery> PathService::query_or_refuse(Navigator& navigator, const World& world) {
    const Level level = navigator.level_in(world);
    Course& course = navigator.course();
    std::optional<PathQuery> query =
        query_for(level, regions_for(navigator, world), navigator.walker(), course.request());
    if (!query) {
        ++answered_;
        course.take_cells(level, navigator.walker(), {},
                          {course.request().goal, PathEnd::dead_end, level.revision});
    }
    return query;
}

/// Asks the Pathfinder for one agent after another, until the budget is spent.
void PathService::ask_host(AgentSlots agents, const World& world) {
    while (!searchers_.empty() && left_ > 0) {
        const std::uint32_t index = searchers_.take_first();
        AgentState& agent = *agents[index];
        const Entity& body = inside(world.view()).slots()[index].entity;
        Course& course = navigator_of(agent).course();
        way_.clear();
        const PathfinderAnswer way =
            world.pathfinder()->find_path({body.position, course.request().goal, body.radius,
                                           course.max_waypoints(), body.host_id},
                                          way_);
        spend(left_, way.work);
        if (way.status == PathStatus::searching) {
            course.request().waiting_since = world.view().ticks(); // To the back of the queue.
            continue;
        }
        ++answered_;
        Course::Plan plan = plan_of(way, course.request(), way_);
        plan.searched = inside(world).revision();
        course.take_way(navigator_of(agent).walker(), way_, plan);
    }
}

/// Returns false if the agent needs a search of its own.
bool PathService::take_from_field(Navigator& navigator, const World& world, std::size_t most_each,
                                  std::size_t& budget) {
    const Regions* regions = regions_for(navigator, world);
    if (regions == nullptr) {
        return false;
    }
    const std::optional<PathQuery> query =
        budget > 0 ? query_or_refuse(navigator, world) : std::nullopt;
    if (!query) {
        return true;
    }
    const Level level = navigator.level_in(world);
    Course& course = navigator.course();
    SharedFields::Entry* shared =
        regions->are_connected(query->from, query->to)
            ? shared_.find(level, *query, navigator.walker().size, course.request().revision,
                           world.view().ticks())
            : nullptr;
    if (shared == nullptr) {
        return false;
    }
    FlowField& field = shared->field;
    while (budget > 0 && shared->grown < most_each && !field.covers(query->from) &&
           !field.is_complete()) {
        const std::size_t grown = field.advance(*level.grid, std::min<std::size_t>(budget, 64));
        shared->grown += grown;
        spend(budget, grown);
    }
    if (!field.covers(query->from)) {
        return !field.is_complete();
    }
    ++answered_;
    field.path(query->from, cells_);
    spend(budget, cells_.size() / 8);
    deliver_path(level, navigator.walker(), cells_, true,
                 {.goal = course.request().goal, .searched = shared->revision}, course);
    return true;
}

/// Spends what is left of the budget evenly on the pool, and refills each slot as its search ends.
void PathService::search(AgentSlots agents, const World& world) {
    while (left_ > 0) {
        std::size_t busy = 0;
        for (Slot& slot : slots_) {
            while (!slot.job && !searchers_.empty()) {
                begin(slot, *agents[searchers_.take_first()], world);
            }
            busy += slot.job ? 1U : 0U;
        }
        if (busy == 0) {
            return;
        }
        const std::size_t share = std::max<std::size_t>(left_ / busy, 1);
        // The first turn rotates, so that a budget smaller than the pool starves no search.
        for (std::size_t turn = 0; turn < slots_.size() && left_ > 0; ++turn) {
            Slot& slot = slots_[(world.view().ticks() + turn) % slots_.size()];
            if (slot.job) {
                spend(left_, advance(slot, agents, world, share));
            }
        }
    }
}

void PathService::begin(Slot& slot, AgentState& agent, const World& world) {
    Navigator& navigator = navigator_of(agent);
    if (const std::optional<PathQuery> query = query_or_refuse(navigator, world)) {
        const Level level = navigator.level_in(world);
        PathRequest& request = navigator.course().request();
        request.waiting_since = 0; // If it changes its mind now, it goes to the back of the queue.
        slot.job = Job{agent.id, request.trip, request.goal, level.revision};
        slot.search.start(*level.grid, *query, regions_for(navigator, world));
    }
}

/// Returns the work that it took.
std::size_t PathService::advance(Slot& slot, AgentSlots agents, const World& world,
                                 std::size_t share) {
    const Job job = *slot.job;
    Navigator& navigator = navigator_of(*agents[job.owner.index]);
    const Level level = navigator.level_in(world);
    const std::uint64_t before = slot.search.work();
    const PathStatus status = slot.search.advance(*level.grid, share);
    if (status != PathStatus::searching) {
        ++answered_;
        slot.job.reset();
        slot.search.path(cells_);
        deliver_path(level, navigator.walker(), cells_, status != PathStatus::out_of_nodes,
                     {.goal = job.goal, .searched = job.revision}, navigator.course());
    }
    return static_cast<std::size_t>(slot.search.work() - before);
}

void PathService::fields(Archive& archive) {
    for (Slot& slot : slots_) {
        archive(slot.job);
        if (slot.job) {
            archive(slot.search);
        }
    }
    archive(shared_);
    for (SizedRegions& sized : archive.is_reading() ? regions_ : std::span<SizedRegions>()) {
        sized.revision.reset();
    }
}

} // namespace wits::detail
