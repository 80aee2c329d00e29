#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(count_from_zero(Source::own_senses, Source::told, Source::hearsay));
static_assert(count_from_zero(ChangeKind::added, ChangeKind::removed, ChangeKind::moved,
                              ChangeKind::emotion_changed, ChangeKind::sound_changed));
static_assert(count_from_zero(Response::curious, Response::alarmed));

void use_change() { gives<Response>(any<const Change>().response()); }

void use_belief_map() {
    gives<BeliefMap>(BeliefMap(any<const Belief>()));
    gives<BeliefMap>(BeliefMap(any<const Belief>(), any<std::pmr::memory_resource*>()));
    any<BeliefMap>().update(any<const Observer>(), any<const Track*>());
    gives<EntityId>(any<const BeliefMap>().subject());
    gives<float>(any<const BeliefMap>().chance_at(any<Cell>()));
    gives<std::optional<glm::vec3>>(any<const BeliefMap>().best_spot());
}

void use_probe_memory() {
    gives<ProbeMemory>(ProbeMemory(any<const Probes>()));
    gives<ProbeMemory>(
        ProbeMemory(any<const Probes>(), any<UpAxis>(), any<std::pmr::memory_resource*>()));
    any<ProbeMemory>().scan(any<const Observer>(), any<EventList>());
    any<ProbeMemory>().expect_change(any<EntityId>(), any<double>());
    gives<std::span<const Change>>(any<const ProbeMemory>().changes());
    gives<Emotion>(any<const ProbeMemory>().mood_at(any<glm::vec3>()));
}

void use_sound_memory() {
    gives<SoundMemory>(SoundMemory(any<std::size_t>(), any<float>()));
    gives<SoundMemory>(
        SoundMemory(any<std::size_t>(), any<float>(), any<std::pmr::memory_resource*>()));
    any<SoundMemory>().receive(any<const HeardSound>());
    any<SoundMemory>().notice(any<double>(), any<EventList>());
    any<SoundMemory>().notice(any<double>(), any<EventList>(), any<float>());
    any<SoundMemory>().forget(any<double>());
    gives<std::span<const HeardSound>>(any<const SoundMemory>().sounds());
}

void use_track_memory() {
    gives<TrackMemory>(TrackMemory(any<std::size_t>(), any<float>()));
    gives<TrackMemory>(TrackMemory(any<std::size_t>(), any<float>(), any<std::optional<float>>(),
                                   any<std::pmr::memory_resource*>()));
    any<TrackMemory>().observe(any<std::span<const Percept>>(), any<double>(), any<EventList>());
    any<TrackMemory>().observe(any<std::span<const Percept>>(), any<double>(), any<EventList>(),
                               any<std::uint64_t>());
    any<TrackMemory>().observe(any<std::span<const Sighting>>(), any<double>(), any<EventList>());
    any<TrackMemory>().observe(any<std::span<const Sighting>>(), any<double>(), any<EventList>(),
                               any<std::uint64_t>());
    any<TrackMemory>().forget(any<double>(), any<EventList>());
    any<TrackMemory>().recall(any<EntityId>(), any<double>());
    any<TrackMemory>().set_relevance(any<EntityId>(), any<float>());
    gives<std::span<const Track>>(any<const TrackMemory>().tracks());
    gives<const Track*>(any<const TrackMemory>().find(any<EntityId>()));
}

void check_memory_fields() {
    starts_with("Probes", //
                field<float>(&Probes::radius), field<TagSet>(&Probes::remembers),
                field<std::optional<float>>(&Probes::height), field<float>(&Probes::interval),
                field<float>(&Probes::duration), field<float>(&Probes::positive),
                field<float>(&Probes::negative), field<std::optional<float>>(&Probes::tolerance),
                field<std::optional<float>>(&Probes::dark_size), field<float>(&Probes::settle_time),
                field<float>(&Probes::change_duration), field<std::uint32_t>(&Probes::probes),
                field<std::uint32_t>(&Probes::objects), field<std::uint32_t>(&Probes::changes),
                field<std::uint32_t>(&Probes::views), field<bool>(&Probes::compares_sound));
    field<ChangeKind>(&Change::kind);
    field<EntityId>(&Change::object);
    field<TagSet>(&Change::tags);
    field<glm::vec3>(&Change::position);
    field<glm::vec3>(&Change::from);
    field<Emotion>(&Change::emotion);
    field<EntityId>(&Change::cause);
    field<double>(&Change::time);
    field<Source>(&Change::source);
    field<glm::vec3>(&HeardSound::position);
    field<TagSet>(&HeardSound::tags);
    field<float>(&HeardSound::level);
    field<double>(&HeardSound::time);
    field<EntityId>(&HeardSound::maker);
    field<EntityId>(&Track::id);
    field<Entity>(&Track::entity);
    field<double>(&Track::first_seen);
    field<double>(&Track::last_seen);
    field<bool>(&Track::visible);
    field<Emotion>(&Track::emotion);
    field<Source>(&Track::source);
    field<float>(&Track::importance);
    starts_with("Forgetting", //
                field<float>(&Forgetting::negative), field<float>(&Forgetting::positive),
                field<std::vector<Forgetting::Interest>>(&Forgetting::interests),
                field<float>(&Forgetting::decay), field<float>(&Forgetting::motives));
    starts_with("Forgetting::Interest", //
                field<Tag>(&Forgetting::Interest::tag),
                field<float>(&Forgetting::Interest::importance));
    starts_with("Prediction", //
                field<float>(&Prediction::spread), field<bool>(&Prediction::learns),
                field<std::function<Forecast(const Track&, float)>>(&Prediction::predictor));
    starts_with("Belief", //
                field<Tag>(&Belief::about), field<float>(&Belief::speed),
                field<float>(&Belief::hiding), field<std::uint32_t>(&Belief::side));
    starts_with("Talk", //
                field<float>(&Talk::range), field<float>(&Talk::loss),
                field<float>(&Talk::distortion));
}

} // namespace v0_1
