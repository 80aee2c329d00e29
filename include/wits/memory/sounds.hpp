#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/id.hpp>
#include <wits/core/tag.hpp>
#include <wits/world/attitude.hpp>

#include <cstdint>
#include <optional>

namespace wits {

/// Where a listener takes a sound to have been made, when that came round a corner.
struct SourceGuess {
    glm::vec3 position{0};
    float error = 0; ///< How far off it may be. It grows as the sound's way bends.

    void fields(Archive& archive) { archive(position, error); }
};

/// What a listener remembers of a sound, or of the latest of a series from one source: where and
/// what, and who only if the sound says so.
struct HeardSound {
    glm::vec3 position{0}; ///< Where it came from: the source, or the last corner on its way.
    TagSet tags{};
    float level = 1; ///< In multiples of the faintest that can be heard.
    double time = 0; ///< When the listener noticed it, on its own clock.
    EntityId maker{};
    bool investigated = false;
    Attitude attitude = Attitude::neutral; ///< To the team whose noise it is.
    std::uint32_t team = 0;
    std::uint32_t repeats = 0; ///< How many of the series came before this one.
    /// It is equal for the sounds of one maker, and does not tell who that is. It is 0 for none.
    std::uint32_t voice = 0;
    std::optional<SourceGuess> source{}; ///< Only if it came round a corner.
    /// Whether it counts as investigated only because the listener could not get there.
    bool is_out_of_reach = false;
    /// Whether the listener has seen the bystander that made it, or that made the like before.
    bool is_familiar = false;

    void fields(Archive& archive) {
        archive(position, tags, time, investigated, level, maker);
        archive.field("attitude", attitude);
        archive.field("team", team);
        archive.field("repeats", repeats);
        archive.field("voice", voice);
        archive.field("source", source);
        archive.field("is_out_of_reach", is_out_of_reach);
        archive.field("is_familiar", is_familiar);
    }
};

} // namespace wits
