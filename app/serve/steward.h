// Keeps a game going with no display: it ticks, saves, and goes on after an outcome or a failure.
#ifndef APP_SERVE_STEWARD_H
#define APP_SERVE_STEWARD_H
#include "net/server/server.h"

enum { APP_PAUSE_SECONDS = 5 }; // After an outcome or a failure.

typedef struct {
    EngineScene *scene;
    EngineGameSession *session;
    NetServer *server;
    enum { APP_GOING, APP_DECIDED, APP_STOPPED } state;
    double tick_due, pause_ends;
    CoreError save_failure; // The last that was told, or empty.
    bool should_quit;
    CoreError failure; // Empty unless it cannot go on.
} AppSteward;

// The scene's host hears of any failure.
bool app_steward_open(AppSteward *steward, const EngineSceneOptions *scene,
                      const NetServerOptions *options, CoreError *error);
// Does what is due, and gives the time at which there will be more.
double app_steward_step(AppSteward *steward, double now);
// Both leave `failure` set if the game is lost. A reload that finds an error changes nothing.
void app_steward_restart(AppSteward *steward);
bool app_steward_reload(AppSteward *steward);
bool app_steward_close(AppSteward *steward, CoreError *error); // It saves.
#endif
