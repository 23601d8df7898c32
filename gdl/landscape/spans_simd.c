// Interval arithmetic over fields. It is made tight by cutting a region into parts, and by
// bounding smooth noise in each part from the values at its corners.
#include "core/simd/simd.h"
#include "gdl/landscape/reader.h"

enum {
    GRID_SIDE = 8, // Samples along a side of an area, which has 7 x 7 parts.
    GRID_PARTS = GRID_SIDE * (GRID_SIDE - 1),
    CUBE_SIDE = 4, // Samples along an edge of a box.
};

SIMD_INLINE void fold(GdlFieldKind kind, GdlSpans *restrict spans, GdlTerm term,
                      const GdlSpans *restrict operand, int count) {
    GDL_EACH(i, count) {
        GdlSpan next = gdl_span_of_term(term, gdl_spans_get(operand, i));
        gdl_spans_set(spans, i, gdl_span_fold(kind, gdl_spans_get(spans, i), next));
    }
}

static void add_term(const GdlField *field, int index, GdlSpans *restrict spans,
                     const GdlSpans *restrict operand, int count) {
    GdlTerm term = field->terms[index];
    if (index == 0) {
        GDL_EACH(i, count)
        gdl_spans_set(spans, i, gdl_span_of_term(term, gdl_spans_get(operand, i)));
    } else if (field->kind == GDL_FIELD_SUM) {
        fold(GDL_FIELD_SUM, spans, term, operand, count);
    } else if (field->kind == GDL_FIELD_PRODUCT) {
        fold(GDL_FIELD_PRODUCT, spans, term, operand, count);
    } else if (field->kind == GDL_FIELD_MIN) {
        fold(GDL_FIELD_MIN, spans, term, operand, count);
    } else {
        fold(GDL_FIELD_MAX, spans, term, operand, count);
    }
}

static void apply_curve(const GdlField *curve, GdlSpans *restrict spans, int count) {
    GdlSpans inputs = *spans;
    GdlSpan all = {SIMD_NAME(gdl_apply_curve)(curve, spans->low, count).low,
                   SIMD_NAME(gdl_apply_curve)(curve, spans->high, count).high};
    GDL_EACH(i, count) gdl_spans_set(spans, i, gdl_span_between(spans->low[i], spans->high[i]));
    // A span can pass its ends only at the curve's points.
    for (int index = 0; index < curve->piece_count; index++) {
        GdlCurvePiece piece = curve->pieces[index];
        if (!gdl_span_holds(all, piece.from)) continue;
        GDL_EACH(i, count) {
            GdlSpan span = gdl_spans_get(spans, i);
            double turn =
                gdl_span_holds(gdl_spans_get(&inputs, i), piece.from) ? piece.to : span.low;
            gdl_spans_set(spans, i, gdl_span_join(span, (GdlSpan){turn, turn}));
        }
    }
}

static const GdlSpans *operand_spans(const GdlRegion *region, const GdlField *field, int index) {
    const GdlField *operand = field->terms[index].field;
    if (!gdl_is_passing(field, operand)) return SIMD_NAME(gdl_spans)(region, operand);
    region->leaf(region, operand, &region->reader->passing.spans);
    return &region->reader->passing.spans;
}

const GdlSpans *SIMD_NAME(gdl_spans)(const GdlRegion *region, const GdlField *field) {
    GdlSpans *spans = &region->reader->scratch[field->index].spans;
    if (spans->turn == region->turn || field->kind == GDL_FIELD_ZERO) return spans;
    spans->turn = region->turn;
    if (field->kind == GDL_FIELD_LENGTH) { // The difference of two spans says next to nothing.
        gdl_spans_fill(spans, region->part_count, field->span);
        return spans;
    }
    if (field->term_count == 0 || field->kind == GDL_FIELD_COLUMN) {
        region->leaf(region, field, spans);
        return spans;
    }
    int count = region->part_count;
    for (int i = 0; i < field->term_count; i++) {
        if (i > 0 && gdl_is_masked(field, spans->low, count) &&
            gdl_is_masked(field, spans->high, count))
            break;
        add_term(field, i, spans, operand_spans(region, field, i), count);
    }
    if (field->kind == GDL_FIELD_RIDGE)
        GDL_EACH(i, count) gdl_spans_set(spans, i, gdl_span_ridge(gdl_spans_get(spans, i)));
    if (field->kind == GDL_FIELD_CURVE) apply_curve(field, spans, count);
    return spans;
}

