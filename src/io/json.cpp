#include "io/json.hpp"

#include <wits/core/detail/spelling.hpp>

#include "io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

std::string description_of(const Json& value) {
    switch (value.type) {
    case Json::Type::null: return "null";
    case Json::Type::boolean: return value.truth ? "true" : "false";
    case Json::Type::number: return fmt::format("{}", value.number);
    case Json::Type::string: return "the text " + in_quotes(value.text);
    case Json::Type::array: return "a list";
    case Json::Type::object: return "an object";
    case Json::Type::expression: return value.text + " without quotes";
    }
    return {};
}

} // namespace

const Json* Json::find(std::string_view wanted) const {
    const auto found = std::find_if(items.begin(), items.end(),
                                    [&](const Json& item) { return item.key == wanted; });
    return type == Type::object && found != items.end() ? &*found : nullptr;
}

std::string Json::scalar_text() const {
    return type == Type::string ? text : description_of(*this);
}

std::string Json::where() const {
    return fmt::format("{}:{}{}{}", file, line, path.empty() ? "" : ": ", path);
}

std::string Json::locate(std::string_view message) const {
    return fmt::format("{}: {}", where(), message);
}

Error Json::over_limit(std::size_t limit, std::string_view what) const {
    return {ErrorCode::over_limit,
            locate(fmt::format("this is past the limit of {} {}", limit, what))};
}

Error Json::expected(std::string_view what) const {
    return error(fmt::format("expected {}, not {}", what, description_of(*this)));
}

Result<void> Json::check_keys(std::initializer_list<std::string_view> required,
                              std::initializer_list<std::string_view> optional) const {
    if (type != Type::object) {
        return expected("an object");
    }
    std::vector<std::string_view> known(required);
    known.insert(known.end(), optional);
    for (const Json& item : items) {
        if (std::find(known.begin(), known.end(), item.key) == known.end()) {
            const std::string suggestion = suggestion_for(item.key, known);
            const std::string choices = fmt::format("; the keys are {}", fmt::join(known, ", "));
            return item.error("unknown key " + in_quotes(item.key) +
                              (suggestion.empty() ? choices : suggestion));
        }
    }
    for (const std::string_view name : required) {
        if (find(name) == nullptr) {
            return error(fmt::format("the key '{}' is missing", name));
        }
    }
    return {};
}

Result<std::int32_t> Json::as_integer() const {
    if (type != Type::number || number != std::floor(number) || number < INT32_MIN ||
        number > INT32_MAX) {
        return expected("a whole number from -2147483648 to 2147483647");
    }
    return static_cast<std::int32_t>(number);
}

} // namespace wits::detail
