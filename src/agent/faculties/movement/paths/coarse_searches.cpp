#include "agent/faculties/movement/paths/coarse_searches.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {

CoarseSearches::CoarseSearches(std::pmr::memory_resource* memory)
    : shared_(memory), ledger_(memory), nearby_(memory), stops_(memory), stages_(memory) {
    constexpr std::size_t pool_size = 16;
    shared_.reserve(pool_size);
    while (shared_.size() < pool_size) {
        shared_.push_back({CoarseSearch(memory)});
    }
}

void CoarseSearches::drop_old(std::uint64_t replaced_at, std::uint64_t tick) {
    constexpr std::uint64_t ticks_kept = 600;
    for (Shared& each : shared_) {
        if (each.revision < replaced_at || tick - each.used_at > ticks_kept) {
            each.key.reset();
        }
    }
}

CoarseSearches::Outcome CoarseSearches::serve_nearby(PathRound& round, const PathAsker& asker,
                                                     const PathTask& task) {
    constexpr std::size_t most_tiles = 16;
    Network& network = asker.ground.network;
    const TiledLevel level = network.tiles();
    const CoarseGround ground{level, network.hierarchy(), &ledger_, network.kind_hash()};
    nearby_.start(ground, task.query.to, task.query.dangers, round.work);
    const PathStatus status =
        nearby_.advance(ground, task.query.from, {.tiles = most_tiles}, round.work);
    return status == PathStatus::found ? deliver_way(round, asker, task, ground, nearby_)
                                       : Outcome::unfinished;
}

CoarseSearches::Outcome CoarseSearches::serve_far(PathRound& round, const PathAsker& asker,
                                                  PathTask task, std::size_t budget) {
    Network& network = asker.ground.network;
    const TiledLevel level = network.tiles();
    const CoarseGround ground{level, network.hierarchy(), &ledger_, network.kind_hash()};
    Shared& shared = search_for(round, asker, ground, task.query);

    // On a level that keeps changing under it, a search would otherwise never end.
    const CoarseSearch::Limits limits{.work = shared.restarts < 2 ? budget : unlimited,
                                      .is_rough = round.is_busy};
    const PathStatus status = shared.search.advance(ground, task.query.from, limits, round.work);
    shared.is_unfinished = status == PathStatus::searching;
    if (shared.is_unfinished) {
        return Outcome::unfinished;
    }
    shared.restarts = 0;
    if (status == PathStatus::found) {
        return deliver_way(round, asker, task, ground, shared.search);
    }

    // The search has been wherever the goal can be reached from, so the nearest place is elsewhere.
    // If that cannot be reached either, only a flood from the agent can tell.
    if (std::exchange(asker.navigator.course().request().has_met_dead_end, true)) {
        return Outcome::needs_exact_search;
    }
    const AreaId goal = task.query.to.area;
    const auto is_elsewhere = [&](AreaId area) {
        return !shared.search.has_reached(ground, area) && !network.are_in_one_patch(area, goal);
    };
    aim_at_nearest_place(asker, task, is_elsewhere, round.work);
    if (!task.is_hopeless) {
        return Outcome::unfinished;
    }
    round.deliver(asker, task, false);
    return Outcome::answered;
}

/// The search for another goal in the same patch leads to the same portals. From far away, or when
/// many are waiting, that is good enough.
CoarseSearches::Shared& CoarseSearches::search_for(PathRound& round, const PathAsker& asker,
                                                   const CoarseGround& ground,
                                                   const RouteQuery& query) {
    const std::uint64_t tick = round.world.view().ticks();
    const std::uint64_t key = ground.kind ^ (query.dangers.empty() ? 0 : hash_state(query.dangers));
    const float leeway = math::distance(query.from.point, query.to.point) / 16;
    const auto serves = [&](const Shared& each) {
        const Place& goal = each.search.goal();
        return each.key == key && goal.area.tile == query.to.area.tile &&
               (round.is_busy || math::distance(goal.point, query.to.point) <= leeway) &&
               asker.ground.network.are_in_one_patch(goal.area, query.to.area);
    };
    auto found = std::find_if(shared_.begin(), shared_.end(), serves);
    const bool is_new = found == shared_.end();
    if (is_new) {
        const auto worth = [&](const Shared& each) {
            return std::tuple(each.key.has_value(),
                              each.key && each.is_unfinished && each.used_at + 1 >= tick,
                              each.key ? each.used_at : 0);
        };
        found =
            std::min_element(shared_.begin(), shared_.end(),
                             [&](const Shared& a, const Shared& b) { return worth(a) < worth(b); });
    }
    const bool is_checked =
        std::exchange(found->checked_in, ground.level.generation) == ground.level.generation;
    if (is_new || (!is_checked && !found->search.is_current(ground))) {
        found->search.start(ground, query.to, query.dangers, round.work);
        found->key = key;
        found->revision = asker.level.revision;
        found->restarts = !is_new && found->is_unfinished ? found->restarts + 1 : 0;
    }
    found->used_at = tick;
    return *found;
}

CoarseSearches::Outcome CoarseSearches::deliver_way(PathRound& round, const PathAsker& asker,
                                                    const PathTask& task,
                                                    const CoarseGround& ground,
                                                    const CoarseSearch& search) {
    search.trace(ground, stops_);
    return stages_.deliver_first(round, asker, task, stops_) ? Outcome::answered
                                                             : Outcome::needs_exact_search;
}

void CoarseSearches::fields(Archive& archive) {
    archive(ledger_);
    for (Shared& each : shared_) {
        archive(each.key);
        if (each.key) {
            archive(each.search, each.revision, each.used_at, each.restarts, each.is_unfinished);
        }
        if (archive.is_reading()) {
            each.checked_in = 0;
        }
    }
}

} // namespace wits::detail
