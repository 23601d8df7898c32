#include "engine/saves/saves.h"

#include "core/base/host.h"
#include "core/base/list.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/math/maths.h"
#include "core/os/path.h"
#include "engine/files/shipped.h"
#include "engine/files/world_names.h"
#include "engine/saves/claim.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { HASH_DIGITS = 12, MAX_TITLE_BYTES = 100 };

typedef struct {
    char path[PATH_MAX - NAME_MAX - 1]; // With its slash.
    char ending[40];                    // Of the saves of one seed.
    const CoreHost *host;
    EngineSave *at;
    int count, capacity;
} Folder;

static bool locate_folder(Folder *folder, uint64_t seed, CoreError *error) {
    char data[PATH_MAX];
    if (!core_user_folder(CORE_USER_DATA, data))
        return core_fail(error, "there is nowhere to save: set HOME, or name a world file");
    (void)snprintf(folder->ending, sizeof folder->ending, "-seed%" PRIu64 ".world", seed);
    return snprintf(folder->path, sizeof folder->path, "%s/voxkiln/worlds/", data) <
               (int)sizeof folder->path ||
           core_fail(error, "the data folder's path is too long");
}

static void name_save(const Folder *folder, const char *title, uint64_t hash, char path[PATH_MAX]) {
    (void)snprintf(path, PATH_MAX, "%s%.*s-%012" PRIx64 "%s", folder->path, MAX_TITLE_BYTES, title,
                   hash, folder->ending);
}

// False unless it is the name of a save of the folder's seed.
static bool read_name(const Folder *folder, const char *name, EngineSave *save) {
    int title_length = (int)strlen(name) - (int)strlen(folder->ending) - HASH_DIGITS - 1;
    if (title_length < 0) return false;
    *save = (EngineSave){.hash = strtoull(name + title_length + 1, NULL, 16)};
    (void)snprintf(save->title, sizeof save->title, "%.*s", title_length, name);
    name_save(folder, save->title, save->hash, save->path);
    return strcmp(core_path_name(save->path), name) == 0;
}

static void read_save(EngineSave *save) {
    save->written_at = core_path_status(save->path).written_at;
    SvoWorld *world = engine_open_save(save->path, false, &save->fault);
    save->is_readable = world && engine_origin_read(world, &save->origin, &save->fault);
    for (int i = 0; world && i < svo_world_name_count(world); i++)
        save->has_edits |= engine_name_after(svo_world_name(world, i), ENGINE_EDITS_PREFIX) != NULL;
    svo_world_close(world);
}

static bool list_saves(Folder *folder, CoreError *error) {
    CoreFolderList list = core_folder_list(folder->path);
    bool is_listed = true;
    for (int i = 0; is_listed && i < list.count; i++) {
        EngineSave save;
        if (!read_name(folder, list.names[i], &save)) continue;
        read_save(&save);
        is_listed = CORE_APPEND(*folder, save);
    }
    core_folder_list_free(&list);
    for (int i = 0; i < folder->count; i++)
        for (int j = 0; folder->at[i].origin.source[0] && j < folder->count; j++)
            folder->at[j].was_copied |=
                strcmp(folder->at[i].origin.source, core_path_name(folder->at[j].path)) == 0;
    return is_listed || core_fail_out_of_memory(error);
}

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

