#pragma once

#include <wits/decide/detail/node.hpp>
#include <wits/decide/explanation.hpp>
#include <wits/mind/detail/decider_description.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

// What a mind's decider keeps of its latest choice while its owner is tracing: ChoiceNotes, and
// then BehaviorNotes for each behavior.

namespace wits::detail {

/// What a mind's latest choice leaves in the trace, for explanations. It is not state.
struct ChoiceNotes {
    struct Step {
        std::uint32_t slot = 0;
        float cost = 0;
    };

    bool has_chosen = false;
    float hope = 0;
    std::uint32_t unmet = 0; ///< The motive that the hope is for.
    std::uint32_t step_count = 0;
    std::array<Step, 16> steps{}; ///< The start of the chosen plan.
};

/// The best option of one behavior.
struct BehaviorNotes {
    bool exists = false;
    const char* ruled_out = nullptr;
    mind::Thing thing{};
    float score = 0;
    float cost = 0;
    float later = 0;
    float hope = 0;
    Appraisal appraisal{};
    std::array<TagSet, max_motives> sources{}; ///< Copies of what the appraisal drew on.
};

inline std::size_t behavior_notes_at(std::size_t behavior) {
    return sizeof(ChoiceNotes) + behavior * sizeof(BehaviorNotes);
}

inline ExplainedChoice explain_choice(const BehaviorNotes& noted, const Species& species,
                                      const NameSources& names) {
    ExplainedChoice choice{.tags = words_for(noted.thing.tags, names),
                           .score = noted.score,
                           .cost = noted.cost,
                           .curiosity = noted.appraisal.curiosity,
                           .later = noted.later,
                           .hope = noted.hope,
                           .ruled_out = noted.ruled_out != nullptr ? noted.ruled_out : "",
                           .optimism = noted.appraisal.optimism};
    for (std::size_t i = 0; i < species.motives().size(); ++i) {
        if (const ExpectedChange& expected = noted.appraisal.motives[i]; expected.change != 0) {
            choice.motives.push_back({species.motives()[i].name, expected.change, expected.chance,
                                      expected.reward, to_string(expected.basis),
                                      words_for(noted.sources[i], names)});
        }
    }
    return choice;
}

inline void explain_choices(const std::byte* notes, const MindDescription& description,
                            const goap::Domain& domain, const Species& species,
                            const FurtherNames* further_names, ExplainedTask& task) {
    const NameSources names{species.tag_names(), further_names};
    const auto chosen = load<ChoiceNotes>(notes);
    if (!chosen.has_chosen) {
        return;
    }
    for (std::size_t i = 0; i < description.behaviors.size(); ++i) {
        const auto noted = load<BehaviorNotes>(notes + behavior_notes_at(i));
        ExplainedChoice choice = explain_choice(noted, species, names);
        const Tag offer = noted.thing.offered.behavior;
        choice.behavior = offer.empty() ? description.behaviors[i].name : word_for(offer, names);
        if (!noted.exists) {
            choice.ruled_out = "it knows of nothing to do it on, or has just failed on all";
        } else if (description.behaviors[i].object != BehaviorObject::nothing) {
            choice.target = noted.thing.id;
        }
        task.choices.push_back(std::move(choice));
    }
    if (description.find_role(true) && chosen.hope > 0) {
        task.choices.push_back({.behavior = "explore, for " + species.motives()[chosen.unmet].name,
                                .score = chosen.hope,
                                .hope = chosen.hope});
    }
    task.choices.push_back({.behavior = "idle", .score = description.settings.idle});
    for (std::size_t i = 0; i < chosen.step_count; ++i) {
        task.plan.push_back({domain.description().actions[chosen.steps[i].slot].name,
                             static_cast<double>(chosen.steps[i].cost)});
    }
}

} // namespace wits::detail
