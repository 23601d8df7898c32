// Finds the objects that may shade a point, for Level.Light.
#ifndef GAME_VIEW_SHADE_H
#define GAME_VIEW_SHADE_H
#include "game/view/drawing.h"

// Makes the options' instances those that may stand between the point and the sun or one of the
// options' lights. They last until the next draw list. False when out of memory.
bool game_list_shade(Game *game, CoreVec3 point, RenderOptions *options);
#endif
