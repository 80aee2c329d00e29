/* Loads an archetype file whose path is not ASCII, and then tries a path that is not UTF-8. */

#include <wits/c/wits.h>

#include <stdio.h>

int main(void) {
    WitsSimulation sim;
    WitsArchetype kind;
    if (wits_create(NULL, 0, &sim) != WITS_OK || wits_load_archetype(sim,
                                                                     "gr\xC3\xB6\xC3\x9F"
                                                                     "e/\xE7\x8B\xBC.json",
                                                                     NULL, 0, &kind) != WITS_OK) {
        puts(wits_last_error());
        return 1;
    }
    if (wits_load_archetype(sim, "caf\xE9.json", NULL, 0, &kind) == WITS_OK) {
        return 1;
    }
    puts(wits_last_error());
    return wits_destroy(sim);
}
