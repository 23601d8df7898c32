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

static int64_t corner_units(const GameFacets *facets, int facet, int corner, int axis) {
    return game_cell_units(facets->low.at[axis]) + GAME_UNITS / 2 +
           (int64_t)facets->at[facet].corners[corner].at[axis] * STEP_UNITS;
}

void game_hull_round_facet(GameHull *hull, const GameFacets *facets, int facet) {
    for (int axis = 0; axis < 3; axis++) {
        const int64_t a = corner_units(facets, facet, 0, axis),
                      b = corner_units(facets, facet, 1, axis),
                      c = corner_units(facets, facet, 2, axis);
        hull->box.low[axis] = game_least(a, game_least(b, c));
        hull->box.high[axis] = game_greatest(a, game_greatest(b, c));
    }
    hull->side_count = 0;
}

// Bounds the facet both ways along a x b, unless its box does so already.
static void add_sides(GameHull *hull, const GameFacets *facets, int facet, CoreCell a, CoreCell b) {
    const CoreCell across =
        core_cell(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    if (!!across.x + !!across.y + !!across.z < 2) return;
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (int corner = 0; corner < 3; corner++) {
        int64_t along = 0;
        for (int axis = 0; axis < 3; axis++)
            along +=
                across.at[axis] * (corner_units(facets, facet, corner, axis) - hull->box.low[axis]);
        least = game_least(least, along);
        most = game_greatest(most, along);
    }
    hull->sides[hull->side_count++] = (GameSide){{across.x, across.y, across.z}, most};
    hull->sides[hull->side_count++] = (GameSide){{-across.x, -across.y, -across.z}, -least};
}

// A box that misses a triangle is apart from it along one of these directions.
void game_hull_cut_to_facet(GameHull *hull, const GameFacets *facets, int facet) {
    const CoreCell *corners = facets->at[facet].corners;
    CoreCell edges[3];
    for (int i = 0; i < 3; i++) edges[i] = core_cell_subtract(corners[(i + 1) % 3], corners[i]);
    add_sides(hull, facets, facet, edges[0], edges[1]);
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            add_sides(hull, facets, facet, edges[i], core_cell(axis == 0, axis == 1, axis == 2));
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
