#pragma once

#include <wits/core/math.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

#include <string>
#include <vector>

namespace wits {

/// What a behavior really does to a motive, on every thing that has the tags. wits applies it when
/// a trial succeeds. The mind is not told of it, and has to learn it by trying.
struct Consequence {
    std::string behavior{};
    std::vector<std::string> tags{}; ///< One with further tags replaces it, for the same motive.
    std::string motive{};
    float change = 0;      ///< Of the motive's level, from -2 to 2.
    float odds = 1;        ///< The share of the tries in which it happens.
    float delay = 0;       ///< Seconds after the behavior.
    bool consumes = false; ///< Whether an agent then removes the thing from the world.

    Result<void> validate() const {
        if (behavior.empty() || motive.empty()) {
            return detail::invalid("a consequence needs a behavior and a motive");
        }
        if (!math::is_valid(change) || change < -2 || change > 2) {
            return detail::invalid("change must be from -2 to 2");
        }
        if (!math::is_share(odds) || !math::is_non_negative(delay)) {
            return detail::invalid("odds must be from 0 to 1, and delay cannot be negative");
        }
        return tags.size() <= TagSet::capacity
                   ? Result<void>()
                   : detail::invalid("a consequence has at most 16 tags");
    }

    friend bool operator==(const Consequence&, const Consequence&) = default;
};

} // namespace wits
