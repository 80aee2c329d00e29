#pragma once

// The trace of a decider: what each task last did, and why that differs from what it did before.
//
// Causes are passed upward. A task's parts are run in an order that their results decide, so two
// ticks take the same way through them until one part gives another result. The ways may meet
// again, and then that part made no difference. So the cause is the last part that ran in both
// ticks and gave another result. A decider that chooses by numbers names the cause itself.

#include <wits/decide/detail/cause.hpp>
#include <wits/decide/status.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <utility>

namespace wits::detail {

inline ExitReason exit_reason_of(TaskStatus ended) {
    return ended == TaskStatus::success ? ExitReason::success : ExitReason::failure;
}

/// A change in which tasks run.
struct TracedChange {
    std::uint64_t tick = 0; ///< It is 0 until something has changed.
    double time = 0;
    std::optional<std::uint32_t> started{};
    std::optional<std::uint32_t> stopped{};
    TracedCause cause{};
};

/// What a node last did. Kept only while tracing, and never part of the state.
struct TraceEntry {
    std::optional<ExitReason> ended{};
    double time = 0;
    const char* reason = nullptr;

    /// What it did in one tick of the decider.
    struct Turn {
        std::uint64_t tick = 0; ///< Its number, or 0 if there has been none.
        TaskStatus result = TaskStatus::failure;
        const char* reason = nullptr;
        bool has_ended_run = false;          ///< Whether it ended, after running for some ticks.
        std::optional<std::uint32_t> pick{}; ///< The task that it has last chosen.
        const char* choice = nullptr;        ///< Its words, if it chose that in this tick.
        bool has_trigger = false;            ///< Whether it named the cause itself.
        bool has_fallback = false;           ///< Whether it named one, in case no part flips.
        bool has_cause = false;              ///< Whether `cause` was worked out in this tick.
        Answers answers{};
    };
    Turn latest{};
    Turn earlier{};
    TracedCause cause{};
    TracedChange start{}; ///< What began its run, if it was the outermost task that then started.
    std::uint32_t last_task = 0; ///< The innermost task that it ran last, which may be itself.

    // These are brought up to date after each tick.
    bool running = false;
    bool was_running = false;
    bool is_held_up = false;      ///< Whether it waits for another task to stop.
    bool was_interrupted = false; ///< In this tick.
    bool has_cleared_way = false; ///< Whether it ended other branches to enter, in this tick.

    void begin(double now) {
        ended.reset();
        time = now;
        reason = nullptr;
    }

    void end(ExitReason how, double now) {
        ended = how;
        time = now;
        reason = nullptr;
        was_interrupted = true;
    }
};

/// The part of a trace that belongs to no node. It lies just before the first TraceEntry.
struct TraceHead {
    /// The number of the tick before tracing began. Of that, only the running tasks are known.
    static constexpr std::uint64_t untraced_tick = 1;

    std::uint64_t tick = untraced_tick + 1; ///< The one that is under way, or the next.
    Answers answers{}; ///< The context adds to these while a task or an input asks it.
    TracedChange change{};
    TracedChange change_before{};
};

/// Reads and writes a trace during one tick. Nodes go by their indices.
class Tracer {
public:
    using Parts = std::span<const std::uint32_t>;

    Tracer(TraceEntry* entries, double now) : entries_(entries), now_(now) {}

    static TraceHead& head_of(TraceEntry* entries) {
        return *std::launder(reinterpret_cast<TraceHead*>(reinterpret_cast<std::byte*>(entries) -
                                                          sizeof(TraceHead)));
    }

    TraceEntry& operator[](std::uint32_t node) const { return entries_[node]; }
    double now() const { return now_; }
    std::uint64_t tick() const { return head_of(entries_).tick; }
    Answers& answers() const { return head_of(entries_).answers; }

    bool has_run(std::uint32_t node) const { return entries_[node].latest.tick == tick(); }

    /// Whether it has run in this tick, with another result than when it last did.
    bool has_flipped(std::uint32_t node) const {
        const TraceEntry& entry = entries_[node];
        return has_run(node) && entry.earlier.tick != 0 &&
               entry.latest.result != entry.earlier.result;
    }

    /// The last of a node's parts that ran in its previous tick too, and has flipped.
    std::optional<std::uint32_t> flipped_among(Parts parts, std::uint32_t node) const {
        for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
            if (has_flipped(*part) && entries_[*part].earlier.tick == entries_[node].earlier.tick) {
                return *part;
            }
        }
        return std::nullopt;
    }

    /// Why a task that has just run gave its result.
    TracedCause cause_of(std::uint32_t node) const {
        TracedCause cause =
            has_flipped(node) ? entries_[node].cause : result_of(entries_[node].last_task);
        cause.is_named_in_choice = false;
        return cause;
    }

    /// The task's own result, as a cause.
    TracedCause result_of(std::uint32_t node) const {
        const TraceEntry& entry = entries_[node];
        TracedCause cause{.task = node, .reason = entry.latest.reason, .time = now_};
        const bool was_running = entry.earlier.result == TaskStatus::running;
        cause.evidence = has_flipped(node) || was_running
                             ? entry.latest.answers.news_after(entry.earlier.answers, was_running)
                             : entry.latest.answers.last();
        if (entry.latest.result != TaskStatus::running) {
            cause.outcome = entry.latest.result == TaskStatus::success ? "succeeded" : "failed";
        } else if (entry.earlier.tick == 0) {
            cause.outcome = "started";
        } else if (entry.earlier.result == TaskStatus::success || entry.earlier.has_ended_run) {
            cause.outcome = "started again";
        } else {
            // With no percept to tell what is new, the best clue is what had held it back.
            cause.outcome = entry.earlier.result == TaskStatus::failure ? "can now run" : "went on";
            cause.reason = cause.evidence.sensed == nullptr ? entry.earlier.reason : nullptr;
            cause.is_earlier_reason = true;
        }
        return cause;
    }

