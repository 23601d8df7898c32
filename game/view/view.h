// What to draw. `blend` runs from 0, the tick before the last, to 1, the last.
#ifndef GAME_VIEW_VIEW_H
#define GAME_VIEW_VIEW_H
#include "core/cells/instance.h"
#include "core/math/camera.h"
#include "game/hud/hud.h"
#include "render/options.h"

// A viewer is the number of a player. For one with no object, the view is from the spawn point.
bool game_has_player(const Game *game, int player); // Is there such a player, with an object?
CoreCamera game_camera(Game *game, int viewer, double blend, double fov);
// As if the player had turned by so many more degrees.
CoreCamera game_camera_turned(Game *game, int viewer, double blend, double fov, double right,
                              double up);
// What the player aims at: where the gaze meets a cell or an object, or else a point far along it.
CoreVec3 game_aim_point(Game *game, int viewer, double blend);

typedef struct {
    const CoreInstance *instances; // They last until the next call, or the next tick.
    int count;
    int wall_count; // So many more follow those: see RenderScene. game_draw_sleepers adds them.
} GameDrawList;

// The viewer is GAME_NO_PLAYER unless the camera is its game_camera. First person hides that player
// and shows the item in hand, which comes first. False when out of memory.
bool game_draw_list(Game *game, int viewer, double blend, GameDrawList *list);

// Adds to that list the objects that sleep, or that the landscape has yet to spawn, if they may
// show in this picture, given its light.
bool game_draw_sleepers(Game *game, const CoreCamera *camera, const RenderOptions *options,
                        GameDrawList *list);

// Sets the options' time of day, air, hot cells and carried lights. Those last until the next call
// or tick. False when out of memory.
bool game_light_picture(Game *game, double blend, RenderScene *scene);

// The first object, other than the viewer, that a ray meets before any cell.
GameId game_pick(Game *game, int viewer, CoreVec3 origin, CoreVec3 direction, double range);
#endif
