#ifndef WITS_C_MEMORY_H
#define WITS_C_MEMORY_H

/* What an agent knows. Times are on its own clock. An action, a condition or another function of
 * the game's may read all of this for its own agent. */

#include <wits/c/agents.h>

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

/* How an agent last came to know something. */
typedef int32_t WitsSource;
enum { WITS_SOURCE_OWN_SENSES = 0, WITS_SOURCE_TOLD = 1, WITS_SOURCE_HEARSAY = 2 };

/* What an agent remembers of something, as it seemed when it was last sensed. */
typedef struct WitsTrack {
    WitsEntity entity;
    uint64_t host_id;
    double last_seen; /* On the agent's clock. */
    WitsVec3 position, velocity;
    WitsTag tags[WITS_MAX_TAGS];
    uint64_t is_visible;
    WitsEntity holder;
    WitsVec3 facing;
    uint32_t team;
    WitsAttitude attitude;
    WitsEmotion emotion;
    WitsSource source;
    WitsBool is_searched; /* Whether it was looked for since it was lost. */
    WitsBool is_missing;  /* Whether the agent has headed for it, and found its place empty. */
    double first_seen;
} WitsTrack;

WITS_API WitsStatus wits_read_tracks(WitsSimulation simulation, WitsEntity agent, WitsTrack* items,
                                     size_t size, size_t capacity, size_t* count);

/* The track's `entity` is null if the agent has none of `about`. */
WITS_API WitsStatus wits_get_track(WitsSimulation simulation, WitsEntity agent, WitsEntity about,
                                   WitsTrack* track, size_t size);

/* Where it expects something that it tracks to be, `seconds` from now. */
WITS_API WitsStatus wits_predict(WitsSimulation simulation, WitsEntity agent, WitsEntity about,
                                 float seconds, WitsVec3* most_likely, float* deviation);

typedef int32_t WitsAlertness;
enum { WITS_ALERTNESS_UNAWARE = 0, WITS_ALERTNESS_SUSPICIOUS = 1, WITS_ALERTNESS_ALERT = 2 };

/* How aware an agent with `awareness` or a `reaction_time` is of one thing. */
typedef struct WitsFocus {
    WitsEntity entity;
    float awareness; /* From 0 to 1. */
    WitsAlertness alertness;
} WitsFocus;

WITS_API WitsStatus wits_read_foci(WitsSimulation simulation, WitsEntity agent, WitsFocus* items,
                                   size_t size, size_t capacity, size_t* count);

/* A sound, or the latest of a series from one source. */
typedef struct WitsHeard {
    WitsEntity maker;  /* Only if the sound reveals it. */
    WitsVec3 position; /* The source, or the last corner on the sound's way. */
    float level;       /* In multiples of the faintest that can be heard. */
    WitsTag tags[WITS_MAX_TAGS];
    WitsAttitude attitude;
    WitsBool is_investigated;
    double time;
} WitsHeard;

WITS_API WitsStatus wits_read_sounds(WitsSimulation simulation, WitsEntity agent, WitsHeard* items,
                                     size_t size, size_t capacity, size_t* count);

/* A hit, a touch or another stimulus, or a series of them from one source. */
typedef struct WitsFelt {
    WitsEntity source; /* Only if the agent saw it, or the stimulus revealed it. */
    WitsTag kind;
    float strength;     /* The sum over the series. */
    WitsVec3 direction; /* Toward the cause. */
    WitsBool is_answered;
    double time;
} WitsFelt;

WITS_API WitsStatus wits_read_stimuli(WitsSimulation simulation, WitsEntity agent, WitsFelt* items,
                                      size_t size, size_t capacity, size_t* count);

/* A place that an agent with `probes` remembers. */
typedef struct WitsProbe {
    WitsVec3 center;
    WitsEmotion mood;
    double last_visit;
} WitsProbe;

WITS_API WitsStatus wits_read_probes(WitsSimulation simulation, WitsEntity agent, WitsProbe* items,
                                     size_t size, size_t capacity, size_t* count);

typedef int32_t WitsWhereabouts;
enum {
    WITS_WHEREABOUTS_IN_PLACE = 0,
    WITS_WHEREABOUTS_MISSING = 1, /* Its place was found empty. */
    WITS_WHEREABOUTS_PASSING = 2  /* It has not been seen to stay anywhere. */
};

/* An object in its probes, as it last seemed. */
typedef struct WitsObject {
    WitsEntity entity;
    WitsTag tags[WITS_MAX_TAGS];
    WitsVec3 position;
    WitsEmotion emotion;
    WitsWhereabouts whereabouts;
    WitsSource source;
    double last_seen;
} WitsObject;

WITS_API WitsStatus wits_read_objects(WitsSimulation simulation, WitsEntity agent,
                                      WitsObject* items, size_t size, size_t capacity,
                                      size_t* count);

