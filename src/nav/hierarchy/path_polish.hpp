#pragma once

#include <wits/nav/grid.hpp>

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Takes out the kinks that portals leave in a path of cells. It sweeps a short line of cells along
/// the path, and keeps the cheapest way to each, so it needs no heap. It holds only scratch.
class PathPolisher {
public:
    explicit PathPolisher(std::pmr::memory_resource* memory) : steps_(memory) {}

    /// The new path has the same ends, and never costs more. Returns its cost, in cells.
    double polish(const Grid& grid, CellList& cells);

private:
    class Sweep;

    /// The last step of a way.
    struct Step {
        Cell cell;
        std::uint32_t previous = 0;
    };

    std::pmr::vector<Step> steps_;
};

} // namespace wits::detail
