#include "agent/faculties/squad/formation_keeper.hpp"

#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/simulation/agent_table.hpp"

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

/// Seconds for which a follower stays in single file after its own place was last blocked.
constexpr double single_file_time = 0.4;

/// The largest formation whose places are chosen for the least walking. That takes cubic time.
constexpr std::size_t most_placed_optimally = 64;

Place place_of_body(const AgentState& agent, const Entity& body) {
    const Navigator* navigator = agent.states.find<MovementFaculty>();
    return navigator != nullptr && navigator->walker().place ? navigator->walker().place
                                                             : Place{body.position};
}

} // namespace

/// One squad's march in one publish.
struct FormationKeeper::Outlook {
    const Publish& publish;
    const Formation& formation;
    const Trail& trail;
    FormationGround ground;
    bool asks_host;
    glm::vec3 leader_at;
    float speed; ///< The leader's.

    glm::vec2 sideways(const Trail::Point& point, float across) const {
        return left_of(point.heading) * (ground.up == UpAxis::z ? -across : across);
    }

    /// A follower that is ahead of its place waits for that to come, and so never walks back
    /// round a leader who has turned. One that is to join a file waits where it is, or all would
    /// crowd onto one point of the leader's way.
    FormationPlace place_for(const AgentState& follower, const Place& goal, glm::vec2 heading,
                             bool is_in_file = false) const {
        const Entity& body = publish.agents.body_of(follower);
        const Place from = place_of_body(follower, body);
        const glm::vec2 offset = to_ground(goal.point - body.position, ground.up);
        const std::optional<Place> end = asks_host ? std::nullopt : ground.walk(from, offset);
        FormationPlace place{goal.point, from_ground(heading * speed, ground.up),
                             from_ground(heading, ground.up),
                             end && (ground.space == nullptr ||
                                     ground.space->are_on_one_floor(end->point, goal.point))};
        if (const float ahead = -dot2(offset, heading);
            place.is_in_straight_line && speed > 0 && ahead > formation.spacing() / 2) {
            place.goal =
                is_in_file ? body.position : place.goal + from_ground(heading * ahead, ground.up);
            place.velocity = glm::vec3(0);
        }
        return place;
    }
};

/// So that a squad does not allocate when it first falls in.
void FormationKeeper::make_room(std::size_t members, March& march) {
    march.trail.reserve(6 * members + 32);
    if (members > followers_.capacity()) {
        const std::size_t count = std::min(members, most_placed_optimally);
        followers_.reserve(members);
        blocked_.reserve(members);
        in_file_.reserve(members);
        utilities_.assign(count * count, 0);
        assignment_.start({count, count, utilities_}).value();
    }
}

bool FormationKeeper::needs_new_places() const {
    return std::any_of(followers_.begin(), followers_.end(), [&](const AgentState* follower) {
        const std::optional<std::uint32_t> index = membership_of(*follower).following.index;
        return !index || *index >= followers_.size();
    });
}

/// The least sum of squared distances has no two ways that cross.
void FormationKeeper::assign_places(const Outlook& outlook) {
    const std::size_t count = followers_.size();
    const bool is_optimal = count <= most_placed_optimally;
    utilities_.assign(is_optimal ? count * count : 0, 0);
    for (std::size_t index = 0; index < count && is_optimal; ++index) {
        const glm::vec2 offset = outlook.formation.offset(index);
        const Trail::Point point = outlook.trail.point_at(outlook.ground, offset.y);
        const glm::vec3 place =
            point.place.point + from_ground(outlook.sideways(point, offset.x), outlook.ground.up);
        for (std::size_t i = 0; i < count; ++i) {
            const glm::vec3 position = outlook.publish.agents.body_of(*followers_[i]).position;
            const float spacings = math::distance(position, place) / outlook.formation.spacing();
            const bool is_its_own = membership_of(*followers_[i]).following.index == index;
            utilities_[i * count + index] =
                (is_its_own ? 0.3F : 0) - std::min(spacings * spacings, 1e9F);
        }
    }
    const bool is_solved = is_optimal && assignment_.start({count, count, utilities_}) &&
                           assignment_.advance() == SearchStatus::found;
    for (std::size_t i = 0; i < count; ++i) {
        membership_of(*followers_[i]).following.index =
            static_cast<std::uint32_t>(is_solved ? assignment_.target_of(i).value_or(i) : i);
    }
}

