#pragma once

#include <wits/core/detail/quoted_name.hpp>
#include <wits/core/detail/spelling.hpp>
#include <wits/core/math.hpp>
#include <wits/core/result.hpp>
#include <wits/decide/goap/detail/rules.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {

/// Fills in Rules from their description.
class RulesBuilder {
public:
    explicit RulesBuilder(Rules& rules) : rules_(rules), described_(rules.description) {}

    Result<void> build() {
        for (const Result<void>& named :
             {check_names("fact", described_.facts), check_names("action", described_.actions),
              check_names("goal", described_.goals)}) {
            if (!named) {
                return named;
            }
        }
        pack_facts();
        for (const goap::DomainDescription::Action& action : described_.actions) {
            if (auto added = add_action(action); !added) {
                return added.error().within("action " + quoted_name(action.name));
            }
        }
        for (const goap::DomainDescription::Goal& goal : described_.goals) {
            if (auto added = add_tests(goal.conditions, rules_.goals.emplace_back()); !added) {
                return added.error().within("goal " + quoted_name(goal.name));
            }
        }
        index_actions();
        bound_facts();
        return {};
    }

private:
    using Test = Rules::Test;

    struct Usage {
        Indices tests{}; ///< Those against a number.
        bool rises = false;
        bool falls = false;
        bool is_compared = false; ///< With another fact.
    };

    template <class Item>
    static Indices order_by_name(const std::vector<Item>& items) {
        Indices order(items.size());
        std::iota(order.begin(), order.end(), 0U);
        std::sort(order.begin(), order.end(),
                  [&](std::uint32_t a, std::uint32_t b) { return items[a].name < items[b].name; });
        return order;
    }

    template <class Item>
    static Result<void> check_names(const std::string& what, const std::vector<Item>& items) {
        if (items.size() > UINT16_MAX) {
            return Error(ErrorCode::over_limit, "there may be at most 65535 " + what + "s");
        }
        const Indices order = order_by_name(items);
        for (std::size_t i = 0; i < order.size(); ++i) {
            const std::string& name = items[order[i]].name;
            if (name.empty()) {
                return Error(ErrorCode::invalid_value, "every " + what + " needs a name");
            }
            if (i > 0 && name == items[order[i - 1]].name) {
                return Error(ErrorCode::invalid_value,
                             "the " + what + " " + quoted_name(name) + " is declared twice");
            }
        }
        return {};
    }

    /// Each integer takes a word, and the booleans share the words after them.
    void pack_facts() {
        facts_by_name_ = order_by_name(described_.facts);
        usage_.resize(described_.facts.size());
        rules_.facts.resize(described_.facts.size());
        std::uint32_t bit = 0;
        for (const goap::FactType type : {goap::FactType::integer, goap::FactType::boolean}) {
            const bool is_integer = type == goap::FactType::integer;
            for (std::size_t i = 0; i < rules_.facts.size(); ++i) {
                if (described_.facts[i].type == type) {
                    rules_.facts[i] = {bit / 32, bit % 32, is_integer ? UINT32_MAX : 1};
                    bit += is_integer ? 32 : 1;
                }
            }
        }
        rules_.words = bit / 32 + 1;
    }

    Result<std::uint32_t> find_fact(const std::string& name, bool as_boolean) const {
        const auto is_before = [&](std::uint32_t fact, const std::string& wanted) {
            return described_.facts[fact].name < wanted;
        };
        const auto found =
            std::lower_bound(facts_by_name_.begin(), facts_by_name_.end(), name, is_before);
        if (found == facts_by_name_.end() || described_.facts[*found].name != name) {
            std::vector<std::string_view> names;
            names.reserve(described_.facts.size());
            for (const goap::DomainDescription::Fact& fact : described_.facts) {
                names.emplace_back(fact.name);
            }
            return Error(ErrorCode::not_found,
                         "there is no fact " + quoted_name(name) + suggestion_for(name, names));
        }
        if (as_boolean != (described_.facts[*found].type == goap::FactType::boolean)) {
            const char* mismatch = as_boolean ? " is an integer, but is used as true or false"
                                              : " is true or false, but is used as an integer";
            return Error(ErrorCode::invalid_value, "the fact " + quoted_name(name) + mismatch);
        }
        return *found;
    }

