#include <wits/memory/belief.hpp>

#include "sense/eye.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace wits {
namespace {

using detail::FloorLattice;
using detail::LatticeSpot;

constexpr std::size_t heading_count = FloorLattice::headings.size();
constexpr std::size_t stopped = heading_count;

/// How readily it takes each way, by quarter turns from its heading.
constexpr std::array<float, 4> turn_weights{1, 0.3F, 0.01F, 0.3F};

/// Steps go along the axes, so a diagonal course needs more of them.
constexpr float steps_a_cell = 1.25F;
constexpr int most_steps_at_once = 64;
constexpr float negligible = 1e-9F;
constexpr std::uint16_t unmeasured = UINT16_MAX;

template <class Chances>
float sum_of(const Chances& chances) {
    return std::accumulate(chances.begin(), chances.end(), 0.0F);
}

/// Twice as far as GridSettings::cell_at() goes.
bool is_in_range(Cell cell) {
    const auto is_near = [](int place) { return place > -(1 << 25) && place < 1 << 25; };
    return is_near(cell.x) && is_near(cell.y);
}

/// The navmesh, or else the grid, even if the game's own pathfinder gives the paths.
const detail::WalkableSpace* space_to_search(const World& world) {
    return detail::inside(world).level().space_for(1);
}

detail::Place floor_of(const Observer& observer, const detail::Traveler& target) {
    return space_to_search(observer.world)
        ->floor_under(observer.world.view().find(observer.id)->position, target, {});
}

} // namespace

BeliefMap::BeliefMap(const Belief& settings, std::pmr::memory_resource* memory)
    : settings_(settings), floor_{std::pmr::vector<LatticeSpot>(memory)}, chances_(memory),
      next_(memory), buckets_(memory), distances_(memory), from_goals_(memory), queue_(memory) {
    settings.validate().value();
    const std::size_t count = std::size_t{settings.side} * settings.side;
    floor_.spots.resize(count);
    chances_.resize(count);
    next_.resize(count);
    buckets_.resize(std::bit_floor(count));
    distances_.resize(count);
    from_goals_.resize(count);
    queue_.reserve(count);
}

bool BeliefMap::covers(Cell cell) const {
    return cell.x >= corner_.x && cell.y >= corner_.y && cell.x < corner_.x + side() &&
           cell.y < corner_.y + side();
}

BeliefMap::Spot BeliefMap::spot(std::size_t index) const {
    WITS_ASSERT(index < spot_count(), "the index must be less than spot_count()");
    return {floor_.spots[index].place.point, sum_of(chances_[index])};
}

float BeliefMap::chance_at(Cell cell) const {
    float chance = 0;
    for (std::size_t i = 0; i < spot_count(); ++i) {
        chance += floor_.spots[i].cell == cell ? sum_of(chances_[i]) : 0;
    }
    return chance;
}

void BeliefMap::update(const Observer& observer, const Track* lost) {
    const bool can_look =
        observer.world.view().find(observer.id) != nullptr && observer.sight != nullptr;
    const bool is_the_same = lost != nullptr && lost->id == subject_ && lost->last_seen == seen_at_;
    Searcher alone{&observer, true, is_the_same ? best_spot_ : std::nullopt};
    update({&alone, 1}, can_look ? lost : nullptr, observer.now);
}

