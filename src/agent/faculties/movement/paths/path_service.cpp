#include "agent/faculties/movement/paths/path_service.hpp"

#include "agent/faculties/learned_map/learned_map_faculty.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

/// The most that a search may take if it is to skip the queue.
constexpr std::size_t short_work = 64;

/// In publishes. A goal that keeps moving may never let its field grow far enough.
constexpr std::uint64_t longest_wait_for_field = 256;

const Entity& published_body(const AgentState& agent, const World& world) {
    return inside(world.view()).slots()[agent.id.index].entity;
}

bool has_space(const AgentState& agent, const World& world) {
    return inside(world).space_for(navigator_of(agent).walker().size) != nullptr;
}

} // namespace

PathService::PathService(const PathSettings& settings, std::pmr::memory_resource* memory)
    : settings_(settings), slots_(memory), shared_(settings.flow_fields, memory), networks_(memory),
      searchers_(memory), sharers_(memory), short_search_(16 * short_work, memory),
      delivery_(memory) {
    WITS_ASSERT(settings.searches > 0 && settings.max_nodes > 0 && settings.flow_fields > 0,
                "each number in PathSettings must be at least 1");
    slots_.reserve(settings.searches);
    for (std::uint32_t i = 0; i < settings.searches; ++i) {
        slots_.push_back({std::nullopt, RouteSearch(settings.max_nodes, memory)});
    }
}

PathAsker PathService::asker_for(const AgentState& agent, const World& world) {
    return {navigator_of(agent), world, published_body(agent, world), networks_};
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
    const bool has_level = has_space(agent, world);
    const auto serves_it = [&](const Slot& slot) {
        return slot.job && slot.job->owner == agent.id;
    };
    if (!request.is_open || std::any_of(slots_.begin(), slots_.end(), serves_it)) {
        return;
    }
    if (request.waiting_since == 0) {
        if (has_level) {
            const PathAsker asker = asker_for(agent, world);
            const std::optional<PathTask> task = task_or_refuse(asker);
            if (!task || try_short_search(asker, *task)) {
                return;
            }
        }
        request.waiting_since = world.view().ticks();
    }
    WaitingLine& line = has_level && navigator.settings().shares_paths ? sharers_ : searchers_;
    line.add({request.waiting_since, agent.id.index});
}

void PathService::serve(AgentSlots agents, const World& world, Counters& counters) {
    if (inside(world).asks_host_for_paths()) {
        ask_host(agents, world);
    } else if (inside(world).space_for(1) == nullptr) {
        search_open_ground(agents, world);
    } else {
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
        return take_from_field(*agents[index], world, half / settings_.flow_fields, share) &&
               !navigator.course().request().is_open;
    });
    sharers_.sift([&](std::uint32_t index) {
        Navigator& navigator = navigator_of(*agents[index]);
        const PathRequest& request = navigator.course().request();
        const bool has_field = take_from_field(*agents[index], world, unlimited, share);
        if (!has_field || (request.is_open &&
                           world.view().ticks() - request.waiting_since > longest_wait_for_field)) {
            searchers_.add({request.waiting_since, index});
            return true;
        }
        return !request.is_open;
    });
}

/// Keeps a few steps from waiting behind long searches.
bool PathService::try_short_search(const PathAsker& asker, const PathTask& task) {
    const float steps = math::distance(task.query.from.point, task.query.to.point) /
                        asker.ground.space.measures().lattice.cell_size;
    if (left_for_short_ < short_work || steps > 16) {
        return false;
    }
    short_search_.start(asker.ground, task.query);
    spend(left_for_short_, short_search_.advance(asker.ground, short_work));
    if (short_search_.has_ended()) {
        deliver(asker, task, short_search_.trace(asker.ground, delivery_.route));
    }
    return short_search_.has_ended();
}

/// Frees the searches whose agent has gone or changed its mind, or whose level was replaced.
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
        const Level level = navigator->level_in(world, published_body(*agent, world));
        if (navigator->course().request().trip != job.trip || level.space() == nullptr ||
            job.task.plan.searched < level.replaced_at) {
            slot.job.reset();
        }
    }
}

