#include "usage.hpp"

#include <wits/c/wits.h>

namespace v0_1 {

static_assert(std::is_same_v<WitsStatus, int32_t>);
static_assert(WITS_OK == 0);
static_assert(WITS_INVALID_VALUE == 1);
static_assert(WITS_NOT_FOUND == 2);
static_assert(WITS_OVER_LIMIT == 3);
static_assert(WITS_WRONG_TIME == 4);
static_assert(WITS_BAD_DATA == 5);
static_assert(sizeof(WitsSimulation) == 8);
static_assert(sizeof(WitsArchetype) == 8);
static_assert(sizeof(WitsEntity) == 8);
static_assert(sizeof(WitsVec3) == 12);
static_assert(std::is_same_v<WitsTag, uint32_t>);
static_assert(WITS_MAX_TAGS == 16);
static_assert(WITS_TYPE_NUMBER == 0);
static_assert(WITS_TYPE_BOOL == 1);
static_assert(WITS_TYPE_VECTOR == 2);
static_assert(WITS_TYPE_TAG == 3);
static_assert(WITS_TYPE_ENTITY == 4);
static_assert(sizeof(WitsValue) == 40);
static_assert(WITS_UP_Z == 0);
static_assert(WITS_UP_Y == 1);
static_assert(std::is_same_v<WitsRayCast, int32_t (*)(void*, const WitsRay*)>);
static_assert(std::is_same_v<WitsLightAt, float (*)(void*, const WitsVec3*)>);
static_assert(std::is_same_v<WitsFileReader, const char* (*)(void*, const char*, size_t*)>);
static_assert(WITS_FAILURE == 0);
static_assert(WITS_SUCCESS == 1);
static_assert(WITS_RUNNING == 2);
static_assert(WITS_INTERRUPTED == 3);
static_assert(WITS_STOPPED == 4);
static_assert(std::is_same_v<WitsTick, int32_t (*)(void*, const WitsCall*)>);
static_assert(std::is_same_v<WitsExit, void (*)(void*, const WitsCall*, int32_t)>);
static_assert(WITS_BLOCKS_WALKING == 1);
static_assert(WITS_BLOCKS_SIGHT == 2);
static_assert(WITS_DRAW_SIGHT == 1);
static_assert(WITS_DRAW_HEARING == 2);
static_assert(WITS_DRAW_TRACKS == 4);
static_assert(WITS_DRAW_PATH == 8);
static_assert(WITS_DRAW_PREDICTIONS == 16);
static_assert(WITS_DRAW_BELIEF == 32);
static_assert(WITS_DRAW_PROBES == 64);
static_assert(WITS_DRAW_STEERING == 128);

void use_c_wits_header() {
    gives<const char* (*)()>(&wits_last_error);
    gives<uint32_t (*)()>(&wits_version);
    gives<WitsTag (*)(const char*)>(&wits_tag);
    gives<WitsStatus (*)(const WitsSettings*, size_t, WitsSimulation*)>(&wits_create);
    gives<WitsStatus (*)(WitsSimulation)>(&wits_destroy);
    gives<WitsStatus (*)(WitsSimulation, float)>(&wits_update);
    gives<WitsStatus (*)(WitsSimulation)>(&wits_move_bodies);
    gives<WitsStatus (*)(WitsSimulation, const WitsTask*, size_t)>(&wits_add_action);
    gives<WitsStatus (*)(WitsSimulation, const WitsTask*, size_t)>(&wits_add_condition);
    gives<WitsStatus (*)(WitsSimulation, const WitsVec3*, float, float, int32_t*)>(&wits_move_to);
    gives<WitsStatus (*)(WitsSimulation, const WitsVec3*)>(&wits_face);
    gives<WitsStatus (*)(WitsSimulation, const char*, const char*, size_t, WitsArchetype*)>(
        &wits_load_archetype);
    gives<WitsStatus (*)(WitsSimulation, const char**)>(&wits_get_warnings);
    gives<WitsStatus (*)(WitsSimulation, WitsTag, const char**)>(&wits_get_tag_name);
    gives<WitsStatus (*)(WitsSimulation, const WitsBody*, size_t, WitsEntity*)>(&wits_add_entity);
    gives<WitsStatus (*)(WitsSimulation, WitsArchetype, const WitsBody*, size_t, WitsEntity*)>(
        &wits_spawn);
    gives<WitsStatus (*)(WitsSimulation, WitsEntity)>(&wits_remove);
    gives<WitsStatus (*)(WitsSimulation, WitsEntity, WitsBody*, size_t)>(&wits_get_body);
    gives<WitsStatus (*)(WitsSimulation, WitsEntity, const WitsBody*, size_t)>(&wits_set_body);
    gives<WitsStatus (*)(WitsSimulation, const WitsPose*, size_t, size_t)>(&wits_set_poses);
    gives<WitsStatus (*)(WitsSimulation, const WitsSound*, size_t)>(&wits_emit_sound);
    gives<WitsStatus (*)(WitsSimulation, const WitsWall*, size_t, size_t)>(&wits_set_walls);
    gives<WitsStatus (*)(WitsSimulation, const WitsGrid*, size_t)>(&wits_set_grid);
    gives<WitsStatus (*)(WitsSimulation, int32_t, int32_t, uint8_t)>(&wits_set_cell);
    gives<WitsStatus (*)(WitsSimulation, WitsIntent*, size_t, size_t, size_t*)>(&wits_read_intents);
    gives<WitsStatus (*)(WitsSimulation, WitsEvent*, size_t, size_t, size_t*)>(&wits_read_events);
    gives<WitsStatus (*)(WitsSimulation, const WitsEvent*, size_t)>(&wits_send_event);
    gives<WitsStatus (*)(WitsSimulation, WitsEntity, WitsTrack*, size_t, size_t, size_t*)>(
        &wits_read_tracks);
    gives<WitsStatus (*)(WitsSimulation, WitsEntity, const char*, WitsValue*)>(&wits_get_value);
    gives<WitsStatus (*)(WitsSimulation, WitsEntity, const char*, const WitsValue*)>(
        &wits_set_value);
    gives<WitsStatus (*)(WitsSimulation, WitsEntity, const char*, const WitsVec3*, size_t)>(
        &wits_set_route);
    gives<WitsStatus (*)(WitsSimulation, WitsEntity, int32_t)>(&wits_set_tracing);
    gives<WitsStatus (*)(WitsSimulation, WitsEntity, const char**)>(&wits_explain);
    gives<WitsStatus (*)(WitsSimulation, WitsEntity, uint32_t, WitsLine*, size_t, size_t, size_t*)>(
        &wits_read_agent_lines);
    gives<WitsStatus (*)(WitsSimulation, WitsLine*, size_t, size_t, size_t*)>(
        &wits_read_level_lines);
    gives<WitsStatus (*)(WitsSimulation, const void**, size_t*)>(&wits_save);
    gives<WitsStatus (*)(WitsSimulation, const void*, size_t)>(&wits_load);
    gives<WitsStatus (*)(WitsSimulation, uint64_t*)>(&wits_get_state_hash);
}

void check_c_fields() {
    starts_with("WitsSimulation", //
                field<uint64_t>(&WitsSimulation::bits));
    starts_with("WitsArchetype", //
                field<uint64_t>(&WitsArchetype::bits));
    starts_with("WitsEntity", //
                field<uint64_t>(&WitsEntity::bits));
    starts_with("WitsVec3", //
                field<float>(&WitsVec3::x), field<float>(&WitsVec3::y), field<float>(&WitsVec3::z));
    starts_with("WitsValue", //
                field<double>(&WitsValue::number), field<WitsEntity>(&WitsValue::entity),
                field<WitsVec3>(&WitsValue::vector), field<WitsTag>(&WitsValue::tag),
                field<uint64_t>(&WitsValue::type));
    starts_with("WitsRay", //
                field<WitsVec3>(&WitsRay::from), field<WitsVec3>(&WitsRay::to),
                field<uint64_t>(&WitsRay::from_host_id), field<uint64_t>(&WitsRay::to_host_id));
    starts_with("WitsSettings", //
                field<uint64_t>(&WitsSettings::seed), field<uint64_t>(&WitsSettings::up),
                field<uint32_t>(&WitsSettings::max_entities),
                field<uint32_t>(&WitsSettings::max_sounds), field<void*>(&WitsSettings::user),
                field<WitsRayCast>(&WitsSettings::is_blocked),
                field<WitsLightAt>(&WitsSettings::light_at),
                field<WitsFileReader>(&WitsSettings::read_file));
    starts_with("WitsParameter", //
                field<const char*>(&WitsParameter::name),
                field<size_t>(&WitsParameter::is_required),
                field<WitsValue>(&WitsParameter::fallback));
    starts_with("WitsCall", //
                field<WitsSimulation>(&WitsCall::simulation), field<WitsEntity>(&WitsCall::agent),
                field<uint64_t>(&WitsCall::host_id), field<double>(&WitsCall::now),
                field<WitsVec3>(&WitsCall::position), field<WitsVec3>(&WitsCall::facing),
                field<float>(&WitsCall::elapsed), field<int32_t>(&WitsCall::is_first),
                field<const WitsValue*>(&WitsCall::parameters),
                field<size_t>(&WitsCall::parameter_count));
    starts_with("WitsTask", //
                field<const char*>(&WitsTask::name), field<void*>(&WitsTask::user),
                field<WitsTick>(&WitsTask::tick), field<WitsExit>(&WitsTask::exit),
                field<const WitsParameter*>(&WitsTask::parameters),
                field<size_t>(&WitsTask::parameter_count));
    starts_with("WitsBody", //
                field<uint64_t>(&WitsBody::host_id), field<WitsEntity>(&WitsBody::holder),
                field<WitsVec3>(&WitsBody::position), field<WitsVec3>(&WitsBody::velocity),
                field<WitsVec3>(&WitsBody::facing), field<float>(&WitsBody::radius),
                field<float>(&WitsBody::height), field<float>(&WitsBody::camouflage),
                field<float>(&WitsBody::hum), field<uint32_t>(&WitsBody::team),
                field<WitsTag[16]>(&WitsBody::tags), field<uint64_t>(&WitsBody::is_solid));
    starts_with("WitsPose", //
                field<WitsEntity>(&WitsPose::entity), field<WitsVec3>(&WitsPose::position),
                field<WitsVec3>(&WitsPose::velocity), field<WitsVec3>(&WitsPose::facing),
                field<uint32_t>(&WitsPose::reserved));
    starts_with("WitsSound", //
                field<WitsEntity>(&WitsSound::maker), field<WitsVec3>(&WitsSound::position),
                field<float>(&WitsSound::loudness), field<WitsTag[16]>(&WitsSound::tags),
                field<uint64_t>(&WitsSound::reveals_maker));
    starts_with("WitsWall", //
                field<WitsVec3>(&WitsWall::from), field<WitsVec3>(&WitsWall::to),
                field<float>(&WitsWall::height));
    starts_with("WitsGrid", //
                field<int32_t>(&WitsGrid::width), field<int32_t>(&WitsGrid::height),
                field<float>(&WitsGrid::cell_size), field<WitsVec3>(&WitsGrid::origin),
                field<const uint8_t*>(&WitsGrid::cells));
    starts_with("WitsIntent", //
                field<WitsEntity>(&WitsIntent::agent), field<uint64_t>(&WitsIntent::host_id),
                field<WitsVec3>(&WitsIntent::velocity), field<WitsVec3>(&WitsIntent::facing));
    starts_with("WitsEvent", //
                field<WitsEntity>(&WitsEvent::agent), field<WitsEntity>(&WitsEvent::subject),
                field<uint64_t>(&WitsEvent::host_id), field<uint64_t>(&WitsEvent::subject_host_id),
                field<WitsTag>(&WitsEvent::kind), field<WitsVec3>(&WitsEvent::position),
                field<double>(&WitsEvent::value));
    starts_with("WitsTrack", //
                field<WitsEntity>(&WitsTrack::entity), field<uint64_t>(&WitsTrack::host_id),
                field<double>(&WitsTrack::last_seen), field<WitsVec3>(&WitsTrack::position),
                field<WitsVec3>(&WitsTrack::velocity), field<WitsTag[16]>(&WitsTrack::tags),
                field<uint64_t>(&WitsTrack::is_visible));
    starts_with("WitsLine", //
                field<WitsVec3>(&WitsLine::from), field<WitsVec3>(&WitsLine::to),
                field<uint8_t>(&WitsLine::red), field<uint8_t>(&WitsLine::green),
                field<uint8_t>(&WitsLine::blue), field<uint8_t>(&WitsLine::alpha));
}

} // namespace v0_1
