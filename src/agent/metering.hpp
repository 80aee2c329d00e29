#pragma once

#include <wits/agent/budgets.hpp>
#include <wits/core/profiler.hpp>

#include <array>
#include <atomic>
#include <cstdint>

namespace wits::detail {

/// Tells a profiler, if there is one, of a stage that lasts as long as this does.
class Profiled {
public:
    Profiled(Profiler* profiler, TickStage stage)
        : profiler_(profiler), stage_(stage),
          token_(profiler != nullptr ? profiler->begin(stage) : 0) {}
    Profiled(const Profiled&) = delete;
    Profiled& operator=(const Profiled&) = delete;

    ~Profiled() {
        if (profiler_ != nullptr) {
            profiler_->end(stage_, token_);
        }
    }

private:
    Profiler* profiler_;
    TickStage stage_;
    std::uint64_t token_;
};

/// Counters that any thread may add to.
class SharedCounters {
public:
    void add(const Counters& counted) {
        for (std::size_t i = 0; i < members.size(); ++i) {
            if (counted.*members[i] != 0) {
                totals_[i].fetch_add(counted.*members[i], std::memory_order_relaxed);
            }
        }
    }

    Counters read() const {
        Counters counted;
        for (std::size_t i = 0; i < members.size(); ++i) {
            counted.*members[i] = totals_[i].load(std::memory_order_relaxed);
        }
        return counted;
    }

private:
    static constexpr std::array members{&Counters::updates,
                                        &Counters::looks,
                                        &Counters::sightings,
                                        &Counters::scans,
                                        &Counters::rays,
                                        &Counters::sounds_heard,
                                        &Counters::decisions,
                                        &Counters::planning,
                                        &Counters::paths,
                                        &Counters::path_work,
                                        &Counters::arrivals,
                                        &Counters::dropped_events,
                                        &Counters::waits_for_paths,
                                        &Counters::waits_for_rays,
                                        &Counters::waits_for_planning,
                                        &Counters::waits_for_sound,
                                        &Counters::sound_work,
                                        &Counters::queries,
                                        &Counters::query_work,
                                        &Counters::waits_for_queries};
    static_assert(sizeof(Counters) == members.size() * sizeof(std::uint64_t), "list each member");

    std::array<std::atomic<std::uint64_t>, members.size()> totals_{};
};

} // namespace wits::detail
