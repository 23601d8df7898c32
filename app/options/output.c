// Checks on the name of a file that a command is to write.
#include "app/options/command.h"
#include "core/os/file.h"

AppStatus app_check_picture_name(const AppCommand *command, const char *path, bool is_depth) {
    if (!core_path_extension(path) || core_path_has_extension(path, is_depth ? ".pfm" : ".png") ||
        core_path_status(path).kind == CORE_PATH_SPECIAL)
        return APP_DONE;
    return app_usage_error(command,
                           "%s: the name must end in %s. The formats are PNG (.png) for a picture, "
                           "PFM (.pfm) for --pass depth, and Y4M (.y4m) for a film of render; "
                           "ffmpeg makes others from these",
                           path, is_depth ? ".pfm" : ".png");
}

AppStatus app_check_picture_output(const AppCommand *command, const char *path, bool is_depth) {
    if (strcmp(path, "-") == 0)
        return app_usage_error(command, "a picture needs a file, or /dev/stdout, in place of -");
    CoreError error;
    return core_file_check_writable(path, &error) ? app_check_picture_name(command, path, is_depth)
                                                  : app_fail(&error);
}
