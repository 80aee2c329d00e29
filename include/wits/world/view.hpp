#pragma once

#include <wits/core/id.hpp>
#include <wits/core/math.hpp>
#include <wits/world/detail/spatial_index.hpp>
#include <wits/world/entity.hpp>
#include <wits/world/surroundings.hpp>

#include <memory_resource>
#include <span>
#include <vector>

namespace wits {

namespace detail {

class InsideView;

/// One place in the world's table of entities, with the record of its moves that probes need.
struct EntitySlot {
    EntityId id{}; ///< The default id, if the slot is free.
    Entity entity{};
    std::uint64_t moved_at = 0;  ///< The publish that first had it where it is.
    glm::vec3 came_from{0};      ///< Where it last was at rest, or was added.
    bool turned_by_host = false; ///< Since the last publish.
    std::uint64_t rested_at = 0; ///< The publish that first had it there.

    void fields(Archive& archive) {
        archive(id);
        if (id) {
            archive(entity, turned_by_host, moved_at, came_from, rested_at);
        } else if (archive.is_reading()) {
            *this = {}; // Or what lived here would still hum, be held or be in the way.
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

    /// Calls `visit(EntityId, const Entity&)` for each entity, by the index of their ids.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const detail::EntitySlot& slot : slots_) {
            if (slot.id) {
                visit(slot.id, slot.entity);
            }
        }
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

    /// Calls `visit(const Scent&)` for each one within the radius that has not faded away.
    template <class Visit>
    void for_each_scent(glm::vec3 center, float radius, Visit visit) const {
        if (math::is_valid(center) && radius >= 0) {
            scent_index_.for_each_within(center, radius,
                                         [&](std::uint32_t i) { visit(scents_[i]); });
        }
    }

    /// The number of publishes, and the sum of their dt in seconds.
    std::uint64_t ticks() const { return ticks_; }
    double now() const { return now_; }

private:
    friend class World;
    friend class detail::InsideView;

    WorldView(UpAxis up, std::pmr::memory_resource* memory);

    std::pmr::vector<detail::EntitySlot> slots_;
    std::pmr::vector<Sound> sounds_;
    std::pmr::vector<Scent> scents_; ///< Oldest first.
    float cell_size_ = 0;
    std::uint64_t ticks_ = 0;
    double now_ = 0;

    // These follow from the above.
    detail::SpatialIndex index_;
    detail::SpatialIndex scent_index_;
    std::pmr::vector<EntityId> humming_;
    std::pmr::vector<EntityId> held_;
    std::pmr::vector<EntityId> solids_;
    float tallest_ = 0;
};

} // namespace wits
