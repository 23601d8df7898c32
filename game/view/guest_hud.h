// Shows a guest the HUD, camera and pointer that its server has worked out.
#ifndef GAME_VIEW_GUEST_HUD_H
#define GAME_VIEW_GUEST_HUD_H
#include "core/base/bytes.h"
#include "game/state/options.h"

// Of a player who is playing. The bytes stay the same while nothing changes, and need no others.
bool game_write_hud(Game *game, int player, CoreBytes *bytes, CoreError *error);
// From now on, game_hud, game_camera and game_shows_pointer give that. Fails, changing nothing, if
// the bytes are malformed.
bool game_adopt_hud(Game *replica, int player, const uint8_t *bytes, size_t size, CoreError *error);
#endif
