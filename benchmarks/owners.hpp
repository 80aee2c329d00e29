#pragma once

// What the benchmarks of the deciders share.

#include "harness.hpp"

#include <wits/decide/decider.hpp>

#include <fmt/format.h>

#include <vector>

namespace bench {

template <class Context>
std::vector<wits::Runner<Context>> runners_for(const wits::Decider<Context>& decider,
                                               std::vector<Context>& contexts) {
    std::vector<wits::Runner<Context>> runners;
    runners.reserve(contexts.size());
    for (Context& context : contexts) {
        runners.emplace_back(decider, context);
    }
    return runners;
}

inline Measurement against_hand_written(const Comparison& times, double ticks) {
    return {times.ratio, fmt::format("{:.1f} ns a tick, by hand {:.1f} ns",
                                     times.ours * 1e9 / ticks, times.baseline * 1e9 / ticks)};
}

} // namespace bench
