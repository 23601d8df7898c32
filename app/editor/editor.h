// The edit mode: turns input, a camera and time into changes. It neither draws nor prints.
#ifndef APP_EDITOR_EDITOR_H
#define APP_EDITOR_EDITOR_H
#include "app/editor/material_bar.h"
#include "app/editor/tools.h"
#include "app/input/input.h"
#include "core/math/camera.h"
#include "game/physics/site.h"

enum { APP_EDITOR_REACH = 1024 }; // Further off, a cell is under a pixel wide.
#define APP_REPEAT_DELAY 0.35     // Seconds that a button is held before it first repeats,
#define APP_REPEAT_PERIOD 0.12    // and between repeats.

// Starts as {0}.
typedef struct {
    EngineScene *scene;
    AppScribe scribe; // Hears of every change.
    AppMaterialBar bar;
    AppStamps stamps;
    AppTool tool;
    int sizes[APP_TOOL_COUNT];
    int stamp, turns;
    bool has_pose; // One was chosen for the material. If not, it follows the aim.
    CorePose pose;

    bool has_aim;
    GameHit aim;
    CorePlacing placing;
    AppPatch *patch;   // Under the crosshair, for the push tool.
    uint64_t patch_at; // The count of the world's changes when it was sought.
    CoreError trouble; // Why the tool cannot work here. Empty if it can.

    enum {
        APP_EDITOR_IDLE,
        APP_EDITOR_REPEATING,
        APP_EDITOR_DRAGGING,
        APP_EDITOR_SPANNING, // A click that did not move: the next one ends the drag.
    } state;
    AppGesture gesture; // The one under way, unless idle.
    double until_repeat;
} AppEditor;

// The scene must have edits. Call again after a reload.
bool app_editor_attach(AppEditor *editor, EngineScene *scene, CoreError *error);
void app_editor_free(AppEditor *editor);

// Takes up the stamp tool, with this file.
bool app_editor_take_stamp(AppEditor *editor, const char *path, CoreError *error);

typedef struct {
    bool has_changed_world, has_changed_display;
    CoreError refusal; // Why something that was asked for was not done. Empty if all was.
} AppEditorNews;

// One frame. `terrain` shows the scene, and is left at rest.
AppEditorNews app_editor_step(AppEditor *editor, GameTerrain *terrain, const CoreCamera *camera,
                              const AppInput *input, double seconds);
void app_editor_cancel(AppEditor *editor); // Drops the gesture under way.

CorePose app_editor_pose(const AppEditor *editor); // In which the material would be built now.
bool app_editor_is_dragging(const AppEditor *editor);
// What the drag under way would do, or else this button. Any material but air stands for the
// chosen one. False if it would do nothing.
bool app_editor_plan(const AppEditor *editor, AppToolButton button, AppChange *change);
#endif
