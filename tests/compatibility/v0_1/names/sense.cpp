#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(count_from_zero(Emotion::neutral, Emotion::positive, Emotion::negative));
static_assert(count_from_zero(Holder::nobody, Holder::self, Holder::ally, Holder::stranger));
static_assert(count_from_zero(Alertness::unaware, Alertness::suspicious, Alertness::alert));
static_assert(count_from_zero(Distribution::normal, Distribution::uniform));

void use_reckoning() {
    gives<bool>(any<const Reckoning>().is_off(any<glm::vec3>(), any<double>(), any<float>()));
}

void use_normal() {
    gives<float>(any<const Normal>().sample(any<Random>()));
    gives<float>(any<const Normal>().chance_between(any<float>(), any<float>()));
}

void use_forecast() {
    gives<glm::vec3>(any<const Forecast>().sample(any<Random>()));
    gives<glm::vec3>(any<const Forecast>().sample(any<Random>(), any<UpAxis>()));
    gives<Normal>(any<const Forecast>().along(any<glm::vec3>()));
    gives<float>(any<const Forecast>().chance_within(any<float>()));
}

void use_sense_prediction_header() {
    gives<Forecast>(forecast(any<const Reckoning>(), any<double>(), any<float>()));
    gives<std::optional<Interception>>(
        intercept(any<glm::vec3>(), any<float>(), any<glm::vec3>(), any<glm::vec3>()));
}

void use_sense_smell_header() { gives<Sense>(smell(any<const Smell>())); }

void use_threshold() { gives<bool>(any<const Threshold>().update(any<bool>(), any<float>())); }

void use_sense_discrete_header() {
    gives<std::size_t>(bucket_of(any<float>(), any<std::span<const float>>()));
    gives<std::size_t>(bucket_of(any<float>(), any<std::span<const float>>(),
                                 any<std::optional<std::size_t>>(), any<float>()));
    gives<std::optional<Compass>>(compass_of(any<glm::vec3>()));
    gives<std::optional<Compass>>(compass_of(any<glm::vec3>(), any<UpAxis>()));
    gives<glm::ivec2>(square_of(any<glm::vec3>(), any<float>()));
    gives<glm::ivec2>(square_of(any<glm::vec3>(), any<float>(), any<UpAxis>()));
}

void use_percept() {
    gives<Percept>(Percept());
    gives<Percept>(Percept(any<const Sighting>()));
    gives<Sighting>(any<Percept>().sighting);
    gives<glm::vec3>(any<Percept>().position);
    gives<glm::vec3>(any<Percept>().velocity);
    gives<Emotion>(any<Percept>().emotion);
    gives<float>(any<Percept>().importance);
    gives<bool>(any<Percept>().identified);
}

void use_observer() {
    gives<World>(any<Observer>().world);
    gives<EntityId>(any<Observer>().id);
    gives<double>(any<Observer>().now);
    gives<const Sight*>(any<Observer>().sight);
    gives<const Hearing*>(any<Observer>().hearing);
    gives<const Noise*>(any<Observer>().noise);
    gives<std::uint64_t>(any<Observer>().seed);
    gives<std::span<const Feeling>>(any<Observer>().feelings);
    gives<std::span<const Feeling>>(any<Observer>().changed_feelings);
    gives<std::size_t*>(any<Observer>().rays);
    gives<Percept>(any<const Observer>().perceive(any<const Sighting>()));
}

void use_attention() {
    gives<Attention>(
        Attention(any<std::size_t>(), any<const std::optional<Awareness>>(), any<float>()));
    gives<Attention>(Attention(any<std::size_t>(), any<const std::optional<Awareness>>(),
                               any<float>(), any<std::pmr::memory_resource*>()));
    gives<std::span<Percept>>(any<Attention>().filter(any<std::span<Percept>>(), any<glm::vec3>(),
                                                      any<double>(), any<EventList>()));
    gives<std::span<const Focus>>(any<const Attention>().foci());
    gives<const Focus*>(any<const Attention>().find(any<EntityId>()));
}

