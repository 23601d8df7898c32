// Two ways to keep a view: as a picture, and as the command that draws it.
#ifndef APP_WINDOW_SNAPSHOT_H
#define APP_WINDOW_SNAPSHOT_H
#include "app/window/explorer.h"
#include "engine/scene/scene.h"

#include <limits.h>
#include <stdio.h>

// Writes the first of FOLDER/voxkiln-0001.png, -0002.png and so on that does not exist.
bool app_snapshot_save(const CoreImage *picture, const char *folder, char path[PATH_MAX],
                       CoreError *error);

// One line for a POSIX shell. Its numbers read back exactly, so it draws the very same pixels.
void app_snapshot_print_command(FILE *stream, const EngineSceneOptions *scene,
                                const AppOutlook *outlook);

// Puts a world that is not being saved in the user's cache, in place of the scene's last there.
bool app_snapshot_keep_world(EngineScene *scene, char path[PATH_MAX], CoreError *error);
#endif
