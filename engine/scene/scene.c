#include "engine/scene/scene.h"

#include "core/base/host.h"
#include "core/base/list.h"
#include "core/base/spelling.h"
#include "core/base/text.h"
#include "engine/files/world_names.h"
#include "engine/scene/internal.h"
#include "engine/viewpoints/viewpoint.h"
#include "formats/minecraft/blocks/blocks.h"
#include "gdl/landscape/density.h"

#include <assert.h>
#include <stdlib.h>

// From the front left of the default view: the front is lit, and the side is in shade.
#define MODEL_SUN_AZIMUTH 215.0
#define MODEL_SUN_ELEVATION 55.0
#define ROOFED_AMBIENT 0.5 // A landscape with no sky would otherwise be dark but for its lamps.

// In cells. To frame edits any further from a model would shrink it to a speck.
enum { EXHIBIT_REACH = 512 };

// In cells. Every chunk in view must be read, and their number grows as the square of this.
enum { SAVE_DISTANCE = 2048 };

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
                                .memory = def->memory ? def->memory
                                                      : engine_scene_default_options().memory,
                                .simd = paths[def->simd],
                                .keeps_model_file = def->keeps_model_file,
                                .import = def->imports,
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

GdlLandscapeOptions engine_landscape_options(EngineScene *scene, const GdlLevel *level) {
    return (GdlLandscapeOptions){.root = level->landscape,
                                 .palette = &scene->palette,
                                 .seed = scene->options.seed,
                                 .simd = scene->options.simd};
}

void engine_scene_note_error(EngineScene *scene, int line, const CoreError *error) {
    EngineReloadFailure *failure = &scene->failure;
    if (failure->error_count++) return;
    failure->line = line;
    failure->first = *error;
}

bool engine_tell_error(const CoreHost *host, const CoreError *error) {
    core_tell(host, error->status == VXK_BAD_GAME ? VXK_DIAGNOSTIC : VXK_ERROR, "%s",
              error->message);
    return false;
}

bool engine_scene_report(EngineScene *scene, const CoreError *error) {
    CoreError printable = *error;
    core_make_printable(printable.message);
    engine_scene_note_error(scene, 0, &printable);
    return engine_tell_error(&scene->options.host, error);
}

bool engine_scene_add_file(EngineScene *scene, const char *blob_name, const char *path,
                           CoreError *error) {
    if (!CORE_RESERVE(scene->files, scene->file_capacity, scene->file_count + 1))
        return core_fail_out_of_memory(error);
    EngineSceneFile file = {.blob_name = strdup(blob_name), .path = strdup(path)};
    if (file.blob_name && file.path) {
        scene->files[scene->file_count++] = file;
        return true;
    }
    free(file.blob_name);
    free(file.path);
    return core_fail_out_of_memory(error);
}

void engine_close_edits(EngineScene *scene) {
    game_settler_destroy(scene->settler);
    svo_edits_close(scene->edits);
    svo_world_layer_close(scene->layer);
    scene->settler = NULL;
    scene->edits = NULL;
    scene->layer = NULL;
}

void engine_swap_level(EngineScene *scene, EngineHiddenLevel *hidden) {
    const EngineHiddenLevel shown = {scene->level,        scene->landscape, scene->layer,
                                     scene->edits,        scene->settler,   scene->autosave,
                                     scene->is_level_live};
    scene->level = hidden->level;
    scene->landscape = hidden->landscape;
    scene->layer = hidden->layer;
    scene->edits = hidden->edits;
    scene->settler = hidden->settler;
    scene->autosave = hidden->autosave;
    scene->autosave.due = shown.autosave.due;
    scene->is_level_live = hidden->is_level_live;
    *hidden = shown;
}

void engine_close_hidden_level(EngineScene *scene, int index) {
    EngineHiddenLevel *hidden = &scene->hidden.at[index];
    engine_swap_level(scene, hidden);
    engine_close_edits(scene);
    engine_swap_level(scene, hidden);
    gdl_landscape_destroy(hidden->landscape);
    *hidden = scene->hidden.at[--scene->hidden.count];
}

static void destroy_lineage(EngineLineage *lineage) {
    if (!lineage) return;
    engine_ledger_free(&lineage->levels);
    engine_ledger_free(&lineage->scatters);
    free(lineage);
}

