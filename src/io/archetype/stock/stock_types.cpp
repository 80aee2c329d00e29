// The types of blackboard values that every file may use.

#include "io/archetype/form.hpp"

#include <wits/agent/context.hpp>
#include <wits/agent/tasks.hpp>

#include <cmath>

namespace wits::detail {
namespace {

template <class T>
AgentInput getter_of(const BlackboardLayout& layout, const std::string& name) {
    return inputs::value(name, *layout.find<T>(name));
}

template <class T>
ValueType::Setter setter_of(const BlackboardLayout& layout, const std::string& name) {
    return [key = *layout.find<T>(name)](AgentContext& self, double value) {
        const double fitted = std::is_integral_v<T> ? std::floor(value) : value;
        const bool fits = fitted >= static_cast<double>(std::numeric_limits<T>::lowest()) &&
                          fitted <= static_cast<double>(std::numeric_limits<T>::max());
        return fits && self.set(key, static_cast<T>(fitted));
    };
}

template <class T>
void add_stock_type(Vocabulary& vocabulary, const char* name, T (*initial)(Form&)) {
    ValueType type{.signature = type_signature<T>(), .is_stock = true};
    type.declare = [initial](BlackboardLayout& layout, std::string_view key, Form& form) {
        layout.add<T>(key, initial(form));
    };
    if constexpr (std::is_arithmetic_v<T>) {
        type.getter = getter_of<T>;
        type.setter = setter_of<T>;
    }
    vocabulary.add_type(name, std::move(type));
}

Route initial_route(Form& form) {
    Route route;
    if (form.has("initial")) {
        for (const glm::vec3 point : form.points("initial")) {
            form.accept(route.add(point));
        }
    }
    return route;
}

} // namespace

void add_stock_types(Vocabulary& vocabulary) {
    add_stock_type<bool>(vocabulary, "bool",
                         [](Form& form) { return form.flag("initial", false); });
    add_stock_type<int>(vocabulary, "int", [](Form& form) { return form.integer("initial", 0); });
    add_stock_type<float>(vocabulary, "float",
                          [](Form& form) { return form.number("initial", 0.0F); });
    add_stock_type<double>(vocabulary, "double",
                           [](Form& form) { return form.precise_number("initial", 0); });
    add_stock_type<glm::vec3>(vocabulary, "vec3", [](Form& form) {
        return form.has("initial") ? form.point("initial") : glm::vec3(0);
    });
    add_stock_type<Tag>(vocabulary, "tag", [](Form& form) { return form.tag("initial", ""); });
    add_stock_type<EntityId>(vocabulary, "entity", [](Form& /*form*/) { return EntityId(); });
    add_stock_type<Route>(vocabulary, "route", initial_route);
}

} // namespace wits::detail
