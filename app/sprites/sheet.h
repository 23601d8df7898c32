// Draws a model from each compass direction, in each frame of its animation.
#ifndef APP_SPRITES_SHEET_H
#define APP_SPRITES_SHEET_H
#include "app/sprites/options.h"

// The options have passed app_settle_sprites. Prints what is wrong.
AppStatus app_render_sprites(const AppCommand *command, const AppRenderOptions *render,
                             const AppFilmOptions *film, const AppSpriteOptions *options);
#endif
