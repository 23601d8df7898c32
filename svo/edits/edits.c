// Makes each edit, undo and redo happen whole or not at all.
#include "svo/edits/edits.h"

#include "core/base/list.h"
#include "core/cells/joins.h"
#include "svo/edits/internal.h"
#include "svo/edits/shapes.h"

#include <stdlib.h>

enum { RECORDS_AT_ONCE = 64, LONGEST_JOURNAL = 1 << 16, LONGEST_LOG = 1 << 16 };

// An eighth of the budget is left for the page that is being loaded, split or encoded.
void svo_edits_set_budget(SvoEdits *edits, size_t budget) {
    edits->batch.budget = budget / 16 * 3;
    edits->layer.budget = budget / 8 * 5;
}

static void share_budget(SvoEdits *edits, size_t budget) {
    size_t records = budget / 32 / sizeof(SvoRecord);
    if (records < RECORDS_AT_ONCE) records = RECORDS_AT_ONCE;
    if (records > LONGEST_JOURNAL) records = LONGEST_JOURNAL;
    edits->undo.capacity = edits->redo.capacity = records;
    svo_edits_set_budget(edits, budget);
}

SvoEdits *svo_edits_open(const SvoEditsOptions *options, CoreError *error) {
    SvoEdits *edits = calloc(1, sizeof *edits);
    if (!edits || !core_shared_lock_init(&edits->lock)) {
        free(edits);
        core_fail_out_of_memory(error);
        return NULL;
    }
    edits->base = options->base;
    edits->layer.store = options->store;
    edits->layer.palette = options->base.palette;
    share_budget(edits, options->budget);
    if (!svo_layer_open(&edits->layer, error)) {
        svo_edits_close(edits);
        return NULL;
    }
    edits->reach = edits->layer.root.summary.edited_box;
    edits->is_ready = true;
    return edits;
}

void svo_edits_close(SvoEdits *edits) {
    if (!edits) return;
    svo_layer_close(&edits->layer);
    svo_batch_free(&edits->batch);
    svo_journal_free(&edits->undo);
    svo_journal_free(&edits->redo);
    svo_notes_free(&edits->undo_notes);
    svo_notes_free(&edits->redo_notes);
    free(edits->log.at);
    core_shared_lock_destroy(&edits->lock);
    free(edits);
}

CoreBox svo_edits_reach(const SvoEdits *edits) { return edits->reach; }

// Takes a record off only once it is painted, so that it can carry on after a failure.
static bool roll_back(SvoEdits *edits, CoreError *error) {
    SvoJournal *journal = edits->rollback;
    if (!journal) return true;
    SvoPainter painter = {&edits->layer, .is_restoring = true, .is_rolling_back = true,
                          .error = error};
    for (SvoJournalSize size = journal->size; size.records > edits->rollback_size.records;) {
        SvoRecord record;
        if (!svo_journal_read(journal, size.records--, &record, &(size_t){1}, error) ||
            !svo_paint_box(&painter, record.box, record.state))
            return false;
        size.steps -= record.starts_step;
        svo_journal_truncate(journal, size);
    }
    edits->rollback = NULL;
    return true;
}

bool svo_edits_catch_up(SvoEdits *edits, CoreError *error) {
    return roll_back(edits, error) &&
           svo_batch_drain(&edits->batch, &edits->layer, &edits->undo, error);
}

bool svo_edits_make_ready(SvoEdits *edits, CoreError *error) {
    edits->cells_in_a_row = 0;
    edits->is_ready = svo_edits_catch_up(edits, error);
    CoreError unmerged; // The next flush tries again, and reports it.
    svo_layer_tidy(&edits->layer, &edits->layer.root, svo_world_cube(), &unmerged);
    return edits->is_ready;
}

// Paints through a journal, and takes it all back if `finish` is told of a failure.
typedef struct {
    SvoPainter painter;
    SvoJournalSize before;
} Change;

static Change start(SvoEdits *edits, SvoJournal *journal, bool starts_step, CoreError *error) {
    edits->is_ready = false;
    journal->next_starts_step = starts_step;
    return (Change){{.layer = &edits->layer, .journal = journal, .error = error}, journal->size};
}

static bool finish(SvoEdits *edits, const Change *change, bool ok) {
    SvoJournal *journal = change->painter.journal;
    // A step that painted nothing is still a step.
    if (ok && journal->next_starts_step)
        ok = svo_journal_push(journal, (CoreBox){0}, SVO_UNTOUCHED, change->painter.error);
    journal->next_starts_step = false;
    if (ok) return true;
    edits->rollback = journal;
    edits->rollback_size = change->before;
    CoreError later; // If this fails too, whoever comes next carries on with it.
    roll_back(edits, &later);
    return false;
}

