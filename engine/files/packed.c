#include "engine/files/packed.h"

#include "core/base/text.h"
#include "core/os/file.h"

#include <string.h>

#define LINE_BREAKS "\r\n"

static bool name_beside(const char *scenes, const char *name, char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "%.*s%s", core_path_folder_length(scenes), scenes, name) <
           PATH_MAX;
}

bool engine_find_packed_game(const char *scenes, EnginePackedGame *game) {
    char path[PATH_MAX];
    CoreBytes start;
    if (!scenes || !name_beside(scenes, ENGINE_PACKED_START, path) || !core_path_is_file(path) ||
        !core_file_read(path, PATH_MAX, &start, &(CoreError){0}))
        return false;
    const char *file = (const char *)start.bytes, *name = file + strcspn(file, LINE_BREAKS);
    (void)snprintf(path, sizeof path, ENGINE_PACKED_GAME_FOLDER "/%.*s", (int)(name - file), file);
    name += strspn(name, LINE_BREAKS);
    (void)snprintf(game->name, sizeof game->name, "%.*s", (int)strcspn(name, LINE_BREAKS), name);
    core_bytes_free(&start);
    core_make_printable(game->name);
    // The name goes into those of saves.
    return game->name[0] && !strpbrk(game->name, "/\\") && name_beside(scenes, path, game->path);
}

bool engine_find_packed_game_at(const char *scenes, const char *path, EnginePackedGame *game) {
    return engine_find_packed_game(scenes, game) && core_file_is_same(path, game->path);
}

bool engine_find_packed_game_named(const char *scenes, const char *scene, EnginePackedGame *game) {
    char path[PATH_MAX];
    if (!engine_find_packed_game(scenes, game)) return false;
    // A file of that name comes first, unless it is the program itself.
    if (core_path_is_file(scene))
        return name_beside(scenes, game->name, path) && core_file_is_same(scene, path);
    const char *file = core_path_name(game->path);
    return core_text_equal_any_case(scene, strlen(scene), game->name) ||
           core_text_equal_any_case(file, strcspn(file, "."), scene) ||
           (name_beside(scenes, ENGINE_PACKED_GAME_FOLDER, path) &&
            core_file_is_same(scene, path)) ||
           (name_beside(scenes, ".", path) && core_file_is_same(scene, path));
}
