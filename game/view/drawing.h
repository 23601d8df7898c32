// What the camera and the draw list share.
#ifndef GAME_VIEW_DRAWING_H
#define GAME_VIEW_DRAWING_H
#include "game/systems/systems.h"
#include "game/view/blending.h"
#include "game/view/view.h"

static inline bool game_is_fixed(const GameObject *object) {
    return object->body.is_static && !object->body.is_ghost;
}

// Adds its models to the game's instances. False when out of memory.
bool game_draw_object(Game *game, const GameObject *object, double blend);
// Adds the models, in view or not, that keep out daylight and lamplight. Likewise.
bool game_draw_walls(Game *game);

bool game_is_first_person(const Game *game, const GameObject *player, double blend);
// Has a wall, or a script, put the camera up against the player?
bool game_is_camera_crowded(Game *game, const GameObject *player, double blend);

// lighting.c
void game_free_view(Game *game);
void game_turn_clock(Game *game);
GameBrightness game_light_at(Game *game, CoreVec3 point); // The point is in the world.
#endif
