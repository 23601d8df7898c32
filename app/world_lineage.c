#include "app/world_lineage.h"

#include "app/console.h"
#include "app/game_storage.h"
#include "app/lineage/levels.h"
#include "app/lineage/scatters.h"
#include "app/scene_internal.h"
#include "app/world_names.h"

#include <stdlib.h>

struct AppLineage {
    AppLedger levels, scatters;
    int old_level_count;   // Later entries are new with this text.
    uint32_t old_revision; // Of the levels, before it.
};

void app_lineage_destroy(AppLineage *lineage) {
    if (!lineage) return;
    app_ledger_free(&lineage->levels);
    app_ledger_free(&lineage->scatters);
    free(lineage);
}

static bool read_ledger(SvoWorld *world, const char *name, AppLedger *ledger, CoreError *error) {
    CoreBytes blob;
    CoreError cause;
    if (!svo_world_read_blob(world, name, &blob, error)) return false;
    bool is_read = !blob.size || app_ledger_decode(ledger, blob, &cause);
    core_bytes_free(&blob);
    return is_read || core_fail(error, "%s: %s: %s", svo_world_path(world), name, cause.message);
}

static bool follow(AppLineage *lineage, const AppScene *scene, CoreError *error) {
    AppPortraits portraits = {0};
    bool is_done =
        (!scene->game || app_portray(scene->game, &scene->palette, &portraits)) &&
        app_follow_levels(&lineage->levels, scene->game, portraits.levels, scene->world) &&
        app_pin_scatters(&lineage->scatters, &portraits);
    app_portraits_free(&portraits);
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
static bool seed_as_version_1(const AppScene *scene, CoreArena *memory, CoreError *error) {
    for (int i = 0; scene->game && i < gdl_game_level_count(scene->game); i++) {
        GdlLandscapeOptions options = {gdl_game_level(scene->game, i)->landscape, &scene->palette,
                                       scene->options.seed, scene->options.simd};
        if (!gdl_visit_version_1_seeds(&options, take_seed, memory, error) &&
            core_error_is_out_of_memory(error))
            return false;
    }
    return true;
}

static bool start_from(AppLineage *lineage, const AppScene *saved, CoreError *error) {
    return (svo_world_generator(saved->world) > 1 ||
            seed_as_version_1(saved, &lineage->scatters.memory, error)) &&
           follow(lineage, saved, error) &&
           (app_enter_unknown_levels(&lineage->levels, saved->world) ||
            core_fail_out_of_memory(error));
}

// A world of format 1 has no ledgers, so they start from the text that it holds. Only if it holds
// none that loads must the present text stand in.
static bool start_from_saved_text(AppLineage *lineage, const AppScene *scene, CoreError *error) {
    if (scene->is_saved_world) return start_from(lineage, scene, error);
    AppScene *saved = malloc(sizeof *saved);
    if (!saved) return core_fail_out_of_memory(error);
    *saved = (AppScene){.options = scene->options,
                        .is_saved_world = true,
                        .is_silent = true,
                        .world = scene->world,
                        .borrows_world = true};
    bool is_loaded = app_scene_load(saved);
    core_fail(error, "%s", saved->failure.text);
    bool is_started = (is_loaded || !core_error_is_out_of_memory(error)) &&
                      start_from(lineage, is_loaded ? saved : scene, error);
    // Only the old landscape tells what the old game has spawned. With the new text it is too late.
    saved->lineage = lineage;
    is_started = is_started && (!is_loaded || app_migrate_game(saved, error));
    saved->lineage = NULL;
    app_scene_close(saved);
    return is_started;
}

bool app_trace_lineage(AppScene *scene, CoreError *error) {
    if (!scene->world) return true;
    AppLineage *lineage = scene->lineage = calloc(1, sizeof *lineage);
    if (!lineage) return core_fail_out_of_memory(error);
    if (!read_ledger(scene->world, APP_LEVELS_BLOB, &lineage->levels, error) ||
        !read_ledger(scene->world, APP_SCATTERS_BLOB, &lineage->scatters, error))
        return false;
    bool lacks_ledgers =
        lineage->levels.revision == 0 && app_world_has_name(scene->world, APP_SCENE_BLOB);
    if (lacks_ledgers && !start_from_saved_text(lineage, scene, error)) return false;
    lineage->old_level_count = lineage->levels.entries.count;
    lineage->old_revision = lineage->levels.revision;
    return follow(lineage, scene, error);
}

static bool stage_ledger(SvoWorld *world, const char *name, const AppLedger *ledger,
                         CoreError *error) {
    CoreBytes blob = {0};
    bool is_staged = app_ledger_encode(ledger, &blob, error) &&
                     app_update_blob(world, name, blob, &(bool){false}, error);
    core_bytes_free(&blob);
    return is_staged;
}

bool app_stage_lineage(const AppScene *scene, CoreError *error) {
    return stage_ledger(scene->world, APP_LEVELS_BLOB, &scene->lineage->levels, error) &&
           stage_ledger(scene->world, APP_SCATTERS_BLOB, &scene->lineage->scatters, error) &&
           app_update_blob(scene->world, APP_FORMAT_1_LEVELS_BLOB, (CoreBytes){0}, &(bool){false},
                           error);
}

// The index of its entry.
static int entry_of(const AppScene *scene, const GdlLevel *level) {
    const AppLedger *ledger = &scene->lineage->levels;
    ptrdiff_t place = scene->game ? level - gdl_game_level(scene->game, 0) : 0;
    return ledger->verdicts.at[ledger->verdicts.count - 1].entries[place];
}

const char *app_scene_level_key(const AppScene *scene, const GdlLevel *level) {
    if (scene->lineage) return scene->lineage->levels.entries.at[entry_of(scene, level)].value;
    return scene->model ? APP_MODEL_LEVEL : level->name;
}

const GdlLevel *app_continued_level(const AppScene *next, const AppScene *old) {
    const char *key = old->level ? app_scene_level_key(old, old->level) : "";
    const GdlLevel *first = NULL, *first_new = NULL;
    for (int i = next->game ? gdl_game_level_count(next->game) - 1 : -1; i >= 0; i--) {
        first = gdl_game_level(next->game, i);
        if (strcmp(app_scene_level_key(next, first), key) == 0) return first;
        if (next->lineage && entry_of(next, first) >= next->lineage->old_level_count)
            first_new = first;
    }
    return first_new ? first_new : first;
}

// A reload says only what is news.
static bool is_missed(const AppScene *scene, const AppEntry *entry) {
    const AppLineage *lineage = scene->lineage;
    bool has_just_gone = entry->revision == lineage->old_revision;
    if (app_entry_is_current(&lineage->levels, entry) || (scene->borrows_world && !has_just_gone))
        return false;
    bool may_be_renamed = has_just_gone && lineage->levels.entries.count > lineage->old_level_count;
    return app_level_has_edits(scene->world, entry->value) ||
           (may_be_renamed &&
            (scene->borrows_world || app_world_has_name(scene->world, APP_GAME_BLOB)));
}

void app_warn_of_absent_levels(AppScene *scene) {
    const AppLedger *ledger = &scene->lineage->levels;
    const char *path = svo_world_path(scene->world);
    for (int i = 0; i < ledger->entries.count; i++) {
        const AppEntry *entry = &ledger->entries.at[i];
        if (!is_missed(scene, entry)) continue;
        char text[sizeof scene->notice];
        (void)snprintf(text, sizeof text,
                       "the scene has no level '%.127s' now; its edits are kept for its return. If "
                       "it was renamed, put \"" APP_SAVED_AS
                       "\" = \"%.143s\" in the Attr of the Level that it became",
                       entry->name, entry->value);
        app_make_printable(text);
        app_warning("%s: %s", path ? path : scene->path, text);
        if (scene->borrows_world) memcpy(scene->notice, text, sizeof text);
    }
}
