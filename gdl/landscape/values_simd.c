// A field's values at a batch of points.
#include "core/simd/simd.h"
#include "gdl/landscape/reader.h"

SIMD_INLINE void fold(GdlFieldKind kind, double *restrict values, GdlTerm term,
                      const double *restrict operand, int count) {
    GDL_EACH(i, count)
    values[i] = gdl_fold(kind, values[i], term.weight * operand[i] + term.offset);
}

static void add_term(const GdlField *field, int index, double *restrict values,
                     const double *restrict operand, int count) {
    GdlTerm term = field->terms[index];
    if (index == 0) {
        GDL_EACH(i, count) values[i] = term.weight * operand[i] + term.offset;
        return;
    }
    // A constant kind gives each case its own vector loop.
    switch (field->kind) {
    case GDL_FIELD_PRODUCT:
        fold(GDL_FIELD_PRODUCT, values, term, operand, count);
        break;
    case GDL_FIELD_MIN:
        fold(GDL_FIELD_MIN, values, term, operand, count);
        break;
    case GDL_FIELD_MAX:
        fold(GDL_FIELD_MAX, values, term, operand, count);
        break;
    case GDL_FIELD_LENGTH:
        fold(GDL_FIELD_LENGTH, values, term, operand, count);
        break;
    default:
        fold(GDL_FIELD_SUM, values, term, operand, count);
        break;
    }
}

static GdlSpan span_of(const double *restrict values, int count) {
    double low[GDL_LANES], high[GDL_LANES];
    for (int i = 0; i < GDL_LANES; i++) low[i] = high[i] = values[i];
    for (int first = GDL_LANES; first < count; first += GDL_LANES) {
        GDL_EACH(i, GDL_LANES) {
            low[i] = core_min_real(low[i], values[first + i]);
            high[i] = core_max_real(high[i], values[first + i]);
        }
    }
    GdlSpan span = {low[0], high[0]};
    for (int i = 1; i < GDL_LANES; i++)
        span = (GdlSpan){core_min_real(span.low, low[i]), core_max_real(span.high, high[i])};
    return span;
}

static void apply_piece(GdlCurvePiece piece, double *restrict values, int count) {
    GDL_EACH(i, count) values[i] = gdl_piece_at(piece, values[i]);
}

// Neighbouring points mostly lie on one piece, or on two.
GdlSpan SIMD_NAME(gdl_apply_curve)(const GdlField *curve, double *restrict values, int count) {
    GdlSpan span = span_of(values, count);
    int first = gdl_piece_of(curve, span.low), last = gdl_piece_of(curve, span.high);
    double inputs[GDL_BATCH], outputs[GDL_BATCH], start = curve->pieces[0].to;
    GDL_EACH(i, count) inputs[i] = values[i];
    if (first < 0)
        GDL_EACH(i, count) values[i] = start;
    else
        apply_piece(curve->pieces[first], values, count);
    for (int index = first + 1; index <= last; index++) {
        GdlCurvePiece piece = curve->pieces[index];
        GDL_EACH(i, count) outputs[i] = gdl_piece_at(piece, inputs[i]);
        GDL_EACH(i, count) {
            double before = values[i], after = outputs[i];
            values[i] = inputs[i] < piece.from ? before : after;
        }
    }
    return span;
}

static const GdlPoints *column_points(GdlReader *reader) {
    GdlPoints *points = &reader->columns;
    if (reader->placed_turn == reader->columns_turn) return points;
    reader->placed_turn = reader->columns_turn;
    GdlFootprint footprint = reader->footprint;
    points->count = GDL_COLUMNS;
    for (int i = 0; i < GDL_COLUMNS; i++) {
        points->x[i] = footprint.x + ((i & (CORE_BLOCK_SIDE - 1)) << footprint.detail);
        points->z[i] = footprint.z + ((i >> CORE_BLOCK_LEVEL) << footprint.detail);
    }
    return points;
}

static GdlValues *storage_for_columns(GdlReader *reader, const GdlField *field) {
    if (field->cache_slot < 0) return &reader->scratch[field->index].of_columns;
    GdlFootprint footprint = reader->footprint;
    uint64_t hash = gdl_footprint_hash(footprint);
    GdlKeptColumns *kept =
        &reader
             ->kept_columns[(size_t)field->cache_slot * reader->ways + (hash & (reader->ways - 1))];
    if (kept->values.turn && gdl_footprint_equal(kept->footprint, footprint))
        kept->values.turn = reader->columns_turn;
    kept->footprint = footprint;
    return &kept->values;
}

static void evaluate_noise(GdlReader *reader, const GdlField *field, const GdlBatch *batch,
                           double *values) {
    const GdlPoints *points = batch ? batch->points : column_points(reader);
    SIMD_NAME(gdl_noise_values)(&field->noise, points, values);
}

static const double *operand_values(GdlReader *reader, const GdlField *field, int index,
                                    const GdlBatch *batch) {
    const GdlField *operand = field->terms[index].field;
    if (!gdl_is_passing(field, operand)) return SIMD_NAME(gdl_values)(reader, operand, batch);
    evaluate_noise(reader, operand, batch, reader->passing.of_points.at);
    return reader->passing.of_points.at;
}

static void evaluate(GdlReader *reader, const GdlField *field, const GdlBatch *batch,
                     double *restrict values) {
    int count = batch ? batch->points->count : GDL_COLUMNS;
    if (field->kind == GDL_FIELD_NOISE) {
        evaluate_noise(reader, field, batch, values);
    } else if (field->image) {
        const GdlPoints *points = batch ? batch->points : column_points(reader);
        // Whole vectors, as for every other field.
        for (int i = 0; i < (count + GDL_LANES - 1) / GDL_LANES * GDL_LANES; i++)
            values[i] = gdl_image_at(field, points->x[i], points->z[i]);
    } else if (batch && field->kind == GDL_FIELD_Y) {
        GDL_EACH(i, count) values[i] = batch->points->y[i];
    } else if (batch && field->kind == GDL_FIELD_COLUMN) {
        const double *heights = SIMD_NAME(gdl_values)(reader, field->terms[0].field, NULL);
        GDL_EACH(i, count) values[i] = heights[batch->cells[i] & (GDL_COLUMNS - 1)];
    } else { // A zero field has no terms, and storage starts as zeros.
        for (int i = 0; i < field->term_count; i++) {
            if (i > 0 && gdl_is_masked(field, values, count)) break;
            add_term(field, i, values, operand_values(reader, field, i, batch), count);
        }
        if (field->kind == GDL_FIELD_RIDGE) GDL_EACH(i, count) values[i] = -fabs(values[i]);
        if (field->kind == GDL_FIELD_CURVE) SIMD_NAME(gdl_apply_curve)(field, values, count);
    }
}

const double *SIMD_NAME(gdl_values)(GdlReader *reader, const GdlField *field,
                                    const GdlBatch *batch) {
    GdlValues *values =
        batch ? &reader->scratch[field->index].of_points : storage_for_columns(reader, field);
    uint64_t turn = batch ? batch->turn : reader->columns_turn;
    if (values->turn != turn) evaluate(reader, field, batch, values->at);
    values->turn = turn;
    return values->at;
}
