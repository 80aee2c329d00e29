#include "tactics/generators.hpp"

#include <algorithm>
#include <cmath>

namespace wits {
namespace detail {
namespace {

/// Turns the places of one source into candidates.
class Emitter final : public CandidateList {
public:
    Emitter(const QueryGround& ground, const Situation& situation, glm::vec3 center,
            FunctionRef<void(const Generated&)> visit)
        : ground_(ground), situation_(situation), center_(center), visit_(visit) {}

    void add(const Candidate& candidate) override {
        ground_.work.used += ground_.measures.step_work;
        const glm::vec3 facing = math::is_valid(candidate.facing)
                                     ? math::direction_of(flatten(candidate.facing, ground_.up()))
                                     : glm::vec3(0);
        emit(ground_.place_near(candidate.position), {.facing = facing, .thing = candidate.thing},
             math::largest_input, false);
    }

    void emit(const Place& place, Candidate candidate, float radius, bool needs_cover) const {
        candidate.position = ground_.position_of(place, situation_.body);
        const glm::vec3 offset = candidate.position - center_;
        const float distance =
            math::length(ground_.measures.has_heights ? offset : flatten(offset, ground_.up()));
        if (place && distance <= radius) {
            ++ground_.work.used;
            visit_({candidate, place.area, distance, needs_cover});
        }
    }

private:
    const QueryGround& ground_;
    const Situation& situation_;
    glm::vec3 center_;
    FunctionRef<void(const Generated&)> visit_;
};

/// The square round a source's circle, cut into equal tiles.
class Tiling {
public:
    Tiling(glm::vec2 center, float radius, float tile_size)
        : low_(center - glm::vec2(radius)), across_(static_cast<std::uint32_t>(std::clamp(
                                                std::ceil(2 * radius / tile_size), 1.0F, 256.0F))),
          // A little more, so that a point at the very radius lies within the last tile.
          side_(2.002F * radius / static_cast<float>(across_)) {}

    std::uint32_t count() const { return across_ * across_; }

    GroundBox box_of(std::uint32_t tile) const {
        const std::uint32_t row = tile / across_;
        const glm::vec2 at(static_cast<float>(tile % across_), static_cast<float>(row));
        return {low_ + at * side_, low_ + (at + glm::vec2(1)) * side_};
    }

private:
    glm::vec2 low_;
    std::uint32_t across_;
    float side_;
};

bool generate_tile(const QueryGround& ground, const GeneratorData& source, glm::vec3 center,
                   std::uint32_t tile, const Emitter& emitter) {
    const bool is_cover = source.kind == GeneratorData::Kind::cover;
    const float wanted = source.spacing > 0 ? source.spacing : source.radius / 8;
    const float least = source.spacing > 0 ? ground.step() / 8 : ground.step();
    const float spacing = is_cover ? ground.step() : std::max(wanted, least);
    const Tiling tiling(to_ground(center, ground.up()), source.radius, 20 * spacing);
    ground.work.used += 24;
    if (is_cover) {
        ground.space.for_each_wall_place(
            tiling.box_of(tile), spacing, ground.traveler, [&](const WallPlace& spot) {
                emitter.emit(spot.place, {.facing = from_ground(spot.outward, ground.up())},
                             source.radius, true);
            });
        return tile + 1 < tiling.count();
    }
    if (tile == 0) {
        emitter.emit(ground.space.standing_place(center, ground.traveler), {}, source.radius,
                     false);
    }
    ground.space.for_each_lattice_place(
        tiling.box_of(tile), spacing, ground.traveler,
        [&](const Place& place) { emitter.emit(place, {}, source.radius, false); });
    return tile + 1 < tiling.count();
}

void generate_ring(const QueryGround& ground, const GeneratorData& source, glm::vec3 center,
                   const Emitter& emitter) {
    for (std::uint32_t i = 0; i < source.count; ++i) {
        const float heading =
            2 * math::pi * static_cast<float>(i) / static_cast<float>(source.count);
        const glm::vec3 point =
            math::advance(center, from_heading(heading, ground.up()), source.radius);
        ground.work.used += ground.measures.step_work;
        if (math::is_valid(point)) {
            emitter.emit(ground.space.standing_place(point, ground.traveler), {},
                         math::largest_input, false);
        }
    }
}

/// The world keeps its spots in order of x.
void generate_marked(const QueryGround& ground, const GeneratorData& source, glm::vec3 center,
                     Emitter& emitter) {
    const std::span<const MarkedSpot> spots = ground.world.spots();
    const Tag tag = source.tag;
    auto spot = std::partition_point(spots.begin(), spots.end(), [&](const MarkedSpot& each) {
        return each.position.x < center.x - source.radius;
    });
    for (; spot != spots.end() && spot->position.x <= center.x + source.radius; ++spot) {
        if ((tag.empty() || spot->tags.contains(tag)) &&
            math::distance(spot->position, center) <= source.radius) {
            emitter.add({spot->position, spot->facing});
        }
    }
}

} // namespace

void for_each_anchor(const Situation& situation, Anchor anchor,
                     FunctionRef<void(glm::vec3)> visit) {
    switch (anchor) {
    case Anchor::self: visit(situation.body.position); break;
    case Anchor::place:
        if (situation.place) {
            visit(*situation.place);
        }
        break;
    case Anchor::target:
    case Anchor::threats:
        for (const Threat& threat : situation.threats) {
            if (anchor == Anchor::threats || &threat == situation.threats.data()) {
                visit(threat.position);
            }
        }
        break;
    case Anchor::allies:
        std::for_each(situation.allies.begin(), situation.allies.end(), visit);
        break;
    case Anchor::allies_spots:
        for (const TakenSpot& spot : situation.taken) {
            if (spot.is_an_allys) {
                visit(spot.position);
            }
        }
        break;
    }
}

std::optional<glm::vec3> first_anchor(const Situation& situation, Anchor anchor) {
    std::optional<glm::vec3> first;
    for_each_anchor(situation, anchor, [&](glm::vec3 point) { first = first.value_or(point); });
    return first;
}

bool generate_slice(const QueryGround& ground, const Situation& situation,
                    const GeneratorData& source, std::uint32_t slice,
                    FunctionRef<void(const Generated&)> visit) {
    const std::optional<glm::vec3> center = first_anchor(situation, source.center);
    ++ground.work.used;
    if (!center) {
        return false;
    }
    Emitter emitter(ground, situation, *center, visit);
    switch (source.kind) {
    case GeneratorData::Kind::around:
    case GeneratorData::Kind::cover: return generate_tile(ground, source, *center, slice, emitter);
    case GeneratorData::Kind::ring: generate_ring(ground, source, *center, emitter); break;
    case GeneratorData::Kind::marked: generate_marked(ground, source, *center, emitter); break;
    case GeneratorData::Kind::remembered:
    case GeneratorData::Kind::custom: source.generate({ground, situation}, emitter); break;
    }
    return false;
}

} // namespace detail

const AgentContext* QueryContext::agent() const { return ground_.agent; }

bool QueryContext::line_of_sight(glm::vec3 from, glm::vec3 to) const {
    return ground_.is_clear({from, to, situation_.body.host_id});
}

} // namespace wits
