// Daylight falls straight down, and spreads from there a step at a time, as bit masks.
#include "svo/light/roofs.h"
#include "svo/light/walls.h"

enum { SIDE = CORE_BLOCK_SIDE, WIDE = 3 * SIDE };
_Static_assert((int)SVO_SKY_STEPS <= SIDE, "daylight must come from a neighbouring brick");

static CoreCell bricks_above(CoreCell origin, int count) {
    return core_cell(origin.x, origin.y + count * SIDE, origin.z);
}

static void *make_opaque(SvoReader *reader, SvoBrickAddress brick) {
    SvoBrickBits *opaque = svo_light_make_room(reader, sizeof *opaque);
    if (opaque) svo_read_opaque(reader, brick, opaque);
    return opaque;
}

static void *make_high_sky(SvoReader *reader, SvoBrickAddress brick) {
    SvoColumns *open = svo_light_make_room(reader, sizeof *open);
    if (open) *open = svo_find_open_columns(reader, brick, 2);
    return open;
}

// These two are kept because daylight spreads from all the bricks round one.
static const SvoBrickBits *kept_opaque(SvoReader *reader, CoreCell origin) {
    static const SvoBrickBits none;
    const SvoBrickBits *opaque =
        svo_may_have_cells(reader, svo_fine_brick(origin)) || svo_walled_leaves(reader, origin)
            ? svo_light_part(reader, svo_fine_brick(origin), SVO_LIGHT_OPAQUE, make_opaque)
            : NULL;
    return opaque ? opaque : &none;
}

static SvoColumns kept_high_sky(SvoReader *reader, CoreCell origin) {
    const SvoColumns *kept =
        svo_is_in_world(origin)
            ? svo_light_part(reader, svo_fine_brick(origin), SVO_LIGHT_HIGH_SKY, make_high_sky)
            : NULL;
    return kept ? *kept : svo_find_open_columns(reader, svo_fine_brick(origin), 2);
}

// A brick and its 26 neighbours: bit x of [y][z].
typedef uint64_t Rows[WIDE][WIDE];

static void read_column_of_bricks(SvoReader *reader, CoreCell origin, int across, int along,
                                  Rows clear, Rows lit) {
    const CoreCell middle =
        core_cell(origin.x + (across - 1) * SIDE, origin.y, origin.z + (along - 1) * SIDE);
    SvoColumns open = kept_high_sky(reader, middle);
    for (int layer = 2; layer >= 0; layer--) {
        const SvoBrickBits *opaque = kept_opaque(reader, bricks_above(middle, layer - 1));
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
static bool record(Rows lit, SvoBrickBits *dark, int step, uint8_t *steps) {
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

static void *make_steps(SvoReader *reader, SvoBrickAddress brick) {
    uint8_t *steps = svo_light_make_room(reader, CORE_BLOCK_CELLS);
    if (!steps) return NULL;
    memset(steps, SVO_SKY_STEPS, CORE_BLOCK_CELLS);
    Rows clear = {{0}}, lit[2] = {{{0}}};
    for (int column = 0; column < 9; column++)
        read_column_of_bricks(reader, brick.origin, column % 3, column / 3, clear, lit[0]);
    SvoBrickBits dark;
    for (int y = 0; y < SIDE; y++)
        for (int z = 0; z < SIDE; z++)
            dark.rows[y][z] = (uint16_t)(clear[SIDE + y][SIDE + z] >> SIDE);
    int step = 0;
    while (record(lit[step & 1], &dark, step, steps) && step + 1 < SVO_SKY_STEPS &&
           spread(clear, lit[step & 1], lit[~step & 1], step))
        step++;
    return steps;
}

static int flooded_steps(SvoReader *reader, CoreCell cell) {
    if (svo_is_under_sky(reader, cell, 0)) return 0;
    const uint8_t *steps =
        svo_light_part(reader, svo_fine_brick(cell), SVO_LIGHT_STEPS, make_steps);
    return steps ? steps[core_block_index_of(cell)] : 0;
}

int svo_steps_from_sky(SvoReader *reader, CoreCell cell) {
    int steps = flooded_steps(reader, cell);
    if (steps < SVO_SKY_STEPS || !svo_is_walled(reader, cell)) return steps;
    const unsigned screened = svo_screened_faces(reader, cell);
    for (int face = 0; face < CORE_FACES; face++) {
        if (screened >> face & 1) continue;
        CoreCell beside = cell;
        beside.at[face / 2] += face % 2 ? 1 : -1;
        steps = core_min(steps, flooded_steps(reader, beside) + 1);
    }
    return steps;
}

// Slow to fade at first, so that the ground under a tree or an eave stays bright.
static float light_after(int steps) {
    float away = (float)steps / SVO_SKY_STEPS;
    float left = 1 - away * away;
    return left * left * (1 - 0.5f * away);
}

float svo_sky_light(SvoReader *reader, CoreCell cell) {
    return light_after(svo_steps_from_sky(reader, cell));
}

// A flood would build all the buried bricks round it, so this only looks four ways. Coarse cells
// make any small overhang a whole cell deep, so one never counts for more than a few steps.
float svo_coarse_sky_light(SvoReader *reader, CoreCell cell, int detail) {
    if (svo_is_under_sky(reader, cell, detail)) return 1;
    const int stride = detail == 1 ? 2 : 4;
    int least = SVO_SKY_STEPS;
    for (int way = 0; way < 4; way++) {
        CoreCell at = cell;
        for (int steps = stride / 2; steps < least; steps += stride) {
            at.at[way & 2] += way & 1 ? 1 << detail : -(1 << detail);
            if (svo_is_blocked(reader, at, detail)) break;
            if (svo_is_under_sky(reader, at, detail)) least = steps;
        }
    }
    return light_after(least);
}
