// Halves a box while bounds leave room for a spawn in it, and then asks each cell that is left.
#include "gdl/landscape/spawns.h"

#include "gdl/landscape/limits.h"
#include "gdl/landscape/scatter.h"

#include <stdlib.h>

enum { MOST_LISTED_SITES = 64 }; // Over more, a scatter is bounded by its ground alone.

typedef struct {
    CoreBox extent; // Of the step's spawns.
    CoreBox reach;  // Of a scatter's, at any turn, from a site at (0, 0, 0).
} StepBounds;

// A search asks about a site again for each half, column and cell near it.
typedef struct {
    const GdlLandStep *step;
    int64_t x, z; // Of its square.
    GdlSite site;
    bool stands;
} Settled;
enum { SETTLED_SIDE = 64 };

struct GdlSpawnFinder {
    GdlReader *reader;
    Settled settled[SETTLED_SIDE * SETTLED_SIDE];
    StepBounds of_step[];
};

static const CoreBox nowhere = {{{0, 0, 0}}, {{0, 0, 0}}};

// The scatter, as if its things were just their spawns.
static GdlScatter spawning_scatter(const GdlSpawnFinder *finder, const GdlLandStep *step) {
    GdlScatter scatter = *step->scatter;
    scatter.reach = finder->of_step[step->index].reach;
    return scatter;
}

// As gdl_settle_site, for the site of this square.
static bool settle(GdlSpawnFinder *finder, const GdlLandStep *step, int64_t x, int64_t z,
                   GdlSite *site) {
    const uint64_t slot = (uint64_t)x + (uint64_t)z * SETTLED_SIDE + (uint64_t)step->index * 1361;
    Settled *kept = &finder->settled[slot % CORE_COUNT(finder->settled)];
    if (kept->step != step || kept->x != x || kept->z != z) {
        const bool stands = gdl_settle_site(finder->reader, step->scatter, site);
        *kept = (Settled){step, x, z, *site, stands};
    }
    *site = kept->site;
    return kept->stands;
}

static const GdlLand *spawn_at(GdlSpawnFinder *finder, const GdlLandStep *step, CoreCell cell);

static const GdlLand *thing_spawn_at(GdlSpawnFinder *finder, GdlSite site, CoreCell cell) {
    CoreCell own = core_cell_subtract(cell, site.cell);
    const GdlLandStep *step = site.thing->step;
    if (step->spawn) return core_cell_equal(own, core_cell(0, 0, 0)) ? step->spawn : NULL;
    return spawn_at(finder, step, gdl_turn_cell(own, site.turn));
}

static const GdlLand *scatter_spawn_at(GdlSpawnFinder *finder, const GdlLandStep *step,
                                       CoreCell cell) {
    GdlScatter scatter = spawning_scatter(finder, step);
    if (core_box_is_empty(scatter.reach)) return NULL;
    GdlSquares across = gdl_scatter_squares(&scatter, 0, cell.x, cell.x);
    GdlSquares along = gdl_scatter_squares(&scatter, 2, cell.z, cell.z);
    for (int64_t z = along.first; z <= along.last; z++)
        for (int64_t x = across.first; x <= across.last; x++) {
            GdlSite site;
            if (!gdl_scatter_site(&scatter, x, z, &site) || !settle(finder, step, x, z, &site) ||
                !core_box_contains(core_box_move(scatter.reach, site.cell), cell))
                continue;
            const GdlLand *spawn = thing_spawn_at(finder, site, cell);
            if (spawn) return spawn;
        }
    return NULL;
}

static const GdlLand *over_spawn_at(GdlSpawnFinder *finder, const GdlLandStep *step,
                                    CoreCell cell) {
    const GdlLand *spawn = NULL;
    int owner = -1;
    while (!spawn && ++owner < step->branch_count)
        spawn = spawn_at(finder, step->branches[owner], cell);
    for (int i = 0; spawn && i < step->branch_count; i++)
        if (i != owner && gdl_step_at(finder->reader, step->branches[i], cell) != CORE_AIR)
            return NULL;
    return spawn;
}

static const GdlLand *spawn_at(GdlSpawnFinder *finder, const GdlLandStep *step, CoreCell cell) {
    if (step->kind == GDL_STEP_SCATTER) return scatter_spawn_at(finder, step, cell);
    if (step->kind == GDL_STEP_OVER) return over_spawn_at(finder, step, cell);
    if (step->branch_count == 0) return step->spawn;
    return spawn_at(finder, step->branches[gdl_choose_branch(finder->reader, step, cell)], cell);
}

