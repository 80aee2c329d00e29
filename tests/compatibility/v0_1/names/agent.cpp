#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(count_from_zero(ClaimStatus::none, ClaimStatus::asked, ClaimStatus::waiting,
                              ClaimStatus::held, ClaimStatus::refused));
static_assert(count_from_zero(MoveStatus::moving, MoveStatus::arrived, MoveStatus::unreachable,
                              MoveStatus::out_of_nodes, MoveStatus::stuck, MoveStatus::refused));
static_assert(std::is_same_v<SaveData, std::vector<std::byte>>);

void use_claim() { gives<std::strong_ordering>(any<const Claim>() <=> another<const Claim>()); }

void use_claim_ticket() { gives<ClaimStatus>(any<const ClaimTicket>().status()); }

void use_move_options() { gives<bool>(any<const MoveOptions>() == another<const MoveOptions>()); }

void use_agent_context() {
    gives<EntityId>(any<const AgentContext>().id());
    gives<Archetype>(any<const AgentContext>().archetype());
    gives<UpAxis>(any<const AgentContext>().up());
    gives<double>(any<const AgentContext>().now());
    gives<Entity>(any<const AgentContext>().body());
    gives<std::span<const Track>>(any<const AgentContext>().tracks());
    gives<const Track*>(any<const AgentContext>().find_track(any<EntityId>()));
    gives<const Track*>(any<const AgentContext>().nearest_visible());
    gives<const Track*>(any<const AgentContext>().nearest_visible(any<Tag>()));
    gives<const Track*>(any<const AgentContext>().latest_lost());
    gives<const Track*>(any<const AgentContext>().latest_lost(any<Tag>()));
    gives<const Track*>(any<const AgentContext>().nearest_known(any<const TagSet>()));
    any<AgentContext>().recall(any<EntityId>());
    gives<Result<void>>(any<AgentContext>().set_relevance(any<EntityId>(), any<float>()));
    gives<Focus>(any<const AgentContext>().focus_on(any<EntityId>()));
    gives<float>(any<const AgentContext>().alertness());
    gives<Result<void>>(any<AgentContext>().set_feeling(any<const Feeling>()));
    gives<Forecast>(any<const AgentContext>().predict(any<const Track>()));
    gives<Forecast>(any<const AgentContext>().predict(any<const Track>(), any<float>()));
    gives<std::optional<Interception>>(
        any<const AgentContext>().aim(any<const Track>(), any<float>()));
    gives<std::optional<Interception>>(
        any<const AgentContext>().aim(any<const Track>(), any<float>(), any<float>()));
    gives<const Clue*>(any<const AgentContext>().clue(any<Tag>()));
    gives<std::span<const Change>>(any<const AgentContext>().changes());
    gives<const Change*>(any<const AgentContext>().unexplained_change());
    any<AgentContext>().expect_change(any<EntityId>());
    gives<Emotion>(any<const AgentContext>().mood_at(any<glm::vec3>()));
    gives<std::optional<LastSeen>>(any<const AgentContext>().last_seen(any<Tag>()));
    gives<std::optional<LastSeen>>(any<const AgentContext>().last_seen(any<EntityId>()));
    gives<Mind>(any<AgentContext>().mind());
    gives<Mind>(any<const AgentContext>().mind());
    any<const AgentContext>().list_things(any<mind::ThingList>());
    gives<std::span<const HeardSound>>(any<const AgentContext>().sounds());
    gives<const HeardSound*>(any<const AgentContext>().latest_sound());
    gives<const HeardSound*>(any<const AgentContext>().latest_sound(any<Tag>()));
    gives<std::span<const Message>>(any<const AgentContext>().messages());
    gives<const Message*>(any<const AgentContext>().find_message());
    gives<const Message*>(any<const AgentContext>().find_message(any<Tag>()));
    gives<std::optional<Event>>(any<AgentContext>().take_message());
    gives<std::optional<Event>>(any<AgentContext>().take_message(any<Tag>()));
    gives<ClaimStatus>(any<AgentContext>().claim(any<Claim>()));
    any<AgentContext>().release(any<Claim>());
    gives<bool>(any<const AgentContext>().holds(any<Claim>()));
    gives<const ClaimTicket*>(any<const AgentContext>().find_claim(any<Claim>()));
    gives<MoveStatus>(any<AgentContext>().move_to(any<glm::vec3>()));
    gives<MoveStatus>(any<AgentContext>().move_to(any<glm::vec3>(), any<const MoveOptions>()));
    gives<Result<void>>(any<AgentContext>().steer(any<glm::vec3>()));
    gives<Result<void>>(any<AgentContext>().steer(any<glm::vec3>(), any<float>()));
    any<AgentContext>().face(any<glm::vec3>());
    gives<Result<void>>(any<AgentContext>().emit(any<const Event>()));
    gives<Result<void>>(any<AgentContext>().emit_sound(any<const TagSet>()));
    gives<Result<void>>(
        any<AgentContext>().emit_sound(any<const TagSet>(), any<float>(), any<bool>()));
    gives<Result<void>>(any<AgentContext>().send(any<EntityId>(), any<const Event>()));
    gives<Result<void>>(any<AgentContext>().broadcast(any<const Event>(), any<float>()));
    gives<Result<void>>(any<AgentContext>().talk_to(any<EntityId>()));
    gives<Result<void>>(
        any<AgentContext>().request_spawn(any<const Archetype>(), any<const Entity>()));
    gives<Result<void>>(any<AgentContext>().request_spawn(any<const Archetype>(),
                                                          any<const Entity>(), any<void*>()));
    gives<Result<void>>(any<AgentContext>().request_removal(any<EntityId>()));
}

