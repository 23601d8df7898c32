// Draws what a game shows its player. It is sized by the picture, so it looks alike at any size.
#ifndef ENGINE_RENDERER_HUD_H
#define ENGINE_RENDERER_HUD_H
#include "game/game.h"
#include "ui/brush.h"
#include "ui/overlay.h"

// A third-person camera looks at the player, and not where the player aims.
bool engine_is_third_person(const GdlGame *game);

// Counted from the picture's middle, in parts of its height.
typedef struct {
    bool is_shown;
    double right, up;
} EngineCrosshair;

// On the point as this camera sees it. Not shown if that is behind the camera.
EngineCrosshair engine_crosshair_on(const CoreCamera *camera, CoreVec3 point);
UiPoint engine_crosshair_place(const UiBrush *brush, EngineCrosshair crosshair);

// Bars go at the bottom left, texts at the top right, and the message above the middle.
void engine_game_hud_draw(const UiBrush *brush, const GameHud *hud, EngineCrosshair crosshair);

// A few lines from the window itself, low in the middle and clear of the HUD's bars.
void engine_game_notice_draw(const UiBrush *brush, const GameHud *hud, const char *text);

// What game_describe gives, from `top` down, and left of the crosshair.
void engine_game_description_draw(const UiBrush *brush, const UiPanel *lines, int top);

// The HUD, over an RGBA image that holds `part` of a picture.
void engine_game_hud_draw_on_image(CoreImage *image, UiRectangle part, int width, int height,
                                   const GameHud *hud, EngineCrosshair crosshair);
#endif
