#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(count_from_zero(TaskStatus::failure, TaskStatus::success, TaskStatus::running));
static_assert(count_from_zero(ExitReason::failure, ExitReason::success, ExitReason::interrupted,
                              ExitReason::stopped));
static_assert(count_from_zero(goap::FactType::boolean, goap::FactType::integer));
static_assert(count_from_zero(fsm::History::none, fsm::History::shallow, fsm::History::deep));
static_assert(count_from_zero(utility::Pick::best, utility::Pick::weighted_random));

void use_decide_status_header() {
    gives<const char*>(to_string(any<TaskStatus>()));
    gives<const char*>(to_string(any<ExitReason>()));
}

void use_target() {
    gives<Target>(Target());
    gives<Target>(Target(any<EntityId>()));
    gives<EntityId>(any<const Target>().entity());
    gives<std::size_t>(any<const Target>().index());
    gives<bool>(any<const Target>() == another<const Target>());
}

void use_target_list() { any<TargetList>().add(any<Target>()); }

void use_task_setup() {
    gives<BlackboardLayout>(any<const TaskSetup>().blackboard());
    gives<std::size_t>(any<const TaskSetup>().child_count());
    gives<bool>(any<const TaskSetup>().has(any<Tag>()));
    gives<Result<void>>(any<const TaskSetup>().require(any<std::string_view>()));
}

void use_step() {
    gives<double>(any<const Step>().now());
    gives<float>(any<const Step>().dt());
    gives<bool>(any<const Step>().is_first());
    gives<Random>(any<Step>().random());
    any<Step>().explain(any<const char*>());
    gives<Result<void>>(any<Step>().send(any<const Event>()));
    gives<Target>(any<const Step>().target());
    gives<bool>(any<Step>().is_waiting(any<double>(), any<float>()));
    gives<std::size_t>(any<const Step>().child_count());
    gives<TaskStatus>(any<Step>().run_child(any<std::size_t>()));
    gives<bool>(any<const Step>().is_child_running(any<std::size_t>()));
    any<Step>().interrupt_child(any<std::size_t>());
}

void use_timer() {
    any<Timer>().start(any<const Step>());
    gives<float>(any<const Timer>().elapsed(any<const Step>()));
    gives<bool>(any<const Timer>().has_reached(any<Step>(), any<float>()));
    any<Timer>().fields(any<Archive>());
}

void use_decide_explanation_header() { gives<std::string>(to_string(any<const Explanation>())); }

void use_curve() {
    gives<Curve>(Curve::linear());
    gives<Curve>(Curve::quadratic());
    gives<Curve>(Curve::power(any<float>()));
    gives<Curve>(Curve::smoothstep());
    gives<Curve>(Curve::logistic());
    gives<Curve>(Curve::logistic(any<float>(), any<float>()));
    gives<Curve>(Curve::bell());
    gives<Curve>(Curve::bell(any<float>(), any<float>()));
    gives<Curve>(Curve::step(any<float>()));
    gives<Curve>(Curve::falloff(any<float>()));
    gives<Curve>(Curve::through(any<std::vector<glm::vec2>>()));
    gives<Curve>(any<const Curve>().over(any<float>(), any<float>()));
    gives<Curve>(any<const Curve>().onto(any<float>(), any<float>()));
    gives<Curve>(any<const Curve>().inverted());
    gives<float>(any<const Curve>()(any<float>()));
}

void use_decision_learned_tree() {
    gives<std::string>(any<const decision::LearnedTree>().classify(any<std::span<const float>>()));
}

void use_decide_decision_learning_header() {
    gives<Result<decision::LearnedTree>>(decision::learn(
        any<std::vector<std::string>>(), any<const std::vector<decision::Example>>()));
    gives<Result<decision::LearnedTree>>(decision::learn(
        any<std::vector<std::string>>(), any<const std::vector<decision::Example>>(),
        any<const decision::LearningSettings>()));
}

void use_decide_goap_facts_header() {
    gives<goap::Condition>(goap::is(any<std::string>()));
    gives<goap::Condition>(goap::is_not(any<std::string>()));
    gives<goap::Condition>(goap::equals(any<std::string>(), any<goap::Integer>()));
    gives<goap::Condition>(goap::differs(any<std::string>(), any<goap::Integer>()));
    gives<goap::Condition>(goap::at_least(any<std::string>(), any<goap::Integer>()));
    gives<goap::Condition>(goap::at_most(any<std::string>(), any<goap::Integer>()));
    gives<goap::Effect>(goap::set(any<std::string>()));
    gives<goap::Effect>(goap::clear(any<std::string>()));
    gives<goap::Effect>(goap::assign(any<std::string>(), any<goap::Integer>()));
    gives<goap::Effect>(goap::add(any<std::string>(), any<goap::Integer>()));
}

void use_goap_domain() {
    gives<Result<goap::Domain>>(goap::Domain::build(any<goap::DomainDescription>()));
}

