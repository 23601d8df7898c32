// Cells and boxes of cells. Cell (x, y, z) is the unit cube from that corner.
#ifndef CORE_MATH_CELL_H
#define CORE_MATH_CELL_H
#include "core/math/maths.h"

#include <stdbool.h>

// The world is 2^31 cells wide, so that the distance between two cells fits an int32_t.
enum { CORE_WORLD_LEVEL = 31, CORE_WORLD_MIN = -(1 << 30), CORE_WORLD_MAX = (1 << 30) - 1 };

typedef union {
    struct {
        int32_t x, y, z;
    };
    int32_t at[3];
} CoreCell;

// `low` is included and `high` is not. Empty unless low < high on every axis.
typedef struct {
    CoreCell low, high;
} CoreBox;

static inline CoreCell core_cell(int32_t x, int32_t y, int32_t z) { return (CoreCell){{x, y, z}}; }
static inline bool core_cell_equal(CoreCell a, CoreCell b) {
    return ((a.x ^ b.x) | (a.y ^ b.y) | (a.z ^ b.z)) == 0;
}
// For sorting, by y, then z, then x.
static inline int core_cell_compare(CoreCell a, CoreCell b) {
    if (a.y != b.y) return a.y < b.y ? -1 : 1;
    if (a.z != b.z) return a.z < b.z ? -1 : 1;
    return (a.x > b.x) - (a.x < b.x);
}
// For hash tables. Nothing that is saved or drawn may depend on it.
static inline uint64_t core_cell_hash(CoreCell cell) {
    return core_mix64((uint64_t)cell.x + ((uint64_t)cell.y << 21) + ((uint64_t)cell.z << 42));
}
static inline CoreCell core_cell_add(CoreCell a, CoreCell b) {
    return core_cell(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline CoreCell core_cell_subtract(CoreCell a, CoreCell b) {
    return core_cell(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline CoreVec3 core_cell_corner(CoreCell cell) { return core_vec3(cell.x, cell.y, cell.z); }
static inline CoreVec3 core_cell_centre(CoreCell cell) {
    return core_vec3(cell.x + 0.5, cell.y + 0.5, cell.z + 0.5);
}
// The lowest corner of the aligned cube of side 2^level that holds the cell. level <= 30.
static inline CoreCell core_cell_align(CoreCell cell, int level) {
    int32_t mask = -(1 << level);
    return core_cell(cell.x & mask, cell.y & mask, cell.z & mask);
}

static inline CoreBox core_box_world(void) {
    const int32_t low = CORE_WORLD_MIN, high = CORE_WORLD_MAX + 1;
    return (CoreBox){core_cell(low, low, low), core_cell(high, high, high)};
}
static inline bool core_is_in_world(CoreVec3 point) {
    for (int axis = 0; axis < 3; axis++)
        if (!(point.at[axis] >= CORE_WORLD_MIN && point.at[axis] < CORE_WORLD_MAX + 1.0))
            return false;
    return true;
}
// The point itself if it is in the world, and otherwise a place in the nearest cell that is.
static inline CoreVec3 core_inside_world(CoreVec3 point) {
    if (core_is_in_world(point)) return point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = core_clamp_real(point.at[axis], CORE_WORLD_MIN, CORE_WORLD_MAX + 0.5);
    return point;
}
// level <= 30.
static inline CoreBox core_box_cube(CoreCell origin, int level) {
    int32_t side = 1 << level;
    return (CoreBox){origin, core_cell(origin.x + side, origin.y + side, origin.z + side)};
}
static inline bool core_box_is_empty(CoreBox box) {
    return box.low.x >= box.high.x || box.low.y >= box.high.y || box.low.z >= box.high.z;
}
static inline bool core_box_equal(CoreBox a, CoreBox b) {
    return core_cell_equal(a.low, b.low) && core_cell_equal(a.high, b.high);
}
static inline bool core_box_contains(CoreBox box, CoreCell cell) {
    return cell.x >= box.low.x && cell.x < box.high.x && cell.y >= box.low.y &&
           cell.y < box.high.y && cell.z >= box.low.z && cell.z < box.high.z;
}
static inline CoreBox core_box_move(CoreBox box, CoreCell offset) {
    return (CoreBox){core_cell_add(box.low, offset), core_cell_add(box.high, offset)};
}
static inline CoreCell core_cell_min(CoreCell a, CoreCell b) {
    return core_cell(core_min(a.x, b.x), core_min(a.y, b.y), core_min(a.z, b.z));
}
static inline CoreCell core_cell_max(CoreCell a, CoreCell b) {
    return core_cell(core_max(a.x, b.x), core_max(a.y, b.y), core_max(a.z, b.z));
}
// A loop over the axes would put the boxes in memory, and reading them back stalls the processor.
static inline CoreBox core_box_intersect(CoreBox a, CoreBox b) {
    return (CoreBox){core_cell_max(a.low, b.low), core_cell_min(a.high, b.high)};
}
static inline bool core_box_overlaps(CoreBox a, CoreBox b) {
    return !core_box_is_empty(core_box_intersect(a, b));
}
// On every side.
static inline CoreBox core_box_grow(CoreBox box, int32_t margin) {
    const CoreCell step = core_cell(margin, margin, margin);
    return (CoreBox){core_cell_subtract(box.low, step), core_cell_add(box.high, step)};
}
// The smallest box that holds both.
static inline CoreBox core_box_join(CoreBox a, CoreBox b) {
    if (core_box_is_empty(a)) return b;
    if (core_box_is_empty(b)) return a;
    return (CoreBox){core_cell_min(a.low, b.low), core_cell_max(a.high, b.high)};
}
// Grows a box of the world outward to multiples of 2^level. level <= 30.
static inline CoreBox core_box_align(CoreBox box, int level) {
    int32_t spare = (1 << level) - 1;
    CoreCell high = core_cell(box.high.x + spare, box.high.y + spare, box.high.z + spare);
    return (CoreBox){core_cell_align(box.low, level), core_cell_align(high, level)};
}
// A double, since the world holds 2^93 cells.
static inline double core_box_volume(CoreBox box) {
    if (core_box_is_empty(box)) return 0;
    return ((double)box.high.x - box.low.x) * ((double)box.high.y - box.low.y) *
           ((double)box.high.z - box.low.z);
}
#endif
