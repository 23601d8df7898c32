#include "app/window/player_company.h"

#include "core/os/clock.h"

#define KEY(name) SDL_SCANCODE_##name
#define WORRYING_SECONDS 1.0

// The game's own keys come first, so each has some to fall back on.
enum { MOST_KEYS = 5 };
static const int chat_keys[MOST_KEYS] = {KEY(T), KEY(RETURN), KEY(KP_ENTER), KEY(SLASH), KEY(F9)};
static const int list_keys[MOST_KEYS] = {KEY(P), KEY(F8)};

static bool is_free(const AppPlayer *player, int key) {
    const AppGameplay *gameplay = &player->gameplay;
    if (!app_player_is_in_game(player))
        return !app_bindings_find(app_flying_bindings(), key) &&
               !(player->is_editing && app_bindings_find(app_editing_bindings(), key));
    const UiForm *form = app_gameplay_form(gameplay);
    if (form &&
        (app_trigger_is_essential(key) || ui_form_is_typing(form) || gameplay->menu.captured))
        return false;
    return !app_keymap_game_takes(&gameplay->keymap, key);
}

static bool is_pressed(const AppPlayer *player, const int keys[MOST_KEYS],
                       const AppSignal *signal) {
    for (int i = 0; i < MOST_KEYS && signal->is_press && !signal->is_repeat; i++)
        if (keys[i] == signal->trigger) return is_free(player, keys[i]);
    return false;
}

static AppTriggerName name_key(const AppPlayer *player, const int keys[MOST_KEYS]) {
    int i = 0;
    while (i + 1 < MOST_KEYS && keys[i + 1] &&
           (app_player_is_in_game(player) ? app_keymap_game_takes(&player->gameplay.keymap, keys[i])
                                          : !is_free(player, keys[i])))
        i++;
    return app_trigger_name(keys[i], player->gameplay.options.layout);
}

void app_player_write_company_help(const AppPlayer *player, UiPanel *panel) {
    if (!app_sharing_is_on(player->gameplay.sharing)) return;
    ui_panel_add(panel, name_key(player, chat_keys).text, "Chat");
    if (!player->is_editing)
        ui_panel_add(panel, name_key(player, list_keys).text, "List the players");
}

static void welcome(AppPlayer *player) {
    const NetServer *server = player->gameplay.sharing.server;
    player->chat.heard = 0;
    if (server) app_chat_tell(&player->chat, "Your invite: %s", net_server_invite(server));
    app_chat_tell(&player->chat, "%s chats. %s lists the players%s.",
                  name_key(player, chat_keys).text, name_key(player, list_keys).text,
                  server ? ", and copies the invite" : "");
}

static void leave_scene(void *context) {
    AppPlayer *player = context;
    app_painter_drop_world(&player->painter);
    app_editor_free(&player->editor);
    player->gameplay.session = NULL;
    player->keeper.scene = NULL;
}

void app_player_begin_company(AppPlayer *player) {
    if (player->gameplay.sharing.guest) {
        player->doorway->reader = (AppSceneReader){app_player_leave_level, leave_scene, player};
        player->chat.heard = player->doorway->heard;
    }
    if (app_sharing_is_on(player->gameplay.sharing) && player->chat.heard == 0) welcome(player);
    if (player->lounge.is_open) app_lounge_open(&player->lounge, &player->gameplay, false);
}

void app_player_end_company(AppPlayer *player) {
    if (player->gameplay.sharing.guest) {
        player->doorway->reader = (AppSceneReader){0};
        player->doorway->heard = player->chat.heard;
    }
    app_sharing_stop_serving(&player->gameplay.sharing);
    app_chat_free(&player->chat);
    app_lounge_free(&player->lounge);
}

bool app_player_poll_company(AppPlayer *player) {
    const AppSharing sharing = player->gameplay.sharing;
    if (sharing.server) net_server_poll(sharing.server, core_clock_seconds());
    return !sharing.guest ||
           (app_doorway_poll(player->doorway) == NET_GUEST_PLAYING && player->keeper.scene);
}

static void feel_in_lounge(AppPlayer *player, const AppSignal *signal) {
    AppGameplay *gameplay = &player->gameplay;
    const bool was_shared = app_sharing_is_on(gameplay->sharing);
    AppLoungeNews news = {0};
    app_lounge_feel(&player->lounge, gameplay, signal, &news);
    if (!was_shared && app_sharing_is_on(gameplay->sharing)) welcome(player);
    if (news.wants_copy) app_window_copy(net_server_invite(gameplay->sharing.server));
    if (!news.wants_chat) return;
    if (gameplay->menu.page == APP_PAGE_PAUSE) app_menu_close(&gameplay->menu);
    app_chat_open(&player->chat, &gameplay->brush, "", player->lounge.sheet.navigator.has_pad);
}

