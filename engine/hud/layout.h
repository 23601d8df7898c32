// Places what is fixed to the picture. Things with one anchor stack up there, in their order.
#ifndef ENGINE_HUD_LAYOUT_H
#define ENGINE_HUD_LAYOUT_H
#include "engine/hud/canvas.h"

typedef struct {
    UiArea areas[GAME_MAX_HUD_ITEMS + GAME_MAX_HUD_MARKS]; // By item. Of no width, if it has none.
} EngineHudLayout;

// An open screen displaces what it would cover: news moves clear of it if there is room, and the
// rest is left out. So is the hotbar if the screen has slots, as it would seem to take a stack.
void engine_hud_lay_out(const EngineCanvas *canvas, EngineHudLayout *layout);
// With a screen open, it draws the news if the canvas is over that, and otherwise the rest.
void engine_hud_draw_laid_out(const EngineCanvas *canvas, const EngineHudLayout *layout);
// Is the area clear of all that is laid out, but for the message?
bool engine_hud_is_clear(const GameHud *hud, const EngineHudLayout *layout, UiArea area);
#endif
