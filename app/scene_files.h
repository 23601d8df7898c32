// Finds the files of a scene.
#ifndef APP_SCENE_FILES_H
#define APP_SCENE_FILES_H
#include "core/file.h"

// The file that SCENE stands for: the path itself if there is such a file, else a shipped scene.
bool app_find_scene(const char *name, char path[PATH_MAX], CoreError *error);

bool app_find_shipped_scene(const char *name, char path[PATH_MAX], CoreError *error);
bool app_list_shipped_scenes(void (*take)(const char *name, const char *path), CoreError *error);
// A file of the standard library, such as "walking.gdl".
bool app_find_library_file(const char *name, char path[PATH_MAX], CoreError *error);
// The standard atlas, or a file that goes with it. The engine chooses the name, not a game.
void app_library_art_path(const char *name, char path[PATH_MAX]);

bool app_create_folders_of(const char *file, CoreError *error); // Those that are missing.

// A shipped scene's path within their folder, so that it is the same scene wherever the program is
// moved to. For any other, the path itself.
const char *app_scene_identity(const char *real_path);
uint64_t app_hash_scene_identity(const char *identity); // 48 bits, which name its automatic saves.
#endif
