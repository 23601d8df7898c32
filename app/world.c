// A scene's edits and view, and when they are saved.
#include "app/console.h"
#include "app/scene_internal.h"
#include "app/scene_models.h"
#include "app/world_names.h"
#include "svo/world/bytes.h"
#include "svo/world/snapshot.h"

enum { VIEW_NUMBERS = 6, VIEW_BYTES = VIEW_NUMBERS * 8 };
enum { RELOADED_HISTORY = 1 << 20 }; // In boxes. Copying more would hold a reload up.

typedef struct {
    uint8_t bytes[VIEW_BYTES];
} PackedView;

static AppWorldName name_for_level(const AppScene *scene, const char *prefix) {
    return app_world_name(prefix, app_scene_level_key(scene, scene->level));
}

static PackedView pack_view(const AppSavedView *view) {
    const double numbers[VIEW_NUMBERS] = {view->position.x, view->position.y, view->position.z,
                                          view->azimuth,    view->elevation,  view->speed};
    PackedView packed;
    for (int i = 0; i < VIEW_NUMBERS; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        svo_put_number(packed.bytes + 8 * i, bits, 8);
    }
    return packed;
}

// False unless it is a view that a player could have had.
static bool unpack_view(CoreBytes blob, AppSavedView *view) {
    double numbers[VIEW_NUMBERS];
    if (blob.size != VIEW_BYTES) return false;
    for (int i = 0; i < VIEW_NUMBERS; i++) {
        uint64_t bits = svo_get_number(blob.bytes + 8 * i, 8);
        memcpy(&numbers[i], &bits, sizeof bits);
        if (!(fabs(numbers[i]) <= -(double)CORE_WORLD_MIN)) return false;
    }
    *view = (AppSavedView){core_vec3(numbers[0], numbers[1], numbers[2]), numbers[3], numbers[4],
                           numbers[5]};
    return fabs(view->elevation) <= 90 && view->speed >= 0;
}

static bool read_view(AppScene *scene, CoreError *error) {
    AppWorldName name = name_for_level(scene, APP_VIEW_PREFIX);
    CoreBytes blob;
    if (!svo_world_read_blob(scene->world, name.text, &blob, error)) return false;
    scene->autosave.has_view = unpack_view(blob, &scene->autosave.view);
    core_bytes_free(&blob);
    return true;
}

bool app_scene_saved_view(const AppScene *scene, AppSavedView *view) {
    if (scene->autosave.has_view) *view = scene->autosave.view;
    return scene->autosave.has_view;
}

void app_scene_set_view(AppScene *scene, const AppSavedView *view) {
    AppAutosave *autosave = &scene->autosave;
    PackedView before = pack_view(&autosave->view), now = pack_view(view);
    autosave->is_view_unsaved |= !autosave->has_view || memcmp(&before, &now, sizeof now) != 0;
    autosave->view = *view;
    autosave->has_view = true;
}

static bool move_into_world(AppScene *scene, CoreError *error) {
    bool has_differed;
    if (!app_put_scene_in_world(scene, &has_differed, error)) return false;
    scene->is_in_world = true;
    if (!has_differed || scene->is_world_new || scene->borrows_world) return true;
    (void)snprintf(scene->notice, sizeof scene->notice,
                   "the scene differs from the one saved in this world; the edits are kept%s",
                   app_scene_saves(scene) ? ", and the next save stores the new scene" : "");
    app_warning("%s: %s", svo_world_path(scene->world), scene->notice);
    app_warn_of_absent_levels(scene);
    return true;
}

bool app_open_edits(AppScene *scene, CoreError *error) {
    if (!scene->world) return true;
    if (!scene->is_in_world && !move_into_world(scene, error)) return false;
    AppWorldName name = name_for_level(scene, APP_EDITS_PREFIX);
    scene->layer = svo_world_layer_open(scene->world, name.text, &scene->palette, error);
    if (!scene->layer || !read_view(scene, error)) return false;
    SvoEditsOptions options = {.base = app_scene_unedited_source(scene),
                               .store = svo_world_layer_store(scene->layer),
                               .budget = app_scene_edits_budget(scene)};
    scene->edits = svo_edits_open(&options, error);
    if (!scene->edits) return false;
    bool needs_file = scene->is_world_new && app_scene_saves(scene);
    return !needs_file || svo_world_commit(scene->world, error);
}

void app_take_over_edits(AppScene *next, const AppScene *old) {
    if (!old->edits) return;
    CoreError error;
    app_warn_of_absent_levels(next);
    if (svo_world_layer_is_same(next->layer, old->layer) &&
        !svo_edits_copy_history(next->edits, &next->palette, old->edits, RELOADED_HISTORY, &error))
        app_warning("the undo history is lost: %s", error.message);
}

