#include "support/walks.hpp"

#include <wits/adapters/recast.hpp>

#include <DetourNavMeshQuery.h>

using namespace wits;
using namespace testing;

namespace {

constexpr BakeSettings person_sized{.radius = 0.5F, .height = 2, .climb = 0.6F};

/// Built with Y up, and turned to the test's axis.
struct Model {
    UpAxis up = UpAxis::y;
    std::vector<glm::vec3> vertices{};
    std::vector<std::uint32_t> triangles{};
    std::vector<OffMeshLink> links{};

    glm::vec3 at(float x, float height, float z) const {
        return up == UpAxis::y ? glm::vec3(x, height, z) : glm::vec3(x, -z, height);
    }

    void add_face(const std::vector<std::uint32_t>& corners) {
        for (std::size_t i = 2; i < corners.size(); ++i) {
            triangles.insert(triangles.end(), {corners[0], corners[i - 1], corners[i]});
        }
    }

    /// It rises along x.
    void add_floor(glm::vec3 low, glm::vec3 high) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(), {at(low.x, low.y, low.z), at(low.x, low.y, high.z),
                                         at(high.x, high.y, high.z), at(high.x, high.y, low.z)});
        add_face({first, first + 1, first + 2, first + 3});
    }

    Result<NavMesh> bake(const BakeSettings& body = person_sized,
                         std::uint32_t max_nodes = 4096) const {
        return NavMesh::bake({vertices, triangles, links}, body,
                             {.up = up, .max_nodes = max_nodes});
    }
};

/// A hall, stairs beside it, and a gallery over it.
Model two_floors(UpAxis up) {
    Model model{up};
    model.add_floor({0, 0, 0}, {20, 0, 8});
    model.add_floor({0, 0, 8}, {4, 0, 12});
    for (int step = 0; step < 12; ++step) {
        const auto x = static_cast<float>(4 + step);
        model.add_floor({x, (x - 3) / 3, 8.5F}, {x + 1, (x - 3) / 3, 12});
    }
    model.add_floor({16, 4, 0}, {20, 4, 12});
    model.add_floor({4, 4, 0}, {16, 4, 4});
    return model;
}

Stage stage_on(NavMesh& mesh, UpAxis up) {
    return Stage({.world = {.up = up}, .host = {.pathfinder = &mesh}});
}

} // namespace

TEST_CASE("an agent takes the stairs to a goal right above it", "[recast]") {
    const Model model = two_floors(GENERATE(UpAxis::y, UpAxis::z));
    NavMesh mesh = model.bake().value();
    Stage stage = stage_on(mesh, model.up);
    stage.dt = GENERATE(1.0F / 60, 0.25F);
    const Movement movement{.speed = 4, .max_waypoints = GENERATE(3U, 32U)};
    const Agent agent = stage.spawn(walker(errand(model.at(8, 4, 2))).movement(movement),
                                    {.position = model.at(8, 0, 2), .radius = 0.5F});
    stage.run(1);
    const Snapshot on_the_way = stage.sim.snapshot();
    const std::uint64_t before = allocation_count();
    for (int tick = 0; tick < std::lround(20 / stage.dt); ++tick) {
        stage.sim.update(stage.dt);
        move_bodies(stage.sim);
    }
    CHECK(allocation_count() == before);
    CHECK(stage.distance(agent, model.at(8, 4, 2)) < 0.4F);

    NavMesh wrapped = NavMesh::load(mesh.store()).value();
    Stage copy = stage_on(wrapped, model.up);
    copy.dt = stage.dt;
    REQUIRE(copy.sim.restore(on_the_way));
    copy.run(20);
    CHECK(copy.count("done") == 1);
    CHECK(copy.sim.state_hash() == stage.sim.state_hash());
}

TEST_CASE("a crowd shares the stairs, and the rim keeps it on the mesh", "[recast]") {
    const Model model = two_floors(GENERATE(UpAxis::y, UpAxis::z));
    NavMesh mesh = model.bake().value();
    Stage stage = stage_on(mesh, model.up);
    for (int i = 0; i < 10; ++i) {
        const glm::vec3 below = model.at(5 + static_cast<float>(i), 0, 2);
        const glm::vec3 above = model.at(5 + static_cast<float>(i), 4, 2);
        stage.spawn(walker(errand(i % 2 == 0 ? above : below)).avoidance(),
                    {.position = i % 2 == 0 ? below : above, .radius = 0.4F});
    }
    float least = infinity;
    for (int tick = 0; tick < 1200; ++tick) {
        stage.tick();
        least = std::min(least, least_spacing(stage));
    }
    CHECK(stage.count("done") == 10);
    CHECK(least > 0.7F);

    std::array<Edge, 8> edges{};
    const glm::vec3 inside = model.at(10, 0, 1);
    REQUIRE(mesh.find_edges(inside, 1, edges) >= 1);
    const glm::vec2 along = to_ground(edges[0].to - edges[0].from, model.up);
    const glm::vec2 inward = to_ground(inside - edges[0].from, model.up);
    CHECK(along.x * inward.y - along.y * inward.x > 0);
}

