#include "formats/common/model.h"

#include "core/cells/cell_walk.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void format_model_destroy(FormatModel *model) {
    if (!model) return;
    free(model->views);
    FormatDamage *damage = model->damage;
    model->type->destroy(model);
    format_damage_destroy(damage);
}

CoreSource format_model_source(const FormatModel *model) { return model->type->source(model); }

void format_model_tell(const FormatModel *model) {
    if (!model) return;
    if (model->lazy) model->lazy->tell(model);
    format_damage_tell(model->damage);
}

CoreBox format_model_box(const FormatModel *model) {
    return model->lazy ? model->lazy->measure(model) : format_model_source(model).extent;
}

uint64_t format_model_cell_count(const FormatModel *model) {
    return model->type->cell_count(model);
}

bool format_model_to_grid(const FormatModel *model, CoreGrid *grid, CoreError *error) {
    CoreSource source = format_model_source(model);
    // Created in place first: the sides of a box that is too large may not fit an int32_t.
    if (!core_grid_create(grid, source.extent, error)) return false;
    if (!core_walk_cells(source, source.extent,
                         (CoreCellVisitor){NULL, core_grid_take_part, grid})) {
        core_grid_free(grid);
        return core_fail_out_of_memory(error);
    }
    grid->box = (CoreBox){0};
    for (int axis = 0; axis < 3; axis++)
        grid->box.high.at[axis] = source.extent.high.at[axis] - source.extent.low.at[axis];
    return true;
}

static bool show_frames(FormatModel *model, int32_t first, int32_t last, CorePalette *palette,
                        CoreError *error) {
    assert(palette == format_model_source(model).palette);
    return model->last_frame == 0 || model->type->show_frames(model, first, last, palette, error);
}

bool format_model_show_frame(FormatModel *model, int32_t frame, CorePalette *palette,
                             CoreError *error) {
    return show_frames(model, frame, frame, palette, error);
}

bool format_model_show_sweep(FormatModel *model, CorePalette *palette, CoreError *error) {
    return show_frames(model, 0, model->last_frame, palette, error);
}

bool format_model_hash_frame(const FormatModel *model, int32_t frame, uint64_t *hash,
                             CoreError *error) {
    *hash = 0;
    return model->last_frame == 0 || model->type->hash_frame(model, frame, hash, error);
}
