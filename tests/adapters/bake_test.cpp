#include "support/testing.hpp"

#include <wits/adapters/recast.hpp>
#include <wits/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

using namespace wits;

namespace {

constexpr BakeSettings baked_person{.radius = 0.4F, .height = 1.8F, .climb = 0.4F};

float tangent_of(float angle) { return math::sin(angle) / math::cos(angle); }

/// A level that is described with Z up, and then turned, scaled, moved and given its up axis.
struct BakeSite {
    UpAxis up = UpAxis::z;
    float heading = 0;
    float unit = 1;
    glm::vec3 origin{0};
    std::vector<glm::vec3> vertices{};
    std::vector<std::uint32_t> triangles{};

    /// One in three runs along the voxels, and one in three exactly across them.
    static BakeSite any(Random& random) {
        const std::array headings{0.0F, degrees(45), random.uniform(0, degrees(360))};
        return {.up = random.chance(0.5F) ? UpAxis::y : UpAxis::z,
                .heading = headings[random.below(3)],
                .origin = {random.uniform(-9, 9), random.uniform(-9, 9), random.uniform(-9, 9)}};
    }

    glm::vec3 at(glm::vec3 point) const {
        const float x = point.x * math::cos(heading) - point.y * math::sin(heading);
        const float y = point.x * math::sin(heading) + point.y * math::cos(heading);
        return (origin + (up == UpAxis::z ? glm::vec3(x, y, point.z) : glm::vec3(x, point.z, -y))) *
               unit;
    }

    void add_quad(glm::vec3 a, glm::vec3 b, glm::vec3 c, glm::vec3 d) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(), {at(a), at(b), at(c), at(d)});
        triangles.insert(triangles.end(),
                         {first, first + 1, first + 2, first, first + 2, first + 3});
    }

    /// It rises along x.
    void add_floor(glm::vec3 low, glm::vec3 high) {
        add_quad(low, {high.x, low.y, high.z}, high, {low.x, high.y, low.z});
    }

    void add_box(glm::vec3 a, glm::vec3 b) {
        add_floor({a.x, a.y, b.z}, b);
        add_quad(a, {a.x, b.y, a.z}, {b.x, b.y, a.z}, {b.x, a.y, a.z});
        add_quad(a, {b.x, a.y, a.z}, {b.x, a.y, b.z}, {a.x, a.y, b.z});
        add_quad(a, {a.x, a.y, b.z}, {a.x, b.y, b.z}, {a.x, b.y, a.z});
        add_quad(b, {b.x, b.y, a.z}, {a.x, b.y, a.z}, {a.x, b.y, b.z});
        add_quad(b, {b.x, a.y, b.z}, {b.x, a.y, a.z}, {b.x, b.y, a.z});
    }

    /// Reverses every triangle so far.
    void turn_inside_out() {
        for (std::size_t i = 0; i < triangles.size(); i += 3) {
            std::swap(triangles[i + 1], triangles[i + 2]);
        }
    }

    Result<NavMesh> bake(BakeSettings body = baked_person) const {
        body.radius *= unit;
        body.height *= unit;
        body.climb *= unit;
        return NavMesh::bake({vertices, triangles}, body, {.up = up});
    }

    /// The corners of the path after its start, or none if it does not join the two.
    Waypoints path(NavMesh& mesh, glm::vec3 from, glm::vec3 to) const {
        Waypoints way;
        const PathfinderQuery query{.from = at(from), .to = at(to), .max_waypoints = 256};
        if (std::abs(error_at(mesh, from)) > 0.5F ||
            mesh.find_path(query, way).status != PathStatus::found ||
            math::distance(way.back(), at(to)) > 0.5F * unit) {
            way.clear();
        }
        return way;
    }

    bool has_way(glm::vec3 from, glm::vec3 to, const BakeSettings& body = baked_person) const {
        NavMesh mesh = bake(body).value();
        return !path(mesh, from, to).empty();
    }

    /// How far the mesh lies above a point of the ground.
    float error_at(const NavMesh& mesh, glm::vec3 point) const {
        const std::optional<glm::vec3> nearest = mesh.nearest_point(at(point));
        return nearest ? height_of(*nearest - at(point), up) / unit : 1e9F;
    }
};

