// Each cell takes the place that holds its centre. Where a turned clump has two in one place, or
// one that touches nothing, that one takes the nearest place that will do.
#include "game/collapse/settling.h"

#include "core/base/list.h"
#include "core/cells/placing.h"
#include "game/collapse/support.h"

#include <stdlib.h>

enum { SEARCH_RADIUS = 3, MOST_CLIMB = 256 };
#define SNUGNESS                                                                                   \
    0.4 // What a neighbour is worth, in squared distance: gaps fill before spikes grow.

typedef struct {
    CoreVec3 point; // From the clump's home.
    int index;
} Waiting;

static bool is_taken(const GameSettling *settling, CoreCell cell) {
    GameLeafCells leaf = game_leaf_of(cell);
    return leaf.cells & (game_terrain_leaf(settling->terrain, leaf.origin, GAME_STRUCTURE) |
                         game_cell_set_leaf(settling->claimed, leaf.origin));
}

static bool is_free(const GameSettling *settling, CoreCell cell) {
    return core_box_contains(core_box_world(), cell) && !is_taken(settling, cell) &&
           !game_cell_set_has(&settling->occupied, cell);
}

static int count_neighbours(const GameSettling *settling, CoreCell cell) {
    int count = 0;
    for (int face = 0; face < GAME_FACES; face++)
        count += is_taken(settling, game_cell_beyond(cell, face)) ||
                 game_cell_set_has(&settling->bearing, game_cell_beyond(cell, face));
    return count;
}

static CoreCell cell_in_world(const GameClump *clump, CoreVec3 point) {
    return game_cell_in_world(game_clump_cell_at(clump, point));
}

static bool find_beside(const GameSettling *settling, const GameClump *clump, CoreVec3 point,
                        int radius, CoreCell *best) {
    CoreCell middle = cell_in_world(clump, point);
    double least = INFINITY;
    for (int y = -radius; y <= radius; y++)
        for (int z = -radius; z <= radius; z++)
            for (int x = -radius; x <= radius; x++) {
                CoreCell cell = core_cell(middle.x + x, middle.y + y, middle.z + z);
                int neighbours = is_free(settling, cell) ? count_neighbours(settling, cell) : 0;
                CoreVec3 away =
                    core_vec3_add(game_cell_offset(cell, clump->home),
                                  core_vec3(0.5 - point.x, 0.5 - point.y, 0.5 - point.z));
                double cost = core_vec3_dot(away, away) - SNUGNESS * neighbours;
                if (neighbours == 0 || cost >= least) continue;
                least = cost;
                *best = cell;
            }
    return least < INFINITY;
}

// With no place close by, the point is in empty space or deep in cells.
static bool find_place(const GameSettling *settling, const GameClump *clump, CoreVec3 point,
                       CoreCell *place) {
    if (find_beside(settling, clump, point, 1, place) ||
        find_beside(settling, clump, point, SEARCH_RADIUS, place))
        return true;
    CoreCell start = cell_in_world(clump, point);
    for (int climb = 0; climb <= MOST_CLIMB; climb++) {
        *place = core_cell(start.x, start.y + climb, start.z);
        if (is_free(settling, *place)) return true;
    }
    return false;
}

// If the palette is full, it lands as it was.
static CoreMaterialId landed_material(CorePalette *palette, const GameClump *clump, int index) {
    const CoreMaterialId id = game_clump_material(clump, index);
    if (!palette || palette->posed.count == 0) return id;
    const CoreMaterial *material = core_palette_get(palette, id);
    const CorePose pose = core_pose_tumbled(material->shape, material->pose, clump->axes);
    CoreMaterialId turned = id;
    CoreError error;
    return core_palette_pose(palette, id, pose, &turned, &error) ? turned : id;
}

static bool claim(const GameSettling *settling, CoreCell cell, const GameClump *clump, int index) {
    GameCellChange change = {cell, landed_material(settling->palette, clump, index)};
    for (int i = 0; i < clump->parcels.count; i++)
        if (core_cell_equal(clump->parcels.at[i].within, game_clump_model_cell(clump, index)))
            clump->parcels.at[i].place = cell;
    return CORE_APPEND(*settling->batch, change) &&
           game_cell_set_add(settling->claimed, game_leaf_of(cell));
}