void BeliefMap::update(std::span<Searcher> group, const Track* lost, double now) {
    WITS_ASSERT(!group.empty(), "a belief needs at least one searcher");
    const World& world = group.front().observer->world;
    const detail::WalkableSpace* space = space_to_search(world);
    const bool can_believe = lost != nullptr && space != nullptr;
    const detail::Traveler target{0, can_believe ? &lost->entity.tags : nullptr, true};
    if (!can_believe ||
        ((lost->id != subject_ || lost->last_seen != seen_at_) && !start(world, target, *lost))) {
        subject_ = {};
        best_spot_.reset();
        for (Searcher& searcher : group) {
            searcher.goal.reset();
        }
        return;
    }
    if (floor_.revision != detail::inside(world).revision()) {
        place_spots(world, target);
    }
    FloorLattice lattice(*space, target, floor_.spots, floor_.count, buckets_);
    const float spacing = lattice.squares().cell_size;
    const float step_time = spacing / (settings_.speed * steps_a_cell);
    // The first step is at once: the target is not where it was last seen.
    for (int steps = 0; steps <= most_steps_at_once && spread_until_ <= now; ++steps) {
        take_links(world, target, lattice);
        spread(lattice, std::min(settings_.hiding * step_time, 1.0F));
        spread_until_ = (steps < most_steps_at_once ? spread_until_ : now) +
                        std::max(static_cast<double>(step_time), 1e-3);
    }
    floor_.count = static_cast<std::uint32_t>(lattice.size());
    for (const Searcher& searcher : group) {
        const detail::Place own = floor_of(*searcher.observer, target);
        clear_what_is_seen(*searcher.observer, *lost, own ? lattice.find(own) : LatticeSpot::none);
    }
    normalize();
    choose_goals(group, lattice, target);
    best_spot_ = group.front().goal;
}

/// Returns false if there is no floor near where the target was lost.
bool BeliefMap::start(const World& world, const detail::Traveler& target, const Track& lost) {
    const detail::WalkableSpace& space = *space_to_search(world);
    const glm::vec3 position = lost.entity.position;
    detail::Place place = space.floor_under(position, target, {});
    if (!place) { // An error in the track may have put the target just inside a wall.
        place = space.nearest_place(position, position, target,
                                    [](detail::AreaId /*any*/) { return true; });
    }
    if (!place) {
        return false;
    }
    FloorLattice lattice(space, target, floor_.spots, 0, buckets_);
    const Cell cell = floor_.spots[lattice.find_or_add(place)].cell;
    floor_.count = 1;
    floor_.revision = detail::inside(world).revision();
    subject_ = lost.id;
    seen_at_ = lost.last_seen;
    spread_until_ = lost.last_seen;
    corner_ = {cell.x - side() / 2, cell.y - side() / 2};
    best_spot_.reset();
    std::fill(chances_.begin(), chances_.end(), Chances{});
    const glm::vec2 velocity = to_ground(lost.entity.velocity, world.settings().up);
    for (std::size_t heading = 0; heading < heading_count; ++heading) {
        const Cell step = FloorLattice::headings[heading];
        const float along = detail::dot2(velocity, glm::vec2(step.x, step.y));
        chances_[0][heading] = std::clamp(along / settings_.speed, 0.0F, 1.0F) + 0.05F;
    }
    return true;
}

/// After the level has changed. A spot whose floor has gone keeps its point, and has no area.
void BeliefMap::place_spots(const World& world, const detail::Traveler& target) {
    const detail::WalkableSpace& space = *space_to_search(world);
    for (LatticeSpot& spot : std::span(floor_.spots).first(floor_.count)) {
        const glm::vec3 point =
            floor_.revision ? spot.place.point : world.grid().center_of(spot.cell);
        const detail::Place place = space.floor_under(point, target, {});
        spot = {place ? place : detail::Place{point}, space.measures().lattice.cell_at(point)};
    }
    floor_.revision = detail::inside(world).revision();
}

/// A link takes its share of what is on the move at its near end, as one more way to turn.
void BeliefMap::take_links(const World& world, const detail::Traveler& target,
                           FloorLattice& lattice) {
    const detail::WalkableSpace& space = *space_to_search(world);
    const auto cross = [&](glm::vec3 from, glm::vec3 to) {
        if (!covers(lattice.squares().cell_at(from)) || !covers(lattice.squares().cell_at(to))) {
            return;
        }
        const detail::Place near_end = space.floor_under(from, target, {});
        const std::uint16_t start = near_end ? lattice.find(near_end) : LatticeSpot::none;
        if (start == LatticeSpot::none || sum_of(chances_[start]) <= negligible) {
            return;
        }
        const detail::Place far_end = space.floor_under(to, target, {});
        const std::uint16_t end = far_end ? lattice.find_or_add(far_end) : LatticeSpot::none;
        for (std::size_t heading = 0; heading < heading_count && end != LatticeSpot::none;
             ++heading) {
            const float share = chances_[start][heading] / 3;
            chances_[start][heading] -= share;
            chances_[end][heading] += share;
        }
    };
    detail::inside(world).level().for_each_link(
        [&](const OffMeshLink& each, const AccessRule& access) {
            if (detail::admits(access, target)) {
                cross(each.link.from, each.link.to);
                if (each.both_ways) {
                    cross(each.link.to, each.link.from);
                }
            }
        });
}

