// The frame loop: takes input from the window, steps the explorer, and draws what has changed.
#ifndef APP_WINDOW_PLAYER_H
#define APP_WINDOW_PLAYER_H
#include "app/scene.h"
#include "app/window/explorer.h"
#include "app/window/window.h"

// Runs until the user quits. `opened_with` is how the scene was opened.
bool app_player_run(AppWindow *window, const AppScene *scene, const AppSceneOptions *opened_with,
                    const AppOutlook *first, CoreError *error);
#endif
