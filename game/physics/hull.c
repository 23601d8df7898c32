#include "game/physics/hull.h"

#include "core/cells/marching.h"

enum { STEP_UNITS = GAME_UNITS / CORE_MARCHING_STEPS };

void game_hull_of_piece(GameHull *hull, CoreCell cell, const CorePiece *piece) {
    for (int axis = 0; axis < 3; axis++) {
        const int64_t corner = game_cell_units(cell.at[axis]);
        hull->box.low[axis] = corner + (int64_t)(piece->low[axis] * GAME_UNITS);
        hull->box.high[axis] = corner + (int64_t)(piece->high[axis] * GAME_UNITS);
    }
    hull->side_count = piece->is_sheet ? 0 : piece->plane_count;
    for (int i = 0; i < hull->side_count; i++) {
        GameSide *side = &hull->sides[i];
        side->offset = (int64_t)(piece->planes[i].offset * CORE_SHAPE_LATTICE * GAME_UNITS);
        for (int axis = 0; axis < 3; axis++) {
            side->normal[axis] = (int64_t)(piece->planes[i].normal[axis] * CORE_SHAPE_LATTICE);
            side->offset -= side->normal[axis] * (int64_t)(piece->low[axis] * GAME_UNITS);
        }
    }
}

// Negative if the box reaches past the side.
static int64_t clearance(const GameHull *hull, const GameSide *side, const GameExtent *box) {
    int64_t least = -side->offset;
    for (int axis = 0; axis < 3; axis++)
        least += side->normal[axis] *
                 ((side->normal[axis] > 0 ? box->low : box->high)[axis] - hull->box.low[axis]);
    return least;
}

bool game_hull_overlaps(const GameHull *hull, const GameExtent *box) {
    if (game_extent_overlap(&hull->box, box) <= 0) return false;
    for (int i = 0; i < hull->side_count; i++)
        if (clearance(hull, &hull->sides[i], box) >= 0) return false;
    return true;
}

// Bounds a triangle both ways along a x b, unless its box does so already. Its corners are in steps
// from the box's lowest.
static inline void add_sides(GameHull *hull, const CoreCell corners[3], CoreCell a, CoreCell b) {
    const CoreCell across =
        core_cell(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    if (!!across.x + !!across.y + !!across.z < 2) return;
    int32_t least = INT32_MAX, most = INT32_MIN;
    for (const CoreCell *corner = corners; corner < corners + 3; corner++) {
        const int32_t along = across.x * corner->x + across.y * corner->y + across.z * corner->z;
        least = core_min(least, along);
        most = core_max(most, along);
    }
    hull->sides[hull->side_count++] =
        (GameSide){{across.x, across.y, across.z}, (int64_t)most * STEP_UNITS};
    hull->sides[hull->side_count++] =
        (GameSide){{-across.x, -across.y, -across.z}, (int64_t)-least * STEP_UNITS};
}

// A box that misses a triangle is apart from it along an axis, its normal, or across an axis and
// an edge.
bool game_hull_of_facet(GameHull *hull, const GameFacets *facets, int facet,
                        const GameExtent *region) {
    const CoreCell *own = facets->at[facet].corners;
    CoreCell corners[3], edges[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const int32_t a = own[0].at[axis], b = own[1].at[axis], c = own[2].at[axis];
        const int32_t least = core_min(a, core_min(b, c)), most = core_max(a, core_max(b, c));
        const int64_t centre = game_cell_units(facets->low.at[axis]) + GAME_UNITS / 2;
        hull->box.low[axis] = centre + (int64_t)least * STEP_UNITS;
        hull->box.high[axis] = centre + (int64_t)most * STEP_UNITS;
        if (game_extent_depth(&hull->box, region, axis) <= 0) return false;
        for (int i = 0; i < 3; i++) corners[i].at[axis] = own[i].at[axis] - least;
    }
    for (int i = 0; i < 3; i++) edges[i] = core_cell_subtract(corners[(i + 1) % 3], corners[i]);
    hull->side_count = 0;
    add_sides(hull, corners, edges[0], edges[1]);
    if (!game_hull_overlaps(hull, region)) return false;
    for (int i = 0; i < 3; i++) {
        add_sides(hull, corners, edges[i], core_cell(1, 0, 0));
        add_sides(hull, corners, edges[i], core_cell(0, 1, 0));
        add_sides(hull, corners, edges[i], core_cell(0, 0, 1));
    }
    return true;
}

int64_t game_hull_gap(const GameHull *hull, const GameExtent *box, int axis, bool forward,
                      bool *is_aslant) {
    const GameExtent *own = &hull->box;
    if (game_extent_depth(own, box, (axis + 1) % 3) <= 0 ||
        game_extent_depth(own, box, (axis + 2) % 3) <= 0)
        return -1;
    // They overlap after any move that is longer than the gap, and shorter than the way past.
    int64_t gap = forward ? own->low[axis] - box->high[axis] : box->low[axis] - own->high[axis];
    int64_t past = forward ? own->high[axis] - box->low[axis] : box->high[axis] - own->low[axis];
    *is_aslant = false;
    for (const GameSide *side = hull->sides; side < hull->sides + hull->side_count; side++) {
        const int64_t clear = clearance(hull, side, box);
        const int64_t rate = forward ? side->normal[axis] : -side->normal[axis];
        if (rate >= 0 && clear >= 0) return -1;
        if (rate > 0) past = game_least(past, (rate - 1 - clear) / rate);
        if (clear < 0 || clear / -rate < gap) continue;
        gap = clear / -rate;
        *is_aslant = true;
    }
    return gap + 1 < past ? gap : -1;
}
