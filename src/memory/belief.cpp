#include <wits/memory/belief.hpp>

#include "sense/eye.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wits {
namespace {

constexpr std::array<Cell, 4> headings{Cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
constexpr std::size_t stopped = 4;

/// How readily it takes each way, by quarter turns from its heading.
constexpr std::array<float, 4> turn_weights{1, 0.3F, 0.01F, 0.3F};

/// Steps go along the axes, so a diagonal course needs more of them.
constexpr float steps_a_cell = 1.25F;
constexpr int most_steps_at_once = 64;
constexpr float negligible = 1e-9F;
constexpr std::uint16_t out_of_reach = UINT16_MAX;

Cell step_from(Cell cell, std::size_t heading) {
    return {cell.x + headings[heading].x, cell.y + headings[heading].y};
}

template <class Chances>
float sum_of(const Chances& chances) {
    return std::accumulate(chances.begin(), chances.end(), 0.0F);
}

/// An error in the track may have put the target just inside a wall.
Cell walkable_near(const Grid& grid, Cell cell) {
    for (int reach = 0; reach <= 2; ++reach) {
        for (int y = cell.y - reach; y <= cell.y + reach; ++y) {
            for (int x = cell.x - reach; x <= cell.x + reach; ++x) {
                if (grid.is_walkable({x, y})) {
                    return {x, y};
                }
            }
        }
    }
    return cell;
}

} // namespace

BeliefMap::BeliefMap(const Belief& settings, std::pmr::memory_resource* memory)
    : settings_(settings), chances_(memory), next_(memory), distances_(memory), queue_(memory) {
    settings.validate().value();
    const std::size_t count = std::size_t{settings.side} * settings.side;
    chances_.resize(count);
    next_.resize(count);
    distances_.resize(count);
    queue_.reserve(count);
}

bool BeliefMap::covers(Cell cell) const {
    return cell.x >= corner_.x && cell.y >= corner_.y && cell.x < corner_.x + side() &&
           cell.y < corner_.y + side();
}

std::size_t BeliefMap::index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y - corner_.y) * settings_.side +
           static_cast<std::size_t>(cell.x - corner_.x);
}

Cell BeliefMap::cell_of(std::size_t index) const {
    return {corner_.x + static_cast<int>(index % settings_.side),
            corner_.y + static_cast<int>(index / settings_.side)};
}

float BeliefMap::chance_at(Cell cell) const {
    return subject_ && covers(cell) ? sum_of(chances_[index_of(cell)]) : 0;
}

void BeliefMap::update(const Observer& observer, const Track* lost) {
    const Grid& grid = observer.world.grid();
    const Entity* body = observer.world.view().find(observer.id);
    if (lost == nullptr || grid.empty() || body == nullptr || observer.sight == nullptr) {
        subject_ = {};
        best_spot_.reset();
        return;
    }
    if (lost->id != subject_ || lost->last_seen != seen_at_) {
        start(grid, *lost);
    }
    const float step_time = grid.settings().cell_size / (settings_.speed * steps_a_cell);
    // The first step is at once: the target is not where it was last seen.
    for (int steps = 0; steps <= most_steps_at_once && spread_until_ <= observer.now; ++steps) {
        spread(grid, std::min(settings_.hiding * step_time, 1.0F));
        spread_until_ = (steps < most_steps_at_once ? spread_until_ : observer.now) +
                        std::max(static_cast<double>(step_time), 1e-3);
    }
    clear_what_is_seen(observer, *body, *lost);
    choose_spot(grid, body->position);
}

void BeliefMap::start(const Grid& grid, const Track& lost) {
    const Cell cell = walkable_near(grid, grid.cell_at(lost.entity.position));
    subject_ = lost.id;
    seen_at_ = lost.last_seen;
    spread_until_ = lost.last_seen;
    corner_ = {cell.x - side() / 2, cell.y - side() / 2};
    best_spot_.reset();
    std::fill(chances_.begin(), chances_.end(), Chances{});
    const glm::vec2 velocity = to_ground(lost.entity.velocity, grid.settings().up);
    Chances& first = chances_[index_of(cell)];
    for (std::size_t heading = 0; heading < headings.size(); ++heading) {
        const float along = velocity.x * static_cast<float>(headings[heading].x) +
                            velocity.y * static_cast<float>(headings[heading].y);
        first[heading] = std::clamp(along / settings_.speed, 0.0F, 1.0F) + 0.05F;
    }
}

void BeliefMap::spread(const Grid& grid, float stopping) {
    std::fill(next_.begin(), next_.end(), Chances{});
    for (std::size_t index = 0; index < chances_.size(); ++index) {
        if (sum_of(chances_[index]) > negligible) {
            spread_from(grid, index, stopping);
        }
    }
    chances_.swap(next_);
}

