#include "sense/budgeted_sight.hpp"

#include <wits/core/detail/time.hpp>

#include "core/id_lookup.hpp"
#include "sense/looking.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {

void BudgetedSight::look(const Eye& eye, EntityId observer, double now,
                         std::pmr::vector<Sighting>& seen) {
    const Sight& sight = eye.sight();
    Eye::Glimpse found;
    Sightings targets(memory_of(lines_));
    for_each_in_range(eye, observer, [&](EntityId id, const Entity& entity) {
        if (eye.notices(entity)) {
            eye.glimpse(entity, found);
            if (found.count > 0) {
                targets.push_back({id, &entity, found.distance, found.clarity});
            }
        }
    });
    std::sort(targets.begin(), targets.end(), [&](const Sighting& a, const Sighting& b) {
        return a.id.index - next_turn_ < b.id.index - next_turn_; // It wraps around.
    });

    ScratchList<Line, 128> known(memory_of(lines_));
    known.assign(lines_.begin(), lines_.end());
    const IdLookup places(known, [](const Line& line) { return line.id; }, memory_of(lines_));
    lines_.clear();
    next_turn_ = 0;
    const auto budget = static_cast<std::uint32_t>(std::min<std::size_t>(sight.rays, UINT32_MAX));
    std::uint32_t rays_left = budget;
    bool ran_short = false;
    Nearest nearest(seen);
    for (Sighting target : targets) {
        const std::size_t place = places.find(target.id);
        Line line = place != IdLookup::absent ? known[place] : Line{target.id};
        if (place == IdLookup::absent || has_elapsed(line.time, now, sight.reuse)) {
            eye.glimpse(*target.entity, found);
            if (rays_left >= std::min(found.most_rays(), budget)) {
                line = {target.id, eye.exposure(found, target.entity->host_id, rays_left), now};
            } else if (!std::exchange(ran_short, true)) {
                next_turn_ = target.id.index;
            }
        }
        target.clarity *= line.exposure;
        if (target.clarity > 0) {
            lines_.push_back(line);
            nearest.add(target);
        }
    }
    nearest.kept();
    shrink_if_sparse(lines_);
}

void BudgetedSight::fields(Archive& archive) { archive(lines_, next_turn_); }

} // namespace wits::detail
