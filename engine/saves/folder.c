#include "engine/saves/folder.h"

#include "core/base/list.h"
#include "core/math/maths.h"
#include "core/os/path.h"
#include "engine/files/packed.h"
#include "engine/files/shipped.h"
#include "engine/files/user_folders.h"
#include "engine/files/world_names.h"

#include <inttypes.h>
#include <stdlib.h>

enum { HASH_DIGITS = 12 };
#define SEED_MARK "-seed"
#define SLOT_MARK '@'
#define ENDING ".world"

bool engine_locate_saves(EngineSaveFolder *folder, CoreError *error) {
    char path[PATH_MAX];
    if (!engine_user_path(CORE_USER_DATA, "worlds/", path))
        return core_fail(error, "there is nowhere to save: set HOME, or name a world file");
    if (strlen(path) >= sizeof folder->path)
        return core_fail(error, "the data folder's path is too long");
    memcpy(folder->path, path, strlen(path) + 1);
    return true;
}

// Of ASCII, only letters and digits mean the same to every file system.
static void escape(const char *slot, char *out) {
    if (slot[0]) *out++ = SLOT_MARK;
    for (; *slot; slot++) {
        int byte = (uint8_t)*slot, lower = byte | 0x20;
        bool is_plain =
            byte >= 0x80 || (lower >= 'a' && lower <= 'z') || (byte >= '0' && byte <= '9');
        if (is_plain || byte == ' ')
            *out++ = is_plain ? *slot : (char)'_';
        else
            out += snprintf(out, sizeof "%00", "%%%02X", (unsigned)byte);
    }
    *out = '\0';
}

static void unescape(const char *text, const char *end, char slot[ENGINE_SLOT_NAME_BYTES]) {
    int length = 0;
    for (; text < end && length < ENGINE_SLOT_NAME_BYTES - 1; text++) {
        bool is_code = *text == '%' && text + 2 < end;
        int code = is_code ? (int)strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : 0;
        slot[length++] = (char)(is_code ? code : *text == '_' ? ' ' : *text);
        text += is_code ? 2 : 0;
    }
    slot[length] = '\0';
}

void engine_name_save(const EngineSaveFolder *folder, const char *title, uint64_t hash,
                      uint64_t seed, const char *slot, char path[PATH_MAX]) {
    char escaped[3 * ENGINE_SLOT_NAME_BYTES];
    escape(slot, escaped);
    (void)snprintf(path, PATH_MAX, "%s%.*s-%012" PRIx64 SEED_MARK "%" PRIu64 "%.*s" ENDING,
                   folder->path, ENGINE_SAVE_TITLE_BYTES, title, hash, seed, ENGINE_SLOT_NAME_BYTES,
                   escaped);
}

void engine_name_new_save(const EngineSaveFolder *folder, const char *title, uint64_t hash,
                          uint64_t seed, const char *slot, char path[PATH_MAX]) {
    for (;; hash = core_mix64(hash + 1) >> (64 - 4 * HASH_DIGITS)) {
        engine_name_save(folder, title, hash, seed, slot, path);
        if (!core_path_is_taken(path)) return;
    }
}

bool engine_read_save_name(const EngineSaveFolder *folder, const char *name, EngineSave *save) {
    const char *mark = strrchr(name, '-'), *ending = strrchr(name, '.');
    if (!mark || mark - name <= HASH_DIGITS || !ending || ending < mark ||
        !engine_name_after(mark, SEED_MARK))
        return false;
    char *rest;
    *save = (EngineSave){.hash = strtoull(mark - HASH_DIGITS, NULL, 16),
                         .seed = strtoull(mark + strlen(SEED_MARK), &rest, 10)};
    if (*rest == SLOT_MARK) unescape(rest + 1, ending, save->slot);
    (void)snprintf(save->title, sizeof save->title, "%.*s", (int)(mark - name) - HASH_DIGITS - 1,
                   name);
    engine_name_save(folder, save->title, save->hash, save->seed, save->slot, save->path);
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

bool engine_list_saves(EngineSaveFolder *folder, EngineSaveTest *is_wanted, const void *context,
                       CoreError *error) {
    CoreFolderList list = core_folder_list(folder->path);
    bool is_listed = true;
    for (int i = 0; is_listed && i < list.count; i++) {
        EngineSave save;
        if (!engine_read_save_name(folder, list.names[i], &save) || !is_wanted(&save, context))
            continue;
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

static bool read_packed_claimant(const EnginePackedGame *game, EngineClaimant *scene,
                                 CoreError *error) {
    EngineOrigin *origin = &scene->origin;
    (void)snprintf(origin->path, sizeof origin->path, ENGINE_PACKED_ORIGIN "%s", game->name);
    if (!engine_read_contents(game->path, &scene->contents, error)) return false;
    if (!engine_read_game_id(&scene->contents, 0, &origin->id))
        return core_fail_out_of_memory(error);
    char id[32];
    (void)snprintf(id, sizeof id, ENGINE_PACKED_ORIGIN "%016" PRIx64, origin->id);
    scene->hash = engine_hash_scene_identity(origin->id ? id : origin->path);
    return true;
}

bool engine_read_claimant(const char *scenes_folder, const char *scene_path, EngineClaimant *scene,
                          CoreError *error) {
    *scene = (EngineClaimant){0};
    EnginePackedGame packed;
    if (engine_find_packed_game_at(scenes_folder, scene_path, &packed))
        return read_packed_claimant(&packed, scene, error);
    engine_origin_of(scene_path, &scene->origin);
    const char *identity = engine_scene_identity(scenes_folder, scene->origin.path);
    scene->hash = engine_hash_scene_identity(identity);
    if (identity != scene->origin.path ||
        !(core_path_is_file(scene_path) || core_path_is_folder(scene_path)))
        return true;
    return engine_read_contents(scene_path, &scene->contents, error);
}

bool engine_stage_origin(SvoWorld *world, const EngineClaimant *scene, const char *source,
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

bool engine_copy_save(const EngineSaveFolder *folder, const EngineSave *save,
                      const EngineClaimant *scene, const char *path, CoreError *error) {
    SvoWorld *world = engine_open_save(save->path, false, error);
    bool is_copied = world && svo_world_copy(world, path, error);
    svo_world_close(world);
    world = is_copied ? engine_open_save(path, true, error) : NULL;
    is_copied = world && engine_stage_origin(world, scene, core_path_name(save->path), error) &&
                svo_world_commit(world, error);
    svo_world_close(world);
    if (is_copied)
        core_warn(folder->host,
                  "%s: seems to be this game's save, so the game goes on in a copy of it, %s",
                  save->path, core_path_name(path));
    return is_copied;
}
