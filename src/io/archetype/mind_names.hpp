#pragma once

#include "io/slips.hpp"

namespace wits::detail {

/// The names that one archetype's files use for its mind, so that those which do not fit together
/// can be reported once all are read.
struct MindNames {
    Mentions done{"behavior"};      ///< By a mind or by `trying`.
    Mentions appraised{"behavior"}; ///< By `appeal`.
    Mentions innate{"behavior"};
    Mentions consequential{"behavior"};
    Mentions tags{"tag"};
    bool uses_stations = false; ///< Their behaviors are not in its files, so only a typo shows.

    /// A file that names no behavior of its own leaves them to the game's code.
    void warn(Warnings& warnings) const {
        Mentions used = done;
        used.add_all(appraised);
        Mentions all = used;
        all.add_all(innate);
        all.add_all(consequential);
        all.warn_of_twins(warnings);
        tags.warn_of_twins(warnings);
        if (used.empty()) {
            return;
        }
        constexpr std::string_view unused = "matches nothing that this character does";
        innate.warn_of_strangers(used, unused, warnings, uses_stations);
        consequential.warn_of_strangers(used, unused, warnings, uses_stations);
        if (Mentions valued = done; !done.empty() || !innate.empty()) {
            valued.add_all(innate);
            appraised.warn_of_strangers(valued, "is never tried, and has no instinct", warnings,
                                        uses_stations);
        }
    }
};

} // namespace wits::detail
