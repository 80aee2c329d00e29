#pragma once

#include <wits/mind/consequence.hpp>
#include <wits/mind/learning.hpp>
#include <wits/mind/lesson.hpp>
#include <wits/mind/motive.hpp>

#include <optional>
#include <string>
#include <vector>

namespace wits {

/// What Species::build() validates.
struct SpeciesDescription {
    std::vector<Motive> motives{};
    std::vector<Lesson> instincts{};
    std::optional<Learning> learning{}; ///< Without it, a mind has only its instincts.
    /// The game's tags and behaviors, so that what a mind learns can be shown by name.
    std::vector<std::string> tag_names{};
    std::vector<Consequence> consequences{}; ///< What its behaviors really do.
};

} // namespace wits
