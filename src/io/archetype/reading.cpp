#include "io/archetype/reading.hpp"

#include "io/archetype/expression/expression.hpp"
#include "io/archetype/form.hpp"
#include "io/archetype/limits.hpp"
#include "io/json_writer.hpp"
#include "io/text.hpp"

#include <wits/core/detail/spelling.hpp>

#include <fmt/format.h>

namespace wits::detail {
namespace {

struct HoldsTrue {
    NamedInput input;

    Result<void> setup(TaskSetup& setup) const { return input.setup(setup, setup.has_target()); }

    TaskStatus tick(AgentContext& self, Step& step) const {
        const bool holds = input.source->read(&self, step.target()) != 0;
        return holds ? TaskStatus::success : TaskStatus::failure;
    }
};

AgentTask as_condition(const AgentInput& input) {
    return make_task(inside(input).name, HoldsTrue{inside(input)});
}

AgentTask with_origin(const AgentTask& task, const Json& place) {
    Blueprint marked = *inside(task);
    marked.origin = marked.origin.empty() ? place.where() : marked.origin;
    return AgentTask(std::make_shared<const Blueprint>(std::move(marked)));
}

std::size_t values_in(const Json& value) {
    std::size_t count = 1 + (value.text.size() + value.key.size()) / 16;
    for (const Json& item : value.items) {
        count += values_in(item);
    }
    return count;
}

} // namespace

Reading::Level::Level(Reading& reading, const Json& place) : reading_(reading) {
    if (++reading.depth_ > limits::nesting) {
        reading.fail_at_limit(place, limits::nesting, "levels of nesting");
    }
}

void Reading::fail(Error cause) {
    if (!error) {
        error = std::move(cause);
    }
}

void Reading::fail_as_builder(const Error& cause, const Json& place) {
    std::string message = cause.message();
    std::optional<std::size_t> start;
    for (const std::string_view file : files) {
        if (const std::size_t found = message.rfind(fmt::format(": {}:", file));
            found != std::string::npos) {
            start = std::max(start.value_or(0), found + 2);
        }
    }
    constexpr std::string_view advice = "; add .";
    if (const std::size_t call = message.rfind(advice);
        call != std::string::npos && call > start.value_or(0)) {
        const std::size_t name = call + advice.size();
        const std::string faculty = message.substr(name, message.find('(', name) - name);
        message.replace(call, message.size() - call,
                        fmt::format(R"(; add "{}" to the file)", faculty));
    }
    fail({cause.code(), start ? message.substr(*start) : place.locate(message)});
}

void Reading::fail_at_limit(const Json& place, std::size_t limit, std::string_view what) {
    fail(place.over_limit(limit, what));
}

bool Reading::expect(const Json& value, Json::Type type, std::string_view what) {
    if (value.type != type) {
        fail(value.expected(what));
    }
    return value.type == type;
}

bool Reading::expect_name(const Json& value) {
    if (value.text.size() > limits::name_bytes) {
        fail_at_limit(value, limits::name_bytes, "bytes in a name");
        return false;
    }
    return expect(value, Json::Type::string, "text in quotes");
}

Tag Reading::add_tag(const Json& place, const std::string& name) {
    if (name.size() > limits::name_bytes) {
        fail_at_limit(place, limits::name_bytes, "bytes in a name");
    }
    if (!name.empty() && tag_names.insert(name).second && tag_names.size() > limits::names) {
        fail_at_limit(place, limits::names, "different tags");
    }
    return name;
}

const Word* Reading::find_word(Category category, const std::string& name, const Json& place) {
    const Words& words = vocabulary.of(category);
    if (const auto found = words.find(name); found != words.end()) {
        return &found->second;
    }
    std::vector<std::string_view> known = names_in(words);
    std::string hint;
    if (category == Category::task) {
        for (const auto& [input_name, input] : vocabulary.of(Category::input)) {
            if (!input.is_stock() && input_name == name) {
                return &input;
            }
            known.emplace_back(input.is_stock() ? std::string_view() : input_name);
        }
        if (trees_.contains(name)) {
            hint = fmt::format(R"(; for the subtree, write {{"use": {}}})", json_string(name));
        } else if (name.find_first_of("(<>= ") != std::string::npos || keys.contains(name) ||
                   vocabulary.of(Category::input).contains(name)) {
            hint = R"(; for an expression, write {"if": "..."})";
        }
    }
    hint = hint.empty() ? suggestion_for(name, known) : hint;
    const bool lists_all = hint.empty() && category != Category::task && !known.empty();
    hint = lists_all ? fmt::format("; the names are {}", fmt::join(known, ", ")) : hint;
    fail({ErrorCode::not_found,
          place.locate(fmt::format("unknown {} {}{}", name_of(category), in_quotes(name), hint))});
    return nullptr;
}

Reading::Use Reading::look_up(Category category, const Json& value) {
    if (value.type == Json::Type::string) {
        return {find_word(category, value.text, value), nullptr, value.text};
    }
    const std::string what = fmt::format(R"(a {}: "name" or {{"name": ...}})", name_of(category));
    if (!expect(value, Json::Type::object, what)) {
        return {};
    }
    const Json* kind = nullptr;
    for (const Json& item : value.items) {
        if (category == Category::task && item.key == "name") {
            continue;
        }
        if (kind != nullptr) {
            fail(item.error(
                fmt::format("a {} is one key, with its parameters inside, but here are {} and {}",
                            name_of(category), in_quotes(kind->key), in_quotes(item.key))));
            return {};
        }
        kind = &item;
    }
    if (kind == nullptr) {
        fail(value.error(fmt::format("the key that says which {} is missing", name_of(category))));
        return {};
    }
    return {find_word(category, kind->key, *kind), kind, kind->key};
}

Made Reading::make(Category category, const Json& value) {
    const Use use = error ? Use{} : look_up(category, value);
    if (use.word == nullptr) {
        return blank(category);
    }
    Form form = Form::of_use(*this, value, use.parameters, no_node);
    Made made = use.word->make(form);
    form.finish();
    return made;
}

AgentTask Reading::task(const Json& value, Hook hook) {
    const Level level(*this, value);
    const Use use = error ? Use{} : look_up(Category::task, value);
    if (use.word == nullptr) {
        return blank_task();
    }
    const std::size_t node = add_node(DeciderGraph::Kind::task, std::string(use.name), hook);
    Form form = Form::of_use(*this, value, use.parameters, node);
    const Made made = use.word->make(form);
    form.finish();

    const auto* input = std::get_if<AgentInput>(&made);
    if (input != nullptr && !inside(*input).source->is_boolean) {
        fail(value.error(in_quotes(use.name) + " gives a number, so it cannot be a task"));
    }
    AgentTask task = input != nullptr ? as_condition(*input) : std::get<AgentTask>(made);
    if (const Json* name = value.find("name"); name != nullptr && expect_name(*name)) {
        task = task.named(name->text);
        graph.nodes[node].name = name->text + ": " + graph.nodes[node].name;
    }
    return with_origin(task, use.parameters != nullptr ? *use.parameters : value);
}

AgentTask Reading::condition(const Json& value, Hook hook) {
    const bool names_task = vocabulary.of(Category::task).contains(value.text) &&
                            !vocabulary.of(Category::input).contains(value.text) &&
                            !keys.contains(value.text);
    if (value.type == Json::Type::object || names_task) {
        return task(value, hook);
    }
    if (value.type == Json::Type::number) {
        fail(value.expected("a condition"));
    }
    const AgentInput test = input(value);
    if (!inside(test).source->is_boolean) {
        fail(
            value.error(in_quotes(value.text) +
                        " is a number, and a condition is true or false; compare it to something"));
    }
    return with_origin(as_condition(test), value);
}

AgentInput Reading::input(const Json& value) {
    if (value.type == Json::Type::number) {
        return constant_input(value.number);
    }
    if (value.type == Json::Type::boolean) {
        return constant_input(value.truth ? 1 : 0, true);
    }
    const bool is_text = value.type == Json::Type::expression ||
                         expect(value, Json::Type::string, "an expression in quotes");
    return is_text && !error ? compile_expression(*this, value) : constant_input(0);
}

void Reading::read_tree(Tree& tree) {
    const std::size_t before = expanded_values_;
    expanded_values_ += values_in(*tree.source);
    tree.is_being_read = true;
    tree.node = graph.nodes.size();
    const AgentTask root = task(*tree.source, {});
    tree.task = tree.source->find("name") != nullptr ? root : root.named(tree.source->key);
    tree.is_being_read = false;
    tree.expanded_values = std::exchange(expanded_values_, before) - before;
}

AgentTask Reading::use(const std::string& name, const Json& place, Hook hook) {
    const auto found = trees_.find(name);
    if (error) {
        return blank_task();
    }
    if (found == trees_.end()) {
        fail(place.error("there is no subtree " + in_quotes(name) +
                         suggestion_for(name, names_in(trees_))));
        return blank_task();
    }
    Tree& tree = found->second;
    if (tree.is_being_read) {
        fail(place.error("the subtree " + in_quotes(name) + " uses itself"));
        return blank_task();
    }
    if (!tree.task) {
        read_tree(tree);
    }
    expanded_values_ += tree.expanded_values;
    if (expanded_values_ > limits::expanded_values) {
        fail_at_limit(place, limits::expanded_values, "values, counting each use of a subtree");
    }
    if (hook.parent != no_node) {
        graph.edges.push_back({hook.parent, tree.node});
    }
    return *tree.task;
}

void Reading::check_unused_trees(std::string_view file, bool has_behavior) {
    constexpr std::size_t most_warnings = 16;
    std::vector<std::string_view> used;
    std::vector<Tree*> unused;
    for (auto& [name, tree] : trees_) {
        if (tree.task) {
            used.emplace_back(name);
        } else if (tree.source->file == file) {
            unused.push_back(&tree);
        }
    }
    for (std::size_t i = 0; i < unused.size() && !error; ++i) {
        const Json& source = *unused[i]->source;
        use(source.key, source, {});
        if (has_behavior && i < most_warnings) {
            warnings.push_back(
                source.locate("nothing uses this subtree" + suggestion_for(source.key, used)));
        }
    }
}

std::size_t Reading::add_node(DeciderGraph::Kind kind, std::string name, Hook hook) {
    if (hook.parent != no_node) {
        graph.edges.push_back({hook.parent, graph.nodes.size(), std::string(hook.label)});
    }
    graph.nodes.push_back({kind, std::move(name)});
    return graph.nodes.size() - 1;
}

} // namespace wits::detail
