#include "agent/faculties/avoidance/traffic.hpp"

#include "agent/faculties/movement/movement_faculty.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {
namespace {

/// Seconds for which a role lasts after the publish that last gave it.
constexpr float role_time = 0.5F;

/// It bounds the work of one jam. The rest of a larger one is settled as jams of its own.
constexpr std::size_t most_movers = 64;

constexpr std::size_t most_near = 12;

/// A body with this many others within six radii is in a throng.
constexpr std::size_t least_throng = 6;

/// Whether a body that has stepped aside can walk on without coming back into the other's lane.
bool leads_clear_of(const Lane& own, const Lane& other) {
    const float touching = own.radius + other.radius;
    const std::array steps{0.0F, 1.0F, 2.0F, 4.0F};
    return std::all_of(steps.begin(), steps.end(), [&](float ahead) {
        return other.position_of(own.onward(0, ahead * touching)).aside >= 1.1F * touching;
    });
}

} // namespace

void Traffic::begin(std::span<AgentState* const> members, const World& world) {
    members_ = members;
    world_ = &world;
    jammed_.clear();
    // The crowd has room for every agent, while the members vary from tick to tick.
    jammed_.reserve(crowd_.bodies_.capacity());
    claimed_.reserve(crowd_.bodies_.capacity());
    movers_.reserve(members.empty() ? 0 : most_movers + most_near);
}

void Traffic::add_jammed(const AgentState& agent) {
    jammed_.push_back(navigator_of(agent).avoider().place());
}

void Traffic::settle() {
    if (jammed_.empty()) {
        return;
    }
    claimed_.assign(members_.size(), Claim::none);
    std::sort(jammed_.begin(), jammed_.end(),
              [&](std::uint32_t a, std::uint32_t b) { return outranks(a, b); });
    for (const std::uint32_t place : jammed_) {
        navigator_at(place).right_of_way().blockage = 0;
        note_company(place);
        if (claimed_[place] == Claim::none && !navigator_at(place).right_of_way().yield) {
            clear_way_for(place);
        }
    }
}

bool Traffic::is_in_throng(std::uint32_t place) const {
    std::array<std::uint32_t, least_throng> places{};
    return find_near(place, 3, places) == least_throng;
}

Navigator& Traffic::navigator_at(std::uint32_t place) const {
    return navigator_of(*members_[place]);
}

bool Traffic::outranks(std::uint32_t a, std::uint32_t b) const {
    const auto rank = [&](std::uint32_t place) {
        const RightOfWay& standing = navigator_at(place).right_of_way();
        return std::tuple(standing.gave_up_at, -crowd_.bodies_[place].priority, standing.set_out_at,
                          place);
    };
    return rank(a) < rank(b);
}

/// It has one point only for a body that is going nowhere.
Lane Traffic::lane_of(std::uint32_t place) const {
    Navigator& navigator = navigator_at(place);
    const Walker& walker = navigator.walker();
    Lane lane{.radius = walker.radius};
    lane.add(to_ground(walker.position, walker.up));
    for (const glm::vec3 corner : navigator.course().corridor().ahead()) {
        if (!lane.is_full()) {
            lane.add(to_ground(corner, walker.up));
        }
    }
    if (const glm::vec3 heading = navigator.preferred_velocity();
        lane.count == 1 && heading != glm::vec3(0)) {
        lane.add(lane.points[0] + direction2(to_ground(heading, walker.up)) * (8 * walker.radius));
    }
    return lane;
}

float Traffic::stride_of(std::uint32_t place) const {
    Navigator& navigator = navigator_at(place);
    return math::length(navigator.preferred_velocity()) * navigator.right_of_way().step_time;
}

std::size_t Traffic::find_near(std::uint32_t place, float radii,
                               std::span<std::uint32_t> places) const {
    const float range = radii * (crowd_.bodies_[place].radius + crowd_.largest_radii_[0]);
    const std::size_t count = crowd_.find_neighbors(place, range, places);
    for (std::uint32_t& found : places.first(count)) {
        found = crowd_.index_.ids()[found].index;
    }
    return count;
}

/// One that is already making way stays in the way, further off, until the mover has passed.
bool Traffic::is_in_way(const Mover& mover, std::uint32_t other, bool is_making_way) const {
    Navigator& navigator = navigator_at(mover.place);
    const CrowdBody& body = crowd_.bodies_[other];
    const float touching = mover.lane.radius + body.radius;
    const glm::vec2 ground = to_ground(body.position, navigator.walker().up);
    const Lane::Position position = mover.lane.position_of(ground);
    const float apart = length2(ground - mover.lane.points[0]);
    // Two that are wedged side by side in a doorway are each in the other's way.
    if (navigator.right_of_way().is_held_up && apart < 1.12F * touching &&
        position.along > -touching / 4) {
        return true;
    }
    const float stride = stride_of(mover.place);
    const bool is_ahead = is_making_way ? position.along > -touching / 4 &&
                                              position.along < 3.5F * touching + stride &&
                                              position.aside < 2.5F * touching
                                        : position.along > touching / 10 &&
                                              apart < 1.8F * touching + stride &&
                                              position.aside < 1.1F * touching;
    if (!is_ahead || apart < 1.2F * touching || is_making_way) {
        return is_ahead;
    }
    const Entity& entity = *world_->view().find(members_[mover.place]->id);
    return is_on_same_side(*world_, navigator.level_in(*world_, entity), navigator.walker(),
                           body.position);
}

