#include "core/os/path.h"

#include "core/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool core_path_is_file(const char *path) { return core_path_status(path).kind == CORE_PATH_FILE; }

bool core_path_is_folder(const char *path) {
    return core_path_status(path).kind == CORE_PATH_FOLDER;
}

bool core_path_is_missing(const char *path) {
    return core_path_status(path).kind == CORE_PATH_UNREACHABLE && errno == ENOENT;
}

bool core_path_lies_in(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (path[length] == '/' || !path[length] || folder[length - 1] == '/');
}

const char *core_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int core_path_folder_length(const char *path) { return (int)(core_path_name(path) - path); }

bool core_path_rename(const char *path, const char *new_path) {
    return rename(path, new_path) == 0;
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