/// Its place must be clear of the walls, stay so for a little way on, and lie in a straight line.
void FormationKeeper::place_abreast(AgentState& follower, const Outlook& outlook) {
    Following& own = membership_of(follower).following;
    const glm::vec2 offset = outlook.formation.offset(*own.index);
    const Trail::Point point = outlook.trail.point_at(outlook.ground, offset.y);
    const std::optional<Place> place =
        outlook.ground.walk(point.place, outlook.sideways(point, offset.x));
    const float lookahead = outlook.speed > 0 ? 1.5F * outlook.formation.spacing() : 0;
    bool is_open = place.has_value();
    if (place) {
        own.place = outlook.place_for(follower, *place, point.heading);
        // A wall that the leader turns away from stops nobody.
        const Trail::Point later = outlook.trail.point_at(outlook.ground, offset.y - lookahead);
        const glm::vec2 onward = to_ground(later.place.point - place->point, outlook.ground.up) +
                                 outlook.sideways(later, offset.x);
        is_open = offset.x == 0 ||
                  ((own.place->is_in_straight_line || outlook.speed == 0 || outlook.asks_host) &&
                   outlook.ground.walk(*place, onward));
    }
    if (!is_open && offset.x != 0) {
        own.narrow_until = outlook.publish.world.view().now() + single_file_time;
    } else if (!place) {
        own.place = outlook.place_for(follower, point.place, point.heading);
    }
}

/// Once one follower's place is blocked, the file also takes in those who would run into that one,
/// and those who already walk on the leader's way.
bool FormationKeeper::must_join_file(const AgentState& follower, const Outlook& outlook) const {
    const glm::vec2 own = outlook.formation.offset(*membership_of(follower).following.index);
    const float lane = outlook.formation.spacing() / 2;
    return std::any_of(blocked_.begin(), blocked_.end(), [&](glm::vec2 other) {
        return std::abs(own.x) < lane || (std::abs(own.x - other.x) < lane && other.y <= own.y);
    });
}

/// The nearest to the leader goes first, so that nobody has to overtake in a doorway.
void FormationKeeper::place_in_file(const Outlook& outlook) {
    blocked_.clear();
    for (const AgentState* follower : followers_) {
        if (const Following& own = membership_of(*follower).following;
            own.narrow_until > outlook.publish.world.view().now()) {
            blocked_.push_back(outlook.formation.offset(*own.index));
        }
    }
    in_file_.clear();
    for (std::size_t i = 0; i < followers_.size(); ++i) {
        if (must_join_file(*followers_[i], outlook)) {
            const glm::vec3 position = outlook.publish.agents.body_of(*followers_[i]).position;
            in_file_.emplace_back(math::distance(position, outlook.leader_at), i);
        }
    }
    std::sort(in_file_.begin(), in_file_.end());
    float behind = 0;
    for (const auto& [distance, i] : in_file_) {
        behind += outlook.formation.spacing();
        const Trail::Point point = outlook.trail.point_at(outlook.ground, behind);
        membership_of(*followers_[i]).following.place =
            outlook.place_for(*followers_[i], point.place, point.heading, true);
    }
}

void FormationKeeper::update(Members members, const AgentState& leader, March& march,
                             const Publish& publish) {
    followers_.clear();
    make_room(members.size(), march);
    for (AgentState* member : members) {
        if (Following& own = membership_of(*member).following; own.formation && member != &leader) {
            followers_.push_back(member);
        } else {
            own = {};
        }
    }
    if (followers_.empty()) {
        march.trail.clear();
        return;
    }
    const Formation formation = *membership_of(*followers_.front()).following.formation;
    const Entity& body = publish.agents.body_of(leader);
    const Level level = navigator_of(*followers_.front())
                            .level_in(publish.world, publish.agents.body_of(*followers_.front()));
    const FormationGround ground{level.shared_space, level.traveler, leader.up};
    const Place floor = ground.space != nullptr
                            ? ground.space->floor_under(body.position, ground.traveler, {})
                            : Place{};
    const Place head = floor ? floor : Place{body.position};

    bool has_turned_back = false;
    if (std::exchange(march.leader, leader.id) != leader.id || march.trail.empty()) {
        const glm::vec2 facing = direction2(to_ground(body.facing, leader.up));
        march.trail.start(head, facing != glm::vec2(0) ? facing : glm::vec2(1, 0));
    } else if (!leader.intent.link) {
        const float length = static_cast<float>(followers_.size() + 2) * formation.spacing() +
                             formation.offset(followers_.size() - 1).y;
        has_turned_back = march.trail.follow(head, formation.spacing() / 3, length, leader.up);
    }
    // A host need not report velocities, and a leader that it moves itself has no intent.
    const float speed = math::length(
        flatten(body.velocity != glm::vec3(0) ? body.velocity : leader.intent.velocity, leader.up));
    const bool is_moving = speed > formation.spacing() / 10 && !leader.intent.link;
    const Outlook outlook{publish,         formation,     march.trail,          ground,
                          level.asks_host, body.position, is_moving ? speed : 0};
    const double now = publish.world.view().now();
    // Round a leader who stands, those in file would keep trading for the places that are open.
    if (has_turned_back || needs_new_places() ||
        (is_moving && has_elapsed(march.placed_at, now, 0.5F))) {
        march.placed_at = now;
        assign_places(outlook);
    }
    for (AgentState* follower : followers_) {
        place_abreast(*follower, outlook);
    }
    place_in_file(outlook);
}

} // namespace wits::detail
