#include "agent/faculties/talk/talk_faculty.hpp"

#include <wits/memory/detail/talk_transfer.hpp>

#include "agent/agent_access.hpp"
#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/hearing/hearing_faculty.hpp"
#include "agent/faculties/mind/mind_faculty.hpp"
#include "agent/faculties/observer.hpp"
#include "agent/faculties/probes/probes_faculty.hpp"
#include "agent/faculties/tracks/reports.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "agent/simulation/agent_table.hpp"
#include "memory/inside_memory.hpp"

namespace wits {
namespace detail {
namespace {

void pass_on_tracks(const AgentState& speaker, AgentState& listener, const Observer& self,
                    TalkTransfer& transfer) {
    for (const Track& told : tracks_of(speaker)) {
        if (transfer.is_lost() || told.id == listener.id) {
            continue;
        }
        Report report = report_of(speaker, told);
        report.track.entity.position = transfer.distort(told.entity.position, listener.up);
        report.track.last_seen += transfer.clock_shift;
        take_report(listener, self, report, transfer.talk.distortion);
    }
}

void hold_talk(AgentState& speaker, AgentState& listener, const Talk& talk,
               const Publish& publish) {
    TalkTransfer transfer{talk, listener.now - speaker.now, Random(speaker.random.next())};
    const Observer self = observer_of(listener, publish.world);
    pass_on_tracks(speaker, listener, self, transfer);
    const auto* told = speaker.states.find<ProbesFaculty>();
    if (auto* probes = listener.states.find<ProbesFaculty>();
        probes != nullptr && told != nullptr) {
        inside(probes->memory).learn_from(told->memory, transfer, self, listener.events);
        count_probe_overflows(listener);
    }
    pass_on_investigations(speaker, listener, transfer.clock_shift);
    pass_on_lessons(speaker, listener);
    listener.note_news();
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
    archetype.provides.emplace_back("talk");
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
