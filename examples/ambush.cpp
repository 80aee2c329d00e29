// Three soldiers come under fire in a yard, take cover and shoot back. The host only plays their
// shots, and blows up a barricade. With a folder as its argument, it also draws two pictures there.

#include <wits/agent/tactics.hpp>
#include <wits/debug/draw.hpp>
#include <wits/debug/svg.hpp>
#include <wits/wits.hpp>

#include <array>
#include <cstdio>
#include <string>
#include <vector>

namespace {

constexpr std::uint32_t soldiers = 1;
constexpr std::uint32_t raiders = 2;
const glm::vec3 gunman_position(22.5F, 6.5F, 0);

/// Two huts, which are cells of the grid.
wits::Grid make_yard() {
    wits::Grid grid = wits::Grid::build(26, 14).value();
    for (const wits::Cell corner : {wits::Cell{10, 2}, wits::Cell{16, 9}}) {
        for (int i = 0; i < 6; ++i) {
            grid.set({corner.x + i % 2, corner.y + i / 2}, wits::Terrain::wall()).value();
        }
    }
    return grid;
}

std::vector<wits::Wall> make_barricades() {
    return {{{7, 9, 0}, {7, 12, 0}, 1.2F}, {{13, 6, 0}, {13, 8, 0}, 1.2F}};
}

wits::Archetype make_soldier() {
    using namespace wits::tasks;
    namespace bt = wits::bt;

    // clang-format off
    const auto shoot = perform("shoot", {.at = "@hostile"});
    return wits::ArchetypeBuilder("soldier")
        .sight({.range = 25})
        .movement({.speed = 3})
        .avoidance()
        .actions()
        .tactics()
        .behavior(bt::reactive_selector(
            bt::reactive_sequence(take_cover("@hostile"),
                                  bt::sequence(bt::force_success(lean_out("@hostile", shoot)), bt::wait(1))),
            bt::reactive_sequence(sees("@hostile"), shoot)))
        .build()
        .value();
    // clang-format on
}

wits::Entity person(glm::vec3 position, std::uint32_t team) {
    return {.position = position, .radius = 0.3F, .team = team, .height = 1.8F};
}

/// A place from which to watch the target: to its side, with a clear view, and not far to walk.
wits::PositionQuery make_lookout() {
    using wits::Anchor;
    using wits::Curve;
    namespace where = wits::where;

    return wits::PositionQuery("lookout")
        .from(where::around(Anchor::target, 16, 1))
        .at_least(where::distance(Anchor::target), 5)
        .at_least(where::line_of_sight(Anchor::target), 1)
        .consider(where::angle_to_facing(), Curve::linear().over(0, wits::degrees(45)))
        .consider(where::path_length(), Curve::falloff(20));
}

wits::Result<void> draw(const wits::World& world, const std::string& folder) {
    using Symbol = wits::SvgCanvas::Symbol;
    namespace palette = wits::palette;
    wits::Situation situation{.body = person({3.5F, 6.5F, 0}, soldiers)};
    situation.threats.push_back(
        {.position = gunman_position, .facing = {-1, 0, 0}, .eye_height = 1.6F});
    const wits::QueryReport report = run_query(world, make_lookout(), situation, true).value();

    wits::SvgCanvas query({.high = {26, 14, 0}, .title = "The query 'lookout'"});
    draw_level(world, query);
    draw_query(report, query);
    query.circle(report.candidates[report.best.value()].candidate.position, 0.4F, palette::blue);
    draw_body(situation.body, wits::UpAxis::z, query, palette::blue);
    draw_body({.position = gunman_position, .facing = {-1, 0, 0}, .radius = 0.4F}, wits::UpAxis::z,
              query, palette::ink);
    query.add_legend("asker", Symbol::point, palette::blue);
    query.add_legend("target", Symbol::point, palette::ink);
    query.add_legend("high score", Symbol::point, palette::green);
    query.add_legend("low score", Symbol::point, palette::red);
    query.add_legend("ring round the best", Symbol::line, palette::blue);
    query.add_legend("ruled out", Symbol::point, palette::wall.with_alpha(45));

    wits::SvgCanvas cover({.high = {26, 14, 0}, .title = "Cover at two huts and two barricades"});
    draw_level(world, cover);
    draw_cover(find_cover(world, situation.body, 30).value(), wits::UpAxis::z, cover, 0.6F);
    cover.add_legend("low cover", Symbol::line, palette::blue);
    cover.add_legend("high cover", Symbol::line, palette::ink);
    cover.add_legend("place to lean out to", Symbol::point, palette::orange);
    const wits::Result<void> saved = query.save(folder + "/query.svg");
    return saved ? cover.save(folder + "/cover.svg") : saved;
}

/// Each shot takes a third of a second. Returns how many have ended.
int play_shots(const wits::Agent& agent, int& frames_left) {
    int shots = 0;
    for (const wits::ActionRequest& action : agent.actions()) {
        if (action.stage != wits::ActionStage::running) {
            continue;
        }
        frames_left = action.is_new ? 20 : frames_left - 1;
        if (frames_left == 0) {
            agent.finish_action(action.id).value();
            ++shots;
        }
    }
    return shots;
}

} // namespace

int main(int argc, char** argv) {
    wits::Simulation sim;
    wits::World& world = sim.world();
    std::vector<wits::Wall> barricades = make_barricades();
    world.set_grid(make_yard());
    world.set_walls(barricades).value();
    world.set_attitude(soldiers, raiders, wits::Attitude::hostile).value();
    world.add(person(gunman_position, raiders)).value();

    const wits::Archetype kind = make_soldier();
    for (const float y : {5.5F, 7.5F, 9.5F}) {
        sim.spawn(kind, person({3.5F, y, 0}, soldiers)).value();
    }
    sim.publish(0).value();
    if (const auto drawn = argc > 1 ? draw(world, argv[1]) : wits::Result<void>(); !drawn) {
        std::puts(drawn.error().message());
        return 1;
    }

    std::array<int, 3> frames_left{};
    std::array<int, 3> shots{};
    for (int frame = 1; frame <= 1200; ++frame) {
        sim.update(1.0F / 60).value();
        wits::move_bodies(sim);
        for (std::size_t i = 0; i < shots.size(); ++i) {
            const wits::Agent agent = sim.agents()[i];
            shots.at(i) += play_shots(agent, frames_left.at(i));
            if (const auto spot = agent.chosen_spot(); spot && frame % 600 == 0) {
                std::printf("Soldier %zu has cover at (%.1f, %.1f), and has fired %d shots.\n",
                            i + 1, static_cast<double>(spot->x), static_cast<double>(spot->y),
                            shots.at(i));
            }
        }
        if (frame == 600) {
            std::puts("The first barricade blows up.");
            barricades.erase(barricades.begin());
            world.set_walls(barricades).value();
        }
    }
}
