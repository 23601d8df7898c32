#include "engine/saves/origin.h"

#include "core/base/bytes.h"
#include "core/os/descriptor.h"
#include "core/os/path.h"
#include "engine/files/world_names.h"

enum { NUMBER_BYTES = 5 * 8 };

EngineFileMark engine_file_mark(const char *path) {
    CorePathStatus status = core_path_status(path);
    if (status.kind != CORE_PATH_FILE && status.kind != CORE_PATH_FOLDER)
        return (EngineFileMark){0};
    int file = core_descriptor_open(path, false);
    EngineFileMark mark = {status.serial, file < 0 ? 0 : core_descriptor_born_at(file)};
    core_descriptor_close(file);
    return mark;
}

void engine_origin_of(const char *scene_path, EngineOrigin *origin) {
    *origin = (EngineOrigin){0};
    if (!core_path_resolve(scene_path, origin->path))
        (void)snprintf(origin->path, sizeof origin->path, "%s", scene_path);
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s", core_path_folder_length(origin->path),
                   origin->path);
    origin->file = engine_file_mark(origin->path);
    origin->folder = engine_file_mark(folder);
}

static EngineFileMark take_mark(CoreByteReader *reader) {
    uint64_t serial = core_take_big(reader, 8);
    return (EngineFileMark){serial, core_take_big(reader, 8)};
}

// One that is malformed is as good as none.
bool engine_origin_read(SvoWorld *world, EngineOrigin *origin, CoreError *error) {
    CoreBytes blob;
    *origin = (EngineOrigin){0};
    if (!svo_world_read_blob(world, ENGINE_ORIGIN_BLOB, &blob, error)) return false;
    if (blob.size > NUMBER_BYTES) {
        CoreByteReader reader = {blob.bytes, blob.size, false};
        origin->file = take_mark(&reader);
        origin->folder = take_mark(&reader);
        origin->id = core_take_big(&reader, 8);
        const char *path = (const char *)reader.at;
        (void)snprintf(origin->path, sizeof origin->path, "%s", path);
        if (strlen(path) < reader.left)
            (void)snprintf(origin->source, sizeof origin->source, "%s", path + strlen(path) + 1);
    }
    core_bytes_free(&blob);
    return true;
}

bool engine_origin_stage(SvoWorld *world, const EngineOrigin *origin, CoreError *error) {
    uint8_t bytes[NUMBER_BYTES + sizeof origin->path + sizeof origin->source], *at = bytes;
    at = core_put_big(core_put_big(at, origin->file.serial, 8), origin->file.born_at, 8);
    at = core_put_big(core_put_big(at, origin->folder.serial, 8), origin->folder.born_at, 8);
    at = core_put_big(at, origin->id, 8);
    int length = snprintf((char *)at, sizeof bytes - NUMBER_BYTES, "%s%c%s", origin->path, '\0',
                          origin->source);
    CoreBytes blob = {bytes, NUMBER_BYTES + (size_t)length};
    return engine_update_blob(world, ENGINE_ORIGIN_BLOB, blob, &(bool){false}, error);
}

// The folder's path is so many bytes of `start`, with its slash.
static bool search_folder(const char *start, int length, const char *name, EngineFileTest *is_it,
                          const void *context) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*s", length, start);
    CoreFolderList list = core_folder_list(path);
    bool is_found = false;
    for (int i = 0; i < list.count && !is_found; i++)
        is_found = snprintf(path + length, sizeof path - (size_t)length, "%s%s%s", list.names[i],
                            name ? "/" : "", name ? name : "") < PATH_MAX - length &&
                   is_it(path, context);
    core_folder_list_free(&list);
    return is_found;
}

bool engine_search_beside(const char *path, const char *name, EngineFileTest *is_it,
                          const void *context) {
    int length = core_path_folder_length(path), parent_length = length > 0 ? length - 1 : 0;
    while (parent_length > 0 && path[parent_length - 1] != '/') parent_length--;
    return search_folder(path, length, NULL, is_it, context) ||
           search_folder(path, parent_length, name, is_it, context);
}
