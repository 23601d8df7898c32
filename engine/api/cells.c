// Materials, and reading and editing cells.
#include "core/base/text.h"
#include "core/cells/cell_walk.h"
#include "core/cells/grid.h"
#include "core/cells/optics.h"
#include "engine/api/world.h"
#include "engine/scene/blocks.h"
#include "engine/scene/import_options.h"
#include "engine/scene/models.h"
#include "engine/viewpoints/public.h"
#include "svo/edits/shapes.h"

_Static_assert((int)VXK_AIR == (int)CORE_AIR && sizeof(VxkMaterialId) == sizeof(CoreMaterialId),
               "the caller's array is a grid");

#define MOST_CELLS 0x1p40 // Of an array. More is no array that anyone has.
enum { FEW_CELLS = 32, LEAST_CELLS_TO_SHARE = 8 * CORE_BLOCK_CELLS, SLABS_A_THREAD = 2 };

static bool can_edit(const VxkWorld *world, CoreError *error) {
    return engine_check_world(world, error) &&
           ENGINE_REQUIRE(engine_scene_is_editable(world->scene), error,
                          "the world was opened read only");
}

static bool has_material(const VxkWorld *world, unsigned id, CoreError *error) {
    return ENGINE_REQUIRE(id == VXK_AIR || id < engine_scene_palette(world->scene)->count, error,
                          "the world has no material %u", id);
}

static bool check_share(const char *name, float value, float most, CoreError *error) {
    return ENGINE_REQUIRE(value >= 0 && value <= most, error, "%s must be from 0 to %g", name,
                          (double)most);
}

static bool is_name(const char *name) {
    char printable[CORE_MAX_NAME_BYTES];
    (void)snprintf(printable, sizeof printable, "%s", name);
    core_make_printable(printable);
    return strcmp(printable, name) == 0;
}

static bool check_material(const VxkMaterial *material, CoreError *error) {
    return ENGINE_GIVEN(material, error) &&
           ENGINE_REQUIRE(!material->name || is_name(material->name), error,
                          "a name is at most %d bytes of UTF-8, with no control code",
                          CORE_MAX_NAME_BYTES - 1) &&
           ENGINE_REQUIRE(material->color <= 0xffffff, error, "a color is 0xRRGGBB") &&
           check_share("transparency", material->transparency, 1, error) &&
           check_share("shine", material->shine, 1, error) &&
           check_share("variation", material->variation, 1, error) &&
           check_share("glow", material->glow, 100, error);
}

static bool read_shape(const VxkMaterial *material, CoreMaterial *own, CorePose *pose,
                       CoreError *error) {
    const char *name = material->shape ? material->shape : "";
    uint32_t kind = 0;
    while (kind < CORE_SHAPE_COUNT && strcmp(name, core_shape_names[kind]) != 0) kind++;
    size_t before_colon = 0;
    CoreError fault = {.message = "it starts with a colon, and ends within its array"};
    const bool has_pose = memchr(material->pose, 0, sizeof material->pose) &&
                          core_pose_parse(material->pose, &before_colon, pose, &fault);
    return ENGINE_REQUIRE(kind < CORE_SHAPE_COUNT, error, "no shape is named '%.40s'", name) &&
           ENGINE_REQUIRE((unsigned)material->thickness <= CORE_FULL_HEIGHT &&
                              core_material_set_shape_code(
                                  own, kind << 16 | (uint32_t)material->thickness << 8),
                          error, "only a layer or a post has a thickness, which is at most %d",
                          CORE_FULL_HEIGHT) &&
           ENGINE_REQUIRE(has_pose && before_colon == 0, error, "pose: %.200s", fault.message);
}

// A save knows a named material by its name, so two of one name would become one.
bool vxk_material_add(VxkWorld *world, const VxkMaterial *material, VxkMaterialId *id,
                      VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!can_edit(world, error) || !check_material(material, error) || !ENGINE_GIVEN(id, error))
        return false;
    CoreMaterial added = {.color = material->color,
                          .transparency = material->transparency,
                          .shine = material->shine,
                          .glow = material->glow,
                          .variation = material->variation,
                          .roughness = material->roughness,
                          .refraction = material->refraction,
                          .density = material->density,
                          .cloud = material->is_cloud,
                          .liquid = material->is_liquid};
    if (!ENGINE_REQUIRE(core_material_optics_are_sound(&added), error,
                        "roughness and density must be from 0 to 1, refraction 0 or from 1 to %d, "
                        "and a cloud transparent and no liquid",
                        CORE_MAX_REFRACTION))
        return false;
    CorePose pose = {0};
    if (!read_shape(material, &added, &pose, error)) return false;
    (void)snprintf(added.name, sizeof added.name, "%s", material->name ? material->name : "");
    CorePalette *palette = engine_scene_growable_palette(world->scene);
    CoreMaterialId namesake = core_palette_find_named(palette, added.name);
    return ENGINE_REQUIRE(
               !namesake || core_materials_look_alike(&added, core_palette_get(palette, namesake)),
               error, "another material is named '%s'", added.name) &&
           ENGINE_REQUIRE(namesake || added.shape.kind != CORE_SHAPE_MODEL, error,
                          "only a game can define a shape that is a model") &&
           core_palette_add(palette, &added, id, error) &&
           core_palette_pose(palette, *id, pose, id, error);
}