/// The seed of each run of a test. It shows in a failure.
#define FOR_EACH_SEED(count)                                                            \
    const std::uint64_t seed = GENERATE(range(std::uint64_t{0}, std::uint64_t{count})); \
    CAPTURE(seed);                                                                      \
    Random random(seed)

bool climbs_ramp(BakeSite site, float angle, const BakeSettings& body) {
    const float top = 2 * tangent_of(angle);
    site.add_floor({0, 0, 0}, {1.5F, 1.6F, 0});
    site.add_floor({1.5F, 0, 0}, {3.5F, 1.6F, top});
    site.add_floor({3.5F, 0, top}, {5, 1.6F, top});
    return site.has_way({0.7F, 0.8F, 0}, {4.3F, 0.8F, top}, body);
}

/// A wall across a floor, with a door whose first jamb is at (1.5, 1).
BakeSite with_door(BakeSite site, float width, float height, float thickness) {
    site.add_floor({0, 0, 0}, {4, 3.2F, 0});
    site.add_box({1.5F, -1, 0}, {1.5F + thickness, 1, 3});
    site.add_box({1.5F, 1 + width, 0}, {1.5F + thickness, 4, 3});
    site.add_box({1.5F, 1, height}, {1.5F + thickness, 1 + width, 3});
    return site;
}

} // namespace

TEST_CASE("a bake takes ramps up to the slope, whatever the climb", "[recast]") {
    FOR_EACH_SEED(18);
    BakeSettings body = baked_person;
    body.climb = seed % 2 == 0 ? 0 : random.uniform(0, 0.5F);
    body.slope = degrees(random.uniform(20, 65));
    const BakeSite site = BakeSite::any(random);
    CHECK(climbs_ramp(site, body.slope * (seed % 3 == 0 ? random.uniform() : 1), body));
    CHECK_FALSE(climbs_ramp(site, body.slope + degrees(2), body));
}

TEST_CASE("a bake takes stairs up to the climb, and no higher step", "[recast]") {
    FOR_EACH_SEED(18);
    BakeSettings body = baked_person;
    body.climb = random.uniform(0.15F, 0.6F);
    const float tread = random.uniform(0.2F, 0.4F);
    const BakeSite empty = BakeSite::any(random);
    const auto climbs = [&](float rise) {
        BakeSite site = empty;
        site.add_floor({-1.5F, 0, 0}, {1, 1.2F, 0});
        for (int i = 0; i < 6; ++i) {
            const auto step = static_cast<float>(i);
            const float top = (step + 1) * rise;
            const float end = i == 5 ? 4 : (step + 1) * tread;
            // Solid steps, or planks that overhang one another.
            site.add_box({step * tread - 0.03F, 0, seed % 2 == 0 ? 0 : top - 0.04F},
                         {end, 1.2F, top});
        }
        return site.has_way({-0.8F, 0.6F, 0}, {3.3F, 0.6F, 6 * rise}, body);
    };
    CHECK(climbs(body.climb));
    CHECK_FALSE(climbs(body.climb + 0.04F));
}

TEST_CASE("a curb with a steep face is a step", "[recast]") {
    FOR_EACH_SEED(6);
    const BakeSite empty = BakeSite::any(random);
    const auto climbs = [&](float top) {
        BakeSite site = empty;
        site.add_floor({0, 0, 0}, {1.5F, 2, 0});
        site.add_floor({1.5F, 0, 0}, {1.75F, 2, top});
        site.add_floor({1.75F, 0, top}, {3.5F, 2, top});
        return site.has_way({0.7F, 1, 0}, {2.8F, 1, top});
    };
    CHECK(climbs(0.35F));
    CHECK_FALSE(climbs(0.9F));
}