void BeliefMap::spread(FloorLattice& lattice, float stopping) {
    std::fill(next_.begin(), next_.end(), Chances{});
    for (std::size_t spot = 0, count = lattice.size(); spot < count; ++spot) {
        if (sum_of(chances_[spot]) > negligible && floor_.spots[spot].place) {
            spread_from(lattice, static_cast<std::uint16_t>(spot), stopping);
        }
    }
    chances_.swap(next_);
}

void BeliefMap::spread_from(FloorLattice& lattice, std::uint16_t spot, float stopping) {
    const Cell cell = floor_.spots[spot].cell;
    std::array<std::uint16_t, heading_count> onward{};
    for (std::size_t way = 0; way < heading_count; ++way) {
        const Cell step = FloorLattice::headings[way];
        onward[way] = covers({cell.x + step.x, cell.y + step.y}) ? lattice.neighbor(spot, way)
                                                                 : LatticeSpot::none;
    }
    // One that has stopped may set off again, a quarter as readily.
    const float starting = chances_[spot][stopped] * stopping / 4;
    next_[spot][stopped] += chances_[spot][stopped] - starting;
    for (std::size_t heading = 0; heading < heading_count; ++heading) {
        std::array<float, heading_count> weights{};
        for (std::size_t way = 0; way < heading_count; ++way) {
            weights[way] =
                onward[way] != LatticeSpot::none ? turn_weights[(way + 4 - heading) % 4] : 0;
        }
        const float total = sum_of(weights);
        const float here = chances_[spot][heading] + starting / 4;
        const float moving = total > 0 ? here * (1 - stopping) : 0;
        next_[spot][stopped] += here - moving;
        for (std::size_t way = 0; way < heading_count; ++way) {
            if (onward[way] != LatticeSpot::none) {
                next_[onward[way]][way] += moving * weights[way] / total;
            }
        }
    }
}

void BeliefMap::clear_what_is_seen(const Observer& observer, const Track& lost,
                                   std::uint16_t own_spot) {
    const UpAxis up = observer.world.settings().up;
    const bool has_heights = space_to_search(observer.world)->measures().has_heights;
    const detail::Eye eye(observer, *observer.world.view().find(observer.id));
    Entity ghost = lost.entity;
    ghost.radius = 0; // Testing the shoulders too would double the rays.
    for (std::size_t spot = 0; spot < floor_.count; ++spot) {
        const detail::Place& place = floor_.spots[spot].place;
        ghost.position = has_heights
                             ? place.point
                             : detail::at_height(place.point, height_of(ghost.position, up), up);
        const float chance = sum_of(chances_[spot]);
        if (chance <= negligible || spot == own_spot || !place || eye.sees(ghost)) {
            chances_[spot] = {};
        }
    }
}

void BeliefMap::normalize() {
    float total = 0;
    for (const Chances& chances : std::span(chances_).first(floor_.count)) {
        total += sum_of(chances);
    }
    for (Chances& chances : std::span(chances_).first(floor_.count)) {
        for (float& chance : chances) {
            chance = total > 0 ? chance / total : 0;
        }
    }
}

/// In steps from spot to spot, as far as those are known.
void BeliefMap::measure_distances(std::uint16_t from) {
    std::fill(distances_.begin(), distances_.end(), unmeasured);
    queue_.clear();
    if (from != LatticeSpot::none) {
        distances_[from] = 0;
        queue_.push_back(from);
    }
    for (std::size_t i = 0; i < queue_.size(); ++i) {
        for (const std::uint16_t next : floor_.spots[queue_[i]].neighbors) {
            if (next < floor_.count && distances_[next] == unmeasured) {
                distances_[next] = static_cast<std::uint16_t>(distances_[queue_[i]] + 1);
                queue_.push_back(next);
            }
        }
    }
}

