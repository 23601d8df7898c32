#include "app/window/game/gameplay.h"

#include "app/terminal/host.h"
#include "app/window/game/keymap_file.h"
#include "core/os/clock.h"
#include "game/view/music.h"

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
    return gameplay->session && !gameplay->options.flies && !gameplay->options.is_backdrop &&
           game_has_player(engine_game(gameplay->session), 0);
}

static bool is_shared(const AppGameplay *gameplay) { return app_sharing_is_on(gameplay->sharing); }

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
    menu->brush = gameplay->brush;
    menu->outcome = game_outcome(game);
    menu->level = game_level(game)->name;
    menu->ticks = game_ticks_played(game);
    menu->is_recording = gameplay->is_recording;
    menu->role = gameplay->sharing.server  ? APP_HOSTING
                 : gameplay->sharing.guest ? APP_VISITING
                                           : APP_ALONE;
}

static bool fit_keys(AppGameplay *gameplay, CoreError *error) {
    if (!wants_player(gameplay)) return true;
    if (!gameplay->menu.keymap) {
        app_keymap_start(&gameplay->keymap);
        if (!app_keymap_read(&gameplay->keymap, gameplay->options.keys_path, error)) return false;
        gameplay->menu.keymap = &gameplay->keymap;
        gameplay->menu.layout = gameplay->options.layout;
    }
    (void)app_keymap_preset(&gameplay->keymap, engine_scene_game(gameplay->scene));
    app_keymap_fit(&gameplay->keymap, engine_scene_game(gameplay->scene));
    return true;
}

// The game and the controls agree again that nothing is held.
static bool take_over(AppGameplay *gameplay, CoreError *error) {
    gameplay->controls = (AppControls){0};
    gameplay->is_replaying = gameplay->pointer.has_sent = false;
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
    NetGuest *guest = gameplay->sharing.guest;
    gameplay->scene = scene;
    if (!wants_player(gameplay) && !options->input && !options->record && !guest &&
        !gameplay->options.will_host && gameplay->options.tick_limit < 0) {
        read_keys_if_sound(gameplay);
        return true;
    }
    if (!fit_keys(gameplay, error)) return false;
    gameplay->session = guest ? engine_replica_session(net_guest_replica(guest))
                              : engine_game_open(scene, options, error);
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
    app_sharing_stop_serving(&gameplay->sharing);
    if (!gameplay->sharing.guest) engine_game_close(gameplay->session);
    gameplay->session = NULL;
    app_menu_free(&gameplay->menu);
    app_screens_free(&gameplay->screens);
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
    if (!app_sharing_tick(gameplay->sharing, gameplay->session, &error)) stop(gameplay, &error);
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
    if (!gameplay->is_recording && !gameplay->sharing.guest) return;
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
    app_screens_free(&gameplay->screens);
    gameplay->failure.message[0] = '\0';
    bool is_going =
        gameplay->session
            ? fit_keys(gameplay, &error) && engine_game_move(gameplay->session, next, &error) &&
                  app_sharing_follow(gameplay->sharing, next, "The game was reloaded", &error) &&
                  take_over(gameplay, &error)
            : app_gameplay_start(gameplay, next, &error);
    if (!is_going) lose_session(gameplay, &error);
    if (gameplay->session) update_menu(gameplay);
    if (!app_gameplay_is_played(gameplay)) app_menu_close(&gameplay->menu);
}

static void restart(AppGameplay *gameplay) {
    CoreError error;
    if (!end_recording(gameplay, &error)) app_fail(&error);
    gameplay->failure.message[0] = '\0';
    if (!gameplay->options.is_backdrop) app_menu_close(&gameplay->menu);
    app_screens_free(&gameplay->screens);
    gameplay->ended_for = 0;
    if (!gameplay->options.is_backdrop) app_speaker_reset(gameplay->speaker);
    if (!engine_game_restart(gameplay->session, &error) ||
        !app_sharing_follow(gameplay->sharing, gameplay->scene, "The game starts again", &error) ||
        !take_over(gameplay, &error))
        lose_session(gameplay, &error);
}

