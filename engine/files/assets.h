// The files that a game names. They lie in the game's folder or below, links and all, so that a
// game that is not trusted can read nothing else: see docs/limits.md.
#ifndef ENGINE_FILES_ASSETS_H
#define ENGINE_FILES_ASSETS_H
#include "core/os/file.h"

// A file is read whole; this keeps /dev/zero from filling memory.
enum {
    ENGINE_MAX_MODEL_BYTES = 1 << 30,
    ENGINE_MAX_ASSET_BYTES =
        256 << 20, // Of all the files that a game names. A world holds on to them.
};

// Where the file is, or would be. Fails if that is outside the folder, or hidden. As on Windows, a
// backslash separates folders too, and letter case is free unless it tells two files apart. So is
// the encoding of accents, as on macOS.
bool engine_locate_asset(const char *game_path, const char *name, char path[PATH_MAX],
                         CoreError *error);
// Fails unless the located asset is a plain file, which can be read without waiting.
bool engine_check_asset(const char *name, const char *path, CoreError *error);
bool engine_find_asset(const char *game_path, const char *name, char path[PATH_MAX], // Does both.
                       CoreError *error);

// For a path in the user's own script, which may lead anywhere: it is as free in its spelling.
// Gives the name itself if there is such a file, or none like it.
bool engine_respell_path(const char *name, char path[PATH_MAX], CoreError *error);
#endif
