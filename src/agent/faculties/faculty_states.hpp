#pragma once

#include "agent/allocators.hpp"
#include "agent/faculties/faculty_list.hpp"

#include <array>
#include <cstddef>
#include <memory_resource>
#include <utility>

namespace wits::detail {

/// One agent's State for each of its faculties. It finds one with no search, and knows none of
/// their types.
class FacultyStates {
public:
    explicit FacultyStates(Arena& memory) : memory_(memory) {}
    FacultyStates(const FacultyStates&) = delete;
    FacultyStates& operator=(const FacultyStates&) = delete;

    /// Backward, since a State may refer to those of earlier faculties.
    ~FacultyStates() {
        for (std::size_t slot = boxes_.size(); slot-- > 0;) {
            if (boxes_[slot] != nullptr) {
                boxes_[slot]->destroy(&memory_);
            }
        }
    }

    template <class F, class... Arguments>
    typename F::State& add(Arguments&&... arguments) {
        auto* box =
            std::pmr::polymorphic_allocator<>(&memory_).new_object<BoxOf<typename F::State>>(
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
    Arena& memory_;
};

} // namespace wits::detail