static void grant(AppGameplay *gameplay, AppWish wish, AppGameplayNews *news) {
    news->scale_steps += wish == APP_WISH_NEXT_SCALE;
    news->fullscreen_toggles += wish == APP_WISH_FULLSCREEN;
    news->wants_company |= wish == APP_WISH_COMPANY;
    news->wants_title |= wish == APP_WISH_TITLE;
    news->wants_to_quit |= wish == APP_WISH_QUIT || wish == APP_WISH_TITLE;
    if (wish != APP_WISH_RESTART) return;
    restart(gameplay);
    news->has_restarted = news->has_changed_picture = true;
}

// Not for each step of a slider that is being dragged.
static void keep_keymap(AppGameplay *gameplay) {
    AppMenu *menu = &gameplay->menu;
    CoreError error;
    if (!menu->has_changed_keymap || menu->form.pressed) return;
    menu->has_changed_keymap = false;
    if (app_keymap_write(&gameplay->keymap, gameplay->options.keys_path, &error)) return;
    app_warning("the keys are not saved: %s", error.message);
    (void)snprintf(menu->note, sizeof menu->note, "Not saved: %.110s", error.message);
}

static bool is_handled(const AppGameplay *gameplay) {
    return app_gameplay_is_played(gameplay) && !gameplay->is_replaying &&
           !gameplay->failure.message[0] && !is_decided(gameplay);
}

bool app_gameplay_is_pointing(const AppGameplay *gameplay) {
    return is_handled(gameplay) && gameplay->menu.page == APP_PAGE_NONE &&
           !gameplay->screens.is_open && game_shows_pointer(engine_game(gameplay->session), 0);
}

const UiForm *app_gameplay_form(const AppGameplay *gameplay) {
    if (gameplay->menu.page != APP_PAGE_NONE) return &gameplay->menu.form;
    if (app_gameplay_is_pointing(gameplay) && ui_form_is_typing(&gameplay->screens.layouts))
        return &gameplay->screens.layouts;
    return gameplay->screens.is_open && is_handled(gameplay) ? &gameplay->screens.screen : NULL;
}

static bool pauses(const AppGameplay *gameplay, const AppSignal *signal) {
    if (signal->trigger == APP_LET_GO) return !gameplay->is_replaying && !is_shared(gameplay);
    const UiForm *form = app_gameplay_form(gameplay);
    bool has_use_for_escape = form && (!form->list.stays_open || form->typed || form->lifted);
    return signal->is_press && !signal->is_repeat &&
           (signal->trigger == APP_PAD(START) ||
            (signal->trigger == SDL_SCANCODE_ESCAPE && !has_use_for_escape));
}

// A screen that opens takes the controls.
static void follow_screens(AppGameplay *gameplay) {
    bool was_open = gameplay->screens.is_open;
    if (!app_gameplay_is_played(gameplay)) return;
    gameplay->screens.keymap = &gameplay->keymap;
    gameplay->screens.layout = gameplay->options.layout;
    app_screens_follow(&gameplay->screens, engine_game(gameplay->session), 0, &gameplay->brush);
    if (gameplay->screens.is_open && !was_open) app_controls_let_go(&gameplay->controls);
    if (gameplay->screens.layouts.follows_pointer && !app_gameplay_is_pointing(gameplay))
        ui_form_leave(&gameplay->screens.layouts);
}

static void send_from_screens(AppGameplay *gameplay) {
    CoreError error;
    if (!app_screens_send(&gameplay->screens, gameplay->session, 0, &error)) stop(gameplay, &error);
}

static bool closes_screen(const AppGameplay *gameplay, int trigger) {
    const char *button = app_screens_button(&gameplay->screens);
    if (app_trigger_is_essential(trigger) || ui_form_is_typing(&gameplay->screens.screen))
        return false;
    return app_control_has(app_keymap_button(&gameplay->keymap, button), trigger);
}

// The key that opens a chest is the one that people try for closing it.
static bool is_use_again(const AppGameplay *gameplay, const AppSignal *signal) {
    const UiForm *form = &gameplay->screens.screen;
    return gameplay->screens.is_open && signal->is_press && !signal->is_repeat &&
           !ui_form_is_typing(form) && !form->list.stays_open &&
           !app_trigger_works_forms(signal->trigger) &&
           app_control_has(app_keymap_button(&gameplay->keymap, "Use"), signal->trigger);
}

