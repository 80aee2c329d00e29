#pragma once

#include <wits/nav/clearance.hpp>
#include <wits/nav/pathfinder.hpp>

#include "core/shared_part.hpp"
#include "nav/mesh/mesh_space.hpp"
#include "nav/space/grid_space.hpp"
#include "nav/space/level_shapes.hpp"
#include "nav/space/openings.hpp"

#include <array>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// A link that the game has added.
struct AddedLink {
    std::uint64_t key = 0;
    OffMeshLink link{};

    void fields(Archive& archive);
};

/// Who may take the links that have one Link::id.
struct LinkRule {
    std::uint32_t id = 0;
    AccessRule access{};

    void fields(Archive& archive) { archive(id, access); }
};

/// All that lies on top of a grid or a navmesh. Each list is in order of its keys or ids.
struct LevelEdits {
    explicit LevelEdits(std::pmr::memory_resource* memory)
        : shapes(memory), links(memory), rules(memory) {}

    void fields(Archive& archive);

    std::pmr::vector<LevelShape> shapes;
    std::pmr::vector<AddedLink> links;
    std::pmr::vector<LinkRule> rules;
};

/// The walkable spaces of one world: its navmesh, or its grid for each size of body, with the same
/// edits on top. Its members refer to each other, so it stays at one address.
class WalkableLevel {
public:
    /// The grid outlives it, and may be empty.
    WalkableLevel(const Grid& grid, std::pmr::memory_resource* memory);
    WalkableLevel(const WalkableLevel&) = delete;
    WalkableLevel& operator=(const WalkableLevel&) = delete;
    ~WalkableLevel() = default;

    /// Takes the polygons that the pathfinder now has, if it has any.
    void take_mesh_of(const Pathfinder& pathfinder) { set_mesh(pathfinder.polygons()); }
    void set_mesh(std::shared_ptr<const PolygonMesh> mesh);

    // After the grid has changed.
    void note_new_grid();
    void note_new_cell() { ++generation_; }

    /// Returns whether they differ from those that it had. If so, `revision` is the level's new
    /// one.
    bool apply(const LevelEdits& edits, std::uint64_t revision);

    Openings& openings() { return openings_; }
    const Openings& openings() const { return openings_; }

    /// It rises with every change, also one that a restore makes, and is not state.
    std::uint64_t generation() const { return generation_; }

    /// The generation in which its areas were last numbered anew.
    std::uint64_t numbered_at() const { return numbered_at_; }

    /// The navmesh, or else the grid for bodies of this many cells. Null if there is neither.
    const WalkableSpace* space_for(int size) const;

    /// Null unless there is a navmesh.
    const CarvedMesh* mesh() const { return carved_.mesh() != nullptr ? &carved_ : nullptr; }
    const MeshSpace& mesh_space() const { return mesh_space_; }
    const LevelShapes& shapes() const { return shapes_; }

    std::span<const OffMeshLink> baked_links() const;

    /// An error unless both ends are on the bare floor. There must be a space.
    Result<void> check_ends_of(const Link& link) const;

    /// Calls `visit(const OffMeshLink&, const AccessRule&)` for the mesh's links and the added
    /// ones.
    template <class Visit>
    void for_each_link(Visit visit) const {
        for (const OffMeshLink& link : baked_links()) {
            visit(link, access_to(link));
        }
        for (const AddedLink& added : edits_.links) {
            visit(added.link, access_to(added.link));
        }
    }

    /// No link costs less.
    float lowest_link_cost() const { return lowest_link_cost_; }

    /// Whether there is any shape or link. Without them, all bodies of one size walk alike.
    bool has_edits() const { return !shapes_.empty() || !edits_.links.empty(); }

    /// How often apply() has changed anything.
    std::uint64_t edit_count() const { return edit_count_; }

    bool asks_about_tags() const { return !asked_tags_.empty(); }

    /// Those of the tags that some door or link asks about.
    TagSet tags_that_matter(const TagSet& tags) const;

    void fields(Archive& archive);

private:
    AccessRule access_to(const OffMeshLink& link) const;
    bool update_shapes(GroundBox& opened);
    void update_summaries();

    const Grid& grid_;
    LevelEdits edits_;
    SharedPart shared_edits_;
    std::uint64_t edit_count_ = 0;
    Openings openings_;

    // These follow from the edits, the grid and the mesh.
    LevelShapes shapes_;
    CarvedMesh carved_;
    MeshSpace mesh_space_;
    std::array<std::optional<GridSpace>, Clearance::max_size> sized_; ///< Empty with no grid.
    std::uint64_t grid_frame_ = 0; ///< A hash of its size and its settings.
    std::uint64_t generation_ = 0;
    std::uint64_t numbered_at_ = 0;
    std::pmr::vector<Tag> asked_tags_; ///< In order.
    float lowest_link_cost_ = 1000;
};

} // namespace wits::detail
