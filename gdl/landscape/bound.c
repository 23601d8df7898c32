// Each step narrows the box that it hands to a branch, to the cells that could take that branch.
#include "gdl/landscape/bound.h"

#include "gdl/landscape/imported.h"
#include "gdl/landscape/layers.h"
#include "gdl/landscape/scatter.h"
#include "gdl/landscape/shapes.h"

enum { SLABS = 16, MAX_EXTENT_ROUNDS = 32 };

typedef struct {
    CoreMaterialId ignored; // Unless it is air, a choice of this material adds nothing.
    GdlReader *reader;
    int coarsest;          // Thresholds may lie anywhere from full detail to this.
    int coarsest_imported; // Likewise for the cells of imported models, but in every pass.
    bool met_layers;
    bool is_mixed;  // No fill is possible any more, so only air is worth finding.
    CoreBox *lamps; // If set, glowing cells are joined to this, and all else counts as air.
} Query;

// The bounds of a step's branches, whose boxes overlap wherever the choice is not known.
typedef struct {
    CoreBound bound;
    CoreBox asked;       // Holds the boxes of the branches so far.
    CoreMaterialId full; // If each of them fills its box with this.
} Choice;

static CoreBound bound_step(Query *query, const GdlLandStep *step, CoreBox box);

// Exact if the two are of one material, and make a box together.
static CoreBound unite(CoreBound a, CoreBound b) {
    if (core_box_is_empty(a.box)) return b;
    if (core_box_is_empty(b.box)) return a;
    CoreBound both = {.box = core_box_join(a.box, b.box)};
    CoreBox gap = both.box;
    if (a.fill && a.fill == b.fill && gdl_box_subtract(&gap, a.box) &&
        gdl_box_subtract(&gap, b.box) && core_box_is_empty(gap))
        both.fill = a.fill;
    return both;
}

static void consider(Query *query, Choice *choice, const GdlLandStep *branch, CoreBox box) {
    if (core_box_is_empty(box) || (query->ignored && branch->material == query->ignored)) return;
    bool is_first = core_box_is_empty(choice->asked), was_mixed = query->is_mixed;
    bool overlaps = core_box_overlaps(choice->asked, box);
    query->is_mixed |= overlaps && !choice->full;
    CoreBound bound = bound_step(query, branch, box);
    query->is_mixed = was_mixed;

    bool is_full = core_box_equal(bound.box, box) && (is_first || bound.fill == choice->full);
    choice->full = is_full ? bound.fill : CORE_AIR;
    choice->asked = core_box_join(choice->asked, box);
    choice->bound = overlaps
                        ? (CoreBound){core_box_join(choice->bound.box, bound.box), choice->full}
                        : unite(choice->bound, bound);
}

// Cells in `first` may take the first branch, and those in `second` the second.
static CoreBound bound_pair(Query *query, const GdlLandStep *step, CoreBox first, CoreBox second) {
    Choice choice = {0};
    consider(query, &choice, step->branches[1], second); // Mostly air, which is quick.
    consider(query, &choice, step->branches[0], first);
    return choice.bound;
}

static GdlSpan threshold_span(Query *query, const GdlLandStep *step, double threshold) {
    query->met_layers |= step->layers != NULL;
    return gdl_span_between(threshold,
                            gdl_layer_threshold(step->layers, threshold, query->coarsest));
}

static CoreBound bound_height(Query *query, const GdlLandStep *step, CoreBox box) {
    GdlSpan offset = threshold_span(query, step, step->offset), heights = step->field->span;
    if (gdl_follows_surface(step))
        offset = (GdlSpan){step->offset - gdl_deepest_layer(query->coarsest), step->offset};
    // Far above or below the surface, there is no need to sample it.
    if (heights.high + offset.high > box.low.y && heights.low + offset.low <= box.high.y - 1)
        heights = gdl_height_span(query->reader, step->field, box);
    CoreBox below = box, above = box;
    below.high.y = core_min(box.high.y, gdl_ceiling(heights.high + offset.high));
    above.low.y = core_max(box.low.y, gdl_ceiling(heights.low + offset.low));
    return bound_pair(query, step, below, above);
}

static int32_t slab_floor(CoreBox box, int slab) {
    return (int32_t)(box.low.y + ((int64_t)box.high.y - box.low.y) * slab / SLABS);
}

static void bound_leaf_in_slabs(const GdlRegion *region, const GdlField *field, GdlSpans *spans) {
    const CoreBox *box = region->context;
    GdlReader *reader = region->reader;
    if (field->kind == GDL_FIELD_NOISE)
        gdl_spans_fill(spans, SLABS,
                       CORE_SIMD_PICK(reader->landscape->simd, gdl_noise_span)(field, *box));
    else if (field->kind == GDL_FIELD_COLUMN)
        gdl_spans_fill(spans, SLABS, gdl_height_span(reader, field->terms[0].field, *box));
    else
        for (int slab = 0; slab < SLABS; slab++) {
            int32_t low = slab_floor(*box, slab), high = slab_floor(*box, slab + 1) - 1;
            gdl_spans_set(spans, slab, (GdlSpan){low, core_max(low, high)});
        }
}

