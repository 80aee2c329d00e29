#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/result.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace wits {

/// A point beside a station. It is measured from the entity's position, and turns with its facing.
struct StationPlace {
    float ahead = 0;
    float right = 0;

    friend bool operator==(const StationPlace&, const StationPlace&) = default;
    void fields(Archive& archive) { archive(ahead, right); }
};

/// What using a station does to one motive.
struct MotiveChange {
    std::string motive{};
    float change = 0; ///< From -2 to 2.

    friend bool operator==(const MotiveChange&, const MotiveChange&) = default;
};

/// One thing that can be done at a station.
struct Offer {
    std::string behavior{};
    float seconds = 0;
    /// Agents know of these beforehand. They are applied when the time is up, to the motives that
    /// the user has.
    std::vector<MotiveChange> changes{};

    friend bool operator==(const Offer&, const Offer&) = default;
};

/// A kind of thing that agents can use with no task written for it, such as a bed or a stove. Every
/// entity that has the tags is one. If it fits several kinds, the one with the most tags counts.
struct Station {
    static constexpr std::size_t max_places = 32;

    std::vector<std::string> tags{};
    std::vector<Offer> offers{};
    /// Where its users stand, one at each. With none, it has one user, who walks up to it.
    std::vector<StationPlace> places{};
    /// Where the first in line waits. The line runs on away from the station. By default it starts
    /// behind the first place.
    std::optional<StationPlace> queue{};

    Result<void> validate() const;
    friend bool operator==(const Station&, const Station&) = default;
};

} // namespace wits
