#include <wits/sense/look.hpp>

#include "sense/looking.hpp"
#include "sense/quick_look.hpp"
#include "sense/throng_look.hpp"

namespace wits {
namespace detail {
namespace {

bool can_look_quickly(const Eye& eye) {
    return eye.sight().samples <= 1 && !inside(eye.world()).asks_host_for_rays();
}

std::span<Sighting> look_into(Nearest nearest, const Eye& eye, EntityId observer) {
    if (can_look_quickly(eye)) {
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

bool look_at_all(const Eye& eye, EntityId observer, std::size_t enough,
                 std::pmr::vector<Sighting>& seen) {
    const InsideView view = inside(eye.world().view());
    if (view.index().clusters().empty()) {
        look_into(Nearest(seen), eye, observer);
        return false;
    }
    Nearest nearest(seen);
    const auto look_at_run = [&](std::uint32_t first, std::uint32_t end) {
        const std::size_t before = seen.size();
        if (can_look_quickly(eye)) {
            look_quickly(eye, observer, nearest, first, end);
        }
        for (std::uint32_t place = first; place < end && !can_look_quickly(eye); ++place) {
            if (const EntityId id = view.index().ids()[place]; id != observer) {
                look_at_one(eye, id, view.slots()[id.index].entity, nearest);
            }
        }
        return seen.size() - before;
    };
    const bool has_left_out = look_through_throngs(eye, enough, memory_of(seen), look_at_run);
    nearest.kept();
    return has_left_out;
}

void look_also_at(const Eye& eye, EntityId id, std::pmr::vector<Sighting>& seen) {
    const Entity* target = eye.world().view().find(id);
    const auto is_it = [&](const Sighting& each) { return each.id == id; };
    if (target != nullptr && std::none_of(seen.begin(), seen.end(), is_it)) {
        Nearest nearest(seen);
        look_at_one(eye, id, *target, nearest);
        nearest.kept();
    }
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
