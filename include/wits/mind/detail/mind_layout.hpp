#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/tag.hpp>
#include <wits/mind/detail/knowledge.hpp>
#include <wits/mind/motive.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace wits::detail {

/// What a mind's archived state needs to be read by another species.
struct MindLayout {
    std::uint32_t motive_count = 0;
    std::array<Tag, max_motives> motives{};
    std::array<float, max_motives> weights{}; ///< The species'.
    std::uint32_t examples = 0;
    std::uint32_t rules = 0;

    std::optional<std::size_t> find(Tag motive) const {
        const Tag* end = motives.data() + motive_count;
        const Tag* found = std::find(motives.data(), end, motive);
        return found != end ? std::optional(static_cast<std::size_t>(found - motives.data()))
                            : std::nullopt;
    }

    /// Whether what was written under the other can be read as it is.
    bool has_room_for(const MindLayout& other) const {
        return motive_count == other.motive_count && motives == other.motives &&
               weights == other.weights && (examples > 0) == (other.examples > 0) &&
               examples >= other.examples && rules >= other.rules;
    }

    friend bool operator==(const MindLayout&, const MindLayout&) = default;

    void fields(Archive& archive) {
        archive(motive_count, examples, rules);
        if (motive_count > max_motives || examples > 4096 || rules > 4096) {
            *this = {};
            archive.reject();
        }
        for (std::size_t i = 0; i < motive_count; ++i) {
            archive(motives[i], weights[i]);
        }
    }
};

/// Copies as much as fits into empty knowledge. Nothing is known of a motive that is new.
inline void carry_over(const Knowledge& from, const MindLayout& was, Knowledge& to,
                       const MindLayout& is) {
    for (const TagRule& rule : from.rules.all()) {
        if (const auto motive = is.find(was.motives[rule.motive]); motive && to.rules.room() > 0) {
            TagRule moved = rule;
            moved.motive = static_cast<std::uint32_t>(*motive);
            to.rules.add(moved);
        }
    }
    for (std::size_t i = 0; i < from.examples.size() && is.examples > 0; ++i) {
        const std::size_t index = to.examples.add(from.examples[i]);
        for (std::size_t motive = 0; motive < is.motive_count; ++motive) {
            if (const std::optional<std::size_t> old = was.find(is.motives[motive])) {
                to.examples.estimates(index)[motive] = from.examples.estimates(i)[*old];
            }
        }
        to.examples.touch(index, from.examples[i].time);
        to.examples[index].is_explained = rules_explain(to.rules, to.examples, index);
    }
}

} // namespace wits::detail
