#ifndef WITS_C_BASE_H
#define WITS_C_BASE_H

/* Statuses, handles and values. These structs never grow. */

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WITS_C_EXPORTS)
#define WITS_API __declspec(dllexport)
#elif defined(_WIN32)
#define WITS_API __declspec(dllimport)
#else
#define WITS_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define WITS_BEGIN_C extern "C" {
#define WITS_END_C }
#else
#define WITS_BEGIN_C
#define WITS_END_C
#endif

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

/* After an error, the call has changed nothing. */
typedef int32_t WitsStatus;
enum {
    WITS_OK = 0,
    WITS_INVALID_VALUE = 1, /* A null pointer, or a number or a size that makes no sense. */
    WITS_NOT_FOUND = 2,     /* A null or stale handle, or an unknown name. */
    WITS_OVER_LIMIT = 3,    /* A capacity is used up, or an array is too short. */
    WITS_WRONG_TIME = 4,    /* The call is not allowed in a callback, or only in one. */
    WITS_BAD_DATA = 5       /* A file or a save cannot be read. */
};

/* The message of this thread's latest error. It is valid until the next one. */
WITS_API const char* wits_last_error(void);

/* The library's WITS_VERSION: 1.2.3 is 10203. */
WITS_API uint32_t wits_version(void);

/* A handle whose bits are 0 is null. */
typedef struct WitsSimulation {
    uint64_t bits;
} WitsSimulation;

typedef struct WitsArchetype {
    uint64_t bits;
} WitsArchetype;

/* A thing or an agent in one simulation. It stays the same through a save and a load. */
typedef struct WitsEntity {
    uint64_t bits;
} WitsEntity;

/* 0 is false, and anything else is true. */
typedef uint8_t WitsBool;

typedef struct WitsColor {
    uint8_t red, green, blue, alpha;
} WitsColor;

typedef struct WitsVec3 {
    float x, y, z;
} WitsVec3;

/* The hash of a name, such as "intruder". In an array of tags, 0 is none. */
typedef uint32_t WitsTag;
enum { WITS_MAX_TAGS = 16 };

/* It is 0 for null and for "". */
WITS_API WitsTag wits_tag(const char* name);

enum {
    WITS_TYPE_NUMBER = 0, /* An int, a float or a double. */
    WITS_TYPE_BOOL = 1,   /* `number` is 0 or 1. */
    WITS_TYPE_VECTOR = 2,
    WITS_TYPE_TAG = 3,
    WITS_TYPE_ENTITY = 4
};

/* Only the field that `type` names counts. */
typedef struct WitsValue {
    double number;
    WitsEntity entity;
    WitsVec3 vector;
    WitsTag tag;
    uint64_t type;
} WitsValue;

/* How one team regards another. */
typedef int32_t WitsAttitude;
enum { WITS_ATTITUDE_NEUTRAL = 0, WITS_ATTITUDE_ALLY = 1, WITS_ATTITUDE_HOSTILE = 2 };

/* How an agent feels about a thing or a place. */
typedef int32_t WitsEmotion;
enum { WITS_EMOTION_NEUTRAL = 0, WITS_EMOTION_POSITIVE = 1, WITS_EMOTION_NEGATIVE = 2 };

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
