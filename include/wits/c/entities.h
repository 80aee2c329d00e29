#ifndef WITS_C_ENTITIES_H
#define WITS_C_ENTITIES_H

/* What the host reports: bodies, sounds, scents and teams. */

#include <wits/c/base.h>

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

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
    WitsColor color;   /* With an alpha of 0, it is gray. Warm colors draw the eye. */
    uint32_t reserved; /* 0. */
} WitsBody;

WITS_API WitsStatus wits_add_entity(WitsSimulation simulation, const WitsBody* body, size_t size,
                                    WitsEntity* added);
WITS_API WitsStatus wits_spawn(WitsSimulation simulation, WitsArchetype archetype,
                               const WitsBody* body, size_t size, WitsEntity* spawned);

/* An agent's running actions exit first. */
WITS_API WitsStatus wits_remove(WitsSimulation simulation, WitsEntity entity);

/* A callback can get its own agent's body, and a sense any, as it was when the update began. */
WITS_API WitsStatus wits_get_body(WitsSimulation simulation, WitsEntity entity, WitsBody* body,
                                  size_t size);
WITS_API WitsStatus wits_set_body(WitsSimulation simulation, WitsEntity entity,
                                  const WitsBody* body, size_t size);

typedef struct WitsListed {
    WitsEntity entity;
    uint64_t host_id;
    WitsArchetype archetype; /* Null unless it is an agent. */
} WitsListed;

/* Every entity, so that a game can find its own again after a load. */
WITS_API WitsStatus wits_read_entities(WitsSimulation simulation, WitsListed* items, size_t size,
                                       size_t capacity, size_t* count);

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
    uint32_t team;     /* Whose noise it is. With 0, it is that of the maker's team. */
    uint32_t reserved; /* 0. */
} WitsSound;

WITS_API WitsStatus wits_emit_sound(WitsSimulation simulation, const WitsSound* sound, size_t size);

/* One mark of a trail. It fades evenly to nothing. */
typedef struct WitsScent {
    WitsVec3 position;
    WitsTag tags[WITS_MAX_TAGS];
    float strength; /* With 0, it is 1. */
    float duration; /* With 0, it is 30. */
} WitsScent;

WITS_API WitsStatus wits_leave_scent(WitsSimulation simulation, const WitsScent* scent,
                                     size_t size);

/* Neither team can be 0. Until this is called, a team is its own ally and is neutral to others.
 * With `is_one_way`, how `other` regards `team` stays as it is. */
WITS_API WitsStatus wits_set_attitude(WitsSimulation simulation, uint32_t team, uint32_t other,
                                      WitsAttitude attitude, WitsBool is_one_way);
WITS_API WitsStatus wits_get_attitude(WitsSimulation simulation, uint32_t team, uint32_t other,
                                      WitsAttitude* attitude);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
