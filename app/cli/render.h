// What is done alike for a still, for the frames of a film, and for timing either.
#ifndef APP_CLI_RENDER_H
#define APP_CLI_RENDER_H
#include "app/cli/view.h"
#include "engine/session/session.h"

typedef struct {
    const char *output;
    AppViewOptions view;
    EngineSceneOptions scene;
    EngineGameOptions game;
    int ticks;
    bool has_hud;
} AppRenderOptions;

void app_add_ticks(AppCommand *command, AppRenderOptions *options); // --ticks and --input.

// Does the camera go with the game's player?
bool app_is_players_view(const AppCommand *command, const Game *game);
// `blend` is as for game_camera.
CoreCamera app_players_camera(const AppCommand *command, const AppRenderOptions *options,
                              Game *game, double blend, double fov);
void app_draw_hud(const EngineScene *scene, Game *game, const AppView *view, bool is_players_view,
                  CoreImage *image);

void app_warn_if_empty(const EngineScene *scene);
// For one picture: see app_check_picture_output.
AppStatus app_check_render_output(const AppCommand *command, const AppRenderOptions *options,
                                  const EngineScene *scene);
#endif
