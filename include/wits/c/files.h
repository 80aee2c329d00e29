#ifndef WITS_C_FILES_H
#define WITS_C_FILES_H

/* Archetype files and station files, and the names in them. */

#include <wits/c/base.h>

WITS_BEGIN_C
/* NOLINTBEGIN(modernize-use-using, performance-enum-size, readability-identifier-naming) */

/* Reads `contents`, or the file if that is null. Loading a path again reloads its living agents,
 * and gives the same handle. */
WITS_API WitsStatus wits_load_archetype(WitsSimulation simulation, const char* path,
                                        const char* contents, size_t length, WitsArchetype* loaded);

/* Replaces all kinds of station with those of `contents`, or of the file if that is null. */
WITS_API WitsStatus wits_load_stations(WitsSimulation simulation, const char* path,
                                       const char* contents, size_t length);

/* Those of the latest load of a file or a save, one a line, and valid until the next. */
WITS_API WitsStatus wits_get_warnings(WitsSimulation simulation, const char** text);

/* A JSON Schema of the archetype files that load with the game's own names, for editors and for
 * `wits check`. It is valid until the next call of this function. */
WITS_API WitsStatus wits_get_schema(WitsSimulation simulation, const char** text);

/* Lets lessons and recordings show a tag that no file names. Saves hold these names too. */
WITS_API WitsStatus wits_add_tag_name(WitsSimulation simulation, const char* name);

/* The name of a built-in event, of a tag in a loaded file or of an added one, and otherwise "". It
 * is valid until the next load or added name. */
WITS_API WitsStatus wits_get_tag_name(WitsSimulation simulation, WitsTag tag, const char** name);

/* Every tag that has such a name. One may be listed more than once. */
WITS_API WitsStatus wits_read_named_tags(WitsSimulation simulation, WitsTag* items, size_t size,
                                         size_t capacity, size_t* count);

/* NOLINTEND(modernize-use-using, performance-enum-size, readability-identifier-naming) */
WITS_END_C

#endif
