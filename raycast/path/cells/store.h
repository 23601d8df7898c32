// The memory that zones live in: one array, so that a 32-bit lane can name any word of it.
#ifndef RAYCAST_PATH_CELLS_STORE_H
#define RAYCAST_PATH_CELLS_STORE_H
#include "core/cells/source.h"

#include <stdatomic.h>

// Everything starts at a multiple of so many words. It is also the size of a brick's materials.
enum { PATH_STORE_UNIT = 32, PATH_NO_ROOM = 0 };

typedef struct {
    uint32_t *words;
    size_t capacity;
    atomic_size_t used;
    _Atomic uint32_t *runs; // By material: where there are 64 of it, or PATH_NO_ROOM.
} PathStore;

bool path_store_open(PathStore *store, size_t bytes); // False when out of memory.
void path_store_close(PathStore *store);              // Accepts {0}.
void path_store_clear(PathStore *store);

// Any number of threads may call these. They give a place in `words`, or PATH_NO_ROOM.
uint32_t path_store_take(PathStore *store, size_t words);
// Gives back all but the first unit of what was taken, unless more has been taken since.
void path_store_shorten(PathStore *store, uint32_t place, size_t words);
uint32_t path_store_run_of(PathStore *store, CoreMaterialId material);
#endif
