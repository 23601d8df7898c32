#include "core/os/manifest.h"

#include "core/base/list.h"
#include "core/math/maths.h"
#include "core/os/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct CoreManifestEntry {
    char *path;
    CoreFileRole role;
    CoreFileId id;
    bool is_folder; // An input, with no id.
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

// Folders may be made on the way to it, so each step of the path that is missing counts too.
static bool would_write_in(const char *path, const char *folder) {
    char target[PATH_MAX], place[PATH_MAX], next[PATH_MAX];
    if (core_file_follow_links(path, target)) path = target;
    const int root = core_path_root_length(path);
    (void)snprintf(next, sizeof next, "%.*s", root ? root : 1, root ? path : ".");
    if (!core_path_resolve(next, place)) return false;
    path += root;
    for (path += strspn(path, "/"); *path; path += strspn(path, "/")) {
        const int length = (int)strcspn(path, "/");
        if (snprintf(next, sizeof next, "%s/%.*s", place, length, path) >= PATH_MAX) break;
        if (!core_path_resolve(next, place)) {
            if (core_path_lies_in(next, folder)) return true;
            memcpy(place, next, sizeof place);
            // Back out of a folder that is yet to be made.
            for (int up = length == 2 && strncmp(path, "..", 2) == 0 ? 2 : 0; up > 0; up--)
                place[core_max(core_path_folder_length(place) - 1, core_path_root_length(place))] =
                    '\0';
        }
        path += length;
    }
    return core_path_lies_in(place, folder);
}

static bool check_outside(const char *path, const char *folder, CoreError *error) {
    return core_file_names_standard_output(path) || !would_write_in(path, folder) ||
           core_fail(error, "%s: lies in %s, a save that is only read; give a place outside it",
                     path, folder);
}

static bool check_folders(const CoreManifest *manifest, const char *path, CoreError *error) {
    for (int i = 0; i < manifest->count; i++)
        if (manifest->at[i].is_folder && !check_outside(path, manifest->at[i].path, error))
            return false;
    return true;
}

static bool append(CoreManifest *manifest, Entry entry, CoreError *error) {
    if (entry.path && CORE_APPEND(*manifest, entry)) return true;
    free(entry.path);
    return core_fail_out_of_memory(error);
}

bool core_manifest_add_folder(CoreManifest *manifest, const char *folder, CoreError *error) {
    for (int i = 0; i < manifest->count; i++) {
        const Entry *other = &manifest->at[i];
        if (other->is_folder && strcmp(other->path, folder) == 0) return true;
        if (other->role == CORE_OUTPUT && !check_outside(other->path, folder, error)) return false;
    }
    return append(manifest, (Entry){strdup(folder), CORE_INPUT, .is_folder = true}, error);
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
    if (role == CORE_OUTPUT && !check_folders(manifest, path, error)) return false;
    CoreFileId id = core_file_id(path);
    if (id.kind == CORE_FILE_NONE) return true;
    if (role == CORE_INPUT && (id.kind == CORE_FILE_UNMADE || has_input(manifest, id))) return true;
    if (!check(manifest, path, role, id, error)) return false;
    return append(manifest, (Entry){strdup(path), role, .id = id}, error);
}

bool core_manifest_check_output(const CoreManifest *manifest, const char *path, CoreError *error) {
    CoreFileId id = core_file_id(path);
    return check_folders(manifest, path, error) &&
           (id.kind == CORE_FILE_NONE || check(manifest, path, CORE_OUTPUT, id, error));
}

static const char *find_input(const CoreManifest *manifest, bool is_folder, int index) {
    for (int i = 0; i < manifest->count; i++)
        if (manifest->at[i].role == CORE_INPUT && manifest->at[i].is_folder == is_folder &&
            index-- == 0)
            return manifest->at[i].path;
    return NULL;
}

const char *core_manifest_input(const CoreManifest *manifest, int index) {
    return find_input(manifest, false, index);
}
const char *core_manifest_folder(const CoreManifest *manifest, int index) {
    return find_input(manifest, true, index);
}

void core_manifest_free(CoreManifest *manifest) {
    for (int i = 0; i < manifest->count; i++) free(manifest->at[i].path);
    free(manifest->at);
    *manifest = (CoreManifest){0};
}
