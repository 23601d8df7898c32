#include "core/cells/cell_walk.h"

#include "core/math/common_level.h"

#include <assert.h>

typedef struct {
    const CoreSourceType *type;
    void *reader;
    const CoreCubeVisitor *visitor;
} CubeWalk;

static bool is_wanted(const CoreCubeVisitor *visitor, CoreBox box) {
    return !core_box_is_empty(box) && (!visitor->wants || visitor->wants(visitor->context, box));
}

static bool walk_cube(const CubeWalk *walk, CoreCubePart cube, int level) {
    const CoreCubeVisitor *visitor = walk->visitor;
    if (!is_wanted(visitor, cube.box)) return true;
    if (level < CORE_WORLD_LEVEL) {
        cube.box = core_box_intersect(cube.box,
                                      walk->type->bound(walk->reader, cube.origin, level, 0).box);
        if (!is_wanted(visitor, cube.box)) return true;
    }
    if (level == visitor->level) return visitor->visit(visitor->context, &cube);
    const double share_of_cell = cube.length / core_box_volume(cube.box);
    CoreCubePart part = {.start = cube.start};
    for (int turn = 0; turn < 8; turn++) {
        for (int axis = 0; axis < 3; axis++)
            part.origin.at[axis] =
                cube.origin.at[axis] + ((visitor->order[turn] >> axis & 1) << (level - 1));
        part.box = core_box_intersect(cube.box, core_box_cube(part.origin, level - 1));
        if (core_box_is_empty(part.box)) continue;
        part.length = share_of_cell * core_box_volume(part.box);
        if (!walk_cube(walk, part, level - 1)) return false;
        part.start += part.length;
    }
    return true;
}

bool core_walk_cubes(const CoreSource *source, void *reader, CoreBox box,
                     const CoreCubeVisitor *visitor) {
    assert(visitor->level >= CORE_BLOCK_LEVEL && visitor->level < CORE_WORLD_LEVEL);
    const CoreBox world = core_box_world();
    box = core_box_intersect(core_box_intersect(box, source->extent), world);
    if (core_box_is_empty(box)) return true;
    const CoreCell last = core_cell(box.high.x - 1, box.high.y - 1, box.high.z - 1);
    // From the least cube that holds it all: for a few cells, the bounds above cost the most.
    const int level = core_max(core_common_level(box.low, last), visitor->level);
    const CoreCell origin = level == CORE_WORLD_LEVEL ? world.low : core_cell_align(box.low, level);
    return walk_cube(&(CubeWalk){source->type, reader, visitor}, (CoreCubePart){box, origin, 0, 1},
                     level);
}

typedef struct {
    CoreBlock block;
    const CoreSourceType *type;
    void *reader;
    CoreCellVisitor visitor;
} CellWalk;

static bool wants_cells(void *context, CoreBox box) {
    const CoreCellVisitor *visitor = &((const CellWalk *)context)->visitor;
    return !visitor->wants || visitor->wants(visitor->context, box);
}

static bool visit_block(void *context, const CoreCubePart *cube) {
    CellWalk *walk = context;
    walk->type->block(walk->reader, cube->origin, 0, &walk->block);
    const CoreBlockPart part = {cube->box, cube->origin, &walk->block, cube->start};
    return walk->visitor.visit(walk->visitor.context, &part);
}

bool core_walk_cells(CoreSource source, CoreBox box, CoreCellVisitor visitor) {
    if (!core_box_overlaps(box, source.extent)) return true;
    CellWalk walk = {.type = source.type, .visitor = visitor};
    walk.reader = source.type->open_reader(source.self);
    if (!walk.reader) return false;
    const CoreCubeVisitor downward = {
        CORE_BLOCK_LEVEL, {7, 6, 3, 2, 5, 4, 1, 0}, wants_cells, visit_block, &walk};
    (void)core_walk_cubes(&source, walk.reader, box, &downward);
    source.type->close_reader(walk.reader);
    return true;
}

CoreBox core_source_bounds(const CoreSource *source, void *reader) {
    CoreBox box = {0};
    for (int octant = 0; octant < 8; octant++) {
        CoreCell origin;
        for (int axis = 0; axis < 3; axis++)
            origin.at[axis] = octant >> axis & 1 ? 0 : CORE_WORLD_MIN;
        box = core_box_join(box, source->type->bound(reader, origin, CORE_WORLD_LEVEL - 1, 0).box);
    }
    return core_box_intersect(box, source->extent);
}
