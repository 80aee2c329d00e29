#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/core/archive.hpp>
#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/id.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <vector>

namespace wits {

namespace detail {
class Snapshots;
}

/// The whole state of a Simulation at one moment, for rollback, rewinding and replays. It refers to
/// archetypes and host pointers, so it belongs to the running program and is not a save file. Any
/// number of threads may read it at once.
class Snapshot {
public:
    explicit Snapshot(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : state_(memory), host_state_(memory), level_(memory), agents_(memory), spawns_(memory),
          reloaded_(memory) {}

    bool empty() const { return state_.empty(); }

    /// Without the level, which snapshots share.
    std::size_t size_bytes() const { return state_.size() + host_state_.size(); }

private:
    friend class detail::Snapshots;

    /// What bytes cannot hold.
    struct Links {
        EntityId id;
        Archetype archetype;
        void* host;
    };

    Bytes state_;
    Bytes host_state_;
    std::pmr::vector<std::shared_ptr<const void>> level_; ///< Other snapshots may share these.
    std::pmr::vector<Links> agents_;
    std::pmr::vector<Links> spawns_;       ///< Those waiting in outboxes, in order.
    std::pmr::vector<Archetype> reloaded_; ///< What tasks spawn in place of their namesakes.
    std::uint64_t settings_hash_ = 0;
};

/// Refers to an object of the host's that has `void fields(wits::Archive&)`, so that it is saved,
/// restored and hashed together with a Simulation. Pass the object itself; it converts.
class HostState {
public:
    HostState() = default;

    template <class T>
        requires(!std::is_same_v<std::remove_const_t<T>, HostState>)
    HostState(T& object)
        : object_(const_cast<std::remove_const_t<T>*>(&object)), is_const_(std::is_const_v<T>),
          visit_([](void* erased, Archive& archive) {
              detail::inside(archive).unbounded(*static_cast<std::remove_const_t<T>*>(erased));
          }) {}

    void fields(Archive& archive) {
        WITS_ASSERT(!is_const_ || !archive.is_reading(), "a const object cannot be restored");
        if (visit_ != nullptr) {
            visit_(object_, archive);
        }
    }

private:
    void* object_ = nullptr;
    bool is_const_ = false;
    void (*visit_)(void*, Archive&) = nullptr;
};

} // namespace wits
