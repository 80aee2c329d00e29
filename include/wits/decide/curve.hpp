#pragma once

#include <wits/core/detail/lanes.hpp>
#include <wits/core/functions.hpp>
#include <wits/core/math.hpp>
#include <wits/core/result.hpp>

#include <glm/vec2.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace wits {

namespace detail {
class CurveRow;
}

/// A response curve, which turns an input into a score from 0 to 1. A NaN stays a NaN.
class Curve {
public:
    // These clamp their input to [0, 1]. For another range, add over().

    static Curve linear() { return {Shape::linear}; }
    static Curve quadratic() { return {Shape::quadratic}; }
    static Curve power(float exponent) { return {Shape::power, exponent}; }
    static Curve smoothstep() { return {Shape::smoothstep}; }
    /// 1 / (1 + exp(-steepness * (x - midpoint))).
    static Curve logistic(float steepness = 10, float midpoint = 0.5F) {
        return {Shape::logistic, steepness, midpoint};
    }
    /// 1 at the center, and 0.61 at `width` to either side.
    static Curve bell(float center = 0.5F, float width = 0.15F) {
        return {Shape::bell, width, center};
    }

    // These take the input in its own unit.

    /// 0 below the threshold, and 1 from there on.
    static Curve step(float threshold) { return {Shape::step, threshold}; }
    /// half / (x + half): 1 at zero, one half at `half`, and never quite 0.
    static Curve falloff(float half) { return {Shape::falloff, half}; }
    /// Straight lines through (input, score) points with rising inputs, and level beyond them.
    static Curve through(std::vector<glm::vec2> points) {
        Curve curve(Shape::through);
        curve.points_ = std::move(points);
        return curve;
    }

    /// Takes the input `low` as 0 and `high` as 1. `high` may be the smaller one.
    [[nodiscard]] Curve over(float low, float high) const {
        Curve changed = *this;
        changed.low_ = low;
        changed.high_ = high;
        return changed;
    }

    /// Gives `low` in place of the score 0, and `high` in place of 1. Both are from 0 to 1.
    [[nodiscard]] Curve onto(float low, float high) const {
        Curve changed = *this;
        changed.base_ = low + math::unfused((high - low) * base_);
        changed.top_ = low + math::unfused((high - low) * top_);
        return changed;
    }

    /// One minus the score.
    [[nodiscard]] Curve inverted() const { return onto(1, 0); }

    /// A decider's build does this for its curves.
    Result<void> validate() const {
        for (const float number : {first_, second_, low_, high_}) {
            if (!math::is_valid(number)) {
                return detail::invalid("a curve's numbers cannot be NaN, infinite or beyond 1e12");
            }
        }
        const bool needs_size =
            shape_ == Shape::power || shape_ == Shape::bell || shape_ == Shape::falloff;
        if (needs_size && first_ <= 0) {
            return detail::invalid("a curve's exponent, width or half must be above zero");
        }
        if (!math::is_finite(1 / (high_ - low_))) {
            return detail::invalid("the two ends of a curve's over() must differ");
        }
        if (!is_score(base_) || !is_score(top_)) {
            return detail::invalid("a curve's onto() takes scores from 0 to 1");
        }
        return shape_ == Shape::through ? validate_points() : Result<void>();
    }

    /// The curve must be valid.
    float operator()(float input) const;

    /// No input from this one up gives a higher score. A query skips candidates by this.
    float highest_from(float input) const {
        const bool has_peaks = shape_ == Shape::bell || shape_ == Shape::through;
        return has_peaks ? std::max<float>(base_, top_)
                         : std::max<float>((*this)(input), (*this)(math::largest_input));
    }

private:
    friend class detail::CurveRow;

    enum class Shape : std::uint8_t {
        linear,
        quadratic,
        power,
        smoothstep,
        logistic,
        bell,
        step,
        falloff,
        through
    };

    Curve(Shape shape, float first = 0, float second = 0)
        : shape_(shape), first_(first), second_(second) {}

    static bool is_score(float value) { return value >= -1e-6F && value <= 1 + 1e-6F; }

