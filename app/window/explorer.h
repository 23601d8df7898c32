// Looking round a scene: the camera, the sun and what is on show. It is driven by AppInput and
// time alone, and neither draws nor prints.
#ifndef APP_WINDOW_EXPLORER_H
#define APP_WINDOW_EXPLORER_H
#include "app/window/flight.h"
#include "engine/renderer/renderer.h"
#include "ui/overlay.h"

// All that decides the picture of a scene.
typedef struct {
    AppFlight flight;
    RenderOptions options;
    EngineTechnique technique;
    bool has_objects; // Those of the game that is saved in the world.
} AppOutlook;

enum { APP_MAX_COARSENESS = 4 };

// Starts as {.first = outlook, .outlook = outlook, .coarseness = 1}.
typedef struct {
    AppOutlook first, outlook;
    int coarseness; // A side of this many pixels shares one ray.
    bool shows_help, shows_statistics;
    char notice[3 * UI_PANEL_TEXT_BYTES];
    double notice_seconds; // How much longer it shows.
    // Set here, and cleared by whoever draws.
    bool is_picture_stale, is_overlay_stale;
} AppExplorer;

// False if neither the camera nor the sun is moving.
bool app_explorer_step(AppExplorer *explorer, const AppInput *input, double seconds);

// Shows a line or a few at the bottom of the window, for long enough to read it.
void app_explorer_notify(AppExplorer *explorer, const char *format, ...) CORE_PRINTF(2, 3);
void app_explorer_age_notice(AppExplorer *explorer, double seconds);

// Of the picture that fills this many pixels.
int app_explorer_picture_side(const AppExplorer *explorer, int pixels);

#endif