static void feel_in_screen(AppGameplay *gameplay, const AppSignal *signal) {
    AppScreens *screens = &gameplay->screens;
    bool closes = closes_screen(gameplay, signal->trigger);
    if (closes || (!signal->is_down && gameplay->controls.is_down[signal->trigger]))
        app_controls_feel(&gameplay->controls, signal);
    if (closes) return;
    if (is_use_again(gameplay, signal)) {
        ui_form_let_go(&screens->screen);
        ui_form_stroke(&screens->screen, (UiStroke){.key = UI_KEY_BACK});
    } else {
        (void)app_navigator_feel(&screens->navigator, app_screens_front(screens), signal);
    }
    send_from_screens(gameplay);
}

static void feel(AppGameplay *gameplay, const AppSignal *signal, AppGameplayNews *news) {
    AppMenu *menu = &gameplay->menu;
    AppScreens *screens = &gameplay->screens;
    app_pointer_track(&gameplay->pointer, &gameplay->brush, signal);
    if (menu->page != APP_PAGE_NONE) {
        grant(gameplay, app_menu_handle(menu, signal), news);
    } else if (!app_gameplay_is_played(gameplay)) {
        return;
    } else if (pauses(gameplay, signal)) {
        app_menu_open(menu, APP_PAGE_PAUSE, signal->trigger == APP_PAD(START));
        app_controls_let_go(&gameplay->controls);
        ui_form_let_go(app_screens_front(screens));
        screens->navigator.held = 0;
    } else if (app_gameplay_form(gameplay)) {
        feel_in_screen(gameplay, signal);
    } else if (!gameplay->is_replaying) {
        if (signal->is_press)
            screens->navigator.has_pad = app_trigger_device(signal->trigger) == APP_GAMEPAD;
        bool is_pointing = app_gameplay_is_pointing(gameplay);
        if (!is_pointing ||
            !app_pointer_feel(&gameplay->pointer, screens, &gameplay->keymap, signal)) {
            const AppSignal felt =
                app_pointer_translate(&gameplay->pointer, &gameplay->keymap, signal, is_pointing);
            app_controls_feel(&gameplay->controls, &felt);
        }
        if (is_pointing) send_from_screens(gameplay);
    }
}

