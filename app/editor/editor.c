#include "app/editor/editor.h"

enum { ANY_MATERIAL = CORE_AIR + 1 };

// What one step works with.
typedef struct {
    AppEditor *editor;
    AppSite site;
    GameRay ray;
    const double *asked;
    AppEditorNews news;
} Step;

static const AppControl presses[APP_TOOL_BUTTONS] = {APP_ACTION_USE, APP_ACTION_USE_OTHER};
static const AppControl holds[APP_TOOL_BUTTONS] = {APP_AXIS_USE, APP_AXIS_USE_OTHER};

static void forget_patch(AppEditor *editor) {
    app_patch_destroy(editor->patch);
    editor->patch = NULL;
    editor->patch_at = UINT64_MAX;
    editor->trouble.message[0] = '\0';
}

void app_editor_cancel(AppEditor *editor) { editor->state = APP_EDITOR_IDLE; }

bool app_editor_is_dragging(const AppEditor *editor) {
    return editor->state == APP_EDITOR_DRAGGING || editor->state == APP_EDITOR_SPANNING;
}

static void take_tool(AppEditor *editor, AppTool tool) {
    editor->tool = tool;
    app_editor_cancel(editor);
    forget_patch(editor);
}

bool app_editor_attach(AppEditor *editor, EngineScene *scene, CoreError *error) {
    for (AppTool tool = 0; !editor->scene && tool < APP_TOOL_COUNT; tool++)
        editor->sizes[tool] = app_tool_info(tool)->first_size;
    editor->scene = scene;
    editor->has_aim = false;
    take_tool(editor, editor->tool);
    return app_bar_fill(&editor->bar, scene, error) &&
           app_stamps_attach(&editor->stamps, scene, error);
}

void app_editor_free(AppEditor *editor) {
    forget_patch(editor);
    app_bar_free(&editor->bar);
    app_stamps_free(&editor->stamps);
}

bool app_editor_take_stamp(AppEditor *editor, const char *path, CoreError *error) {
    int index;
    if (!app_stamps_add(&editor->stamps, path, &index, error)) return false;
    editor->stamp = index;
    editor->turns = 0;
    take_tool(editor, APP_TOOL_STAMP);
    return true;
}

// Where the ray meets a level plane, if it does within its range.
static bool meet_level(const GameRay *ray, double height, double *distance, CoreVec3 *point) {
    if (ray->direction.y == 0) return false;
    *distance = (height - ray->origin.y) / ray->direction.y;
    *point = core_vec3_add(ray->origin, core_vec3_scale(ray->direction, *distance));
    return *distance > 0 && *distance <= ray->range;
}

// A model has no ground, so the plane y = 0 stands in for one.
static bool hit_table(const GameRay *ray, GameHit *hit) {
    if (ray->origin.y <= 0 || !meet_level(ray, 0, &hit->distance, &hit->position)) return false;
    CoreCell cell = game_cell_at(hit->position);
    hit->cell = core_cell(cell.x, -1, cell.z);
    hit->before = core_cell(cell.x, 0, cell.z);
    hit->normal = core_cell(0, 1, 0);
    return true;
}

static void seek_patch(Step *step, const GameHit *previous) {
    AppEditor *editor = step->editor;
    const GameHit *aim = &editor->aim;
    uint64_t now = svo_edits_source(step->site.edits).changes->count;
    bool is_same = core_cell_equal(aim->cell, previous->cell) ||
                   (editor->patch && app_patch_holds(editor->patch, aim->cell));
    if (editor->patch_at == now && is_same && core_cell_equal(aim->normal, previous->normal))
        return;
    forget_patch(editor);
    editor->patch = app_patch_find(step->site.terrain, aim->cell, aim->normal, &editor->trouble);
    editor->patch_at = now;
}

