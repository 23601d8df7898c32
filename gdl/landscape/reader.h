// One thread's scratch space and caches, and the evaluators of fields that use them. Every field
// has its own storage, so that a field that is used many times is evaluated once.
#ifndef GDL_LANDSCAPE_READER_H
#define GDL_LANDSCAPE_READER_H
#include "gdl/landscape/limits.h"
#include "gdl/landscape/program.h"

enum {
    GDL_COLUMNS = CORE_BLOCK_SIDE * CORE_BLOCK_SIDE,
    GDL_PARTS = 64, // Spans are found for this many parts of a region at once.
    GDL_KEPT_SPANS = 1 << 12,
    GDL_KEPT_SITE_LISTS = 64,
    GDL_KEPT_SITES = 2 * GDL_COLUMNS, // In one list.
};
_Static_assert((int)GDL_COLUMNS == (int)GDL_BATCH, "a block's columns are one batch");

// Loops over whole vectors, in the shape that compilers turn into vector code.
#define GDL_EACH(i, count)                                                                         \
    for (int i##_first = 0; i##_first < (count); i##_first += GDL_LANES)                           \
        for (int i##_lane = 0, (i) = i##_first; i##_lane < GDL_LANES; i##_lane++, (i)++)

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

typedef struct {
    const GdlField *field;
    int32_t low_x, low_z, high_x, high_z;
    GdlSpan span;
} GdlKeptSpan;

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

    GdlKeptSpan kept_spans[GDL_KEPT_SPANS];
    GdlKeptSites kept_sites[GDL_KEPT_SITE_LISTS];
    CoreBlock probe;
    // The cells that a volume map has yet to decide, and their sums so far.
    _Alignas(32) double sums[CORE_BLOCK_CELLS + GDL_LANES];
    int32_t pending[CORE_BLOCK_CELLS + GDL_LANES];
    // What its terms from each on can add. No two terms of a sum have the same field.
    GdlSpan rests[GDL_MAX_DISTINCT_MAPS + 1];
    void *memory;
} GdlReader;

GdlReader *gdl_reader_open(const GdlLandscape *landscape); // NULL when out of memory.
void gdl_reader_close(GdlReader *reader);
void gdl_reader_move(GdlReader *reader, GdlFootprint footprint);
static inline uint64_t gdl_reader_turn(GdlReader *reader) { return ++reader->last_turn; }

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

// Replaces each value with the curve's at it.
typedef void GdlCurveKernel(const GdlField *curve, double *restrict values, int count);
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
