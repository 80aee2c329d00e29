#include "agent/faculties/movement/escape.hpp"

#include <wits/nav/detail/floor_lattice.hpp>

#include "core/scratch.hpp"

#include <algorithm>
#include <functional>
#include <numbers>
#include <utility>

namespace wits::detail {
namespace {

constexpr double seconds_a_choice = 0.5;

/// Dijkstra's search from a fleeing body, over the spots that it reaches before the threats.
class SafeFlood {
public:
    static constexpr std::size_t most_spots = 512;

    SafeFlood(const Level& level, const Walker& walker, const Escape::Flight& flight)
        : walker_(walker), flight_(flight),
          lattice_(*level.space(), level.traveler, spots_.first(most_spots), 0, buckets_),
          has_heights_(level.space()->measures().has_heights) {
        berth_ = std::min(0.6F * lead_at(walker.place.point, 0), 4 * walker.scale());
        lengths_.fill(math::largest_input);
        reach(lattice_.find_or_add(walker.place), 0, 0);
        while (open_count_ > 0 && !lattice_.is_full()) {
            std::pop_heap(open_.data(), open_.data() + open_count_, std::greater<>());
            const auto [length, spot] = open_[--open_count_];
            if (length == lengths_[spot]) {
                expand(spot);
            }
        }
    }

    /// The spot on the flood's rim with the greatest lead. If the flood has run dry, it is the spot
    /// that is furthest from the threats.
    std::uint16_t best_spot() {
        std::uint16_t best = 0;
        float most = -math::largest_input;
        const auto consider = [&](std::uint16_t spot, float length) {
            if (const float lead = lead_at(place_of(spot).point, length); lead > most) {
                most = lead;
                best = spot;
            }
        };
        for (const auto& [length, spot] : std::span(open_).first(open_count_)) {
            consider(spot, length);
        }
        for (std::uint16_t spot = 0; open_count_ == 0 && spot < lattice_.size(); ++spot) {
            if (lengths_[spot] < math::largest_input) {
                consider(spot, 0);
            }
        }
        return best;
    }

    const Place& place_of(std::uint16_t spot) { return spots_[spot].place; }
    std::uint16_t parent_of(std::uint16_t spot) const { return parents_[spot]; }

private:
    /// How far the nearest threat still is from a point, when the body has run `length` to it. A
    /// threat is taken to be slower than the body, or no way would be any use.
    float lead_at(glm::vec3 point, float length) const {
        float least = math::largest_input;
        for (const Motion& threat : flight_.threats) {
            const float pace =
                std::clamp(math::length(threat.velocity) / flight_.speed, 0.5F, 0.8F);
            const float distance = has_heights_
                                       ? math::distance(point, threat.position)
                                       : ground_distance(point, threat.position, walker_.up);
            least = std::min(least, distance - pace * length);
        }
        return least;
    }

    void expand(std::uint16_t spot) {
        const float step = lattice_.squares().cell_size;
        for (std::size_t heading = 0; heading < 4; ++heading) {
            const std::size_t turned = (heading + 1) % 4;
            const std::uint16_t ahead = lattice_.neighbor(spot, heading);
            const std::uint16_t aside = lattice_.neighbor(spot, turned);
            reach(ahead, spot, lengths_[spot] + step);
            if (ahead != LatticeSpot::none && aside != LatticeSpot::none) {
                const std::uint16_t diagonal = lattice_.neighbor(ahead, turned);
                if (diagonal == lattice_.neighbor(aside, heading)) {
                    reach(diagonal, spot, lengths_[spot] + std::numbers::sqrt2_v<float> * step);
                }
            }
        }
    }

    void reach(std::uint16_t spot, std::uint16_t parent, float length) {
        if (spot == LatticeSpot::none || length >= lengths_[spot] || open_count_ == open_.size() ||
            (spot != 0 && lead_at(place_of(spot).point, length) < berth_)) {
            return;
        }
        lengths_[spot] = length;
        parents_[spot] = parent;
        open_[open_count_++] = {length, spot};
        std::push_heap(open_.data(), open_.data() + open_count_, std::greater<>());
    }

    const Walker& walker_;
    const Escape::Flight& flight_;
    Scratch<LatticeSpot, most_spots> spots_;
    std::array<std::uint16_t, most_spots> buckets_{};
    FloorLattice lattice_;
    bool has_heights_;
    float berth_ = 0; ///< The least lead that it accepts.
    std::array<float, most_spots> lengths_{};
    std::array<std::uint16_t, most_spots> parents_{};
    std::array<std::pair<float, std::uint16_t>, most_spots> open_{};
    std::size_t open_count_ = 0;
};

} // namespace

std::optional<glm::vec3> Escape::direction(const Level& level, const Walker& walker,
                                           const Flight& flight) {
    if (level.space() == nullptr || !walker.place) {
        return std::nullopt;
    }
    const auto leads_to = [&](std::uint32_t corner) {
        return level.space()->leads_to(walker.place, corners_[corner], level.traveler,
                                       Margin::reduced);
    };
    while (count_ > 1 && leads_to(count_ - 2)) {
        --count_;
    }
    if (flight.now >= chosen_until_ ||
        (count_ > 0 && (walker.distance_to(corners_[count_ - 1]) < walker.scale() / 2 ||
                        !level.space()->leads_to(walker.place, corners_[count_ - 1], level.traveler,
                                                 Margin::none)))) {
        choose(level, walker, flight);
    }
    if (count_ == 0) {
        return std::nullopt;
    }
    return math::direction_of(flatten(corners_[count_ - 1] - walker.position, walker.up));
}

void Escape::choose(const Level& level, const Walker& walker, const Flight& flight) {
    const WalkableSpace& space = *level.space();
    count_ = 0;
    chosen_until_ = flight.now + seconds_a_choice;
    const float far_enough = std::max(20 * space.measures().lattice.cell_size, 3 * flight.speed);
    const glm::vec3 far_away = math::advance(walker.place.point, flight.away, far_enough);
    if (!math::is_valid(far_away) ||
        space.walk(walker.place, far_away, level.traveler, Margin::reduced).end) {
        return;
    }
    SafeFlood flood(level, walker, flight);
    const std::uint16_t best = flood.best_spot();
    // From each corner, the next is the furthest spot of the way that can be walked to.
    Place from = walker.place;
    for (std::uint16_t passed = 0; passed != best && count_ < corners_.size();) {
        std::uint16_t spot = best;
        while (flood.parent_of(spot) != passed &&
               !space.leads_to(from, flood.place_of(spot).point, level.traveler, Margin::reduced)) {
            spot = flood.parent_of(spot);
        }
        from = flood.place_of(spot);
        corners_[count_++] = from.point;
        passed = spot;
    }
    std::reverse(corners_.begin(), corners_.begin() + count_);
}

void Escape::fields(Archive& archive) {
    archive(corners_, count_, chosen_until_);
    archive.expect([&] { return count_ <= corners_.size(); });
}

} // namespace wits::detail
