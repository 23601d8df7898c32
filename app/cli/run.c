#include "app/cli/command.h"
#include "app/cli/game_report.h"
#include "engine/session/session.h"
#include "svo/world/world.h"

#include <inttypes.h>

static AppStatus report(const EngineGameSession *session, uint64_t hash, bool as_json) {
    char digits[sizeof hash * 2 + 1];
    (void)snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    Game *game = engine_game(session);
    if (as_json) return app_print_game_as_json(game, engine_game_ticks(session), digits);
    app_print_game(game, engine_game_ticks(session), digits);
    return APP_DONE;
}

// A run that fails saves nothing.
static AppStatus simulate(EngineScene *scene, const EngineGameOptions *options, int ticks,
                          bool as_json) {
    CoreError error;
    uint64_t hash = 0;
    EngineGameSession *session = engine_game_open(scene, options, &error);
    bool has_run = session && engine_game_run(session, ticks, &error) &&
                   game_state_hash(engine_game(session), &hash, &error) &&
                   engine_scene_check(scene, &error) &&
                   engine_game_end_recording(session, &error) && engine_scene_save(scene, &error);
    if (!has_run) engine_game_print_error(&error);
    AppStatus status = has_run ? report(session, hash, as_json) : APP_FAILED;
    engine_game_close(session);
    return status;
}

AppStatus app_command_run(int argc, char **argv) {
    AppCommand command = {
        .name = "run",
        .about = "Simulate a game with no display, stopping early if it is won, lost or tied. With "
                 "--world, the game goes on from that file, and is saved to it at the end.",
        .example = "sheeponia --ticks 600 --input walk.txt --json",
    };
    int ticks = 0;
    bool as_json = false;
    EngineGameOptions game = {0};
    EngineSceneOptions options;
    app_add_option(&command, "ticks", "N", "How long to run. There are 60 ticks in a second.",
                   app_integer_value(&ticks, 0, INT32_MAX))
        ->is_required = true;
    app_add_option(&command, "input", "FILE", "Play these input events, as from play --record.",
                   app_text_value(&game.input));
    app_add_option(&command, "record", "FILE", "Write the input events that had an effect.",
                   app_text_value(&game.record));
    app_add_option(&command, "trace", "KIND",
                   "Print each condition and action of the objects of this kind, or of Level, with "
                   "its source line and result.",
                   app_text_value(&game.traced_kind));
    app_add_flag(&command, "json", "Print the game's state as one JSON object.", &as_json);
    app_add_scene(&command, &options);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    options.use =
        options.world || svo_world_has_magic(options.name) ? ENGINE_PLAY : ENGINE_PLAY_UNSAVED;
    options.input = game.input;
    options.record = game.record;
    game.trace = as_json ? stderr : stdout;
    EngineScene *scene = engine_scene_read(&options);
    status = scene ? simulate(scene, &game, ticks, as_json) : APP_FAILED;
    engine_scene_close(scene);
    return status;
}
