#pragma once

#include <wits/nav/grid.hpp>

#include "core/shared_part.hpp"

#include <memory>

namespace wits::detail {

/// What a SharedPart is for other fields, for a grid. Its copies are made of blocks, so snapshots
/// on either side of a change still share all blocks but one.
class SharedGrid {
public:
    /// Returns whether the grid has been overwritten.
    bool visit(Archive& archive, Grid& grid);

private:
    struct Copy;

    std::shared_ptr<const Copy> copy_of(const Grid& grid, const SnapshotShelf& shelf) const;
    static void overwrite(Grid& grid, const Copy& copy);

    std::shared_ptr<const Copy> latest_; ///< The one that was last made or restored.
};

} // namespace wits::detail
