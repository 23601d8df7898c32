#include "gdl/landscape/compiler.h"

#include <stdlib.h>

static const GdlLandStep *compile_land(GdlCompiler *compiler, const GdlLand *land, CoreVec3 offset);

static bool model_glows(const CoreGrid *model, const CorePalette *palette) {
    const size_t count = palette->has_glow ? (size_t)core_box_volume(model->box) : 0;
    for (size_t i = 0; i < count; i++)
        if (core_palette_get(palette, model->cells[i])->glow > 0) return true;
    return false;
}

static unsigned glow_through(const GdlLandStep *step, int branch) {
    const unsigned glow = step->branches[branch]->glow,
                   rest = glow & ~(unsigned)GDL_GLOWS_THROUGHOUT;
    if (glow == rest) return glow;
    if (step->kind == GDL_STEP_VOLUME) return rest | GDL_GLOWS_IN_VEINS;
    const bool is_shape = step->kind == GDL_STEP_BOX || step->kind == GDL_STEP_SPHERE;
    return is_shape && branch == 0 ? rest | GDL_GLOWS_IN_SHAPES : glow;
}

static uint8_t glow_of(const GdlLandStep *step, const CorePalette *palette) {
    if (step->material)
        return core_palette_get(palette, step->material)->glow > 0 ? GDL_GLOWS_THROUGHOUT : 0;
    bool has_shapes = step->imported || (step->model && model_glows(step->model, palette));
    for (int i = 0; step->scatter && i < step->scatter->thing_count; i++)
        has_shapes |= step->scatter->things[i]->step->glow != 0;
    unsigned glow = has_shapes ? GDL_GLOWS_IN_SHAPES : 0;
    if (step->imported && step->imported->source.has_veins) glow |= GDL_GLOWS_IN_VEINS;
    for (int i = 0; i < step->branch_count; i++) glow |= glow_through(step, i);
    return (uint8_t)glow;
}

static const GdlLandStep *add_step(GdlCompiler *compiler, GdlLandStep draft) {
    if (compiler->failed) return compiler->air;
    bool branches_differ = false;
    draft.is_air = !draft.material && !draft.model && !draft.imported && !draft.scatter;
    draft.may_be_air = !draft.material && draft.branch_count == 0;
    draft.glow = glow_of(&draft, compiler->landscape->palette);
    draft.size = 1;
    draft.index = compiler->landscape->steps.count;
    for (int i = 0; i < draft.branch_count; i++) {
        const GdlLandStep *branch = draft.branches[i];
        branches_differ |= branch != draft.branches[0];
        draft.is_air &= branch->is_air;
        draft.may_be_air |= branch->may_be_air;
        draft.depth = core_max(draft.depth, branch->depth + 1);
        draft.size = core_min(draft.size + branch->size, GDL_MAX_LANDSCAPE_FORMS + 1);
    }
    if (draft.branch_count > 0 && !branches_differ) return draft.branches[0];
    if (draft.size > GDL_MAX_LANDSCAPE_FORMS && gdl_compiler_fails(compiler))
        core_fail(compiler->error,
                  "this landscape has more than %d forms once its references are written out",
                  GDL_MAX_LANDSCAPE_FORMS);
    gdl_compiler_check_depth(compiler, draft.depth);
    draft.branches = gdl_compiler_copy(compiler, draft.branches, (size_t)draft.branch_count,
                                       sizeof(GdlLandStep *));
    GdlLandStep *step = gdl_compiler_copy(compiler, &draft, 1, sizeof draft);
    return gdl_compiler_list(compiler, &compiler->landscape->steps, step) ? step : compiler->air;
}

static const GdlLandStep *add_choice(GdlCompiler *compiler, GdlLandStep draft,
                                     const GdlLandStep *first, const GdlLandStep *second) {
    const GdlLandStep *branches[] = {first, second};
    draft.branches = branches;
    draft.branch_count = 2;
    return add_step(compiler, draft);
}