void PathService::make_room(AgentSlots agents, const World& world) {
    constexpr std::size_t usual_gates = 4096;
    const std::size_t capacity = inside(world.view()).slot_capacity();
    for (const Owned<AgentState>& agent : agents) {
        Navigator* navigator = agent ? agent->states.find<MovementFaculty>() : nullptr;
        if (navigator == nullptr) {
            continue;
        }
        const std::size_t corners = navigator->course().corridor().max_corners();
        if (!has_space(*agent, world)) {
            searchers_.reserve(capacity);
            delivery_.reserve(0, corners);
            delivery_.open_search.reserve(inside(world).level().shapes());
        } else {
            const PathAsker asker = asker_for(*agent, world);
            searchers_.reserve(capacity);
            delivery_.reserve(
                std::min(usual_gates, 2 * asker.ground.space.measures().area_count + 64), corners);
            short_search_.reserve(asker.ground);
            for (Slot& slot : slots_) {
                slot.search.reserve(asker.ground);
            }
            if (navigator->settings().shares_paths) {
                sharers_.reserve(capacity);
                shared_.reserve(asker.ground);
            }
        }
    }
}

/// Empty if the regions show that there is no way, which it then tells the agent.
std::optional<PathTask> PathService::task_or_refuse(const PathAsker& asker) {
    const PathTask task = task_for(asker);
    if (task.is_hopeless) {
        deliver(asker, task, false);
        return std::nullopt;
    }
    return task;
}

void PathService::deliver(const PathAsker& asker, const PathTask& task, bool is_found) {
    ++answered_;
    delivery_.deliver(asker, task, is_found);
}

/// Asks the Pathfinder for one agent after another, until the budget is spent.
void PathService::ask_host(AgentSlots agents, const World& world) {
    while (!searchers_.empty() && left_ > 0) {
        const AgentState& agent = *agents[searchers_.take_first()];
        Navigator& navigator = navigator_of(agent);
        const PathfinderAnswer way =
            delivery_.ask_host(navigator, world, published_body(agent, world));
        spend(left_, way.work);
        if (way.status == PathStatus::searching) {
            // To the back of the queue.
            navigator.course().request().waiting_since = world.view().ticks();
        } else {
            ++answered_;
        }
    }
}

void PathService::search_open_ground(AgentSlots agents, const World& world) {
    while (!searchers_.empty() && left_ > 0) {
        const AgentState& agent = *agents[searchers_.take_first()];
        spend(left_, delivery_.search_open_ground(navigator_of(agent), world,
                                                  published_body(agent, world)));
        ++answered_;
    }
}

/// Returns false if the agent needs a search of its own.
bool PathService::take_from_field(const AgentState& agent, const World& world,
                                  std::size_t most_each, std::size_t& budget) {
    if (agent.states.find<LearnedMapFaculty>() != nullptr) {
        return false;
    }
    if (budget == 0) {
        return true;
    }
    const PathAsker asker = asker_for(agent, world);
    std::optional<PathTask> task = task_or_refuse(asker);
    if (!task) {
        return true;
    }
    const RouteQuery& query = task->query;
    SharedFields::Entry* shared =
        query.to ? shared_.find(asker, query, asker.navigator.course().request().revision,
                                world.view().ticks())
                 : nullptr;
    if (shared == nullptr) {
        return false;
    }
    RouteField& field = shared->field;
    while (budget > 0 && shared->grown < most_each && !field.covers(query.from) &&
           !field.is_complete()) {
        const std::size_t grown = field.advance(asker.ground, std::min<std::size_t>(budget, 64));
        shared->grown += grown;
        spend(budget, grown);
    }
    if (!field.covers(query.from)) {
        return !field.is_complete();
    }
    field.trace(asker.ground, query.from, query.to, delivery_.route);
    spend(budget, delivery_.route.gates.size() / 8);
    task->plan.searched = shared->revision;
    deliver(asker, *task, true);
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
    const PathAsker asker = asker_for(agent, world);
    if (const std::optional<PathTask> task = task_or_refuse(asker)) {
        PathRequest& request = asker.navigator.course().request();
        request.waiting_since = 0; // If it changes its mind now, it goes to the back of the queue.
        slot.job = Job{agent.id, request.trip, *task};
        slot.search.start(asker.ground, task->query);
    }
}

/// Returns the work that it took.
std::size_t PathService::advance(Slot& slot, AgentSlots agents, const World& world,
                                 std::size_t share) {
    const PathAsker asker = asker_for(*agents[slot.job->owner.index], world);
    const std::size_t work = slot.search.advance(asker.ground, share);
    if (slot.search.has_ended()) {
        const bool is_found = slot.search.trace(asker.ground, delivery_.route);
        // A search can miss a way on a level that changes under it. The request then stays open.
        if (is_found || slot.job->task.plan.searched == asker.level.revision ||
            !slot.job->task.query.to || asker.level.learned_space) {
            deliver(asker, slot.job->task, is_found);
        }
        slot.job.reset();
    }
    return work;
}

void PathService::fields(Archive& archive) {
    for (Slot& slot : slots_) {
        archive(slot.job);
        if (slot.job) {
            archive(slot.search);
        }
    }
    archive(shared_);
}

} // namespace wits::detail
