// Reads a scene's files, from the disk or from the world that holds them, and keeps them to save.
#include "core/os/path.h"
#include "engine/files/assets.h"
#include "engine/files/bundle.h"
#include "engine/files/world_names.h"
#include "engine/scene/internal.h"
#include "engine/scene/scene.h"
#include "formats/open.h"
#include "gdl/syntax/limits.h"

#include <stdlib.h>
#include <xxhash.h>

static bool enter_input(EngineScene *scene, const char *path, CoreError *error) {
    const char *world = engine_scene_world_path(scene);
    if (world && core_file_is_same(path, world))
        return core_fail(error, "%s: is the world file, not a model", path);
    if (core_manifest_add(scene->manifest, path, CORE_INPUT, error)) return true;
    scene->clash = *error;
    return false;
}

bool engine_scene_read_file(EngineScene *scene, const char *path, size_t limit, CoreBytes *contents,
                            CoreError *error) {
    *contents = (CoreBytes){0};
    return enter_input(scene, path, error) && core_file_read(path, limit, contents, error);
}

bool engine_scene_read_model_file(EngineScene *scene, const char *path, size_t limit,
                                  CoreBytes *contents, CoreError *error) {
    *contents = (CoreBytes){0};
    size_t unknown_limit = limit < ENGINE_MAX_MODEL_BYTES ? limit : GDL_MAX_FILE_BYTES;
    return enter_input(scene, path, error) &&
           format_read_file(path, limit, unknown_limit, contents, error);
}

bool engine_scene_fetch_saved(EngineScene *scene, const char *blob_name, CoreBytes *contents,
                              CoreError *error) {
    return svo_world_read_blob(scene->world, blob_name, contents, error) &&
           (contents->size || core_fail(error, "%s: holds no %s", scene->path, blob_name));
}

// It has no path, so it is neither watched nor private.
bool engine_scene_fetch_bundled(EngineScene *scene, const char *blob_name, const char *beside,
                                const char *name, CoreBytes *contents, CoreError *error) {
    return engine_scene_add_file(scene, blob_name, "", error) &&
           engine_read_bundled(beside, name, contents, error);
}

bool engine_scene_fetch_own(EngineScene *scene, CoreBytes *contents, CoreError *error) {
    if (scene->is_saved_world)
        return engine_scene_fetch_saved(scene, ENGINE_SCENE_BLOB, contents, error);
    if (!scene->options.name)
        return engine_scene_add_file(scene, ENGINE_SCENE_BLOB, "", error) &&
               format_make_empty_model(contents, error);
    if (scene->is_built_in)
        return engine_scene_fetch_bundled(scene, ENGINE_SCENE_BLOB, scene->path,
                                          core_path_name(scene->path), contents, error);
    return engine_scene_add_file(scene, ENGINE_SCENE_BLOB, scene->path, error) &&
           engine_scene_read_model_file(scene, scene->path, ENGINE_MAX_MODEL_BYTES, contents,
                                        error);
}

static bool read_asset(EngineScene *scene, const char *asset, size_t limit, bool is_model,
                       CoreBytes *contents, CoreError *error) {
    EngineWorldName name = engine_world_name(ENGINE_ASSET_PREFIX, asset);
    if (scene->is_saved_world) return engine_scene_fetch_saved(scene, name.text, contents, error);
    if (scene->is_built_in)
        return engine_scene_fetch_bundled(scene, name.text, scene->path, asset, contents, error);
    char path[PATH_MAX];
    // A file that is missing is listed all the same, to be watched. One outside the folder is not.
    return engine_locate_asset(scene->path, asset, path, error) &&
           engine_scene_add_file(scene, name.text, path, error) &&
           ((is_model && core_path_is_folder(path) && format_of_place(path)) ||
            engine_check_asset(asset, path, error)) &&
           (is_model ? engine_scene_read_model_file : engine_scene_read_file)(scene, path, limit,
                                                                              contents, error);
}

static bool fetch(EngineScene *scene, const char *asset, size_t limit, bool is_model,
                  CoreBytes *contents, CoreError *error) {
    *contents = (CoreBytes){0};
    if (scene->asset_bytes <= ENGINE_MAX_ASSET_BYTES) {
        if (!read_asset(scene, asset, limit, is_model, contents, error)) return false;
        scene->asset_bytes += contents->size;
    }
    if (scene->asset_bytes <= ENGINE_MAX_ASSET_BYTES) return true;
    core_bytes_free(contents);
    return core_fail(error, "the files that a game names hold at most %d MB in all",
                     ENGINE_MAX_ASSET_BYTES >> 20);
}

bool engine_scene_fetch(EngineScene *scene, const char *asset, size_t limit, CoreBytes *contents,
                        CoreError *error) {
    return fetch(scene, asset, limit, false, contents, error);
}

bool engine_scene_fetch_model(EngineScene *scene, const char *asset, CoreBytes *contents,
                              CoreError *error) {
    return fetch(scene, asset, ENGINE_MAX_ASSET_BYTES, true, contents, error);
}

// One that is named for two purposes is kept for the one that needs more of it.
bool engine_scene_keep_blob(EngineScene *scene, const char *blob_name, CoreBytes needed) {
    scene->digest = XXH3_64bits_withSeed(needed.bytes, needed.size, scene->digest);
    if (!scene->world || scene->is_saved_world) return true;
    EngineSceneFile *file = scene->files;
    while (strcmp(file->blob_name, blob_name) != 0) file++; // It was listed as it was read.
    if (file->contents.size >= needed.size) return true;
    core_bytes_free(&file->contents);
    file->contents.bytes = calloc(needed.size + 1, 1);
    if (!file->contents.bytes) return false;
    memcpy(file->contents.bytes, needed.bytes, needed.size);
    file->contents.size = needed.size;
    return true;
}

bool engine_scene_keep_asset(void *scene, const char *name, bool is_library, CoreBytes needed) {
    EngineWorldName blob =
        engine_world_name(is_library ? ENGINE_LIBRARY_PREFIX : ENGINE_ASSET_PREFIX, name);
    return engine_scene_keep_blob(scene, blob.text, needed);
}
