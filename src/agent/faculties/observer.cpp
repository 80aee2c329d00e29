#include "agent/faculties/observer.hpp"

#include "agent/faculties/feelings/feelings_faculty.hpp"
#include "agent/faculties/forgetting/forgetting_faculty.hpp"
#include "agent/faculties/gaze/gaze_faculty.hpp"
#include "agent/faculties/hearing/hearing_faculty.hpp"
#include "agent/faculties/noise/noise_faculty.hpp"
#include "agent/faculties/sight/sight_faculty.hpp"
#include "memory/ranking.hpp"
#include "world/inside_world.hpp"

namespace wits::detail {

Observer observer_of(const AgentState& agent, const World& world) {
    const ArchetypeData& data = agent.data();
    Observer self{.world = world,
                  .id = agent.id,
                  .now = agent.now,
                  .sight = data.settings_of<SightFaculty>(),
                  .hearing = data.settings_of<HearingFaculty>(),
                  .noise = data.settings_of<NoiseFaculty>(),
                  .seed = agent.noise_seed};
    self.concerns = agent.concerns();
    if (const Entity* body = world.view().find(agent.id)) {
        self.gaze = gaze_of(agent, *body);
    }
    if (const auto* feelings = data.find<FeelingsFaculty>()) {
        self.feelings = feelings->rules;
        self.changed_feelings = agent.states.get<FeelingsFaculty>();
    }
    return self;
}

Harmlessness::Harmlessness(const Observer& self) : concerns_(self.concerns) {
    const Entity* body = self.world.view().find(self.id);
    knows_its_enemies_ = body != nullptr && inside(self.world).has_attitudes(body->team);
}

bool Harmlessness::is_bystander(Attitude attitude, Emotion emotion, const TagSet& tags) const {
    return attitude == Attitude::neutral && emotion != Emotion::negative &&
           priority_of({.tags = all_of(tags)}, concerns_) == 0;
}

Track track_from_report(const AgentState& agent, const Observer& self, EntityId about,
                        const Entity& entity, Source source) {
    const Emotion emotion = self.feeling_for(about, entity);
    const Attitude attitude = self.attitude_to(entity.team);
    return {.id = about,
            .entity = entity,
            .last_seen = self.now,
            .emotion = emotion,
            .source = source,
            .importance = importance_for(agent.data(), emotion, entity.tags),
            .stamp = self.world.view().ticks(),
            .attitude = attitude,
            .is_harmless = Harmlessness(self)(attitude, emotion, entity.tags),
            .was_moving = entity.velocity != glm::vec3(0)};
}

} // namespace wits::detail