static void log_change(SvoBoxes *log, CoreBox box) {
    if (log->count == LONGEST_LOG || !CORE_APPEND(*log, box))
        log->at[log->count - 1] = core_box_join(log->at[log->count - 1], box);
}

void svo_edits_note_change(SvoEdits *edits, CoreBox box) {
    if (core_box_is_empty(box)) return;
    if (edits->log.capacity) log_change(&edits->log, box);
    edits->reach = core_box_join(edits->reach, box);
    core_note_change(&edits->changes, core_box_with_joins(edits->base.palette, box));
}

static bool apply_now(SvoEdits *edits, const SvoEdit *edit, CoreBox box, CoreError *error) {
    if (!svo_edits_catch_up(edits, error)) return false;
    Change change = start(edits, &edits->undo, edits->role == SVO_NEW_STEP, error);
    if (!finish(edits, &change, svo_paint_edit(&change.painter, edit, box))) return false;
    if (edits->role == SVO_NO_STEP) svo_journal_truncate(&edits->undo, change.before);
    return true;
}

static bool apply_later(SvoEdits *edits, SvoDot dot, CoreError *error) {
    edits->is_ready = false;
    if ((edits->rollback || !svo_batch_has_room(&edits->batch)) &&
        !svo_edits_catch_up(edits, error))
        return false;
    return svo_batch_add(&edits->batch, dot, edits->role, error);
}

// So that a store with no number to spare refuses the edit, and not every save after it.
bool svo_edits_number_material(SvoEdits *edits, CoreMaterialId material, CoreError *error) {
    const SvoPageStore *store = &edits->layer.store;
    if (material == CORE_AIR || material == edits->numbered) return true;
    if (!store->number_material(store->self, material, &(uint16_t){0}, error)) return false;
    edits->numbered = material;
    return true;
}

static bool apply(SvoEdits *edits, const SvoEdit *edit, CoreBox box, CoreError *error) {
    bool is_revert = edit->kind == SVO_EDIT_REVERT;
    bool is_cell = (is_revert || edit->kind == SVO_EDIT_BOX) && core_box_volume(box) == 1;
    SvoDot dot = {box.low, is_revert ? SVO_UNTOUCHED : edit->material};
    edits->cells_in_a_row = is_cell ? edits->cells_in_a_row + 1 : 0;
    if (!(edits->cells_in_a_row > SVO_DIRECT_CELLS ? apply_later(edits, dot, error)
                                                   : apply_now(edits, edit, box, error)))
        return false;
    if (edits->role == SVO_NEW_STEP) edits->role = SVO_SAME_STEP;
    svo_journal_truncate(&edits->redo, (SvoJournalSize){0});
    svo_notes_clear(&edits->redo_notes);
    svo_edits_note_change(edits, box);
    // Nodes merge now rather than at the next read, so that their memory comes back.
    if (is_revert && !is_cell) svo_edits_make_ready(edits, error);
    return true;
}

void svo_edits_watch(SvoEdits *edits, SvoEditsWatcher watcher) { edits->watcher = watcher; }

// `notes` is NULL if the change leaves no history.
static void tell_watcher(const SvoEdits *edits, CoreBytes old_note, SvoNotes *notes, int step) {
    CoreBytes note = notes ? svo_notes_take(notes, step) : (CoreBytes){0};
    edits->watcher.after(edits->watcher.context, old_note, notes ? &note : NULL);
    if (notes) svo_notes_put(notes, step, note);
}

bool svo_edits_apply(SvoEdits *edits, const SvoEdit *edit, CoreError *error) {
    CoreBox box;
    if (!svo_edit_measure(edit, edits->base.palette, &box, error)) return false;
    bool has_material = edit->kind == SVO_EDIT_BOX || edit->kind == SVO_EDIT_SPHERE;
    if (has_material && !svo_edits_number_material(edits, edit->material, error)) return false;
    if (!edits->watcher.before) return apply(edits, edit, box, error);
    SvoNotes *notes = edits->role == SVO_NO_STEP ? NULL : &edits->undo_notes;
    if (notes && !svo_notes_make_room(notes, error)) return false;
    edits->watcher.before(edits->watcher.context, box);
    bool is_applied = apply(edits, edit, box, error);
    tell_watcher(edits, (CoreBytes){0}, is_applied ? notes : NULL, svo_edits_undoable(edits));
    return is_applied;
}

