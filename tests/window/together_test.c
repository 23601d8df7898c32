// A host and a guest as their windows drive them, with no display, on 127.0.0.1.
#include "app/window/together/chat.h"
#include "app/window/together/doorway.h"
#include "app/window/together/lounge.h"
#include "app/window/together/lounge_pages.h"
#include "game/inspect.h"
#include "tests/support/arcade.h"
#include "tests/support/lan.h"

#include <stdlib.h>

#define KEY(name) SDL_SCANCODE_##name
enum { MOST_FRAMES = 1000 };

typedef struct {
    TestArcade *host;
    AppLounge lounge;
    AppChat host_chat, guest_chat;
    AppDoorway doorway;
    TestArcade guest; // Only its gameplay and its devices.
    bool is_host_suspended;
} Pair;

static AppSignal press(int trigger) { return (AppSignal){trigger, 1, true, .is_press = true}; }
static const UiBrush *brush_of(const Pair *pair) { return &pair->host->gameplay.brush; }
static NetServer *server_of(const Pair *pair) { return pair->host->gameplay.sharing.server; }

static void leave_scene(void *context) {
    Pair *pair = context;
    app_gameplay_free(&pair->guest.gameplay);
}

static void step_guest(Pair *pair) {
    AppDoorway *doorway = &pair->doorway;
    AppGameplay *gameplay = &pair->guest.gameplay;
    if (gameplay->session && app_doorway_poll(doorway) == NET_GUEST_PLAYING) {
        test_arcade_ticks(&pair->guest, 1);
        app_chat_follow(&pair->guest_chat, net_guest_room(doorway->guest), brush_of(pair),
                        GAME_TICK_SECONDS);
        return;
    }
    app_gameplay_free(gameplay);
    (void)app_doorway_step(doorway, brush_of(pair), &(AppInput){0}, GAME_TICK_SECONDS);
    if (!app_doorway_has_arrived(doorway)) return;
    doorway->reader = (AppSceneReader){.leave_scene = leave_scene, pair};
    *gameplay = (AppGameplay){.options = {.keys_path = "keys.txt", .tick_limit = -1},
                              .sharing.guest = doorway->guest,
                              .brush = *brush_of(pair)};
    assert_true(app_gameplay_start(gameplay, net_guest_scene(doorway->guest), &(CoreError){0}));
}

static void step(Pair *pair, int frames) {
    for (int i = 0; i < frames; i++) {
        if (pair->is_host_suspended)
            (void)app_gameplay_step(&pair->host->gameplay, &(AppInput){0}, GAME_TICK_SECONDS, true);
        else
            test_arcade_ticks(pair->host, 1);
        app_chat_follow(&pair->host_chat, server_of(pair) ? net_server_room(server_of(pair)) : NULL,
                        brush_of(pair), GAME_TICK_SECONDS);
        step_guest(pair);
    }
}

