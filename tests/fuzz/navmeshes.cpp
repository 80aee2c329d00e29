#include "fuzz/target.hpp"
#include "support/forgery.hpp"

#include <wits/nav/navmesh.hpp>
#include <wits/wits.hpp>

#include <algorithm>

/// The input is a stored navmesh. On what loads, two agents walk past an obstacle.
void fuzz(std::string_view input) {
    using namespace wits;
    constexpr std::size_t header_size = 16;
    const auto bytes = std::as_bytes(std::span(input));
    std::vector<std::byte> stored(bytes.begin(), bytes.end());
    if (stored.size() >= header_size) {
        const std::uint32_t checksum = testing::crc_of(std::span(stored).subspan(header_size));
        std::ranges::copy(std::as_bytes(std::span(&checksum, 1)), stored.begin() + header_size - 4);
    }
    Result<NavMesh> mesh = NavMesh::load(stored);
    if (!is_accepted(mesh)) {
        return;
    }
    WITS_ASSERT(NavMesh::load(mesh->store()), "a navmesh that was stored again does not load");

    Simulation sim({.world = {.up = mesh->up().value()}, .host = {.pathfinder = &*mesh}});
    sim.world().add_obstacle(Footprint::cylinder({10, 3, 0}, 1, 2)).value();
    const std::vector<glm::vec3> route{{2, 3, 3}, {18, 2, 0}, {2, 3, 0}};
    const Archetype kind = ArchetypeBuilder("walker")
                               .movement({.speed = 6})
                               .avoidance()
                               .behavior(tasks::patrol(route))
                               .build()
                               .value();
    sim.spawn(kind, {.position = route[1], .radius = 0.4F}).value();
    sim.spawn(kind, {.position = route[2], .radius = 0.4F}).value();
    for (int tick = 0; tick < 40; ++tick) {
        sim.update(0.25F).value();
        move_bodies(sim);
    }
}
