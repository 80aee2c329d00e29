#pragma once

#include "nav/cost.hpp"
#include "nav/space/box_tree.hpp"
#include "nav/space/prism.hpp"
#include "nav/space/walkable_space.hpp"

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

inline bool admits(const AccessRule& access, const Traveler& traveler) {
    return traveler.passes_doors ||
           access.admits(traveler.tags != nullptr ? *traveler.tags : TagSet());
}

enum class ShapeKind : std::uint8_t {
    obstacle, ///< A wall segment is one too.
    solid,    ///< A solid entity that stays put.
    door,
    area, ///< It sets the cost of the floor, and stops nobody.
};
constexpr ShapeKind last_enumerator(ShapeKind /*any*/) { return ShapeKind::area; }

/// Something that lies on top of a grid or a navmesh, and changes where or at what cost it is
/// walked.
struct LevelShape {
    std::uint64_t key = 0; ///< Lists of shapes are in this order. Of two areas, the later counts.
    ShapeKind kind = ShapeKind::obstacle;
    Prism prism{};
    float cost = 1;      ///< For an area.
    AccessRule access{}; ///< For a door.

    bool stops(const Traveler& traveler) const {
        return kind == ShapeKind::obstacle ||
               (kind == ShapeKind::solid && !traveler.passes_solids) ||
               (kind == ShapeKind::door && !admits(access, traveler));
    }

    bool is_shut_door() const {
        return kind == ShapeKind::door && (access.is_locked || access.is_shut);
    }

    friend bool operator==(const LevelShape&, const LevelShape&) = default;

    void fields(Archive& archive) {
        archive(key, kind, prism, cost, access);
        archive.expect([&] { return is_valid_cost(cost); });
    }
};

/// The shapes of a level, indexed by where they are.
class LevelShapes {
public:
    explicit LevelShapes(std::pmr::memory_resource* memory)
        : shapes_(memory), boxes_(memory), hashes_(memory), tree_(memory) {}

    /// They are in order of their keys.
    void assign(std::span<const LevelShape> shapes);

    std::span<const LevelShape> all() const { return shapes_; }
    bool empty() const { return shapes_.empty(); }
    const BoxTree& tree() const { return tree_; }
    std::uint64_t hash_of(std::uint32_t shape) const { return hashes_[shape]; }

    /// Whether the shape of a solid entity has its center here, or nearly.
    bool has_solid_at(glm::vec2 point) const;

    bool has_shut_doors() const { return has_shut_doors_; }
    bool has_areas() const { return has_areas_; }
    float lowest_cost() const { return lowest_cost_; }

private:
    std::pmr::vector<LevelShape> shapes_;
    std::pmr::vector<GroundBox> boxes_;
    std::pmr::vector<std::uint64_t> hashes_;
    BoxTree tree_;
    bool has_shut_doors_ = false;
    bool has_areas_ = false;
    float lowest_cost_ = 1000;
};

} // namespace wits::detail
