#ifndef WITS_C_SIMULATION_H
#define WITS_C_SIMULATION_H

/* Making a simulation, the hooks that it calls, and its tick. */

#include <wits/c/level.h>

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

enum { WITS_UP_Z = 0, WITS_UP_Y = 1 };

/* A line of sight. The cast should ignore the colliders of the two host ids. */
typedef struct WitsRay {
    WitsVec3 from, to;
    uint64_t from_host_id, to_host_id;
} WitsRay;

/* Returns other than 0 if something is in the way. */
typedef int32_t (*WitsRayCast)(void* user, const WitsRay* ray);

/* Returns the light at a point, from 0 to 1. */
typedef float (*WitsLightAt)(void* user, const WitsVec3* point);

/* Returns a file's bytes, which must last until its next call, or null if there is no such file. */
typedef const char* (*WitsFileReader)(void* user, const char* path, size_t* size);

/* How a sound travels to a listener. It may gain fields at its end. */
typedef struct WitsSoundWay {
    float length;
    float transmission;  /* The share of its level that is left after walls and doors. */
    WitsVec3 heard_from; /* The last corner on the way, or the source if there is none. */
    float bend;          /* The sum of the way's turns, in radians. */
} WitsSoundWay;

/* `ray` goes from the ears to the source, and `way` starts as that straight line. Returns 0 if the
 * sound does not arrive by a way of up to `most_length`. */
typedef int32_t (*WitsFindSoundWay)(void* user, const WitsRay* ray, float most_length,
                                    WitsSoundWay* way);

/* What the host's pathfinder is asked. It may gain fields at its end. */
typedef struct WitsPathQuery {
    uint64_t host_id; /* Of the agent. */
    WitsVec3 from, to;
    float radius;      /* Of its body. */
    uint32_t capacity; /* How many corners there is room for. */
} WitsPathQuery;

typedef int32_t WitsPathStatus;
enum {
    WITS_PATH_STATUS_UNREACHABLE = 0,
    WITS_PATH_STATUS_FOUND =
        1, /* It has arrived at the last corner. With none, it walks straight. */
    WITS_PATH_STATUS_PARTIAL = 2,   /* The way ends as near to the goal as it can. */
    WITS_PATH_STATUS_SEARCHING = 3, /* The host is asked again in the next update. */
    WITS_PATH_STATUS_GAVE_UP = 4
};

/* It starts as all zeros, and may gain fields at its end. */
typedef struct WitsPathAnswer {
    WitsPathStatus status;
    uint32_t count;    /* Of the way's corners. The agent asks later for those that did not fit. */
    WitsBool has_link; /* Whether `link` follows the last corner. */
    WitsLink link;
} WitsPathAnswer;

/* Writes the corners of a way, up to and including its end. A way with a NaN in it is unreachable.
 * The same question must get the same answer. */
typedef void (*WitsFindPath)(void* user, const WitsPathQuery* query, WitsVec3* corners,
                             WitsPathAnswer* answer);

/* A line on the ground that a body cannot cross. It never grows. */
typedef struct WitsEdge {
    WitsVec3 from, to;
    /* Whether it bounds a body's center, as the rim of a navmesh does, and not its outline. The
     * walkable side is then on its left. */
    uint32_t is_rim;
} WitsEdge;

/* For avoidance. Writes the edges within `range`, nearest first, and returns how many it wrote. */
typedef size_t (*WitsFindEdges)(void* user, const WitsVec3* position, float range, WitsEdge* edges,
                                size_t capacity);

/* For wits_move_bodies. Changes `to` into where a body that heads there ends up. */
typedef void (*WitsSlide)(void* user, const WitsVec3* from, WitsVec3* to);

/* Calls wits_run_jobs on ranges that cover the jobs from 0 to `count`, in any order and on any
 * threads, and returns when all are done. */
typedef void (*WitsParallelFor)(void* user, WitsSimulation simulation, size_t count);