/// A group that is sent to one point settles round it, and does not drive its own members off.
bool Traffic::shares_goal(std::uint32_t place, std::uint32_t other) const {
    const glm::vec3* goal = navigator_at(place).trip().goal();
    const Trip& trip = navigator_at(other).trip();
    const Walker& walker = navigator_at(other).walker();
    const auto is_the_goal = [&](const glm::vec3* point) {
        return point != nullptr && math::distance(*point, *goal) <= walker.radius;
    };
    return goal != nullptr &&
           (is_the_goal(navigator_at(other).resting_at()) ||
            (is_the_goal(trip.goal()) && walker.distance_to(*goal) <= 4 * walker.radius));
}

/// One that waits its turn among other walkers is not stuck, even if that takes long.
void Traffic::note_company(std::uint32_t place) {
    Navigator& navigator = navigator_at(place);
    const float patience = navigator.settings().patience;
    if (navigator.right_of_way().waiting_time > patience) {
        return;
    }
    std::array<std::uint32_t, most_near> places{};
    for (const std::uint32_t other : std::span(places).first(find_near(place, 3, places))) {
        if (other < members_.size() && navigator_at(other).trip().goal() != nullptr) {
            navigator.right_of_way().waiting_time = 2 * patience;
        }
    }
}

void Traffic::clear_way_for(std::uint32_t place) {
    Navigator& navigator = navigator_at(place);
    RightOfWay& standing = navigator.right_of_way();
    const CrowdBody& body = crowd_.bodies_[place];
    leads_in_throng_ = is_in_throng(place);
    if (leads_in_throng_ && standing.leading_time == 0 &&
        math::length(body.velocity) > 0.1F * math::length(body.wish)) {
        return; // It still creeps on.
    }
    movers_.assign(1, {place, 0, lane_of(place)});
    if (movers_.front().lane.count < 2) {
        return;
    }
    claimed_[place] = Claim::moving;
    Outcome outcome{.is_advancing = !standing.is_held_up};
    for (std::uint32_t index = 0; index < movers_.size() && movers_.size() <= most_movers;
         ++index) {
        if (movers_[index].lane.count > 1) {
            claim_blockers(index, outcome);
        }
    }
    const float hopelessness = outcome.is_clearing ? 0.2F : 1;
    standing.blockage = outcome.is_advancing ? 0 : hopelessness;
    standing.pressing_time = standing.is_held_up ? 2 * role_time : standing.pressing_time;
    if (standing.blocked_time >= navigator.settings().patience / 2) {
        give_up_lead(navigator, outcome);
    }
}

/// Those that made way for it go their own ways again, and now outrank it.
void Traffic::give_up_lead(Navigator& navigator, const Outcome& outcome) {
    for (const Mover& mover : movers_) {
        navigator_at(mover.place).right_of_way().yield.reset();
    }
    RightOfWay& standing = navigator.right_of_way();
    standing.blocked_time = 0;
    standing.leading_time = 0;
    standing.gave_up_at = world_->view().ticks();
    if (outcome.obstruction) {
        const CrowdBody& body = crowd_.bodies_[*outcome.obstruction];
        const Walker& walker = navigator.walker();
        const float touching = body.radius + walker.scale();
        // It covers the way ahead too, or the cheapest way out would be the gap beside the body.
        const glm::vec2 ahead = movers_.front().lane.onward(0, touching);
        const glm::vec2 shift = (ahead - to_ground(body.position, walker.up)) / 2.0F;
        navigator.course().avoid(
            {body.position + from_ground(shift, walker.up), 1.5F * touching, 1000});
    }
}

/// An agent that the host does not update never counts down an order to make way, and never moves.
bool Traffic::is_paused(std::uint32_t place) const {
    const std::optional<RightOfWay::Yield>& order = navigator_at(place).right_of_way().yield;
    return claimed_[place] == Claim::none && order && order->seconds_left == role_time;
}

