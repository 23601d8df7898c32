// The options that describe a picture, and what they ask of the library.
#ifndef APP_OPTIONS_VIEW_H
#define APP_OPTIONS_VIEW_H
#include "app/options/studio.h"
#include "app/options/vantage.h"

typedef struct {
    int32_t left, top, width, height;
} AppRegion;

typedef struct {
    VxkBackground kind;
    uint32_t color;
} AppBackground;

// As typed. Where the default depends on the scene, app_was_given says if a field counts.
typedef struct {
    AppSize size;
    AppRegion region;
    VxkVec3 camera, look_at;
    double fov, ortho_height, distance, lod;
    double hours;
    double sun[2]; // Azimuth and elevation.
    AppBackground background;
    int renderer; // As vxk_backend counts.
    int surface, pass, samples;
    bool no_skip;
    AppStudioOptions studio;
    AppVantage vantage;
    VxkBox box;
} AppViewOptions;

const char *app_pass_name(unsigned pass); // A VxkPass or RenderPass, as --pass spells it.

AppViewOptions app_view_default_options(void);
void app_add_view(AppCommand *command, AppViewOptions *options); // Sets the defaults too.

// Only --renderer and --surface, with the choices that suit a window.
void app_add_technique(AppCommand *command, AppViewOptions *options);

AppStatus app_check_view(const AppCommand *command,
                         const AppViewOptions *options); // Prints why not.
VxkBackend app_backend_of(const AppViewOptions *options);
bool app_view_traces_paths(const AppViewOptions *options); // Which no pass does but colour.
VxkRendererDef app_renderer_def(const AppViewOptions *options);
VxkFraming app_view_framing(const AppCommand *command, const AppViewOptions *options);
// Applies the other options to the view that the framing gave, or prints why it gave none.
AppStatus app_settle_view(const AppCommand *command, const AppViewOptions *options, bool is_model,
                          const VxkError *failure, VxkView *view);

static inline bool app_is_same_point(VxkVec3 a, VxkVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
#endif
