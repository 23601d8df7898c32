// Opens a scene: finds and reads its files, and enters a level.
#include "core/base/spelling.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/os/path.h"
#include "engine/files/bundle.h"
#include "engine/files/packed.h"
#include "engine/files/shipped.h"
#include "engine/scene/internal.h"
#include "engine/scene/world_lineage.h"

#include <stdlib.h>

#define EMPTY_SCENE_PATH "(empty)"

static bool choose_level(EngineScene *scene) {
    const char *wanted = scene->options.level;
    CoreSuggestion suggestion = {.typed = wanted};
    char list[256] = "";
    for (int i = 0; i < gdl_game_level_count(scene->game); i++) {
        const GdlLevel *level = gdl_game_level(scene->game, i);
        if (!wanted || core_spelling_is_same(level->name, wanted)) {
            scene->level = level;
            return true;
        }
        core_suggestion_offer(&suggestion, level->name);
        size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "; it has ",
                       level->name);
    }
    if (!wanted) return true;
    CoreHint hint = core_hint(suggestion.best);
    CoreError error;
    core_fail(&error, "%s: no level is named '%s'%s", scene->path, wanted,
              suggestion.best ? hint.text : list);
    return engine_scene_report(scene, &error);
}

// A model that is a folder, such as a Minecraft save, has all of that folder's name. So has a game
// as `new` writes it.
static bool find_naming_folder(const EngineScene *scene, char folder[PATH_MAX]) {
    const char *path = scene->path;
    if (scene->is_built_in) return false;
    if (core_path_is_folder(path)) return core_path_resolve(path, folder);
    if (strcmp(core_path_name(path), "game.gdl") != 0) return false;
    char given[PATH_MAX];
    (void)snprintf(given, sizeof given, "%.*s.", core_path_folder_length(path), path);
    return core_path_resolve(given, folder) && core_path_name(folder)[0];
}

static void set_title(EngineScene *scene) {
    EnginePackedGame packed;
    if (engine_find_packed_game_at(scene->options.scenes_folder, scene->path, &packed)) {
        (void)snprintf(scene->title, sizeof scene->title, "%s", packed.name);
        return;
    }
    char folder[PATH_MAX];
    const bool is_folder = find_naming_folder(scene, folder);
    const char *name = core_path_name(is_folder ? folder : scene->path);
    const char *dot = is_folder ? NULL : strrchr(name, '.');
    int length = dot && dot > name ? (int)(dot - name) : NAME_MAX;
    (void)snprintf(scene->title, sizeof scene->title, "%.*s", length, name);
    core_make_printable(scene->title);
}

static bool find_scene(EngineScene *scene, CoreError *error) {
    const char *name = scene->options.name, *folder = scene->options.scenes_folder;
    const char *bundled = !name                                   ? EMPTY_SCENE_PATH
                          : !folder && core_path_is_missing(name) ? engine_bundled_scene(name)
                                                                  : NULL;
    scene->is_built_in = bundled != NULL;
    if (!bundled) return engine_find_scene(folder, name, scene->path, error);
    (void)snprintf(scene->path, sizeof scene->path, "%s", bundled);
    return true;
}

bool engine_scene_read_contents(EngineScene *scene) {
    CoreError error;
    if (!engine_scene_load(scene)) return false;
    if (!engine_trace_lineage(scene, &error)) return engine_scene_report(scene, &error);
    if (scene->game) return choose_level(scene);
    if (!scene->options.level) return engine_scene_enter_level(scene, NULL);
    core_fail(&error, "%s: a model has no levels to choose from", scene->path);
    return engine_scene_report(scene, &error);
}

static bool read_named(EngineScene *scene, const void *context) {
    (void)context;
    CoreError error;
    if (!find_scene(scene, &error)) return engine_scene_report(scene, &error);
    set_title(scene);
    scene->is_saved_world = !scene->is_built_in && svo_world_has_magic(scene->path);
    return engine_open_files(scene, &error) ? engine_scene_read_contents(scene)
                                            : engine_scene_report(scene, &error);
}

static bool check_simd(EngineScene *scene) {
    if (scene->options.simd <= core_simd_best()) return true;
    CoreError error;
    core_fail_as(&error, VXK_BAD_ARGUMENT, "this processor cannot run %s code",
                 core_simd_name(scene->options.simd));
    return engine_scene_report(scene, &error);
}

static EngineScene *give_up(EngineScene *scene, CoreError *error) {
    *error = scene->failure.first;
    engine_scene_close(scene);
    return NULL;
}

EngineScene *engine_scene_read_by(bool (*read)(EngineScene *scene, const void *context),
                                  const void *context, const EngineSceneOptions *options,
                                  CoreError *error) {
    EngineScene *scene = calloc(1, sizeof *scene);
    CoreManifest *manifest = calloc(1, sizeof *manifest);
    if (!scene || !manifest) {
        free(scene);
        free(manifest);
        core_fail_out_of_memory(error);
        engine_tell_error(&options->host, error);
        return NULL;
    }
    scene->options = *options;
    scene->manifest = manifest;
    return check_simd(scene) && read(scene, context) ? scene : give_up(scene, error);
}

EngineScene *engine_scene_read(const EngineSceneOptions *options, CoreError *error) {
    return engine_scene_read_by(read_named, NULL, options, error);
}

static bool compile_landscape(EngineScene *scene, const GdlLevel *level) {
    GdlLandscapeOptions options = engine_landscape_options(scene, level);
    GdlPlace place = {0};
    CoreError error;
    gdl_landscape_destroy(scene->landscape);
    scene->level = level;
    scene->landscape = gdl_landscape_create(&options, &place, &error);
    if (scene->landscape) {
        gdl_landscape_limit_caches(scene->landscape, engine_scene_reader_budget(scene));
        return true;
    }
    core_blame(&error, "%s:%d:%d: error", gdl_game_file_name(scene->game, place), place.line,
               place.column);
    core_make_printable(error.message);
    if (error.status != VXK_NO_MEMORY) error.status = VXK_BAD_GAME;
    core_tell(&scene->options.host, VXK_DIAGNOSTIC, "%s", error.message);
    engine_scene_note_error(scene, place.line, &error);
    return false;
}

bool engine_scene_enter_level(EngineScene *scene, const GdlLevel *level) {
    CoreError error;
    if (scene->game && !level) {
        core_fail(&error, "%s: defines no Landscape to show", scene->path);
        return engine_scene_report(scene, &error);
    }
    if (!engine_stage_level(scene, &error)) return engine_scene_report(scene, &error);
    engine_close_edits(scene);
    if (level && !compile_landscape(scene, level)) return false;
    return engine_open_edits(scene, &error) || engine_scene_report(scene, &error);
}

EngineScene *engine_scene_open(const EngineSceneOptions *options, CoreError *error) {
    EngineScene *scene = engine_scene_read(options, error);
    if (!scene || scene->model || engine_scene_enter_level(scene, scene->level)) return scene;
    return give_up(scene, error);
}
