#include "demo/chart.hpp"
#include "demo/chronicle.hpp"
#include "demo/obj_level.hpp"
#include "demo/picture.hpp"
#include "demo/replay.hpp"
#include "demo/saved_game.hpp"
#include "demo/watch.hpp"
#include "io/json_writer.hpp"
#include "io/text.hpp"
#include "program.hpp"
#include "scenes/scene.hpp"
#include "window/window.hpp"

#include <wits/debug/floors.hpp>
#include <wits/io/moving_ai.hpp>

#ifdef WITS_DEMO_HAS_THREADS
#include <wits/adapters/tbb.hpp>
#endif

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

namespace {

constexpr const char* program_name = "wits-demo";
constexpr double longest_run = 1e6;           ///< Seconds.
constexpr double seconds_of_trail = 90;       ///< The picture shows the end of a longer run.
constexpr long long ticks_of_replay = 36'000; ///< So does the replay.

struct Arguments {
    std::string scene{scenes::all_scenes().front().name};
    std::optional<std::string> map;
    std::optional<std::string> svg;
    std::optional<std::string> record;
    std::optional<std::string> save;
    std::optional<std::string> load;
    std::optional<std::string> characters;
    std::optional<int> agents;
    std::optional<int> floor; ///< From 1.
    demo::ObjSettings obj;
    int threads = 1;
    std::uint64_t seed = 1;
    std::optional<double> seconds;
    bool headless = false;
    bool paused = false;
    bool json = false;
    bool list = false;
    bool schema = false;
    bool watch = false;
};

void declare(CLI::App& app, Arguments& arguments) {
    app.add_option("SCENE", arguments.scene, "The scene to run")->capture_default_str();
    app.add_option("--map", arguments.map,
                   "A Moving AI .map to play on, or for guard a 3D level in an .obj file")
        ->type_name("FILE");
    app.add_option("--radius", arguments.obj.radius,
                   "Of a body on an .obj level, in the file's unit")
        ->type_name("LENGTH")
        ->capture_default_str();
    app.add_option("--height", arguments.obj.height, "Of that body")
        ->type_name("LENGTH")
        ->capture_default_str();
    app.add_option("--climb", arguments.obj.climb, "The highest step that it takes")
        ->type_name("LENGTH")
        ->capture_default_str();
    app.add_flag("--clockwise", arguments.obj.is_clockwise,
                 "The faces of the .obj file are wound clockwise");
    app.add_option("--floor", arguments.floor,
                   "The floor to show, from 1 (default: the first agent's)")
        ->transform(program::whole_number(1, 100'000))
        ->type_name("N");
    app.add_option("--seed", arguments.seed, "The same seed gives the same run")
        ->transform(program::whole_number<std::uint64_t>(0, UINT64_MAX))
        ->type_name("N")
        ->capture_default_str();
    app.add_option("--seconds", arguments.seconds,
                   "Game time, at 60 ticks a second (default: the scene's)")
        ->type_name("S");
    app.add_option("--agents", arguments.agents,
                   "How many; guards, customers, runners, villagers and so on")
        ->transform(program::whole_number(1, 100'000))
        ->type_name("N");
    app.add_option("--threads", arguments.threads, "The run is the same on any number")
        ->transform(program::whole_number(1, 256))
        ->type_name("N")
        ->capture_default_str();
    app.add_option("--svg", arguments.svg, "Where to write the picture (default: SCENE.svg)")
        ->type_name("FILE");
    app.add_option("--record", arguments.record,
                   "Where to write the replay: a page if it ends in .html (default: SCENE.html)")
        ->type_name("FILE");
    app.add_option("--save", arguments.save, "Save the game when the run ends")->type_name("FILE");
    app.add_option("--load", arguments.load,
                   "Go on from a save, made with the same scene, map, seed and agents")
        ->type_name("FILE");
    app.add_option("--characters", arguments.characters,
                   "Take the archetype files from a folder like examples/characters")
        ->type_name("DIR");
    app.add_flag("--watch", arguments.watch,
                 "Run in real time, and reload the archetype files when they are saved")
        ->needs("--characters");
    app.add_flag("--schema", arguments.schema, "Print the JSON Schema of the archetype files");
    app.add_flag("--headless", arguments.headless,
                 "Run without a window, as --seconds and the options for results do too");
    app.add_flag("--paused", arguments.paused, "Open the window with the scene at rest");
    app.add_flag("--json", arguments.json,
                 "Print only the hash, ticks and event counts; draw only with --svg")
        ->excludes("--watch");
    app.add_flag("--list", arguments.list, "List the scenes");
}

bool has_obj_map(const Arguments& arguments) {
    return wits::detail::lower_case(arguments.map.value_or("")).ends_with(".obj");
}

std::optional<std::size_t> chosen_floor(const Arguments& arguments) {
    return arguments.floor ? std::optional(static_cast<std::size_t>(*arguments.floor - 1))
                           : std::nullopt;
}

/// What is wrong with the options for 3D levels, or nothing.
std::string fault_in_obj_options(const Arguments& arguments) {
    const demo::ObjSettings& obj = arguments.obj;
    if (!has_obj_map(arguments)) {
        return obj == demo::ObjSettings{}
                   ? ""
                   : "--radius, --height, --climb and --clockwise need --map FILE.obj";
    }
    if (arguments.scene != "guard") {
        return arguments.scene + " needs a grid; only guard plays on an .obj file";
    }
    if (!wits::math::is_positive(obj.radius) || !wits::math::is_positive(obj.height)) {
        return "--radius and --height must be numbers above zero";
    }
    if (!wits::math::is_non_negative(obj.climb) || obj.climb >= obj.height) {
        return fmt::format("--climb must be from 0 to less than --height, and is {}", obj.climb);
    }
    return "";
}

void print_json(const scenes::Scene& scene, const demo::Chronicle& chronicle, long long ticks) {
    const std::string hash = fmt::format("{:016x}", scene.state_hash());
    fmt::print("{}\n",
               wits::detail::json_line(
                   {{"hash", hash}, {"ticks", ticks}, {"events", chronicle.event_counts()}}));
}

void print_story(const scenes::Scene& scene, const demo::Chronicle& chronicle,
                 const std::string& title) {
    std::string counts;
    for (const scenes::Beat& beat : scene.beats()) {
        if (const auto found = chronicle.event_counts().find(beat.name);
            found != chronicle.event_counts().end()) {
            counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", beat.name, found->second);
        }
    }
    fmt::print("{}\n{}{}{}", title, chronicle.story(), scene.epilogue(),
               demo::chart_text(scene.chart()));
    fmt::print("In all: {}\nState hash: {:016x}\n", counts.empty() ? "nothing happened" : counts,
               scene.state_hash());
}

int fail(const wits::Error& error) { return program::fail(program_name, error.message()); }

wits::Result<void> write_results(const scenes::Scene& scene, const demo::Chronicle& chronicle,
                                 const Arguments& arguments, const std::string& title,
                                 std::optional<demo::Replay>& replay) {
    const std::string picture = arguments.svg.value_or(arguments.scene + ".svg");
    const std::string recording = arguments.record.value_or(arguments.scene + ".html");
    wits::Result<void> written;
    if (!arguments.json || arguments.svg) {
        written = demo::draw_run(scene, chronicle, title, chosen_floor(arguments)).save(picture);
    }
    written = written && replay ? replay->write(recording) : written;
    if (written && !arguments.json) {
        print_story(scene, chronicle, title);
        fmt::print("Replay: {}\nPicture: {}\n", recording, picture);
    }
    return written;
}

/// At each tenth of a run of many updates.
void show_progress(long long done, long long ticks, std::size_t agents) {
    constexpr long long long_run = 1'000'000;
    if (ticks * static_cast<long long>(agents) >= long_run &&
        done * 10 / ticks > (done - 1) * 10 / ticks) {
        fmt::print("{:3}%: tick {} of {}\n", done * 100 / ticks, done, ticks);
        std::fflush(stdout);
    }
}

wits::Result<wits::HostHooks> hooks_for(int threads) {
    if (threads == 1) {
        return wits::HostHooks{};
    }
#ifdef WITS_DEMO_HAS_THREADS
    return wits::HostHooks{.parallel_for = wits::tbb_parallel_for(threads)};
#else
    return wits::Error::literal(wits::ErrorCode::not_found,
                                "--threads needs oneTBB; build with WITS_BUILD_TBB=ON");
#endif
}

int run_headless(scenes::Scene& scene, demo::SavedGame& game, const Arguments& arguments,
                 double seconds) {
    const long long ticks = std::llround(seconds * 60);
    const std::size_t agents = scene.simulation().agent_count();
    const std::string title = fmt::format("{}: {} agent{} for {} s, seed {}", arguments.scene,
                                          agents, agents == 1 ? "" : "s", seconds, arguments.seed);
    demo::Chronicle chronicle(scene, scene.simulation().now() + seconds - seconds_of_trail);
    demo::Watcher watcher(scene);
    std::optional<demo::Replay> replay;
    if (!arguments.json || arguments.record) {
        replay.emplace(scene, title);
    }
    for (long long tick = 0; tick < ticks; ++tick) {
        scene.tick();
        chronicle.observe();
        if (replay && ticks - tick <= ticks_of_replay) {
            replay->capture();
        }
        if (arguments.watch) {
            watcher.attend();
        } else if (!arguments.json) {
            show_progress(tick + 1, ticks, agents);
        }
    }
    wits::Result<void> written = arguments.save ? game.save(*arguments.save) : wits::Result<void>();
    written = written ? write_results(scene, chronicle, arguments, title, replay) : written;
    if (written && arguments.json) {
        print_json(scene, chronicle, ticks);
    }
    return written ? 0 : fail(written.error());
}

/// An option that asks for a run's results asks for no window.
bool wants_window(const Arguments& arguments) {
    return !arguments.headless && !arguments.json && !arguments.seconds && !arguments.svg &&
           !arguments.record && !arguments.save;
}

/// In the window if it can and should, and otherwise without.
int play(const scenes::SceneInfo& info, const scenes::Options& options,
         std::unique_ptr<scenes::Scene>& scene, const Arguments& arguments, double seconds) {
    const std::size_t floors = wits::Floors(scene->simulation().world()).count();
    if (chosen_floor(arguments) >= floors) {
        return program::fail(program_name,
                             fmt::format("--floor must be at most {} on this level", floors),
                             program::bad_usage);
    }
    demo::print_warnings(scene->cast());
    demo::SavedGame game(*scene);
    if (auto loaded = arguments.load ? game.load(*arguments.load) : wits::Result<void>(); !loaded) {
        return fail(loaded.error());
    }
    if (arguments.watch) {
        fmt::print("Watching the files in {}. Ctrl-C ends it.\n", options.characters);
    }
    if (wants_window(arguments)) {
        const wits::Result<void> shown = window::run(
            {info, options, scene, arguments.paused, arguments.watch, chosen_floor(arguments)});
        if (shown) {
            return 0;
        }
        fmt::print("Running without a window: {}.\n", shown.error().message());
    }
    return run_headless(*scene, game, arguments, seconds);
}

int start(const scenes::SceneInfo& info, const Arguments& arguments, double seconds) {
    const bool has_grid = arguments.map && !has_obj_map(arguments);
    const wits::Result<wits::Grid> map = has_grid ? wits::load_map(*arguments.map) : wits::Grid();
    const auto mesh = has_obj_map(arguments) ? demo::load_obj_level(*arguments.map, arguments.obj)
                                             : std::unique_ptr<scenes::MeshLevel>();
    if (!map || !mesh) {
        return fail(map ? mesh.error() : map.error());
    }
    if (*mesh != nullptr) {
        for (const std::string& line : (*mesh)->navmesh.bake_log()) {
            fmt::print(stderr, "{}: warning: {}: {}\n", program_name, *arguments.map, line);
        }
    }
    const wits::Result<wits::HostHooks> hooks = hooks_for(arguments.threads);
    if (!hooks) {
        return fail(hooks.error());
    }
    const std::string folder = arguments.characters.value_or("");
    const scenes::Options options{.seed = arguments.seed,
                                  .agents = arguments.agents,
                                  .map = has_grid ? &*map : nullptr,
                                  .host = *hooks,
                                  .seconds = info.seconds,
                                  .characters = folder,
                                  .mesh = mesh->get()};
    auto scene = info.create(options);
    if (!scene) {
        return fail(scene.error());
    }
    if (!folder.empty() && (*scene)->cast().empty()) {
        return program::fail(
            program_name, arguments.scene + " has no archetype files; try guard, shop or village",
            program::bad_usage);
    }
    return play(info, options, *scene, arguments, seconds);
}

int run_demo(const Arguments& arguments) {
    if (arguments.schema) {
        fmt::print("{}", scenes::registry_of_all_scenes().schema());
        return 0;
    }
    const auto all = scenes::all_scenes();
    if (arguments.list) {
        for (const scenes::SceneInfo& info : all) {
            fmt::print("{:<14} {}\n", info.name, info.summary);
        }
        return 0;
    }
    const auto info = std::find_if(all.begin(), all.end(),
                                   [&](const auto& each) { return each.name == arguments.scene; });
    if (info == all.end()) {
        const std::string message =
            fmt::format("there is no scene '{}'; --list shows them", arguments.scene);
        return program::fail(program_name, message, program::bad_usage);
    }
    const double seconds =
        arguments.seconds.value_or(arguments.watch ? longest_run : info->seconds);
    if (std::isnan(seconds) || seconds < 0 || seconds > longest_run) {
        return program::fail(program_name, "--seconds must be a number from 0 to 1000000",
                             program::bad_usage);
    }
    if (const std::string fault = fault_in_obj_options(arguments); !fault.empty()) {
        return program::fail(program_name, fault, program::bad_usage);
    }
    return start(*info, arguments, seconds);
}

} // namespace

int main(int argc, char** argv) {
    return program::run(program_name, [&] {
        CLI::App app("Plays a wits scene in a window, or tells its story and writes a replay.",
                     program_name);
        Arguments arguments;
        declare(app, arguments);
        const std::optional<int> status = program::parse(app, argc, argv);
        return status ? *status : run_demo(arguments);
    });
}