    Result<void> add_action(const goap::DomainDescription::Action& described) {
        if (!math::is_non_negative(static_cast<float>(described.cost)) || described.cost < 0) {
            return invalid("the cost must be from 0 to 1e12, not negative, infinite or NaN");
        }
        Rules::Action& action = rules_.actions.emplace_back();
        for (const goap::Effect& effect : described.effects) {
            if (auto added = add_change(effect, action); !added) {
                return added;
            }
        }
        return add_tests(described.needs, action.tests);
    }

    Result<void> add_change(const goap::Effect& effect, Rules::Action& action) {
        using Kind = goap::Effect::Kind;
        const bool is_boolean = effect.kind == Kind::set || effect.kind == Kind::clear;
        const Result<std::uint32_t> fact = find_fact(effect.fact, is_boolean);
        if (!fact) {
            return fact.error();
        }
        for (const Rules::Change& earlier : action.changes) {
            if (earlier.fact == *fact) {
                return Error(ErrorCode::invalid_value,
                             "it has two effects on " + quoted_name(effect.fact));
            }
        }
        const bool adds = effect.kind == Kind::add;
        const std::int32_t truth = effect.kind == Kind::set ? 1 : 0;
        action.changes.push_back({*fact, adds, is_boolean ? truth : effect.value});
        usage_[*fact].rises |= adds && effect.value > 0;
        usage_[*fact].falls |= adds && effect.value < 0;
        return {};
    }

    Result<void> add_tests(const std::vector<goap::Condition>& conditions, Indices& list) {
        using Kind = goap::Condition::Kind;
        for (const auto& [name, kind, value, other_name] : conditions) {
            const Result<std::uint32_t> fact =
                find_fact(name, kind == Kind::is || kind == Kind::is_not);
            const Result<std::uint32_t> other = other_name.empty()
                                                    ? Result<std::uint32_t>(Rules::no_fact)
                                                    : find_fact(other_name, false);
            if (!fact || !other) {
                return fact ? other.error() : fact.error();
            }
            if (*fact == *other) {
                return Error(ErrorCode::invalid_value,
                             "the fact " + quoted_name(name) + " is compared with itself");
            }
            switch (kind) {
            case Kind::is: add_test({*fact, Test::Kind::at_least, 1}, list); break;
            case Kind::is_not: add_test({*fact, Test::Kind::at_most, 0}, list); break;
            case Kind::differs: add_test({*fact, Test::Kind::differs, value, *other}, list); break;
            case Kind::at_least:
                add_test({*fact, Test::Kind::at_least, value, *other}, list);
                break;
            case Kind::at_most: add_test({*fact, Test::Kind::at_most, value, *other}, list); break;
            case Kind::equals:
                add_test({*fact, Test::Kind::at_least, value, *other}, list);
                add_test({*fact, Test::Kind::at_most, value, *other}, list);
                break;
            }
        }
        return {};
    }

    void add_test(const Test& test, Indices& list) {
        const bool has_two_facts = test.other != Rules::no_fact;
        if (has_two_facts) {
            usage_[test.fact].is_compared = usage_[test.other].is_compared = true;
        }
        Indices& known = has_two_facts ? comparisons_ : usage_[test.fact].tests;
        auto found = std::find_if(known.begin(), known.end(), [&](std::uint32_t index) {
            const Test& each = rules_.tests[index];
            return each.fact == test.fact && each.kind == test.kind && each.value == test.value &&
                   each.other == test.other;
        });
        if (found == known.end()) {
            found = known.insert(found, static_cast<std::uint32_t>(rules_.tests.size()));
            rules_.tests.push_back(test);
        }
        if (std::find(list.begin(), list.end(), *found) == list.end()) {
            list.push_back(*found);
        }
    }

