#include "agent/faculties/movement/corridor.hpp"

#include <wits/core/detail/inside_archive.hpp>

#include "nav/route/danger_zones.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

constexpr float seconds_between_looks = 0.5F;

// In units of Walker::scale().
constexpr float on_the_line = 1.0F / 16;
constexpr float at_a_corner = 4;
constexpr float far_off_the_line = 6;

} // namespace

Corridor::Corridor(std::uint32_t max_corners, UpAxis up, std::pmr::memory_resource* memory)
    : up_(up), max_corners_(max_corners), corners_(memory) {
    corners_.reserve(max_corners);
}

void Corridor::assign(glm::vec3 start, std::span<const glm::vec3> corners) {
    clear();
    corners_.assign(corners.begin(), corners.end());
    start_leg(start);
}

void Corridor::clear() {
    corners_.clear();
    next_ = 0;
    ends_in_solid_ = false;
    seconds_since_look_ = 0;
    start_leg(glm::vec3(0));
}

void Corridor::cut_after(std::size_t legs) {
    corners_.resize(next_ + legs);
    ends_in_solid_ = false;
    note_leg();
}

void Corridor::start_leg(glm::vec3 from) {
    leg_start_ = anchor_ = from;
    way_back_.reset();
    note_leg();
}

/// Call it after any change to the corners, or to which is next. A bend on a navmesh is often
/// several corners close together, so the sharpness goes by the way a little further on.
void Corridor::note_leg() {
    const std::span<const glm::vec3> left = ahead();
    leg_ = {.end = left.empty() ? glm::vec3(0) : left.front(), .is_last = left.size() <= 1};
    const glm::vec2 inward = to_ground(leg_.end - leg_start_, up_);
    glm::vec2 outward = inward;
    for (std::size_t i = 1; i < left.size(); ++i) {
        if (leg_.way_beyond <= length2(inward) / 8) {
            outward = to_ground(left[i] - left[i - 1], up_);
        }
        leg_.way_beyond += ground_distance(left[i - 1], left[i], up_);
    }
    leg_.sharpness =
        dot2(inward, outward) < 0 ? 1 : std::abs(cross2(direction2(inward), direction2(outward)));
}

Traveler Corridor::traveler_to(std::size_t corner, const Level& level) const {
    return ends_in_solid_ && corner + 1 == corners_.size() ? level.traveler.through_solids()
                                                           : level.traveler;
}

float Corridor::distance_from(glm::vec3 start, const Walker& walker) const {
    return distance_to_segment2(to_ground(walker.foot(), up_), to_ground(start, up_),
                                to_ground(leg_.end, up_));
}

Corridor::Fit Corridor::mend_start(const Level& level, const Placement& body,
                                   const DangerField& dangers, float stride, float dt) {
    seconds_since_look_ += dt;
    const bool looks_far = seconds_since_look_ >= seconds_between_looks;
    seconds_since_look_ = looks_far ? 0 : seconds_since_look_;
    const Walker& walker = body.walker();
    while (!leg_.is_last && !body.has_jumped() &&
           may_pass_corner(level, walker, dangers, stride, looks_far)) {
        const glm::vec3 passed = corners_[next_++];
        // From right at the corner, the leg was not tested, and may be open only from the corner.
        const bool is_tested =
            walker.place && walker.distance_to(passed) > on_the_line * walker.scale();
        start_leg(is_tested ? walker.place.point : passed);
    }
    return check_leg(level, body);
}

bool Corridor::may_pass_corner(const Level& level, const Walker& walker, const DangerField& dangers,
                               float stride, bool looks_far) const {
    const float distance = to_corner(walker);
    if (distance <= on_the_line * walker.scale()) {
        return true;
    }
    if (!looks_far && distance > std::max(at_a_corner * walker.scale(), 2 * stride)) {
        return false;
    }
    const bool is_past = dot2(to_ground(walker.position - leg_.end, up_),
                              to_ground(leg_.end - leg_start_, up_)) >= 0;
    if (!walker.place || level.space() == nullptr) {
        return distance <= walker.radius / 4 || is_past;
    }
    // The way to a goal within a solid leads round the others first.
    const bool is_there = distance <= std::max(walker.scale() / 2, 1.1F * stride);
    const Traveler traveler = is_there ? traveler_to(next_ + 1, level) : level.traveler;
    const glm::vec3 after = corners_[next_ + 1];
    const StraightWalk direct = level.space()->walk(
        walker.place, after, traveler, is_there || is_past ? Margin::reduced : Margin::full);
    return level.space()->ends_at(direct, after) &&
           (is_there || is_shortcut(level, walker, dangers, direct));
}

