#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/inside_archive.hpp>

#include <compare>
#include <cstdint>

namespace wits {

/// Names one entity for as long as it lives. Its slot may be reused, but never with the same
/// generation, so a stale id is harmless. The default id names nothing.
struct EntityId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    friend auto operator<=>(const EntityId&, const EntityId&) = default;

    void fields(Archive& archive) {
        archive(index, generation);
        if (detail::inside(archive).translator() != nullptr && generation != 0) {
            detail::inside(archive).translator()->entity(index, generation);
        }
    }
};

/// @cond
template <>
inline constexpr detail::StoredType detail::record_type<EntityId> = detail::StoredType::entity_id;
/// @endcond

} // namespace wits
