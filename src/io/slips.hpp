#pragma once

#include <wits/mind/motive.hpp>

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// What is valid in a mind's files, but is unlikely to be what the designer meant.

namespace wits::detail {

using Warnings = std::vector<std::string>;

/// The names of one sort that some files use, each with the place where it first stands.
class Mentions {
public:
    /// `noun` is such as "motive".
    explicit Mentions(std::string_view noun) : noun_(noun) {}

    void add(const std::string& name, const std::string& place);
    void add_all(const Mentions& others);

    bool empty() const { return in_order_.empty(); }

    /// Of each name that differs from an earlier one only in case or punctuation.
    void warn_of_twins(Warnings& warnings) const;

    /// Of each name that is not among the known ones, and has no twin there. `complaint` follows
    /// the name. With `typos_only`, the name must also be a typo of a known one.
    void warn_of_strangers(const Mentions& known, std::string_view complaint, Warnings& warnings,
                           bool typos_only = false) const;

private:
    struct Mention {
        std::string name;
        std::string place;
    };

    std::string_view noun_;
    std::vector<Mention> in_order_;
    /// The places in `in_order_`, by a name's letters and digits.
    std::map<std::string, std::vector<std::size_t>, std::less<>> by_letters_;
};

/// Whether two names differ, but only in the case of A to Z, in blanks or in punctuation.
bool are_twins(std::string_view a, std::string_view b);

/// Whether two names of some length differ by one letter, or by two that have changed places.
bool is_typo_of(std::string_view a, std::string_view b);

/// What is wrong with a motive's drift, or nothing. `may_be_raised` says that something is known to
/// push the level up, or that the author has asked for a drift to 0 in so many words.
std::string slip_in_drift_of(const Motive& motive, bool may_be_raised);

} // namespace wits::detail
