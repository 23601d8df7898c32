// The user's own folders, as the XDG specification finds them.
#ifndef ENGINE_FILES_USER_FOLDERS_H
#define ENGINE_FILES_USER_FOLDERS_H
#include <limits.h>
#include <stdbool.h>

// voxkiln/NAME under the folder that `variable` names, or else under `usual` in the home folder.
// False if there is neither.
bool engine_user_path(const char *variable, const char *usual, const char *name,
                      char path[PATH_MAX]);
#endif
