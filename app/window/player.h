// The frame loop: takes input from the window, steps the explorer and the editor, has the scene
// saved and reloaded, and draws what has changed.
#ifndef APP_WINDOW_PLAYER_H
#define APP_WINDOW_PLAYER_H
#include "app/editor/editor.h"
#include "app/window/keeper.h"
#include "app/window/painter.h"
#include "app/window/statistics.h"
#include "app/window/window.h"

// Starts as {0}, but for the first four, of which the editor is attached and the keeper started.
typedef struct {
    AppSceneOptions scene_options; // As `render` would need them.
    AppExplorer explorer;
    AppKeeper keeper;
    AppEditor editor;
    AppWindow *window;
    AppPainter painter;
    AppFrameMeter meter;
    double aged_at;       // When the notice was last aged.
    double patient_until; // When the frame being drawn may no longer keep someone from quitting.
    bool is_moving, is_editing, has_abandoned_frame;
} AppPlayer;

// Runs until the user quits, and saves, however it ends. The keeper's scene may be replaced.
bool app_player_run(AppPlayer *player, AppWindow *window, CoreError *error);
#endif
