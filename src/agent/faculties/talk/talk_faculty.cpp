#include "agent/faculties/talk/talk_faculty.hpp"

#include <wits/memory/detail/talk_transfer.hpp>

#include "agent/agent_access.hpp"
#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/mind/mind_faculty.hpp"
#include "agent/faculties/observer.hpp"
#include "agent/faculties/probes/probes_faculty.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/simulation/agent_table.hpp"
#include "memory/inside_memory.hpp"

#include <algorithm>

namespace wits {
namespace detail {
namespace {

/// No more tracks make news than the listener can hold, which bounds the events.
void pass_on_tracks(const AgentState& speaker, AgentState& listener, const Observer& self,
                    TalkTransfer& transfer) {
    TrackMemory& tracks = listener.states.get<TracksFaculty>();
    std::size_t left = tracks.capacity();
    for (const Track& told : tracks_of(speaker)) {
        if (transfer.is_lost() || told.id == listener.id || left == 0) {
            continue;
        }
        Track word = track_from_report(listener, self, told.id, told.entity, Source::hearsay);
        word.entity.position = transfer.distort(told.entity.position, listener.up);
        word.last_seen = told.last_seen + transfer.clock_shift;
        word.searched = told.searched;
        word.stamp = told.stamp;
        const std::size_t before = listener.events.size();
        tracks.learn(word, listener.now, listener.events);
        left -= listener.events.size() > before ? 1U : 0U;
    }
}

void hold_talk(AgentState& speaker, AgentState& listener, const Talk& talk, Publish& publish) {
    TalkTransfer transfer{talk, listener.now - speaker.now, Random(speaker.random.next())};
    const Observer self = observer_of(listener, publish.world);
    pass_on_tracks(speaker, listener, self, transfer);
    const auto* told = speaker.states.find<ProbesFaculty>();
    if (auto* probes = listener.states.find<ProbesFaculty>();
        probes != nullptr && told != nullptr) {
        inside(probes->memory).learn_from(told->memory, transfer, self, listener.events);
    }
    pass_on_lessons(speaker, listener);
    listener.chores.note_news();
    publish.counters.dropped_events += listener.limit_news();
}

/// Holds the talks that agents have asked for.
class TalkService final : public FacultyService {
    void deliver(Publish& publish) override {
        const AgentTable& agents = publish.agents;
        for (const auto& [sender, request] : publish.requests) {
            AgentState* speaker =
                request->kind == Request::Kind::talk ? agents.find(sender) : nullptr;
            AgentState* listener = agents.find(request->target);
            if (speaker == nullptr || listener == nullptr || listener == speaker) {
                continue;
            }
            // A reload or a load may have taken the faculty from a speaker who had already asked.
            const Talk* talk = speaker->data().settings_of<TalkFaculty>();
            if (talk != nullptr && listener->data().find<TalkFaculty>() != nullptr &&
                math::distance(agents.body_of(*speaker).position,
                               agents.body_of(*listener).position) <= talk->range) {
                hold_talk(*speaker, *listener, *talk, publish);
            }
        }
    }
};

} // namespace

void TalkFaculty::declare(ArchetypeData& archetype) const {
    const Probes* probes = archetype.settings_of<ProbesFaculty>();
    const std::size_t news = std::size_t{2} * memory_limits(archetype).tracks +
                             (probes != nullptr ? probes->changes : 0);
    archetype.provides.emplace_back("talk");
    archetype.most_events.news = std::max(archetype.most_events.news, news);
}

std::shared_ptr<FacultyService> make_talk_service(const SimulationSettings& settings) {
    return make_service<TalkService>(settings);
}

} // namespace detail

ArchetypeBuilder& ArchetypeBuilder::talk(const Talk& settings) {
    description_->edit<detail::TalkFaculty>().given = settings;
    description_->edit<detail::TracksFaculty>();
    return *this;
}

const std::optional<Talk>& Archetype::talk() const {
    return data_->optional_settings_of<detail::TalkFaculty>();
}

Result<void> AgentContext::talk_to(EntityId listener) {
    if (!archetype().talk()) {
        return detail::invalid("needs talk; add .talk({...}) to the archetype");
    }
    return decision_.agent.post({.kind = detail::Request::Kind::talk, .target = listener});
}

} // namespace wits
