#include "svo/tree/heat.h"

#include "core/base/list.h"

#include <stdlib.h>

static bool is_brick_before(const void *brick, const void *origin) {
    return core_cell_compare(((const SvoHotBrick *)brick)->origin, *(const CoreCell *)origin) < 0;
}

// Where the brick is, or would go.
static int brick_place(const SvoHeat *heat, CoreCell origin) {
    return (int)core_lower_bound(heat->bricks, (size_t)heat->count, sizeof *heat->bricks, &origin,
                                 is_brick_before);
}

static bool is_cell_before(const void *cell, const void *index) {
    return ((const SvoHotCell *)cell)->index < *(const uint16_t *)index;
}

static int cell_place(const SvoHotBrick *brick, uint16_t index) {
    return (int)core_lower_bound(brick->cells, (size_t)brick->count, sizeof *brick->cells, &index,
                                 is_cell_before);
}

static SvoHotBrick *find_brick(const SvoHeat *heat, CoreCell cell) {
    if (!core_box_contains(heat->bounds, cell)) return NULL;
    CoreCell origin = core_cell_align(cell, CORE_BLOCK_LEVEL);
    int place = brick_place(heat, origin);
    bool is_there = place < heat->count && core_cell_equal(heat->bricks[place].origin, origin);
    return is_there ? &heat->bricks[place] : NULL;
}

static SvoHotCell *find_cell(const SvoHotBrick *brick, CoreCell cell) {
    uint16_t index = (uint16_t)core_block_index_of(cell);
    int place = cell_place(brick, index);
    return place < brick->count && brick->cells[place].index == index ? &brick->cells[place] : NULL;
}

double svo_heat_shown(const SvoHeat *heat, CoreCell cell, double tick) {
    const SvoHotBrick *brick = find_brick(heat, cell);
    const SvoHotCell *hot = brick ? find_cell(brick, cell) : NULL;
    return hot ? svo_warmth_at(&hot->warmth, tick) * (hot->warmth.is_cracked ? -1 : 1) : 0;
}

double svo_heat_at(const SvoHeat *heat, CoreCell cell, double tick) {
    return fabs(svo_heat_shown(heat, cell, tick));
}

// Moves the items from `place` on up by one. Gives the array, or NULL when out of memory.
static void *open_gap(void *items, size_t item_size, int place, int *count, int *capacity) {
    if (*count == *capacity &&
        !core_list_grow((void *)&items, capacity, (size_t)*count + 1, item_size))
        return NULL;
    char *gap = (char *)items + (size_t)place * item_size;
    memmove(gap + item_size, gap, (size_t)((*count)++ - place) * item_size);
    return items;
}

static bool set_in_brick(SvoHotBrick *brick, SvoHotCell hot) {
    int place = cell_place(brick, hot.index);
    if (place == brick->count || brick->cells[place].index != hot.index) {
        SvoHotCell *cells =
            open_gap(brick->cells, sizeof *cells, place, &brick->count, &brick->capacity);
        if (!cells) return false;
        brick->cells = cells;
    }
    brick->cells[place] = hot;
    return true;
}

static bool add_brick(SvoHeat *heat, CoreCell origin, SvoHotCell hot) {
    SvoHotBrick brick = {origin, malloc(sizeof hot), .count = 1, .capacity = 1};
    if (!brick.cells) return false;
    brick.cells[0] = hot;
    int place = brick_place(heat, origin);
    SvoHotBrick *bricks =
        open_gap(heat->bricks, sizeof *bricks, place, &heat->count, &heat->capacity);
    if (!bricks) {
        free(brick.cells);
        return false;
    }
    heat->bricks = bricks;
    bricks[place] = brick;
    heat->bounds = core_box_join(heat->bounds, core_box_cube(origin, CORE_BLOCK_LEVEL));
    return true;
}

static int64_t sweep_for(const SvoWarmth *warmth, int64_t tick) {
    double left = ceil(warmth->duration) - (double)(tick - warmth->since);
    return tick + (int64_t)core_clamp_real(left, SVO_HEAT_SWEEP_TICKS, INT32_MAX);
}

bool svo_heat_set(SvoHeat *heat, CoreCell cell, SvoWarmth warmth) {
    int64_t sweep = sweep_for(&warmth, warmth.since);
    if (heat->count == 0 || sweep < heat->next_sweep) heat->next_sweep = sweep;
    SvoHotCell hot = {warmth, (uint16_t)core_block_index_of(cell)};
    SvoHotBrick *brick = find_brick(heat, cell);
    return brick ? set_in_brick(brick, hot)
                 : add_brick(heat, core_cell_align(cell, CORE_BLOCK_LEVEL), hot);
}

void svo_heat_clear(SvoHeat *heat, CoreCell cell) {
    SvoHotBrick *brick = find_brick(heat, cell);
    SvoHotCell *hot = brick ? find_cell(brick, cell) : NULL;
    if (!hot) return;
    memmove(hot, hot + 1, (size_t)(brick->cells + --brick->count - hot) * sizeof *hot);
    if (brick->count > 0) return;
    free(brick->cells);
    memmove(brick, brick + 1, (size_t)(heat->bricks + --heat->count - brick) * sizeof *brick);
    if (heat->count == 0) svo_heat_free(heat);
}

static void sweep_brick(SvoHotBrick *brick, int64_t tick, int64_t *next_sweep) {
    int kept = 0;
    for (int i = 0; i < brick->count; i++) {
        const SvoWarmth *warmth = &brick->cells[i].warmth;
        if ((double)(tick - warmth->since) >= warmth->duration) continue;
        int64_t sweep = sweep_for(warmth, tick);
        if (sweep < *next_sweep) *next_sweep = sweep;
        brick->cells[kept++] = brick->cells[i];
    }
    brick->count = kept;
    if (kept == 0 || kept > brick->capacity / 4) return;
    SvoHotCell *fewer = realloc(brick->cells, (size_t)kept * sizeof *fewer);
    if (fewer) *brick = (SvoHotBrick){brick->origin, fewer, kept, kept};
}

void svo_heat_sweep(SvoHeat *heat, int64_t tick) {
    if (heat->count == 0 || tick < heat->next_sweep) return;
    int kept = 0;
    heat->next_sweep = INT64_MAX;
    heat->bounds = (CoreBox){0};
    for (int i = 0; i < heat->count; i++) {
        SvoHotBrick brick = heat->bricks[i];
        sweep_brick(&brick, tick, &heat->next_sweep);
        if (brick.count == 0) {
            free(brick.cells);
            continue;
        }
        heat->bricks[kept++] = brick;
        heat->bounds = core_box_join(heat->bounds, core_box_cube(brick.origin, CORE_BLOCK_LEVEL));
    }
    heat->count = kept;
    if (kept == 0) svo_heat_free(heat);
}

void svo_heat_free(SvoHeat *heat) {
    for (int i = 0; i < heat->count; i++) free(heat->bricks[i].cells);
    free(heat->bricks);
    *heat = (SvoHeat){0};
}
