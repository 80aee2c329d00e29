#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <utility>

// What actions need and do, in terms of named facts.

namespace wits::goap {

/// An integer has 32 bits.
enum class FactType : std::uint8_t { boolean, integer };

/// A whole number. It keeps a fraction from being cut off unnoticed.
struct Integer {
    Integer(std::int32_t whole) : value(whole) {}

    /// @private
    template <std::floating_point Real>
    Integer(Real /*fraction*/) {
        static_assert(!std::floating_point<Real>,
                      "a fact is a bool or a whole number; compare a fraction in the fact's "
                      "source, as wits::inputs::reaches does");
    }

    std::int32_t value = 0;
};

/// The value of another integer fact, from value_of().
struct FactValue {
    std::string fact{};
    std::int32_t offset = 0;
};

/// For a comparison with another fact, as in `at_least("stock", value_of("quota"))`. The offset is
/// added to it.
inline FactValue value_of(std::string fact, Integer offset = 0) {
    return {std::move(fact), offset.value};
}

/// What an action needs or a goal asks of one fact. The functions below make them.
struct Condition {
    enum class Kind : std::uint8_t { is, is_not, equals, differs, at_least, at_most };

    std::string fact{};
    Kind kind = Kind::is;
    std::int32_t value = 0; ///< For an integer fact.
    std::string other{};    ///< A fact that is added to `value`, if there is one.
};

inline Condition is(std::string fact) { return {std::move(fact), Condition::Kind::is}; }
inline Condition is_not(std::string fact) { return {std::move(fact), Condition::Kind::is_not}; }

inline Condition equals(std::string fact, Integer value) {
    return {std::move(fact), Condition::Kind::equals, value.value};
}
inline Condition differs(std::string fact, Integer value) {
    return {std::move(fact), Condition::Kind::differs, value.value};
}
inline Condition at_least(std::string fact, Integer value) {
    return {std::move(fact), Condition::Kind::at_least, value.value};
}
inline Condition at_most(std::string fact, Integer value) {
    return {std::move(fact), Condition::Kind::at_most, value.value};
}

inline Condition equals(std::string fact, FactValue other) {
    return {std::move(fact), Condition::Kind::equals, other.offset, std::move(other.fact)};
}
inline Condition differs(std::string fact, FactValue other) {
    return {std::move(fact), Condition::Kind::differs, other.offset, std::move(other.fact)};
}
inline Condition at_least(std::string fact, FactValue other) {
    return {std::move(fact), Condition::Kind::at_least, other.offset, std::move(other.fact)};
}
inline Condition at_most(std::string fact, FactValue other) {
    return {std::move(fact), Condition::Kind::at_most, other.offset, std::move(other.fact)};
}

/// What an action does to one fact. The functions below make them.
struct Effect {
    enum class Kind : std::uint8_t { set, clear, assign, add };

    std::string fact{};
    Kind kind = Kind::set;
    std::int32_t value = 0; ///< For an integer fact.
};

inline Effect set(std::string fact) { return {std::move(fact), Effect::Kind::set}; }
inline Effect clear(std::string fact) { return {std::move(fact), Effect::Kind::clear}; }

inline Effect assign(std::string fact, Integer value) {
    return {std::move(fact), Effect::Kind::assign, value.value};
}
/// `amount` may be negative. A sum stops at the limits of 32 bits.
inline Effect add(std::string fact, Integer amount) {
    return {std::move(fact), Effect::Kind::add, amount.value};
}

} // namespace wits::goap
