// The two deciders that plan over facts: GOAP and the mind's.

#include "io/archetype/form.hpp"
#include "io/archetype/limits.hpp"
#include "io/findings.hpp"
#include "io/goap_terms.hpp"
#include "io/text.hpp"

#include <wits/agent/context.hpp>
#include <wits/decide/detail/decider_parts.hpp>
#include <wits/decide/goap.hpp>
#include <wits/mind/decider.hpp>

#include <fmt/format.h>

namespace wits::detail {
namespace {

constexpr std::size_t most_terms = 256;

/// The facts of one decider, and the terms that refer to them.
class FactReader {
public:
    void read(Form& form) {
        for (const Json& item : form.members(
                 "facts", R"({"type": ["string", "boolean", "integer"]})", limits::parts)) {
            add_fact(fact_from(form.reading(), item));
        }
    }

    /// Once all terms are read, since a comparison may add one.
    std::vector<PlannerFact> take_facts() { return std::move(facts_); }

    std::vector<goap::Condition> needs(Form& form) {
        const std::string term = R"({"type": ["boolean", "integer", "string"]})";
        std::vector<goap::Condition> list;
        for (const Json& member :
             form.members("requires", any_schema({term, list_schema(term)}), most_terms)) {
            const bool is_list = member.type == Json::Type::array && !member.items.empty() &&
                                 member.items.size() <= most_terms;
            for (Json item : is_list ? std::span(member.items) : std::span(&member, 1)) {
                item.key = member.key;
                add_term(form, "requires", item, condition_in(form.reading(), item), list);
                count_comparison(form.reading(), item);
            }
        }
        return list;
    }

    std::vector<goap::Effect> effects(Form& form) const {
        std::vector<goap::Effect> list;
        for (const Json& item :
             form.members("effects", R"({"type": ["boolean", "integer", "string"]})", most_terms)) {
            add_term(form, "gives", item, effect_of(item), list);
        }
        return list;
    }

private:
    void add_fact(PlannerFact fact) {
        types_[fact.model.name] = fact.model.type;
        facts_.push_back(std::move(fact));
    }

    /// What it is compared with may be a fact, or else any expression, which then becomes one.
    Result<goap::Condition> condition_in(Reading& reading, const Json& item) {
        Result<goap::Condition> condition = condition_of(item);
        if (!condition || condition->other.empty() || reading.error) {
            return condition;
        }
        if (!types_.contains(condition->other)) {
            if (facts_.size() >= limits::parts) {
                return item.over_limit(limits::parts, "facts");
            }
            Json expression = item;
            expression.text = condition->other;
            add_fact(inside(goap::fact(condition->other, reading.input(expression))));
        }
        if (types_[condition->other] != goap::FactType::integer) {
            return item.error(in_quotes(condition->other) +
                              " is true or false, and cannot be compared with a number");
        }
        return condition;
    }

    static PlannerFact fact_from(Reading& reading, const Json& item) {
        if (item.type == Json::Type::boolean) {
            return inside(goap::kept_fact(item.key, item.truth));
        }
        if (item.type != Json::Type::number) {
            return inside(goap::fact(item.key, reading.input(item)));
        }
        const Result<std::int32_t> initial = item.as_integer();
        if (!initial) {
            reading.fail(initial.error());
        }
        return inside(goap::kept_fact(item.key, initial ? *initial : 0));
    }

    /// A domain links each comparison on a fact to each action that changes it.
    void count_comparison(Reading& reading, const Json& item) {
        std::set<std::string>& known = comparisons_[item.key];
        known.insert(item.scalar_text());
        if (known.size() > most_terms) {
            reading.fail_at_limit(item, most_terms, "different comparisons on one fact");
        }
    }

