// What nests in a Form: tasks, expressions and objects.

#include "io/archetype/form.hpp"
#include "io/archetype/limits.hpp"

#include <algorithm>

namespace wits::detail {

Hook Form::hook_for(std::string_view name) const {
    return {node_, name == "do" || name == "children" ? "" : name};
}

/// A task is an object too, so one that stands alone is told from the parameters by its one key.
const Json* Form::ask_for_task(const Question& question) {
    if (given_ != nullptr && layout_ == Layout::object && may_stand_alone_ &&
        (asked_.empty() || asked_.front() == question.name) &&
        given_->find(question.name) == nullptr) {
        const std::size_t kinds = given_->items.size() - (given_->find("name") != nullptr ? 1 : 0);
        layout_ = kinds == 1 ? Layout::first_alone : layout_;
    }
    return ask(question);
}

AgentInput Form::input(std::string_view name) {
    const Json* value = ask({name, "input", R"({"$ref": "#/definitions/expression"})"});
    return value != nullptr ? reading_.input(*value) : constant_input(0);
}

AgentTask Form::condition(std::string_view name) {
    const Json* value = ask_for_task({name, "condition", R"({"$ref": "#/definitions/condition"})"});
    return value != nullptr ? reading_.condition(*value, hook_for(name)) : blank_task();
}

AgentTask Form::task(std::string_view name) {
    const Json* value = ask_for_task({name, "task", R"({"$ref": "#/definitions/task"})"});
    return value != nullptr ? reading_.task(*value, hook_for(name)) : blank_task();
}

std::vector<AgentTask> Form::tasks(std::string_view name) {
    std::vector<AgentTask> all;
    const Json* value =
        ask({name, "tasks", R"({"type": "array", "items": {"$ref": "#/definitions/task"}})"});
    for (const Json& item : list_in(value, limits::values)) {
        all.push_back(reading_.task(item, hook_for(name)));
    }
    return all;
}

Made Form::pick(std::string_view name, Category category) {
    const Json* given = value(name, reference_to(name_of(category)));
    draw_value(name, given);
    return given != nullptr ? reading_.make(category, *given) : blank(category);
}

std::vector<Made> Form::picks(std::string_view name, Category category) {
    std::vector<Made> all;
    for (const Json& item : items(name, reference_to(name_of(category)), limits::parts)) {
        all.push_back(reading_.make(category, item));
    }
    return all;
}

std::span<const Json> Form::items(std::string_view name, std::string_view item_schema,
                                  std::size_t most) {
    return list_in(value(name, list_schema(item_schema)), most);
}

std::span<const Json> Form::members(std::string_view name, std::string_view member_schema,
                                    std::size_t most) {
    std::string schema(member_schema);
    if (outline_ != nullptr && outline_->is_partial) {
        schema = any_schema({schema, R"({"type": "null"})"});
    }
    const Json* given = value(name, map_schema(schema), false);
    if (given == nullptr || !reading_.expect(*given, Json::Type::object, "an object")) {
        return {};
    }
    if (given->items.size() > most) {
        reading_.fail_at_limit(*given, most, "keys in this object");
        return {};
    }
    for (const Json& member : given->items) {
        if (member.key.empty()) {
            reading_.fail(member.error("a name cannot be empty"));
        } else if (member.key.size() > limits::name_bytes) {
            reading_.fail_at_limit(member, limits::name_bytes, "bytes in a name");
        }
    }
    return given->items;
}

std::string Form::schema_of(const Reader& read, bool is_partial, bool allows_shorthand) {
    if (outline_ == nullptr) {
        return {};
    }
    Outline inner{.is_partial = is_partial && outline_->is_partial};
    Form form = of_outline(reading_, inner);
    read(form);
    return allows_shorthand ? inner.shorthand_schema() : inner.object_schema();
}

void Form::read_nested(const Json& value, const Reader& read, bool allows_shorthand) {
    const Reading::Level level(reading_, value);
    if (!reading_.error) {
        Form form = allows_shorthand ? of_use(reading_, value, &value, node_)
                                     : of_object(reading_, value, node_);
        read(form);
        form.finish();
    }
}

void Form::object(std::string_view name, const Reader& read) {
    if (const Json* given = value(name, schema_of(read, true, false), false)) {
        read_nested(*given, read, false);
    }
}

void Form::objects(std::string_view name, const Reader& read, const ListKind& kind) {
    std::string schema = reference_to(kind.definition);
    if (kind.definition.empty()) {
        schema = schema_of(read, false, kind.allows_shorthand);
    } else if (const std::string key(kind.definition);
               reading_.definitions.insert({key, ""}).second) {
        reading_.definitions[key] = schema_of(read, false, kind.allows_shorthand);
    }
    for (const Json& item : items(name, schema, limits::parts)) {
        read_nested(item, read, kind.allows_shorthand);
    }
}

void Form::named_objects(std::string_view name, const Reader& read) {
    for (const Json& member : members(name, schema_of(read, true, false), limits::parts)) {
        read_nested(member, read, false);
    }
}

} // namespace wits::detail
