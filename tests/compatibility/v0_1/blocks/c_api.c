#include <wits/c/wits.h>

#include <stdio.h>

void play_animation(void* game, uint64_t host_id, const char* name);
void fire(void* game, uint64_t host_id, double damage);

void run_a_tick(WitsVec3 position, WitsVec3 velocity, float dt) {
    // c-api.md, block 1
    WitsSimulation sim;
    WitsArchetype kind;
    WitsEntity guard;
    const WitsBody body = {.host_id = 7, .position = {4, 2, 0}, .radius = 0.4F};
    if (wits_create(NULL, 0, &sim) || wits_load_archetype(sim, "guard.json", NULL, 0, &kind) ||
        wits_spawn(sim, kind, &body, sizeof body, &guard)) {
        puts(wits_last_error());
    }

    /* On each tick: */
    const WitsPose pose = {.entity = guard, .position = position, .velocity = velocity};
    wits_set_poses(sim, &pose, sizeof pose, 1);
    wits_update(sim, dt);
    WitsIntent intents[64];
    size_t count;
    wits_read_intents(sim, intents, sizeof intents[0], 64, &count);
}

// c-api.md, block 2
static int32_t shoot(void* user, const WitsCall* call) {
    if (call->is_first) {
        play_animation(user, call->host_id, "aim");
    }
    if (call->elapsed < 0.5F) {
        return WITS_RUNNING;
    }
    fire(user, call->host_id, call->parameters[0].number);
    return WITS_SUCCESS;
}

void add_an_action(WitsSimulation sim, void* game) {
    // c-api.md, block 3
    const WitsParameter damage = {.name = "damage", .fallback = {.number = 10}};
    const WitsTask task = {
        .name = "shoot", .user = game, .tick = shoot, .parameters = &damage, .parameter_count = 1};
    wits_add_action(sim, &task, sizeof task); /* A file can now say {"shoot": {"damage": 25}}. */
}
