#ifndef WITS_C_WITS_H
#define WITS_C_WITS_H

/* The C API of wits, in the shared library wits_c.
 *
 * A struct that is passed with its size may gain fields at its end, so pass sizeof. Start it as all
 * zeros, which is the default of each field that has one. Text is UTF-8, times are seconds, and
 * lengths are in the host's unit. Nothing is kept by pointer, except `user`.
 *
 * Each wits_read_ function sets `count` to how many items there are. If `items` is null, that is
 * all it does. If they exceed `capacity`, it fills the array and gives WITS_OVER_LIMIT.
 *
 * Use a simulation from one thread at a time. Its callbacks run within a call, on that thread or on
 * those of the host's parallel-for. */

#include <wits/c/agents.h>
#include <wits/c/base.h>
#include <wits/c/callbacks.h>
#include <wits/c/debug.h>
#include <wits/c/entities.h>
#include <wits/c/files.h>
#include <wits/c/level.h>
#include <wits/c/memory.h>
#include <wits/c/mind.h>
#include <wits/c/orders.h>
#include <wits/c/saves.h>
#include <wits/c/simulation.h>

#endif
