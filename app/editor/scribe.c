#include "app/editor/scribe.h"

#include "game/input.h"

#include <stdio.h>

enum { MATERIAL_BYTES = CORE_MAX_NAME_BYTES + 2, WORDS_BYTES = 96 };

static void write_line(AppEditStep *step, const char *words, const CoreMaterialId *id) {
    char material[MATERIAL_BYTES] = "", line[GAME_INPUT_LINE_BYTES];
    CorePoseText pose = {""};
    if (id) {
        const CoreMaterial *found = core_palette_get(svo_edits_source(step->edits).palette, *id);
        pose = core_pose_text(found->pose);
        if (*id == CORE_AIR || found->name[0])
            (void)snprintf(material, sizeof material, " %s", *id == CORE_AIR ? "air" : found->name);
        else
            (void)snprintf(material, sizeof material, " #%06x", found->color);
    }
    (void)snprintf(line, sizeof line, "%s%s%s%s", step->has_written ? "and " : "", words, material,
                   pose.text);
    step->scribe.write(step->scribe.context, line);
    step->has_written = true;
}

// With no material, it reverts.
static void write_box(AppEditStep *step, CoreBox box, const CoreMaterialId *material) {
    char words[WORDS_BYTES];
    (void)snprintf(words, sizeof words, "%s %d %d %d %d %d %d", material ? "box" : "revert",
                   box.low.x, box.low.y, box.low.z, box.high.x - 1, box.high.y - 1, box.high.z - 1);
    write_line(step, words, material);
}

static void write_stamp_row(AppEditStep *step, const SvoEdit *stamp, void *reader, int y, int z) {
    const CoreSource *model = &stamp->model;
    CoreCell low = model->extent.low, to = stamp->cell;
    for (int start = low.x, end = start; start < model->extent.high.x; start = end) {
        CoreMaterialId material = model->type->cell(reader, core_cell(start, y, z));
        while (end < model->extent.high.x &&
               model->type->cell(reader, core_cell(end, y, z)) == material)
            end++;
        CoreBox run =
            core_box_cube(core_cell(to.x + start - low.x, to.y + y - low.y, to.z + z - low.z), 0);
        run.high.x = run.low.x + end - start;
        if (material != CORE_AIR) write_box(step, run, &material);
    }
}

static bool write_stamp(AppEditStep *step, const SvoEdit *stamp, CoreError *error) {
    const CoreSource *model = &stamp->model;
    void *reader = model->type->open_reader(model->self);
    if (!reader) return core_fail_out_of_memory(error);
    for (int y = model->extent.low.y; y < model->extent.high.y; y++)
        for (int z = model->extent.low.z; z < model->extent.high.z; z++)
            write_stamp_row(step, stamp, reader, y, z);
    model->type->close_reader(reader);
    return true;
}

bool app_edit_step_apply(AppEditStep *step, const SvoEdit *edit, CoreError *error) {
    if (!svo_edits_apply(step->edits, edit, error)) return false;
    if (!step->scribe.write) return true;
    if (edit->kind == SVO_EDIT_STAMP) return write_stamp(step, edit, error);
    if (edit->kind == SVO_EDIT_SPHERE) {
        char words[WORDS_BYTES];
        (void)snprintf(words, sizeof words, "sphere %d %d %d %.17g", edit->cell.x, edit->cell.y,
                       edit->cell.z, edit->radius);
        write_line(step, words, &edit->material);
    } else {
        write_box(step, edit->box, edit->kind == SVO_EDIT_BOX ? &edit->material : NULL);
    }
    return true;
}

bool app_edit_step_undo(AppEditStep *step, CoreError *error) {
    if (!svo_edits_undo(step->edits, error)) return false;
    if (step->scribe.write) step->scribe.write(step->scribe.context, "undo");
    return true;
}

bool app_edit_step_redo(AppEditStep *step, CoreError *error) {
    if (!svo_edits_redo(step->edits, error)) return false;
    if (step->scribe.write) step->scribe.write(step->scribe.context, "redo");
    return true;
}