void BeliefMap::spread_from(const Grid& grid, std::size_t index, float stopping) {
    const Cell cell = cell_of(index);
    std::array<bool, 4> is_open{};
    for (std::size_t way = 0; way < headings.size(); ++way) {
        is_open[way] = covers(step_from(cell, way)) && grid.is_walkable(step_from(cell, way));
    }
    // One that has stopped may set off again, a quarter as readily.
    const float starting = chances_[index][stopped] * stopping / 4;
    next_[index][stopped] += chances_[index][stopped] - starting;
    for (std::size_t heading = 0; heading < headings.size(); ++heading) {
        std::array<float, 4> weights{};
        for (std::size_t way = 0; way < headings.size(); ++way) {
            weights[way] = is_open[way] ? turn_weights[(way + 4 - heading) % 4] : 0;
        }
        const float total = sum_of(weights);
        const float here = chances_[index][heading] + starting / 4;
        const float moving = total > 0 ? here * (1 - stopping) : 0;
        next_[index][stopped] += here - moving;
        for (std::size_t way = 0; way < headings.size(); ++way) {
            if (is_open[way]) {
                next_[index_of(step_from(cell, way))][way] += moving * weights[way] / total;
            }
        }
    }
}

void BeliefMap::clear_what_is_seen(const Observer& observer, const Entity& body,
                                   const Track& lost) {
    const Grid& grid = observer.world.grid();
    const UpAxis up = grid.settings().up;
    const detail::Eye eye(observer.world, body, *observer.sight, observer.rays);
    const Cell own = grid.cell_at(body.position);
    Entity ghost = lost.entity;
    float total = 0;
    for (std::size_t index = 0; index < chances_.size(); ++index) {
        const Cell cell = cell_of(index);
        ghost.position = from_ground(to_ground(grid.center_of(cell), up), up,
                                     height_of(lost.entity.position, up));
        const float chance = sum_of(chances_[index]);
        if (chance <= negligible || cell == own || !grid.is_walkable(cell) || eye.sees(ghost)) {
            chances_[index] = {};
        } else {
            total += chance;
        }
    }
    for (Chances& chances : chances_) {
        for (float& chance : chances) {
            chance = total > 0 ? chance / total : 0;
        }
    }
}

/// In steps over the walkable cells of the square. From outside it, all count as equally far.
void BeliefMap::measure_distances(const Grid& grid, Cell from) {
    std::fill(distances_.begin(), distances_.end(), covers(from) ? out_of_reach : 0);
    queue_.clear();
    if (covers(from)) {
        distances_[index_of(from)] = 0;
        queue_.push_back(static_cast<std::uint16_t>(index_of(from)));
    }
    for (std::size_t i = 0; i < queue_.size(); ++i) {
        for (std::size_t way = 0; way < headings.size(); ++way) {
            const Cell next = step_from(cell_of(queue_[i]), way);
            if (covers(next) && grid.is_walkable(next) &&
                distances_[index_of(next)] == out_of_reach) {
                distances_[index_of(next)] = static_cast<std::uint16_t>(distances_[queue_[i]] + 1);
                queue_.push_back(static_cast<std::uint16_t>(index_of(next)));
            }
        }
    }
}

void BeliefMap::choose_spot(const Grid& grid, glm::vec3 position) {
    measure_distances(grid, grid.cell_at(position));
    const auto appeal_of = [&](Cell cell) {
        float nearby = chance_at(cell);
        if (nearby == 0) {
            return 0.0F;
        }
        for (std::size_t way = 0; way < headings.size(); ++way) {
            nearby += chance_at(step_from(cell, way));
        }
        return nearby / (static_cast<float>(distances_[index_of(cell)]) + 8);
    };
    float best = best_spot_ ? 2 * appeal_of(grid.cell_at(*best_spot_)) : 0;
    if (best == 0) {
        best_spot_.reset();
    }
    for (std::size_t index = 0; index < chances_.size(); ++index) {
        if (const float appeal = appeal_of(cell_of(index)); appeal > best) {
            best = appeal;
            best_spot_ = grid.center_of(cell_of(index));
        }
    }
}

void BeliefMap::fields(Archive& archive) {
    archive(subject_, best_spot_);
    if (subject_) {
        archive(seen_at_, spread_until_, corner_);
        // Twice as far as GridSettings::cell_at() goes.
        const auto is_near = [](int place) { return place > -(1 << 25) && place < 1 << 25; };
        archive.expect([&] { return is_near(corner_.x) && is_near(corner_.y); });
        for (Chances& chances : chances_) {
            archive(chances);
        }
    }
}

} // namespace wits