static const GdlLandStep *add_height(GdlCompiler *compiler, GdlTerm height,
                                     const GdlLandStep *below, const GdlLandStep *above) {
    height = gdl_build_plain_sum(compiler, height);
    gdl_cache_columns(compiler, height.field);
    GdlLandStep draft = {.kind = GDL_STEP_HEIGHT, .field = height.field, .offset = height.offset};
    return add_choice(compiler, draft, below, above);
}

static const GdlLandStep *add_over(GdlCompiler *compiler, const GdlLandStep *top,
                                   const GdlLandStep *bottom) {
    if (bottom == compiler->air) return top;
    return add_choice(compiler, (GdlLandStep){.kind = GDL_STEP_OVER}, top, bottom);
}

static GdlTerm compile_height(GdlCompiler *compiler, const GdlMap *map, CoreVec3 offset) {
    GdlTerm height = gdl_compile_map(compiler, map, offset);
    height.offset += offset.y;
    return height;
}

static const GdlLandStep *compile_ranges(GdlCompiler *compiler, const GdlLand *land,
                                         const GdlLandStep **branches, CoreVec3 offset) {
    GdlTerm map = gdl_build_plain_sum(compiler, gdl_compile_map(compiler, land->map, offset));
    GdlSpan *ranges = gdl_compiler_allocate(compiler, (size_t)land->range_count, sizeof *ranges);
    if (!ranges) return compiler->air;
    int count = 0;
    const GdlLandStep *otherwise = branches[land->range_count];
    for (int i = 0; i < land->range_count; i++) {
        GdlSpan range = {land->ranges[i].low - map.offset, land->ranges[i].high - map.offset};
        if (gdl_span_covers(range, map.field->span)) {
            otherwise = branches[i];
            break;
        }
        if (!(range.low <= range.high) || !gdl_span_meets(range, map.field->span)) continue;
        ranges[count] = range;
        branches[count++] = branches[i];
    }
    if (!land->map->is_volume) gdl_cache_columns(compiler, map.field);
    while (count > 0) {
        int first = core_max(count - GDL_MAX_STEP_RANGES, 0);
        branches[count] = otherwise;
        otherwise = add_step(
            compiler, (GdlLandStep){.kind = land->map->is_volume ? GDL_STEP_VOLUME : GDL_STEP_AREA,
                                    .field = map.field,
                                    .ranges = ranges + first,
                                    .branches = branches + first,
                                    .branch_count = count - first + 1});
        count = first;
    }
    return otherwise;
}

// The cells between two corners, both included.
static CoreBox box_between(CoreVec3 a, CoreVec3 b) {
    CoreBox box;
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] = gdl_ceiling(core_min_real(a.at[axis], b.at[axis]));
        box.high.at[axis] = 1 - gdl_ceiling(-core_max_real(a.at[axis], b.at[axis]));
    }
    return box;
}

static CoreVec3 whole_cells(CoreVec3 v) { return core_vec3(floor(v.x), floor(v.y), floor(v.z)); }

static GdlLandStep draft_sphere(CoreVec3 centre, double radius) {
    // The spare cell allows for rounding in the test of each cell.
    CoreVec3 reach = core_vec3(radius + 1, radius + 1, radius + 1);
    return (GdlLandStep){
        .kind = GDL_STEP_SPHERE,
        .position = centre,
        .radius = radius,
        .box = box_between(core_vec3_subtract(centre, reach), core_vec3_add(centre, reach))};
}

static const GdlLandStep *add_model(GdlCompiler *compiler, const CoreGrid *model,
                                    CoreVec3 position) {
    if (core_box_is_empty(model->box)) return compiler->air;
    CoreVec3 corner = whole_cells(position);
    CoreVec3 across = core_vec3_subtract(core_cell_corner(model->box.high), core_vec3(1, 1, 1));
    CoreBox box = box_between(corner, core_vec3_add(corner, across));
    return add_step(compiler, (GdlLandStep){.kind = GDL_STEP_MODEL,
                                            .model = model,
                                            .position = corner,
                                            .box = core_box_intersect(box, core_box_world())});
}

