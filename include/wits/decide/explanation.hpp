#pragma once

#include <wits/core/detail/text.hpp>
#include <wits/decide/status.hpp>
#include <wits/decide/target.hpp>

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wits {

/// One input of a utility option.
struct ExplainedConsideration {
    std::string name{};
    float input = 0;
    float score = 0;  ///< The input through its curve.
    float weight = 1; ///< In a sum.
};

/// How a utility option fared when the options were last scored.
struct ExplainedOption {
    std::optional<float> score{};   ///< Empty if it was not scored.
    std::string ruled_out{};        ///< Why it could not be chosen, whatever its score.
    std::optional<Target> target{}; ///< The one that the score is for.
    std::vector<ExplainedConsideration> considerations{};
};

/// What a behavior was expected to do to one motive, and why.
struct ExplainedEffect {
    std::string motive{};
    float change = 0;
    float chance = 0;
    float reward = 0;
    std::string basis{};                ///< Such as "experience", "rule" or "instinct".
    std::vector<std::string> drew_on{}; ///< The tags of that.
};

/// How a mind's behavior fared, on its best thing. The score is the sum of the rewards by motive
/// and of `curiosity`, `optimism`, `later` and `hope`, less `cost`.
struct ExplainedChoice {
    std::string behavior{};
    std::optional<Target> target{};
    std::vector<std::string> tags{};
    float score = 0;
    float cost = 0;
    float curiosity = 0;
    float later = 0; ///< From the thing that it yields.
    float hope = 0;  ///< For a need that has no known remedy.
    std::string ruled_out{};
    std::vector<ExplainedEffect> motives{};
    float optimism = 0; ///< For a relief that may be likelier than its tries have shown.
};

/// What a planner made of a goal.
enum class GoalStatus : std::uint8_t {
    outranked, ///< A more important goal came first, or the planner has not run yet.
    disabled,  ///< Its `only_if` failed, or its priority is NaN.
    already_met,
    planning,
    pursued,
    impossible,
    out_of_nodes, ///< The search gave up. Raise `max_nodes`.
    invalid_cost, ///< An action's cost was negative or NaN.
};
/// A save with a later value is refused.
constexpr GoalStatus last_enumerator(GoalStatus /*any*/) { return GoalStatus::invalid_cost; }

constexpr const char* to_string(GoalStatus status) {
    switch (status) {
    case GoalStatus::outranked: return "outranked";
    case GoalStatus::disabled: return "disabled";
    case GoalStatus::already_met: return "already met";
    case GoalStatus::planning: return "planning";
    case GoalStatus::pursued: return "pursued";
    case GoalStatus::impossible: return "impossible";
    case GoalStatus::out_of_nodes: return "the search gave up (raise max_nodes)";
    case GoalStatus::invalid_cost: return "an action's cost is negative or NaN";
    }
    return "invalid";
}

/// One goal of a planner.
struct ExplainedGoal {
    std::string name{};
    GoalStatus status = GoalStatus::outranked;
    std::vector<std::string> unmet{}; ///< If it is impossible: such as "gold >= 5".
};

/// An action that a planner's latest search could not use.
struct ExplainedBar {
    std::string action{};
    std::string reason{};
};

/// One step of a plan.
struct ExplainedStep {
    std::string name{};
    double cost = 0;
    bool done = false;
    std::optional<Target> target{}; ///< Of the next step of an action that has `for_each`.
};

/// The move that a minimax task prefers.
struct ExplainedMove {
    std::string name{};
    double value = 0;        ///< To the maximizer.
    std::uint32_t depth = 0; ///< Of the deepest search that is complete.
};

/// One task's part in a decision.
struct ExplainedTask {
    std::string name{};
    std::string path{};    ///< The names from the root down, joined by '/'. Unique in a decider.
    std::size_t depth = 0; ///< 0 for the root.
    bool running = false;
    std::vector<ExplainedGoal> goals{}; ///< Of a GOAP planner.
    std::vector<ExplainedBar> left_out{};
    std::vector<ExplainedStep> plan{};   ///< Of a GOAP planner, an A* task or a mind.
    std::optional<ExplainedMove> move{}; ///< The best one so far, of a minimax task.

    // These need tracing.
    std::optional<ExitReason> ended{};       ///< How its latest run ended, unless it is running.
    double time = 0;                         ///< When it last ran or was interrupted.
    std::string reason{};                    ///< What it then passed to Step::explain.
    std::optional<ExplainedOption> option{}; ///< If it is an option of a utility choice.
    std::vector<ExplainedChoice> choices{};  ///< Of a mind, when it last chose.

    bool is_plan_partial = false; ///< Whether `plan` only makes progress toward its goal.
};

/// What last changed which tasks run.
struct ExplainedChange {
    double time = 0;
    std::string path{};  ///< Of the condition or task that ended, or of the one that was chosen.
    std::string cause{}; ///< Such as "succeeded", or "entered from idle when sees(thief)".
};

/// What an agent has dropped, since its spawn, because one of its stores was full.
struct ExplainedOverflow {
    std::string items{}; ///< Such as "tracks".
    std::uint64_t count = 0;
    std::string setting{}; ///< The one to raise, such as "Memory::tracks".
};

/// One candidate of a position query. Its score is the product of those of its tests.
struct ExplainedPosition {
    glm::vec3 position{0};
    float score = 0;
    std::vector<ExplainedConsideration> tests{};
};

/// How many candidates one test was the first to rule out.
struct ExplainedRuling {
    std::string test{};
    std::size_t count = 0;
};

/// The latest run of one of an agent's position queries.
struct ExplainedQuery {
    std::string name{};
    double time = 0;
    std::size_t candidates = 0;
    std::vector<ExplainedRuling> ruled_out{};
    std::optional<ExplainedPosition> winner{};
    std::optional<ExplainedPosition> runner_up{};
};

/// Why a decider does what it does.
struct Explanation {
    double time = 0;                              ///< Of the latest decision.
    std::vector<std::string> active{};            ///< The path of each innermost running task.
    std::optional<ExplainedChange> last_change{}; ///< Needs tracing.
    std::vector<ExplainedTask> tasks{};           ///< All of them, parents before children.
    std::vector<ExplainedOverflow> overflows{};
    std::vector<ExplainedQuery> queries{}; ///< Needs tracing.
};

namespace detail {

inline std::string target_text(Target target) {
    const EntityId id = target.entity();
    const std::string index = std::to_string(id.index);
    return id ? "#" + index + "." + std::to_string(id.generation) : index;
}

inline std::string option_text(const ExplainedOption& option) {
    std::string text;
    if (option.score) {
        text += "score " + number_text(static_cast<double>(*option.score));
    }
    if (option.target) {
        text += " for " + target_text(*option.target);
    }
    const char* separator = ": ";
    for (const ExplainedConsideration& part : option.considerations) {
        text += separator + part.name + " " + number_text(static_cast<double>(part.input)) +
                " -> " + number_text(static_cast<double>(part.score));
        if (part.weight != 1) {
            text += " x " + number_text(static_cast<double>(part.weight));
        }
        separator = ", ";
    }
    const bool has_both = !text.empty() && !option.ruled_out.empty();
    return text + (has_both ? "; " : "") + option.ruled_out;
}

inline std::string effect_text(const ExplainedEffect& effect) {
    const std::string chance = number_text(static_cast<double>(effect.chance), 2);
    return effect.motive + " " + signed_text(effect.change) +
           (effect.chance < 1 ? " with chance " + chance : "") + " is worth " +
           signed_text(effect.reward) + " by " + effect.basis + " {" + spaced(effect.drew_on) + "}";
}

inline std::string choice_text(const ExplainedChoice& choice) {
    std::string text = choice.behavior;
    if (choice.target) {
        text += " " + target_text(*choice.target) + " {" + spaced(choice.tags) + "}";
    }
    if (!choice.ruled_out.empty()) {
        return text + ": " + choice.ruled_out;
    }
    text += ": score " + number_text(static_cast<double>(choice.score), 3);
    for (const ExplainedEffect& effect : choice.motives) {
        text += "; " + effect_text(effect);
    }
    const auto add = [&](const char* name, float part) {
        text += part != 0 ? name + signed_text(part) : "";
    };
    add("; curiosity ", choice.curiosity);
    add("; optimism ", choice.optimism);
    add("; later ", choice.later);
    add("; hope ", choice.hope);
    add("; cost ", -choice.cost);
    return text;
}

inline std::string goal_text(const ExplainedGoal& goal) {
    std::string text = "goal " + goal.name + ": " + to_string(goal.status);
    const char* separator = "; cannot meet ";
    for (const std::string& condition : goal.unmet) {
        text += separator + condition;
        separator = " and ";
    }
    return text;
}

inline std::string plan_text(const std::vector<ExplainedStep>& plan) {
    std::string steps;
    double cost = 0;
    std::size_t shown = 0; // Of the steps that are still to do.
    std::size_t hidden = 0;
    for (const ExplainedStep& step : plan) {
        constexpr std::size_t most_shown = 24;
        cost += step.cost;
        if (shown == most_shown) {
            ++hidden;
            continue;
        }
        shown += step.done ? 0 : 1;
        steps += (steps.empty() ? "" : ", ") + step.name +
                 (step.target ? " " + target_text(*step.target) : "") + " (" +
                 number_text(step.cost) + (step.done ? ", done)" : ")");
    }
    steps += hidden > 0 ? ", and " + std::to_string(hidden) + " more" : "";
    return "plan of cost " + number_text(cost) + ": " + steps;
}

inline std::string overflow_text(const ExplainedOverflow& overflow) {
    return "Dropped " + overflow.items + ": " + std::to_string(overflow.count) + "; raise " +
           overflow.setting;
}

inline std::string position_text(const ExplainedPosition& spot) {
    const auto coordinate = [&](int axis) {
        return number_text(static_cast<double>(spot.position[axis]));
    };
    return "(" + coordinate(0) + ", " + coordinate(1) + ", " + coordinate(2) + ") with " +
           option_text({spot.score, {}, {}, spot.tests});
}

/// Names the test on which the runner-up lost most.
inline std::string loss_text(const ExplainedPosition& winner, const ExplainedPosition& loser) {
    std::string text = "it is no nearer";
    float worst = 1;
    for (std::size_t i = 0; i < winner.tests.size() && i < loser.tests.size(); ++i) {
        if (loser.tests[i].score < worst * winner.tests[i].score) {
            worst = loser.tests[i].score / winner.tests[i].score;
            text = "it loses most on " + winner.tests[i].name;
        }
    }
    return text;
}

inline std::string task_text(const ExplainedTask& task, double now) {
    std::string text = std::string(2 * task.depth, ' ') + task.name;
    if (task.running) {
        text += ": running";
    } else if (task.ended) {
        text += std::string(": ") + to_string(*task.ended);
        text += task.time != now ? " at " + seconds_text(task.time) : "";
    }
    text += task.reason.empty() ? "\n" : " (" + task.reason + ")\n";

    const std::string margin = std::string(2 * task.depth + 2, ' ') + "| ";
    if (task.option) {
        text += margin + option_text(*task.option) + "\n";
    }
    for (const ExplainedChoice& choice : task.choices) {
        text += margin + choice_text(choice) + "\n";
    }
    for (const ExplainedGoal& goal : task.goals) {
        text += margin + goal_text(goal) + "\n";
    }
    for (const ExplainedBar& bar : task.left_out) {
        text += margin + "left out " + bar.action + ": " + bar.reason + "\n";
    }
    if (!task.plan.empty()) {
        text += margin + (task.is_plan_partial ? "partial " : "") + plan_text(task.plan) + "\n";
    }
    if (task.move) {
        text += margin + "best move: " + task.move->name + ", worth " +
                number_text(task.move->value) + " at depth " + std::to_string(task.move->depth) +
                "\n";
    }
    return text;
}

} // namespace detail

/// A line for the whole, and one each for the winner and the runner-up.
inline std::string to_string(const ExplainedQuery& query) {
    std::string text = "Query " + query.name + " at " + detail::seconds_text(query.time) + ": " +
                       std::to_string(query.candidates) + " candidates";
    const char* separator = "; ruled out by ";
    for (const ExplainedRuling& ruling : query.ruled_out) {
        text += separator + ruling.test + " " + std::to_string(ruling.count);
        separator = ", ";
    }
    if (query.winner) {
        text += "\n  | best " + detail::position_text(*query.winner);
    }
    if (query.winner && query.runner_up) {
        text += "\n  | next " + detail::position_text(*query.runner_up) + "; " +
                detail::loss_text(*query.winner, *query.runner_up);
    }
    return text;
}

/// The active path, the last change and any overflows, then an outline with one task a line, and
/// then any position queries.
inline std::string to_string(const Explanation& explanation) {
    std::string text;
    for (const std::string& path : explanation.active) {
        text += "Active: " + path + "\n";
    }
    if (const std::optional<ExplainedChange>& change = explanation.last_change) {
        text += "Changed at " + detail::seconds_text(change->time) + ": " + change->path + " " +
                change->cause + "\n";
    }
    for (const ExplainedOverflow& overflow : explanation.overflows) {
        text += detail::overflow_text(overflow) + "\n";
    }
    for (const ExplainedTask& task : explanation.tasks) {
        text += detail::task_text(task, explanation.time);
    }
    for (const ExplainedQuery& query : explanation.queries) {
        text += to_string(query) + "\n";
    }
    return text;
}

} // namespace wits
