#include "agent/faculties/movement/paths/exact_searches.hpp"

#include "agent/faculties/movement/movement_faculty.hpp"
#include "world/inside_world.hpp"

#include <algorithm>

namespace wits::detail {

ExactSearches::ExactSearches(const PathSettings& settings, std::pmr::memory_resource* memory)
    : slots_(memory) {
    slots_.reserve(settings.searches);
    for (std::uint32_t i = 0; i < settings.searches; ++i) {
        slots_.push_back({std::nullopt, RouteSearch(settings.max_nodes, memory)});
    }
}

void ExactSearches::reserve(const RouteGround& ground) {
    for (Slot& slot : slots_) {
        slot.search.reserve(ground);
    }
}

void ExactSearches::cancel_unwanted(const PathRound& round) {
    for (Slot& slot : slots_) {
        if (!slot.job) {
            continue;
        }
        const Job& job = *slot.job;
        const std::uint32_t index = job.owner.index;
        AgentState* agent = index < round.agents.size() ? round.agents[index].get() : nullptr;
        const bool is_there = agent != nullptr && agent->id == job.owner;
        Navigator* navigator = is_there ? agent->states.find<MovementFaculty>() : nullptr;
        if (navigator == nullptr || !navigator->course().request().is_open) {
            slot.job.reset();
            continue;
        }
        const Level level =
            navigator->level_in(round.world, inside(round.world.view()).slots()[index].entity);
        if (navigator->course().request().trip != job.trip || level.space() == nullptr ||
            job.task.plan.searched < level.replaced_at) {
            slot.job.reset();
        }
    }
}

bool ExactSearches::is_searching() const {
    return std::any_of(slots_.begin(), slots_.end(),
                       [](const Slot& slot) { return slot.job.has_value(); });
}

bool ExactSearches::is_searching_for(EntityId agent) const {
    return std::any_of(slots_.begin(), slots_.end(),
                       [&](const Slot& slot) { return slot.job && slot.job->owner == agent; });
}

void ExactSearches::advance(PathRound& round, WaitingLine& line, std::size_t budget) {
    const std::size_t end = round.work + std::min(budget, unlimited - round.work);
    while (round.work < end) {
        std::size_t busy = 0;
        for (Slot& slot : slots_) {
            while (!slot.job && !line.empty()) {
                begin(slot, round, line.take_first());
            }
            busy += slot.job ? 1U : 0U;
        }
        if (busy == 0 || round.work >= end) {
            return;
        }
        const std::size_t share = std::max<std::size_t>((end - round.work) / busy, 1);

        // The first turn rotates, so that a budget smaller than the pool starves no search.
        for (std::size_t turn = 0; turn < slots_.size() && round.work < end; ++turn) {
            Slot& slot = slots_[(round.world.view().ticks() + turn) % slots_.size()];
            if (slot.job) {
                advance(slot, round, share);
            }
        }
    }
}

void ExactSearches::begin(Slot& slot, PathRound& round, std::uint32_t agent) {
    const PathAsker asker = round.asker_for(agent);
    std::optional<PathTask> task = round.task_or_refuse(asker);
    if (!task) {
        return;
    }
    PathRequest& request = asker.navigator.course().request();
    if (request.stage_end &&
        asker.ground.network.may_connect(task->query.from.area, request.stage_end->place.area)) {
        task->end_at(*request.stage_end);
    }
    request.waiting_since = 0; // If it changes its mind now, it goes to the back of the queue.
    slot.job = Job{round.agents[agent]->id, request.trip, *task};
    slot.search.start(asker.ground, task->query);
}

void ExactSearches::advance(Slot& slot, PathRound& round, std::size_t budget) {
    const PathAsker asker = round.asker_for(slot.job->owner.index);
    round.work += std::max<std::size_t>(slot.search.advance(asker.ground, budget), 1);
    if (!slot.search.has_ended()) {
        return;
    }
    const PathTask& task = slot.job->task;
    const bool is_found = slot.search.trace(asker.ground, round.delivery.route);

    // A search can miss a way on a level that changes under it. The request then stays open.
    if (is_found || task.plan.searched == asker.level.revision || !task.query.to ||
        asker.level.learned_space) {
        round.deliver(asker, task, is_found);
    }
    slot.job.reset();
}

void ExactSearches::fields(Archive& archive) {
    for (Slot& slot : slots_) {
        archive(slot.job);
        if (slot.job) {
            archive(slot.search);
        }
    }
}

} // namespace wits::detail
