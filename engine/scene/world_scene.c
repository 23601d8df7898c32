// Keeps a scene's files in its world.
#include "engine/files/world_names.h"
#include "engine/scene/internal.h"
#include "engine/scene/world_lineage.h"

static bool uses_blob(const EngineScene *scene, const char *name) {
    for (int i = 0; i < scene->file_count; i++)
        if (scene->files[i].contents.size && strcmp(scene->files[i].blob_name, name) == 0)
            return true;
    return false;
}

static bool update_files(const EngineScene *scene, bool *has_differed, CoreError *error) {
    SvoWorld *world = scene->world;
    for (int i = 0; i < scene->file_count; i++) {
        const EngineSceneFile *file = &scene->files[i];
        if (file->contents.size &&
            !engine_update_blob(world, file->blob_name, file->contents, has_differed, error))
            return false;
    }
    for (int i = 0; i < svo_world_name_count(world); i++) {
        const char *name = svo_world_name(world, i);
        bool is_file = engine_name_after(name, ENGINE_ASSET_PREFIX) ||
                       engine_name_after(name, ENGINE_LIBRARY_PREFIX) ||
                       engine_name_after(name, ENGINE_IMPORT_PREFIX);
        if (is_file && !uses_blob(scene, name) &&
            !engine_update_blob(world, name, (CoreBytes){0}, has_differed, error))
            return false;
    }
    return true;
}

bool engine_put_scene_in_world(EngineScene *scene, bool *has_differed, CoreError *error) {
    *has_differed = false;
    return scene->is_saved_world ||
           (update_files(scene, has_differed, error) && engine_stage_lineage(scene, error));
}