/// Those who are searching choose first, one after the other.
void BeliefMap::choose_goals(std::span<Searcher> group, const FloorLattice& lattice,
                             const detail::Traveler& target) {
    std::fill(from_goals_.begin(), from_goals_.end(), unmeasured);
    for (const bool takes_searching : {true, false}) {
        for (Searcher& searcher : group) {
            if (searcher.is_searching != takes_searching) {
                continue;
            }
            const Observer& observer = *searcher.observer;
            const detail::Place own = floor_of(observer, target);
            measure_distances(own ? lattice.find(own) : LatticeSpot::none);
            const Entity* body = observer.world.view().find(observer.id);
            WITS_ASSERT(body != nullptr, "a searcher must be in the world");
            const std::uint16_t spot = choose_spot(searcher, own ? own.point : body->position,
                                                   lattice.squares().cell_size);
            searcher.goal = spot != LatticeSpot::none
                                ? std::optional(floor_.spots[spot].place.point)
                                : std::nullopt;
            if (takes_searching && group.size() > 1) {
                measure_distances(spot);
                for (std::size_t i = 0; i < floor_.count; ++i) {
                    from_goals_[i] = std::min(from_goals_[i], distances_[i]);
                }
            }
        }
    }
}

/// The spot that it has chosen before counts double. One that another searcher will see from its
/// own goal counts for little.
std::uint16_t BeliefMap::choose_spot(const Searcher& searcher, glm::vec3 position,
                                     float spacing) const {
    const float steps_in_view = searcher.observer->sight->range / spacing;
    std::uint16_t chosen = LatticeSpot::none;
    float best = 0;
    for (std::size_t index = 0; index < floor_.count; ++index) {
        const LatticeSpot& spot = floor_.spots[index];
        float nearby = sum_of(chances_[index]);
        if (nearby == 0) {
            continue;
        }
        for (const std::uint16_t next : spot.neighbors) {
            nearby += next < floor_.count ? sum_of(chances_[next]) : 0;
        }
        const float steps =
            distances_[index] != unmeasured
                ? static_cast<float>(distances_[index])
                : steps_a_cell * math::distance(position, spot.place.point) / spacing;
        const float apart =
            std::min((static_cast<float>(from_goals_[index]) + 1) / steps_in_view, 1.0F);
        const float appeal = (spot.place.point == searcher.goal ? 2.0F : 1.0F) * nearby /
                             (steps + 8) * (apart * apart * apart);
        if (appeal > best) {
            best = appeal;
            chosen = static_cast<std::uint16_t>(index);
        }
    }
    return chosen;
}

void BeliefMap::Floor::fields(Archive& archive) {
    archive(count, revision);
    if (count > spots.size()) {
        count = 0;
        archive.reject();
    }
    for (LatticeSpot& spot : std::span(spots).first(count)) {
        archive(spot);
        archive.expect([&] {
            return is_in_range(spot.cell) &&
                   std::all_of(spot.neighbors.begin(), spot.neighbors.end(), [&](auto next) {
                       return next < count || next >= LatticeSpot::unknown;
                   });
        });
    }
}

void BeliefMap::fields(Archive& archive) {
    archive(subject_, best_spot_);
    if (!subject_) {
        return;
    }
    archive(seen_at_, spread_until_, corner_);
    const bool is_sound = archive.expect([&] { return is_in_range(corner_); });
    for (Chances& chances : chances_) {
        archive(chances);
    }
    // A save of release 0.1 has a chance for each cell of the square, row by row.
    if (!archive.field("floor", floor_) && is_sound) {
        floor_.spots.resize(chances_.size());
        floor_.count = static_cast<std::uint32_t>(chances_.size());
        floor_.revision.reset();
        for (int i = 0; i < side() * side(); ++i) {
            floor_.spots[static_cast<std::size_t>(i)] = {
                .cell = {corner_.x + i % side(), corner_.y + i / side()}};
        }
    }
}

} // namespace wits