TEST_CASE("an off-mesh link is crossed in its direction, and shows in the intent", "[recast]") {
    Model model{GENERATE(UpAxis::y, UpAxis::z)};
    model.add_floor({0, 3, 0}, {8, 3, 8});
    model.add_floor({11, 0, 0}, {19, 0, 8});
    model.links.push_back({{model.at(7, 3, 6), model.at(12, 0, 6), 42}, GENERATE(false, true)});
    NavMesh mesh = model.bake().value();
    Stage stage = stage_on(mesh, model.up);
    const Agent down = stage.spawn(walker(errand(model.at(17, 0, 2))),
                                   {.position = model.at(2, 3, 2), .radius = 0.5F});
    stage.spawn(walker(errand(model.at(2, 3, 2))),
                {.position = model.at(17, 0, 2), .radius = 0.5F});
    const bool teleports = GENERATE(false, true);
    int ticks_on_link = 0;
    for (int tick = 0; tick < 300; ++tick) {
        stage.tick();
        if (const std::optional<Link> link = down.intent().link; link && link->id == 42) {
            ++ticks_on_link;
            stage.sim.world().move(down.id(), teleports ? link->to : stage.position_of(down));
        }
    }
    CHECK(ticks_on_link == Approx(teleports ? 1 : 58).margin(3));
    CHECK(stage.count("done") == (model.links[0].both_ways ? 2 : 1));
    CHECK(stage.count("failed") == (model.links[0].both_ways ? 0 : 1));

    model.links[0].link.to = model.at(10, 0, 6);
    CHECK_ERROR(model.bake(), "link 42 has an end");
}

TEST_CASE("a link is tried after a hold-up, and left when the host steps in", "[recast]") {
    Model model;
    model.add_floor({0, 3, 0}, {8, 3, 8});
    model.add_floor({11, 0, 0}, {19, 0, 8});
    model.links.push_back({{{7, 3, 6}, {12, 0, 6}}});
    NavMesh mesh = model.bake().value();
    Stage stage = stage_on(mesh, model.up);
    const Agent agent =
        stage.spawn(walker(errand({17, 0, 2})), {.position = {5, 3, 6}, .radius = 0.5F});
    for (int tick = 0; tick < 50; ++tick) {
        stage.sim.update(stage.dt); // The body is held.
    }
    stage.run(2);
    REQUIRE(agent.intent().link);

    SECTION("it is stopped") { REQUIRE(agent.stop()); }
    SECTION("it is moved away") { REQUIRE(stage.sim.world().move(agent.id(), {17, 0, 1})); }
    SECTION("it never gets across") {
        long failures = 0;
        for (int tick = 0; tick < 260; ++tick) {
            stage.sim.update(stage.dt);
            failures +=
                std::count_if(agent.events().begin(), agent.events().end(),
                              [](const Event& event) { return event.kind == events::stuck; });
        }
        CHECK(failures == 1);
    }
    stage.tick();
    CHECK_FALSE(agent.intent().link);
}

TEST_CASE("an agent that falls to the floor below its goal is no longer there", "[recast]") {
    NavMesh mesh = two_floors(UpAxis::y).bake().value();
    Stage stage = stage_on(mesh, UpAxis::y);
    const Agent agent = stage.spawn(walker(tasks::move_to({8, 4, 2})).avoidance(),
                                    {.position = {10, 4, 2}, .radius = 0.5F});
    REQUIRE(stage.run_until(events::arrived, 3));
    stage.sim.world().move(agent.id(), {8, 0, 2});
    CHECK(stage.run_until(events::arrived, 30));
}

TEST_CASE("a change to a wrapped mesh makes agents plan again", "[recast]") {
    const Model model = two_floors(UpAxis::y);
    const NavMesh baked = model.bake().value();
    dtQueryFilter filter;
    NavMesh mesh = NavMesh::wrap(baked.detour(), {.up = UpAxis::y, .filter = &filter}).value();
    Stage stage = stage_on(mesh, UpAxis::y);
    stage.spawn(walker(errand({8, 4, 2})), {.position = {8, 0, 2}});
    stage.run(1);
    filter.setExcludeFlags(1);
    mesh.refresh();
    CHECK(stage.run_until(events::unreachable, 0.5F));
}

TEST_CASE("baking names what is wrong with a level", "[recast]") {
    Model model = two_floors(UpAxis::z);
    CHECK_ERROR(model.bake({.radius = 0.5F}), "radius and height");
    CHECK_ERROR(model.bake({.radius = 0.5F, .height = 2, .slope = 45}), "radians");
    CHECK_ERROR(model.bake({.radius = 0.5F, .height = 2, .cell_size = 1e-4F}), "raise cell_size");
    CHECK_ERROR(model.bake({.radius = 9, .height = 2}), "no floor");
    CHECK_ERROR(model.bake(person_sized, 1), "max_nodes");
    CHECK_ERROR(NavMesh::bake({model.vertices, model.triangles}, person_sized, {.up = UpAxis::y}),
                "up axis");
    model.triangles[4] = 999;
    CHECK_ERROR(model.bake(), "the index 999");
}
