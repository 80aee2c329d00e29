#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace wits::detail {

/// Counts the places at which a line passes through surfaces, up to 16. Where two walls or two
/// polygons meet, the line touches both, and that counts once.
class Crossings {
public:
    /// `share` is how far along the line it is, from 0 to 1.
    void add(float share) {
        const auto is_same_place = [&](float other) { return std::abs(other - share) < 1e-3F; };
        if (count_ < shares_.size() &&
            std::none_of(shares_.data(), shares_.data() + count_, is_same_place)) {
            shares_[count_++] = share;
        }
    }

    std::size_t count() const { return count_; }

private:
    std::array<float, 16> shares_{};
    std::size_t count_ = 0;
};

} // namespace wits::detail
