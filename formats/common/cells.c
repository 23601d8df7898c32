#include "formats/common/cells.h"

#include "formats/common/volume.h"

#include <stdlib.h>

enum { REMEMBERED_COLORS = 256 };

struct FormatCells {
    FormatModel model;
    FormatVolume volume;
    CorePalette *palette;
    const FormatInput *input; // NULL once finished.
    CoreMaterialId *block;    // The last that was written,
    CoreCell last;            // and a cell in it.
    double planned;
    CoreMaterialId recent[REMEMBERED_COLORS];
};

static void destroy(FormatModel *model) {
    format_volume_free(&((FormatCells *)model)->volume);
    free(model);
}

static CoreSource source_of(const FormatModel *model) {
    const FormatCells *cells = (const FormatCells *)model;
    return format_volume_source(&cells->volume, cells->palette);
}

static uint64_t count_cells(const FormatModel *model) {
    return ((const FormatCells *)model)->volume.cell_count;
}

FormatCells *format_cells_create(const FormatInput *input, CoreError *error) {
    static const FormatModelType type = {destroy, source_of, count_cells, NULL, NULL};
    FormatCells *cells = calloc(1, sizeof *cells);
    if (!cells) {
        format_fail_out_of_memory(input, error);
        return NULL;
    }
    cells->model.type = &type;
    cells->volume.is_wide = true;
    cells->palette = input->palette;
    cells->input = input;
    return cells;
}

bool format_cells_plan(FormatCells *cells, double count, CoreError *error) {
    int limit = FORMAT_MOST_CELLS >> cells->input->limit_shift;
    cells->planned += count;
    return cells->planned <= limit ||
           core_fail(error, "%s: has more than %d cells, which is the limit", cells->input->name,
                     limit);
}

static inline bool is_in_last_block(const FormatCells *cells, CoreCell cell) {
    const CoreCell last = cells->last;
    return cells->block &&
           ((cell.x ^ last.x) | (cell.y ^ last.y) | (cell.z ^ last.z)) >> CORE_BLOCK_LEVEL == 0;
}

CoreMaterialId *format_cells_block(FormatCells *cells, CoreCell cell, CoreError *error) {
    if (is_in_last_block(cells, cell)) return cells->block;
    cells->last = cell;
    cells->block = format_volume_touch(&cells->volume, cell);
    int limit = FORMAT_MOST_BLOCKS >> cells->input->limit_shift;
    if (!cells->block) {
        format_fail_out_of_memory(cells->input, error);
    } else if (cells->volume.block_count > (size_t)limit) {
        cells->block = NULL;
        core_fail(error, "%s: its cells lie in more than %d blocks of 16x16x16, which is the limit",
                  cells->input->name, limit);
    }
    return cells->block;
}

static bool is_in_world(int64_t at) { return at >= CORE_WORLD_MIN && at <= CORE_WORLD_MAX; }

bool format_cells_set(FormatCells *cells, int64_t x, int64_t y, int64_t z, CoreMaterialId material,
                      CoreError *error) {
    if (!is_in_world(x) || !is_in_world(y) || !is_in_world(z))
        return core_fail(error, "%s: a cell lies outside the world, which runs from %d to %d",
                         cells->input->name, CORE_WORLD_MIN, CORE_WORLD_MAX);
    CoreCell cell = core_cell((int32_t)x, (int32_t)y, (int32_t)z);
    CoreMaterialId *block =
        is_in_last_block(cells, cell) ? cells->block : format_cells_block(cells, cell, error);
    if (block) block[core_block_index_of(cell)] = material;
    return block != NULL;
}

bool format_cells_material(FormatCells *cells, const CoreMaterial *material, CoreMaterialId *id,
                           CoreError *error) {
    return core_palette_add(cells->palette, material, id, error) ||
           core_blame(error, "%s", cells->input->name);
}

bool format_cells_color(FormatCells *cells, uint32_t color, CoreMaterialId *id, CoreError *error) {
    CoreMaterialId *recent = &cells->recent[core_mix64(color) % REMEMBERED_COLORS];
    if ((!*recent || cells->palette->materials[*recent].color != color) &&
        !format_cells_material(cells, &(CoreMaterial){.color = color}, recent, error))
        return false;
    *id = *recent;
    return true;
}

FormatModel *format_cells_finish(FormatCells *cells, bool is_whole) {
    if (!cells) return NULL;
    if (!is_whole) {
        format_model_destroy(&cells->model);
        return NULL;
    }
    format_volume_finish(&cells->volume);
    cells->input = NULL;
    return &cells->model;
}
