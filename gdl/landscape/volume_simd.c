// Decides a volume map's ranges with as little noise as it can. Spans settle whole parts of the
// block first. The other cells take the sum's terms one at a time, and each drops out as soon as
// the remaining terms could not change its branch.
#include "core/simd/simd.h"
#include "gdl/landscape/canvas.h"
#include "gdl/landscape/layers.h"

enum {
    PART_SIDE = 4, // A block has 4 x 4 x 4 parts, numbered like its cells.
    PATCHES = PART_SIDE * PART_SIDE,
    UNDECIDED = UINT8_MAX,
    FEWEST_FOR_PARTS = 384, // Fewer cells are evaluated sooner than the parts are bounded.
};

typedef struct {
    const GdlCanvas *canvas;
    const GdlField *sum;
    GdlSpan ranges[GDL_MAX_STEP_RANGES];
    int range_count;
    uint8_t *branches;
    GdlRegion parts; // Its turn is 0 if it was not worth evaluating.
} Volume;

static int patch_of(int column) {
    return column % CORE_BLOCK_SIDE / PART_SIDE +
           column / (CORE_BLOCK_SIDE * PART_SIDE) * PART_SIDE;
}

// The span of each patch of 4 x 4 columns, for every part above that patch.
static void bound_patches(const double *restrict values, GdlSpans *restrict spans) {
    for (ptrdiff_t z = 0; z < PART_SIDE; z++) {
        const double *rows = values + z * PART_SIDE * CORE_BLOCK_SIDE;
        GdlSpans strip;
        for (int x = 0; x < CORE_BLOCK_SIDE; x++) {
            GdlSpan near = gdl_span_between(rows[x], rows[x + CORE_BLOCK_SIDE]);
            GdlSpan far =
                gdl_span_between(rows[x + 2 * CORE_BLOCK_SIDE], rows[x + 3 * CORE_BLOCK_SIDE]);
            gdl_spans_set(&strip, x, gdl_span_join(near, far));
        }
        for (int x = 0; x < PART_SIDE; x++) {
            GdlSpan span = gdl_spans_get(&strip, x * PART_SIDE);
            for (int i = 1; i < PART_SIDE; i++)
                span = gdl_span_join(span, gdl_spans_get(&strip, x * PART_SIDE + i));
            for (int y = 0; y < PART_SIDE; y++)
                gdl_spans_set(spans, x + PART_SIDE * (int)z + PATCHES * y, span);
        }
    }
}

static void bound_leaf(const GdlRegion *region, const GdlField *field, GdlSpans *spans) {
    const GdlCanvas *canvas = region->context;
    if (field->kind == GDL_FIELD_NOISE) {
        SIMD_NAME(gdl_noise_parts)(field, canvas->box.low, PART_SIDE << canvas->rise, spans);
    } else if (field->kind == GDL_FIELD_COLUMN) {
        bound_patches(SIMD_NAME(gdl_values)(region->reader, field->terms[0].field, NULL), spans);
    } else {
        for (int part = 0; part < GDL_PARTS; part++) {
            int32_t low = canvas->box.low.y + (part / PATCHES * PART_SIDE << canvas->rise);
            gdl_spans_set(spans, part, (GdlSpan){low, low + ((PART_SIDE - 1) << canvas->rise)});
        }
    }
}

// The branch of each value from low + more.low to high + more.high, if they all take the same.
SIMD_INLINE void decide(const Volume *volume, const double *restrict low,
                        const double *restrict high, GdlSpan more, int count,
                        int64_t *restrict branches) {
    int64_t otherwise = volume->range_count;
    GDL_EACH(i, count) branches[i] = otherwise;
    for (int64_t index = otherwise - 1; index >= 0; index--) {
        GdlSpan range = volume->ranges[index];
        GDL_EACH(i, count) {
            GdlSpan span = {low[i] + more.low, high[i] + more.high};
            int64_t later = branches[i], unsure = gdl_span_meets(range, span) ? UNDECIDED : later;
            branches[i] = gdl_span_covers(range, span) ? index : unsure;
        }
    }
}

// Marks the cells of decided parts, and gives the heights that are left in each patch.
static void decide_parts(Volume *volume, unsigned undecided[PATCHES]) {
    GdlReader *reader = volume->canvas->reader;
    volume->parts =
        (GdlRegion){reader, gdl_reader_turn(reader), GDL_PARTS, bound_leaf, volume->canvas};
    const GdlSpans *spans = SIMD_NAME(gdl_spans)(&volume->parts, volume->sum);
    int64_t branches[GDL_PARTS];
    decide(volume, spans->low, spans->high, (GdlSpan){0, 0}, GDL_PARTS, branches);
    for (int y = 0; y < CORE_BLOCK_SIDE; y += PART_SIDE)
        for (int z = 0; z < CORE_BLOCK_SIDE; z += PART_SIDE) {
            uint8_t row[CORE_BLOCK_SIDE];
            for (int x = 0; x < CORE_BLOCK_SIDE; x += PART_SIDE) {
                int patch = x / PART_SIDE + z;
                int64_t branch = branches[patch + y / PART_SIDE * PATCHES];
                memset(row + x, (int)branch, PART_SIDE);
                if (branch != UNDECIDED) undecided[patch] &= ~(((1U << PART_SIDE) - 1) << y);
            }
            for (int i = 0; i < PATCHES; i++)
                memcpy(volume->branches + core_block_index(0, y + i / PART_SIDE, z + i % PART_SIDE),
                       row, sizeof row);
        }
}

