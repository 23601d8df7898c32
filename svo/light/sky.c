// Daylight falls straight down, and spreads from there a step at a time, as bit masks.
#include "svo/leaves.h"
#include "svo/light/parts.h"

enum { SIDE = CORE_BLOCK_SIDE, WIDE = 3 * SIDE, ALL_COLUMNS = (1 << SIDE) - 1 };
_Static_assert((int)SVO_SKY_STEPS <= SIDE, "daylight must come from a neighbouring brick");

// A bit for each cell of a brick: bit x of rows[y][z].
typedef struct {
    uint16_t rows[SIDE][SIDE];
} BrickBits;

// A bit for each of a brick's columns: bit x of rows[z].
typedef struct {
    uint16_t rows[SIDE];
} Columns;

static bool may_have_cells(SvoReader *reader, CoreCell origin) {
    if (!svo_is_in_world(origin)) return false;
    SvoPlace place = svo_reader_brick(reader, origin, 0);
    CoreBox cells = core_box_intersect(place.box, core_box_cube(origin, CORE_BLOCK_LEVEL));
    return place.ref != SVO_EMPTY && !core_box_is_empty(cells);
}

// Adds to `opaque`.
static void read_opaque(SvoReader *reader, CoreCell origin, BrickBits *opaque) {
    SvoLeaves leaves;
    svo_read_leaves(reader, origin, 0, SVO_LEAF_SIDE, SVO_OPAQUE_CELLS, &leaves);
    for (uint64_t rest = leaves.any; rest; rest &= rest - 1) {
        const int leaf = __builtin_ctzll(rest);
        const CoreCell from = svo_leaf_origin(core_cell(0, 0, 0), leaf);
        for (int row = 0; row < SVO_LEAF_SIDE * SVO_LEAF_SIDE; row++)
            opaque->rows[from.y + row % 4][from.z + row / 4] |=
                (uint16_t)((leaves.of[leaf] >> SVO_LEAF_SIDE * row & 15) << from.x);
    }
}

static CoreCell bricks_above(CoreCell origin, int count) {
    return core_cell(origin.x, origin.y + count * SIDE, origin.z);
}

// The columns that are clear from so many bricks above this one, as far up as roofs count.
static Columns find_open_columns(SvoReader *reader, CoreCell origin, int above) {
    Columns open;
    memset(&open, 0xff, sizeof open);
    for (unsigned any = 1; any && above <= SVO_SKY_BRICKS; above++) {
        if (!may_have_cells(reader, bricks_above(origin, above))) continue;
        BrickBits opaque = {0};
        read_opaque(reader, bricks_above(origin, above), &opaque);
        for (int y = 0; y < SIDE; y++)
            for (int z = 0; z < SIDE; z++) open.rows[z] &= (uint16_t)~opaque.rows[y][z];
        any = 0;
        for (int z = 0; z < SIDE; z++) any |= open.rows[z];
    }
    return open;
}

// A byte for each column, by z and then x: the least y from which it is under the sky.
static void *make_roofs(SvoReader *reader, CoreCell origin) {
    uint8_t *roofs = svo_light_make_room(reader, (size_t)SIDE * SIDE);
    if (!roofs) return NULL;
    const Columns open = find_open_columns(reader, origin, 1);
    BrickBits opaque = {0};
    read_opaque(reader, origin, &opaque);
    for (int z = 0; z < SIDE; z++) {
        for (unsigned y = SIDE, rest = ALL_COLUMNS; y > 0 && rest; y--) {
            unsigned ended = rest & (opaque.rows[y - 1][z] | ~(unsigned)open.rows[z]);
            for (rest &= ~ended; ended; ended &= ended - 1)
                roofs[z * SIDE + __builtin_ctz(ended)] = (uint8_t)y;
        }
    }
    return roofs;
}

static void *make_opaque(SvoReader *reader, CoreCell origin) {
    BrickBits *opaque = svo_light_make_room(reader, sizeof *opaque);
    if (opaque) read_opaque(reader, origin, opaque);
    return opaque;
}

static void *make_high_sky(SvoReader *reader, CoreCell origin) {
    Columns *open = svo_light_make_room(reader, sizeof *open);
    if (open) *open = find_open_columns(reader, origin, 2);
    return open;
}

// These two are kept because daylight spreads from all the bricks round one.
static const BrickBits *kept_opaque(SvoReader *reader, CoreCell origin) {
    static const BrickBits none;
    const BrickBits *opaque = may_have_cells(reader, origin)
                                  ? svo_light_part(reader, origin, SVO_LIGHT_OPAQUE, make_opaque)
                                  : NULL;
    return opaque ? opaque : &none;
}

