#include "engine/files/bundle.h"

#include "core/base/embedded.h"
#include "core/os/path.h"

#include <stdlib.h>
#include <string.h>

extern const CoreEmbeddedFile engine_bundled_files[]; // The build writes it, from scenes/.

static const CoreEmbeddedFile *find(const char *path) {
    return core_embedded_find(engine_bundled_files, path, strlen(path));
}

const char *engine_bundled_scene(const char *name) {
    char path[PATH_MAX];
    if (strchr(name, '/')) return NULL;
    (void)snprintf(path, sizeof path, "%.255s.gdl", name);
    if (!find(path)) (void)snprintf(path, sizeof path, "%.255s/%.255s.gdl", name, name);
    const CoreEmbeddedFile *file = find(path);
    return file ? file->name : NULL;
}

const char *engine_bundled_library_file(const char *name) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s%s", strchr(name, '/') ? "" : "lib/", name);
    const CoreEmbeddedFile *file = find(path);
    if (file) return file->name;
    (void)snprintf(path, sizeof path, "%.*s", (int)strcspn(name, "."), name);
    return engine_bundled_scene(path);
}

bool engine_read_bundled(const char *beside, const char *name, CoreBytes *contents,
                         CoreError *error) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*s%s", core_path_folder_length(beside), beside, name);
    const CoreEmbeddedFile *file = find(path);
    *contents = (CoreBytes){0};
    if (!file) return core_fail_as(error, VXK_IO, "%s: is not among the shipped files", path);
    contents->bytes = calloc(file->size + 1, 1);
    if (!contents->bytes) return core_fail_out_of_memory(error);
    contents->size = file->size;
    memcpy(contents->bytes, file->bytes, file->size);
    return true;
}
