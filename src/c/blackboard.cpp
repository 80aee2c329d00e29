// Blackboard values by name. An `Owner` is an Agent, or the AgentContext of a running action.

#include "c/entry.hpp"

#include <wits/agent/tasks.hpp>

#include <fmt/format.h>

#include <cmath>

namespace wits::c {
namespace {

const BlackboardLayout& layout_of(const Agent& agent) { return agent.archetype()->blackboard(); }
const BlackboardLayout& layout_of(const AgentContext& self) {
    return self.archetype().blackboard();
}

template <class T>
std::optional<T> value_if(const Agent& owner, const char* name) {
    const BlackboardLayout& layout = layout_of(owner);
    return layout.has<T>(name) ? std::optional<T>(owner.get(*layout.find<T>(name))) : std::nullopt;
}

/// For a key that is missing, or that cannot be used in this way. It speaks of files, and not of
/// the layout that C++ has.
Error key_error(const BlackboardLayout& layout, const char* name, const char* wanted) {
    const std::array<std::pair<bool, const char*>, 6> types{
        {{layout.has<float>(name) || layout.has<double>(name) || layout.has<int>(name), "a number"},
         {layout.has<bool>(name), "true or false"},
         {layout.has<glm::vec3>(name), "a vector"},
         {layout.has<Tag>(name), "a tag"},
         {layout.has<EntityId>(name), "an entity"},
         {layout.has<Route>(name), "a route"}}};
    constexpr ErrorCode code = ErrorCode::not_found;
    for (const auto& [is_its_type, type] : types) {
        if (is_its_type) {
            return {code, fmt::format("the blackboard key '{}' holds {}, and not {}", name, type,
                                      wanted)};
        }
    }
    return {code,
            fmt::format(
                "the blackboard key '{}' is not declared; add it to the archetype's `blackboard`",
                name)};
}

Result<void> get_value(const Agent& owner, const char* name, WitsValue& out) {
    WitsValue value{};
    if (const auto single = value_if<float>(owner, name)) {
        value.number = static_cast<double>(*single);
    } else if (const auto precise = value_if<double>(owner, name)) {
        value.number = *precise;
    } else if (const auto whole = value_if<int>(owner, name)) {
        value.number = *whole;
    } else if (const auto flag = value_if<bool>(owner, name)) {
        value.type = WITS_TYPE_BOOL;
        value.number = *flag ? 1 : 0;
    } else if (const auto vector = value_if<glm::vec3>(owner, name)) {
        value.type = WITS_TYPE_VECTOR;
        value.vector = to_c(*vector);
    } else if (const auto tag = value_if<Tag>(owner, name)) {
        value.type = WITS_TYPE_TAG;
        value.tag = tag->value();
    } else if (const auto entity = value_if<EntityId>(owner, name)) {
        value.type = WITS_TYPE_ENTITY;
        value.entity = to_c(*entity);
    } else {
        return key_error(layout_of(owner), name, "a value that can be read back");
    }
    out = value;
    return {};
}

template <class T, class Owner>
Result<void> set_as(Owner& owner, const char* name, const T& value, const char* type) {
    const Result<Key<T>> key = layout_of(owner).template find<T>(name);
    return key ? owner.set(*key, value) : key_error(layout_of(owner), name, type);
}

Error misfit(const char* name, const char* type, double number) {
    return {ErrorCode::invalid_value,
            fmt::format("the blackboard key '{}' is {}, and cannot hold {}", name, type, number)};
}

template <class Owner>
Result<void> set_number(Owner& owner, const char* name, double number) {
    const BlackboardLayout& layout = layout_of(owner);
    if (layout.has<float>(name)) {
        return fits_in<float>(number) ? set_as(owner, name, static_cast<float>(number), "a number")
                                      : misfit(name, "a float", number);
    }
    if (layout.has<int>(name)) {
        return fits_in<int>(number) && std::floor(number) == number
                   ? set_as(owner, name, static_cast<int>(number), "a number")
                   : misfit(name, "an int", number);
    }
    return set_as(owner, name, number, "a number");
}

template <class Owner>
Result<void> set_value(Owner& owner, const char* name, const WitsValue& value) {
    switch (value.type) {
    case WITS_TYPE_NUMBER: return set_number(owner, name, value.number);
    case WITS_TYPE_BOOL: return set_as(owner, name, value.number != 0, "true or false");
    case WITS_TYPE_VECTOR: return set_as(owner, name, from_c(value.vector), "a vector");
    case WITS_TYPE_TAG: return set_as(owner, name, Tag::from_value(value.tag), "a tag");
    case WITS_TYPE_ENTITY: return set_as(owner, name, from_c(value.entity), "an entity");
    default: return detail::invalid("a value's `type` must be one of WITS_TYPE_");
    }
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_get_value(WitsSimulation simulation, WitsEntity agent, const char* key,
                          WitsValue* value) {
    return with_agent_to_read(simulation, agent, [&](Session& /*session*/, const Agent& found) {
        const Result<void> present = expect_not_null({{key, "key"}, {value, "value"}});
        return present ? get_value(found, key, *value) : present;
    });
}

WitsStatus wits_set_value(WitsSimulation simulation, WitsEntity agent, const char* key,
                          const WitsValue* value) {
    return with_agent_to_change(simulation, agent, [&](const Agent& found, AgentContext* actor) {
        if (Result<void> present = expect_not_null({{key, "key"}, {value, "value"}}); !present) {
            return present;
        }
        return actor != nullptr ? set_value(*actor, key, *value) : set_value(found, key, *value);
    });
}

WitsStatus wits_set_route(WitsSimulation simulation, WitsEntity agent, const char* key,
                          const WitsVec3* points, size_t count) {
    return with_agent_to_change(
        simulation, agent, [&](const Agent& found, AgentContext* actor) -> Result<void> {
            const Result<void> present = expect_not_null({{key, "key"}});
            const auto given = present ? span_of(points, count, "points") : present.error();
            if (!given) {
                return given.error();
            }
            Route route;
            for (const WitsVec3 point : *given) {
                if (Result<void> added = route.add(from_c(point)); !added) {
                    return added;
                }
            }
            return actor != nullptr ? set_as(*actor, key, route, "a route")
                                    : set_as(found, key, route, "a route");
        });
}