static const GdlLandStep *add_imported(GdlCompiler *compiler, const GdlImported *imported,
                                       CoreVec3 position) {
    const CoreBox own = imported->source.extent;
    if (core_box_is_empty(own)) return compiler->air;
    const CoreVec3 origin =
        core_vec3_subtract(whole_cells(position), core_cell_corner(imported->anchor));
    const CoreCell last = core_cell_subtract(own.high, core_cell(1, 1, 1));
    const CoreBox box = box_between(core_vec3_add(origin, core_cell_corner(own.low)),
                                    core_vec3_add(origin, core_cell_corner(last)));
    compiler->landscape->imported[imported->index] = imported;
    return add_step(compiler, (GdlLandStep){.kind = GDL_STEP_IMPORTED,
                                            .imported = imported,
                                            .position = origin,
                                            .box = core_box_intersect(box, core_box_world())});
}

static const GdlLandStep *add_image(GdlCompiler *compiler, const GdlLand *land, CoreVec3 corner) {
    const CoreVec3 size = core_vec3_scale(core_cell_corner(land->model->box.high), land->number);
    const CoreBox box = box_between(
        core_vec3(corner.x, CORE_WORLD_MIN, corner.z),
        core_vec3(corner.x + ceil(size.x) - 1, CORE_WORLD_MAX, corner.z + ceil(size.z) - 1));
    return add_step(compiler, (GdlLandStep){.kind = GDL_STEP_IMAGE,
                                            .model = land->model,
                                            .position = corner,
                                            .radius = land->number,
                                            .box = core_box_intersect(box, core_box_world())});
}

static GdlThing *compile_thing(GdlCompiler *compiler, const GdlLand *land) {
    GdlList *things = &compiler->landscape->things;
    GdlThing draft = {.step = compile_land(compiler, land, core_vec3(0, 0, 0)),
                      .place = land->place};
    for (int i = 0; i < things->count; i++)
        if (((GdlThing *)things->items[i])->step == draft.step) return things->items[i];
    GdlThing *thing = gdl_compiler_copy(compiler, &draft, 1, sizeof draft);
    gdl_compiler_list(compiler, things, thing);
    return thing;
}

static const GdlLandStep *compile_scatter(GdlCompiler *compiler, const GdlLand *land,
                                          CoreVec3 offset) {
    GdlScatter *scatter = gdl_compiler_allocate(compiler, 1, sizeof *scatter);
    GdlCondition *conditions =
        gdl_compiler_allocate(compiler, (size_t)land->range_count, sizeof *conditions);
    GdlThing **things = gdl_compiler_allocate(compiler, (size_t)land->branch_count, sizeof(void *));
    if (compiler->failed) return compiler->air;
    for (int i = 0; i < land->range_count; i++)
        conditions[i] = (GdlCondition){gdl_compile_map(compiler, land->ranges[i].map, offset),
                                       {land->ranges[i].low, land->ranges[i].high}};
    for (int i = 0; i < land->branch_count; i++)
        things[i] = compile_thing(compiler, land->branches[i]);
    *scatter =
        (GdlScatter){.form = land,
                     .seed = *land->seed,
                     .ground = compile_height(compiler, land->map, offset),
                     .origin_x = (int64_t)offset.x,
                     .origin_z = (int64_t)offset.z,
                     .spacing = (int64_t)core_clamp_real(land->number, 1, GDL_MAX_LAND_OFFSET),
                     .chance = core_clamp_real(land->chance, 0, 1),
                     .conditions = conditions,
                     .condition_count = land->range_count,
                     .things = things,
                     .thing_count = land->branch_count};
    gdl_compiler_list(compiler, &compiler->landscape->scatters, scatter);
    return add_step(compiler, (GdlLandStep){.kind = GDL_STEP_SCATTER, .scatter = scatter});
}

