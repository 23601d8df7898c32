#include "engine/scene/world_lineage.h"

#include "core/base/host.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "engine/files/world_names.h"
#include "engine/lineage/levels.h"
#include "engine/lineage/scatters.h"
#include "engine/scene/game_storage.h"
#include "engine/scene/internal.h"

#include <stdlib.h>

static bool read_ledger(SvoWorld *world, const char *name, EngineLedger *ledger, CoreError *error) {
    CoreBytes blob;
    CoreError cause;
    if (!svo_world_read_blob(world, name, &blob, error)) return false;
    bool is_read = !blob.size || engine_ledger_decode(ledger, blob, &cause);
    core_bytes_free(&blob);
    return is_read || core_fail_as(error, cause.status, "%s: %s: %s", svo_world_path(world), name,
                                   cause.message);
}

static bool follow(EngineLineage *lineage, const EngineScene *scene, CoreError *error) {
    EnginePortraits portraits = {0};
    bool is_done =
        (!scene->game || engine_portray(scene->game, &scene->palette, &portraits)) &&
        engine_follow_levels(&lineage->levels, scene->game, portraits.levels, scene->world) &&
        engine_pin_scatters(&lineage->scatters, &portraits);
    engine_portraits_free(&portraits);
    return is_done || core_fail_out_of_memory(error);
}

static bool take_seed(void *context, const GdlLand *scatter, GdlSeed seed, CoreError *error) {
    int64_t *numbers = core_arena_push(context, (size_t)seed.count, sizeof *numbers);
    if (!numbers) return core_fail_out_of_memory(error);
    memcpy(numbers, seed.numbers, (size_t)seed.count * sizeof *numbers);
    *scatter->seed = (GdlSeed){numbers, seed.count};
    return true;
}

// A level that does not compile was never entered, so it has nothing to keep.
static bool seed_as_version_1(const EngineScene *scene, CoreArena *memory, CoreError *error) {
    for (int i = 0; scene->game && i < gdl_game_level_count(scene->game); i++) {
        GdlLandscapeOptions options = {gdl_game_level(scene->game, i)->landscape, &scene->palette,
                                       scene->options.seed, scene->options.simd};
        if (!gdl_visit_version_1_seeds(&options, take_seed, memory, error) &&
            error->status == VXK_NO_MEMORY)
            return false;
    }
    return true;
}

static bool start_from(EngineLineage *lineage, const EngineScene *saved, CoreError *error) {
    return (svo_world_generator(saved->world) > 1 ||
            seed_as_version_1(saved, &lineage->scatters.memory, error)) &&
           follow(lineage, saved, error) &&
           (engine_enter_unknown_levels(&lineage->levels, saved->world) ||
            core_fail_out_of_memory(error));
}

// A world of format 1 has no ledgers, so they start from the text that it holds. Only if it holds
// none that loads must the present text stand in.
static bool start_from_saved_text(EngineLineage *lineage, const EngineScene *scene,
                                  CoreError *error) {
    if (scene->is_saved_world) return start_from(lineage, scene, error);
    EngineScene *saved = malloc(sizeof *saved);
    if (!saved) return core_fail_out_of_memory(error);
    *saved = (EngineScene){.options = scene->options,
                           .is_saved_world = true,
                           .world = scene->world,
                           .borrows_world = true};
    saved->options.host = (CoreHost){0}; // The older text is not the one to complain of.
    bool is_loaded = engine_scene_load(saved);
    *error = saved->failure.first;
    bool is_started = (is_loaded || error->status != VXK_NO_MEMORY) &&
                      start_from(lineage, is_loaded ? saved : scene, error);
    // Only the old landscape tells what the old game has spawned. With the new text it is too late.
    saved->lineage = lineage;
    is_started = is_started && (!is_loaded || engine_migrate_game(saved, error));
    saved->lineage = NULL;
    engine_scene_close(saved);
    return is_started;
}