// The span of the step's field in each slab of the box. Gives how many slabs there are.
static int span_slabs(GdlReader *reader, const GdlLandStep *step, CoreBox box,
                      GdlSpan spans[SLABS]) {
    if (step->kind == GDL_STEP_AREA) {
        spans[0] = gdl_height_span(reader, step->field, box);
        return 1;
    }
    GdlRegion region = {reader, gdl_reader_turn(reader), SLABS, bound_leaf_in_slabs, &box};
    const GdlSpans *found =
        CORE_SIMD_PICK(reader->landscape->simd, gdl_spans)(&region, step->field);
    int count = step->field->has_terrain ? SLABS : 1;
    for (int slab = 0; slab < count; slab++) spans[slab] = gdl_spans_get(found, slab);
    return count;
}

// Takes the values of an earlier range out of a span, where they lie at one of its ends.
static GdlSpan without(GdlSpan span, GdlSpan taken) {
    if (gdl_span_covers(taken, span)) return (GdlSpan){INFINITY, -INFINITY};
    if (gdl_span_holds(taken, span.low)) span.low = taken.high;
    if (gdl_span_holds(taken, span.high)) span.high = taken.low;
    return span;
}

// Level layers can be told apart exactly, once a slab is a single cell.
static bool needs_thinner_slabs(const GdlLandStep *step, CoreBox box, const CoreBox *parts) {
    if (step->field->term_count != 1 || step->field->terms[0].field->kind != GDL_FIELD_Y)
        return false;
    int reached = 0;
    for (int i = 0; i < step->branch_count; i++) reached += !core_box_is_empty(parts[i]);
    return reached > 1 && box.high.y > box.low.y + SLABS;
}

static CoreBound bound_ranges(Query *query, const GdlLandStep *step, CoreBox box) {
    GdlSpan spans[SLABS];
    int count = span_slabs(query->reader, step, box, spans);
    CoreBox parts[GDL_MAX_STEP_RANGES + 1];
    for (int i = 0; i < step->branch_count; i++) {
        GdlSpan possible = {-INFINITY, INFINITY}, certain = possible;
        if (i < step->branch_count - 1) {
            GdlSpan low = threshold_span(query, step, step->ranges[i].low);
            GdlSpan high = threshold_span(query, step, step->ranges[i].high);
            possible = (GdlSpan){low.low, high.high};
            certain = (GdlSpan){low.high, high.low};
        }
        int first = count, end = 0;
        for (int slab = 0; slab < count; slab++) {
            if (spans[slab].low > spans[slab].high || !gdl_span_meets(possible, spans[slab]))
                continue;
            first = core_min(first, slab);
            end = slab + 1;
            spans[slab] = without(spans[slab], certain);
        }
        parts[i] = box;
        parts[i].low.y = slab_floor(box, first * SLABS / count);
        parts[i].high.y = slab_floor(box, end * SLABS / count);
    }
    if (query->coarsest == 0 && needs_thinner_slabs(step, box, parts)) {
        CoreBox lower = box, upper = box;
        lower.high.y = upper.low.y = slab_floor(box, SLABS / 2);
        return unite(bound_ranges(query, step, lower), bound_ranges(query, step, upper));
    }
    // Air goes first, since it tells at no cost that there is no fill to look for.
    Choice choice = {0};
    for (int is_air = 1; is_air >= 0; is_air--)
        for (int i = step->branch_count - 1; i >= 0; i--)
            if (step->branches[i]->is_air == is_air)
                consider(query, &choice, step->branches[i], parts[i]);
    return choice.bound;
}

static CoreBound bound_box(Query *query, const GdlLandStep *step, CoreBox box) {
    CoreBox hole = core_box_intersect(box, step->box), around = box;
    if (gdl_box_subtract(&around, hole)) return bound_pair(query, step, hole, around);
    CoreBound inside = bound_step(query, step->branches[0], hole);
    CoreBound outside = bound_step(query, step->branches[1], box);
    bool is_mended = inside.fill == outside.fill && core_box_equal(inside.box, hole);
    if (!gdl_box_subtract(&outside.box, hole) && !is_mended) outside.fill = CORE_AIR;
    return unite(inside, outside);
}

static CoreBound bound_sphere(Query *query, const GdlLandStep *step, CoreBox box) {
    if (gdl_sphere_covers(step, box)) return bound_step(query, step->branches[0], box);
    return bound_pair(query, step, gdl_sphere_bound(step, box), box);
}

static CoreBound bound_over(Query *query, const GdlLandStep *step, CoreBox box) {
    CoreBound bound = {0};
    for (int i = 0; i < step->branch_count; i++) {
        if (bound.fill)
            gdl_box_subtract(&box, bound.box);
        else if (core_box_equal(bound.box, box))
            break;
        CoreBound next = bound_step(query, step->branches[i], box);
        if (bound.fill) gdl_box_subtract(&next.box, bound.box);
        bound = unite(bound, next);
    }
    return bound;
}

static void join_glowing_thing(void *hull, GdlSite site) {
    if (site.thing->step->glow)
        *(CoreBox *)hull = core_box_join(*(CoreBox *)hull, gdl_site_box(site));
}

