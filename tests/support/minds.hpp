#pragma once

#include "support/testing.hpp"

#include <wits/mind/mind.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace testing {

inline wits::Motive signed_motive(std::string name, float level, float weight) {
    return {std::move(name), wits::MotiveKind::signed_level, level, weight};
}

/// Hunger, pain and curiosity, with no drift. It learns.
inline wits::SpeciesDescription learner(float curiosity = 0) {
    return {.motives = {{.name = "hunger", .level = 0.5F},
                        signed_motive("pain", 0, 2),
                        {.name = "curiosity", .level = 0.5F, .weight = curiosity}},
            .learning = wits::Learning{},
            .tag_names = {"eat", "touch", "meat", "rotten", "beef", "pork", "fish", "door", "oak",
                          "pine", "bread"}};
}

inline wits::Mind mind_of(const wits::SpeciesDescription& description = learner()) {
    return wits::Mind(wits::Species::build(description).value());
}

/// One trial, from the levels that learner() starts with, which it then has again.
inline void try_out(wits::Mind& mind, wits::Tag behavior, const wits::TagSet& thing, float hunger,
                    float pain = 0) {
    mind.begin_trial(behavior, thing);
    mind.change("hunger", hunger);
    mind.change("pain", pain);
    mind.end_trial();
    mind.update(0);
    mind.set_level("hunger", 0.5F);
    mind.set_level("pain", 0);
    mind.set_level("curiosity", 0.5F);
}

inline wits::ExpectedChange expected(const wits::Mind& mind, wits::Tag behavior,
                                     const wits::TagSet& thing, wits::Tag motive) {
    return mind.appraise(behavior, thing).motives.at(mind.species().find(motive).value());
}

inline std::vector<std::string> texts_of(const wits::Mind& mind, wits::LessonScope scope) {
    std::vector<std::string> texts;
    for (const wits::Lesson& lesson : mind.lessons()) {
        if (lesson.scope == scope) {
            texts.push_back(to_string(lesson));
        }
    }
    std::sort(texts.begin(), texts.end());
    return texts;
}

} // namespace testing