TEST_CASE("a bake joins every turn of spiral stairs", "[recast]") {
    FOR_EACH_SEED(6);
    BakeSite site = BakeSite::any(random);
    const float inner = random.uniform(0.1F, 1);
    const float outer = inner + random.uniform(1.5F, 2.5F);
    const float rise = random.uniform(0.11F, 0.2F);
    const auto on_step = [&](int step, float turned, float radius) {
        const float angle = (static_cast<float>(step) + turned) * degrees(18);
        return glm::vec3(radius * math::cos(angle), radius * math::sin(angle),
                         static_cast<float>(step) * rise);
    };
    for (int i = 0; i < 60; ++i) {
        site.add_quad(on_step(i, 0, inner), on_step(i, 0, outer), on_step(i, 1, outer),
                      on_step(i, 1, inner));
    }
    NavMesh mesh = site.bake().value();
    const float middle = (inner + outer) / 2;
    CHECK_FALSE(site.path(mesh, on_step(2, 0, middle), on_step(58, 0, middle)).empty());
    for (int i = 2; i < 58; ++i) {
        CHECK(std::abs(site.error_at(mesh, on_step(i, 0.5F, middle))) < rise + 0.05F);
    }
}

TEST_CASE("a bake joins the storeys of switchback stairs", "[recast]") {
    FOR_EACH_SEED(4);
    BakeSite site = BakeSite::any(random);
    const float rise = random.uniform(0.16F, 0.22F);
    const float tread = random.uniform(0.25F, 0.32F);
    for (const float storey : {0.0F, 16 * rise}) {
        site.add_box({-2, 0, storey - 0.2F}, {0, 2.6F, storey});
        for (int i = 0; i < 8; ++i) {
            const float x = static_cast<float>(i) * tread;
            const float top = storey + static_cast<float>(i + 1) * rise;
            site.add_box({x, 0, top - 0.2F}, {x + tread, 1.2F, top});
            site.add_box({7 * tread - x, 1.4F, top + 8 * rise - 0.2F},
                         {8 * tread - x, 2.6F, top + 8 * rise});
        }
        site.add_box({8 * tread, 0, storey + 7 * rise},
                     {8 * tread + 1.3F, 2.6F, storey + 8 * rise});
    }
    site.add_box({-2, 0, 31 * rise}, {0, 2.6F, 32 * rise});
    CHECK(site.has_way({-1, 1, 0}, {-1, 1, 32 * rise}));
}

TEST_CASE("a door is open if the body fits, and a path keeps clear of its jambs", "[recast]") {
    FOR_EACH_SEED(18);
    const BakeSite empty = BakeSite::any(random);
    const float thickness = random.uniform(0.02F, 0.6F);
    const BakeSettings body{.radius = 0.35F, .height = 1.8F, .climb = 0.4F};
    const glm::vec3 from{0.6F, 0.6F, 0};
    const glm::vec3 to{3.3F, 0.6F, 0};
    CHECK_FALSE(with_door(empty, 0.69F, 2, thickness).has_way(from, to, body));
    CHECK_FALSE(with_door(empty, 1, 1.76F, thickness).has_way(from, to, body));

    const BakeSite site = with_door(empty, 1, 1.8F, thickness);
    NavMesh mesh = site.bake(body).value();
    const Waypoints way = site.path(mesh, from, to);
    REQUIRE_FALSE(way.empty());
    for (std::size_t i = 1; i < way.size(); ++i) {
        for (const float x : {1.5F, 1.5F + thickness}) {
            const glm::vec3 jamb = site.at({x, 1, 0});
            CHECK(math::distance(jamb, math::nearest_on_segment(jamb, way[i - 1], way[i])) >
                  0.8F * body.radius);
        }
    }
}

