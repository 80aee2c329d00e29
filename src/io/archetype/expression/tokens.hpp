#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace wits::detail {

/// A piece of an expression.
struct Token {
    enum class Kind : std::uint8_t { end, number, name, constant, text, unclosed_text, sign };

    Kind kind = Kind::end;
    std::string_view source{}; ///< Text has its quotes.
    std::size_t offset = 0;

    bool is(std::string_view word) const { return source == word; }
    std::string_view unquoted() const { return source.substr(1, source.size() - 2); }

    /// Empty if it is not a well-formed number.
    std::optional<double> number() const;
};

/// The last is an `end`. Whatever fits no other kind is a sign.
std::vector<Token> tokens_of(std::string_view expression);

} // namespace wits::detail
