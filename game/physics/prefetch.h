// Thousands of objects outgrow the processor's near caches, so each loop over them asks early for
// those that come next. Otherwise the time of a tick would grow faster than their number.
#ifndef GAME_PHYSICS_PREFETCH_H
#define GAME_PHYSICS_PREFETCH_H
#include <stddef.h>

enum { GAME_PREFETCH_AHEAD = 4, GAME_CACHE_LINE = 64, GAME_MOST_PREFETCHED = 1024 };

static inline void game_prefetch(const void *start, size_t bytes) {
    const char *line = start;
    if (bytes > GAME_MOST_PREFETCHED) bytes = GAME_MOST_PREFETCHED;
    for (size_t at = 0; at < bytes; at += GAME_CACHE_LINE) __builtin_prefetch(line + at);
    if (bytes) __builtin_prefetch(line + bytes - 1);
    __asm__ volatile(""); // Or GCC finds that the caller does nothing, and drops the call to it.
}
#endif
