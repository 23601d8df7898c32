#include "svo/light/roofs.h"

#include "svo/light/walls.h"

enum {
    SIDE = CORE_BLOCK_SIDE,
    ALL_COLUMNS = (1 << SIDE) - 1,
    SLANT_START = 64, // Above a brick, and so above the trees on it.
};

static int level_of(SvoBrickAddress brick) { return CORE_BLOCK_LEVEL + brick.detail; }

static SvoBrickAddress bricks_above(SvoBrickAddress brick, int count) {
    brick.origin.y += count << level_of(brick);
    return brick;
}

bool svo_may_have_cells(SvoReader *reader, SvoBrickAddress brick) {
    if (!svo_is_in_world(brick.origin)) return false;
    SvoPlace place = svo_reader_brick(reader, brick.origin, brick.detail);
    return place.ref != SVO_EMPTY &&
           core_box_overlaps(place.box, core_box_cube(brick.origin, level_of(brick)));
}

static void read_closed(SvoReader *reader, SvoBrickAddress brick, SvoLeaves *leaves) {
    svo_read_leaves(reader, brick.origin, brick.detail, SVO_LEAF_SIDE, SVO_OPAQUE_CELLS, leaves);
    if (brick.detail == 0) svo_add_walled_leaves(reader, brick.origin, leaves);
}

void svo_read_opaque(SvoReader *reader, SvoBrickAddress brick, SvoBrickBits *opaque) {
    SvoLeaves leaves;
    read_closed(reader, brick, &leaves);
    for (uint64_t rest = leaves.any; rest; rest &= rest - 1) {
        const int leaf = __builtin_ctzll(rest);
        const CoreCell from = svo_leaf_origin(core_cell(0, 0, 0), leaf);
        for (int row = 0; row < SVO_LEAF_SIDE * SVO_LEAF_SIDE; row++)
            opaque->rows[from.y + row % 4][from.z + row / 4] |=
                (uint16_t)((leaves.of[leaf] >> SVO_LEAF_SIDE * row & 15) << from.x);
    }
}

// The columns of one layer of a leaf, as bit x of the four bits at 16 z.
static uint64_t leaf_layer(SvoMask leaf, int y) { return leaf >> 4 * y & 0x000f000f000f000fULL; }

// False once none is open.
static bool close_columns(SvoReader *reader, SvoBrickAddress brick, SvoColumns *open) {
    SvoLeaves leaves;
    read_closed(reader, brick, &leaves);
    for (uint64_t rest = leaves.any; rest; rest &= rest - 1) {
        const int leaf = __builtin_ctzll(rest);
        const CoreCell from = svo_leaf_origin(core_cell(0, 0, 0), leaf);
        uint64_t closed = 0;
        for (int y = 0; y < SVO_LEAF_SIDE; y++) closed |= leaf_layer(leaves.of[leaf], y);
        for (int z = 0; z < SVO_LEAF_SIDE; z++)
            open->rows[from.z + z] &= (uint16_t) ~(closed >> 16 * z << from.x);
    }
    unsigned any = 0;
    for (int z = 0; z < SIDE; z++) any |= open->rows[z];
    return any != 0;
}

// How many bricks from this one up lie in its empty node. At least 1.
static int empty_run(SvoReader *reader, SvoBrickAddress brick) {
    const int level = level_of(brick);
    const SvoPlace place = svo_reader_enclosing(reader, core_box_cube(brick.origin, 0), level + 1);
    if (place.ref != SVO_EMPTY) return 1;
    return (int)(((int64_t)place.origin.y + (1LL << place.level) - brick.origin.y) >> level);
}

// Closes those under the bricks from `first` to `last` above. Gives the highest that had cells, or
// 0.
static int close_under(SvoReader *reader, SvoBrickAddress brick, int first, int last,
                       SvoColumns *open) {
    int highest = 0;
    for (int above = first; above <= last && !reader->starved;) {
        const SvoBrickAddress over = bricks_above(brick, above);
        if (!svo_is_in_world(over.origin)) break;
        if (!svo_may_have_cells(reader, over)) {
            above += empty_run(reader, over);
            continue;
        }
        const SvoColumns before = *open;
        const bool is_any_open = close_columns(reader, over, open);
        if (memcmp(&before, open, sizeof before) != 0) highest = above;
        if (!is_any_open) break;
        above++;
    }
    return highest;
}

static void close_under_walls(SvoReader *reader, SvoBrickAddress brick, int first, int last,
                              SvoColumns *open) {
    CoreBox over = core_box_cube(bricks_above(brick, first).origin, CORE_BLOCK_LEVEL);
    over.high.y = bricks_above(brick, last + 1).origin.y;
    const int32_t top = svo_top_of_walls(reader->tree, over);
    for (brick.origin = over.low; brick.origin.y < top; brick.origin.y += SIDE)
        if (svo_walled_leaves(reader, brick.origin)) close_columns(reader, brick, open);
}

