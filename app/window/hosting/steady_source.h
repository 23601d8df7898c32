// A level's cells for a picture that is drawn while another thread plays the game.
//
// Each question waits for a tick that is under way, and a tick only for the questions that are. So
// a node that is built late in a frame may show an edit that its neighbours lack. The next frame
// mends that, since the log of changes and the palette stand still from one frame to the next.
#ifndef APP_WINDOW_HOSTING_STEADY_SOURCE_H
#define APP_WINDOW_HOSTING_STEADY_SOURCE_H
#include "core/cells/density.h"
#include "core/cells/source.h"

typedef struct AppSteadySource AppSteadySource;

AppSteadySource *app_steady_source_create(void);         // NULL when out of memory.
void app_steady_source_destroy(AppSteadySource *steady); // After its readers. Accepts NULL.

// Turns both into their steady forms. The readers of the last ones must have been closed. False
// when out of memory.
bool app_steady_source_attach(AppSteadySource *steady, CoreSource *source, CoreDensity *density);
// Before each frame, while neither thread does anything else. False when out of memory.
bool app_steady_source_catch_up(AppSteadySource *steady);

// Between these, the cells and the palette may change.
void app_steady_source_bar(AppSteadySource *steady);
void app_steady_source_unbar(AppSteadySource *steady);
// Lets go of the level, and from then on gives only air. It must be barred, or have nobody reading.
void app_steady_source_detach(AppSteadySource *steady);
bool app_steady_source_is_attached(const AppSteadySource *steady); // For any thread.
#endif