    template <class Term>
    void add_term(Form& form, std::string_view verb, const Json& item, const Result<Term>& term,
                  std::vector<Term>& list) const {
        const auto found = types_.find(item.key);
        if (form.reading().error) {
            return;
        }
        if (!term) {
            form.reading().fail(term.error());
        } else if (found == types_.end()) {
            form.reading().fail(item.error("there is no fact " + in_quotes(item.key) +
                                           suggestion_for(item.key, names_in(types_))));
        } else if (const bool is_boolean = found->second == goap::FactType::boolean;
                   is_boolean != (item.type == Json::Type::boolean)) {
            form.reading().fail(item.expected(is_boolean ? "true or false" : "a whole number"));
        } else {
            list.push_back(*term);
            form.draw_detail(fmt::format("{} {}: {}", verb, item.key, item.scalar_text()));
        }
    }

    std::vector<PlannerFact> facts_;
    std::map<std::string, goap::FactType, std::less<>> types_;
    std::map<std::string, std::set<std::string>> comparisons_;
};

/// An optional cost or priority, which is a fixed number or else an expression.
void read_amount(Form& form, std::string_view name, const std::string& label, double& fixed,
                 NamedInput& varying) {
    const Json* given = form.value(name, reference_to("expression"), false);
    if (given != nullptr && given->type == Json::Type::number) {
        fixed = given->number;
    } else if (given != nullptr) {
        varying = inside(input(label, form.reading().input(*given)));
    }
}

BlueprintList read_guards(Form& form) {
    return form.has("only_if") ? BlueprintList{labeled("only_if", form.condition("only_if"))}
                               : BlueprintList{};
}

PlannerAction read_planner_action(Form& form, FactReader& facts) {
    PlannerAction action{{form.text("name")}, {}};
    form.draw_as(DeciderGraph::Kind::action, action.model.name);
    action.task = inside(form.task("do"));
    action.model.needs = facts.needs(form);
    action.model.effects = facts.effects(form);
    read_amount(form, "cost", "the cost of " + action.model.name, action.model.cost, action.cost);
    if (action.model.cost < 0 || action.model.cost > 1e12) {
        form.refuse("cost", "a cost is from 0 to 1e12");
    }
    action.guards = read_guards(form);
    if (form.has("for_each")) {
        action.targets = std::get<TargetSourcePointer>(form.pick("for_each", Category::targets));
        action.hooks = ContextHooks<AgentContext>::target_hooks();
    }
    return action;
}

PlannerGoal read_planner_goal(Form& form, FactReader& facts) {
    PlannerGoal goal{{form.text("name")}};
    form.draw_as(DeciderGraph::Kind::goal, goal.model.name);
    goal.model.conditions = facts.needs(form);
    if (goal.model.conditions.empty()) {
        form.refuse({}, "a goal needs a fact in 'requires'");
    }
    read_amount(form, "priority", "the priority of " + goal.model.name, goal.priority,
                goal.varying_priority);
    goal.guards = read_guards(form);
    return goal;
}

void warn_of_hopeless_goals(const PlannerDescription& planner, std::span<const Json* const> goals,
                            const Json& place, Reading& reading) {
    const Result<goap::Domain> domain = goap::Domain::build(planner.model());
    if (!domain) {
        reading.fail_as_builder(domain.error(), place);
        return;
    }
    std::vector<std::optional<std::int32_t>> kept;
    kept.reserve(planner.facts.size());
    for (const PlannerFact& fact : planner.facts) {
        kept.push_back(fact.input.source ? std::nullopt : std::optional(fact.initial));
    }
    const std::vector<std::string> reasons = why_goals_are_hopeless(*domain, kept);
    for (std::size_t i = 0; i < reasons.size(); ++i) {
        if (!reasons[i].empty()) {
            reading.warnings.push_back(goals[i]->locate(reasons[i]));
        }
    }
}

Made read_planner(Form& form) {
    PlannerDescription planner{};
    FactReader facts;
    std::vector<const Json*> goals;
    facts.read(form);
    std::set<std::string> names;
    form.objects("actions", [&](Form& inner) {
        planner.push_back(read_planner_action(inner, facts));
        const std::string& name = planner.actions.back().model.name;
        if (name.empty() || !names.insert(name).second) {
            inner.refuse("name", "each action needs a name of its own");
        }
    });
    form.objects("goals", [&](Form& inner) {
        planner.push_back(read_planner_goal(inner, facts));
        goals.push_back(&inner.place());
    });
    planner.facts = facts.take_facts();
    form.read("budget", planner.settings.budget);
    form.read("max_nodes", planner.settings.max_nodes);
    form.read("weight", planner.settings.weight);
    form.read("retry_interval", planner.settings.retry_interval);
    form.read("longest_retry", planner.settings.longest_retry);
    form.read("commitment", planner.settings.commitment);
    if (!form.is_sound()) {
        return blank_task();
    }
    warn_of_hopeless_goals(planner, goals, form.place(), form.reading());
    return AgentTask(planner_blueprint(std::move(planner)));
}

BehaviorDescription read_mind_behavior(Form& form, FactReader& facts) {
    BehaviorDescription behavior{form.tag_name("name"), {}};
    form.draw_as(DeciderGraph::Kind::action, behavior.name);
    behavior.task = inside(form.task("do"));
    form.read("object", behavior.object, {"thing", "self", "nothing"});
    form.read("on", behavior.only_on);
    form.read_amount("cost", behavior.cost);
    form.read("restful", behavior.is_restful);
    form.mention("name", form.reading().mind_names.done);
    form.mention("on", form.reading().mind_names.tags);
    behavior.needs = facts.needs(form);
    behavior.effects = facts.effects(form);
    if (form.has("yields")) {
        behavior.yields = form.tags("yields");
    }
    return behavior;
}

BarrierDescription read_barrier(Form& form, FactReader& facts) {
    const std::string name = form.text("name");
    form.draw_as(DeciderGraph::Kind::goal, "barrier " + name);
    return {inside(input(name, form.input("behind"))), facts.needs(form)};
}

void read_mind_settings(Form& form, mind::Settings& settings) {
    form.read("idle", settings.idle);
    std::optional<float> travel_cost;
    form.read("travel_cost", travel_cost);
    settings.travel_cost = travel_cost.value_or(settings.travel_cost);
    form.read("interval", settings.interval);
    form.read("commitment", settings.commitment);
    form.read("hope", settings.hope);
    form.read("retry_interval", settings.retry_interval);
    form.read("budget", settings.budget);
    form.read("max_nodes", settings.max_nodes);
    form.read("failures", settings.failures);
}

Made read_mind(Form& form) {
    MindDescription mind{{}, access_to<AgentContext>()};
    FactReader facts;
    facts.read(form);
    if (form.has("behaviors")) {
        form.objects("behaviors",
                     [&](Form& inner) { mind.push_back(read_mind_behavior(inner, facts)); });
    }
    if (form.has("stations")) {
        mind.push_back(inside(mind::stations(form.task("stations"))));
    }
    if (form.has("barriers")) {
        form.objects("barriers", [&](Form& inner) { mind.push_back(read_barrier(inner, facts)); });
    }
    for (const bool explores : {false, true}) {
        if (const char* role = explores ? "explore" : "approach"; form.has(role)) {
            mind.push_back(RoleDescription{explores, inside(form.task(role))});
        }
    }
    mind.facts = facts.take_facts();
    read_mind_settings(form, mind.settings);
    if (mind.slot_count() > limits::parts) {
        form.reading().fail_at_limit(form.place(), limits::parts,
                                     "behaviors, counting each again behind each barrier");
    }
    return form.is_sound() ? AgentTask(mind_blueprint(std::move(mind))) : blank_task();
}

} // namespace

void add_stock_planners(Vocabulary& vocabulary) {
    const auto add = vocabulary.stock(Category::task);
    add("planner", "Pursues the most important goal that has a plan.", read_planner);
    add("mind", "Does what its motives and knowledge expect the most from.", read_mind);
}

} // namespace wits::detail