const GdlLand *gdl_spawn_at(GdlSpawnFinder *finder, CoreCell cell) {
    return spawn_at(finder, finder->reader->landscape->root, cell);
}

static bool is_column(CoreBox box) {
    return box.high.x == box.low.x + 1 && box.high.z == box.low.z + 1;
}

static GdlSpan span_over(GdlReader *reader, const GdlField *field, CoreBox box) {
    if (!is_column(box)) return gdl_height_span(reader, field, box);
    double value = gdl_field_at(reader, field, core_vec3(box.low.x, 0, box.low.z));
    return (GdlSpan){value, value};
}

static CoreBox narrow(GdlSpawnFinder *finder, const GdlLandStep *step, CoreBox box);

static CoreBox narrow_height(GdlSpawnFinder *finder, const GdlLandStep *step, CoreBox box) {
    GdlSpan heights = span_over(finder->reader, step->field, box);
    CoreBox below = box, above = box;
    below.high.y = core_min(box.high.y, gdl_ceiling(heights.high + step->offset));
    above.low.y = core_max(box.low.y, gdl_ceiling(heights.low + step->offset));
    return core_box_join(narrow(finder, step->branches[0], below),
                         narrow(finder, step->branches[1], above));
}

static CoreBox narrow_area(GdlSpawnFinder *finder, const GdlLandStep *step, CoreBox box) {
    GdlSpan span = span_over(finder->reader, step->field, box);
    CoreBox found = nowhere;
    for (int i = 0; i < step->branch_count; i++) {
        bool is_last = i == step->branch_count - 1;
        if (is_last || gdl_span_meets(step->ranges[i], span))
            found = core_box_join(found, narrow(finder, step->branches[i], box));
        if (!is_last && gdl_span_covers(step->ranges[i], span)) break;
    }
    return found;
}

static bool has_spawns(const GdlSpawnFinder *finder, const GdlLandStep *step) {
    return !core_box_is_empty(finder->of_step[step->index].extent);
}

static CoreBox narrow_scatter(GdlSpawnFinder *finder, const GdlLandStep *step, CoreBox box) {
    GdlScatter scatter = spawning_scatter(finder, step);
    if (core_box_is_empty(scatter.reach)) return nowhere;
    GdlSquares across = gdl_scatter_squares(&scatter, 0, box.low.x, box.high.x - 1);
    GdlSquares along = gdl_scatter_squares(&scatter, 2, box.low.z, box.high.z - 1);
    if ((double)(across.last - across.first + 1) * (double)(along.last - along.first + 1) >
        MOST_LISTED_SITES)
        return gdl_scatter_reach(finder->reader, &scatter, box);
    CoreBox found = nowhere;
    for (int64_t z = along.first; z <= along.last; z++)
        for (int64_t x = across.first; x <= across.last; x++) {
            GdlSite site;
            if (gdl_scatter_site(&scatter, x, z, &site) && has_spawns(finder, site.thing->step) &&
                settle(finder, step, x, z, &site))
                found = core_box_join(
                    found, core_box_intersect(box, core_box_move(scatter.reach, site.cell)));
        }
    return found;
}

// A part of the box that holds all of the step's spawns in it.
static CoreBox narrow(GdlSpawnFinder *finder, const GdlLandStep *step, CoreBox box) {
    box = core_box_intersect(box, finder->of_step[step->index].extent);
    if (core_box_is_empty(box)) return nowhere;
    if (step->spawn) return box;
    if (step->kind == GDL_STEP_HEIGHT) return narrow_height(finder, step, box);
    if (step->kind == GDL_STEP_AREA) return narrow_area(finder, step, box);
    if (step->kind == GDL_STEP_SCATTER) return narrow_scatter(finder, step, box);
    bool is_shape = step->kind == GDL_STEP_BOX || step->kind == GDL_STEP_SPHERE;
    CoreBox found = nowhere;
    for (int i = 0; i < step->branch_count; i++) {
        CoreBox part = is_shape && i == 0 ? core_box_intersect(box, step->box) : box;
        found = core_box_join(found, narrow(finder, step->branches[i], part));
    }
    return found;
}

