// Where the scene of an automatic save was, when it was last played.
#ifndef ENGINE_SAVES_ORIGIN_H
#define ENGINE_SAVES_ORIGIN_H
#include "svo/world/world.h"

// A file or a folder, under whatever name. A new one may be given a deleted one's serial.
typedef struct {
    uint64_t serial, born_at;
} EngineFileMark;

// A packed game is the same wherever it is unpacked. Its origin has no marks, and for a path it has
// this and its name.
#define ENGINE_PACKED_ORIGIN "packed:"

typedef struct {
    char path[PATH_MAX]; // Resolved. Empty if the save has no origin, as one of format 1 has not.
    EngineFileMark file, folder;
    uint64_t id;               // The last that its text had, or 0.
    char source[NAME_MAX + 1]; // The save that this one began as a copy of, if any.
} EngineOrigin;

EngineFileMark engine_file_mark(const char *path); // {0} if there is none.
static inline bool engine_marks_equal(EngineFileMark a, EngineFileMark b) {
    return a.serial && a.serial == b.serial && a.born_at == b.born_at;
}

void engine_origin_of(const char *scene_path, EngineOrigin *origin);
bool engine_origin_read(SvoWorld *world, EngineOrigin *origin, CoreError *error);
bool engine_origin_stage(SvoWorld *world, const EngineOrigin *origin, CoreError *error);

// Offers the files in the folder of `path`, and those called `name` in the folders beside that one,
// until `is_it`. They need not exist. True if one was.
typedef bool EngineFileTest(const char *path, const void *context);
bool engine_search_beside(const char *path, const char *name, EngineFileTest *is_it,
                          const void *context);
#endif
