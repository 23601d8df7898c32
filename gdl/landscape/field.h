// A field is a compiled map. Offsets are folded into its leaves, equal fields are one object, and
// constants are kept outside it, so that all the layers of one surface read the same field.
#ifndef GDL_LANDSCAPE_FIELD_H
#define GDL_LANDSCAPE_FIELD_H
#include "core/image/heights.h"
#include "gdl/landscape/noise.h"

// Both ends are included.
typedef struct {
    double low, high;
} GdlSpan;

typedef enum {
    GDL_FIELD_ZERO,
    GDL_FIELD_NOISE,
    GDL_FIELD_Y,
    GDL_FIELD_COLUMN, // Its one term, a height field, inside a volume field.
    // These fold their terms from the first to the last.
    GDL_FIELD_SUM,
    GDL_FIELD_PRODUCT,
    GDL_FIELD_MIN,
    GDL_FIELD_MAX,
    GDL_FIELD_LENGTH, // Of the vector of its two terms.
    // These reshape their one term.
    GDL_FIELD_RIDGE,
    GDL_FIELD_CURVE,
    GDL_FIELD_IMAGE, // A height field with no terms. Its noise has only an origin and a frequency.
} GdlFieldKind;

typedef struct GdlField GdlField;

// weight * field + offset
typedef struct {
    const GdlField *field;
    double weight, offset;
} GdlTerm;

// A curve, from one of its points to the next. The last piece is level.
typedef struct {
    double from, to, slope;
    GdlSpan span;
} GdlCurvePiece;

struct GdlField {
    GdlFieldKind kind;
    const GdlTerm *terms; // In a sum, volume noise comes last, the widest first.
    int term_count;
    const GdlCurvePiece *pieces;
    int piece_count;
    GdlNoise noise;
    const CoreHeights *image;

    // The rest follows from the above.
    int index;
    int depth;
    GdlSpan span; // Holds its value everywhere.
    bool has_volume_noise;
    bool has_terrain; // It holds a Column or Y.
    double rise;      // Roughly how it changes with y, noise aside. 0 unless it holds a Y.
    int cache_slot;   // For a height field whose columns readers keep. Otherwise -1.
    int use_count;    // As a term of other fields.
};

// Storage for each noise of a very long list would crowd the processor's caches, so one that has no
// other user is evaluated in passing.
static inline bool gdl_is_passing(const GdlField *field, const GdlField *operand) {
    enum { LONG_LIST = 32 };
    return field->term_count > LONG_LIST && operand->kind == GDL_FIELD_NOISE &&
           operand->use_count == 1;
}

static inline double gdl_fold(GdlFieldKind kind, double a, double b) {
    switch (kind) {
    case GDL_FIELD_PRODUCT:
        return a * b;
    case GDL_FIELD_MIN:
        return core_min_real(a, b);
    case GDL_FIELD_MAX:
        return core_max_real(a, b);
    case GDL_FIELD_LENGTH:
        return sqrt(a * a + b * b);
    default:
        return a + b;
    }
}

static inline double gdl_piece_at(GdlCurvePiece piece, double value) {
    double result = piece.to + (value - piece.from) * piece.slope;
    return core_min_real(core_max_real(result, piece.span.low), piece.span.high);
}

// In an image field's pixels.
static inline double gdl_image_place(const GdlField *field, int axis, double at) {
    return (at - field->noise.origin.at[axis]) * field->noise.frequency.at[axis];
}

static inline double gdl_image_at(const GdlField *field, double x, double z) {
    return core_heights_at(field->image, gdl_image_place(field, 0, x),
                           gdl_image_place(field, 2, z));
}

// -1 before the first.
static inline int gdl_piece_of(const GdlField *curve, double value) {
    int piece = curve->piece_count - 1;
    while (piece >= 0 && value < curve->pieces[piece].from) piece--;
    return piece;
}

static inline double gdl_curve_at(const GdlField *curve, double value) {
    int piece = gdl_piece_of(curve, value);
    return piece < 0 ? curve->pieces[0].to : gdl_piece_at(curve->pieces[piece], value);
}

// Spans go through the same operations as values, in the same order. Rounding is monotonic, so
// they hold the values as computed, with no margin.

static inline GdlSpan gdl_span_between(double a, double b) {
    return (GdlSpan){core_min_real(a, b), core_max_real(a, b)};
}
static inline GdlSpan gdl_span_join(GdlSpan a, GdlSpan b) {
    return (GdlSpan){core_min_real(a.low, b.low), core_max_real(a.high, b.high)};
}
static inline bool gdl_span_holds(GdlSpan span, double value) {
    return (value >= span.low) & (value <= span.high);
}
static inline bool gdl_span_meets(GdlSpan a, GdlSpan b) {
    return (a.low <= b.high) & (b.low <= a.high);
}
static inline bool gdl_span_covers(GdlSpan outer, GdlSpan inner) {
    return (outer.low <= inner.low) & (inner.high <= outer.high);
}
static inline GdlSpan gdl_span_of_term(GdlTerm term, GdlSpan field) {
    return gdl_span_between(term.weight * field.low + term.offset,
                            term.weight * field.high + term.offset);
}
static inline GdlSpan gdl_span_magnitude(GdlSpan span) {
    return (GdlSpan){core_max_real(core_max_real(span.low, -span.high), 0),
                     core_max_real(-span.low, span.high)};
}

static inline GdlSpan gdl_span_fold(GdlFieldKind kind, GdlSpan a, GdlSpan b) {
    if (kind == GDL_FIELD_PRODUCT)
        return gdl_span_join(gdl_span_between(a.low * b.low, a.low * b.high),
                             gdl_span_between(a.high * b.low, a.high * b.high));
    if (kind == GDL_FIELD_LENGTH) {
        a = gdl_span_magnitude(a);
        b = gdl_span_magnitude(b);
    }
    return (GdlSpan){gdl_fold(kind, a.low, b.low), gdl_fold(kind, a.high, b.high)};
}

static inline GdlSpan gdl_span_ridge(GdlSpan span) {
    GdlSpan magnitude = gdl_span_magnitude(span);
    return (GdlSpan){-magnitude.high, -magnitude.low};
}
#endif
