#pragma once

#include <wits/core/archive.hpp>

#include <cstdint>

namespace wits {

/// Names one trial of one mind, so that the game can say later what caused a change. The default
/// one names none.
struct TrialId {
    std::uint32_t number = 0;

    explicit operator bool() const { return number != 0; }
    friend bool operator==(const TrialId&, const TrialId&) = default;
    void fields(Archive& archive) { archive(number); }
};

/// What a mind takes a change of a motive to come from.
enum class Cause : std::uint8_t {
    behavior,  ///< The present trial, or an earlier one that the evidence points to.
    elsewhere, ///< Such as an arrow that hits it during a meal. It learns nothing from this.
};

} // namespace wits
