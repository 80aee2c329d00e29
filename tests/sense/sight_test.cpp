#include "support/stage.hpp"

using namespace wits;
using namespace testing;

namespace {

/// An observer at the origin that faces +x.
struct Lookout {
    /// 0 if it is not seen.
    float clarity_of(const Entity& target, const Sight& sight) {
        const EntityId id = *world.add(target);
        world.publish();
        std::array<Sighting, 1> room;
        const bool is_seen = !look(world, eye, sight, room).empty();
        REQUIRE(is_seen == can_see(world, eye, sight, id));
        world.remove(id);
        return is_seen ? room[0].clarity : 0;
    }

    World world;
    EntityId eye = *world.add({});
};

} // namespace

TEST_CASE("a low wall hides part of a target, by the height of the eye", "[sense]") {
    Lookout lookout;
    lookout.world.set_walls(std::array{Wall{{4, -9, 0}, {4, 9, 0}, 1.2F}});
    const Entity standing{.position = {5, 0, 0}, .radius = 0.3F, .height = 1.8F};
    const Entity crouching{.position = {5, 0, 0}, .radius = 0.3F, .height = 0.9F};
    const Sight sight{.range = 10, .eye_height = 1.6F, .samples = 5};
    const float whole = Lookout().clarity_of(standing, sight);
    CHECK(lookout.clarity_of(standing, sight) == Approx(whole / 5));
    CHECK(lookout.clarity_of(standing, {.range = 10, .eye_height = 1.6F}) == Approx(whole / 2));
    CHECK(lookout.clarity_of(standing, {.range = 10, .eye_height = 1.6F, .samples = 1}) == 0);
    CHECK(lookout.clarity_of(crouching, sight) == 0);
    CHECK(lookout.clarity_of(crouching, {.range = 10, .eye_height = 5}) > 0);
    CHECK(!lookout.world.can_walk({0, 0, 5}, {5, 0, 5}));
}

TEST_CASE("a shoulder round a corner shows a target", "[sense]") {
    Lookout lookout;
    lookout.world.set_walls(std::array{Wall{{4, -9, 0}, {4, 0.2F, 0}}});
    CHECK(lookout.clarity_of({.position = {5, 0, 0}, .radius = 0.5F}, {.range = 10, .samples = 4}) >
          0);
    CHECK(lookout.clarity_of({.position = {5, 0, 0}, .radius = 0.1F},
                             {.range = 10, .samples = 4}) == 0);
}

TEST_CASE("the periphery, darkness and camouflage shorten and dim sight", "[sense]") {
    Lookout lookout;
    const Sight sight{.range = 10,
                      .field_of_view = degrees(60),
                      .periphery = {.field_of_view = degrees(200)},
                      .dark_range = 0.2F};
    CHECK(lookout.clarity_of({.position = {4, 0, 0}}, sight) == Approx(0.68));
    CHECK(lookout.clarity_of({.position = {0, 4, 0}}, sight) == Approx(0.68 * 0.4));
    CHECK(lookout.clarity_of({.position = {0, 6, 0}}, sight) == 0);
    CHECK(lookout.clarity_of({.position = {-2, 0, 0}}, sight) == 0);
    CHECK(lookout.clarity_of({.position = {4, 0, 0}, .camouflage = 0.5F}, sight) == Approx(0.18));
    CHECK(lookout.clarity_of({.position = {6, 0, 0}, .camouflage = 0.5F}, sight) == 0);

    lookout.world.set_zones(std::array{Zone{{1, -9, -9}, {9, 9, 9}, {.light = 0}}}).value();
    CHECK(lookout.clarity_of({.position = {1.9F, 0, 0}}, sight) > 0);
    CHECK(lookout.clarity_of({.position = {2.1F, 0, 0}}, sight) == 0);
    CHECK(lookout.clarity_of({.position = {9.5F, 0, 0}}, sight) > 0);
    CHECK(World({}, {.light_at = [](glm::vec3 /*point*/) { return not_a_number; }}).light_at({}) ==
          0);
}

