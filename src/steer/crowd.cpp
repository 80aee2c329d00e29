// The bodies of a crowd, and which are near which.

#include <wits/steer/crowd.hpp>

#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/lanes.hpp>

#include "core/median_value.hpp"
#include "core/plane.hpp"
#include "steer/shortlist.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace wits {
namespace {

Result<void> validate_crowd_body(const CrowdBody& body) {
    if (!math::is_valid(body.position) || !math::is_valid(body.velocity) ||
        !math::is_valid(body.wish)) {
        return detail::invalid("a position or a velocity cannot be NaN, infinite or beyond 1e12");
    }
    if (!math::is_non_negative(body.radius) || !math::is_non_negative(body.priority) ||
        !math::is_non_negative(body.height)) {
        return detail::invalid("a radius, a priority or a height cannot be negative or NaN");
    }
    return {};
}

/// Above its feet.
float top_of(const CrowdBody& body) { return std::max(body.height, 2 * body.radius); }

bool are_on_one_floor(const CrowdBody& a, const CrowdBody& b, UpAxis up) {
    const float rise = height_of(b.position - a.position, up);
    return rise <= top_of(a) && -rise <= top_of(b);
}

/// Fills `nearest` with the places of the nearest on the list, less the body itself.
std::size_t list_others(detail::Shortlist& list, std::uint32_t body, const EntityId* ids,
                        std::span<std::uint32_t> nearest) {
    if (list.items().size() > nearest.size()) {
        list.keep(nearest.size() + 1);
    }
    std::size_t count = 0;
    for (std::size_t i = 0; i < list.items().size() && count < nearest.size(); ++i) {
        nearest[count] = list.items()[i];
        count += static_cast<std::size_t>(ids[nearest[count]].index != body);
    }
    return count;
}

} // namespace

float detail::range_for(const Avoidance& settings, float speed, float radius) {
    return settings.range > 0 ? settings.range : speed * settings.horizon + 2 * radius;
}

Result<void> Avoidance::validate() const {
    if (!math::is_non_negative(range) || !math::is_non_negative(wall_horizon)) {
        return detail::invalid("range and wall_horizon cannot be negative or NaN");
    }
    if (!math::is_positive(horizon) || !math::is_positive(priority)) {
        return detail::invalid("horizon and priority must be numbers above zero");
    }
    if (neighbors < 1 || neighbors > max_neighbors) {
        return detail::invalid("neighbors must be from 1 to 16");
    }
    return {};
}

void Crowd::reserve(std::size_t count) {
    bodies_.reserve(count);
    index_.reserve(count);
}

Result<std::uint32_t> Crowd::add(const CrowdBody& body) {
    if (auto valid = validate_crowd_body(body); !valid) {
        return valid.error();
    }
    bodies_.push_back(body);
    return static_cast<std::uint32_t>(bodies_.size() - 1);
}

void Crowd::publish(float usual_range) {
    usual_range_ = math::is_positive(usual_range) ? usual_range : 0;
    detail::MedianValue radius;
    const std::size_t stride = bodies_.size() / 64 + 1;
    for (std::size_t i = 0; i < bodies_.size(); i += stride) {
        radius.add(bodies_[i].radius);
    }
    const float largest_usual = std::max({2 * radius.value(), usual_range_ / 4, 1e-6F});

    largest_radii_ = {};
    usual_count_ = 0;
    are_alike_ = true;
    index_.clear();
    index_.reserve(bodies_.size());
    for (std::uint32_t i = 0; i < bodies_.size(); ++i) {
        const CrowdBody& body = bodies_[i];
        const glm::vec2 velocity = to_ground(body.velocity, up_);
        const std::size_t layer = detail::layer_for(body.radius, largest_usual);
        index_.add(body.position, {i}, velocity.x, velocity.y, layer);
        largest_radii_[layer] = std::max(largest_radii_[layer], body.radius);
        if (layer == 0) {
            usual_ = usual_count_++ == 0 ? i : usual_;
            const CrowdBody& usual = bodies_[usual_];
            are_alike_ = are_alike_ && body.radius == usual.radius &&
                         body.priority == usual.priority && body.height == usual.height;
        }
    }
    detail::SpatialIndex::Sorting sorting{.cell_sizes = {0.7F * usual_range_}, .least_throng = 96};
    for (std::size_t layer = 1; layer < largest_radii_.size(); ++layer) {
        sorting.cell_sizes[layer] = usual_range_ + largest_radii_[layer];
    }
    index_.build(sorting);
}

std::size_t Crowd::find_neighbors(std::uint32_t body, float range,
                                  std::span<std::uint32_t> nearest) const {
    // In a dense crowd of equals the nearest lie well within the range, and that is less to sort.
    const float close =
        std::sqrt(2 * static_cast<float>(nearest.size())) * largest_radii_[0] * 1.5F;
    if (are_alike_ && is_dense(nearest.size()) && close < range &&
        list_within(body, close, nearest) == nearest.size()) {
        return nearest.size();
    }
    return list_within(body, range, nearest);
}

