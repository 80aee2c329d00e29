#include <wits/sense/look.hpp>

#include "sense/looking.hpp"
#include "sense/quick_look.hpp"

namespace wits {
namespace detail {
namespace {

std::span<Sighting> look_into(Nearest nearest, const Eye& eye, EntityId observer) {
    if (eye.sight().samples <= 1 && !inside(eye.world()).asks_host_for_rays()) {
        look_quickly(eye, observer, nearest);
    } else {
        for_each_in_range(eye, observer, [&](EntityId id, const Entity& entity) {
            look_at_one(eye, id, entity, nearest);
        });
    }
    return nearest.kept();
}

} // namespace

void look_at_one(const Eye& eye, EntityId id, const Entity& target, Nearest& nearest) {
    if (!eye.notices(target)) {
        return;
    }
    Eye::Glimpse found;
    eye.glimpse(target, found);
    Sighting sighting{id, &target, found.distance, found.clarity};
    if (found.count > 0 && nearest.would_keep(sighting)) {
        sighting.clarity *= eye.exposure(found, target.host_id);
        if (sighting.clarity > 0) {
            nearest.add(sighting);
        }
    }
}

void look_at_all(const Eye& eye, EntityId observer, std::pmr::vector<Sighting>& seen) {
    look_into(Nearest(seen), eye, observer);
}

} // namespace detail

std::span<Sighting> look(const World& world, EntityId observer, const Sight& sight,
                         std::span<Sighting> room, std::size_t* rays) {
    const Entity* self = world.view().find(observer);
    if (self == nullptr || room.empty() || !sight.validate()) {
        return {};
    }
    return detail::look_into(detail::Nearest(room), {world, *self, sight, rays}, observer);
}

} // namespace wits
