#include "engine/scene/scene.h"

#include "app/terminal/console.h"
#include "core/base/spelling.h"
#include "core/base/suggest.h"
#include "core/os/path.h"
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
    AppHint hint = app_hint(suggestion.best);
    app_error("%s: no level is named '%s'%s", scene->path, wanted,
              suggestion.best ? hint.text : list);
    return false;
}

static void set_title(EngineScene *scene) {
    const char *name = core_path_name(scene->path);
    const char *dot = strrchr(name, '.');
    int length = dot && dot > name ? (int)(dot - name) : NAME_MAX;
    (void)snprintf(scene->title, sizeof scene->title, "%.*s", length, name);
    app_make_printable(scene->title);
}

static bool read_scene(EngineScene *scene) {
    CoreError error;
    if (scene->options.simd > core_simd_best()) {
        app_error("this processor cannot run --simd %s", core_simd_name(scene->options.simd));
        return false;
    }
    if (!engine_find_scene(scene->options.name, scene->path, &error))
        return engine_scene_report(scene, &error);
    set_title(scene);
    scene->is_saved_world = svo_world_has_magic(scene->path);
    if (!engine_open_files(scene, &error)) return engine_scene_report(scene, &error);
    if (!engine_scene_load(scene)) return false;
    if (!engine_trace_lineage(scene, &error)) return engine_scene_report(scene, &error);
    if (scene->game) return choose_level(scene);
    if (!scene->options.level) return engine_scene_enter_level(scene, NULL);
    app_error("%s: a model has no levels to choose from", scene->path);
    return false;
}

EngineScene *engine_scene_read(const EngineSceneOptions *options) {
    EngineScene *scene = calloc(1, sizeof *scene);
    CoreManifest *manifest = calloc(1, sizeof *manifest);
    if (!scene || !manifest) {
        free(scene);
        free(manifest);
        app_error("out of memory");
        return NULL;
    }
    scene->options = *options;
    scene->manifest = manifest;
    if (read_scene(scene)) return scene;
    engine_scene_close(scene);
    return NULL;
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
    char message[PATH_MAX + sizeof error.message + 64];
    (void)snprintf(message, sizeof message, "%s:%d:%d: error: %s",
                   gdl_game_file_name(scene->game, place), place.line, place.column, error.message);
    app_make_printable(message);
    (void)fprintf(stderr, "%s\n", message);
    engine_scene_note_error(scene, place.line, message);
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

EngineScene *engine_scene_open(const EngineSceneOptions *options) {
    EngineScene *scene = engine_scene_read(options);
    if (!scene || scene->model || engine_scene_enter_level(scene, scene->level)) return scene;
    engine_scene_close(scene);
    return NULL;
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
    for (int axis = 0; axis < 3; axis++) {
        near.low.at[axis] -= EXHIBIT_REACH;
        near.high.at[axis] += EXHIBIT_REACH;
    }
    source.extent = engine_solid_box(source, near);
    return source;
}

CoreDensity engine_scene_density(const EngineScene *scene) {
    return scene->landscape ? gdl_landscape_density(scene->landscape) : (CoreDensity){0};
}

RenderOptions engine_scene_render_options(const EngineScene *scene) {
    RenderOptions options = render_default_options();
    options.tuning.threads = scene->options.threads;
    options.tuning.simd = scene->options.simd;
    if (scene->model) {
        CoreBox box = options.scene.model_box = engine_scene_exhibit(scene).extent;
        double radius = engine_distance_to_far_corner(box, engine_box_centre(box));
        // Room to back away until the whole model is in view.
        options.view.distance =
            core_clamp_real(8 * radius, options.view.distance, RENDER_MAX_DISTANCE);
        options.view.lod = 0;
        options.scene.is_model = true;
        options.scene.sun_azimuth = MODEL_SUN_AZIMUTH;
        options.scene.sun_elevation = MODEL_SUN_ELEVATION;
        return options;
    }
    const GdlLevel *level = scene->level;
    options.scene.sun_azimuth = level->sun_azimuth;
    options.scene.sun_elevation = level->sun_elevation;
    if (!isnan(level->hour)) render_set_time(&options, level->hour);
    options.scene.ambient = level->ambient;
    options.scene.is_airless = level->is_airless;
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
