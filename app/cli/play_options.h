// The options of `play`.
#ifndef APP_CLI_PLAY_OPTIONS_H
#define APP_CLI_PLAY_OPTIONS_H
#include "app/options/together.h"
#include "app/options/view.h"
#include "app/window/game/gameplay.h"

typedef struct {
    AppViewOptions view;
    VxkWorldDef def;
    EngineSceneOptions scene;
    AppGameplayOptions game;
    AppJoining joining;
    AppHosting hosting;
    const char *stamp;
    int ticks, volume, frame_rate;
    bool is_mute, is_fullscreen, saves_nothing, reuses_nothing;
    char usual_keys_path[PATH_MAX];
} AppPlayOptions;

void app_add_play_options(AppCommand *command, AppPlayOptions *options);
// Once they are parsed: checks them, and works out `scene` and `game`. Prints what is wrong.
AppStatus app_settle_play_options(const AppCommand *command, AppPlayOptions *options);
bool app_skips_title(const AppCommand *command);
#endif
