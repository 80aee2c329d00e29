#pragma once

#include "core/function_ref.hpp"
#include "tactics/query_data.hpp"
#include "tactics/query_ground.hpp"

#include <cstdint>
#include <optional>

namespace wits::detail {

/// A candidate as its generator gives it.
struct Generated {
    Candidate candidate{};
    AreaId area{};
    float from_anchor = 0;
    bool needs_cover = false; ///< It lies by a wall, which may yet prove to block no sight.

    void fields(Archive& archive) { archive(candidate, area, from_anchor, needs_cover); }
};

/// Visits the positions that an anchor stands for.
void for_each_anchor(const Situation& situation, Anchor anchor, FunctionRef<void(glm::vec3)> visit);
std::optional<glm::vec3> first_anchor(const Situation& situation, Anchor anchor);

/// Generates one slice of a source's candidates, so that a large radius can be spread over ticks.
/// Slices count from 0. Returns whether there is a further one.
bool generate_slice(const QueryGround& ground, const Situation& situation,
                    const GeneratorData& source, std::uint32_t slice,
                    FunctionRef<void(const Generated&)> visit);

} // namespace wits::detail
