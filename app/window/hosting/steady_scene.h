// Copies of a picture's objects, lights and heat, which the game's next tick would change or free.
#ifndef APP_WINDOW_HOSTING_STEADY_SCENE_H
#define APP_WINDOW_HOSTING_STEADY_SCENE_H
#include "core/base/arena.h"
#include "game/game.h"
#include "render/options.h"

// Points the scene, which is the game's, at copies in the arena. False when out of memory.
bool app_steady_scene(RenderScene *scene, const Game *game, CoreArena *arena);
#endif
