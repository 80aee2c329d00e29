#pragma once

// The queries behind the stock tasks. docs/tactics.md says what each prefers.

#include <wits/tactics/query.hpp>

namespace wits::detail {

/// The two lengths that the stock queries are measured in.
struct QueryLengths {
    float radius = 0; ///< How far from itself an agent looks for a spot.
    float range = 0;  ///< The farthest that its target may be.
};

PositionQuery cover_query(QueryLengths lengths);
PositionQuery firing_query(QueryLengths lengths);
PositionQuery flank_query(QueryLengths lengths);
PositionQuery hiding_query(QueryLengths lengths);
PositionQuery distance_query(QueryLengths lengths, float least, float most);

/// For the spot nearest to Anchor::place, which is the agent's own share of the circle.
PositionQuery surround_query(float distance);

} // namespace wits::detail
