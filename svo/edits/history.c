// Carries the history over to a layer of the same edits with another palette.
#include "svo/edits/edits.h"
#include "svo/edits/internal.h"

#include <assert.h>

enum { RECORDS_AT_ONCE = 512 };

typedef struct {
    const SvoEdits *from, *to;
    CorePalette *palette;
    SvoState last_from, last_to;
    CoreError *error;
} Copy;

// The store knows what has become of a named material. It may never have seen a stamp's colour.
static bool match_material(const Copy *copy, CoreMaterialId material, CoreMaterialId *match) {
    const SvoPageStore *from = &copy->from->layer.store, *to = &copy->to->layer.store;
    const CoreMaterial *look = core_palette_get(copy->from->base.palette, material);
    uint16_t number = 0;
    if (look->name[0] && !from->number_material(from->self, material, &number, copy->error))
        return false;
    if (number && to->find_material(to->self, number, match)) return true;
    return core_palette_add(copy->palette, look, match, copy->error) &&
           (*match != SVO_UNTOUCHED || core_fail(copy->error, "there are too many materials"));
}

static bool copy_record(Copy *copy, SvoRecord record, SvoJournal *to) {
    if (!record.starts_step && to->size.steps == 0) return true; // Its step's start was cut off.
    if (record.state != CORE_AIR && record.state != SVO_UNTOUCHED) {
        if (record.state != copy->last_from && !match_material(copy, record.state, &copy->last_to))
            return false;
        copy->last_from = record.state;
        record.state = copy->last_to;
    }
    to->next_starts_step = record.starts_step;
    return svo_journal_push(to, record.box, record.state, copy->error);
}

static bool copy_journal(Copy *copy, const SvoJournal *from, uint64_t limit, SvoJournal *to) {
    uint64_t total = from->size.records;
    for (uint64_t next = total > limit ? total - limit : 0; next < total;) {
        // One read takes from the file or from memory, not from both.
        uint64_t left = (next < from->spilled ? from->spilled : total) - next;
        size_t count = left < RECORDS_AT_ONCE ? (size_t)left : RECORDS_AT_ONCE;
        SvoRecord records[RECORDS_AT_ONCE];
        next += count;
        if (!svo_journal_read(from, next, records, &count, copy->error)) return false;
        for (size_t i = 0; i < count; i++)
            if (!copy_record(copy, records[i], to)) return false;
    }
    return true;
}

bool svo_edits_copy_history(SvoEdits *to, CorePalette *palette, const SvoEdits *from,
                            uint64_t limit, CoreError *error) {
    assert(palette == to->base.palette && !from->rollback && !from->batch.work);
    Copy copy = {from, to, palette, .error = error};
    svo_edits_forget_history(to);
    if (copy_journal(&copy, &from->undo, limit, &to->undo) &&
        copy_journal(&copy, &from->redo, limit, &to->redo) &&
        svo_notes_copy(&to->undo_notes, &from->undo_notes,
                       svo_edits_undoable(from) - svo_edits_undoable(to), error) &&
        svo_notes_copy(&to->redo_notes, &from->redo_notes,
                       svo_edits_redoable(from) - svo_edits_redoable(to), error))
        return true;
    svo_edits_forget_history(to);
    return false;
}