bool engine_trace_lineage(EngineScene *scene, CoreError *error) {
    if (!scene->world) return true;
    EngineLineage *lineage = scene->lineage = calloc(1, sizeof *lineage);
    if (!lineage) return core_fail_out_of_memory(error);
    if (!read_ledger(scene->world, ENGINE_LEVELS_BLOB, &lineage->levels, error) ||
        !read_ledger(scene->world, ENGINE_SCATTERS_BLOB, &lineage->scatters, error))
        return false;
    bool lacks_ledgers =
        lineage->levels.revision == 0 && engine_world_has_name(scene->world, ENGINE_SCENE_BLOB);
    if (lacks_ledgers && !start_from_saved_text(lineage, scene, error)) return false;
    lineage->old_level_count = lineage->levels.entries.count;
    lineage->old_revision = lineage->levels.revision;
    return follow(lineage, scene, error);
}

static bool stage_ledger(SvoWorld *world, const char *name, const EngineLedger *ledger,
                         CoreError *error) {
    CoreBytes blob = {0};
    bool is_staged = engine_ledger_encode(ledger, &blob, error) &&
                     engine_update_blob(world, name, blob, &(bool){false}, error);
    core_bytes_free(&blob);
    return is_staged;
}

bool engine_stage_lineage(const EngineScene *scene, CoreError *error) {
    return stage_ledger(scene->world, ENGINE_LEVELS_BLOB, &scene->lineage->levels, error) &&
           stage_ledger(scene->world, ENGINE_SCATTERS_BLOB, &scene->lineage->scatters, error) &&
           engine_update_blob(scene->world, ENGINE_FORMAT_1_LEVELS_BLOB, (CoreBytes){0},
                              &(bool){false}, error);
}

const GdlLevel *engine_continued_level(const EngineScene *next, const EngineScene *old) {
    const char *key = old->level ? engine_scene_level_key(old, old->level) : "";
    const GdlLevel *first = NULL, *first_new = NULL;
    for (int i = next->game ? gdl_game_level_count(next->game) - 1 : -1; i >= 0; i--) {
        first = gdl_game_level(next->game, i);
        if (strcmp(engine_scene_level_key(next, first), key) == 0) return first;
        if (next->lineage &&
            engine_scene_level_entry(next, first) >= next->lineage->old_level_count)
            first_new = first;
    }
    return first_new ? first_new : first;
}

// A reload says only what is news.
static bool is_missed(const EngineScene *scene, const EngineEntry *entry) {
    const EngineLineage *lineage = scene->lineage;
    bool has_just_gone = entry->revision == lineage->old_revision;
    if (engine_entry_is_current(&lineage->levels, entry) ||
        (scene->borrows_world && !has_just_gone))
        return false;
    bool may_be_renamed = has_just_gone && lineage->levels.entries.count > lineage->old_level_count;
    return engine_level_has_edits(scene->world, entry->value) ||
           (may_be_renamed &&
            (scene->borrows_world || engine_world_has_name(scene->world, ENGINE_GAME_BLOB)));
}

void engine_warn_of_absent_levels(EngineScene *scene) {
    const EngineLedger *ledger = &scene->lineage->levels;
    const char *path = svo_world_path(scene->world);
    for (int i = 0; i < ledger->entries.count; i++) {
        const EngineEntry *entry = &ledger->entries.at[i];
        if (!is_missed(scene, entry)) continue;
        char text[sizeof scene->notice];
        (void)snprintf(text, sizeof text,
                       "the scene has no level '%.127s' now; its edits are kept for its return. If "
                       "it was renamed, put \"" ENGINE_SAVED_AS
                       "\" = \"%.143s\" in the Attr of the Level that it became",
                       entry->name, entry->value);
        core_make_printable(text);
        core_warn(&scene->options.host, "%s: %s", path ? path : scene->path, text);
        if (scene->borrows_world) memcpy(scene->notice, text, sizeof text);
    }
}