std::size_t Crowd::list_within(std::uint32_t body, float range,
                               std::span<std::uint32_t> nearest) const {
    using detail::all_lanes;
    const CrowdBody& self = bodies_[body];
    const glm::vec2 center = to_ground(self.position, up_);
    const detail::SpatialIndex::Columns& columns = index_.columns();
    const float* across = columns.x.data();
    const float* down = up_ == UpAxis::z ? columns.y.data() : columns.z.data();
    const float* feet = up_ == UpAxis::z ? columns.z.data() : columns.y.data();
    const EntityId* ids = columns.id.data();
    const std::size_t room = nearest.size() + 1;
    const float own_feet = height_of(self.position, up_);
    const detail::Lanes highest = all_lanes(own_feet + top_of(self));
    const detail::Lanes lowest =
        all_lanes(are_alike_ && usual_count_ > 0 ? own_feet - top_of(bodies_[usual_])
                                                 : -2 * math::largest_input);

    detail::Shortlist list;
    const auto sift = [&](std::uint32_t first, std::uint32_t end) {
        const detail::Lanes center_x = all_lanes(center.x);
        const detail::Lanes center_y = all_lanes(center.y);
        const detail::Lanes range_squared = all_lanes(range * range);
        for (std::uint32_t i = first; i < end; i += detail::lane_count) {
            const detail::Lanes x = detail::load_lanes(&across[i]) - center_x;
            const detail::Lanes y = detail::load_lanes(&down[i]) - center_y;
            const detail::Lanes height = detail::load_lanes(&feet[i]);
            detail::Lanes squared = detail::times(x, x) + detail::times(y, y);
            const unsigned in_run = (1U << std::min(end - i, 4U)) - 1;
            unsigned wanted =
                ~(detail::less_mask(range_squared, squared) | detail::less_mask(highest, height) |
                  detail::less_mask(height, lowest)) &
                in_run;
            for (unsigned left = are_alike_ ? 0 : wanted; left != 0; left &= left - 1) {
                // A large body is nearer than its center is.
                const auto lane = static_cast<unsigned>(std::countr_zero(left));
                const CrowdBody& other = bodies_[ids[i + lane].index];
                squared[lane] +=
                    largest_radii_[0] * largest_radii_[0] - other.radius * other.radius;
                wanted &= are_on_one_floor(self, other, up_) ? ~0U : ~(1U << lane);
            }
            list.add(wanted, i, squared);
            if (!list.has_room_for(detail::lane_count)) {
                list.keep(room);
            }
        }
    };
    if (index_.clusters().empty()) {
        index_.for_each_run(self.position, range, sift);
    } else {
        float squared_range = 1.001F * range * range + 1e-30F;
        const auto sift_leaf = [&](std::uint32_t first, std::uint32_t end) {
            sift(first, end);
            if (list.items().size() >= room) {
                list.keep(room);
                squared_range = list.farthest();
            }
        };
        index_.for_each_run_or_throng(self.position, range, sift, [&](std::uint32_t throng) {
            index_.for_each_leaf(throng, center, squared_range, sift_leaf);
        });
    }
    list_large_bodies(self, range, room, list);
    return list_others(list, body, ids, nearest);
}

void Crowd::list_large_bodies(const CrowdBody& self, float range, std::size_t room,
                              detail::Shortlist& list) const {
    const auto sift = [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t place = first; place < end; ++place) {
            const CrowdBody& other = bodies_[index_.ids()[place].index];
            const float distance =
                std::max(detail::ground_distance(self.position, other.position, up_) -
                             other.radius + largest_radii_[0],
                         0.0F);
            if (distance <= range && are_on_one_floor(self, other, up_)) {
                list.add(1, place, detail::all_lanes(distance * distance));
            }
            if (!list.has_room_for(detail::lane_count)) {
                list.keep(room);
            }
        }
    };
    for (std::size_t layer = 1; layer < index_.layers_in_use(); ++layer) {
        index_.for_each_run(self.position, range + largest_radii_[layer], sift, layer);
    }
}

bool Crowd::touches_body_resting_at(std::uint32_t body, glm::vec3 goal) const {
    if (body >= bodies_.size()) {
        return false;
    }
    const CrowdBody& self = bodies_[body];
    const auto distance = [&](glm::vec3 a, glm::vec3 b) {
        return math::length(flatten(a - b, up_));
    };
    const auto is_company = [&](std::uint32_t place) {
        const CrowdBody& other = bodies_[index_.ids()[place].index];
        return other.resting_at && distance(*other.resting_at, goal) <= self.radius &&
               distance(other.position, self.position) <= 1.5F * self.radius + other.radius &&
               distance(other.position, goal) <= distance(self.position, goal);
    };
    std::array<std::uint32_t, 8> nearest{};
    const std::size_t count = find_neighbors(body, 1.5F * self.radius + largest_radii_[0], nearest);
    return std::any_of(nearest.data(), nearest.data() + count, is_company);
}

void Crowd::fields(Archive& archive) {
    detail::inside(archive).plain(bodies_, usual_range_);
    const auto is_valid = [](const CrowdBody& body) {
        return static_cast<bool>(validate_crowd_body(body));
    };
    if (archive.is_reading() &&
        archive.expect([&] { return std::all_of(bodies_.begin(), bodies_.end(), is_valid); })) {
        publish(usual_range_);
    }
}

} // namespace wits