void svo_edits_begin_step(SvoEdits *edits) { edits->role = SVO_NEW_STEP; }
void svo_edits_end_step(SvoEdits *edits) { edits->role = SVO_NO_STEP; }

// Once the step in hand has left the history, further edits cannot belong to it.
static void close_step(SvoEdits *edits) {
    if (edits->role == SVO_SAME_STEP) edits->role = SVO_NEW_STEP;
}

static int count_steps(const SvoEdits *edits, const SvoJournal *journal, uint64_t more) {
    uint64_t steps =
        more + (journal == edits->rollback ? edits->rollback_size : journal->size).steps;
    return steps < INT_MAX ? (int)steps : INT_MAX;
}

int svo_edits_undoable(const SvoEdits *edits) {
    return count_steps(edits, &edits->undo, edits->batch.steps);
}
int svo_edits_redoable(const SvoEdits *edits) { return count_steps(edits, &edits->redo, 0); }

// Visits the records of the journal's top step, and gives the size that it has without them.
static bool visit_step(const SvoJournal *journal, bool (*visit)(void *context, SvoRecord record),
                       void *context, SvoJournalSize *rest, CoreError *error) {
    *rest = journal->size;
    while (rest->steps == journal->size.steps) {
        SvoRecord records[RECORDS_AT_ONCE];
        size_t count = RECORDS_AT_ONCE;
        if (!svo_journal_read(journal, rest->records, records, &count, error)) return false;
        while (count && rest->steps == journal->size.steps) {
            SvoRecord record = records[--count];
            if (!visit(context, record)) return false;
            rest->records--;
            rest->steps -= record.starts_step;
        }
    }
    return true;
}

typedef struct {
    const SvoPainter *painter;
    CoreBox changed;
} Restoring;

static bool restore(void *context, SvoRecord record) {
    Restoring *restoring = context;
    restoring->changed = core_box_join(restoring->changed, record.box);
    return svo_paint_box(restoring->painter, record.box, record.state);
}

static bool paint_step(SvoEdits *edits, SvoJournal *from, SvoJournal *to, CoreError *error) {
    Change change = start(edits, to, true, error);
    change.painter.is_restoring = true;
    SvoJournalSize rest;
    Restoring restoring = {.painter = &change.painter};
    if (!finish(edits, &change, visit_step(from, restore, &restoring, &rest, error))) return false;
    svo_journal_truncate(from, rest);
    edits->cells_in_a_row = 0;
    close_step(edits);
    svo_edits_note_change(edits, restoring.changed);
    return true;
}

static bool forewarn(void *context, SvoRecord record) {
    const SvoEditsWatcher *watcher = context;
    watcher->before(watcher->context, record.box);
    return true;
}

static SvoNotes *notes_on(SvoEdits *edits, const SvoJournal *journal) {
    return journal == &edits->undo ? &edits->undo_notes : &edits->redo_notes;
}

static bool move_step(SvoEdits *edits, SvoJournal *from, SvoJournal *to, CoreError *error) {
    if (!svo_edits_catch_up(edits, error)) return false;
    const bool is_watched = edits->watcher.before;
    const int step = count_steps(edits, from, 0);
    bool is_moved = (!is_watched ||
                     (svo_notes_make_room(notes_on(edits, to), error) &&
                      visit_step(from, forewarn, &edits->watcher, &(SvoJournalSize){0}, error))) &&
                    paint_step(edits, from, to, error);
    CoreBytes note = is_moved ? svo_notes_take(notes_on(edits, from), step) : (CoreBytes){0};
    if (is_watched)
        tell_watcher(edits, note, is_moved ? notes_on(edits, to) : NULL, count_steps(edits, to, 0));
    core_bytes_free(&note);
    return is_moved;
}

// Undoes a cell that has not reached the tree, so that the rest of its burst can go on waiting.
static bool drop_cell(SvoEdits *edits, SvoDot dot, CoreError *error) {
    CoreBox box = core_box_cube(dot.cell, 0);
    Change change = start(edits, &edits->redo, true, error);
    if (!finish(edits, &change, svo_journal_push(&edits->redo, box, dot.state, error)))
        return false;
    svo_batch_drop(&edits->batch);
    close_step(edits);
    svo_edits_note_change(edits, box);
    return true;
}

bool svo_edits_undo(SvoEdits *edits, CoreError *error) {
    if (!svo_edits_undoable(edits)) return core_fail(error, "there is nothing to undo");
    SvoDot dot;
    if (!edits->watcher.before && svo_batch_peek(&edits->batch, &dot))
        return drop_cell(edits, dot, error);
    return move_step(edits, &edits->undo, &edits->redo, error);
}

