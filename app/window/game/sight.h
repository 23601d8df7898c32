// What is seen of a game: through the player's eyes or a free camera, and in the inspector.
#ifndef APP_WINDOW_GAME_SIGHT_H
#define APP_WINDOW_GAME_SIGHT_H
#include "app/window/game/gameplay.h"
#include "engine/renderer/hud.h"

// Starts as {0}.
typedef struct {
    CoreInstance *instances;
    int capacity;
    bool is_inspecting;
    GameId inspected; // The last object that was under the crosshair.
} AppSight;

void app_sight_free(AppSight *sight);

// The player's camera between two ticks. It has already made the turn that the next tick will be
// sent, so the view follows the mouse in every frame while the game sees only whole ticks.
CoreCamera app_sight_camera(const AppGameplay *gameplay, double fov);

// In the middle, or in third person on what the player aims at. `camera` is app_sight_camera's.
EngineCrosshair app_sight_crosshair(const AppGameplay *gameplay, const CoreCamera *camera);

EngineHudView app_sight_hud(const AppGameplay *gameplay, const CoreCamera *camera); // Likewise.

// Gives the options the game's objects, if there is a game, until the next call or tick.
// `free_camera` is NULL for app_sight_camera's view.
bool app_sight_show(AppSight *sight, const AppGameplay *gameplay, const CoreCamera *free_camera,
                    double fov, RenderOptions *options, CoreError *error);

// Marks the inspected object on the picture, and writes its attributes and trees.
void app_sight_inspect(AppSight *sight, Game *game, const CoreCamera *camera,
                       EngineCrosshair crosshair, const UiBrush *brush, UiPanel *panel);
#endif
