#include "io/goap_terms.hpp"

#include <charconv>
#include <map>
#include <optional>

namespace wits::detail {
namespace {

/// Text such as ">= 2" or "+1".
struct SignedTerm {
    std::string sign;
    std::int64_t value = 0;
};

std::optional<SignedTerm> parse_term(std::string text) {
    const std::size_t start = text.find_first_not_of(' ');
    const std::size_t end = text.find_last_not_of(' ') + 1;
    text = start < end ? text.substr(start, end - start) : "";
    const bool is_change = text.starts_with('+') || text.starts_with('-');
    const std::size_t sign_end = is_change ? 1 : text.find_first_not_of("<>=!");
    const std::size_t digits = text.find_first_not_of(' ', sign_end);
    if (digits == std::string::npos || (is_change && text[digits] == '-')) {
        return std::nullopt;
    }
    SignedTerm parsed{text.substr(0, sign_end)};
    const char* last = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + digits, last, parsed.value);
    if (error != std::errc() || stop != last || parsed.value < -INT32_MAX + 1 ||
        parsed.value > INT32_MAX - 1) {
        return std::nullopt;
    }
    return parsed;
}

std::optional<goap::Condition> comparison(const std::string& fact, const SignedTerm& parsed) {
    const auto value = static_cast<std::int32_t>(parsed.value);
    const std::map<std::string_view, goap::Condition> by_sign{
        {"==", goap::equals(fact, value)},      {"=", goap::equals(fact, value)},
        {"!=", goap::differs(fact, value)},     {">=", goap::at_least(fact, value)},
        {">", goap::at_least(fact, value + 1)}, {"<=", goap::at_most(fact, value)},
        {"<", goap::at_most(fact, value - 1)}};
    const auto found = by_sign.find(parsed.sign);
    return found != by_sign.end() ? std::optional(found->second) : std::nullopt;
}

/// From text such as ">= quota". It is empty if what follows the sign is only a number.
std::optional<goap::Condition> comparison_with_name(const std::string& fact,
                                                    const std::string& text) {
    const std::size_t start = std::min(text.find_first_not_of(' '), text.size());
    const std::size_t sign_end = text.find_first_not_of("<>=!", start);
    const std::size_t name = text.find_first_not_of(' ', sign_end);
    if (name == std::string::npos ||
        text.find_first_not_of("0123456789+-.eE ", name) == std::string::npos) {
        return std::nullopt;
    }
    std::optional<goap::Condition> condition =
        comparison(fact, {text.substr(start, sign_end - start)});
    if (condition) {
        condition->other = text.substr(name, text.find_last_not_of(' ') + 1 - name);
    }
    return condition;
}

} // namespace

Result<goap::Condition> condition_of(const Json& item) {
    if (item.type == Json::Type::boolean) {
        return item.truth ? goap::is(item.key) : goap::is_not(item.key);
    }
    if (item.type == Json::Type::number) {
        const Result<std::int32_t> value = item.as_integer();
        return value ? Result<goap::Condition>(goap::equals(item.key, *value)) : value.error();
    }
    if (const std::optional<SignedTerm> parsed = parse_term(item.text)) {
        if (const std::optional<goap::Condition> condition = comparison(item.key, *parsed)) {
            return *condition;
        }
    }
    if (const std::optional<goap::Condition> condition =
            comparison_with_name(item.key, item.text)) {
        return *condition;
    }
    return item.expected(
        R"(true, false, a whole number or a comparison such as ">= 2" or ">= quota")");
}

Result<goap::Effect> effect_of(const Json& item) {
    if (item.type == Json::Type::boolean) {
        return item.truth ? goap::set(item.key) : goap::clear(item.key);
    }
    if (item.type == Json::Type::number) {
        const Result<std::int32_t> value = item.as_integer();
        return value ? Result<goap::Effect>(goap::assign(item.key, *value)) : value.error();
    }
    const std::optional<SignedTerm> parsed = parse_term(item.text);
    if (parsed && (parsed->sign == "+" || parsed->sign == "-")) {
        const auto amount = static_cast<std::int32_t>(parsed->value);
        return goap::add(item.key, parsed->sign == "+" ? amount : -amount);
    }
    return item.expected(R"(true, false, a whole number or a change such as "+1")");
}

} // namespace wits::detail
