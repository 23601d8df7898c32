#include "core/os/manifest.h"

#include "core/base/list.h"

#include <stdlib.h>
#include <string.h>

typedef struct CoreManifestEntry {
    char *path;
    CoreFileRole role;
    CoreFileId id;
} Entry;

// An output's id changes when it is made or replaced, and its old inode may go to any other file.
static CoreFileId present_id(const Entry *entry) {
    return entry->role == CORE_OUTPUT ? core_file_id(entry->path) : entry->id;
}

static bool fail_replacing(CoreError *error, const char *output, const char *input) {
    bool has_two_names = strcmp(output, input) != 0;
    return core_fail(
        error, "%s: the output would replace the input%s%s; a file that is read is not replaced",
        output, has_two_names ? " " : "", has_two_names ? input : "");
}

bool core_fail_shared_output(CoreError *error, const char *path, const char *other_path) {
    bool has_two_names = strcmp(path, other_path) != 0;
    return core_fail(error, "%s%s%s: two outputs cannot be the same file, so it is not replaced",
                     path, has_two_names ? " and " : "", has_two_names ? other_path : "");
}

static bool check(const CoreManifest *manifest, const char *path, CoreFileRole role, CoreFileId id,
                  CoreError *error) {
    for (int i = 0; i < manifest->count; i++) {
        const Entry *other = &manifest->at[i];
        if (role == CORE_INPUT && other->role == CORE_INPUT) continue;
        if (core_file_id_compare(id, present_id(other)) != 0) continue;
        if (role == CORE_INPUT) return fail_replacing(error, other->path, path);
        if (other->role == CORE_INPUT) return fail_replacing(error, path, other->path);
        if (!core_file_names_standard_output(path) || !core_file_names_standard_output(other->path))
            return core_fail_shared_output(error, path, other->path);
    }
    return true;
}

static bool has_input(const CoreManifest *manifest, CoreFileId id) {
    for (int i = 0; i < manifest->count; i++)
        if (manifest->at[i].role == CORE_INPUT && core_file_id_compare(id, manifest->at[i].id) == 0)
            return true;
    return false;
}

bool core_manifest_add(CoreManifest *manifest, const char *path, CoreFileRole role,
                       CoreError *error) {
    if (!path) return true;
    CoreFileId id = core_file_id(path);
    if (id.kind == CORE_FILE_NONE) return true;
    if (role == CORE_INPUT && (id.kind == CORE_FILE_UNMADE || has_input(manifest, id))) return true;
    if (!check(manifest, path, role, id, error)) return false;
    Entry entry = {strdup(path), role, id};
    if (entry.path && CORE_APPEND(*manifest, entry)) return true;
    free(entry.path);
    return core_fail_out_of_memory(error);
}

bool core_manifest_check_output(const CoreManifest *manifest, const char *path, CoreError *error) {
    CoreFileId id = core_file_id(path);
    return id.kind == CORE_FILE_NONE || check(manifest, path, CORE_OUTPUT, id, error);
}

const char *core_manifest_input(const CoreManifest *manifest, int index) {
    for (int i = 0; i < manifest->count; i++)
        if (manifest->at[i].role == CORE_INPUT && index-- == 0) return manifest->at[i].path;
    return NULL;
}

void core_manifest_free(CoreManifest *manifest) {
    for (int i = 0; i < manifest->count; i++) free(manifest->at[i].path);
    free(manifest->at);
    *manifest = (CoreManifest){0};
}
