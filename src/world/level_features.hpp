#pragma once

#include <wits/nav/features.hpp>
#include <wits/world/wall.hpp>

#include "nav/space/walkable_level.hpp"
#include "world/shared_grid.hpp"

#include <cstdint>
#include <memory_resource>
#include <span>

namespace wits::detail {

/// The obstacles, areas, doors and links as the host last set them. A publish joins them with the
/// walls and the solid entities, and hands all to the WalkableLevel.
class LevelFeatures {
public:
    LevelFeatures(UpAxis up, std::pmr::memory_resource* memory)
        : up_(up), latest_(memory), joined_(memory) {}

    /// It fills in the key and the prism of `shape`.
    Result<FeatureId> add(const Footprint& given, LevelShape shape);
    Result<FeatureId> add(const OffMeshLink& link);
    Result<void> remove(FeatureId id);
    Result<void> set_access(FeatureId door, const AccessRule& access);
    Result<void> set_cost(FeatureId id, float cost);
    bool has_link(std::uint32_t link_id, const WalkableLevel& level) const;
    void set_link_access(std::uint32_t link_id, const AccessRule& access);

    /// The game's own obstacles, areas and doors, with the doors that are open to all.
    std::span<const LevelShape> shapes() const { return latest_.shapes; }

    /// Makes the next publish look at the walls and the grid again.
    void note_level_change() { has_changed_ = true; }
    bool has_changed() const { return has_changed_; }

    /// The shape that stands for a solid entity, which has this index in its id.
    static LevelShape solid_shape(std::uint32_t index, const Footprint& shape, UpAxis up);

    /// Returns whether the level now differs, and so has this `revision`. `grid` is null unless
    /// agents walk on it.
    bool publish(std::span<const Wall> walls, const Grid* grid, std::span<const LevelShape> solids,
                 std::uint64_t revision, WalkableLevel& level);

    void fields(Archive& archive);

private:
    void note_edit() {
        has_changed_ = true;
        shared_latest_.note_change();
    }

    UpAxis up_;
    LevelEdits latest_;
    SharedPart shared_latest_;
    std::uint64_t last_id_ = 0;
    bool has_changed_ = true;
    LevelEdits joined_; ///< Scratch.
};

/// What a World keeps for walking.
struct WorldWalkways {
    WorldWalkways(const Grid& grid, UpAxis up, std::pmr::memory_resource* memory)
        : features(up, memory), level(grid, memory) {}

    void fields(Archive& archive) { archive(features, level); }

    LevelFeatures features;
    WalkableLevel level;

    // For the parts of the level that the World holds itself.
    SharedGrid shared_grid;
    SharedPart shared_walls;
    SharedPart shared_zones;
    SharedPart shared_spots;
};

} // namespace wits::detail
