#include "game/collapse/batch.h"

#include "core/base/list.h"
#include "core/cells/grid.h"

#include <stdlib.h>

enum { CHUNK_LEVEL = 5, DUG = 1 }; // Any material will do for a stamp that digs.

bool game_batch_dig(GameBatch *batch, const GameCellSet *cells) {
    for (int i = 0; i < cells->count; i++)
        for (GameLeafCells leaf = cells->leaves[i]; leaf.cells; leaf.cells &= leaf.cells - 1)
            if (!CORE_APPEND(*batch, ((GameCellChange){game_first_cell(leaf), CORE_AIR})))
                return false;
    return true;
}

// One stamp digs or places, within one chunk.
static int compare_stamps(const GameCellChange *a, const GameCellChange *b) {
    int order = (a->material != CORE_AIR) - (b->material != CORE_AIR);
    return order ? order
                 : core_cell_compare(core_cell_align(a->cell, CHUNK_LEVEL),
                                     core_cell_align(b->cell, CHUNK_LEVEL));
}

static int compare_changes(const void *first, const void *second) {
    const GameCellChange *a = first, *b = second;
    int order = compare_stamps(a, b);
    return order ? order : core_cell_compare(a->cell, b->cell);
}

static bool stamp(const GameCellChange *changes, int count, SvoEdits *edits, CoreError *error) {
    CoreBox box = {0};
    for (int i = 0; i < count; i++) box = core_box_join(box, core_box_cube(changes[i].cell, 0));
    CoreGrid grid;
    if (!core_grid_create(&grid, box, error)) return false;
    bool digs = changes[0].material == CORE_AIR;
    for (int i = 0; i < count; i++)
        grid.cells[core_grid_index(&grid, changes[i].cell)] = digs ? DUG : changes[i].material;
    SvoEdit edit = {SVO_EDIT_STAMP, .cell = box.low, .digs = digs,
                    .model = core_grid_source(&grid, svo_edits_source(edits).palette)};
    bool is_written = svo_edits_apply(edits, &edit, error);
    core_grid_free(&grid);
    return is_written;
}

bool game_batch_write(GameBatch *batch, int first, SvoEdits *edits, CoreError *error) {
    if (first == batch->count) return true;
    qsort(batch->at + first, (size_t)(batch->count - first), sizeof *batch->at, compare_changes);
    for (int end = first; first < batch->count; first = end) {
        while (end < batch->count && compare_stamps(&batch->at[first], &batch->at[end]) == 0) end++;
        if (!stamp(&batch->at[first], end - first, edits, error)) return false;
    }
    return true;
}
