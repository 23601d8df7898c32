// Checks on the name of a file that a command is to write.
#include "app/cli/command.h"
#include "core/os/path.h"
#include "formats/foreign.h"

#include <strings.h>

bool app_check_output(CoreManifest *manifest, const char *path) {
    CoreError error;
    bool is_usable =
        strcmp(path, "-") == 0
            ? core_manifest_add(manifest, APP_STANDARD_OUTPUT_PATH, CORE_OUTPUT, &error)
            : core_manifest_add(manifest, path, CORE_OUTPUT, &error) &&
                  core_file_check_writable(path, &error);
    if (!is_usable) app_error("%s", error.message);
    return is_usable;
}

AppStatus app_check_picture_name(const AppCommand *command, const char *path, bool is_depth) {
    if (!format_extension_of(path) || app_has_extension(path, is_depth ? ".pfm" : ".png") ||
        core_path_status(path).kind == CORE_PATH_SPECIAL)
        return APP_DONE;
    return app_usage_error(command,
                           "%s: the name must end in %s. The formats are PNG (.png) for a picture, "
                           "PFM (.pfm) for --pass depth, and Y4M (.y4m) for a film of render; "
                           "ffmpeg makes others from these",
                           path, is_depth ? ".pfm" : ".png");
}

AppStatus app_check_picture_output(const AppCommand *command, CoreManifest *manifest,
                                   const char *path, bool is_depth) {
    if (strcmp(path, "-") == 0)
        return app_usage_error(command, "a picture needs a file, or /dev/stdout, in place of -");
    return app_check_output(manifest, path) ? app_check_picture_name(command, path, is_depth)
                                            : APP_FAILED;
}

bool app_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