static void take_aim(Step *step) {
    AppEditor *editor = step->editor;
    GameHit previous = editor->aim;
    editor->has_aim =
        game_trace_cells(step->site.terrain, &step->ray, GAME_AIMABLE, &editor->aim) ||
        (engine_scene_is_exhibit(editor->scene) && hit_table(&step->ray, &editor->aim));
    editor->placing = editor->has_aim
                          ? game_placing_of(step->site.terrain, &step->ray, &editor->aim)
                          : (CorePlacing){.gaze = step->ray.direction};
    if (editor->tool == APP_TOOL_PUSH && editor->has_aim) seek_patch(step, &previous);
    if (editor->tool == APP_TOOL_PUSH && !editor->has_aim) forget_patch(editor);
    // A stamp that cannot be read is tried once, not every frame.
    if (editor->tool == APP_TOOL_STAMP && !editor->trouble.message[0])
        (void)app_stamps_prepare(&editor->stamps, editor->stamp, editor->turns, &editor->trouble);
}

CorePose app_editor_pose(const AppEditor *editor) {
    if (editor->has_pose) return editor->pose;
    if (app_editor_is_dragging(editor)) return editor->gesture.pose;
    return core_pose_as_built(editor->bar.materials[editor->bar.chosen].shape, editor->placing);
}

static AppGesture gesture_for(const AppEditor *editor, AppToolButton button) {
    AppGesture gesture = {.tool = editor->tool,
                          .button = button,
                          .start = editor->aim,
                          .pose = app_editor_pose(editor),
                          .size = editor->sizes[editor->tool],
                          .material = ANY_MATERIAL,
                          .stamp = editor->stamp,
                          .turns = editor->turns,
                          .stamp_size = editor->stamps.model.box.high};
    gesture.end = app_gesture_cell(&gesture, &editor->aim);
    return gesture;
}

bool app_editor_plan(const AppEditor *editor, AppToolButton button, AppChange *change) {
    bool is_dragging = app_editor_is_dragging(editor);
    if (!is_dragging && (!editor->has_aim || editor->trouble.message[0] ||
                         !app_tool_info(editor->tool)->verbs[button]))
        return false;
    AppGesture gesture = is_dragging ? editor->gesture : gesture_for(editor, button);
    gesture.size = editor->sizes[editor->tool];
    *change = app_gesture_change(&gesture);
    return true;
}

static void apply(Step *step, const AppChange *change) {
    if (!app_change_apply(change, &step->site, &step->news.refusal)) return;
    step->news.has_changed_world = true;
    (void)engine_scene_settle_liquids(step->editor->scene, &step->news.refusal);
    take_aim(step);
}

static void carry_out(Step *step, AppToolButton button) {
    AppEditor *editor = step->editor;
    AppChange change;
    if (!app_editor_plan(editor, button, &change)) return;
    CoreMaterial material = editor->bar.materials[editor->bar.chosen];
    material.pose = app_editor_pose(editor);
    if (change.material == CORE_AIR ||
        core_palette_add(step->site.palette, &material, &change.material, &step->news.refusal))
        apply(step, &change);
}

// The end slides over the level at which the drag began, unless something stands in the way.
static void follow_drag(Step *step) {
    AppEditor *editor = step->editor;
    AppGesture *gesture = &editor->gesture;
    double distance;
    CoreVec3 point;
    bool meets = meet_level(&step->ray, gesture->start.position.y, &distance, &point);
    if (editor->has_aim && (!meets || editor->aim.distance < distance + 0.5))
        gesture->end = app_gesture_cell(gesture, &editor->aim);
    else if (meets)
        gesture->end = game_cell_at(point);
    // Flying far off in the middle of a drag must not ask for a million stairs.
    for (int axis = 0; axis < 3; axis++) {
        int32_t start = gesture->start.cell.at[axis];
        gesture->end.at[axis] =
            core_clamp(gesture->end.at[axis], start - APP_EDITOR_REACH, start + APP_EDITOR_REACH);
    }
}

