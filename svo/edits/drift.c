#include "svo/edits/drift.h"

#include "svo/edits/internal.h"

// Each change that is logged costs every cache a refresh, so cells are gathered in cubes this big.
enum { CHUNK_LEVEL = 5 };

typedef struct {
    CoreBox at[CORE_RECENT_CHANGES / 4];
    int count;
} Boxes;

static void log_boxes(SvoEdits *edits, Boxes *boxes) {
    for (int i = 0; i < boxes->count; i++) svo_edits_note_change(edits, boxes->at[i]);
    boxes->count = 0;
}

static void gather(SvoEdits *edits, Boxes *boxes, CoreCell cell) {
    const CoreCell chunk = core_cell_align(cell, CHUNK_LEVEL);
    for (CoreBox *box = boxes->at + boxes->count; box-- > boxes->at;) {
        if (!core_cell_equal(core_cell_align(box->low, CHUNK_LEVEL), chunk)) continue;
        if (!core_box_contains(*box, cell)) *box = core_box_join(*box, core_box_cube(cell, 0));
        return;
    }
    if (boxes->count == CORE_COUNT(boxes->at)) log_boxes(edits, boxes);
    boxes->at[boxes->count++] = core_box_cube(cell, 0);
}

static bool paint(SvoEdits *edits, const SvoDot *dots, int count, CoreError *error) {
    const SvoPainter painter = {.layer = &edits->layer, .is_restoring = true, .error = error};
    Boxes boxes = {0};
    bool is_painted = true;
    edits->is_ready = false;
    for (int i = 0; i < count && is_painted; i++) {
        gather(edits, &boxes, dots[i].cell);
        is_painted = (dots[i].state == SVO_UNTOUCHED ||
                      svo_edits_number_material(edits, dots[i].state, error)) &&
                     svo_paint_box(&painter, core_box_cube(dots[i].cell, 0), dots[i].state);
    }
    log_boxes(edits, &boxes);
    return is_painted;
}

bool svo_edits_drift(SvoEdits *edits, const SvoDot *dots, int count, CoreError *error) {
    const SvoEditsWatcher *watcher = &edits->watcher;
    if (count == 0) return true;
    if (!svo_edits_catch_up(edits, error)) return false;
    for (int i = 0; watcher->before && i < count; i++)
        watcher->before(watcher->context, core_box_cube(dots[i].cell, 0));
    const bool is_painted = paint(edits, dots, count, error);
    if (watcher->after) watcher->after(watcher->context, (CoreBytes){0}, NULL);
    return is_painted;
}

CoreSource svo_edits_base(const SvoEdits *edits) { return edits->base; }
