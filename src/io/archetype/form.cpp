// How a Form finds what is asked for, and what it does about the rest.

#include "io/archetype/form.hpp"

#include "io/text.hpp"

#include <wits/core/detail/spelling.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace wits::detail {
namespace {

/// Without quotes, and cut short.
void append_brief(std::string& text, const Json& value) {
    constexpr std::size_t longest = 60;
    const bool is_list = value.type == Json::Type::array;
    if (value.is_scalar()) {
        text += value.scalar_text();
        return;
    }
    text += is_list ? "[" : "{";
    for (const Json& item : value.items) {
        text += &item != value.items.data() ? ", " : "";
        if (text.size() > longest) {
            text += "...";
            break;
        }
        text += is_list ? "" : item.key + ": ";
        append_brief(text, item);
    }
    text += is_list ? "]" : "}";
}

} // namespace

Form Form::of_object(Reading& reading, const Json& object, std::size_t node) {
    const bool is_object = reading.expect(object, Json::Type::object, "an object");
    return {reading, object, is_object ? &object : nullptr, Layout::object, node};
}

Form Form::of_use(Reading& reading, const Json& place, const Json* parameters, std::size_t node) {
    const bool is_alone = parameters != nullptr && parameters->type != Json::Type::object;
    Form form(reading, parameters != nullptr ? *parameters : place, parameters,
              is_alone ? Layout::first_alone : Layout::object, node);
    form.may_stand_alone_ = true;
    return form;
}

Form Form::of_call(Reading& reading, const Json& arguments) {
    return {reading, arguments, &arguments, Layout::in_order, no_node};
}

Form Form::of_outline(Reading& reading, Outline& outline) {
    static const Json nowhere;
    Form form(reading, nowhere, nullptr, Layout::object, no_node);
    form.outline_ = &outline;
    return form;
}

const Json* Form::find(std::string_view name) {
    const auto position =
        static_cast<std::size_t>(std::find(asked_.begin(), asked_.end(), name) - asked_.begin());
    if (position == asked_.size()) {
        asked_.emplace_back(name);
    }
    if (given_ == nullptr) {
        return nullptr;
    }
    if (layout_ == Layout::in_order) {
        return position < given_->items.size() ? &given_->items[position] : nullptr;
    }
    if (layout_ == Layout::first_alone) {
        return position == 0 ? given_ : nullptr;
    }
    return given_->find(name);
}

bool Form::has(std::string_view name) {
    if (outline_ != nullptr) {
        (*outline_)[name].is_required = false;
        return true;
    }
    return find(name) != nullptr;
}

const Json* Form::ask(const Question& question) {
    if (outline_ != nullptr) {
        Outline::Parameter& noted = (*outline_)[question.name];
        noted.type = question.type;
        noted.schema = question.schema;
        noted.is_required = noted.is_required && question.is_required;
        return nullptr;
    }
    const Json* value = find(question.name);
    if (value == nullptr && question.is_required && missing_.empty()) {
        missing_ = question.name;
        is_missing_the_cause_ = !reading_.error;
    }
    const bool is_short_list =
        question.type == "point" || question.type == "points" || question.type == "tags";
    if (value != nullptr && question.type != "task" && (value->is_scalar() || is_short_list)) {
        draw_value(question.name, value);
    }
    return value;
}

void Form::draw_value(std::string_view name, const Json* value) {
    if (value != nullptr && node_ != no_node && name != "name") {
        const bool needs_name = asked_.front() != name || layout_ == Layout::object;
        std::string detail = needs_name ? std::string(name) + ": " : "";
        append_brief(detail, *value);
        draw_detail(std::move(detail));
    }
}

const Json* Form::value(std::string_view name, std::string_view schema, bool is_required) {
    return ask({name, "value", schema, is_required});
}

void Form::note_fallback(std::string_view name, std::string json) {
    (*outline_)[name].fallback = std::move(json);
}

void Form::refuse(std::string_view name, std::string_view reason) {
    if (is_sound()) {
        const Json* value = name.empty() ? nullptr : find(name);
        reading_.fail((value != nullptr ? *value : *place_).error(reason));
    }
}

void Form::warn(std::string_view name, std::string_view message) {
    if (const Json* value = is_sound() ? find(name) : nullptr) {
        reading_.warnings.push_back(value->locate(message));
    }
}

void Form::mention(std::string_view name, Mentions& mentions) {
    const Json* value = is_sound() && layout_ != Layout::in_order ? find(name) : nullptr;
    for (const Json& each : value != nullptr && value->type == Json::Type::array
                                ? std::span(value->items)
                                : std::span(value, value != nullptr ? 1 : 0)) {
        mentions.add(each.text, each.where());
    }
}

void Form::accept(const Result<void>& result) {
    if (!result) {
        const std::string_view message = result.error().message();
        const std::string_view word = message.substr(0, message.find_first_of(" ,:"));
        const bool is_about_one = !message.substr(word.size()).starts_with(" and") &&
                                  !message.substr(word.size()).starts_with(',');
        const bool is_asked = std::find(asked_.begin(), asked_.end(), word) != asked_.end();
        refuse(is_asked && is_about_one ? word : "", message);
    }
}

void Form::refuse_unknown_key(const Json& item) {
    const std::string suggestion = suggestion_for(item.key, asked_);
    // It is the likely cause of whatever else went wrong in here.
    if (began_sound_) {
        reading_.error.reset();
    }
    const std::string keys = asked_.empty()
                                 ? "; it takes no parameters"
                                 : fmt::format("; the keys are {}", fmt::join(asked_, ", "));
    reading_.fail(item.error("unknown key " + in_quotes(item.key) +
                             (suggestion.empty() ? keys : suggestion)));
}

void Form::finish() {
    // What was taken for a task that stands alone has proved to be a later parameter.
    if (layout_ == Layout::first_alone && given_->type == Json::Type::object && began_sound_ &&
        reading_.error && given_->items.size() == 1 &&
        std::find(asked_.begin(), asked_.end(), given_->items[0].key) != asked_.end()) {
        missing_ = asked_.front();
        is_missing_the_cause_ = true;
    }
    if (is_missing_the_cause_) {
        reading_.error.reset();
    }
    if (given_ != nullptr && layout_ == Layout::object) {
        for (const Json& item : given_->items) {
            if (std::find(asked_.begin(), asked_.end(), item.key) == asked_.end()) {
                refuse_unknown_key(item);
                break;
            }
        }
    } else if (given_ != nullptr && asked_.empty() &&
               (layout_ == Layout::first_alone || !given_->items.empty())) {
        reading_.fail(given_->error("it takes no parameters"));
    } else if (layout_ == Layout::in_order && place_->items.size() > asked_.size()) {
        reading_.fail(place_->error(
            fmt::format("there are too many arguments; it takes {}", fmt::join(asked_, ", "))));
    }
    if (!missing_.empty()) {
        reading_.fail(place_->error(fmt::format(
            "the {} '{}' is missing", layout_ == Layout::in_order ? "argument" : "key", missing_)));
    }
}

std::size_t Form::draw_as(DeciderGraph::Kind kind, std::string name) {
    node_ = reading_.add_node(kind, std::move(name), {node_});
    return node_;
}

void Form::draw_detail(std::string detail) {
    if (node_ == no_node) {
        return;
    }
    // A reader may ask twice.
    std::vector<std::string>& details = reading_.graph.nodes[node_].details;
    if (details.empty() || details.back() != detail) {
        details.push_back(std::move(detail));
    }
}

} // namespace wits::detail