// Sets the reader's `rests` from `first` on, with room for the rounding of the whole sum.
static void bound_rests(const Volume *volume, int first) {
    const GdlField *sum = volume->sum;
    GdlSpan *rests = volume->canvas->reader->rests, rest = {0, 0};
    double scale = 0;
    for (int i = 0; i < sum->term_count; i++)
        scale +=
            gdl_span_magnitude(gdl_span_of_term(sum->terms[i], sum->terms[i].field->span)).high;
    rests[sum->term_count] = rest;
    for (int i = sum->term_count - 1; i >= first; i--) {
        GdlTerm term = sum->terms[i];
        GdlSpan span = term.field->span;
        if (volume->parts.turn)
            span = gdl_spans_join(SIMD_NAME(gdl_spans)(&volume->parts, term.field), GDL_PARTS);
        rest = gdl_span_fold(GDL_FIELD_SUM, rest, gdl_span_of_term(term, span));
        rests[i] = (GdlSpan){rest.low - scale * 1e-12, rest.high + scale * 1e-12};
    }
}

static void place_points(const GdlCanvas *restrict canvas, const int32_t *restrict cells, int count,
                         GdlPoints *restrict points) {
    GdlFootprint footprint = canvas->reader->footprint;
    int32_t floor = canvas->box.low.y, last = CORE_BLOCK_SIDE - 1;
    int rise = canvas->rise;
    points->count = count;
    GDL_EACH(i, count) {
        points->x[i] = footprint.x + ((cells[i] & last) << footprint.detail);
        points->y[i] = floor + (cells[i] >> 2 * CORE_BLOCK_LEVEL << rise);
        points->z[i] = footprint.z + ((cells[i] >> CORE_BLOCK_LEVEL & last) << footprint.detail);
    }
    if (canvas->is_probe)
        GDL_EACH(i, count) points->y[i] += canvas->floors[cells[i] % GDL_COLUMNS] - (double)floor;
}

static void add_term(double *restrict sums, double weight, const double *restrict values,
                     int count) {
    GDL_EACH(i, count) sums[i] += weight * values[i];
}

// Adds the terms from `first` up to `end` to the pending cells. Gives how many are still pending.
static int add_terms(const Volume *volume, int first, int end, int count) {
    GdlReader *reader = volume->canvas->reader;
    if (first == 0) bound_rests(volume, end);
    GdlSpan rest = reader->rests[end];
    uint8_t *restrict decided = volume->branches;
    int kept = 0;
    for (int start = 0; start < count; start += GDL_BATCH) {
        int size = core_min(count - start, GDL_BATCH);
        const int32_t *cells = reader->pending + start;
        double *sums = reader->sums + start;
        GdlPoints points;
        place_points(volume->canvas, cells, size, &points);
        GdlBatch batch = {&points, gdl_reader_turn(reader), cells};
        if (first == 0) GDL_EACH(i, size) sums[i] = 0;
        for (const GdlTerm *term = volume->sum->terms + first; term < volume->sum->terms + end;
             term++)
            add_term(sums, term->weight, SIMD_NAME(gdl_values)(reader, term->field, &batch), size);

        int64_t branches[GDL_BATCH];
        decide(volume, sums, sums, rest, size, branches);
        for (int i = 0; i < size; i++) {
            int32_t cell = cells[i];
            decided[cell] = (uint8_t)branches[i];
            reader->pending[kept] = cell;
            reader->sums[kept] = sums[i];
            kept += branches[i] == UNDECIDED;
        }
    }
    return kept;
}

static int count_cells(const GdlCellSet *cells) {
    int count = 0;
    for (int column = 0; column < GDL_COLUMNS; column += 4) {
        uint64_t four;
        memcpy(&four, &cells->columns[column], sizeof four);
        count += __builtin_popcountll(four);
    }
    return count;
}

// Four heights at a time, with no branch on each cell. It writes up to three past the end.
static int list_cells(const GdlCellSet *cells, const unsigned undecided[PATCHES], int32_t *list) {
    static const IntQuad set_bits[16] = {
        {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    int count = 0;
    for (int column = 0; column < GDL_COLUMNS; column++) {
        unsigned heights = cells->columns[column] & undecided[patch_of(column)];
        if (!heights) continue;
        SIMD_UNROLL
        for (int y = 0; y < CORE_BLOCK_SIDE; y += 4) {
            unsigned four = heights >> y & 15;
            IntQuad indices = (set_bits[four] + y) * GDL_COLUMNS + column;
            memcpy(&list[count], &indices, sizeof indices);
            count += (int)(0x4332322132212110 >> 4 * four & 15); // The bits that are set.
        }
    }
    return count;
}

void SIMD_NAME(gdl_choose_in_volume)(const GdlCanvas *canvas, const GdlLandStep *step,
                                     const GdlCellSet *cells, uint8_t branches[CORE_BLOCK_CELLS]) {
    Volume volume = {.canvas = canvas,
                     .sum = step->field,
                     .range_count = step->branch_count - 1,
                     .branches = branches};
    for (int i = 0; i < volume.range_count; i++)
        volume.ranges[i] = gdl_layer_range(step, i, canvas->detail);

    unsigned undecided[PATCHES];
    for (int patch = 0; patch < PATCHES; patch++) undecided[patch] = UINT16_MAX;
    if (canvas->is_probe || count_cells(cells) < FEWEST_FOR_PARTS)
        memset(branches, 0, CORE_BLOCK_CELLS);
    else
        decide_parts(&volume, undecided);

    int count = list_cells(cells, undecided, canvas->reader->pending);
    const GdlField *sum = step->field;
    for (int first = 0, end = 1; count > 0 && first < sum->term_count; first = end++) {
        while (end < sum->term_count && !sum->terms[end].field->has_volume_noise) end++;
        count = add_terms(&volume, first, end, count);
    }
}