static bool send_controls(AppGameplay *gameplay, CoreError *error) {
    AppTickEvents events;
    app_controls_take(&gameplay->controls, &gameplay->keymap, &events);
    for (int i = 0; i < events.count; i++)
        if (!engine_game_send(gameplay->session, &events.at[i], error)) return false;
    return !is_handled(gameplay) || app_pointer_send(&gameplay->pointer, gameplay->session, error);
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
    // After its outcome, a host's game makes no new sounds, and keeps the last ones.
    const bool is_heard =
        !gameplay->options.is_backdrop && (gameplay->sharing.guest || !is_decided(gameplay));
    (void)game_object_info(game, game_player(game, 0), &before);
    if (!send_surface(gameplay, error) || !send_controls(gameplay, error) ||
        !app_sharing_tick(gameplay->sharing, gameplay->session, error))
        return false;
    gameplay->has_unticked_edits = false;
    if (is_heard) app_speaker_hear(gameplay->speaker, engine_game(gameplay->session));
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
    if (gameplay->session && is_shared(gameplay))
        return !gameplay->failure.message[0] && !app_gameplay_is_over(gameplay);
    bool is_wanted = app_gameplay_is_played(gameplay) || gameplay->is_replaying ||
                     gameplay->options.tick_limit >= 0 || gameplay->options.is_backdrop;
    return gameplay->session && is_wanted && !gameplay->failure.message[0] &&
           !is_decided(gameplay) && !app_gameplay_is_over(gameplay) &&
           (gameplay->menu.page == APP_PAGE_NONE || gameplay->options.is_backdrop);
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

static void tend_speaker(AppGameplay *gameplay, bool is_suspended) {
    // The end's fanfare plays on.
    app_speaker_pause(gameplay->speaker,
                      gameplay->session && !is_decided(gameplay) &&
                          ((is_suspended && !is_shared(gameplay)) || !is_running(gameplay)));
    if (!gameplay->speaker) return;
    const double *settings = gameplay->keymap.settings;
    app_speaker_tend(gameplay->speaker, engine_scene_game(gameplay->scene),
                     game_music(engine_game(gameplay->session), 0), settings[APP_MUSIC_VOLUME],
                     settings[APP_SOUND_VOLUME]);
}

static void steer(AppGameplay *gameplay, const AppInput *input, double seconds) {
    if (gameplay->screens.is_open && is_handled(gameplay)) {
        app_navigator_wait(&gameplay->screens.navigator, &gameplay->screens.screen, seconds);
        send_from_screens(gameplay);
    } else if (is_handled(gameplay)) {
        app_controls_look(&gameplay->controls, &gameplay->keymap, input->values[APP_AXIS_MOUSE_X],
                          input->values[APP_AXIS_MOUSE_Y],
                          fmin(seconds, (double)APP_MOST_TICKS_A_FRAME / GAME_TICKS_PER_SECOND));
    }
    if (app_gameplay_is_pointing(gameplay)) {
        app_pointer_steer(&gameplay->pointer, &gameplay->controls, &gameplay->keymap,
                          &gameplay->screens.layouts);
        send_from_screens(gameplay);
    }
}

static void run(AppGameplay *gameplay, double seconds, AppGameplayNews *news) {
    bool was_replaying = gameplay->is_replaying;
    bool was_paused = game_is_paused(engine_game(gameplay->session));
    catch_up(gameplay, seconds);
    news->has_changed_picture |= !was_paused || !game_is_paused(engine_game(gameplay->session));
    news->has_ended_replay |= was_replaying && !gameplay->is_replaying;
}

double app_gameplay_serve(AppGameplay *gameplay, double seconds) {
    NetServer *server = gameplay->sharing.server;
    gameplay->served_seconds += seconds;
    if (server) net_server_poll(server, core_clock_seconds());
    if (!server || !is_running(gameplay)) return GAME_TICK_SECONDS;
    run(gameplay, seconds, &gameplay->served_news);
    return (1 - gameplay->backlog) * GAME_TICK_SECONDS;
}

// A guest's game starts again when its host's does.
static void follow_outcome(AppGameplay *gameplay, double seconds, bool is_suspended) {
    AppMenu *menu = &gameplay->menu;
    if (!is_decided(gameplay) && menu->outcome != GAME_UNDECIDED) {
        gameplay->ended_for = 0;
        if (menu->first_page == APP_PAGE_OUTCOME) app_menu_close(menu);
    } else if (menu->outcome != GAME_UNDECIDED) {
        gameplay->ended_for += seconds;
    }
    update_menu(gameplay);
    const bool is_in_way = menu->page == APP_PAGE_PAUSE && is_shared(gameplay);
    if (gameplay->ended_for >= APP_OUTCOME_DELAY && (menu->page == APP_PAGE_NONE || is_in_way) &&
        !is_suspended && app_gameplay_is_played(gameplay))
        app_menu_open(menu, APP_PAGE_PAUSE, gameplay->screens.navigator.has_pad);
}

AppGameplayNews app_gameplay_step(AppGameplay *gameplay, const AppInput *input, double seconds,
                                  bool is_suspended) {
    AppGameplayNews news = gameplay->served_news;
    const double unplayed = fmax(seconds - gameplay->served_seconds, 0);
    gameplay->served_news = (AppGameplayNews){0};
    gameplay->served_seconds = 0;
    AppMenu *menu = &gameplay->menu;
    tend_speaker(gameplay, is_suspended);
    if (is_suspended) app_controls_let_go(&gameplay->controls);
    if (is_suspended && !is_shared(gameplay)) return news;
    bool was_running = is_running(gameplay);
    menu->brush = gameplay->brush;
    for (int i = 0; i < input->signal_count && !is_suspended; i++)
        feel(gameplay, &input->signals[i], &news);
    keep_keymap(gameplay);
    if (gameplay->session && gameplay->options.is_backdrop && is_decided(gameplay))
        grant(gameplay, APP_WISH_RESTART, &news);
    if (!gameplay->session) return news;
    if (was_running && is_running(gameplay)) {
        if (!is_suspended && menu->page == APP_PAGE_NONE) steer(gameplay, input, seconds);
        run(gameplay, unplayed, &news);
    }
    follow_outcome(gameplay, seconds, is_suspended);
    follow_screens(gameplay);
    app_menu_wait(menu, seconds);
    news.has_changed_picture |= gameplay->screens.has_sent;
    gameplay->screens.has_sent = false;
    news.has_changed_display = menu->form.is_stale || (menu->page == APP_PAGE_NONE &&
                                                       app_screens_are_stale(&gameplay->screens));
    return news;
}
