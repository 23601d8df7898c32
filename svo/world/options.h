// How a world is opened or made.
#ifndef SVO_WORLD_OPTIONS_H
#define SVO_WORLD_OPTIONS_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct SvoWorld SvoWorld;

typedef struct {
    const char *path;
    bool is_writer;     // Otherwise, it sees the save that was last when it opened, and keeps none.
    uint32_t generator; // The version of a new world. One made by a later version is refused.
    uint64_t seed;      // Of a new world.
    size_t budget;      // For staged bytes and SQLite's caches. More are staged in a nameless file.
    bool salvages;      // For a reader: it takes the last whole save, even if later ones are lost.
} SvoWorldOptions;
#endif
