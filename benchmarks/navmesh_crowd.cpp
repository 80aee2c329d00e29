// 1,000 bodies walk from one random goal to the next on a navmesh, against DetourCrowd on the same
// mesh. Y is up, as Detour has it.

#include "harness.hpp"
#include "maps.hpp"
#include "obj_file.hpp"

#include <wits/adapters/recast.hpp>
#include <wits/wits.hpp>

#include <DetourCrowd.h>
#include <fmt/format.h>
#include <glm/common.hpp>

#include <cmath>
#include <memory>

namespace bench {
namespace {

constexpr int mesh_walkers = 1000;
constexpr float mesh_radius = 0.3F;
constexpr float mesh_height = 1.8F;
constexpr float mesh_speed = 3;
constexpr float mesh_dt = 1.0F / 30;
constexpr float goal_reach = 1; ///< On both sides, this near is there.

using Spots = std::vector<glm::vec3>;

/// Hills of 100 x 100, with 200 blocks on them.
program::ObjMesh make_terrain() {
    constexpr std::uint32_t side = 100;
    const auto height_at = [](float x, float z) {
        return 1.5F * wits::math::sin(x / 7) * wits::math::cos(z / 9) +
               wits::math::sin((x + z) / 13);
    };
    program::ObjMesh mesh;
    const auto add_quad = [&](glm::vec3 a, glm::vec3 b, glm::vec3 c, glm::vec3 d) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), {a, b, c, d});
        mesh.triangles.insert(mesh.triangles.end(),
                              {first, first + 1, first + 2, first, first + 2, first + 3});
    };
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const auto ground = [&](std::uint32_t across, std::uint32_t along) {
            const glm::vec2 at(i % side + across, i / side + along);
            return glm::vec3(at.x, height_at(at.x, at.y), at.y);
        };
        add_quad(ground(0, 0), ground(0, 1), ground(1, 1), ground(1, 0));
    }
    wits::Random random(1);
    for (int i = 0; i < 200; ++i) {
        const glm::vec2 low{random.uniform(2, 95), random.uniform(2, 95)};
        const glm::vec2 high = low + glm::vec2{random.uniform(1, 3), random.uniform(1, 3)};
        const float floor = height_at(low.x, low.y);
        const std::array<glm::vec2, 5> ring{{low, {low.x, high.y}, high, {high.x, low.y}, low}};
        const auto corner = [&](std::size_t k, float rise) {
            return glm::vec3(ring[k].x, floor + rise, ring[k].y);
        };
        for (std::size_t k = 0; k < 4; ++k) {
            add_quad(corner(k, -2), corner(k + 1, -2), corner(k + 1, 3), corner(k, 3));
        }
    }
    return mesh;
}

/// Random points that are spread evenly over the largest connected part of the mesh.
Spots find_spots(wits::NavMesh& mesh, const program::ObjMesh& level) {
    glm::vec3 low = level.vertices.front();
    glm::vec3 high = low;
    for (const glm::vec3 vertex : level.vertices) {
        low = glm::min(low, vertex);
        high = glm::max(high, vertex);
    }
    wits::Random random(2);
    Spots all;
    while (all.size() < 6000) {
        const glm::vec3 point{random.uniform(low.x, high.x), random.uniform(low.y, high.y),
                              random.uniform(low.z, high.z)};
        const std::optional<glm::vec3> spot = mesh.nearest_point(point);
        if (spot && std::abs(spot->x - point.x) + std::abs(spot->z - point.z) < 0.01F) {
            all.push_back(*spot);
        }
    }
    Spots best;
    wits::Waypoints corners;
    while (all.size() > best.size()) {
        Spots connected{all.back()};
        all.pop_back();
        std::erase_if(all, [&](glm::vec3 spot) {
            const bool is_connected =
                mesh.find_path({connected.front(), spot, 0, 256}, corners).status ==
                wits::PathStatus::found;
            if (is_connected) {
                connected.push_back(spot);
            }
            return is_connected;
        });
        best = connected.size() > best.size() ? connected : best;
    }
    return best;
}

glm::vec3 goal_for(const Spots& spots, std::size_t walker, std::uint32_t trip) {
    return spots[mix(static_cast<std::uint32_t>(walker) * golden + trip) % spots.size()];
}

class WitsWalkers {
public:
    WitsWalkers(wits::NavMesh& mesh, const Spots& spots)
        : simulation_({.world = {.up = wits::UpAxis::y}, .host = {.pathfinder = &mesh}}) {
        using namespace wits;
        BlackboardLayout layout;
        const auto goal = layout.add<glm::vec3>("goal");
        const auto trips = layout.add("trips", 0);
        const auto choose_goal = [&spots, goal, trips](AgentContext& self) {
            self.set(goal,
                     goal_for(spots, self.id().index, static_cast<std::uint32_t>(self.get(trips))));
            self.set(trips, self.get(trips) + 1);
        };
        const Archetype walker =
            ArchetypeBuilder("walker")
                .movement({.speed = mesh_speed})
                .avoidance()
                .blackboard(layout)
                .behavior(bt::sequence(choose_goal, tasks::move_to(goal, {.reach = goal_reach})))
                .build()
                .value();
        for (std::size_t i = 0; i < mesh_walkers; ++i) {
            simulation_
                .spawn(walker, {.position = spots[i], .radius = mesh_radius, .height = mesh_height})
                .value();
        }
    }

