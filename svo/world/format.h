// The world file's version and limits. See docs/world-format.md.
#ifndef SVO_WORLD_FORMAT_H
#define SVO_WORLD_FORMAT_H
#include <stdbool.h>

enum {
    SVO_WORLD_FORMAT = 2,               // A commit to a world of an older one migrates it.
    SVO_WORLD_MAX_BLOB_BYTES = 1 << 28, // A blob is unpacked whole, so this bounds the memory.
    SVO_WORLD_MAX_NAME_BYTES = 4200,    // A path, and a prefix.
};

// Is it a regular file that starts as any SQLite file does?
bool svo_world_has_magic(const char *path);
#endif
