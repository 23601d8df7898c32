#include "app/cli/commands.h"
#include "app/options/scenes_folder.h"
#include "core/os/path.h"
#include "engine/files/packed.h"
#include "engine/files/shipped.h"
#include "engine/saves/kinship.h"

#include <errno.h>
#include <inttypes.h>

enum { MAX_STARTER_BYTES = 1 << 20 };

// Shipped scenes of one file each.
static const char *const templates[] = {"starter", "tower-defence", NULL};

static bool write_with_id(const char *path, CoreBytes text, CoreError *error) {
    CoreOutput output;
    if (!core_output_open(&output, path, error)) return false;
    char line[128];
    int length = snprintf(line, sizeof line,
                          "\n" ENGINE_GAME_ID_MARK "%016" PRIx64
                          " (its saves know it by this, however it is edited)\n",
                          engine_make_game_id(path));
    (void)core_output_write(&output, text.bytes, text.size);
    (void)core_output_write(&output, line, (size_t)length);
    return core_output_commit(&output, error);
}

static bool write_game(const char *folder, const char *template, char path[PATH_MAX],
                       CoreError *error) {
    const char *slash = folder[0] && folder[strlen(folder) - 1] == '/' ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%sgame.gdl", folder, slash) >= PATH_MAX)
        return core_fail(error, "the folder's path is too long");
    if (core_path_is_taken(path))
        return core_fail(error, "%s: is there already, and is left as it is", path);
    char starter[PATH_MAX];
    CoreBytes text;
    if (!engine_find_shipped_scene(app_scenes_folder(), template, starter, error) ||
        !core_file_read(starter, MAX_STARTER_BYTES, &text, error))
        return false;
    bool has_folder =
        core_folder_create(folder, CORE_FOLDER_SHARED) ||
        core_fail_as(error, VXK_IO, "%s: cannot create this folder: %s", folder, strerror(errno));
    bool is_written = has_folder && write_with_id(path, text, error);
    core_bytes_free(&text);
    return is_written;
}

AppStatus app_command_new(int argc, char **argv) {
    AppCommand command = {
        .name = "new",
        .about = "Write a small commented game that plays at once, as DIR/game.gdl.",
        .example = "my-game",
    };
    const char *folder = "";
    app_add_operand(&command, "DIR", "The game's folder. It is created if need be.", &folder);
    int template = 0;
    app_add_option(&command, "template", "starter|tower-defence",
                   "The game to start from. Default starter, in first person; the other has a "
                   "pointer and buttons.",
                   app_choice_value(&template, templates));
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    if (!folder[0]) return app_usage_error(&command, "DIR is empty");
    EnginePackedGame packed;
    if (engine_find_packed_game(app_scenes_folder(), &packed))
        return app_error("this program was packed with %s, and has no templates; to make a game "
                         "of your own, use voxkiln itself",
                         packed.name);
    char path[PATH_MAX];
    CoreError error;
    if (!write_game(folder, templates[template], path, &error))
        return app_error("%s", error.message);
    core_make_printable(path);
    printf("Wrote %s. To play it:\n", path);
    app_print_shell_word(stdout, path[0] == '-' ? "  voxkiln play ./" : "  voxkiln play ", path);
    putchar('\n');
    return APP_DONE;
}
