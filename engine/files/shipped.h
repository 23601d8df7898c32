// Finds the files of a scene. `scenes` is the folder of shipped scenes, which only the first and
// engine_scene_identity allow to be NULL.
#ifndef ENGINE_FILES_SHIPPED_H
#define ENGINE_FILES_SHIPPED_H
#include "core/os/file.h"

// The file that SCENE stands for: the path itself if there is such a file, else a shipped scene.
bool engine_find_scene(const char *scenes, const char *name, char path[PATH_MAX], CoreError *error);

bool engine_find_shipped_scene(const char *scenes, const char *name, char path[PATH_MAX],
                               CoreError *error);
bool engine_list_shipped_scenes(const char *scenes,
                                void (*take)(const char *name, const char *path), CoreError *error);
// A file of the standard library, such as "walking.gdl".
// `name` is "NAME.gdl" for a part or else a shipped game, and "NAME/PATH" for a file of that game.
bool engine_find_library_file(const char *scenes, const char *name, char path[PATH_MAX],
                              CoreError *error);
// The standard atlas, or a file that goes with it. The engine chooses the name, not a game.
void engine_library_art_path(const char *scenes, const char *name, char path[PATH_MAX]);

bool engine_create_folders_of(const char *file, CoreError *error); // Those that are missing.

// A shipped scene's path within their folder, so that it is the same scene wherever the program is
// moved to. For any other, the path itself.
const char *engine_scene_identity(const char *scenes, const char *real_path);
uint64_t
engine_hash_scene_identity(const char *identity); // 48 bits, which name its automatic saves.
#endif
