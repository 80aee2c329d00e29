/* The first program, in C: a guard hears a footstep, finds an intruder and arrests them. */

#include <wits/c/wits.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* const guard_file =
    "{\"version\": 1, \"sight\": {\"range\": 10, \"field_of_view\": 110},"
    " \"hearing\": {\"radius\": 12}, \"movement\": {\"speed\": 2},"
    " \"behavior\": {\"reactive_selector\": ["
    "   {\"sequence\": [{\"chase\": {\"tag\": \"intruder\", \"reach\": 1}}, \"arrest\"]},"
    "   {\"sequence\": [{\"heard\": \"footstep\"}, \"investigate\"]},"
    "   {\"patrol\": [[0, 0], [8, 0]]}]}}";

static void must(WitsStatus status) {
    if (status != WITS_OK) {
        fprintf(stderr, "%s\n", wits_last_error());
        exit(EXIT_FAILURE);
    }
}

static int32_t arrest(void* user, const WitsCall* call) {
    double* arrested_at = user;
    *arrested_at = call->now;
    return WITS_SUCCESS;
}

static void print_events(WitsSimulation sim, double now) {
    WitsEvent events[16];
    size_t count = 0;
    must(wits_read_events(sim, events, sizeof events[0], 16, &count));
    for (size_t i = 0; i < count; ++i) {
        const char* kind = NULL;
        must(wits_get_tag_name(sim, events[i].kind, &kind));
        printf("%.1f s: %s\n", now, kind);
    }
}

int main(void) {
    WitsSimulation sim;
    must(wits_create(NULL, 0, &sim));

    double arrested_at = 0;
    const WitsTask action = {.name = "arrest", .user = &arrested_at, .tick = arrest};
    must(wits_add_action(sim, &action, sizeof action));

    WitsArchetype kind;
    must(wits_load_archetype(sim, "guard.json", guard_file, strlen(guard_file), &kind));

    const WitsBody at_post = {.position = {0, 0, 0}};
    const WitsBody in_hiding = {.position = {0, 9, 0}, .tags = {wits_tag("intruder")}};
    WitsEntity guard;
    WitsEntity player;
    must(wits_spawn(sim, kind, &at_post, sizeof at_post, &guard));
    must(wits_add_entity(sim, &in_hiding, sizeof in_hiding, &player));

    for (int frame = 0; frame < 600 && arrested_at == 0; ++frame) {
        if (frame == 120) {
            const WitsSound step = {.maker = player,
                                    .position = in_hiding.position,
                                    .loudness = 1,
                                    .tags = {wits_tag("footstep")}};
            must(wits_emit_sound(sim, &step, sizeof step));
        }
        must(wits_update(sim, 1.0F / 60));
        must(wits_move_bodies(sim)); /* Or give wits_read_intents() to your physics. */
        print_events(sim, frame / 60.0);
    }
    printf("%.1f s: arrested\n", arrested_at);
    must(wits_destroy(sim));
    return 0;
}
