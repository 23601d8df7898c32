// A player's HUD, camera and pointer as bytes, for a guest. They stay the same while nothing
// changes, so they hold no time, and objects' places only to the nearest cell.
#ifndef GAME_HUD_BYTES_H
#define GAME_HUD_BYTES_H
#include "game/hud/display.h"

// What is sent besides the HUD. A glide has only its goal and its ticks.
typedef struct {
    GameGlide camera[GAME_CAMERA_PARTS];
    GameShake shake;
    bool shows_pointer;
} GameDirections;

// Gives the size. `bytes` may be NULL, to measure. Texts past 1 KB are cut short.
size_t game_encode_hud(GameHud *hud, GameDirections *directions, uint8_t *bytes);
// False unless all of it is within the limits of a game's own. Its texts point into the bytes.
bool game_decode_hud(const uint8_t *bytes, size_t size, GameHud *hud, GameDirections *directions);
#endif
