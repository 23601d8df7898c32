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

static void gather(SvoEdits *edits, Boxes *boxes, CoreBox changed) {
    const CoreCell chunk = core_cell_align(changed.low, CHUNK_LEVEL);
    for (CoreBox *box = boxes->at + boxes->count; box-- > boxes->at;) {
        if (!core_cell_equal(core_cell_align(box->low, CHUNK_LEVEL), chunk)) continue;
        *box = core_box_join(*box, changed);
        return;
    }
    if (boxes->count == CORE_COUNT(boxes->at)) log_boxes(edits, boxes);
    boxes->at[boxes->count++] = changed;
}

// How many of the first `most` dots have this state, and lie along x from `start`.
static int row_length(const SvoDot *dots, int most, CoreCell start, SvoState state) {
    int length = 0;
    for (; length < most; length++, start.x++)
        if (dots[length].state != state || !core_cell_equal(dots[length].cell, start)) break;
    return length;
}

// The level rectangle that the first dots make, which is far cheaper to paint than its cells.
static CoreBox first_sheet(const SvoDot *dots, int count) {
    CoreCell start = dots->cell;
    const int width = row_length(dots, count, start, dots->state);
    start.z++;
    for (int taken = width; count - taken >= width; taken += width, start.z++)
        if (row_length(dots + taken, width, start, dots->state) < width) break;
    return (CoreBox){dots->cell, core_cell(start.x + width, start.y + 1, start.z)};
}

static bool paint(SvoEdits *edits, const SvoDot *dots, int count, CoreError *error) {
    const SvoPainter painter = {.layer = &edits->layer, .is_restoring = true, .error = error};
    Boxes boxes = {0};
    bool is_painted = true;
    edits->is_ready = false;
    for (int i = 0; i < count && is_painted;) {
        const SvoState state = dots[i].state;
        const CoreBox sheet = first_sheet(dots + i, count - i);
        gather(edits, &boxes, sheet);
        is_painted = (state == SVO_UNTOUCHED || svo_edits_number_material(edits, state, error)) &&
                     svo_paint_box(&painter, sheet, state);
        i += (sheet.high.x - sheet.low.x) * (sheet.high.z - sheet.low.z);
    }
    log_boxes(edits, &boxes);
    return is_painted;
}

bool svo_edits_drift(SvoEdits *edits, const SvoDot *dots, int count, CoreError *error) {
    return count == 0 || (svo_edits_catch_up(edits, error) && paint(edits, dots, count, error));
}

CoreSource svo_edits_base(const SvoEdits *edits) { return edits->base; }
