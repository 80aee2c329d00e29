#pragma once

// Runs a Simulation on oneTBB's threads. Link wits::tbb.

#include <wits/core/host.hpp>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cstddef>
#include <memory>

namespace wits {

/// For HostHooks::parallel_for. It uses the task arena of the thread that calls the Simulation.
inline ParallelFor tbb_parallel_for() {
    return [](std::size_t count, const RangeJob& job) {
        using Range = tbb::blocked_range<std::size_t>;
        tbb::parallel_for(Range(0, count),
                          [&](const Range& range) { job(range.begin(), range.end()); });
    };
}

/// The same in an arena of its own, on at most this many threads, the caller's included. It
/// takes no more than there are cores, and at least one.
inline ParallelFor tbb_parallel_for(int threads) {
    const int allowed = std::clamp(threads, 1, tbb::info::default_concurrency());
    return [arena = std::make_shared<tbb::task_arena>(allowed),
            run = tbb_parallel_for()](std::size_t count, const RangeJob& job) {
        arena->execute([&] { run(count, job); });
    };
}

} // namespace wits
