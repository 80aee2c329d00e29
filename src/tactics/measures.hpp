#pragma once

// What each stock test measures.

#include "tactics/generators.hpp"
#include "tactics/walk_lengths.hpp"

#include <span>

namespace wits::detail {

/// For a test that needs no walk.
float measure_place(const QueryGround& ground, const Situation& situation, const TestData& test,
                    const Generated& spot);

/// For a test that does, once the way to `goal` is known.
float measure_way(const QueryGround& ground, const Situation& situation, const TestData& test,
                  const WalkLengths& walks, const WalkLengths::Way& way, glm::vec3 goal);

/// The score of a spot that was chosen earlier, by those tests of a query that still count then.
/// `way` has the corners of what is left of the walk there, and may be empty.
float score_held_spot(const QueryGround& ground, const Situation& situation, const QueryData& query,
                      const Generated& spot, std::span<const glm::vec3> way);

/// Whether two bodies at these positions would be in each other's way. It holds for any level.
bool are_one_spot(glm::vec3 a, glm::vec3 b, float sum_of_radii, float step);

} // namespace wits::detail
