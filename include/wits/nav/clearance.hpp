#pragma once

#include <wits/nav/grid.hpp>

#include <memory_resource>

namespace wits {

/// A grid as it is for a unit that is several cells wide. Every search and field works on it. Any
/// number of threads may read it at once.
class Clearance {
public:
    static constexpr int max_size = 8;

    /// The size, from 1 to max_size, of a round body.
    static int size_for(float radius, const GridSettings& settings);

    /// For a square of `size` cells a side, from 1 to max_size.
    explicit Clearance(int size,
                       std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// Starts over from a grid.
    void reset(const Grid& source);

    /// Catches up with a change to one cell of that grid.
    void update(const Grid& source, Cell changed);

    int size() const { return size_; }

    /// A cell stands for the square that has the source's cell as its low corner, and its center
    /// is the square's. It is walkable if all of the square is, and has the highest cost among its
    /// cells.
    const Grid& grid() const { return grid_; }

private:
    void refresh(const Grid& source, Cell first, Cell last);

    int size_;
    Grid grid_;
};

} // namespace wits
