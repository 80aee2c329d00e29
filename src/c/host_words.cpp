#include "c/host_words.hpp"

#include <wits/io/archetype_file.hpp>

#include <fmt/format.h>

#include <cmath>

namespace wits::c {
namespace {

WitsValue read_parameter(Parameters& given, const DeclaredValue& parameter) {
    WitsValue value = parameter.fallback;
    if (!parameter.is_required && !given.has(parameter.name)) {
        return value;
    }
    switch (value.type) {
    case WITS_TYPE_BOOL: value.number = given.flag(parameter.name) ? 1 : 0; break;
    case WITS_TYPE_VECTOR: value.vector = to_c(given.point(parameter.name)); break;
    case WITS_TYPE_TAG: value.tag = given.tag(parameter.name).value(); break;
    default: value.number = given.precise_number(parameter.name); break;
    }
    return value;
}

} // namespace

bool is_valid_value(const WitsValue& value) {
    switch (value.type) {
    case WITS_TYPE_NUMBER:
    case WITS_TYPE_BOOL: return std::isfinite(value.number);
    case WITS_TYPE_VECTOR: return math::is_valid(from_c(value.vector));
    default: return value.type <= WITS_TYPE_ENTITY;
    }
}

Result<std::vector<DeclaredValue>> read_declarations(const WitsParameter* given, std::size_t count,
                                                     std::uint64_t last_type, const char* name) {
    const auto declared = span_of(given, count, name);
    if (!declared) {
        return declared.error();
    }
    std::vector<DeclaredValue> all;
    for (const WitsParameter& each : *declared) {
        if (each.name == nullptr || each.name[0] == '\0' || each.fallback.type > last_type) {
            return Error(
                ErrorCode::invalid_value,
                fmt::format("each of `{}` needs a name, and is a number, a bool, a vector{}", name,
                            last_type == WITS_TYPE_TAG ? " or a tag" : ", a tag or an entity"));
        }
        const Tag tag(each.name);
        if (std::any_of(all.begin(), all.end(), [&](const auto& one) { return one.tag == tag; })) {
            return Error(ErrorCode::invalid_value,
                         fmt::format("`{}` has '{}' twice", name, each.name));
        }
        all.push_back({each.name, each.is_required != 0, each.fallback});
    }
    return all;
}

WitsCall BoundWord::call() const {
    WitsCall made{};
    made.simulation = session->handle;
    made.parameters = parameters.data();
    made.parameter_count = parameters.size();
    return made;
}

WitsCall BoundWord::call_for(EntityId agent, const Entity& body, double now) const {
    WitsCall made = call();
    made.agent = to_c(agent);
    made.host_id = body.host_id;
    made.now = now;
    made.position = to_c(body.position);
    made.facing = to_c(body.facing);
    return made;
}

WitsCall BoundWord::call_for(const AgentContext& self, Target target) const {
    WitsCall made = call_for(self.id(), self.body(), self.now());
    made.target = to_c(target.entity());
    return made;
}

Result<WordBinder> make_binder(Session& session, void* user, const WitsParameter* parameters,
                               std::size_t count) {
    const auto declared = read_declarations(parameters, count, WITS_TYPE_TAG, "parameters");
    if (!declared) {
        return declared.error();
    }
    return WordBinder([&session, user, all = *declared](Parameters& given) {
        BoundWord word{&session, user};
        word.parameters.reserve(all.size());
        for (const DeclaredValue& parameter : all) {
            word.parameters.push_back(read_parameter(given, parameter));
        }
        return word;
    });
}

Result<void> extend_registry(Session& session, const std::function<void(Registry&)>& add) {
    Registry extended = session.registry;
    add(extended);
    // A registry reports a bad name only at the next load.
    if (const auto trial = parse_archetype(R"({"version": 1})", "task", extended); !trial) {
        return trial.error();
    }
    session.registry = extended;
    return {};
}

} // namespace wits::c
