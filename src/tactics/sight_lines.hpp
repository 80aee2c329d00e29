#pragma once

// What the rays of the level say about one place: what covers it, and what it can see.

#include <wits/tactics/cover.hpp>

#include "tactics/query_ground.hpp"

#include <optional>

namespace wits::detail {

/// Of whatever lies within a step or so ahead of a position.
CoverHeight cover_ahead(const QueryGround& ground, const Situation& situation, glm::vec3 position,
                        glm::vec3 facing);

/// `low` if the asker's head and shoulders are hidden from all threats when it crouches there, and
/// `high` if they are when it stands.
CoverHeight cover_from_threats(const QueryGround& ground, const Situation& situation,
                               glm::vec3 position);

/// Whether the eyes of an asker who stands at a position have a clear line to those of a threat.
bool sees_from(const QueryGround& ground, const Situation& situation, glm::vec3 position,
               const Threat& threat);

/// From where an asker at a spot can see a threat: the spot itself, or a step along its cover.
std::optional<glm::vec3> firing_place(const QueryGround& ground, const Situation& situation,
                                      const Candidate& spot, const Threat& threat);

} // namespace wits::detail
