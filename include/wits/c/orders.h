#ifndef WITS_C_ORDERS_H
#define WITS_C_ORDERS_H

/* What a callback can ask and do. It knows only what its agent knows, so it cannot reach the world
 * or another agent. */

#include <wits/c/memory.h>

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

/* ---- Questions, from an action, a condition, an input, a list of targets or a position query ----
 */

typedef int32_t WitsWhich;
enum {
    WITS_WHICH_NEAREST_VISIBLE = 0,
    WITS_WHICH_NEAREST_KNOWN = 1, /* In sight or not. */
    WITS_WHICH_LATEST_LOST = 2,   /* Of those that are out of sight and not yet searched for. */
    WITS_WHICH_LATEST_SUSPECT = 3
};

/* `filter` is a tag, a side such as "@hostile", both as in "wolf@hostile", or "" for anything. The
 * track's `entity` is null if nothing matches. */
WITS_API WitsStatus wits_find_track(WitsSimulation simulation, WitsWhich which, const char* filter,
                                    WitsTrack* track, size_t size);

/* Whether the agent holds the claim, or there is room for one more holder. */
WITS_API WitsStatus wits_is_free(WitsSimulation simulation, const WitsClaim* claim,
                                 WitsBool* is_free);

/* These two ask the level, and need `tactics`. While the budget for queries is used up, `is_known`
 * is 0 and the agent decides again soon. A sense may ask for a line too, and needs no `tactics`. */
WITS_API WitsStatus wits_check_line(WitsSimulation simulation, const WitsVec3* from,
                                    const WitsVec3* to, WitsBool* is_clear, WitsBool* is_known);

/* The length of the agent's shortest walk there. It is infinite if there is none within three times
 * the straight distance and 32 steps more. */
WITS_API WitsStatus wits_measure_walk(WitsSimulation simulation, const WitsVec3* to, float* length,
                                      WitsBool* is_known);

/* ---- Orders, from an action. Those to move or to look hold until the next decision. ---- */

/* `result` may be null. It gets WITS_RUNNING, WITS_FAILURE, or WITS_SUCCESS within `reach`, which
 * is at least what the agent walks in a twentieth of a second. */
WITS_API WitsStatus wits_move_to(WitsSimulation simulation, const WitsVec3* goal, float pace,
                                 float reach, int32_t* result);
WITS_API WitsStatus wits_face(WitsSimulation simulation, const WitsVec3* direction);

typedef struct WitsWalk {
    /* A tracked thing to follow as it moves, in place of `goal`. The walk fails with no track. */
    WitsEntity pursued;
    WitsVec3 goal;
    WitsBool gets_close;      /* Whether it walks as near as it can to an unreachable goal. */
    WitsBool needs_clear_way; /* Without this, `reach` passes over fences and gaps. */
    float pace;               /* Multiplies its speed. With 0, it is 1. */
    float reach;
} WitsWalk;

/* As wits_move_to, with all of its options. */
WITS_API WitsStatus wits_walk(WitsSimulation simulation, const WitsWalk* walk, size_t size,
                              int32_t* result);

/* A velocity in place of a goal. The agent still turns away from walls. */
WITS_API WitsStatus wits_steer(WitsSimulation simulation, const WitsVec3* velocity);

/* Turns its gaze, wherever it walks. */
WITS_API WitsStatus wits_look_at(WitsSimulation simulation, const WitsVec3* point);

/* Adds to what wits_read_events gives. Of an event here, only the kind, the subject, the position
 * and the value count. */
WITS_API WitsStatus wits_emit_event(WitsSimulation simulation, const WitsEvent* event, size_t size);

/* Joins the line for a claim, unless the agent is in it already. It needs `coordination`. The agent
 * stays in line until wits_release, so call that in the action's exit. */
WITS_API WitsStatus wits_claim(WitsSimulation simulation, const WitsClaim* claim,
                               WitsClaimStatus* status);
WITS_API WitsStatus wits_release(WitsSimulation simulation, const WitsClaim* claim);

/* Removes the oldest message of a kind, or of any with 0. If there is none, the event's kind is 0.
 */
WITS_API WitsStatus wits_take_message(WitsSimulation simulation, WitsTag kind, WitsEvent* event,
                                      size_t size);

/* These say that something has been dealt with, so that the stock conditions pass over it: a lost
 * track, the sounds that match a filter, the changes to an object, and the stimuli of a kind. */
WITS_API WitsStatus wits_mark_searched(WitsSimulation simulation, WitsEntity entity);
WITS_API WitsStatus wits_mark_investigated(WitsSimulation simulation, const char* filter);
WITS_API WitsStatus wits_mark_explained(WitsSimulation simulation, WitsEntity object);
WITS_API WitsStatus wits_mark_answered(WitsSimulation simulation, WitsTag kind);

/* With `forgetting`, a track lasts longer with a relevance above 1. */
WITS_API WitsStatus wits_set_relevance(WitsSimulation simulation, WitsEntity entity,
                                       float relevance);

/* From 0 up to 1, from the agent's own stream, which saves hold. A sense may call it too. */
WITS_API WitsStatus wits_random(WitsSimulation simulation, float* value);

/* The reason for this tick's result, for explanations. A simulation keeps 4,096 different ones. */
WITS_API WitsStatus wits_give_reason(WitsSimulation simulation, const char* reason);

/* ---- Requests, from an action. They happen when the next update begins. ---- */

/* The agent makes it where it stands, so its `maker`, `position` and `team` are ignored. */
WITS_API WitsStatus wits_make_sound(WitsSimulation simulation, const WitsSound* sound, size_t size);

/* Messages: to one agent, to its team within a radius, and to those of its team with a `radio`. */
WITS_API WitsStatus wits_send_message(WitsSimulation simulation, WitsEntity receiver,
                                      const WitsEvent* event, size_t size);
WITS_API WitsStatus wits_broadcast(WitsSimulation simulation, float radius, const WitsEvent* event,
                                   size_t size);
WITS_API WitsStatus wits_radio(WitsSimulation simulation, const WitsEvent* event, size_t size);

/* Passes one track to those of its team with a `radio`. */
WITS_API WitsStatus wits_radio_report(WitsSimulation simulation, WitsEntity about);

/* Shares what it knows, if both have `talk` and the listener is in range. */
WITS_API WitsStatus wits_talk_to(WitsSimulation simulation, WitsEntity listener);

WITS_API WitsStatus wits_request_spawn(WitsSimulation simulation, WitsArchetype archetype,
                                       const WitsBody* body, size_t size);
WITS_API WitsStatus wits_request_removal(WitsSimulation simulation, WitsEntity entity);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
