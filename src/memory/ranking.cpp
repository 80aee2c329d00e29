#include "memory/ranking.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace wits::detail {
namespace {

/// What lifts an item above all priorities. Later ones count for more.
enum class Protection : std::uint8_t { none, current_share, best_past, best_current, target };

struct Ranked {
    Protection protection = Protection::none;
    int priority = 0;
    std::uint32_t place = 0;
};

/// The place of a tag among all that are asked about.
std::optional<std::size_t> topic_of(Tag tag, const Concerns& concerns) {
    std::size_t before = 0;
    for (const std::span<const Tag> list : {concerns.declared, concerns.asked}) {
        const auto found = std::lower_bound(list.begin(), list.end(), tag);
        if (found != list.end() && *found == tag) {
            return before + static_cast<std::size_t>(found - list.begin());
        }
        before += list.size();
    }
    return std::nullopt;
}

bool is_target(const Contender& item, const Concerns& concerns) {
    return item.subject && std::find(concerns.targets.begin(), concerns.targets.end(),
                                     item.subject) != concerns.targets.end();
}

/// Step 2 of the rule. A side counts as one more topic, since a question need name no tag.
void protect_best_answers(std::span<const Contender> items, const Concerns& concerns,
                          std::span<Ranked> ranked, std::pmr::memory_resource* scratch) {
    constexpr std::size_t questions_a_topic = 6; // Three attitudes, current or past.
    const std::size_t side_topic = concerns.declared.size() + concerns.asked.size();
    ScratchList<const Contender*, 256> best(scratch);
    best.resize((side_topic + 1) * questions_a_topic);
    const auto offer = [&](std::size_t topic, const Contender& item) {
        const Contender*& held =
            best[topic * questions_a_topic + 2 * static_cast<std::size_t>(item.attitude) +
                 (item.is_current ? 1 : 0)];
        held = held == nullptr || item.aptness >= held->aptness ? &item : held;
    };
    for (const Contender& item : items) {
        for (const Tag tag : item.tags) {
            if (const std::optional<std::size_t> topic = topic_of(tag, concerns)) {
                offer(*topic, item);
            }
        }
        if (item.attitude != Attitude::neutral && item.is_current) {
            offer(side_topic, item);
        }
    }
    for (const Contender* item : best) {
        if (item != nullptr) {
            Protection& protection =
                ranked[static_cast<std::size_t>(item - items.data())].protection;
            protection = std::max(protection, item->is_current ? Protection::best_current
                                                               : Protection::best_past);
        }
    }
}

} // namespace

int priority_of(const Contender& item, const Concerns& concerns) {
    const auto is_topic = [&](Tag tag) { return topic_of(tag, concerns).has_value(); };
    const bool matters =
        item.stirs_feeling || std::any_of(item.tags.begin(), item.tags.end(), is_topic);
    return (is_target(item, concerns) ? 4 : 0) + (item.attitude == Attitude::hostile ? 2 : 0) +
           (matters ? 1 : 0);
}

void keep_most_important(std::span<Contender> items, std::size_t room, const Concerns& concerns,
                         std::pmr::memory_resource* scratch, std::size_t least_current) {
    ScratchList<Ranked, 128> ranked(scratch);
    ranked.reserve(items.size());
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        ranked.push_back({is_target(items[i], concerns) ? Protection::target : Protection::none,
                          priority_of(items[i], concerns), i});
    }
    protect_best_answers(items, concerns, ranked, scratch);

    // The order is total, so every implementation of nth_element picks the same items.
    const auto outranks = [&](const Ranked& a, const Ranked& b) {
        const auto key_of = [&](const Ranked& each) {
            const Contender& item = items[each.place];
            return std::tuple(each.protection, each.priority, item.strength, item.is_current,
                              item.tie_break, each.place);
        };
        return key_of(a) > key_of(b);
    };
    const auto best_of = [&](std::span<Ranked> some, std::size_t count) {
        count = std::min(count, some.size());
        std::nth_element(some.begin(), some.begin() + static_cast<std::ptrdiff_t>(count),
                         some.end(), outranks);
        return some.first(count);
    };
    if (least_current > 0) {
        const auto is_current = [&](const Ranked& each) { return items[each.place].is_current; };
        const auto end = std::partition(ranked.begin(), ranked.end(), is_current);
        for (Ranked& each : best_of({ranked.begin(), end}, least_current)) {
            each.protection = std::max(each.protection, Protection::current_share);
        }
    }
    for (const Ranked& each : best_of(ranked, room)) {
        items[each.place].is_kept = true;
    }
}

} // namespace wits::detail
