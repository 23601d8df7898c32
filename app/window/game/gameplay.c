#include "app/window/game/gameplay.h"

#include "app/terminal/host.h"
#include "app/window/game/keymap_file.h"
#include "core/os/clock.h"

#include <inttypes.h>

#define LEAST_TELLING_TURN 0.05 // Degrees.
#define GREATEST_GAIN 4.0       // A greater one is the script's own doing, such as a recoil.

static void stop(AppGameplay *gameplay, const CoreError *error) {
    app_fail(error);
    gameplay->failure = *error;
}

static bool wants_player(const AppGameplay *gameplay) {
    const GdlGame *game = engine_scene_game(gameplay->scene);
    return game && !gameplay->options.flies && gdl_game_find(game, GDL_KIND_PLAYER, "Player");
}

bool app_gameplay_is_played(const AppGameplay *gameplay) {
    return gameplay->session && !gameplay->options.flies &&
           game_has_player(engine_game(gameplay->session), 0);
}

static bool is_decided(const AppGameplay *gameplay) {
    return game_outcome(engine_game(gameplay->session)) != GAME_UNDECIDED;
}

bool app_gameplay_is_over(const AppGameplay *gameplay) {
    int64_t limit = gameplay->options.tick_limit;
    return limit >= 0 && (!gameplay->session || gameplay->failure.message[0] ||
                          is_decided(gameplay) || engine_game_ticks(gameplay->session) >= limit);
}

static void update_menu(AppGameplay *gameplay) {
    AppMenu *menu = &gameplay->menu;
    const Game *game = engine_game(gameplay->session);
    menu->outcome = game_outcome(game);
    menu->level = game_level(game)->name;
    menu->ticks = game_ticks_played(game);
    menu->is_recording = gameplay->is_recording;
}

static bool fit_keys(AppGameplay *gameplay, CoreError *error) {
    if (!wants_player(gameplay)) return true;
    if (!gameplay->menu.keymap) {
        app_keymap_start(&gameplay->keymap);
        if (!app_keymap_read(&gameplay->keymap, gameplay->options.keys_path, error)) return false;
        gameplay->menu.keymap = &gameplay->keymap;
        gameplay->menu.layout = gameplay->options.layout;
    }
    app_keymap_fit(&gameplay->keymap, engine_scene_game(gameplay->scene));
    return true;
}

// The game and the controls agree again that nothing is held.
static bool take_over(AppGameplay *gameplay, CoreError *error) {
    gameplay->controls = (AppControls){0};
    gameplay->is_replaying = false;
    return engine_game_release_input(gameplay->session, error);
}

static void open_speaker(AppGameplay *gameplay) {
    CoreError error;
    if (gameplay->speaker || gameplay->options.volume <= 0) return;
    gameplay->speaker = app_speaker_open(gameplay->options.volume, &error);
    if (!gameplay->speaker) (void)fprintf(stderr, "Playing without sound: %s\n", error.message);
}

// With no game, only the window's own key is at stake.
static void read_keys_if_sound(AppGameplay *gameplay) {
    CoreError error;
    if (gameplay->menu.keymap) return;
    app_keymap_start(&gameplay->keymap);
    if (app_keymap_read(&gameplay->keymap, gameplay->options.keys_path, &error)) return;
    app_warning("%s", error.message);
    app_keymap_start(&gameplay->keymap);
}

bool app_gameplay_start(AppGameplay *gameplay, EngineScene *scene, CoreError *error) {
    EngineGameOptions *options = &gameplay->options.session;
    gameplay->scene = scene;
    if (!wants_player(gameplay) && !options->input && !options->record &&
        gameplay->options.tick_limit < 0) {
        read_keys_if_sound(gameplay);
        return true;
    }
    if (!fit_keys(gameplay, error)) return false;
    gameplay->session = engine_game_open(scene, options, error);
    if (!gameplay->session) return false;
    open_speaker(gameplay);
    gameplay->is_replaying = options->input;
    gameplay->is_recording = options->record;
    options->input = options->record = NULL; // They are for the first session alone.
    gameplay->ended_for = is_decided(gameplay) ? APP_OUTCOME_DELAY : 0;
    update_menu(gameplay);
    return gameplay->is_replaying || take_over(gameplay, error);
}

void app_gameplay_free(AppGameplay *gameplay) {
    app_speaker_close(gameplay->speaker);
    gameplay->speaker = NULL;
    engine_game_close(gameplay->session);
    gameplay->session = NULL;
    gameplay->menu.page = APP_PAGE_NONE;
}

static bool print_state(const AppGameplay *gameplay, CoreError *error) {
    Game *game = engine_game(gameplay->session);
    const char *outcome = game_outcome_name(game_outcome(game));
    uint64_t hash;
    if (!game_state_hash(game, &hash, error)) return false;
    printf("%" PRId64 " ticks%s%s, state hash %016" PRIx64 "\n",
           engine_game_ticks(gameplay->session), outcome ? ", " : "", outcome ? outcome : "", hash);
    (void)fflush(stdout);
    return true;
}