void use_archetype() {
    gives<Archetype>(Archetype(any<const Archetype>()));
    any<Archetype>() = any<const Archetype>();
    gives<std::string>(any<const Archetype>().name());
    gives<BlackboardLayout>(any<const Archetype>().blackboard());
    gives<TagNames>(any<const Archetype>().tag_names());
    gives<bool>(any<const Archetype>() == another<const Archetype>());
}

void use_archetype_builder() {
    gives<ArchetypeBuilder>(ArchetypeBuilder());
    gives<ArchetypeBuilder>(ArchetypeBuilder(any<std::string>()));
    gives<ArchetypeBuilder>(ArchetypeBuilder(any<const ArchetypeBuilder>()));
    any<ArchetypeBuilder>() = any<const ArchetypeBuilder>();
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().sight(any<const Sight>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().hearing(any<const Hearing>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().sense(any<const Sense>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().awareness());
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().awareness(any<const Awareness>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().noise(any<const Noise>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().reaction_time(any<float>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().feelings(any<std::vector<Feeling>>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().forgetting());
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().forgetting(any<const Forgetting>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().prediction(any<const Prediction>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().belief(any<const Belief>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().probes(any<const Probes>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().talk(any<const Talk>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().motives(any<std::vector<Motive>>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().instincts(any<std::vector<Lesson>>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().learning());
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().learning(any<const Learning>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().tag_names(any<std::vector<std::string>>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().movement(any<const Movement>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().avoidance());
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().avoidance(any<const Avoidance>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().caution(any<const Caution>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().learned_map());
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().learned_map(any<const LearnedMap>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().coordination());
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().coordination(any<const Coordination>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().memory(any<const Memory>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().capacities(any<const Capacities>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().blackboard(any<const BlackboardLayout>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().behavior(any<const AgentTask>()));
    gives<ArchetypeBuilder>(any<ArchetypeBuilder>().decision_interval(any<float>()));
    gives<Result<Archetype>>(any<const ArchetypeBuilder>().build());
}

void use_agent() {
    gives<Agent>(Agent());
    gives<Agent>(Agent(any<const Agent>()));
    any<Agent>() = any<const Agent>();
    gives<EntityId>(any<const Agent>().id());
    gives<const Archetype*>(any<const Agent>().archetype());
    gives<const Entity*>(any<const Agent>().body());
    gives<Result<void>>(any<const Agent>().update(any<float>()));
    gives<Intent>(any<const Agent>().intent());
    gives<std::span<const Event>>(any<const Agent>().events());
    gives<std::span<const Track>>(any<const Agent>().tracks());
    gives<std::span<const HeardSound>>(any<const Agent>().sounds());
    gives<std::span<const Focus>>(any<const Agent>().foci());
    gives<std::span<const Change>>(any<const Agent>().changes());
    gives<std::span<const Message>>(any<const Agent>().messages());
    gives<std::span<const ClaimTicket>>(any<const Agent>().claims());
    gives<const BeliefMap*>(any<const Agent>().belief());
    gives<Mind*>(any<const Agent>().mind());
    gives<Forecast>(any<const Agent>().predict(any<const Track>()));
    gives<Forecast>(any<const Agent>().predict(any<const Track>(), any<float>()));
    gives<Result<void>>(any<const Agent>().tell(any<EntityId>()));
    gives<Result<void>>(any<const Agent>().tell(any<EntityId>(), any<const Entity>()));
    gives<Result<void>>(any<const Agent>().set_feeling(any<const Feeling>()));
    gives<Result<void>>(any<const Agent>().expect_change(any<EntityId>()));
    gives<Result<void>>(any<const Agent>().set_detail(any<const DetailLevel>()));
    gives<std::span<const glm::vec3>>(any<const Agent>().path());
    gives<const FlowField*>(any<const Agent>().flow_field());
    gives<const Grid*>(any<const Agent>().known_map());
    gives<double>(any<const Agent>().now());
    gives<Result<void>>(any<const Agent>().set_host(any<void*>()));
    gives<Result<void>>(any<const Agent>().send(any<const Event>()));
    gives<Result<void>>(any<const Agent>().stop());
    gives<Result<void>>(any<const Agent>().set_tracing(any<bool>()));
    gives<Explanation>(any<const Agent>().explain());
    gives<std::uint64_t>(any<const Agent>().state_hash());
    gives<bool>(any<const Agent>() == another<const Agent>());
}

void use_agent_save_header() {
    gives<Result<SaveInfo>>(inspect_save(any<std::span<const std::byte>>()));
}

void use_lost_state() { gives<bool>(any<const LostState>() == another<const LostState>()); }

void use_snapshot() {
    gives<Snapshot>(Snapshot());
    gives<Snapshot>(Snapshot(any<std::pmr::memory_resource*>()));
}

void use_host_state() { gives<HostState>(HostState()); }

void use_simulation() {
    gives<Simulation>(Simulation());
    gives<Simulation>(Simulation(any<const SimulationSettings>()));
    gives<Simulation>(Simulation(std::move(any<Simulation>())));
    any<Simulation>() = std::move(any<Simulation>());
    gives<World>(any<Simulation>().world());
    gives<World>(any<const Simulation>().world());
    any<Simulation>().reserve(any<std::size_t>());
    gives<Result<Agent>>(any<Simulation>().spawn(any<const Archetype>(), any<const Entity>()));
    gives<Result<Agent>>(
        any<Simulation>().spawn(any<const Archetype>(), any<const Entity>(), any<void*>()));
    gives<Result<void>>(any<Simulation>().remove(any<const Agent>()));
    gives<Agent>(any<const Simulation>().find(any<EntityId>()));
    gives<std::span<const Agent>>(any<const Simulation>().agents());
    gives<Result<void>>(any<Simulation>().publish(any<float>()));
    gives<Result<void>>(any<Simulation>().update(any<float>()));
    gives<Budgets>(any<const Simulation>().budgets());
    gives<Result<void>>(any<Simulation>().set_budgets(any<const Budgets>()));
    gives<Counters>(any<const Simulation>().counters());
    gives<std::uint64_t>(any<const Simulation>().ticks());
    gives<double>(any<const Simulation>().now());
    gives<Snapshot>(any<const Simulation>().snapshot());
    gives<Snapshot>(any<const Simulation>().snapshot(any<HostState>()));
    any<const Simulation>().snapshot_into(any<Snapshot>());
    any<const Simulation>().snapshot_into(any<Snapshot>(), any<HostState>());
    gives<Result<void>>(any<Simulation>().restore(any<const Snapshot>()));
    gives<Result<void>>(any<Simulation>().restore(any<const Snapshot>(), any<HostState>()));
    gives<std::uint64_t>(any<const Simulation>().state_hash());
    gives<std::uint64_t>(any<const Simulation>().state_hash(any<HostState>()));
    gives<Result<SaveData>>(any<const Simulation>().save());
    gives<Result<SaveData>>(any<const Simulation>().save(any<HostState>()));
    gives<Result<LoadReport>>(any<Simulation>().load(any<std::span<const std::byte>>()));
    gives<Result<LoadReport>>(any<Simulation>().load(any<std::span<const std::byte>>(),
                                                     any<const LoadSettings>(), any<HostState>()));
    gives<Result<SaveData>>(any<const Simulation>().save_agent(any<const Agent>()));
    gives<Result<LoadReport>>(any<Simulation>().load_agent(any<std::span<const std::byte>>()));
    gives<Result<LoadReport>>(
        any<Simulation>().load_agent(any<std::span<const std::byte>>(), any<const LoadSettings>()));
    gives<Result<LoadReport>>(any<Simulation>().reload(any<const Archetype>()));
    move_bodies(any<Simulation>());
}

void use_agent_hash_log_header() {
    gives<std::string>(to_string(any<const Divergence>()));
    gives<Result<std::optional<Divergence>>>(find_hidden_state(
        any<Simulation>(), any<std::size_t>(), any<const std::function<void()>>()));
    gives<Result<std::optional<Divergence>>>(
        find_hidden_state(any<Simulation>(), any<std::size_t>(), any<const std::function<void()>>(),
                          any<HostState>()));
}

void use_hash_log() {
    gives<HashLog>(HashLog());
    gives<HashLog>(HashLog(any<std::size_t>()));
    any<HashLog>().record(any<const Simulation>());
    any<HashLog>().record(any<const Simulation>(), any<HostState>());
    gives<std::size_t>(any<const HashLog>().size());
    any<HashLog>().fields(any<Archive>());
    gives<Result<std::optional<Divergence>>>(
        first_divergence(any<const HashLog>(), any<const HashLog>()));
}

void use_agent_inputs_header() {
    gives<AgentInput>(inputs::in_sight());
    gives<AgentInput>(inputs::in_sight(any<std::string_view>()));
    gives<AgentInput>(inputs::count_in_sight());
    gives<AgentInput>(inputs::count_in_sight(any<std::string_view>()));
    gives<AgentInput>(inputs::distance_to());
    gives<AgentInput>(inputs::distance_to(any<std::string_view>()));
    gives<AgentInput>(inputs::distance_to_target());
    gives<AgentInput>(inputs::direction_to());
    gives<AgentInput>(inputs::direction_to(any<std::string_view>()));
    gives<AgentInput>(inputs::awareness_of());
    gives<AgentInput>(inputs::awareness_of(any<std::string_view>()));
    gives<AgentInput>(inputs::mood());
    gives<AgentInput>(inputs::bucket(any<const AgentInput>(), any<std::vector<float>>()));
    gives<AgentInput>(inputs::reaches(any<const AgentInput>(), any<float>()));
    gives<AgentInput>(inputs::motive(any<std::string_view>()));
    gives<AgentInput>(inputs::urgency(any<std::string_view>()));
    gives<AgentInput>(inputs::appeal(any<std::string_view>()));
    gives<AgentInput>(inputs::has_message());
    gives<AgentInput>(inputs::has_message(any<std::string_view>()));
    gives<AgentInput>(inputs::holds(any<Claim>()));
    inputs::each_in_sight();
    inputs::each_in_sight(any<std::string_view>());
}

void use_route() {
    gives<std::size_t>(Route::capacity);
    gives<Result<void>>(any<Route>().add(any<glm::vec3>()));
    any<Route>().fields(any<Archive>());
}

void use_agent_tasks_header() {
    gives<AgentTask>(tasks::sees());
    gives<AgentTask>(tasks::sees(any<std::string_view>()));
    gives<AgentTask>(tasks::lost());
    gives<AgentTask>(tasks::lost(any<std::string_view>()));
    gives<AgentTask>(tasks::suspects());
    gives<AgentTask>(tasks::suspects(any<std::string_view>()));
    gives<AgentTask>(tasks::beyond(any<const Input<AgentContext>>(), any<const Threshold>()));
    gives<AgentTask>(tasks::heard());
    gives<AgentTask>(tasks::heard(any<std::string_view>()));
    gives<AgentTask>(tasks::move_to(any<glm::vec3>()));
    gives<AgentTask>(tasks::move_to(any<glm::vec3>(), any<const MoveOptions>()));
    gives<AgentTask>(tasks::move_to(any<Key<glm::vec3>>()));
    gives<AgentTask>(tasks::move_to(any<Key<glm::vec3>>(), any<const MoveOptions>()));
    gives<AgentTask>(tasks::move_to_target());
    gives<AgentTask>(tasks::move_to_target(any<const MoveOptions>()));
    gives<AgentTask>(tasks::approach_target());
    gives<AgentTask>(tasks::approach_target(any<const MoveOptions>(), any<float>()));
    gives<AgentTask>(tasks::trying(any<std::string_view>(), any<const AgentTask>()));
    gives<AgentTask>(tasks::patrol(any<std::vector<glm::vec3>>()));
    gives<AgentTask>(tasks::patrol(any<std::vector<glm::vec3>>(), any<const PatrolOptions>()));
    gives<AgentTask>(tasks::patrol(any<Key<Route>>()));
    gives<AgentTask>(tasks::patrol(any<Key<Route>>(), any<const PatrolOptions>()));
    gives<AgentTask>(tasks::wander());
    gives<AgentTask>(tasks::wander(any<const WanderOptions>()));
    gives<AgentTask>(tasks::flee(any<std::string_view>()));
    gives<AgentTask>(tasks::flee(any<std::string_view>(), any<const FleeOptions>()));
    gives<AgentTask>(tasks::flock(any<std::string_view>(), any<const FlockOptions>()));
    gives<AgentTask>(tasks::follow_field(any<std::shared_ptr<const FlowField>>()));
    gives<AgentTask>(tasks::follow_field(any<std::shared_ptr<const FlowField>>(), any<float>()));
    gives<AgentTask>(tasks::chase(any<std::string_view>()));
    gives<AgentTask>(tasks::chase(any<std::string_view>(), any<const MoveOptions>()));
    gives<AgentTask>(tasks::cut_off(any<std::string_view>()));
    gives<AgentTask>(tasks::cut_off(any<std::string_view>(), any<const CutOffOptions>()));
    gives<AgentTask>(tasks::investigate());
    gives<AgentTask>(tasks::investigate(any<std::string_view>(), any<const VisitOptions>()));
    gives<AgentTask>(tasks::search_for(any<std::string_view>()));
    gives<AgentTask>(tasks::search_for(any<std::string_view>(), any<const VisitOptions>()));
    gives<AgentTask>(tasks::search_by_belief());
    gives<AgentTask>(tasks::search_by_belief(any<const BeliefSearchOptions>()));
    gives<AgentTask>(tasks::has_clue(any<std::string_view>()));
    gives<AgentTask>(tasks::follow_clues(any<std::string_view>()));
    gives<AgentTask>(tasks::follow_clues(any<std::string_view>(), any<const MoveOptions>()));
    gives<AgentTask>(tasks::noticed_change());
    gives<AgentTask>(tasks::noticed_change(any<std::optional<Response>>()));
    gives<AgentTask>(tasks::inspect_change());
    gives<AgentTask>(tasks::inspect_change(any<const InspectOptions>()));
    gives<AgentTask>(tasks::talk_to());
    gives<AgentTask>(tasks::talk_to(any<std::string_view>()));
    gives<AgentTask>(tasks::emit(any<std::string_view>()));
    gives<AgentTask>(tasks::received());
    gives<AgentTask>(tasks::received(any<std::string_view>()));
    gives<AgentTask>(tasks::take_message());
    gives<AgentTask>(tasks::take_message(any<std::string_view>()));
    gives<AgentTask>(
        tasks::take_message(any<std::string_view>(), any<std::optional<Key<glm::vec3>>>()));
    gives<AgentTask>(tasks::broadcast(any<std::string_view>(), any<float>()));
    gives<AgentTask>(tasks::claiming(any<Claim>(), any<const AgentTask>()));
    gives<AgentTask>(
        tasks::claiming(any<Claim>(), any<const AgentTask>(), any<const ClaimOptions>()));
    gives<AgentTask>(tasks::claiming(any<Key<EntityId>>(), any<const AgentTask>()));
    gives<AgentTask>(
        tasks::claiming(any<Key<EntityId>>(), any<const AgentTask>(), any<const ClaimOptions>()));
    gives<AgentTask>(tasks::claiming_target(any<const AgentTask>()));
    gives<AgentTask>(tasks::claiming_target(any<const AgentTask>(), any<const ClaimOptions>()));
}

void check_agent_fields() {
    starts_with("Coordination", //
                field<std::uint32_t>(&Coordination::claims),
                field<std::uint32_t>(&Coordination::messages),
                field<float>(&Coordination::message_duration));
    starts_with("Claim", //
                field<EntityId>(&Claim::thing), field<Tag>(&Claim::name));
    field<Claim>(&ClaimTicket::claim);
    field<std::uint32_t>(&ClaimTicket::ahead);
    starts_with("Message", //
                field<Event>(&Message::event), field<double>(&Message::time));
    starts_with("Intent", //
                field<glm::vec3>(&Intent::velocity), field<glm::vec3>(&Intent::facing),
                field<float>(&Intent::duration), field<std::optional<Link>>(&Intent::link));
    starts_with("Movement", //
                field<float>(&Movement::speed), field<float>(&Movement::acceleration_time),
                field<float>(&Movement::turn_rate), field<float>(&Movement::patience),
                field<std::uint32_t>(&Movement::max_waypoints),
                field<bool>(&Movement::shares_paths));
    starts_with("Caution", //
                field<float>(&Caution::radius), field<float>(&Caution::cost));
    starts_with("LearnedMap", //
                field<float>(&LearnedMap::interval), field<float>(&LearnedMap::retry_interval));
    starts_with("MoveOptions", //
                field<float>(&MoveOptions::pace), field<float>(&MoveOptions::reach),
                field<bool>(&MoveOptions::get_close));
    starts_with("LastSeen", //
                field<EntityId>(&LastSeen::id), field<glm::vec3>(&LastSeen::position),
                field<double>(&LastSeen::time));
    starts_with("Memory", //
                field<std::uint32_t>(&Memory::tracks), field<float>(&Memory::track_duration),
                field<std::uint32_t>(&Memory::sounds), field<float>(&Memory::sound_duration));
    starts_with("Capacities", //
                field<std::uint32_t>(&Capacities::events),
                field<std::uint32_t>(&Capacities::requests),
                field<std::uint32_t>(&Capacities::queued_events),
                field<std::uint32_t>(&Capacities::feelings),
                field<std::size_t>(&Capacities::sensed_events));
    starts_with("Budgets", //
                field<std::size_t>(&Budgets::paths), field<std::size_t>(&Budgets::rays),
                field<std::size_t>(&Budgets::planning));
    starts_with("DetailLevel", //
                field<float>(&DetailLevel::interval));
    field<std::uint64_t>(&Counters::updates);
    field<std::uint64_t>(&Counters::looks);
    field<std::uint64_t>(&Counters::sightings);
    field<std::uint64_t>(&Counters::scans);
    field<std::uint64_t>(&Counters::rays);
    field<std::uint64_t>(&Counters::sounds_heard);
    field<std::uint64_t>(&Counters::decisions);
    field<std::uint64_t>(&Counters::planning);
    field<std::uint64_t>(&Counters::paths);
    field<std::uint64_t>(&Counters::arrivals);
    field<std::uint64_t>(&Counters::waits_for_paths);
    field<std::uint64_t>(&Counters::waits_for_rays);
    field<std::uint64_t>(&Counters::waits_for_planning);
    starts_with("LoadSettings", //
                field<std::span<const Archetype>>(&LoadSettings::archetypes),
                field<std::function<std::uint64_t(std::uint64_t)>>(&LoadSettings::map_host_id),
                field<std::function<void*(const Entity&)>>(&LoadSettings::host_of));
    starts_with("LostState", //
                field<EntityId>(&LostState::agent), field<std::string>(&LostState::part),
                field<bool>(&LostState::is_reset));
    starts_with("LoadReport", //
                field<std::vector<Agent>>(&LoadReport::agents),
                field<std::vector<LostState>>(&LoadReport::losses));
    field<std::size_t>(&SaveInfo::agents);
    field<std::vector<std::string>>(&SaveInfo::archetypes);
    starts_with("PathSettings", //
                field<std::uint32_t>(&PathSettings::searches),
                field<std::uint32_t>(&PathSettings::max_nodes),
                field<std::uint32_t>(&PathSettings::flow_fields));
    starts_with("SimulationSettings", //
                field<std::uint64_t>(&SimulationSettings::seed),
                field<WorldSettings>(&SimulationSettings::world),
                field<PathSettings>(&SimulationSettings::paths),
                field<Budgets>(&SimulationSettings::budgets),
                field<HostHooks>(&SimulationSettings::host));
    field<std::uint64_t>(&Divergence::tick);
    field<EntityId>(&Divergence::entity);
    field<std::vector<std::string>>(&Divergence::parts);
    field<bool>(&Divergence::may_be_earlier);
    starts_with("PatrolOptions", //
                field<float>(&PatrolOptions::pace), field<float>(&PatrolOptions::pause));
    starts_with("VisitOptions", //
                field<float>(&VisitOptions::pace), field<float>(&VisitOptions::look_time));
    starts_with("CutOffOptions", //
                field<float>(&CutOffOptions::pace), field<float>(&CutOffOptions::reach),
                field<float>(&CutOffOptions::longest_lead));
    starts_with("BeliefSearchOptions", //
                field<float>(&BeliefSearchOptions::pace),
                field<float>(&BeliefSearchOptions::patience));
    starts_with("InspectOptions", //
                field<VisitOptions>(&InspectOptions::curious),
                field<VisitOptions>(&InspectOptions::alarmed));
    starts_with("WanderOptions", //
                field<float>(&WanderOptions::pace), field<float>(&WanderOptions::curviness));
    starts_with("FleeOptions", //
                field<float>(&FleeOptions::distance), field<float>(&FleeOptions::pace),
                field<float>(&FleeOptions::fright));
    starts_with("FlockOptions", //
                field<float>(&FlockOptions::spacing), field<float>(&FlockOptions::pace),
                field<float>(&FlockOptions::separation), field<float>(&FlockOptions::alignment),
                field<float>(&FlockOptions::cohesion));
    starts_with("ClaimOptions", //
                field<bool>(&ClaimOptions::wait));
}

} // namespace v0_1
