#pragma once

#include "agent/save/migrations.hpp"

namespace wits::detail {

/// From version 1 of the part "walk", in which a path was flat and had no corridor.
void add_heights_to_walk(const Section& old, const Migrant& migrant, Sections& sections);

} // namespace wits::detail
