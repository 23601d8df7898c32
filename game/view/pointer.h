// The pointer that scripts may show. Its place is two axes, right and up from the middle, in half
// heights of the picture that the game's lens gives. So no window's size or lens changes a game.
#ifndef GAME_VIEW_POINTER_H
#define GAME_VIEW_POINTER_H
#include "core/math/camera.h"
#include "game/state/options.h"

#define GAME_POINTER_X "Pointer X"
#define GAME_POINTER_Y "Pointer Y"
enum { GAME_FARTHEST_POINTER = 64 }; // Past the edge of the widest window, with the widest lens.

typedef struct {
    double right, up;
} GamePointer;

bool game_shows_pointer(const Game *game, int player);
GamePointer game_pointer(const Game *game, int player);
// The pointer's units in half the height of a picture that this camera takes of the player's view.
double game_pointer_scale(Game *game, int player, const CoreCamera *camera);
#endif