void use_sensing() {
    gives<World>(any<const Sensing>().world());
    gives<EntityId>(any<const Sensing>().id());
    gives<Entity>(any<const Sensing>().body());
    gives<double>(any<const Sensing>().now());
    gives<Random>(any<Sensing>().random());
    gives<Result<void>>(any<Sensing>().report(any<const Clue>()));
    gives<Result<void>>(any<Sensing>().detect(any<EntityId>(), any<const Entity>()));
}

void use_sense_listen_header() {
    gives<float>(heard_level(any<const World>(), any<const Entity>(), any<const Hearing>(),
                             any<const Sound>()));
}

void use_sense_look_header() {
    gives<std::span<Sighting>>(
        look(any<const World>(), any<EntityId>(), any<const Sight>(), any<std::span<Sighting>>()));
    gives<std::span<Sighting>>(look(any<const World>(), any<EntityId>(), any<const Sight>(),
                                    any<std::span<Sighting>>(), any<std::size_t*>()));
    gives<bool>(can_see(any<const World>(), any<EntityId>(), any<const Sight>(), any<EntityId>()));
}

void check_sense_fields() {
    starts_with("Feeling", //
                field<Emotion>(&Feeling::emotion), field<Tag>(&Feeling::tag),
                field<std::optional<Holder>>(&Feeling::held_by), field<EntityId>(&Feeling::object),
                field<std::uint64_t>(&Feeling::host_id));
    starts_with("Reckoning", //
                field<glm::vec3>(&Reckoning::position), field<glm::vec3>(&Reckoning::velocity),
                field<double>(&Reckoning::time));
    field<float>(&Normal::deviation);
    starts_with("Forecast", //
                field<glm::vec3>(&Forecast::most_likely), field<float>(&Forecast::deviation));
    starts_with("Interception", //
                field<glm::vec3>(&Interception::point), field<float>(&Interception::seconds));
    starts_with("Awareness", //
                field<float>(&Awareness::rise_time), field<float>(&Awareness::fade_time),
                field<float>(&Awareness::suspicious_at), field<float>(&Awareness::motion),
                field<float>(&Awareness::looming), field<float>(&Awareness::warmth),
                field<float>(&Awareness::threat), field<float>(&Awareness::narrowing));
    field<EntityId>(&Focus::id);
    field<float>(&Focus::awareness);
    field<Alertness>(&Focus::alertness);
    field<glm::vec3>(&Clue::position);
    field<TagSet>(&Clue::tags);
    field<float>(&Clue::strength);
    starts_with("Hearing", //
                field<float>(&Hearing::radius), field<TagSet>(&Hearing::notices),
                field<float>(&Hearing::muffling), field<float>(&Hearing::masking));
    starts_with("ErrorSize", //
                field<float>(&ErrorSize::base), field<float>(&ErrorSize::growth));
    starts_with("Noise", //
                field<ErrorSize>(&Noise::position), field<ErrorSize>(&Noise::velocity),
                field<Distribution>(&Noise::distribution), field<float>(&Noise::drift_time),
                field<float>(&Noise::vertical));
    starts_with("Periphery", //
                field<float>(&Periphery::field_of_view), field<float>(&Periphery::range),
                field<float>(&Periphery::clarity));
    starts_with("Sight", //
                field<float>(&Sight::range), field<float>(&Sight::field_of_view),
                field<TagSet>(&Sight::notices), field<float>(&Sight::interval),
                field<std::optional<float>>(&Sight::alert_interval),
                field<float>(&Sight::eye_height), field<Periphery>(&Sight::periphery),
                field<float>(&Sight::dark_range), field<std::uint32_t>(&Sight::samples),
                field<std::size_t>(&Sight::rays), field<float>(&Sight::reuse));
    starts_with("Sighting", //
                field<EntityId>(&Sighting::id), field<const Entity*>(&Sighting::entity),
                field<float>(&Sighting::distance), field<float>(&Sighting::clarity));
    field<float>(&Smell::radius);
    field<TagSet>(&Smell::notices);
    field<float>(&Smell::interval);
    starts_with("Threshold", //
                field<float>(&Threshold::on), field<float>(&Threshold::off));
}

} // namespace v0_1
