// What the files that implement svo/edits/edits.h share.
#ifndef SVO_EDITS_INTERNAL_H
#define SVO_EDITS_INTERNAL_H
#include "core/os/thread.h"
#include "svo/edits/batch.h"
#include "svo/edits/notes.h"
#include "svo/edits/watch.h"

struct SvoEdits {
    SvoLayer layer;
    CoreSource base;
    CoreChanges changes;
    CoreBox reach; // Holds every edited cell. It never shrinks, so readers need no lock for it.

    SvoJournal undo, redo;
    SvoStepRole role; // Of the next edit.
    SvoBatch batch;
    size_t cells_in_a_row;
    CoreMaterialId numbered; // The store is known to have a number for it.

    SvoBoxes log; // See svo_edits_take_log. It has no room until that is first called.
    SvoEditsWatcher watcher;
    SvoNotes undo_notes, redo_notes;

    // A failed change that is not yet wholly taken back: this journal, down to that size.
    SvoJournal *rollback;
    SvoJournalSize rollback_size;

    // Readers share the lock, and take it alone to page or to make the layer ready.
    CoreSharedLock lock;
    bool is_ready; // Nothing is put off, and every summary is right.
    bool has_fault;
    CoreError fault; // The first that a reader met.
};

bool svo_edits_catch_up(SvoEdits *edits, CoreError *error); // Finishes what was put off.
bool svo_edits_number_material(SvoEdits *edits, CoreMaterialId material, CoreError *error);
void svo_edits_note_change(SvoEdits *edits, CoreBox box);
// Finishes what was put off and sums up the tree. The summaries are right even if it fails.
bool svo_edits_make_ready(SvoEdits *edits, CoreError *error);
bool svo_edits_sum_up(SvoEdits *edits, CoreBox box, SvoSummary *sum, CoreError *error);
#endif
