#include "agent/faculties/coordination/known_station.hpp"

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/coordination/claim_service.hpp"
#include "agent/faculties/mind/mind_faculty.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/movement/walk_times.hpp"
#include "core/plane.hpp"
#include "tactics/walk_lengths.hpp"
#include "world/inside_world.hpp"

#include <algorithm>

namespace wits::detail {

std::optional<KnownStation> KnownStation::of(const AgentContext& self, const Track* track) {
    const Tick* tick = AgentAccess::decision_of(self).tick;
    if (tick == nullptr || track == nullptr || track->is_missing || track->searched ||
        track->id == self.id()) {
        return std::nullopt;
    }
    const StationTable& table = inside(tick->world).stations();
    const StationTable::Kind* kind = table.find(track->entity.tags);
    return kind != nullptr ? std::optional(KnownStation(self, *track, table, *kind)) : std::nullopt;
}

bool KnownStation::matches(const OfferRow& offer, Tag wanted) const {
    const std::span<const Promise> promises = promises_of(offer);
    return wanted.empty() || offer.behavior == wanted ||
           std::any_of(promises.begin(), promises.end(), [&](const Promise& each) {
               return each.motive == wanted && each.change < 0;
           });
}

float KnownStation::reward_of(const OfferRow& offer) const {
    const Mind* mind = state_for<MindFaculty>(*self_);
    if (mind == nullptr) {
        return 0;
    }
    return Appraiser(inside(*mind).view(), {offer.behavior, track_->entity.tags, track_->id})
        .appraise(promises_of(offer))
        .reward;
}

const KnownStation::OfferRow* KnownStation::best_offer(Tag wanted) const {
    const OfferRow* best = nullptr;
    for (const OfferRow& offer : offers()) {
        if (matches(offer, wanted) && (best == nullptr || reward_of(offer) > reward_of(*best))) {
            best = &offer;
        }
    }
    return best;
}

Claim KnownStation::place_claim_of(EntityId station, std::uint32_t place) {
    return {station, Tag::from_value(Tag("station place").value() + place)};
}

std::string KnownStation::name_of(Claim claim) {
    const std::uint32_t place = claim.name.value() - place_claim_of(claim.thing, 0).name.value();
    if (place < Station::max_places) {
        return "place " + std::to_string(place + 1);
    }
    return claim == line_of(claim.thing) ? "turn" : "";
}

/// Right is that of a right-handed world, whichever axis is up.
glm::vec3 KnownStation::point_at(StationPlace place) const {
    const UpAxis up = self_->up();
    const glm::vec2 facing = direction2(to_ground(track_->entity.facing, up));
    const glm::vec2 ahead = facing != glm::vec2(0) ? facing : glm::vec2(1, 0);
    const glm::vec2 right = up == UpAxis::z ? -left_of(ahead) : left_of(ahead);
    return track_->entity.position + from_ground(ahead * place.ahead + right * place.right, up);
}

glm::vec3 KnownStation::place(std::uint32_t index) const {
    return has_marked_places() ? point_at(table_->places_of(*kind_)[index])
                               : track_->entity.position;
}

float KnownStation::spacing() const {
    constexpr float stride = 0.4F; // Seconds of walking, for a body that has no size.
    const float radius = self_->body().radius;
    return radius > 0 ? 3 * radius : stride * AgentAccess::state_of(*self_).data().measures.speed;
}

KnownStation::QueueLine KnownStation::straight_queue() const {
    const StationPlace first_place =
        has_marked_places() ? table_->places_of(*kind_).front() : StationPlace{};
    const StationPlace start = kind_->queue.value_or(first_place);
    const glm::vec2 offset(start.ahead, start.right);
    const glm::vec2 away =
        direction2(offset) != glm::vec2(0) ? direction2(offset) : glm::vec2(1, 0);
    // By default it leaves room for the one who is done to walk off.
    const float beyond_body =
        std::max(track_->entity.radius + spacing() / 2 - length2(offset), 0.0F);
    return {offset, away, kind_->queue ? 0 : beyond_body + 1.5F * spacing()};
}

glm::vec3 KnownStation::point_along(const QueueLine& line, float distance) const {
    const glm::vec2 spot = line.start + line.direction * distance;
    return point_at({spot.x, spot.y});
}

/// How far the line can run before it meets a wall, in whole steps back from what is wanted.
float KnownStation::room_along(const QueueLine& line, float wanted) const {
    constexpr int steps = 8;
    const Decision& decision = AgentAccess::decision_of(*self_);
    const World& world = decision.tick->world;
    const Level level = navigator_of(decision.agent).level_in(world, decision.body);
    const WalkableSpace* space = level.space();
    if (space == nullptr) {
        return wanted;
    }
    WorkMeter work{UINT32_MAX};
    const QueryGround ground{world, *space, level.traveler, work, self_};
    // A step along, so that a solid station's own floor is sought on the line's side.
    const Place from = ground.place_near(point_along(line, std::min(line.gap, spacing() / 3)));
    for (int step = steps; step > 0 && from; --step) {
        const float distance = wanted * static_cast<float>(step) / steps;
        const glm::vec3 spot = point_along(line, distance + self_->body().radius);
        if (space->leads_to(from, spot, level.traveler, Margin::none)) {
            return distance;
        }
    }
    return 0;
}

/// A line that would run into a wall goes to the side that has the most room.
glm::vec3 KnownStation::queue_spot(std::uint32_t before) const {
    QueueLine best = straight_queue();
    const float usual_length = best.gap + 4 * spacing();
    float most_room = room_along(best, usual_length);
    const glm::vec2 away = best.direction;
    // Only a line that starts at the station's middle can also run backwards.
    const glm::vec2 back = best.start == glm::vec2(0) ? -away : away;
    for (const glm::vec2 direction : {left_of(away), -left_of(away), back}) {
        const QueueLine turned{best.start, direction, best.gap};
        if (const float room = most_room < usual_length ? room_along(turned, usual_length) : 0;
            room > most_room) {
            most_room = room;
            best = turned;
        }
    }
    const float wanted = best.gap + static_cast<float>(before) * spacing();
    return point_along(best,
                       wanted <= most_room || most_room == 0 ? wanted : room_along(best, wanted));
}

float KnownStation::detour() const {
    return detour_to(*self_, track_->id, track_->entity.position);
}

bool KnownStation::is_near() const {
    const glm::vec3 centre = track_->entity.position;
    const std::uint32_t waiting = std::max(others_before(line()), place_count()) - place_count();
    const QueueLine queue = straight_queue();
    float extent = length2(queue.start) + queue.gap + static_cast<float>(waiting) * spacing();
    for (std::uint32_t i = 0; i < place_count(); ++i) {
        extent = std::max(extent, math::distance(centre, place(i)));
    }
    return math::distance(centre, self_->body().position) + detour() <= extent + 2 * spacing();
}

std::uint32_t KnownStation::others_before(Claim claim) const {
    if (const ClaimTicket* ticket = self_->find_claim(claim);
        ticket != nullptr && ticket->since != 0) {
        return ticket->ahead;
    }
    return AgentAccess::decision_of(*self_).tick->services.get<ClaimService>().others_in_line(
        claim, self_->id());
}

float KnownStation::wait_for(const OfferRow& offer) const {
    const bool is_in_line = self_->find_claim(line()) != nullptr;
    const std::uint32_t before =
        others_before(line()) + (is_in_line ? 0 : others_before(visitors()));
    const std::uint32_t turns = std::max(before + 1, place_count()) - place_count();
    return offer.seconds * static_cast<float>(turns) / static_cast<float>(place_count());
}

void list_offers(const AgentContext& self, mind::ThingList& things) {
    const ArchetypeData& archetype = AgentAccess::state_of(self).data();
    if (!archetype.wishes.uses_stations) {
        return;
    }
    for (const Track& track : self.tracks()) {
        const std::optional<KnownStation> station = KnownStation::of(self, &track);
        if (!station) {
            continue;
        }
        for (const KnownStation::OfferRow& offer : station->offers()) {
            things.add({.id = track.id,
                        .tags = track.entity.tags,
                        .offset = track.entity.position - self.body().position,
                        .detour = station->detour(),
                        .offered = {offer.behavior, station->promises_of(offer),
                                    station->wait_for(offer) * archetype.measures.speed}});
        }
    }
}

} // namespace wits::detail
