#include "sense/quick_look.hpp"

#include "sense/looking.hpp"
#include "world/inside_world.hpp"
#include "world/line_fan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace wits::detail {
namespace {

using Items = std::array<std::uint32_t, LineFan::most_lines + lane_count>;

/// For each mask of four bits, the lanes that it has, first.
constexpr auto lanes_in_mask = [] {
    std::array<std::array<std::uint32_t, lane_count>, 16> table{};
    for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
        std::size_t count = 0;
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            if ((mask >> lane & 1U) != 0) {
                table[mask][count++] = lane;
            }
        }
    }
    return table;
}();

constexpr std::array<std::uint8_t, 16> bits_in_mask{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

struct Vectors {
    Lanes x;
    Lanes y;
    Lanes z;

    static Vectors all(glm::vec3 v) { return {all_lanes(v.x), all_lanes(v.y), all_lanes(v.z)}; }
    Vectors operator-(const Vectors& other) const {
        return {x - other.x, y - other.y, z - other.z};
    }
    Lanes dot(const Vectors& other) const {
        return times(x, other.x) + times(y, other.y) + times(z, other.z);
    }
};

class QuickLook {
public:
    QuickLook(const Eye& eye, EntityId observer, Nearest& nearest)
        : eye_(eye), view_(eye.world().view()), columns_(inside(view_).index().columns()),
          observer_(observer), nearest_(nearest), up_(eye.world().settings().up),
          x_(columns_.x.data()),
          y_(up_ == UpAxis::y ? columns_.extras[0].data() : columns_.y.data()),
          z_(up_ == UpAxis::z ? columns_.extras[0].data() : columns_.z.data()),
          feet_(up_ == UpAxis::y ? columns_.y.data() : columns_.z.data()),
          has_heights_(inside(view_).tallest() > 0) {}

    /// `for_each_run(range, visit)` gives the places in the index.
    template <class Runs>
    void run(Runs for_each_run) {
        const float range = eye_.sight().range * 1.0001F;
        const float cosine = std::max(eye_.widest_cosine() - 1e-4F, -1.001F);
        const float close = eye_.close_bound() * 1.0001F;
        const Cone cone{Vectors::all(eye_.position()), Vectors::all(eye_.gaze()),
                        all_lanes(range * range), all_lanes(close * close), all_lanes(cosine)};
        for_each_run(range, [&](std::uint32_t first, std::uint32_t end) {
            while ((first = gather(cone, first, end)) < end) {
                examine();
            }
        });
        examine();
    }

private:
    /// The wider one, with a hair to spare.
    struct Cone {
        Vectors tip;
        Vectors facing;
        Lanes range_squared;
        Lanes close_squared;
        Lanes cosine;
    };

    /// Adds the items of a run that are in the cone, until it is full. Returns where it stopped.
    std::uint32_t gather(const Cone& cone, std::uint32_t at, std::uint32_t end) {
        std::size_t count = count_;
        for (; at < end && count <= LineFan::most_lines - lane_count; at += lane_count) {
            const Vectors offset =
                Vectors{load_lanes(x_ + at), load_lanes(y_ + at), load_lanes(z_ + at)} - cone.tip;
            const Lanes square = offset.dot(offset);
            const unsigned in_range =
                ~less_mask(cone.range_squared, square) & ((1U << std::min(end - at, 4U)) - 1);
            const unsigned special =
                in_range & (less_mask(square, cone.close_squared) | tall_at(at));
            if (special != 0) {
                examine_singly(at, special);
            }
            const unsigned wanted =
                in_range & ~special &
                ~less_mask(offset.dot(cone.facing), times(cone.cosine, root_of(square)));
            for (std::size_t lane = 0; lane < lane_count; ++lane) {
                items_[count + lane] = lanes_in_mask[wanted][lane] + at;
            }
            count += bits_in_mask[wanted];
        }
        count_ = count;
        return at;
    }

    /// A bit for each of four items that has a height.
    unsigned tall_at(std::uint32_t at) const {
        return has_heights_
                   ? less_mask(load_lanes(feet_ + at), load_lanes(columns_.extras[0].data() + at))
                   : 0;
    }

    void examine_singly(std::uint32_t at, unsigned lanes) {
        for (; lanes != 0; lanes &= lanes - 1) {
            const std::uint32_t item = at + static_cast<std::uint32_t>(std::countr_zero(lanes));
            if (columns_.id[item] != observer_) {
                look_at_one(eye_, columns_.id[item], slot_of(item).entity, nearest_);
            }
        }
    }

    const EntitySlot& slot_of(std::uint32_t item) const {
        return inside(view_).slots()[columns_.id[item].index];
    }

    void examine() {
        const std::size_t count = std::exchange(count_, 0);
        if (count == 0) {
            return;
        }
        std::fill_n(&items_[count], lane_count - 1, items_[0]);
        fan_.from = eye_.position();
        fan_.groups = (count + lane_count - 1) / lane_count;
        std::uint64_t lines = 0;
        for (std::size_t group = 0; group < fan_.groups; ++group) {
            lines |= std::uint64_t{measure(group, &items_[group * lane_count])}
                     << (group * lane_count);
        }
        lines &= ~std::uint64_t{0} >> (LineFan::most_lines - count);
        for (std::size_t i = 0; !eye_.sight().notices.empty() && i < count; ++i) {
            lines &= ~(std::uint64_t{eye_.notices(slot_of(items_[i]).entity) ? 0U : 1U} << i);
        }
        if (lines != 0) {
            const std::uint64_t clear = inside(eye_.world()).find_clear(fan_, lines);
            const std::size_t seen = report(clear);
            eye_.count_rays(seen + static_cast<std::size_t>(std::popcount(lines & ~clear)));
        }
    }

    /// Returns a bit for each of four items that only a ray can still hide.
    unsigned measure(std::size_t group, const std::uint32_t* items) {
        const auto pick = [&](const float* column) {
            return Lanes{column[items[0]], column[items[1]], column[items[2]], column[items[3]]};
        };
        const Sight& sight = eye_.sight();
        const Vectors middle{pick(x_), pick(y_), pick(z_)};
        fan_.x[group] = middle.x;
        fan_.y[group] = middle.y;
        fan_.z[group] = middle.z;
        Lanes strength = pick(columns_.extras[1].data());
        for (std::size_t lane = 0; sight.dark_range < 1 && lane < lane_count; ++lane) {
            strength[lane] *= eye_.light_share_at(fan_.end(group * lane_count + lane));
        }
        const Vectors offset = middle - Vectors::all(eye_.position());
        const Lanes distance = root_of(offset.dot(offset));
        const Lanes ahead = offset.dot(Vectors::all(eye_.gaze()));
        const Lanes range = times(all_lanes(sight.range), strength);
        const Lanes central = all_lanes(eye_.central_cosine());
        const Lanes lowest = if_less(times(range, all_lanes(sight.periphery.range)), distance,
                                     central, all_lanes(eye_.widest_cosine()));
        const Lanes angle_share = if_less(ahead, times(central, distance),
                                          all_lanes(sight.periphery.clarity), all_lanes(1));
        distance_[group] = distance;
        clarity_[group] = times(strength - times(distance, all_lanes(eye_.haze())), angle_share);
        return less_mask(all_lanes(0), clarity_[group]) & ~less_mask(range, distance) &
               ~less_mask(ahead, times(lowest, distance));
    }

    Sighting sighting_of(std::size_t line) const {
        return {columns_.id[items_[line]], &slot_of(items_[line]).entity,
                distance_[line / lane_count][line % lane_count],
                clarity_[line / lane_count][line % lane_count]};
    }

    /// Ranks them by counting the nearer ones, which has no branch to mispredict. Returns how many
    /// there were, apart from the observer.
    std::size_t report(std::uint64_t lines) {
        std::array<std::uint8_t, LineFan::most_lines> seen;
        std::array<float, LineFan::most_lines + lane_count> distances;
        std::size_t count = 0;
        for (; lines != 0; lines &= lines - 1) {
            const auto line = static_cast<std::uint8_t>(std::countr_zero(lines));
            seen[count] = line;
            distances[count] = distance_[line / lane_count][line % lane_count];
            count += columns_.id[items_[line]].index != observer_.index ? 1U : 0U;
        }
        std::fill_n(&distances[count], lane_count, 0.0F);
        LineFan::Column ranks;
        Lanes sums = all_lanes(0);
        for (std::size_t group = 0; group * lane_count < count; ++group) {
            const Lanes own = load_lanes(&distances[group * lane_count]);
            Lanes nearer = all_lanes(0);
            for (const float other : std::span(distances).first(count)) {
                nearer = nearer + if_less(all_lanes(other), own, all_lanes(1), all_lanes(0));
            }
            ranks[group] = nearer;
            sums = sums + nearer;
        }
        const auto pairs =
            static_cast<std::size_t>(static_cast<int>(sums[0] + sums[1] + sums[2] + sums[3]));
        const bool has_ties = 2 * pairs + count != count * count;
        if (Sighting* room = has_ties ? nullptr : nearest_.take_first(count)) {
            for (std::size_t i = 0; i < count; ++i) {
                room[static_cast<int>(ranks[i / lane_count][i % lane_count])] =
                    sighting_of(seen[i]);
            }
            return count;
        }
        for (const std::uint8_t line : std::span(seen).first(count)) {
            nearest_.add(sighting_of(line));
        }
        return count;
    }

    const Eye& eye_;
    const WorldView& view_;
    const SpatialIndex::Columns& columns_;
    EntityId observer_;
    Nearest& nearest_;
    UpAxis up_;
    const float* x_; ///< These three are of each item's middle.
    const float* y_;
    const float* z_;
    const float* feet_; ///< The height of each item's position.
    bool has_heights_;
    Items items_;
    std::size_t count_ = 0;
    LineFan fan_;
    LineFan::Column distance_;
    LineFan::Column clarity_;
};

} // namespace

void look_quickly(const Eye& eye, EntityId observer, Nearest& nearest) {
    QuickLook(eye, observer, nearest).run([&](float range, auto visit) {
        inside(eye.world().view()).index().for_each_run(eye.position(), range, visit);
    });
}

void look_quickly(const Eye& eye, EntityId observer, Nearest& nearest, std::uint32_t first,
                  std::uint32_t end) {
    QuickLook(eye, observer, nearest).run([&](float /*range*/, auto visit) { visit(first, end); });
}

} // namespace wits::detail
