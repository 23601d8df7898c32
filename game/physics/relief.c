#include "game/physics/relief.h"

#include "game/physics/hull.h"

enum { SPINE_WIDTH = GAME_UNITS / 256, HEAD_SHARE = 16 };

// A search for the hulls that reach into a region.
typedef struct Search Search;
struct Search {
    GameTerrain *terrain;
    const GameExtent *box;
    GameExtent region;
    const GamePassages *open;                                            // Or NULL.
    bool (*visit)(Search *search, const GameHull *hull, unsigned kinds); // True ends the search.
    const GameSweep *sweep;
    int64_t *length;
    GameContact *met;
};

static bool is_open(const Search *search, CoreCell cell) {
    for (int i = 0; search->open && i < search->open->count; i++)
        if (core_box_contains(search->open->at[i], cell)) return true;
    return false;
}

static bool visit_cube(Search *search, CoreCell cell, unsigned kinds) {
    GameHull hull;
    hull.box = game_extent_of_cells(core_box_cube(cell, 0));
    hull.side_count = 0;
    return search->visit(search, &hull, kinds);
}

// Nothing gets between a fence's rails, or under them.
static bool visit_shape(Search *search, CoreCell cell) {
    const CorePalette *palette = game_terrain_palette(search->terrain);
    const CoreMaterialId material = game_terrain_joined(search->terrain, cell);
    const CoreGeometry *geometry = core_geometry_of(palette, material);
    if (!geometry) return visit_cube(search, cell, GAME_MET_SHAPE);
    const bool is_barrier = palette->variants[material].first_joined != CORE_AIR;
    for (int i = 0; i < geometry->count; i++) {
        if (palette->materials[geometry->pieces[i].material].liquid) continue;
        GameHull hull;
        game_hull_of_piece(&hull, cell, &geometry->pieces[i]);
        if (is_barrier) {
            hull.box.low[1] = game_cell_units(cell.y);
            hull.box.high[1] = game_cell_units(cell.y + 1);
        }
        if (game_extent_overlap(&hull.box, &search->region) > 0 &&
            search->visit(search, &hull, GAME_MET_SHAPE | (is_barrier ? GAME_MET_BARRIER : 0)))
            return true;
    }
    return false;
}

static bool visit_leaf(Search *search, CoreCell origin, SvoMask cells) {
    const SvoMask shaped = cells ? game_terrain_leaf(search->terrain, origin, GAME_SHAPED) : 0;
    for (; cells; cells &= cells - 1) {
        const int index = __builtin_ctzll(cells);
        const CoreCell cell = svo_leaf_cell(origin, index);
        if (!is_open(search, cell) &&
            (shaped >> index & 1 ? visit_shape(search, cell) : visit_cube(search, cell, 0)))
            return true;
    }
    return false;
}

static bool visit_cells(Search *search, GameMatter matter) {
    const CoreBox cells = game_extent_cells(&search->region);
    const CoreCell first = core_cell_align(cells.low, SVO_LEAF_LEVEL);
    for (int32_t z = first.z; z < cells.high.z; z += SVO_LEAF_SIDE)
        for (int32_t x = first.x; x < cells.high.x; x += SVO_LEAF_SIDE)
            for (int32_t y = first.y; y < cells.high.y; y += SVO_LEAF_SIDE) {
                const CoreCell origin = core_cell(x, y, z);
                const SvoMask found = game_terrain_leaf(search->terrain, origin, matter);
                if (found && visit_leaf(search, origin, found & svo_mask_within(cells, origin, 0)))
                    return true;
            }
    return false;
}

static bool visit_facets(Search *search, CoreCell low) {
    const GameFacets *facets = game_terrain_facets(search->terrain, low);
    for (int facet = 0; facet < facets->count; facet++) {
        GameHull hull;
        if (game_hull_of_facet(&hull, facets, facet, &search->region) &&
            search->visit(search, &hull, GAME_MET_SMOOTH | GAME_MET_SLOPE))
            return true;
    }
    return false;
}

// A facet may lie in a face of its cube, but then the region reaches to both sides of it.
static bool visit_surface(Search *search) {
    GameExtent from_centres = search->region;
    for (int axis = 0; axis < 3; axis++) game_extent_shift(&from_centres, axis, -GAME_UNITS / 2);
    const CoreBox cubes = game_extent_cells(&from_centres);
    for (int32_t z = cubes.low.z; z < cubes.high.z; z++)
        for (int32_t x = cubes.low.x; x < cubes.high.x; x++)
            for (int32_t y = cubes.low.y; y < cubes.high.y; y++)
                if (visit_facets(search, core_cell(x, y, z))) return true;
    return false;
}

