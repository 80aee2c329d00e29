#include "sense/sound_spread.hpp"

#include <wits/core/functions.hpp>

#include "sense/obstruction.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

/// The floor beneath a point, or the nearest that no wall hides from it. A grid has no heights, so
/// there the test is level.
Place floor_for_sound(const World& world, glm::vec3 point) {
    const WalkableSpace& space = *inside(world).space_for(1);
    if (const Place beneath = space.standing_place(point, sound_traveler)) {
        return beneath;
    }
    const Place nearest =
        space.nearest_place(point, point, sound_traveler, [](AreaId /*any*/) { return true; });
    const UpAxis up = world.settings().up;
    const WalkableSpace::Measures level = space.measures();
    const glm::vec3 above = level.has_heights ? lifted(nearest.point, level.headroom / 2, up)
                                              : at_height(nearest.point, height_of(point, up), up);
    return nearest && !world.is_blocked({above, point}) ? nearest : Place{};
}

float bend_between(glm::vec3 before, glm::vec3 after, UpAxis up) {
    const glm::vec2 a = to_ground(before, up);
    const glm::vec2 b = to_ground(after, up);
    return std::abs(math::atan2(cross2(a, b), dot2(a, b)));
}

} // namespace

void SoundSpread::reserve() {
    constexpr std::size_t usual_gates = 256;
    flood_.reserve(2048);
    straightener_.reserve(usual_gates);
    places_.reserve(64);
    gates_.reserve(usual_gates);
    corners_.reserve(usual_gates);
}

void SoundSpread::spread(const World& world, glm::vec3 source, std::span<const glm::vec3> feet,
                         float longest) {
    source_ = source;
    places_.clear();
    for (const glm::vec3 position : feet) {
        places_.push_back(floor_for_sound(world, position));
    }
    const std::size_t areas = flood_.run(world, floor_for_sound(world, source), places_, longest);
    work_ += 1 + feet.size() + areas * inside(world).space_for(1)->measures().step_work;
}

SoundWay SoundSpread::loudest_way(const Ears& ears, const SoundWay& direct) {
    const Place end = floor_for_sound(ears.world(), ears.feet());
    SoundWay loudest = direct;
    for (doors_ = 0; end && doors_ <= SoundFlood::most_doors; ++doors_) {
        if (flood_.chain_to(end, doors_, gates_)) {
            const SoundWay way = way_through_gates(ears);
            loudest = is_louder(way, loudest) ? way : loudest;
        }
    }
    return loudest;
}

SoundWay SoundSpread::way_through_gates(const Ears& ears) {
    const World& world = ears.world();
    const WalkableSpace& space = *inside(world).space_for(1);
    const UpAxis up = world.settings().up;
    const std::span<const Place> points = straightener_.pull_taut(space, gates_);
    const auto corner = [&](std::size_t i) {
        const glm::vec3 point = points[corners_[i]].point;
        return space.measures().has_heights ? point
                                            : at_height(point, height_of(ears.feet(), up), up);
    };
    find_corners(world, points);
    // Sound passes over a table that the floor leads round, so the listener hears it from the
    // farthest corner that is in the open.
    while (corners_.size() > 3 && ears.has_open_line_to(corner(corners_.size() - 3), work_)) {
        corners_.erase(corners_.end() - 2);
    }

    const std::size_t last = corners_.size() - 1;
    SoundWay way{.heard_from = last > 1 ? corner(last - 1) : source_};
    for (std::size_t i = 1; i <= last; ++i) {
        way.length += math::distance(corner(i - 1), corner(i));
        way.bend +=
            i < last ? bend_between(corner(i) - corner(i - 1), corner(i + 1) - corner(i), up) : 0;
        for (std::size_t doors = count_shut_doors(world, corner(i - 1), corner(i)); doors > 0;
             --doors) {
            way.transmission *= ears.door_transmission();
        }
    }
    // The source and the ears lie above the floor, and perhaps beside it.
    const float beside = ground_distance(source_, corner(0), up);
    const float above =
        height_of(source_ - corner(0), up) - height_of(ears.position() - corner(last), up);
    way.length =
        std::max(length2({way.length + beside, above}), math::distance(source_, ears.position()));
    return way;
}

/// A short cut must not lead through a shut door that the chain goes round.
bool SoundSpread::can_pass(const World& world, const Place& from, const Place& to) {
    ++work_;
    return inside(world).space_for(1)->leads_to(from, to.point, sound_traveler, Margin::none) &&
           count_shut_doors(world, from.point, to.point) <= doors_;
}

/// On a grid the taut way still has a point in each cell. This leaves out those that a straight
/// line can pass.
void SoundSpread::find_corners(const World& world, std::span<const Place> points) {
    corners_.assign(1, 0);
    for (std::size_t i = 2; i < points.size(); ++i) {
        if (!can_pass(world, points[corners_.back()], points[i])) {
            corners_.push_back(i - 1);
        }
    }
    corners_.push_back(points.size() - 1);
    for (std::size_t corner = corners_.size() - 2; corner > 0; --corner) {
        if (can_pass(world, points[corners_[corner - 1]], points[corners_[corner + 1]])) {
            corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(corner));
        } else {
            tighten_corner(world, points, corner);
        }
    }
}

/// A line through a doorway reaches on into the next room, so a corner is first found too late.
/// This moves it back to where the way is shortest, which is at the door frame.
void SoundSpread::tighten_corner(const World& world, std::span<const Place> points,
                                 std::size_t corner) {
    const Place& before = points[corners_[corner - 1]];
    const Place& after = points[corners_[corner + 1]];
    const auto length_by = [&](std::size_t i) {
        return math::distance(before.point, points[i].point) +
               math::distance(points[i].point, after.point);
    };
    for (std::size_t i = corners_[corner]; --i > corners_[corner - 1];) {
        if (length_by(i) < 1.0001F * length_by(corners_[corner]) &&
            can_pass(world, points[i], after) && can_pass(world, before, points[i])) {
            corners_[corner] = i;
        }
    }
}

} // namespace wits::detail
