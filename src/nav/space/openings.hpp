#pragma once

#include <wits/core/archive.hpp>

#include "nav/space/box_tree.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace wits::detail {

/// Where a level has lately become easier to cross, as when a door was unlocked or a crate was
/// destroyed. Walkers test these to learn whether a shorter way may have opened.
class Openings {
public:
    static GroundBox everywhere() { return GroundBox::around({0, 0}, math::largest_input); }

    /// `revision` is the level's, once it has this opening. Those of one revision share a box, and
    /// so do the two oldest when there is no room, so none is ever forgotten.
    void add(const GroundBox& box, std::uint64_t revision) {
        if (latest_.back().revision != revision) {
            latest_[1].include(latest_[0].box);
            std::shift_left(latest_.begin(), latest_.end(), 1);
            latest_.back() = {revision};
        }
        latest_.back().include(box);
    }

    /// Whether a way between two points that is shorter than `length` could lead through an opening
    /// that came after `revision`.
    bool may_shorten(std::uint64_t revision, glm::vec2 from, glm::vec2 to, float length) const {
        return std::any_of(latest_.begin(), latest_.end(), [&](const Opening& each) {
            return each.revision > revision &&
                   std::max(each.box.distance_to(from) + each.box.distance_to(to),
                            length2(to - from)) < length;
        });
    }

    void fields(Archive& archive) {
        for (Opening& each : latest_) {
            archive(each.revision, each.box.low, each.box.high);
        }
    }

private:
    struct Opening {
        std::uint64_t revision = 0;
        GroundBox box{};

        void include(const GroundBox& other) {
            if (other.low.x <= other.high.x) {
                box.include(other.low);
                box.include(other.high);
            }
        }
    };

    std::array<Opening, 8> latest_{}; ///< The oldest first.
};

} // namespace wits::detail
