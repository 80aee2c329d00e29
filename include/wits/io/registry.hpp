#pragma once

#include <wits/core/detail/inside.hpp>
#include <wits/io/parameters.hpp>
#include <wits/tactics/query.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace wits {

namespace detail {
struct Vocabulary;
}

/// The names that archetype files may use. The stock ones are there from the start, and one of the
/// game's replaces a stock one. A mistake, such as a repeated name, is the error of the next load.
/// A copy can be extended. Loaded archetypes do not refer to it. Any number of threads may read it
/// at once.
class Registry {
public:
    /// Is called while a file loads, once for each place that uses the name.
    template <class Made>
    using Maker = std::function<Made(Parameters&)>;

    using Targets = std::function<void(const AgentContext&, TargetList&)>;
    using Predictor = decltype(Prediction::predictor);

    Registry();
    // With no move operations, a Registry is never empty.
    Registry(const Registry&) = default;
    Registry& operator=(const Registry&) = default;
    ~Registry() = default;

    /// An action, a decorator or a whole decider, under its own name.
    Registry& add(const AgentTask& task);
    Registry& add_task(std::string name, Maker<AgentTask> make);

    /// A consideration for expressions. One that gives a bool is a condition, and also a task.
    Registry& add(const AgentInput& input);
    Registry& add_input(std::string name, Maker<AgentInput> make);

    Registry& add_sense(std::string name, Maker<Sense> make);
    Registry& add_predictor(std::string name, Maker<Predictor> make);

    /// For position queries.
    Registry& add_generator(std::string name, Maker<PositionGenerator> make);
    Registry& add_test(std::string name, Maker<PositionTest> make);

    /// For the `for_each` of a utility option.
    Registry& add_targets(std::string name, Maker<Targets> make);

    /// A type for blackboard values, which start as `T{}`.
    template <class T>
    Registry& add_type(std::string name) {
        const auto declare = [](BlackboardLayout& layout, std::string_view key) {
            layout.add<T>(key);
        };
        return add_type(std::move(name), detail::type_signature<T>(), declare);
    }

    /// A JSON Schema of the files that load with these names, for editors and for `wits check`.
    std::string schema() const;

    /// For tools that cannot link the game: the names in the game's schema, with the same
    /// parameters, as tasks that fail and inputs that are zero. `name` is for error messages.
    static Result<Registry> from_schema(std::string_view schema, std::string_view name = "schema");

private:
    friend struct detail::Insider;

    const detail::Vocabulary& contents() const { return *vocabulary_; }

    Registry& add_type(std::string name, std::uint32_t signature,
                       void (*declare)(BlackboardLayout&, std::string_view));
    detail::Vocabulary& own_vocabulary();

    std::shared_ptr<detail::Vocabulary> vocabulary_; ///< Shared with copies until it is changed.
};

} // namespace wits