bool vxk_material_get(const VxkWorld *world, VxkMaterialId id, VxkMaterial *material,
                      VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!ENGINE_GIVEN(world, error) || !ENGINE_GIVEN(material, error) ||
        !has_material(world, id, error))
        return false;
    const CoreMaterial *own = core_palette_get(engine_scene_palette(world->scene), id);
    *material = (VxkMaterial){own->name[0] ? own->name : NULL,
                              own->color,
                              own->transparency,
                              own->shine,
                              own->variation,
                              own->glow,
                              own->liquid,
                              own->cloud,
                              own->roughness,
                              own->refraction,
                              own->density,
                              .shape = own->shape.kind ? core_shape_names[own->shape.kind] : NULL,
                              .thickness = own->shape.thickness};
    (void)snprintf(material->pose, sizeof material->pose, "%s", core_pose_text(own->pose).text);
    return true;
}

bool vxk_material_find(const VxkWorld *world, const char *name, VxkMaterialId *id,
                       VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!ENGINE_GIVEN(world, error) || !ENGINE_GIVEN(name, error) || !ENGINE_GIVEN(id, error))
        return false;
    size_t length = 0;
    CoreMaterialId found = CORE_AIR;
    if (engine_scene_is_editable(world->scene) &&
        !engine_scene_find_block(world->scene, name, &length, &found, error))
        return false;
    if (length && !name[length]) {
        *id = found;
        return true;
    }
    found = core_palette_find_named(engine_scene_palette(world->scene), name);
    if (found) *id = found;
    return ENGINE_REQUIRE(found, error, "no material is named '%.127s'", name);
}

static bool check_array(VxkBox box, const VxkMaterialId *cells, size_t *count, CoreError *error) {
    if (!engine_check_box(box, error)) return false;
    double volume = core_box_volume(engine_box_from(box));
    if (!ENGINE_REQUIRE(volume <= MOST_CELLS, error, "the box holds too many cells for an array"))
        return false;
    *count = (size_t)volume;
    return *count == 0 || ENGINE_GIVEN(cells, error);
}

// In upright slabs of whole blocks, since a landscape works out a column's height once for all of
// its blocks. Slabs across z share no rows of the array. False when out of memory.
static bool read_slabs(CoreSource source, CoreGrid *grid, int threads) {
    const CoreBox blocks = core_box_align(grid->box, CORE_BLOCK_LEVEL);
    const int64_t wide = ((int64_t)blocks.high.x - blocks.low.x) / CORE_BLOCK_SIDE,
                  deep = ((int64_t)blocks.high.z - blocks.low.z) / CORE_BLOCK_SIDE,
                  wanted = threads > 1 ? (int64_t)threads * SLABS_A_THREAD : 1;
    const int axis = deep >= wanted || deep >= wide ? 2 : 0;
    const int64_t length = axis ? deep : wide, slabs = length < wanted ? length : wanted;
    bool is_read = true;
    const CoreCell low = grid->box.low, high = grid->box.high;
    const size_t layer = (size_t)((int64_t)high.x - low.x) * (size_t)((int64_t)high.z - low.z);
#pragma omp parallel num_threads(threads) if (slabs > 1) reduction(&& : is_read)
    {
#pragma omp for
        for (int32_t y = low.y; y < high.y; y++) // The walk passes over air.
            memset(&grid->cells[(size_t)((int64_t)y - low.y) * layer], 0,
                   layer * sizeof *grid->cells);
#pragma omp for schedule(dynamic) nowait
        for (int64_t i = 0; i < slabs; i++) {
            CoreBox slab = blocks;
            slab.low.at[axis] =
                (int32_t)(blocks.low.at[axis] + length * i / slabs * CORE_BLOCK_SIDE);
            slab.high.at[axis] =
                (int32_t)(blocks.low.at[axis] + length * (i + 1) / slabs * CORE_BLOCK_SIDE);
            is_read = is_read && core_walk_cells(source, core_box_intersect(slab, grid->box),
                                                 (CoreCellVisitor){.visit = core_grid_take_part,
                                                                   .context = grid});
        }
    }
    return is_read;
}

// One by one, with a reader that is kept, since a block or a fresh reader would cost far more.
static bool read_few(VxkWorld *world, CoreSource source, const CoreGrid *grid) {
    if (!world->cell_reader) {
        world->reader_type = source.type;
        world->cell_reader = source.type->open_reader(source.self);
        if (!world->cell_reader) return false;
    }
    CoreMaterialId *next = grid->cells;
    CoreCell cell;
    for (cell.y = grid->box.low.y; cell.y < grid->box.high.y; cell.y++)
        for (cell.z = grid->box.low.z; cell.z < grid->box.high.z; cell.z++)
            for (cell.x = grid->box.low.x; cell.x < grid->box.high.x; cell.x++)
                *next++ = core_box_contains(source.extent, cell)
                              ? source.type->cell(world->cell_reader, cell)
                              : CORE_AIR;
    return true;
}

