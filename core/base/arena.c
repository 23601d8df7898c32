#include "core/base/arena.h"

#include <stdint.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
enum { CHUNK_BYTES = 0 }; // A chunk for each piece, so that ASan sees where each one ends.
#else
enum { CHUNK_BYTES = 64 * 1024 };
#endif

struct CoreArenaChunk {
    CoreArenaChunk *older;
    size_t capacity;
    _Alignas(max_align_t) unsigned char bytes[];
};

void *core_arena_push(CoreArena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) return NULL;
    const size_t bytes = count * size, spare = _Alignof(max_align_t) - 1;
    size_t start = (arena->used + spare) & ~spare;
    if (!arena->newest || start + bytes > arena->newest->capacity) {
        size_t capacity = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
        CoreArenaChunk *chunk = calloc(1, sizeof *chunk + capacity);
        if (!chunk) return NULL;
        chunk->older = arena->newest;
        chunk->capacity = capacity;
        arena->newest = chunk;
        start = 0;
    }
    arena->used = start + bytes;
    return arena->newest->bytes + start;
}

void core_arena_free(CoreArena *arena) {
    while (arena->newest) {
        CoreArenaChunk *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
    arena->used = 0;
}
