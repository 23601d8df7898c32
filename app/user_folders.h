// The user's own folders, as the XDG specification finds them.
#ifndef APP_USER_FOLDERS_H
#define APP_USER_FOLDERS_H
#include <limits.h>
#include <stdbool.h>

// voxkiln/NAME under the folder that `variable` names, or else under `usual` in the home folder.
// False if there is neither.
bool app_user_path(const char *variable, const char *usual, const char *name, char path[PATH_MAX]);
#endif
