#ifndef WITS_C_CALLBACKS_H
#define WITS_C_CALLBACKS_H

/* The game's own actions, conditions and other functions. Add them before the files that use them.
 */

#include <wits/c/base.h>

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

typedef struct WitsParameter {
    const char* name;
    size_t is_required;
    WitsValue fallback; /* Its `type` is the parameter's. A file cannot give an entity. */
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
    /* The thing that the mind, the utility option or the plan's step has chosen, if any. In a
     * predictor it is the tracked thing, and in a position query the query's target. */
    WitsEntity target;
    WitsValue* state; /* An action's own, in the order of their declaration. It may change them. */
    size_t state_count;
    WitsVec3 point;    /* In a test: the candidate. In a predictor: where the target last was. */
    WitsVec3 velocity; /* In a predictor: the target's. */
    float seconds; /* In an action: since the previous decision. In a predictor: since `point`. */
    uint32_t reserved;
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
    /* Up to 16 values that an action keeps while it runs, and that saves hold by their names. Each
     * start sets them to their `fallback`. */
    const WitsParameter* state;
    size_t state_count;
    /* For an action that takes time to stop. From an interruption on, it is called in place of
     * `tick`, for as long as it returns WITS_RUNNING and at most for `stop_limit`. */
    WitsTick wind_down;
    /* Whether a file can use it only where there is a target. A condition needs this to get one. */
    WitsBool needs_target;
    float stop_limit; /* With 0, it is 5. */
} WitsTask;

WITS_API WitsStatus wits_add_action(WitsSimulation simulation, const WitsTask* task, size_t size);

/* A condition also works in expressions. */
WITS_API WitsStatus wits_add_condition(WitsSimulation simulation, const WitsTask* task,
                                       size_t size);

/* Where a file can use a function of the game's, and how that gives its answer. */
typedef int32_t WitsUse;
enum {
    WITS_USE_INPUT = 0,     /* In an expression. It returns a number. */
    WITS_USE_TARGETS = 1,   /* As a `for_each`. It calls wits_offer_target. */
    WITS_USE_SENSE = 2,     /* Among `senses`. It calls wits_detect or wits_report_clue. */
    WITS_USE_PREDICTOR = 3, /* It calls wits_offer_point, and returns the deviation. */
    WITS_USE_GENERATOR = 4, /* In a position query. It calls wits_offer_point for each. */
    WITS_USE_TEST = 5       /* In a position query. It returns a number, or NaN to rule out. */
};

typedef double (*WitsEvaluate)(void* user, const WitsCall* call);

typedef struct WitsFunction {
    const char* name;
    void* user;
    WitsEvaluate evaluate;
    WitsUse use;
    WitsBool needs_target; /* An input needs this to get a target. */
    float interval;        /* Between the uses of a sense. 0 is every update. */
    const WitsParameter* parameters;
    size_t parameter_count;
} WitsFunction;

WITS_API WitsStatus wits_add_function(WitsSimulation simulation, const WitsFunction* function,
                                      size_t size);

/* In a plan, the step costs `cost` more for this target. */
WITS_API WitsStatus wits_offer_target(WitsSimulation simulation, WitsEntity target, float cost);
WITS_API WitsStatus wits_offer_point(WitsSimulation simulation, const WitsVec3* point);

/* A sense alone can look at the world, with this and wits_get_body. It gives the entities within
 * `radius` of the agent, without the agent itself. */
WITS_API WitsStatus wits_read_nearby(WitsSimulation simulation, float radius, WitsEntity* items,
                                     size_t size, size_t capacity, size_t* count);

/* Gives the agent a track of an entity, which is not thereby in sight. */
WITS_API WitsStatus wits_detect(WitsSimulation simulation, WitsEntity entity);

/* A place for the task `follow_clues`. The agent keeps the strongest of each use of the sense. */
WITS_API WitsStatus wits_report_clue(WitsSimulation simulation, const WitsVec3* position,
                                     float strength);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