/// Whether walking straight to the corner after the next costs no more than going by the next.
bool Corridor::is_shortcut(const Level& level, const Walker& walker, const DangerField& dangers,
                           const StraightWalk& direct) const {
    const WalkableSpace& space = *level.space();
    if (dangers.empty() && space.measures().has_even_cost) {
        return true;
    }
    const glm::vec3 after = corners_[next_ + 1];
    const StraightWalk first = space.walk(walker.place, leg_.end, level.traveler, Margin::none);
    if (!first.end) {
        return true;
    }
    const StraightWalk second = space.walk(first.end, after, level.traveler, Margin::none);
    const DangerZones zones(dangers, space);
    return !second.end ||
           direct.cost + zones.cost_along(walker.place.point, after) <=
               1.001F * (first.cost + second.cost + zones.cost_along(walker.place.point, leg_.end) +
                         zones.cost_along(leg_.end, after));
}

/// A body that keeps to its line needs no test. One that has slipped behind a wall steps back onto
/// the line, and only one that cannot needs a new way.
Corridor::Fit Corridor::check_leg(const Level& level, const Placement& body) {
    const Walker& walker = body.walker();
    const float off_anchor = distance_from(anchor_, walker);
    if (!body.has_jumped() && !body.is_hindered() && !way_back_ &&
        off_anchor <= 4 * on_the_line * walker.scale()) {
        return Fit::kept;
    }
    way_back_.reset();
    if (!walker.place || level.space() == nullptr) {
        if (body.has_jumped()) {
            return Fit::lost;
        }
        return level.space() == nullptr && off_anchor > walker.scale() ? Fit::strayed : Fit::kept;
    }
    const auto leads_to = [&](glm::vec3 point) {
        return level.space()->leads_to(walker.place, point, traveler_to(next_, level),
                                       Margin::none);
    };
    const bool is_far_off = distance_from(leg_start_, walker) > far_off_the_line * walker.scale();
    const Fit fit = is_far_off || body.has_jumped() ? Fit::strayed : Fit::kept;
    const StraightWalk direct =
        level.space()->walk(walker.place, leg_.end, traveler_to(next_, level), Margin::none);
    if (level.space()->ends_at(direct, leg_.end)) {
        anchor_ = walker.place.point;
        way_back_ = cheaper_way_back(level, walker, direct);
        return fit;
    }
    if (body.has_jumped()) {
        return Fit::lost;
    }
    const glm::vec2 line = to_ground(leg_.end - anchor_, up_);
    const float abreast = share_along(to_ground(walker.place.point, up_), to_ground(anchor_, up_),
                                      to_ground(leg_.end, up_));
    for (const float onward : {2.0F, 0.5F, 0.0F}) {
        const float share = abreast + onward * walker.scale() / std::max(length2(line), 1e-18F);
        const glm::vec3 point =
            at_height(math::advance(anchor_, leg_.end - anchor_, std::min(share, 1.0F)),
                      height_of(walker.place.point, up_), up_);
        if (walker.distance_to(point) > on_the_line * walker.scale() / 32 && leads_to(point)) {
            way_back_ = point;
            return off_anchor > 3 * walker.scale() ? Fit::strayed : fit;
        }
    }
    // On the line itself, a new way would be the same. Only rounding can be in the way.
    return off_anchor <= on_the_line * walker.scale() / 4 ? Fit::kept : Fit::lost;
}

/// A body that was pushed off a road would otherwise walk beside it, all the way to a far corner.
std::optional<glm::vec3> Corridor::cheaper_way_back(const Level& level, const Walker& walker,
                                                    const StraightWalk& direct) const {
    const WalkableSpace& space = *level.space();
    const float length = ground_distance(leg_start_, leg_.end, up_);
    const float ahead = 4 * (distance_from(leg_start_, walker) + walker.scale());
    if (space.measures().has_even_cost || direct.highest_cost <= space.measures().lowest_cost ||
        std::min(length, to_corner(walker)) < 4 * ahead) {
        return std::nullopt;
    }
    const float abreast = share_along(to_ground(walker.foot(), up_), to_ground(leg_start_, up_),
                                      to_ground(leg_.end, up_));
    const glm::vec3 point =
        math::advance(leg_start_, leg_.end - leg_start_, std::min(abreast + ahead / length, 1.0F));
    const StraightWalk back = space.walk(walker.place, point, level.traveler, Margin::none);
    const StraightWalk onward =
        back.end ? space.walk(back.end, leg_.end, level.traveler, Margin::none) : StraightWalk{};
    return onward.end && 1.03F * (back.cost + onward.cost) < direct.cost
               ? std::optional(back.end.point)
               : std::nullopt;
}

