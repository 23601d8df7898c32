// The layout of a packed game's folder, which also holds the program and its shipped scenes.
#ifndef ENGINE_FILES_PACKED_H
#define ENGINE_FILES_PACKED_H
#include "core/os/path.h"

#define ENGINE_PACKED_GAME_FOLDER "game"
#define ENGINE_PACKED_SCENES_FOLDER "scenes"
// Two lines: the name of the main file in the game's folder, and the game's name.
#define ENGINE_PACKED_START "voxkiln-start.txt"

typedef struct {
    char path[PATH_MAX]; // Of the main file, which may be missing.
    char name[NAME_MAX + 1];
} EnginePackedGame;

// `scenes` is the folder of shipped scenes, or NULL. False unless a game was packed beside it.
bool engine_find_packed_game(const char *scenes, EnginePackedGame *game);
// These two are also false unless it is the game at that path, or the one that SCENE names.
bool engine_find_packed_game_at(const char *scenes, const char *path, EnginePackedGame *game);
bool engine_find_packed_game_named(const char *scenes, const char *scene, EnginePackedGame *game);
#endif