// The distance between samples, when `side` of them reach from the first cell to the last.
static CoreVec3 sample_step(CoreBox box, int side) {
    CoreVec3 size = core_vec3_subtract(core_cell_corner(box.high), core_cell_corner(box.low));
    return core_vec3_scale(core_vec3_subtract(size, core_vec3(1, 1, 1)), 1.0 / (side - 1));
}

SIMD_INLINE GdlSpan widen_noise(GdlSpan samples, double margin) {
    return (GdlSpan){core_max_real(samples.low - margin, -1),
                     core_min_real(samples.high + margin, 1)};
}

static void bound_image_in_grid(const GdlGrid *grid, const GdlField *field, GdlSpans *spans) {
    const double *x = grid->points.x, *z = grid->points.z;
    for (int i = 0; i < GRID_PARTS; i++) {
        const int next = i % GRID_SIDE < GRID_SIDE - 1 ? i + 1 : i;
        const CoreHeightRange range = core_heights_between(
            field->image, gdl_image_place(field, 0, x[i]), gdl_image_place(field, 2, z[i]),
            gdl_image_place(field, 0, ceil(x[next])),
            gdl_image_place(field, 2, ceil(z[i + GRID_SIDE])));
        gdl_spans_set(spans, i, (GdlSpan){range.low, range.high});
    }
}

static void bound_leaf_in_grid(const GdlRegion *region, const GdlField *field,
                               GdlSpans *restrict spans) {
    const GdlGrid *grid = region->context;
    if (field->image) {
        bound_image_in_grid(grid, field, spans);
        return;
    }
    double margin = gdl_noise_margin(&field->noise, grid->step);
    if (margin > 1) {
        gdl_spans_fill(spans, GRID_PARTS, field->span);
        return;
    }
    double values[GRID_SIDE * GRID_SIDE + 1];
    SIMD_NAME(gdl_noise_values)(&field->noise, &grid->points, values);
    values[GRID_SIDE * GRID_SIDE] = 0;
    for (int i = 0; i < GRID_PARTS; i++) {
        GdlSpan near = gdl_span_between(values[i], values[i + 1]);
        GdlSpan far = gdl_span_between(values[i + GRID_SIDE], values[i + GRID_SIDE + 1]);
        gdl_spans_set(spans, i, widen_noise(gdl_span_join(near, far), margin));
    }
}

static void place_grid(GdlReader *reader, CoreBox box) {
    GdlGrid *grid = &reader->grid;
    if (gdl_area_equal(grid->area, gdl_area_of(box))) return;
    grid->area = gdl_area_of(box);
    grid->turn = gdl_reader_turn(reader);
    CoreVec3 step = grid->step = sample_step(box, GRID_SIDE);
    grid->points.count = GRID_SIDE * GRID_SIDE;
    for (int row = 0; row < GRID_SIDE; row++)
        for (int column = 0; column < GRID_SIDE; column++) {
            grid->points.x[row * GRID_SIDE + column] = box.low.x + column * step.x;
            grid->points.z[row * GRID_SIDE + column] = box.low.z + row * step.z;
        }
}

static GdlSpan measure_heights(GdlReader *reader, const GdlField *field, CoreBox box) {
    place_grid(reader, box);
    GdlRegion region = {reader, reader->grid.turn, GRID_PARTS, bound_leaf_in_grid, &reader->grid};
    const GdlSpans *parts = SIMD_NAME(gdl_spans)(&region, field);
    GdlSpans columns;
    GDL_EACH(i, GRID_SIDE) gdl_spans_set(&columns, i, gdl_spans_get(parts, i));
    for (int row = GRID_SIDE; row < GRID_PARTS; row += GRID_SIDE)
        for (int i = 0; i < GRID_SIDE; i++)
            gdl_spans_set(&columns, i,
                          gdl_span_join(gdl_spans_get(&columns, i), gdl_spans_get(parts, row + i)));
    return gdl_spans_join(&columns, GRID_SIDE - 1); // A row's last part only pads the vector.
}

