#include "app/cli/commands.h"
#include "app/cli/soundness.h"
#include "app/terminal/host.h"
#include "engine/scene/scene.h"
#include "engine/scene/world.h"

#include <stdio.h>

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

static void print_summary(const EngineScene *scene) {
    const GdlGame *game = engine_scene_game(scene);
    if (game) {
        app_print_text(engine_scene_path(scene));
        unsigned definitions = (unsigned)gdl_game_definition_count(game);
        unsigned warnings = (unsigned)gdl_game_message_count(game);
        printf(": ok, %u definition%s", definitions, plural(definitions));
        if (warnings) printf(", %u warning%s", warnings, plural(warnings));
        putchar('\n');
    } else {
        unsigned long long cells = format_model_cell_count(engine_scene_model(scene));
        (void)engine_scene_check(scene, &(CoreError){0});
        app_print_text(engine_scene_path(scene));
        printf(": %s, %llu cell%s\n", app_has_skipped_damage() ? "damaged" : "ok", cells,
               plural(cells));
    }
}

AppStatus app_command_check(int argc, char **argv) {
    AppCommand command = {
        .name = "check",
        .about = "Report every error and warning in a game or a model, without running it. The "
                 "exit status is 1 if there is an error.",
        .example = "my-game.gdl",
    };
    VxkWorldDef def;
    app_add_scene(&command, &def);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    EngineSceneOptions options = engine_scene_options_from(&def);
    options.checks_sounds = true;
    EngineScene *scene = engine_scene_read(&options, &(CoreError){0});
    bool is_sound = scene && (engine_scene_model(scene) || app_is_game_sound(scene));
    if (is_sound) print_summary(scene);
    engine_scene_close(scene);
    return is_sound ? APP_DONE : APP_FAILED;
}
