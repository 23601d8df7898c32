// One thread's scratch space and caches, and the evaluators of fields that use them. Every field
// has its own storage, so that a field that is used many times is evaluated once.
#ifndef GDL_LANDSCAPE_READER_H
#define GDL_LANDSCAPE_READER_H
#include "gdl/landscape/limits.h"
#include "gdl/landscape/program.h"

enum {
    GDL_COLUMNS = CORE_BLOCK_SIDE * CORE_BLOCK_SIDE,
    GDL_PARTS = 64, // Spans are found for this many parts of a region at once.
    GDL_KEPT_FOOTPRINTS = 512,
    GDL_KEPT_SPANS = 1 << 13,
    GDL_KEPT_HULLS = 1 << 12,
    GDL_KEPT_SITE_LISTS = 64,
    GDL_KEPT_SITES = 2 * GDL_COLUMNS, // In one list.
};
_Static_assert((int)GDL_COLUMNS == (int)GDL_BATCH, "a block's columns are one batch");

static inline int gdl_whole_vectors(int count) { return (count + GDL_LANES - 1) & -GDL_LANES; }
// Loops over whole vectors, whose rounds must not depend on each other.
// NOLINTNEXTLINE(bugprone-macro-parentheses): OpenMP takes only a plain name.
#define GDL_EACH(i, count) _Pragma("omp simd") for (int i = 0; i < gdl_whole_vectors(count); i++)

// Is it a product whose first terms come to 0 at every point, as a region's mask does outside it?
// The others can then change only the sign of that 0, which nothing tells apart.
static inline bool gdl_is_masked(const GdlField *field, const double *so_far, int count) {
    if (field->kind != GDL_FIELD_PRODUCT || so_far[0] != 0) return false;
    int64_t any = 0;
#pragma omp simd reduction(| : any)
    for (int i = 0; i < gdl_whole_vectors(count); i++) any |= so_far[i] != 0 ? -1 : 0;
    return !any;
}

// The columns of a block: 16 x 16 points, 2^detail apart.
typedef struct {
    int32_t x, z;
    int detail;
} GdlFootprint;

static inline bool gdl_footprint_equal(GdlFootprint a, GdlFootprint b) {
    return a.x == b.x && a.z == b.z && a.detail == b.detail;
}

static inline uint64_t gdl_footprint_hash(GdlFootprint footprint) {
    return core_mix64((uint64_t)footprint.x << 32 | (uint32_t)footprint.z);
}

// A `turn` tells one evaluation from the next: storage is valid if it bears the present turn.
typedef struct {
    _Alignas(32) double at[GDL_BATCH];
    uint64_t turn;
} GdlValues;

typedef struct {
    _Alignas(32) double low[GDL_PARTS], high[GDL_PARTS];
    uint64_t turn;
} GdlSpans;

typedef struct {
    GdlValues values;
    GdlFootprint footprint;
} GdlKeptColumns;

// The columns of a box.
typedef struct {
    int32_t low_x, low_z, high_x, high_z;
} GdlArea;

static inline GdlArea gdl_area_of(CoreBox box) {
    return (GdlArea){box.low.x, box.low.z, box.high.x, box.high.z};
}
static inline bool gdl_area_equal(GdlArea a, GdlArea b) {
    return a.low_x == b.low_x && a.low_z == b.low_z && a.high_x == b.high_x && a.high_z == b.high_z;
}
static inline uint64_t gdl_area_hash(GdlArea area, uint64_t salt) {
    uint64_t corner = (uint64_t)area.low_x << 32 | (uint32_t)area.high_z;
    return core_mix64(corner + 0x9e3779b97f4a7c15U * (salt + ((uint64_t)area.high_x << 16)));
}

typedef struct {
    const GdlField *field;
    GdlArea area;
    GdlSpan span;
} GdlKeptSpan;

// The box round what a scatter's things have over an area.
typedef struct {
    const GdlScatter *scatter;
    GdlArea area;
    CoreBox hull;
} GdlKeptHull;

// Samples of an area, between which heights are bounded. Its maps share their parts' spans.
typedef struct {
    GdlPoints points;
    CoreVec3 step;
    GdlArea area;
    uint64_t turn;
} GdlGrid;

// A scatter's sites over one footprint.
typedef struct {
    const GdlScatter *scatter;
    GdlFootprint footprint;
    int count; // The list is of no use if this passes its size.
    GdlSite sites[GDL_KEPT_SITES];
} GdlKeptSites;

typedef struct {
    GdlValues of_columns, of_points;
    GdlSpans spans;
    double of_point;
    uint64_t point_turn;
} GdlFieldScratch;

typedef struct {
    const GdlLandscape *landscape;
    uint64_t last_turn;
    GdlFieldScratch *scratch; // By the field's index.
    GdlFieldScratch passing;  // For the operand in hand, if gdl_is_passing.

    CoreVec3 point;
    uint64_t point_turn;

    GdlFootprint footprint;
    GdlPoints columns;
    uint64_t columns_turn, placed_turn;
    GdlKeptColumns *kept_columns; // `ways` for each cache slot.
    uint32_t ways;

    GdlGrid grid;
    GdlKeptSpan kept_spans[GDL_KEPT_SPANS];
    GdlKeptHull kept_hulls[GDL_KEPT_HULLS];
    GdlKeptSites kept_sites[GDL_KEPT_SITE_LISTS];
    CoreBlock probe;
    // The cells that a volume map has yet to decide, and their sums so far.
    _Alignas(32) double sums[CORE_BLOCK_CELLS + GDL_LANES];
    int32_t pending[CORE_BLOCK_CELLS + GDL_LANES];
    // What its terms from each on can add. No two terms of a sum have the same field.
    GdlSpan rests[GDL_MAX_DISTINCT_MAPS + 1];
    void *imported[GDL_MAX_IMPORTED]; // A reader of each that the landscape has.
    void *memory;
} GdlReader;

