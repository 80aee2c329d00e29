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
    static constexpr std::uint32_t no_fact = UINT32_MAX;

    /// A condition that some action or goal has. Equality is two of them. It compares `value` with
    /// its measure, which is the fact, less the other one if there is one.
    struct Test {
        enum class Kind : std::uint8_t { at_least, at_most, differs };

        std::uint32_t fact = 0;
        Kind kind = Kind::at_least;
        std::int32_t value = 0;
        std::uint32_t other = no_fact;
        Indices achievers{}; ///< The actions that can turn it from false to true.
        Indices consumers{}; ///< The actions that need it.
        /// The most that one action adds toward it, or 0 if something other than adding can meet
        /// it.
        std::int64_t stride = 0;

        /// How many steps of this size it takes, for a test that is false. With 0 it takes one.
        std::int64_t uses_of(std::int64_t step, std::int64_t actual) const {
            return step > 0 ? (std::abs(value - actual) + step - 1) / step : 1;
        }

        bool accepts(std::int64_t actual) const {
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

    /// A test that an action can turn from false to true.
    struct Achievement {
        std::uint32_t test = 0;
        std::int64_t stride = 0; ///< What it adds toward that, or 0 if it need not be repeated.
    };

    struct Action {
        Indices tests{};
        std::vector<Change> changes{};
        std::vector<Achievement> achieves{};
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

    /// In a packed state.
    std::int64_t measure(const Test& test, const std::uint32_t* state) const {
        const std::int64_t own = facts[test.fact].read(state);
        return test.other == no_fact ? own : own - facts[test.other].read(state);
    }

    static std::int64_t measure(const Test& test, std::span<const std::int32_t> values) {
        return std::int64_t{values[test.fact]} - (test.other == no_fact ? 0 : values[test.other]);
    }

    bool holds(std::uint32_t test, const std::uint32_t* state) const {
        return tests[test].accepts(measure(tests[test], state));
    }

    bool all_hold(const Indices& wanted, std::span<const std::int32_t> values) const {
        return std::all_of(wanted.begin(), wanted.end(), [&](std::uint32_t test) {
            return tests[test].accepts(measure(tests[test], values));
        });
    }

    void apply(std::uint32_t action, std::span<std::int32_t> values) const {
        for (const Change& change : actions[action].changes) {
            values[change.fact] = change.applied_to(values[change.fact]);
        }
    }

    /// Such as "has_key", "not locked", "coins >= 2" or "stock >= quota + 1".
    std::string text_of(std::uint32_t index) const {
        const Test& test = tests[index];
        const goap::DomainDescription::Fact& fact = description.facts[test.fact];
        if (fact.type == goap::FactType::boolean) {
            return test.kind == Test::Kind::at_least ? fact.name : "not " + fact.name;
        }
        const char* bound = test.kind == Test::Kind::at_least ? " >= " : " <= ";
        const char* sign = test.kind == Test::Kind::differs ? " != " : bound;
        if (test.other == no_fact) {
            return fact.name + sign + std::to_string(test.value);
        }
        const std::string offset =
            (test.value > 0 ? " + " : " - ") + std::to_string(std::abs(std::int64_t{test.value}));
        return fact.name + sign + description.facts[test.other].name +
               (test.value != 0 ? offset : "");
    }

    goap::DomainDescription description;
    std::vector<Fact> facts;
    std::vector<Test> tests;
    std::vector<Action> actions;
    std::vector<Indices> goals;
    std::size_t words = 0;      ///< In a packed state.
    bool has_counts = false;    ///< Whether any test has a stride.
    bool has_additions = false; ///< Whether any achievement has one.
};

} // namespace wits::detail
