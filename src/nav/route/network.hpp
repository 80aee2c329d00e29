#pragma once

#include "nav/route/area_regions.hpp"
#include "nav/space/walkable_level.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// A link in one direction, with its ends on the floor.
struct PlacedLink {
    Link link{}; ///< As an agent's intent shows it.
    Place from{};
    Place to{};
    float cost = 1; ///< Of a unit of its length.
    std::uint32_t index = 0;
};

/// Where one kind of traveler can get to on a level: the links that it may take, and which areas
/// are connected for it. It follows from the level alone, so it is no part of a snapshot.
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
        : by_start_(memory), by_end_(memory), pairs_(memory), regions_(memory) {}

    /// Catches up with a level, which must have a space for this size.
    void update(const WalkableLevel& level, const Kind& kind);

    const Kind& kind() const { return kind_; }

    /// False if no way leads from one to the other. Past a one-way link, only a search can tell.
    bool may_connect(AreaId from, AreaId to) const { return regions_.are_connected(from, to); }

    bool has_links() const { return !by_start_.empty(); }
    std::span<const PlacedLink> links_from(AreaId area) const;
    std::span<const PlacedLink> links_to(AreaId area) const;

    /// No link costs less.
    float lowest_link_cost() const { return lowest_link_cost_; }

private:
    void place_links(const WalkableLevel& level, const WalkableSpace& space);

    Kind kind_;
    std::pmr::vector<PlacedLink> by_start_;
    std::pmr::vector<PlacedLink> by_end_;
    std::pmr::vector<AreaRegions::AreaPair> pairs_; ///< Scratch.
    float lowest_link_cost_ = 1000;
    AreaRegions regions_;
};

/// The networks of the kinds of traveler that have lately asked for a path.
class Networks {
public:
    explicit Networks(std::pmr::memory_resource* memory) : memory_(memory), entries_(memory) {}

    /// It is valid until the next call. `revision` counts the level's changes.
    const Network& find(const WalkableLevel& level, std::uint64_t revision,
                        const Network::Kind& kind);

    /// After a restore, a revision may stand for another level than it did.
    void doubt_all();

private:
    struct Entry {
        Network network;
        std::optional<std::uint64_t> revision{};
        std::uint64_t used_at = 0;
    };

    std::pmr::memory_resource* memory_;
    std::pmr::vector<Entry> entries_;
    std::uint64_t uses_ = 0;
};

} // namespace wits::detail
