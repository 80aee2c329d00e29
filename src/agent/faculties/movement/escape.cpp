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

/// Dijkstra's search from a fleeing body, over the spots that it reaches before the threats. A step
/// costs more the nearer they could be by then, so that a way past them takes all the room there
/// is.
class SafeFlood {
public:
    static constexpr std::size_t most_spots = 512;

    SafeFlood(const Level& level, const Walker& walker, const Escape::Flight& flight)
        : walker_(walker), flight_(flight),
          lattice_(*level.space(), level.traveler, spots_.first(most_spots), 0, buckets_),
          has_heights_(level.space()->measures().has_heights) {
        // One that leaves a corner along a wall, twice as fast as the threat, keeps a quarter.
        berth_ = std::max(lead_at(walker.place.point, 0) / 6, 1e-18F);
        costs_.fill(math::largest_input);
        least_leads_[0] = 6 * berth_;
        open_[open_count_++] = {costs_[0] = 0, lattice_.find_or_add(walker.place)};
        while (open_count_ > 0 && !lattice_.is_full()) {
            std::pop_heap(open_.data(), open_.data() + open_count_, std::greater<>());
            const auto [cost, spot] = open_[--open_count_];
            if (cost == costs_[spot]) {
                expand(spot);
            }
        }
    }

    /// The spot on the flood's rim with the greatest lead. If the flood has run dry, it is a spot
    /// that is far from the threats, and has room to leave by.
    std::uint16_t best_spot() {
        std::uint16_t best = 0;
        float most = -math::largest_input;
        const auto consider = [&](std::uint16_t spot, float worth) {
            if (worth > most) {
                most = worth;
                best = spot;
            }
        };
        for (const auto& [cost, spot] : std::span(open_).first(open_count_)) {
            consider(spot, lead_at(place_of(spot).point, lengths_[spot]) + least_leads_[spot]);
        }
        for (std::uint16_t spot = 0; open_count_ == 0 && spot < lattice_.size(); ++spot) {
            if (costs_[spot] < math::largest_input) {
                const float worth = lead_at(place_of(spot).point, 0) + room_at(spot);
                // No spot is worth a way that passes close by them.
                consider(spot, std::min(worth, 4 * least_leads_[spot]) + worth / 10);
            }
        }
        return best;
    }

    /// Whether a straight run between two spots of one way is about as safe as that way.
    bool is_safe_shortcut(std::uint16_t from, std::uint16_t to) {
        constexpr int samples = 12;
        const glm::vec3 start = place_of(from).point;
        const glm::vec3 line = place_of(to).point - start;
        for (int i = 1; i < samples; ++i) {
            const float share = static_cast<float>(i) / samples;
            if (lead_at(math::advance(start, line, share),
                        lengths_[from] + share * math::length(line)) < 0.9F * least_leads_[to]) {
                return false;
            }
        }
        return true;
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

    /// The way to the nearest wall along each of the two axes, added up, as far as it matters.
    float room_at(std::uint16_t spot) {
        constexpr int most_steps = 3;
        std::array<int, 4> steps{};
        for (std::size_t heading = 0; heading < 4; ++heading) {
            std::uint16_t next = lattice_.neighbor(spot, heading);
            while (next != LatticeSpot::none && ++steps[heading] < most_steps) {
                next = lattice_.neighbor(next, heading);
            }
        }
        return static_cast<float>(std::min(steps[0], steps[2]) + std::min(steps[1], steps[3])) *
               lattice_.squares().cell_size;
    }

    void expand(std::uint16_t parent) {
        const float step = lattice_.squares().cell_size;
        for (std::size_t heading = 0; heading < 4; ++heading) {
            const std::size_t turned = (heading + 1) % 4;
            const std::uint16_t front = lattice_.neighbor(parent, heading);
            const std::uint16_t side = lattice_.neighbor(parent, turned);
            reach(front, parent, step);
            if (front != LatticeSpot::none && side != LatticeSpot::none) {
                const std::uint16_t diagonal = lattice_.neighbor(front, turned);
                if (diagonal == lattice_.neighbor(side, heading)) {
                    reach(diagonal, parent, std::numbers::sqrt2_v<float> * step);
                }
            }
        }
    }

    void reach(std::uint16_t spot, std::uint16_t parent, float step) {
        if (spot == LatticeSpot::none || costs_[parent] + step >= costs_[spot] ||
            open_count_ == open_.size()) {
            return;
        }
        const float lead = lead_at(place_of(spot).point, lengths_[parent] + step);
        const float nearness = 3 * berth_ / std::max(lead, berth_);
        const float cost = costs_[parent] + step * (1 + nearness * nearness);
        if (lead < berth_ || cost >= costs_[spot]) {
            return;
        }
        costs_[spot] = cost;
        lengths_[spot] = lengths_[parent] + step;
        least_leads_[spot] = std::min(least_leads_[parent], lead);
        parents_[spot] = parent;
        open_[open_count_++] = {cost, spot};
        std::push_heap(open_.data(), open_.data() + open_count_, std::greater<>());
    }

    const Walker& walker_;
    const Escape::Flight& flight_;
    Scratch<LatticeSpot, most_spots> spots_;
    std::array<std::uint16_t, most_spots> buckets_{};
    FloorLattice lattice_;
    bool has_heights_;
    float berth_ = 0; ///< The least lead that it accepts.
    std::array<float, most_spots> costs_{};
    std::array<float, most_spots> lengths_{};
    std::array<float, most_spots> least_leads_{}; ///< Anywhere on the way to each spot.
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
    while (count_ > 1 && walker.distance_to(corners_[count_ - 1]) < 3 * walker.scale() &&
           leads_to(count_ - 2)) {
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
    // From each corner, the next is the furthest spot of the way that can safely be run to.
    Place from = walker.place;
    for (std::uint16_t passed = 0; passed != best && count_ < corners_.size();) {
        std::uint16_t spot = best;
        while (
            flood.parent_of(spot) != passed &&
            !(flood.is_safe_shortcut(passed, spot) &&
              space.leads_to(from, flood.place_of(spot).point, level.traveler, Margin::reduced))) {
            spot = flood.parent_of(spot);
        }
        from = flood.place_of(spot);
        corners_[count_++] = from.point;
        passed = spot;
    }
    std::reverse(corners_.begin(), corners_.begin() + static_cast<std::ptrdiff_t>(count_));
}

void Escape::fields(Archive& archive) {
    archive(corners_, count_, chosen_until_);
    archive.expect([&] { return count_ <= corners_.size(); });
}

} // namespace wits::detail
