#pragma once

#include "io/json_writer.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {

/// What a reader asked a Form for, from which the schema is written.
struct Outline {
    struct Parameter {
        std::string name{};
        std::string type{};   ///< The function of Parameters that asked.
        std::string schema{}; ///< In JSON, as is the fallback.
        std::string fallback{};
        std::vector<std::string> words{}; ///< Those of a choice, or the name of a key's type.
        bool is_required = false;
    };

    /// The one with this name, which is added if it is new.
    Parameter& operator[](std::string_view name);

    /// The schema of each parameter, by its name.
    OrderedJson properties() const;
    std::string object_schema() const;

    /// The object, or else the first parameter alone.
    std::string shorthand_schema() const;

    std::vector<Parameter> parameters{};

    /// Whether it may be laid over a base, and so leave out any key, or remove it with null.
    bool is_partial = false;
};

// Readers name a value's schema at every load, and not only while the schema is written. So these
// pieces are plain text, which is parsed only when an Outline is turned into a schema.
inline constexpr std::string_view number_schema = R"({"type": "number"})";
inline constexpr std::string_view text_schema = R"({"type": "string"})";
inline constexpr std::string_view texts_schema =
    R"({"type": "array", "items": {"type": "string"}})";
inline constexpr std::string_view point_schema =
    R"({"type": "array", "items": {"$ref": "#/definitions/number"}, "minItems": 2, "maxItems": 3})";

std::string list_schema(std::string_view item);
std::string map_schema(std::string_view member);
std::string any_schema(const std::vector<std::string>& choices);
std::string reference_to(std::string_view definition);
std::string choice_schema(const std::vector<std::string>& words);

} // namespace wits::detail