GdlReader *gdl_reader_open(const GdlLandscape *landscape); // NULL when out of memory.
void gdl_reader_close(GdlReader *reader);
void gdl_reader_move(GdlReader *reader, GdlFootprint footprint);
static inline uint64_t gdl_reader_turn(GdlReader *reader) { return ++reader->last_turn; }

// In the source's own place. It must lie in the step's box, or round it as coarse cells do.
static inline CoreCell gdl_imported_cell(const GdlLandStep *step, CoreCell cell) {
    const CoreVec3 own = core_vec3_subtract(core_cell_corner(cell), step->position);
    return core_cell((int32_t)own.x, (int32_t)own.y, (int32_t)own.z);
}
static inline CoreMaterialId gdl_imported_at(GdlReader *reader, const GdlLandStep *step,
                                             CoreCell cell) {
    if (!core_box_contains(step->box, cell)) return CORE_AIR;
    return step->imported->source.type->cell(reader->imported[step->imported->index],
                                             gdl_imported_cell(step, cell));
}

// point.c: the plain twin of everything else.
double gdl_field_at(GdlReader *reader, const GdlField *field, CoreVec3 point);
CoreMaterialId gdl_step_at(GdlReader *reader, const GdlLandStep *step, CoreCell cell);
// For a step that chooses by a field or a shape.
int gdl_choose_branch(GdlReader *reader, const GdlLandStep *step, CoreCell cell);
// Tests the conditions at a site from gdl_scatter_site, and if they hold, puts it on the ground.
bool gdl_settle_site(GdlReader *reader, const GdlScatter *scatter, GdlSite *site);

// values_simd.c

typedef struct {
    const GdlPoints *points;
    uint64_t turn;
    const int32_t *cells; // For a volume field, each point's index in the reader's block.
} GdlBatch;

// With no batch, the values are those of the reader's columns, and last until it moves.
typedef const double *GdlValuesKernel(GdlReader *reader, const GdlField *field,
                                      const GdlBatch *batch);
GdlValuesKernel gdl_values_portable, gdl_values_avx2;

static inline const double *gdl_values(GdlReader *reader, const GdlField *field,
                                       const GdlBatch *batch) {
    return CORE_SIMD_PICK(reader->landscape->simd, gdl_values)(reader, field, batch);
}

// Replaces each value with the curve's at it, and gives the span that they had.
typedef GdlSpan GdlCurveKernel(const GdlField *curve, double *restrict values, int count);
GdlCurveKernel gdl_apply_curve_portable, gdl_apply_curve_avx2;

// spans_simd.c

// A region cut into parts. `leaf` gives the spans of noise, Y and Column fields in each.
typedef struct GdlRegion GdlRegion;
struct GdlRegion {
    GdlReader *reader;
    uint64_t turn;
    int part_count; // A multiple of GDL_LANES.
    void (*leaf)(const GdlRegion *region, const GdlField *field, GdlSpans *spans);
    const void *context;
};

typedef const GdlSpans *GdlSpansKernel(const GdlRegion *region, const GdlField *field);
GdlSpansKernel gdl_spans_portable, gdl_spans_avx2;

// Hold a height field's, or a volume noise's, values in the cells of a box that is not empty.
typedef GdlSpan GdlHeightSpanKernel(GdlReader *reader, const GdlField *field, CoreBox box);
GdlHeightSpanKernel gdl_height_span_portable, gdl_height_span_avx2;
typedef GdlSpan GdlNoiseSpanKernel(const GdlField *field, CoreBox box);
GdlNoiseSpanKernel gdl_noise_span_portable, gdl_noise_span_avx2;

// For a volume noise, in each of the 4 x 4 x 4 parts of this side from `corner` on.
typedef void GdlNoisePartsKernel(const GdlField *field, CoreCell corner, int32_t side,
                                 GdlSpans *spans);
GdlNoisePartsKernel gdl_noise_parts_portable, gdl_noise_parts_avx2;

static inline GdlSpan gdl_height_span(GdlReader *reader, const GdlField *field, CoreBox box) {
    return CORE_SIMD_PICK(reader->landscape->simd, gdl_height_span)(reader, field, box);
}

static inline GdlSpan gdl_spans_get(const GdlSpans *spans, int part) {
    return (GdlSpan){spans->low[part], spans->high[part]};
}
static inline void gdl_spans_set(GdlSpans *spans, int part, GdlSpan span) {
    spans->low[part] = span.low;
    spans->high[part] = span.high;
}
static inline void gdl_spans_fill(GdlSpans *spans, int count, GdlSpan span) {
    GDL_EACH(part, count) gdl_spans_set(spans, part, span);
}
static inline GdlSpan gdl_spans_join(const GdlSpans *spans, int count) {
    GdlSpan all = gdl_spans_get(spans, 0);
    for (int part = 1; part < count; part++) all = gdl_span_join(all, gdl_spans_get(spans, part));
    return all;
}
#endif
