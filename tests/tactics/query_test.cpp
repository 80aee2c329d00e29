// Position queries against brute force, with no agent.

#include "support/battlefield.hpp"
#include "support/storeys.hpp"

#include <cmath>

using namespace wits;
using namespace testing;

namespace {

Situation random_situation(const Grid& grid, Random& random) {
    Situation situation{.body = person(open_point(grid, random)), .eye_height = 1.6F};
    situation.body.radius = Polygons::body.radius;
    for (int i = 0; i < 2; ++i) {
        const glm::vec3 position = open_point(grid, random);
        const float heading = random.uniform(0, 6);
        situation.threats.push_back({.position = position,
                                     .facing = {std::cos(heading), std::sin(heading), 0},
                                     .eye_height = 1.6F});
    }
    situation.allies.push_back(open_point(grid, random));
    situation.dangers.push_back(open_point(grid, random));
    situation.taken.push_back({open_point(grid, random), 1.5F});
    return situation;
}

/// Of the path that the level's own search gives, or infinity.
float searched_length(Arena& arena, glm::vec3 from, glm::vec3 to) {
    if (arena.mesh) {
        Waypoints corners;
        const PathStatus status = arena.mesh->find_path({from, to, 0, 200}, corners).status;
        std::vector<glm::vec3> trail{from};
        trail.insert(trail.end(), corners.begin(), corners.end());
        return status == PathStatus::found ? length_of(trail) : infinity;
    }
    const Grid& grid = arena.sim.world().grid();
    const GridPath path = find_path(grid, {grid.cell_at(from), grid.cell_at(to)});
    return path.status == PathStatus::found ? static_cast<float>(path.cost) : infinity;
}

PositionQuery mixed_query(const PositionGenerator& source) {
    return PositionQuery("mixed")
        .from(source)
        .longest_walk(200)
        .consider(where::path_length(), Curve::falloff(10))
        .at_most(where::line_of_sight(Anchor::target), 0)
        .at_least(where::distance(Anchor::threats), 3)
        .consider(where::distance(Anchor::allies), Curve::linear().over(0, 40).onto(1, 0.5F))
        .consider(where::angle_to_facing(), Curve::linear().over(0, math::pi).onto(0.3F, 1))
        .consider(where::light(), Curve::linear().onto(1, 0.6F))
        .consider(where::danger(8), Curve::linear().onto(1, 0.2F));
}

/// mixed_query, written out by hand.
float score_by_hand(const World& world, const Situation& situation, glm::vec3 spot, float walk) {
    const auto away = [&](glm::vec3 point) { return math::distance(point, spot); };
    const Threat& target = situation.threats[0];
    const TakenSpot& taken = situation.taken[0];
    if (has_clear_view(world, spot, target.position) || away(target.position) < 3 ||
        away(situation.threats[1].position) < 3 ||
        away(taken.position) < 1.1F * (taken.radius + situation.body.radius)) {
        return 0;
    }
    const float cosine = math::dot(target.facing, (spot - target.position) / away(target.position));
    const float angle = std::acos(std::clamp(cosine, -1.0F, 1.0F));
    return 10 / (10 + walk) * (1 - away(situation.allies[0]) / 80) *
           (0.3F + 0.7F * angle / math::pi) * (1 - 0.4F * world.light_at(spot)) *
           (1 - 0.8F * std::max(0.0F, 1 - away(situation.dangers[0]) / 8));
}

float best_score(const QueryReport& report) {
    return report.best ? report.candidates[*report.best].score.value() : 0;
}

PositionQuery only(const PositionGenerator& source, const PositionTest& test) {
    return PositionQuery("only").from(source).at_least(test, -1000);
}

} // namespace

