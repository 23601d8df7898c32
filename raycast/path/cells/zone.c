#include "raycast/path/cells/zone.h"

#include "raycast/path/cells/boxes.h"

#include <omp.h>

enum { BRICK_CELLS = 64 };

size_t path_zone_bytes(CoreCell size) {
    return path_brick_count(size) * sizeof(PathBrick) +
           path_box_scratch_words(size) * sizeof(uint32_t);
}

// A bit for each of four half words that is not 0.
static uint64_t nonzero_halves(uint64_t halves) {
    const uint64_t low = 0x7fff7fff7fff7fff;
    return ((((halves & low) + low) | halves) & ~low) * 0x0000200040008001U >> 60;
}

// `corner` is its first cell in the block. False if there is no room.
static bool fill_brick(PathStore *store, const CoreMaterialId *corner, PathBrick *brick) {
    uint64_t rows[BRICK_CELLS / 4], filled = 0, any = 0;
    for (int row = 0; row < BRICK_CELLS / 4; row++) {
        memcpy(&rows[row], corner + core_block_index(0, row & 3, row >> 2), sizeof *rows);
        any |= rows[row];
    }
    if (!any) return true;
    const CoreMaterialId material = (CoreMaterialId)(any | any >> 16 | any >> 32 | any >> 48);
    uint64_t differing = 0;
    for (int row = 0; row < BRICK_CELLS / 4; row++) {
        filled |= nonzero_halves(rows[row]) << 4 * row;
        differing |= nonzero_halves(rows[row] ^ material * 0x0001000100010001U) << 4 * row;
    }
    const bool is_mixed = filled & differing;
    const uint32_t place =
        is_mixed ? path_store_take(store, PATH_STORE_UNIT) : path_store_run_of(store, material);
    if (place == PATH_NO_ROOM) return false;
    if (is_mixed) memcpy(store->words + place, rows, sizeof rows);
    brick->filled[0] = (uint32_t)filled;
    brick->filled[1] = (uint32_t)(filled >> 32);
    brick->materials = 2 * place | (differing ? 0 : PATH_IS_UNIFORM);
    return true;
}

// False if it is all air.
static bool read_block(const CoreSource *source, void *reader, CoreCell origin, int detail,
                       CoreBlock *block) {
    if (!core_box_contains(core_box_world(), origin)) return false;
    const int level = CORE_BLOCK_LEVEL + detail;
    const CoreBound bound = source->type->bound(reader, origin, level, detail);
    if (core_box_is_empty(bound.box)) return false;
    if (bound.fill != CORE_AIR && core_box_equal(bound.box, core_box_cube(origin, level)))
        for (int index = 0; index < CORE_BLOCK_CELLS; index++) block->cells[index] = bound.fill;
    else
        source->type->block(reader, origin, detail, block);
    return true;
}

// `start` is the block's corner in the zone, and may lie before it.
static bool fill_block(PathStore *store, const CoreSource *source, void *reader,
                       const PathZoneShape *shape, CoreCell start, PathZone *zone) {
    CoreCell origin;
    for (int axis = 0; axis < 3; axis++)
        origin.at[axis] = shape->origin.at[axis] + start.at[axis] * (1 << shape->detail);
    CoreBlock block;
    if (!read_block(source, reader, origin, shape->detail, &block)) return true;
    for (int index = 0; index < CORE_BLOCK_CELLS / BRICK_CELLS; index++) {
        const CoreCell within = core_cell(4 * (index & 3), index & 12, index >> 4 << 2);
        const CoreCell cell = core_cell_add(start, within);
        if (core_box_contains((CoreBox){.high = shape->size}, cell) &&
            !fill_brick(store, &block.cells[core_block_index(within.x, within.y, within.z)],
                        &zone->bricks[path_brick_index(shape->size, cell)]))
            return false;
    }
    return true;
}

uint32_t path_zone_build(PathStore *store, const CoreSource *source, PathZoneShape shape,
                         void *const *readers, int threads, uint32_t *scratch) {
    const size_t bytes = sizeof(PathZone) + path_brick_count(shape.size) * sizeof(PathBrick);
    const uint32_t place = path_store_take(store, bytes / sizeof *store->words);
    if (place == PATH_NO_ROOM) return place;
    PathZone *zone = memset(store->words + place, 0, bytes);
    zone->origin = shape.origin;
    zone->detail = shape.detail;
    CoreCell first;
    for (int axis = 0; axis < 3; axis++)
        first.at[axis] = -(shape.origin.at[axis] >> shape.detail & (CORE_BLOCK_SIDE - 1));
    bool has_room = true;
    // A landscape works a column out once, for all the blocks in it.
#pragma omp parallel for num_threads(threads) if (threads > 1) schedule(dynamic) collapse(2)       \
    reduction(&& : has_room)
    for (int z = first.z; z < shape.size.z; z += CORE_BLOCK_SIDE)
        for (int x = first.x; x < shape.size.x; x += CORE_BLOCK_SIDE)
            for (int y = first.y; y < shape.size.y; y += CORE_BLOCK_SIDE)
                has_room = has_room && fill_block(store, source, readers[omp_get_thread_num()],
                                                  &shape, core_cell(x, y, z), zone);
    if (!has_room) return PATH_NO_ROOM;
    zone->is_empty = shape.may_be_empty;
    for (size_t index = 0; zone->is_empty && index < path_brick_count(shape.size); index++)
        zone->is_empty = !path_brick_filled(&zone->bricks[index]);
    if (zone->is_empty) {
        path_store_shorten(store, place, bytes / sizeof *store->words);
        return place;
    }
    path_find_boxes(zone->bricks, shape.size, scratch, threads);
    return place;
}

CoreMaterialId path_zone_cell(const PathStore *store, const PathZone *zone, CoreCell size,
                              CoreCell cell) {
    if (!core_box_contains((CoreBox){.high = size}, cell)) return CORE_AIR;
    const PathBrick *brick = &zone->bricks[path_brick_index(size, cell)];
    const int bit = (cell.x & 3) | (cell.y & 3) << 2 | (cell.z & 3) << 4;
    return path_brick_filled(brick) >> bit & 1 ? path_brick_material(store, brick, bit) : CORE_AIR;
}
