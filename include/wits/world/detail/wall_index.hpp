#pragma once

#include <wits/core/ground.hpp>
#include <wits/world/wall.hpp>

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

/// Walls sorted into square bins, so that a ray tests only those along its way.
class WallIndex {
public:
    WallIndex(UpAxis up, std::pmr::memory_resource* memory)
        : up_(up), walls_(memory), bin_starts_(memory), members_(memory) {}

    void assign(std::span<const Wall> walls);
    std::span<const Wall> walls() const { return walls_; }

    /// Whether the line touches a wall. The same in both directions.
    bool blocks(glm::vec3 from, glm::vec3 to) const;

    void fields(Archive& archive);

private:
    void fit_bins();
    void fill_bins();

    /// Calls `visit(bin)` along a line until it returns true.
    template <class Visit>
    bool any_bin(glm::vec3 from, glm::vec3 to, Visit visit) const;

    UpAxis up_;
    std::pmr::vector<Wall> walls_;
    std::pmr::vector<std::uint32_t> bin_starts_; ///< Into members_, with one more for the end.
    std::pmr::vector<std::uint32_t> members_;
    glm::dvec2 corner_{0};
    double bin_size_ = 1;
    int side_ = 0;
};

} // namespace wits::detail
