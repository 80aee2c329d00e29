#pragma once

#include "tactics/generators.hpp"
#include "tactics/walk_lengths.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// An empty one, whose lists take their room from `memory`.
Situation situation_in(std::pmr::memory_resource* memory);

/// One run of a query, which can pause under a budget. It is given the query anew at each call, and
/// so keeps no pointer.
///
/// It finds the candidate that scoring all of them would, and takes few of the costly tests. No
/// curve gives more than 1, so what a candidate has scored so far bounds its final score. All take
/// the cheap tests. From then on the one with the highest bound takes its next test, and the first
/// that has none left has won.
class PositionSearch {
public:
    explicit PositionSearch(std::pmr::memory_resource* memory);

    /// Fill it in before the first advance().
    Situation& situation() { return situation_; }
    const Situation& situation() const { return situation_; }

    /// Returns whether it has ended. Otherwise the ground's budget has run out.
    bool advance(const QueryGround& ground, const QueryData& query);

    // For a search that has ended.

    /// Null if all candidates were ruled out.
    const Generated* best() const { return best_ ? &entries_[*best_].spot : nullptr; }
    float best_score() const { return entries_[*best_].score; }

    /// How many candidates there was no room for.
    std::uint32_t dropped() const { return dropped_; }

    /// Takes the tests that could not change the winner, whatever the budget.
    void score_all(const QueryGround& ground, const QueryData& query);
    QueryReport report(const QueryData& query) const;

    /// Whether what a save held can go on under this query.
    bool fits(const QueryData& query) const;

    void fields(Archive& archive);

private:
    struct Entry {
        Generated spot{};
        float distance = 0;     ///< From the asker, in a straight line.
        float least_walk = 0;   ///< No walk there is shorter.
        float score = 1;        ///< The product of the tests that it has taken.
        float bound = 1;        ///< The same, times the most that its walk can still score.
        std::uint8_t taken = 0; ///< How many tests, in the query's order.

        void fields(Archive& archive) { archive(spot, distance, least_walk, score, bound, taken); }
    };

    bool generate(const QueryGround& ground, const QueryData& query);
    void cut_to(std::size_t count);
    void begin_tests(const QueryGround& ground, const QueryData& query);
    bool take_cheap_tests(const QueryGround& ground, const QueryData& query);
    bool find_best(const QueryGround& ground, const QueryData& query);

    /// Returns false if the budget ran out in the middle of it.
    bool take_next_test(const QueryGround& ground, const QueryData& query, std::uint32_t index);
    static void update_bound(const QueryData& query, Entry& entry);
    bool ranks_below(std::uint32_t a, std::uint32_t b) const;

    Situation situation_;
    std::uint32_t source_ = 0; ///< The generator that it is at, and the slice of that.
    std::uint32_t slice_ = 0;
    std::uint32_t dropped_ = 0;
    std::uint32_t prepared_ = 0; ///< How many entries have had the cheap tests.
    float longest_walk_ = 0;
    std::pmr::vector<Entry> entries_;
    std::pmr::vector<float> inputs_; ///< A row for each entry, in the order of the criteria.
    WalkLengths walks_;
    std::optional<std::uint32_t> best_;

    std::pmr::vector<std::uint32_t> contenders_; ///< Scratch for one call: a heap of entries.
};

} // namespace wits::detail
