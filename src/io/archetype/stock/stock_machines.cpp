// State machines.

#include "io/archetype/form.hpp"
#include "io/archetype/limits.hpp"
#include "io/findings.hpp"
#include "io/text.hpp"

#include <wits/decide/detail/decider_parts.hpp>
#include <wits/decide/detail/machine_builder.hpp>

namespace wits::detail {
namespace {

TaskStatus result_in(Form& form, std::string_view name) {
    return form.choice(name, {"success", "failure"}) == 0 ? TaskStatus::success
                                                          : TaskStatus::failure;
}

void read_trigger(Form& form, TransitionDescription& transition) {
    int triggers = 0;
    if (form.has("when")) {
        transition.condition = inside(form.condition("when"));
        triggers += form.has("on") ? 0 : 1;
    }
    if (form.has("on")) {
        transition.trigger = Trigger::event;
        transition.event = form.tag_name("on");
        ++triggers;
    }
    if (form.has("after")) {
        transition.trigger = Trigger::time;
        transition.seconds = form.number("after");
        ++triggers;
    }
    if (form.has("result")) {
        const bool is_success = result_in(form, "result") == TaskStatus::success;
        transition.trigger = is_success ? Trigger::success : Trigger::failure;
        ++triggers;
    }
    if (triggers != 1) {
        form.refuse({}, "a transition has one of 'when', 'on', 'after' and 'result'; only 'on' may "
                        "have a 'when' too");
    }
}

TransitionDescription read_transition(Form& form) {
    form.draw_nothing();
    TransitionDescription transition{.trigger = Trigger::condition, .to = TaskStatus::running};
    transition.origin = form.place().where();
    read_trigger(form, transition);
    if (form.has("to")) {
        transition.to = form.text("to");
    }
    if (form.has("finish")) {
        transition.to = result_in(form, "finish");
    }
    if (form.has("to") == form.has("finish")) {
        form.refuse({}, "a transition has either 'to' or 'finish'");
    }
    return transition;
}

class MachineReader {
public:
    AgentTask read(Form& form) {
        StateDescription root;
        nodes_.push_back(form.node());
        read_state(form, root);
        root.name = form.text("name", "machine");
        if (!form.is_sound()) {
            return blank_task();
        }
        if (const Result<StateChart> chart = StateChart::make(root); !chart) {
            form.reading().fail_as_builder(chart.error(), form.place());
        } else {
            draw_transitions(*chart, form.reading().graph);
            for (const std::uint32_t state : unreachable_states(*chart)) {
                const StateDescription& lonely = *chart->states[state].description;
                form.reading().warnings.push_back(lonely.origin + ": no transition that can be " +
                                                  "taken leads to the state " +
                                                  in_quotes(lonely.name));
            }
        }
        return AgentTask(machine_blueprint(root));
    }

private:
    void read_substate(Form& form, StateDescription& state, bool is_first) {
        state.name = form.text("name");
        nodes_.push_back(form.draw_as(DeciderGraph::Kind::state, state.name));
        if (is_first) {
            form.draw_detail("(initial)");
        }
        if (nodes_.size() > limits::parts) {
            form.reading().fail_at_limit(form.place(), limits::parts, "states in a machine");
        }
        read_state(form, state);
    }

    void read_state(Form& form, StateDescription& state) {
        state.origin = form.place().where();
        const auto read_inner = [&](Form& inner) {
            const bool is_first = state.substates.empty();
            read_substate(inner, state.substates.emplace_back(), is_first);
        };
        if (form.has("states")) {
            form.objects("states", read_inner, {.definition = "state"});
        }
        if (form.has("do")) {
            state.tasks.push_back(inside(form.task("do")));
        }
        read_hook(form, "on_enter", state.on_enter);
        read_hook(form, "on_update", state.on_update);
        read_hook(form, "on_exit", state.on_exit);
        if (form.has("transitions")) {
            form.objects("transitions",
                         [&](Form& inner) { state.transitions.push_back(read_transition(inner)); },
                         {.definition = "transition"});
        }
        form.read("history", state.history, {"none", "shallow", "deep"});
    }

    static void read_hook(Form& form, const std::string& name, BlueprintList& hooks) {
        if (form.has(name)) {
            hooks.push_back(labeled(name, form.task(name)));
        }
    }

    void draw_transitions(const StateChart& chart, DeciderGraph& graph) const {
        for (std::size_t i = 0; i < chart.states.size(); ++i) {
            const std::vector<TransitionDescription>& all =
                chart.states[i].description->transitions;
            for (std::size_t k = 0; k < all.size(); ++k) {
                std::string label = trigger_text(all[k]);
                if (all[k].trigger == Trigger::event && all[k].condition) {
                    label += " when " + all[k].condition->name;
                }
                const std::uint32_t to = chart.states[i].destinations[k];
                label +=
                    to == no_state ? std::string(": finish in ") + to_string(all[k].to.result) : "";
                graph.edges.push_back({nodes_[i], nodes_[to == no_state ? 0 : to], label, true});
            }
        }
    }

    std::vector<std::size_t> nodes_; ///< In the graph, in the order of the chart's states.
};

} // namespace

void add_stock_machines(Vocabulary& vocabulary) {
    const auto add = vocabulary.stock(Category::task);
    add("machine", "A hierarchical state machine, which starts in its first state.",
        [](Form& form) -> Made { return MachineReader().read(form); });
}

} // namespace wits::detail
