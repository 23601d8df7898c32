#include "core/os/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static CorePathStatus describe(const struct stat *status) {
    return (CorePathStatus){.kind = S_ISREG(status->st_mode)   ? CORE_PATH_FILE
                                    : S_ISDIR(status->st_mode) ? CORE_PATH_FOLDER
                                                               : CORE_PATH_SPECIAL,
                            .size = status->st_size,
                            .device = status->st_dev,
                            .serial = status->st_ino,
                            .name_count = status->st_nlink,
                            .written_at = nanoseconds(status->st_mtim),
                            .changed_at = nanoseconds(status->st_ctim)};
}

CorePathStatus core_path_status(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? describe(&status) : (CorePathStatus){0};
}

CorePathStatus core_path_status_of_open(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 ? describe(&status) : (CorePathStatus){0};
}

bool core_path_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool core_path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool core_path_is_writable(const char *path) { return access(path, W_OK) == 0; }

bool core_path_resolve(const char *path, char resolved[PATH_MAX]) {
    return realpath(path, resolved) != NULL;
}

int core_path_root_length(const char *path) { return path[0] == '/'; }

// NOLINTNEXTLINE(readability-non-const-parameter): on Windows it is changed.
void core_path_from_system(char *path) { (void)path; }

bool core_folder_create(const char *path, CoreFolderAccess access) {
    mode_t mode = access == CORE_FOLDER_PRIVATE ? S_IRWXU : S_IRWXU | S_IRWXG | S_IRWXO;
    return mkdir(path, mode) == 0 || errno == EEXIST;
}

static int is_listed(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

CoreFolderList core_folder_list(const char *path) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_listed, compare_entries);
    CoreFolderList list = {.names = count > 0 ? calloc((size_t)count, sizeof(char *)) : NULL};
    for (int i = 0; i < count; i++) {
        // The name moves to the start of its entry, so that freeing the one frees the other.
        const char *name = entries[i]->d_name;
        if (list.names)
            list.names[list.count++] = memmove(entries[i], name, strlen(name) + 1);
        else
            free(entries[i]);
    }
    free(entries);
    return list;
}

bool core_user_folder(CoreUserFolder which, char path[PATH_MAX]) {
    static const char *const places[][2] = {[CORE_USER_DATA] = {"XDG_DATA_HOME", ".local/share"},
                                            [CORE_USER_SETTINGS] = {"XDG_CONFIG_HOME", ".config"},
                                            [CORE_USER_CACHE] = {"XDG_CACHE_HOME", ".cache"}};
    const char *folder = getenv(places[which][0]), *home = getenv("HOME");
    if (folder && folder[0] == '/') // The specification ignores a relative one.
        return snprintf(path, PATH_MAX, "%s", folder) < PATH_MAX;
    return home && home[0] && snprintf(path, PATH_MAX, "%s/%s", home, places[which][1]) < PATH_MAX;
}
