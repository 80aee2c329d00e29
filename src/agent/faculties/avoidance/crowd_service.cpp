#include "agent/faculties/avoidance/crowd_service.hpp"

#include "agent/faculties/movement/movement_faculty.hpp"
#include "core/median_value.hpp"
#include "world/bin_walk.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

namespace wits::detail {
namespace {

/// Rounding can take a velocity just beyond what is valid.
glm::vec3 valid_or_zero(glm::vec3 velocity) {
    return math::is_valid(velocity) ? velocity : glm::vec3(0);
}

/// Which squares of the ground have something in or beside them. It wraps around, so it may also
/// say that of a square that is far from all.
class NearSquares {
public:
    explicit NearSquares(float width) : per_unit_(1 / std::max(static_cast<double>(width), 1e-9)) {}

    void add(glm::vec2 point) {
        for (std::int64_t y = -1; y <= 1; ++y) {
            for (std::int64_t x = -1; x <= 1; ++x) {
                marks_[index_of(point, x, y)] = true;
            }
        }
    }

    bool has(glm::vec2 point) const { return marks_[index_of(point, 0, 0)]; }

private:
    static constexpr std::size_t side = 256;

    std::size_t index_of(glm::vec2 point, std::int64_t across, std::int64_t along) const {
        const auto wrapped = [&](float coordinate, std::int64_t step) {
            return static_cast<std::size_t>(
                       whole_below(static_cast<double>(coordinate) * per_unit_) + step) %
                   side;
        };
        return wrapped(point.y, along) * side + wrapped(point.x, across);
    }

    double per_unit_;
    std::bitset<side * side> marks_;
};

} // namespace

void CrowdService::begin_publish(Publish& publish) {
    if (publish.have_agents_changed || publish.have_details_changed) {
        list_members(publish);
    }
    crowd_.reserve(members_.empty() && far_agents_.empty() ? 0
                                                           : inside(publish.world).slot_capacity());
    crowd_.resize(members_.size());
    jammed_.make_room(publish.agents);
}

void CrowdService::list_members(const Publish& publish) {
    MedianValue range;
    members_.clear();
    far_agents_.clear();
    for (HotState* hot : publish.agents.hot_states()) {
        const Avoidance* avoidance =
            hot != nullptr ? hot->data.settings_of<AvoidanceFaculty>() : nullptr;
        if (avoidance == nullptr) {
            continue;
        }
        members_.reserve(publish.agents.capacity());
        far_agents_.reserve(publish.agents.capacity());
        far_places_.resize(publish.agents.capacity());
        const auto place =
            hot->is_far() ? HotState::no_place : static_cast<std::uint32_t>(members_.size());
        if (std::exchange(hot->place_in_crowd, place) != place || publish.have_agents_changed) {
            navigator_of(hot->agent).avoider().set_place(place);
        }
        if (hot->is_far()) {
            far_agents_.push_back(hot->id.index);
        } else {
            members_.push_back(&hot->agent);
            range.add(range_for(*avoidance, hot->data.measures.speed, 0));
        }
    }
    usual_range_ = range.value();
    if (members_.empty() && far_agents_.empty()) {
        crowd_ = Crowd(crowd_.up_, members_.get_allocator().resource()); // To give its room back.
    }
}

void CrowdService::prepare(std::span<HotState* const> agents, const Publish& publish) {
    if (members_.empty()) {
        return;
    }
    const std::span<const EntitySlot> slots = InsideWorld::slots(publish.world);
    for (const HotState* hot : agents) {
        const Avoidance* avoidance = hot->data.settings_of<AvoidanceFaculty>();
        if (avoidance == nullptr) {
            continue;
        }
        const Entity& body = slots[hot->id.index].entity;
        if (hot->place_in_crowd == HotState::no_place) {
            far_places_[hot->id.index] = to_ground(body.position, publish.world.settings().up);
            continue;
        }
        CrowdBody& own = crowd_.body_at(hot->place_in_crowd);
        own = {body.position, valid_or_zero(hot->intent.velocity),
               body.radius,   avoidance->priority,
               body.height,   hot->glide.wish};
        if (hot->glide.is_on && !hot->glide.is_resting) {
            continue;
        }
        Navigator& navigator = navigator_of(hot->agent);
        own.wish = valid_or_zero(navigator.preferred_velocity());
        if (const glm::vec3* goal = navigator.resting_at()) {
            own.resting_at = *goal;
        }
        if (navigator.right_of_way().is_jammed()) {
            jammed_.mark(hot->agent);
        }
    }
}

void CrowdService::after_freeze(Publish& publish) {
    if (members_.empty()) {
        return;
    }
    add_far_agents(publish.world);
    const std::span<HotState* const> agents = publish.agents.hot_states();
    for (const EntityId id : inside(publish.world.view()).solids()) {
        const HotState* hot = id.index < agents.size() ? agents[id.index] : nullptr;
        if (hot == nullptr || hot->data.find<AvoidanceFaculty>() == nullptr) {
            const Entity& entity = *publish.world.find(id);
            crowd_.add({entity.position, entity.velocity, entity.radius, 0, entity.height}).value();
        }
    }
}

/// They give way to nobody, so the members do all of that.
void CrowdService::add_far_agents(const World& world) {
    if (far_agents_.empty()) {
        return;
    }
    NearSquares squares(1.5F * usual_range_);
    for (std::size_t place = 0; place < members_.size(); ++place) {
        squares.add(to_ground(crowd_.body_at(place).position, world.settings().up));
    }
    for (const std::uint32_t index : far_agents_) {
        if (squares.has(far_places_[index])) {
            const Entity& body = inside(world.view()).slots()[index].entity;
            crowd_.add({body.position, body.velocity, body.radius, 0, body.height}).value();
        }
    }
}

void CrowdService::deliver(Publish& publish) {
    traffic_.begin(members_, publish.world);
    jammed_.take_each(publish.agents, [&](AgentState& agent) { traffic_.add_jammed(agent); });
    const auto round_at = [](double time) { return std::floor(time / Traffic::interval); };
    const double now = publish.world.view().now();
    if (round_at(now) != round_at(now - static_cast<double>(publish.dt))) {
        traffic_.settle();
    }
}

void CrowdService::list_parts(PartVisitor& parts) { parts.add({"crowd"}, crowd_); }

std::shared_ptr<FacultyService> make_avoidance_service(const SimulationSettings& settings) {
    return make_service<CrowdService>(settings, settings.world.up, settings.host.memory);
}

} // namespace wits::detail
