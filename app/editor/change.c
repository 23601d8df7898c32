#include "app/editor/change.h"

#include "core/cells/placing.h"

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

// Shaped treads rise the way that the flight does, on cubes of the same voxel.
static bool build_stairs(const AppChange *stairs, CorePalette *palette, AppEditStep *step,
                         CoreError *error) {
    CoreMaterialId tread = stairs->material, bulk = tread;
    if (core_geometry_of(palette, tread)) {
        const CorePlacing from_below = {core_cell_corner(stairs->direction), core_cell(0, 1, 0), 0};
        const CorePose pose = core_pose_as_built(palette->materials[tread].shape, from_below);
        bulk = palette->variants[tread].cube;
        if (!core_palette_pose(palette, tread, pose, &tread, error)) return false;
    }
    for (int stair = 0; stair < stairs->amount; stair++) {
        CoreBox box = app_change_stair(stairs, stair);
        if (!fill(step, box, bulk, error)) return false;
        box.low.y = box.high.y - 1;
        if (tread != bulk && !fill(step, box, tread, error)) return false;
    }
    return true;
}

static bool turn(const AppChange *change, const AppSite *site, AppEditStep *step,
                 CoreError *error) {
    const CoreMaterialId id = game_terrain_material(site->terrain, change->cell);
    const CoreMaterial *material = core_palette_get(site->palette, id);
    const bool is_turn = change->kind == APP_CHANGE_TURN;
    const CorePose pose =
        (is_turn ? core_pose_next_turn : core_pose_next_tilt)(material->shape, material->pose);
    const bool has_faces = id != CORE_AIR && core_texture_of(&site->palette->textures, id);
    if (core_pose_number(pose) == core_pose_number(material->pose) ||
        !(has_faces || core_geometry_of(site->palette, id)))
        return core_fail(error, "that cell looks the same when it is %s",
                         is_turn ? "turned" : "flipped");
    CoreMaterialId turned = id;
    return core_palette_pose(site->palette, id, pose, &turned, error) &&
           fill(step, change->box, turned, error);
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
        return build_stairs(change, site->palette, step, error);
    case APP_CHANGE_TURN:
    case APP_CHANGE_TILT:
        return turn(change, site, step, error);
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
