#include "app/window/keeper.h"

#include "app/terminal/console.h"

#include <stdlib.h>

bool app_keeper_start(AppKeeper *keeper, CoreError *error) {
    int count = engine_scene_watched_count(keeper->scene);
    const char **paths = calloc((size_t)count + 1, sizeof *paths);
    if (!paths) return core_fail_out_of_memory(error);
    for (int i = 0; i < count; i++) paths[i] = engine_scene_watched_path(keeper->scene, i);
    bool is_done = app_watcher_follow(&keeper->watcher, paths, count, error);
    free(paths);
    return is_done;
}

void app_keeper_free(AppKeeper *keeper) { app_watcher_free(&keeper->watcher); }

static void note_save(AppKeeper *keeper, bool is_saved, const CoreError *error) {
    const char *message = is_saved ? "" : error->message;
    if (strcmp(keeper->save_failure.message, message) == 0) return;
    if (is_saved)
        (void)fputs("The world is saved again.\n", stderr);
    else
        app_warning("not saved: %s", message);
    core_fail(&keeper->save_failure, "%s", message);
    keeper->was_asked_to_quit &= !is_saved;
    keeper->is_alert_stale = true;
}

EngineScene *app_keeper_reload(AppKeeper *keeper) {
    EngineScene *old = keeper->scene, *next = engine_scene_reload(old, &keeper->reload_failure);
    if (next) {
        keeper->scene = next;
        keeper->reload_failure = (EngineReloadFailure){0};
    }
    keeper->is_alert_stale = true;
    CoreError error;
    if (!app_keeper_start(keeper, &error)) app_warning("%s", error.message);
    return next ? old : NULL;
}

void app_keeper_autosave(AppKeeper *keeper, double now) {
    CoreError error;
    EngineSaveNews news = engine_scene_autosave(keeper->scene, now, &error);
    if (news != ENGINE_SAVE_QUIET) note_save(keeper, news == ENGINE_SAVE_FINISHED, &error);
}

bool app_keeper_tend(AppKeeper *keeper, double now) {
    app_keeper_autosave(keeper, now);
    if (!keeper->damage.message[0] && !engine_scene_check(keeper->scene, &keeper->damage)) {
        app_warning("%s", keeper->damage.message);
        keeper->is_alert_stale = true;
    }
    return app_watcher_poll(&keeper->watcher, now);
}

void app_keeper_note_view(AppKeeper *keeper, const AppFlight *flight) {
    EngineSavedView view = {flight->eye, flight->azimuth, flight->elevation, flight->speed};
    engine_scene_set_view(keeper->scene, &view);
}

bool app_keeper_save(AppKeeper *keeper) {
    CoreError error;
    bool is_saved = engine_scene_save(keeper->scene, &error);
    note_save(keeper, is_saved, &error);
    return is_saved;
}

bool app_keeper_may_quit(AppKeeper *keeper) {
    if (app_keeper_save(keeper) || keeper->was_asked_to_quit) return true;
    keeper->was_asked_to_quit = keeper->is_alert_stale = true;
    return false;
}

void app_keeper_write_alerts(const AppKeeper *keeper, UiPanel *panel) {
    panel->is_alert = true;
    if (keeper->damage.message[0]) {
        ui_panel_add(panel, "DAMAGED", "%s", keeper->damage.message);
        ui_panel_add(panel, "", "What you see may lack edits. Quit, and run voxkiln verify.");
    }
    if (keeper->save_failure.message[0]) {
        ui_panel_add(panel, "NOT SAVED", "%s", keeper->save_failure.message);
        ui_panel_add(panel, "", "%s",
                     keeper->was_asked_to_quit
                         ? "Put that right to keep your edits, or quit again to lose them."
                         : "Your edits are kept here, and saving is tried every few seconds.");
    }
    const EngineReloadFailure *failure = &keeper->reload_failure;
    if (!failure->first.message[0]) return;
    ui_panel_add(panel, "ERROR", "The last good version is still running.");
    ui_panel_add_lines(panel, failure->first.message);
    if (failure->error_count > 1)
        ui_panel_add(panel, "", "The terminal lists %d more.", failure->error_count - 1);
}
