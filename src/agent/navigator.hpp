#pragma once

#include <wits/core/event.hpp>
#include <wits/memory/map_memory.hpp>

#include "agent/archetype_data.hpp"
#include "agent/avoider.hpp"
#include "agent/cadence.hpp"
#include "agent/course.hpp"
#include "agent/failed_goals.hpp"
#include "agent/owned.hpp"
#include "agent/parts.hpp"
#include "agent/progress.hpp"

#include <cstdint>
#include <optional>

namespace wits::detail {

/// What an agent's steering reads and writes in one update.
struct Stride {
    const World& world;
    const Crowd& crowd;
    const DangerField* dangers; ///< Those that it now remembers, if it has Caution.
    double now;
    float dt;
    EventList& events;
};

/// Turns the orders of an agent's tasks into an Intent.
class Navigator {
public:
    /// The archetype's data must outlive it.
    Navigator(const ArchetypeData& data, EntityId id, UpAxis up, std::pmr::memory_resource* memory);

    // These three are for the publish.
    void prepare(World& world, const Entity& body);
    void join(Crowd& crowd, const Entity& body, glm::vec3 velocity);
    Level level_in(const World& world) const;

    /// Takes the body's new place, before the decision.
    void observe(const Entity& body, const Stride& stride);

    /// A goal keeps its height only where there can be several floors.
    glm::vec3 place_of(glm::vec3 goal) const { return headroom_ ? goal : flatten(goal, up_); }

    /// `moving` if the order can be carried out, and otherwise why not.
    MoveStatus status_of(const MoveOrder& order) const;

    /// These hold until the next call.
    void set_orders(const std::optional<MoveOrder>& move, std::optional<glm::vec3> look);

    /// Drops all orders, and a crossing too.
    void halt();

    void expire_failures(double now);

    void steer(const Stride& stride, Intent& intent);

    glm::vec3 preferred_velocity() const {
        return order_ && order_->heading ? order_->heading->velocity : wish_;
    }
    Course& course() { return course_; }
    const Walker& walker() const { return walker_; }
    const Grid* known_map() const { return map_ ? &map_->memory.grid() : nullptr; }

    /// For a map that was learned in another World, on what may be the same grid. Returns false if
    /// it is another, and so the map is dropped.
    bool adopt_level(World& world);

    void list_parts(PartVisitor& parts);

private:
    /// A goal that counts as reached while the body stays within a distance of it.
    struct Rest {
        glm::vec3 goal{0};
        float reach = 0;
        float distance = 0;
        void fields(Archive& archive) { archive(goal, reach, distance); }
    };

    struct Crossing {
        Link link{};
        float seconds_left = 0;
        float lift = 0; ///< Of the body's position above the mesh.
        void fields(Archive& archive) {
            archive(link);
            archive.unbounded(seconds_left);
            archive(lift);
        }
    };

    struct KnownMap {
        MapMemory memory;
        Cadence cadence;
        std::uint64_t reset_at = 0; ///< Its own revision then.
        /// The World::grid_replaced_at() and the size that it is for.
        std::uint64_t level = 0;
        std::int32_t size = 0;
        void fields(Archive& archive) { archive(memory, cadence, reset_at, level, size); }
    };

    const Movement& movement() const { return *data_.movement; }
    SteeringLimits limits(float pace) const;
    float distance_to(glm::vec3 goal) const;
    bool is_within_reach(const MoveOrder& order) const;
    void place(const World& world, const Entity& body);
    void learn_map(const Entity& body, const Stride& stride);

    // In navigator_trip.cpp.
    glm::vec3 walk(const MoveOrder& order, const Stride& stride);
    bool is_as_near_as_the_crowd_allows(const MoveOrder& order, bool is_held_up,
                                        const Stride& stride);
    void begin_trip_if_new(const MoveOrder& order);
    void end_trip();
    void heed_dangers(const MoveOrder& order, const Stride& stride);
    bool finish_plan(const MoveOrder& order, const Stride& stride);
    void arrive(const MoveOrder& order, EventList& events, bool rests);
    void fail(const MoveOrder& order, MoveStatus status, const Stride& stride);
    bool watch_progress(const MoveOrder& order, float speed, bool is_deflected,
                        const Stride& stride);

    glm::vec3 cross(const Stride& stride);
    glm::vec3 hold(const MoveOrder::Heading& heading, glm::vec3 velocity, const Stride& stride);
    glm::vec3 stand(const Stride& stride);
    glm::vec3 turn(glm::vec3 facing, glm::vec3 velocity, float dt) const;

    const ArchetypeData& data_;
    UpAxis up_;
    Walker walker_;
    std::optional<float> headroom_; ///< That of the Pathfinder, if there is one.

    std::optional<MoveOrder> order_;
    std::optional<glm::vec3> look_;
    std::optional<MoveOrder> trip_; ///< Empty while it is going nowhere.
    std::optional<Rest> rest_;
    std::optional<Crossing> crossing_;
    FailedGoals failed_;
    Course course_;
    Progress progress_;
    Avoider avoider_;
    glm::vec3 wish_{0}; ///< The velocity along its path, before avoidance.
    float stepped_ = 0; ///< How far it was told to go since the last publish.

    // Null unless the archetype has the faculty.
    Owned<KnownMap> map_;
    Owned<DangerField> dangers_; ///< Those that its plan was made with.
};

} // namespace wits::detail
