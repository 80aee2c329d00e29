#pragma once

#include <wits/nav/grid.hpp>
#include <wits/nav/path.hpp>

#include <memory>
#include <memory_resource>

namespace wits {

/// Finds long paths on a Grid many times as fast as a GridSearch, whatever the cells cost. In
/// return a path may cost a few percent more than the cheapest.
///
/// It keeps the ways across each tile of 32 x 32 cells that a search has been through, and works
/// out again only the tiles that have changed. It belongs to one thread at a time.
class GridHierarchy {
public:
    explicit GridHierarchy(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    GridHierarchy(GridHierarchy&&) noexcept = default;
    GridHierarchy& operator=(GridHierarchy&&) noexcept = default;
    GridHierarchy(const GridHierarchy&) = delete;
    GridHierarchy& operator=(const GridHierarchy&) = delete;
    ~GridHierarchy() = default;

    /// Works out now every tile that is new or has changed, so that no search has to.
    void prepare(const Grid& grid);

    /// Replaces the contents of `cells` with a path, both ends included, or with nothing. It gives
    /// `found` or `unreachable`.
    PathStatus find(const Grid& grid, Cell from, Cell to, CellList& cells);

    /// The sum of the last path's steps, in cells. Zero if there was none.
    double cost() const { return cost_; }

private:
    struct Parts;

    std::shared_ptr<Parts> parts_; ///< Its own, in the memory that it was given.
    double cost_ = 0;
};

} // namespace wits
