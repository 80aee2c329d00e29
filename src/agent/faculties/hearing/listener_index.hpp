#pragma once

#include <wits/world/world.hpp>

#include "agent/simulation/agent_table.hpp"
#include "core/function_ref.hpp"

#include <array>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Finds the agents that a sound may reach. They are in layers by how far they hear, so that one
/// keen listener does not widen the search for all the others.
class ListenerIndex {
public:
    ListenerIndex(UpAxis up, std::pmr::memory_resource* memory)
        : listeners_(memory), layer_at_(memory), index_(up, memory) {}

    /// After agents have come or gone.
    void list(const AgentTable& agents);

    /// In each publish that has a sound, before the first for_each_near().
    void place(const WorldView& view);

    /// Visits the indexes of the ids of all that may hear it, and of some others.
    void for_each_near(const Sound& sound, const WorldView& view,
                       FunctionRef<void(std::uint32_t)> visit) const;

private:
    static constexpr std::uint8_t no_layer = UINT8_MAX;

    std::pmr::vector<EntityId> listeners_;
    std::pmr::vector<std::uint8_t> layer_at_; ///< By the index of an id.
    std::array<float, SpatialIndex::layer_count> longest_radii_{};
    std::array<std::size_t, SpatialIndex::layer_count> counts_{};
    float highest_ears_ = 0; ///< Of those that a setting gives.

    /// A layer that makes up much of the world is found through the world's own index.
    std::uint8_t common_layer_ = no_layer;

    SpatialIndex index_; ///< Of the other layers.
};

} // namespace wits::detail
