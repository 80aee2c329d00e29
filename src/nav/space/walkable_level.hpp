#pragma once

#include <wits/nav/clearance.hpp>
#include <wits/nav/pathfinder.hpp>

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
    void note_new_cell(Cell cell);

    /// Returns whether they differ from those that it had. If so, `revision` is the level's new
    /// one.
    bool apply(const LevelEdits& edits, std::uint64_t revision);

    Openings& openings() { return openings_; }
    const Openings& openings() const { return openings_; }

    /// Gets ready for bodies that take up this many cells.
    void add_size(int size);
    bool has_size(int size) const { return sized_[index_of(size)].has_value(); }

    /// The grid for a size that was added.
    const Grid& grid_for(int size) const;

    /// The navmesh, or else the grid for a size that was added. It is null if there is neither.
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
    struct SizedGrid {
        SizedGrid(const Grid& floor, int size, const LevelShapes& shapes,
                  std::pmr::memory_resource* memory)
            : clearance(size, memory),
              space(size > 1 ? clearance.grid() : floor, floor, size, shapes) {}

        Clearance clearance; ///< It stays empty for size 1.
        GridSpace space;
    };

    static std::size_t index_of(int size) { return static_cast<std::size_t>(size - 1); }
    AccessRule access_to(const OffMeshLink& link) const;
    bool update_shapes(GroundBox& opened);
    void update_summaries();

    const Grid& grid_;
    std::pmr::memory_resource* memory_;
    LevelEdits edits_;
    std::uint64_t edit_count_ = 0;
    Openings openings_;

    // These follow from the edits, the grid and the mesh.
    LevelShapes shapes_;
    CarvedMesh carved_;
    MeshSpace mesh_space_;
    std::array<std::optional<SizedGrid>, Clearance::max_size> sized_;
    std::pmr::vector<Tag> asked_tags_; ///< In order.
    float lowest_link_cost_ = 1000;
};

} // namespace wits::detail
