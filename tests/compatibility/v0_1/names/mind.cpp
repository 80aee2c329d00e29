#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(count_from_zero(LessonScope::rule, LessonScope::example));
static_assert(count_from_zero(MotiveKind::satiable, MotiveKind::signed_level));
static_assert(count_from_zero(Tier::none, Tier::need, Tier::want, Tier::desire));
static_assert(count_from_zero(Basis::nothing, Basis::experience, Basis::hearsay, Basis::likeness,
                              Basis::rule, Basis::instinct));
static_assert(count_from_zero(Cause::behavior, Cause::elsewhere));

void use_lesson() {
    gives<float>(any<const Lesson>().confidence());
    gives<bool>(any<const Lesson>() == another<const Lesson>());
}

void use_mind_motive_header() { gives<float>(reward(any<float>(), any<float>(), any<float>())); }

void use_motive() { gives<bool>(any<const Motive>() == another<const Motive>()); }

void use_mind_appraisal_header() { gives<const char*>(to_string(any<Basis>())); }

void use_mind_lesson_text_header() { gives<std::string>(to_string(any<const Lesson>())); }

void use_species() {
    gives<Species>(Species(any<const Species>()));
    any<Species>() = any<const Species>();
    gives<Result<Species>>(Species::build(any<SpeciesDescription>()));
    gives<Result<Species>>(Species::build(any<SpeciesDescription>(), any<TagNames>()));
    gives<std::span<const Motive>>(any<const Species>().motives());
    gives<std::optional<Learning>>(any<const Species>().learning());
    gives<TagNames>(any<const Species>().tag_names());
    gives<std::optional<std::size_t>>(any<const Species>().find(any<Tag>()));
    gives<bool>(any<const Species>() == another<const Species>());
}

void use_mind_starter_motives_header() { gives<std::vector<Motive>>(starter_motives()); }

void use_mind() {
    gives<Mind>(Mind(any<const Species>()));
    gives<Mind>(
        Mind(any<const Species>(), any<std::uint64_t>(), any<std::pmr::memory_resource*>()));
    gives<Mind>(Mind(std::move(any<Mind>())));
    gives<Species>(any<const Mind>().species());
    gives<Result<void>>(any<Mind>().update(any<float>()));
    gives<float>(any<const Mind>().level(any<Tag>()));
    gives<float>(any<const Mind>().weight(any<Tag>()));
    gives<float>(any<const Mind>().urgency(any<Tag>()));
    gives<Result<void>>(any<Mind>().change(any<Tag>(), any<float>()));
    gives<Result<void>>(any<Mind>().change(any<Tag>(), any<float>(), any<Cause>()));
    gives<Result<void>>(any<Mind>().set_weight(any<Tag>(), any<float>()));
    any<Mind>().begin_trial(any<Tag>(), any<const TagSet>());
    any<Mind>().end_trial();
    any<Mind>().end_trial(any<bool>());
    any<Mind>().cancel_trial();
    gives<Appraisal>(any<const Mind>().appraise(any<Tag>(), any<const TagSet>()));
    gives<bool>(any<Mind>().reflect());
    gives<bool>(any<Mind>().reflect(any<std::size_t>()));
    gives<Result<void>>(any<Mind>().learn_from(any<const Mind>(), any<float>()));
    gives<std::vector<Lesson>>(any<const Mind>().lessons());
}

void use_mind_thing_list() { any<mind::ThingList>().add(any<const mind::Thing>()); }

void check_mind_fields() {
    starts_with("Learning", //
                field<std::uint32_t>(&Learning::examples), field<std::uint32_t>(&Learning::rules),
                field<float>(&Learning::settle_time), field<std::string>(&Learning::curiosity),
                field<float>(&Learning::novelty), field<std::uint32_t>(&Learning::tries),
                field<float>(&Learning::doubt_time), field<float>(&Learning::trust));
    starts_with("Lesson", //
                field<std::string>(&Lesson::behavior),
                field<std::vector<std::string>>(&Lesson::tags), field<std::string>(&Lesson::motive),
                field<float>(&Lesson::change), field<LessonScope>(&Lesson::scope),
                field<std::uint32_t>(&Lesson::count), field<float>(&Lesson::trust),
                field<bool>(&Lesson::at_least),
                field<std::vector<std::string>>(&Lesson::sometimes));
    starts_with("Motive", //
                field<std::string>(&Motive::name), field<MotiveKind>(&Motive::kind),
                field<float>(&Motive::level), field<float>(&Motive::weight),
                field<float>(&Motive::drift), field<float>(&Motive::toward),
                field<Tier>(&Motive::tier), field<float>(&Motive::urgent),
                field<float>(&Motive::variation));
    field<float>(&ExpectedChange::change);
    field<float>(&ExpectedChange::chance);
    field<float>(&ExpectedChange::confidence);
    field<float>(&ExpectedChange::reward);
    field<Basis>(&ExpectedChange::basis);
    starts_with("Appraisal", //
                field<float>(&Appraisal::reward), field<float>(&Appraisal::novelty),
                field<float>(&Appraisal::curiosity),
                field<std::array<ExpectedChange, max_motives>>(&Appraisal::motives));
    starts_with("mind::Settings", //
                field<float>(&mind::Settings::idle), field<float>(&mind::Settings::travel_cost),
                field<float>(&mind::Settings::interval), field<float>(&mind::Settings::commitment),
                field<float>(&mind::Settings::hope), field<float>(&mind::Settings::retry_interval),
                field<std::size_t>(&mind::Settings::budget),
                field<std::size_t>(&mind::Settings::max_nodes),
                field<std::size_t>(&mind::Settings::failures));
    starts_with("SpeciesDescription", //
                field<std::vector<Motive>>(&SpeciesDescription::motives),
                field<std::vector<Lesson>>(&SpeciesDescription::instincts),
                field<std::optional<Learning>>(&SpeciesDescription::learning),
                field<std::vector<std::string>>(&SpeciesDescription::tag_names));
    field<Target>(&mind::Thing::id);
    field<TagSet>(&mind::Thing::tags);
    field<glm::vec3>(&mind::Thing::offset);
    field<float>(&mind::Thing::cost);
}

} // namespace v0_1
