#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(count_from_zero(Wiring::straight, Wiring::crossed));

void use_crowd() {
    gives<Crowd>(Crowd());
    gives<Crowd>(Crowd(any<UpAxis>(), any<std::pmr::memory_resource*>()));
    any<Crowd>().reserve(any<std::size_t>());
    any<Crowd>().clear();
    gives<Result<std::uint32_t>>(any<Crowd>().add(any<const CrowdBody>()));
    any<Crowd>().publish(any<float>());
    gives<std::size_t>(any<const Crowd>().size());
    gives<glm::vec3>(any<const Crowd>().avoid(any<std::uint32_t>(), any<const CrowdQuery>(),
                                              any<const Avoidance>(), any<float>()));
}

void use_steer_steering_header() {
    gives<glm::vec3>(steer::match(any<const Motion>(), any<glm::vec3>(),
                                  any<const SteeringLimits>(), any<float>()));
    gives<glm::vec3>(steer::seek(any<const Motion>(), any<glm::vec3>(), any<const SteeringLimits>(),
                                 any<float>()));
    gives<glm::vec3>(steer::arrive(any<const Motion>(), any<glm::vec3>(),
                                   any<const SteeringLimits>(), any<float>()));
    gives<glm::vec3>(steer::flee(any<const Motion>(), any<glm::vec3>(), any<const SteeringLimits>(),
                                 any<float>()));
    gives<glm::vec3>(steer::pursue(any<const Motion>(), any<const Motion>(),
                                   any<const SteeringLimits>(), any<float>()));
    gives<glm::vec3>(steer::evade(any<const Motion>(), any<const Motion>(),
                                  any<const SteeringLimits>(), any<float>()));
    gives<glm::vec3>(steer::separate(any<const Motion>(), any<std::span<const Motion>>(),
                                     any<float>(), any<const SteeringLimits>(), any<float>()));
    gives<glm::vec3>(steer::cohere(any<const Motion>(), any<std::span<const Motion>>(),
                                   any<const SteeringLimits>(), any<float>()));
    gives<glm::vec3>(steer::align(any<const Motion>(), any<std::span<const Motion>>(),
                                  any<const SteeringLimits>(), any<float>()));
    gives<glm::vec3>(steer::avoid_obstacles(
        any<const Motion>(), any<std::span<const steer::Obstacle>>(), any<const steer::Lookahead>(),
        any<const SteeringLimits>(), any<float>()));
    gives<glm::vec3>(steer::avoid_walls(any<const Motion>(), any<std::span<const Edge>>(),
                                        any<const steer::Lookahead>(), any<const SteeringLimits>(),
                                        any<float>()));
}

void use_steer_wander() {
    gives<glm::vec3>(any<steer::Wander>().next(any<const Motion>(), any<Random>(),
                                               any<const SteeringLimits>(), any<float>()));
    gives<glm::vec3>(any<steer::Wander>().next(any<const Motion>(), any<Random>(),
                                               any<const SteeringLimits>(), any<float>(),
                                               any<float>()));
}

void use_steer_blend() {
    gives<steer::Blend>(
        steer::Blend(any<const Motion>(), any<const SteeringLimits>(), any<float>()));
    gives<steer::Blend>(any<steer::Blend>().prioritize(any<glm::vec3>()));
    gives<steer::Blend>(any<steer::Blend>().weigh(any<glm::vec3>(), any<float>()));
    gives<glm::vec3>(any<const steer::Blend>().velocity());
}

void use_path_follower() {
    any<PathFollower>().start(any<glm::vec3>());
    gives<glm::vec3>(any<PathFollower>().follow(any<std::span<const glm::vec3>>(), any<glm::vec3>(),
                                                any<float>(), any<const SteeringLimits>(),
                                                any<float>()));
}

void use_vehicle() {
    gives<Vehicle::Drive>(any<const Vehicle>().drive(any<glm::vec3>(), any<glm::vec3>(),
                                                     any<std::span<const Lamp>>(), any<float>()));
}

void check_steer_fields() {
    starts_with("Avoidance", //
                field<float>(&Avoidance::range), field<std::uint32_t>(&Avoidance::neighbors),
                field<float>(&Avoidance::horizon), field<float>(&Avoidance::wall_horizon),
                field<float>(&Avoidance::priority));
    field<glm::vec3>(&CrowdBody::position);
    field<glm::vec3>(&CrowdBody::velocity);
    field<float>(&CrowdBody::radius);
    field<float>(&CrowdBody::priority);
    field<float>(&CrowdBody::height);
    field<glm::vec3>(&CrowdBody::wish);
    field<glm::vec3>(&CrowdQuery::preferred);
    field<float>(&CrowdQuery::top_speed);
    field<std::span<const Edge>>(&CrowdQuery::walls);
    starts_with("Motion", //
                field<glm::vec3>(&Motion::position), field<glm::vec3>(&Motion::velocity));
    starts_with("SteeringLimits", //
                field<float>(&SteeringLimits::speed), field<float>(&SteeringLimits::acceleration),
                field<float>(&SteeringLimits::turn_rate),
                field<std::optional<UpAxis>>(&SteeringLimits::ground));
    starts_with("steer::Obstacle", //
                field<glm::vec3>(&steer::Obstacle::center), field<float>(&steer::Obstacle::radius));
    starts_with("steer::Lookahead", //
                field<float>(&steer::Lookahead::radius), field<float>(&steer::Lookahead::seconds));
    starts_with("Lamp", //
                field<glm::vec3>(&Lamp::position), field<float>(&Lamp::reach));
    field<Wiring>(&Vehicle::wiring);
    field<float>(&Vehicle::width);
    field<float>(&Vehicle::dark_speed);
    field<float>(&Vehicle::gain);
    field<UpAxis>(&Vehicle::up);
    starts_with("Vehicle::Drive", //
                field<glm::vec3>(&Vehicle::Drive::velocity),
                field<glm::vec3>(&Vehicle::Drive::facing));
}

} // namespace v0_1