bool app_stage_edits(AppScene *scene, CoreError *error) {
    if (!scene->edits) return true;
    if (!svo_edits_flush(scene->edits, error)) return false;
    if (!scene->autosave.is_view_unsaved) return true;
    AppWorldName name = name_for_level(scene, APP_VIEW_PREFIX);
    PackedView view = pack_view(&scene->autosave.view);
    if (!svo_world_write_blob(scene->world, name.text, &view, sizeof view, error)) return false;
    scene->autosave.is_view_unsaved = false;
    return true;
}

void app_close_edits(AppScene *scene) {
    svo_edits_close(scene->edits);
    svo_world_layer_close(scene->layer);
    scene->edits = NULL;
    scene->layer = NULL;
}

static bool stage_all(AppScene *scene, CoreError *error) {
    AppSceneGuest *guest = &scene->guest;
    if (guest->is_unsaved && !guest->stage(guest->context, error)) return false;
    if (scene->has_stray_records)
        return core_fail(error,
                         "%s: cannot save: the game's state was lost; the last save is whole",
                         svo_world_path(scene->world));
    guest->is_unsaved = false;
    return app_stage_edits(scene, error);
}

bool app_scene_save(AppScene *scene, CoreError *error) {
    return !app_scene_saves(scene) ||
           (stage_all(scene, error) && svo_world_commit(scene->world, error));
}

bool app_scene_write_snapshot(AppScene *scene, const char *path, CoreError *error) {
    return stage_all(scene, error) && svo_world_write_snapshot(scene->world, path, error);
}

AppSaveNews app_scene_autosave(AppScene *scene, double now, CoreError *error) {
    if (!app_scene_saves(scene)) return APP_SAVE_QUIET;
    SvoCommitState state = svo_world_poll_commit(scene->world, error);
    if (state == SVO_COMMIT_DONE) return APP_SAVE_FINISHED;
    if (state == SVO_COMMIT_FAILED) return APP_SAVE_FAILED;
    if (state == SVO_COMMIT_RUNNING || now < scene->autosave.due) return APP_SAVE_QUIET;
    if (!svo_edits_has_unflushed(scene->edits) && !scene->autosave.is_view_unsaved &&
        !scene->guest.is_unsaved && !svo_world_has_unsaved(scene->world))
        return APP_SAVE_QUIET;
    scene->autosave.due = now + APP_AUTOSAVE_SECONDS;
    bool has_begun = stage_all(scene, error) && svo_world_begin_commit(scene->world, error);
    return has_begun ? APP_SAVE_QUIET : APP_SAVE_FAILED;
}

SvoEdits *app_scene_edits(const AppScene *scene) { return scene->edits; }
CorePalette *app_scene_growable_palette(AppScene *scene) { return &scene->palette; }

bool app_scene_check(const AppScene *scene, CoreError *error) {
    return !scene->edits || svo_edits_check(scene->edits, error);
}

const char *app_scene_world_path(const AppScene *scene) {
    return scene->world ? svo_world_path(scene->world) : NULL;
}

size_t app_scene_edit_bytes(const AppScene *scene) {
    return scene->edits ? svo_edits_bytes(scene->edits) + svo_world_staged_bytes(scene->world) : 0;
}

uint64_t app_scene_seed(const AppScene *scene) { return scene->options.seed; }

const char *app_scene_notice(const AppScene *scene) {
    return scene->notice[0] ? scene->notice : NULL;
}

// Counts the Voxel definitions before the one at `index`, and gives its material if there is one.
static int walk_voxels(const AppScene *scene, int index, CoreMaterialId *material) {
    int count = 0;
    for (int i = 0; scene->game && i < gdl_game_definition_count(scene->game); i++) {
        const GdlDefinition *definition = gdl_game_syntax(scene->game, i);
        if (definition->kind != GDL_KIND_VOXEL) continue;
        *material = definition->voxel->material;
        if (count == index) break;
        count++;
    }
    return count;
}

int app_scene_voxel_count(const AppScene *scene) {
    CoreMaterialId last;
    return walk_voxels(scene, -1, &last);
}

CoreMaterialId app_scene_voxel(const AppScene *scene, int index) {
    CoreMaterialId material = CORE_AIR;
    walk_voxels(scene, index, &material);
    return material;
}

SvoVox *app_scene_read_stamp(AppScene *scene, const char *path, CoreError *error) {
    CoreBytes file;
    if (!app_scene_read_file(scene, path, APP_MAX_MODEL_BYTES, &file, error)) return NULL;
    SvoVox *model = app_scene_read_model(scene, file, path, APP_MODEL_STAMP, error);
    core_bytes_free(&file);
    return model;
}