GdlSpan SIMD_NAME(gdl_height_span)(GdlReader *reader, const GdlField *field, CoreBox box) {
    if (field->kind == GDL_FIELD_ZERO || field->kind == GDL_FIELD_LENGTH) return field->span;
    GdlArea area = gdl_area_of(box);
    GdlKeptSpan *kept =
        &reader->kept_spans[gdl_area_hash(area, (uint64_t)field->index) % GDL_KEPT_SPANS];
    if (kept->field != field || !gdl_area_equal(kept->area, area))
        *kept = (GdlKeptSpan){field, area, measure_heights(reader, field, box)};
    return kept->span;
}

GdlSpan SIMD_NAME(gdl_noise_span)(const GdlField *field, CoreBox box) {
    enum { COUNT = CUBE_SIDE * CUBE_SIDE * CUBE_SIDE };
    CoreVec3 step = sample_step(box, CUBE_SIDE);
    double margin = gdl_noise_margin(&field->noise, step);
    if (margin > 0.25) return field->span; // The samples would seldom decide anything.
    GdlPoints points;
    points.count = COUNT;
    for (int i = 0; i < COUNT; i++) {
        int x = i % CUBE_SIDE, y = i / CUBE_SIDE % CUBE_SIDE, z = i / (CUBE_SIDE * CUBE_SIDE);
        points.x[i] = box.low.x + x * step.x;
        points.y[i] = box.low.y + y * step.y;
        points.z[i] = box.low.z + z * step.z;
    }
    double values[COUNT];
    SIMD_NAME(gdl_noise_values)(&field->noise, &points, values);
    GdlSpan samples = {values[0], values[0]};
    for (int i = 1; i < COUNT; i++)
        samples = gdl_span_join(samples, (GdlSpan){values[i], values[i]});
    return widen_noise(samples, margin);
}

void SIMD_NAME(gdl_noise_parts)(const GdlField *field, CoreCell corner, int32_t side,
                                GdlSpans *spans) {
    const CoreVec3 step = core_vec3(side, side, side);
    enum { PARTS = 4, ROW = PARTS + 1, LAYER = ROW * ROW, COUNT = 128 }; // 125, in whole vectors.
    double margin = gdl_noise_margin(&field->noise, step);
    if (margin > 0.35) { // The samples would seldom decide anything.
        gdl_spans_fill(spans, GDL_PARTS, field->span);
        return;
    }
    GdlPoints points;
    points.count = COUNT;
    for (int i = 0; i < COUNT; i++) {
        int x = i % ROW, z = i / ROW % ROW, y = i / LAYER;
        points.x[i] = corner.x + x * step.x;
        points.y[i] = corner.y + y * step.y;
        points.z[i] = corner.z + z * step.z;
    }
    double values[COUNT];
    SIMD_NAME(gdl_noise_values)(&field->noise, &points, values);
    for (int row = 0; row < GDL_PARTS / PARTS; row++) {
        const double *first = &values[row % PARTS * ROW + row / PARTS * LAYER];
        for (int x = 0; x < PARTS; x++) {
            const double *at = first + x;
            GdlSpan lower = gdl_span_join(gdl_span_between(at[0], at[1]),
                                          gdl_span_between(at[ROW], at[ROW + 1]));
            at += LAYER;
            GdlSpan upper = gdl_span_join(gdl_span_between(at[0], at[1]),
                                          gdl_span_between(at[ROW], at[ROW + 1]));
            gdl_spans_set(spans, row * PARTS + x, widen_noise(gdl_span_join(lower, upper), margin));
        }
    }
}
