// Writes the JSON Schema, by running each reader on an Outline.

#include "io/archetype/faculties.hpp"
#include "io/json_writer.hpp"

#include <wits/sense/custom.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace wits {
namespace detail {
namespace {

/// An object with a member to a line, so that a change shows as a small difference. nlohmann's own
/// layout gives every value a line, which makes the schema many times as long.
/// `text_of` lays out the value of a member.
template <class TextOf>
std::string lines_of(const OrderedJson& object, std::size_t indent, TextOf text_of) {
    const std::string margin(indent, ' ');
    std::vector<std::string> lines;
    for (const auto& member : object.items()) {
        lines.push_back(json_string(member.key()) + ": " + text_of(member.value()));
    }
    return lines.empty() ? "{}"
                         : fmt::format("{{\n{}  {}\n{}}}", margin,
                                       fmt::join(lines, ",\n  " + margin), margin);
}

OrderedJson described(std::string_view schema, std::string_view summary) {
    OrderedJson whole = OrderedJson::object();
    if (!summary.empty()) {
        whole["description"] = summary;
    }
    whole.update(json_value(schema));
    return whole;
}

class SchemaWriter {
public:
    explicit SchemaWriter(const Vocabulary& vocabulary) : reading_(vocabulary) {}

    std::string write() {
        Outline top{.is_partial = true};
        Form form = Form::of_outline(reading_, top);
        read_archetype(form, {}, nullptr);

        // Inputs come first, as the game's conditions are tasks too.
        for (const Category category :
             {Category::input, Category::task, Category::sense, Category::targets,
              Category::predictor, Category::curve, Category::generator, Category::test}) {
            for (const auto& [name, word] : reading_.vocabulary.of(category)) {
                add_word(category, name, word);
            }
            define(category);
        }
        reading_.definitions["condition"] =
            any_schema({R"({"type": ["string", "boolean"]})", reference_to("task")});
        reading_.definitions["constant"] = R"({"type": "string", "pattern": "^\\$"})";
        reading_.definitions["number"] =
            any_schema({std::string(number_schema), reference_to("constant")});
        OrderedJson definitions;
        for (const auto& [name, schema] : reading_.definitions) {
            definitions[name] = json_value(schema);
        }
        return laid_out({{"$schema", "http://json-schema.org/draft-07/schema#"},
                         {"title", "A wits archetype"},
                         {"type", "object"},
                         {"required", OrderedJson::array({"version"})},
                         {"additionalProperties", false},
                         {"properties", top.properties()},
                         {"definitions", definitions},
                         {"x-wits", game_words()}});
    }

private:
    struct Choices {
        std::vector<std::string> bare_names;
        OrderedJson properties = OrderedJson::object();
    };

    /// Each key of an archetype, each definition and each word of a category gets a line.
    std::string laid_out(const OrderedJson& schema) const {
        const auto with_words_on_lines = [&](const OrderedJson& value) {
            std::string text = json_line(value);
            for (const auto& [category, choices] : choices_) {
                const std::string words = json_line(choices.properties);
                if (const std::size_t at = text.find(words); at != std::string::npos) {
                    text.replace(at, words.size(), lines_of(choices.properties, 4, json_line));
                }
            }
            return text;
        };
        const auto section = [&](const OrderedJson& value) {
            return value.is_object() ? lines_of(value, 2, with_words_on_lines) : json_line(value);
        };
        return lines_of(schema, 0, section) + "\n";
    }

    void add_word(Category category, const std::string& name, const Word& word) {
        Outline outline;
        Form form = Form::of_outline(reading_, outline);
        const Made made = word.make(form);
        const auto* input = std::get_if<AgentInput>(&made);
        if (!word.is_stock()) {
            game_words_[fmt::format("{} {}", name_of(category), name)] = game_word(outline, made);
        }
        if (input != nullptr) {
            std::vector<std::string_view> parameters;
            parameters.reserve(outline.parameters.size());
            for (const Outline::Parameter& each : outline.parameters) {
                parameters.emplace_back(each.name);
            }
            inputs_.push_back(parameters.empty()
                                  ? name
                                  : fmt::format("{}({})", name, fmt::join(parameters, ", ")));
            if (word.is_stock() || !inside(*input).source->is_boolean ||
                reading_.vocabulary.of(Category::task).contains(name)) {
                return;
            }
        }
        Choices& choices = choices_[input != nullptr ? Category::task : category];
        const auto is_required = [](const Outline::Parameter& each) { return each.is_required; };
        if (std::none_of(outline.parameters.begin(), outline.parameters.end(), is_required)) {
            choices.bare_names.push_back(name);
        }
        choices.properties[name] = described(outline.shorthand_schema(), word.summary);
    }

    void define(Category category) {
        if (category == Category::input) {
            reading_.definitions["expression"] = json_line(
                described(R"({"type": ["string", "number", "boolean"]})",
                          fmt::format("An expression over the blackboard, the motives and: {}.",
                                      fmt::join(inputs_, ", "))));
            return;
        }
        Choices& choices = choices_[category];
        const auto with_keys = [](int count) {
            return OrderedJson{{"minProperties", count}, {"maxProperties", count}};
        };
        OrderedJson object{{"type", "object"}};
        if (category == Category::task) {
            choices.properties["name"] = json_value(text_schema);
            object["if"]["required"].push_back("name");
            object["then"] = with_keys(2);
            object["else"] = with_keys(1);
        } else {
            object.update(with_keys(1));
        }
        object["additionalProperties"] = false;
        object["properties"] = choices.properties;
        const std::string schema = json_line(object);
        reading_.definitions[std::string(name_of(category))] =
            choices.bare_names.empty() ? schema
                                       : any_schema({choice_schema(choices.bare_names), schema});
    }

    static OrderedJson game_word(const Outline& outline, const Made& made) {
        OrderedJson word{{"parameters", OrderedJson::array()}};
        for (const Outline::Parameter& each : outline.parameters) {
            OrderedJson parameter{{"name", each.name},
                                  {"type", each.type},
                                  {"required", each.is_required},
                                  {"words", each.words}};
            if (!each.fallback.empty()) {
                parameter["default"] = json_value(each.fallback);
            }
            word["parameters"].push_back(parameter);
        }
        if (const auto* input = std::get_if<AgentInput>(&made)) {
            word["boolean"] = inside(*input).source->is_boolean;
            word["per_target"] = inside(*input).source->takes_target;
        } else if (const auto* sense = std::get_if<Sense>(&made)) {
            word["called"] = inside(*sense).name;
        }
        return word;
    }

    /// What Registry::from_schema() reads.
    OrderedJson game_words() const {
        OrderedJson words = game_words_;
        for (const auto& [name, type] : reading_.vocabulary.types) {
            if (!type.is_stock) {
                words["type " + name]["same_as"] = reading_.vocabulary.name_of_type(type.signature);
            }
        }
        return words;
    }

    Reading reading_;
    std::map<Category, Choices> choices_;
    std::vector<std::string> inputs_;
    OrderedJson game_words_{{"version", archetype_file_version}};
};

} // namespace
} // namespace detail

std::string Registry::schema() const { return detail::SchemaWriter(contents()).write(); }

} // namespace wits