typedef struct WitsSettings {
    uint64_t seed;
    uint64_t up;              /* WITS_UP_Z or WITS_UP_Y. A 2D game is Z-up with z = 0. */
    uint32_t max_entities;    /* With 0, it is 1,048,576. */
    uint32_t max_sounds;      /* Between two updates, up to 1,048,576. With 0, it is 1,024. */
    void* user;               /* Is given to the callbacks below. */
    WitsRayCast is_blocked;   /* Without it, the grid and the walls block sight. */
    WitsLightAt light_at;     /* Without it, all is lit. */
    WitsFileReader read_file; /* Without it, files come from the disk. */
    /* With it, `is_blocked`, `light_at` and all of the game's words in files run on its threads.
     * The other callbacks stay on the thread that called wits. */
    WitsParallelFor parallel_for;
    WitsFindSoundWay find_sound_way; /* Without it, sounds go round the level's corners. */
    WitsFindPath find_path;   /* The host's own pathfinder, in place of a grid or a navmesh. */
    WitsFindEdges find_edges; /* These two go with `find_path`, and may be null. */
    WitsSlide slide;
    /* With `find_path`, a goal that is further than this above or below an agent is on another
     * floor. With 0, there is one floor. */
    float headroom;
    uint32_t max_scents;  /* Up to 1,048,576. With 0, it is 4,096. */
    uint32_t searches;    /* Path searches under way at once, up to 1,024. With 0, it is 2. */
    uint32_t flow_fields; /* For agents that share paths, up to 1,024. With 0, it is 4. */
} WitsSettings;

/* `settings` may be null. Up to 1,024 simulations can live at once. */
WITS_API WitsStatus wits_create(const WitsSettings* settings, size_t size, WitsSimulation* made);

/* Running actions exit first. */
WITS_API WitsStatus wits_destroy(WitsSimulation simulation);

/* Every agent senses, decides and steers. */
WITS_API WitsStatus wits_update(WitsSimulation simulation, float dt);

/* Moves each agent by its intent, for a game with no physics. Call it after an update. */
WITS_API WitsStatus wits_move_bodies(WitsSimulation simulation);

/* These two do what wits_update does, for a host that slows, pauses or skips some agents. Publish
 * once for each tick, and then update each agent with its own `dt`. */
WITS_API WitsStatus wits_publish(WitsSimulation simulation, float dt);
WITS_API WitsStatus wits_update_agent(WitsSimulation simulation, WitsEntity agent, float dt);

/* For a parallel-for, on any thread. It does the jobs from `begin` up to, but not including, `end`.
 * Those that the host leaves out are done on the simulation's own thread. */
WITS_API WitsStatus wits_run_jobs(WitsSimulation simulation, size_t begin, size_t end);

/* With `find_path`: agents plan again when this number changes. It starts at 0. */
WITS_API WitsStatus wits_set_path_revision(WitsSimulation simulation, uint64_t revision);

/* The work that all agents together may do in one tick. 0 is the default, and UINT32_MAX is no
 * limit. No save holds them. */
typedef struct WitsBudgets {
    uint32_t paths; /* A cell is 1, and a polygon 4. By default 1 an agent, and at least 8,192. */
    uint32_t rays;  /* By default there is no limit. */
    uint32_t planning; /* Steps of the searches in deciders. By default there is no limit. */
    uint32_t sound;    /* For the ways of sounds round corners. By default it is 8,192. */
    uint32_t queries;  /* For position queries. By default it is 16,384. */
} WitsBudgets;

WITS_API WitsStatus wits_set_budgets(WitsSimulation simulation, const WitsBudgets* budgets,
                                     size_t size);

/* The clock, and the work since the simulation was made. A load leaves the latter as it is. */
typedef struct WitsCounters {
    double now;
    uint64_t ticks;
    uint64_t agents; /* That are alive now. */
    uint64_t updates, looks, decisions, arrivals;
    uint64_t path_work, rays, planning, sound_work, query_work; /* As the budgets count them. */
    /* Each tick adds the number of agents that it left waiting. */
    uint64_t waits_for_paths, waits_for_rays, waits_for_planning, waits_for_sound,
        waits_for_queries;
    uint64_t dropped; /* Items that a full store had no room for. An explanation says which. */
} WitsCounters;

WITS_API WitsStatus wits_get_counters(WitsSimulation simulation, WitsCounters* counters,
                                      size_t size);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
