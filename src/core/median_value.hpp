#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace wits::detail {

/// Finds a typical one of many lengths, which a few unusual ones do not affect.
class MedianValue {
public:
    /// It is not negative.
    void add(float value) {
        Octave& octave = octaves_[(std::bit_cast<std::uint32_t>(value) >> 23U) % octaves_.size()];
        ++octave.count;
        octave.largest = std::max(octave.largest, value);
        ++count_;
    }

    /// The largest of those that lie between the same powers of two as the median, or 0.
    float value() const {
        std::size_t below = 0;
        for (const Octave& octave : octaves_) {
            below += octave.count;
            if (2 * below > count_) {
                return octave.largest;
            }
        }
        return 0;
    }

private:
    struct Octave {
        std::uint32_t count = 0;
        float largest = 0;
    };

    std::array<Octave, 256> octaves_{};
    std::size_t count_ = 0;
};

} // namespace wits::detail