void Traffic::claim_blockers(std::uint32_t index, Outcome& outcome) {
    const Mover mover = movers_[index];
    const bool leads = mover.leader == index;
    const EntityId leader = members_[movers_[mover.leader].place]->id;
    std::array<std::uint32_t, most_near> places{};
    for (const std::uint32_t other : std::span(places).first(find_near(mover.place, 4, places))) {
        if (other >= members_.size() || is_paused(other)) {
            if (index == 0 && is_in_way(mover, other, false)) {
                outcome.obstruction = other;
            }
            continue;
        }
        Navigator& navigator = navigator_at(other);
        const RightOfWay& standing = navigator.right_of_way();
        const bool is_making_way = leads && standing.yield && standing.yield->to == leader;
        const bool is_free =
            claimed_[other] == Claim::none || (claimed_[other] == Claim::parked && !leads);
        if (!is_free || navigator.is_on_link() || !is_in_way(mover, other, is_making_way) ||
            shares_goal(movers_[mover.leader].place, other)) {
            continue;
        }
        interrupt_glide(*members_[other], *world_);
        const Mover theirs{other, static_cast<std::uint32_t>(movers_.size()), lane_of(other)};
        const bool is_going = theirs.lane.count > 1;
        if (is_going && is_making_way && leads_clear_of(theirs.lane, mover.lane)) {
            navigator.right_of_way().yield.reset();
            continue;
        }
        if (is_going && !is_making_way &&
            dot2(theirs.lane.direction(), mover.lane.direction()) > 0 &&
            !is_in_way(theirs, mover.place, false) && leads) {
            join_queue(theirs, outcome);
        } else if (!standing.yield && may_stay(theirs, mover, leads)) {
            continue;
        } else {
            send_to_refuge(other, index, outcome);
        }
        if (leads) {
            navigator_at(mover.place).right_of_way().leading_time = role_time;
        }
    }
}

/// Whether one that is in a mover's way is spared from making way. In a throng nearly all are
/// slowed, and making way for each would keep more from their goals than it helped. So it is strict
/// only where few are involved, and where they could otherwise dance round each other for ever.
bool Traffic::may_stay(const Mover& other, const Mover& mover, bool leads) const {
    if (leads_in_throng_ && !leads && !navigator_at(mover.place).right_of_way().is_held_up) {
        return true; // The mover only steps aside, and is getting there.
    }
    // A walker that is not jammed will soon be gone. One of a higher rank will claim the leader,
    // unless it finds a way past.
    const bool gets_on = leads_in_throng_ && !navigator_at(other.place).right_of_way().is_jammed();
    return other.lane.count > 1 && (gets_on || outranks(other.place, movers_.front().place));
}

/// For a body that is ahead and going the same way. It goes first too.
void Traffic::join_queue(const Mover& mover, Outcome& outcome) {
    RightOfWay& standing = navigator_at(mover.place).right_of_way();
    claimed_[mover.place] = Claim::moving;
    standing.yield.reset();
    outcome.is_advancing = outcome.is_advancing || !standing.is_held_up;
    if (standing.is_held_up || standing.leading_time > 0) {
        movers_.push_back(mover);
    }
}

void Traffic::send_to_refuge(std::uint32_t place, std::uint32_t pusher, Outcome& outcome) {
    Navigator& navigator = navigator_at(place);
    const Walker& walker = navigator.walker();
    std::array<std::uint32_t, most_near> places{};
    std::array<Bystander, most_near> bystanders{};
    const std::size_t count = find_near(place, 3, places);
    for (std::size_t i = 0; i < count; ++i) {
        const CrowdBody& body = crowd_.bodies_[places[i]];
        bystanders[i] = {to_ground(body.position, walker.up), body.radius,
                         places[i] < members_.size() && claimed_[places[i]] != Claim::moving};
    }
    const std::uint32_t leader = movers_[pusher].leader;
    const Level level = navigator.level_in(*world_, *world_->view().find(members_[place]->id));
    RightOfWay& standing = navigator.right_of_way();
    const glm::vec3 refuge =
        RefugeFinder(*world_, level, walker, std::span(bystanders).first(count))
            .find(movers_[leader].lane, movers_[pusher].lane,
                  standing.yield ? std::optional(standing.yield->refuge) : std::nullopt);
    const bool has_way_to_go = walker.distance_to(refuge) > walker.scale() / 4;
    outcome.is_clearing = outcome.is_clearing || (walker.distance_to(refuge) > walker.scale() &&
                                                  standing.yield && !standing.is_held_up);
    claimed_[place] = has_way_to_go ? Claim::moving : Claim::parked;
    standing.yield = {members_[movers_[leader].place]->id, refuge, role_time};
    standing.leading_time = 0;
    Lane lane{.radius = walker.radius};
    lane.add(to_ground(walker.position, walker.up));
    if (has_way_to_go) {
        lane.add(to_ground(refuge, walker.up));
    }
    movers_.push_back({place, leader, lane});
}

} // namespace wits::detail
