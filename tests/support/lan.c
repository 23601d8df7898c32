#include "tests/support/lan.h"

#include "core/os/clock.h"
#include "core/os/path.h"
#include "game/inspect.h"

#include <enet/enet.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WAITED_TICKS = 60 * GAME_TICKS_PER_SECOND };

void test_write_lan_game(const char *more) {
    char text[4096];
    (void)snprintf(text, sizeof text,
                   "Include \"voxels.gdl\"\n"
                   "Landscape Plain = Heightmap(Plane 0 Voxel(Grass) AirVoxel)\n"
                   "Level Field = (Landscape = Plain PlayerSpawnPoint = (0.5, 1, 0.5)\n"
                   "  Attr = (\"Chest\" = 0 \"Rows\" = 0))\n"
                   "Player = (Appearance = (\"Height\" = 4 \"Scale\" = 0.5)\n"
                   "  Attr = (\"Bricks\" = %d \"Laid\" = 0 \"Row\" = 0))\n"
                   "Rule Walk = For Player Action Self.MoveZ(5 * Player.Input.Axis(\"Vertical\"))\n"
                   "Rule Lay = For Player Sequence(\n"
                   "  Condition(Player.Input.Button(\"Lay\") && Self.Attr(\"Bricks\") > 0)\n"
                   "  Selector(Condition(Self.Attr(\"Row\") > 0) Sequence(\n"
                   "    Action Level.AddAttr(\"Rows\", 1) Action Self.SetAttr(\"Row\", "
                   "Level.Attr(\"Rows\"))))\n"
                   "  Let(n, Self.Attr(\"Laid\")) Sequence(\n"
                   "    Action Level.SetVoxel((n %% 32, -2 - Floor(n / 32), 2 * "
                   "Self.Attr(\"Row\")), \"Brick\")\n"
                   "    Action Self.AddAttr(\"Laid\", 1) Action Self.AddAttr(\"Bricks\", -1)))\n"
                   "Rule Give = For Player Sequence(\n"
                   "  Condition(Player.Input.Button(\"Give\") && Self.Attr(\"Bricks\") > 0)\n"
                   "  Action Self.AddAttr(\"Bricks\", -1) Action Level.AddAttr(\"Chest\", 1))\n"
                   "Rule Take = For Player Sequence(\n"
                   "  Condition(Player.Input.Button(\"Take\") && Level.Attr(\"Chest\") > 0)\n"
                   "  Action Self.AddAttr(\"Bricks\", 1) Action Level.AddAttr(\"Chest\", -1))\n"
                   "Rule Win = For Player Sequence(Condition(Player.Input.ButtonDown(\"Win\"))\n"
                   "  Action Level.End(\"won\"))\n%s\n",
                   TEST_BRICKS, more);
    assert_true(core_folder_create("game", CORE_FOLDER_SHARED));
    test_write_text(TEST_LAN_GAME, text);
    test_write_text("game/voxels.gdl", "Voxel Grass = \"#5A4\" Voxel Brick = \"#B43\"\n");
}

int test_count_bricks(const EngineScene *scene, int row) {
    const CoreSource source = engine_scene_source(scene);
    const CoreMaterialId brick = core_palette_find_named(engine_scene_palette(scene), "Brick");
    void *reader = source.type->open_reader(source.self);
    assert_non_null(reader);
    int count = 0;
    for (int i = 0; i < TEST_BRICKS; i++)
        count += source.type->cell(reader, test_brick_cell(row, i)) == brick;
    source.type->close_reader(reader);
    return count;
}

typedef struct {
    const char *name;
    double number;
} Search;

static bool find_number(void *context, const GameObjectInfo *info, GameAttributes attributes) {
    (void)info;
    Search *search = context;
    for (int i = 0; i < attributes.count; i++)
        if (strcmp(attributes.at[i].name->text, search->name) == 0)
            search->number = gdl_number(&attributes.at[i].value);
    return true;
}

double test_lan_number(EngineGameSession *session, int player, const char *attribute) {
    Game *game = engine_game(session);
    Search search = {attribute, NAN};
    CoreError error;
    if (player == GAME_NO_PLAYER)
        find_number(&search, NULL, game_level_attributes(game));
    else if (!game_visit_object(game, game_player(game, player).number, find_number, &search,
                                &error))
        fail_msg("%s", error.message);
    if (isnan(search.number)) fail_msg("there is no attribute %s", attribute);
    return search.number;
}

int test_lan_start(void **state) {
    TestLan *lan = calloc(1, sizeof *lan);
    *state = lan;
    if (!lan || test_enter_folder(&lan->folder) != 0) return -1;
    test_write_lan_game("");
    return 0;
}

int test_lan_end(void **state) {
    TestLan *lan = *state;
    for (int i = 0; i < TEST_MAX_CALLERS; i++) net_guest_close(lan->guests[i].net);
    test_lan_stop(lan);
    const int status = test_leave_folder(&lan->folder);
    free(lan);
    return status;
}

void test_lan_stop(TestLan *lan) {
    net_server_close(lan->server);
    engine_game_close(lan->session);
    engine_scene_close(lan->scene);
    lan->server = NULL;
    lan->session = NULL;
    lan->scene = NULL;
}

static EngineSceneOptions scene_options(const TestLan *lan) {
    EngineSceneOptions options = engine_scene_default_options();
    if (lan->memory) options.memory = lan->memory;
    return options;
}

