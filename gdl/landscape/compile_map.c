#include "gdl/landscape/compiler.h"

static GdlTerm compile_noise(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    CoreVec3 size = map->vector;
    if (size.x == 0 || size.z == 0 || (map->is_volume && size.y == 0) || map->number == 0)
        return gdl_build_constant(compiler, 0);
    GdlField draft = {.kind = GDL_FIELD_NOISE,
                      .noise = gdl_noise(map->is_volume, size, offset, compiler->landscape->seed)};
    return gdl_build_scaled(compiler, gdl_build_field(compiler, draft), map->number);
}

static GdlTerm compile_image(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    // A pixel's height is that of the middle of its cells.
    const double spacing = map->vector.x, middle = (spacing - 1) / 2;
    GdlField draft = {.kind = GDL_FIELD_IMAGE,
                      .noise = {.origin = core_vec3_add(offset, core_vec3(middle, 0, middle)),
                                .frequency = core_vec3(1 / spacing, 0, 1 / spacing)},
                      .image = map->image};
    return gdl_build_scaled(compiler, gdl_build_field(compiler, draft), map->number);
}

static GdlTerm compile_list(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    int count = map->operand_count;
    GdlTerm *terms = gdl_compiler_allocate(compiler, (size_t)count, sizeof *terms);
    if (!terms) return gdl_build_constant(compiler, 0);
    for (int i = 0; i < count; i++) terms[i] = gdl_compile_map(compiler, map->operands[i], offset);
    if (map->kind == GDL_MAP_ADD) return gdl_build_sum(compiler, terms, count);
    if (map->kind == GDL_MAP_MULTIPLY) return gdl_build_product(compiler, terms, count);
    GdlFieldKind kind = map->kind == GDL_MAP_MIN   ? GDL_FIELD_MIN
                        : map->kind == GDL_MAP_MAX ? GDL_FIELD_MAX
                                                   : GDL_FIELD_RIDGE;
    return gdl_build_field(compiler, (GdlField){.kind = kind, .terms = terms, .term_count = count});
}

static GdlTerm compile_curve(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    GdlTerm operand = gdl_compile_map(compiler, map->operands[0], offset);
    int count = map->point_count;
    gdl_compiler_count(compiler, count);
    GdlCurvePiece *pieces = gdl_compiler_allocate(compiler, (size_t)count, sizeof *pieces);
    for (int i = 0; i < count && !compiler->failed; i++) {
        GdlCurvePoint start = map->points[i], end = map->points[core_min(i + 1, count - 1)];
        double slope = i + 1 < count ? (end.to - start.to) / (end.from - start.from) : 0;
        pieces[i] =
            (GdlCurvePiece){start.from, start.to, slope, gdl_span_between(start.to, end.to)};
        if (!(fabs(start.from) <= GDL_MAX_MAP_VALUE && fabs(slope) <= GDL_MAX_MAP_VALUE) &&
            gdl_compiler_fails(compiler))
            core_fail(compiler->error, "this curve's points or slopes pass the limit of %g",
                      GDL_MAX_MAP_VALUE);
    }
    if (compiler->failed) return operand;
    return gdl_build_field(compiler, (GdlField){.kind = GDL_FIELD_CURVE,
                                                .terms = &operand,
                                                .term_count = 1,
                                                .pieces = pieces,
                                                .piece_count = count});
}

static GdlTerm compile_offset(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    GdlTerm moved = gdl_compile_map(compiler, map->operands[0], core_vec3_add(offset, map->vector));
    if (map->is_volume) return moved;
    GdlTerm terms[] = {moved, gdl_build_constant(compiler, map->vector.y)};
    return gdl_build_sum(compiler, terms, 2);
}

static GdlTerm compile_column(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    GdlTerm height = gdl_compile_map(compiler, map->operands[0], offset);
    if (height.field == compiler->zero) return height;
    gdl_cache_columns(compiler, height.field);
    GdlTerm plain = {height.field, 1, 0};
    GdlField draft = {.kind = GDL_FIELD_COLUMN, .terms = &plain, .term_count = 1};
    height.field = gdl_build_field(compiler, draft).field;
    return height;
}

static GdlTerm compile_depth(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    GdlTerm column = compile_column(compiler, map, offset);
    const GdlField *y = gdl_build_field(compiler, (GdlField){.kind = GDL_FIELD_Y}).field;
    GdlTerm terms[] = {column, {y, -1, offset.y}};
    return gdl_build_sum(compiler, terms, 2);
}

static GdlTerm compile_slope(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    GdlTerm here = gdl_compile_map(compiler, map->operands[0], offset), rises[2];
    for (int i = 0; i < 2; i++) {
        CoreVec3 next = core_vec3_subtract(offset, core_vec3(i == 0, 0, i == 1));
        GdlTerm terms[] = {gdl_compile_map(compiler, map->operands[0], next),
                           gdl_build_scaled(compiler, here, -1)};
        rises[i] = gdl_build_sum(compiler, terms, 2);
    }
    return gdl_build_field(compiler,
                           (GdlField){.kind = GDL_FIELD_LENGTH, .terms = rises, .term_count = 2});
}

static GdlTerm compile_form(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    switch (map->kind) {
    case GDL_MAP_CONSTANT:
        return gdl_build_constant(compiler, map->number);
    case GDL_MAP_NOISE:
        return compile_noise(compiler, map, offset);
    case GDL_MAP_IMAGE:
        return compile_image(compiler, map, offset);
    case GDL_MAP_CURVE:
        return compile_curve(compiler, map, offset);
    case GDL_MAP_OFFSET:
        return compile_offset(compiler, map, offset);
    case GDL_MAP_DEPTH:
        return compile_depth(compiler, map, offset);
    case GDL_MAP_COLUMN:
        return compile_column(compiler, map, offset);
    case GDL_MAP_SLOPE:
        return compile_slope(compiler, map, offset);
    default:
        return compile_list(compiler, map, offset);
    }
}

GdlTerm gdl_compile_map(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    if (compiler->failed) return gdl_build_constant(compiler, 0);
    while (map->kind == GDL_MAP_REFERENCE) map = map->operands[0];
    if (!map->is_volume) offset.y = 0;
    GdlPlace outer = compiler->place;
    compiler->place = map->place;
    GdlCompiled *compiled = gdl_compiler_recall(compiler, map, offset);
    if (gdl_compiler_check_depth(compiler, ++compiler->depth) && !compiled->term.field)
        compiled->term = compile_form(compiler, map, offset);
    compiler->depth--;
    if (compiler->failed) return gdl_build_constant(compiler, 0);
    compiler->place = outer;
    return compiled->term;
}