static void finish_drag(Step *step) {
    carry_out(step, step->editor->gesture.button);
    app_editor_cancel(step->editor);
}

static void turn_stamp(Step *step) {
    step->editor->turns = (step->editor->turns + 1) % 4;
    take_aim(step);
}

static void press(Step *step, AppToolButton button) {
    AppEditor *editor = step->editor;
    const AppToolInfo *tool = app_tool_info(editor->tool);
    if (app_editor_is_dragging(editor)) {
        if (button == editor->gesture.button) finish_drag(step);
        app_editor_cancel(editor);
    } else if (editor->tool == APP_TOOL_STAMP && button == APP_SECOND_BUTTON) {
        turn_stamp(step);
    } else if (!editor->has_aim) {
        core_fail(&step->news.refusal, "aim at something within %d cells", APP_EDITOR_REACH);
    } else {
        editor->gesture = gesture_for(editor, button);
        if (tool->gesture != APP_DRAGS) carry_out(step, button);
        editor->state = tool->gesture == APP_DRAGS     ? APP_EDITOR_DRAGGING
                        : tool->gesture == APP_REPEATS ? APP_EDITOR_REPEATING
                                                       : APP_EDITOR_IDLE;
        editor->until_repeat = APP_REPEAT_DELAY;
    }
}

// A brush that is held builds on its own work, and so towards the eye.
static bool would_bury_eye(const Step *step, AppToolButton button) {
    AppChange change;
    return app_editor_plan(step->editor, button, &change) &&
           app_change_fills(&change, game_cell_at(step->ray.origin));
}

static void go_on(Step *step, double seconds) {
    AppEditor *editor = step->editor;
    const AppGesture *gesture = &editor->gesture;
    bool is_held = step->asked[holds[gesture->button]] > 0;
    if (editor->state == APP_EDITOR_DRAGGING && !is_held) {
        CoreCell start = app_gesture_cell(gesture, &gesture->start);
        if (start.x == gesture->end.x && start.z == gesture->end.z)
            editor->state = APP_EDITOR_SPANNING;
        else
            finish_drag(step);
        step->news.has_changed_display = true;
    }
    if (editor->state != APP_EDITOR_REPEATING) return;
    editor->until_repeat -= seconds;
    if (!is_held) {
        app_editor_cancel(editor);
    } else if (editor->until_repeat <= 0) {
        editor->until_repeat = APP_REPEAT_PERIOD;
        if (!would_bury_eye(step, gesture->button)) carry_out(step, gesture->button);
    }
}

static int wrap(int value, int count) { return (value % count + count) % count; }

static void choose(AppEditor *editor, const double *asked) {
    if (asked[APP_AXIS_TOOL] != 0)
        take_tool(editor,
                  (AppTool)wrap((int)editor->tool + (int)asked[APP_AXIS_TOOL], APP_TOOL_COUNT));
    int change = (int)asked[APP_AXIS_SIZE], *size = &editor->sizes[editor->tool];
    if (app_tool_info(editor->tool)->size_name)
        *size = core_clamp(*size + change, 1, APP_TOOL_MAX_SIZE);
    if (editor->tool == APP_TOOL_STAMP && change != 0 && editor->stamps.count > 0) {
        editor->stamp = wrap(editor->stamp + change, editor->stamps.count);
        take_tool(editor, APP_TOOL_STAMP);
    }
    if (asked[APP_AXIS_PAGE] != 0 || asked[APP_AXIS_MATERIAL] != 0) editor->has_pose = false;
    app_bar_turn_page(&editor->bar, (int)asked[APP_AXIS_PAGE]);
    app_bar_move(&editor->bar, (int)asked[APP_AXIS_MATERIAL]);
    for (int slot = 0; slot < APP_BAR_SLOTS; slot++) {
        if (asked[APP_ACTION_SLOT + slot] == 0) continue;
        app_bar_choose_slot(&editor->bar, slot);
        editor->has_pose = false;
    }
}

