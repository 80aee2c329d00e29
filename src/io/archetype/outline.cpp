#include "io/archetype/outline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace wits::detail {
namespace {

bool may_be_a_constant(const Outline::Parameter& parameter) {
    return parameter.type == "number" || parameter.type == "integer" || parameter.type == "flag" ||
           parameter.type == "point" || parameter.type == "points" || parameter.type == "range";
}

} // namespace

Outline::Parameter& Outline::operator[](std::string_view name) {
    const auto found = std::find_if(parameters.begin(), parameters.end(),
                                    [&](const Parameter& each) { return each.name == name; });
    if (found != parameters.end()) {
        return *found;
    }
    return parameters.emplace_back(
        Parameter{.name = std::string(name), .type = "has", .schema = "{}", .is_required = true});
}

OrderedJson Outline::properties() const {
    OrderedJson all = OrderedJson::object();
    for (const Parameter& each : parameters) {
        const bool may_be_null = is_partial && each.name != "version";
        OrderedJson& schema = all[each.name];
        std::vector<std::string> choices{each.schema};
        if (may_be_a_constant(each)) {
            choices.push_back(reference_to("constant"));
        }
        if (may_be_null) {
            choices.emplace_back(R"({"type": "null"})");
        }
        schema = json_value(choices.size() > 1 ? any_schema(choices) : each.schema);
        if (!each.fallback.empty()) {
            schema["default"] = json_value(each.fallback);
        }
    }
    return all;
}

std::string Outline::object_schema() const {
    OrderedJson schema{{"type", "object"}, {"properties", properties()}};
    for (const Parameter& each : parameters) {
        if (each.is_required && !is_partial) {
            schema["required"].push_back(each.name);
        }
    }
    schema["additionalProperties"] = false;
    return json_line(schema);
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
    if (may_be_a_constant(parameters.front())) {
        return any_schema({parameters.front().schema, reference_to("constant"), object_schema()});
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

std::string choice_schema(const std::vector<std::string>& words) {
    return json_line({{"enum", words}});
}

} // namespace wits::detail
