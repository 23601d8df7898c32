#include "app/editor/change.h"

// A cell's corner sticks out of a ball of whole radius, which leaves a pimple at each pole.
#define SPHERE_PADDING 0.4

CoreBox app_change_stair(const AppChange *stairs, int step) {
    CoreBox box = stairs->box;
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] += step * stairs->direction.at[axis];
        box.high.at[axis] += step * stairs->direction.at[axis];
    }
    if (stairs->material == CORE_AIR)
        box.low.y -= step;
    else
        box.high.y += step;
    return box;
}

bool app_change_fills(const AppChange *brush, CoreCell cell) {
    if (brush->material == CORE_AIR) return false;
    if (brush->kind == APP_CHANGE_BOX) return core_box_contains(brush->box, cell);
    double squares = 0, radius = brush->amount + SPHERE_PADDING;
    for (int axis = 0; axis < 3; axis++) {
        double offset = (double)cell.at[axis] - brush->cell.at[axis];
        squares += offset * offset;
    }
    return brush->kind == APP_CHANGE_SPHERE && squares <= radius * radius;
}

static bool fill(AppEditStep *step, CoreBox box, CoreMaterialId material, CoreError *error) {
    SvoEdit edit = {.kind = SVO_EDIT_BOX, .box = box, .material = material};
    return core_box_is_empty(box) || app_edit_step_apply(step, &edit, error);
}

static bool build_room(const AppChange *room, AppEditStep *step, CoreError *error) {
    CoreBox inside = room->box;
    for (int axis = 0; axis < 3; axis++) {
        inside.low.at[axis]++;
        inside.high.at[axis]--;
    }
    return fill(step, room->box, room->material, error) && fill(step, inside, CORE_AIR, error);
}

static bool build_stairs(const AppChange *stairs, AppEditStep *step, CoreError *error) {
    for (int stair = 0; stair < stairs->amount; stair++)
        if (!fill(step, app_change_stair(stairs, stair), stairs->material, error)) return false;
    return true;
}

static bool push(const AppChange *change, const AppSite *site, AppEditStep *step,
                 CoreError *error) {
    AppPatch *patch = app_patch_find(site->terrain, change->cell, change->direction, error);
    bool is_done = patch && app_patch_push(patch, change->amount, site->terrain, step, error);
    app_patch_destroy(patch);
    return is_done;
}

static bool stamp(const AppChange *change, const AppSite *site, AppEditStep *step,
                  CoreError *error) {
    if (!app_stamps_prepare(site->stamps, change->stamp, change->turns, error)) return false;
    SvoEdit edit = {
        .kind = SVO_EDIT_STAMP,
        .cell = change->cell,
        .model = core_grid_source(&site->stamps->model, svo_edits_source(site->edits).palette)};
    return app_edit_step_apply(step, &edit, error);
}

static bool make(const AppChange *change, const AppSite *site, AppEditStep *step,
                 CoreError *error) {
    SvoEdit sphere = {.kind = SVO_EDIT_SPHERE,
                      .cell = change->cell,
                      .radius = change->amount + SPHERE_PADDING,
                      .material = change->material};
    SvoEdit revert = {.kind = SVO_EDIT_REVERT, .box = change->box};
    switch (change->kind) {
    case APP_CHANGE_SPHERE:
        return app_edit_step_apply(step, &sphere, error);
    case APP_CHANGE_REVERT:
        return app_edit_step_apply(step, &revert, error);
    case APP_CHANGE_ROOM:
        return build_room(change, step, error);
    case APP_CHANGE_STAIRS:
        return build_stairs(change, step, error);
    case APP_CHANGE_PUSH:
        return push(change, site, step, error);
    case APP_CHANGE_STAMP:
        return stamp(change, site, step, error);
    default:
        return fill(step, change->box, change->material, error);
    }
}

bool app_change_apply(const AppChange *change, const AppSite *site, CoreError *error) {
    SvoEdits *edits = site->edits;
    AppEditStep step = {.edits = edits, .scribe = site->scribe};
    if (change->kind == APP_CHANGE_UNDO) return app_edit_step_undo(&step, error);
    if (change->kind == APP_CHANGE_REDO) return app_edit_step_redo(&step, error);
    const CoreChanges *log = svo_edits_source(edits).changes;
    uint64_t before = log->count;
    svo_edits_begin_step(edits);
    bool is_done = make(change, site, &step, error);
    svo_edits_end_step(edits);
    if (!is_done && log->count != before) (void)app_edit_step_undo(&step, &(CoreError){0});
    return is_done;
}