static bool choose(Folder *folder, const EngineClaimant *scene, Choice *best, CoreError *error) {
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
// given, so that opening it says what is wrong. Those of its title may be this game's too.
static const EngineSave *find_unreadable(const Folder *folder, const EngineClaimant *scene,
                                         const char *title) {
    for (int i = 0; i < folder->count; i++) {
        const EngineSave *save = &folder->at[i];
        if (save->is_readable) continue;
        if (save->hash == scene->hash) return save;
        if (strncmp(save->title, title, MAX_TITLE_BYTES) == 0)
            core_warn(folder->host, "a save that may be this game's cannot be read: %s",
                      save->fault.message);
    }
    return NULL;
}

// The origin keeps what it knew, unless the scene or the caller says otherwise.
static bool stage_origin(SvoWorld *world, const EngineClaimant *scene, const char *source,
                         CoreError *error) {
    EngineOrigin origin = scene->origin, old;
    if (!engine_origin_read(world, &old, error)) return false;
    if (!engine_read_game_id(&scene->contents, old.id, &origin.id))
        return core_fail_out_of_memory(error);
    if (!origin.id) origin.id = old.id;
    (void)snprintf(origin.source, sizeof origin.source, "%.*s", NAME_MAX,
                   source ? source : old.source);
    return engine_origin_stage(world, &origin, error);
}

// It is the scene's at once, so that a game that then fails to load does not make another.
static bool copy_save(const Folder *folder, const EngineSave *save, const EngineClaimant *scene,
                      const char *path, CoreError *error) {
    SvoWorld *world = engine_open_save(save->path, false, error);
    bool is_copied = world && svo_world_copy(world, path, error);
    svo_world_close(world);
    world = is_copied ? engine_open_save(path, true, error) : NULL;
    is_copied = world && stage_origin(world, scene, core_path_name(save->path), error) &&
                svo_world_commit(world, error);
    svo_world_close(world);
    if (is_copied)
        core_warn(folder->host,
                  "%s: seems to be this game's save, so the game goes on in a copy of it, %s",
                  save->path, core_path_name(path));
    return is_copied;
}

static void warn_of_doubt(const Folder *folder, const EngineSave *save) {
    core_warn(folder->host,
              "%s: may be another game's save, so this game starts a new one. If it is this "
              "game's, play once with that file as its world",
              save->path);
}

static bool settle(const Folder *folder, const EngineClaimant *scene, const char *title,
                   Choice best, char path[PATH_MAX], CoreError *error) {
    const EngineSave *own =
        best.claim.kind == ENGINE_CLAIM_OWN ? best.save : find_unreadable(folder, scene, title);
    if (own) {
        memcpy(path, own->path, PATH_MAX);
        return true;
    }
    for (uint64_t hash = scene->hash; core_path_is_taken(path);) {
        hash = core_mix64(hash + 1) >> (64 - 4 * HASH_DIGITS);
        name_save(folder, title, hash, path);
    }
    if (best.claim.kind == ENGINE_CLAIM_COPY && (!best.rival || best.claim.has_path))
        return copy_save(folder, best.save, scene, path, error);
    if (best.save) warn_of_doubt(folder, best.save);
    if (best.rival) warn_of_doubt(folder, best.rival);
    return true;
}

// Leaves the contents empty if the scene is known by its path alone, as a shipped one is, or cannot
// be read twice, as a pipe cannot. The caller frees them.
static bool read_claimant(const char *scenes_folder, const char *scene_path, EngineClaimant *scene,
                          CoreError *error) {
    *scene = (EngineClaimant){0};
    engine_origin_of(scene_path, &scene->origin);
    const char *identity = engine_scene_identity(scenes_folder, scene->origin.path);
    scene->hash = engine_hash_scene_identity(identity);
    if (identity != scene->origin.path ||
        !(core_path_is_file(scene_path) || core_path_is_folder(scene_path)))
        return true;
    return engine_read_contents(scene_path, &scene->contents, error);
}

bool engine_find_save(const EngineSaveSearch *search, char path[PATH_MAX], CoreError *error) {
    const char *title = search->title;
    Folder folder = {.host = search->host};
    EngineClaimant scene;
    Choice best = {0};
    bool is_found = read_claimant(search->scenes_folder, search->scene_path, &scene, error) &&
                    locate_folder(&folder, search->seed, error);
    if (is_found) name_save(&folder, title, scene.hash, path);
    is_found = is_found && engine_create_folders_of(path, error);
    if (is_found && scene.contents.own.size)
        is_found = list_saves(&folder, error) && choose(&folder, &scene, &best, error) &&
                   settle(&folder, &scene, title, best, path, error);
    engine_contents_free(&scene.contents);
    free(folder.at);
    return is_found;
}

static bool is_automatic(const SvoWorld *world) {
    Folder folder = {0};
    EngineSave save;
    CoreError ignored;
    char given[PATH_MAX];
    const char *path = svo_world_path(world);
    (void)snprintf(given, sizeof given, "%.*s.", core_path_folder_length(path), path);
    return locate_folder(&folder, svo_world_seed(world), &ignored) &&
           read_name(&folder, core_path_name(path), &save) && core_file_is_same(given, folder.path);
}

bool engine_claim_save(SvoWorld *world, const char *scenes_folder, const char *scene_path,
                       CoreError *error) {
    if (!is_automatic(world)) return true;
    EngineClaimant scene;
    bool is_claimed = read_claimant(scenes_folder, scene_path, &scene, error) &&
                      stage_origin(world, &scene, NULL, error);
    engine_contents_free(&scene.contents);
    return is_claimed;
}
