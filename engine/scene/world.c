#include "engine/scene/world.h"

#include "core/base/bytes.h"
#include "core/base/host.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "engine/files/world_names.h"
#include "engine/scene/blocks.h"
#include "engine/scene/internal.h"
#include "engine/scene/world_lineage.h"
#include "svo/world/snapshot.h"

#include <stdlib.h>

enum { VIEW_NUMBERS = 6, VIEW_BYTES = VIEW_NUMBERS * 8 };
enum { RELOADED_HISTORY = 1 << 20 }; // In boxes. Copying more would hold a reload up.

typedef struct {
    uint8_t bytes[VIEW_BYTES];
} PackedView;

static EngineWorldName name_for_level(const EngineScene *scene, const char *prefix) {
    EngineWorldName name = engine_world_name(prefix, engine_scene_level_key(scene, scene->level));
    const size_t used = strlen(name.text);
    if (scene->dimension[0])
        (void)snprintf(name.text + used, sizeof name.text - used, "/%s", scene->dimension);
    return name;
}

static PackedView pack_view(const EngineSavedView *view) {
    const double numbers[VIEW_NUMBERS] = {view->position.x, view->position.y, view->position.z,
                                          view->azimuth,    view->elevation,  view->speed};
    PackedView packed;
    for (int i = 0; i < VIEW_NUMBERS; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        core_put_big(packed.bytes + 8 * i, bits, 8);
    }
    return packed;
}

// False unless it is a view that a player could have had.
static bool unpack_view(CoreBytes blob, EngineSavedView *view) {
    double numbers[VIEW_NUMBERS];
    if (blob.size != VIEW_BYTES) return false;
    for (int i = 0; i < VIEW_NUMBERS; i++) {
        uint64_t bits = core_get_big(blob.bytes + 8 * i, 8);
        memcpy(&numbers[i], &bits, sizeof bits);
        if (!(fabs(numbers[i]) <= -(double)CORE_WORLD_MIN)) return false;
    }
    *view = (EngineSavedView){core_vec3(numbers[0], numbers[1], numbers[2]), numbers[3], numbers[4],
                              numbers[5]};
    return fabs(view->elevation) <= 90 && view->speed >= 0;
}

static bool read_view(EngineScene *scene, CoreError *error) {
    EngineWorldName name = name_for_level(scene, ENGINE_VIEW_PREFIX);
    CoreBytes blob;
    if (!svo_world_read_blob(scene->world, name.text, &blob, error)) return false;
    scene->autosave.has_view = unpack_view(blob, &scene->autosave.view);
    core_bytes_free(&blob);
    return true;
}

bool engine_scene_saved_view(const EngineScene *scene, EngineSavedView *view) {
    if (scene->autosave.has_view) *view = scene->autosave.view;
    return scene->autosave.has_view;
}

void engine_scene_set_view(EngineScene *scene, const EngineSavedView *view) {
    EngineAutosave *autosave = &scene->autosave;
    PackedView before = pack_view(&autosave->view), now = pack_view(view);
    autosave->is_view_unsaved |= !autosave->has_view || memcmp(&before, &now, sizeof now) != 0;
    autosave->view = *view;
    autosave->has_view = true;
}

static bool move_into_world(EngineScene *scene, CoreError *error) {
    bool has_differed;
    if (!engine_put_scene_in_world(scene, &has_differed, error)) return false;
    scene->is_in_world = true;
    if (!has_differed || scene->is_world_new || scene->borrows_world) return true;
    (void)snprintf(scene->notice, sizeof scene->notice,
                   "the scene differs from the one saved in this world; the edits are kept%s",
                   engine_scene_saves(scene) ? ", and the next save stores the new scene" : "");
    core_warn(&scene->options.host, "%s: %s", svo_world_path(scene->world), scene->notice);
    engine_warn_of_absent_levels(scene);
    return true;
}

bool engine_open_edits(EngineScene *scene, CoreError *error) {
    if (!scene->world) return true;
    if (!scene->is_in_world && !move_into_world(scene, error)) return false;
    if (!engine_scene_restore_blocks(scene, error)) return false;
    EngineWorldName name = name_for_level(scene, ENGINE_EDITS_PREFIX);
    scene->layer = svo_world_layer_open(scene->world, name.text, &scene->palette, error);
    if (!scene->layer || !read_view(scene, error)) return false;
    SvoEditsOptions options = {.base = engine_scene_unedited_source(scene),
                               .store = svo_world_layer_store(scene->layer),
                               .budget = engine_scene_edits_budget(scene)};
    scene->edits = svo_edits_open(&options, error);
    if (!scene->edits || !engine_watch_liquids(scene, error)) return false;
    bool needs_file = scene->is_world_new && engine_scene_saves(scene);
    return !needs_file || svo_world_commit(scene->world, error);
}

void engine_take_over_edits(EngineScene *next, const EngineScene *old) {
    if (!old->edits) return;
    CoreError error;
    engine_warn_of_absent_levels(next);
    if (svo_world_layer_is_same(next->layer, old->layer) &&
        !svo_edits_copy_history(next->edits, &next->palette, old->edits, RELOADED_HISTORY, &error))
        core_warn(&next->options.host, "the undo history is lost: %s", error.message);
}