// The forms that choose among branches, all of which lie at the form's own offset.
static const GdlLandStep *compile_choice(GdlCompiler *compiler, const GdlLand *land,
                                         CoreVec3 offset) {
    int count = land->branch_count;
    const GdlLandStep **branches =
        gdl_compiler_allocate(compiler, (size_t)count, sizeof(GdlLandStep *));
    if (!branches) return compiler->air;
    for (int i = 0; i < count; i++) branches[i] = compile_land(compiler, land->branches[i], offset);
    CoreVec3 position = core_vec3_add(land->positions[0], offset);
    switch (land->kind) {
    case GDL_LAND_HEIGHTMAP:
        return add_height(compiler, compile_height(compiler, land->map, offset), branches[0],
                          branches[1]);
    case GDL_LAND_RANGES:
        return compile_ranges(compiler, land, branches, offset);
    case GDL_LAND_BOX: {
        CoreBox box = box_between(position, core_vec3_add(land->positions[1], offset));
        return add_choice(compiler, (GdlLandStep){.kind = GDL_STEP_BOX, .box = box}, branches[0],
                          branches[1]);
    }
    case GDL_LAND_SPHERE:
        return add_choice(compiler, draft_sphere(position, fabs(land->number)), branches[0],
                          branches[1]);
    case GDL_LAND_MODEL:
        return add_over(compiler,
                        land->imported ? add_imported(compiler, land->imported, position)
                                       : add_model(compiler, land->model, position),
                        branches[0]);
    case GDL_LAND_SEA: {
        GdlTerm level = gdl_build_constant(compiler, land->number + offset.y);
        return add_over(compiler, branches[1],
                        add_height(compiler, level, branches[0], compiler->air));
    }
    default:
        return add_step(
            compiler,
            (GdlLandStep){.kind = GDL_STEP_OVER, .branches = branches, .branch_count = count});
    }
}

static const GdlLandStep *compile_form(GdlCompiler *compiler, const GdlLand *land,
                                       CoreVec3 offset) {
    switch (land->kind) {
    case GDL_LAND_MATERIAL:
        if (land->material == CORE_AIR) return compiler->air;
        return add_step(compiler,
                        (GdlLandStep){.kind = GDL_STEP_MATERIAL, .material = land->material});
    case GDL_LAND_SPAWN:
        return add_step(compiler, (GdlLandStep){.kind = GDL_STEP_MATERIAL, .spawn = land});
    case GDL_LAND_OFFSET:
        return compile_land(compiler, land->branches[0],
                            core_vec3_add(offset, whole_cells(land->positions[0])));
    case GDL_LAND_IMAGE:
        return add_image(compiler, land, offset);
    case GDL_LAND_SCATTER:
        return compile_scatter(compiler, land, offset);
    default:
        return compile_choice(compiler, land, offset);
    }
}

static const GdlLandStep *compile_land(GdlCompiler *compiler, const GdlLand *land,
                                       CoreVec3 offset) {
    if (compiler->failed) return compiler->air;
    while (land->kind == GDL_LAND_REFERENCE) land = land->branches[0];
    GdlPlace outer = compiler->place;
    compiler->place = land->place;
    GdlCompiled *compiled = gdl_compiler_recall(compiler, land, offset);
    if (gdl_compiler_check_depth(compiler, ++compiler->depth) && !compiled->step)
        compiled->step = compile_form(compiler, land, offset);
    compiler->depth--;
    if (compiler->failed) return compiler->air;
    compiler->place = outer;
    return compiled->step;
}

bool gdl_compile(GdlLandscape *landscape, const GdlLand *root, GdlPlace *place, CoreError *error) {
    GdlCompiler *compiler = calloc(1, sizeof *compiler);
    if (!compiler) return core_fail_out_of_memory(error);
    compiler->landscape = landscape;
    compiler->error = error;
    compiler->place = root->place;
    compiler->zero = gdl_build_field(compiler, (GdlField){.kind = GDL_FIELD_ZERO}).field;
    compiler->air = add_step(compiler, (GdlLandStep){.kind = GDL_STEP_MATERIAL});
    landscape->root = compile_land(compiler, root, core_vec3(0, 0, 0));
    bool compiled = !compiler->failed;
    *place = compiler->place;
    free((void *)compiler->records.items);
    core_index_free(&compiler->record_index);
    core_index_free(&compiler->field_index);
    free(compiler);
    return compiled;
}
