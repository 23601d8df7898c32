#include "engine/saves/slots.h"

#include "core/base/list.h"
#include "core/base/text.h"
#include "core/math/maths.h"
#include "core/os/path.h"
#include "engine/files/shipped.h"

#include <errno.h>
#include <stdlib.h>

// A world's log holds its latest saves, so the two must never be parted.
static const char *const suffixes[] = {"-wal", "-shm", "-journal", ""};

typedef struct {
    char text[PATH_MAX + 32];
} LongPath;

static LongPath with_suffix(const char *path, const char *suffix) {
    LongPath joined;
    (void)snprintf(joined.text, sizeof joined.text, "%.*s%s", PATH_MAX, path, suffix);
    return joined;
}

void engine_slots_free(EngineSlots *slots) {
    free(slots->at);
    free(slots->folder.at);
    engine_contents_free(&slots->scene.contents);
    *slots = (EngineSlots){0};
}

static bool may_be_own(const EngineSave *save, const void *context) {
    const EngineClaimant *scene = context;
    return scene->contents.own.size || save->hash == scene->hash;
}

static uint64_t played_at(const EngineSave *save) {
    CorePathStatus log = core_path_status(with_suffix(save->path, suffixes[0]).text);
    return log.size > 0 && log.written_at > save->written_at ? log.written_at : save->written_at;
}

// One that cannot be read is listed if it is named for this game, so that opening it says why.
static bool consider(EngineSlots *slots, const EngineSave *save, CoreError *error) {
    EngineClaim claim = {.kind =
                             save->hash == slots->scene.hash ? ENGINE_CLAIM_OWN : ENGINE_NO_CLAIM};
    EngineClaim weighed;
    if (slots->scene.contents.own.size && save->is_readable) {
        if (engine_weigh_claim(&slots->scene, save, &weighed, error))
            claim = weighed;
        else if (error->status == VXK_NO_MEMORY)
            return false;
    }
    EngineSlot slot = {*save, played_at(save), claim.kind == ENGINE_CLAIM_COPY};
    if (claim.kind < ENGINE_CLAIM_COPY || (slot.is_borrowed && save->was_copied)) return true;
    return CORE_APPEND(*slots, slot) || core_fail_out_of_memory(error);
}

static int compare_slots(const void *first, const void *second) {
    const EngineSlot *a = first, *b = second;
    if (a->played_at != b->played_at) return a->played_at > b->played_at ? -1 : 1;
    return strcmp(a->save.path, b->save.path);
}

bool engine_slots_list(EngineSlots *slots, const EngineSaveSearch *search, CoreError *error) {
    engine_slots_free(slots);
    slots->folder.host = search->host;
    (void)snprintf(slots->title, sizeof slots->title, "%s", search->title);
    bool is_listed =
        engine_read_claimant(search->scenes_folder, search->scene_path, &slots->scene, error) &&
        engine_locate_saves(&slots->folder, error) &&
        engine_list_saves(&slots->folder, may_be_own, &slots->scene, error);
    for (int i = 0; is_listed && i < slots->folder.count; i++)
        is_listed = consider(slots, &slots->folder.at[i], error);
    if (slots->count > 1) qsort(slots->at, (size_t)slots->count, sizeof *slots->at, compare_slots);
    return is_listed;
}

bool engine_slots_have(const EngineSlots *slots, const char *name) {
    for (int i = 0; i < slots->count; i++)
        if (core_text_equal_any_case(name, strlen(name), slots->at[i].save.slot)) return true;
    return false;
}

static bool check_name(const char *name, CoreError *error) {
    int count = 0;
    for (const char *at = name; *at; count++) {
        uint32_t character = core_text_next(&at);
        if (character == CORE_TEXT_REPLACEMENT || core_text_is_control(character))
            return core_fail(error, "a world's name must be plain text");
    }
    if (count == 0) return core_fail(error, "the world needs a name");
    return count <= ENGINE_SLOT_NAME_CHARACTERS ||
           core_fail(error, "a world's name has at most %d characters",
                     ENGINE_SLOT_NAME_CHARACTERS);
}

bool engine_slots_add(const EngineSlots *slots, const char *name, uint64_t seed,
                      char path[PATH_MAX], CoreError *error) {
    EngineSaveFolder folder = {0};
    if (!check_name(name, error) || !engine_locate_saves(&folder, error)) return false;
    if (engine_slots_have(slots, name))
        return core_fail(error, "there is already a world named %s", name);
    engine_name_save(&folder, slots->title, slots->scene.hash, seed, name, path);
    if (core_path_is_taken(path))
        return core_fail(error, "another world has taken the name %s", name);
    return engine_create_folders_of(path, error);
}

bool engine_slots_take(const EngineSlots *slots, int index, char path[PATH_MAX], CoreError *error) {
    const EngineSave *save = &slots->at[index].save;
    memcpy(path, save->path, PATH_MAX);
    if (!slots->at[index].is_borrowed) return true;
    engine_name_new_save(&slots->folder, slots->title, slots->scene.hash, save->seed, save->slot,
                         path);
    return engine_copy_save(&slots->folder, save, &slots->scene, path, error);
}

static bool is_any_taken(const char *path) {
    for (size_t i = 0; i < CORE_COUNT(suffixes); i++)
        if (core_path_is_taken(with_suffix(path, suffixes[i]).text)) return true;
    return false;
}

// All of them, or none.
static bool move_files(const char *from, const char *to, CoreError *error) {
    for (size_t i = 0; i < CORE_COUNT(suffixes); i++) {
        LongPath file = with_suffix(from, suffixes[i]);
        if (!core_path_is_taken(file.text) ||
            core_path_rename(file.text, with_suffix(to, suffixes[i]).text))
            continue;
        core_fail_as(error, VXK_IO, "%s: cannot be moved: %s", file.text, strerror(errno));
        while (i-- > 0)
            (void)core_path_rename(with_suffix(to, suffixes[i]).text,
                                   with_suffix(from, suffixes[i]).text);
        return false;
    }
    return true;
}

bool engine_slots_delete(EngineSlots *slots, int index, CoreError *error) {
    const char *path = slots->at[index].save.path, *name = core_path_name(path);
    if (slots->at[index].is_borrowed)
        return core_fail(error, "%s: may be another game's, so it is left alone", path);
    SvoWorld *world = engine_open_save(path, true, error);
    if (!world && error->status == VXK_IN_USE) return false;
    svo_world_close(world);
    LongPath target;
    int copy = 0;
    do {
        (void)snprintf(target.text, sizeof target.text, "%s" ENGINE_DELETED_FOLDER "/%.0d%s%.*s",
                       slots->folder.path, copy, copy ? "/" : "", NAME_MAX, name);
        copy++;
    } while (is_any_taken(target.text));
    if (!engine_create_folders_of(target.text, error) || !move_files(path, target.text, error))
        return false;
    memmove(&slots->at[index], &slots->at[index + 1],
            (size_t)(--slots->count - index) * sizeof *slots->at);
    return true;
}
