#include "app/pack/packed.h"

#include "core/os/file.h"
#include "core/os/process.h"

#include <string.h>

bool app_beside_program(const char *name, char path[PATH_MAX]) {
    char program[PATH_MAX];
    return core_process_program(program) &&
           snprintf(path, PATH_MAX, "%.*s%s", core_path_folder_length(program), program, name) <
               PATH_MAX;
}

bool app_find_packed_game(char path[PATH_MAX]) {
    CoreBytes start;
    if (!app_beside_program(APP_PACKED_START, path) ||
        !core_file_read(path, NAME_MAX, &start, &(CoreError){0}))
        return false;
    char name[PATH_MAX];
    const char *line = (const char *)start.bytes;
    (void)snprintf(name, sizeof name, APP_PACKED_GAME_FOLDER "/%.*s", (int)strcspn(line, "\r\n"),
                   line);
    core_bytes_free(&start);
    return app_beside_program(name, path);
}
