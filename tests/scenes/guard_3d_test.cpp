#include "demo/obj_level.hpp"
#include "support/testing.hpp"

#include <wits/debug/floors.hpp>

#include <set>

using namespace wits;
using namespace testing;

namespace {

std::unique_ptr<scenes::MeshLevel> load_lodge() {
    return demo::load_obj_level(WITS_SOURCE_DIR "/examples/levels/lodge.obj", {}).value();
}

} // namespace

TEST_CASE("the lodge's walls and floors block sight, and its doorways do not", "[scenes]") {
    const auto lodge = load_lodge();
    const World world({}, lodge->added_to({}));
    CHECK(Floors(world).count() == 2);
    CHECK(world.is_blocked({{8, 7, 1.6F}, {12, 7, 1.6F}}));
    CHECK(world.is_blocked({{8, 4, 1.6F}, {8, 4, 4}}));
    CHECK(world.is_blocked({{8, 4, 4}, {8, 4, 1.6F}}));
    CHECK(!world.is_blocked({{8, 4, 1.6F}, {12, 4, 1.6F}}));
    CHECK(!world.is_blocked({{19, 4, 4.6F}, {25, 4, 1}})); // From the balcony into the yard.
}

TEST_CASE("a tree of triangles blocks the lines that one of them does alone", "[scenes]") {
    Random random(3);
    const auto point_within = [&](std::uint32_t size) {
        glm::vec3 point(0);
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] = static_cast<float>(random.below(100 * size)) / 100;
        }
        return point;
    };
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<scenes::TriangleTree> singles;
    for (std::uint32_t i = 0; i < 600; i += 3) {
        const glm::vec3 corner = point_within(20);
        vertices.insert(vertices.end(),
                        {corner, corner + point_within(4), corner + point_within(4)});
        indices.insert(indices.end(), {i, i + 1, i + 2});
        singles.emplace_back(vertices, std::span(indices).last(3));
    }
    const scenes::TriangleTree tree(vertices, indices);
    int blocked = 0;
    for (int ray = 0; ray < 500; ++ray) {
        const glm::vec3 from = point_within(20);
        const glm::vec3 to = point_within(20);
        const auto blocks = [&](const scenes::TriangleTree& each) { return each.blocks(from, to); };
        REQUIRE(blocks(tree) == std::any_of(singles.begin(), singles.end(), blocks));
        blocked += blocks(tree) ? 1 : 0;
    }
    CHECK((blocked > 50 && blocked < 450));
}

TEST_CASE("guards hunt on both floors of the lodge", "[scenes]") {
    const auto lodge = load_lodge();
    const auto scene = scenes::create_guard({.mesh = lodge.get()}).value();
    const World& world = scene->simulation().world();
    const Floors floors(world);
    std::set<Tag> kinds;
    std::set<std::size_t> floors_walked;
    bool has_believed = false;
    for (int tick = 0; tick < 60 * 90; ++tick) {
        scene->tick();
        for (const Agent& guard : scene->simulation().agents().first(3)) {
            floors_walked.insert(floors.floor_of(world.find(guard.id())->position));
            has_believed = has_believed || guard.belief() != nullptr;
            for (const Event& event : guard.events()) {
                kinds.insert(event.kind);
            }
        }
    }
    for (const std::string kind : {"patrol", "investigate", "chase", "search", "caught"}) {
        CAPTURE(kind);
        CHECK(kinds.contains(Tag(kind)));
    }
    CHECK(floors_walked.size() == 2);
    CHECK(has_believed);
}
