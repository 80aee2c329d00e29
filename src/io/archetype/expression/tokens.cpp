#include "io/archetype/expression/tokens.hpp"

#include "io/json.hpp"

#include <string>

namespace wits::detail {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

bool starts_with_digit(std::string_view text) {
    return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

/// All that is beyond ASCII counts as letters.
bool starts_with_letter(std::string_view text) {
    const char first = text.front();
    return (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z') || first == '_' ||
           (static_cast<unsigned char>(first) >= 0x80 && !text.starts_with(no_break_space));
}

std::size_t length_of_word(std::string_view text, bool is_number) {
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
        const std::string_view rest = text.substr(length);
        const bool follows_exponent = text[length - 1] == 'e' || text[length - 1] == 'E';
        const bool is_sign = rest.front() == '-' || rest.front() == '+';
        const bool continues_number = rest.front() == '.' || (follows_exponent && is_sign);
        if (!starts_with_digit(rest) && !starts_with_letter(rest) &&
            !(is_number && continues_number)) {
            break;
        }
    }
    return length;
}

Token first_token_of(std::string_view text) {
    if (starts_with_digit(text) || (text.front() == '.' && starts_with_digit(text.substr(1)))) {
        return {Token::Kind::number, text.substr(0, length_of_word(text, true))};
    }
    if (starts_with_letter(text)) {
        return {Token::Kind::name, text.substr(0, length_of_word(text, false))};
    }
    if (text.front() == '$' && text.size() > 1 && starts_with_letter(text.substr(1))) {
        return {Token::Kind::constant, text.substr(0, length_of_word(text, false))};
    }
    if (text.front() == '\'' || text.front() == '"') {
        const std::size_t close = text.find(text.front(), 1);
        return close == std::string_view::npos
                   ? Token{Token::Kind::unclosed_text, text}
                   : Token{Token::Kind::text, text.substr(0, close + 1)};
    }
    for (const std::string_view pair : {"<=", ">=", "==", "!=", "&&", "||"}) {
        if (text.starts_with(pair)) {
            return {Token::Kind::sign, text.substr(0, 2)};
        }
    }
    return {Token::Kind::sign, text.substr(0, 1)};
}

} // namespace

std::optional<double> Token::number() const {
    const Result<Json> parsed =
        parse_json((source.starts_with('.') ? "0" : "") + std::string(source), {});
    if (!parsed || parsed->type != Json::Type::number || parsed->number > 1e12) {
        return std::nullopt;
    }
    return parsed->number;
}

std::vector<Token> tokens_of(std::string_view expression) {
    std::vector<Token> tokens;
    for (std::size_t offset = 0; offset < expression.size();) {
        const std::string_view rest = expression.substr(offset);
        if (rest.starts_with(no_break_space)) {
            offset += no_break_space.size();
        } else if (std::string_view(" \t\r\n").find(rest.front()) != std::string_view::npos) {
            ++offset;
        } else {
            Token& token = tokens.emplace_back(first_token_of(rest));
            token.offset = offset;
            offset += token.source.size();
        }
    }
    tokens.push_back({.offset = expression.size()});
    return tokens;
}

} // namespace wits::detail
