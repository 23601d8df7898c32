#include "core/os/path.h"

#include "core/base/text.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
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

bool core_path_is_file(const char *path) { return core_path_status(path).kind == CORE_PATH_FILE; }

bool core_path_is_folder(const char *path) {
    return core_path_status(path).kind == CORE_PATH_FOLDER;
}

bool core_path_is_missing(const char *path) {
    return core_path_status(path).kind == CORE_PATH_UNREACHABLE && errno == ENOENT;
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

bool core_path_lies_in(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (path[length] == '/' || !path[length] || length == 1);
}

const char *core_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int core_path_folder_length(const char *path) { return (int)(core_path_name(path) - path); }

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

void core_folder_list_free(CoreFolderList *list) {
    for (int i = 0; i < list->count; i++) free(list->names[i]);
    free(list->names);
    *list = (CoreFolderList){0};
}

enum { MAX_EXTENSION = 8 };

const char *core_path_extension(const char *path) {
    const char *name = core_path_name(path), *dot = strrchr(name, '.');
    if (!dot || dot == name || strlen(dot + 1) > MAX_EXTENSION) return NULL;
    bool has_letter = false;
    for (const char *at = dot + 1; *at; at++) {
        if (!isalnum((unsigned char)*at)) return NULL;
        has_letter |= isalpha((unsigned char)*at) != 0;
    }
    return has_letter ? dot : NULL;
}

bool core_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && core_text_equal_any_case(dot, strlen(dot), extension);
}
