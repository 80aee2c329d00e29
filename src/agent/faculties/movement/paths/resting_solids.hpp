#pragma once

#include <wits/world/world.hpp>

#include "agent/simulation/agent_table.hpp"
#include "nav/space/level_shapes.hpp"

#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Finds the solid entities that stay put, which paths then go round. Agents that can walk are
/// never among them, since those make way or move on.
class RestingSolids {
public:
    explicit RestingSolids(std::pmr::memory_resource* memory)
        : watched_(memory), earlier_(memory), shapes_(memory), earlier_shapes_(memory) {}

    /// At the start of each publish. Returns whether shapes() may have changed.
    bool update(World& world, const AgentTable& agents, bool have_agents_changed);

    /// In order of their keys.
    std::span<const LevelShape> shapes() const { return shapes_; }

    void fields(Archive& archive);

private:
    struct Watched {
        EntityId id{};
        glm::vec3 position{0};
        double counts_from = 0; ///< On the world's clock, unless it moves before then.

        void fields(Archive& archive) { archive(id, position, counts_from); }
    };

    void list_new_solids(World& world, const AgentTable& agents);

    std::pmr::vector<Watched> watched_; ///< By the index of their ids.

    // Scratch, and what follows from the above.
    std::pmr::vector<Watched> earlier_;
    std::pmr::vector<LevelShape> shapes_;
    std::pmr::vector<LevelShape> earlier_shapes_;
};

} // namespace wits::detail
