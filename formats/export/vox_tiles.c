#include "formats/export/vox_tiles.h"

#include "core/base/list.h"

#include <stdlib.h>

// NULL if there are too many.
static FormatVoxTile *find_tile(FormatVoxTiles *tiles, CoreCell cell) {
    CoreCell low;
    for (int axis = 0; axis < 3; axis++)
        low.at[axis] = cell.at[axis] - (cell.at[axis] - tiles->box.low.at[axis]) % FORMAT_TILE_SIDE;
    if (tiles->last && core_cell_equal(tiles->last->low, low)) return tiles->last;
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) hash = core_mix64(hash + (uint64_t)low.at[axis]);
    FormatVoxTile **slot;
    do slot = &tiles->slots[hash++ % CORE_COUNT(tiles->slots)];
    while (*slot && !core_cell_equal((*slot)->low, low));
    if (!*slot && tiles->count < FORMAT_MOST_TILES) {
        *slot = &tiles->at[tiles->count++];
        (*slot)->low = low;
    }
    return tiles->last = *slot;
}

bool format_vox_tiles_add(FormatVoxTiles *tiles, CoreCell cell, uint8_t color, CoreError *error) {
    FormatVoxTile *tile = find_tile(tiles, cell);
    if (!tile)
        return core_fail(error, "the cells need more than %d models: choose a smaller box",
                         FORMAT_MOST_TILES);
    if (!CORE_RESERVE(tile->cells, tile->capacity, tile->count + 1))
        return core_fail_out_of_memory(error);
    uint8_t *bytes = tile->cells[tile->count++];
    for (int axis = 0; axis < 3; axis++) {
        bytes[axis] = (uint8_t)(cell.at[axis] - tile->low.at[axis]);
        tile->size.at[axis] = core_max(tile->size.at[axis], bytes[axis] + 1);
    }
    bytes[3] = color;
    return true;
}

void format_vox_tiles_free(FormatVoxTiles *tiles) {
    for (int i = 0; i < tiles->count; i++) free(tiles->at[i].cells);
}