    /// A task's own result in words of its decider, such as "has no target left".
    TracedCause remark_on(std::uint32_t node, const char* words) const {
        return {.task = node, .outcome = words, .time = now_};
    }

    /// Reads an input, and notes its value and its evidence.
    template <class Read>
    double read_into(TracedInput& reading, Read read) const {
        const Answers outer = begin_answers(reading.answers);
        const double value = read();
        reading.update(value, std::exchange(answers(), outer), now_, tick());
        return value;
    }

    // For the nodes that choose.

    void note_choice(std::uint32_t node, std::uint32_t pick, const char* words) const {
        entries_[node].latest.pick = pick;
        entries_[node].latest.choice = words;
    }

    void note_trigger(std::uint32_t node, const TracedCause& cause) const {
        entries_[node].cause = cause;
        entries_[node].latest.has_trigger = true;
    }

    void note_fallback(std::uint32_t node, const TracedCause& cause) const {
        entries_[node].cause = cause;
        entries_[node].latest.has_fallback = true;
    }

    /// Runs a node, which may happen more than once in a tick.
    template <class Run>
    TaskStatus record(std::uint32_t node, Parts parts, Run run) const {
        TraceEntry& entry = entries_[node];
        if (!has_run(node)) {
            entry.earlier = entry.latest;
            entry.latest = {.tick = tick(), .pick = entry.earlier.pick};
        }
        entry.begin(now_);
        const Answers outer = begin_answers(entry.earlier.answers);
        const TaskStatus status = run();
        entry.latest.answers = std::exchange(answers(), outer);
        entry.latest.result = status;
        entry.latest.reason = entry.reason;
        entry.latest.has_ended_run = entry.running && status != TaskStatus::running;
        entry.ended =
            status == TaskStatus::running ? std::nullopt : std::optional(exit_reason_of(status));
        const std::optional<std::uint32_t> last = last_run_among(parts);
        entry.last_task = last ? entries_[*last].last_task : node;
        entry.latest.has_cause = find_cause(node, parts);
        add_choice(entry);
        return status;
    }

private:
    /// Returns those of the task that is calling.
    Answers begin_answers(const Answers& earlier) const {
        return std::exchange(answers(), Answers(now_, earlier));
    }

    std::optional<std::uint32_t> last_run_among(Parts parts) const {
        for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
            if (has_run(*part)) {
                return *part;
            }
        }
        return std::nullopt;
    }

    /// A task that ends at once is chosen again on every tick, so the choice is no news.
    bool has_same_pick_flipped(const TraceEntry& entry) const {
        if (entry.latest.choice == nullptr || entry.latest.pick != entry.earlier.pick) {
            return false;
        }
        const TraceEntry::Turn& before = entries_[*entry.latest.pick].earlier;
        return has_flipped(*entry.latest.pick) && before.tick == entry.earlier.tick &&
               before.result == TaskStatus::success && !before.has_ended_run;
    }

    /// Returns false if there is nothing to explain.
    bool find_cause(std::uint32_t node, Parts parts) const {
        TraceEntry& entry = entries_[node];
        if (has_same_pick_flipped(entry)) {
            entry.cause = entries_[*entry.latest.pick].cause;
            entry.latest.has_trigger = false;
            return true;
        }
        if (entry.latest.has_trigger) {
            return true;
        }
        if (const std::optional<std::uint32_t> flipped = flipped_among(parts, node)) {
            entry.cause = entries_[*flipped].cause;
            const bool has_failed_later =
                entry.latest.result == TaskStatus::failure &&
                entries_[*flipped].latest.result == TaskStatus::success &&
                entries_[*flipped].last_task != entry.last_task &&
                entries_[entry.last_task].latest.result == TaskStatus::failure;
            if (has_failed_later) {
                entry.cause.then_failed = entry.last_task;
                entry.cause.then_reason = entries_[entry.last_task].latest.reason;
            }
            return true;
        }
        if (entry.latest.has_fallback) {
            return true;
        }
        // What comes after the end of a run has the same cause as that end.
        if (entry.earlier.has_ended_run &&
            (!parts.empty() || entry.latest.result == TaskStatus::failure)) {
            return true;
        }
        const std::optional<std::uint32_t> last = last_run_among(parts);
        const bool is_first_known = entry.earlier.tick <= TraceHead::untraced_tick;
        if (is_first_known && last && entries_[*last].earlier.tick == 0) {
            entry.cause = entries_[*last].cause;
            return true;
        }
        if (entry.earlier.tick == 0 || has_flipped(node)) {
            entry.cause = result_of(node);
            return true;
        }
        return false;
    }

    void add_choice(TraceEntry& entry) const {
        const TraceEntry::Turn& turn = entry.latest;
        if (turn.choice == nullptr || (turn.pick == entry.earlier.pick && !turn.has_trigger)) {
            return;
        }
        const bool is_only_its_start =
            !turn.has_trigger && entry.earlier.tick <= TraceHead::untraced_tick;
        if (!turn.has_cause || is_only_its_start) {
            entry.cause = {.time = now_};
        }
        entry.cause.is_named_in_choice = entry.cause.is_named_in_choice && turn.has_trigger;
        entry.cause.chosen = turn.pick;
        entry.cause.choice = turn.choice;
        entry.latest.has_cause = true;
    }

    TraceEntry* entries_;
    double now_;
};

} // namespace wits::detail