// False if the signal is not for the chat or the card.
static bool feel(AppPlayer *player, const AppSignal *signal, bool may_open) {
    AppGameplay *gameplay = &player->gameplay;
    AppLounge *lounge = &player->lounge;
    const bool is_shared = app_sharing_is_on(gameplay->sharing);
    const bool toggles = is_shared && is_pressed(player, list_keys, signal);
    if (player->chat.is_open)
        app_chat_feel(&player->chat, gameplay->sharing, signal);
    else if (lounge->is_open && toggles)
        lounge->is_open = false;
    else if (lounge->is_open)
        feel_in_lounge(player, signal);
    else if (may_open && toggles && !player->is_editing)
        app_lounge_open(lounge, gameplay, false);
    else if (may_open && is_shared && is_pressed(player, chat_keys, signal))
        app_chat_open(&player->chat, &gameplay->brush, signal->trigger == KEY(SLASH) ? "/" : "",
                      false);
    else
        return false;
    return true;
}

// Letters must not fly the camera or work the editor too.
static void drop_commands(AppInput *input) {
    for (int control = 0; control < APP_CONTROL_COUNT; control++)
        if (control != APP_AXIS_EDITING && control != APP_ACTION_ESCAPE &&
            control != APP_ACTION_QUIT && control != APP_ACTION_TERMINATE &&
            control != APP_ACTION_FULLSCREEN && control != APP_ACTION_SCREENSHOT)
            input->values[control] = 0;
}

static bool asks_to_edit(const AppSignal *signal) {
    const AppBinding *binding = app_bindings_find(app_playing_bindings(), signal->trigger);
    return signal->is_press && binding && binding->control == APP_AXIS_EDITING;
}

static void keep_guest_to_rights(AppPlayer *player, AppInput *input) {
    double *asked = input->values;
    if (!app_player_may_edit(player)) {
        bool has_asked = asked[APP_AXIS_EDITING] > 0;
        for (int i = 0; i < input->signal_count && !app_gameplay_form(&player->gameplay); i++)
            has_asked |= asks_to_edit(&input->signals[i]);
        if (has_asked) app_explorer_notify(&player->explorer, "You may not use the editor here.");
        app_window_stop_editing(player->window);
        if (asked[APP_AXIS_EDITING] > 0) player->mode = APP_MODE_FLYING; // So it is told afresh.
        asked[APP_AXIS_EDITING] = 0;
    }
    if (asked[APP_ACTION_UNDO] + asked[APP_ACTION_REDO] + asked[APP_ACTION_PRINT_COMMAND] > 0)
        app_explorer_notify(&player->explorer, "Only the host can do that.");
    asked[APP_ACTION_UNDO] = asked[APP_ACTION_REDO] = asked[APP_ACTION_PRINT_COMMAND] = 0;
}

// Its own movement goes on, so nothing else would show it until the link is given up.
static void warn_of_silence(AppPlayer *player, double seconds) {
    const uint64_t received = net_guest_stats(player->gameplay.sharing.guest).traffic.received;
    const bool was_silent = player->silent_seconds > WORRYING_SECONDS;
    player->silent_seconds =
        received == player->received_bytes ? player->silent_seconds + seconds : 0;
    player->received_bytes = received;
    if (player->silent_seconds > WORRYING_SECONDS)
        app_explorer_notify(&player->explorer,
                            "Waiting for the host… What you do now may be lost.");
    else if (was_silent)
        app_explorer_notify(&player->explorer, "The host is back.");
}

void app_player_step_company(AppPlayer *player, AppInput *input, double seconds) {
    AppGameplay *gameplay = &player->gameplay;
    AppSheet *card = &player->lounge.sheet;
    bool has_had_keys = app_player_company_form(player), may_open = !player->explorer.shows_help;
    int kept = 0;
    for (int i = 0; i < input->signal_count; i++) {
        const AppSignal signal = input->signals[i];
        if (feel(player, &signal, may_open)) {
            has_had_keys = true;
            continue;
        }
        input->signals[kept++] = signal;
        // What follows it in this frame is the menu's.
        may_open &= !(signal.is_press && signal.trigger == KEY(ESCAPE));
    }
    input->signal_count = kept;
    if (has_had_keys) drop_commands(input);
    if (gameplay->sharing.guest) {
        keep_guest_to_rights(player, input);
        warn_of_silence(player, seconds);
    }
    if (player->lounge.is_open) {
        app_navigator_wait(&card->navigator, &card->form, seconds);
        feel_in_lounge(player, NULL);
    }
    app_chat_follow(&player->chat,
                    app_sharing_is_on(gameplay->sharing) ? app_sharing_room(gameplay->sharing)
                                                         : NULL,
                    &gameplay->brush, seconds);
    if (player->lounge.is_open) player->explorer.notice_seconds = 0;
    const UiForm *form = app_player_company_form(player);
    player->explorer.is_overlay_stale |=
        player->chat.is_stale || (form ? form->is_stale : has_had_keys);
}
