#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/sense/clue.hpp>
#include <wits/world/world.hpp>

#include <cstddef>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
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

    /// The agent keeps the strongest clue of each use, until the next use.
    virtual Result<void> report(const Clue& clue) = 0;

    /// Gives the agent a track of an entity, which is not thereby in sight. Pass a changed copy to
    /// tell it less than the truth.
    virtual Result<void> detect(EntityId id, const Entity& entity) = 0;

protected:
    ~Sensing() = default;
};

namespace detail {

class SenseBase {
public:
    SenseBase(std::string sense_name, float seconds, std::size_t size)
        : name(std::move(sense_name)), tag(name), interval(seconds), state_size(size) {}
    SenseBase(const SenseBase&) = delete;
    SenseBase& operator=(const SenseBase&) = delete;
    virtual ~SenseBase() = default;

    virtual Result<void> validate() const = 0;
    virtual void reset(std::byte* state) const = 0;
    virtual void archive(Archive& archive, std::byte* state) const = 0;
    virtual void sense(Sensing& sensing, std::byte* state) const = 0;

    const std::string name;
    const Tag tag;
    const float interval;
    const std::size_t state_size;
};

struct NoState {};

template <class T>
struct StateOfSense : std::type_identity<NoState> {};
template <class T>
    requires requires { typename T::State; }
struct StateOfSense<T> : std::type_identity<typename T::State> {};

template <class T>
class CustomSense final : public SenseBase {
public:
    CustomSense(std::string sense_name, T sense, float seconds)
        : SenseBase(std::move(sense_name), seconds, sizeof(State)), sense_(std::move(sense)) {}

private:
    using State = typename StateOfSense<T>::type;
    static_assert(std::is_trivially_copyable_v<State>, "a sense's State must be plain data");
    static_assert(alignof(State) <= alignof(std::max_align_t), "a State is over-aligned");

    static State& state_at(std::byte* place) {
        return *std::launder(reinterpret_cast<State*>(place));
    }

    Result<void> validate() const override {
        if constexpr (requires { sense_.validate(); }) {
            return sense_.validate();
        } else {
            return {};
        }
    }

    void reset(std::byte* state) const override { ::new (state) State{}; }
    void archive(Archive& archive, std::byte* state) const override {
        archive.unbounded(state_at(state));
    }

    void sense(Sensing& sensing, [[maybe_unused]] std::byte* state) const override {
        if constexpr (std::is_same_v<State, NoState>) {
            sense_.sense(sensing);
        } else {
            sense_.sense(sensing, state_at(state));
        }
    }

    T sense_;
};

} // namespace detail

/// A sense from a struct with `void sense(Sensing&) const`. If the struct declares a `State`, which
/// is plain data with `fields`, each agent has one, and gets it as a second parameter. It may also
/// have `Result<void> validate() const`. `interval` is the seconds between uses; 0 is every update.
template <class T>
Sense make_sense(std::string name, T sense, float interval = 0) {
    return Sense(std::make_shared<const detail::CustomSense<T>>(std::move(name), std::move(sense),
                                                                interval));
}

} // namespace wits