TestLan *test_lan_serve(TestLan *lan, NetServerOptions options) {
    EngineSceneOptions scene = scene_options(lan);
    scene.name = TEST_LAN_GAME;
    scene.world = lan->is_unsaved ? NULL : TEST_LAN_WORLD;
    scene.use = lan->is_unsaved ? ENGINE_PLAY_UNSAVED : ENGINE_PLAY;
    options.address = TEST_LOOPBACK;
    if (!options.identity_file) options.identity_file = "host.key";
    const EngineGameOptions game = {.is_dedicated = !options.host_name};
    CoreError error;
    test_lan_stop(lan);
    lan->scene = engine_scene_read(&scene, &error);
    if (lan->scene) lan->session = engine_game_open(lan->scene, &game, &error);
    if (lan->session) lan->server = net_server_open(lan->scene, lan->session, &options, &error);
    if (!lan->server) fail_msg("%s", error.message);
    return lan;
}

void test_lan_step(TestLan *lan, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        CoreError error;
        lan->now += GAME_TICK_SECONDS;
        enet_time_set(enet_time_get() + 1000 / GAME_TICKS_PER_SECOND);
        if (lan->server) net_server_poll(lan->server, lan->now);
        if (lan->server && !net_server_tick(lan->server, &error)) fail_msg("%s", error.message);
        for (TestCaller *guest = lan->guests; guest < lan->guests + TEST_MAX_CALLERS; guest++) {
            if (!guest->net || guest->is_frozen) continue;
            guest->state = net_guest_poll(guest->net, lan->now, &guest->error);
            (guest->is_watching ? net_guest_watch : net_guest_tick)(guest->net);
        }
    }
}

void test_lan_wait(TestLan *lan, int tick, const char *condition) {
    if (tick > MOST_WAITED_TICKS) fail_msg("never came true: %s", condition);
    // A busy system may be late to deliver a datagram, even on this machine.
    if (tick % 16 == 15) core_clock_sleep(0.001);
    test_lan_step(lan, 1);
}

TestCaller *test_lan_call(TestLan *lan, const char *invite, const char *user, const char *name) {
    char key[64], cache[64];
    (void)snprintf(key, sizeof key, "%s.key", user);
    (void)snprintf(cache, sizeof cache, "%s.cache", user);
    TestCaller *guest = lan->guests;
    while (guest->net) assert_true(++guest < lan->guests + TEST_MAX_CALLERS);
    const NetGuestOptions options = {invite ? invite : net_server_invite(lan->server), name, key,
                                     cache, .scene = scene_options(lan)};
    *guest = (TestCaller){0};
    guest->net = net_guest_open(&options, &guest->error);
    if (!guest->net) fail_msg("%s", guest->error.message);
    return guest;
}

TestCaller *test_lan_join(TestLan *lan, const char *user, const char *name) {
    TestCaller *guest = test_lan_call(lan, NULL, user, name);
    test_lan_until(lan, guest->state >= NET_GUEST_PLAYING);
    if (guest->state != NET_GUEST_PLAYING) fail_msg("%s", guest->error.message);
    return guest;
}

void test_lan_expect_gone(TestLan *lan, TestCaller *guest, const char *reason) {
    guest->is_frozen = false;
    test_lan_until(lan, guest->state == NET_GUEST_GONE);
    assert_contains(guest->error.message, reason);
    net_guest_close(guest->net);
    *guest = (TestCaller){0};
}

void test_lan_leave(TestLan *lan, TestCaller *guest) {
    net_guest_leave(guest->net);
    test_lan_expect_gone(lan, guest, "you have left");
    test_lan_step(lan, 1);
}

static bool is_settled(const TestLan *lan) {
    for (const TestCaller *guest = lan->guests; guest < lan->guests + TEST_MAX_CALLERS; guest++)
        if (guest->net && !guest->is_frozen && !net_guest_is_settled(guest->net)) return false;
    return true;
}

void test_lan_settle(TestLan *lan) {
    for (int pass = 0; pass < 2; pass++) { // In the second, each hears of what the others did.
        for (int i = 0; i < TEST_MAX_CALLERS; i++) lan->guests[i].is_watching = true;
        test_lan_step(lan, GAME_TICKS_PER_SECOND / 4);
        test_lan_until(lan, is_settled(lan));
    }
    for (int i = 0; i < TEST_MAX_CALLERS; i++) lan->guests[i].is_watching = false;
}

bool test_room_has_line(const NetRoom *room, const char *text) {
    for (int64_t i = net_room_first_line(room); i < room->line_count; i++) {
        const NetLineText line = net_line_text(net_room_line(room, i));
        if (strcmp(line.text, text) == 0) return true;
    }
    return false;
}

EngineGameSession *test_caller_session(const TestCaller *guest) {
    return engine_replica_session(net_guest_replica(guest->net));
}

void test_caller_send(const TestCaller *guest, GameInputKind kind, const char *text, double value) {
    CoreError error;
    const GameInputEvent event = {.kind = kind, .text = text, .value = value};
    if (!engine_game_send(test_caller_session(guest), &event, &error))
        fail_msg("%s", error.message);
}

void test_caller_hold(TestLan *lan, const TestCaller *guest, const char *button, int ticks) {
    test_caller_send(guest, GAME_INPUT_PRESS, button, 0);
    test_lan_step(lan, ticks);
    test_caller_send(guest, GAME_INPUT_RELEASE, button, 0);
    test_lan_step(lan, 1);
    test_lan_settle(lan);
}
