#include "engine/saves/saves.h"

#include "core/os/path.h"
#include "engine/files/shipped.h"
#include "engine/saves/folder.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const EngineSave *save;  // NULL if there is none.
    const EngineSave *rival; // An older one, to which the claim is just as good.
    EngineClaim claim;
} Choice;

static Choice better_of(Choice a, Choice b) {
    if (a.claim.kind != b.claim.kind) return a.claim.kind > b.claim.kind ? a : b;
    if (a.claim.kind == ENGINE_NO_CLAIM) return a;
    if (a.claim.strength != b.claim.strength) return a.claim.strength > b.claim.strength ? a : b;
    return a.save->written_at > b.save->written_at ? (Choice){a.save, b.save, a.claim}
                                                   : (Choice){b.save, a.save, b.claim};
}

static bool choose(EngineSaveFolder *folder, const EngineClaimant *scene, Choice *best,
                   CoreError *error) {
    for (int i = 0; i < folder->count; i++) {
        EngineSave *save = &folder->at[i];
        Choice choice = {.save = save};
        if (save->is_readable && !engine_weigh_claim(scene, save, &choice.claim, error)) {
            if (error->status == VXK_NO_MEMORY) return false;
            save->is_readable = false;
            save->fault = *error;
        }
        if (save->is_readable) *best = better_of(*best, choice);
    }
    return true;
}

// A save that cannot be read cannot be told from another's. The one that is named for this path is
// given, so that opening it says what is wrong. Those of its title may be this game's too, and so
// may those of its file's name, which version 0.1.0 took for the title.
static const EngineSave *find_unreadable(const EngineSaveFolder *folder,
                                         const EngineClaimant *scene, const char *title) {
    for (int i = 0; i < folder->count; i++) {
        const EngineSave *save = &folder->at[i];
        if (save->is_readable) continue;
        if (save->hash == scene->hash) return save;
        char file[sizeof save->title + sizeof ".gdl"];
        (void)snprintf(file, sizeof file, "%s.gdl", save->title);
        if (strncmp(save->title, title, ENGINE_SAVE_TITLE_BYTES) == 0 ||
            strcmp(file, core_path_name(scene->origin.path)) == 0)
            core_warn(folder->host, "a save that may be this game's cannot be read: %s",
                      save->fault.message);
    }
    return NULL;
}

static void warn_of_doubt(const EngineSaveFolder *folder, const EngineSave *save) {
    core_warn(folder->host,
              "%s: may be another game's save, so this game starts a new one. If it is this "
              "game's, play once with that file as its world",
              save->path);
}

static bool settle(const EngineSaveFolder *folder, const EngineClaimant *scene, const char *title,
                   uint64_t seed, Choice best, char path[PATH_MAX], CoreError *error) {
    const EngineSave *own =
        best.claim.kind == ENGINE_CLAIM_OWN ? best.save : find_unreadable(folder, scene, title);
    if (own) {
        memcpy(path, own->path, PATH_MAX);
        return true;
    }
    engine_name_new_save(folder, title, scene->hash, seed, "", path);
    if (best.claim.kind == ENGINE_CLAIM_COPY && (!best.rival || best.claim.has_path))
        return engine_copy_save(folder, best.save, scene, path, error);
    if (best.save) warn_of_doubt(folder, best.save);
    if (best.rival) warn_of_doubt(folder, best.rival);
    return true;
}

static bool is_automatic_of(const EngineSave *save, const void *seed) {
    return !save->slot[0] && save->seed == *(const uint64_t *)seed;
}

bool engine_find_save(const EngineSaveSearch *search, char path[PATH_MAX], CoreError *error) {
    const char *title = search->title;
    EngineSaveFolder folder = {.host = search->host};
    EngineClaimant scene;
    Choice best = {0};
    bool is_found =
        engine_read_claimant(search->scenes_folder, search->scene_path, &scene, error) &&
        engine_locate_saves(&folder, error);
    if (is_found) engine_name_save(&folder, title, scene.hash, search->seed, "", path);
    is_found = is_found && engine_create_folders_of(path, error);
    if (is_found && scene.contents.own.size)
        is_found = engine_list_saves(&folder, is_automatic_of, &search->seed, error) &&
                   choose(&folder, &scene, &best, error) &&
                   settle(&folder, &scene, title, search->seed, best, path, error);
    engine_contents_free(&scene.contents);
    free(folder.at);
    return is_found;
}

static bool is_kept_by_play(const SvoWorld *world) {
    EngineSaveFolder folder = {0};
    EngineSave save;
    CoreError ignored;
    char given[PATH_MAX];
    const char *path = svo_world_path(world);
    (void)snprintf(given, sizeof given, "%.*s.", core_path_folder_length(path), path);
    return engine_locate_saves(&folder, &ignored) &&
           engine_read_save_name(&folder, core_path_name(path), &save) &&
           save.seed == svo_world_seed(world) && core_file_is_same(given, folder.path);
}

bool engine_claim_save(SvoWorld *world, const char *scenes_folder, const char *scene_path,
                       CoreError *error) {
    if (!is_kept_by_play(world)) return true;
    EngineClaimant scene;
    bool is_claimed = engine_read_claimant(scenes_folder, scene_path, &scene, error) &&
                      engine_stage_origin(world, &scene, NULL, error);
    engine_contents_free(&scene.contents);
    return is_claimed;
}
