#pragma once

#include <wits/core/host.hpp>
#include <wits/core/result.hpp>

#include <atomic>
#include <cstdint>
#include <span>

namespace wits::c {

/// Offers the jobs of one parallel-for to the host's threads. Each job is done exactly once,
/// whatever the host asks for, since a job that is skipped or repeated would break the simulation.
class JobBoard {
public:
    /// Offers one job for each of the flags, which must be false. `owner` is not 0.
    void open(std::uint64_t owner, const RangeJob& job, std::span<std::atomic<bool>> are_taken);

    /// Does those of a range that nobody has taken. Any thread may call it at any time.
    Result<void> run(std::uint64_t owner, std::size_t begin, std::size_t end);

    /// Waits for the threads that are in run(), and does the jobs that are left.
    void close();

private:
    void take_and_do(std::size_t begin, std::size_t end) const;

    std::atomic<std::uint64_t> owner_{0}; ///< It is 0 while the board is closed.
    std::atomic<int> visitors_{0};
    const RangeJob* job_ = nullptr;
    std::span<std::atomic<bool>> are_taken_;
};

} // namespace wits::c
