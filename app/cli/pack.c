#include "app/cli/commands.h"
#include "app/cli/soundness.h"
#include "app/options/scenes_folder.h"
#include "app/pack/game_files.h"
#include "app/pack/program.h"
#include "app/pack/readme.h"
#include "app/window/title/backdrop.h"
#include "core/base/embedded.h"
#include "core/base/text.h"
#include "core/math/maths.h"
#include "engine/files/packed.h"

extern const CoreEmbeddedFile app_licence_files[];

enum { FOR_WINDOWS, FOR_LINUX, MOST_NAME_BYTES = 64 };

// By the folder's other files, or by one of Windows' devices.
static bool is_taken(const char *name) {
    static const char *const taken[] = {ENGINE_PACKED_GAME_FOLDER,
                                        ENGINE_PACKED_SCENES_FOLDER,
                                        "licences",
                                        "readme",
                                        "con",
                                        "prn",
                                        "aux",
                                        "nul"};
    const size_t length = strcspn(name, ".");
    for (size_t i = 0; i < CORE_COUNT(taken); i++)
        if (core_text_equal_any_case(name, length, taken[i])) return true;
    return length == 0 || strncmp(name, "voxkiln", strlen("voxkiln")) == 0 ||
           (length == 4 &&
            (core_text_equal_any_case(name, 3, "com") ||
             core_text_equal_any_case(name, 3, "lpt")) &&
            strchr("0123456789", name[3]));
}

// One that either system allows.
static void name_program(const char *title, char name[NAME_MAX]) {
    char plain[MOST_NAME_BYTES];
    core_text_printable(title, plain, sizeof plain);
    for (char *at = plain; (at = strpbrk(at, "<>:\"/\\|?*"));) *at = '_';
    for (size_t length = strlen(plain); length && strchr(". ", plain[length - 1]);)
        plain[--length] = '\0';
    (void)snprintf(name, NAME_MAX, "%s%s", is_taken(plain) ? "Play " : "", plain);
}

static AppStatus pack(const EngineScene *scene, const char *scenes, int system, const char *path) {
    char name[NAME_MAX], licence[PATH_MAX];
    name_program(app_game_title(scene), name);
    AppZip zip;
    app_zip_open(&zip, path, name);
    // So that the wrong name for it is refused before any long work.
    if (!zip.error.status)
        core_manifest_check_output(engine_scene_manifest(scene), path, &zip.error);
    (system == FOR_WINDOWS ? app_pack_windows_program : app_pack_linux_program)(&zip, name);
    app_pack_game(&zip, engine_scene_path(scene), engine_scene_manifest(scene), scenes);
    app_pack_readme(&zip, name, system == FOR_WINDOWS);
    for (const CoreEmbeddedFile *file = app_licence_files; file->name; file++) {
        (void)snprintf(licence, sizeof licence, "licences/%s", file->name);
        app_zip_add(&zip, licence, file->bytes, file->size);
    }
    CoreError error;
    return app_zip_close(&zip, &error) ? APP_DONE : app_fail(&error);
}

AppStatus app_command_pack(int argc, char **argv) {
    static const char *const systems[] = {[FOR_WINDOWS] = "windows", [FOR_LINUX] = "linux", NULL};
    AppCommand command = {
        .name = "pack",
        .about =
            "Make a zip that holds a game, this program under the game's name, and the licences. "
            "A friend unpacks it, and starts the game with a double click.",
        .example = "my-game --for windows -o my-game.zip",
    };
    EngineSceneOptions options = engine_scene_default_options();
    const char *path = NULL;
    int system = FOR_WINDOWS;
    app_add_operand(&command, "GAME", "A .gdl file, its folder, or a shipped game.", &options.name);
    app_add_option(&command, "for", "windows|linux", "The friend's system.",
                   app_choice_value(&system, systems))
        ->is_required = true;
    app_add_output(&command, "The .zip file to write.", &path);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    if (core_path_extension(path) && !core_path_has_extension(path, ".zip"))
        return app_usage_error(&command, "%s: a packed game is a .zip", path);
    options.host = app_terminal_host();
    options.scenes_folder = app_scenes_folder();
    options.checks_sounds = true;
    EngineScene *scene = engine_scene_read(&options, &(CoreError){0});
    if (scene && (!engine_scene_game(scene) || engine_scene_world_path(scene)))
        status = app_error("%s: is not the text of a game", options.name);
    else
        status = scene && app_is_game_sound(scene)
                     ? pack(scene, options.scenes_folder, system, path)
                     : APP_FAILED;
    engine_scene_close(scene);
    return status;
}
