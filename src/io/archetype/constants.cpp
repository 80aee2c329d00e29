#include "io/archetype/constants.hpp"

#include "io/archetype/expression/tokens.hpp"
#include "io/archetype/limits.hpp"

#include <wits/core/detail/spelling.hpp>

#include <algorithm>
#include <cmath>

namespace wits::detail {
namespace {

bool is_reference(std::string_view text) {
    if (!text.starts_with('$')) {
        return false;
    }
    const Token first = tokens_of(text).front();
    return first.kind == Token::Kind::constant && first.source.size() == text.size();
}

/// Returns how many values it is made of, or 0 if any is not a number.
std::size_t count_numbers_in(const Json& value) {
    std::size_t count = 1;
    for (const Json& item : value.items) {
        const std::size_t inner = count_numbers_in(item);
        if (inner == 0) {
            return 0;
        }
        count += inner;
    }
    const bool is_number = value.type == Json::Type::number && std::abs(value.number) <= 1e12;
    return is_number || value.type == Json::Type::array ? count : 0;
}

} // namespace

Result<void> Constants::add(const Json& definition) {
    const std::string reference = "$" + definition.key;
    if (definition.key.starts_with('$')) {
        return definition.error("leave out the $ here, and write it where the constant is used");
    }
    if (!is_reference(reference)) {
        return definition.error(
            "a constant's name has only letters, digits and _, and does not start with a digit");
    }
    if (definition.type != Json::Type::boolean && count_numbers_in(definition) == 0) {
        return definition.expected(
            "a number up to 1e12, true or false, a point or a list of points");
    }
    by_reference_[reference] = {definition};
    return {};
}

Result<void> Constants::fill_in(Json& root) {
    const Json* definitions = root.find("constants");
    if (definitions == nullptr || definitions->type != Json::Type::object) {
        return {};
    }
    Result<void> sound;
    for (const Json& definition : definitions->items) {
        sound = sound ? add(definition) : sound;
    }
    for (Json& item : root.items) {
        sound = sound && &item != definitions ? replace_in(item) : sound;
    }
    return sound;
}

/// The value keeps the place of its use, so that an error names the setting that it does not fit.
Result<void> Constants::replace_in(Json& value) {
    if (value.type == Json::Type::string && is_reference(value.text)) {
        const Json* constant = use(value.text);
        if (constant == nullptr) {
            return Error(ErrorCode::not_found, value.locate(unknown(value.text)));
        }
        copied_values_ += count_numbers_in(*constant);
        if (copied_values_ > limits::values) {
            return value.over_limit(limits::values, "values, counting each use of a constant");
        }
        value.type = constant->type;
        value.truth = constant->truth;
        value.number = constant->number;
        value.text = constant->text;
        value.items = constant->items;
        return {};
    }
    for (Json& item : value.items) {
        if (auto replaced = replace_in(item); !replaced) {
            return replaced;
        }
    }
    return {};
}

const Json* Constants::use(std::string_view reference) {
    const auto found = by_reference_.find(reference);
    if (found == by_reference_.end()) {
        return nullptr;
    }
    found->second.is_used = true;
    return &found->second.value;
}

std::string Constants::unknown(std::string_view reference) const {
    const std::string suggestion = suggestion_for(reference, names_in(by_reference_));
    return "there is no constant " + in_quotes(reference) +
           (suggestion.empty() ? R"(; define it under "constants")" : suggestion);
}

void Constants::warn_of_unused(std::string_view file, std::vector<std::string>& warnings) const {
    std::size_t room = 16;
    for (const auto& [reference, constant] : by_reference_) {
        if (!constant.is_used && constant.value.file == file && room > 0) {
            warnings.push_back(constant.value.locate("nothing uses this constant"));
            --room;
        }
    }
}

} // namespace wits::detail