    double time_tick() {
        return seconds_of([&] {
            simulation_.update(mesh_dt).value();
            wits::move_bodies(simulation_);
        });
    }

    std::uint64_t arrivals() const { return simulation_.counters().arrivals; }

private:
    wits::Simulation simulation_;
};

class DetourWalkers {
public:
    DetourWalkers(const dtNavMesh& mesh, const Spots& spots) : spots_(spots), trips_(mesh_walkers) {
        // It only reads the mesh.
        expect(crowd_->init(mesh_walkers, mesh_radius, const_cast<dtNavMesh*>(&mesh)),
               "dtCrowd starts");
        dtObstacleAvoidanceParams sampling = *crowd_->getObstacleAvoidanceParams(0);
        sampling.adaptiveDivs = 7;
        sampling.adaptiveRings = 3;
        sampling.adaptiveDepth = 3;
        crowd_->setObstacleAvoidanceParams(0, &sampling);

        // The ranges are those of Recast's own demo.
        dtCrowdAgentParams params{};
        params.radius = mesh_radius;
        params.height = mesh_height;
        params.maxAcceleration = 4 * mesh_speed;
        params.maxSpeed = mesh_speed;
        params.collisionQueryRange = 12 * mesh_radius;
        params.pathOptimizationRange = 30 * mesh_radius;
        params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                             DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
        for (std::size_t i = 0; i < mesh_walkers; ++i) {
            send(crowd_->addAgent(&spots[i].x, &params));
        }
    }

    double time_tick() {
        const double seconds = seconds_of([&] { crowd_->update(mesh_dt, nullptr); });
        for (int i = 0; i < mesh_walkers; ++i) {
            const float* position = crowd_->getAgent(i)->npos;
            const auto index = static_cast<std::size_t>(i);
            if (wits::math::distance({position[0], position[1], position[2]},
                                     goal_for(spots_, index, trips_[index])) <= goal_reach) {
                ++arrivals_;
                ++trips_[index];
                send(i);
            }
        }
        return seconds;
    }

    std::uint64_t arrivals() const { return arrivals_; }

private:
    void send(int walker) {
        const auto index = static_cast<std::size_t>(walker);
        const glm::vec3 wanted = goal_for(spots_, index, trips_[index]);
        dtPolyRef polygon = 0;
        glm::vec3 goal(0);
        crowd_->getNavMeshQuery()->findNearestPoly(&wanted.x, crowd_->getQueryExtents(),
                                                   crowd_->getFilter(0), &polygon, &goal.x);
        expect(crowd_->requestMoveTarget(walker, polygon, &goal.x), "each goal is on the navmesh");
    }

    const Spots& spots_;
    std::vector<std::uint32_t> trips_;
    std::uint64_t arrivals_ = 0;
    std::unique_ptr<dtCrowd, decltype(&dtFreeCrowd)> crowd_{dtAllocCrowd(), dtFreeCrowd};
};

struct MeshRun {
    double speed_up = 0;
    double share_of_arrivals = 0;
    std::string note;
};

/// The sides take turns of three seconds.
MeshRun compare_walkers(const program::ObjMesh& level) {
    wits::NavMesh mesh =
        wits::NavMesh::bake({level.vertices, level.triangles},
                            {.radius = mesh_radius, .height = mesh_height, .climb = 0.5F},
                            {.up = wits::UpAxis::y})
            .value();
    const Spots spots = find_spots(mesh, level);
    WitsWalkers ours(mesh, spots);
    DetourWalkers theirs(mesh.detour(), spots);
    const auto mean_tick = [](auto& side) {
        constexpr int ticks = 90;
        double seconds = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            seconds += side.time_tick();
        }
        return seconds / ticks;
    };
    const Comparison times =
        compare(20, [&] { return mean_tick(ours); }, [&] { return mean_tick(theirs); });
    return {1 / times.ratio,
            static_cast<double>(ours.arrivals()) / static_cast<double>(theirs.arrivals()),
            fmt::format("{:.1f} ({:.2f} ms against {:.2f} ms, {} arrivals against {})",
                        1 / times.ratio, times.ours * 1e3, times.baseline * 1e3, ours.arrivals(),
                        theirs.arrivals())};
}

} // namespace

std::optional<Measurement> measure_navmesh_crowd() {
    const std::optional<std::string> file = data_file("meshes/nav_test.obj");
    if (!file) {
        return std::nullopt;
    }
    const MeshRun built = compare_walkers(program::load_obj(*file).value());
    const MeshRun hills = compare_walkers(make_terrain());
    expect(hills.share_of_arrivals >= 0.95, "on the terrain, " + hills.note);
    return Measurement{std::sqrt(built.speed_up * hills.speed_up),
                       "nav_test " + built.note + ", terrain " + hills.note};
}

} // namespace bench
