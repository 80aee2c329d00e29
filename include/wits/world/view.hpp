#pragma once

#include <wits/core/id.hpp>
#include <wits/core/math.hpp>
#include <wits/world/detail/spatial_index.hpp>
#include <wits/world/entity.hpp>

#include <memory_resource>
#include <span>
#include <vector>

namespace wits {

namespace detail {

struct EntitySlot {
    EntityId id{}; ///< The default id, if the slot is free.
    Entity entity{};
    bool turned_by_host = false; ///< Since the last publish.

    void fields(Archive& archive) {
        archive(id);
        if (id) {
            archive(entity, turned_by_host);
        }
    }
};

} // namespace detail

/// The entities and sounds as they were at the last publish. This is what senses read, from any
/// number of threads. Pointers and spans are valid until the next publish.
class WorldView {
public:
    /// Null if the id is stale, or was added after the last publish.
    const Entity* find(EntityId id) const {
        const bool present = id && id.index < slots_.size() && slots_[id.index].id == id;
        return present ? &slots_[id.index].entity : nullptr;
    }

    /// Calls `visit(EntityId, const Entity&)` for each entity whose position is within `radius` of
    /// `center`. The order is deterministic, but otherwise not promised. A NaN finds nothing.
    template <class Visit>
    void for_each_within(glm::vec3 center, float radius, Visit visit) const {
        if (math::is_valid(center) && radius >= 0) {
            index_.for_each_within(center, radius, [&](std::uint32_t slot) {
                visit(slots_[slot].id, slots_[slot].entity);
            });
        }
    }

    /// Those that the host emitted before the last publish and after the one before.
    std::span<const Sound> sounds() const { return sounds_; }

private:
    friend class World;

    WorldView(UpAxis up, std::pmr::memory_resource* memory)
        : slots_(memory), sounds_(memory), index_(up, memory) {}

    std::pmr::vector<detail::EntitySlot> slots_;
    std::pmr::vector<Sound> sounds_;
    detail::SpatialIndex index_;
    float cell_size_ = 0;
};

} // namespace wits
