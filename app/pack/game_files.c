#include "app/pack/game_files.h"

#include "engine/files/packed.h"

#include <string.h>

// From a path within the game's folder, with its "." and ".." worked out.
static void name_in_zip(const char *within, char name[PATH_MAX]) {
    const size_t least = strlen(ENGINE_PACKED_GAME_FOLDER);
    char *end = stpcpy(name, ENGINE_PACKED_GAME_FOLDER);
    for (size_t length; *within; within += length + (within[length] != '\0')) {
        length = strcspn(within, "/");
        if (length == 2 && strncmp(within, "..", 2) == 0 && end > name + least)
            *(end = strrchr(name, '/')) = '\0';
        else if (strspn(within, ".") < length && (size_t)(end - name) + length + 1 < PATH_MAX)
            end += snprintf(end, length + 2, "/%.*s", (int)length, within);
    }
}

// The rest of a Minecraft save is its players' own.
static bool is_land(const char *path) {
    return strcmp(core_path_name(path), "level.dat") == 0 ||
           (strstr(path, "/region/") &&
            (core_path_has_extension(path, ".mca") || core_path_has_extension(path, ".mcc")));
}

static bool lies_in_any_folder(const CoreManifest *inputs, const char *real_path) {
    for (int i = 0; core_manifest_folder(inputs, i); i++)
        if (core_path_lies_in(real_path, core_manifest_folder(inputs, i))) return true;
    return false;
}

static void add_saves(AppZip *zip, const char *path, const CoreManifest *inputs) {
    char folder[PATH_MAX], root[PATH_MAX], name[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", core_path_folder_length(path), path);
    const char *save;
    for (int i = 0; (save = core_manifest_folder(inputs, i)); i++) {
        if (!core_path_resolve(folder, root) || !core_path_lies_in(save, root)) {
            core_fail(&zip->error, "%s: is outside the game's folder, so it cannot be packed",
                      save);
            return;
        }
        name_in_zip(save + strlen(root), name);
        app_zip_add_folder(zip, name, save, is_land);
    }
}

// Those that an Include of a shipped game has read.
static bool add_if_shipped(AppZip *zip, const char *real_path, const char *scenes) {
    if (!core_path_lies_in(real_path, scenes)) return false;
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, ENGINE_PACKED_SCENES_FOLDER "%s", real_path + strlen(scenes));
    app_zip_add_file(zip, name, real_path, false);
    return true;
}

void app_pack_game(AppZip *zip, const char *path, const CoreManifest *inputs, const char *scenes) {
    char library[PATH_MAX], name[PATH_MAX], real[PATH_MAX];
    const size_t folder_length = (size_t)core_path_folder_length(path);
    (void)snprintf(library, sizeof library, "%s/lib", scenes);
    app_zip_add_folder(zip, ENGINE_PACKED_SCENES_FOLDER "/lib", library, NULL);
    const bool is_shipped = core_path_resolve(path, real) && core_path_lies_in(real, scenes);
    const char *file;
    for (int i = 0; (file = core_manifest_input(inputs, i)); i++) {
        if (!core_path_resolve(file, real) || core_path_lies_in(real, library) ||
            lies_in_any_folder(inputs, real))
            continue;
        if (!is_shipped && add_if_shipped(zip, real, scenes)) continue;
        if (strncmp(file, path, folder_length) != 0) continue;
        name_in_zip(file + folder_length, name);
        app_zip_add_file(zip, name, file, false);
    }
    add_saves(zip, path, inputs);
    (void)snprintf(name, sizeof name, "%s\n%s\n", core_path_name(path), zip->folder);
    app_zip_add(zip, ENGINE_PACKED_START, name, strlen(name));
}