static Columns kept_high_sky(SvoReader *reader, CoreCell origin) {
    const Columns *kept = svo_is_in_world(origin)
                              ? svo_light_part(reader, origin, SVO_LIGHT_HIGH_SKY, make_high_sky)
                              : NULL;
    return kept ? *kept : find_open_columns(reader, origin, 2);
}

// A brick and its 26 neighbours: bit x of [y][z].
typedef uint64_t Rows[WIDE][WIDE];

static void read_column_of_bricks(SvoReader *reader, CoreCell origin, int across, int along,
                                  Rows clear, Rows lit) {
    const CoreCell middle =
        core_cell(origin.x + (across - 1) * SIDE, origin.y, origin.z + (along - 1) * SIDE);
    Columns open = kept_high_sky(reader, middle);
    for (int layer = 2; layer >= 0; layer--) {
        const BrickBits *opaque = kept_opaque(reader, bricks_above(middle, layer - 1));
        for (int y = SIDE - 1; y >= 0; y--)
            for (int z = 0; z < SIDE; z++) {
                uint16_t row = (uint16_t)~opaque->rows[y][z];
                open.rows[z] &= row;
                clear[layer * SIDE + y][along * SIDE + z] |= (uint64_t)row << across * SIDE;
                lit[layer * SIDE + y][along * SIDE + z] |= (uint64_t)open.rows[z] << across * SIDE;
            }
    }
}

// Only the rows from which the middle brick can still be reached. False if nothing changed.
static bool spread(Rows clear, Rows lit, Rows next, int step) {
    uint64_t changed = 0;
    for (int y = step + 1; y < WIDE - 1 - step; y++)
        for (int z = step + 1; z < WIDE - 1 - step; z++) {
            uint64_t row = lit[y][z];
            next[y][z] = clear[y][z] & (row | row << 1 | row >> 1 | lit[y - 1][z] | lit[y + 1][z] |
                                        lit[y][z - 1] | lit[y][z + 1]);
            changed |= next[y][z] ^ row;
        }
    return changed != 0;
}

// Gives the step to the middle brick's cells that it newly lights. False once none is left dark.
static bool record(Rows lit, BrickBits *dark, int step, uint8_t *steps) {
    unsigned any_dark = 0;
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++) {
            unsigned reached = dark->rows[y][z] & (unsigned)(lit[SIDE + y][SIDE + z] >> SIDE);
            any_dark |= dark->rows[y][z] &= (uint16_t)~reached;
            for (; reached; reached &= reached - 1)
                steps[core_block_index(__builtin_ctz(reached), y, z)] = (uint8_t)step;
        }
    return any_dark != 0;
}

static void *make_steps(SvoReader *reader, CoreCell origin) {
    uint8_t *steps = svo_light_make_room(reader, CORE_BLOCK_CELLS);
    if (!steps) return NULL;
    memset(steps, SVO_SKY_STEPS, CORE_BLOCK_CELLS);
    Rows clear = {{0}}, lit[2] = {{{0}}};
    for (int column = 0; column < 9; column++)
        read_column_of_bricks(reader, origin, column % 3, column / 3, clear, lit[0]);
    BrickBits dark;
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++)
            dark.rows[y][z] = (uint16_t)(clear[SIDE + y][SIDE + z] >> SIDE);
    int step = 0;
    while (record(lit[step & 1], &dark, step, steps) && step + 1 < SVO_SKY_STEPS &&
           spread(clear, lit[step & 1], lit[~step & 1], step))
        step++;
    return steps;
}

int svo_steps_from_sky(SvoReader *reader, CoreCell cell) {
    if (!svo_is_in_world(cell)) return 0;
    CoreCell origin = core_cell_align(cell, CORE_BLOCK_LEVEL);
    const uint8_t *roofs = svo_light_part(reader, origin, SVO_LIGHT_ROOFS, make_roofs);
    if (!roofs || cell.y - origin.y >= roofs[core_block_index_of(cell) % (SIDE * SIDE)]) return 0;
    const uint8_t *steps = svo_light_part(reader, origin, SVO_LIGHT_STEPS, make_steps);
    return steps ? steps[core_block_index_of(cell)] : 0;
}

// Slow to fade at first, so that the ground under a tree or an eave stays bright.
float svo_sky_light(SvoReader *reader, CoreCell cell) {
    float away = (float)svo_steps_from_sky(reader, cell) / SVO_SKY_STEPS;
    float left = 1 - away * away;
    return left * left * (1 - 0.5f * away);
}
