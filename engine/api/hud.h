// A player's HUD and pointer, as the public header has them.
#ifndef ENGINE_API_HUD_H
#define ENGINE_API_HUD_H
#include "core/base/arena.h"
#include "game/state/options.h"

// Fills in those fields of `info`. False when out of memory.
bool engine_describe_hud(Game *game, int player, CoreArena *arena, VxkPlayer *info);
#endif
