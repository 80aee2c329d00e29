#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>

#include <cstddef>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

namespace wits {
class Sensing;
}

namespace wits::detail {

/// A sense with its type erased. All agents of an archetype share it, and each passes its own
/// state.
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

/// The `State` that a sense declares, or else NoState.
template <class T>
struct StateOfSense : std::type_identity<NoState> {};
template <class T>
    requires requires { typename T::State; }
struct StateOfSense<T> : std::type_identity<typename T::State> {};

/// A SenseBase from the game's struct.
template <class T>
class CustomSense final : public SenseBase {
public:
    CustomSense(std::string sense_name, T sense, float seconds)
        : SenseBase(std::move(sense_name), seconds, sizeof(State)), sense_(std::move(sense)) {}

private:
    using State = typename StateOfSense<T>::type;
    static_assert(std::is_trivially_copyable_v<State>, "a sense's State must be plain data");
    static_assert(alignof(State) <= max_state_alignment, "a State is aligned to at most 16 bytes");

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
        inside(archive).unbounded(state_at(state));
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

} // namespace wits::detail