static void pose_material(AppEditor *editor, int times, CorePose (*next)(CoreShape, CorePose)) {
    for (int i = 0; i < times; i++) {
        editor->pose =
            next(editor->bar.materials[editor->bar.chosen].shape, app_editor_pose(editor));
        editor->has_pose = true;
    }
}

// Unlike the tools, this sees water, unless the eye is in it.
static void pick_material(Step *step) {
    GameTerrain *terrain = step->site.terrain;
    GameHit hit = step->editor->aim;
    bool is_hit = game_trace_cells(terrain, &step->ray, GAME_AIMABLE | GAME_LIQUID, &hit);
    if (is_hit && hit.distance == 0 && step->editor->has_aim) hit = step->editor->aim;
    CoreMaterialId id = is_hit ? game_terrain_material(terrain, hit.cell) : CORE_AIR;
    if (id == CORE_AIR) return;
    const CoreMaterial *material = core_palette_get(step->site.palette, id);
    const CoreMaterialId base = core_material_base(step->site.palette, id);
    if (!app_bar_choose(&step->editor->bar, core_palette_get(step->site.palette, base),
                        &step->news.refusal))
        return;
    // A liquid's height is that of its flow.
    step->editor->has_pose = !material->liquid;
    step->editor->pose = material->pose;
}

static void act(Step *step, double seconds) {
    AppEditor *editor = step->editor;
    const double *asked = step->asked;
    if (asked[APP_ACTION_PICK] > 0) pick_material(step);
    pose_material(editor, (int)asked[APP_ACTION_TURN_VOXEL], core_pose_next_turn);
    pose_material(editor, (int)asked[APP_ACTION_TILT_VOXEL], core_pose_next_tilt);
    if (app_editor_is_dragging(editor)) follow_drag(step);
    if (asked[APP_ACTION_USE] == 0 && asked[APP_ACTION_USE_OTHER] == 0) go_on(step, seconds);
    for (AppToolButton button = 0; button < APP_TOOL_BUTTONS; button++)
        for (int i = 0; i < (int)asked[presses[button]]; i++) press(step, button);
    for (int i = 0; i < (int)asked[APP_ACTION_UNDO]; i++)
        apply(step, &(AppChange){.kind = APP_CHANGE_UNDO});
    for (int i = 0; i < (int)asked[APP_ACTION_REDO]; i++)
        apply(step, &(AppChange){.kind = APP_CHANGE_REDO});
}

AppEditorNews app_editor_step(AppEditor *editor, GameTerrain *terrain, const CoreCamera *camera,
                              const AppInput *input, double seconds) {
    Step step = {.editor = editor,
                 .site = {engine_scene_edits(editor->scene), terrain, &editor->stamps,
                          editor->scribe, engine_scene_growable_palette(editor->scene)},
                 .ray = {camera->position, camera->forward, .range = APP_EDITOR_REACH},
                 .asked = input->values};
    // A slow frame can hold both the end of a drag and the move to the next tool.
    bool chooses_last = editor->state == APP_EDITOR_DRAGGING && step.asked[APP_AXIS_TOOL] != 0 &&
                        step.asked[holds[editor->gesture.button]] == 0;
    if (!chooses_last) choose(editor, step.asked);
    take_aim(&step);
    // Before the release that comes with it can finish a drag.
    bool cancels = step.asked[APP_ACTION_CANCEL] > 0 || step.asked[APP_ACTION_ESCAPE] > 0;
    if (cancels) app_editor_cancel(editor);
    act(&step, seconds);
    if (cancels) app_editor_cancel(editor);
    if (chooses_last) {
        choose(editor, step.asked);
        take_aim(&step);
    }
    for (int control = APP_FIRST_EDITING_COUNT; control < APP_CONTROL_COUNT; control++)
        step.news.has_changed_display |= step.asked[control] != 0;
    game_terrain_rest(terrain);
    return step.news;
}
