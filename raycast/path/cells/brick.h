// A zone is a dense grid of bricks, made for rays that have nothing in common.
//
// A brick is 4 x 4 x 4 cells. For each octant of directions it holds one large empty box that
// starts in it, which a ray leaves in a single step.
#ifndef RAYCAST_PATH_CELLS_BRICK_H
#define RAYCAST_PATH_CELLS_BRICK_H
#include "core/cells/material.h"
#include "core/math/cell.h"

// Also each channel of a colour.
#define PATH_EACH_AXIS(axis) _Pragma("GCC unroll 3") for (int(axis) = 0; (axis) < 3; (axis)++)

enum {
    PATH_AXIS_BITS = 10,       // Of a box, and of a cell's place in a zone.
    PATH_MOST_SIDE = 1016,     // Of a zone.
    PATH_FARTHEST_REACH = 255, // Of a box, from its brick's corner.
    PATH_IS_UNIFORM = 1,       // In `materials`: all 64 cells are alike, and not air.
};

typedef struct {
    // Bit i of an octant says that it goes down axis i, and such axes are mirrored. Each axis has
    // the box's near side in two bits, under its far side. A full brick has 0.
    uint32_t boxes[8];
    uint32_t filled[2]; // Bit x + 4 y + 16 z.
    uint32_t materials; // Where those of its cells start, in half words of the store.
} PathBrick;

typedef struct {
    CoreCell origin;
    int32_t detail;
    int32_t is_empty;   // A small zone then has no bricks.
    PathBrick bricks[]; // By z, then y, then x.
} PathZone;

static inline uint64_t path_brick_filled(const PathBrick *brick) {
    return brick->filled[0] | (uint64_t)brick->filled[1] << 32;
}

// A zone's size is in cells, and a multiple of 4.
static inline size_t path_brick_count(CoreCell size) {
    return (size_t)(size.x / 4) * (size_t)(size.y / 4) * (size_t)(size.z / 4);
}

static inline size_t path_brick_index(CoreCell size, CoreCell cell) {
    return ((size_t)(cell.z / 4) * (size_t)(size.y / 4) + (size_t)(cell.y / 4)) *
               (size_t)(size.x / 4) +
           (size_t)(cell.x / 4);
}
#endif
