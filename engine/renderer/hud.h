// Lays a game's HUD over a finished picture, and shows its author an object's state.
#ifndef ENGINE_RENDERER_HUD_H
#define ENGINE_RENDERER_HUD_H
#include "engine/hud/hud.h"
#include "game/game.h"
#include "ui/overlay.h"

// A third-person camera looks at the player, and not where the player aims.
bool engine_is_third_person(const GdlGame *game);

// What game_describe gives, from `top` down, and left of the crosshair.
void engine_game_description_draw(const UiBrush *brush, const UiPanel *lines, int top);

// The HUD, over an RGBA image that holds `part` of a picture.
void engine_game_hud_draw_on_image(CoreImage *image, UiRectangle part, int width, int height,
                                   const EngineHudView *view);
#endif
