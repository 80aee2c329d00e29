#ifndef WITS_C_WITS_H
#define WITS_C_WITS_H

/* The C API of wits, in the shared library wits_c.
 *
 * A struct that is passed with its size may gain fields at its end, so pass sizeof. Start it as all
 * zeros, which is the default of each field that has one. Text is UTF-8, times are seconds, and
 * lengths are in the host's unit. Nothing is kept by pointer, except `user`.
 *
 * Use a simulation from one thread at a time. Its callbacks run on that thread, within a call. */

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WITS_C_EXPORTS)
#define WITS_API __declspec(dllexport)
#elif defined(_WIN32)
#define WITS_API __declspec(dllimport)
#else
#define WITS_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

/* ---- Statuses, handles and values. These structs never grow. ---- */

/* After an error, the call has changed nothing. */
typedef int32_t WitsStatus;
enum {
    WITS_OK = 0,
    WITS_INVALID_VALUE = 1, /* A null pointer, or a number or a size that makes no sense. */
    WITS_NOT_FOUND = 2,     /* A null or stale handle, or an unknown name. */
    WITS_OVER_LIMIT = 3,    /* A capacity is used up, or an array is too short. */
    WITS_WRONG_TIME = 4,    /* The call is not allowed in a callback, or only in one. */
    WITS_BAD_DATA = 5       /* A file or a save cannot be read. */
};

/* The message of this thread's latest error. It is valid until the next one. */
WITS_API const char* wits_last_error(void);

/* The library's WITS_VERSION: 1.2.3 is 10203. */
WITS_API uint32_t wits_version(void);

/* A handle whose bits are 0 is null. */
typedef struct WitsSimulation {
    uint64_t bits;
} WitsSimulation;

typedef struct WitsArchetype {
    uint64_t bits;
} WitsArchetype;

/* A thing or an agent in one simulation. It stays the same through a save and a load. */
typedef struct WitsEntity {
    uint64_t bits;
} WitsEntity;

typedef struct WitsVec3 {
    float x, y, z;
} WitsVec3;

/* The hash of a name, such as "intruder". In an array of tags, 0 is none. */
typedef uint32_t WitsTag;
enum { WITS_MAX_TAGS = 16 };

/* It is 0 for null and for "". */
WITS_API WitsTag wits_tag(const char* name);

enum {
    WITS_TYPE_NUMBER = 0, /* An int, a float or a double. */
    WITS_TYPE_BOOL = 1,   /* `number` is 0 or 1. */
    WITS_TYPE_VECTOR = 2,
    WITS_TYPE_TAG = 3,
    WITS_TYPE_ENTITY = 4
};

/* Only the field that `type` names counts. */
typedef struct WitsValue {
    double number;
    WitsEntity entity;
    WitsVec3 vector;
    WitsTag tag;
    uint64_t type;
} WitsValue;

/* ---- A simulation ---- */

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

typedef struct WitsSettings {
    uint64_t seed;
    uint64_t up;              /* WITS_UP_Z or WITS_UP_Y. A 2D game is Z-up with z = 0. */
    uint32_t max_entities;    /* With 0, it is 1,048,576. */
    uint32_t max_sounds;      /* Between two updates, up to 1,048,576. With 0, it is 1,024. */
    void* user;               /* Is given to the three below. */
    WitsRayCast is_blocked;   /* Without it, the grid and the walls block sight. */
    WitsLightAt light_at;     /* Without it, all is lit. */
    WitsFileReader read_file; /* Without it, files come from the disk. */
} WitsSettings;

/* `settings` may be null. Up to 1,024 simulations can live at once. */
WITS_API WitsStatus wits_create(const WitsSettings* settings, size_t size, WitsSimulation* made);

/* Running actions exit first. */
WITS_API WitsStatus wits_destroy(WitsSimulation simulation);

/* Every agent senses, decides and steers. */
WITS_API WitsStatus wits_update(WitsSimulation simulation, float dt);

/* Moves each agent by its intent, for a game with no physics. Call it after an update. */
WITS_API WitsStatus wits_move_bodies(WitsSimulation simulation);

/* ---- The game's own actions and conditions. Add them before the files that use them. ---- */

typedef struct WitsParameter {
    const char* name;
    size_t is_required;
    WitsValue fallback; /* Its `type` is the parameter's, and cannot be WITS_TYPE_ENTITY. */
} WitsParameter;

/* What a callback is told. It is valid during the call, and may gain fields at its end. */
typedef struct WitsCall {
    WitsSimulation simulation;
    WitsEntity agent;
    uint64_t host_id;
    double now; /* On the agent's clock. */
    WitsVec3 position, facing;
    float elapsed;               /* Since the action began. */
    int32_t is_first;            /* Whether the action begins with this tick. */
    const WitsValue* parameters; /* As the file gives them, in the order of their declaration. */
    size_t parameter_count;
} WitsCall;