bool Corridor::shorten_first_leg(const Level& level, const Walker& walker) {
    for (const float share : {0.5F, 0.25F, 0.125F, 0.0625F}) {
        if (!walker.place || share * to_corner(walker) <= 8 * walker.scale()) {
            break;
        }
        const glm::vec3 point = math::advance(walker.foot(), leg_.end - walker.foot(), share);
        if (const Place end =
                level.space()->walk(walker.place, point, level.traveler, Margin::none).end) {
            assign(walker.foot(), {&end.point, 1});
            return true;
        }
    }
    return false;
}

bool Corridor::mend_end(const Level& level, const Walker& walker, glm::vec3 end) {
    const WalkableSpace& space = *level.space();
    const auto leads_there_from = [&](const Place& from) {
        return from && space.leads_to(from, end, level.traveler, Margin::reduced);
    };
    const auto place_of = [&](std::size_t corner) {
        return space.floor_under(corners_[corner], level.traveler, {});
    };
    if (ends_in_solid_) {
        return false;
    }
    if (leads_there_from(leg_.is_last ? walker.place : place_of(corners_.size() - 2))) {
        corners_.back() = end;
        if (leg_.is_last) {
            start_leg(walker.place.point);
        }
    } else if (ahead().size() < max_corners_ && leads_there_from(place_of(corners_.size() - 1))) {
        corners_.erase(corners_.begin(),
                       corners_.begin() + static_cast<std::ptrdiff_t>(std::exchange(next_, 0)));
        corners_.push_back(end);
    } else {
        return false;
    }
    note_leg();
    return true;
}

/// A body that is off the floor has no first leg to test. One that is finding its way back has it
/// from where it will rejoin the line.
Corridor::Inspection Corridor::inspect(const Level& level, const Walker& walker) const {
    const WalkableSpace& space = *level.space();
    Inspection found;
    Place from =
        way_back_ ? space.floor_under(*way_back_, level.traveler, walker.place) : walker.place;
    for (std::size_t corner = next_; corner < corners_.size(); ++corner, ++found.open_legs) {
        const Traveler traveler = traveler_to(corner, level);
        const StraightWalk walked =
            from ? space.walk(from, corners_[corner], traveler, Margin::none)
                 : StraightWalk{space.floor_under(corners_[corner], traveler, {})};
        if (!space.ends_at(walked, corners_[corner])) {
            break;
        }
        found.highest_cost = std::max(found.highest_cost, walked.highest_cost);
        from = walked.end;
    }
    return found;
}

glm::vec3 Corridor::aim(const Level& level, const Walker& walker, float stride) const {
    constexpr std::size_t most_corners_a_step = 8;
    if (way_back_) {
        return *way_back_;
    }
    glm::vec3 aim = leg_.end;
    float left = stride - to_corner(walker);
    const std::size_t end = std::min<std::size_t>(corners_.size(), next_ + most_corners_a_step);
    for (std::size_t corner = next_ + 1; left > 0 && corner < end; ++corner) {
        const float length = ground_distance(aim, corners_[corner], up_);
        const glm::vec3 further = length <= left
                                      ? corners_[corner]
                                      : math::advance(aim, corners_[corner] - aim, left / length);
        const bool can_cut =
            walker.place && level.space() != nullptr
                ? level.space()->leads_to(walker.place, further, traveler_to(corner, level),
                                          Margin::reduced)
                : stride <= walker.scale() / 2;
        // A body that has overshot the corner could otherwise aim at where it stands.
        if (!can_cut || walker.distance_to(further) < to_corner(walker)) {
            // A corner lies on the border of two polygons. A host that moves its bodies with Detour
            // finds such a point in neither, so the step ends a hair further on.
            const float hair = std::min(on_the_line * walker.scale() / 8 / length, 0.5F);
            return length > 0 ? math::advance(aim, corners_[corner] - aim, hair) : aim;
        }
        aim = further;
        left -= length;
    }
    return aim;
}

void Corridor::fields(Archive& archive) {
    inside(archive).plain(corners_, next_, leg_start_, anchor_, way_back_, seconds_since_look_,
                          ends_in_solid_);
    const bool is_sound = archive.expect([&] {
        return corners_.size() <= max_corners_ && next_ < std::max<std::size_t>(corners_.size(), 1);
    });
    if (archive.is_reading() && is_sound) {
        note_leg();
    }
}

} // namespace wits::detail
