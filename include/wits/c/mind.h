#ifndef WITS_C_MIND_H
#define WITS_C_MIND_H

/* The mind of an agent with `motives`. A callback may read that of its own agent, and an action may
 * change it. */

#include <wits/c/base.h>

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

typedef struct WitsMotive {
    WitsTag name;
    float level; /* From -1 to 1. Higher is needier. */
    float weight;
    float urgency; /* What bringing it down to 0 is worth now. */
} WitsMotive;

WITS_API WitsStatus wits_read_motives(WitsSimulation simulation, WitsEntity agent,
                                      WitsMotive* items, size_t size, size_t capacity,
                                      size_t* count);
WITS_API WitsStatus wits_get_motive(WitsSimulation simulation, WitsEntity agent, const char* name,
                                    WitsMotive* motive, size_t size);

/* What a mind takes a change to come from: one of these, or a trial's number. */
enum {
    WITS_CAUSE_BEHAVIOR = 0, /* The present trial, or an earlier one that the evidence points to. */
    WITS_CAUSE_ELSEWHERE = -1 /* Such as an arrow that hits it during a meal. It teaches nothing. */
};

/* The game's way to apply a consequence. The level stops at -1 and 1. */
WITS_API WitsStatus wits_change_motive(WitsSimulation simulation, WitsEntity agent,
                                       const char* name, float amount, int64_t cause);
WITS_API WitsStatus wits_set_motive_level(WitsSimulation simulation, WitsEntity agent,
                                          const char* name, float level);
WITS_API WitsStatus wits_set_motive_weight(WitsSimulation simulation, WitsEntity agent,
                                           const char* name, float weight);

/* One behavior on one kind of thing. */
typedef struct WitsAttempt {
    WitsTag behavior;
    WitsTag tags[WITS_MAX_TAGS];
    WitsEntity thing; /* It may be null. With it, the mind can tell that this one is used up. */
} WitsAttempt;

/* The tasks `mind`, `trying` and `use_station` run their own trials. These two are for what the
 * game makes an agent do. Changes until the end are put down to the attempt. One that was not
 * completed teaches only that its changes are at least as large as they were. */
WITS_API WitsStatus wits_begin_trial(WitsSimulation simulation, WitsEntity agent,
                                     const WitsAttempt* attempt, size_t size);
WITS_API WitsStatus wits_end_trial(WitsSimulation simulation, WitsEntity agent,
                                   WitsBool is_completed);

/* Ends the trial, and learns nothing from it. */
WITS_API WitsStatus wits_cancel_trial(WitsSimulation simulation, WitsEntity agent);

/* The number of the trial that began last, or 0. It is the `cause` for that trial's late effects.
 */
WITS_API WitsStatus wits_get_latest_trial(WitsSimulation simulation, WitsEntity agent,
                                          int64_t* trial);

/* What the mind expects an attempt to be worth now. */
WITS_API WitsStatus wits_appraise(WitsSimulation simulation, WitsEntity agent,
                                  const WitsAttempt* attempt, size_t size, float* reward);

/* Finds rules in what it has learned, which the task `mind` does by itself while it idles. */
WITS_API WitsStatus wits_reflect(WitsSimulation simulation, WitsEntity agent);

/* The agent takes over what the teacher has learned, with its trust times `trust`, from 0 to 1. */
WITS_API WitsStatus wits_learn_from(WitsSimulation simulation, WitsEntity agent, WitsEntity teacher,
                                    float trust);

/* One thing that a mind has learned. */
typedef struct WitsLesson {
    WitsTag behavior, motive;
    WitsTag tags[WITS_MAX_TAGS];
    WitsTag sometimes[WITS_MAX_TAGS]; /* Further tags that made no difference. */
    WitsBool is_rule;                 /* Whether it also holds for things with further tags. */
    WitsBool is_at_least; /* Whether the change was cut short, and may really be larger. */
    float change;
    float odds;  /* The share of the tries that have the change. */
    float delay; /* From the end of the behavior to the change. */
    float confidence;
    uint32_t count;   /* The outcomes that it rests on. */
    const char* text; /* All of it in words. It is valid until the next wits_read_lessons. */
} WitsLesson;

/* No callback can call this, wits_export_lessons or wits_learn_from. */
WITS_API WitsStatus wits_read_lessons(WitsSimulation simulation, WitsEntity agent,
                                      WitsLesson* items, size_t size, size_t capacity,
                                      size_t* count);

/* Its lessons as CSV, for an archetype's `knowledge_table`. The species is its archetype's name.
 * The text is valid until the next call of this function. */
WITS_API WitsStatus wits_export_lessons(WitsSimulation simulation, WitsEntity agent,
                                        const char** text);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