bool engine_stage_level(EngineScene *scene, CoreError *error) {
    if (!scene->edits) return true;
    if (!engine_scene_settle_liquids(scene, error) || !svo_edits_flush(scene->edits, error))
        return false;
    if (!scene->autosave.is_view_unsaved) return true;
    EngineWorldName name = name_for_level(scene, ENGINE_VIEW_PREFIX);
    PackedView view = pack_view(&scene->autosave.view);
    if (!svo_world_write_blob(scene->world, name.text, &view, sizeof view, error)) return false;
    scene->autosave.is_view_unsaved = false;
    return true;
}

bool engine_stage_edits(EngineScene *scene, CoreError *error) {
    bool is_staged = engine_stage_level(scene, error);
    for (int i = 0; is_staged && i < scene->hidden.count; i++) {
        engine_swap_level(scene, &scene->hidden.at[i]);
        is_staged = engine_stage_level(scene, error);
        engine_swap_level(scene, &scene->hidden.at[i]);
    }
    return is_staged;
}

static bool has_unflushed_edits(const EngineScene *scene) {
    for (int i = 0; i < scene->hidden.count; i++)
        if (svo_edits_has_unflushed(scene->hidden.at[i].edits)) return true;
    return scene->edits && svo_edits_has_unflushed(scene->edits);
}

static bool stage_all(EngineScene *scene, CoreError *error) {
    EngineSceneGuest *guest = &scene->guest;
    // An edit changes the game too, even between its ticks: a cell takes its attributes with it.
    if (guest->stage) {
        guest->is_unsaved |= has_unflushed_edits(scene);
        if (guest->is_unsaved && !guest->stage(guest->context, error)) return false;
    }
    if (scene->has_stray_records)
        return core_fail(error,
                         "%s: cannot save: the game's state was lost; the last save is whole",
                         svo_world_path(scene->world));
    guest->is_unsaved = false;
    return engine_stage_edits(scene, error);
}

bool engine_scene_save(EngineScene *scene, CoreError *error) {
    return !engine_scene_saves(scene) ||
           (stage_all(scene, error) && svo_world_commit(scene->world, error));
}

bool engine_scene_write_snapshot(EngineScene *scene, const char *path, CoreError *error) {
    return stage_all(scene, error) && svo_world_write_snapshot(scene->world, path, error);
}

EngineSaveNews engine_scene_autosave(EngineScene *scene, double now, CoreError *error) {
    if (!engine_scene_saves(scene)) return ENGINE_SAVE_QUIET;
    SvoCommitState state = svo_world_poll_commit(scene->world, error);
    if (state == SVO_COMMIT_DONE) return ENGINE_SAVE_FINISHED;
    if (state == SVO_COMMIT_FAILED) return ENGINE_SAVE_FAILED;
    if (state == SVO_COMMIT_RUNNING || now < scene->autosave.due) return ENGINE_SAVE_QUIET;
    if (!has_unflushed_edits(scene) && !scene->autosave.is_view_unsaved &&
        !scene->guest.is_unsaved && !svo_world_has_unsaved(scene->world))
        return ENGINE_SAVE_QUIET;
    scene->autosave.due = now + ENGINE_AUTOSAVE_SECONDS;
    bool has_begun = stage_all(scene, error) && svo_world_begin_commit(scene->world, error);
    return has_begun ? ENGINE_SAVE_QUIET : ENGINE_SAVE_FAILED;
}

SvoEdits *engine_scene_edits(const EngineScene *scene) { return scene->edits; }
CorePalette *engine_scene_growable_palette(EngineScene *scene) { return &scene->palette; }

bool engine_scene_check(const EngineScene *scene, CoreError *error) {
    format_model_tell(scene->model);
    for (int i = 0; i < scene->imported_count; i++) format_model_tell(scene->imported[i]);
    for (int i = 0; i < scene->hidden.count; i++)
        if (!svo_edits_check(scene->hidden.at[i].edits, error)) return false;
    return !scene->edits || svo_edits_check(scene->edits, error);
}

size_t engine_scene_edit_bytes(const EngineScene *scene) {
    if (!scene->edits) return 0;
    size_t bytes = svo_edits_bytes(scene->edits) + svo_world_staged_bytes(scene->world);
    for (int i = 0; i < scene->hidden.count; i++)
        bytes += svo_edits_bytes(scene->hidden.at[i].edits);
    return bytes;
}

uint64_t engine_scene_seed(const EngineScene *scene) { return scene->options.seed; }

const char *engine_scene_notice(const EngineScene *scene) {
    return scene->notice[0] ? scene->notice : NULL;
}

// Counts the Voxel definitions before the one at `index`, and gives its material if there is one.
static int walk_voxels(const EngineScene *scene, int index, CoreMaterialId *material) {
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

int engine_scene_voxel_count(const EngineScene *scene) {
    CoreMaterialId last;
    return walk_voxels(scene, -1, &last);
}

CoreMaterialId engine_scene_voxel(const EngineScene *scene, int index) {
    CoreMaterialId material = CORE_AIR;
    walk_voxels(scene, index, &material);
    return material;
}
