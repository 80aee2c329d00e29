#include <wits/sense/look.hpp>

#include <wits/core/detail/time.hpp>
#include <wits/sense/detail/budgeted_sight.hpp>

#include "sense/eye.hpp"
#include "sense/nearest.hpp"
#include "sense/quick_look.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <utility>

namespace wits {
namespace {

using detail::Eye;
using detail::Nearest;
using detail::Scratch;

/// Calls `visit(sighting, glimpse)` for each entity that only a ray can still hide.
template <class Visit>
void for_each_glimpse(const Eye& eye, EntityId observer, Visit visit) {
    const WorldView& view = eye.world().view();
    Eye::Glimpse found;
    view.for_each_within(eye.position(),
                         eye.sight().range * 1.0001F + detail::inside(view).tallest() / 2,
                         [&](EntityId id, const Entity& entity) {
                             if (id == observer || !eye.notices(entity)) {
                                 return;
                             }
                             eye.glimpse(entity, found);
                             if (found.count > 0) {
                                 visit(Sighting{id, &entity, found.distance, found.clarity}, found);
                             }
                         });
}

} // namespace

std::span<Sighting> look(const World& world, EntityId observer, const Sight& sight,
                         std::span<Sighting> room, std::size_t* rays) {
    const Entity* self = world.view().find(observer);
    if (self == nullptr || room.empty() || !sight.validate()) {
        return {};
    }
    const Eye eye(world, *self, sight, rays);
    Nearest nearest(room);
    if (sight.samples == 1 && !detail::inside(world).asks_host_for_rays()) {
        detail::look_quickly(eye, observer, nearest);
        return nearest.kept();
    }
    for_each_glimpse(eye, observer, [&](Sighting sighting, const Eye::Glimpse& found) {
        if (nearest.would_keep(sighting)) {
            sighting.clarity *= eye.exposure(found, sighting.entity->host_id);
            if (sighting.clarity > 0) {
                nearest.add(sighting);
            }
        }
    });
    return nearest.kept();
}

namespace detail {

BudgetedSight::BudgetedSight(std::size_t capacity, std::pmr::memory_resource* memory)
    : lines_(memory), capacity_(capacity) {
    lines_.reserve(capacity);
}

std::span<Sighting> BudgetedSight::look(const World& world, EntityId observer, const Sight& sight,
                                        double now, std::span<Sighting> room, std::size_t* rays) {
    const Entity* self = world.view().find(observer);
    if (self == nullptr || room.empty() || !sight.validate()) {
        return {};
    }
    const Eye eye(world, *self, sight, rays);
    constexpr std::size_t most = 256;
    Scratch<Sighting, most> storage;
    Nearest in_cone(storage.first(most));
    for_each_glimpse(eye, observer, [&](const Sighting& each, const Eye::Glimpse& /*found*/) {
        in_cone.add(each);
    });
    const std::span<Sighting> targets = in_cone.kept();
    std::sort(targets.begin(), targets.end(), [&](const Sighting& a, const Sighting& b) {
        return a.id.index - next_turn_ < b.id.index - next_turn_; // It wraps around.
    });

    auto rays_left = static_cast<std::uint32_t>(std::min<std::size_t>(sight.rays, UINT32_MAX));
    bool ran_short = false;
    next_turn_ = 0;
    Scratch<Line, most> lines;
    std::size_t line_count = 0;
    Nearest nearest(room);
    for (Sighting target : targets) {
        const auto known = std::find_if(lines_.begin(), lines_.end(),
                                        [&](const Line& line) { return line.id == target.id; });
        Line line = known != lines_.end() ? *known : Line{target.id};
        if (known == lines_.end() || detail::has_elapsed(line.time, now, sight.reuse)) {
            if (rays_left >= sight.samples) {
                Eye::Glimpse found;
                eye.glimpse(*target.entity, found);
                rays_left -= found.count;
                line = {target.id, eye.exposure(found, target.entity->host_id), now};
            } else if (!std::exchange(ran_short, true)) {
                next_turn_ = target.id.index;
            }
        }
        target.clarity *= line.exposure;
        if (target.clarity > 0) {
            lines[line_count++] = line;
            nearest.add(target);
        }
    }

    lines_.clear();
    for (const Sighting& seen : nearest.kept().first(std::min(nearest.kept().size(), capacity_))) {
        const std::span<Line> all = lines.first(line_count);
        lines_.push_back(*std::find_if(all.begin(), all.end(),
                                       [&](const Line& line) { return line.id == seen.id; }));
    }
    return nearest.kept();
}

void BudgetedSight::fields(Archive& archive) { archive(lines_, next_turn_); }

} // namespace detail
} // namespace wits
