using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Wits
{
    /// <summary>
    /// The functions of the C API. A struct always goes by pointer, so that nothing is marshalled and
    /// its bool stays one byte. A text goes as UTF-8 bytes that end in a zero.
    /// </summary>
    internal static unsafe class Native
    {
        private const string Library = "wits_c";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        // wits/c/base.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr wits_last_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern uint wits_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern uint wits_tag(byte[]? name);

        // wits/c/simulation.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_create(NativeSettings* settings, nuint size, ulong* made);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_destroy(ulong sim);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_update(ulong sim, float dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_move_bodies(ulong sim);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_publish(ulong sim, float dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_update_agent(ulong sim, Entity agent, float dt);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_run_jobs(ulong sim, nuint begin, nuint end);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_path_revision(ulong sim, ulong revision);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_budgets(ulong sim, Budgets* budgets, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_counters(ulong sim, Counters* counters, nuint size);

        // wits/c/files.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_load_archetype(ulong sim, byte[]? path, byte[]? contents, nuint length, Archetype* loaded);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_load_stations(ulong sim, byte[]? path, byte[]? contents, nuint length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_warnings(ulong sim, IntPtr* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_schema(ulong sim, IntPtr* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_add_tag_name(ulong sim, byte[]? name);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_tag_name(ulong sim, Tag tag, IntPtr* name);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_named_tags(ulong sim, void* items, nuint size, nuint capacity, nuint* count);

        // wits/c/entities.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_add_entity(ulong sim, Body* body, nuint size, Entity* added);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_spawn(ulong sim, Archetype archetype, Body* body, nuint size, Entity* spawned);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_remove(ulong sim, Entity entity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_body(ulong sim, Entity entity, Body* body, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_body(ulong sim, Entity entity, Body* body, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_entities(ulong sim, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_poses(ulong sim, BodyPose* poses, nuint size, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_emit_sound(ulong sim, NativeSound* sound, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_leave_scent(ulong sim, NativeScent* scent, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_attitude(ulong sim, uint team, uint other, Attitude attitude, [MarshalAs(UnmanagedType.U1)] bool isOneWay);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_attitude(ulong sim, uint team, uint other, Attitude* attitude);

        // wits/c/level.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_walls(ulong sim, Wall* walls, nuint size, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_grid(ulong sim, NativeGrid* grid, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_cell(ulong sim, int x, int y, byte flags);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_cell_cost(ulong sim, int x, int y, float cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_navmesh(ulong sim, NativeNavMesh* mesh, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_load_navmesh(ulong sim, void* bytes, nuint length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_store_navmesh(ulong sim, void** bytes, nuint* length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_find_floor(ulong sim, Vector3* point, Vector3* floor, bool* isFound);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_add_obstacle(ulong sim, NativeShape* shape, nuint size, Feature* added);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_add_area(ulong sim, NativeShape* shape, nuint size, float cost, Feature* added);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_add_door(ulong sim, NativeShape* shape, nuint size, Feature* added);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_add_link(ulong sim, WalkLink* link, Feature* added);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_remove_feature(ulong sim, Feature feature);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_access(ulong sim, Feature door, Access* access, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_link_access(ulong sim, uint id, Access* access, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_cost(ulong sim, Feature feature, float cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_ambience(ulong sim, float light, float noise);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_zones(ulong sim, Zone* zones, nuint size, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_spots(ulong sim, Spot* spots, nuint size, nuint count);

        // wits/c/agents.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_intents(ulong sim, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_events(ulong sim, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_send_event(ulong sim, AgentEvent* agentEvent, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_requests(ulong sim, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_finish_request(ulong sim, Entity agent, uint id, [MarshalAs(UnmanagedType.U1)] bool hasSucceeded);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_value(ulong sim, Entity agent, byte[]? key, Value* value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_value(ulong sim, Entity agent, byte[]? key, Value* value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_route(ulong sim, Entity agent, byte[]? key, Vector3* points, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_tell(ulong sim, Entity agent, Entity about, Body* described, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_damage(ulong sim, Entity agent, float amount, Entity attacker);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_touch(ulong sim, Entity agent, Entity other);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_feel(ulong sim, Entity agent, NativeStimulus* stimulus, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_feeling(ulong sim, Entity agent, Feeling* feeling, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_expect_change(ulong sim, Entity agent, Entity thing);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_detail(ulong sim, Entity agent, float interval);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_stop(ulong sim, Entity agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_join_squad(ulong sim, Entity agent, Tag name);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_leave_squad(ulong sim, Entity agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_lead_squad(ulong sim, Entity agent);

        // wits/c/memory.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_tracks(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_track(ulong sim, Entity agent, Entity about, Track* track, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_predict(ulong sim, Entity agent, Entity about, float seconds, Vector3* mostLikely, float* deviation);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_foci(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_sounds(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_stimuli(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_probes(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_objects(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_changes(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_messages(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_claims(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_squad(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_path(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_belief(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_agent_state(ulong sim, Entity agent, AgentState* state, nuint size);

        // wits/c/mind.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_motives(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_motive(ulong sim, Entity agent, byte[]? name, Motive* motive, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_change_motive(ulong sim, Entity agent, byte[]? name, float amount, long cause);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_motive_level(ulong sim, Entity agent, byte[]? name, float level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_motive_weight(ulong sim, Entity agent, byte[]? name, float weight);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_begin_trial(ulong sim, Entity agent, NativeAttempt* attempt, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_end_trial(ulong sim, Entity agent, [MarshalAs(UnmanagedType.U1)] bool isCompleted);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_cancel_trial(ulong sim, Entity agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_latest_trial(ulong sim, Entity agent, long* trial);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_appraise(ulong sim, Entity agent, NativeAttempt* attempt, nuint size, float* reward);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_reflect(ulong sim, Entity agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_learn_from(ulong sim, Entity agent, Entity teacher, float trust);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_lessons(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_export_lessons(ulong sim, Entity agent, IntPtr* text);

        // wits/c/callbacks.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_add_action(ulong sim, NativeTask* task, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_add_condition(ulong sim, NativeTask* task, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_add_function(ulong sim, NativeFunction* function, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_offer_target(ulong sim, Entity target, float cost);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_offer_point(ulong sim, Vector3* point);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_nearby(ulong sim, float radius, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_detect(ulong sim, Entity entity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_report_clue(ulong sim, Vector3* position, float strength);

        // wits/c/orders.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_find_track(ulong sim, Which which, byte[]? filter, Track* track, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_is_free(ulong sim, Claim* claim, bool* isFree);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_check_line(ulong sim, Vector3* from, Vector3* to, bool* isClear, bool* isKnown);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_measure_walk(ulong sim, Vector3* to, float* length, bool* isKnown);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_face(ulong sim, Vector3* direction);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_walk(ulong sim, NativeWalk* walk, nuint size, Status* result);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_steer(ulong sim, Vector3* velocity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_look_at(ulong sim, Vector3* point);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_emit_event(ulong sim, AgentEvent* agentEvent, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_claim(ulong sim, Claim* claim, ClaimStatus* status);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_release(ulong sim, Claim* claim);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_take_message(ulong sim, Tag kind, AgentEvent* agentEvent, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_mark_searched(ulong sim, Entity entity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_mark_investigated(ulong sim, byte[]? filter);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_mark_explained(ulong sim, Entity thing);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_mark_answered(ulong sim, Tag kind);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_relevance(ulong sim, Entity entity, float relevance);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_random(ulong sim, float* value);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_give_reason(ulong sim, byte[]? reason);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_make_sound(ulong sim, NativeSound* sound, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_send_message(ulong sim, Entity receiver, AgentEvent* agentEvent, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_broadcast(ulong sim, float radius, AgentEvent* agentEvent, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_radio(ulong sim, AgentEvent* agentEvent, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_radio_report(ulong sim, Entity about);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_talk_to(ulong sim, Entity listener);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_request_spawn(ulong sim, Archetype archetype, Body* body, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_request_removal(ulong sim, Entity entity);

        // wits/c/debug.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_set_tracing(ulong sim, Entity agent, int enabled);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_explain(ulong sim, Entity agent, IntPtr* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_explanation(ulong sim, Entity agent, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_agent_lines(ulong sim, Entity agent, uint overlays, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_read_level_lines(ulong sim, void* items, nuint size, nuint capacity, nuint* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_start_recording(ulong sim, NativeRecorderSettings* settings, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_follow(ulong sim, Entity agent, byte[]? name);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_unfollow(ulong sim, Entity agent);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_recording(ulong sim, void** bytes, nuint* length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_inspector_page(ulong sim, IntPtr* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_stop_recording(ulong sim);

        // wits/c/saves.h
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_save(ulong sim, void** bytes, nuint* length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_save_agent(ulong sim, Entity agent, void** bytes, nuint* length);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_load_with(ulong sim, void* bytes, nuint length, NativeLoadOptions* options, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_load_agent(ulong sim, void* bytes, nuint length, NativeLoadOptions* options, nuint size, Entity* spawned);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_take_snapshot(ulong sim, ulong* snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_restore(ulong sim, ulong snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_free_snapshot(ulong sim, ulong snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern ErrorCode wits_get_state_hash(ulong sim, ulong* hash);
    }
}