void app_gameplay_tick_edits(AppGameplay *gameplay) {
    CoreError error;
    if (!gameplay->is_recording || !gameplay->has_unticked_edits || gameplay->failure.message[0])
        return;
    gameplay->has_unticked_edits = false;
    if (!engine_game_tick(gameplay->session, &error)) stop(gameplay, &error);
}

static bool end_recording(AppGameplay *gameplay, CoreError *error) {
    if (!gameplay->is_recording) return true;
    app_gameplay_tick_edits(gameplay);
    gameplay->is_recording = false;
    return engine_game_end_recording(gameplay->session, error) && print_state(gameplay, error);
}

bool app_gameplay_finish(AppGameplay *gameplay, CoreError *error) {
    if (!gameplay->session) return true;
    if (gameplay->is_recording) return end_recording(gameplay, error);
    return gameplay->options.tick_limit < 0 || print_state(gameplay, error);
}

void app_gameplay_record_edit(void *context, const char *line) {
    AppGameplay *gameplay = context;
    CoreError error;
    if (!gameplay->is_recording) return;
    gameplay->has_unticked_edits = true;
    if (!engine_game_record_edit(gameplay->session, line, &error)) stop(gameplay, &error);
}

// The world holds the game as it last was, so a later reload can take it up again.
static void lose_session(AppGameplay *gameplay, const CoreError *error) {
    stop(gameplay, error);
    app_gameplay_free(gameplay);
}

void app_gameplay_follow(AppGameplay *gameplay, EngineScene *next) {
    CoreError error;
    app_speaker_reset(gameplay->speaker);
    if (gameplay->is_recording) app_warning("the reload has ended the recording");
    if (!end_recording(gameplay, &error)) app_fail(&error);
    gameplay->scene = next;
    gameplay->failure.message[0] = '\0';
    bool is_going = gameplay->session ? fit_keys(gameplay, &error) &&
                                            engine_game_move(gameplay->session, next, &error) &&
                                            take_over(gameplay, &error)
                                      : app_gameplay_start(gameplay, next, &error);
    if (!is_going) lose_session(gameplay, &error);
    if (gameplay->session) update_menu(gameplay);
    if (!app_gameplay_is_played(gameplay)) gameplay->menu.page = APP_PAGE_NONE;
}

static void restart(AppGameplay *gameplay) {
    CoreError error;
    if (!end_recording(gameplay, &error)) app_fail(&error);
    gameplay->failure.message[0] = '\0';
    gameplay->menu.page = APP_PAGE_NONE;
    gameplay->ended_for = 0;
    app_speaker_reset(gameplay->speaker);
    if (!engine_game_restart(gameplay->session, &error) || !take_over(gameplay, &error))
        lose_session(gameplay, &error);
}

static void grant(AppGameplay *gameplay, AppWish wish, AppGameplayNews *news) {
    CoreError error;
    news->scale_steps += wish == APP_WISH_NEXT_SCALE;
    news->fullscreen_toggles += wish == APP_WISH_FULLSCREEN;
    news->wants_to_quit |= wish == APP_WISH_QUIT;
    if (wish == APP_WISH_RESTART) {
        restart(gameplay);
        news->has_restarted = news->has_changed_picture = true;
    }
    if (wish == APP_WISH_KEEP_KEYS &&
        !app_keymap_write(&gameplay->keymap, gameplay->options.keys_path, &error)) {
        app_warning("the keys are not saved: %s", error.message);
        (void)snprintf(gameplay->menu.note, sizeof gameplay->menu.note, "Not saved: %.110s",
                       error.message);
    }
}

static bool pauses(const AppGameplay *gameplay, const AppSignal *signal) {
    if (signal->trigger == APP_LET_GO) return !gameplay->is_replaying;
    return signal->is_press && !signal->is_repeat &&
           (signal->trigger == SDL_SCANCODE_ESCAPE || signal->trigger == APP_PAD(START));
}

static void feel(AppGameplay *gameplay, const AppSignal *signal, AppGameplayNews *news) {
    AppMenu *menu = &gameplay->menu;
    if (menu->page != APP_PAGE_NONE) {
        int selected = menu->selected;
        grant(gameplay, app_menu_handle(menu, signal), news);
        news->has_changed_display |= signal->is_press || menu->selected != selected;
    } else if (pauses(gameplay, signal)) {
        menu->has_pad = signal->trigger == APP_PAD(START);
        app_menu_open(menu);
        app_controls_let_go(&gameplay->controls);
        news->has_changed_display = true;
    } else if (!gameplay->is_replaying) {
        app_controls_feel(&gameplay->controls, signal);
    }
}

