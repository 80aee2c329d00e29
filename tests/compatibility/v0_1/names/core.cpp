#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(count_from_zero(UpAxis::z, UpAxis::y));
static_assert(count_from_zero(ErrorCode::invalid_value, ErrorCode::not_found, ErrorCode::over_limit,
                              ErrorCode::wrong_time, ErrorCode::bad_data));
static_assert(std::is_same_v<Bytes, std::pmr::vector<std::byte>>);
static_assert(std::is_same_v<RangeJob, std::function<void(std::size_t, std::size_t)>>);
static_assert(std::is_same_v<EventList, std::pmr::vector<Event>>);
static_assert(count_from_zero(TickStage::publish, TickStage::requests, TickStage::freeze,
                              TickStage::deliver, TickStage::paths, TickStage::agents,
                              TickStage::sense, TickStage::decide, TickStage::steer));

void use_core_math_header() {
    gives<float>(degrees(any<float>()));
    gives<bool>(math::is_positive(any<float>()));
    gives<bool>(math::is_non_negative(any<float>()));
    gives<float>(math::dot(any<glm::vec3>(), any<glm::vec3>()));
    gives<float>(math::length(any<glm::vec3>()));
    gives<float>(math::distance(any<glm::vec3>(), any<glm::vec3>()));
    gives<glm::vec3>(math::advance(any<glm::vec3>(), any<glm::vec3>(), any<float>()));
}

void use_core_functions_header() {
    gives<float>(math::sin(any<float>()));
    gives<float>(math::cos(any<float>()));
    gives<float>(math::atan2(any<float>(), any<float>()));
    gives<float>(math::exp(any<float>()));
    gives<float>(math::log(any<float>()));
}

void use_error() {
    gives<Error>(Error(any<ErrorCode>(), any<std::string>()));
    gives<ErrorCode>(any<const Error>().code());
    gives<const char*>(any<const Error>().message());
}

void use_archive() {
    any<Archive>().reject();
    any<Archive>().host_id(any<std::uint64_t>());
}

void use_entity_id() {
    gives<bool>(static_cast<bool>(any<const EntityId>()));
    gives<std::strong_ordering>(any<const EntityId>() <=> another<const EntityId>());
    any<EntityId>().fields(any<Archive>());
}

void use_tag() {
    gives<Tag>(Tag());
    gives<Tag>(Tag(any<std::string_view>()));
    gives<Tag>(Tag(any<const char*>()));
    gives<Tag>(Tag(any<const std::string>()));
    gives<std::uint32_t>(any<const Tag>().value());
    gives<bool>(any<const Tag>().empty());
    gives<std::strong_ordering>(any<const Tag>() <=> another<const Tag>());
    any<Tag>().fields(any<Archive>());
}

void use_tag_set() {
    gives<std::size_t>(TagSet::capacity);
    gives<TagSet>(TagSet());
    gives<TagSet>(TagSet(any<std::initializer_list<Tag>>()));
    gives<bool>(any<const TagSet>().contains(any<Tag>()));
    gives<std::size_t>(any<const TagSet>().size());
    gives<bool>(any<const TagSet>().empty());
    gives<const Tag*>(any<const TagSet>().begin());
    gives<const Tag*>(any<const TagSet>().end());
    gives<bool>(any<const TagSet>() == another<const TagSet>());
    any<TagSet>().fields(any<Archive>());
}

void use_core_event_header() {
    gives<Tag>(events::seen);
    gives<Tag>(events::lost);
    gives<Tag>(events::forgotten);
    gives<Tag>(events::heard);
    gives<Tag>(events::arrived);
    gives<Tag>(events::unreachable);
    gives<Tag>(events::stuck);
    gives<Tag>(events::suspicious);
    gives<Tag>(events::alert);
    gives<Tag>(events::calm);
    gives<Tag>(events::learned);
    gives<Tag>(events::added);
    gives<Tag>(events::removed);
    gives<Tag>(events::moved);
    gives<Tag>(events::emotion_changed);
    gives<Tag>(events::sound_changed);
    gives<Tag>(events::curious);
    gives<Tag>(events::alarmed);
}

void use_blackboard_layout() { gives<std::size_t>(any<const BlackboardLayout>().size()); }

void use_random() {
    gives<Random>(Random());
    gives<Random>(Random(any<std::uint64_t>()));
    gives<Random>(Random(any<std::uint64_t>(), any<std::uint64_t>()));
    gives<std::uint64_t>(any<Random>().next());
    gives<float>(any<Random>().uniform());
    gives<float>(any<Random>().uniform(any<float>(), any<float>()));
    gives<std::uint32_t>(any<Random>().below(any<std::uint32_t>()));
    gives<bool>(any<Random>().chance(any<float>()));
    any<Random>().fields(any<Archive>());
}

void use_color() { gives<bool>(any<const Color>() == another<const Color>()); }

void use_core_budget_header() { gives<std::size_t>(unlimited); }

void use_debug_draw() {
    any<DebugDraw>().polyline(any<std::span<const glm::vec3>>(), any<Color>());
    any<DebugDraw>().polygon(any<std::span<const glm::vec3>>(), any<Color>());
    any<DebugDraw>().circle(any<glm::vec3>(), any<float>(), any<Color>());
    any<DebugDraw>().point(any<glm::vec3>(), any<Color>());
    any<DebugDraw>().text(any<glm::vec3>(), any<std::string_view>(), any<Color>());
}

void use_core_profiler_header() { gives<const char*>(to_string(any<TickStage>())); }

void use_profiler() {
    gives<std::uint64_t>(any<Profiler>().begin(any<TickStage>()));
    any<Profiler>().end(any<TickStage>(), any<std::uint64_t>());
}

void check_core_fields() {
    starts_with("Ray", //
                field<glm::vec3>(&Ray::from), field<glm::vec3>(&Ray::to),
                field<std::uint64_t>(&Ray::from_host_id), field<std::uint64_t>(&Ray::to_host_id));
    starts_with("HostHooks", //
                field<std::pmr::memory_resource*>(&HostHooks::memory),
                field<std::function<bool(const Ray&)>>(&HostHooks::is_blocked),
                field<std::function<float(glm::vec3)>>(&HostHooks::light_at),
                field<ParallelFor>(&HostHooks::parallel_for),
                field<Pathfinder*>(&HostHooks::pathfinder), field<Profiler*>(&HostHooks::profiler));
    field<std::uint32_t>(&EntityId::index);
    starts_with("Event", //
                field<Tag>(&Event::kind), field<EntityId>(&Event::subject),
                field<glm::vec3>(&Event::position), field<float>(&Event::value),
                field<EntityId>(&Event::sender));
    field<std::uint8_t>(&Color::red);
    field<std::uint8_t>(&Color::blue);
}

} // namespace v0_1
