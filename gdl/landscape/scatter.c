#include "gdl/landscape/scatter.h"

static int64_t divide_down(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

GdlSquares gdl_scatter_squares(const GdlScatter *scatter, int axis, int32_t first, int32_t last) {
    int64_t origin = axis == 0 ? scatter->origin_x : scatter->origin_z;
    return (GdlSquares){
        divide_down(first - origin - (scatter->reach.high.at[axis] - 1), scatter->spacing),
        divide_down(last - origin - scatter->reach.low.at[axis], scatter->spacing)};
}

// Scales 32 random bits to a number below `count`.
static int64_t pick(uint64_t bits, int64_t count) {
    return (int64_t)((bits & UINT32_MAX) * (uint64_t)count >> 32);
}

bool gdl_scatter_site(const GdlScatter *scatter, int64_t x, int64_t z, GdlSite *site) {
    uint64_t choice = core_mix64(core_mix64(scatter->salt + (uint64_t)z) + (uint64_t)x);
    if ((double)(choice >> 32) >= scatter->chance * 0x1p32) return false;
    uint64_t place = core_mix64(choice);
    x = scatter->origin_x + x * scatter->spacing + pick(place, scatter->spacing);
    z = scatter->origin_z + z * scatter->spacing + pick(place >> 32, scatter->spacing);
    if (x < -GDL_FAR || x > GDL_FAR || z < -GDL_FAR || z > GDL_FAR) return false;
    *site = (GdlSite){core_cell((int32_t)x, 0, (int32_t)z), (int)(choice % GDL_QUARTER_TURNS),
                      scatter->things[pick(choice, scatter->thing_count)]};
    return true;
}

static GdlSpan term_span(GdlReader *reader, GdlTerm term, CoreBox box) {
    return gdl_span_of_term(term, gdl_height_span(reader, term.field, box));
}

static CoreBox cut_to_ground(const GdlScatter *scatter, CoreBox box, GdlSpan ground) {
    box.low.y = core_max(box.low.y, gdl_ceiling(ground.low) + scatter->reach.low.y);
    box.high.y = core_min(box.high.y, gdl_ceiling(ground.high) + scatter->reach.high.y);
    return box;
}

bool gdl_scatter_is_level_with(const GdlScatter *scatter, CoreBox box) {
    GdlSpan ground = gdl_span_of_term(scatter->ground, scatter->ground.field->span);
    return !core_box_is_empty(scatter->reach) &&
           !core_box_is_empty(cut_to_ground(scatter, box, ground));
}

// Those whose maps are far simpler than the ground's, and so worth asking first; or the others.
static bool may_meet_conditions(GdlReader *reader, const GdlScatter *scatter, CoreBox sites,
                                bool simple_ones) {
    for (int i = 0; i < scatter->condition_count; i++) {
        GdlCondition condition = scatter->conditions[i];
        bool is_simple = 2 * condition.map.field->depth <= scatter->ground.field->depth;
        if (is_simple == simple_ones &&
            !gdl_span_meets(condition.span, term_span(reader, condition.map, sites)))
            return false;
    }
    return true;
}

CoreBox gdl_scatter_reach(GdlReader *reader, const GdlScatter *scatter, CoreBox box) {
    if (!gdl_scatter_is_level_with(scatter, box)) return (CoreBox){0};
    CoreBox sites = box;
#pragma GCC unroll 2
    for (int axis = 0; axis < 3; axis += 2) {
        sites.low.at[axis] -= scatter->reach.high.at[axis] - 1;
        sites.high.at[axis] -= scatter->reach.low.at[axis];
    }
    if (!may_meet_conditions(reader, scatter, sites, true)) return (CoreBox){0};
    box = cut_to_ground(scatter, box, term_span(reader, scatter->ground, sites));
    bool may_reach = !core_box_is_empty(box) && may_meet_conditions(reader, scatter, sites, false);
    return may_reach ? box : (CoreBox){0};
}

// Sites wait here, so that their maps are evaluated together.
typedef struct {
    GdlReader *reader;
    const GdlScatter *scatter;
    GdlSiteVisitor *visit;
    void *context;
    GdlSite sites[GDL_BATCH];
    int count;
    GdlPoints points;
    GdlBatch batch; // Its turn is 0 when the points are out of date.
} Queue;

static const double *values_at_sites(Queue *queue, const GdlField *field) {
    if (!queue->batch.turn) {
        queue->points.count = queue->count;
        GDL_EACH(i, queue->count) {
            CoreCell cell = queue->sites[i < queue->count ? i : 0].cell;
            queue->points.x[i] = cell.x;
            queue->points.z[i] = cell.z;
        }
        queue->batch = (GdlBatch){&queue->points, gdl_reader_turn(queue->reader), NULL};
    }
    return gdl_values(queue->reader, field, &queue->batch);
}

// Sites that fail lose their thing. Closing up moves the points, so that maps which conditions
// share must be evaluated again: it pays only when many have failed.
static void test_condition(Queue *queue, GdlCondition condition) {
    const double *values = values_at_sites(queue, condition.map.field);
    int left = 0;
    for (int i = 0; i < queue->count; i++) {
        if (!gdl_span_holds(condition.span,
                            condition.map.weight * values[i] + condition.map.offset))
            queue->sites[i].thing = NULL;
        left += queue->sites[i].thing != NULL;
    }
    if (left * 3 > queue->count * 2) return;
    for (int i = 0, kept = 0; kept < left; i++)
        if (queue->sites[i].thing) queue->sites[kept++] = queue->sites[i];
    queue->count = left;
    queue->batch.turn = 0;
}

static void flush(Queue *queue) {
    const GdlScatter *scatter = queue->scatter;
    queue->batch.turn = 0;
    for (int i = 0; i < scatter->condition_count && queue->count > 0; i++)
        test_condition(queue, scatter->conditions[i]);
    if (queue->count == 0) return;
    const double *ground = values_at_sites(queue, scatter->ground.field);
    for (int i = 0; i < queue->count; i++) {
        GdlSite site = queue->sites[i];
        site.cell.y = gdl_ceiling(scatter->ground.weight * ground[i] + scatter->ground.offset);
        if (site.thing) queue->visit(queue->context, site);
    }
    queue->count = 0;
}

// The runs of squares, along one axis, whose things could reach a sample.
static int list_squares(const GdlScatter *scatter, int axis, CoreBox box, int detail,
                        GdlSquares runs[CORE_BLOCK_SIDE]) {
    int32_t low = box.low.at[axis], high = box.high.at[axis];
    if (detail == 0 || 1 << detail <= scatter->spacing) {
        runs[0] = gdl_scatter_squares(scatter, axis, low, high - 1);
        return 1;
    }
    int count = 0;
    for (int32_t at = low; at < high; at += 1 << detail) {
        GdlSquares run = gdl_scatter_squares(scatter, axis, at, at);
        if (count > 0 && run.first <= runs[count - 1].last)
            runs[count - 1].last = run.last;
        else
            runs[count++] = run;
    }
    return count;
}

static bool covers_a_sample(GdlSite site, CoreBox box, int detail) {
    CoreBox own = gdl_site_box(site);
#pragma GCC unroll 2
    for (int axis = 0; axis < 3; axis += 2) {
        int32_t low = core_max(own.low.at[axis], box.low.at[axis]);
        int32_t first_sample = low + ((box.low.at[axis] - low) & ((1 << detail) - 1));
        if (first_sample >= core_min(own.high.at[axis], box.high.at[axis])) return false;
    }
    return true;
}

static void queue_row(Queue *queue, GdlSquares run, int64_t z, CoreBox box, int detail) {
    for (int64_t x = run.first; x <= run.last; x++) {
        GdlSite *site = &queue->sites[queue->count];
        if (!gdl_scatter_site(queue->scatter, x, z, site)) continue;
        queue->count += covers_a_sample(*site, box, detail);
        if (queue->count == GDL_BATCH) flush(queue);
    }
}

void gdl_scatter_visit(GdlReader *reader, const GdlScatter *scatter, CoreBox box, int detail,
                       GdlSiteVisitor *visit, void *context) {
    GdlSquares across[CORE_BLOCK_SIDE], along[CORE_BLOCK_SIDE];
    int across_count = list_squares(scatter, 0, box, detail, across);
    int along_count = list_squares(scatter, 2, box, detail, along);
    Queue queue; // Too large to clear.
    queue.reader = reader;
    queue.scatter = scatter;
    queue.visit = visit;
    queue.context = context;
    queue.count = 0;
    for (int row = 0; row < along_count; row++)
        for (int64_t z = along[row].first; z <= along[row].last; z++)
            for (int i = 0; i < across_count; i++) queue_row(&queue, across[i], z, box, detail);
    flush(&queue);
}
