// Where the program's shipped scenes are.
#ifndef APP_OPTIONS_SCENES_FOLDER_H
#define APP_OPTIONS_SCENES_FOLDER_H
#include "core/os/path.h"

bool app_beside_program(const char *name, char path[PATH_MAX]);

// Only the program's own place counts, so that a tree can be moved. If there is no such folder,
// this is where it would be installed.
const char *app_scenes_folder(void);
#endif
