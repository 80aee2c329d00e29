#pragma once

#include "nav/hierarchy/area_regions.hpp"
#include "nav/hierarchy/hierarchy.hpp"
#include "nav/space/walkable_level.hpp"

#include <cstdint>
#include <list>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// Where one kind of traveler can get to on a level: the links that it may take, which areas are
/// connected for it, and its ways across each tile. It follows from the level alone, so it is no
/// part of a snapshot.
class Network {
public:
    /// All travelers of one kind have the same ways open to them.
    struct Kind {
        int size = 1; ///< In cells.
        float radius = 0;
        TagSet tags{};

        static Kind of(const WalkableLevel& level, int size, const Traveler& traveler);
        friend bool operator==(const Kind&, const Kind&) = default;
        void fields(Archive& archive) { archive(size, radius, tags); }
    };

    explicit Network(std::pmr::memory_resource* memory)
        : links_(memory), regions_(memory), hierarchy_(Stepping::straightened, memory) {}

    /// Catches up with a level, which must have a space for this size.
    void update(const WalkableLevel& level, const Kind& kind);

    const Kind& kind() const { return kind_; }
    std::uint64_t kind_hash() const { return kind_hash_; }
    TiledLevel tiles() const { return {*space_, {kind_.radius, &kind_.tags}, links_, generation_}; }

    const PlacedLinks& links() const { return links_; }
    AreaRegions& regions() { return regions_; }
    Hierarchy& hierarchy() { return hierarchy_; }

    /// False if no way leads from one to the other. Past a one-way link, and between two very
    /// large regions, only a search can tell.
    bool may_connect(AreaId from, AreaId to) { return regions_.may_connect(tiles(), from, to); }

    bool are_in_one_patch(AreaId a, AreaId b) {
        return a.tile == b.tile && regions_.patch_of(tiles(), a) == regions_.patch_of(tiles(), b);
    }

private:
    void place_links(const WalkableLevel& level);

    Kind kind_;
    std::uint64_t kind_hash_ = 0;
    const WalkableSpace* space_ = nullptr;
    std::uint64_t generation_ = 0; ///< The level's, when it last caught up.
    PlacedLinks links_;
    AreaRegions regions_;
    Hierarchy hierarchy_;
};

/// The networks of the kinds of traveler that have lately asked for a path.
class Networks {
public:
    explicit Networks(std::pmr::memory_resource* memory) : entries_(memory) {}

    /// It is valid until the next call.
    Network& find(const WalkableLevel& level, const Network::Kind& kind);

private:
    struct Entry {
        explicit Entry(std::pmr::memory_resource* memory) : network(memory) {}

        Network network;
        std::uint64_t used_at = 0;
    };

    std::pmr::list<Entry> entries_;
    std::uint64_t uses_ = 0;
};

} // namespace wits::detail
