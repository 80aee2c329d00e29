// The host's inputs, lists of targets, senses, predictors, and parts of position queries.

#include "c/host_words.hpp"

#include <wits/sense/custom.hpp>

namespace wits::c {
namespace {

/// One use of a WitsFunction in a file.
struct BoundFunction {
    BoundWord word;
    WitsEvaluate evaluate;

    double run(const WitsCall& call, const Callback& rights) const {
        const CallbackScope scope(rights);
        return evaluate(word.user, &call);
    }

    /// For a generator, which has `candidates`, or for a test of a point.
    double run_in_query(const QueryContext& query, CandidateList* candidates,
                        glm::vec3 point) const {
        const auto& threats = query.situation().threats;
        WitsCall call = word.call_for(*query.agent(), threats.empty() ? EntityId{} : threats[0].id);
        call.point = to_c(point);
        Callback rights = word.reading(*query.agent());
        rights.query = &query;
        rights.candidates = candidates;
        return run(call, rights);
    }

    void sense(Sensing& sensing) const {
        run(word.call_for(sensing.id(), sensing.body(), sensing.now()),
            {.session = word.session, .agent = sensing.id(), .sensing = &sensing});
    }
};

/// A number beyond a float becomes the nearest that is one.
float narrowed(double number) {
    constexpr auto largest = static_cast<double>(std::numeric_limits<float>::max());
    return static_cast<float>(std::clamp(number, -largest, largest));
}

Registry::Targets make_targets(const BoundFunction& function) {
    return [function](const AgentContext& self, TargetList& targets) {
        Callback rights = function.word.reading(self);
        rights.targets = &targets;
        function.run(function.word.call_for(self), rights);
    };
}

Registry::Predictor make_predictor(const BoundFunction& function) {
    return [function](const Track& track, float seconds) {
        WitsCall call = function.word.call();
        call.target = to_c(track.id);
        call.point = to_c(track.entity.position);
        call.velocity = to_c(track.entity.velocity);
        call.seconds = seconds;
        std::optional<glm::vec3> point;
        const double deviation =
            function.run(call, {.session = function.word.session, .forecast = &point});
        return Forecast{
            point.value_or(math::advance(track.entity.position, track.entity.velocity, seconds)),
            narrowed(deviation)};
    };
}

PositionGenerator make_generator(const std::string& name, const BoundFunction& function) {
    return where::generator(name, [function](const QueryContext& query, CandidateList& list) {
        function.run_in_query(query, &list, glm::vec3(0));
    });
}

PositionTest make_test(const std::string& name, const BoundFunction& function) {
    return where::test(name, [function](const QueryContext& query, const Candidate& candidate) {
        return narrowed(function.run_in_query(query, nullptr, candidate.position));
    });
}

void add_to(Registry& registry, const WitsFunction& given, const WordBinder& binder) {
    const std::string name = given.name;
    const auto bind = [binder, evaluate = given.evaluate](Parameters& parameters) {
        return BoundFunction{binder(parameters), evaluate};
    };
    switch (given.use) {
    case WITS_USE_TARGETS:
        registry.add_targets(name, [=](Parameters& each) { return make_targets(bind(each)); });
        break;
    case WITS_USE_SENSE:
        registry.add_sense(name, [=, interval = given.interval](Parameters& each) {
            return make_sense(name, bind(each), interval);
        });
        break;
    case WITS_USE_PREDICTOR:
        registry.add_predictor(name, [=](Parameters& each) { return make_predictor(bind(each)); });
        break;
    case WITS_USE_GENERATOR:
        registry.add_generator(name,
                               [=](Parameters& each) { return make_generator(name, bind(each)); });
        break;
    case WITS_USE_TEST:
        registry.add_test(name, [=](Parameters& each) { return make_test(name, bind(each)); });
        break;
    default:
        registry.add_input(name, [=, evaluate = given.evaluate,
                                  needs_target = given.needs_target != 0](Parameters& each) {
            return make_host_input(
                name, needs_target, binder(each),
                [evaluate](void* user, const WitsCall& call) { return evaluate(user, &call); });
        });
        break;
    }
}

Result<void> add_function(Session& session, const WitsFunction& given) {
    if (given.name == nullptr || given.evaluate == nullptr) {
        return detail::invalid("a function needs a `name` and an `evaluate`");
    }
    if (given.use < WITS_USE_INPUT || given.use > WITS_USE_TEST) {
        return detail::invalid("`use` must be one of WITS_USE_");
    }
    if (!math::is_non_negative(given.interval)) {
        return detail::invalid("`interval` cannot be negative or NaN");
    }
    const Result<WordBinder> binder =
        make_binder(session, given.user, given.parameters, given.parameter_count);
    if (!binder) {
        return binder.error();
    }
    return extend_registry(session, [&](Registry& registry) { add_to(registry, given, *binder); });
}

/// Calls `body(Sensing&)`, if this is a sense.
template <class Body>
WitsStatus with_sense(WitsSimulation simulation, Body body) {
    return with_callback(simulation, [&](const Callback& callback) -> Result<void> {
        return callback.sensing != nullptr ? body(*callback.sensing)
                                           : only_in("only a sense can make this call");
    });
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_add_function(WitsSimulation simulation, const WitsFunction* function, size_t size) {
    return with_session(simulation, [&](Session& session) {
        return use_struct(function, size,
                          [&](const WitsFunction& given) { return add_function(session, given); });
    });
}

WitsStatus wits_offer_target(WitsSimulation simulation, WitsEntity target, float cost) {
    return with_callback(simulation, [&](const Callback& callback) -> Result<void> {
        if (callback.targets == nullptr) {
            return only_in("only a list of targets can make this call");
        }
        if (target.bits == 0 || !math::is_non_negative(cost)) {
            return detail::invalid("a target cannot be null, nor its cost negative or NaN");
        }
        callback.targets->add_with_cost(from_c(target), cost);
        return {};
    });
}

WitsStatus wits_offer_point(WitsSimulation simulation, const WitsVec3* point) {
    return with_callback(simulation, [&](const Callback& callback) -> Result<void> {
        if (callback.candidates == nullptr && callback.forecast == nullptr) {
            return only_in("only a generator or a predictor can make this call");
        }
        const Result<glm::vec3> given = read_point(point);
        if (!given) {
            return given.error();
        }
        if (callback.candidates != nullptr) {
            callback.candidates->add({.position = *given});
        } else {
            *callback.forecast = *given;
        }
        return {};
    });
}

WitsStatus wits_read_nearby(WitsSimulation simulation, float radius, WitsEntity* items, size_t size,
                            size_t capacity, size_t* count) {
    return with_sense(simulation, [&](Sensing& sensing) -> Result<void> {
        if (!math::is_non_negative(radius)) {
            return detail::invalid("`radius` cannot be negative or NaN");
        }
        Output output(items, size, capacity, count);
        return output.fill([&] {
            sensing.world().view().for_each_within(sensing.body().position, radius,
                                                   [&](EntityId id, const Entity& /*entity*/) {
                                                       if (id != sensing.id()) {
                                                           output.add(to_c(id));
                                                       }
                                                   });
        });
    });
}

WitsStatus wits_detect(WitsSimulation simulation, WitsEntity entity) {
    return with_sense(simulation, [&](Sensing& sensing) -> Result<void> {
        const Entity* found = sensing.world().view().find(from_c(entity));
        return found != nullptr ? sensing.detect(from_c(entity), *found) : stale_entity();
    });
}

WitsStatus wits_report_clue(WitsSimulation simulation, const WitsVec3* position, float strength) {
    return with_sense(simulation, [&](Sensing& sensing) -> Result<void> {
        const Result<glm::vec3> given = read_point(position);
        return given ? sensing.report({.position = *given, .strength = strength}) : given.error();
    });
}
