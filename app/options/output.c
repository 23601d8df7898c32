// Checks on the name of a file that a command is to write.
#include "app/options/command.h"
#include "core/image/image_file.h"

bool app_names_linear_picture(const char *path) {
    return core_path_has_extension(path, ".pfm") || core_path_has_extension(path, ".exr");
}

AppStatus app_check_picture_name(const AppCommand *command, const char *path,
                                 VxkPixelFormat format) {
    const char *extension = core_image_wanted_extensions((CoreImageFormat)format, path);
    if (!extension) return APP_DONE;
    return app_usage_error(
        command,
        "%s: the name must end in %s. The formats are PNG (.png), JPEG (.jpg) or GIF (.gif) for a "
        "picture, "
        "PFM (.pfm) or OpenEXR (.exr) for --pass color in linear light, "
        "PFM for --pass depth, and GIF, MP4 (.mp4) or Y4M (.y4m) for a film of render",
        path, extension);
}

AppStatus app_check_picture_output(const AppCommand *command, const char *path,
                                   VxkPixelFormat format) {
    if (strcmp(path, "-") == 0)
        return app_usage_error(command, "a picture needs a file, or /dev/stdout, in place of -");
    CoreError error;
    return core_file_check_writable(path, &error) ? app_check_picture_name(command, path, format)
                                                  : app_fail(&error);
}

bool app_is_ordinary_output(const char *path) {
    CorePathKind kind = core_path_status(path).kind;
    return strcmp(path, "-") != 0 && (kind == CORE_PATH_UNREACHABLE || kind == CORE_PATH_FILE);
}
