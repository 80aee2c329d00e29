#pragma once

#include <wits/core/tag.hpp>
#include <wits/mind/motive.hpp>

#include <array>
#include <cstdint>

namespace wits {

/// Where an expectation comes from.
enum class Basis : std::uint8_t {
    nothing,    ///< It knows of nothing that shares a tag and bears on the motive.
    experience, ///< It has tried just this kind of thing.
    hearsay,    ///< It was told of just this kind of thing.
    likeness,   ///< It knows of things that share some of the tags.
    rule,       ///< One that reflection found.
    instinct,
    suspicion, ///< A change that came late may have been from just this kind of thing.
    offer,     ///< A station announces it.
};

constexpr const char* to_string(Basis basis) {
    switch (basis) {
    case Basis::nothing: return "nothing";
    case Basis::experience: return "experience";
    case Basis::hearsay: return "hearsay";
    case Basis::likeness: return "likeness";
    case Basis::rule: return "rule";
    case Basis::instinct: return "instinct";
    case Basis::suspicion: return "suspicion";
    case Basis::offer: return "offer";
    }
    return "invalid";
}

/// What a behavior is expected to do to one motive.
struct ExpectedChange {
    float change = 0;     ///< When it comes about.
    float chance = 0;     ///< That it does, from 0 to 1.
    float confidence = 0; ///< That its knowledge holds for the thing. It grows with the outcomes.
    float reward = 0;     ///< The chance times what the change is worth now.
    Basis basis = Basis::nothing;
    const TagSet* drew_on = nullptr; ///< Valid until the mind next changes.
    float delay = 0;                 ///< Seconds after the behavior.
};

/// What a behavior on a thing is worth to a mind now.
struct Appraisal {
    float reward = 0;    ///< The sum over the motives, and for curiosity and optimism.
    float novelty = 1;   ///< From 0 for the familiar to 1.
    float curiosity = 0; ///< The part of the reward that is for novelty.
    std::array<ExpectedChange, max_motives> motives{}; ///< In the order of the species' motives.
    /// The part of the reward that is for a relief which may be likelier than its tries have shown.
    float optimism = 0;
};

} // namespace wits
