// What is done alike for a still, for the frames of a film, and for timing either.
#ifndef APP_OPTIONS_SHOT_H
#define APP_OPTIONS_SHOT_H
#include "app/options/guard.h"
#include "app/options/view.h"

typedef struct {
    const char *output;
    AppViewOptions view;
    VxkWorldDef scene;
    int ticks;
    bool has_hud;
    int quality;     // Of a JPEG, or 0 for the usual.
    AppGuard *guard; // NULL unless there are many scenes.
} AppRenderOptions;

void app_add_ticks(AppCommand *command, AppRenderOptions *options); // --ticks and --input.

// All that can be told of the options before a scene is opened. Prints what is wrong.
AppStatus app_check_shot(const AppCommand *command, const AppRenderOptions *options);
VxkPixelFormat app_pixel_format(const AppRenderOptions *options);

// A world, and all that drawing it takes. Starts with the first two set, which outlive it.
typedef struct {
    const AppCommand *command;
    const AppRenderOptions *options;
    VxkWorld *world;
    VxkRenderer *renderer;
    VxkImage image; // The size of the region, if there is one.
    VxkView view;
} AppShot;

// These print what is wrong. Close the shot even after a failure.
AppStatus app_shot_open(AppShot *shot, VxkHost host);
// For one picture: see app_check_picture_output.
AppStatus app_shot_check_output(const AppShot *shot);
AppStatus app_shot_frame(AppShot *shot,
                         VxkFraming framing); // In the level that the world is in now.
void app_shot_close(AppShot *shot);

// Gives the view the player's camera, if it goes with the player. `turn` is as for vxk_game_camera,
// unless the camera is aimed at a point: then it orbits that.
bool app_shot_follow_player(AppShot *shot, double turn, VxkError *error);
bool app_shot_draw(AppShot *shot, VxkError *error);
bool app_shot_save(const AppShot *shot, VxkError *error); // Its image, as the one output.
void app_warn_if_empty(const VxkWorld *world);
#endif
