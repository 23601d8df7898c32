// Reads a scene's files again while its world stays open.
#include "engine/scene/internal.h"
#include "engine/scene/world.h"
#include "engine/scene/world_lineage.h"

#include <stdlib.h>

int engine_scene_watched_count(const EngineScene *scene) {
    return scene->is_saved_world ? 0 : scene->file_count;
}

const char *engine_scene_watched_path(const EngineScene *scene, int index) {
    return scene->files[index].path;
}

static bool load_next(EngineScene *next, EngineScene *old) {
    CoreError error;
    if (!engine_stage_edits(old, &error)) return engine_scene_report(next, &error);
    if (!engine_scene_load(next)) return false;
    if (!engine_trace_lineage(next, &error)) return engine_scene_report(next, &error);
    return engine_scene_enter_level(next, engine_continued_level(next, old));
}

static bool is_watched(const EngineScene *scene, const char *path) {
    for (int i = 0; i < scene->file_count; i++)
        if (strcmp(scene->files[i].path, path) == 0) return true;
    return false;
}

// Nothing more can be done about a failure here, and the first has been reported.
static void go_on_as_before(EngineScene *old, const EngineScene *failed) {
    CoreError ignored;
    bool has_differed;
    if (old->world) (void)engine_put_scene_in_world(old, &has_differed, &ignored);
    for (int i = 0; i < engine_scene_watched_count(failed); i++) {
        const EngineSceneFile *file = &failed->files[i];
        if (!is_watched(old, file->path))
            (void)engine_scene_add_file(old, file->blob_name, file->path, &ignored);
    }
}

EngineScene *engine_scene_reload(EngineScene *scene, EngineReloadFailure *failure) {
    EngineScene *next = malloc(sizeof *next);
    *failure = (EngineReloadFailure){.error_count = 1};
    core_fail_out_of_memory(&failure->first);
    if (!next) return NULL;
    *next = (EngineScene){.options = scene->options,
                          .is_saved_world = scene->is_saved_world,
                          .is_built_in = scene->is_built_in,
                          .world = scene->world,
                          .manifest = scene->manifest,
                          .borrows_world = true,
                          .autosave.due = scene->autosave.due};
    memcpy(next->path, scene->path, sizeof next->path);
    memcpy(next->title, scene->title, sizeof next->title);
    if (load_next(next, scene)) {
        engine_take_over_edits(next, scene);
        next->borrows_world = false;
        scene->borrows_world = true;
        return next;
    }
    *failure = next->failure;
    go_on_as_before(scene, next);
    engine_scene_close(next);
    return NULL;
}
