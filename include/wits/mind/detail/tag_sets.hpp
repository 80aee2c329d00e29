#pragma once

#include <wits/core/tag.hpp>

#include <algorithm>
#include <cstddef>

namespace wits::detail {

inline std::size_t count_shared(const TagSet& a, const TagSet& b) {
    const auto is_shared = [&](Tag tag) { return b.contains(tag); };
    return static_cast<std::size_t>(std::count_if(a.begin(), a.end(), is_shared));
}

/// Two empty sets are all alike.
inline float share_of(std::size_t part, std::size_t whole) {
    return whole == 0 ? 1 : static_cast<float>(part) / static_cast<float>(whole);
}

inline bool is_narrower(const TagSet& narrow, const TagSet& wide) {
    return narrow.size() > wide.size() && narrow.contains_all(wide);
}

inline TagSet without(TagSet tags, const TagSet& dropped) {
    for (const Tag tag : dropped) {
        tags.erase(tag);
    }
    return tags;
}

/// False if they do not fit.
inline bool insert_all(TagSet& tags, const TagSet& more) {
    return std::all_of(more.begin(), more.end(),
                       [&](Tag tag) { return static_cast<bool>(tags.insert(tag)); });
}

} // namespace wits::detail
