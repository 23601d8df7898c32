// Makes fields in one normal form, so that equal maps meet.
#include "gdl/landscape/compiler.h"

#include <stdlib.h>

enum { MAX_FLAT_TERMS = 32 }; // Flattening repeats terms, so it has to stop somewhere.

static bool same_field(const GdlField *a, const GdlField *b) {
    if (a->kind != b->kind || a->term_count != b->term_count || a->piece_count != b->piece_count ||
        a->image != b->image)
        return false;
    for (int i = 0; i < a->term_count; i++)
        if (a->terms[i].field != b->terms[i].field || a->terms[i].weight != b->terms[i].weight ||
            a->terms[i].offset != b->terms[i].offset)
            return false;
    for (int i = 0; i < a->piece_count; i++)
        if (a->pieces[i].from != b->pieces[i].from || a->pieces[i].to != b->pieces[i].to)
            return false;
    return a->noise.is_volume == b->noise.is_volume && a->noise.phases[0] == b->noise.phases[0] &&
           core_vec3_equal(a->noise.frequency, b->noise.frequency) &&
           core_vec3_equal(a->noise.origin, b->noise.origin);
}

// Adding 0 makes -0 hash as 0, which it equals.
static uint64_t hash_real(uint64_t hash, double real) {
    uint64_t bits;
    memcpy(&bits, &(double){real + 0.0}, sizeof bits);
    return core_mix64(hash + bits);
}

static uint64_t hash_field(const GdlField *field) {
    uint64_t hash = hash_real(field->kind, field->noise.phases[0]);
    for (int axis = 0; axis < 3; axis++)
        hash = hash_real(hash_real(hash, field->noise.frequency.at[axis]),
                         field->noise.origin.at[axis]);
    for (int i = 0; i < field->term_count; i++) {
        GdlTerm term = field->terms[i];
        hash = hash_real(hash_real(hash + (uint64_t)term.field->index, term.weight), term.offset);
    }
    for (int i = 0; i < field->piece_count; i++)
        hash = hash_real(hash_real(hash, field->pieces[i].from), field->pieces[i].to);
    return hash;
}

static GdlSpan term_span(GdlTerm term) { return gdl_span_of_term(term, term.field->span); }

static void check_span(GdlCompiler *compiler, GdlSpan span) {
    if (!gdl_span_covers((GdlSpan){-GDL_MAX_MAP_VALUE, GDL_MAX_MAP_VALUE}, span) &&
        gdl_compiler_fails(compiler))
        core_fail(compiler->error, "this map's values can pass the limit of %g", GDL_MAX_MAP_VALUE);
}

static GdlTerm checked(GdlCompiler *compiler, GdlTerm term) {
    check_span(compiler, (GdlSpan){term.weight, term.weight});
    check_span(compiler, (GdlSpan){term.offset, term.offset});
    check_span(compiler, term_span(term));
    return compiler->failed ? (GdlTerm){compiler->zero, 1, 0} : term;
}

static GdlSpan span_of_curve(const GdlField *curve, GdlSpan inputs) {
    GdlSpan span =
        gdl_span_between(gdl_curve_at(curve, inputs.low), gdl_curve_at(curve, inputs.high));
    for (int i = 0; i < curve->piece_count; i++)
        if (gdl_span_holds(inputs, curve->pieces[i].from))
            span = gdl_span_join(span, (GdlSpan){curve->pieces[i].to, curve->pieces[i].to});
    return span;
}

