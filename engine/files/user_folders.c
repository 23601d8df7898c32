#include "engine/files/user_folders.h"

#include <stdio.h>
#include <stdlib.h>

bool engine_user_path(const char *variable, const char *usual, const char *name,
                      char path[PATH_MAX]) {
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (folder && folder[0] == '/') // The specification ignores a relative one.
        return snprintf(path, PATH_MAX, "%s/voxkiln/%s", folder, name) < PATH_MAX;
    return home && home[0] &&
           snprintf(path, PATH_MAX, "%s/%s/voxkiln/%s", home, usual, name) < PATH_MAX;
}
