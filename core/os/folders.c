#include "core/os/folders.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool core_folders_create_for(const char *file, CoreFolderAccess access, CoreError *error) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%.*s", core_path_folder_length(file), file) >= PATH_MAX)
        return core_fail(error, "%.200s: the path is too long", file);
    if (core_path_is_folder(path)) return true;
    for (char *slash = strchr(path + core_path_root_length(path), '/'); slash;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!core_path_is_folder(path) && !core_folder_create(path, access))
            return core_fail_as(error, VXK_IO, "%s: cannot create this folder: %s", path,
                                strerror(errno));
        if (!core_path_is_folder(path))
            return core_fail_as(error, VXK_IO, "%s: is not a folder", path);
        *slash = '/';
    }
    return true;
}
