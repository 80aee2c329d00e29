#pragma once

// The search and the shared field that agents use on any level. Each runs over areas, except on a
// plain grid. There, jump point search takes far fewer steps, and a FlowField far less memory.

#include <wits/nav/flow_field.hpp>
#include <wits/nav/grid_search.hpp>

#include "nav/route/area_search.hpp"

#include <cstddef>
#include <memory_resource>

namespace wits::detail {

/// One way from a start to a goal, or as near to it as possible. It never runs out of room.
class RouteSearch {
public:
    /// It reserves room for up to `nodes`, and allocates more for a search that needs it.
    RouteSearch(std::size_t nodes, std::pmr::memory_resource* memory)
        : room_(nodes), cells_({nodes, memory, true}), areas_(memory), path_(memory) {}

    /// Allocates now what a search on this ground would otherwise.
    void reserve(const RouteGround& ground);

    void start(const RouteGround& ground, const RouteQuery& query);

    /// Returns the work that it did, which is about `budget` at most.
    std::size_t advance(const RouteGround& ground, std::size_t budget);

    bool has_ended() const;

    /// For a search that has ended. Returns whether the route leads to the query's goal.
    bool trace(const RouteGround& ground, Route& route);

    void fields(Archive& archive);

private:
    std::size_t room_;
    bool uses_cells_ = false;
    Place from_;
    Place to_;
    GridSearch cells_;
    AreaSearch areas_;
    CellList path_; ///< Scratch.
};

/// The ways from everywhere to one goal, grown outward only as far as someone needs.
class RouteField {
public:
    explicit RouteField(std::pmr::memory_resource* memory)
        : cells_(memory), areas_(memory), path_(memory) {}

    void reserve(const RouteGround& ground);
    void start(const RouteGround& ground, const Place& goal, const DangerField& dangers);

    /// Returns the work that it did, which is about `budget` at most.
    std::size_t advance(const RouteGround& ground, std::size_t budget);

    bool is_complete() const;
    bool covers(const Place& place) const;

    /// For a start that it covers, and a goal in the same area as its own.
    void trace(const RouteGround& ground, const Place& start, const Place& goal, Route& route);

    /// Null unless it is of a plain grid of moderate size.
    const FlowField* flow_field() const { return uses_cells_ ? &cells_ : nullptr; }

    void fields(Archive& archive);

private:
    bool uses_cells_ = false;
    FlowField cells_;
    AreaSearch areas_;
    CellList path_; ///< Scratch.
};

} // namespace wits::detail
