#pragma once

#include <wits/decide/goap/description.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <vector>

namespace wits::detail {

using Indices = std::vector<std::uint32_t>;

/// A domain with every name resolved, and indexed both ways. A boolean is the integer 0 or 1.
struct Rules {
    /// A condition that some action or goal has. Equality is two of them.
    struct Test {
        enum class Kind : std::uint8_t { at_least, at_most, differs };

        std::uint32_t fact = 0;
        Kind kind = Kind::at_least;
        std::int32_t value = 0;
        Indices achievers{}; ///< The actions that can turn it from false to true.
        Indices consumers{}; ///< The actions that need it.
        /// The most that one action adds toward it, or 0 if something other than adding can meet
        /// it.
        std::int64_t stride = 0;

        /// Of achievers, for a test that is false.
        std::int64_t fewest_uses(std::int32_t actual) const {
            return stride > 0 ? (std::abs(std::int64_t{value} - actual) + stride - 1) / stride : 1;
        }

        bool accepts(std::int32_t actual) const {
            if (kind == Kind::differs) {
                return actual != value;
            }
            return kind == Kind::at_least ? actual >= value : actual <= value;
        }
    };

    struct Change {
        std::uint32_t fact = 0;
        bool adds = false;
        std::int32_t value = 0;

        std::int32_t applied_to(std::int32_t before) const {
            const std::int64_t after = (adds ? std::int64_t{before} : 0) + value;
            return static_cast<std::int32_t>(std::clamp<std::int64_t>(after, INT32_MIN, INT32_MAX));
        }
    };

    struct Action {
        Indices tests{};
        std::vector<Change> changes{};
        Indices achieves{};
    };

    struct Fact {
        // Its place in a packed state.
        std::uint32_t word = 0;
        std::uint32_t shift = 0;
        std::uint32_t mask = 1;
        // A search treats all values beyond these alike, which keeps many searches finite.
        std::int32_t lowest = INT32_MIN;
        std::int32_t highest = INT32_MAX;
        /// If it is ever added to: the actions that assign it, and so may shorten the counting.
        Indices assigners{};

        std::int32_t read(const std::uint32_t* state) const {
            return static_cast<std::int32_t>(state[word] >> shift & mask);
        }

        void write(std::uint32_t* state, std::int32_t value) const {
            const auto bits = static_cast<std::uint32_t>(std::clamp(value, lowest, highest));
            state[word] = (state[word] & ~(mask << shift)) | bits << shift;
        }
    };

    bool all_hold(const Indices& wanted, std::span<const std::int32_t> values) const {
        return std::all_of(wanted.begin(), wanted.end(), [&](std::uint32_t test) {
            return tests[test].accepts(values[tests[test].fact]);
        });
    }

    void apply(std::uint32_t action, std::span<std::int32_t> values) const {
        for (const Change& change : actions[action].changes) {
            values[change.fact] = change.applied_to(values[change.fact]);
        }
    }

    /// Such as "has_key", "not locked" or "coins >= 2".
    std::string text_of(std::uint32_t index) const {
        const Test& test = tests[index];
        const goap::DomainDescription::Fact& fact = description.facts[test.fact];
        if (fact.type == goap::FactType::boolean) {
            return test.kind == Test::Kind::at_least ? fact.name : "not " + fact.name;
        }
        const char* bound = test.kind == Test::Kind::at_least ? " >= " : " <= ";
        const char* sign = test.kind == Test::Kind::differs ? " != " : bound;
        return fact.name + sign + std::to_string(test.value);
    }

    goap::DomainDescription description;
    std::vector<Fact> facts;
    std::vector<Test> tests;
    std::vector<Action> actions;
    std::vector<Indices> goals;
    std::size_t words = 0;   ///< In a packed state.
    bool has_counts = false; ///< Whether any test has a stride.
};

} // namespace wits::detail
