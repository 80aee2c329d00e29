#pragma once

#include <wits/core/archive.hpp>
#include <wits/nav/grid.hpp>
#include <wits/sense/sight.hpp>
#include <wits/world/world.hpp>

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// One observer's own copy of a grid. It starts all open, and fills in as the observer sees it.
/// It takes six bytes a cell, and allocates only in reset().
class MapMemory {
public:
    explicit MapMemory(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : grid_(memory), marks_(memory) {}

    /// Forgets all, and takes the size and the place of the true grid.
    void reset(const Grid& truth);

    /// Learns the cells within a distance, whichever way it faces.
    void touch(const Grid& truth, glm::vec3 position, float distance);

    /// Learns the cells in the central cone of its sight, up to 64 cells away. Returns how many
    /// rays that took.
    std::size_t look(const Grid& truth, const World& world, const Sight& sight, const Entity& body);

    /// For when it knows of no way: takes each wall that it learned of before the last settle() as
    /// passable at a high cost, until it sees it again. Returns whether there was any.
    bool doubt();

    /// Believes again in the walls that it still doubts.
    void settle();

    const Grid& grid() const { return grid_; }

    /// It counts every change to the grid.
    std::uint64_t revision() const { return revision_; }
    void note_change() { ++revision_; }

    void fields(Archive& archive);

private:
    enum class Mark : std::uint8_t { old, fresh, doubted };
    friend constexpr Mark last_enumerator(Mark /*any*/) { return Mark::doubted; }

    /// Calls `visit(cell, offset)` for each cell near a point that it has wrong. The offset is from
    /// there to a point just outside the cell.
    template <class Visit>
    void for_each_error(const Grid& truth, glm::vec3 position, float distance, Visit visit) const;
    void learn(const Grid& truth, Cell cell);
    Mark& mark_of(Cell cell);

    Grid grid_;
    std::pmr::vector<Mark> marks_;
    std::uint64_t revision_ = 0;
    bool has_marks_ = false;
};

} // namespace wits::detail
