#pragma once

#include <wits/agent/movement.hpp>
#include <wits/core/detail/time.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace wits::detail {

/// The latest goals that an agent failed to reach. Without this memory, a branch that is tried on
/// every decision would set out again and again, and the branch below it would never get anywhere.
class FailedGoals {
public:
    struct Failure {
        glm::vec3 goal{0};
        float reach = 0;
        double time = 0;
        std::uint64_t revision = 0; ///< Of the grid that was searched.
        MoveStatus status = MoveStatus::stuck;
        bool gets_close = false;
        bool may_have_changed = false;

        void fields(Archive& archive) {
            archive(goal, reach, gets_close, status, time, revision, may_have_changed);
        }
    };

    bool empty() const { return size_ == 0; }

    void add(const Failure& failure) {
        if (size_ == failures_.size()) {
            std::shift_left(failures_.begin(), failures_.end(), 1);
            --size_;
        }
        failures_[size_++] = failure;
    }

    /// How a walk to this goal failed, or `moving` if none did.
    MoveStatus status_of(glm::vec3 goal, const MoveOptions& options, float tolerance) const {
        for (const Failure& failure : std::span(failures_).first(size_)) {
            const bool asks_no_less =
                options.reach <= failure.reach && (!options.get_close || failure.gets_close);
            if (asks_no_less && math::distance(failure.goal, goal) <= tolerance) {
                return failure.status;
            }
        }
        return MoveStatus::moving;
    }

    /// Only a change to the grid, or a body that got past a wall, can open a way.
    void review(std::uint64_t revision, bool passed_a_wall) {
        for (Failure& failure : std::span(failures_).first(size_)) {
            failure.may_have_changed |= passed_a_wall || failure.revision != revision;
        }
    }

    /// Drops those that are worth another try, but none that is less than a second old. An agent
    /// that cannot know when the level changes goes by a `retry_interval`.
    void expire(double now, std::optional<float> retry_interval) {
        const auto is_over = [&](const Failure& failure) {
            if (retry_interval && failure.status != MoveStatus::stuck) {
                return has_elapsed(failure.time, now, *retry_interval);
            }
            const bool is_certain =
                failure.status != MoveStatus::stuck && !failure.may_have_changed;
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
    std::uint32_t size_ = 0;
    std::array<Failure, 4> failures_{};
};

} // namespace wits::detail
