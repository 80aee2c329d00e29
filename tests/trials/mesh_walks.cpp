// Random walks on other people's levels, judged by Detour's own search.
//
//     wits-mesh-walks COUNT    that many on each file in $WITS_TEST_DATA/meshes, at two body sizes

#include "obj_file.hpp"

#include <wits/adapters/recast.hpp>
#include <wits/wits.hpp>

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>

namespace {

constexpr int longest_path = 2048;

/// A point on a Detour mesh.
struct Spot {
    dtPolyRef polygon = 0;
    glm::vec3 point{0};
};

/// Detour's answers about a mesh with Y up.
class Referee {
public:
    explicit Referee(const dtNavMesh& mesh) : mesh_(mesh) {
        query_.init(&mesh, 65'535);
        for (int index = 0; index < mesh.getMaxTiles(); ++index) {
            const dtMeshTile* tile = mesh.getTile(index);
            for (int i = 0; tile->header != nullptr && i < tile->header->polyCount; ++i) {
                if (tile->polys[i].getType() == DT_POLYTYPE_GROUND && tile->polys[i].flags != 0) {
                    polygons_.push_back(mesh.getPolyRefBase(tile) | static_cast<dtPolyRef>(i));
                }
            }
        }
    }

    /// Every polygon is as likely, so that the cramped parts of a level come up often.
    Spot any_spot(wits::Random& random) const {
        Spot spot{polygons_[random.below(static_cast<std::uint32_t>(polygons_.size()))]};
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        mesh_.getTileAndPolyByRefUnsafe(spot.polygon, &tile, &polygon);
        glm::vec3 sum(0);
        float total = 0;
        for (const std::size_t index : std::span(polygon->verts, polygon->vertCount)) {
            const float weight = random.uniform(0.05F, 1);
            const float* corner = &tile->verts[3 * index];
            sum += weight * glm::vec3(corner[0], corner[1], corner[2]);
            total += weight;
        }
        sum /= total;
        query_.closestPointOnPoly(spot.polygon, &sum.x, &spot.point.x, nullptr);
        return spot;
    }

    std::optional<float> way_length(const Spot& from, const Spot& to) const {
        std::vector<dtPolyRef> path(longest_path);
        std::vector<glm::vec3> corners(longest_path);
        int count = 0;
        query_.findPath(from.polygon, to.polygon, &from.point.x, &to.point.x, &filter_, path.data(),
                        &count, longest_path);
        if (count == 0 || path[static_cast<std::size_t>(count - 1)] != to.polygon) {
            return std::nullopt;
        }
        query_.findStraightPath(&from.point.x, &to.point.x, path.data(), count, &corners[0].x,
                                nullptr, nullptr, &count, longest_path);
        float length = 0;
        for (std::size_t i = 1; i < static_cast<std::size_t>(count); ++i) {
            length += glm::distance(corners[i - 1], corners[i]);
        }
        return length;
    }

    /// As a game that keeps its bodies on the mesh would.
    Spot slide(const Spot& from, glm::vec3 step) const {
        const glm::vec3 wanted = from.point + step;
        std::array<dtPolyRef, 64> visited{};
        int count = 0;
        glm::vec3 end(0);
        query_.moveAlongSurface(from.polygon, &from.point.x, &wanted.x, &filter_, &end.x,
                                visited.data(), &count, visited.size());
        Spot spot{visited[static_cast<std::size_t>(count - 1)]};
        query_.closestPointOnPoly(spot.polygon, &end.x, &spot.point.x, nullptr);
        return spot;
    }

private:
    const dtNavMesh& mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> polygons_;
};

struct Walk {
    Spot from;
    Spot to;
    std::optional<float> length; ///< Empty if there is no way.
};

/// Once the walk has ended, it gives what is wrong with that, which may be nothing.
std::optional<std::string_view> verdict_on(const wits::Agent& agent, const Walk& walk,
                                           glm::vec3 body, float near_enough, float height) {
    for (const wits::Event& event : agent.events()) {
        if (event.kind == wits::events::arrived || event.kind == wits::Tag("done")) {
            const glm::vec3 offset = walk.to.point - body;
            const bool is_there =
                glm::length(wits::flatten(offset, wits::UpAxis::y)) <= near_enough &&
                std::abs(offset.y) < height / 2;
            return is_there ? "" : "says that it has arrived";
        }
        if (event.kind == wits::events::unreachable || event.kind == wits::events::stuck) {
            return !walk.length && agent.walk_failure() == wits::WalkFailure::no_way ? "" : "fails";
        }
    }
    return std::nullopt;
}

/// Returns what went wrong, or nothing. Every second walk has a host with inertia.
std::string take_walk(wits::NavMesh& mesh, const Referee& referee, const Walk& walk, float radius,
                      wits::Random& random) {
    const float speed = mesh.headroom() * std::array{0.8F, 1.7F, 3.3F}[random.below(3)];
    const float dt = std::array{1 / 120.0F, 1 / 60.0F, 1 / 30.0F, 0.1F, 1 / 3.0F}[random.below(5)];
    const bool has_inertia = random.below(2) == 0;
    wits::ArchetypeBuilder builder("walker");
    builder.movement({.speed = speed})
        .behavior(
            wits::bt::sequence(wits::tasks::move_to(walk.to.point), wits::tasks::emit("done")));
    if (random.below(2) == 0) {
        builder.avoidance();
    }
    wits::Simulation sim({.world = {.up = wits::UpAxis::y}, .host = {.pathfinder = &mesh}});
    const wits::Agent agent =
        sim.spawn(builder.build().value(),
                  {.position = walk.from.point, .radius = radius, .height = mesh.headroom()})
            .value();
    const float length = walk.length.value_or(0);
    const float deadline = 1.5F * length / speed + 3 + dt * (8 + length / radius / 3);
    Spot body = walk.from;
    glm::vec3 velocity(0);
    const auto fault = [&](std::string_view what) {
        return fmt::format(
            "{} at ({:.2f} {:.2f} {:.2f}) after {:.1f} s [speed {:.1f}, dt {:.3f}{}]", what,
            body.point.x, body.point.y, body.point.z, agent.now(), speed, dt,
            has_inertia ? ", inertia" : "");
    };
    while (agent.now() < static_cast<double>(deadline)) {
        sim.update(dt).value();
        if (const auto verdict = verdict_on(agent, walk, body.point, speed / 19, mesh.headroom())) {
            return verdict->empty() ? "" : fault(*verdict);
        }
        if (has_inertia) {
            velocity += (agent.intent().velocity - velocity) * std::min(15 * dt, 1.0F);
            body = referee.slide(body, velocity * dt);
            sim.world().move(agent.id(), body.point).value();
        } else {
            wits::move_bodies(sim);
            body.point = agent.body()->position;
        }
    }
    return fault("is overdue");
}

/// Returns how many failed. Nine walks in ten have a way.
int take_walks(const std::string& name, wits::NavMesh& mesh, float radius, int count) {
    const Referee referee(mesh.detour());
    int failures = 0;
    int with_way = 0;
    for (int number = 0; number < count; ++number) {
        wits::Random random(static_cast<std::uint64_t>(number));
        Walk walk;
        for (int tries = number % 10 == 0 ? 1 : 200; tries > 0 && !walk.length; --tries) {
            walk.from = referee.any_spot(random);
            walk.to = referee.any_spot(random);
            walk.length = referee.way_length(walk.from, walk.to);
        }
        with_way += walk.length ? 1 : 0;
        if (const std::string fault = take_walk(mesh, referee, walk, radius, random);
            !fault.empty()) {
            ++failures;
            const glm::vec3 goal = walk.to.point;
            fmt::print("  walk {} to ({:.2f} {:.2f} {:.2f}), {} way: {}\n", number, goal.x, goal.y,
                       goal.z, walk.length ? "with a" : "with no", fault);
        }
    }
    fmt::print("{}, radius {:.1f}: {} walks, {} with a way, {} failed\n", name, radius, count,
               with_way, failures);
    return failures;
}

/// As Recast's demo saves a tiled mesh.
void read_tiles(const std::filesystem::path& path, dtNavMesh& mesh) {
    std::ifstream file(path, std::ios::binary);
    file.exceptions(std::ios::failbit);
    const auto read = [&](void* target, std::size_t size) {
        file.read(static_cast<char*>(target), static_cast<std::streamsize>(size));
    };
    std::array<std::uint32_t, 3> header{}; // Its mark, its version and the number of tiles.
    dtNavMeshParams params{};
    read(header.data(), sizeof header);
    read(&params, sizeof params);
    mesh.init(&params);
    for (std::uint32_t i = 0; i < header[2]; ++i) {
        std::array<std::uint32_t, 2> tile{}; // Its reference and its size.
        read(tile.data(), sizeof tile);
        auto* data = static_cast<unsigned char*>(dtAlloc(tile[1], DT_ALLOC_PERM));
        read(data, tile[1]);
        mesh.addTile(data, static_cast<int>(tile[1]), DT_TILE_FREE_DATA, tile[0], nullptr);
    }
}

int walk_on_file(const std::filesystem::path& path, int count) {
    const std::string name = path.filename().string();
    const wits::NavMeshSettings settings{.up = wits::UpAxis::y};
    int failures = 0;
    if (path.extension() == ".bin") {
        dtNavMesh tiles;
        read_tiles(path, tiles);
        wits::NavMesh mesh = wits::NavMesh::wrap(tiles, settings).value();
        return take_walks(name, mesh, 0.3F, count) + take_walks(name, mesh, 0.6F, count);
    }
    const program::ObjMesh level = program::load_obj(path.string()).value();
    const float scale = name.starts_with("godot") ? 1 / 3.0F : 1; // That level is a miniature.
    for (const glm::vec3 sizes : {glm::vec3(0.3F, 1.8F, 0.5F), glm::vec3(0.6F, 2, 0.9F)}) {
        const glm::vec3 body = sizes * scale;
        wits::NavMesh mesh = wits::NavMesh::bake({level.vertices, level.triangles},
                                                 {body.x, body.y, body.z}, settings)
                                 .value();
        failures += take_walks(name, mesh, body.x, count);
    }
    return failures;
}

} // namespace

int main(int count, char** given) {
    if (count != 2) {
        fmt::print(stderr, "usage: wits-mesh-walks COUNT\n");
        return 2;
    }
    const char* data = std::getenv("WITS_TEST_DATA");
    const auto folder =
        std::filesystem::path(data != nullptr ? data : WITS_DEFAULT_TEST_DATA) / "meshes";
    if (!std::filesystem::exists(folder)) {
        fmt::print("skipped: set WITS_TEST_DATA to a folder that holds meshes/\n");
        return 0;
    }
    const auto walks = static_cast<int>(std::strtol(given[1], nullptr, 10));
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
    int failures = 0;
    for (const std::filesystem::path& path : files) {
        failures += walk_on_file(path, walks);
    }
    return failures == 0 ? 0 : 1;
}
