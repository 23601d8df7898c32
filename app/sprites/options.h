// The options of `render` that make a sprite sheet.
#ifndef APP_SPRITES_OPTIONS_H
#define APP_SPRITES_OPTIONS_H
#include "app/film/options.h"

enum { APP_MOST_DIRECTIONS = 72 };

typedef struct {
    int directions; // 0 for no sheet.
    double scale;   // Pixels for a cell, or 0 to fit the size.
    bool keeps_palette;
} AppSpriteOptions;

void app_add_sprites(AppCommand *command, AppSpriteOptions *options); // Sets the defaults too.
// Prints what is wrong. For a sheet, it changes the defaults of the view.
AppStatus app_settle_sprites(const AppCommand *command, const AppSpriteOptions *options,
                             AppRenderOptions *render);
#endif
