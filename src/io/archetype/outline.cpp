#include "io/archetype/outline.hpp"

#include "io/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace wits::detail {

Outline::Parameter& Outline::operator[](std::string_view name) {
    const auto found = std::find_if(parameters.begin(), parameters.end(),
                                    [&](const Parameter& each) { return each.name == name; });
    if (found != parameters.end()) {
        return *found;
    }
    return parameters.emplace_back(
        Parameter{.name = std::string(name), .type = "has", .schema = "{}", .is_required = true});
}

std::string Outline::property_of(const Parameter& parameter) const {
    std::string schema = parameter.schema;
    if (is_partial && parameter.name != "version") {
        schema = any_schema({schema, R"({"type": "null"})"});
    }
    if (!parameter.fallback.empty()) {
        schema.insert(schema.size() - 1, R"(, "default": )" + parameter.fallback);
    }
    return json_string(parameter.name) + ": " + schema;
}

std::string Outline::object_schema() const {
    std::vector<std::string> properties;
    std::vector<std::string> required;
    for (const Parameter& each : parameters) {
        properties.push_back(property_of(each));
        if (each.is_required && !is_partial) {
            required.push_back(each.name);
        }
    }
    return fmt::format(
        R"({{"type": "object", "properties": {{{}}}, {}"additionalProperties": false}})",
        fmt::join(properties, ", "),
        required.empty() ? "" : R"("required": )" + json_strings(required) + ", ");
}

std::string Outline::shorthand_schema() const {
    const auto is_required = [](const Parameter& each) { return each.is_required; };
    // Whether a task stands alone is settled when it is asked for, which has() may prevent.
    const bool starts_with_optional_task =
        !parameters.empty() && !parameters.front().is_required &&
        (parameters.front().type == "task" || parameters.front().type == "condition");
    if (parameters.empty() || starts_with_optional_task ||
        std::any_of(parameters.begin() + 1, parameters.end(), is_required)) {
        return object_schema();
    }
    return any_schema({parameters.front().schema, object_schema()});
}

std::string list_schema(std::string_view item) {
    return fmt::format(R"({{"type": "array", "items": {}}})", item);
}

std::string map_schema(std::string_view member) {
    return fmt::format(R"({{"type": "object", "additionalProperties": {}}})", member);
}

std::string any_schema(const std::vector<std::string>& choices) {
    return fmt::format(R"({{"anyOf": [{}]}})", fmt::join(choices, ", "));
}

std::string reference_to(std::string_view definition) {
    return fmt::format(R"({{"$ref": "#/definitions/{}"}})", definition);
}

std::string json_strings(const std::vector<std::string>& texts) {
    std::string list;
    for (const std::string& text : texts) {
        list += (list.empty() ? "" : ", ") + json_string(text);
    }
    return "[" + list + "]";
}

} // namespace wits::detail
