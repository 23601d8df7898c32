#include "svo/light/walls.h"

typedef struct {
    bool has_any;
    SvoLeaves leaves[]; // One if so.
} Walled;

static void close_cells(const SvoWall *wall, CoreBox cells, SvoLeaves *leaves) {
    for (int32_t z = cells.low.z; z < cells.high.z; z++)
        for (int32_t y = cells.low.y; y < cells.high.y; y++)
            for (int32_t x = cells.low.x; x < cells.high.x; x++) {
                const CoreCell cell = core_cell(x, y, z);
                if (!svo_wall_closes(wall, cell)) continue;
                const int leaf = svo_mask_index_of(cell, SVO_LEAF_LEVEL);
                leaves->of[leaf] |= (SvoMask)1 << svo_mask_index_of(cell, 0);
                leaves->any |= (uint64_t)1 << leaf;
            }
}

static void *make_walled(SvoReader *reader, SvoBrickAddress brick) {
    const SvoWalls *walls = &reader->tree->walls;
    const CoreBox cube = core_box_cube(brick.origin, CORE_BLOCK_LEVEL);
    SvoLeaves leaves = {0};
    if (reader->tree->source.palette->has_shapes)
        svo_read_leaves(reader, brick.origin, 0, SVO_LEAF_SIDE, SVO_SCREENING_CELLS, &leaves);
    for (int i = 0; i < walls->count; i++)
        if (core_box_overlaps(walls->at[i].box, cube))
            close_cells(&walls->at[i], core_box_intersect(walls->at[i].box, cube), &leaves);
    Walled *walled = svo_light_make_room(reader, sizeof *walled + (leaves.any ? sizeof leaves : 0));
    if (!walled || !leaves.any) return walled;
    walled->has_any = true;
    walled->leaves[0] = leaves;
    return walled;
}

const SvoLeaves *svo_walled_leaves(SvoReader *reader, CoreCell origin) {
    const SvoWalls *walls = &reader->tree->walls;
    const bool has_shapes = reader->tree->source.palette->has_shapes;
    if (!svo_may_have_walled(reader->tree) || !svo_is_in_world(origin)) return NULL;
    if (!(walls->count &&
          core_box_overlaps(walls->bounds, core_box_cube(origin, CORE_BLOCK_LEVEL))) &&
        !(has_shapes && svo_ref_is_branch(svo_reader_brick(reader, origin, 0).ref)))
        return NULL;
    const Walled *walled =
        svo_light_part(reader, svo_fine_brick(origin), SVO_LIGHT_WALLED, make_walled);
    return walled && walled->has_any ? walled->leaves : NULL;
}

void svo_add_walled_leaves(SvoReader *reader, CoreCell origin, SvoLeaves *leaves) {
    const SvoLeaves *walled = svo_walled_leaves(reader, origin);
    if (!walled) return;
    leaves->any |= walled->any;
    for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++) leaves->of[leaf] |= walled->of[leaf];
}

int32_t svo_top_of_walls(const SvoTree *tree, CoreBox box) {
    int32_t top = box.low.y;
    for (int i = 0; i < tree->walls.count; i++)
        if (core_box_overlaps(tree->walls.at[i].box, box))
            top = core_max(top, core_min(tree->walls.at[i].box.high.y, box.high.y));
    return top;
}
