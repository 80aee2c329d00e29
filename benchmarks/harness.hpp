#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

struct Measurement {
    double value = 0;
    std::string note{}; ///< The absolute figures behind the value.
};

/// Seconds: the median of each side, and the median of the pairs' ratios.
struct Comparison {
    double ours = 0;
    double baseline = 0;
    double ratio = 0; ///< Ours over the baseline.
};

/// One side of a comparison. It sets itself up, and returns the seconds that its work took.
using Side = std::function<double()>;

/// Runs the sides in turn, so that a drift in the machine's speed affects both alike.
Comparison compare(int pairs, const Side& ours, const Side& baseline);

double median(std::vector<double> values);

double seconds_of(const std::function<void()>& work);

/// Throws unless the side produced the workload's check value.
void expect(bool holds, const std::string& what);

constexpr std::uint32_t golden = 0x9E3779B9U;

constexpr std::uint32_t mix(std::uint32_t x) {
    x = (x ^ (x >> 16U)) * 0x7FEB352DU;
    x = (x ^ (x >> 15U)) * 0x846CA68BU;
    return x ^ (x >> 16U);
}

// The workloads. One that lacks its data gives nothing.
std::optional<Measurement> measure_bt();
std::optional<Measurement> measure_bt_bytes();
std::optional<Measurement> measure_fsm();
std::optional<Measurement> measure_utility();
std::optional<Measurement> measure_goap();
std::optional<Measurement> measure_assignment();
std::optional<Measurement> measure_astar();
std::optional<Measurement> measure_jps();
std::optional<Measurement> measure_sight();
std::optional<Measurement> measure_avoidance();
std::optional<Measurement> measure_learning();
std::optional<Measurement> measure_cover_query();
std::optional<Measurement> measure_squad_wins();
std::optional<Measurement> measure_shared_search();
std::optional<Measurement> measure_crowd();
std::optional<Measurement> measure_crowd_spike();
std::optional<Measurement> measure_crowd_threads();
std::optional<Measurement> measure_crowd_growth();
std::optional<Measurement> measure_crowd_bytes();
std::optional<Measurement> measure_crowd_far();
std::optional<Measurement> measure_navmesh_crowd();
std::optional<Measurement> measure_weighted();
std::optional<Measurement> measure_mass_order();
std::optional<Measurement> measure_mass_order_spike();
std::optional<Measurement> measure_outlier();
std::optional<Measurement> measure_rollback();
std::optional<Measurement> measure_snapshot();
std::optional<Measurement> measure_include_time();

} // namespace bench
