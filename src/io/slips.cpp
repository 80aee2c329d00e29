#include "io/slips.hpp"

#include "io/text.hpp"

#include <wits/core/detail/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace wits::detail {
namespace {

/// So that a huge file cannot flood its reader, or take long over suggestions.
constexpr std::size_t most_warnings_of_a_sort = 16;

/// In lower case. Characters beyond ASCII all count as letters.
std::string letters_of(std::string_view name) {
    std::string letters = lower_case(name);
    std::erase_if(letters, [](char each) {
        const bool is_ascii = static_cast<unsigned char>(each) < 0x80;
        return is_ascii && (each < 'a' || each > 'z') && (each < '0' || each > '9');
    });
    return letters;
}

} // namespace

bool are_twins(std::string_view a, std::string_view b) {
    return a != b && letters_of(a) == letters_of(b);
}

bool is_typo_of(std::string_view a, std::string_view b) {
    constexpr std::size_t shortest = 4; // Short words differ by a letter all the time.
    constexpr std::size_t longest = 100;
    const std::size_t size = std::max(a.size(), b.size());
    if (size < shortest || size > longest) {
        return false;
    }
    const std::size_t edits = edit_distance(a, b);
    return edits == 1 ||
           (edits == 2 && std::is_permutation(a.begin(), a.end(), b.begin(), b.end()));
}

void Mentions::add(const std::string& name, const std::string& place) {
    std::vector<std::size_t>& alike = by_letters_[letters_of(name)];
    const auto is_same = [&](std::size_t index) { return in_order_[index].name == name; };
    if (alike.size() <= most_warnings_of_a_sort &&
        std::none_of(alike.begin(), alike.end(), is_same)) {
        alike.push_back(in_order_.size());
        in_order_.push_back({name, place});
    }
}

void Mentions::add_all(const Mentions& others) {
    for (const Mention& each : others.in_order_) {
        add(each.name, each.place);
    }
}

void Mentions::warn_of_twins(Warnings& warnings) const {
    std::size_t room = most_warnings_of_a_sort;
    for (const Mention& each : in_order_) {
        const Mention& first = in_order_[by_letters_.find(letters_of(each.name))->second.front()];
        if (&first != &each && room > 0) {
            --room;
            warnings.push_back(fmt::format("{}: the {} {} differs from {} only in case or "
                                           "punctuation, and counts as another; see {}",
                                           each.place, noun_, in_quotes(each.name),
                                           in_quotes(first.name), first.place));
        }
    }
}

void Mentions::warn_of_strangers(const Mentions& known, std::string_view complaint,
                                 Warnings& warnings, bool typos_only) const {
    std::vector<std::string_view> names;
    names.reserve(known.in_order_.size());
    for (const Mention& each : known.in_order_) {
        names.emplace_back(each.name);
    }
    std::size_t room = most_warnings_of_a_sort;
    for (const Mention& each : in_order_) {
        const auto is_meant = [&](std::string_view name) { return is_typo_of(each.name, name); };
        if (room > 0 && !known.by_letters_.contains(letters_of(each.name)) &&
            (!typos_only || std::any_of(names.begin(), names.end(), is_meant))) {
            --room;
            warnings.push_back(fmt::format("{}: the {} {} {}{}", each.place, noun_,
                                           in_quotes(each.name), complaint,
                                           suggestion_for(each.name, names)));
        }
    }
}

std::string slip_in_drift_of(const Motive& motive, bool may_be_raised) {
    if (motive.drift == 0 && motive.toward != 0 && motive.toward != motive.level) {
        return fmt::format("{} never moves toward {}, since its drift is 0", in_quotes(motive.name),
                           motive.toward);
    }
    if (motive.drift > 0 && motive.level == 0 && motive.toward == 0 &&
        motive.kind == MotiveKind::satiable && !may_be_raised) {
        return fmt::format(
            "the drift of {} never moves it, since it starts at 0 and drifts toward 0; "
            "for a need that grows, set 'toward' to 1",
            in_quotes(motive.name));
    }
    return {};
}

} // namespace wits::detail