static bool send_controls(AppGameplay *gameplay, CoreError *error) {
    AppTickEvents events;
    app_controls_take(&gameplay->controls, &gameplay->keymap, &events);
    for (int i = 0; i < events.count; i++)
        if (!engine_game_send(gameplay->session, &events.at[i], error)) return false;
    return true;
}

// A replay starts on smooth ground if that is drawn, and from then on goes by its file.
static bool send_surface(AppGameplay *gameplay, CoreError *error) {
    const GameInputEvent event = game_surface_event(gameplay->is_smooth);
    const bool is_due = !gameplay->is_replaying ||
                        (gameplay->is_smooth && engine_game_ticks(gameplay->session) == 0);
    return !is_due || engine_game_send(gameplay->session, &event, error);
}

static void learn_gain(double *gain, double turned, double sent) {
    if (fabs(sent) < LEAST_TELLING_TURN) return;
    *gain = fabs(turned / sent) <= GREATEST_GAIN ? turned / sent : 0;
}

static bool tick(AppGameplay *gameplay, CoreError *error) {
    const Game *game = engine_game(gameplay->session);
    GameObjectInfo before = {0}, after = {0};
    (void)game_object_info(game, game_player(game, 0), &before);
    if (!send_surface(gameplay, error) || !send_controls(gameplay, error) ||
        !engine_game_tick(gameplay->session, error))
        return false;
    gameplay->has_unticked_edits = false;
    app_speaker_hear(gameplay->speaker, engine_game(gameplay->session));
    (void)game_object_info(game, game_player(game, 0), &after);
    AppTurn sent = gameplay->controls.sent_turn;
    learn_gain(&gameplay->turn_gain.right, remainder(after.yaw - before.yaw, 360), sent.right);
    learn_gain(&gameplay->turn_gain.up, after.pitch - before.pitch, sent.up);
    if (is_decided(gameplay)) return end_recording(gameplay, error);
    // With a limit, the last events hold to the end, as they do for `run`.
    bool hands_over = gameplay->is_replaying && !engine_game_is_replaying(gameplay->session) &&
                      gameplay->options.tick_limit < 0 && app_gameplay_is_played(gameplay);
    return !hands_over || take_over(gameplay, error);
}

static bool is_running(const AppGameplay *gameplay) {
    bool is_wanted = app_gameplay_is_played(gameplay) || gameplay->is_replaying ||
                     gameplay->options.tick_limit >= 0;
    return gameplay->session && is_wanted && !gameplay->failure.message[0] &&
           !is_decided(gameplay) && !app_gameplay_is_over(gameplay) &&
           gameplay->menu.page == APP_PAGE_NONE;
}

static void catch_up(AppGameplay *gameplay, double seconds) {
    CoreError error;
    double deadline = core_clock_seconds() + APP_TICKING_SECONDS_A_FRAME;
    gameplay->backlog += fmin(seconds * GAME_TICKS_PER_SECOND, APP_MOST_TICKS_A_FRAME);
    int due = (int)gameplay->backlog;
    gameplay->backlog -= due;
    for (int i = 0; i < due && is_running(gameplay); i++) {
        if (!tick(gameplay, &error)) stop(gameplay, &error);
        if (core_clock_seconds() > deadline) break;
    }
}

AppGameplayNews app_gameplay_step(AppGameplay *gameplay, const AppInput *input, double seconds,
                                  bool is_suspended) {
    AppGameplayNews news = {0};
    // The end's fanfare plays on.
    app_speaker_pause(gameplay->speaker, gameplay->session && !is_decided(gameplay) &&
                                             (is_suspended || !is_running(gameplay)));
    if (is_suspended) {
        app_controls_let_go(&gameplay->controls);
        return news;
    }
    bool was_running = is_running(gameplay), was_replaying = gameplay->is_replaying;
    for (int i = 0; i < input->signal_count && app_gameplay_is_played(gameplay); i++)
        feel(gameplay, &input->signals[i], &news);
    if (!gameplay->session) return news;
    if (was_running && is_running(gameplay)) {
        if (app_gameplay_is_played(gameplay) && !gameplay->is_replaying)
            app_controls_look(
                &gameplay->controls, &gameplay->keymap, input->values[APP_AXIS_MOUSE_X],
                input->values[APP_AXIS_MOUSE_Y],
                fmin(seconds, (double)APP_MOST_TICKS_A_FRAME / GAME_TICKS_PER_SECOND));
        catch_up(gameplay, seconds);
        news.has_changed_picture = true;
        news.has_ended_replay = was_replaying && !gameplay->is_replaying;
    } else if (is_decided(gameplay)) {
        gameplay->ended_for += seconds;
    }
    update_menu(gameplay);
    if (gameplay->ended_for >= APP_OUTCOME_DELAY && gameplay->menu.page == APP_PAGE_NONE &&
        app_gameplay_is_played(gameplay)) {
        app_menu_open(&gameplay->menu);
        news.has_changed_display = true;
    }
    return news;
}