// Settles those whose own place will do, until no more can. False when out of memory.
static bool settle_in_place(const GameSettling *settling, const GameClump *clump, Waiting *waiting,
                            int *count) {
    for (int before = 0; before != *count;) {
        before = *count;
        *count = 0;
        for (int i = 0; i < before; i++) {
            CoreCell cell = cell_in_world(clump, waiting[i].point);
            if (!is_free(settling, cell) || count_neighbours(settling, cell) == 0)
                waiting[(*count)++] = waiting[i];
            else if (!claim(settling, cell, clump, waiting[i].index))
                return false;
        }
    }
    return true;
}

static int compare_heights(const void *first, const void *second) {
    const Waiting *a = first, *b = second;
    int order = (a->point.y > b->point.y) - (a->point.y < b->point.y);
    return order ? order : a->index - b->index;
}

static GameSettled settle_all(const GameSettling *settling, const GameClump *clump,
                              Waiting *waiting) {
    int count = clump->cell_count;
    for (int i = 0; i < count; i++) waiting[i] = (Waiting){game_clump_point(clump, i), i};
    qsort(waiting, (size_t)count, sizeof *waiting, compare_heights);
    if (!settle_in_place(settling, clump, waiting, &count)) return GAME_SETTLING_OUT_OF_MEMORY;
    for (int i = 0; i < count; i++) {
        CoreCell place;
        if (!find_place(settling, clump, waiting[i].point, &place)) return GAME_NO_ROOM;
        if (!claim(settling, place, clump, waiting[i].index)) return GAME_SETTLING_OUT_OF_MEMORY;
    }
    return GAME_SETTLED;
}

static bool add_body(GameCellSet *set, const GameBody *body, CoreBox within) {
    CoreBox box = core_box_intersect(game_body_cells(body), within);
    CoreCell first = core_cell_align(box.low, SVO_LEAF_LEVEL);
    for (int32_t y = first.y; y < box.high.y && !core_box_is_empty(box); y += SVO_LEAF_SIDE)
        for (int32_t z = first.z; z < box.high.z; z += SVO_LEAF_SIDE)
            for (int32_t x = first.x; x < box.high.x; x += SVO_LEAF_SIDE) {
                CoreCell origin = core_cell(x, y, z);
                if (!game_cell_set_add(
                        set, (GameLeafCells){origin, game_cells_in_body(body, origin) &
                                                         svo_mask_within(box, origin, 0)}))
                    return false;
            }
    return true;
}

static bool mark_objects(GameSettling *settling, const GameClump *clump) {
    const double margin = SEARCH_RADIUS + 1;
    CoreVec3 corner = core_vec3(margin, margin, margin);
    CoreBox near = {game_clump_cell_at(clump, core_vec3_subtract(clump->low, corner)),
                    game_clump_cell_at(clump, core_vec3_add(clump->high, corner))};
    CoreBox above = near;
    above.high.y += GAME_MAX_BODY_SIZE;
    GameBodies objects = game_bystanders_of(settling->bystanders, clump, 2 * margin);
    for (uint32_t i = 0; i < objects.count; i++) {
        if (!add_body(&settling->occupied, objects.at[i], above) ||
            (game_stops_clumps(objects.at[i]) &&
             !add_body(&settling->bearing, objects.at[i], near)))
            return false;
    }
    settling->is_beside_object = settling->bearing.count > 0;
    return true;
}

GameSettled game_settle_clump(GameSettling *settling, const GameClump *clump) {
    GameBatch *batch = settling->batch;
    int first = batch->count;
    Waiting *waiting = malloc((size_t)clump->cell_count * sizeof *waiting);
    GameSettled result = waiting && mark_objects(settling, clump)
                             ? settle_all(settling, clump, waiting)
                             : GAME_SETTLING_OUT_OF_MEMORY;
    free(waiting);
    game_cell_set_free(&settling->occupied);
    game_cell_set_free(&settling->bearing);
    while (result != GAME_SETTLED && batch->count > first)
        game_cell_set_remove(settling->claimed, game_leaf_of(batch->at[--batch->count].cell));
    return result;
}
