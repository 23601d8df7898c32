// Draws what a game shows its player. It is sized by the picture, so it looks alike at any size.
#ifndef APP_WINDOW_HUD_HUD_H
#define APP_WINDOW_HUD_HUD_H
#include "app/window/hud/brush.h"
#include "game/game.h"

// Bars go at the bottom left, texts at the top right, and the message above the middle.
void app_game_hud_draw(const AppBrush *brush, const GameHud *hud, bool has_crosshair);

// A few lines from the window itself, low in the middle.
void app_game_notice_draw(const AppBrush *brush, const char *text);

// The HUD, over an RGBA image that holds `part` of a picture.
void app_game_hud_draw_on_image(CoreImage *image, AppRectangle part, int width, int height,
                                const GameHud *hud, bool has_crosshair);
#endif