// Climbs at 45 degrees, by faces, to a height. `cell` is the low corner of one of its level.
static bool slant_is_open(SvoReader *reader, CoreCell cell, int detail, int axis, int side,
                          int64_t top) {
    const int32_t width = 1 << detail;
    for (bool climbs = true; cell.y < top && svo_is_in_world(cell) && !reader->starved;
         climbs = !climbs) {
        const SvoBrickAddress brick = {core_cell_align(cell, CORE_BLOCK_LEVEL + detail), detail};
        if (!svo_may_have_cells(reader, brick)) {
            const int32_t across = cell.at[axis] >> detail & (SIDE - 1);
            const int32_t steps = core_min(SIDE - 1 - (cell.y >> detail & (SIDE - 1)),
                                           side > 0 ? SIDE - 1 - across : across);
            cell.y += steps * width;
            cell.at[axis] += steps * width * side;
        } else if (svo_is_blocked(reader, cell, detail)) {
            return false;
        }
        cell.at[climbs ? 1 : axis] += climbs ? width : width * side;
    }
    return true;
}

// Tells the roof of a cave from an island in the sky, by one of the columns that it closes.
static bool is_enclosed(SvoReader *reader, SvoBrickAddress brick, const SvoColumns *below,
                        const SvoColumns *above, int roof) {
    int z = 0;
    while (below->rows[z] == above->rows[z]) z++;
    const int x = __builtin_ctz((unsigned)(below->rows[z] ^ above->rows[z]));
    const CoreCell start =
        core_cell_add(bricks_above(brick, 1).origin,
                      core_cell(x << brick.detail, SLANT_START >> brick.detail << brick.detail,
                                z << brick.detail));
    const int64_t top = brick.origin.y + ((int64_t)2 * (roof + 1) << level_of(brick));
    svo_light_note_high_roof(&reader->tree->light, &reader->tree->pools,
                             core_box_cube(brick.origin, level_of(brick)));
    for (int way = 0; way < 4; way++)
        if (slant_is_open(reader, start, brick.detail, way & 2, way & 1 ? 1 : -1, top))
            return false;
    return true;
}

SvoColumns svo_find_open_columns(SvoReader *reader, SvoBrickAddress brick, int above) {
    const int low_bricks = core_max(SVO_LOW_ROOF >> level_of(brick), 1),
              high_bricks = core_max(SVO_HIGH_ROOF >> level_of(brick), 2);
    SvoColumns open;
    memset(&open, 0xff, sizeof open);
    close_under(reader, brick, above, low_bricks, &open);
    if (brick.detail == 0) close_under_walls(reader, brick, above, low_bricks, &open);
    if (memcmp(&open, &(SvoColumns){0}, sizeof open) == 0) return open;
    SvoColumns wholly = open;
    const int roof = close_under(reader, brick, low_bricks + 1, high_bricks, &wholly);
    return roof && is_enclosed(reader, brick, &open, &wholly, roof) ? wholly : open;
}

// Gives a leaf's columns that are still open, and end in it, their height.
static void end_columns(SvoMask leaf, CoreCell from, uint64_t *open, uint8_t *roofs) {
    for (int y = SVO_LEAF_SIDE - 1; y >= 0; y--) {
        uint64_t ended = *open & leaf_layer(leaf, y);
        for (*open &= ~ended; ended; ended &= ended - 1) {
            const int bit = __builtin_ctzll(ended);
            roofs[(from.z + bit / 16) * SIDE + from.x + bit % 16] = (uint8_t)(from.y + y + 1);
        }
    }
}

// A byte for each column, by z and then x: the least y from which it is under the sky.
static void *make_roofs(SvoReader *reader, SvoBrickAddress brick) {
    uint8_t *roofs = svo_light_make_room(reader, (size_t)SIDE * SIDE);
    if (!roofs) return NULL;
    const SvoColumns open = svo_find_open_columns(reader, brick, 1);
    SvoLeaves leaves;
    read_closed(reader, brick, &leaves);
    for (int z = 0; z < SVO_LEAF_SIDE; z++)
        for (int x = 0; x < SVO_LEAF_SIDE; x++) {
            uint64_t rest = leaf_layer(~(SvoMask)0, 0);
            for (int y = SVO_LEAF_SIDE - 1; y >= 0 && rest; y--)
                end_columns(leaves.of[svo_mask_index(x, y, z)],
                            core_cell(SVO_LEAF_SIDE * x, SVO_LEAF_SIDE * y, SVO_LEAF_SIDE * z),
                            &rest, roofs);
        }
    for (int z = 0; z < SIDE; z++)
        for (unsigned closed = open.rows[z] ^ (unsigned)ALL_COLUMNS; closed; closed &= closed - 1)
            roofs[z * SIDE + __builtin_ctz(closed)] = SIDE;
    return roofs;
}

bool svo_is_under_sky(SvoReader *reader, CoreCell cell, int detail) {
    if (!svo_is_in_world(cell)) return true;
    const SvoBrickAddress brick = {core_cell_align(cell, CORE_BLOCK_LEVEL + detail), detail};
    const uint8_t *roofs = svo_light_part(reader, brick, SVO_LIGHT_ROOFS, make_roofs);
    const int last = SIDE - 1;
    return !roofs || (cell.y >> detail & last) >=
                         roofs[(cell.z >> detail & last) * SIDE + (cell.x >> detail & last)];
}
