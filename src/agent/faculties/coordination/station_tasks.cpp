// The stock task and inputs for stations.

#include <wits/agent/stations.hpp>

#include "agent/agent_access.hpp"
#include "agent/faculties/coordination/known_station.hpp"
#include "agent/faculties/mind/mind_faculty.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/movement/walk_times.hpp"
#include "agent/task_support.hpp"

#include <limits>
#include <optional>

namespace wits {
namespace {

using detail::KnownStation;

Result<void> set_up_for_stations(TaskSetup& setup, const std::string& wanted) {
    setup.wishes().uses_stations = true;
    setup.wishes().weighs_walks = true;
    return detail::first_error({setup.require("sight"), setup.require("movement"),
                                setup.require("coordination"),
                                detail::TagArgument(wanted).declare(setup)});
}

std::optional<KnownStation> station_at(const AgentContext& self, Target target) {
    return KnownStation::of(self, self.find_track(target.entity()));
}

struct UseStation {
    static constexpr std::uint32_t no_place = UINT32_MAX;

    detail::TagArgument wanted;
    float pace;

    struct State {
        Tag behavior{};
        std::uint32_t place = no_place;
        std::uint32_t blocked_places = 0; ///< A bit for each that it could not reach.
        bool knows_way = false; ///< Until then, one behind a wall or a floor only seems near.
        bool is_in_line = false;
        bool is_using = false;
        Timer timer;

        void fields(Archive& archive) {
            archive(behavior, place, blocked_places, knows_way, is_in_line, is_using, timer);
        }
    };

    Result<void> setup(TaskSetup& setup) const {
        return detail::first_error({set_up_for_stations(setup, wanted.name),
                                    detail::require_target(setup),
                                    MoveOptions{.pace = pace}.validate()});
    }

    static TaskStatus fail(Step& step, const char* reason) {
        step.explain(reason);
        return TaskStatus::failure;
    }

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
        const std::optional<KnownStation> station = station_at(self, step.target());
        if (!station) {
            const Track* track = self.find_track(step.target().entity());
            if (track != nullptr && track->is_missing) {
                self.mark_searched(track->id);
            }
            return fail(step, "the target is gone, or is no station");
        }
        const KnownStation::OfferRow* offer = offer_for(self, *station, state);
        if (offer == nullptr) {
            return fail(step, "the station has no such offer");
        }
        state.behavior = offer->behavior;
        if (state.is_using && state.place < station->place_count()) {
            walk_to(self, *station, state.place); // Back, if it has been pushed off.
        }
        const TaskStatus status =
            state.is_using ? TaskStatus::success : get_to_place(self, step, *station, state);
        return status == TaskStatus::success ? use(self, step, *station, *offer, state) : status;
    }

    /// It keeps to its first choice, unless its mind chooses anew.
    const KnownStation::OfferRow* offer_for(const AgentContext& self, const KnownStation& station,
                                            const State& state) const {
        const Tag chosen = detail::AgentAccess::decision_of(self).offer;
        const Tag behavior = chosen.empty() || state.is_using ? state.behavior : chosen;
        for (const KnownStation::OfferRow& offer : station.offers()) {
            if (offer.behavior == behavior && station.matches(offer, wanted.tag)) {
                return &offer;
            }
        }
        return state.is_using ? nullptr : station.best_offer(wanted.tag);
    }

    /// Succeeds once it stands at a place that it holds.
    TaskStatus get_to_place(AgentContext& self, Step& step, const KnownStation& station,
                            State& state) const {
        if (!state.is_in_line && state.knows_way && station.is_near()) {
            self.release(station.visitors());
            state.is_in_line = true;
        }
        const ClaimStatus turn = self.claim(state.is_in_line ? station.line() : station.visitors());
        if (turn == ClaimStatus::refused) {
            return fail(step, "a station takes two claims; raise Coordination::claims");
        }
        if (turn == ClaimStatus::waiting) {
            wait_in_line(self, station);
            step.explain("waiting in line");
            return TaskStatus::running;
        }
        return take_place(self, step, station, state,
                          state.is_in_line && turn == ClaimStatus::held);
    }

