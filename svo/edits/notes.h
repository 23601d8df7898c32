// The watcher's notes on the steps of one journal. Few steps have one.
#ifndef SVO_EDITS_NOTES_H
#define SVO_EDITS_NOTES_H
#include "core/base/bytes.h"

typedef struct {
    int step; // From 1, at the bottom of the journal.
    CoreBytes bytes;
} SvoNote;

// In order of their steps. Starts as {0}.
typedef struct {
    SvoNote *at;
    int count, capacity;
} SvoNotes;

bool svo_notes_make_room(SvoNotes *notes, CoreError *error); // For one more.
// These two are for the journal's top step. An empty note is none.
CoreBytes svo_notes_take(SvoNotes *notes, int step);
void svo_notes_put(SvoNotes *notes, int step, CoreBytes bytes); // There is room. Takes the bytes.
// Into empty notes, for a copy of the journal that lacks its lowest `lost` steps.
bool svo_notes_copy(SvoNotes *to, const SvoNotes *from, int lost, CoreError *error);
void svo_notes_clear(SvoNotes *notes); // Keeps its room.
void svo_notes_free(SvoNotes *notes);
#endif