TEST_CASE("level floors keep their height beside steps and ramps, and under bridges", "[recast]") {
    FOR_EACH_SEED(4);
    BakeSite site = BakeSite::any(random);
    const float dais = random.uniform(0.1F, 0.4F);
    site.add_floor({0, 0, 0}, {9, 8, 0});
    site.add_box({1, 1, 0}, {4, 4, dais});
    site.add_floor({2, 6, 0}, {6, 8, 2.5F});
    site.add_box({6, 0, 2.3F}, {9, 8, 2.5F});
    NavMesh mesh = site.bake().value();
    CHECK_FALSE(site.path(mesh, {7.5F, 2, 0}, {7.5F, 2, 2.5F}).empty());
    for (int i = 0; i < 50; ++i) {
        for (const glm::vec3 point :
             {glm::vec3(random.uniform(1.5F, 3.5F), random.uniform(1.5F, 3.5F), dais),
              glm::vec3(random.uniform(4.5F, 8), random.uniform(1, 5.2F), 0),
              glm::vec3(random.uniform(6.6F, 8.4F), random.uniform(1, 7), 2.5F)}) {
            CHECK(std::abs(site.error_at(mesh, point)) < 0.045F);
        }
    }
}

TEST_CASE("a baked mesh follows hills across tiles", "[recast]") {
    FOR_EACH_SEED(2);
    BakeSite site = BakeSite::any(random);
    const float wave = random.uniform(0.2F, 0.6F);
    const auto ground = [&](int x, int y) {
        const glm::vec2 point(x, y);
        return glm::vec3(point.x, point.y,
                         0.6F / wave * math::sin(wave * point.x) * math::sin(wave * point.y));
    };
    for (int x = 0; x < 24; ++x) {
        for (int y = 0; y < 12; ++y) {
            site.add_quad(ground(x, y), ground(x + 1, y), ground(x + 1, y + 1), ground(x, y + 1));
        }
    }
    BakeSettings body = baked_person;
    body.climb = 0;
    body.tile_size = seed == 0 ? 0 : 5;
    NavMesh mesh = site.bake(body).value();
    CHECK_FALSE(site.path(mesh, ground(1, 1), ground(23, 11)).empty());
    for (int x = 1; x < 24; ++x) {
        for (int y = 1; y < 12; ++y) {
            CHECK(std::abs(site.error_at(mesh, ground(x, y))) < 0.15F);
        }
    }
}

TEST_CASE("a bake works in any unit, and far from the origin", "[recast]") {
    BakeSite site{.heading = 0.4F, .unit = GENERATE(0.1F, 1.0F, 100.0F)};
    site.origin = GENERATE(glm::vec3(0), glm::vec3(40'000, -70'000, 3000));
    site.add_floor({0, 0, 0}, {45, 2, 0});
    NavMesh mesh = site.bake().value();
    CHECK_FALSE(site.path(mesh, {1, 1, 0}, {44, 1, 0}).empty());
    CHECK(std::abs(site.error_at(mesh, {20, 1, 0})) < 0.03F);
}

TEST_CASE("a bake pays only for the floors of a sparse or tall level", "[recast]") {
    BakeSite site;
    const std::array<glm::vec3, 4> places{
        {{0, 0, 0}, {0, 0, 137}, {0, 0, 700}, {30'000, 50'000, -2000}}};
    for (const glm::vec3 place : places) {
        site.add_floor(place, place + glm::vec3(6, 3, 3));
        site.add_floor(place + glm::vec3(6, 0, 3), place + glm::vec3(9, 3, 3));
    }
    site.add_quad({-1e6F, 2.9F, -1e6F}, {1e6F, 2.9F, -1e6F}, {1e6F, 2.9F, 1e6F},
                  {-1e6F, 2.9F, 1e6F});
    NavMesh mesh = site.bake().value();
    for (const glm::vec3 place : places) {
        const glm::vec3 top = place + glm::vec3(8, 1, 3);
        CHECK_FALSE(site.path(mesh, place + glm::vec3(1, 1, 0.5F), top).empty());
        CHECK(std::abs(site.error_at(mesh, top)) < 0.03F);
    }
}

