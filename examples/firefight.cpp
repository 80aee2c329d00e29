// Two guards and an intruder with a gun. The host only moves the intruder, and reports sounds and
// hits. With a path as its argument, it also draws the moment at which the crash is heard.

#include <wits/debug/draw.hpp>
#include <wits/debug/svg.hpp>
#include <wits/wits.hpp>

#include <array>
#include <cstdio>
#include <string>
#include <string_view>

namespace {

constexpr std::uint32_t guards = 1;
constexpr std::uint32_t raiders = 2;

wits::Grid make_rooms() {
    constexpr std::array<std::string_view, 11> rows{"########################", //
                                                    "#.......#.......#......#", //
                                                    "#.......#..............#", //
                                                    "#.......#.......#......#", //
                                                    "#.......#.......#......#", //
                                                    "#...............#......#", //
                                                    "#.......#.......#......#", //
                                                    "##.#####################", //
                                                    "#......................#", //
                                                    "#......................#", //
                                                    "########################"};
    wits::Grid grid = wits::Grid::build(24, 11).value();
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            if (rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] == '#') {
                grid.set({x, y}, wits::Terrain::wall()).value();
            }
        }
    }
    return grid;
}

wits::Archetype make_guard() {
    using namespace wits::tasks;
    namespace bt = wits::bt;

    // clang-format off
    return wits::ArchetypeBuilder("guard")
        .sight({.range = 12})
        .hearing({.radius = 12, .muffling = 0.8F})
        .awareness()
        .stimuli()
        .radio()
        .movement({.speed = 3})
        .behavior(bt::reactive_selector(
            bt::reactive_sequence(sees("@hostile"), bt::force_success(radio_report("@hostile")),
                                  chase("@hostile", {.reach = 1.5F})),
            turn_to("damaged"),
            search_for("@hostile"),
            investigate("@stranger")))
        .build()
        .value();
    // clang-format on
}

wits::Entity person(glm::vec3 position, std::uint32_t team) {
    return {.position = position, .radius = 0.3F, .team = team, .height = 1.8F};
}

wits::Result<void> draw(const wits::Simulation& sim, wits::EntityId intruder, const char* path) {
    using Symbol = wits::SvgCanvas::Symbol;
    const wits::World& world = sim.world();
    const wits::Agent guard = sim.agents().front();
    wits::SvgCanvas canvas({.high = {24, 11, 0}, .title = "A crash two rooms away"});
    draw_level(world, canvas);
    draw_agent(world, guard, canvas, wits::palette::blue, {.sight = false, .path = false});
    draw_body(*guard.body(), wits::UpAxis::z, canvas, wits::palette::blue);
    draw_body(*world.find(intruder), wits::UpAxis::z, canvas, wits::palette::red);
    canvas.add_legend("guard", Symbol::point, wits::palette::blue);
    canvas.add_legend("true source", Symbol::point, wits::palette::red);
    canvas.add_legend("where it is heard from", Symbol::point, wits::palette::orange);
    canvas.add_legend("the guard's guess, and its error", Symbol::line, wits::palette::orange);
    return canvas.save(path);
}

void narrate(const char* name, const wits::Agent& guard) {
    for (const wits::Event& event : guard.events()) {
        const bool is_news = event.kind == wits::events::heard ||
                             event.kind == wits::events::damaged ||
                             event.kind == wits::events::alert;
        if (is_news) {
            const std::string kind(guard.archetype()->tag_names().name_of(event.kind));
            std::printf("%4.1f s  %s: %s\n", guard.now(), name, kind.c_str());
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    wits::Simulation sim;
    wits::World& world = sim.world();
    world.set_grid(make_rooms());
    world.set_attitude(guards, raiders, wits::Attitude::hostile).value();

    const wits::Archetype kind = make_guard();
    const wits::Agent ada = sim.spawn(kind, person({2.5F, 2.5F, 0}, guards)).value();
    const wits::Agent ben = sim.spawn(kind, person({3.5F, 9.5F, 0}, guards)).value();
    const glm::vec3 vase(20.5F, 5.5F, 0);
    const wits::EntityId intruder = world.add(person(vase, raiders)).value();

    // The intruder breaks a vase, hides in the middle room, and shoots whoever walks past.
    world.emit_sound({.position = vase, .tags = {"crash"}, .loudness = 2, .maker = intruder})
        .value();
    bool has_fired = false;
    for (int frame = 0; frame < 900; ++frame) {
        sim.update(1.0F / 60).value();
        wits::move_bodies(sim);
        narrate("Ada", ada);
        narrate("Ben", ben);
        if (frame == 0) {
            if (const auto drawn = argc > 1 ? draw(sim, intruder, argv[1]) : wits::Result<void>();
                !drawn) {
                std::puts(drawn.error().message());
                return 1;
            }
            world.move(intruder, {9.5F, 1.5F, 0}).value();
        }
        if (!has_fired && ada.body()->position.x > 14) {
            has_fired = true;
            ada.damage(10, intruder).value();
        }
    }
    const auto gap = wits::math::distance(ben.body()->position, world.find(intruder)->position);
    std::printf("Ben ends %.1f m from the intruder.\n", static_cast<double>(gap));
}
