// Checks on the name of a file that a command is to write.
#include "app/commands/command.h"
#include "app/world.h"
#include "core/file.h"

#include <strings.h>

bool app_check_output(const char *path, const char *input) {
    CoreError error;
    bool is_usable = core_file_is_same(path, input)
                         ? core_fail(&error, "%s: the output would replace the input", path)
                         : core_file_check_writable(path, &error);
    if (!is_usable) app_error("%s", error.message);
    return is_usable;
}

bool app_check_scene_output(const char *path, const AppScene *scene) {
    const char *world = app_scene_world_path(scene);
    return app_check_output(path, world && core_file_is_same(path, world) ? world
                                                                          : app_scene_path(scene));
}

bool app_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
