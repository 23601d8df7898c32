#include "app/cli/commands.h"
#include "app/cli/game_report.h"
#include "app/cli/run_guest.h"

static void print_with_logs(void *context, VxkMessageKind kind, const char *text) {
    if (kind == VXK_LOG)
        (void)puts(text);
    else
        app_print_message(context, kind, text);
}

// A run that fails saves nothing.
static AppStatus simulate(VxkWorld *world, int ticks, bool as_json) {
    VxkError error;
    uint64_t hash = 0;
    bool has_run = vxk_game_tick(world, ticks, &error) && vxk_game_hash(world, &hash, &error) &&
                   vxk_game_end_recording(world, &error) && vxk_world_save(world, &error) &&
                   app_print_game(world, hash, as_json, NULL, &error);
    return has_run ? APP_DONE : app_fail(&error);
}

AppStatus app_command_run(int argc, char **argv) {
    AppCommand command = {
        .name = "run",
        .about = "Simulate a game with no display, stopping early if it is won, lost or tied. With "
                 "--world, the game goes on from that file, and is saved to it at the end. With "
                 "--join, it plays in real time as a server's guest, and prints what that sees.",
        .example = "sheeponia --ticks 600 --input walk.txt --json",
    };
    static const char *const surfaces[] = {"cubes", "smooth", NULL};
    int ticks = 0, surface = 0;
    bool as_json = false;
    VxkWorldDef def;
    app_add_option(&command, "ticks", "N", "How long to run. There are 60 ticks in a second.",
                   app_integer_value(&ticks, 0, INT32_MAX))
        ->is_required = true;
    app_add_option(&command, "input", "FILE", "Play these input events, as from play --record.",
                   app_text_value(&def.input_file));
    app_add_option(&command, "record", "FILE", "Write the input events that had an effect.",
                   app_text_value(&def.record_file));
    app_add_option(&command, "trace", "KIND",
                   "Print each condition and action of the objects of this kind, or of Level, with "
                   "its source line and result.",
                   app_text_value(&def.traced_kind));
    app_add_option(&command, "surface", "cubes|smooth",
                   "What bodies walk on. Default cubes, or what a saved game had.",
                   app_choice_value(&surface, surfaces));
    app_add_flag(&command, "json", "Print the game's state as one JSON object.", &as_json);
    app_add_scene(&command, &def);
    AppGuestRun guest = {0};
    app_add_joining(&command, &guest.joining);
    app_add_option(&command, "say", "TEXT", "With --join: a line of chat to say on arriving.",
                   app_text_value(&guest.chat));
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    status = app_check_joining(&command, &guest.joining);
    if (status != APP_DONE) return status;
    if (guest.joining.invite) return app_run_as_guest(&guest, &def, ticks, as_json);
    if (guest.joining.name || guest.chat)
        return app_usage_error(&command, "--%s needs --join", guest.chat ? "say" : "name");
    def.access = VXK_EDIT_AND_SAVE;
    def.plays = true;
    if (!as_json) def.host.message = print_with_logs;
    VxkError error;
    VxkWorld *world = vxk_world_open(&def, &error);
    if (!world) return app_fail_to_open(&error);
    const bool is_set =
        !app_was_given(&command, "surface") || vxk_game_set_smooth(world, surface == 1, &error);
    status = is_set ? simulate(world, ticks, as_json) : app_fail(&error);
    vxk_world_close(world);
    return status;
}
