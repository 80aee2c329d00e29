#pragma once

#include <wits/core/tag.hpp>
#include <wits/memory/settings.hpp>
#include <wits/sense/emotion.hpp>

namespace wits::detail {

/// A track's importance: the factor for its emotion, times the highest interest among its tags.
float track_importance(const Forgetting& settings, Emotion emotion, const TagSet& tags);

} // namespace wits::detail
