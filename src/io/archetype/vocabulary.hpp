#pragma once

#include <wits/decide/curve.hpp>
#include <wits/decide/detail/option_description.hpp>
#include <wits/io/registry.hpp>
#include <wits/tactics/query.hpp>

#include <array>
#include <map>
#include <variant>

namespace wits::detail {

class Form;

/// The kinds of thing that a file picks by name. They are in the order of Made's alternatives.
enum class Category : std::uint8_t {
    task,
    input,
    sense,
    targets,
    predictor,
    curve,
    generator,
    test
};

inline constexpr std::array<std::string_view, 8> category_names{
    "task", "input", "sense", "targets", "predictor", "curve", "generator", "test"};

inline std::string_view name_of(Category category) {
    return category_names.at(static_cast<std::size_t>(category));
}

using TargetSourcePointer = std::shared_ptr<const TargetSource>;
using Made = std::variant<AgentTask, AgentInput, Sense, TargetSourcePointer, Registry::Predictor,
                          Curve, PositionGenerator, PositionTest>;

/// A harmless value, for after a mistake and for while a schema is written.
Made blank(Category category);
AgentTask blank_task();
AgentInput constant_input(double value, bool is_boolean = false, bool takes_target = false);

struct Word {
    std::function<Made(Form&)> make;
    std::string_view summary{}; ///< Only a stock word has one.

    bool is_stock() const { return !summary.empty(); }
};

using Words = std::map<std::string, Word, std::less<>>;

/// A type of blackboard value.
struct ValueType {
    using Setter = std::function<bool(AgentContext&, double)>;

    std::uint32_t signature = 0;
    std::function<void(BlackboardLayout&, std::string_view key, Form&)> declare{};
    bool is_stock = false;

    // Null unless it is a number or a bool.
    AgentInput (*getter)(const BlackboardLayout&, const std::string& key) = nullptr;
    Setter (*setter)(const BlackboardLayout&, const std::string& key) = nullptr;
};

/// The body of a Registry.
struct Vocabulary {
    const Words& of(Category category) const {
        return words.at(static_cast<std::size_t>(category));
    }

    /// Adds stock words of one category.
    struct Stock {
        Words& words;
        void operator()(const char* name, const char* summary, Made (*make)(Form&)) const;
    };

    Stock stock(Category category) { return {words.at(static_cast<std::size_t>(category))}; }
    void add(Category category, std::string name, std::function<Made(Form&)> make);
    void add_type(std::string name, ValueType type);

    /// Empty if none is registered.
    std::string_view name_of_type(std::uint32_t signature) const;

    std::array<Words, category_names.size()> words;
    std::map<std::string, ValueType, std::less<>> types;
    std::string mistake;
};

// Each is in the file of its name.
void add_stock_types(Vocabulary& vocabulary);
void add_stock_tasks(Vocabulary& vocabulary);
void add_stock_inputs(Vocabulary& vocabulary);
void add_stock_trees(Vocabulary& vocabulary);
void add_stock_machines(Vocabulary& vocabulary);
void add_stock_utility(Vocabulary& vocabulary);
void add_stock_planners(Vocabulary& vocabulary);
void add_stock_senses(Vocabulary& vocabulary);
void add_stock_stations(Vocabulary& vocabulary);
void add_stock_tactics(Vocabulary& vocabulary);

/// From the keys "curve", "over" and "onto". It is in stock_utility.cpp.
Curve read_curve(Form& form);

} // namespace wits::detail
