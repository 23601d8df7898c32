#include "formats/vox/vox.h"

#include "formats/vox/census.h"
#include "formats/vox/volume.h"

#include <stdlib.h>

enum { MAX_SWEPT_FRAMES = 512 };

struct FormatVox {
    // Only an animated file keeps these three unasked.
    FormatVoxDocument document;
    uint8_t *bytes;
    char *name;
    FormatVoxLimits limits;
    FormatVoxWarnings warnings;
    int32_t last_frame;
    FormatVoxVolume volume;
    CoreMaterialId material_of_color[FORMAT_VOX_COLORS];
    const CorePalette *palette;
};

FormatVoxLimits format_vox_default_limits(void) {
    // At most several seconds, and about a gigabyte.
    return (FormatVoxLimits){.depth = 256, .visits = 1 << 20, .cells = 1 << 29, .blocks = 1 << 18};
}

static bool draw_instance(FormatVoxVolume *volume, const FormatVoxInstance *instance,
                          uint32_t max_blocks, FormatVoxReport *report) {
    // Files list cells in rows, so most fall in the same leaf as the one before.
    uint8_t *leaf = NULL;
    CoreCell leaf_corner = core_cell(0, 0, 0);
    for (size_t i = 0; i < instance->model->count; i++) {
        const uint8_t *record = instance->model->cells + 4 * i;
        CoreCell cell;
        if (record[3] == 0) continue;
        if (!format_vox_place_cell(&instance->to_world, record, &cell))
            return format_vox_fail(report, instance->offset,
                                   "a model is placed outside the world, which runs from %d to %d",
                                   CORE_WORLD_MIN, CORE_WORLD_MAX);
        CoreCell corner = core_cell_align(cell, CORE_BLOCK_LEVEL);
        if (!leaf || !core_cell_equal(corner, leaf_corner)) {
            leaf_corner = corner;
            leaf = format_vox_volume_touch(volume, cell);
            if (!leaf) return core_fail_out_of_memory(report->error);
            if (volume->block_count > max_blocks)
                return format_vox_fail_blocks(report, instance, max_blocks);
        }
        leaf[core_block_index_of(cell)] = record[3];
    }
    return true;
}

static uint64_t hash_instance(const FormatVox *vox, const FormatVoxInstance *instance) {
    const FormatVoxTransform *to_world = &instance->to_world;
    uint64_t hash = (uint64_t)(instance->model - vox->document.models.at);
    for (int row = 0; row < 3; row++) {
        hash = core_mix64(hash) + (uint64_t)((to_world->axis[row] + 1) * to_world->sign[row]);
        hash = core_mix64(hash) + (uint64_t)to_world->shift[row];
    }
    return hash;
}

// Passes over the instances that `drawn` has in the same place, and then replaces that list.
static bool draw_frame(FormatVox *vox, int32_t frame, FormatVoxInstances *drawn,
                       FormatVoxReport *report) {
    FormatVoxInstances list = {0};
    bool is_drawn = format_vox_list_instances(&vox->document, frame, vox->limits, &list, report) &&
                    format_vox_check_blocks(&vox->document, &list, vox->limits.blocks, report);
    const FormatVoxInstance *instances = list.at, *before = drawn->at;
    for (size_t i = 0; is_drawn && i < list.count; i++)
        if (i >= drawn->count ||
            hash_instance(vox, &instances[i]) != hash_instance(vox, &before[i]))
            is_drawn = draw_instance(&vox->volume, &instances[i], vox->limits.blocks, report);
    free(drawn->at);
    *drawn = list;
    return is_drawn;
}

static bool add_materials(FormatVox *vox, CorePalette *palette, FormatVoxReport *report) {
    const FormatVoxMaterials *materials = &vox->document.materials;
    vox->palette = palette;
    for (int color = 1; color < FORMAT_VOX_COLORS; color++) {
        if (!vox->volume.cells_of_color[color]) continue;
        CoreError cause;
        if (!core_palette_add(palette, &materials->of[color], &vox->material_of_color[color],
                              &cause))
            return core_fail_as(report->error, cause.status, "%s: %s", report->name, cause.message);
        if (color > materials->last_listed)
            format_vox_warn(
                report, materials->list_offset,
                "the palette has %d colours, so index %d takes MagicaVoxel's default one",
                materials->last_listed, color);
    }
    return true;
}

