#include "app/commands/command.h"

#include <stdio.h>

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

// Some limits show only when a landscape is compiled. Levels may share one, and its errors.
static bool compile_landscapes(AppScene *scene) {
    const GdlGame *game = app_scene_game(scene);
    bool are_sound = true;
    for (int i = 0; i < gdl_game_level_count(game); i++) {
        const GdlLevel *level = gdl_game_level(game, i);
        int first_user = 0;
        while (gdl_game_level(game, first_user)->landscape != level->landscape) first_user++;
        if (first_user == i && !app_scene_enter_level(scene, level)) are_sound = false;
    }
    return are_sound;
}

static void print_summary(const AppScene *scene) {
    const GdlGame *game = app_scene_game(scene);
    app_print_text(app_scene_path(scene));
    if (game) {
        unsigned definitions = (unsigned)gdl_game_definition_count(game);
        unsigned warnings = (unsigned)gdl_game_message_count(game);
        printf(": ok, %u definition%s", definitions, plural(definitions));
        if (warnings) printf(", %u warning%s", warnings, plural(warnings));
        putchar('\n');
    } else {
        unsigned long long cells = svo_vox_cell_count(app_scene_model(scene));
        printf(": ok, %llu cell%s\n", cells, plural(cells));
    }
}

AppStatus app_command_check(int argc, char **argv) {
    AppCommand command = {
        .name = "check",
        .about = "Report every error and warning in a game or a model, without running it. The "
                 "exit status is 1 if there is an error.",
        .example = "my-game.gdl",
    };
    AppSceneOptions options;
    app_add_scene(&command, &options);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    AppScene *scene = app_scene_read(&options);
    bool is_sound = scene && (app_scene_model(scene) || compile_landscapes(scene));
    if (is_sound) print_summary(scene);
    app_scene_close(scene);
    return is_sound ? APP_DONE : APP_FAILED;
}
