#include "engine/files/user_folders.h"

#include <stdio.h>

bool engine_user_path(CoreUserFolder which, const char *name, char path[PATH_MAX]) {
    char folder[PATH_MAX];
    return core_user_folder(which, folder) &&
           snprintf(path, PATH_MAX, "%s/voxkiln/%s", folder, name) < PATH_MAX;
}
