#pragma once

#include "nav/space/walkable_space.hpp"

#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// The floor that a formation walks on. With no space, all of it is open.
struct FormationGround {
    const WalkableSpace* space = nullptr;
    Traveler traveler{};
    UpAxis up = UpAxis::z;

    /// The end of a straight walk by an offset, or empty if something is in the way.
    std::optional<Place> walk(const Place& from, glm::vec2 offset) const;

    /// As far along the same as it gets.
    Place slide(const Place& from, glm::vec2 offset) const;
};

/// The way that a leader has come. A formation is laid along this, and not round the leader's
/// facing. So it bends round corners, and a leader who turns on the spot moves nobody.
class Trail {
public:
    struct Point {
        Place place{};
        glm::vec2 heading{1, 0}; ///< The way that the leader went there.
    };

    explicit Trail(std::pmr::memory_resource* memory) : places_(memory) {}

    bool empty() const { return places_.empty(); }
    void reserve(std::size_t strides) { places_.reserve(strides); }
    void clear() { places_.clear(); }
    void start(const Place& place, glm::vec2 heading);

    /// Notes where the leader now is, at every `stride`, and keeps `length` of its way. Returns
    /// whether it has turned back, in which case the trail starts anew.
    bool follow(const Place& place, float stride, float length, UpAxis up);

    /// `behind` is below zero for a point ahead of the leader. Beyond its ends, it runs straight
    /// on.
    Point point_at(const FormationGround& ground, float behind) const;

    void fields(Archive& archive) { archive(places_, head_, heading_); }

private:
    std::pmr::vector<Place> places_; ///< The oldest first.
    Place head_;                     ///< The leader's own place.
    glm::vec2 heading_{1, 0};
};

} // namespace wits::detail
