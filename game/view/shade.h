// Finds the objects that may shade a point, for Level.Light.
#ifndef GAME_VIEW_SHADE_H
#define GAME_VIEW_SHADE_H
#include "game/view/drawing.h"

// Makes the scene's instances those that may stand between the point and the sun or one of the
// scene's lights. They last until the next draw list. False when out of memory.
bool game_list_shade(Game *game, CoreVec3 point, RenderScene *scene);
#endif