bool svo_edits_redo(SvoEdits *edits, CoreError *error) {
    if (!svo_edits_redoable(edits)) return core_fail(error, "there is nothing to redo");
    return move_step(edits, &edits->redo, &edits->undo, error);
}

static void forget(SvoEdits *edits, SvoJournal *journal) {
    svo_notes_clear(notes_on(edits, journal));
    if (journal != edits->rollback) {
        svo_journal_free(journal);
        return;
    }
    // The rollback needs its records. Those below them stay too, but no longer count as steps.
    journal->size.steps -= edits->rollback_size.steps;
    edits->rollback_size.steps = 0;
}

void svo_edits_forget_history(SvoEdits *edits) {
    forget(edits, &edits->undo);
    forget(edits, &edits->redo);
    svo_batch_forget_steps(&edits->batch);
    close_step(edits);
}

bool svo_edits_flush(SvoEdits *edits, CoreError *error) {
    return svo_edits_make_ready(edits, error) && svo_layer_flush(&edits->layer, error);
}

bool svo_edits_has_unflushed(const SvoEdits *edits) {
    return edits->layer.root.fork->is_dirty || edits->batch.work;
}

bool svo_edits_hash(SvoEdits *edits, uint64_t *hash, CoreError *error) {
    if (!svo_edits_make_ready(edits, error)) return false;
    *hash = core_mix64(edits->layer.root.summary.hash);
    return true;
}

static bool sum_up_within(SvoLayer *layer, SvoEditNode *node, SvoCube cube, CoreBox box,
                          SvoSummary *sum, CoreError *error) {
    const CoreBox within = core_box_intersect(node->summary.edited_box, box);
    if (core_box_is_empty(within)) return true;
    if (core_box_equal(within, node->summary.edited_box)) {
        svo_summary_add(sum, &node->summary);
        return true;
    }
    if (node->kind == SVO_NODE_STORED && !(svo_layer_load(layer, node, cube, error) &&
                                           svo_layer_make_room(layer, cube.origin, error)))
        return false;
    if (node->kind != SVO_NODE_FORK) {
        const SvoSummary part = svo_node_sum_up(node, within, layer->palette);
        svo_summary_add(sum, &part);
        return true;
    }
    for (int octant = 0; octant < 8; octant++)
        if (!sum_up_within(layer, &node->fork->children[octant], svo_cube_child(cube, octant), box,
                           sum, error))
            return false;
    return true;
}

bool svo_edits_sum_up(SvoEdits *edits, CoreBox box, SvoSummary *sum, CoreError *error) {
    *sum = (SvoSummary){0};
    return svo_edits_make_ready(edits, error) &&
           sum_up_within(&edits->layer, &edits->layer.root, svo_world_cube(), box, sum, error);
}

bool svo_edits_hash_within(SvoEdits *edits, CoreBox box, uint64_t *hash, CoreError *error) {
    SvoSummary sum;
    if (!svo_edits_sum_up(edits, box, &sum, error)) return false;
    *hash = svo_summary_is_empty(&sum) ? 0 : core_mix64(sum.hash) | 1;
    return true;
}

size_t svo_edits_bytes(const SvoEdits *edits) {
    return sizeof *edits + edits->layer.bytes + svo_batch_bytes(&edits->batch) +
           svo_journal_bytes(&edits->undo) + svo_journal_bytes(&edits->redo);
}

static bool survey(SvoLayer *layer, SvoEditNode *node, SvoCube cube, SvoEditsUsage *usage,
                   CoreError *error) {
    if (node->kind == SVO_NODE_STORED && !(svo_layer_load(layer, node, cube, error) &&
                                           svo_layer_make_room(layer, cube.origin, error)))
        return false;
    if (svo_summary_is_empty(&node->summary)) return true;
    usage->nodes++;
    if (node->kind != SVO_NODE_FORK) return true;
    usage->pages += svo_is_page_level(cube.level);
    for (int octant = 0; octant < 8; octant++)
        if (!survey(layer, &node->fork->children[octant], svo_cube_child(cube, octant), usage,
                    error))
            return false;
    return true;
}

bool svo_edits_survey(SvoEdits *edits, SvoEditsUsage *usage, CoreError *error) {
    SvoEditNode *root = &edits->layer.root;
    *usage = (SvoEditsUsage){0};
    if (!svo_edits_make_ready(edits, error) ||
        !survey(&edits->layer, root, svo_world_cube(), usage, error))
        return false;
    usage->cells = (double)(root->summary.placed + root->summary.dug);
    return true;
}
