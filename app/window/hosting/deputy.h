// A thread that keeps a hosted game going while the window draws, presents or sleeps, so that
// guests do not wait for the host's frames.
//
// One of the two has the game at a time: the window, unless it has lent it. Whoever has it may use
// the scene, the session and the server. A frame reads only the steady source, and a steady scene.
#ifndef APP_WINDOW_HOSTING_DEPUTY_H
#define APP_WINDOW_HOSTING_DEPUTY_H
#include "app/window/hosting/steady_source.h"

typedef struct {
    void *context;
    // Plays so many more seconds, and gives those until the next tick.
    double (*serve)(void *context, double seconds);
} AppDuty;

typedef struct AppDeputy AppDeputy;

AppDeputy *app_deputy_start(AppDuty duty, CoreError *error); // NULL on failure.
AppSteadySource *app_deputy_source(const AppDeputy *deputy);

// These are the window's, and accept NULL.

void app_deputy_stop(AppDeputy *deputy); // Once nothing reads its source.
// The window sees to the time up to `now`. The deputy steps in only if the next frame is late.
void app_deputy_relieve(AppDeputy *deputy, double now);
void app_deputy_lend(AppDeputy *deputy);
void app_deputy_reclaim(AppDeputy *deputy); // It waits for a tick that is under way.
#endif