typedef int32_t WitsChangeKind;
enum {
    WITS_CHANGE_KIND_ADDED = 0,
    WITS_CHANGE_KIND_REMOVED = 1,
    WITS_CHANGE_KIND_MOVED = 2,
    WITS_CHANGE_KIND_EMOTION_CHANGED = 3,
    WITS_CHANGE_KIND_SOUND_CHANGED = 4
};

/* A difference between a place and the memory of it. */
typedef struct WitsChange {
    WitsEntity object; /* Null for a sound. */
    WitsEntity cause;  /* Whom the agent saw holding it, if anybody. */
    WitsChangeKind kind;
    WitsTag tags[WITS_MAX_TAGS];
    WitsVec3 position; /* Where it is, or where it was if it is removed. */
    WitsVec3 from;     /* Where it was, if it has moved. */
    WitsBool is_alarming;
    WitsBool is_explained; /* Whether an ally caused it, or it has been looked into. */
    double time;
} WitsChange;

WITS_API WitsStatus wits_read_changes(WitsSimulation simulation, WitsEntity agent,
                                      WitsChange* items, size_t size, size_t capacity,
                                      size_t* count);

/* The messages that an agent with `coordination` keeps, oldest first. */
WITS_API WitsStatus wits_read_messages(WitsSimulation simulation, WitsEntity agent,
                                       WitsEvent* items, size_t size, size_t capacity,
                                       size_t* count);

/* What only so many agents at a time may have: an entity, a named role, or a named part of an
 * entity. It never grows. */
typedef struct WitsClaim {
    WitsEntity thing;
    WitsTag name;
    uint32_t count; /* How many may hold it at once. With 0, it is 1. */
} WitsClaim;

typedef int32_t WitsClaimStatus;
enum {
    WITS_CLAIM_STATUS_ASKED = 0,   /* The next update answers. */
    WITS_CLAIM_STATUS_WAITING = 1, /* Others hold it. It passes on by longest wait. */
    WITS_CLAIM_STATUS_HELD = 2
};

/* An agent's place in the line for a claim. */
typedef struct WitsTicket {
    WitsClaim claim;
    WitsClaimStatus status;
    uint32_t ahead; /* How many agents hold it or will get it first. */
} WitsTicket;

WITS_API WitsStatus wits_read_claims(WitsSimulation simulation, WitsEntity agent, WitsTicket* items,
                                     size_t size, size_t capacity, size_t* count);

typedef struct WitsMember {
    WitsEntity entity;
    WitsVec3 position;
    WitsTag role; /* 0 if it has none. */
} WitsMember;

/* The members of its squad, with itself. */
WITS_API WitsStatus wits_read_squad(WitsSimulation simulation, WitsEntity agent, WitsMember* items,
                                    size_t size, size_t capacity, size_t* count);

/* The corners of its path that lie ahead. On a grid they have no height. */
WITS_API WitsStatus wits_read_path(WitsSimulation simulation, WitsEntity agent, WitsVec3* items,
                                   size_t size, size_t capacity, size_t* count);

/* A place where the lost target of an agent with `belief` may be. */
typedef struct WitsChance {
    WitsVec3 position;
    float chance;
} WitsChance;

WITS_API WitsStatus wits_read_belief(WitsSimulation simulation, WitsEntity agent, WitsChance* items,
                                     size_t size, size_t capacity, size_t* count);

typedef int32_t WitsWalkFailure;
enum {
    WITS_WALK_FAILURE_NONE = 0,
    WITS_WALK_FAILURE_NO_WAY = 1,
    WITS_WALK_FAILURE_NO_FLOOR_AT_GOAL = 2,
    WITS_WALK_FAILURE_NO_FLOOR_UNDER_AGENT = 3,
    WITS_WALK_FAILURE_OUT_OF_REACH = 4, /* It stands beneath its target, which is too high up. */
    WITS_WALK_FAILURE_STUCK = 5,
    WITS_WALK_FAILURE_SEARCH_GAVE_UP = 6
};

/* What an agent has only one of. */
typedef struct WitsAgentState {
    double now;
    WitsArchetype archetype;
    WitsEntity leader; /* Of its squad. It is null for an agent in none. */
    WitsTag squad, role;
    WitsEntity belief_subject; /* The lost target that its belief is about, if any. */
    WitsBool has_chosen_spot;  /* Whether a task such as take_cover has chosen one. */
    WitsVec3 chosen_spot;
    WitsWalkFailure walk_failure; /* Why its latest failed walk failed. */
    WitsVec3 preferred_velocity;  /* Before it gave way to walls and bodies. */
} WitsAgentState;

WITS_API WitsStatus wits_get_agent_state(WitsSimulation simulation, WitsEntity agent,
                                         WitsAgentState* state, size_t size);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
