#include "debug/record/differences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <span>

namespace wits::detail {
namespace {

using Span = std::span<const std::int64_t>;

/// About one row. Lists that agree for this long are taken to be in step.
constexpr std::size_t run_length = 8;

/// How many numbers it looks ahead in each list for the place where they are in step again.
constexpr std::size_t look_ahead = 96;

/// Writes the items of the list. Zeros at its end are left out.
class DifferenceList {
public:
    void add(std::int64_t difference) {
        if (difference == 0) {
            ++zeros_;
            return;
        }
        write_zeros();
        append_item(items_, difference);
    }

    void splice(std::size_t removed, Span inserted) {
        write_zeros();
        append_item(items_, fmt::format("[{},[{}]]", removed, fmt::join(inserted, ",")));
    }

    std::string json() const { return "[" + items_ + "]"; }

private:
    void write_zeros() {
        if (zeros_ > 2) {
            append_item(items_, fmt::format("[{}]", zeros_));
        } else if (zeros_ > 0) {
            append_item(items_, zeros_ == 1 ? "0" : "0,0");
        }
        zeros_ = 0;
    }

    std::string items_;
    std::size_t zeros_ = 0;
};

/// How many numbers to pass in each list.
struct Shift {
    std::size_t before = 0;
    std::size_t after = 0;
};

bool start_alike(Span a, Span b) {
    return a.size() >= run_length && b.size() >= run_length &&
           std::equal(a.begin(), a.begin() + run_length, b.begin());
}

/// The least shift after which the lists agree for a run.
std::optional<Shift> find_shift(Span before, Span after) {
    const std::size_t most_before = std::min(before.size(), look_ahead);
    const std::size_t most_after = std::min(after.size(), look_ahead);
    for (std::size_t sum = 1; sum <= most_before + most_after; ++sum) {
        for (std::size_t i = sum - std::min(sum, most_after); i <= std::min(sum, most_before);
             ++i) {
            if (start_alike(before.subspan(i), after.subspan(sum - i))) {
                return Shift{i, sum - i};
            }
        }
    }
    return std::nullopt;
}

/// Numbers that stand in the same places give differences, and the rest of the longer a splice.
void add_stretch(Span before, Span after, DifferenceList& list) {
    const std::size_t paired = std::min(before.size(), after.size());
    for (std::size_t i = 0; i < paired; ++i) {
        list.add(after[i] - before[i]);
    }
    if (before.size() != after.size()) {
        list.splice(before.size() - paired, after.subspan(paired));
    }
}

std::string in_place(Span before, Span after) {
    DifferenceList list;
    add_stretch(before, after, list);
    return list.json();
}

std::string with_splices(Span before, Span after) {
    DifferenceList list;
    while (!before.empty() && !after.empty()) {
        Shift passed{1, 1};
        if (before[0] != after[0]) {
            const std::size_t paired = std::min({before.size(), after.size(), look_ahead});
            passed = find_shift(before, after).value_or(Shift{paired, paired});
        }
        add_stretch(before.first(passed.before), after.first(passed.after), list);
        before = before.subspan(passed.before);
        after = after.subspan(passed.after);
    }
    add_stretch(before, after, list);
    return list.json();
}

} // namespace

std::string json_differences(const Numbers& before, const Numbers& after) {
    std::string plain = in_place(before, after);
    // The search takes time, and cannot gain where little has changed.
    if (before.size() == after.size() && 2 * plain.size() < after.size()) {
        return plain;
    }
    std::string spliced = with_splices(before, after);
    return spliced.size() < plain.size() ? spliced : plain;
}

} // namespace wits::detail
