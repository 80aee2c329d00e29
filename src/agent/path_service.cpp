#include "agent/path_service.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

/// The walkable cell at or near a point, which may be in a wall or off the grid. Among equals it
/// is the one toward `other`. If there is none within a few cells, it is not walkable either.
Cell footing_of(const Grid& grid, glm::vec3 point, glm::vec3 other) {
    constexpr int reach = 8;
    const Cell under = grid.cell_at(point);
    if (grid.is_walkable(under)) {
        return under;
    }
    const Cell center{std::clamp(under.x, 0, grid.width() - 1),
                      std::clamp(under.y, 0, grid.height() - 1)};
    const auto rank = [&](Cell cell) {
        return std::pair(math::distance(point, grid.center_of(cell)),
                         math::distance(other, grid.center_of(cell)));
    };
    Cell best = under;
    for (int y = center.y - reach; y <= center.y + reach; ++y) {
        for (int x = center.x - reach; x <= center.x + reach; ++x) {
            if (grid.is_walkable({x, y}) && (best == under || rank({x, y}) < rank(best))) {
                best = {x, y};
            }
        }
    }
    return best;
}

} // namespace

PathService::PathService(const PathSettings& settings, std::pmr::memory_resource* memory)
    : settings_(settings), slots_(memory), waiters_(memory), cells_(memory) {
    WITS_ASSERT(settings.budget > 0 && settings.searches > 0 && settings.max_nodes > 0,
                "each number in PathSettings must be at least 1");
    slots_.reserve(settings.searches);
    for (std::uint32_t i = 0; i < settings.searches; ++i) {
        slots_.push_back(
            {std::nullopt, GridSearch({.max_nodes = settings.max_nodes, .memory = memory})});
    }
}

void PathService::serve(AgentSlots agents, const Level& level, std::uint64_t tick) {
    cancel_unwanted(agents, level);
    if (level.grid.empty()) {
        return;
    }
    gather_waiters(agents, level.grid, tick);

    auto waiter = waiters_.begin();
    std::size_t budget = settings_.budget;
    while (budget > 0) {
        std::size_t busy = 0;
        for (Slot& slot : slots_) {
            if (!slot.job && waiter != waiters_.end()) {
                begin(slot, *agents[(waiter++)->index], level);
            }
            busy += slot.job ? 1U : 0U;
        }
        if (busy == 0) {
            return;
        }
        const std::size_t share = std::max<std::size_t>(budget / busy, 1);
        // The first turn rotates, so that a budget smaller than the pool starves no search.
        for (std::size_t turn = 0; turn < slots_.size() && budget > 0; ++turn) {
            Slot& slot = slots_[(tick + turn) % slots_.size()];
            if (!slot.job) {
                continue;
            }
            const std::uint64_t before = slot.search.expansions();
            const PathStatus status = slot.search.advance(level.grid, share);
            budget -= std::clamp<std::size_t>(slot.search.expansions() - before, 1, share);
            if (status != PathStatus::searching) {
                finish(slot, agents, level.grid);
            }
        }
    }
}

void PathService::cancel_unwanted(AgentSlots agents, const Level& level) {
    for (Slot& slot : slots_) {
        if (!slot.job) {
            continue;
        }
        const Job& job = *slot.job;
        AgentState* agent =
            job.owner.index < agents.size() ? agents[job.owner.index].get() : nullptr;
        const bool is_wanted = agent != nullptr && agent->id == job.owner &&
                               agent->navigator->request().trip == job.trip &&
                               job.revision >= level.replaced_at;
        if (!is_wanted) {
            slot.job.reset();
        }
    }
}

void PathService::gather_waiters(AgentSlots agents, const Grid& grid, std::uint64_t tick) {
    waiters_.clear();
    waiters_.reserve(agents.size());
    bool anyone_walks = false;
    for (const Owned<AgentState>& agent : agents) {
        if (!agent || !agent->navigator) {
            continue;
        }
        anyone_walks = true;
        PathRequest& request = agent->navigator->request();
        const auto serves_it = [&](const Slot& slot) {
            return slot.job && slot.job->owner == agent->id;
        };
        if (request.is_open && std::none_of(slots_.begin(), slots_.end(), serves_it)) {
            request.waiting_since = request.waiting_since != 0 ? request.waiting_since : tick;
            waiters_.push_back({request.waiting_since, agent->id.index});
        }
    }
    std::sort(waiters_.begin(), waiters_.end());

    // Done before anyone asks, so that the first long search does not allocate in mid-game.
    if (anyone_walks) {
        const auto cells =
            static_cast<std::size_t>(grid.width()) * static_cast<std::size_t>(grid.height());
        cells_.reserve(std::min<std::size_t>(cells, settings_.max_nodes));
        for (Slot& slot : slots_) {
            slot.search.reserve(grid);
        }
    }
}

void PathService::begin(Slot& slot, AgentState& agent, const Level& level) {
    PathRequest& request = agent.navigator->request();
    request.waiting_since = 0; // If it changes its mind now, it goes to the back of the queue.
    slot.job = Job{agent.id, request.trip, request.goal, level.revision};
    // Aiming beside a goal in a wall saves searching the whole region for a way in.
    slot.search.start(level.grid,
                      {.from = footing_of(level.grid, agent.body.position, request.goal),
                       .to = footing_of(level.grid, request.goal, agent.body.position),
                       .allow_partial = true});
}

void PathService::finish(Slot& slot, AgentSlots agents, const Grid& grid) {
    const Job job = std::exchange(slot.job, std::nullopt).value_or(Job{});
    slot.search.path(cells_);
    PathEnd end = PathEnd::dead_end;
    if (slot.search.status() == PathStatus::out_of_nodes) {
        end = cells_.size() > 1 ? PathEnd::stage : PathEnd::gave_up;
    } else if (!cells_.empty() && cells_.back() == grid.cell_at(job.goal)) {
        end = PathEnd::goal;
    }
    AgentState& agent = *agents[job.owner.index];
    agent.navigator->take_path(grid, cells_, agent.body.position, job.goal, end, job.revision);
}

void PathService::fields(Archive& archive) {
    for (Slot& slot : slots_) {
        archive(slot.job);
        if (slot.job) {
            archive(slot.search);
        }
    }
}

} // namespace wits::detail
