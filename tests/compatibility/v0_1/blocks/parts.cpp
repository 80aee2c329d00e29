// The blocks that are about paths, steering and other parts with no agent.

#include "game.hpp"
#include "scene.hpp"

namespace manual::parts {

using namespace game;

// CONTRIBUTING.md, block 1
struct Skin {
    float reach = 0;

    wits::Result<void> validate() const {
        if (!wits::math::is_positive(reach)) {
            return wits::Error(wits::ErrorCode::invalid_value, "reach must be above zero");
        }
        return {};
    }

    void sense(wits::Sensing& sensing) const {
        const auto feel = [&](wits::EntityId id, const wits::Entity& thing) {
            if (id != sensing.id()) {
                sensing.detect(id, {.position = thing.position});
            }
        };
        sensing.world().view().for_each_within(sensing.body().position, reach, feel);
    }
};

wits::Sense touch(float reach) { return wits::make_sense("touch", Skin{reach}); }

// CONTRIBUTING.md, block 2
struct Delay {
    float seconds = 0;
    using State = wits::Timer;

    wits::Result<void> setup(wits::TaskSetup& setup) const {
        if (!wits::math::is_non_negative(seconds) || setup.child_count() != 1) {
            return wits::Error(wits::ErrorCode::invalid_value,
                               "needs one child, and a time of 0 or more");
        }
        return {};
    }

    wits::TaskStatus tick(wits::Step& step, wits::Timer& timer) const {
        if (step.is_first()) {
            timer.start(step);
        }
        return timer.has_reached(step, seconds) ? step.run_child(0) : wits::TaskStatus::running;
    }
};

template <class Child>
auto delay(float seconds, const Child& child) {
    return wits::make_task("delay", Delay{seconds}, child);
}

wits::Task<void> delayed_wait() { return delay(1, wits::bt::wait(1)); }

// CONTRIBUTING.md, block 3
class Pasture final : public scenes::Scene {
public:
    using Scene::Scene;

    wits::Result<void> populate(const scenes::Options& options) {
        simulation().world().set_grid(options.map != nullptr ? *options.map
                                                             : *wits::Grid::build(30, 20));
        const auto sheep = wits::ArchetypeBuilder("sheep")
                               .movement({.speed = 1})
                               .behavior(wits::tasks::wander())
                               .build();
        for (int i = 0; i < options.agents.value_or(5); ++i) {
            if (const auto spawned = simulation().spawn(*sheep, {.position = {15, 10, 0}});
                !spawned) {
                return spawned.error();
            }
        }
        return {};
    }

