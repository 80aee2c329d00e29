#pragma once

#include <wits/core/archive.hpp>
#include <wits/memory/settings.hpp>
#include <wits/memory/tracks.hpp>
#include <wits/nav/detail/floor_lattice.hpp>
#include <wits/sense/observer.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits {

/// Where a lost target may be. The chance spreads over the floor that the target can walk on,
/// mostly straight on, and is cleared wherever the observer looks. It allocates only when it is
/// made. It belongs to one thread at a time.
///
/// It keeps a chance for each of some spots. On a grid they are the cells. On a navmesh they lie
/// about a body's width apart, on every floor.
class BeliefMap {
public:
    /// One place where the target may be.
    struct Spot {
        glm::vec3 position{0};
        float chance = 0;
    };

    /// One of several who search together.
    struct Searcher {
        const Observer* observer = nullptr; ///< It must have sight, and a body in the world.
        bool is_searching = true;           ///< Otherwise the others need not keep out of its way.
        std::optional<glm::vec3> goal{};    ///< The place that it is to look at next.
    };

    /// The settings must be valid.
    explicit BeliefMap(const Belief& settings,
                       std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Call it after each look, with the track of the lost target, or null if there is none. It
    /// starts afresh whenever that track is newer.
    void update(const Observer& observer, const Track* lost);

    /// The same for a group. What any of them sees is cleared, and each is given a goal away from
    /// those of the others. `now` is on the clock that the track's time is on.
    void update(std::span<Searcher> group, const Track* lost, double now);

    /// The default id while it has no belief.
    EntityId subject() const { return subject_; }

    /// The chances of all spots sum to 1, unless the observer has looked everywhere.
    std::size_t spot_count() const { return subject_ ? floor_.count : 0; }
    Spot spot(std::size_t index) const;

    /// The same for a cell of the world's grid.
    float chance_at(Cell cell) const;

    /// The place to look next: likely, near, and not given up for a slightly better one. Empty once
    /// the observer has looked everywhere.
    std::optional<glm::vec3> best_spot() const { return best_spot_; }

    void fields(Archive& archive);

private:
    /// By heading, and last for a target that has stopped.
    using Chances = std::array<float, 5>;

    /// The spots that the chance has reached so far.
    struct Floor {
        std::pmr::vector<detail::LatticeSpot> spots; ///< The first `count` are in use.
        std::uint32_t count = 0;
        std::optional<std::uint64_t> revision{}; ///< Of the level that they were placed on.

        void fields(Archive& archive);
    };

    int side() const { return static_cast<int>(settings_.side); }
    bool covers(Cell cell) const;
    bool start(const World& world, const detail::Traveler& target, const Track& lost);
    void place_spots(const World& world, const detail::Traveler& target);
    void take_links(const World& world, const detail::Traveler& target,
                    detail::FloorLattice& lattice);
    void spread(detail::FloorLattice& lattice, float stopping);
    void spread_from(detail::FloorLattice& lattice, std::uint16_t spot, float stopping);
    void clear_what_is_seen(const Observer& observer, const Track& lost, std::uint16_t own_spot);
    void normalize();
    void measure_distances(std::uint16_t from);
    void choose_goals(std::span<Searcher> group, const detail::FloorLattice& lattice,
                      const detail::Traveler& target);
    std::uint16_t choose_spot(const Searcher& searcher, glm::vec3 position, float spacing) const;

    Belief settings_;
    EntityId subject_{};
    double seen_at_ = 0;
    double spread_until_ = 0;
    Cell corner_{}; ///< Of the square that the spots lie in.
    Floor floor_;
    std::pmr::vector<Chances> chances_; ///< By spot.
    std::optional<glm::vec3> best_spot_;

    // Scratch for one call.
    std::pmr::vector<Chances> next_;
    std::pmr::vector<std::uint16_t> buckets_;
    std::pmr::vector<std::uint16_t> distances_;
    std::pmr::vector<std::uint16_t> from_goals_; ///< The steps from the nearest goal of another.
    std::pmr::vector<std::uint16_t> queue_;
};

} // namespace wits
