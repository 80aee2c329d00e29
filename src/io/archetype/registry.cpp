#include "io/archetype/form.hpp"
#include "io/text.hpp"

#include <wits/core/detail/text.hpp>
#include <wits/decide/decorators.hpp>

#include <fmt/format.h>

namespace wits {
namespace detail {
namespace {

class ConstantInput final : public InputSource {
public:
    ConstantInput(double value, bool is_bool, bool is_per_target)
        : InputSource(is_per_target, is_bool), value_(value) {}

    double read(void* /*context*/, Target /*target*/) const override { return value_; }
    Result<void> setup(TaskSetup& /*setup*/) const override { return {}; }

private:
    double value_;
};

TargetSourcePointer source_of(Registry::Targets list) {
    auto call = [list = std::move(list)](const AgentContext& self, TargetList& targets) {
        if (list) {
            list(self, targets);
        }
    };
    return std::make_shared<const CallableTargets<decltype(call)>>(std::move(call));
}

/// An empty maker stays empty.
template <class Value>
std::function<Made(Form&)> widened(Registry::Maker<Value> make) {
    if (!make) {
        return {};
    }
    return make;
}

} // namespace

AgentTask blank_task() {
    return condition("nothing", [](const AgentContext& /*self*/) { return false; });
}

AgentInput constant_input(double value, bool is_boolean, bool takes_target) {
    return AgentInput({number_text(value),
                       std::make_shared<const ConstantInput>(value, is_boolean, takes_target)});
}

Made blank(Category category) {
    switch (category) {
    case Category::task: return blank_task();
    case Category::input: return constant_input(0);
    case Category::sense: return smell({});
    case Category::targets: return source_of({});
    case Category::predictor: return Registry::Predictor();
    case Category::generator: return where::ring(Anchor::self, 1, 1);
    case Category::test: return where::light();
    case Category::curve: break;
    }
    return Curve::linear();
}

void Vocabulary::Stock::operator()(const char* name, const char* summary,
                                   Made (*make)(Form&)) const {
    words[name] = {make, summary};
}

void Vocabulary::add(Category category, std::string name, std::function<Made(Form&)> make) {
    Words& known = words.at(static_cast<std::size_t>(category));
    const auto earlier = known.find(name);
    const std::string what = fmt::format("the {} {}", name_of(category), in_quotes(name));
    if (name.empty() || name == "name" || name == "do") {
        mistake = what + " needs another name";
    } else if (!make) {
        mistake = what + " is registered with an empty function";
    } else if (earlier != known.end() && !earlier->second.is_stock()) {
        mistake = what + " is registered twice";
    } else {
        // A condition may be either, so the stock one of the other kind must not take its place.
        if (category == Category::task || category == Category::input) {
            const Category other = category == Category::task ? Category::input : Category::task;
            std::erase_if(words.at(static_cast<std::size_t>(other)), [&](const auto& word) {
                return word.first == name && word.second.is_stock();
            });
        }
        known[std::move(name)] = {std::move(make)};
    }
}

void Vocabulary::add_type(std::string name, ValueType type) {
    const auto earlier = types.find(name);
    if (earlier != types.end() && !earlier->second.is_stock) {
        mistake = "the type " + in_quotes(name) + " is registered twice";
    }
    types[std::move(name)] = std::move(type);
}

std::string_view Vocabulary::name_of_type(std::uint32_t signature) const {
    std::string_view found;
    for (const auto& [name, type] : types) {
        if (type.signature == signature && (found.empty() || type.is_stock)) {
            found = name;
        }
    }
    return found;
}

} // namespace detail

using detail::Category;

Registry::Registry() : vocabulary_(std::make_shared<detail::Vocabulary>()) {
    for (const auto add_stock :
         {detail::add_stock_types, detail::add_stock_tasks, detail::add_stock_inputs,
          detail::add_stock_trees, detail::add_stock_machines, detail::add_stock_utility,
          detail::add_stock_planners, detail::add_stock_senses, detail::add_stock_tactics,
          detail::add_stock_stations}) {
        add_stock(*vocabulary_);
    }
}

detail::Vocabulary& Registry::own_vocabulary() {
    if (vocabulary_.use_count() != 1) {
        vocabulary_ = std::make_shared<detail::Vocabulary>(*vocabulary_);
    }
    return *vocabulary_;
}

Registry& Registry::add(const AgentTask& task) {
    return add_task(detail::inside(task)->name, [task](Parameters& /*given*/) { return task; });
}

Registry& Registry::add_task(std::string name, Maker<AgentTask> make) {
    own_vocabulary().add(Category::task, std::move(name), detail::widened(std::move(make)));
    return *this;
}

Registry& Registry::add(const AgentInput& input) {
    return add_input(detail::inside(input).name, [input](Parameters& /*given*/) { return input; });
}

Registry& Registry::add_input(std::string name, Maker<AgentInput> make) {
    own_vocabulary().add(Category::input, std::move(name), detail::widened(std::move(make)));
    return *this;
}

Registry& Registry::add_sense(std::string name, Maker<Sense> make) {
    own_vocabulary().add(Category::sense, std::move(name), detail::widened(std::move(make)));
    return *this;
}

Registry& Registry::add_predictor(std::string name, Maker<Predictor> make) {
    own_vocabulary().add(Category::predictor, std::move(name), detail::widened(std::move(make)));
    return *this;
}

Registry& Registry::add_generator(std::string name, Maker<PositionGenerator> make) {
    own_vocabulary().add(Category::generator, std::move(name), detail::widened(std::move(make)));
    return *this;
}

Registry& Registry::add_test(std::string name, Maker<PositionTest> make) {
    own_vocabulary().add(Category::test, std::move(name), detail::widened(std::move(make)));
    return *this;
}

Registry& Registry::add_targets(std::string name, Maker<Targets> make) {
    std::function<detail::Made(detail::Form&)> wrapped;
    if (make) {
        wrapped = [make = std::move(make)](detail::Form& form) {
            return detail::source_of(make(form));
        };
    }
    own_vocabulary().add(Category::targets, std::move(name), std::move(wrapped));
    return *this;
}

Registry& Registry::add_type(std::string name, std::uint32_t signature,
                             void (*declare)(BlackboardLayout&, std::string_view)) {
    const auto with_no_settings = [declare](BlackboardLayout& layout, std::string_view key,
                                            detail::Form& /*form*/) { declare(layout, key); };
    detail::ValueType type{signature, with_no_settings};
    if (const auto same = contents().types.find(contents().name_of_type(signature));
        same != contents().types.end()) {
        type = same->second;
        type.is_stock = false;
    }
    own_vocabulary().add_type(std::move(name), std::move(type));
    return *this;
}

} // namespace wits
