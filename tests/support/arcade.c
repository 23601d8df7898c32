#include "tests/support/arcade.h"

#include <stdlib.h>

void test_write_arcade(const char *more) {
    char text[4096];
    (void)snprintf(
        text, sizeof text, "%s%s\n",
        "Rule Walk = For Player Sequence("
        "  Action Self.Turn(Player.Input.Axis(\"Mouse X\"), Player.Input.Axis(\"Mouse Y\"))"
        "  Action Self.MoveX(5 * Player.Input.Axis(\"Horizontal\"))"
        "  Action Self.MoveZ(5 * Player.Input.Axis(\"Vertical\"))"
        "  Condition(Player.Input.Button(\"Jump\") && Self.Character.IsGrounded())"
        "  Action Self.MoveY(8))\n"
        "Voxel Grass = \"#5A4\" Voxel Dust = \"#999\"\n"
        "Landscape Plain = Box((0, 1, -5) (0, 1, -5) NPC(Post)\n"
        "  Heightmap(Plane 0 Voxel(Grass) AirVoxel))\n"
        "Landscape Grey = Heightmap(Plane 0 Voxel(Dust) AirVoxel)\n"
        "Level Field = (Landscape = Plain PlayerSpawnPoint = (0.5, 1, 0.5))\n"
        "Level Moon = (Landscape = Grey PlayerSpawnPoint = (0.5, 1, 0.5)\n"
        "  Attr = (\"SunAzimuth\" = 10 \"SunElevation\" = 20))\n"
        "BehaviorTree Stand = Decorator(InfiniteLoop()) Action Wait(9)\n"
        "NPC Post = (Appearance = (\"Fill\" = true \"Color\" = \"#F00\" \"Scale\" = 2)\n"
        "  Attr = (\"Mood\" = \"calm\") BehaviorTree = Stand)\n"
        "Item Stick = (Appearance = (\"Fill\" = true \"Color\" = \"#00F\" \"Scale\" = 0.2))\n"
        "Player = (Appearance = (\"Height\" = 4 \"Scale\" = 0.5) Inventory = (\"Stick\" = Stick)\n"
        "  Attr = (\"Shots\" = 0 \"Held\" = 0 \"Hand\" = \"Stick\"))\n"
        "BehaviorTree After(button) = Condition(Player.Input.ButtonDown(button))\n"
        "Rule Shoot = For Player Sequence(Link After(\"Fire\") Action Self.AddAttr(\"Shots\", 1))\n"
        "Rule Hold = For Player Sequence(Condition(Player.Input.Button(\"Fire\"))\n"
        "  Action Self.AddAttr(\"Held\", 1))\n"
        "Rule Show = For Player Action Player.Hud.Bar(\"Charge\", 1, 1, \"#F0F\")\n"
        "Rule Ends = For Player Selector(\n"
        "  Sequence(Link After(\"Win\") Action Level.End(\"won\"))\n"
        "  Sequence(Link After(\"Lose\") Action Level.End(\"lost\"))\n"
        "  Sequence(Link After(\"Tie\") Action Level.End(\"tie\"))\n"
        "  Sequence(Link After(\"Moon\") Action Level.Load(\"Moon\")))\n",
        more);
    test_write_text(TEST_GAME, text);
}

int test_arcade_start(void **state) {
    TestArcade *arcade = calloc(1, sizeof *arcade);
    *state = arcade;
    if (!arcade || test_enter_folder(&arcade->folder) != 0) return -1;
    ui_typeface_init(&arcade->typeface);
    test_write_arcade("");
    return 0;
}

int test_arcade_end(void **state) {
    TestArcade *arcade = *state;
    app_gameplay_free(&arcade->gameplay);
    engine_scene_close(arcade->scene);
    ui_typeface_free(&arcade->typeface);
    int status = test_leave_folder(&arcade->folder);
    free(arcade);
    return status;
}

void test_arcade_close(TestArcade *arcade) {
    CoreError error;
    if (!arcade->scene) return;
    assert_true(app_gameplay_finish(&arcade->gameplay, &error));
    assert_true(engine_scene_save(arcade->scene, &error));
    app_gameplay_free(&arcade->gameplay);
    engine_scene_close(arcade->scene);
    arcade->scene = NULL;
}

