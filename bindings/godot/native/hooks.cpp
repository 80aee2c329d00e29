// What the simulation asks of the engine.

#include "bridge.hpp"

#include <algorithm>
#include <cmath>

namespace wits::godot {
namespace {

/// The member that a ray hits first, which is 0 for scenery. It is empty if the ray is clear.
std::optional<MemberId> first_hit(const Bridge& bridge, const Variant& space, glm::vec3 from,
                                  glm::vec3 to) {
    // A ray to a point on a floor or a wall must not hit that surface.
    const glm::vec3 margin = (to - from) / 2000.0F;
    bridge.ray_query.call<"set_from">(bridge.vector(to_wits(from + margin)));
    bridge.ray_query.call<"set_to">(bridge.vector(to_wits(to - margin)));
    const Variant hit = space.call<"intersect_ray">(bridge.ray_query);
    if (!hit.flag()) {
        return std::nullopt;
    }
    const auto found = bridge.member_of_object.find(hit["collider"].object_id());
    return found != bridge.member_of_object.end() ? found->second : 0;
}

} // namespace

/// The query leaves out all characters. A prop is in the way unless it is at an end of the ray.
std::int32_t is_blocked(void* user, const WitsRay* ray) {
    const Bridge& bridge = *static_cast<const Bridge*>(user);
    const Variant space = Variant::object(bridge.space);
    const glm::vec3 from = from_wits(ray->from);
    const glm::vec3 to = from_wits(ray->to);
    if (space.is_nil() || from == to) {
        return 0;
    }
    const auto is_end = [](MemberId hit, std::uint64_t end) {
        return hit != 0 && std::cmp_equal(hit, end);
    };
    std::optional<MemberId> hit = first_hit(bridge, space, from, to);
    if (hit && is_end(*hit, ray->from_host_id)) {
        hit = first_hit(bridge, space, to, from);
    }
    return hit && !is_end(*hit, ray->from_host_id) && !is_end(*hit, ray->to_host_id) ? 1 : 0;
}

float light_at(void* user, const WitsVec3* point) {
    const Bridge& bridge = *static_cast<const Bridge*>(user);
    if (bridge.light_at.is_nil()) {
        return bridge.light;
    }
    const Variant light = bridge.light_at.call<"call">(bridge.vector(*point));
    return light.is_nil() || std::isnan(light.real()) ? bridge.light
                                                      : std::clamp(light.real(), 0.0F, 1.0F);
}

const char* read_file(void* user, const char* path, std::size_t* size) {
    Bridge& bridge = *static_cast<Bridge*>(user);
    bridge.file = bridge.read_file.call<"call">(path);
    if (bridge.file.is_nil()) {
        return nullptr;
    }
    const std::span<const std::byte> bytes = bridge.file.as_bytes();
    *size = bytes.size();
    return bytes.empty() ? "" : reinterpret_cast<const char*>(bytes.data());
}

} // namespace wits::godot
