#include "engine/scene/scene.h"

#include "core/base/host.h"
#include "core/base/spelling.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/os/path.h"
#include "engine/files/bundle.h"
#include "engine/files/shipped.h"
#include "engine/scene/internal.h"
#include "engine/viewpoints/viewpoint.h"
#include "gdl/landscape/density.h"

#include <stdlib.h>

// From the front left of the default view: the front is lit, and the side is in shade.
#define MODEL_SUN_AZIMUTH 215.0
#define MODEL_SUN_ELEVATION 55.0

// In cells. To frame edits any further from a model would shrink it to a speck.
enum { EXHIBIT_REACH = 512 };

#define EMPTY_SCENE_PATH "(empty)"

enum { DEFAULT_MEGABYTES = 256 };

EngineSceneOptions engine_scene_default_options(void) {
    return (EngineSceneOptions){.memory = (size_t)DEFAULT_MEGABYTES << 20,
                                .simd = core_simd_best()};
}

static EngineSceneUse use_for(const VxkWorldDef *def) {
    if (def->access == VXK_READ_ONLY) return ENGINE_READ;
    bool has_file = def->save || (def->scene && svo_world_has_magic(def->scene));
    return def->access == VXK_EDIT_AND_SAVE && has_file ? ENGINE_PLAY : ENGINE_PLAY_UNSAVED;
}

EngineSceneOptions engine_scene_options_from(const VxkWorldDef *def) {
    const CoreSimd paths[] = {core_simd_best(), CORE_SIMD_PORTABLE, CORE_SIMD_AVX2,
                              CORE_SIMD_AVX512};
    return (EngineSceneOptions){.name = def->scene,
                                .level = def->level,
                                .world = def->save,
                                .use = use_for(def),
                                .seed = def->has_seed ? def->seed : 0,
                                .has_seed = def->has_seed,
                                .threads = def->threads,
                                .memory = def->memory,
                                .simd = paths[def->simd],
                                .keeps_model_file = def->keeps_model_file,
                                .input = def->input_file,
                                .record = def->record_file,
                                .output = def->output,
                                .scenes_folder = def->scenes_folder,
                                .host = def->host};
}

const GdlLevel *engine_scene_find_level(const EngineScene *scene, const char *name) {
    for (int i = 0; scene->game && i < gdl_game_level_count(scene->game); i++)
        if (core_spelling_is_same(gdl_game_level(scene->game, i)->name, name))
            return gdl_game_level(scene->game, i);
    return NULL;
}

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

