#include "formats/vox/write/tiles.h"

#include "core/base/list.h"

#include <stdlib.h>

static FormatVoxTile *find_tile(FormatVoxTiles *tiles, CoreCell cell, CoreError *error) {
    CoreCell low;
    for (int axis = 0; axis < 3; axis++)
        low.at[axis] = cell.at[axis] - (cell.at[axis] - tiles->box.low.at[axis]) % FORMAT_TILE_SIDE;
    if (tiles->last && core_cell_equal(tiles->last->low, low)) return tiles->last;
    const uint64_t hash = core_cell_hash(low);
    CORE_EACH_CANDIDATE (entry, &tiles->index, hash)
        if (core_cell_equal(tiles->at[entry].low, low)) return tiles->last = &tiles->at[entry];
    if (tiles->count == FORMAT_MOST_TILES) {
        core_fail(error, "the cells need more than %d models: choose a smaller box",
                  FORMAT_MOST_TILES);
        return NULL;
    }
    if (!core_index_add(&tiles->index, hash, tiles->count)) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    tiles->at[tiles->count].low = low;
    return tiles->last = &tiles->at[tiles->count++];
}

bool format_vox_tiles_add(FormatVoxTiles *tiles, CoreCell cell, uint8_t color, CoreError *error) {
    FormatVoxTile *tile = find_tile(tiles, cell, error);
    if (!tile) return false;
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
    core_index_free(&tiles->index);
}
