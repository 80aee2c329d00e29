#pragma once

#include <wits/world/world.hpp>

#include "nav/route/route.hpp"
#include "nav/space/box_tree.hpp"
#include "nav/space/walkable_space.hpp"

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Sound fits through any gap, and passes doors and solid things.
inline constexpr Traveler sound_traveler{.passes_solids = true, .passes_doors = true};

/// The shortest chains of areas from one source toward some listeners. What a shut door costs
/// differs between listeners, so it keeps a chain for each number of doors. A polygon may be long,
/// so it also keeps one for each gate into that. It holds only scratch.
class SoundFlood {
public:
    static constexpr std::uint32_t most_doors = 3;

    /// A flood ends here, which is a square of about 250 cells a side.
    static constexpr std::size_t most_nodes = 65'536;

    explicit SoundFlood(std::pmr::memory_resource* memory)
        : nodes_(memory), table_(memory), open_(memory), goals_(memory) {}

    void reserve(std::size_t nodes);

    /// Spreads until it has reached each of `listeners` past no shut door, or no way to one can be
    /// within `longest`. The world must have a walkable space. Returns how many areas it expanded.
    std::size_t run(const World& world, const Place& source, std::span<const Place> listeners,
                    float longest);

    /// Replaces `gates` with the chain from the source to a place. Returns false if none was found
    /// that passes just this many shut doors on its way into that area.
    bool chain_to(const Place& end, std::uint32_t doors,
                  std::pmr::vector<Route::Gate>& gates) const;

private:
    static constexpr std::uint32_t no_node = UINT32_MAX;

    struct Node {
        Route::Gate gate;
        glm::vec3 entry; ///< Where the chain passes the gate.
        float length;
        std::uint32_t doors;
        std::uint32_t parent;
        std::uint32_t next_alike = no_node; ///< With the same area and doors.
        std::uint32_t slot = 0;             ///< In `table_`.
        bool is_closed = false;
    };

    struct Goal {
        Place place;
        float length; ///< Of the shortest chain so far that passes no shut door.
    };

    struct Open {
        float estimate;
        std::uint32_t node;

        /// For a heap with the lowest estimate on top.
        friend bool operator<(const Open& a, const Open& b) {
            return a.estimate != b.estimate ? a.estimate > b.estimate : a.node < b.node;
        }
    };

    void begin(const World& world, std::span<const Place> listeners, float longest);
    void expand(const World& world, std::uint32_t index);
    void offer(Node node);
    void note_arrival(const Node& node);
    std::uint32_t slot_of(AreaId area, std::uint32_t doors) const;
    void resize_table(std::size_t nodes);

    std::pmr::vector<Node> nodes_;
    std::pmr::vector<std::uint32_t> table_; ///< The newest node of each area and number of doors.
    std::pmr::vector<Open> open_;
    std::pmr::vector<Goal> goals_; ///< In order of their areas.
    GroundBox goal_bounds_;
    float longest_ = 0;
    UpAxis up_ = UpAxis::z;
};

} // namespace wits::detail
