// The keys of a style, and what each may hold.
#ifndef GAME_HUD_STYLE_KEYS_H
#define GAME_HUD_STYLE_KEYS_H
#include "game/hud/display.h"

// None takes the key back. Fails, changing nothing, with a cause for the game's author.
bool game_set_style(GameNamedStyle *style, const GdlDatum *key, const GdlDatum *value,
                    CoreError *error);
bool game_is_style_sound(const GameHudStyle *style); // Ask of one that was read.
#endif
