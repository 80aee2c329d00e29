#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// Lines of bits that are read a word at a time. The lines before the first and after the last can
/// be read too, and are zero, as is everything beyond a line's ends.
class BitPlane {
public:
    /// How many bits of a word that is read are valid, after the first.
    static constexpr int span = 56;

    explicit BitPlane(std::pmr::memory_resource* memory) : bytes_(memory) {}

    /// Gives every bit of every line this value.
    void reset(int lines, int length, bool value = false);

    void set(int line, int place, bool value) {
        std::uint8_t& byte = bytes_[offset_of(line, place)];
        const unsigned bit = 1U << bit_of(place);
        byte = static_cast<std::uint8_t>(value ? byte | bit : byte & ~bit);
    }

    /// Small enough to stay in registers. It is valid until the next reset().
    struct Reader {
        const std::uint8_t* origin; ///< Of line 0.
        std::ptrdiff_t stride;

        /// The bit at `place` is the lowest, and the later ones are above it.
        std::uint64_t from(int line, int place) const {
            return word_at(line * stride + (place >> 3)) >> (place & 7);
        }

        /// The bit at `place` is the highest, and the earlier ones are below it.
        std::uint64_t up_to(int line, int place) const {
            return word_at(line * stride + (place >> 3) - 7) << (~place & 7);
        }

        std::uint64_t word_at(std::ptrdiff_t offset) const {
            std::uint64_t word = 0;
            std::memcpy(&word, origin + offset, sizeof word);
            return word;
        }
    };

    Reader reader() const {
        return {&bytes_[offset_of(0, 0)], static_cast<std::ptrdiff_t>(stride_)};
    }

private:
    static constexpr std::size_t padding = sizeof(std::uint64_t);

    static unsigned bit_of(int place) { return static_cast<unsigned>(place) % 8; }

    std::size_t offset_of(int line, int place) const {
        return static_cast<std::size_t>(line + 1) * stride_ + padding +
               static_cast<unsigned>(place) / 8;
    }

    std::pmr::vector<std::uint8_t> bytes_;
    std::size_t stride_ = 0;
};

} // namespace wits::detail
