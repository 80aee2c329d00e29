#include "harness.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <vector>

namespace bench {

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

Comparison compare(int pairs, const Side& ours, const Side& baseline) {
    std::vector<double> our_times;
    std::vector<double> baseline_times;
    std::vector<double> ratios;
    for (int pair = 0; pair < pairs; ++pair) {
        our_times.push_back(ours());
        baseline_times.push_back(baseline());
        ratios.push_back(our_times.back() / baseline_times.back());
    }
    return {median(our_times), median(baseline_times), median(ratios)};
}

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void expect(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error("wrong result: " + what);
    }
}

} // namespace bench