bool vxk_cells_read(VxkWorld *world, VxkBox box, VxkMaterialId *cells, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    size_t count = 0;
    if (!engine_check_world(world, error) || !check_array(box, cells, &count, error)) return false;
    if (count == 0) return true;
    if (!engine_scene_settle_liquids(world->scene, error)) return false;
    CoreGrid grid = {engine_box_from(box), cells};
    int threads = count < LEAST_CELLS_TO_SHARE
                      ? 1
                      : render_thread_count(engine_scene_tuning(world->scene).threads);
    const CoreSource source = engine_scene_source(world->scene);
    if (!(count <= FEW_CELLS ? read_few(world, source, &grid) : read_slabs(source, &grid, threads)))
        return core_fail_out_of_memory(error);
    return engine_scene_check(world->scene, error);
}

// As one step to undo. An edit that cannot even be measured is the caller's mistake.
static bool apply(VxkWorld *world, const SvoEdit *edit, CoreError *error) {
    if (!svo_edit_measure(edit, engine_scene_palette(world->scene), &(CoreBox){0}, error)) {
        error->status = VXK_BAD_ARGUMENT;
        return false;
    }
    SvoEdits *edits = engine_scene_edits(world->scene);
    svo_edits_begin_step(edits);
    bool is_applied = svo_edits_apply(edits, edit, error);
    svo_edits_end_step(edits);
    return is_applied;
}

bool vxk_cells_write(VxkWorld *world, VxkBox box, const VxkMaterialId *cells, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    size_t count = 0;
    if (!can_edit(world, error) || !check_array(box, cells, &count, error)) return false;
    if (count == 0) return true;
    if (memcmp(cells, cells + 1, (count - 1) * sizeof *cells) == 0)
        return vxk_fill_box(world, box, cells[0], error);
    CoreGrid grid = {engine_box_from(box), (CoreMaterialId *)cells}; // It is only read.
    const SvoEdit edit = {SVO_EDIT_STAMP, .cell = grid.box.low,
                          .model = core_grid_source(&grid, engine_scene_palette(world->scene)),
                          .clears = true};
    return apply(world, &edit,
                 error); // It checks each id on its way, and takes all back for a bad one.
}

static bool edit_box(VxkWorld *world, VxkBox box, SvoEdit edit, CoreError *error) {
    if (!can_edit(world, error) || !engine_check_box(box, error) ||
        !has_material(world, edit.material, error))
        return false;
    edit.box = engine_box_from(box);
    return core_box_is_empty(edit.box) || apply(world, &edit, error);
}

bool vxk_fill_box(VxkWorld *world, VxkBox box, VxkMaterialId material, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    return edit_box(world, box, (SvoEdit){SVO_EDIT_BOX, .material = material}, error);
}

bool vxk_revert(VxkWorld *world, VxkBox box, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    return edit_box(world, box, (SvoEdit){.kind = SVO_EDIT_REVERT}, error);
}

bool vxk_fill_sphere(VxkWorld *world, VxkCell centre, double radius, VxkMaterialId material,
                     VxkError *error) {
    ENGINE_NEED_ERROR(error);
    SvoEdit edit = {SVO_EDIT_SPHERE, .cell = engine_cell_from(centre), radius, material};
    return can_edit(world, error) && has_material(world, material, error) &&
           apply(world, &edit, error);
}

bool vxk_import(VxkWorld *world, const char *path, VxkCell corner, VxkError *error) {
    return vxk_import_as(world, path, NULL, corner, error);
}

bool vxk_import_as(VxkWorld *world, const char *path, const VxkImportDef *def, VxkCell corner,
                   VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!can_edit(world, error) || !ENGINE_GIVEN(path, error) ||
        (def && !engine_check_import_def(def, error)))
        return false;
    FormatModel *model = engine_scene_read_stamp(world->scene, path, def, error);
    if (!model) return false;
    SvoEdit edit = {SVO_EDIT_STAMP, .cell = engine_cell_from(corner),
                    .model = format_model_source(model)};
    bool is_applied = apply(world, &edit, error);
    format_model_destroy(model);
    return is_applied;
}

bool vxk_undo(VxkWorld *world, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!can_edit(world, error)) return false;
    SvoEdits *edits = engine_scene_edits(world->scene);
    return ENGINE_REQUIRE(svo_edits_undoable(edits), error, "there is nothing to undo") &&
           svo_edits_undo(edits, error);
}

bool vxk_redo(VxkWorld *world, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!can_edit(world, error)) return false;
    SvoEdits *edits = engine_scene_edits(world->scene);
    return ENGINE_REQUIRE(svo_edits_redoable(edits), error, "there is nothing to redo") &&
           svo_edits_redo(edits, error);
}
