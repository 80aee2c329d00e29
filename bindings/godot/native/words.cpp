// The game's actions, conditions and values, which the scripts' word runner carries out.

#include "bridge.hpp"
#include "library_internals.hpp"

#include <cmath>
#include <limits>

namespace wits::godot {
namespace {

// A parameter that a file leaves out arrives as NaN, or as no tag. The method's own default then
// holds.
WitsValue absent_value(std::uint64_t type) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    return {.number = static_cast<double>(nan),
            .entity = {},
            .vector = {nan, 0, 0},
            .tag = 0,
            .type = type};
}

bool is_absent(const WitsValue& value) {
    switch (value.type) {
    case WITS_TYPE_VECTOR: return std::isnan(value.vector.x);
    case WITS_TYPE_TAG: return value.tag == 0;
    default: return std::isnan(value.number);
    }
}

/// A dictionary of what the file gives.
Variant arguments_of(const Word& word, const WitsCall& call) {
    const Variant given = Variant::make(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (std::size_t i = 0; i < call.parameter_count; ++i) {
        if (!is_absent(call.parameters[i])) {
            given.call<"set">(word.parameter_names[i], word.bridge->from_value(call.parameters[i]));
        }
    }
    return given;
}

/// It is false if no decider has chosen one, and nil if that has left the world.
Variant target_of(const Word& word, const WitsCall& call) {
    return call.target.bits != 0 ? word.bridge->node_of(call.target) : Variant(false);
}

/// The one value of an action's state is the number by which the runner knows this run of it.
std::int32_t tick_action(void* user, const WitsCall* call) {
    const Word& word = *static_cast<const Word*>(user);
    const Variant runner = Variant::object(word.bridge->word_runner);
    double& run = call->state[0].number;
    if (call->is_first != 0) {
        run = runner.call<"number_run">().number();
    }
    const auto number = static_cast<std::int64_t>(run);
    // After a load the runner has not heard of a run, which then starts again.
    if (!runner.call<"has_run">(number).flag()) {
        runner.call<"start_run">(number, call->host_id, word.method, arguments_of(word, *call),
                                 target_of(word, *call));
    }
    return static_cast<std::int32_t>(runner.call<"tick_run">(number).integer());
}

void exit_action(void* user, const WitsCall* call, std::int32_t /*reason*/) {
    const Word& word = *static_cast<const Word*>(user);
    Variant::object(word.bridge->word_runner)
        .call<"end_run">(static_cast<std::int64_t>(call->state[0].number));
}

double evaluate(void* user, const WitsCall* call) {
    const Word& word = *static_cast<const Word*>(user);
    return Variant::object(word.bridge->word_runner)
        .call<"evaluate">(call->host_id, word.method, arguments_of(word, *call),
                          target_of(word, *call))
        .number();
}

std::int32_t test_condition(void* user, const WitsCall* call) {
    return evaluate(user, call) != 0 ? 1 : 0;
}

/// `given` is a word as words.gd describes it.
Failure add_word(Bridge& bridge, const Dictionary& given) {
    Word& word = bridge.words.emplace_back(Word{&bridge, given["method"], {}});
    std::deque<std::string> names;
    std::vector<WitsParameter> parameters;
    for (const Variant& each : given["parameters"].items()) {
        word.parameter_names.push_back(each["name"]);
        parameters.push_back({names.emplace_back(each["name"].text()).c_str(),
                              each["is_required"].flag() ? 1U : 0U,
                              absent_value(static_cast<std::uint64_t>(each["type"].integer()))});
    }
    const std::string name = given["name"].text();
    const std::string kind = given["kind"].text();
    const auto needs_target = static_cast<WitsBool>(given["needs_target"].flag());

    if (kind == "value") {
        const WitsFunction function{name.c_str(), &word, evaluate,          WITS_USE_INPUT,
                                    needs_target, 0,     parameters.data(), parameters.size()};
        return failure_of(wits_add_function(bridge.simulation, &function, sizeof function));
    }
    WitsTask task{};
    task.name = name.c_str();
    task.user = &word;
    task.parameters = parameters.data();
    task.parameter_count = parameters.size();
    task.needs_target = needs_target;
    if (kind == "condition") {
        task.tick = test_condition;
        return failure_of(wits_add_condition(bridge.simulation, &task, sizeof task));
    }
    const WitsParameter run{"run", 0, {}};
    task.tick = tick_action;
    task.exit = exit_action;
    task.state = &run;
    task.state_count = 1;
    return failure_of(wits_add_action(bridge.simulation, &task, sizeof task));
}

void clear_words(Bridge& bridge) { forget_words(bridge.simulation); }

void set_word_runner(Bridge& bridge, const Variant& runner) {
    bridge.word_runner = runner.object_id();
}

/// Calls a method, and gives an array with its result. A script that calls a coroutine must await
/// it, but here the result is the coroutine's state, through which it can be cancelled.
Array call_without_waiting(Bridge& /*bridge*/, const Variant& callable, const Array& arguments) {
    return Variant::array(callable.call<"callv">(arguments));
}

// ---- What a running action orders. Each holds until the agent's next decision. ----

/// The place of a point or a node. It is empty for a node that has been freed or has no place.
std::optional<WitsVec3> place_of(const Variant& what) {
    const Variant place = what.type() == GDEXTENSION_VARIANT_TYPE_OBJECT
                              ? Variant::object(what.object_id())["global_position"]
                              : what;
    const bool is_point = place.type() == GDEXTENSION_VARIANT_TYPE_VECTOR2 ||
                          place.type() == GDEXTENSION_VARIANT_TYPE_VECTOR3;
    return is_point ? std::optional(to_wits(place.point())) : std::nullopt;
}

/// The agent follows its own track of a body, and walks to the true place of any other node. It
/// returns an action's status.
std::int64_t walk(Bridge& bridge, const Variant& goal, float pace, float reach) {
    const std::optional<WitsVec3> place = place_of(goal);
    std::int32_t result = WITS_FAILURE;
    if (place) {
        const WitsWalk order{bridge.entity_of_node(goal), *place, 0, 0, pace, reach};
        wits_walk(bridge.simulation, &order, sizeof order, &result);
    }
    return result;
}

void look_at(Bridge& bridge, std::int64_t id, const Variant& what, bool turns_body) {
    std::optional<WitsVec3> place = place_of(what);
    if (const auto body = bridge.member_of_object.find(what.object_id());
        body != bridge.member_of_object.end()) {
        const Member& member = bridge.members.at(body->second);
        WitsTrack track{};
        wits_get_track(bridge.simulation, bridge.entity_of(id), member.entity, &track,
                       sizeof track);
        track.position.y += member.body.height / 2;
        place = track.entity.bits != 0 ? std::optional(track.position) : std::nullopt;
    }
    if (place) {
        const Member& own = bridge.members.at(id);
        const glm::vec3 middle =
            own.feet.value_or(glm::vec3(0)) + glm::vec3(0, own.body.height / 2, 0);
        if (const WitsVec3 direction = to_wits(from_wits(*place) - middle); turns_body) {
            wits_face(bridge.simulation, &direction);
        }
        wits_look_at(bridge.simulation, &*place);
    }
}

void give_reason(Bridge& bridge, const std::string& reason) {
    wits_give_reason(bridge.simulation, reason.c_str());
}

void finish_request(Bridge& bridge, std::int64_t id, std::int64_t request, bool has_succeeded) {
    wits_finish_request(bridge.simulation, bridge.entity_of(id),
                        static_cast<std::uint32_t>(request), static_cast<WitsBool>(has_succeeded));
}

} // namespace

void add_word_methods() {
    WITS_ADD_METHOD(add_word);
    WITS_ADD_METHOD(clear_words);
    WITS_ADD_METHOD(set_word_runner);
    WITS_ADD_METHOD(call_without_waiting);
    WITS_ADD_METHOD(walk);
    WITS_ADD_METHOD(look_at);
    WITS_ADD_METHOD(give_reason);
    WITS_ADD_METHOD(finish_request);
}

} // namespace wits::godot