TEST_CASE("a query finds what scoring every cell by hand finds", "[tactics]") {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Grid grid = random_grid(24, 24, 0.25F, random);
        Arena arena(Ground::grid, grid);
        World& world = arena.sim.world();
        world.set_zones(std::array{Zone{{0, 0, -1}, {24, 12, 3}, {.light = 0.2F}}}).value();
        const Situation situation = random_situation(grid, random);
        const glm::vec3 here = situation.body.position;
        float expected = 0;
        for (int i = 0; i < 24 * 24; ++i) {
            const glm::vec3 spot = grid.center_of({i % 24, i / 24});
            if (grid.is_walkable({i % 24, i / 24}) && math::distance(spot, here) <= 9.5F) {
                const float walk = searched_length(arena, here, spot);
                expected = std::max(expected, score_by_hand(world, situation, spot, walk));
            }
        }
        const PositionQuery query = mixed_query(where::around(Anchor::self, 9.5F, 1));
        CHECK(best_score(run_query(world, query, situation).value()) ==
              Approx(expected).margin(1e-4));
        found += expected > 0 ? 1 : 0;
    }
    CHECK(found > 20);
}

TEST_CASE("every candidate has the score that brute force gives it", "[tactics]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        Random random(seed);
        const Grid grid = yard_of_blocks(random);
        Arena arena(ground, grid);
        const World& world = arena.sim.world();
        const Situation situation = random_situation(grid, random);
        const PositionQuery query = mixed_query(where::cover_spots(Anchor::self, 14));
        const QueryReport full = run_query(world, query, situation, true).value();
        REQUIRE(full.candidates.size() > 20);
        float highest = 0;
        for (const ScoredCandidate& each : full.candidates) {
            const glm::vec3 spot = each.candidate.position;
            CAPTURE(ground, seed, spot);
            const std::optional<float> walk = each.inputs[0];
            if (walk) {
                // Neither search of a navmesh is sure of the very shortest way round a block.
                CHECK(*walk == Approx(searched_length(arena, situation.body.position, spot))
                                   .epsilon(ground == Ground::grid ? 1e-4 : 0.1));
            }
            if (walk || each.ruled_out_by < 7U) {
                CHECK(each.score.value() ==
                      Approx(score_by_hand(world, situation, spot, walk.value_or(0))).margin(1e-3));
            }
            highest = std::max(highest, each.score.value());
        }
        const QueryReport lazy = run_query(world, query, situation).value();
        CHECK(lazy.best == full.best);
        CHECK(best_score(lazy) == highest);
    }
}

TEST_CASE("a query takes its costly tests on few candidates", "[tactics]") {
    Arena arena(Ground::grid, open_grid(40, 40));
    int cheap = 0;
    int costly = 0;
    const auto counting = [](int& calls, TestCost cost) {
        const auto measure = [&calls](const QueryContext&, const Candidate& spot) {
            ++calls;
            return spot.position.y > 20 ? 1.0F : 0.9F;
        };
        return where::test("counting", measure, cost);
    };
    const PositionQuery query = PositionQuery("lazy")
                                    .from(where::around(Anchor::self, 15, 1))
                                    .consider(counting(costly, TestCost::rays))
                                    .consider(counting(cheap, TestCost::arithmetic))
                                    .consider(where::distance(Anchor::self), Curve::falloff(5));
    REQUIRE(run_query(arena.sim.world(), query, {.body = person({20.5F, 19.5F, 0})})->best);
    CHECK(cheap > 600);
    CHECK(costly < 10);
}

TEST_CASE("a query weighs every floor, and walks there by ramps and links", "[tactics]") {
    Arena arena(hall_with_loft());
    World& world = arena.sim.world();
    Situation situation{.body = person({2, 8, 0}), .place = glm::vec3(2, 8, 4)};
    const PositionQuery query = PositionQuery("high")
                                    .from(where::around(Anchor::self, 6))
                                    .longest_walk(100)
                                    .at_least(where::path_length(), 0)
                                    .at_least(where::height(Anchor::self), 3)
                                    .consider(where::distance(Anchor::place), Curve::falloff(1));
    const auto walk_to_best = [&] {
        const QueryReport report = run_query(world, query, situation).value();
        const ScoredCandidate& best = report.candidates.at(report.best.value());
        CHECK(math::distance(best.candidate.position, *situation.place) < 0.8F);
        return best.inputs[0].value();
    };
    CHECK(walk_to_best() > 30);
    world.add_link({{{2, 6, 0}, {2, 6, 4}}}).value();
    arena.sim.publish(0).value();
    CHECK(walk_to_best() == Approx(8).margin(1));
}

