#pragma once

#include <wits/search/detail/open_list.hpp>

#include "nav/route/danger_zones.hpp"
#include "nav/route/route.hpp"

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// A* over the areas and links of any WalkableSpace, resumable under a budget. It grows as it must,
/// and so never gives up. It belongs to one thread at a time.
///
/// Polygons can be large, so a node holds the point at which the way enters its area: the one that
/// is most nearly on the line to the goal. A GraphSearch has no room for that. For the same reason
/// a ring of further nodes surrounds each danger, or no way could bend within a polygon.
class AreaSearch {
public:
    explicit AreaSearch(std::pmr::memory_resource* memory)
        : ring_(memory), nodes_(memory), table_(memory), open_(memory) {}

    void reserve(std::size_t nodes);

    void start(const RouteGround& ground, const RouteQuery& query);

    /// Starts Dijkstra's search outward from `goal`, against the direction of travel.
    void start_field(const RouteGround& ground, const Place& goal, const DangerField& dangers);

    /// Does about `budget` units of work, and returns how many. If the level changes in between,
    /// the route may lead through what is now shut.
    std::size_t advance(const RouteGround& ground, std::size_t budget);

    /// It is `searching`, `found` or `partial`.
    PathStatus status() const;

    /// For a search that has ended.
    void trace(const RouteGround& ground, Route& route) const;

    // For a field.
    bool covers(AreaId area) const;
    void trace_from(const Place& start, Route& route) const;

    void fields(Archive& archive);

private:
    /// Tells apart the nodes of one area. Those of the ring count from 1.
    static constexpr std::uint32_t entrance = 0;
    static constexpr std::uint32_t first_side_entrance = 512;
    static constexpr std::uint32_t first_link = 1024;
    static constexpr std::uint32_t at_goal = UINT32_MAX;
    static constexpr std::uint32_t no_node = UINT32_MAX;

    struct Node {
        Place place{};
        std::uint32_t stop = entrance;
        glm::vec3 left{0}; ///< Of the gate that it was entered by, or the start of its link.
        glm::vec3 right{0};
        std::uint32_t link_id = 0;
        std::uint32_t parent = 0;
        float cost = 0;
        float priority = 0;
        bool is_closed = false;

        bool is_link() const { return stop >= first_link && stop != at_goal; }
        void fields(Archive& archive) {
            archive(place, stop, left, right, link_id, parent, cost, priority, is_closed);
        }
    };

    class Expansion;

    void begin(const RouteGround& ground, const RouteQuery& query, bool is_field);
    void offer(const Node& node);
    std::size_t slot_of(AreaId area, std::uint32_t stop) const;
    void rebuild_index();
    std::uint32_t nearest_to_goal(const RouteGround& ground) const;
    Route::Gate gate_of(const Node& node) const;

    RouteQuery query_;
    bool is_field_ = false;
    std::uint32_t found_ = no_node;
    std::pmr::vector<Place> ring_; ///< A fixed number for each danger. Some may be nowhere.
    std::pmr::vector<Node> nodes_; ///< In order of discovery.

    // These follow from the nodes.
    std::pmr::vector<std::uint32_t> table_; ///< A hash table of them.
    OpenList<float> open_;
    std::size_t open_count_ = 0;
};

} // namespace wits::detail
