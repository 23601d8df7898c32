#include "formats/vox/read/vox.h"

#include "formats/common/volume.h"
#include "formats/vox/read/census.h"
#include "formats/vox/read/views.h"

#include <stdlib.h>

enum { MAX_SWEPT_FRAMES = 512 };

typedef struct {
    FormatModel model;
    // Only an animated file keeps these three unasked.
    FormatVoxDocument document;
    uint8_t *bytes;
    char *name;
    FormatVoxLimits limits;
    FormatVolume volume;
    const CorePalette *palette;
} FormatVox;

FormatVoxLimits format_vox_default_limits(void) {
    // At most several seconds, and about a gigabyte.
    return (FormatVoxLimits){.depth = 256, .visits = 1 << 20, .cells = 1 << 29, .blocks = 1 << 18};
}

static bool draw_instance(FormatVolume *volume, const FormatVoxInstance *instance,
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
            leaf = format_volume_touch(volume, cell);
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
        if (!vox->volume.has_index[color]) continue;
        CoreError cause;
        if (!core_palette_add(palette, &materials->of[color], &vox->volume.material_of[color],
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
    format_volume_free(&vox->volume);
    FormatVoxInstances drawn = {0};
    bool is_drawn = draw_frame(vox, first, &drawn, report);
    int64_t span = (int64_t)last - first, steps = affordable_steps(vox, &drawn);
    if (steps > span) steps = span;
    for (int64_t step = 1; is_drawn && step <= steps; step++)
        is_drawn = draw_frame(vox, (int32_t)(first + span * step / steps), &drawn, report);
    free(drawn.at);
    if (is_drawn) format_volume_finish(&vox->volume);
    return is_drawn && add_materials(vox, palette, report);
}

// The document points into the caller's bytes, which do not last.
static bool keep_if_needed(FormatVox *vox, const FormatInput *input, FormatVoxReport *report) {
    vox->model.last_frame = format_vox_document_last_frame(&vox->document);
    if (vox->model.last_frame == 0 && !input->keeps_file) {
        format_vox_document_free(&vox->document);
        vox->document = (FormatVoxDocument){0};
        return true;
    }
    vox->document.bytes = vox->bytes = malloc(input->file.size);
    vox->name = strdup(report->name);
    if (!vox->bytes || !vox->name) return core_fail_out_of_memory(report->error);
    memcpy(vox->bytes, input->file.bytes, input->file.size);
    FormatVoxModel *models = vox->document.models.at;
    for (size_t i = 0; i < vox->document.models.count; i++)
        models[i].cells = vox->bytes + (models[i].cells - input->file.bytes);
    return true;
}

static bool show_animation(FormatModel *model, int32_t first, int32_t last, CorePalette *palette,
                           CoreError *error) {
    FormatVox *vox = (FormatVox *)model;
    return show_frames(vox, first, last, palette,
                       &(FormatVoxReport){.name = vox->name, .error = error});
}

static bool hash_frame(const FormatModel *model, int32_t frame, uint64_t *hash, CoreError *error) {
    const FormatVox *vox = (const FormatVox *)model;
    FormatVoxReport report = {.name = vox->name, .error = error};
    FormatVoxInstances list = {0};
    bool is_listed = format_vox_list_instances(&vox->document, frame, vox->limits, &list, &report);
    *hash = 0;
    for (size_t i = 0; i < list.count; i++)
        *hash = core_mix64(*hash + hash_instance(vox, &list.at[i]));
    free(list.at);
    return is_listed;
}

static void destroy(FormatModel *model) {
    FormatVox *vox = (FormatVox *)model;
    format_volume_free(&vox->volume);
    format_vox_document_free(&vox->document);
    free(vox->bytes);
    free(vox->name);
    free(vox);
}

static CoreSource source_of(const FormatModel *model) {
    const FormatVox *vox = (const FormatVox *)model;
    return format_volume_source(&vox->volume, vox->palette);
}

static uint64_t count_cells(const FormatModel *model) {
    return ((const FormatVox *)model)->volume.cell_count;
}

static const FormatModelType vox_type = {destroy, source_of, count_cells, show_animation,
                                         hash_frame};

FormatModel *format_vox_read_within(const FormatInput *input, FormatVoxLimits limits,
                                    CoreError *error) {
    FormatVox *vox = calloc(1, sizeof *vox);
    if (!vox) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    vox->model.type = &vox_type;
    vox->limits = limits;
    FormatVoxWarnings warnings = {0};
    FormatVoxReport report = {.name = input->name, .error = error, .warnings = &warnings};
    if (!format_vox_document_read(&vox->document, input, &report) ||
        !show_frames(vox, FORMAT_VOX_STILL, FORMAT_VOX_STILL, input->palette, &report) ||
        !(format_vox_read_views(&vox->document, input, &vox->model.views) ||
          core_fail_out_of_memory(error)) ||
        !keep_if_needed(vox, input, &report)) {
        format_model_destroy(&vox->model);
        return NULL;
    }
    for (int i = 0; i < warnings.count; i++) core_warn(input->host, "%s", warnings.of[i].message);
    return &vox->model;
}

FormatModel *format_vox_read(const FormatInput *input, CoreError *error) {
    return format_vox_read_within(input, format_vox_default_limits(), error);
}

const FormatVoxDocument *format_vox_document(const FormatModel *model) {
    if (model->type != &vox_type) return NULL;
    const FormatVox *vox = (const FormatVox *)model;
    return vox->bytes ? &vox->document : NULL;
}