    void respond() override { wits::move_bodies(simulation()); }
    void fields(wits::Archive& /*archive*/) override {} // All that respond() changes in the scene.
    std::span<const scenes::Beat> beats() const override { return {}; } // The events to tell of.
    std::string name_of(const wits::Agent& /*agent*/) const override { return "sheep"; }
    wits::Color color_of(const wits::Agent& /*agent*/) const override { return {0, 158, 115}; }
};

wits::Result<std::unique_ptr<scenes::Scene>> create_pasture(const scenes::Options& options) {
    return scenes::populated<Pasture>(options);
}

void errors(const std::string& path) {
    // conventions.md, block 1
    wits::Result<wits::Grid> grid = wits::load_map(path);
    if (!grid) {
        std::puts(grid.error().message());
    }
}

void navmesh(const wits::BakeSettings& body) {
    // navmesh.md, block 1
    const std::vector<glm::vec3> vertices{{0, 0, 0}, {20, 0, 0}, {20, 20, 0}, {0, 20, 0}};
    const std::vector<std::uint32_t> triangles{0, 1, 2, 0, 2, 3}; // Counterclockwise from above.

    wits::NavMesh mesh =
        wits::NavMesh::bake({vertices, triangles}, {.radius = 0.5F, .height = 2, .climb = 0.6F})
            .value();
    wits::Simulation sim({.host = {.pathfinder = &mesh}}); // The mesh must outlive it.
    {
        // navmesh.md, block 2
        const std::vector<wits::OffMeshLink> links{
            {.link = {.from = {7, 6, 3}, .to = {12, 6, 0}, .id = 42}, .both_ways = false}};
        auto mesh = wits::NavMesh::bake({vertices, triangles, links}, body);
    }
}

struct Engine {
    Points path(glm::vec3 from, glm::vec3 to) const;
};
extern Engine engine;

// navmesh.md, block 3
struct EnginePaths final : wits::Pathfinder {
    wits::PathfinderAnswer find_path(const wits::PathfinderQuery& query,
                                     wits::Waypoints& waypoints) override {
        for (const glm::vec3 corner : engine.path(query.from, query.to)) {
            waypoints.push_back(corner);
        }
        return {.status =
                    waypoints.empty() ? wits::PathStatus::unreachable : wits::PathStatus::found};
    }
};

void paths(wits::GridSearch& search, glm::vec3 position, glm::vec3& velocity, float speed) {
    // paths.md, block 1
    wits::Grid grid =
        *wits::Grid::build(64, 64, {.neighbors = wits::Neighbors::eight, .cell_size = 0.5F});
    grid.set({3, 4}, wits::Terrain::wall());
    grid.set({3, 5}, {.cost = 4});

    wits::GridPath path =
        wits::find_path(grid, {.from = {0, 4}, .to = {9, 4}, .allow_partial = true});
    wits::Waypoints waypoints;
    wits::smooth_path(grid, path.cells, waypoints, {.clearance = 0.2F});
    // paths.md, block 2
    wits::Clearance wide(/*size*/ 2);
    wide.reset(grid); // After grid.set(cell, ...), call wide.update(grid, cell).

    wits::Regions regions;
    regions.update(wide.grid()); // Again after any change.

    wits::DangerField dangers;
    dangers.add({.center = {8, 2, 0}, .radius = 3, .cost = 10});

    search.start(wide.grid(), {.from = {0, 4}, .to = {30, 4}, .dangers = dangers}, &regions);
    // paths.md, block 3
    wits::FlowField field;
    field.start(grid, std::array{wits::Cell{0, 0}, wits::Cell{63, 63}}, dangers);
    field.advance(grid, /*budget*/ 1000); // Until field.is_complete().
    velocity = field.direction_at(position) * speed;
}

void behaviors(glm::vec3 position, glm::vec3& velocity, glm::vec3 target, const Points& waypoints,
               std::span<const wits::steer::Obstacle> rocks,
               std::span<const wits::Motion> neighbors, float dt) {
    // steering.md, block 1
    namespace steer = wits::steer;
    const wits::SteeringLimits limits{
        .speed = 5, .acceleration = 20, .turn_rate = wits::degrees(180), .ground = wits::UpAxis::z};
    const wits::Motion body{position, velocity};

    velocity = steer::Blend(body, limits, dt)
                   .prioritize(steer::avoid_obstacles(body, rocks, {.radius = 0.5F}, limits, dt))
                   .weigh(steer::separate(body, neighbors, 2, limits, dt), 2)
                   .weigh(steer::arrive(body, target, limits, dt), 1)
                   .velocity();
    // steering.md, block 2
    wits::PathFollower follower;
    follower.start(position);
    velocity = follower.follow(waypoints, position, /*radius*/ 0.2F, limits, dt);
}

struct Unit {
    glm::vec3 position;
    glm::vec3 velocity;
    glm::vec3 wish;
};

void crowds(wits::Crowd& crowd, std::vector<Unit>& units, std::span<const wits::Edge> walls,
            float dt) {
    // steering.md, block 3
    crowd.clear();
    for (const Unit& unit : units) {
        crowd
            .add({.position = unit.position,
                  .velocity = unit.velocity,
                  .radius = 0.5F,
                  .wish = unit.wish})
            .value();
    }
    crowd.publish(/*usual_range*/ 5);
    for (std::uint32_t i = 0; i < units.size(); ++i) { // In any order, and on any threads.
        units[i].velocity = crowd.avoid(
            i, {.preferred = units[i].wish, .top_speed = 2, .walls = walls}, wits::Avoidance{}, dt);
    }
}

void fields(glm::vec3& position, glm::vec3& velocity, glm::vec3& facing, glm::vec3 goal,
            glm::vec3 fire, float speed, float dt) {
    // steering.md, block 4
    const std::vector<wits::Influence> influences{
        {.position = goal, .strength = 1}, // An even slope everywhere.
        {.position = fire, .strength = -8, .radius = 2}};
    wits::Descent descent({.step = 0.4F});
    velocity =
        descent.direction({influences}, position) * speed; // Move by less than a step a call.
    // steering.md, block 5
    const wits::Vehicle vehicle{
        .wiring = wits::Wiring::crossed, .width = 0.25F, .dark_speed = 1, .gain = 2};
    const std::array lamps{wits::Lamp{.position = {5, 2, 0}, .reach = 3}};
    const wits::Vehicle::Drive drive = vehicle.drive(position, facing, lamps, dt);
    position += drive.velocity * dt;
    facing = drive.facing;
}

void lone_world(float dt, double now) {
    // world.md, block 4
    wits::World world;
    const wits::EntityId camera = *world.add({.facing = {0, 1, 0}});
    wits::TrackMemory memory(/*capacity*/ 8, /*duration*/ 30);
    wits::EventList events;
    std::array<wits::Sighting, 8> room;

    world.publish(dt);
    memory.observe(wits::look(world, camera, {.range = 15}, room), now, events);
    memory.forget(now, events);
}

} // namespace manual::parts