    Result<void> validate_points() const {
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const bool rises = i == 0 || points_[i].x > points_[i - 1].x;
            if (!math::is_valid(points_[i].x) || !rises || !is_score(points_[i].y)) {
                return detail::invalid(
                    "a curve's points need rising inputs and scores from 0 to 1");
            }
        }
        return points_.empty() ? detail::invalid("a curve needs a point") : Result<void>();
    }

    /// The shapes that do not run four at a time.
    float shape_alone(float x) const {
        if (shape_ == Shape::power) {
            return math::exp(first_ * math::log(x));
        }
        if (x >= points_.back().x || x <= points_.front().x) {
            return x >= points_.back().x ? points_.back().y : points_.front().y;
        }
        for (std::size_t i = 1; i < points_.size(); ++i) {
            const glm::vec2 left = points_[i - 1];
            const glm::vec2 right = points_[i];
            if (x < right.x) {
                return left.y +
                       math::unfused((x - left.x) / (right.x - left.x) * (right.y - left.y));
            }
        }
        return x;
    }

    Shape shape_;
    float first_;
    float second_;
    float low_ = 0;
    float high_ = 1;
    float base_ = 0;
    float top_ = 1;
    std::vector<glm::vec2> points_;
};

namespace detail {

/// Up to four curves of one shape, which are evaluated together. They must outlive it.
class CurveRow {
public:
    /// A lane with no curve gives `filler`, if its input is zero.
    CurveRow(const Curve& model, float filler)
        : low_(all_lanes(model.low_)), scale_(all_lanes(1 / (model.high_ - model.low_))),
          first_(all_lanes(model.first_)), second_(all_lanes(model.second_)),
          base_(all_lanes(filler)), span_(all_lanes(0)), curves_{&model, &model, &model, &model},
          shape_(model.shape_) {}

    bool fits(const Curve& curve) const { return curve.shape_ == shape_; }

    void set(std::size_t lane, const Curve& curve, float weight) {
        low_[lane] = curve.low_;
        scale_[lane] = 1 / (curve.high_ - curve.low_);
        first_[lane] = curve.first_;
        second_[lane] = curve.second_;
        base_[lane] = weight * curve.base_;
        span_[lane] = weight * (curve.top_ - curve.base_);
        curves_[lane] = &curve;
    }

    Lanes operator()(Lanes input) const {
        return base_ + times(span_, shape(times(input - low_, scale_)));
    }

private:
    using Shape = Curve::Shape;

    Lanes shape(Lanes x) const {
        const Lanes zero = all_lanes(0);
        const Lanes one = all_lanes(1);
        const Lanes t = at_most(at_least(x, zero), one);
        switch (shape_) {
        case Shape::linear: return t;
        case Shape::quadratic: return times(t, t);
        case Shape::smoothstep: return times(times(t, t), all_lanes(3) - t - t);
        case Shape::logistic: return one / (one + exp_of(times(first_, second_ - t)));
        case Shape::bell: return bell((t - second_) / first_);
        case Shape::step: return if_less(x, first_, zero, at_least(t, one));
        case Shape::falloff: return first_ / (at_least(x, zero) + first_);
        case Shape::power: return one_by_one(t);
        case Shape::through: return one_by_one(x);
        }
        return t;
    }

    static Lanes bell(Lanes widths) {
        return exp_of(times(times(widths, widths), all_lanes(-0.5F)));
    }

    Lanes one_by_one(Lanes x) const {
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            x[lane] = curves_[lane]->shape_alone(x[lane]);
        }
        return x;
    }

    Lanes low_;
    Lanes scale_;
    Lanes first_;
    Lanes second_;
    Lanes base_;
    Lanes span_;
    std::array<const Curve*, lane_count> curves_;
    Shape shape_;
};

} // namespace detail

inline float Curve::operator()(float input) const {
    detail::CurveRow row(*this, 0);
    row.set(0, *this, 1);
    return row(detail::all_lanes(input))[0];
}

} // namespace wits
