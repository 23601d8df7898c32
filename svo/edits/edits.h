// The edit layer: a second octree of what was changed, in which a cell is untouched, air or a
// material. It pages to a store and is never dropped.
//
// Only the source's readers may run on several threads at once, and nothing else while they do.
#ifndef SVO_EDITS_EDITS_H
#define SVO_EDITS_EDITS_H
#include "svo/edits/edit.h"
#include "svo/edits/pages.h"

typedef struct SvoEdits SvoEdits;

enum {
    // Past this many single cells in a row with no reading between, they are applied in a batch,
    // and a failure to page is reported by whichever call needs them next. They are kept.
    SVO_DIRECT_CELLS = 1024,
};

typedef struct {
    CoreSource base; // What lies under the edits. Its palette holds their materials too.
    SvoPageStore store;
    size_t budget; // For all that svo_edits_bytes counts.
} SvoEditsOptions;

// Reads next to nothing, however many edits the store holds. NULL on failure.
SvoEdits *svo_edits_open(const SvoEditsOptions *options, CoreError *error);
void svo_edits_close(SvoEdits *edits); // Drops what was not flushed. Accepts NULL.
// Pages make way from the next edit or load on. The history keeps the share that it was opened
// with.
void svo_edits_set_budget(SvoEdits *edits, size_t budget);

// The edits over the base, with a log of changes that trees and renderers follow by themselves.
CoreSource svo_edits_source(SvoEdits *edits);
// A reader cannot fail, so one that meets a damaged page only notes it. False from then on: check
// after reading, before trusting what was read.
bool svo_edits_check(const SvoEdits *edits, CoreError *error);
CoreBox svo_edits_reach(const SvoEdits *edits); // Holds every edited cell. It never shrinks.

// The one way to change a cell. An edit that reaches outside the world is refused. On failure,
// nothing has changed.
bool svo_edits_apply(SvoEdits *edits, const SvoEdit *edit, CoreError *error);

// Edits are undone a step at a time. A step is all that was applied since the last one began; with
// none begun, edits leave no history. A new edit drops what could be redone.
void svo_edits_begin_step(SvoEdits *edits);
void svo_edits_end_step(SvoEdits *edits);
int svo_edits_undoable(const SvoEdits *edits);
int svo_edits_redoable(const SvoEdits *edits);
bool svo_edits_undo(SvoEdits *edits, CoreError *error);
bool svo_edits_redo(SvoEdits *edits, CoreError *error);
void svo_edits_forget_history(SvoEdits *edits);
// `to` was opened on what `from` has just flushed, and `palette` is its own, which may grow. Takes
// the nearest steps each way, as far as they fit `limit` boxes. A failure leaves it no history.
bool svo_edits_copy_history(SvoEdits *to, CorePalette *palette, const SvoEdits *from,
                            uint64_t limit, CoreError *error);

// Writes every changed page, after which the store holds the whole layer as it now is.
bool svo_edits_flush(SvoEdits *edits, CoreError *error);
bool svo_edits_has_unflushed(const SvoEdits *edits);

// Depends only on the cells' states, with materials by name and colour. Reads no page.
bool svo_edits_hash(SvoEdits *edits, uint64_t *hash, CoreError *error);
// Likewise of the cells in a box, and 0 if none is edited. Reads the pages that its faces cut.
bool svo_edits_hash_within(SvoEdits *edits, CoreBox box, uint64_t *hash, CoreError *error);

typedef struct {
    double cells; // That are not untouched.
    uint64_t pages, nodes;
} SvoEditsUsage;

// Reads every page, and checks that each is well formed and that all that they name are there.
bool svo_edits_survey(SvoEdits *edits, SvoEditsUsage *usage, CoreError *error);
size_t svo_edits_bytes(const SvoEdits *edits); // In memory, history included.
#endif
