#pragma once

#include "agent/allocators.hpp"
#include "agent/faculties/faculty_list.hpp"

#include <array>
#include <cstddef>
#include <memory_resource>
#include <utility>

namespace wits::detail {

/// Where one simulation keeps the faculties' States. Those of one faculty lie side by side, so that
/// a step over many agents touches few pages of memory.
class StateSlabs {
public:
    explicit StateSlabs(std::pmr::memory_resource* upstream)
        : StateSlabs(upstream, std::make_index_sequence<faculty_slots>()) {}

    Slab& of(std::size_t slot) { return slabs_[slot]; }

private:
    template <std::size_t... Slot>
    StateSlabs(std::pmr::memory_resource* upstream, std::index_sequence<Slot...> /*slots*/)
        : slabs_{(static_cast<void>(Slot), Slab(upstream))...} {}

    std::array<Slab, faculty_slots> slabs_;
};

/// One agent's State for each of its faculties. It finds one with no search, and knows none of
/// their types.
class FacultyStates {
public:
    explicit FacultyStates(StateSlabs& slabs) : slabs_(slabs) {}
    FacultyStates(const FacultyStates&) = delete;
    FacultyStates& operator=(const FacultyStates&) = delete;

    /// Backward, since a State may refer to those of earlier faculties.
    ~FacultyStates() {
        for (std::size_t slot = boxes_.size(); slot-- > 0;) {
            if (boxes_[slot] != nullptr) {
                boxes_[slot]->destroy(&slabs_.of(slot));
            }
        }
    }

    template <class F, class... Arguments>
    typename F::State& add(Arguments&&... arguments) {
        auto* box = std::pmr::polymorphic_allocator<>(&slabs_.of(F::slot))
                        .new_object<BoxOf<typename F::State>>(
                            std::in_place, std::forward<Arguments>(arguments)...);
        boxes_[F::slot] = box;
        return box->state;
    }

    /// For a faculty that has added its State.
    template <class F>
    typename F::State& get() const {
        return static_cast<BoxOf<typename F::State>*>(boxes_[F::slot])->state;
    }

    /// Null if the faculty has added none.
    template <class F>
    typename F::State* find() const {
        return boxes_[F::slot] != nullptr ? &get<F>() : nullptr;
    }

private:
    struct Box {
        virtual void destroy(std::pmr::memory_resource* memory) = 0;

    protected:
        ~Box() = default;
    };

    template <class State>
    struct BoxOf final : Box {
        template <class... Arguments>
        explicit BoxOf(std::in_place_t /*tag*/, Arguments&&... arguments)
            : state(std::forward<Arguments>(arguments)...) {}

        void destroy(std::pmr::memory_resource* memory) override {
            std::pmr::polymorphic_allocator<>(memory).delete_object(this);
        }

        State state;
    };

    std::array<Box*, faculty_slots> boxes_{};
    StateSlabs& slabs_;
};

} // namespace wits::detail
