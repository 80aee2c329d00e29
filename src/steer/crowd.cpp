// The bodies of a crowd, and which are near which.

#include <wits/steer/crowd.hpp>

#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/lanes.hpp>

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

bool are_on_one_floor(const CrowdBody& a, const CrowdBody& b, UpAxis up) {
    const float rise = height_of(b.position - a.position, up);
    return rise <= std::max(a.height, 2 * a.radius) && -rise <= std::max(b.height, 2 * b.radius);
}

/// Sorts out the nearest of many candidates. Counting how many are nearer than each takes more
/// comparisons than a sort, but the compiler does them four at a time, and none is a branch.
class Shortlist {
public:
    static constexpr std::size_t capacity = 64;

    bool has_room_for(std::size_t count) const { return size_ + count <= capacity; }
    std::span<const std::uint32_t> items() const { return {items_.data(), size_}; }

    /// Of the four from `first` on, those that have a bit in `wanted`.
    void add(unsigned wanted, std::uint32_t first, detail::Lanes squared_distances) {
        const auto bits =
            std::bit_cast<std::array<std::int32_t, detail::lane_count>>(squared_distances);
        std::size_t size = size_;
        const auto add_lane = [&](std::size_t lane) {
            items_[size] = first + static_cast<std::uint32_t>(lane);
            keys_[size] = key_at(size, bits[lane]);
            size += wanted >> lane & 1U;
        };
        add_lane(0);
        add_lane(1);
        add_lane(2);
        add_lane(3);
        size_ = size;
    }

    /// It leaves them in order.
    void keep(std::size_t count) {
        std::fill_n(&keys_[size_], block, INT32_MAX);
        std::fill_n(&items_[size_], block, 0);
        Keys keys;
        Items items;
        for (std::size_t first = 0; first < size_; first += block) {
            std::array<std::uint32_t, block> ranks{};
            for (const std::int32_t other : std::span(keys_).first(size_)) {
                for (std::size_t i = 0; i < block / 2; ++i) {
                    ranks[i] += other < keys_[first + i] ? 1U : 0U;
                }
                for (std::size_t i = block / 2; i < block; ++i) {
                    ranks[i] += other < keys_[first + i] ? 1U : 0U;
                }
            }
            for (std::size_t i = 0; i < block; ++i) {
                items[ranks[i]] = items_[first + i];
                keys[ranks[i]] = keys_[first + i];
            }
        }
        size_ = std::min(size_, count);
        for (std::size_t i = 0; i < size_; ++i) {
            items_[i] = items[i];
            keys_[i] = key_at(i, keys[i]);
        }
    }

private:
    static constexpr std::size_t block = 8;
    using Items = std::array<std::uint32_t, capacity + block>;
    using Keys = std::array<std::int32_t, capacity + block>;

    /// The bits of a float that is not negative, with the place in the lowest, so that no two are
    /// equal.
    static std::int32_t key_at(std::size_t place, std::int32_t bits) {
        return (bits & -std::int32_t{capacity}) | static_cast<std::int32_t>(place);
    }

    Items items_;
    Keys keys_;
    std::size_t size_ = 0;
};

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
    largest_radius_ = 0;
    are_alike_ = true;
    index_.clear();
    index_.reserve(bodies_.size());
    for (std::uint32_t i = 0; i < bodies_.size(); ++i) {
        const glm::vec2 ground = to_ground(bodies_[i].position, up_);
        const glm::vec2 velocity = to_ground(bodies_[i].velocity, up_);
        index_.add(from_ground(ground, up_), {i}, velocity.x, velocity.y);
        largest_radius_ = std::max(largest_radius_, bodies_[i].radius);
        are_alike_ = are_alike_ && bodies_[i].radius == bodies_[0].radius &&
                     bodies_[i].priority == bodies_[0].priority &&
                     height_of(bodies_[i].position, up_) == height_of(bodies_[0].position, up_);
    }
    index_.build(0.7F * usual_range_);
}

std::size_t Crowd::find_neighbors(std::uint32_t body, float range,
                                  std::span<std::uint32_t> nearest) const {
    // In a dense crowd of equals the nearest lie well within the range, and that is less to sort.
    const float close = std::sqrt(2 * static_cast<float>(nearest.size())) * largest_radius_ * 1.5F;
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
    Shortlist list;
    const EntityId* ids = columns.id.data();
    const auto sift = [&list, &self, this, ids, across, down, center, range,
                       room = nearest.size() + 1](std::uint32_t first, std::uint32_t end) {
        const detail::Lanes center_x = all_lanes(center.x);
        const detail::Lanes center_y = all_lanes(center.y);
        const detail::Lanes range_squared = all_lanes(range * range);
        for (std::uint32_t i = first; i < end; i += detail::lane_count) {
            const detail::Lanes x = detail::load_lanes(&across[i]) - center_x;
            const detail::Lanes y = detail::load_lanes(&down[i]) - center_y;
            detail::Lanes squared = detail::times(x, x) + detail::times(y, y);
            const unsigned in_run = (1U << std::min(end - i, 4U)) - 1;
            unsigned wanted = ~detail::less_mask(range_squared, squared) & in_run;
            for (unsigned left = are_alike_ ? 0 : wanted; left != 0; left &= left - 1) {
                // A large body is nearer than its center is.
                const auto lane = static_cast<unsigned>(std::countr_zero(left));
                const CrowdBody& other = bodies_[ids[i + lane].index];
                squared[lane] += largest_radius_ * largest_radius_ - other.radius * other.radius;
                wanted &= are_on_one_floor(self, other, up_) ? ~0U : ~(1U << lane);
            }
            list.add(wanted, i, squared);
            if (!list.has_room_for(detail::lane_count)) {
                list.keep(room);
            }
        }
    };
    index_.for_each_run(self.position, range, sift);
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
    const std::size_t count = find_neighbors(body, 1.5F * self.radius + largest_radius_, nearest);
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
