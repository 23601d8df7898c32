#include "raycast/trace/tracer.h"

// The size of node of which two a side cover the box.
static int root_level(CoreBox box) {
    int level = CORE_BLOCK_LEVEL + 1;
    for (int axis = 0; axis < 3; axis++)
        while (((int64_t)1 << level) < (int64_t)box.high.at[axis] - box.low.at[axis]) level++;
    return core_min(level, CORE_WORLD_LEVEL - 1);
}

int raycast_coarsest_detail(CoreBox reach) {
    return core_min(root_level(reach) - CORE_BLOCK_LEVEL - 1, CORE_MAX_DETAIL);
}

void raycast_tracer_prepare(RaycastTracer *tracer, CoreBox reach) {
    memset(tracer->roots, 0, sizeof tracer->roots);
    memset(tracer->root_lows, 0, sizeof tracer->root_lows);
    memset(tracer->root_highs, 0, sizeof tracer->root_highs);
    if (tracer->method == RAYCAST_REFERENCE) return;
    const SvoTree *tree = tracer->reader->tree;
    // Coarse cells may stand out from the extent, and a smaller root might be drawn as one brick.
    if (!tree->has_coarse) reach = core_box_intersect(reach, tree->source.extent);
    if (core_box_is_empty(reach)) return;
    int level = root_level(reach);
    CoreCell last = core_cell(reach.high.x - 1, reach.high.y - 1, reach.high.z - 1);
    tracer->split = core_cell_align(last, level);
    for (int octant = 0; octant < 8; octant++) {
        CoreBox part = reach;
        for (int axis = 0; axis < 3; axis++) {
            int32_t split = tracer->split.at[axis];
            if (octant >> axis & 1)
                part.low.at[axis] = core_max(part.low.at[axis], split);
            else
                part.high.at[axis] = split;
        }
        if (core_box_is_empty(part)) continue;
        SvoPlace *root = &tracer->roots[octant];
        *root = svo_reader_enclosing(tracer->reader, part,
                                     tree->has_coarse ? level : CORE_BLOCK_LEVEL + 1);
        root->box = core_box_intersect(root->box, part);
        for (int axis = 0; axis < 3 && !core_box_is_empty(root->box); axis++) {
            tracer->root_lows[axis][octant] = root->box.low.at[axis];
            tracer->root_highs[axis][octant] = root->box.high.at[axis];
        }
    }
}

CoreMaterialId raycast_tracer_cell(RaycastTracer *tracer, CoreCell cell, int detail) {
    SvoReader *reader = tracer->reader;
    if (tracer->method != RAYCAST_REFERENCE) return svo_reader_cell(reader, cell, detail);
    const CoreSource *source = &reader->tree->source;
    if (!core_box_contains(source->extent, cell)) return CORE_AIR;
    return source->type->cell(reader->source_reader, cell);
}

static SvoMask cells_in_source(RaycastTracer *tracer, CoreCell origin, SvoCellKind kind) {
    SvoMask cells = 0;
    for (int index = 0; index < SVO_LEAF_CELLS; index++) {
        CoreCell cell = core_cell_add(origin, svo_mask_cell(index));
        CoreMaterialId material = raycast_tracer_cell(tracer, cell, 0);
        if (material != CORE_AIR &&
            svo_is_of_kind(tracer->reader->tree->source.palette, material, kind))
            cells |= (SvoMask)1 << index;
    }
    return cells;
}

void raycast_tracer_leaves(RaycastTracer *tracer, CoreCell origin, int detail, int side,
                           SvoCellKind kind, SvoLeaves *leaves) {
    if (tracer->method != RAYCAST_REFERENCE) {
        svo_read_leaves(tracer->reader, origin, detail, side, kind, leaves);
        return;
    }
    *leaves = (SvoLeaves){0};
    for (int leaf = 0; leaf < SVO_BRICK_LEAVES; leaf++) {
        const CoreCell at = svo_mask_cell(leaf);
        if (at.x >= side || at.y >= side || at.z >= side) continue;
        leaves->of[leaf] = cells_in_source(tracer, svo_leaf_origin(origin, leaf), kind);
        leaves->any |= (uint64_t)(leaves->of[leaf] != 0) << leaf;
    }
}
