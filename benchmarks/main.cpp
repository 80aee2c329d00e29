#include "harness.hpp"
#include "program.hpp"

#include <algorithm>
#include <array>
#include <fstream>

namespace {

constexpr const char* program_name = "wits-bench";

enum class Bound : std::uint8_t { at_most, at_least };

struct Workload {
    const char* name;
    const char* meaning;
    Bound bound;
    double target;
    std::optional<bench::Measurement> (*measure)();
};

constexpr std::array workloads{
    Workload{"bt", "time / hand-written", Bound::at_most, 3, bench::measure_bt},
    Workload{"bt_bytes", "decider state per agent", Bound::at_most, 64, bench::measure_bt_bytes},
    Workload{"fsm", "time / hand-written", Bound::at_most, 3, bench::measure_fsm},
    Workload{"utility", "time / hand-written", Bound::at_most, 1.1, bench::measure_utility},
    Workload{"goap", "speed-up over Dijkstra", Bound::at_least, 45, bench::measure_goap},
    Workload{"assignment", "speed-up over dlib", Bound::at_least, 1.5, bench::measure_assignment},
    Workload{"astar", "speed-up over Boost.Graph", Bound::at_least, 2.5, bench::measure_astar},
    Workload{"jps", "speed-up over Boost.Graph", Bound::at_least, 50, bench::measure_jps},
    Workload{"sight", "speed-up over a grid", Bound::at_least, 2, bench::measure_sight},
    Workload{"avoidance", "speed-up over DetourCrowd", Bound::at_least, 8,
             bench::measure_avoidance},
    Workload{"learning", "balanced accuracy", Bound::at_least, 0.95, bench::measure_learning},
    Workload{"cover_query", "speed-up over every spot", Bound::at_least, 5,
             bench::measure_cover_query},
    Workload{"squad_wins", "of 100 fights", Bound::at_least, 75, bench::measure_squad_wins},
    Workload{"shared_search", "time / separate searches", Bound::at_most, 0.666,
             bench::measure_shared_search},
    Workload{"crowd", "tick / plain sight pass", Bound::at_most, 0.5, bench::measure_crowd},
    Workload{"crowd_spike", "99th percentile / median", Bound::at_most, 2,
             bench::measure_crowd_spike},
    Workload{"crowd_threads", "speed-up on two threads", Bound::at_least, 1.7,
             bench::measure_crowd_threads},
    Workload{"crowd_growth", "100,000 / 10,000 agents", Bound::at_most, 12,
             bench::measure_crowd_growth},
    Workload{"crowd_bytes", "memory per agent", Bound::at_most, 12000, bench::measure_crowd_bytes},
    Workload{"crowd_far", "tick / plain sight pass", Bound::at_most, 1.5, bench::measure_crowd_far},
    Workload{"navmesh_crowd", "speed-up over DetourCrowd", Bound::at_least, 6,
             bench::measure_navmesh_crowd},
    Workload{"weighted", "speed-up over Boost.Graph", Bound::at_least, 30, bench::measure_weighted},
    Workload{"mass_order", "seconds until all move", Bound::at_most, 1, bench::measure_mass_order},
    Workload{"order_spike", "slowest / later ticks", Bound::at_most, 3,
             bench::measure_mass_order_spike},
    Workload{"outlier", "tick with / without", Bound::at_most, 1.5, bench::measure_outlier},
    Workload{"rollback", "large grid / small grid", Bound::at_most, 2, bench::measure_rollback},
    Workload{"snapshot", "snapshot / tick", Bound::at_most, 3, bench::measure_snapshot},
    Workload{"include_time", "wits.hpp / usual headers", Bound::at_most, 2.5,
             bench::measure_include_time},
};

int run_workloads(const std::vector<std::string>& wanted, const std::string& json_file) {
    std::string rows;
    bool all_met = true;
    for (const Workload& workload : workloads) {
        if (!wanted.empty() &&
            std::find(wanted.begin(), wanted.end(), workload.name) == wanted.end()) {
            continue;
        }
        const std::optional<bench::Measurement> result = workload.measure();
        if (!result) {
            fmt::print(
                "{:<13} skipped: set WITS_TEST_DATA to a folder with movingai/ and meshes/\n",
                workload.name);
            continue;
        }
        const bool is_ceiling = workload.bound == Bound::at_most;
        const bool is_met =
            is_ceiling ? result->value <= workload.target : result->value >= workload.target;
        all_met = all_met && is_met;
        fmt::print("{:<13} {:>7.2f}  {} {:<4} {:<6} {:<26} {}\n", workload.name, result->value,
                   is_ceiling ? "<=" : ">=", workload.target, is_met ? "met" : "MISSED",
                   workload.meaning, result->note);
        std::fflush(stdout);
        rows += fmt::format("{}\n  {{\"name\": \"{}\", \"value\": {:.4f}, \"target\": {}}}",
                            rows.empty() ? "" : ",", workload.name, result->value, workload.target);
    }
    if (!(std::ofstream(json_file) << "[" << rows << "\n]\n" << std::flush)) {
        return program::fail(program_name, json_file + " cannot be written");
    }
    return all_met ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    return program::run(program_name, [&] {
        std::vector<std::string> names;
        names.reserve(workloads.size());
        for (const Workload& workload : workloads) {
            names.emplace_back(workload.name);
        }
        CLI::App app("Times wits against plain baselines. Exits with 1 if a target is missed.",
                     program_name);
        std::vector<std::string> wanted;
        std::string json_file = "bench.json";
        app.add_option("NAME", wanted, "The workloads to run (default: all)")
            ->check(CLI::IsMember(names));
        app.add_option("--json", json_file, "Where to write the results")->capture_default_str();
        const std::optional<int> status = program::parse(app, argc, argv);
        return status ? *status : run_workloads(wanted, json_file);
    });
}
