#include "app/cli/commands.h"
#include "app/sound/decoder.h"
#include "app/terminal/host.h"
#include "engine/scene/scene.h"
#include "engine/scene/world.h"

#include <stdio.h>
#include <stdlib.h>

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

// Some limits show only when a landscape is compiled. Levels may share one, and its errors.
static bool compile_landscapes(EngineScene *scene) {
    const GdlGame *game = engine_scene_game(scene);
    bool are_sound = true;
    for (int i = 0; i < gdl_game_level_count(game); i++) {
        const GdlLevel *level = gdl_game_level(game, i);
        int first_user = 0;
        while (gdl_game_level(game, first_user)->landscape != level->landscape) first_user++;
        if (first_user == i && !engine_scene_enter_level(scene, level)) are_sound = false;
    }
    return are_sound;
}

// By the decoder that `play` uses.
static bool decode_sounds(const GdlSoundFiles *sounds) {
    CoreError error;
    bool are_sound = true;
    for (int i = 0; i < sounds->count; i++) {
        const GdlSoundFile *file = &sounds->files[i];
        if (!file->bytes) continue;
        AppSamples samples = app_decode_sound(file, &error);
        if (!samples.at)
            app_error("%s: cannot be played: %s (" GDL_SOUND_FORMATS ")", file->name,
                      error.message);
        are_sound &= samples.at != NULL;
        free(samples.at);
    }
    return are_sound;
}

static bool check_game(EngineScene *scene) {
    bool has_sound_land = compile_landscapes(scene);
    return decode_sounds(gdl_game_sounds(engine_scene_game(scene))) && has_sound_land;
}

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
    bool is_sound = scene && (engine_scene_model(scene) || check_game(scene));
    if (is_sound) print_summary(scene);
    engine_scene_close(scene);
    return is_sound ? APP_DONE : APP_FAILED;
}
