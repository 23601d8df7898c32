// Looks after the scene while it is played: saves it, reloads it, and remembers what went wrong
// for as long as it stays wrong.
#ifndef APP_WINDOW_KEEPER_H
#define APP_WINDOW_KEEPER_H
#include "app/window/explorer.h"
#include "app/window/watcher.h"
#include "engine/scene/world.h"

// Starts as {.scene = ...}.
typedef struct {
    EngineScene *scene;
    AppWatcher watcher;
    CoreError save_failure, damage;     // Empty if there is none.
    EngineReloadFailure reload_failure; // Likewise.
    bool was_asked_to_quit;             // Since saving began to fail.
    bool is_alert_stale;                // Set here, and cleared by whoever draws.
} AppKeeper;

bool app_keeper_start(AppKeeper *keeper, CoreError *error);
void app_keeper_free(AppKeeper *keeper); // Leaves the scene open.

void app_keeper_autosave(AppKeeper *keeper, double now);
// That, and the rest of a frame's care. Have the scene's files changed?
bool app_keeper_tend(AppKeeper *keeper, double now);
// If they are good, the keeper takes up a new scene and gives the old one, for the caller to let go
// of and close. Otherwise NULL.
EngineScene *app_keeper_reload(AppKeeper *keeper);

void app_keeper_note_view(AppKeeper *keeper, const AppFlight *flight);
bool app_keeper_save(AppKeeper *keeper); // Waits for it. On failure, see `save_failure`.
// Saves. The first time that fails, it says no, so that the user can make room and lose nothing.
bool app_keeper_may_quit(AppKeeper *keeper);

void app_keeper_write_alerts(const AppKeeper *keeper, UiPanel *panel);
#endif