static void derive_facts(GdlCompiler *compiler, GdlField *field) {
    double extreme =
        field->kind == GDL_FIELD_Y ? GDL_MAX_LAND_OFFSET : field->kind == GDL_FIELD_NOISE;
    field->span = (GdlSpan){-extreme, extreme};
    if (field->image) field->span = (GdlSpan){field->image->range.low, field->image->range.high};
    field->rise = field->kind == GDL_FIELD_Y;
    field->has_volume_noise = field->noise.is_volume;
    field->has_terrain = field->kind == GDL_FIELD_Y || field->kind == GDL_FIELD_COLUMN;
    for (int i = 0; i < field->term_count; i++) {
        GdlTerm term = field->terms[i];
        field->span =
            i ? gdl_span_fold(field->kind, field->span, term_span(term)) : term_span(term);
        check_span(compiler, field->span);
        field->depth = core_max(field->depth, term.field->depth + 1);
        field->has_volume_noise |= term.field->has_volume_noise;
        field->has_terrain |= term.field->has_terrain;
        double rise = term.weight * term.field->rise;
        if (field->kind == GDL_FIELD_SUM)
            field->rise += rise;
        else if (fabs(rise) > fabs(field->rise))
            field->rise = rise;
    }
    if (field->kind == GDL_FIELD_RIDGE) field->span = gdl_span_ridge(field->span);
    if (field->kind == GDL_FIELD_CURVE) field->span = span_of_curve(field, field->span);
    check_span(compiler, field->span);
    gdl_compiler_check_depth(compiler, field->depth);
}

GdlTerm gdl_build_constant(GdlCompiler *compiler, double value) {
    return checked(compiler, (GdlTerm){compiler->zero, 1, value});
}

GdlTerm gdl_build_field(GdlCompiler *compiler, GdlField draft) {
    GdlList *fields = &compiler->landscape->fields;
    const uint64_t hash = hash_field(&draft);
    CORE_EACH_CANDIDATE (entry, &compiler->field_index, hash)
        if (same_field(fields->items[entry], &draft)) return (GdlTerm){fields->items[entry], 1, 0};

    derive_facts(compiler, &draft);
    if (compiler->zero && draft.span.low == draft.span.high)
        return gdl_build_constant(compiler, draft.span.low);
    if (fields->count > GDL_MAX_DISTINCT_MAPS && gdl_compiler_fails(compiler))
        core_fail(compiler->error,
                  "the landscape has more than %d different maps, counting each at every offset "
                  "it is used",
                  GDL_MAX_DISTINCT_MAPS);
    draft.index = fields->count;
    draft.cache_slot = -1;
    draft.terms =
        gdl_compiler_copy(compiler, draft.terms, (size_t)draft.term_count, sizeof *draft.terms);
    draft.pieces =
        gdl_compiler_copy(compiler, draft.pieces, (size_t)draft.piece_count, sizeof *draft.pieces);
    GdlField *field = gdl_compiler_copy(compiler, &draft, 1, sizeof draft);
    if (!gdl_compiler_index(compiler, fields, &compiler->field_index, hash, field))
        return (GdlTerm){compiler->zero, 1, 0};
    for (int i = 0; i < field->term_count; i++)
        ((GdlField *)fields->items[field->terms[i].field->index])->use_count++;
    return (GdlTerm){field, 1, 0};
}

// Cheap terms go first, and then wide ones, so that the rest can often be left out.
static bool goes_before(GdlTerm a, GdlTerm b) {
    if (a.field->has_volume_noise != b.field->has_volume_noise) return b.field->has_volume_noise;
    GdlSpan first = term_span(a), second = term_span(b);
    return first.high - first.low > second.high - second.low;
}

static int merge_term(GdlCompiler *compiler, GdlTerm *terms, int count, const GdlField *field,
                      double weight) {
    int *at = &compiler->places_in_sum[field->index];
    if (*at >= count || terms[*at].field != field) {
        *at = count++;
        terms[*at] = (GdlTerm){field, 0, 0};
    }
    terms[*at].weight += weight;
    return count;
}

// Terms that tie keep their order, which decides how the sum rounds.
static void insert_term(GdlTerm *terms, int count, GdlTerm term) {
    int low = 0, high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (goes_before(term, terms[middle]))
            high = middle;
        else
            low = middle + 1;
    }
    memmove(terms + low + 1, terms + low, (size_t)(count - low) * sizeof *terms);
    terms[low] = term;
}

