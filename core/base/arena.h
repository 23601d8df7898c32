// Memory for many small things that share one lifetime.
#ifndef CORE_BASE_ARENA_H
#define CORE_BASE_ARENA_H
#include <stddef.h>

typedef struct CoreArenaChunk CoreArenaChunk;

// Starts as {0}. For one thread at a time.
typedef struct {
    CoreArenaChunk *newest;
    size_t used; // Bytes of the newest chunk.
} CoreArena;

// Zeroed, aligned for any standard type, and never moved. NULL when out of memory.
void *core_arena_push(CoreArena *arena, size_t count, size_t size);
void core_arena_free(CoreArena *arena); // Leaves it empty and usable.
#endif
