// Where a source has changed, so that its caches can catch up. A change may alter the cells, of any
// level of detail, that its box reaches into, and the bounds of the cubes that it reaches into. A
// cache that falls more than CORE_RECENT_CHANGES behind starts afresh.
#ifndef CORE_CELLS_CHANGES_H
#define CORE_CELLS_CHANGES_H
#include "core/math/cell.h"

enum { CORE_RECENT_CHANGES = 256 };
// A change may also recolour coarse cells up to so many under those that it reaches into, since
// ground takes the colour of what stands on it.
enum { CORE_COVER_CELLS = 2 };
typedef struct {
    uint64_t count;
    CoreBox recent[CORE_RECENT_CHANGES]; // Change n is at n % CORE_RECENT_CHANGES.
} CoreChanges;

static inline void core_note_change(CoreChanges *changes, CoreBox box) {
    changes->recent[changes->count++ % CORE_RECENT_CHANGES] = box;
}

static inline uint64_t core_change_count(const CoreChanges *changes) { // Accepts NULL.
    return changes ? changes->count : 0;
}

// The changes that a cache has yet to follow, oldest first.
typedef struct {
    const CoreChanges *changes;
    uint64_t first;
    int count;
    bool has_lost_track; // They are too many, and read as one change of the whole world.
} CoreBacklog;

// All but the first `seen`. Accepts NULL, which has none.
static inline CoreBacklog core_changes_since(const CoreChanges *changes, uint64_t seen) {
    const uint64_t count = changes ? changes->count - seen : 0;
    const bool has_lost_track = count > CORE_RECENT_CHANGES;
    return (CoreBacklog){changes, seen, has_lost_track ? 1 : (int)count, has_lost_track};
}

// The same, and counts them as seen.
static inline CoreBacklog core_catch_up(const CoreChanges *changes, uint64_t *seen) {
    const CoreBacklog backlog = core_changes_since(changes, *seen);
    if (backlog.count) *seen = changes->count;
    return backlog;
}

static inline CoreBox core_backlog_box(const CoreBacklog *backlog, int index) {
    if (backlog->has_lost_track) return core_box_world();
    return backlog->changes->recent[(backlog->first + (uint64_t)index) % CORE_RECENT_CHANGES];
}

static inline bool core_backlog_touches(const CoreBacklog *backlog, CoreBox box) {
    for (int i = 0; i < backlog->count; i++)
        if (core_box_overlaps(core_backlog_box(backlog, i), box)) return true;
    return false;
}
#endif
