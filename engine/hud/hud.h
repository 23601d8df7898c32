// Draws what a game shows its player. It is sized by the picture, so it looks alike at any size.
#ifndef ENGINE_HUD_HUD_H
#define ENGINE_HUD_HUD_H
#include "engine/hud/view.h"
#include "game/hud/hud.h"

// Call it after the picture's objects are listed, as those may hide parts of it.
void engine_hud_draw(const UiBrush *brush, const EngineHudView *view);
void engine_hud_draw_given(const UiBrush *brush, const GameHud *hud, const EngineHudView *view);
// Its messages, and whatever else soon goes, if the view has a screen. They are drawn over that.
void engine_hud_draw_news(const UiBrush *brush, const EngineHudView *view);
// Over the game's layouts, if the game shows it and no screen is open.
void engine_hud_draw_pointer(const UiBrush *brush, const EngineHudView *view);

// A few lines from the window itself, low in the middle and clear of the HUD.
void engine_game_notice_draw(const UiBrush *brush, const GameHud *hud, const char *text);
UiArea engine_game_notice_area(const UiBrush *brush, const GameHud *hud, const char *text);
#endif
