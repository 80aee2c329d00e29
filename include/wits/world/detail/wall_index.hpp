#pragma once

#include <wits/core/ground.hpp>
#include <wits/world/wall.hpp>

#include <array>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

struct LineFan;

/// A square of bins that wraps around, for walls of like length.
struct WallLayer {
    std::size_t bin_at(std::int64_t column, std::int64_t row) const {
        const std::uint32_t mask = side - 1;
        return first_bin + (static_cast<std::uint32_t>(row) & mask) * side +
               (static_cast<std::uint32_t>(column) & mask);
    }

    double bins_per_unit = 1;
    std::uint32_t side = 1; ///< A power of two.
    std::uint32_t first_bin = 0;
    double longest = 0; ///< No wall in it is longer.
};

/// Walls sorted into square bins, so that a ray tests only those along its way. Long walls have
/// larger bins of their own.
class WallIndex {
public:
    WallIndex(UpAxis up, std::pmr::memory_resource* memory);

    static bool are_valid(std::span<const Wall> walls);

    void assign(std::span<const Wall> walls);
    std::span<const Wall> walls() const { return walls_; }

    /// Whether the line touches a wall. The same in both directions.
    bool blocks(glm::vec3 from, glm::vec3 to, bool can_pass_over) const;

    /// How many walls a line of sight passes through. Those that it meets at one point count once.
    std::size_t count_crossed(glm::vec3 from, glm::vec3 to) const;

    bool has_low_walls() const { return has_low_walls_; }

    /// Which of the lines of sight, given as a bit each, no wall blocks.
    std::uint64_t find_clear(const LineFan& fan, std::uint64_t lines) const;

    /// Lists, as far as there is room, the walls within range and some beyond. One may repeat.
    std::size_t find_near(glm::vec3 position, float range, std::span<std::uint32_t> found) const;

    void fields(Archive& archive);

private:
    /// A wall in a bin, on the ground.
    struct Member {
        std::array<float, 4> box{}; ///< Its low corner, and then its high corner negated.
        glm::vec2 from{0};
        glm::vec2 to{0};
        std::uint32_t wall = 0;
        bool is_low = false;
        /// 1 if the bin to the left has it too, and 2 if the one above does.
        std::uint8_t repeats = 0;
    };

    std::size_t list_members_in(glm::vec2 low, glm::vec2 high, std::span<std::uint32_t> list) const;

    double length_of(const Wall& wall) const;
    double crowding_in(const WallLayer& layer);
    double fitting_bin_size();
    void sort_into_bins();
    void fill_bins(std::size_t bins);

    /// Calls `visit(member)` for those in the bins near a line, until it returns true.
    template <class Visit>
    bool any_member(glm::vec3 from, glm::vec3 to, float range, Visit visit) const;

    UpAxis up_;
    std::pmr::vector<Wall> walls_;
    std::pmr::vector<std::uint32_t> bin_starts_; ///< Into members_, with one more for the end.
    std::pmr::vector<Member> members_;
    std::pmr::vector<WallLayer> layers_;
    bool has_low_walls_ = false;
};

} // namespace wits::detail
