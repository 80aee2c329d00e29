#pragma once

#include <wits/core/archive.hpp>
#include <wits/sense/prediction.hpp>

#include <cstdint>
#include <optional>

namespace wits::detail {

/// Learns a target's `spread` from how far it has strayed from dead reckoning.
class SpreadLearner {
public:
    /// It compares observations that are from one to four times `window` seconds apart.
    void observe(const Reckoning& known, float window = 0.5F);

    /// The estimate, in which `prior` counts as one comparison. The latest 20 or so matter most.
    float spread(float prior) const;

    void fields(Archive& archive) { archive(last_, mean_square_, count_); }

private:
    std::optional<Reckoning> last_;
    float mean_square_ = 0;
    std::uint32_t count_ = 0;
};

} // namespace wits::detail
