#include "sense/throng_look.hpp"

#include <wits/world/detail/inside_view.hpp>

#include "core/scratch_list.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace wits::detail {

bool look_through_throngs(const Eye& eye, std::size_t enough, std::pmr::memory_resource* scratch,
                          FunctionRef<std::size_t(std::uint32_t, std::uint32_t)> look_at) {
    const InsideView view = inside(eye.world().view());
    const std::span<const SpatialIndex::Cluster> clusters = view.index().clusters();
    const glm::vec2 center = to_ground(eye.position(), eye.world().settings().up);
    const float range = eye.sight().range * 1.0001F;

    ScratchList<std::pair<float, std::uint32_t>, 128> waiting(scratch); // A heap of clusters.
    const auto enqueue = [&](std::uint32_t cluster) {
        if (const float squared = clusters[cluster].squared_distance_to(center);
            squared <= range * range) {
            waiting.emplace_back(squared, cluster);
            std::push_heap(waiting.begin(), waiting.end(), std::greater<>());
        }
    };
    view.index().for_each_run_or_throng(eye.position(), range, look_at, enqueue);

    ScratchList<std::pair<std::uint32_t, std::size_t>, 32> counts(scratch); // In order of kinds.
    const auto seen_of = [&](std::uint32_t kind) -> std::size_t& {
        const auto found =
            std::lower_bound(counts.begin(), counts.end(), std::pair(kind, std::size_t{0}));
        return (found != counts.end() && found->first == kind ? found
                                                              : counts.emplace(found, kind, 0))
            ->second;
    };
    bool has_left_out = false;
    while (!waiting.empty()) {
        std::pop_heap(waiting.begin(), waiting.end(), std::greater<>());
        const std::uint32_t index = waiting.back().second;
        const SpatialIndex::Cluster& cluster = clusters[index];
        waiting.pop_back();
        if (cluster.kind != 0 &&
            !eye.notices(view.slots()[view.index().ids()[cluster.first].index].entity)) {
            continue;
        }
        std::size_t& seen = seen_of(cluster.kind);
        if (cluster.kind != 0 && seen >= enough) {
            has_left_out = true;
        } else if (cluster.second_half == 0 ||
                   (cluster.kind != 0 && seen + (cluster.end - cluster.first) <= enough &&
                    cluster.end - cluster.first <= enough / 8)) {
            seen += look_at(cluster.first, cluster.end);
        } else {
            enqueue(index + 1);
            enqueue(cluster.second_half);
        }
    }
    return has_left_out;
}

} // namespace wits::detail