    static bool moves_toward(std::int64_t amount, const Test& test) {
        return (amount > 0 && test.kind != Test::Kind::at_most) ||
               (amount < 0 && test.kind != Test::Kind::at_least);
    }

    void add_achievement(std::uint32_t action, std::uint32_t index, std::int64_t amount) {
        Test& test = rules_.tests[index];
        const std::int64_t stride = test.kind != Test::Kind::differs ? std::abs(amount) : 0;
        test.achievers.push_back(action);
        test.stride = std::max<std::int64_t>(test.stride, stride);
        rules_.actions[action].achieves.push_back({index, stride});
        rules_.has_additions = rules_.has_additions || stride > 0;
    }

    void index_actions() {
        for (std::uint32_t i = 0; i < rules_.actions.size(); ++i) {
            for (const std::uint32_t test : rules_.actions[i].tests) {
                rules_.tests[test].consumers.push_back(i);
            }
            for (const Rules::Change& change : rules_.actions[i].changes) {
                index_change(i, change);
            }
            for (const std::uint32_t test : comparisons_) {
                index_comparison(i, test);
            }
        }
        for (Test& test : rules_.tests) {
            if (!rules_.facts[test.fact].assigners.empty() ||
                (test.other != Rules::no_fact && !rules_.facts[test.other].assigners.empty())) {
                test.stride = 0;
            }
            rules_.has_counts = rules_.has_counts || test.stride > 0;
        }
    }

    void index_change(std::uint32_t action, const Rules::Change& change) {
        const Usage& usage = usage_[change.fact];
        for (const std::uint32_t test : usage.tests) {
            if (change.adds ? moves_toward(change.value, rules_.tests[test])
                            : rules_.tests[test].accepts(change.value)) {
                add_achievement(action, test, change.adds ? change.value : 0);
            }
        }
        if (!change.adds && (usage.rises || usage.falls || usage.is_compared)) {
            rules_.facts[change.fact].assigners.push_back(action);
        }
    }

    /// Assigning either fact may meet the test, whatever the value.
    void index_comparison(std::uint32_t action, std::uint32_t index) {
        const Test& test = rules_.tests[index];
        std::int64_t amount = 0;
        bool assigns = false;
        for (const Rules::Change& change : rules_.actions[action].changes) {
            if (change.fact == test.fact || change.fact == test.other) {
                assigns = assigns || !change.adds;
                amount += change.fact == test.fact ? change.value : -std::int64_t{change.value};
            }
        }
        if (assigns || moves_toward(amount, test)) {
            add_achievement(action, index, assigns ? 0 : amount);
        }
    }

    /// A count that only rises is no different one above the highest number that it is tested for
    /// than it is far above it. The same goes for one that only falls.
    void bound_facts() {
        for (std::size_t i = 0; i < usage_.size(); ++i) {
            if (usage_[i].rises == usage_[i].falls || usage_[i].is_compared) {
                continue;
            }
            const std::int32_t beyond = usage_[i].rises ? 1 : -1;
            Rules::Fact& fact = rules_.facts[i];
            std::int32_t& bound = usage_[i].rises ? fact.highest : fact.lowest;
            bound = usage_[i].rises ? INT32_MIN : INT32_MAX;
            for (const std::uint32_t test : usage_[i].tests) {
                const std::int32_t past =
                    Rules::Change{0, true, beyond}.applied_to(rules_.tests[test].value);
                bound = usage_[i].rises ? (std::max)(bound, past) : (std::min)(bound, past);
            }
        }
    }

    Rules& rules_;
    const goap::DomainDescription& described_;
    Indices facts_by_name_;
    std::vector<Usage> usage_; ///< By fact.
    Indices comparisons_;      ///< The tests of two facts.
};

} // namespace wits::detail
