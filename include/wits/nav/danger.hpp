#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/ground.hpp>
#include <wits/core/result.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wits {

/// A round patch of ground that paths should keep out of.
struct Danger {
    glm::vec3 center{0};
    float radius = 0;
    float cost = 10; ///< Added to the floor's cost at the center, up to 1000. It is 0 at the rim.

    /// The cost summed over the length of a line.
    float cost_along(glm::vec3 from, glm::vec3 to, UpAxis up) const;

    void fields(Archive& archive) { archive(center, radius, cost); }
};

/// The sum of a few dangers, which a search adds to the costs of a grid without changing it.
class DangerField {
public:
    static constexpr std::size_t capacity = 8;

    Result<void> add(const Danger& danger);
    std::span<const Danger> dangers() const { return {dangers_.data(), size_}; }
    bool empty() const { return size_ == 0; }

    float cost_at(glm::vec3 point, UpAxis up) const;

    /// The cost summed over the length of a line.
    float cost_along(glm::vec3 from, glm::vec3 to, UpAxis up) const;

    void fields(Archive& archive);

private:
    std::array<Danger, capacity> dangers_{};
    std::uint32_t size_ = 0;
};

} // namespace wits
