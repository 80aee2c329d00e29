#pragma once

#include "agent/faculties/movement/avoider.hpp"
#include "agent/faculties/movement/placement.hpp"
#include "agent/faculties/movement/trip.hpp"
#include "agent/parts.hpp"

#include <cstdint>
#include <optional>

namespace wits::detail {

/// Turns the orders of an agent's tasks into an Intent: it takes a Trip to a goal, holds a heading,
/// or stands. Its members refer to each other, so it stays at one address.
class Navigator {
public:
    /// What it takes from the agent's other faculties. Each is null if the agent lacks that one.
    struct Helpers {
        const Avoidance* avoidance = nullptr;
        KnownMap* map = nullptr;
        TripDangers* dangers = nullptr;
    };

    /// The settings are the archetype's, which outlives it.
    Navigator(const Movement& settings, UpAxis up, const Helpers& helpers,
              std::pmr::memory_resource* memory);
    Navigator(const Navigator&) = delete;
    Navigator& operator=(const Navigator&) = delete;
    ~Navigator() = default;

    /// Takes the body's new place, in a publish.
    void prepare(World& world, const Entity& body);

    /// The same from any thread. It does nothing and returns false if it would have to ask the host
    /// or to allocate.
    bool try_prepare(const World& world, const Entity& body);

    /// Before the decision, so that the tasks learn of an arrival at once.
    void observe(const MoveContext& context) { trip_.observe(order_, context); }

    /// These hold until the next call.
    void set_orders(const std::optional<MoveOrder>& move, std::optional<glm::vec3> look);

    /// Drops all orders, and a crossing too.
    void halt();

    void steer(const MoveContext& context, Intent& intent);

    glm::vec3 preferred_velocity() const {
        return order_ && order_->heading ? order_->heading->velocity : trip_.wish();
    }

    /// At the pace of its present order.
    float top_speed() const { return body_.limits(order_ ? order_->options.pace : 1).speed; }

    const Movement& settings() const { return body_.settings(); }
    const Placement& placement() const { return body_; }
    const Walker& walker() const { return body_.walker(); }
    Level level_in(const World& world) const { return body_.level_in(world); }
    const Grid* known_map() const {
        return body_.map() != nullptr ? &body_.map()->memory.grid() : nullptr;
    }
    Avoider& avoider() { return avoider_; }
    Trip& trip() { return trip_; }
    Course& course() { return trip_.course(); }

    void fields(Archive& archive);

private:
    glm::vec3 hold(const MoveOrder::Heading& heading, glm::vec3 velocity,
                   const MoveContext& context);

    Placement body_;
    Avoider avoider_;
    std::optional<MoveOrder> order_;
    std::optional<glm::vec3> look_;
    Trip trip_;
};

} // namespace wits::detail
