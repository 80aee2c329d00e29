#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>
#include <wits/sense/sight.hpp>
#include <wits/world/world.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Looks under Sight::rays and Sight::reuse, for one observer. It allocates only when it is made.
///
/// When rays run short, the targets take turns, and one whose turn has not come stays as it was. It
/// remembers only clear lines, so its state tells nothing of what is hidden. It belongs to one
/// thread at a time.
class BudgetedSight {
public:
    /// `capacity` is how many clear lines it remembers.
    explicit BudgetedSight(std::size_t capacity,
                           std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    /// As wits::look(), among the nearest 256 targets in the cone. `now` is in seconds.
    std::span<Sighting> look(const World& world, EntityId observer, const Sight& sight, double now,
                             std::span<Sighting> room, std::size_t* rays = nullptr);

    void fields(Archive& archive);

private:
    struct Line {
        EntityId id;
        float exposure = 0;
        double time = 0;
        void fields(Archive& archive) { archive(id, exposure, time); }
    };

    std::pmr::vector<Line> lines_;
    std::size_t capacity_;
    std::uint32_t next_turn_ = 0; ///< The lowest index of an id that the next look starts with.
};

} // namespace wits::detail
