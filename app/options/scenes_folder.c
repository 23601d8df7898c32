#include "app/options/scenes_folder.h"

#include "core/math/maths.h"
#include "core/os/process.h"
#include "engine/files/packed.h"

#include <stdio.h>

bool app_beside_program(const char *name, char path[PATH_MAX]) {
    char program[PATH_MAX];
    return core_process_program(program) &&
           snprintf(path, PATH_MAX, "%.*s%s", core_path_folder_length(program), program, name) <
               PATH_MAX;
}

const char *app_scenes_folder(void) {
    // As installed; in a build folder; and above that, as for the tests.
    static const char *const places[] = {VOXKILN_INSTALLED_SCENES, "scenes", "../scenes"};
    static char folder[2 * PATH_MAX];
    char program[PATH_MAX], path[sizeof folder];
    // A packed game takes no other's, wherever it is unpacked.
    if (app_beside_program(ENGINE_PACKED_START, path) && core_path_is_file(path) &&
        app_beside_program(ENGINE_PACKED_SCENES_FOLDER, folder))
        return folder;
    if (!core_process_program(program)) (void)snprintf(program, sizeof program, "/usr/bin/voxkiln");
    int length = core_path_folder_length(program);
    for (size_t i = 0; i < CORE_COUNT(places); i++) {
        (void)snprintf(path, sizeof path, "%.*s%s", core_path_root_length(places[i]) ? 0 : length,
                       program, places[i]);
        if (core_path_is_folder(path) && core_path_resolve(path, folder)) return folder;
    }
    (void)snprintf(folder, sizeof folder, "%.*s%s", length, program, places[0]);
    return folder;
}
