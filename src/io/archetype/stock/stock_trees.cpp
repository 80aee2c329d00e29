// Behavior trees and decision trees.

#include "io/archetype/form.hpp"
#include "io/archetype/limits.hpp"
#include "io/text.hpp"

#include <wits/agent/context.hpp>
#include <wits/decide/behavior_tree.hpp>
#include <wits/decide/decision_tree.hpp>
#include <wits/decide/events.hpp>

namespace wits::detail {
namespace {

struct SetsValue {
    ValueType::Setter setter;
    NamedInput value;

    Result<void> setup(TaskSetup& setup) const { return value.setup(setup, setup.has_target()); }

    TaskStatus tick(AgentContext& self, Step& step) const {
        if (setter(self, value.source->read(&self, step.target()))) {
            return TaskStatus::success;
        }
        step.explain("the value is NaN, or too large for its key");
        return TaskStatus::failure;
    }
};

Made read_set(Form& form) {
    const std::string name = form.text("key");
    const DeclaredKey* key = form.plain_key("key");
    const NamedInput value = inside(form.input("to"));
    if (key == nullptr) {
        return blank_task();
    }
    if (const bool is_boolean = key->signature == type_signature<bool>();
        is_boolean != value.source->is_boolean) {
        form.refuse("to",
                    in_quotes(name) + (is_boolean ? " takes true or false" : " takes a number"));
    }
    return make_task("set(" + name + ")", SetsValue{key->setter, value});
}

Made read_set_tag(Form& form) {
    const auto key = form.key<Tag>("key");
    return action("set_tag",
                  [key, tag = form.tag("to")](AgentContext& self) { self.set(key, tag); });
}

Made read_use(Form& form) {
    const std::string name = form.text("tree");
    return form.is_sound() ? form.reading().use(name, form.place(), {form.node()}) : blank_task();
}

Made read_parallel(Form& form) {
    const std::vector<AgentTask> children = form.tasks("children");
    return form.has("successes") ? bt::parallel(form.integer("successes"), children)
                                 : bt::parallel(children);
}

Made read_random_choice(Form& form) {
    std::vector<float> weights;
    std::vector<AgentTask> children;
    form.objects("choices", [&](Form& choice) {
        weights.push_back(choice.number("weight", 1.0F));
        children.push_back(choice.task("do"));
    });
    return bt::random_choice(std::move(weights), children);
}

Made read_repeat(Form& form) {
    const AgentTask child = form.task("do");
    return form.has("count") ? bt::repeat(form.integer("count"), child) : bt::repeat(child);
}

Made read_retry(Form& form) {
    const AgentTask child = form.task("do");
    return form.has("attempts") ? bt::retry(form.integer("attempts"), child) : bt::retry(child);
}

Made read_cooldown(Form& form) {
    const float seconds = form.number("seconds");
    return bt::cooldown(seconds, form.task("do"));
}

Made read_timeout(Form& form) {
    const float seconds = form.number("seconds");
    return bt::timeout(seconds, form.task("do"));
}

Made read_uninterruptible(Form& form) {
    const float seconds = form.number("seconds");
    return bt::uninterruptible(seconds, form.task("do"));
}

Made read_on_interrupt(Form& form) {
    const float seconds = form.number("seconds", 5.0F);
    const AgentTask task = form.task("do");
    return bt::on_interrupt(task, form.task("cleanup"), seconds);
}

Made read_branch(Form& form) {
    const AgentTask question = form.condition("if");
    const AgentTask yes = form.task("then");
    return decision::branch(question, yes, form.task("else"));
}

Made read_learned_tree(Form& form) {
    constexpr std::size_t most_features = 256;
    std::vector<AgentInput> features;
    std::vector<std::string> names;
    for (const Json& item : form.items("features", reference_to("expression"), most_features)) {
        names.push_back(inside(features.emplace_back(form.reading().input(item))).name);
    }
    std::vector<decision::Example> examples;
    form.objects("examples", [&](Form& example) {
        example.draw_nothing();
        examples.push_back({example.numbers("values"), example.text("label")});
    });
    std::vector<AgentTask> outcomes;
    for (const Json& item : form.members("outcomes", reference_to("task"), limits::parts)) {
        outcomes.push_back(form.reading().task(item, {form.node(), item.key}).named(item.key));
    }
    decision::LearningSettings settings;
    form.read("max_depth", settings.max_depth);
    form.read("min_examples", settings.min_examples);
    if (!form.is_sound()) {
        return blank_task();
    }
    const Result<decision::LearnedTree> tree = decision::learn(names, examples, settings);
    if (!tree) {
        form.refuse({}, tree.error().message());
        return blank_task();
    }
    return decision::follow(*tree, features, outcomes);
}

void add_stock_composites(Vocabulary::Stock add) {
    add("sequence", "Runs its children in order, until one fails.",
        [](Form& form) -> Made { return bt::sequence(form.tasks("children")); });
    add("selector", "Tries its children in order, until one succeeds.",
        [](Form& form) -> Made { return bt::selector(form.tasks("children")); });
    add("reactive_sequence", "A sequence that starts at its first child on every tick.",
        [](Form& form) -> Made { return bt::reactive_sequence(form.tasks("children")); });
    add("reactive_selector", "A selector that starts at its first child on every tick.",
        [](Form& form) -> Made { return bt::reactive_selector(form.tasks("children")); });
    add("race", "Runs all its children. The first to end gives the result.",
        [](Form& form) -> Made { return bt::race(form.tasks("children")); });
    add("parallel", "Runs all its children, until enough have succeeded.", read_parallel);
    add("random_choice", "Draws one child by weight.", read_random_choice);
    add("branch", "Asks on every tick, and runs 'then' or 'else'.", read_branch);
    add("learned_tree", "A decision tree that is learned from examples.", read_learned_tree);
}

void add_stock_decorators(Vocabulary::Stock add) {
    add("repeat", "Runs a task again while it succeeds.", read_repeat);
    add("retry", "Runs a task again while it fails.", read_retry);
    add("until_failure", "Runs a task again, and succeeds when it fails.",
        [](Form& form) -> Made { return bt::until_failure(form.task("do")); });
    add("invert", "Swaps success and failure.",
        [](Form& form) -> Made { return bt::invert(form.task("do")); });
    add("force_success", "Succeeds however the task ends.",
        [](Form& form) -> Made { return bt::force_success(form.task("do")); });
    add("force_failure", "Fails however the task ends.",
        [](Form& form) -> Made { return bt::force_failure(form.task("do")); });
    add("cooldown", "Fails for a time after the task has run.", read_cooldown);
    add("timeout", "Interrupts the task after a time, and fails.", read_timeout);
    add("uninterruptible", "Lets a task go on for a time, whatever interrupts it.",
        read_uninterruptible);
    add("on_interrupt", "Runs a cleanup if the task is interrupted, before anything else starts.",
        read_on_interrupt);
}

} // namespace

void add_stock_trees(Vocabulary& vocabulary) {
    const auto add = vocabulary.stock(Category::task);
    add_stock_composites(add);
    add_stock_decorators(add);
    add("use", "A subtree from 'trees'.", read_use);
    add("set", "Gives a blackboard key the value of an expression.", read_set);
    add("set_tag", "Puts a tag under a blackboard key.", read_set_tag);
    add("if", "Succeeds if the expression is true, and otherwise fails.",
        [](Form& form) -> Made { return form.condition("condition"); });
    add("wait", "Succeeds after a time.",
        [](Form& form) -> Made { return AgentTask(bt::wait(form.number("seconds"))); });
    add("happened", "Whether an event of this kind is on offer in this tick.",
        [](Form& form) -> Made { return AgentTask(happened(form.tag_name("kind"))); });
}

} // namespace wits::detail
