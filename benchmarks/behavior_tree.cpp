// A reactive selector over six reactive sequences of two conditions and two actions: 31 nodes.

#include "harness.hpp"
#include "owners.hpp"

#include <wits/decide/behavior_tree.hpp>

#include <fmt/format.h>

#include <memory_resource>
#include <span>
#include <vector>

namespace bench {
namespace {

using wits::TaskStatus;

constexpr std::uint32_t agent_count = 10'000;
constexpr std::uint32_t tick_count = 40;
constexpr std::uint64_t expected_work = 3'220'755;

struct Worker {
    std::uint32_t input = 0;
    std::uint32_t work = 0;
    std::uint32_t steps = 0;
};

/// A template, so that each of the tree's 24 leaves is a lambda of its own type, as in a game.
template <std::uint32_t B>
wits::Task<Worker> branch() {
    const auto has_first_bit = [](const Worker& worker) {
        return (worker.input >> (2 * B) & 1U) != 0;
    };
    const auto has_second_bit = [](const Worker& worker) {
        return (worker.input >> (2 * B + 1) & 1U) != 0;
    };
    const auto prepare = [](Worker& worker) { worker.work += 2 * B + 1; };
    const auto toil = [](Worker& worker) {
        worker.work += 2 * B + 2;
        return ++worker.steps % 4 == 0 ? TaskStatus::success : TaskStatus::running;
    };
    return wits::bt::reactive_sequence(wits::condition("has_first_bit", has_first_bit),
                                       wits::condition("has_second_bit", has_second_bit),
                                       wits::action("prepare", prepare),
                                       wits::action("toil", toil));
}

wits::Decider<Worker> build_tree(std::pmr::memory_resource* memory) {
    const auto root = wits::bt::reactive_selector(branch<0>(), branch<1>(), branch<2>(),
                                                  branch<3>(), branch<4>(), branch<5>());
    return wits::Decider<Worker>::build(root, {.memory = memory}).value();
}

TaskStatus decide_by_hand(Worker& worker) {
    for (std::uint32_t b = 0; b < 6; ++b) {
        if ((worker.input >> (2 * b) & 1U) != 0 && (worker.input >> (2 * b + 1) & 1U) != 0) {
            worker.work += 2 * b + 1;
            worker.work += 2 * b + 2;
            return ++worker.steps % 4 == 0 ? TaskStatus::success : TaskStatus::running;
        }
    }
    return TaskStatus::failure;
}

/// `decide` holds a span by value, so that the loop need not reload it after each call.
template <class Decide>
void run_ticks(std::span<Worker> workers, Decide decide) {
    for (std::uint32_t tick = 0; tick < tick_count; ++tick) {
        for (std::uint32_t i = 0; i < agent_count; ++i) {
            workers[i].input = mix(i * golden + ((tick + i) >> 3U));
            decide(i);
        }
    }
}

template <class Decide>
double time_ticks(std::span<Worker> workers, Decide decide) {
    const double seconds = seconds_of([&] { run_ticks(workers, decide); });
    std::uint64_t work = 0;
    for (const Worker& worker : workers) {
        work += worker.work;
    }
    expect(work == expected_work, fmt::format("the work sums to {}", work));
    return seconds;
}

class CountingMemory final : public std::pmr::memory_resource {
public:
    std::size_t bytes = 0;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        bytes += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
};

} // namespace

std::optional<Measurement> measure_bt() {
    const wits::Decider<Worker> tree = build_tree(std::pmr::get_default_resource());
    const auto ours = [&] {
        std::vector<Worker> workers(agent_count);
        std::vector<wits::Runner<Worker>> runners = runners_for(tree, workers);
        return time_ticks(
            workers, [all = std::span(runners)](std::uint32_t i) { all[i].update(1.0F / 60); });
    };
    const auto baseline = [] {
        std::vector<Worker> workers(agent_count);
        return time_ticks(workers,
                          [all = std::span(workers)](std::uint32_t i) { decide_by_hand(all[i]); });
    };
    return against_hand_written(compare(31, ours, baseline), agent_count * tick_count);
}

std::optional<Measurement> measure_bt_bytes() {
    CountingMemory memory;
    Worker worker;
    wits::Runner<Worker> runner(build_tree(&memory), worker);
    runner.update(1);
    return Measurement{
        static_cast<double>(sizeof runner + memory.bytes),
        fmt::format("a Runner of {} and a block of {}", sizeof runner, memory.bytes)};
}

} // namespace bench
