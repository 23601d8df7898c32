#include "core/cells/cell_walk.h"

typedef struct {
    CoreBlock block;
    const CoreSourceType *type;
    void *reader;
    CoreCellVisitor visitor;
} Walk;

// A stretch of the walk, as fractions of the whole.
typedef struct {
    double start, length;
} Share;

static bool walk_cube(Walk *walk, CoreBox box, CoreCell origin, int level, Share share);

static bool is_wanted(const Walk *walk, CoreBox box) {
    const CoreCellVisitor *visitor = &walk->visitor;
    return !core_box_is_empty(box) && (!visitor->wants || visitor->wants(visitor->context, box));
}

// `box` lies in the cube. False once the visitor has had enough.
static bool walk_children(Walk *walk, CoreBox box, CoreCell origin, int level, Share share) {
    int32_t half = 1 << (level - 1);
    double share_of_cell = share.length / core_box_volume(box);
    for (int child = 7; child >= 0; child--) {
        CoreCell corner = core_cell(origin.x + (child & 1) * half, origin.y + (child >> 2) * half,
                                    origin.z + (child >> 1 & 1) * half);
        CoreBox part = core_box_intersect(box, core_box_cube(corner, level - 1));
        share.length = share_of_cell * core_box_volume(part);
        if (is_wanted(walk, part) && !walk_cube(walk, part, corner, level - 1, share)) return false;
        share.start += share.length;
    }
    return true;
}

static bool walk_cube(Walk *walk, CoreBox box, CoreCell origin, int level, Share share) {
    box = core_box_intersect(box, walk->type->bound(walk->reader, origin, level, 0).box);
    if (!is_wanted(walk, box)) return true;
    if (level > CORE_BLOCK_LEVEL) return walk_children(walk, box, origin, level, share);
    walk->type->block(walk->reader, origin, 0, &walk->block);
    CoreBlockPart part = {
        .box = box, .origin = origin, .block = &walk->block, .progress = share.start};
    return walk->visitor.visit(walk->visitor.context, &part);
}

bool core_walk_cells(CoreSource source, CoreBox box, CoreCellVisitor visitor) {
    box = core_box_intersect(box, source.extent);
    if (core_box_is_empty(box)) return true;
    Walk walk = {.type = source.type, .visitor = visitor};
    walk.reader = source.type->open_reader(source.self);
    if (!walk.reader) return false;
    (void)walk_children(&walk, box, core_box_world().low, CORE_WORLD_LEVEL, (Share){0, 1});
    source.type->close_reader(walk.reader);
    return true;
}
