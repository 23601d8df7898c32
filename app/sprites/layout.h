// Where the camera stands for each row of a sprite sheet. All sprites share a size, a scale, and
// the pixel on which one point of the model falls.
#ifndef APP_SPRITES_LAYOUT_H
#define APP_SPRITES_LAYOUT_H
#include "app/sprites/options.h"

typedef struct {
    int rows, columns;
    int32_t first_frame;
    AppSize size;           // Of one sprite.
    double scale;           // Pixels for a cell.
    VxkVec3 anchor;         // In the model,
    int anchor_x, anchor_y; // and from a sprite's top left corner.
    double elevation, azimuths[APP_MOST_DIRECTIONS];
    VxkCamera cameras[APP_MOST_DIRECTIONS];
} AppSpriteLayout;

// Leaves room for the whole animation, whichever frames are asked for. Gives the shot the view of
// the first row. Prints what is wrong.
AppStatus app_lay_out_sprites(AppShot *shot, const AppSpriteOptions *options, AppFrames frames,
                              AppSpriteLayout *layout);
#endif