// Spawns are held to the limits that a thing's solid cells have.
static CoreBox reach_of_spawns(const GdlSpawnFinder *finder, const GdlScatter *scatter) {
    const int32_t most = GDL_MAX_THING_REACH;
    int32_t side = (int32_t)fmin(most, GDL_MAX_THING_SPACINGS * (double)scatter->spacing);
    CoreBox allowed = {core_cell(-side, -most, -side), core_cell(side + 1, most + 1, side + 1)};
    CoreBox reach = nowhere;
    for (int i = 0; i < scatter->thing_count; i++) {
        const GdlLandStep *step = scatter->things[i]->step;
        CoreBox own = step->spawn && has_spawns(finder, step) ? core_box_cube(core_cell(0, 0, 0), 0)
                                                              : finder->of_step[step->index].extent;
        reach = core_box_join(reach, core_box_intersect(own, allowed));
    }
    if (core_box_is_empty(reach)) return nowhere;
    side = core_max(core_max(-reach.low.x, -reach.low.z), core_max(reach.high.x, reach.high.z) - 1);
    return (CoreBox){core_cell(-side, reach.low.y, -side),
                     core_cell(side + 1, reach.high.y, side + 1)};
}

static void bound_step(GdlSpawnFinder *finder, const GdlLandStep *step, bool is_wanted) {
    StepBounds *bounds = &finder->of_step[step->index];
    if (step->scatter) bounds->reach = reach_of_spawns(finder, step->scatter);
    bool has_any = is_wanted || !core_box_is_empty(bounds->reach);
    for (int i = 0; i < step->branch_count; i++) has_any |= has_spawns(finder, step->branches[i]);
    if (!has_any) return;
    bounds->extent = core_box_world();
    bounds->extent = narrow(finder, step, core_box_world());
}

GdlSpawnFinder *gdl_spawn_sieve_create(const GdlLandscape *landscape, GdlSpawnFilter *wants,
                                       void *context) {
    const GdlList *steps = &landscape->steps;
    GdlSpawnFinder *finder = calloc(1, sizeof *finder + (size_t)steps->count * sizeof(StepBounds));
    if (finder) finder->reader = gdl_reader_open(landscape);
    if (!finder || !finder->reader) {
        free(finder);
        return NULL;
    }
    for (int i = 0; i < steps->count; i++) {
        const GdlLandStep *step = steps->items[i];
        bound_step(finder, step, step->spawn && (!wants || wants(context, step->spawn)));
    }
    return finder;
}

GdlSpawnFinder *gdl_spawn_finder_create(const GdlLandscape *landscape) {
    return gdl_spawn_sieve_create(landscape, NULL, NULL);
}

void gdl_spawn_finder_destroy(GdlSpawnFinder *finder) {
    if (finder) gdl_reader_close(finder->reader);
    free(finder);
}

CoreBox gdl_spawn_extent(const GdlSpawnFinder *finder) {
    return finder->of_step[finder->reader->landscape->root->index].extent;
}

CoreBox gdl_spawn_bounds(GdlSpawnFinder *finder, CoreBox box) {
    return narrow(finder, finder->reader->landscape->root, box);
}

typedef struct {
    GdlSpawnFinder *finder;
    GdlSpawnVisitor *visit;
    void *context;
} Search;

// The halves are those of `box`, so the order does not depend on how tight `possible` is.
static bool search_box(const Search *search, CoreBox box, CoreBox possible) {
    GdlSpawnFinder *finder = search->finder;
    possible = gdl_spawn_bounds(finder, core_box_intersect(box, possible));
    if (core_box_is_empty(possible)) return true;
    if (!is_column(box)) {
        int axis = (int64_t)box.high.x - box.low.x > (int64_t)box.high.z - box.low.z ? 0 : 2;
        CoreBox first = box, second = box;
        first.high.at[axis] = second.low.at[axis] =
            (int32_t)(box.low.at[axis] + ((int64_t)box.high.at[axis] - box.low.at[axis]) / 2);
        return search_box(search, first, possible) && search_box(search, second, possible);
    }
    for (CoreCell cell = possible.low; cell.y < possible.high.y; cell.y++) {
        const GdlLand *spawn = gdl_spawn_at(finder, cell);
        if (spawn && !search->visit(search->context, cell, spawn)) return false;
    }
    return true;
}

void gdl_find_spawns(GdlSpawnFinder *finder, CoreBox box, GdlSpawnVisitor *visit, void *context) {
    search_box(&(Search){finder, visit, context}, box, box);
}
