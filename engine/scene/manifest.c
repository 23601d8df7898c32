// Keeps the files that a scene reads apart from those that are written while it is open.
#include "core/base/host.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "engine/scene/internal.h"
#include "engine/scene/scene.h"
#include "formats/open.h"

CoreManifest *engine_scene_manifest(const EngineScene *scene) { return scene->manifest; }

static bool enter_outputs(EngineScene *scene, CoreError *error) {
    const EngineSceneOptions *options = &scene->options;
    const char *paths[] = {options->output, options->record, options->keys};
    for (size_t i = 0; i < CORE_COUNT(paths); i++)
        if (!core_manifest_add(scene->manifest, paths[i], CORE_OUTPUT, error)) return false;
    return true;
}

// SQLite writes side files even to read a world, and deletes them afterwards.
bool engine_enter_world(CoreManifest *manifest, const char *path, CoreFileRole role,
                        CoreError *error) {
    static const char *const suffixes[] = {"-wal", "-shm", "-journal"};
    char target[PATH_MAX], side[PATH_MAX + sizeof "-journal"];
    if (!core_manifest_add(manifest, path, role, error)) return false;
    if (!core_file_follow_links(path, target)) return true; // Opening it says why.
    for (size_t i = 0; i < CORE_COUNT(suffixes); i++) {
        (void)snprintf(side, sizeof side, "%s%s", target, suffixes[i]);
        if (!core_manifest_add(manifest, side, CORE_OUTPUT, error)) return false;
    }
    return true;
}

// `path` may be NULL.
static bool enter_world(EngineScene *scene, const char *path, CoreError *error) {
    CoreFileRole role = engine_scene_saves(scene) ? CORE_OUTPUT : CORE_INPUT;
    return !path || engine_enter_world(scene->manifest, path, role, error);
}

static bool enter_named_files(EngineScene *scene, const char *world, CoreError *error) {
    const char *inputs[] = {scene->is_saved_world || scene->is_built_in ? NULL : scene->path,
                            scene->options.input, scene->options.stamp};
    for (size_t i = 0; i < CORE_COUNT(inputs); i++)
        if (!core_manifest_add(scene->manifest, inputs[i], CORE_INPUT, error) ||
            (inputs[i] && !format_protect_place(inputs[i], scene->manifest, error)))
            return false;
    return enter_world(scene, world, error) && enter_outputs(scene, error);
}

bool engine_scene_restrict_world(const EngineScene *scene, const char *source_path,
                                 CoreError *error) {
    return !scene->world || svo_world_restrict(scene->world, source_path, error);
}

bool engine_open_files(EngineScene *scene, CoreError *error) {
    const char *world = scene->is_saved_world ? scene->path : scene->options.world;
    if (!enter_named_files(scene, world, error) || !engine_open_world(scene, error)) return false;
    return world || enter_world(scene, engine_scene_world_path(scene), error);
}
