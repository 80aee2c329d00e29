#pragma once

#include <wits/core/archive.hpp>
#include <wits/mind/detail/experience.hpp>
#include <wits/mind/detail/late_effects.hpp>

namespace wits::detail {

/// The state of a mind that only a learning one has.
struct Learner {
    Learner(const Knowledge& instincts, const Knowledge::Room& room)
        : experience(instincts, room), late(room.memory, room.growth) {}

    void fields(Archive& archive) {
        archive(experience.knowledge);
        archive.field("tried_things", experience.things);
        archive.field("late_effects", late);
        archive.field("desperate_for", desperate_for);
        if (!late.fits(experience.knowledge.examples.motive_count())) {
            late.clear();
            archive.reject();
        }
    }

    Experience experience;
    LateEffects late;
    /// Seconds for which a need that does not pass by itself has been urgent.
    float desperate_for = 0;
};

} // namespace wits::detail
