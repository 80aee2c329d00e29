// 10,000 agents among 2,000 walls, where everyone looks for everyone.

#include "harness.hpp"
#include "sight_scene.hpp"

#include <wits/sense/look.hpp>

#include <fmt/format.h>

#include <array>

namespace bench {

std::optional<Measurement> measure_sight() {
    const scenes::Plaza scene = make_sight_scene();
    wits::World world;
    std::vector<wits::Wall> walls;
    walls.reserve(scene.walls.size());
    for (const scenes::Plaza::Segment& wall : scene.walls) {
        walls.push_back({{wall.from, 0}, {wall.to, 0}});
    }
    world.set_walls(walls).value();
    std::vector<wits::EntityId> ids;
    ids.reserve(scene.people.size());
    for (const scenes::Plaza::Person& each : scene.people) {
        ids.push_back(*world.add({.position = {each.position, 0}, .facing = {each.facing, 0}}));
    }

    const auto timed = [](const std::function<std::size_t()>& pass) {
        return [pass] {
            std::size_t pairs = 0;
            const double seconds = seconds_of([&] { pairs = pass(); });
            expect(pairs + 10 > visible_pairs && pairs < visible_pairs + 10,
                   fmt::format("{} pairs are visible", pairs));
            return seconds;
        };
    };
    const auto ours = [&] {
        // The baseline sees only within its cone, and both must find the same pairs.
        const wits::Sight sight{
            .range = sight_range, .field_of_view = wits::degrees(120), .close_range = 0};
        std::array<wits::Sighting, 64> room;
        std::size_t pairs = 0;
        world.publish(0, sight_range).value();
        for (const wits::EntityId id : ids) {
            pairs += wits::look(world, id, sight, room).size();
        }
        return pairs;
    };
    SightBaseline baseline(scene);
    const Comparison times = compare(21, timed(ours), timed([&] { return baseline.pass(); }));
    return Measurement{1 / times.ratio, fmt::format("{:.1f} ms a pass, the grid {:.1f} ms",
                                                    times.ours * 1e3, times.baseline * 1e3)};
}

} // namespace bench