TestArcade *test_arcade_open(void **state, EngineGameOptions options) {
    TestArcade *arcade = *state;
    test_arcade_close(arcade);
    EngineSceneOptions scene = engine_scene_default_options();
    scene.name = TEST_GAME;
    scene.world = "my.world";
    scene.use = ENGINE_PLAY;
    arcade->scene = engine_scene_open(&scene, &(CoreError){0});
    assert_non_null(arcade->scene);
    arcade->devices = (AppDevices){.mode = APP_MODE_PLAYING, .has_mouse = true};
    arcade->gameplay =
        (AppGameplay){.options = {.session = options, .keys_path = "keys.txt", .tick_limit = -1},
                      .brush = ui_brush(&(UiSurface){.width = 1280, .height = 720, .density = 1},
                                        &arcade->typeface)};
    CoreError error;
    if (!app_gameplay_start(&arcade->gameplay, arcade->scene, &error))
        fail_msg("%s", error.message);
    return arcade;
}

void test_arcade_reload(TestArcade *arcade, const char *more) {
    EngineReloadFailure failure;
    if (more) test_write_arcade(more);
    app_gameplay_tick_edits(&arcade->gameplay);
    EngineScene *next = engine_scene_reload(arcade->scene, &failure);
    assert_non_null(next);
    app_gameplay_follow(&arcade->gameplay, next);
    engine_scene_close(arcade->scene);
    arcade->scene = next;
}

void test_arcade_send(TestArcade *arcade, SDL_Event event) {
    app_devices_handle(&arcade->devices, &event);
}

void test_arcade_key(TestArcade *arcade, SDL_Scancode key, bool is_down) {
    test_arcade_send(arcade, (SDL_Event){.key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP,
                                                 .keysym.scancode = key}});
}

void test_arcade_type(TestArcade *arcade, const SDL_Scancode *keys) {
    for (; *keys; keys++) {
        test_arcade_key(arcade, *keys, true);
        test_arcade_key(arcade, *keys, false);
    }
    test_arcade_frame(arcade, 0);
}

void test_arcade_frame(TestArcade *arcade, double seconds) {
    AppInput input = app_devices_take(&arcade->devices);
    arcade->news = app_gameplay_step(&arcade->gameplay, &input, seconds, false);
    bool is_free =
        app_gameplay_form(&arcade->gameplay) || app_gameplay_is_pointing(&arcade->gameplay);
    AppMode mode = is_free ? APP_MODE_MENU : APP_MODE_PLAYING;
    test_arcade_send(arcade, (SDL_Event){.user = {.type = APP_MODE_EVENT, .code = (Sint32)mode}});
}

void test_arcade_ticks(TestArcade *arcade, int count) {
    for (int i = 0; i < count; i++) test_arcade_frame(arcade, GAME_TICK_SECONDS);
}

void test_arcade_click(TestArcade *arcade, UiArea area) {
    double density = arcade->gameplay.brush.surface.density;
    UiPoint at = ui_area_middle(area);
    for (Uint32 type = SDL_MOUSEBUTTONDOWN; type <= SDL_MOUSEBUTTONUP; type++)
        test_arcade_send(arcade, (SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT,
                                                        .x = (int)(at.x / density),
                                                        .y = (int)(at.y / density)}});
    test_arcade_frame(arcade, 0);
}

Game *test_arcade_game(const TestArcade *arcade) {
    assert_non_null(arcade->gameplay.session);
    return engine_game(arcade->gameplay.session);
}

GameObjectInfo test_arcade_player(const TestArcade *arcade) {
    const Game *game = test_arcade_game(arcade);
    GameObjectInfo info;
    assert_true(game_object_info(game, game_player(game, 0), &info));
    return info;
}

double test_arcade_attribute(const TestArcade *arcade, const char *name) {
    const Game *game = test_arcade_game(arcade);
    char text[2048], label[64];
    game_describe(game, game_player(game, 0), text, sizeof text);
    (void)snprintf(label, sizeof label, " %s = ", name);
    assert_contains(text, label);
    const char *found = strstr(text, label);
    return found ? strtod(found + strlen(label), NULL) : NAN;
}

uint64_t test_arcade_hash(const TestArcade *arcade) {
    uint64_t hash = 0;
    assert_true(game_state_hash(test_arcade_game(arcade), &hash, &(CoreError){0}));
    return hash;
}
