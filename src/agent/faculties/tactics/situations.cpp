#include "agent/faculties/tactics/situations.hpp"

#include <wits/agent/squad.hpp>

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/evidence.hpp"
#include "agent/faculties/tactics/tactics_service.hpp"
#include "agent/task_support.hpp"
#include "core/scratch_list.hpp"

#include <algorithm>
#include <tuple>

namespace wits {
namespace detail {
namespace {

constexpr std::size_t most_threats = 8;
constexpr std::size_t most_points = 32; ///< Of allies, and of dangers.

/// Seconds for which a sighting, a sound or a hit counts as much as a later sighting, which may be
/// of somebody else.
constexpr float fresh_sign_time = 2;

const Tactics& tactics_of(const AgentContext& self) {
    return *AgentAccess::state_of(self).data().settings_of<TacticsFaculty>();
}

bool is_recent(const AgentContext& self, double time) {
    return !has_elapsed(time, self.now(), tactics_of(self).threat_time);
}

bool is_threat(const AgentContext& self, const Track& track, Filter threats) {
    return matches(track, threats) && (track.visible || (!track.searched && !track.is_missing &&
                                                         is_recent(self, track.last_seen)));
}

bool is_threat(const AgentContext& self, const HeardSound& sound, Filter threats) {
    return !sound.investigated && threats.matches(sound.tags, sound.attitude) &&
           is_recent(self, sound.time);
}

/// A hit from somebody whom it knows counts through its track of that one.
bool is_threat(const AgentContext& self, const FeltStimulus& hit) {
    return hit.kind == events::damaged && !hit.source && hit.direction != glm::vec3(0) &&
           is_recent(self, hit.time);
}

/// Collects the threats of one situation, the surest first.
class ThreatList {
public:
    ThreatList(const AgentContext& self, const QueryGround& ground, Situation& situation)
        : self_(self), ground_(ground), situation_(situation), threats_(situation.threats) {}

    void add_tracks(const QueryFocus& focus) {
        ScratchList<const Track*, 64> tracks(memory_of(threats_));
        for (const Track& track : self_.tracks()) {
            if (track.id == focus.target || is_threat(self_, track, focus.threats)) {
                tracks.push_back(&track);
                latest_sighting_ = std::max(latest_sighting_, track.last_seen);
            }
        }
        const auto rank = [&](const Track* track) {
            const float distance = math::distance(track->entity.position, self_.body().position);
            const bool is_fresh =
                track->visible || !has_elapsed(track->last_seen, self_.now(), fresh_sign_time);
            return std::tuple(track->id != focus.target, !track->visible, !is_fresh,
                              is_fresh ? 0 : -track->last_seen, distance, track->id);
        };
        const auto kept = static_cast<std::ptrdiff_t>(std::min(tracks.size(), most_threats));
        std::partial_sort(tracks.begin(), tracks.begin() + kept, tracks.end(),
                          [&](const Track* a, const Track* b) { return rank(a) < rank(b); });
        std::for_each(tracks.begin(), tracks.begin() + kept, [&](const Track* track) {
            const Entity& body = track->entity;
            threats_.push_back(
                {track->id, body.position, body.facing, head_height(0, body), body.host_id});
        });
    }

    /// Of one that came round a corner, that corner is where its maker would show.
    void add_sounds(Filter filter) {
        const std::span<const HeardSound> sounds = self_.sounds();
        ScratchList<const HeardSound*, 64> newest(memory_of(threats_));
        for (const HeardSound& sound : sounds) {
            if (is_threat(self_, sound, filter) && is_news(sound.time)) {
                newest.push_back(&sound);
            }
        }
        std::sort(newest.begin(), newest.end(), [](const HeardSound* a, const HeardSound* b) {
            return std::tie(b->time, a) < std::tie(a->time, b);
        });
        for (const HeardSound* sound :
             std::span(newest).first(std::min(newest.size(), most_threats))) {
            add_unknown(sound->position);
            if (sound->source) {
                add_unknown(sound->source->position);
            }
        }
    }

    /// It guesses that the attacker is some way off, and on this side of the nearest wall.
    void add_hits() {
        const std::span<const FeltStimulus> hits = self_.stimuli();
        for (auto hit = hits.rbegin(); hit != hits.rend() && threats_.size() < most_threats;
             ++hit) {
            if (!is_threat(self_, *hit) || !is_news(hit->time) || is_explained(*hit)) {
                continue;
            }
            const glm::vec3 eyes = lifted(hit->felt_at, Stature(situation_).eyes, ground_.up());
            float steps = 12;
            while (steps > 2 &&
                   !ground_.is_clear({eyes,
                                      math::advance(eyes, hit->direction, steps * ground_.step()),
                                      self_.body().host_id})) {
                steps /= 2;
            }
            add_unknown(math::advance(hit->felt_at, hit->direction, steps * ground_.step()));
        }
    }

private:
    bool is_news(double time) const {
        return time > latest_sighting_ || !has_elapsed(time, self_.now(), fresh_sign_time);
    }