static void set_title(EngineScene *scene) {
    const char *name = core_path_name(scene->path);
    const char *dot = strrchr(name, '.');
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

static bool read_scene(EngineScene *scene) {
    CoreError error;
    if (scene->options.simd > core_simd_best()) {
        core_fail_as(&error, VXK_BAD_ARGUMENT, "this processor cannot run %s code",
                     core_simd_name(scene->options.simd));
        return engine_scene_report(scene, &error);
    }
    if (!find_scene(scene, &error)) return engine_scene_report(scene, &error);
    set_title(scene);
    scene->is_saved_world = !scene->is_built_in && svo_world_has_magic(scene->path);
    if (!engine_open_files(scene, &error)) return engine_scene_report(scene, &error);
    if (!engine_scene_load(scene)) return false;
    if (!engine_trace_lineage(scene, &error)) return engine_scene_report(scene, &error);
    if (scene->game) return choose_level(scene);
    if (!scene->options.level) return engine_scene_enter_level(scene, NULL);
    core_fail(&error, "%s: a model has no levels to choose from", scene->path);
    return engine_scene_report(scene, &error);
}

static EngineScene *give_up(EngineScene *scene, CoreError *error) {
    *error = scene->failure.first;
    engine_scene_close(scene);
    return NULL;
}

EngineScene *engine_scene_read(const EngineSceneOptions *options, CoreError *error) {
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
    return read_scene(scene) ? scene : give_up(scene, error);
}

GdlLandscapeOptions engine_landscape_options(EngineScene *scene, const GdlLevel *level) {
    return (GdlLandscapeOptions){.root = level->landscape,
                                 .palette = &scene->palette,
                                 .seed = scene->options.seed,
                                 .simd = scene->options.simd};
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
    if (!engine_stage_edits(scene, &error)) return engine_scene_report(scene, &error);
    engine_close_edits(scene);
    if (level && !compile_landscape(scene, level)) return false;
    return engine_open_edits(scene, &error) || engine_scene_report(scene, &error);
}

EngineScene *engine_scene_open(const EngineSceneOptions *options, CoreError *error) {
    EngineScene *scene = engine_scene_read(options, error);
    if (!scene || scene->model || engine_scene_enter_level(scene, scene->level)) return scene;
    return give_up(scene, error);
}

void engine_scene_close(EngineScene *scene) {
    if (!scene) return;
    engine_close_edits(scene);
    if (!scene->borrows_world) {
        svo_world_close(scene->world);
        core_manifest_free(scene->manifest);
        free(scene->manifest);
    }
    for (int i = 0; i < scene->file_count; i++) {
        free(scene->files[i].blob_name);
        free(scene->files[i].path);
        core_bytes_free(&scene->files[i].contents);
    }
    free(scene->files);
    gdl_landscape_destroy(scene->landscape);
    gdl_game_destroy(scene->game);
    engine_lineage_destroy(scene->lineage);
    format_vox_destroy(scene->model);
    core_palette_free(&scene->palette);
    free(scene);
}

const CoreHost *engine_scene_host(const EngineScene *scene) { return &scene->options.host; }
bool engine_scene_is_editable(const EngineScene *scene) {
    return scene->options.use != ENGINE_READ;
}
const char *engine_scene_path(const EngineScene *scene) { return scene->path; }
const char *engine_scene_title(const EngineScene *scene) { return scene->title; }
const CorePalette *engine_scene_palette(const EngineScene *scene) { return &scene->palette; }
const FormatVox *engine_scene_model(const EngineScene *scene) { return scene->model; }
const GdlGame *engine_scene_game(const EngineScene *scene) { return scene->game; }
const GdlLevel *engine_scene_level(const EngineScene *scene) { return scene->level; }

CoreSource engine_scene_unedited_source(const EngineScene *scene) {
    return scene->model ? format_vox_source(scene->model) : gdl_landscape_source(scene->landscape);
}

CoreSource engine_scene_source(const EngineScene *scene) {
    return scene->edits ? svo_edits_source(scene->edits) : engine_scene_unedited_source(scene);
}

CoreSource engine_scene_exhibit(const EngineScene *scene) {
    CoreSource source = engine_scene_source(scene);
    if (!scene->edits) return source;
    CoreBox near = format_vox_source(scene->model).extent;
    bool is_empty = core_box_is_empty(near);
    for (int axis = 0; axis < 3; axis++) {
        near.low.at[axis] -= EXHIBIT_REACH;
        near.high.at[axis] += EXHIBIT_REACH;
    }
    source.extent = engine_solid_box(source, is_empty ? source.extent : near);
    return source;
}

CoreDensity engine_scene_density(const EngineScene *scene) {
    return scene->landscape ? gdl_landscape_density(scene->landscape) : (CoreDensity){0};
}

RenderScene engine_scene_setting(const EngineScene *scene) {
    RenderOptions options = render_default_options();
    const GdlLevel *level = scene->level;
    options.scene.is_model = scene->model != NULL;
    options.scene.sun_azimuth = scene->model ? MODEL_SUN_AZIMUTH : level->sun_azimuth;
    options.scene.sun_elevation = scene->model ? MODEL_SUN_ELEVATION : level->sun_elevation;
    if (scene->model) return options.scene;
    if (!isnan(level->hour)) render_set_time(&options.scene, level->hour);
    options.scene.ambient = level->ambient;
    options.scene.is_airless = level->is_airless;
    return options.scene;
}

RenderTuning engine_scene_tuning(const EngineScene *scene) {
    return (RenderTuning){.threads = scene->options.threads, .simd = scene->options.simd};
}

RenderOptions engine_scene_render_options(const EngineScene *scene) {
    RenderOptions options = {engine_scene_setting(scene), render_default_options().view,
                             engine_scene_tuning(scene)};
    if (!scene->model) return options;
    CoreBox box = options.scene.model_box = engine_scene_exhibit(scene).extent;
    double radius = engine_distance_to_far_corner(box, engine_box_centre(box));
    // Room to back away until the whole model is in view.
    options.view.distance = core_clamp_real(8 * radius, options.view.distance, RENDER_MAX_DISTANCE);
    options.view.lod = 0;
    return options;
}

CoreCamera engine_scene_camera(const EngineScene *scene, double fov, double aspect) {
    return scene->model ? engine_frame_model(engine_scene_exhibit(scene), fov, aspect, 0)
                        : engine_view_level(engine_scene_source(scene), scene->level, fov);
}

SvoTree *engine_scene_create_tree(const EngineScene *scene, double lod) {
    SvoTreeOptions options = {.source = engine_scene_source(scene),
                              .budget = engine_scene_tree_budget(scene),
                              .has_coarse = lod > 0};
    return svo_tree_create(&options);
}