void engine_scene_close(EngineScene *scene) {
    if (!scene) return;
    while (scene->hidden.count) engine_close_hidden_level(scene, 0);
    free(scene->hidden.at);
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
    free(scene->save_uses.at);
    gdl_landscape_destroy(scene->landscape);
    gdl_game_destroy(scene->game);
    destroy_lineage(scene->lineage);
    format_blocks_close(scene->blocks);
    engine_import_free(&scene->block_options);
    format_model_destroy(scene->model);
    for (int i = 0; i < scene->imported_count; i++) format_model_destroy(scene->imported[i]);
    core_palette_free(&scene->palette);
    free(scene);
}

const CoreHost *engine_scene_host(const EngineScene *scene) { return &scene->options.host; }
bool engine_scene_is_editable(const EngineScene *scene) {
    return scene->options.use != ENGINE_READ;
}
bool engine_scene_saves(const EngineScene *scene) {
    return scene->options.use == ENGINE_PLAY || scene->options.use == ENGINE_EDIT;
}
const char *engine_scene_path(const EngineScene *scene) { return scene->path; }
const char *engine_scene_title(const EngineScene *scene) { return scene->title; }
const CorePalette *engine_scene_palette(const EngineScene *scene) { return &scene->palette; }
const FormatModel *engine_scene_model(const EngineScene *scene) { return scene->model; }
bool engine_scene_is_exhibit(const EngineScene *scene) {
    return scene->model && !scene->model->landscape.is_one;
}
const GdlGame *engine_scene_game(const EngineScene *scene) { return scene->game; }
const GdlLevel *engine_scene_level(const EngineScene *scene) { return scene->level; }

const char *engine_scene_world_path(const EngineScene *scene) {
    return scene->world ? svo_world_path(scene->world) : NULL;
}

int engine_scene_level_entry(const EngineScene *scene, const GdlLevel *level) {
    const EngineLedger *ledger = &scene->lineage->levels;
    ptrdiff_t place = scene->game ? level - gdl_game_level(scene->game, 0) : 0;
    assert(place >= 0 && place < ledger->verdicts.at[ledger->verdicts.count - 1].count);
    return ledger->verdicts.at[ledger->verdicts.count - 1].entries[place];
}

const char *engine_scene_level_key(const EngineScene *scene, const GdlLevel *level) {
    if (scene->lineage)
        return scene->lineage->levels.entries.at[engine_scene_level_entry(scene, level)].value;
    return scene->model ? ENGINE_MODEL_LEVEL : level->name;
}

CoreSource engine_scene_unedited_source(const EngineScene *scene) {
    return scene->model ? format_model_source(scene->model)
                        : gdl_landscape_source(scene->landscape);
}

CoreSource engine_scene_source(const EngineScene *scene) {
    return scene->edits ? svo_edits_source(scene->edits) : engine_scene_unedited_source(scene);
}

CoreSource engine_scene_exhibit(const EngineScene *scene) {
    CoreSource source = engine_scene_source(scene);
    if (!scene->edits) return source;
    CoreBox near = format_model_source(scene->model).extent;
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
    if (scene->model && scene->model->landscape.is_roofed) options.scene.ambient = ROOFED_AMBIENT;
    if (scene->model && scene->model->landscape.is_one) return options.scene;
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
    if (scene->model ? !options.scene.is_model : scene->imported_count > 0)
        options.view.distance = SAVE_DISTANCE;
    if (!options.scene.is_model) return options;
    CoreBox box = options.scene.model_box = engine_scene_exhibit(scene).extent;
    double radius = engine_distance_to_far_corner(box, engine_box_centre(box));
    // Room to back away until the whole model is in view.
    options.view.distance = core_clamp_real(8 * radius, options.view.distance, RENDER_MAX_DISTANCE);
    options.view.lod = 0;
    return options;
}

CoreCamera engine_scene_camera(const EngineScene *scene, double fov, double aspect) {
    if (scene->model && scene->model->landscape.is_one)
        return engine_view_landscape(engine_scene_source(scene), &scene->model->landscape, fov);
    return scene->model ? engine_frame_model(engine_scene_exhibit(scene), fov, aspect, 0)
                        : engine_view_level(engine_scene_source(scene), scene->level, fov);
}

SvoTree *engine_scene_create_tree(const EngineScene *scene, double lod) {
    SvoTreeOptions options = {.source = engine_scene_source(scene),
                              .budget = engine_scene_tree_budget(scene),
                              .has_coarse = lod > 0};
    return svo_tree_create(&options);
}
