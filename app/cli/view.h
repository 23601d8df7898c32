// The options that describe a picture, and the camera and settings that they come to in a scene.
#ifndef APP_CLI_VIEW_H
#define APP_CLI_VIEW_H
#include "app/cli/command.h"
#include "engine/renderer/renderer.h"

typedef struct {
    int32_t left, top, width, height;
} AppRegion;

typedef struct {
    RenderBackground kind;
    uint32_t color;
} AppBackground;

// As typed. Where the default depends on the scene, app_was_given says if a field counts.
typedef struct {
    AppSize size;
    AppRegion region;
    CoreVec3 camera, look_at;
    double fov, ortho_height, distance, lod;
    double hours;
    double sun[2]; // Azimuth and elevation.
    AppBackground background;
    int renderer, surface, pass, samples;
    bool no_skip;
} AppViewOptions;

const char *app_pass_name(RenderPass pass); // As --pass spells it.

AppViewOptions app_view_default_options(void);
void app_add_view(AppCommand *command, AppViewOptions *options); // Sets the defaults too.

// Only --renderer and --surface, with the choices that suit a window.
void app_add_technique(AppCommand *command, AppViewOptions *options);

typedef struct {
    CoreCamera camera;
    RenderOptions options;
    EngineTechnique technique;
    AppSize image_size; // Of the region, if there is one.
} AppView;

// These print what is wrong. Opening checks the options first, and gives NULL on any failure.
EngineScene *app_view_open(const AppCommand *command, const EngineSceneOptions *scene_options,
                           const AppViewOptions *options, AppView *view, AppStatus *status);
AppStatus app_view_resolve(const AppCommand *command, const AppViewOptions *options,
                           const EngineScene *scene, AppView *view);

// All that drawing a view takes.
typedef struct {
    const EngineScene *scene;
    EngineRenderer *renderer;
    CoreImage image;
} AppCanvas;

// Destroy the canvas whether or not this succeeds.
bool app_canvas_create(AppCanvas *canvas, const EngineScene *scene, const AppView *view,
                       CoreError *error);
void app_canvas_destroy(AppCanvas *canvas);
// With a progress bar. Fails if it meets a damaged page of the world. `stats` may be NULL.
bool app_canvas_draw(AppCanvas *canvas, const AppView *view, RenderStats *stats, CoreError *error);
#endif