    void wait_in_line(AgentContext& self, const KnownStation& station) const {
        const std::uint32_t before = self.find_claim(station.line())->ahead - station.place_count();
        if (self.move_to(station.queue_spot(before), {pace, station.spacing() / 3, true}) !=
            MoveStatus::moving) {
            face(self, station);
        }
    }

    /// Until it has its turn, it heads for a place without claiming it.
    TaskStatus take_place(AgentContext& self, Step& step, const KnownStation& station, State& state,
                          bool has_turn) const {
        const std::uint32_t place = state.place < station.place_count()
                                        ? state.place
                                        : nearest_place(self, station, state, has_turn);
        if (place == no_place) {
            return nearest_place(self, station, state, false) == no_place
                       ? fail(step, "no place at the station can be reached")
                       : TaskStatus::running;
        }
        const ClaimStatus hold =
            has_turn ? self.claim(station.place_claim(place)) : ClaimStatus::none;
        if (hold == ClaimStatus::refused) {
            return fail(step, "a station takes two claims; raise Coordination::claims");
        }
        state.place = has_turn ? place : no_place;
        const MoveStatus walk = walk_to(self, station, place);
        const bool is_blocked = walk != MoveStatus::moving && walk != MoveStatus::arrived;
        state.blocked_places |= is_blocked ? 1U << place : 0;
        const bool is_shut_out =
            is_blocked && nearest_place(self, station, state, false) == no_place;
        if (!is_blocked || is_shut_out) {
            state.knows_way =
                detail::note_walk(self, station.track().id, station.track().entity.position,
                                  station.place(place), walk);
        }
        if (is_shut_out) {
            return fail(step, "no place at the station can be reached");
        }
        if (hold == ClaimStatus::waiting || is_blocked) {
            self.release(station.place_claim(place));
            state.place = no_place;
        }
        step.explain("on its way");
        return hold == ClaimStatus::held && walk == MoveStatus::arrived ? TaskStatus::success
                                                                        : TaskStatus::running;
    }

    static std::uint32_t nearest_place(const AgentContext& self, const KnownStation& station,
                                       const State& state, bool must_be_free) {
        std::uint32_t nearest = no_place;
        float least = std::numeric_limits<float>::infinity();
        for (std::uint32_t i = 0; i < station.place_count(); ++i) {
            const float distance = math::distance(self.body().position, station.place(i));
            if ((state.blocked_places >> i & 1U) == 0 && distance < least &&
                (!must_be_free || self.is_free(station.place_claim(i)))) {
                nearest = i;
                least = distance;
            }
        }
        return nearest;
    }

    MoveStatus walk_to(AgentContext& self, const KnownStation& station, std::uint32_t place) const {
        const Entity& thing = station.track().entity;
        // With no reach, one that is crowded out would count as there.
        detail::MoveOrder order{station.place(place), {pace, station.spacing() / 6}};
        if (!station.has_marked_places()) {
            order.options.reach = thing.radius + station.spacing() / 2;
            order.target = {.radius = thing.radius,
                            .height = thing.height,
                            .host_id = thing.host_id,
                            .is_seen = station.track().visible};
        }
        return detail::give_move_order(self, order, station.track().id);
    }

    /// One that stands on the station, as in a bed, faces as the station does.
    static void face(AgentContext& self, const KnownStation& station) {
        const Entity& thing = station.track().entity;
        const glm::vec3 toward = flatten(thing.position - self.body().position, self.up());
        self.face(math::length(toward) > station.spacing() / 4 ? toward
                                                               : flatten(thing.facing, self.up()));
    }

