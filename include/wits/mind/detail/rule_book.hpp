#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/growth.hpp>
#include <wits/core/math.hpp>
#include <wits/core/tag.hpp>
#include <wits/mind/detail/estimate.hpp>
#include <wits/mind/detail/tag_sets.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace wits::detail {

/// What a behavior does to one motive, on all that has the tags. A rule with further tags is an
/// exception to it.
struct TagRule {
    static constexpr std::uint32_t no_parent = UINT32_MAX;

    Tag behavior{};
    std::uint32_t motive = 0;
    TagSet tags{};
    Effect effect{};
    std::uint32_t count = 0;
    float trust = 1;
    /// Among the rules of its behavior and motive, the nearest that it is an exception to.
    std::uint32_t parent = no_parent;

    void fields(Archive& archive) {
        archive(behavior, motive, tags, effect.change, count, trust);
        archive.field("odds", effect.odds);
        archive.field("delay", effect.delay);
        archive.expect([&] {
            return math::is_valid(effect.change) && math::is_share(trust) &&
                   math::is_share(effect.odds) && effect.delay >= 0;
        });
    }
};

/// Weighs up the pieces of knowledge that bear on one motive.
class Blend {
public:
    struct Source {
        const TagSet* tags = nullptr;
        std::uint32_t count = 0;
        float trust = 0;
    };

    /// One that expects no change has no say, unless all are like that.
    void add(float weight, const Effect& effect, const Source& source) {
        const bool has_effect = effect.mean() != 0;
        if (has_effect) {
            const float hits = math::unfused(weight * effect.odds);
            weights_ += weight;
            hits_ += hits;
            changes_ += math::unfused(hits * effect.change);
            delays_ += math::unfused(hits * effect.delay);
        }
        if (const std::pair rank(has_effect, weight); weight > 0 && rank > best_) {
            best_ = rank;
            source_ = source;
        }
    }

    Effect effect() const {
        return hits_ > 0
                   ? Effect{changes_ / hits_, std::min<float>(hits_ / weights_, 1), delays_ / hits_}
                   : Effect{};
    }
    float weight() const { return weights_ > 0 ? weights_ : best_.second; }
    const Source& source() const { return source_; }

private:
    float weights_ = 0;
    float hits_ = 0;
    float changes_ = 0;
    float delays_ = 0;
    std::pair<bool, float> best_{false, 0};
    Source source_;
};

/// Rules, kept together by behavior and motive.
class RuleBook {
public:
    RuleBook(std::size_t capacity, std::pmr::memory_resource* memory, Growth growth)
        : capacity_(capacity), rules_(memory) {
        rules_.reserve(room_at_first(capacity, growth));
    }

    std::span<const TagRule> all() const { return rules_; }
    std::size_t room() const { return capacity_ - rules_.size(); }

    std::span<const TagRule> about(Tag behavior, std::size_t motive) const {
        const TagRule wanted{behavior, static_cast<std::uint32_t>(motive)};
        const auto [first, last] = std::equal_range(rules_.begin(), rules_.end(), wanted, precedes);
        return {first, last};
    }

    /// There must be room.
    void add(const TagRule& rule) {
        rules_.insert(std::upper_bound(rules_.begin(), rules_.end(), rule, precedes), rule);
        const std::span<TagRule> rules = kin_of(rule.behavior, rule.motive);
        link_to_earlier(rules, static_cast<std::uint32_t>(rules.size() - 1));
    }

    void clear() { rules_.clear(); }

    void drop(Tag behavior, std::size_t motive) {
        std::erase_if(rules_, [&](const TagRule& rule) {
            return rule.behavior == behavior && rule.motive == motive;
        });
    }

    bool uses_any(Tag behavior, const TagSet& tags) const {
        return std::any_of(rules_.begin(), rules_.end(), [&](const TagRule& rule) {
            return rule.behavior == behavior && rule.tags.contains_any(tags);
        });
    }

    /// Each rule counts as far as the thing fits it and none of its exceptions.
    Blend apply(Tag behavior, std::size_t motive, const TagSet& thing) const {
        const std::span<const TagRule> rules = about(behavior, motive);
        Blend blend;
        for (const TagRule& rule : rules) {
            const float fit = fit_of(rules, rule, thing);
            float overruled = 0;
            for (std::size_t i = 0; i < rules.size() && fit > 0; ++i) {
                if (is_narrower(rules[i].tags, rule.tags)) {
                    overruled = std::max<float>(overruled, fit_of(rules, rules[i], thing));
                }
            }
            if (fit > overruled) {
                blend.add(fit - overruled, rule.effect, {&rule.tags, rule.count, rule.trust});
            }
        }
        return blend;
    }

    void fields(Archive& archive) {
        archive(rules_);
        if (!archive.is_reading()) {
            return;
        }
        if (rules_.size() > capacity_ || !std::is_sorted(rules_.begin(), rules_.end(), precedes)) {
            rules_.clear();
            archive.reject();
        }
        for (std::size_t i = 0; i < rules_.size(); ++i) {
            if (i == 0 || precedes(rules_[i - 1], rules_[i])) {
                link_all(kin_of(rules_[i].behavior, rules_[i].motive));
            }
        }
    }

private:
    static bool precedes(const TagRule& a, const TagRule& b) {
        return std::pair(a.behavior, a.motive) < std::pair(b.behavior, b.motive);
    }

    /// Any of the tags that a rule adds to its parent's may be the cause, so a thing that has some
    /// of them fits in part.
    static float fit_of(std::span<const TagRule> rules, const TagRule& narrowest,
                        const TagSet& thing) {
        float fit = 1;
        const TagRule* rule = &narrowest;
        while (rule->parent != TagRule::no_parent && fit > 0) {
            const TagRule& parent = rules[rule->parent];
            fit *= share_of(count_shared(rule->tags, thing) - count_shared(parent.tags, thing),
                            rule->tags.size() - parent.tags.size());
            rule = &parent;
        }
        return math::unfused(fit * share_of(count_shared(rule->tags, thing), rule->tags.size()));
    }

    std::span<TagRule> kin_of(Tag behavior, std::size_t motive) {
        const std::span<const TagRule> found = about(behavior, motive);
        return {rules_.data() + (found.data() - rules_.data()), found.size()};
    }

    /// A rule's parent is the first of the narrowest that are broader than it.
    static void offer_parent(std::span<TagRule> rules, TagRule& rule, std::uint32_t offered) {
        const bool is_nearer = rule.parent == TagRule::no_parent ||
                               rules[offered].tags.size() > rules[rule.parent].tags.size();
        if (is_nearer && is_narrower(rule.tags, rules[offered].tags)) {
            rule.parent = offered;
        }
    }

    static void link_to_earlier(std::span<TagRule> rules, std::uint32_t newest) {
        rules[newest].parent = TagRule::no_parent;
        for (std::uint32_t i = 0; i < newest; ++i) {
            offer_parent(rules, rules[newest], i);
            offer_parent(rules, rules[i], newest);
        }
    }

    static void link_all(std::span<TagRule> rules) {
        for (std::uint32_t i = 0; i < rules.size(); ++i) {
            link_to_earlier(rules, i);
        }
    }

    std::size_t capacity_;
    std::pmr::vector<TagRule> rules_;
};

} // namespace wits::detail
