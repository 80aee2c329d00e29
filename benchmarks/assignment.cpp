// Least-cost assignment of 200 and of 1,000 squads, on random costs and on squared distances.

#include "harness.hpp"

#include <wits/search/assignment.hpp>

#include <dlib/optimization/max_cost_assignment.h>
#include <fmt/format.h>

#include <cmath>

namespace bench {
namespace {

constexpr std::uint32_t first_input = 1U << 20U;

int uniform_cost(std::uint32_t size, std::uint32_t squad, std::uint32_t target) {
    return static_cast<int>(mix(first_input + squad * size + target) % 10'000);
}

int distance_cost(std::uint32_t /*size*/, std::uint32_t squad, std::uint32_t target) {
    const auto coordinate = [](std::uint32_t k) {
        return static_cast<int>(mix(first_input + k) % 1000);
    };
    const int across = coordinate(4 * squad) - coordinate(4 * target + 2);
    const int down = coordinate(4 * squad + 1) - coordinate(4 * target + 3);
    return across * across + down * down;
}

Comparison compare_assignment(std::uint32_t size,
                              int (*cost)(std::uint32_t, std::uint32_t, std::uint32_t)) {
    std::vector<float> utilities;
    dlib::matrix<int> matrix(size, size);
    for (std::uint32_t squad = 0; squad < size; ++squad) {
        for (std::uint32_t target = 0; target < size; ++target) {
            matrix(squad, target) = -cost(size, squad, target);
            utilities.push_back(static_cast<float>(matrix(squad, target)));
        }
    }
    double our_total = 0;
    const auto ours = [&] {
        wits::Assignment assignment;
        assignment.start({size, size, utilities}).value();
        assignment.advance();
        our_total = assignment.total_utility();
    };
    const auto baseline = [&] {
        const int total = dlib::assignment_cost(matrix, dlib::max_cost_assignment(matrix));
        expect(total == our_total, "the totals differ");
    };
    return compare(7, [&] { return seconds_of(ours); }, [&] { return seconds_of(baseline); });
}

} // namespace

std::optional<Measurement> measure_assignment() {
    Measurement measurement;
    double product = 1;
    for (const bool by_distance : {false, true}) {
        for (const std::uint32_t size : {200U, 1000U}) {
            const Comparison times =
                compare_assignment(size, by_distance ? distance_cost : uniform_cost);
            product /= times.ratio;
            measurement.note += fmt::format(
                "{}{} {} {:.2f} ({:.2f} ms)", measurement.note.empty() ? "" : ", ",
                by_distance ? "distance" : "uniform", size, 1 / times.ratio, times.ours * 1e3);
        }
    }
    measurement.value = std::pow(product, 0.25);
    return measurement;
}

} // namespace bench