    static TaskStatus use(AgentContext& self, Step& step, const KnownStation& station,
                          const KnownStation::OfferRow& offer, State& state) {
        const Track& track = station.track();
        Mind* mind = detail::state_for<detail::MindFaculty>(self);
        detail::Decision& decision = detail::AgentAccess::decision_of(self);
        decision.reached = track.id;
        decision.pursuits.give(decision.task, track.id); // So that its sight checks the place.
        face(self, station);
        step.explain("using it");
        if (!state.is_using) {
            if (mind != nullptr && detail::inside(*mind).is_settling()) {
                return TaskStatus::running;
            }
            state.is_using = true;
            state.timer.start(step);
            if (mind != nullptr) {
                mind->begin_trial(offer.behavior, track.entity.tags, track.id);
            }
            self.emit({offer.behavior, track.id, track.entity.position});
        }
        if (!state.timer.has_reached(step, offer.seconds)) {
            return TaskStatus::running;
        }
        for (const detail::Promise& each :
             mind != nullptr ? station.promises_of(offer) : std::span<const detail::Promise>()) {
            mind->change(each.motive, each.change, mind->latest_trial());
        }
        return TaskStatus::success;
    }

    static void exit(AgentContext& self, Step& step, State& state, ExitReason reason) {
        const EntityId station = step.target().entity();
        for (const Claim claim :
             {KnownStation::visitors_of(station), KnownStation::line_of(station),
              KnownStation::place_claim_of(station, state.place)}) {
            self.release(claim);
        }
        detail::state_for<detail::MovementFaculty>(self)->give_up_spot();
        if (!state.is_using) {
            return;
        }
        const bool is_done = reason == ExitReason::success;
        self.emit({is_done ? events::used : events::abandoned, station, self.body().position});
        if (Mind* mind = detail::state_for<detail::MindFaculty>(self)) {
            mind->end_trial(is_done);
        }
    }
};

struct StationAppeal {
    detail::TagArgument wanted;

    Result<void> setup(TaskSetup& setup) const {
        return detail::first_error(
            {setup.require("motives"), set_up_for_stations(setup, wanted.name)});
    }

    float operator()(const AgentContext& self, Target target) const {
        const std::optional<KnownStation> station = station_at(self, target);
        const KnownStation::OfferRow* offer = station ? station->best_offer(wanted.tag) : nullptr;
        return offer != nullptr ? station->reward_of(*offer) : 0;
    }
};

struct TimeToStation {
    static Result<void> setup(TaskSetup& setup) { return set_up_for_stations(setup, ""); }

    float operator()(const AgentContext& self, Target target) const {
        const std::optional<KnownStation> station = station_at(self, target);
        const KnownStation::OfferRow* offer = station ? station->best_offer({}) : nullptr;
        if (offer == nullptr) {
            return std::numeric_limits<float>::infinity();
        }
        const float distance =
            math::distance(self.body().position, station->track().entity.position) +
            station->detour();
        return distance / self.archetype().movement()->speed + station->wait_for(*offer);
    }
};

} // namespace

Result<void> detail::ListsStations::setup(TaskSetup& setup) const {
    return set_up_for_stations(setup, wanted);
}

void detail::ListsStations::operator()(const AgentContext& self, TargetList& targets) const {
    for (const Track& track : self.tracks()) {
        const std::optional<KnownStation> station = KnownStation::of(self, &track);
        if (const KnownStation::OfferRow* offer = station ? station->best_offer(tag) : nullptr) {
            targets.add_with_cost(track.id, station->wait_for(*offer) + offer->seconds);
        }
    }
}

AgentTask tasks::use_station(std::string_view wanted, float pace) {
    const detail::TagArgument named(wanted);
    return make_task(named.label("use_station"), UseStation{named, pace});
}

AgentInput inputs::station_appeal(std::string_view wanted) {
    const detail::TagArgument named(wanted);
    return input(named.label("station_appeal"), StationAppeal{named});
}

AgentInput inputs::time_to_station() { return input("time_to_station", TimeToStation{}); }

} // namespace wits
