#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>

#include "sense/eye.hpp"

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Looks under Sight::rays and Sight::reuse, for one observer.
///
/// When rays run short, the targets take turns, and one whose turn has not come stays as it was. It
/// remembers only clear lines, so its state tells nothing of what is hidden. It belongs to one
/// thread at a time.
class BudgetedSight {
public:
    explicit BudgetedSight(std::pmr::memory_resource* memory) : lines_(memory) {}

    /// As look_at_all(). `now` is in seconds.
    void look(const Eye& eye, EntityId observer, double now, std::pmr::vector<Sighting>& seen);

    void fields(Archive& archive);

private:
    struct Line {
        EntityId id;
        float exposure = 0;
        double time = 0;
        void fields(Archive& archive) { archive(id, exposure, time); }
    };

    std::pmr::vector<Line> lines_;
    std::uint32_t next_turn_ = 0; ///< The lowest index of an id that the next look starts with.
};

} // namespace wits::detail
