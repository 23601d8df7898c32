// Takes cells out of a draft's models, changes them, and adds them.
#include "core/base/list.h"
#include "formats/vox/read/vox.h"
#include "formats/vox/revise/draft.h"
#include "formats/vox/write/cells.h"

bool format_draft_list_models(FormatDraft *draft) {
    for (size_t i = 0; i < draft->document->models.count; i++) {
        const FormatVoxModel *original = &draft->document->models.at[i];
        const int32_t *size = original->size;
        FormatDraftModel model = {original, core_cell(size[0], size[1], size[2]),
                                  .count = original->count};
        if (!CORE_APPEND(draft->models, model)) return core_fail_out_of_memory(draft->error);
    }
    return true;
}

// Gives it its original's first `count` cells as its own.
static bool take_cells(FormatDraft *draft, FormatDraftModel *model, size_t count) {
    model->is_copy = true;
    model->count = count;
    if (!CORE_RESERVE(model->cells, model->capacity, count + 1))
        return core_fail_out_of_memory(draft->error);
    memcpy(model->cells, model->original->cells, 4 * count);
    draft->cells_copied += count;
    return true;
}

// Points the link at a copy of its model, with the first `count` cells.
static bool copy_model(FormatDraft *draft, int link, size_t count) {
    int original = draft->links.at[link].target, copy = draft->models.count;
    FormatDraftModel model = draft->models.at[original];
    if (!CORE_APPEND(draft->models, model)) return core_fail_out_of_memory(draft->error);
    draft->links.at[link].target = draft->models.at[original].next_copy = copy;
    draft->is_changed = true;
    return take_cells(draft, &draft->models.at[copy], count);
}

static FormatDraftModel *model_of(const FormatDraft *draft, int link) {
    return &draft->models.at[draft->links.at[link].target];
}

static bool append_cell(FormatDraft *draft, FormatDraftModel *model, const uint8_t *place,
                        uint8_t index) {
    if (!CORE_RESERVE(model->cells, model->capacity, model->count + 1))
        return core_fail_out_of_memory(draft->error);
    memcpy(model->cells[model->count], place, 3);
    model->cells[model->count++][3] = index;
    return format_check_vox_cells(draft->job, ++draft->cells_copied, draft->error);
}

// 0 for a cell that goes.
static uint8_t revised_index(const FormatDraft *draft, const FormatVoxTransform *to_world,
                             const uint8_t *record, bool has_edits) {
    CoreCell cell;
    if (!record[3] || !format_vox_place_cell(to_world, record, &cell) ||
        !core_box_contains(draft->job->box, cell))
        return 0;
    if (!has_edits) return record[3];
    CoreMaterialId after = draft->job->source.type->cell(draft->after_reader, cell);
    if (after == draft->before.type->cell(draft->before_reader, cell)) return record[3];
    return draft->indices.of_material[after];
}

static bool revise_cells(FormatDraft *draft, int link, const FormatVoxTransform *to_world,
                         bool has_edits) {
    const FormatVoxModel *original = model_of(draft, link)->original;
    draft->cells_read += original->count;
    if (draft->cells_read > 2 * format_vox_default_limits().cells)
        return core_fail(draft->error, "the frames have too many cells to cut to a box");
    for (size_t i = 0; i < original->count; i++) {
        const uint8_t *record = original->cells + 4 * i;
        uint8_t index = revised_index(draft, to_world, record, has_edits);
        if (!model_of(draft, link)->is_copy) {
            if (index == record[3]) continue;
            if (!copy_model(draft, link, i)) return false;
        }
        if (index && !append_cell(draft, model_of(draft, link), record, index)) return false;
    }
    return format_export_proceed(draft->job, (FormatStretch){0.4, 0}, 0, draft->error);
}

// Empty if it reaches out of the world.
static CoreBox placed_box(const FormatVoxTransform *to_world, const int32_t *size) {
    uint8_t first[3] = {0}, last[3];
    for (int axis = 0; axis < 3; axis++) {
        if (size[axis] == 0) return (CoreBox){0};
        last[axis] = (uint8_t)(core_min(size[axis], FORMAT_TILE_SIDE) - 1);
    }
    CoreCell a, b;
    if (!format_vox_place_cell(to_world, first, &a) || !format_vox_place_cell(to_world, last, &b))
        return (CoreBox){0};
    return core_box_join(core_box_cube(a, 0), core_box_cube(b, 0));
}

bool format_draft_revise_model(FormatDraft *draft, int link, const FormatVoxTransform *transform,
                               bool is_in_still, bool moves) {
    if (draft->links.at[link].target == FORMAT_VOX_NO_ID) return true;
    const FormatVoxModel *original = model_of(draft, link)->original;
    FormatVoxTransform to_world = format_vox_place_model(original, transform);
    bool has_edits = is_in_still && draft->after_reader;
    FormatDraftPart part = {link, to_world, placed_box(&to_world, original->size)};
    if (has_edits && !moves && !CORE_APPEND(draft->parts, part))
        return core_fail_out_of_memory(draft->error);
    CoreBox reach = placed_box(&to_world, original->reach);
    double inside = core_box_volume(core_box_intersect(reach, draft->job->box));
    if (original->count && !core_box_is_empty(reach)) {
        if (inside == 0) return copy_model(draft, link, 0);
        if (inside == core_box_volume(reach) && !has_edits) return true;
    }
    return revise_cells(draft, link, &to_world, has_edits);
}

bool format_draft_add_cell(FormatDraft *draft, const FormatDraftPart *part, CoreCell cell,
                           uint8_t index) {
    const FormatDraftModel *model = model_of(draft, part->link);
    if (!model->is_copy && !copy_model(draft, part->link, model->count)) return false;
    const FormatVoxTransform *to_world = &part->to_world;
    uint8_t place[3];
    for (int row = 0; row < 3; row++)
        place[to_world->axis[row]] =
            (uint8_t)((cell.at[row] - to_world->shift[row]) * to_world->sign[row]);
    return append_cell(draft, model_of(draft, part->link), place, index);
}

// Other tools drop the cells outside a model's size. So it grows about its centre, if it can.
static bool fit_size(FormatDraft *draft, FormatDraftModel *model) {
    for (int axis = 0; axis < 3; axis++) {
        int32_t size = model->size.at[axis], reach = core_max(model->original->reach[axis], 1);
        if (reach <= size) continue;
        int32_t margin = core_max(reach - size / 2 * 2 - 1, 0);
        if (reach + margin > FORMAT_TILE_SIDE) continue;
        if (!model->is_copy && !take_cells(draft, model, model->count)) return false;
        model->size.at[axis] = reach + margin;
        for (size_t i = 0; i < model->count; i++) model->cells[i][axis] += (uint8_t)margin;
    }
    return true;
}

// Copies follow their original, which goes if they have replaced it. A model that the file only
// kept in store stays.
bool format_draft_finish_models(FormatDraft *draft) {
    FormatDraftModel *models = draft->models.at;
    for (int first = 0; first < (int)draft->document->models.count; first++) {
        models[first].is_used |= !models[first].next_copy;
        int i = first;
        do {
            if (!models[i].is_used) continue;
            models[i].id = draft->model_count++;
            if (!fit_size(draft, &models[i])) return false;
        } while ((i = models[i].next_copy));
    }
    return true;
}
