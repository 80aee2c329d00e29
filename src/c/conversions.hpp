#pragma once

// The values of the C API, to and from those of C++.

#include <wits/agent/agent.hpp>
#include <wits/agent/squad.hpp>
#include <wits/c/wits.h>
#include <wits/world/world.hpp>

#include <algorithm>
#include <limits>
#include <span>

namespace wits::c {

static_assert(WITS_MAX_TAGS == TagSet::capacity);

inline glm::vec3 from_c(WitsVec3 vector) { return {vector.x, vector.y, vector.z}; }
inline WitsVec3 to_c(glm::vec3 vector) { return {vector.x, vector.y, vector.z}; }

inline EntityId from_c(WitsEntity entity) {
    return {static_cast<std::uint32_t>(entity.bits),
            static_cast<std::uint32_t>(entity.bits >> 32U)};
}

inline WitsEntity to_c(EntityId id) { return {(std::uint64_t{id.generation} << 32U) | id.index}; }

inline WitsBool to_c(std::same_as<bool> auto flag) { return flag ? 1 : 0; }

inline TagSet from_c(std::span<const WitsTag, WITS_MAX_TAGS> tags) {
    TagSet set;
    for (const WitsTag tag : tags) {
        set.insert(Tag::from_value(tag)).value();
    }
    return set;
}

inline void copy_tags(const TagSet& set, std::span<WitsTag, WITS_MAX_TAGS> tags) {
    std::transform(set.begin(), set.end(), tags.begin(), [](Tag tag) { return tag.value(); });
}

/// The C API numbers its constants as the C++ enum does. conversions.cpp asserts that.
template <class Enum>
    requires std::is_enum_v<Enum>
std::int32_t to_c(Enum value) {
    return static_cast<std::int32_t>(value);
}

/// `complaint` is the error for a number that is no enumerator.
template <class Enum>
Result<Enum> enum_from_c(std::int32_t number, const char* complaint) {
    if (number < 0 || number > to_c(last_enumerator(Enum{}))) {
        return detail::invalid(complaint);
    }
    return static_cast<Enum>(number);
}

/// For a field whose 0 stands for its default.
template <class Number>
Number or_default(Number given, std::type_identity_t<Number> fallback) {
    return given != 0 ? given : fallback;
}

/// Whether the conversion is defined. It is not for NaN.
template <class Number>
bool fits_in(double value) {
    return value >= static_cast<double>(std::numeric_limits<Number>::lowest()) &&
           value <= static_cast<double>(std::numeric_limits<Number>::max());
}

inline bool has_direction(WitsVec3 facing) {
    return facing.x != 0 || facing.y != 0 || facing.z != 0;
}

/// An error if it is null, NaN or beyond 1e12.
Result<glm::vec3> read_point(const WitsVec3* point);

/// An error if it is null, or names a side that does not exist.
Result<Filter> read_filter(const char* text);

Result<Entity> read_body(const WitsBody* body, std::size_t size);
Result<Sound> read_sound(const WitsSound* sound, std::size_t size);
Result<Event> from_c(const WitsEvent& event);
OffMeshLink from_c(const WitsLink& link);
Claim from_c(const WitsClaim& claim);

WitsBody to_c(const Entity& entity);
WitsLink to_c(const Link& link);
WitsTrack to_c(const Track& track);
WitsFocus to_c(const Focus& focus);
WitsHeard to_c(const HeardSound& sound);
WitsFelt to_c(const FeltStimulus& stimulus);
WitsProbe to_c(const MemoryProbe& probe);
WitsObject to_c(const RememberedObject& object);
WitsChange to_c(const Change& change);
WitsTicket to_c(const ClaimTicket& ticket);
WitsMember to_c(const SquadMember& member);
WitsEvent to_c(const Event& event, const World& world, const Agent& agent);

/// It is 0 if neither the world nor the observer's tracks have the subject.
std::uint64_t host_id_of(const World& world, const Agent& observer, EntityId subject);

} // namespace wits::c
