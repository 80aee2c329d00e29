#include <wits/sense/emotion.hpp>

#include <wits/sense/detail/feeling_rules.hpp>
#include <wits/sense/filter.hpp>

#include <algorithm>
#include <utility>

namespace wits {
namespace {

bool applies(const Feeling& rule, const detail::FeelingSubject& thing) {
    return (!rule.object || rule.object == thing.id) &&
           (rule.host_id == 0 || rule.host_id == thing.host_id) &&
           (!rule.held_by || rule.held_by == thing.holder) &&
           (rule.tag.empty() ||
            (thing.tags != nullptr && detail::is_named_by(rule.tag, *thing.tags, thing.attitude)));
}

std::pair<int, Emotion> rank_of(const Feeling& rule) {
    const bool names_object = rule.object || rule.host_id != 0;
    return {(names_object ? 4 : 0) + (rule.held_by ? 2 : 0) + (rule.tag.empty() ? 0 : 1),
            rule.emotion};
}

} // namespace

Result<void> Feeling::validate() const {
    if (tag.empty() && !held_by && !object && host_id == 0) {
        return detail::invalid("a feeling needs a tag, a holder, an object or a host_id");
    }
    return {};
}

bool detail::have_same_subject(const Feeling& a, const Feeling& b) {
    return a.tag == b.tag && a.held_by == b.held_by && a.object == b.object &&
           a.host_id == b.host_id;
}

Emotion detail::emotion_toward(const detail::FeelingSubject& thing, std::span<const Feeling> rules,
                               std::span<const Feeling> changes) {
    std::pair best(-1, emotion_without_rule(thing.attitude));
    for (const Feeling& rule : rules) {
        const auto replaces_it = [&](const Feeling& other) {
            return have_same_subject(other, rule);
        };
        if (applies(rule, thing) && std::none_of(changes.begin(), changes.end(), replaces_it)) {
            best = std::max(best, rank_of(rule));
        }
    }
    for (const Feeling& rule : changes) {
        best = applies(rule, thing) ? std::max(best, rank_of(rule)) : best;
    }
    return best.second;
}

} // namespace wits
