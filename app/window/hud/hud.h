// Draws what a game shows its player. It is sized by the picture, so it looks alike at any size.
#ifndef APP_WINDOW_HUD_HUD_H
#define APP_WINDOW_HUD_HUD_H
#include "app/window/hud/brush.h"
#include "app/window/overlay.h"
#include "game/game.h"

// A third-person camera looks at the player, and not where the player aims.
bool app_is_third_person(const GdlGame *game);

// Counted from the picture's middle, in parts of its height.
typedef struct {
    bool is_shown;
    double right, up;
} AppCrosshair;

// On the point as this camera sees it. Not shown if that is behind the camera.
AppCrosshair app_crosshair_on(const CoreCamera *camera, CoreVec3 point);
AppPoint app_crosshair_place(const AppBrush *brush, AppCrosshair crosshair);

// Bars go at the bottom left, texts at the top right, and the message above the middle.
void app_game_hud_draw(const AppBrush *brush, const GameHud *hud, AppCrosshair crosshair);

// A few lines from the window itself, low in the middle and clear of the HUD's bars.
void app_game_notice_draw(const AppBrush *brush, const GameHud *hud, const char *text);

// What game_describe gives, from `top` down, and left of the crosshair.
void app_game_description_draw(const AppBrush *brush, const AppPanel *lines, int top);

// The HUD, over an RGBA image that holds `part` of a picture.
void app_game_hud_draw_on_image(CoreImage *image, AppRectangle part, int width, int height,
                                const GameHud *hud, AppCrosshair crosshair);
#endif