TEST_CASE("a spot behind a locked door is ruled out, unless nobody is to walk there", "[tactics]") {
    Arena arena(GENERATE(from_range(both_grounds)), three_rooms());
    World& world = arena.sim.world();
    const glm::vec3 nest(11.5F, 3.5F, 0);
    world.set_spots(std::vector<MarkedSpot>{{nest, {"nest"}}, {{2.5F, 2.5F, 0}, {"other"}}})
        .value();
    const Situation situation{.body = person({3.5F, 3.5F, 0})};
    PositionQuery query = PositionQuery("nest").from(where::marked("nest", 20));
    const QueryReport open = run_query(world, query, situation).value();
    REQUIRE(open.candidates.size() == 1);
    CHECK(open.candidates.at(open.best.value()).candidate.position == nest);

    world.add_door(Footprint::box({7, 5, 0}, {8, 6, 2}), {.is_locked = true}).value();
    arena.sim.publish(0).value();
    CHECK_FALSE(run_query(world, query, situation)->best);
    CHECK(run_query(world, query.anywhere(), situation)->best);
}

TEST_CASE("a game's own generator and test take part in a query", "[tactics]") {
    Arena arena(GENERATE(from_range(both_grounds)), three_rooms());
    const auto corners = where::generator("corners", [](const QueryContext&, CandidateList& list) {
        for (const glm::vec3 point : {glm::vec3(1.5F, 1.5F, 1),
                                      {5.5F, 5.5F, 0},
                                      {5.5F, 1.5F, 0},
                                      {500, 500, 0},
                                      {not_a_number, 0, 0}}) {
            list.add({.position = point});
        }
    });
    const auto sees_on = where::test("sees_on", [](const QueryContext& query, const Candidate& c) {
        return query.line_of_sight(c.position, {10.5F, 5.5F, 0}) ? 1 : not_a_number;
    });
    const QueryReport report =
        run_query(arena.sim.world(), only(corners, sees_on), {.body = person({1.5F, 1.5F, 0})})
            .value();
    REQUIRE(report.candidates.size() == 3);
    CHECK(report.candidates[0].candidate.position.z == 0);
    CHECK(report.candidates[0].ruled_out_by == 0U);
    CHECK(report.best == 1U);
}

TEST_CASE("too many candidates lose the farthest", "[tactics]") {
    const Arena arena(Ground::grid, open_grid(60, 60));
    const glm::vec3 here(30.5F, 30.5F, 0);
    const PositionQuery query =
        PositionQuery("many").from(where::around(Anchor::self, 28, 1)).most_candidates(50);
    const QueryReport report = run_query(arena.sim.world(), query, {.body = person(here)}).value();
    CHECK(report.candidates.size() == 50);
    for (const ScoredCandidate& each : report.candidates) {
        CHECK(math::distance(each.candidate.position, here) < 4.2F);
    }
}

TEST_CASE("a query that cannot work says why", "[tactics]") {
    Arena arena(Ground::grid, open_grid(9, 9));
    const World& world = arena.sim.world();
    const Situation situation{.body = person({4, 4, 0})};
    const PositionQuery good = PositionQuery("good").from(where::around(Anchor::self, 3));
    CHECK_ERROR(run_query(world, PositionQuery("empty"), situation), "empty");
    CHECK_ERROR(PositionQuery("bad").from(where::around(Anchor::self, -1)).validate(), "radius");
    CHECK_ERROR(run_query(World(), good, situation), "grid");
    CHECK_ERROR(run_query(world, good, {.place = glm::vec3(not_a_number)}), "NaN");
    CHECK_ERROR(tactician(tasks::move_to_best(PositionQuery("empty"))).build(), "empty");
    CHECK_ERROR(walker(tasks::take_cover()).build(), ".tactics(");
    CHECK_ERROR(ArchetypeBuilder("a").tactics().build(), "movement");
    CHECK_ERROR(tactician(tasks::keep_distance("@hostile", 5, 2)).build(), "least");
    CHECK_ERROR(Simulation().spawn(tactician(tasks::hide()).build().value(), {}), "grid");
}