TEST_CASE("a level that is wound the wrong way is refused, unless that is declared", "[recast]") {
    FOR_EACH_SEED(10);
    BakeSite site = BakeSite::any(random);
    if (seed % 5 < 2) {
        site.add_floor({0, 0, 0}, {8, 6, 0});
    } else {
        site.add_box({0, 0, seed % 5 == 4 ? -5 : -0.5F}, {8, 6, 0});
    }
    if (seed % 5 != 0 && seed % 5 != 2) {
        site.add_box({2, 0.5F, 0}, {seed % 5 == 3 ? 7.5F : 4, 5.5F, 3});
    }
    BakeSettings clockwise = baked_person;
    clockwise.is_clockwise = true;
    CHECK(site.has_way({1, 1, 0}, {1, 5, 0}));
    CHECK_ERROR(site.bake(clockwise), "set is_clockwise to false");
    site.turn_inside_out();
    CHECK(site.has_way({1, 1, 0}, {1, 5, 0}, clockwise));
    CHECK_ERROR(site.bake(), "wound the wrong way; set is_clockwise to true");
}

TEST_CASE("faces that rightly point down are not taken for floors", "[recast]") {
    BakeSite site{.up = GENERATE(UpAxis::y, UpAxis::z)};
    SECTION("rooms seen from inside") {
        site.add_box({0, 0, 0}, {6, 6, 3});
        site.add_box({0, 0, 3.2F}, {6, 6, 6});
        site.turn_inside_out();
        CHECK(site.has_way({1, 1, 0}, {1, 5, 0}));
    }
    SECTION("a furnished room") {
        site.add_box({0, 0, 0}, {6, 6, 3});
        site.turn_inside_out();
        site.add_box({3, 1, 0}, {5, 5, 1});
        CHECK(site.has_way({1, 1, 0}, {1, 5, 0}));
    }
    SECTION("double-sided faces") {
        site.add_box({0, 0, 0}, {6, 6, 3});
        site.turn_inside_out();
        site.add_box({0, 0, 0}, {6, 6, 3});
        CHECK(site.has_way({1, 1, 0}, {1, 5, 0}));
    }
    SECTION("a sky") {
        site.add_floor({-500, -500, 90}, {500, 500, 90});
        site.turn_inside_out();
        site.add_floor({0, 0, 0}, {6, 6, 0});
        CHECK(site.has_way({1, 1, 0}, {1, 5, 0}));
    }
    SECTION("a wide base under steep sides") {
        site.add_floor({-9, 0, -20}, {15, 6, -20});
        site.turn_inside_out();
        site.add_floor({-9, 0, -20}, {0, 6, 0});
        site.add_floor({0, 0, 0}, {6, 6, 0});
        site.add_floor({6, 0, 0}, {15, 6, -20});
        CHECK(site.has_way({1, 1, 0}, {1, 5, 0}));
    }
}

TEST_CASE("a bake names the limit that a level exceeds", "[recast]") {
    BakeSite site;
    site.add_floor({0, 0, 0}, {2, 2, 0});
    CHECK_ERROR(site.bake({.radius = 0.4F, .height = 2, .tile_size = 1}), "tile_size");
    CHECK_ERROR(site.bake({.radius = 0.4F, .height = 2, .cell_height = 1}), "cell_height");
    SECTION("too wide") {
        site.add_floor({0, 0, 0}, {90'000, 90'000, 0});
        CHECK_ERROR(site.bake(), "raise cell_size");
    }
    SECTION("too far away") {
        site.add_floor({1e9F, 0, 0}, {2e9F, 2, 0});
        CHECK_ERROR(site.bake(), "from the origin");
    }
    SECTION("too many storeys") {
        for (int i = 1; i < 70; ++i) {
            const auto height = static_cast<float>(2 * i);
            site.add_floor({0, 0, height}, {2, 2, height});
        }
        CHECK_ERROR(site.bake(), "more than 63 floors");
    }
}
