// Reads a scene's files again while its world stays open.
#include "app/scene_internal.h"

#include <stdlib.h>

int app_scene_watched_count(const AppScene *scene) {
    return scene->is_saved_world ? 0 : scene->file_count;
}

const char *app_scene_watched_path(const AppScene *scene, int index) {
    return scene->files[index].path;
}

static bool load_next(AppScene *next, AppScene *old) {
    CoreError error;
    if (!app_stage_edits(old, &error)) return app_scene_report(next, &error);
    if (!app_scene_load(next)) return false;
    if (!app_trace_lineage(next, &error)) return app_scene_report(next, &error);
    return app_scene_enter_level(next, app_continued_level(next, old));
}

static bool is_watched(const AppScene *scene, const char *path) {
    for (int i = 0; i < scene->file_count; i++)
        if (strcmp(scene->files[i].path, path) == 0) return true;
    return false;
}

// Nothing more can be done about a failure here, and the first has been reported.
static void go_on_as_before(AppScene *old, const AppScene *failed) {
    CoreError ignored;
    bool has_differed;
    if (old->world) (void)app_put_scene_in_world(old, &has_differed, &ignored);
    for (int i = 0; i < app_scene_watched_count(failed); i++) {
        const AppSceneFile *file = &failed->files[i];
        if (!is_watched(old, file->path))
            (void)app_scene_add_file(old, file->blob_name, file->path, &ignored);
    }
}

AppScene *app_scene_reload(AppScene *scene, AppReloadFailure *failure) {
    AppScene *next = malloc(sizeof *next);
    *failure = (AppReloadFailure){.error_count = 1, .text = "out of memory"};
    if (!next) return NULL;
    *next = (AppScene){.options = scene->options,
                       .is_saved_world = scene->is_saved_world,
                       .world = scene->world,
                       .manifest = scene->manifest,
                       .borrows_world = true,
                       .autosave.due = scene->autosave.due};
    memcpy(next->path, scene->path, sizeof next->path);
    memcpy(next->title, scene->title, sizeof next->title);
    if (load_next(next, scene)) {
        app_take_over_edits(next, scene);
        next->borrows_world = false;
        scene->borrows_world = true;
        return next;
    }
    *failure = next->failure;
    go_on_as_before(scene, next);
    app_scene_close(next);
    return NULL;
}
