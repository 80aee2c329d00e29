// Templates that take the game's own context and callbacks.

#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

struct Elf {
    float health = 1;
    mind::Thing body;
    Mind* own_mind = nullptr;

    bool is_hurt() const { return health < 1; }
    Mind& mind() { return *own_mind; }
    void list_things(mind::ThingList& things) const { things.add(body); }
};

using ElfTask = Task<Elf>;

struct FullTask {
    using State = Timer;
    static constexpr bool keeps_state = true;
    static constexpr bool concurrent = true;

    Result<void> setup(TaskSetup& setup) {
        kind = setup.tag("alarm").value();
        return setup.listen("alarm");
    }
    void enter(Elf& elf, Step& /*step*/, State& /*timer*/) const { elf.body.tags = {kind}; }
    void exit(Elf& elf, Step& /*step*/, State& /*timer*/, ExitReason /*reason*/) const {
        elf.body.tags = {};
    }
    TaskStatus tick(Elf& /*elf*/, Step& step, State& /*timer*/) const {
        gives<std::span<const Event>>(std::as_const(step).events());
        gives<const Event*>(std::as_const(step).find_event(kind));
        step.spend(9, [](std::size_t budget) { return budget; });
        return TaskStatus::running;
    }

    Tag kind;
};

struct PlainTask {
    static TaskStatus tick(Step& step) { return step.run_child(0); }
};

struct FullInput {
    Result<void> setup(TaskSetup& setup) const { return setup.require("sight"); }
    float operator()(const Elf& elf, Target /*target*/) const { return elf.health; }
};

void use_tasks(const ElfTask& task, const std::vector<ElfTask>& tasks) {
    const auto heal = [](Elf& elf) { elf.health = 1; };
    gives<ElfTask>(action("heal", heal));
    gives<ElfTask>(action("both", [](Elf&, Step&) { return TaskStatus::running; }));
    gives<Task<void>>(action("step", [](Step& step) { return step.is_first(); }));
    gives<ElfTask>(condition("hurt", [](const Elf& elf) { return elf.is_hurt(); }));
    gives<ElfTask>(make_task("full", FullTask{}));
    gives<ElfTask>(make_task("plain", PlainTask{}, task, tasks, heal));
    gives<ElfTask>(task.named("other"));
    any<ElfTask>() = happened("alarm");
    gives<Target>(Target(3));
}

void use_inputs(const Input<Elf>& health) {
    gives<Input<Elf>>(input("field", &Elf::health));
    gives<Input<Elf>>(input("function", &Elf::is_hurt));
    gives<Input<Elf>>(input("lambda", [](const Elf& elf) { return elf.health; }));
    gives<Input<Elf>>(input("struct", FullInput{}));
    gives<Input<Elf>>(input("other", health));
}

void use_runner(const ElfTask& task, Elf& elf) {
    gives<Result<Decider<Elf>>>(Decider<Elf>::build(task));
    const Decider<Elf> decider = *Decider<Elf>::build(task, DeciderSettings{});
    Runner<Elf> first(decider, elf, 42);
    Runner<Elf> runner(std::move(first));
    runner = Runner<Elf>(decider, elf);
    gives<TaskStatus>(runner.update(0.1F));
    gives<Result<void>>(runner.send({"alarm"}));
    gives<Explanation>(std::as_const(runner).explain());
    gives<double>(std::as_const(runner).now());
    runner.stop();
    runner.set_context(elf);
    runner.set_tracing(true);
    runner.fields(any<Archive>());
}

