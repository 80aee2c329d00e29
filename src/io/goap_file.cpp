#include <wits/io/goap_file.hpp>

#include <wits/core/detail/spelling.hpp>

#include "io/file.hpp"
#include "io/findings.hpp"
#include "io/goap_terms.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace wits {
namespace {

using detail::condition_of;
using detail::effect_of;
using detail::in_quotes;
using detail::Json;
using goap::FactType;

constexpr int format_version = 1;

Result<std::int32_t> value_of(const Json& item) {
    if (item.type == Json::Type::boolean) {
        return item.truth ? 1 : 0;
    }
    return item.type == Json::Type::number ? item.as_integer()
                                           : item.expected("true, false or a whole number");
}

class ProblemReader {
public:
    Result<GoapProblem> read(const Json& root) {
        start_ = root.find("start");
        if (auto valid = read_parts(root); !valid) {
            return valid.error();
        }
        const std::size_t facts_in_use = described_.facts.size();
        std::vector<std::int32_t> values;
        if (auto valid = read_facts(start_, value_of, values); !valid) {
            return valid.error();
        }
        Result<goap::Domain> domain = goap::Domain::build(described_);
        if (!domain) {
            return root.error(domain.error().message());
        }
        GoapProblem problem{*domain, std::vector<std::int32_t>(described_.facts.size()), {}};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::size_t fact = facts_[start_->items[i].key].index;
            problem.start[fact] = values[i];
            if (fact >= facts_in_use) {
                problem.warnings.push_back(unused_warning(start_->items[i], facts_in_use));
            }
        }
        const std::vector<std::optional<std::int32_t>> kept(problem.start.begin(),
                                                            problem.start.end());
        if (const std::string why = detail::why_goals_are_hopeless(*domain, kept).front();
            !why.empty()) {
            problem.hopeless = root.find("goal")->locate(why);
        }
        return problem;
    }

private:
    struct FirstUse {
        std::size_t index = 0;
        std::size_t line = 0;
    };

    Result<void> read_parts(const Json& root) {
        if (const Json* version = root.find("version");
            version != nullptr &&
            (version->type != Json::Type::number || version->number != format_version)) {
            return version->expected("1, which is the only version that this wits reads");
        }
        if (auto valid = root.check_keys({"goal", "actions"}, {"version", "start"}); !valid) {
            return valid;
        }
        described_.goals.push_back({"goal"});
        if (auto valid =
                read_facts(root.find("goal"), condition_of, described_.goals[0].conditions);
            !valid) {
            return valid;
        }
        const Json& actions = *root.find("actions");
        if (actions.type != Json::Type::array) {
            return actions.expected("a list");
        }
        for (const Json& action : actions.items) {
            if (auto valid = read_action(action); !valid) {
                return valid;
            }
        }
        return {};
    }

    Result<void> read_action(const Json& object) {
        if (auto valid = object.check_keys({"name"}, {"cost", "requires", "effects"}); !valid) {
            return valid;
        }
        const Json& name = *object.find("name");
        if (name.text.empty()) {
            return name.expected("a name in quotes");
        }
        if (!action_names_.insert(name.text).second) {
            return name.error("there is already an action " + in_quotes(name.text));
        }
        goap::DomainDescription::Action action{name.text};
        if (const Json* cost = object.find("cost")) {
            if (cost->type != Json::Type::number || cost->number < 0 || cost->number > 1e12) {
                return cost->expected("a cost from 0 to 1e12 for " + in_quotes(name.text) +
                                      (cost->number < 0 ? ", which cannot be negative" : ""));
            }
            action.cost = cost->number;
        }
        if (auto valid = read_facts(object.find("requires"), condition_of, action.needs); !valid) {
            return valid;
        }
        auto valid = read_facts(object.find("effects"), effect_of, action.effects);
        described_.actions.push_back(std::move(action));
        return valid;
    }

    /// Reads an object whose keys are facts, if it is there.
    template <class Item>
    Result<void> read_facts(const Json* object, Result<Item> (*convert)(const Json&),
                            std::vector<Item>& list) {
        if (object == nullptr) {
            return {};
        }
        if (object->type != Json::Type::object) {
            return object->expected("an object of facts");
        }
        for (const Json& item : object->items) {
            const Result<Item> converted = convert(item);
            if (auto valid = converted ? declare(item) : converted.error(); !valid) {
                return valid;
            }
            if constexpr (std::is_same_v<Item, goap::Condition>) {
                if (auto valid = declare_other(item, *converted); !valid) {
                    return valid;
                }
            }
            list.push_back(*converted);
        }
        if constexpr (std::is_class_v<Item>) {
            // The order of the keys must not decide between equally cheap plans.
            std::sort(list.begin(), list.end(),
                      [](const Item& a, const Item& b) { return a.fact < b.fact; });
        }
        return {};
    }

    /// A fact that another is compared with must be in `start`, or a misspelled one would be 0.
    Result<void> declare_other(const Json& item, const goap::Condition& condition) {
        if (condition.other.empty()) {
            return {};
        }
        if (start_ == nullptr || start_->find(condition.other) == nullptr) {
            return item.error("there is no fact " + in_quotes(condition.other) +
                              " in 'start' to compare with");
        }
        Json other = item;
        other.key = condition.other;
        return declare(other);
    }

    /// A fact's first use gives its type.
    Result<void> declare(const Json& item) {
        if (item.key.empty()) {
            return item.error("a fact needs a name");
        }
        const bool is_boolean = item.type == Json::Type::boolean;
        const FactType type = is_boolean ? FactType::boolean : FactType::integer;
        const auto [first, is_new] =
            facts_.try_emplace(item.key, FirstUse{described_.facts.size(), item.line});
        if (is_new) {
            described_.facts.push_back({item.key, type});
        } else if (described_.facts[first->second.index].type != type) {
            return item.expected(fmt::format("{}, as {} is on line {}",
                                             is_boolean ? "a number" : "true or false",
                                             in_quotes(item.key), first->second.line));
        }
        return {};
    }

    std::string unused_warning(const Json& item, std::size_t facts_in_use) const {
        std::vector<std::string_view> names;
        names.reserve(facts_in_use);
        for (std::size_t i = 0; i < facts_in_use; ++i) {
            names.emplace_back(described_.facts[i].name);
        }
        return item.locate("no action or goal uses this fact" +
                           detail::suggestion_for(item.key, names));
    }

    const Json* start_ = nullptr;
    goap::DomainDescription described_;
    std::map<std::string, FirstUse> facts_;
    std::set<std::string> action_names_;
};

} // namespace

Result<GoapProblem> parse_goap(std::string_view contents, std::string_view name) {
    const Result<Json> root = detail::parse_json(contents, name);
    return root ? ProblemReader().read(*root) : root.error();
}

Result<GoapProblem> load_goap(const std::string& path) {
    const Result<std::string> contents = detail::read_file(path);
    return contents ? parse_goap(*contents, path) : contents.error();
}

} // namespace wits