// Height sums stay whole, so that their columns are shared.
static bool is_flattened(const GdlField *field, int count) {
    return field->kind == GDL_FIELD_SUM && (field->has_terrain || field->has_volume_noise) &&
           count + field->term_count <= MAX_FLAT_TERMS;
}

static GdlTerm merge_sum(GdlCompiler *compiler, const GdlTerm *terms, int count, GdlTerm *merged) {
    int merged_count = 0;
    double offset = 0;
    for (int i = 0; i < count; i++) {
        const GdlField *field = terms[i].field;
        offset += terms[i].offset;
        if (!is_flattened(field, merged_count))
            merged_count = merge_term(compiler, merged, merged_count, field, terms[i].weight);
        else
            for (int j = 0; j < field->term_count; j++)
                merged_count = merge_term(compiler, merged, merged_count, field->terms[j].field,
                                          terms[i].weight * field->terms[j].weight);
    }
    int kept = 0;
    for (int i = 0; i < merged_count; i++) {
        GdlTerm term = checked(compiler, merged[i]);
        if (term.field == compiler->zero || term.weight == 0) continue;
        insert_term(merged, kept++, term);
    }
    if (kept == 0) return gdl_build_constant(compiler, offset);
    GdlField draft = {.kind = GDL_FIELD_SUM, .terms = merged, .term_count = kept};
    GdlTerm sum = kept == 1 ? merged[0] : gdl_build_field(compiler, draft);
    sum.offset += offset;
    return checked(compiler, sum);
}

GdlTerm gdl_build_sum(GdlCompiler *compiler, const GdlTerm *terms, int count) {
    GdlTerm *merged = calloc((size_t)count + MAX_FLAT_TERMS, sizeof *merged);
    if (!merged && gdl_compiler_fails(compiler)) core_fail_out_of_memory(compiler->error);
    GdlTerm sum = merged && !compiler->failed ? merge_sum(compiler, terms, count, merged)
                                              : gdl_build_constant(compiler, 0);
    free(merged);
    return sum;
}

GdlTerm gdl_build_scaled(GdlCompiler *compiler, GdlTerm term, double factor) {
    check_span(compiler, (GdlSpan){factor, factor});
    if (factor == 0 || term.field == compiler->zero)
        return gdl_build_constant(compiler, term.offset * factor);
    return checked(compiler, (GdlTerm){term.field, term.weight * factor, term.offset * factor});
}

GdlTerm gdl_build_product(GdlCompiler *compiler, GdlTerm *terms, int count) {
    int kept = 0;
    double factor = 1;
    for (int i = 0; i < count; i++) {
        if (terms[i].field == compiler->zero)
            factor *= terms[i].offset;
        else
            terms[kept++] = terms[i];
    }
    if (kept == 0) return gdl_build_constant(compiler, factor);
    GdlField draft = {.kind = GDL_FIELD_PRODUCT, .terms = terms, .term_count = kept};
    return gdl_build_scaled(compiler, kept == 1 ? terms[0] : gdl_build_field(compiler, draft),
                            factor);
}

GdlTerm gdl_build_plain_sum(GdlCompiler *compiler, GdlTerm term) {
    GdlTerm sum = gdl_build_sum(compiler, &term, 1);
    if (sum.field == compiler->zero || (sum.field->kind == GDL_FIELD_SUM && sum.weight == 1))
        return sum;
    GdlTerm only = {sum.field, sum.weight, 0};
    GdlTerm plain = gdl_build_field(
        compiler, (GdlField){.kind = GDL_FIELD_SUM, .terms = &only, .term_count = 1});
    plain.offset += sum.offset;
    return plain;
}

void gdl_cache_columns(GdlCompiler *compiler, const GdlField *field) {
    GdlField *own = compiler->landscape->fields.items[field->index];
    if (own->cache_slot < 0) own->cache_slot = compiler->landscape->cache_slot_count++;
}
