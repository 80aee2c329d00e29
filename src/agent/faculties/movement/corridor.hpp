#pragma once

#include <wits/nav/path.hpp>

#include "agent/faculties/movement/placement.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace wits::detail {

/// The way ahead of one walker, which it mends at both ends as the body and the goal move.
///
/// It is kept as the corners of straight legs, and not as a list of areas. Corners outlast a
/// polygon that is cut anew, there are few of them even on a fine grid, and the host's Pathfinder
/// can give them too. What always holds is that each leg could be walked when it was last tested.
/// A corner is left behind only when the next can be walked to, so no body cuts into a wall.
class Corridor {
public:
    /// How the body stands to its way.
    enum class Fit : std::uint8_t {
        kept,
        strayed, ///< The way still serves, but a better one may start from here.
        lost,
    };

    /// What a test of all the legs found.
    struct Inspection {
        std::size_t open_legs = 0; ///< Before the first that is shut.
        float highest_cost = 0;    ///< Of a unit of length, on those.
    };

    Corridor(std::uint32_t max_corners, UpAxis up, std::pmr::memory_resource* memory);

    /// `corners` holds from one to max_corners().
    void assign(glm::vec3 start, std::span<const glm::vec3> corners);
    void clear();

    /// Keeps the first `legs`, which is at least one.
    void cut_after(std::size_t legs);

    /// For a first leg that is blocked: keeps only an open part of it, if that is worth walking.
    bool shorten_first_leg(const Level& level, const Walker& walker);

    /// Lets the last leg pass through solid entities, since the goal is within one.
    void let_end_in_solid() { ends_in_solid_ = true; }

    bool empty() const { return corners_.empty(); }
    std::size_t max_corners() const { return max_corners_; }
    std::span<const glm::vec3> ahead() const { return std::span(corners_).subspan(next_); }

    // All of these need a way.

    /// Call it once in each update, before aim(). `stride` is about the length of the next step.
    Fit mend_start(const Level& level, const Placement& body, const DangerField& dangers,
                   float stride, float dt);

    /// Returns false if the way cannot simply be bent or lengthened to the new end.
    bool mend_end(const Level& level, const Walker& walker, glm::vec3 end);

    Inspection inspect(const Level& level, const Walker& walker) const;

    /// The point to head for in a step of this length. It is nearer than that only at a corner
    /// which cannot be cut, or at the end.
    glm::vec3 aim(const Level& level, const Walker& walker, float stride) const;

    bool is_finding_way_back() const { return way_back_.has_value(); }
    bool is_on_last_leg() const { return leg_.is_last; }
    float to_corner(const Walker& walker) const { return walker.distance_to(leg_.end); }
    float way_left(const Walker& walker) const { return to_corner(walker) + leg_.way_beyond; }

    /// How much of the speed at the next corner leads off the way after it, from 0 to 1.
    float sharpness() const { return leg_.sharpness; }

    void fields(Archive& archive);

private:
    /// What most steps need of the corners, which they then need not load.
    struct Leg {
        glm::vec3 end{0};
        float way_beyond = 0;
        float sharpness = 0;
        bool is_last = true;
    };

    /// The traveler for the leg that leads to a corner.
    Traveler traveler_to(std::size_t corner, const Level& level) const;

    void start_leg(glm::vec3 from);
    void note_leg();
    bool may_pass_corner(const Level& level, const Walker& walker, const DangerField& dangers,
                         float stride, bool looks_far) const;
    bool is_shortcut(const Level& level, const Walker& walker, const DangerField& dangers,
                     const StraightWalk& direct) const;
    std::optional<glm::vec3> cheaper_way_back(const Level& level, const Walker& walker,
                                              const StraightWalk& direct) const;
    Fit check_leg(const Level& level, const Placement& body);
    float distance_from(glm::vec3 start, const Walker& walker) const;

    Leg leg_;
    glm::vec3 leg_start_{0};
    glm::vec3 anchor_{0}; ///< The last place from which the next corner could be walked to.
    std::optional<glm::vec3> way_back_; ///< Onto the leg, for a body that is behind a wall.
    float seconds_since_look_ = 0;      ///< For a shortcut far ahead.
    std::uint32_t next_ = 0;
    bool ends_in_solid_ = false;
    UpAxis up_;
    std::uint32_t max_corners_;
    Waypoints corners_;
};

} // namespace wits::detail