// For a step with no branches.
static CoreBox bound_lamps(GdlReader *reader, const GdlLandStep *step, CoreBox box) {
    if (step->kind == GDL_STEP_MODEL) return core_box_intersect(step->box, box);
    if (step->kind == GDL_STEP_IMPORTED) return gdl_imported_lamps(reader, step, box);
    if (step->kind != GDL_STEP_SCATTER) return box;
    const CoreBox things = gdl_scatter_bound(reader, step->scatter, box);
    if (core_box_is_empty(things) || box.high.x - box.low.x > CORE_BLOCK_SIDE ||
        box.high.z - box.low.z > CORE_BLOCK_SIDE)
        return things;
    CoreBox hull = {0};
    gdl_scatter_visit(reader, step->scatter, things, 0, join_glowing_thing, &hull);
    return core_box_intersect(hull, box);
}

static CoreBound bound_step(Query *query, const GdlLandStep *step, CoreBox box) {
    if (step->is_air || core_box_is_empty(box)) return (CoreBound){0};
    if (query->lamps && !(step->glow & (GDL_GLOWS_THROUGHOUT | GDL_GLOWS_IN_SHAPES)))
        return (CoreBound){0};
    if (query->lamps && step->branch_count == 0) {
        *query->lamps = core_box_join(*query->lamps, bound_lamps(query->reader, step, box));
        return (CoreBound){0};
    }
    if (query->is_mixed && !step->may_be_air && !query->lamps) return (CoreBound){.box = box};
    switch (step->kind) {
    case GDL_STEP_MATERIAL:
        return (CoreBound){box, step->material};
    case GDL_STEP_HEIGHT:
        return bound_height(query, step, box);
    case GDL_STEP_BOX:
        return bound_box(query, step, box);
    case GDL_STEP_SPHERE:
        return bound_sphere(query, step, box);
    case GDL_STEP_OVER:
        return bound_over(query, step, box);
    case GDL_STEP_MODEL:
        return gdl_model_bound(step, box);
    case GDL_STEP_IMPORTED:
        return (CoreBound){
            .box = gdl_imported_bound(query->reader, step, box, query->coarsest_imported)};
    case GDL_STEP_IMAGE:
        return (CoreBound){.box = core_box_intersect(step->box, box)};
    case GDL_STEP_SCATTER:
        return (CoreBound){.box = gdl_scatter_bound(query->reader, step->scatter, box)};
    default:
        return bound_ranges(query, step, box);
    }
}

// What lies on a cube may be too thin for the coarse cells above it. It then shows in the cube's
// own top cells, which a fill would keep as they are at full detail.
static bool may_wear_cover(GdlReader *reader, CoreBound bound, CoreBox cube, int coarsest) {
    if (coarsest == 0 || bound.box.high.y < cube.high.y || cube.high.y > CORE_WORLD_MAX)
        return false;
    CoreBox over = bound.box;
    over.low.y = cube.high.y;
    over.high.y = cube.high.y + (1 << coarsest) / 2 + 1;
    CoreBound cover = bound_step(&(Query){.ignored = bound.fill, .reader = reader},
                                 reader->landscape->root, over);
    return !core_box_is_empty(cover.box) && cover.fill != bound.fill &&
           !(cover.fill && core_box_equal(cover.box, over));
}

CoreBound gdl_read_bound(GdlReader *reader, CoreCell origin, int level, int coarsest) {
    CoreBox cube = core_box_cube(origin, level);
    Query query = {.reader = reader, .coarsest_imported = coarsest};
    CoreBound bound = bound_step(&query, reader->landscape->root, cube);
    if (bound.fill && !core_box_is_empty(bound.box) &&
        !may_wear_cover(reader, bound, cube, coarsest))
        return bound;
    if (coarsest > 0 && query.met_layers && !core_box_equal(bound.box, cube)) {
        query.coarsest = coarsest;
        query.is_mixed = true;
        bound.box = core_box_join(bound.box, bound_step(&query, reader->landscape->root, cube).box);
    }
    if (core_box_is_empty(bound.box)) return (CoreBound){.box = {origin, origin}};
    return (CoreBound){.box = core_box_align(bound.box, coarsest)};
}

CoreBox gdl_find_lamps(void *reader, CoreCell origin, int level) {
    CoreBox lamps = {0};
    Query query = {.reader = reader, .lamps = &lamps};
    bound_step(&query, query.reader->landscape->root, core_box_cube(origin, level));
    return lamps;
}

CoreBox gdl_step_extent(GdlReader *reader, const GdlLandStep *step) {
    Query query = {.reader = reader};
    CoreBox extent = core_box_world();
    // Spans are tighter in a smaller box, so each round may narrow the last.
    for (int round = 0; round < MAX_EXTENT_ROUNDS; round++) {
        CoreBox narrower = bound_step(&query, step, extent).box;
        if (core_box_is_empty(narrower)) return (CoreBox){0};
        if (core_box_equal(narrower, extent)) break;
        extent = narrower;
    }
    return extent;
}