/* What a tick returns, and why an action exits. */
enum {
    WITS_FAILURE = 0,
    WITS_SUCCESS = 1,
    WITS_RUNNING = 2,     /* From a tick. */
    WITS_INTERRUPTED = 3, /* To an exit: another branch took over. */
    WITS_STOPPED = 4      /* To an exit: its agent was removed or reloaded. */
};

typedef int32_t (*WitsTick)(void* user, const WitsCall* call);
typedef void (*WitsExit)(void* user, const WitsCall* call, int32_t reason);

typedef struct WitsTask {
    const char* name;
    void* user;
    WitsTick tick; /* A condition returns 0 if it is false. */
    WitsExit exit; /* An action may have one. Each start gets one, but see wits_load. */
    const WitsParameter* parameters;
    size_t parameter_count;
} WitsTask;

WITS_API WitsStatus wits_add_action(WitsSimulation simulation, const WitsTask* task, size_t size);

/* A condition also works in expressions. */
WITS_API WitsStatus wits_add_condition(WitsSimulation simulation, const WitsTask* task,
                                       size_t size);

/* A callback knows only what its agent does. A condition may call wits_get_value and
 * wits_read_tracks on that agent. An action may also call wits_set_value and wits_set_route on it,
 * and these, whose orders hold until its next decision. */

/* `result` may be null. It gets WITS_RUNNING, WITS_FAILURE, or WITS_SUCCESS within `reach`, which
 * is at least what the agent walks in a twentieth of a second. */
WITS_API WitsStatus wits_move_to(WitsSimulation simulation, const WitsVec3* goal, float pace,
                                 float reach, int32_t* result);
WITS_API WitsStatus wits_face(WitsSimulation simulation, const WitsVec3* direction);

/* ---- Archetypes ---- */

/* Reads `contents`, or the file if that is null. Loading a path again reloads its living agents,
 * and gives the same handle. */
WITS_API WitsStatus wits_load_archetype(WitsSimulation simulation, const char* path,
                                        const char* contents, size_t length, WitsArchetype* loaded);

/* Those of the latest load of an archetype or a save, one a line, and valid until the next. */
WITS_API WitsStatus wits_get_warnings(WitsSimulation simulation, const char** text);

/* The name of a built-in event, or of a tag in a loaded file, and otherwise "". It is valid until
 * the next load of an archetype. */
WITS_API WitsStatus wits_get_tag_name(WitsSimulation simulation, WitsTag tag, const char** name);

/* ---- What the host reports ---- */

typedef struct WitsBody {
    uint64_t host_id;  /* The host's own name for it. It cannot change. */
    WitsEntity holder; /* Who carries it. The host still moves it. */
    WitsVec3 position, velocity;
    WitsVec3 facing; /* With zero, it starts along +x, and is later left as it is. */
    float radius, height;
    float camouflage; /* From 0 to 1. */
    float hum;        /* The loudness of a sound that it makes all the time. */
    uint32_t team;    /* Those of one team are allies, unless it is 0. */
    WitsTag tags[WITS_MAX_TAGS];
    uint64_t is_solid; /* Whether agents with avoidance walk round it. */
} WitsBody;

WITS_API WitsStatus wits_add_entity(WitsSimulation simulation, const WitsBody* body, size_t size,
                                    WitsEntity* added);
WITS_API WitsStatus wits_spawn(WitsSimulation simulation, WitsArchetype archetype,
                               const WitsBody* body, size_t size, WitsEntity* spawned);

/* An agent's running actions exit first. */
WITS_API WitsStatus wits_remove(WitsSimulation simulation, WitsEntity entity);

WITS_API WitsStatus wits_get_body(WitsSimulation simulation, WitsEntity entity, WitsBody* body,
                                  size_t size);
WITS_API WitsStatus wits_set_body(WitsSimulation simulation, WitsEntity entity,
                                  const WitsBody* body, size_t size);

typedef struct WitsPose {
    WitsEntity entity;
    WitsVec3 position, velocity;
    WitsVec3 facing;   /* With zero, an agent faces where it intends to. */
    uint32_t reserved; /* 0. */
} WitsPose;

WITS_API WitsStatus wits_set_poses(WitsSimulation simulation, const WitsPose* poses, size_t size,
                                   size_t count);

typedef struct WitsSound {
    WitsEntity maker; /* Does not hear it. It may be null. */
    WitsVec3 position;
    float loudness; /* Above 0. It carries this many times a listener's hearing radius. */
    WitsTag tags[WITS_MAX_TAGS];
    uint64_t reveals_maker;
} WitsSound;

WITS_API WitsStatus wits_emit_sound(WitsSimulation simulation, const WitsSound* sound, size_t size);

