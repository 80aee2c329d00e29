#ifndef WITS_C_LEVEL_H
#define WITS_C_LEVEL_H

/* The level: walls, a grid or a navmesh, what the game adds to those, and light. */

#include <wits/c/base.h>

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

/* It blocks sight and walking. On a grid or a navmesh, paths go round it. */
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
    const float* costs;    /* Of a step into each cell, from 0.001 to 1000. With null, all are 1. */
    uint64_t has_no_diagonals;
} WitsGrid;

WITS_API WitsStatus wits_set_grid(WitsSimulation simulation, const WitsGrid* grid, size_t size);

/* Each leaves what the other sets as it is. */
WITS_API WitsStatus wits_set_cell(WitsSimulation simulation, int32_t x, int32_t y, uint8_t flags);
WITS_API WitsStatus wits_set_cell_cost(WitsSimulation simulation, int32_t x, int32_t y, float cost);

/* ---- Navmeshes ---- */

/* A part of a way that is not walked, such as a jump or a ladder. It never grows. */
typedef struct WitsLink {
    WitsVec3 from, to; /* Each lies on the floor, or within a body's radius of it. */
    uint32_t id;       /* The host's own name for it. */
    WitsBool is_one_way;
    float cost; /* Of each unit of its length. With 0, it is 1, as for plain floor. */
} WitsLink;

/* Convex polygons that an engine has baked, wound either way. */
typedef struct WitsNavMesh {
    float radius; /* How far the polygons end from the walls. */
    float height; /* Of the body that they were baked for. */
    float climb;  /* The highest step between two, and the most that they float above the floor. */
    const WitsVec3* vertices;
    size_t vertex_count;
    const uint32_t* indices; /* The corners of each polygon in turn. */
    size_t index_count;
    const uint32_t* sizes; /* How many corners each polygon has. With none, each has three. */
    size_t size_count;
    const float* costs; /* Of a unit of length on each polygon. With none, it is 1. */
    size_t cost_count;
    const WitsLink* links;
    size_t link_count;
} WitsNavMesh;

/* Agents walk on it in place of the grid. The first one must be set while there is no agent, and
 * frees all snapshots. A later one replaces it from the next update on. No save holds it, so set it
 * before a load. */
WITS_API WitsStatus wits_set_navmesh(WitsSimulation simulation, const WitsNavMesh* mesh,
                                     size_t size);

/* The same, from the bytes that wits_store_navmesh or the program `wits bake` gave. */
WITS_API WitsStatus wits_load_navmesh(WitsSimulation simulation, const void* bytes, size_t length);

/* The bytes are valid until the next call of this function. */
WITS_API WitsStatus wits_store_navmesh(WitsSimulation simulation, const void** bytes,
                                       size_t* length);

/* The nearest point of the navmesh, within four radii across and one height up or down. */
WITS_API WitsStatus wits_find_floor(WitsSimulation simulation, const WitsVec3* point,
                                    WitsVec3* floor, WitsBool* is_found);

/* ---- Obstacles, areas, doors and links ----
 *
 * They change where agents walk, on a grid or a navmesh, from the next update on. None of them
 * blocks sight. */

/* It stays the same through a save and a load. */
typedef struct WitsFeature {
    uint64_t bits;
} WitsFeature;

/* An upright volume. Seen from above, it is the outline round up to eight points, widened by
 * `radius`. It reaches from its lowest point to `height` above its highest. */
typedef struct WitsShape {
    float radius, height;
    const WitsVec3* points;
    size_t point_count;
} WitsShape;

/* Who may pass a door or take a link, by the tags of an agent's body. */
typedef struct WitsAccess {
    WitsBool is_locked;            /* Keeps everybody out. */
    WitsBool is_shut;              /* Muffles sound, and keeps nobody out. */
    WitsTag only[WITS_MAX_TAGS];   /* Unless there are none, an agent needs one of these. */
    WitsTag except[WITS_MAX_TAGS]; /* An agent with any of these is kept out. */
} WitsAccess;

WITS_API WitsStatus wits_add_obstacle(WitsSimulation simulation, const WitsShape* shape,
                                      size_t size, WitsFeature* added);

/* Gives the floor in it a cost from 0.001 to 1000. Where areas overlap, the newest counts. */
WITS_API WitsStatus wits_add_area(WitsSimulation simulation, const WitsShape* shape, size_t size,
                                  float cost, WitsFeature* added);

/* It is open to all until wits_set_access. */
WITS_API WitsStatus wits_add_door(WitsSimulation simulation, const WitsShape* shape, size_t size,
                                  WitsFeature* added);
WITS_API WitsStatus wits_add_link(WitsSimulation simulation, const WitsLink* link,
                                  WitsFeature* added);
WITS_API WitsStatus wits_remove_feature(WitsSimulation simulation, WitsFeature feature);
WITS_API WitsStatus wits_set_access(WitsSimulation simulation, WitsFeature door,
                                    const WitsAccess* access, size_t size);

/* For all links with this `id`, whether they were added or are part of the navmesh. */
WITS_API WitsStatus wits_set_link_access(WitsSimulation simulation, uint32_t id,
                                         const WitsAccess* access, size_t size);

/* For an area or an added link. */
WITS_API WitsStatus wits_set_cost(WitsSimulation simulation, WitsFeature feature, float cost);

/* ---- Light, noise and marked spots ---- */

/* That of every place outside the zones. `light` is from 0 to 1, and starts at 1. `noise` is in
 * multiples of the faintest sound that can be heard, and starts at 0. */
WITS_API WitsStatus wits_set_ambience(WitsSimulation simulation, float light, float noise);

/* A box with an ambience of its own. */
typedef struct WitsZone {
    WitsVec3 low, high;
    float light, noise;
} WitsZone;

/* Replaces all zones. Where they overlap, the last one counts. */
WITS_API WitsStatus wits_set_zones(WitsSimulation simulation, const WitsZone* zones, size_t size,
                                   size_t count);

/* A place that position queries can choose, such as a sniper's nest. */
typedef struct WitsSpot {
    WitsVec3 position;
    WitsVec3 facing; /* Toward its cover, if it has any. */
    WitsTag tags[WITS_MAX_TAGS];
} WitsSpot;

/* Replaces all marked spots. */
WITS_API WitsStatus wits_set_spots(WitsSimulation simulation, const WitsSpot* spots, size_t size,
                                   size_t count);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
