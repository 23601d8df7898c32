// Our part of the user's own folders.
#ifndef ENGINE_FILES_USER_FOLDERS_H
#define ENGINE_FILES_USER_FOLDERS_H
#include "core/os/path.h"

// voxkiln/NAME in that folder. False if there is none.
bool engine_user_path(CoreUserFolder which, const char *name, char path[PATH_MAX]);
#endif
