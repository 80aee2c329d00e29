#include "c/job_board.hpp"

#include <thread>

namespace wits::c {
namespace {

/// Counts a thread for as long as it is in JobBoard::run().
class Visit {
public:
    explicit Visit(std::atomic<int>& visitors) : visitors_(visitors) { ++visitors_; }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { --visitors_; }

private:
    std::atomic<int>& visitors_;
};

} // namespace

void JobBoard::open(std::uint64_t owner, const RangeJob& job,
                    std::span<std::atomic<bool>> are_taken) {
    job_ = &job;
    are_taken_ = are_taken;
    owner_ = owner;
}

Result<void> JobBoard::run(std::uint64_t owner, std::size_t begin, std::size_t end) {
    // The count rises before the check, so close() either sees this thread or turns it away.
    const Visit visit(visitors_);
    if (owner_ != owner) {
        return Error::literal(ErrorCode::wrong_time, "there are jobs only during a parallel-for");
    }
    if (begin > end || end > are_taken_.size()) {
        return detail::invalid("the range must lie within the parallel-for's `count`");
    }
    take_and_do(begin, end);
    return {};
}

void JobBoard::close() {
    owner_ = 0;
    while (visitors_ != 0) {
        std::this_thread::yield();
    }
    take_and_do(0, are_taken_.size());
}

void JobBoard::take_and_do(std::size_t begin, std::size_t end) const {
    const auto take = [&](std::size_t job) {
        return !are_taken_[job].load(std::memory_order_relaxed) &&
               !are_taken_[job].exchange(true, std::memory_order_relaxed);
    };
    while (begin < end) {
        std::size_t taken_until = begin;
        while (taken_until < end && take(taken_until)) {
            ++taken_until;
        }
        if (taken_until > begin) {
            (*job_)(begin, taken_until);
        }
        begin = taken_until + 1;
    }
}

} // namespace wits::c