/* It blocks sight and walking, but paths are planned on the grid alone. */
typedef struct WitsWall {
    WitsVec3 from, to;
    float height; /* With 0, it has no top. */
} WitsWall;

/* Replaces all walls. */
WITS_API WitsStatus wits_set_walls(WitsSimulation simulation, const WitsWall* walls, size_t size,
                                   size_t count);

/* The flags of a cell. */
enum { WITS_BLOCKS_WALKING = 1, WITS_BLOCKS_SIGHT = 2 };

typedef struct WitsGrid {
    int32_t width, height; /* In cells, along x and along the ground's other axis. */
    float cell_size;       /* With 0, it is 1. */
    WitsVec3 origin;       /* The outer corner of cell (0, 0). */
    const uint8_t* cells;  /* Row by row. With null, all are open. */
} WitsGrid;

WITS_API WitsStatus wits_set_grid(WitsSimulation simulation, const WitsGrid* grid, size_t size);
WITS_API WitsStatus wits_set_cell(WitsSimulation simulation, int32_t x, int32_t y, uint8_t flags);

/* ---- What agents want, notice and know ----
 *
 * Each wits_read_ function sets `count` to how many there are. If `items` is null, that is all it
 * does. If they exceed `capacity`, it fills the array and gives WITS_OVER_LIMIT. */

typedef struct WitsIntent {
    WitsEntity agent;
    uint64_t host_id;
    WitsVec3 velocity, facing;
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
} WitsEvent;

/* Those of all agents, in the latest update. */
WITS_API WitsStatus wits_read_events(WitsSimulation simulation, WitsEvent* items, size_t size,
                                     size_t capacity, size_t* count);

/* Offers it to the next decision of `event->agent`. The host ids are ignored. It gives
 * WITS_NOT_FOUND if none of the agent's tasks listens for that kind. */
WITS_API WitsStatus wits_send_event(WitsSimulation simulation, const WitsEvent* event, size_t size);

/* What an agent remembers of something, as it seemed when it was last sensed. */
typedef struct WitsTrack {
    WitsEntity entity;
    uint64_t host_id;
    double last_seen; /* On the agent's clock. */
    WitsVec3 position, velocity;
    WitsTag tags[WITS_MAX_TAGS];
    uint64_t is_visible;
} WitsTrack;

WITS_API WitsStatus wits_read_tracks(WitsSimulation simulation, WitsEntity agent, WitsTrack* items,
                                     size_t size, size_t capacity, size_t* count);

/* The blackboard, by the keys that the archetype's file declares. A route has up to 16 points. */
WITS_API WitsStatus wits_get_value(WitsSimulation simulation, WitsEntity agent, const char* key,
                                   WitsValue* value);
WITS_API WitsStatus wits_set_value(WitsSimulation simulation, WitsEntity agent, const char* key,
                                   const WitsValue* value);
WITS_API WitsStatus wits_set_route(WitsSimulation simulation, WitsEntity agent, const char* key,
                                   const WitsVec3* points, size_t count);

/* ---- Debugging ---- */

/* With tracing, an explanation also says why each other branch lost. */
WITS_API WitsStatus wits_set_tracing(WitsSimulation simulation, WitsEntity agent, int32_t enabled);

/* The text is valid until the next wits_explain. */
WITS_API WitsStatus wits_explain(WitsSimulation simulation, WitsEntity agent, const char** text);

/* One whose ends are the same is a mark. */
typedef struct WitsLine {
    WitsVec3 from, to;
    uint8_t red, green, blue, alpha;
} WitsLine;

enum {
    WITS_DRAW_SIGHT = 1, /* This casts rays. */
    WITS_DRAW_HEARING = 2,
    WITS_DRAW_TRACKS = 4,
    WITS_DRAW_PATH = 8,
    WITS_DRAW_PREDICTIONS = 16,
    WITS_DRAW_BELIEF = 32,
    WITS_DRAW_PROBES = 64,
    WITS_DRAW_STEERING = 128
};

WITS_API WitsStatus wits_read_agent_lines(WitsSimulation simulation, WitsEntity agent,
                                          uint32_t overlays, WitsLine* items, size_t size,
                                          size_t capacity, size_t* count);

/* The grid and the walls, as wits has them. */
WITS_API WitsStatus wits_read_level_lines(WitsSimulation simulation, WitsLine* items, size_t size,
                                          size_t capacity, size_t* count);

/* ---- Saves ---- */

/* The world and every agent. The bytes are valid until the next wits_save. */
WITS_API WitsStatus wits_save(WitsSimulation simulation, const void** bytes, size_t* length);

/* Load the archetypes first. No action starts or exits, and the future is the same. */
WITS_API WitsStatus wits_load(WitsSimulation simulation, const void* bytes, size_t length);

/* It is equal for equal states, on every platform. */
WITS_API WitsStatus wits_get_state_hash(WitsSimulation simulation, uint64_t* hash);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