TEST_CASE("a look agrees with a test of each target, in any world", "[sense]") {
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const UpAxis up = seed % 2 == 0 ? UpAxis::z : UpAxis::y;
        const float unit = seed % 3 == 0 ? 100 : 1;
        // Whole coordinates put many lines exactly through the ends of walls, and along them.
        const auto point = [&](float height) {
            const glm::vec2 ground{random.below(24), random.below(24)};
            return from_ground(ground + (seed % 4 < 2 ? 0 : random.uniform()) + 5000.0F, up,
                               height) *
                   unit;
        };
        World world({.up = up});
        std::vector<Wall> walls;
        for (std::uint64_t i = 0; i < seed; ++i) {
            const glm::vec3 start = point(0);
            walls.push_back(
                {start, (start * 3.0F + point(0)) / 4.0F, random.chance(0.3F) ? unit : 0});
        }
        world.set_walls(walls).value();
        world.set_zones(std::array{Zone{glm::vec3(0), glm::vec3(5012 * unit), {.light = 0.3F}}})
            .value();
        std::vector<EntityId> ids;
        for (int i = 0; i < 150; ++i) {
            const glm::vec3 facing{random.uniform(-1, 1), random.uniform(-1, 1),
                                   random.uniform(-1, 1)};
            ids.push_back(*world.add({.position = point(0),
                                      .facing = facing,
                                      .height = random.uniform(0, 3) * unit,
                                      .camouflage = random.uniform(0, 0.3F)}));
        }
        const Sight sight{.range = random.uniform(5, 25) * unit,
                          .field_of_view = degrees(random.uniform(20, 360)),
                          .eye_height = 1.5F * unit,
                          .periphery = {.field_of_view = degrees(random.uniform(0, 360))},
                          .dark_range = seed % 5 == 0 ? 0.5F : 1};
        world.publish(0, sight.range);
        std::vector<Sighting> room(150);
        for (const EntityId eye : std::span(ids).first(25)) {
            const std::span<Sighting> seen = look(world, eye, sight, room);
            std::vector<EntityId> found(seen.size());
            std::transform(seen.begin(), seen.end(), found.begin(),
                           [](const Sighting& each) { return each.id; });
            REQUIRE(
                std::is_sorted(seen.begin(), seen.end(), [](const Sighting& a, const Sighting& b) {
                    return std::tie(a.distance, a.id) < std::tie(b.distance, b.id);
                }));
            std::sort(found.begin(), found.end());
            std::vector<EntityId> expected;
            std::copy_if(ids.begin(), ids.end(), std::back_inserter(expected),
                         [&](EntityId id) { return can_see(world, eye, sight, id); });
            REQUIRE(found == expected);
        }
    }
}

TEST_CASE("under a ray budget, every target gets its turn", "[sense]") {
    int rays = 0;
    float door = 100;
    const auto is_blocked = [&](const Ray& ray) {
        ++rays;
        return ray.to.x < 6 || ray.to.x > door;
    };
    Stage stage({.host = {.is_blocked = is_blocked}});
    const Agent agent = stage.spawn(ArchetypeBuilder().sight({.range = 20, .rays = 3}));
    for (int x = 1; x <= 10; ++x) {
        stage.add({x, 0, 0}, {"crate"});
    }
    stage.run(4 * stage.dt);
    CHECK(rays == 12);
    CHECK(agent.tracks().size() == 5);
    door = 8;
    stage.run(2);
    CHECK(rays == 132);
    CHECK(stage.count(events::seen) == 5);
    CHECK(stage.count(events::lost) == 2);
}

TEST_CASE("a clear line is reused for a while", "[sense]") {
    int rays = 0;
    Stage stage({.host = {.is_blocked = [&](const Ray& /*ray*/) { return ++rays > 2; }}});
    stage.spawn(ArchetypeBuilder().sight({.range = 20, .reuse = 0.5F}));
    stage.add({5, 0, 0}, {"crate"});
    stage.run(1);
    CHECK(rays == 2);
    CHECK(stage.count(events::lost) == 0);
    stage.tick();
    CHECK(stage.count(events::lost) == 1);
}

TEST_CASE("bad perception settings are refused by name", "[sense]") {
    const auto seeing = [] { return ArchetypeBuilder().sight({.range = 9}); };
    CHECK_ERROR(seeing().sight({.range = 9, .samples = 6}).build(), "sight: samples");
    CHECK_ERROR(seeing().sight({.range = 9, .dark_range = 2}).build(), "dark_range");
    CHECK_ERROR(seeing().hearing({.radius = 9, .muffling = 2}).build(), "hearing: muffling");
    CHECK_ERROR(seeing().awareness({.rise_time = 0}).build(), "awareness: rise_time");
    CHECK_ERROR(seeing().noise({.position = {-1}}).build(), "noise: the size");
    CHECK_ERROR(seeing().reaction_time(not_a_number).build(), "reaction_time");
    CHECK_ERROR(seeing().feelings({{Emotion::negative}}).build(), "a feeling needs");
    CHECK_ERROR(seeing().forgetting({.decay = 0}).build(), "forgetting: decay");
    CHECK_ERROR(seeing().prediction({.spread = -1}).build(), "prediction: spread");
    CHECK_ERROR(seeing().belief({}).build(), "belief: speed");
    CHECK_ERROR(seeing().probes({.radius = 5}).build(), "probes: `remembers`");
    CHECK_ERROR(seeing().talk({.range = 1, .loss = 2}).build(), "talk: range");
    CHECK_ERROR(seeing().sense(smell({})).build(), "smell: radius");
    CHECK_ERROR(ArchetypeBuilder().awareness().build(), "need sight");
    World world;
    CHECK_ERROR(world.add({.camouflage = 2}), "camouflage");
    CHECK_ERROR(world.add({.hum = -1}), "hum");
    CHECK_ERROR(world.set_ambience({.light = 2}), "light");
    CHECK_ERROR(world.set_zones(std::array{Zone{{1, 1, 1}, {0, 0, 0}}}), "corners");
    CHECK_ERROR(world.leave_scent({.duration = 0}), "scent");
}
