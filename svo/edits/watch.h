// Tells one watcher of each edit, undo and redo, and keeps its notes in the history, so that what
// belongs to cells can come back with them.
#ifndef SVO_EDITS_WATCH_H
#define SVO_EDITS_WATCH_H
#include "core/base/bytes.h"
#include "core/math/cell.h"

typedef struct SvoEdits SvoEdits;

typedef struct {
    CoreBox *at;
    int count, capacity;
} SvoBoxes;

// {0} is none. Both functions may read the cells, but not change them.
typedef struct {
    void *context;
    void (*before)(void *context, CoreBox box); // For each box of cells that is about to change.
    // Once they have, or it has failed. What it adds to `note` comes back as `old_note` when this
    // change is reversed. `note` is NULL for a change that leaves no history.
    void (*after)(void *context, CoreBytes old_note, CoreBytes *note);
} SvoEditsWatcher;

void svo_edits_watch(SvoEdits *edits, SvoEditsWatcher watcher); // Notes outlast their watcher.
#endif
