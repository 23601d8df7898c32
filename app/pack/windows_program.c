#include "app/options/scenes_folder.h"
#include "app/pack/program.h"
#include "core/os/path.h"
#include "core/os/process.h"

#include <string.h>

#define WINDOWS_BUILD "voxkiln-" VOXKILN_VERSION "-windows"

static bool name_in(const char *folder, const char *name, char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

static bool holds_program(const char *folder, char program[PATH_MAX]) {
    return name_in(folder, "voxkiln.exe", program) && core_path_is_file(program);
}

static bool find_windows_build(char folder[PATH_MAX], char program[PATH_MAX], CoreError *error) {
    if (core_process_program(program) && core_path_has_extension(program, ".exe"))
        return app_beside_program(".", folder);
    if (app_beside_program(WINDOWS_BUILD, folder) && holds_program(folder, program)) return true;
    char data[PATH_MAX] = ".";
    if (core_user_folder(CORE_USER_DATA, data) && name_in(data, "voxkiln/" WINDOWS_BUILD, folder) &&
        holds_program(folder, program))
        return true;
    return core_fail_as(error, VXK_IO,
                        "the build for Windows is missing. In a checkout of voxkiln, './run "
                        "package windows' makes it, for './run pack'. "
                        "For an installed voxkiln, unpack the zip that it makes in %s/voxkiln",
                        data);
}

void app_pack_windows_program(AppZip *zip, const char *name) {
    char folder[PATH_MAX], path[PATH_MAX], renamed[PATH_MAX];
    if (zip->error.status || !find_windows_build(folder, path, &zip->error)) return;
    (void)snprintf(renamed, sizeof renamed, "%s.exe", name);
    app_zip_add_file(zip, renamed, path, true);
    if (name_in(folder, "assimp.dll", path)) app_zip_add_file(zip, "assimp.dll", path, false);
    if (name_in(folder, "licences/libraries", path))
        app_zip_add_folder(zip, "licences/libraries", path, NULL);
}