// The trunk keeps clear of any slope that can be walked, and of what fills a corner.
void game_extent_split(const GameExtent *box, GameExtent *spine, GameExtent *trunk) {
    const int64_t height = box->high[1] - box->low[1];
    const int64_t width = game_greatest(box->high[0] - box->low[0], box->high[2] - box->low[2]);
    const int64_t knee = game_least(game_least(width, GAME_UNITS / 2), height * 7 / 16);
    *spine = *trunk = *box;
    trunk->low[1] += knee;
    trunk->high[1] -= knee;
    spine->high[1] -= game_least(knee, height / HEAD_SHARE);
    for (int axis = 0; axis < 3; axis += 2) {
        spine->low[axis] = ((box->low[axis] + box->high[axis]) >> 1) - SPINE_WIDTH / 2;
        spine->high[axis] = spine->low[axis] + SPINE_WIDTH;
    }
}

static bool stop_at(Search *search, const GameHull *hull, unsigned kinds) {
    bool is_aslant = false;
    const int64_t gap =
        game_hull_gap(hull, search->box, search->sweep->axis, search->sweep->forward, &is_aslant);
    if (gap < 0 || gap > *search->length) return false;
    GameContact *met = search->met;
    if (gap < *search->length) met->kinds = 0;
    *search->length = gap;
    if (kinds & GAME_MET_SHAPE)
        met->shape =
            met->kinds & GAME_MET_SHAPE ? game_extent_union(&met->shape, &hull->box) : hull->box;
    met->kinds |= kinds | (is_aslant ? GAME_MET_SLOPE : 0);
    return false;
}

static void aim_search(Search *search, const GameExtent *box) {
    const int axis = search->sweep->axis;
    search->box = box;
    search->region = *box;
    if (search->sweep->forward)
        search->region.high[axis] += *search->length;
    else
        search->region.low[axis] -= *search->length;
}

bool game_relief_cut(const GameSweep *sweep, int64_t *length, GameContact *met) {
    const GameExtent *box = sweep->box;
    const int axis = sweep->axis;
    *length = game_least(*length, sweep->forward ? GAME_WORLD_HIGH - box->high[axis]
                                                 : box->low[axis] - GAME_WORLD_LOW);
    Search search = {sweep->terrain,   .open = axis == 1 && !sweep->forward ? NULL : sweep->plan,
                     .visit = stop_at, .sweep = sweep,
                     .length = length, .met = met};
    aim_search(&search, box);
    if (!sweep->plan && game_terrain_is_smooth(sweep->terrain)) {
        visit_cells(&search, GAME_SHAPED);
        GameExtent parts[2];
        game_extent_split(box, &parts[0], &parts[1]);
        for (int i = 0; i < 2; i++) {
            aim_search(&search, &parts[i]);
            visit_surface(&search);
        }
        return true;
    }
    if (!sweep->plan &&
        !game_terrain_find(sweep->terrain, game_extent_cells(&search.region), GAME_SHAPED))
        return false;
    visit_cells(&search, GAME_SOLID);
    return true;
}

static bool overlaps(Search *search, const GameHull *hull, unsigned kinds) {
    (void)kinds;
    return game_hull_overlaps(hull, &search->region);
}

// If no facet cuts a box, it is all on the same side as its middle.
static bool is_under_surface(GameTerrain *terrain, const GameExtent *box) {
    CoreCell low;
    CoreVec3 point;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t middle = (box->low[axis] + box->high[axis] - GAME_UNITS) >> 1;
        low.at[axis] = game_floor_cell(middle);
        point.at[axis] = game_from_units(middle - game_cell_units(low.at[axis]));
    }
    return game_facets_hold(game_terrain_facets(terrain, low), point);
}

bool game_relief_traps(GameTerrain *terrain, const GameExtent *box, const GamePassages *plan) {
    Search search = {terrain, .region = *box, .open = plan, .visit = overlaps};
    if (plan || !game_terrain_is_smooth(terrain)) return visit_cells(&search, GAME_SOLID);
    if (visit_cells(&search, GAME_SHAPED)) return true;
    GameExtent trunk;
    game_extent_split(box, &search.region, &trunk);
    if (is_under_surface(terrain, &trunk) || visit_surface(&search)) return true;
    search.region = trunk;
    return visit_surface(&search);
}

static bool is_new_barrier(Search *search, const GameHull *hull, unsigned kinds) {
    return kinds & GAME_MET_BARRIER && !game_hull_overlaps(hull, search->box);
}

bool game_relief_parts(GameTerrain *terrain, const GameExtent *start, const GameExtent *goal) {
    Search search = {terrain, start, game_extent_union(start, goal), .visit = is_new_barrier};
    return visit_cells(&search, GAME_SHAPED);
}