void use_trees(const ElfTask& task, const std::vector<ElfTask>& tasks) {
    gives<ElfTask>(bt::sequence(task, tasks));
    gives<ElfTask>(bt::selector(task, tasks));
    gives<ElfTask>(bt::reactive_sequence(task, tasks));
    gives<ElfTask>(bt::reactive_selector(task, tasks));
    gives<ElfTask>(bt::parallel(task, tasks));
    gives<ElfTask>(bt::parallel(1, task, tasks));
    gives<ElfTask>(bt::race(task, tasks));
    gives<ElfTask>(bt::random_choice({1, 2}, task, tasks));
    gives<ElfTask>(bt::repeat(task));
    gives<ElfTask>(bt::repeat(2, task));
    gives<ElfTask>(bt::retry(task));
    gives<ElfTask>(bt::retry(2, task));
    gives<ElfTask>(bt::until_failure(task));
    gives<ElfTask>(bt::invert(task));
    gives<ElfTask>(bt::force_success(task));
    gives<ElfTask>(bt::force_failure(task));
    gives<ElfTask>(bt::cooldown(1, task));
    gives<ElfTask>(bt::timeout(1, task));
    gives<Task<void>>(bt::wait(1));
}

void use_decision_trees(const ElfTask& task, const decision::LearnedTree& tree,
                        const Input<Elf>& health) {
    gives<ElfTask>(decision::branch(task, task, task));
    gives<ElfTask>(decision::follow(tree, {health}, task));
    gives<ElfTask>(decision::follow(tree, std::vector{health}, std::vector{task}));
}

void use_machines(const ElfTask& task) {
    const fsm::State<Elf> idle = fsm::state("idle");
    const fsm::State<Elf> busy =
        idle.named("busy").run(task).on_enter(task).on_update(task).on_exit(task);
    gives<fsm::State<Elf>>(busy.when(task, "idle").after(1, std::string("idle")));
    gives<fsm::State<Elf>>(busy.on("alarm", "idle").on("alarm", task, "idle"));
    gives<fsm::State<Elf>>(busy.on_success(TaskStatus::success).on_failure("idle"));
    gives<fsm::State<Elf>>(busy.history().history(fsm::History::deep));
    gives<ElfTask>(fsm::machine(fsm::state("root", idle, std::vector{busy})));
}

void use_choices(const ElfTask& task, const Input<Elf>& health) {
    const auto list = [](const Elf&, TargetList& targets) { targets.add(1); };
    const utility::Option<Elf> idle = utility::option("idle", bt::wait(1));
    gives<utility::Option<Elf>>(idle.consider(health).consider(health, Curve::linear()));
    gives<utility::Option<Elf>>(idle.add(1, health).add(1, health, Curve::linear()));
    gives<utility::Option<Elf>>(
        idle.only_if(task).for_each(list).weight(1).cooldown(1).hold_score());
    gives<ElfTask>(utility::choose(idle, std::vector{idle}));
    gives<ElfTask>(utility::choose(utility::Settings{}, idle));
}

void use_planners(const ElfTask& task, const Input<Elf>& health) {
    const goap::Fact<Elf> kept = goap::kept_fact("kept");
    const goap::Action<Elf> rest = goap::action("rest", bt::wait(1));
    const goap::Goal<Elf> goal = goap::goal("goal", goap::is("kept"));
    gives<goap::Fact<Elf>>(goap::fact("hurt", &Elf::is_hurt));
    gives<goap::Action<Elf>>(rest.needs(goap::is("hurt")).gives(goap::set("kept")).only_if(task));
    gives<goap::Action<Elf>>(rest.cost(2).cost(health));
    gives<goap::Goal<Elf>>(goal.priority(2).priority(health).only_if(task));
    gives<ElfTask>(goap::planner(kept, std::vector{rest}, goal));
    gives<ElfTask>(goap::planner(goap::Settings{}, rest, goal));
}

void use_minds(const ElfTask& task, const Input<Elf>& is_behind) {
    const mind::Behavior<Elf> eat = mind::behavior("eat", bt::wait(1));
    gives<mind::Behavior<Elf>>(eat.on({"bread"}).on_self().on_nothing().cost(1).restful());
    gives<mind::Behavior<Elf>>(
        eat.needs(goap::is("open")).gives(goap::set("open")).yields({"crumb"}));
    gives<ElfTask>(mind::decider(eat, mind::approach(task), mind::explore(task),
                                 goap::kept_fact("open"),
                                 mind::barrier("wall", is_behind, goap::is("open"))));
    gives<ElfTask>(mind::decider(mind::Settings{}, std::vector{eat}));
}

} // namespace v0_1