void use_goap_search() {
    gives<goap::Search>(goap::Search(any<const goap::Domain>()));
    gives<goap::Search>(goap::Search(any<const goap::Domain>(), any<const SearchSettings>()));
    any<goap::Search>().start(any<const goap::Search::Query>());
    gives<SearchStatus>(any<goap::Search>().advance());
    gives<SearchStatus>(any<goap::Search>().advance(any<std::size_t>()));
    gives<SearchStatus>(any<const goap::Search>().status());
    gives<std::span<const std::uint32_t>>(any<const goap::Search>().plan());
    gives<double>(any<const goap::Search>().cost());
    gives<std::vector<std::string>>(any<const goap::Search>().unmet());
    any<goap::Search>().fields(any<Archive>());
}

void use_decide_goap_header() {
    gives<goap::Fact<void>>(goap::kept_fact(any<std::string>()));
    gives<goap::Fact<void>>(goap::kept_fact(any<std::string>(), any<bool>()));
    gives<goap::Fact<void>>(goap::kept_fact(any<std::string>(), any<std::int32_t>()));
}

void check_decide_fields() {
    field<BlackboardLayout>(&DeciderSettings::blackboard);
    field<std::pmr::memory_resource*>(&DeciderSettings::memory);
    field<std::uint32_t>(&DeciderSettings::queued_events);
    field<std::string>(&ExplainedTask::name);
    field<std::string>(&ExplainedTask::path);
    field<std::size_t>(&ExplainedTask::depth);
    field<bool>(&ExplainedTask::running);
    field<std::vector<ExplainedGoal>>(&ExplainedTask::goals);
    field<std::vector<ExplainedStep>>(&ExplainedTask::plan);
    field<std::optional<ExplainedMove>>(&ExplainedTask::move);
    field<std::optional<ExitReason>>(&ExplainedTask::ended);
    field<double>(&ExplainedTask::time);
    field<std::string>(&ExplainedTask::reason);
    field<std::optional<ExplainedOption>>(&ExplainedTask::option);
    field<std::vector<ExplainedChoice>>(&ExplainedTask::choices);
    starts_with("Explanation", //
                field<double>(&Explanation::time),
                field<std::vector<std::string>>(&Explanation::active),
                field<std::optional<ExplainedChange>>(&Explanation::last_change),
                field<std::vector<ExplainedTask>>(&Explanation::tasks));
    starts_with("decision::Example", //
                field<std::vector<float>>(&decision::Example::values),
                field<std::string>(&decision::Example::label));
    starts_with("decision::LearningSettings", //
                field<std::uint32_t>(&decision::LearningSettings::max_depth),
                field<std::uint32_t>(&decision::LearningSettings::min_examples));
    field<std::vector<std::string>>(&decision::LearnedTree::features);
    starts_with("goap::Condition", //
                field<std::string>(&goap::Condition::fact),
                field<goap::Condition::Kind>(&goap::Condition::kind),
                field<std::int32_t>(&goap::Condition::value));
    starts_with("goap::Effect", //
                field<std::string>(&goap::Effect::fact),
                field<goap::Effect::Kind>(&goap::Effect::kind),
                field<std::int32_t>(&goap::Effect::value));
    starts_with(
        "goap::DomainDescription", //
        field<std::vector<goap::DomainDescription::Fact>>(&goap::DomainDescription::facts),
        field<std::vector<goap::DomainDescription::Action>>(&goap::DomainDescription::actions),
        field<std::vector<goap::DomainDescription::Goal>>(&goap::DomainDescription::goals));
    starts_with("goap::DomainDescription::Fact", //
                field<std::string>(&goap::DomainDescription::Fact::name),
                field<goap::FactType>(&goap::DomainDescription::Fact::type));
    starts_with("goap::DomainDescription::Action", //
                field<std::string>(&goap::DomainDescription::Action::name),
                field<double>(&goap::DomainDescription::Action::cost),
                field<std::vector<goap::Condition>>(&goap::DomainDescription::Action::needs),
                field<std::vector<goap::Effect>>(&goap::DomainDescription::Action::effects));
    starts_with("goap::DomainDescription::Goal", //
                field<std::string>(&goap::DomainDescription::Goal::name),
                field<std::vector<goap::Condition>>(&goap::DomainDescription::Goal::conditions));
    field<std::size_t>(&goap::Search::Query::goal);
    field<std::span<const std::int32_t>>(&goap::Search::Query::facts);
    field<float>(&goap::Search::Query::weight);
    starts_with(
        "goap::Settings", //
        field<std::size_t>(&goap::Settings::budget), field<std::size_t>(&goap::Settings::max_nodes),
        field<float>(&goap::Settings::weight), field<float>(&goap::Settings::retry_interval),
        field<float>(&goap::Settings::longest_retry), field<float>(&goap::Settings::commitment));
    starts_with("AStarTaskSettings", //
                field<std::size_t>(&AStarTaskSettings::budget),
                field<std::size_t>(&AStarTaskSettings::max_nodes));
    starts_with("MinimaxTaskSettings", //
                field<std::size_t>(&MinimaxTaskSettings::budget),
                field<std::size_t>(&MinimaxTaskSettings::max_moves),
                field<std::uint32_t>(&MinimaxTaskSettings::max_depth),
                field<std::size_t>(&MinimaxTaskSettings::max_nodes));
    starts_with("utility::Settings", //
                field<utility::Pick>(&utility::Settings::pick),
                field<float>(&utility::Settings::commitment),
                field<float>(&utility::Settings::interval),
                field<float>(&utility::Settings::cutoff));
}

} // namespace v0_1
