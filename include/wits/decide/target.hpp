#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/id.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace wits {

/// What a utility option or a GOAP action is aimed at: an entity, or a whole number of the game's
/// own choosing.
class Target {
public:
    Target() = default;
    Target(EntityId id) : value_(std::uint64_t{id.generation} << 32U | id.index) {}
    template <std::integral Number>
    Target(Number index) : value_(static_cast<std::uint64_t>(index)) {}

    EntityId entity() const {
        return {static_cast<std::uint32_t>(value_), static_cast<std::uint32_t>(value_ >> 32U)};
    }
    std::size_t index() const { return static_cast<std::size_t>(value_); }

    friend bool operator==(const Target&, const Target&) = default;

    void fields(Archive& archive) {
        archive(value_);
        if (detail::IdTranslator* ids = detail::inside(archive).translator();
            ids != nullptr && entity()) {
            EntityId id = entity();
            ids->possible_entity(id.index, id.generation);
            if (archive.is_reading()) {
                *this = id;
            }
        }
    }

private:
    std::uint64_t value_ = 0;
};

/// @cond
template <>
inline constexpr detail::StoredType detail::record_type<Target> = detail::StoredType::target;
/// @endcond

/// Takes the targets of an option or an action, one at a time.
class TargetList {
public:
    virtual void add(Target target) = 0;

    /// For a GOAP action, this target costs so much more. A utility option takes no notice of that.
    virtual void add_with_cost(Target target, float /*cost*/) { add(target); }

protected:
    ~TargetList() = default;
};

} // namespace wits
