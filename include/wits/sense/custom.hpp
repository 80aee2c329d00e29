#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/sense/clue.hpp>
#include <wits/sense/detail/custom_sense.hpp>
#include <wits/world/world.hpp>

#include <memory>
#include <string>
#include <utility>

namespace wits {

/// One use of a sense by one agent. It is valid only during the call, which may be on any thread.
class Sensing {
public:
    /// Read its view(), which is frozen, and not the latest values.
    virtual const World& world() const = 0;
    virtual EntityId id() const = 0;
    virtual const Entity& body() const = 0;
    virtual double now() const = 0; ///< On the agent's clock.
    virtual Random& random() = 0;

    /// As World::is_blocked(), but the ray counts toward Budgets::rays.
    virtual bool is_blocked(const Ray& ray) = 0;

    /// The agent keeps the strongest clue of each use, until the next use.
    virtual Result<void> report(const Clue& clue) = 0;

    /// Gives the agent a track of an entity, which is not thereby in sight. Pass a changed copy to
    /// tell it less than the truth.
    virtual Result<void> detect(EntityId id, const Entity& entity) = 0;

protected:
    ~Sensing() = default;
};

/// A struct that can be a sense, as make_sense() describes it.
template <class T>
concept SenseStruct =
    requires(const T& sense, Sensing& sensing, typename T::State& state) {
        sense.sense(sensing, state);
    } || (!requires { typename T::State; } && requires(const T& sense, Sensing& sensing) { sense.sense(sensing); });

/// A sense from a struct with `void sense(Sensing&) const`. If the struct declares a `State`, which
/// is plain data with `fields`, each agent has one, and gets it as a second parameter. It may also
/// have `Result<void> validate() const`. `interval` is the seconds between uses; 0 is every update.
template <class T>
Sense make_sense(std::string name, T sense, float interval = 0) {
    constexpr bool fits = SenseStruct<T>;
    static_assert(fits, "a sense is a struct with `void sense(wits::Sensing&) const`, which also "
                        "takes a `State&` if it declares a State");
    if constexpr (fits) {
        return Sense(std::make_shared<const detail::CustomSense<T>>(std::move(name),
                                                                    std::move(sense), interval));
    } else {
        return Sense(nullptr);
    }
}

} // namespace wits
