#include "app/scene.h"

#include "app/console.h"
#include "app/scene_files.h"
#include "app/scene_internal.h"
#include "app/viewpoint.h"
#include "core/path.h"
#include "core/spelling.h"
#include "core/suggest.h"
#include "gdl/landscape/density.h"

#include <stdlib.h>

// From the front left of the default view: the front is lit, and the side is in shade.
#define MODEL_SUN_AZIMUTH 215.0
#define MODEL_SUN_ELEVATION 55.0

// In cells. To frame edits any further from a model would shrink it to a speck.
enum { EXHIBIT_REACH = 512 };

const GdlLevel *app_scene_find_level(const AppScene *scene, const char *name) {
    for (int i = 0; scene->game && i < gdl_game_level_count(scene->game); i++)
        if (core_spelling_is_same(gdl_game_level(scene->game, i)->name, name))
            return gdl_game_level(scene->game, i);
    return NULL;
}

static bool choose_level(AppScene *scene) {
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

static void set_title(AppScene *scene) {
    const char *name = core_path_name(scene->path);
    const char *dot = strrchr(name, '.');
    int length = dot && dot > name ? (int)(dot - name) : NAME_MAX;
    (void)snprintf(scene->title, sizeof scene->title, "%.*s", length, name);
    app_make_printable(scene->title);
}

static bool read_scene(AppScene *scene) {
    CoreError error;
    if (scene->options.simd > core_simd_best()) {
        app_error("this processor cannot run --simd %s", core_simd_name(scene->options.simd));
        return false;
    }
    if (!app_find_scene(scene->options.name, scene->path, &error))
        return app_scene_report(scene, &error);
    set_title(scene);
    scene->is_saved_world = svo_world_has_magic(scene->path);
    if (!app_open_files(scene, &error)) return app_scene_report(scene, &error);
    if (!app_scene_load(scene)) return false;
    if (!app_trace_lineage(scene, &error)) return app_scene_report(scene, &error);
    if (scene->game) return choose_level(scene);
    if (!scene->options.level) return app_scene_enter_level(scene, NULL);
    app_error("%s: a model has no levels to choose from", scene->path);
    return false;
}

AppScene *app_scene_read(const AppSceneOptions *options) {
    AppScene *scene = calloc(1, sizeof *scene);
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
    app_scene_close(scene);
    return NULL;
}

GdlLandscapeOptions app_landscape_options(AppScene *scene, const GdlLevel *level) {
    return (GdlLandscapeOptions){.root = level->landscape,
                                 .palette = &scene->palette,
                                 .seed = scene->options.seed,
                                 .simd = scene->options.simd};
}

static bool compile_landscape(AppScene *scene, const GdlLevel *level) {
    GdlLandscapeOptions options = app_landscape_options(scene, level);
    GdlPlace place = {0};
    CoreError error;
    gdl_landscape_destroy(scene->landscape);
    scene->level = level;
    scene->landscape = gdl_landscape_create(&options, &place, &error);
    if (scene->landscape) {
        gdl_landscape_limit_caches(scene->landscape, app_scene_reader_budget(scene));
        return true;
    }
    char message[PATH_MAX + sizeof error.message + 64];
    (void)snprintf(message, sizeof message, "%s:%d:%d: error: %s",
                   gdl_game_file_name(scene->game, place), place.line, place.column, error.message);
    app_make_printable(message);
    (void)fprintf(stderr, "%s\n", message);
    app_scene_note_error(scene, place.line, message);
    return false;
}

bool app_scene_enter_level(AppScene *scene, const GdlLevel *level) {
    CoreError error;
    if (scene->game && !level) {
        core_fail(&error, "%s: defines no Landscape to show", scene->path);
        return app_scene_report(scene, &error);
    }
    if (!app_stage_edits(scene, &error)) return app_scene_report(scene, &error);
    app_close_edits(scene);
    if (level && !compile_landscape(scene, level)) return false;
    return app_open_edits(scene, &error) || app_scene_report(scene, &error);
}

AppScene *app_scene_open(const AppSceneOptions *options) {
    AppScene *scene = app_scene_read(options);
    if (!scene || scene->model || app_scene_enter_level(scene, scene->level)) return scene;
    app_scene_close(scene);
    return NULL;
}

void app_scene_close(AppScene *scene) {
    if (!scene) return;
    app_close_edits(scene);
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
    app_lineage_destroy(scene->lineage);
    svo_vox_destroy(scene->model);
    core_palette_free(&scene->palette);
    free(scene);
}

const char *app_scene_path(const AppScene *scene) { return scene->path; }
const char *app_scene_title(const AppScene *scene) { return scene->title; }
const CorePalette *app_scene_palette(const AppScene *scene) { return &scene->palette; }
const SvoVox *app_scene_model(const AppScene *scene) { return scene->model; }
const GdlGame *app_scene_game(const AppScene *scene) { return scene->game; }
const GdlLevel *app_scene_level(const AppScene *scene) { return scene->level; }

CoreSource app_scene_unedited_source(const AppScene *scene) {
    return scene->model ? svo_vox_source(scene->model) : gdl_landscape_source(scene->landscape);
}

CoreSource app_scene_source(const AppScene *scene) {
    return scene->edits ? svo_edits_source(scene->edits) : app_scene_unedited_source(scene);
}

CoreSource app_scene_exhibit(const AppScene *scene) {
    CoreSource source = app_scene_source(scene);
    if (!scene->edits) return source;
    CoreBox near = svo_vox_source(scene->model).extent;
    for (int axis = 0; axis < 3; axis++) {
        near.low.at[axis] -= EXHIBIT_REACH;
        near.high.at[axis] += EXHIBIT_REACH;
    }
    source.extent = app_solid_box(source, near);
    return source;
}

CoreDensity app_scene_density(const AppScene *scene) {
    return scene->landscape ? gdl_landscape_density(scene->landscape) : (CoreDensity){0};
}

RaycastOptions app_scene_render_options(const AppScene *scene) {
    RaycastOptions options = raycast_default_options();
    options.threads = scene->options.threads;
    options.simd = scene->options.simd;
    if (scene->model) {
        CoreBox box = options.model_box = app_scene_exhibit(scene).extent;
        double radius = app_distance_to_far_corner(box, app_box_centre(box));
        // Room to back away until the whole model is in view.
        options.distance = core_clamp_real(8 * radius, options.distance, RAYCAST_MAX_DISTANCE);
        options.lod = 0;
        options.is_model = true;
        options.sun_azimuth = MODEL_SUN_AZIMUTH;
        options.sun_elevation = MODEL_SUN_ELEVATION;
        return options;
    }
    const GdlLevel *level = scene->level;
    options.sun_azimuth = level->sun_azimuth;
    options.sun_elevation = level->sun_elevation;
    if (!isnan(level->hour)) raycast_set_time(&options, level->hour);
    options.ambient = level->ambient;
    options.is_airless = level->is_airless;
    return options;
}

CoreCamera app_scene_camera(const AppScene *scene, double fov, double aspect) {
    return scene->model ? app_frame_model(app_scene_exhibit(scene), fov, aspect, 0)
                        : app_view_level(app_scene_source(scene), scene->level, fov);
}

SvoTree *app_scene_create_tree(const AppScene *scene, double lod) {
    SvoTreeOptions options = {.source = app_scene_source(scene),
                              .budget = app_scene_tree_budget(scene),
                              .has_coarse = lod > 0};
    return svo_tree_create(&options);
}
