/* A game that was built against release 0.1, and that uses each struct which has grown since.
 *
 *   old-game save FILE   plays for a second and saves, in the middle of its own action
 *   old-game load FILE   plays too, and then goes on from such a save */

#include <wits/c/wits.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MUST(condition) must((condition) != 0, #condition)

static void must(int holds, const char* text) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", text, wits_last_error());
        exit(EXIT_FAILURE);
    }
}

/* Zeros, and after them bytes that a library which overran the struct would read or overwrite. */
static void* fenced(size_t size) {
    static uint64_t room[1024];
    static size_t used;
    unsigned char* block = (unsigned char*)room + used;
    used += size + 64;
    memset(block + size, 0xAB, 64);
    return block;
}

static int is_fence_whole(const void* block, size_t size) {
    return ((const unsigned char*)block)[size] == 0xAB;
}

static int32_t aim(void* user, const WitsCall* call) {
    *(float*)user = call->elapsed;
    return call->parameters[0].number == 3 ? WITS_RUNNING : WITS_FAILURE;
}

static WitsSimulation make_game(void* elapsed, WitsEntity* guard) {
    static const char file[] = "{\"version\": 1, \"sight\": {\"range\": 9}, \"hearing\": "
                               "{\"radius\": 9}, \"behavior\": {\"aim\": 3}}";
    static const WitsParameter seconds = {.name = "seconds"};
    WitsSettings* settings = fenced(sizeof *settings);
    WitsTask* task = fenced(sizeof *task);
    WitsGrid* grid = fenced(sizeof *grid);
    WitsBody* body = fenced(sizeof *body);
    WitsSimulation sim;
    WitsArchetype kind;
    WitsEntity cat;

    *task = (WitsTask){
        .name = "aim", .user = elapsed, .tick = aim, .parameters = &seconds, .parameter_count = 1};
    *grid = (WitsGrid){.width = 8, .height = 8};
    MUST(!wits_create(settings, sizeof *settings, &sim));
    MUST(!wits_add_action(sim, task, sizeof *task));
    MUST(!wits_set_grid(sim, grid, sizeof *grid));
    MUST(!wits_load_archetype(sim, "guard", file, sizeof file - 1, &kind));
    MUST(!wits_spawn(sim, kind, body, sizeof *body, guard));
    *body = (WitsBody){.host_id = 5, .position = {4, 0, 0}};
    MUST(!wits_add_entity(sim, body, sizeof *body, &cat));
    MUST(!wits_get_body(sim, cat, body, sizeof *body) && is_fence_whole(body, sizeof *body));
    return sim;
}

static void check_first_tick(WitsSimulation sim, WitsEntity guard) {
    WitsSound* sound = fenced(sizeof *sound);
    WitsEvent* events = fenced(2 * sizeof *events);
    WitsIntent* intent = fenced(sizeof *intent);
    WitsTrack* track = fenced(sizeof *track);
    size_t count = 0;

    sound->loudness = 1;
    MUST(!wits_emit_sound(sim, sound, sizeof *sound) && !wits_update(sim, 0.25F));
    MUST(!wits_read_events(sim, events, sizeof *events, 2, &count) && count == 2);
    MUST(events[0].kind == wits_tag("seen") && events[1].kind == wits_tag("heard"));
    MUST(!wits_read_intents(sim, intent, sizeof *intent, 1, &count) && intent->facing.x == 1);
    MUST(!wits_read_tracks(sim, guard, track, sizeof *track, 1, &count) && track->host_id == 5);
    MUST(is_fence_whole(events, 2 * sizeof *events) && is_fence_whole(intent, sizeof *intent));
    MUST(is_fence_whole(track, sizeof *track) && track->is_visible);
}

int main(int argc, char** argv) {
    static char stored[65536];
    const int saves = argc == 3 && strcmp(argv[1], "save") == 0;
    FILE* file = argc == 3 ? fopen(argv[2], saves ? "wb" : "rb") : NULL;
    float elapsed = 0;
    WitsEntity guard;
    const WitsSimulation sim = make_game(&elapsed, &guard);
    const void* bytes = NULL;
    const char* warnings = NULL;
    size_t length = 0;

    MUST(file);
    check_first_tick(sim, guard);
    if (saves) {
        MUST(!wits_update(sim, 0.75F) && !wits_save(sim, &bytes, &length));
        MUST(fwrite(bytes, 1, length, file) == length);
    } else {
        length = fread(stored, 1, sizeof stored, file);
        MUST(!wits_load(sim, stored, length) && !wits_get_warnings(sim, &warnings));
        MUST(warnings[0] == '\0' && !wits_update(sim, 0.25F) && elapsed == 1);
    }
    MUST(fclose(file) == 0 && !wits_destroy(sim));
    return 0;
}