// As many steps from frame to frame as the limit on cells allows, for frames like this one.
static int64_t affordable_steps(const FormatVox *vox, const FormatVoxInstances *frame) {
    uint64_t cells = 1;
    for (size_t i = 0; i < frame->count; i++) cells += frame->at[i].model->count + CORE_BLOCK_CELLS;
    uint64_t steps = vox->limits.cells / cells + 1;
    return steps < MAX_SWEPT_FRAMES ? (int64_t)steps : MAX_SWEPT_FRAMES;
}

static bool show_frames(FormatVox *vox, int32_t first, int32_t last, CorePalette *palette,
                        FormatVoxReport *report) {
    format_vox_volume_free(&vox->volume);
    FormatVoxInstances drawn = {0};
    bool is_drawn = draw_frame(vox, first, &drawn, report);
    int64_t span = (int64_t)last - first, steps = affordable_steps(vox, &drawn);
    if (steps > span) steps = span;
    for (int64_t step = 1; is_drawn && step <= steps; step++)
        is_drawn = draw_frame(vox, (int32_t)(first + span * step / steps), &drawn, report);
    free(drawn.at);
    if (is_drawn) format_vox_volume_finish(&vox->volume);
    return is_drawn && add_materials(vox, palette, report);
}

// The document points into the caller's bytes, which do not last.
static bool keep_if_needed(FormatVox *vox, const FormatVoxOptions *options,
                           FormatVoxReport *report) {
    vox->last_frame = format_vox_document_last_frame(&vox->document);
    if (vox->last_frame == 0 && !options->keeps_document) {
        format_vox_document_free(&vox->document);
        vox->document = (FormatVoxDocument){0};
        return true;
    }
    vox->document.bytes = vox->bytes = malloc(options->size);
    vox->name = strdup(report->name);
    if (!vox->bytes || !vox->name) return core_fail_out_of_memory(report->error);
    memcpy(vox->bytes, options->bytes, options->size);
    FormatVoxModel *models = vox->document.models.at;
    for (size_t i = 0; i < vox->document.models.count; i++)
        models[i].cells = vox->bytes + (models[i].cells - options->bytes);
    return true;
}

FormatVox *format_vox_read_with(const FormatVoxOptions *options, CorePalette *palette,
                                CoreError *error) {
    FormatVox *vox = calloc(1, sizeof *vox);
    if (!vox) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    vox->limits = options->limits;
    FormatVoxReport report = {.name = options->name, .error = error, .warnings = &vox->warnings};
    if (format_vox_document_read(&vox->document, options, &report) &&
        show_frames(vox, FORMAT_VOX_STILL, FORMAT_VOX_STILL, palette, &report) &&
        keep_if_needed(vox, options, &report))
        return vox;
    format_vox_destroy(vox);
    return NULL;
}

FormatVox *format_vox_read(const uint8_t *bytes, size_t size, const char *name,
                           CorePalette *palette, CoreError *error) {
    FormatVoxOptions options = {bytes, size, name, .limits = format_vox_default_limits()};
    return format_vox_read_with(&options, palette, error);
}

const char *format_vox_warning(const FormatVox *vox, int index) {
    return index < vox->warnings.count ? vox->warnings.of[index].message : NULL;
}

const FormatVoxDocument *format_vox_document(const FormatVox *vox) {
    return vox->bytes ? &vox->document : NULL;
}

int32_t format_vox_last_frame(const FormatVox *vox) { return vox->last_frame; }

bool format_vox_show_frame(FormatVox *vox, int32_t frame, CorePalette *palette, CoreError *error) {
    FormatVoxReport report = {.name = vox->name, .error = error};
    return vox->last_frame == 0 || show_frames(vox, frame, frame, palette, &report);
}

bool format_vox_show_sweep(FormatVox *vox, CorePalette *palette, CoreError *error) {
    FormatVoxReport report = {.name = vox->name, .error = error};
    return vox->last_frame == 0 || show_frames(vox, 0, vox->last_frame, palette, &report);
}

