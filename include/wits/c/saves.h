#ifndef WITS_C_SAVES_H
#define WITS_C_SAVES_H

/* Saves and snapshots. */

#include <wits/c/base.h>

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

/* The world and every agent. The bytes are valid until the next wits_save. */
WITS_API WitsStatus wits_save(WitsSimulation simulation, const void** bytes, size_t* length);

/* Load the archetypes first. No action starts or exits, and the future is the same. */
WITS_API WitsStatus wits_load(WitsSimulation simulation, const void* bytes, size_t length);

/* One agent with its body. It knows other entities by their `host_id`. The bytes are valid until
 * the next call of this function. */
WITS_API WitsStatus wits_save_agent(WitsSimulation simulation, WitsEntity agent, const void** bytes,
                                    size_t* length);

/* A saved `host_id`, and what the host now calls that thing. It never grows. */
typedef struct WitsRenaming {
    uint64_t saved, now;
} WitsRenaming;

typedef struct WitsLoadOptions {
    WitsBool keeps_level; /* Whether the grid, walls, zones, spots and stations stay as they are. */
    const WitsRenaming* renamings;
    size_t renaming_count;
} WitsLoadOptions;

/* As wits_load. `options` may be null. */
WITS_API WitsStatus wits_load_with(WitsSimulation simulation, const void* bytes, size_t length,
                                   const WitsLoadOptions* options, size_t size);

/* Spawns a saved agent. It keeps what it knows, and its decider starts at the root. */
WITS_API WitsStatus wits_load_agent(WitsSimulation simulation, const void* bytes, size_t length,
                                    const WitsLoadOptions* options, size_t size,
                                    WitsEntity* spawned);

/* A state to go back to, for rollback. It is much quicker than a save, and lasts until it is freed
 * or its simulation is destroyed. */
typedef struct WitsSnapshot {
    uint64_t bits;
} WitsSnapshot;

/* If `snapshot` holds a null handle, it gets a new one. Otherwise that snapshot is overwritten,
 * which uses its memory again. */
WITS_API WitsStatus wits_take_snapshot(WitsSimulation simulation, WitsSnapshot* snapshot);

/* No action starts or exits, and the future is the same. */
WITS_API WitsStatus wits_restore(WitsSimulation simulation, WitsSnapshot snapshot);
WITS_API WitsStatus wits_free_snapshot(WitsSimulation simulation, WitsSnapshot snapshot);

/* It is equal for equal states, on every platform. */
WITS_API WitsStatus wits_get_state_hash(WitsSimulation simulation, uint64_t* hash);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
