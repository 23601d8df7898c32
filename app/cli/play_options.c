#include "app/cli/play_options.h"

#include "app/options/formats.h"
#include "app/window/game/keymap_file.h"
#include "core/os/path.h"

#include <SDL_keyboard.h>
#include <stdio.h>

// Those of render's options that mean the same in a window.
static void add_first_view(AppCommand *command, AppViewOptions *options) {
    static const char *const names[] = {"size", "camera", "look-at",  "fov",
                                        "sun",  "time",   "distance", "lod"};
    AppCommand render = {0};
    app_add_view(&render, options);
    for (int i = 0; i < render.option_count; i++) {
        const AppOption *option = &render.options[i];
        for (size_t name = 0; name < CORE_COUNT(names); name++)
            if (strcmp(option->name, names[name]) == 0)
                app_add_option(command, option->name, option->form, option->help, option->value);
    }
}

void app_add_play_options(AppCommand *command, AppPlayOptions *options) {
    app_add_flag(command, "fly", "Fly freely, and leave the game as it is.", &options->game.flies);
    app_add_flag(command, "fullscreen", "Start on the whole screen.", &options->is_fullscreen);
    app_add_option(command, "fps", "N",
                   "The frame rate to hold, by reusing pixels and then by shrinking the moving "
                   "picture. Default 60. 0 never shrinks it.",
                   app_integer_value(&options->frame_rate, 0, 1000));
    app_add_flag(command, "no-reuse", "Draw every frame whole and exactly, as render does.",
                 &options->reuses_nothing);
    app_add_option(command, "volume", "PERCENT", "How loud the game is. Default 100.",
                   app_integer_value(&options->volume, 0, 100));
    app_add_flag(command, "mute", "Play no sound.", &options->is_mute);
    app_add_flag(command, "no-save", "Save nothing. Start afresh, or from --world.",
                 &options->saves_nothing);
    app_add_option(command, "record", "FILE",
                   "Start afresh, and write what you do as input events, for --input here or in "
                   "run and render.",
                   app_text_value(&options->game.session.record));
    app_add_option(command, "input", "FILE", "Start afresh, and play these input events first.",
                   app_text_value(&options->game.session.input));
    app_add_option(command, "ticks", "N",
                   "Quit after so many ticks, or at an outcome, and print the state hash.",
                   app_integer_value(&options->ticks, 0, INT32_MAX));
    app_add_option(command, "keys", "FILE",
                   "Keep the keys here, not in ~/.config/voxkiln/keys.txt.",
                   app_text_value(&options->game.keys_path));
    static char stamp[sizeof(CoreChoices) + 64]; // It must outlive the command.
    (void)snprintf(stamp, sizeof stamp, "Start in the edit mode, ready to stamp this %s model.",
                   app_list_extensions(APP_MODEL_FORMATS).text);
    app_add_option(command, "stamp", "FILE", stamp, app_text_value(&options->stamp));
    add_first_view(command, &options->view);
    app_add_technique(command, &options->view);
    app_add_scene(command, &options->def);
    app_add_flag(command, "host", "Open the game to friends, and print the invite.",
                 &options->game.will_host);
    app_add_hosting(command, &options->hosting);
    app_add_joining(command, &options->joining);
    options->joining.may_ask = true;
}

static AppStatus check_company(const AppCommand *command, const AppPlayOptions *options) {
    // The first three do not go with --host either.
    static const char *const lone[] = {"fly",  "camera", "look-at", "host",  "bind",
                                       "port", "guests", "no-save", "stamp", "record"};
    const size_t count = options->joining.invite   ? CORE_COUNT(lone)
                         : options->game.will_host ? 3
                                                   : 0;
    for (size_t i = 0; i < count; i++)
        if (app_was_given(command, lone[i]))
            return app_usage_error(command, "--%s does not go with --%s", lone[i],
                                   options->joining.invite ? "join" : "host");
    return app_check_joining(command, &options->joining);
}

AppStatus app_settle_play_options(const AppCommand *command, AppPlayOptions *options) {
    AppGameplayOptions *game = &options->game;
    const AppStatus status = check_company(command, options);
    if (status != APP_DONE) return status;
    options->scene = engine_scene_options_from(&options->def);
    const char *world = options->scene.world;
    if (game->session.record && world && !options->saves_nothing &&
        core_path_status(world).kind != CORE_PATH_UNREACHABLE)
        return app_usage_error(command, "saving would replace the world that --record starts from: "
                                        "add --no-save, or name a new --world");
    // The automatic save is neither read nor written.
    options->saves_nothing |= (game->session.record || game->session.input) && !world;
    options->scene.use = options->saves_nothing ? ENGINE_PLAY_UNSAVED : ENGINE_PLAY;
    app_keymap_default_path(options->usual_keys_path);
    if (!game->keys_path) game->keys_path = options->usual_keys_path;
    options->scene.input = game->session.input;
    options->scene.stamp = options->stamp;
    options->scene.record = game->session.record;
    options->scene.keys = game->keys_path;
    game->layout = SDL_GetKeyFromScancode;
    game->flies |= app_was_given(command, "camera") || app_was_given(command, "look-at");
    game->tick_limit = options->ticks;
    game->volume = options->is_mute ? 0 : options->volume / 100.0;
    return app_check_view(command, &options->view);
}

// Any of these says which world to play, or how, and a script that gives one expects no question.
bool app_skips_title(const AppCommand *command) {
    static const char *const names[] = {"world", "seed",  "level",  "no-save", "record", "input",
                                        "ticks", "stamp", "camera", "look-at", "fly",    "host"};
    for (size_t i = 0; i < CORE_COUNT(names); i++)
        if (app_was_given(command, names[i])) return true;
    return false;
}