#define step_until(pair, condition)                                                                \
    for (int frames = 0; !(condition); step(pair, 1))                                              \
        if (++frames > MOST_FRAMES) fail_msg("never: %s", #condition)

static void use_lounge(Pair *pair, const char *name, const char *typed) {
    UiForm *form = &pair->lounge.sheet.form;
    const AppSignal enter = press(KEY(RETURN));
    AppLoungeNews news = {0};
    ui_form_stop_typing(form);
    app_lounge_feel(&pair->lounge, &pair->host->gameplay, NULL, &news);
    (void)test_form_area(form, name);
    ui_form_set_focus(form, name);
    app_lounge_feel(&pair->lounge, &pair->host->gameplay, &enter, &news);
    if (!typed) return;
    form->field = ui_field(typed, 0);
    app_lounge_feel(&pair->lounge, &pair->host->gameplay, &enter, &news);
}

static void press_join(Pair *pair) {
    ui_form_stop_typing(&pair->doorway.sheet.form);
    ui_form_set_focus(&pair->doorway.sheet.form, "Join");
    (void)app_doorway_step(&pair->doorway, brush_of(pair),
                           &(AppInput){.signals = {press(KEY(RETURN))}, .signal_count = 1}, 0);
}

static void join(Pair *pair) {
    press_join(pair);
    step_until(pair, pair->guest.gameplay.session);
    step(pair, 20);
}

static void await_complaint(Pair *pair, const char *text) {
    step_until(pair, !pair->doorway.guest);
    assert_string_equal(pair->doorway.complaint.text, text);
    assert_true(test_form_shows(&pair->doorway.sheet.form, text));
    assert_true(test_form_shows(&pair->doorway.sheet.form, "Try again"));
}

static Pair *open_alone(void **state) {
    TestArcade *host = *state;
    Pair *pair = calloc(1, sizeof *pair);
    assert_non_null(pair);
    assert_false(setenv("XDG_DATA_HOME", test_path(host->folder, "data").text, 1) ||
                 setenv("XDG_CONFIG_HOME", test_path(host->folder, "config").text, 1) ||
                 setenv("XDG_CACHE_HOME", test_path(host->folder, "cache").text, 1));
    pair->host = test_arcade_open(state, (EngineGameOptions){0});
    pair->lounge.hosting.address = TEST_LOOPBACK;
    app_lounge_open(&pair->lounge, &host->gameplay, false);
    pair->doorway = (AppDoorway){.options.scene = engine_scene_default_options(), .name = {"Bob"}};
    app_doorway_open(&pair->doorway, brush_of(pair), false);
    return pair;
}

static void invite(Pair *pair) {
    use_lounge(pair, APP_YOUR_NAME, " Ann ");
    use_lounge(pair, APP_OPEN_GAME, NULL);
    assert_true(test_form_shows(&pair->lounge.sheet.form, net_server_invite(server_of(pair))));
    app_doorway_paste(&pair->doorway, net_server_invite(server_of(pair)));
}

static Pair *open_pair(void **state) {
    Pair *pair = open_alone(state);
    invite(pair);
    join(pair);
    return pair;
}

static void close_pair(Pair *pair) {
    app_sharing_stop_serving(&pair->host->gameplay.sharing);
    app_gameplay_free(&pair->guest.gameplay);
    app_doorway_free(&pair->doorway);
    app_lounge_free(&pair->lounge);
    app_chat_free(&pair->host_chat);
    app_chat_free(&pair->guest_chat);
    free(pair);
}

static double served(const Pair *pair, const char *attribute) {
    return test_lan_number(pair->host->gameplay.session, 1, attribute);
}

static void a_guest_moves_at_once_and_nothing_of_the_hosts_pauses_it(void **state) {
    Pair *pair = open_pair(state);
    const double z = test_arcade_player(&pair->guest).position.z;
    test_arcade_key(&pair->guest, KEY(S), true);
    test_arcade_ticks(&pair->guest, 1);
    assert_true(test_arcade_player(&pair->guest).position.z > z);
    test_arcade_key(&pair->guest, KEY(S), false);

    test_type(pair->host, KEY(ESCAPE));
    assert_true(test_form_shows(&pair->host->gameplay.menu.form, "The game goes on"));
    for (int shots = 1; shots <= 2; shots++) {
        test_type(&pair->guest, KEY(F));
        step_until(pair, served(pair, "Shots") == shots);
        pair->is_host_suspended = true;
    }
    EngineNameTag tags[APP_MOST_NAME_TAGS];
    const Game *seen = test_arcade_game(&pair->guest);
    assert_int_equal(app_sharing_name_tags(pair->guest.gameplay.sharing, seen, tags), 1);
    assert_string_equal(tags[0].text, "Ann");
    assert_int_equal(tags[0].object, game_player(test_arcade_game(pair->host), 0).number);

    use_lounge(pair, APP_CLOSE_GAME, NULL);
    await_complaint(pair, "The server has stopped.");
    const int64_t ticks = engine_game_ticks(pair->host->gameplay.session);
    step(pair, 5);
    assert_int_equal(engine_game_ticks(pair->host->gameplay.session), ticks);
    close_pair(pair);
}

static void a_guest_follows_an_outcome_a_restart_and_a_reload(void **state) {
    Pair *pair = open_pair(state);
    const AppMenu *hosts = &pair->host->gameplay.menu, *guests = &pair->guest.gameplay.menu;
    test_type(&pair->guest, KEY(R), KEY(ESCAPE));
    test_type(pair->host, KEY(R));
    step_until(pair, hosts->page == APP_PAGE_OUTCOME && guests->page == APP_PAGE_OUTCOME);
    assert_true(test_form_shows(&guests->form, "You won"));
    assert_false(test_form_shows(&guests->form, "Play again"));
    assert_true(test_room_has_line(net_server_room(server_of(pair)), "* The game is over: won"));
    test_type(pair->host, KEY(RETURN));
    step_until(pair, guests->page == APP_PAGE_NONE);
    test_type(&pair->guest, KEY(F));
    step_until(pair, served(pair, "Shots") == 1);

    test_arcade_reload(pair->host, "Voxel Novel = \"#123\"");
    step_until(pair, !pair->guest.gameplay.session);
    step_until(pair, pair->guest.gameplay.session);
    assert_non_null(
        gdl_game_find(engine_scene_game(pair->guest.gameplay.scene), GDL_KIND_VOXEL, "Novel"));
    assert_true(test_arcade_attribute(&pair->guest, "Shots") == 1);
    close_pair(pair);
}

static void say(Pair *pair, bool is_host, const char *text) {
    AppChat *chat = is_host ? &pair->host_chat : &pair->guest_chat;
    const AppSharing sharing = (is_host ? pair->host : &pair->guest)->gameplay.sharing;
    app_chat_open(chat, brush_of(pair), text, false);
    for (const int *key = (const int[]){KEY(TAB), APP_BUTTON_LEFT, KEY(RETURN), 0}; *key; key++) {
        const AppSignal signal = press(*key);
        assert_true(chat->is_open);
        app_chat_feel(chat, sharing, &signal);
    }
    assert_false(chat->is_open);
}

static bool last_is(const AppChat *chat, const char *text) {
    return strcmp(app_chat_line(chat, 0)->words.text, text) == 0;
}

static int count_drawn(Pair *pair, AppChat *chat) {
    enum { WIDTH = 320, HEIGHT = 180 };
    static uint32_t pixels[WIDTH * HEIGHT];
    memset(pixels, 0, sizeof pixels);
    const UiBrush brush =
        ui_brush(&(UiSurface){pixels, WIDTH, HEIGHT, WIDTH, 1}, &pair->host->typeface);
    const UiArea notice = {40, 130, 240, 50};
    app_chat_draw(chat, &brush, chat->is_open ? (UiArea){0} : notice);
    int count = 0;
    for (size_t i = 0; i < CORE_COUNT(pixels); i++) count += pixels[i] != 0;
    for (size_t i = (size_t)notice.top * WIDTH; i < CORE_COUNT(pixels) && !chat->is_open; i++)
        assert_int_equal(pixels[i], 0);
    return count;
}

static void chat_stays_text_and_only_the_host_commands(void **state) {
    Pair *pair = open_pair(state);
    assert_true(last_is(&pair->host_chat, "* Bob joined"));
    say(pair, false, " %s%n \x1b[2J<Ann> hi ");
    step_until(pair, last_is(&pair->host_chat, "<Bob> %s%n [2J<Ann> hi"));
    say(pair, false, "/kick Ann");
    assert_true(last_is(&pair->guest_chat, "Only the host can give commands."));
    say(pair, true, "/kcik Bob");
    assert_contains(app_chat_line(&pair->host_chat, 0)->words.text, "'kick'");
    assert_true(count_drawn(pair, &pair->host_chat) > 100);
    app_chat_follow(&pair->host_chat, NULL, brush_of(pair), APP_CHAT_SECONDS);
    assert_int_equal(count_drawn(pair, &pair->host_chat), 0);
    say(pair, true, "/kick Bob");
    await_complaint(pair, "The host has kicked you out.");
    assert_true(last_is(&pair->host_chat, "* Bob was kicked out"));
    close_pair(pair);
}

static void the_host_rules_from_the_card(void **state) {
    Pair *pair = open_pair(state);
    const CoreCell cell = test_brick_cell(0, 0);
    char line[64];
    (void)snprintf(line, sizeof line, "box %d %d %d %d %d %d Dust", cell.x, cell.y, cell.z, cell.x,
                   cell.y, cell.z);
    const CoreChanges *changes = engine_scene_source(pair->host->scene).changes;
    const uint64_t before = changes->count;
    app_gameplay_record_edit(&pair->guest.gameplay, line);
    step(pair, 30);
    assert_int_equal(changes->count, before);
    use_lounge(pair, "!e1", NULL);
    step_until(pair, engine_replica_may_edit(net_guest_replica(pair->doorway.guest)));
    app_gameplay_record_edit(&pair->guest.gameplay, line);
    step_until(pair, changes->count > before);

    assert_true(
        test_form_shows(&pair->lounge.sheet.form,
                        "Only this machine can join. For friends elsewhere, leave out --bind."));
    use_lounge(pair, "!k1", NULL);
    await_complaint(pair, "The host has kicked you out.");
    join(pair);
    use_lounge(pair, "!b1", NULL);
    await_complaint(pair, "The host has banned you.");
    press_join(pair);
    await_complaint(pair, "The host has banned you.");
    use_lounge(pair, "!b1", NULL);
    use_lounge(pair, APP_NEW_INVITE, NULL);
    press_join(pair);
    await_complaint(pair, "The invite's code is wrong; ask the host for the invite again.");
    app_doorway_paste(&pair->doorway, net_server_invite(server_of(pair)));
    join(pair);
    close_pair(pair);
}

static void the_cards_say_what_is_wrong_and_remember_the_name(void **state) {
    Pair *pair = open_alone(state);
    const UiForm *offer = &pair->lounge.sheet.form;
    use_lounge(pair, APP_OPEN_GAME, NULL);
    assert_true(test_form_shows(offer, "Type your name first."));
    use_lounge(pair, APP_YOUR_NAME, "Ann");
    use_lounge(pair, APP_PORT, "70000");
    use_lounge(pair, APP_OPEN_GAME, NULL);
    assert_true(test_form_shows(offer, "The port is a number from 0 to 65535."));
    assert_null(server_of(pair));
    assert_string_equal(app_recall_name().text, "");
    press_join(pair);
    assert_string_equal(pair->doorway.complaint.text, "Ask the host for an invite first.");
    app_doorway_paste(&pair->doorway, "\n nonsense\nmore");
    assert_string_equal(pair->doorway.invite.text, "nonsense");
    press_join(pair);
    assert_contains(pair->doorway.complaint.text, "invite");

    use_lounge(pair, APP_PORT, "0");
    invite(pair);
    assert_string_equal(app_recall_name().text, "Ann");
    pair->doorway.name = app_typed("ann");
    press_join(pair);
    step_until(pair, !pair->doorway.guest);
    assert_contains(pair->doorway.complaint.text, "That name is taken");
    test_write_text("config/voxkiln/name.txt", "<\x1b>");
    assert_string_equal(app_recall_name().text, "");
    close_pair(pair);
}

static void options_that_contradict_each_other_are_refused(void **state) {
    (void)state;
    const char *invite = TEST_LOOPBACK ":1/00000000000000000000000000";
    assert_outcome(test_voxkiln("play", "--join", invite, "--host"), 2, "--host does not go with");
    assert_outcome(test_voxkiln("play", TEST_GAME, "--join", invite), 2, "takes no SCENE");
    assert_outcome(test_voxkiln("play", TEST_GAME, "--host", "--fly"), 2, "--fly does not go with");
    assert_outcome(test_voxkiln("play", "--join", "nonsense", "--name", "Bob"), 1, "invite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_arcade(a_guest_moves_at_once_and_nothing_of_the_hosts_pauses_it),
        test_in_arcade(a_guest_follows_an_outcome_a_restart_and_a_reload),
        test_in_arcade(chat_stays_text_and_only_the_host_commands),
        test_in_arcade(the_host_rules_from_the_card),
        test_in_arcade(the_cards_say_what_is_wrong_and_remember_the_name),
        test_in_arcade(options_that_contradict_each_other_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