bool format_vox_hash_frame(const FormatVox *vox, int32_t frame, uint64_t *hash, CoreError *error) {
    FormatVoxReport report = {.name = vox->name, .error = error};
    FormatVoxInstances list = {0};
    bool is_listed = format_vox_list_instances(&vox->document, frame, vox->limits, &list, &report);
    *hash = 0;
    for (size_t i = 0; i < list.count; i++)
        *hash = core_mix64(*hash + hash_instance(vox, &list.at[i]));
    free(list.at);
    return is_listed;
}

void format_vox_destroy(FormatVox *vox) {
    if (!vox) return;
    format_vox_volume_free(&vox->volume);
    format_vox_document_free(&vox->document);
    free(vox->bytes);
    free(vox->name);
    free(vox);
}

// The scene needs no scratch space, so it is its own reader.
static void *share_vox(const void *self) { return (void *)self; }
static void keep_vox(void *reader) { (void)reader; }

static CoreMaterialId read_cell(void *reader, CoreCell cell) {
    const FormatVox *vox = reader;
    const FormatVoxCube *leaf = format_vox_volume_find(&vox->volume, cell, CORE_BLOCK_LEVEL);
    return leaf ? vox->material_of_color[leaf->cells[core_block_index_of(cell)]] : CORE_AIR;
}

static void read_block(void *reader, CoreCell origin, int detail, CoreBlock *block) {
    const FormatVox *vox = reader;
    uint8_t colors[CORE_BLOCK_CELLS];
    format_vox_volume_block(&vox->volume, origin, detail, colors);
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) block->cells[i] = vox->material_of_color[colors[i]];
}

static CoreBound read_bound(void *reader, CoreCell origin, int level, int coarsest) {
    const FormatVox *vox = reader;
    const FormatVoxCube *cube = format_vox_volume_find(&vox->volume, origin, level);
    if (!cube) return (CoreBound){.box = {origin, origin}};
    if (cube->fill) return (CoreBound){cube->box, vox->material_of_color[cube->fill]};
    return (CoreBound){.box = core_box_align(cube->box, coarsest)};
}

CoreSource format_vox_source(const FormatVox *vox) {
    static const CoreSourceType type = {share_vox, keep_vox, read_cell, read_block, read_bound};
    CoreSource source = {.type = &type, .self = vox, .palette = vox->palette};
    if (vox->volume.root) source.extent = vox->volume.root->box;
    return source;
}

uint64_t format_vox_cell_count(const FormatVox *vox) {
    uint64_t count = 0;
    for (int color = 1; color < FORMAT_VOX_COLORS; color++)
        count += vox->volume.cells_of_color[color];
    return count;
}

// The cell `low` of the world becomes the grid's (0, 0, 0).
static void copy_leaf(const FormatVox *vox, const FormatVoxCube *leaf, CoreCell low,
                      CoreGrid *grid) {
    CoreBox box = leaf->box;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                uint8_t color = leaf->cells[core_block_index_of(core_cell(x, y, z))];
                size_t index = core_grid_index(grid, core_cell(x - low.x, y - low.y, z - low.z));
                grid->cells[index] = vox->material_of_color[color];
            }
}

static void copy_cube(const FormatVox *vox, const FormatVoxCube *cube, int level, CoreGrid *grid) {
    if (!cube) return;
    if (level == CORE_BLOCK_LEVEL) copy_leaf(vox, cube, vox->volume.root->box.low, grid);
    for (int child = 0; child < 8; child++) copy_cube(vox, cube->children[child], level - 1, grid);
}

bool format_vox_to_grid(const FormatVox *vox, CoreGrid *grid, CoreError *error) {
    CoreBox extent = format_vox_source(vox).extent, box = {0};
    // Created in place first: the sides of a box that is too large may not fit an int32_t.
    if (!core_grid_create(grid, extent, error)) return false;
    for (int axis = 0; axis < 3; axis++)
        box.high.at[axis] = extent.high.at[axis] - extent.low.at[axis];
    grid->box = box;
    copy_cube(vox, vox->volume.root, CORE_WORLD_LEVEL, grid);
    return true;
}
