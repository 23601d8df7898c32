// Finds and opens a scene's world.
#include "core/base/host.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/os/path.h"
#include "engine/files/old_text.h"
#include "engine/saves/saves.h"
#include "engine/scene/internal.h"
#include "engine/scene/scene.h"

#include <inttypes.h>

static bool take_seed(EngineScene *scene, CoreError *error) {
    uint64_t seed = svo_world_seed(scene->world);
    if (scene->options.has_seed && scene->options.seed != seed)
        return core_fail(error,
                         "%s: was made with seed %" PRIu64 ", not %" PRIu64
                         "; leave out the seed, or choose another world file",
                         svo_world_path(scene->world), seed, scene->options.seed);
    scene->options.seed = seed;
    return true;
}

// A world that is read-only or in use may still be read.
static void note_if_readable(SvoWorldOptions options, char path[PATH_MAX]) {
    options.is_writer = false;
    SvoWorld *world = svo_world_open(&options, &(CoreError){0});
    if (world) (void)snprintf(path, PATH_MAX, "%s", options.path);
    svo_world_close(world);
}

bool engine_open_world(EngineScene *scene, CoreError *error) {
    const EngineSceneOptions *asked = &scene->options;
    SvoWorldOptions options = {.path = scene->is_saved_world ? scene->path : asked->world,
                               .is_writer = engine_scene_saves(scene),
                               .generator = GDL_GENERATOR_VERSION,
                               .seed = asked->seed,
                               .budget = engine_scene_stage_budget(scene)};
    char default_path[PATH_MAX];
    if (scene->is_saved_world && asked->world && !core_file_is_same(scene->path, asked->world))
        return core_fail(error, "%s: is a world itself, so name no other; to fork it, copy it",
                         scene->path);
    if (!options.path && asked->use == ENGINE_READ) return true;
    if (!options.path && asked->use == ENGINE_PLAY) {
        if (!engine_find_save(&(EngineSaveSearch){scene->path, scene->title, asked->scenes_folder,
                                                  asked->seed, &asked->host},
                              default_path, error))
            return false;
        options.path = default_path;
    }
    scene->is_world_new =
        !options.path || (options.is_writer && core_path_is_missing(options.path));
    scene->world =
        scene->is_world_new ? svo_world_create(&options, error) : svo_world_open(&options, error);
    if (!scene->world && options.is_writer && asked->readable_world)
        note_if_readable(options, *asked->readable_world);
    if (scene->world && svo_world_lacks_last_save(scene->world))
        core_warn(&scene->options.host,
                  "%s: its last save did not reach the disk whole, so this is the one before",
                  options.path);
    return scene->world && take_seed(scene, error) && engine_migrate_text(scene->world, error) &&
           (!options.is_writer || scene->is_saved_world || scene->is_built_in ||
            engine_claim_save(scene->world, asked->scenes_folder, scene->path, error));
}
