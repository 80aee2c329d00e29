#pragma once

#include <wits/world/view.hpp>

#include <cstddef>
#include <span>

namespace wits::detail {

/// The tables and lists behind a WorldView, for the senses and the publish.
class InsideView {
public:
    explicit InsideView(const WorldView& view) : view_(view) {}

    std::span<const EntitySlot> slots() const { return view_.slots_; }
    std::size_t slot_capacity() const { return view_.slots_.capacity(); }

    /// Its extras are the height of each one's middle, and one less its camouflage.
    const SpatialIndex& index() const { return view_.index_; }

    // The entities that have a hum, that have a holder, and that are solid, by the index of their
    // ids.
    std::span<const EntityId> humming() const { return view_.humming_; }
    std::span<const EntityId> held() const { return view_.held_; }
    std::span<const EntityId> solids() const { return view_.solids_; }
    float tallest() const { return view_.tallest_; }

private:
    const WorldView& view_;
};

inline InsideView inside(const WorldView& view) { return InsideView(view); }

} // namespace wits::detail
