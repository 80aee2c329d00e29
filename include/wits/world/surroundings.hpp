#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/tag.hpp>

#include <glm/vec3.hpp>

namespace wits {

/// How bright and how noisy a place is.
struct Ambience {
    float light = 1; ///< From 0 for pitch dark to 1 for broad daylight.
    float sound = 0; ///< In multiples of the faintest sound that can be heard.

    void fields(Archive& archive) { archive(light, sound); }
};

/// A box, edges included, with an ambience of its own.
struct Zone {
    glm::vec3 low{0};
    glm::vec3 high{0};
    Ambience ambience{};

    void fields(Archive& archive) { archive(low, high, ambience); }
};

/// A place that the level's designer has marked, such as a sniper's nest. Every agent knows it.
struct MarkedSpot {
    glm::vec3 position{0};
    TagSet tags{};
    glm::vec3 facing{0}; ///< Toward its cover, if it has any to lean out from.

    void fields(Archive& archive) { archive(position, tags, facing); }
};

/// One mark of a trail. It fades evenly to nothing.
struct Scent {
    glm::vec3 position{0};
    TagSet tags{};
    float strength = 1;
    float duration = 30; ///< Seconds.
    double time = 0;     ///< When it was left, on the world's clock. The World fills it in.

    float strength_at(double now) const;
    void fields(Archive& archive) { archive(position, tags, strength, duration, time); }
};

} // namespace wits
