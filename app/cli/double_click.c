#include "app/cli/double_click.h"

#include "app/cli/commands.h"
#include "app/options/scenes_folder.h"
#include "app/terminal/box.h"
#include "core/os/descriptor.h"
#include "core/os/process.h"
#include "engine/files/packed.h"

// Where the output goes tells nothing, since desktops keep it in a file or a journal.
static bool has_terminal(void) {
    return core_descriptor_is_terminal(CORE_STANDARD_INPUT) ||
           core_descriptor_is_terminal(CORE_STANDARD_OUTPUT) ||
           core_descriptor_is_terminal(CORE_STANDARD_ERROR);
}

AppStatus app_answer_double_click(void) {
    char program[PATH_MAX];
    const char *name = core_process_program(program) ? core_path_name(program) : "voxkiln";
    const bool has_lost_console = core_process_leave_own_console();
    EnginePackedGame game;
    const bool is_packed = engine_find_packed_game(app_scenes_folder(), &game);
    if (!is_packed && strncmp(name, "voxkiln", strlen("voxkiln")) == 0) {
        if (has_lost_console)
            app_box_add(
                "voxkiln takes commands. Unpack its whole folder, open a terminal there, and try: "
                ".\\voxkiln play sheeponia");
        app_box_show(name);
        return APP_WRONG_USAGE;
    }
    if (has_lost_console || !has_terminal()) app_show_errors_in_boxes();
    const AppStatus status =
        is_packed ? app_command_play(1, (char *[]){"play", NULL})
                  : app_error("%s cannot find its game. Unpack the whole folder first, and start "
                              "it from there.",
                              name);
    if (status != APP_DONE) app_box_show(name);
    return status == APP_DONE ? APP_DONE : APP_FAILED;
}
