#ifndef WITS_C_AGENTS_H
#define WITS_C_AGENTS_H

/* What agents want and report, and what the host tells them. */

#include <wits/c/entities.h>
#include <wits/c/level.h>

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

typedef struct WitsIntent {
    WitsEntity agent;
    uint64_t host_id;
    WitsVec3 velocity, facing;
    WitsVec3 gaze;  /* Where its eyes point. */
    float duration; /* What the velocity is planned for: its latest dt, or 0 if it was skipped. */
    WitsBool is_crouching; /* The host should lower its body's height meanwhile. */
    WitsBool has_link;     /* Whether it is crossing `link`, as by a jump or a ladder. */
    WitsLink link;
} WitsIntent;

/* One for each living agent that has been updated. */
WITS_API WitsStatus wits_read_intents(WitsSimulation simulation, WitsIntent* items, size_t size,
                                      size_t capacity, size_t* count);

typedef struct WitsEvent {
    WitsEntity agent, subject;
    uint64_t host_id, subject_host_id;
    WitsTag kind;
    WitsVec3 position;
    double value;
    WitsEntity sender; /* Of a message. wits fills it in. */
} WitsEvent;

/* Those of all agents, in the latest update. */
WITS_API WitsStatus wits_read_events(WitsSimulation simulation, WitsEvent* items, size_t size,
                                     size_t capacity, size_t* count);

/* Offers it to the next decision of `event->agent`, who also keeps it as a message if it has
 * coordination. The host ids are ignored. It gives WITS_NOT_FOUND if nothing takes it. */
WITS_API WitsStatus wits_send_event(WitsSimulation simulation, const WitsEvent* event, size_t size);

/* ---- What the task `perform` asks of the game ---- */

typedef int32_t WitsStage;
enum {
    WITS_STAGE_RUNNING = 0,  /* Carry it out, and then call wits_finish_request. */
    WITS_STAGE_STOPPING = 1, /* Bring it to an end, and then call wits_finish_request. */
    WITS_STAGE_DROPPED = 2   /* The agent waits no longer, so cut it off. */
};

typedef struct WitsRequest {
    WitsEntity agent, subject;
    uint64_t host_id, subject_host_id;
    uint32_t id; /* No two of one agent share it. */
    WitsTag name;
    WitsVec3 position; /* Where the agent believes the subject to be, or else its own. */
    WitsBool is_new;   /* Whether it reached this stage in the latest update. */
    WitsStage stage;
    uint32_t reserved;
} WitsRequest;

/* Those of all agents. */
WITS_API WitsStatus wits_read_requests(WitsSimulation simulation, WitsRequest* items, size_t size,
                                       size_t capacity, size_t* count);
WITS_API WitsStatus wits_finish_request(WitsSimulation simulation, WitsEntity agent, uint32_t id,
                                        WitsBool has_succeeded);

/* ---- The blackboard ---- */

/* The blackboard, by the keys that the archetype's file declares. A route has up to 16 points. */
WITS_API WitsStatus wits_get_value(WitsSimulation simulation, WitsEntity agent, const char* key,
                                   WitsValue* value);
WITS_API WitsStatus wits_set_value(WitsSimulation simulation, WitsEntity agent, const char* key,
                                   const WitsValue* value);
WITS_API WitsStatus wits_set_route(WitsSimulation simulation, WitsEntity agent, const char* key,
                                   const WitsVec3* points, size_t count);

/* ---- Telling an agent ---- */

/* Gives it a track of an entity, and makes it alert to that. With a null `described`, it learns of
 * the entity as that now is. */
WITS_API WitsStatus wits_tell(WitsSimulation simulation, WitsEntity agent, WitsEntity about,
                              const WitsBody* described, size_t size);

/* These three need `stimuli`. A hit tells the agent who the attacker is only if it has that in
 * view, and otherwise only the direction. The attacker may be null. */
WITS_API WitsStatus wits_damage(WitsSimulation simulation, WitsEntity agent, float amount,
                                WitsEntity attacker);
WITS_API WitsStatus wits_touch(WitsSimulation simulation, WitsEntity agent, WitsEntity other);

typedef struct WitsStimulus {
    WitsEntity source; /* It may be null. */
    WitsTag kind;      /* The agent reports an event of this kind. */
    WitsBool reveals_source;
    WitsVec3 direction; /* Toward the cause. With zero, the source's place gives it. */
    float strength;     /* In the game's own unit. */
} WitsStimulus;

WITS_API WitsStatus wits_feel(WitsSimulation simulation, WitsEntity agent,
                              const WitsStimulus* stimulus, size_t size);

typedef int32_t WitsHolder;
enum {
    WITS_HOLDER_ANY = 0,
    WITS_HOLDER_NOBODY = 1,
    WITS_HOLDER_SELF = 2,
    WITS_HOLDER_ALLY = 3,
    WITS_HOLDER_STRANGER = 4
};

/* How an agent feels about the things that match all that this names. */
typedef struct WitsFeeling {
    WitsEmotion emotion;
    WitsTag tag; /* Or a side, such as "@ally". */
    WitsHolder held_by;
    WitsEntity object;
    uint64_t host_id; /* Names an object before it exists. */
} WitsFeeling;

/* Replaces the rule with the same subject, for this agent alone. An action may call it too. */
WITS_API WitsStatus wits_set_feeling(WitsSimulation simulation, WitsEntity agent,
                                     const WitsFeeling* feeling, size_t size);

/* The agent takes what happens to the object in the next two seconds as its own doing, so that its
 * probes report no change. An action may call it too. */
WITS_API WitsStatus wits_expect_change(WitsSimulation simulation, WitsEntity agent,
                                       WitsEntity object);

/* Its level of detail. It senses and decides only once in this many seconds, and 0 is full detail.
 */
WITS_API WitsStatus wits_set_detail(WitsSimulation simulation, WitsEntity agent, float interval);

/* It exits its running tasks, releases its claims and stands still, until its next decision. */
WITS_API WitsStatus wits_stop(WitsSimulation simulation, WitsEntity agent);

/* These need `squad`, and take effect in the next update. The squad is that of its own team. */
WITS_API WitsStatus wits_join_squad(WitsSimulation simulation, WitsEntity agent, WitsTag name);
WITS_API WitsStatus wits_leave_squad(WitsSimulation simulation, WitsEntity agent);
WITS_API WitsStatus wits_lead_squad(WitsSimulation simulation, WitsEntity agent);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
