#include "engine/files/bundle.h"

#include "core/os/path.h"

#include <stdlib.h>
#include <string.h>

static const EngineBundledFile *find(const char *path) {
    for (const EngineBundledFile *file = engine_bundled_files; file->name; file++)
        if (strcmp(file->name, path) == 0) return file;
    return NULL;
}

const char *engine_bundled_scene(const char *name) {
    char path[PATH_MAX];
    if (strchr(name, '/')) return NULL;
    (void)snprintf(path, sizeof path, "%.255s.gdl", name);
    if (!find(path)) (void)snprintf(path, sizeof path, "%.255s/%.255s.gdl", name, name);
    const EngineBundledFile *file = find(path);
    return file ? file->name : NULL;
}

bool engine_read_bundled(const char *beside, const char *name, CoreBytes *contents,
                         CoreError *error) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*s%s", core_path_folder_length(beside), beside, name);
    const EngineBundledFile *file = find(path);
    *contents = (CoreBytes){0};
    if (!file) return core_fail_as(error, VXK_IO, "%s: is not among the shipped files", path);
    contents->bytes = calloc(file->size + 1, 1);
    if (!contents->bytes) return core_fail_out_of_memory(error);
    contents->size = file->size;
    memcpy(contents->bytes, file->bytes, file->size);
    return true;
}
