#include "demo/chart.hpp"
#include "demo/chronicle.hpp"
#include "demo/picture.hpp"
#include "demo/watch.hpp"
#include "program.hpp"
#include "scenes/scene.hpp"

#include <wits/io/moving_ai.hpp>
#include <wits/io/save_file.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

namespace {

constexpr const char* program_name = "wits-demo";
constexpr double longest_run = 1e6;     ///< Seconds.
constexpr double seconds_of_trail = 90; ///< The picture shows the end of a longer run.

struct Arguments {
    std::string scene{scenes::all_scenes().front().name};
    std::optional<std::string> map;
    std::optional<std::string> svg;
    std::optional<std::string> save;
    std::optional<std::string> load;
    std::optional<std::string> characters;
    std::optional<int> agents;
    std::uint64_t seed = 1;
    std::optional<double> seconds;
    bool json = false;
    bool list = false;
    bool schema = false;
    bool watch = false;
};

void declare(CLI::App& app, Arguments& arguments) {
    app.add_option("SCENE", arguments.scene, "The scene to run")->capture_default_str();
    app.add_option("--map", arguments.map, "A Moving AI .map to play on")->type_name("FILE");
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
    app.add_option("--svg", arguments.svg, "Where to write the picture (default: SCENE.svg)")
        ->type_name("FILE");
    app.add_option("--save", arguments.save, "Save the game when the run ends")->type_name("FILE");
    app.add_option("--load", arguments.load,
                   "Go on from a save, made with the same scene, map, seed and agents")
        ->type_name("FILE");
    app.add_option("--characters", arguments.characters,
                   "Take the archetype files from a folder like examples/characters")
        ->type_name("DIR");
    app.add_flag("--watch", arguments.watch,
                 "Run in real time, and reload the archetype files when they are saved");
    app.add_flag("--schema", arguments.schema, "Print the JSON Schema of the archetype files");
    app.add_flag("--headless")->description("Run without a window, as every run does");
    app.add_flag("--json", arguments.json,
                 "Print only the hash, ticks and event counts; draw only with --svg")
        ->excludes("--watch");
    app.add_flag("--list", arguments.list, "List the scenes");
}

void print_json(const scenes::Scene& scene, const demo::Chronicle& chronicle, long long ticks) {
    std::string counts;
    for (const auto& [kind, count] : chronicle.event_counts()) {
        counts += fmt::format(R"({}"{}": {})", counts.empty() ? "" : ", ", kind, count);
    }
    fmt::print("{{\"hash\": \"{:016x}\", \"ticks\": {}, \"events\": {{{}}}}}\n", scene.state_hash(),
               ticks, counts);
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

/// It leaves out the agents' minds, so that a save outlasts changes to their files.
std::uint64_t setup_of(const scenes::Scene& scene) {
    return wits::hash_state(
        std::array{wits::hash_state(scene), wits::hash_state(scene.simulation().world())});
}

/// A scene together with what it was set up from, which a save does not replace.
struct SavedGame {
    scenes::Scene& scene;
    std::uint64_t setup = setup_of(scene);
    bool is_foreign = false; ///< Whether a save that was read had another setup.

    void fields(wits::Archive& archive) {
        std::uint64_t saved_setup = setup;
        archive(saved_setup, scene);
        if (saved_setup != setup) {
            is_foreign = true;
            archive.reject();
        }
    }
};

wits::Result<void> load_game(SavedGame& game, const std::string& path) {
    const wits::Result<wits::SaveData> save = wits::read_save(path);
    if (!save) {
        return save.error();
    }
    const auto loaded = game.scene.simulation().load(*save, {}, game);
    if (game.is_foreign) {
        return wits::Error(wits::ErrorCode::bad_data,
                           path + ": was saved with another scene, --map, --seed or --agents");
    }
    if (!loaded) {
        return loaded.error().within(path);
    }
    if (!loaded->losses.empty()) {
        fmt::print(stderr, "{}: the archetypes have changed{}\n", program_name,
                   demo::losses_in(*loaded));
    }
    return {};
}

wits::Result<void> save_game(SavedGame& game, const std::string& path) {
    const wits::Result<wits::SaveData> save = game.scene.simulation().save(game);
    return save ? wits::write_save(path, *save) : save.error();
}

int play(scenes::Scene& scene, const Arguments& arguments, double seconds) {
    const long long ticks = std::llround(seconds * 60);
    SavedGame game{scene};
    if (auto loaded = arguments.load ? load_game(game, *arguments.load) : wits::Result<void>();
        !loaded) {
        return program::fail(program_name, loaded.error().message());
    }
    demo::Chronicle chronicle(scene, scene.simulation().now() + seconds - seconds_of_trail);
    demo::Watcher watcher(scene);
    for (long long tick = 0; tick < ticks; ++tick) {
        scene.tick();
        chronicle.observe();
        if (arguments.watch) {
            watcher.attend();
        }
    }
    if (auto saved = arguments.save ? save_game(game, *arguments.save) : wits::Result<void>();
        !saved) {
        return program::fail(program_name, saved.error().message());
    }

    const std::size_t agents = scene.simulation().agent_count();
    const std::string title = fmt::format("{}: {} agent{} for {} s, seed {}", arguments.scene,
                                          agents, agents == 1 ? "" : "s", seconds, arguments.seed);
    const std::string picture = arguments.svg.value_or(arguments.scene + ".svg");
    if (!arguments.json) {
        print_story(scene, chronicle, title);
    }
    if (!arguments.json || arguments.svg) {
        if (auto saved = demo::draw_run(scene, chronicle, title).save(picture); !saved) {
            return program::fail(program_name, saved.error().message());
        }
    }
    if (arguments.json) {
        print_json(scene, chronicle, ticks);
    } else {
        fmt::print("Picture: {}\n", picture);
    }
    return 0;
}

int start(const scenes::SceneInfo& info, const Arguments& arguments, double seconds) {
    const wits::Result<wits::Grid> map =
        arguments.map ? wits::load_map(*arguments.map) : wits::Grid();
    if (!map) {
        return program::fail(program_name, map.error().message());
    }
    const std::string folder =
        arguments.characters.value_or(arguments.watch ? WITS_CHARACTERS : "");
    const auto scene = info.create({.seed = arguments.seed,
                                    .agents = arguments.agents,
                                    .map = arguments.map ? &*map : nullptr,
                                    .seconds = info.seconds,
                                    .characters = folder});
    if (!scene) {
        return program::fail(program_name, scene.error().message());
    }
    if (!folder.empty() && (*scene)->cast().empty()) {
        return program::fail(
            program_name, arguments.scene + " has no archetype files; try guard, shop or village",
            program::bad_usage);
    }
    demo::print_warnings((*scene)->cast());
    if (arguments.watch) {
        fmt::print("Watching the files in {}. Ctrl-C ends it.\n", folder);
    }
    return play(**scene, arguments, seconds);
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
    return start(*info, arguments, seconds);
}

} // namespace

int main(int argc, char** argv) {
    return program::run(program_name, [&] {
        CLI::App app("Runs a wits scene, tells its story and draws it.", program_name);
        Arguments arguments;
        declare(app, arguments);
        const std::optional<int> status = program::parse(app, argc, argv);
        return status ? *status : run_demo(arguments);
    });
}
