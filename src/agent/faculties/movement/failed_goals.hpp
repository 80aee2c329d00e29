#pragma once

#include <wits/core/detail/time.hpp>

#include "agent/move_order.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace wits::detail {

inline MoveStatus status_after(WalkFailure failure) {
    switch (failure) {
    case WalkFailure::none: return MoveStatus::moving;
    case WalkFailure::stuck: return MoveStatus::stuck;
    case WalkFailure::search_gave_up: return MoveStatus::out_of_nodes;
    default: return MoveStatus::unreachable;
    }
}

/// The latest goals that an agent failed to reach. Without this memory, a branch that is tried on
/// every decision would set out again and again, and the branch below it would never get anywhere.
class FailedGoals {
public:
    bool empty() const { return size_ == 0; }

    /// `revision` is that of the level which was searched.
    void add(const MoveOrder& order, WalkFailure reason, double now, std::uint64_t revision) {
        if (size_ == failures_.size()) {
            std::shift_left(failures_.begin(), failures_.end(), 1);
            --size_;
        }
        failures_[size_++] = {order.goal, order.options,           now, revision, reason,
                              false,      order.target.has_value()};
    }

    /// Why a walk failed that asked no more than this order does.
    WalkFailure find(const MoveOrder& order, float tolerance) const {
        const MoveOptions& options = order.options;
        for (const Failure& failure : std::span(failures_).first(size_)) {
            const bool asks_no_less =
                options.reach <= failure.options.reach &&
                (!options.get_close || failure.options.get_close) &&
                (options.needs_clear_way || !failure.options.needs_clear_way) &&
                (failure.reason != WalkFailure::out_of_reach || order.target) &&
                (failure.reason != WalkFailure::no_way || failure.had_target || !order.target);
            if (asks_no_less && math::distance(failure.goal, order.goal) <= tolerance) {
                return failure.reason;
            }
        }
        return WalkFailure::none;
    }

    /// Only a change to the level, or a body that got past a wall, can open a way.
    void review(std::uint64_t revision, bool passed_a_wall) {
        for (Failure& failure : std::span(failures_).first(size_)) {
            failure.may_have_changed |= passed_a_wall || failure.revision != revision;
        }
    }

    /// Drops those that are worth another try, but none that is less than a second old. An agent
    /// that cannot know when the level changes goes by a `retry_interval`.
    void expire(double now, std::optional<float> retry_interval) {
        const auto is_over = [&](const Failure& failure) {
            if (retry_interval && failure.reason != WalkFailure::stuck) {
                return has_elapsed(failure.time, now, *retry_interval);
            }
            const bool is_certain =
                failure.reason != WalkFailure::stuck && !failure.may_have_changed;
            return !is_certain && has_elapsed(failure.time, now, 1);
        };
        const Failure* end = std::remove_if(failures_.data(), failures_.data() + size_, is_over);
        size_ = static_cast<std::uint32_t>(end - failures_.data());
    }

    void fields(Archive& archive) {
        archive(size_);
        if (size_ > failures_.size()) {
            size_ = 0;
            archive.reject();
        }
        for (Failure& failure : std::span(failures_).first(size_)) {
            archive(failure);
        }
    }

private:
    struct Failure {
        glm::vec3 goal{0};
        MoveOptions options{};
        double time = 0;
        std::uint64_t revision = 0;
        WalkFailure reason = WalkFailure::stuck;
        bool may_have_changed = false;
        bool had_target = false; ///< A solid thing can be reached, though its place cannot.

        void fields(Archive& archive) {
            archive(goal, options, time, revision, reason, may_have_changed);
            archive.field("had_target", had_target);
        }
    };

    std::uint32_t size_ = 0;
    std::array<Failure, 4> failures_{};
};

} // namespace wits::detail