    bool is_explained(const FeltStimulus& hit) const {
        return std::any_of(threats_.begin(), threats_.end(), [&](const Threat& threat) {
            return math::dot(math::direction_of(threat.position - hit.felt_at), hit.direction) >
                   0.9F;
        });
    }

    /// It is taken to stand on the floor there, to be as tall as the asker, and to face it.
    void add_unknown(glm::vec3 point) {
        const Entity& body = situation_.body;
        const Place floor = ground_.space.floor_under(point, {0, nullptr, true, true}, {});
        const float height = height_of(
            floor || !ground_.measures.has_heights ? ground_.position_of(floor, body) : point,
            ground_.up());
        const glm::vec3 position = at_height(point, height, ground_.up());
        const auto is_there = [&](const Threat& known) {
            return math::distance(known.position, position) < 3 * ground_.step();
        };
        if (threats_.size() < most_threats && math::is_valid(position) &&
            std::none_of(threats_.begin(), threats_.end(), is_there)) {
            threats_.push_back({{},
                                position,
                                math::direction_of(body.position - position, body.facing),
                                Stature(situation_).eyes});
        }
    }

    const AgentContext& self_;
    const QueryGround& ground_;
    const Situation& situation_;
    std::pmr::vector<Threat>& threats_;
    double latest_sighting_ = -never;
};

/// Keeps those nearest to the asker.
void add_point(std::pmr::vector<glm::vec3>& points, glm::vec3 point, glm::vec3 asker) {
    if (points.size() < most_points) {
        points.push_back(point);
        return;
    }
    const auto is_nearer = [&](glm::vec3 a, glm::vec3 b) {
        return math::length_squared(a - asker) < math::length_squared(b - asker);
    };
    glm::vec3& farthest = *std::max_element(points.begin(), points.end(), is_nearer);
    farthest = is_nearer(point, farthest) ? point : farthest;
}

/// How far from the asker a candidate can lie.
float extent_of(const QueryData& query, const Situation& situation) {
    float extent = 0;
    for (const auto& source : query.sources) {
        const glm::vec3 here = situation.body.position;
        const float radius = source->radius > 0 ? source->radius : math::largest_input;
        extent = std::max(
            extent,
            math::distance(first_anchor(situation, source->center).value_or(here), here) + radius);
    }
    return extent;
}

void add_reserved_spots(const AgentContext& self, float extent, Situation& situation) {
    const Tick& tick = *AgentAccess::decision_of(self).tick;
    const Entity& body = self.body();
    for (const auto& other :
         tick.services.get<TacticsService>().reservations_near(body.position, extent)) {
        if (other.owner != self.id() && math::distance(other.position, body.position) <= extent &&
            !TacticsService::are_enemies(tick.world, body.team, other.team)) {
            const bool is_ally = body.team == other.team ||
                                 tick.world.attitude(body.team, other.team) == Attitude::ally;
            situation.taken.push_back({other.position, other.radius, is_ally});
        }
    }
    for (const MissedSpot& missed : state_for<TacticsFaculty>(self)->missed) {
        if (!has_elapsed(missed.time, self.now(), 5)) {
            situation.taken.push_back({missed.position, 2 * body.radius});
        }
    }
}

void add_dangers(const AgentContext& self, Situation& situation) {
    const glm::vec3 here = self.body().position;
    for (const Track& track : self.tracks()) {
        if (track.emotion == Emotion::negative && !track.is_missing) {
            add_point(situation.dangers, track.entity.position, here);
        }
    }
    for (const RememberedObject& object : self.remembered_objects()) {
        if (object.emotion == Emotion::negative && object.whereabouts != Whereabouts::missing) {
            add_point(situation.dangers, object.position, here);
        }
    }
    for (const FeltStimulus& hit : self.stimuli()) {
        if (hit.kind == events::damaged) {
            add_point(situation.dangers, hit.felt_at, here);
        }
    }
}

void list_remembered(const AgentContext& self, Filter wanted, float radius, CandidateList& list) {
    const auto add = [&](EntityId id, glm::vec3 position) {
        if (math::distance(position, self.body().position) <= radius) {
            list.add({.position = position, .thing = id});
        }
    };
    AgentAccess::state_of(self).note_question(wanted.tag());
    for (const Track& track : self.tracks()) {
        const std::optional<LastSeen> seen =
            matches(track, wanted) && !track.is_missing ? self.last_seen(track.id) : std::nullopt;
        if (seen) {
            add(track.id, seen->position);
        }
    }
    for (const RememberedObject& object : self.remembered_objects()) {
        if (object.whereabouts != Whereabouts::missing && self.find_track(object.id) == nullptr &&
            wanted.matches(object.tags, Attitude::neutral)) {
            add(object.id, object.position);
        }
    }
}

} // namespace

Situation blank_situation(const AgentContext& self) {
    return situation_in(AgentAccess::state_of(self).pool);
}

bool is_still_threat(const AgentContext& self, EntityId id, Filter threats) {
    const Track* track = self.find_track(id);
    return track != nullptr && is_threat(self, *track, threats);
}

bool knows_of_threat(const AgentContext& self, Filter threats) {
    AgentAccess::state_of(self).note_question(threats.tag());
    const auto first = [](const auto& list, auto test) {
        const auto found = std::find_if(list.begin(), list.end(), test);
        return found != list.end() ? &*found : nullptr;
    };
    const auto is_known = [&](const auto* threat, auto... asked) {
        if (threat != nullptr) {
            note_answer(self, Question::threat, threats,
                        [&] { return evidence_of(threat, asked...); });
        }
        return threat != nullptr;
    };
    const auto matches_it = [&](const auto& each) { return is_threat(self, each, threats); };
    const auto is_hit = [&](const FeltStimulus& each) { return is_threat(self, each); };
    if (is_known(first(self.tracks(), matches_it), threats.tag()) ||
        is_known(first(self.sounds(), matches_it), threats.tag()) ||
        is_known(first(self.stimuli(), is_hit))) {
        return true;
    }
    note_answer(self, Question::threat, threats, [] { return Evidence{}; });
    return false;
}

void describe_threats(const AgentContext& self, const QueryGround& ground, const QueryFocus& focus,
                      Situation& situation) {
    const std::optional<Sight>& sight = self.archetype().sight();
    situation.body = self.body();
    situation.body.height = state_for<TacticsFaculty>(self)->stance.standing_height;
    situation.eye_height = sight ? sight->eye_height : 0;
    situation.crouch = tactics_of(self).crouch;
    situation.place = focus.place;
    AgentAccess::state_of(self).note_question(focus.threats.tag());
    ThreatList threats(self, ground, situation);
    threats.add_tracks(focus);
    threats.add_sounds(focus.threats);
    threats.add_hits();
}

/// Somebody whom it sees standing still has that spot too. A friend may be about to leave, so once
/// the agent is on its own spot, only an enemy counts.
void describe_others(const AgentContext& self, const QueryData& query, Situation& situation) {
    const Entity& body = self.body();
    const float extent = extent_of(query, situation) + 4 * body.radius;
    const Tactician& own = *state_for<TacticsFaculty>(self);
    const float still = self.archetype().movement()->speed / 10;
    for (const Track& track : self.tracks()) {
        const Entity& other = track.entity;
        if (track.attitude == Attitude::ally && !track.is_missing &&
            is_recent(self, track.last_seen)) {
            add_point(situation.allies, other.position, body.position);
        }
        const bool is_beside_own_spot =
            own.is_at_post(body) && track.attitude != Attitude::hostile &&
            math::distance(other.position, body.position) < 2 * (other.radius + body.radius);
        if (track.visible && other.team != 0 && math::length(other.velocity) < still &&
            !is_beside_own_spot && math::distance(other.position, body.position) <= extent) {
            situation.taken.push_back({other.position, other.radius / 2});
        }
    }
    for (const SquadMember& member : self.squad().members) {
        if (member.id != self.id()) {
            add_point(situation.allies, member.position, body.position);
        }
    }
    add_reserved_spots(self, extent, situation);
    add_dangers(self, situation);
}

} // namespace detail

PositionGenerator where::remembered(std::string_view tag, float radius) {
    const auto list = [wanted = Filter(tag), radius](const QueryContext& query,
                                                     CandidateList& into) {
        if (const AgentContext* self = query.agent()) {
            detail::list_remembered(*self, wanted, radius, into);
        }
    };
    return PositionGenerator(std::make_shared<const detail::GeneratorData>(
        detail::GeneratorData{.name = "remembered(" + std::string(tag) + ")",
                              .kind = detail::GeneratorData::Kind::remembered,
                              .radius = radius,
                              .tag = std::string(tag),
                              .generate = list}));
}

} // namespace wits
