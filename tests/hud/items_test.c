// What scripts put on a HUD, as the plain data that is drawn, saved and sent.
#include "game/view/guest_hud.h"
#include "game/view/pointer.h"
#include "tests/support/playing.h"
#include "tests/support/warnings.h"

#define WALKER TEST_FLAT TEST_PLAYER("'Slots' = 5 'Hand' = 1")
#define SHEEP                                                                                      \
    " NPC Sheep = (Appearance = ('Fill' = true) Attr = ('Static' = true))"                         \
    " Item Pick = (Appearance = ('Fill' = true) Attr = ('Durability' = 40 'StackSize' = 1)) "
#define BEGIN " Handler Begin = On('Entered') With('Slots') "
#define EVERYTHING                                                                                 \
    WALKER SHEEP BEGIN                                                                             \
        "Let(sheep, Action Level.Spawn('Sheep', (3, 0.5, -4))) Sequence("                          \
        " Action Self.Store('Brick', 7) Action Self.Store('Pick', 1, Map('Wear', 10))"             \
        " Action Self.Hud.Text('T', 'Très bien') Action Self.Hud.Bar('B', 1, 4)"                  \
        " Action Self.Hud.Icon('I', 'Brick', 3) Action Self.Hud.Hotbar() Action "                  \
        "Self.Hud.Minimap(20)"                                                                     \
        " Action Self.Hud.AimOutline(5) Action Self.Hud.Outline('O', (-0.001, 2.999, 0))"          \
        " Action Self.Hud.Label('L', sheep, 'Dolly') Action Self.Hud.BarOver('L', sheep, 3, 4)"    \
        " Action Self.Hud.Marker('Home', (1e6, 2, -7.5))"                                          \
        " Action Self.Hud.Style('B', Map('Anchor', 'Top', 'X', -12.5, 'Image', 'Pick', 'Text', "   \
        "'Food', 'Background', '#1238'))"                                                          \
        " Action Self.Camera.Follow(sheep, (0, 5, 5)) Action Self.Camera.LookAt(sheep)"            \
        " Action Self.Camera.Lens(40) Action Self.Pointer.Show())"

static GameHud hud; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static const GameHudItem *shown(const TestPlay *play, GameHudKind kind) {
    game_hud(play->game, 0, &hud);
    for (int i = 0; i < hud.count; i++)
        if (hud.items[i].kind == kind) return &hud.items[i];
    return NULL;
}

static int count_shown(const TestPlay *play) {
    game_hud(play->game, 0, &hud);
    return hud.count;
}

static void check_everything(const TestPlay *play) {
    assert_int_equal(count_shown(play), 10);
    assert_string_equal(shown(play, GAME_HUD_TEXT)->text, "Très bien");
    const GameHudItem *bar = shown(play, GAME_HUD_BAR);
    assert_string_equal(bar->text, "Food");
    assert_string_equal(bar->icon, "Pick");
    assert_close(game_style_or(&hud.styles[bar->style], GAME_STYLE_X, 0), -12.5, 0);
    assert_close(game_style_or(&hud.styles[bar->style], GAME_STYLE_BACKGROUND, 0), 0x88112233, 0);
    assert_string_equal(shown(play, GAME_HUD_ICON)->text, "3");
    assert_close(shown(play, GAME_HUD_HOTBAR)->size, 5, 0);
    assert_string_equal(shown(play, GAME_HUD_HOTBAR)->text, "Pick");
    assert_int_equal(hud.slot_in_hand, 1);
    assert_string_equal(hud.slots[0].kind, "Brick");
    assert_int_equal(hud.slots[0].count, 7);
    assert_close(hud.slots[1].condition, 0.75, 0.005);
    assert_null(hud.slots[2].kind);
    assert_close(shown(play, GAME_HUD_MINIMAP)->size, 20, 0);
    assert_close(floor(shown(play, GAME_HUD_OUTLINE)->position.x), -1, 0);
    assert_close(floor(shown(play, GAME_HUD_OUTLINE)->position.y), 2, 0);
    assert_int_equal(shown(play, GAME_HUD_LABEL)->object, 2);
    assert_close(shown(play, GAME_HUD_BAR_OVER)->fraction, 0.75, 0.005);
    assert_string_equal(shown(play, GAME_HUD_MARKER)->text, "Home");
    assert_close(shown(play, GAME_HUD_MARKER)->position.z, -7.5, 0);
    assert_true(game_shows_pointer(play->game, 0));
    const CoreCamera camera = game_camera(play->game, 0, 1, 70);
    assert_close(camera.fov, 40, 0);
    assert_close(camera.position.z, 1, 1e-9);
    assert_close(camera.forward.y, -sqrt(0.5), 1e-6);
}

static void all_of_it_is_resolved_and_saved(void **state) {
    (void)state;
    TestPlay *play = test_play(EVERYTHING);
    test_play_ticks(play, 2);
    const uint64_t hash = test_play_hash(play);
    check_everything(play);
    assert_int_equal(test_play_hash(play), hash);
    test_play_reload(play, EVERYTHING);
    check_everything(play);
    assert_int_equal(test_play_hash(play), hash);
    test_play_close(play);
}

static void a_guest_shows_what_was_sent_and_refuses_what_is_malformed(void **state) {
    (void)state;
    TestPlay *server = test_play(EVERYTHING), *guest = test_play(WALKER SHEEP);
    CoreBytes bytes, later;
    CoreError error;
    test_play_ticks(server, 2);
    assert_true(game_write_hud(server->game, 0, &bytes, &error));
    test_play_ticks(server, 50);
    assert_true(game_write_hud(server->game, 0, &later, &error));
    assert_int_equal(bytes.size, later.size);
    assert_memory_equal(bytes.bytes, later.bytes, bytes.size);
    assert_true(game_adopt_hud(guest->game, 0, bytes.bytes, bytes.size, &error));
    for (size_t size = 0; size < bytes.size; size++)
        assert_false(game_adopt_hud(guest->game, 0, bytes.bytes, size, &error));
    check_everything(guest);
    core_bytes_free(&bytes);
    core_bytes_free(&later);
    test_play_close(server);
    test_play_close(guest);
}

static void each_object_has_its_own_until_it_goes(void **state) {
    (void)state;
    TestPlay *play =
        test_play(WALKER SHEEP BEGIN
                  "ForEach(i, Range(3)) Action Level.Spawn('Sheep', (2 * i, 0.5, -4))"
                  " Rule Name = For Player Sequence(Condition(Self.Input.ButtonDown('N'))"
                  "  ForEach(s, Self.Nearby('Sheep', 20)) Action Self.Hud.Label('L', s, 1))"
                  " Rule Kill = For Player Sequence(Condition(Self.Input.ButtonDown('K'))"
                  "  Action Self.Nearest('Sheep', 20).Remove())"
                  " Rule One = For Player Sequence(Condition(Self.Input.ButtonDown('O'))"
                  "  Action Self.Hud.Hide('L', Self.Nearest('Sheep', 20)))"
                  " Rule All = For Player Sequence(Condition(Self.Input.ButtonDown('A'))"
                  "  Action Self.Hud.Hide('L'))");
    const struct {
        const char *button;
        int count;
    } steps[] = {{"N", 3}, {"N", 3}, {"K", 2}, {"O", 1}, {"N", 2}, {"A", 0}};
    for (size_t i = 0; i < CORE_COUNT(steps); i++) {
        test_play_tap(play, steps[i].button);
        assert_int_equal(count_shown(play), steps[i].count);
    }
    test_play_close(play);
}

static void what_is_timed_fades_unless_it_is_shown_again(void **state) {
    (void)state;
    TestPlay *play = test_play(
        WALKER BEGIN "Sequence(Action Self.Hud.Text('T', 'Once') Action Self.Hud.Style('T', "
                     "Map('Seconds', 1)) Action Self.Hud.Style('M', Map('Seconds', 0.01)))"
                     " Rule R = For Player Action Self.Hud.Marker('M', (0, 0, 0))");
    test_play_ticks(play, 30);
    assert_close(shown(play, GAME_HUD_TEXT)->fade, 0, 0);
    test_play_ticks(play, 17);
    assert_close(shown(play, GAME_HUD_TEXT)->fade, 0.5, 0.05);
    test_play_ticks(play, 16);
    assert_null(shown(play, GAME_HUD_TEXT));
    assert_close(shown(play, GAME_HUD_MARKER)->fade, 0, 0);
    test_play_close(play);
}

static void marks_keep_to_their_level_and_their_player(void **state) {
    (void)state;
    TestPlay *play =
        test_play(WALKER "Level Other = (Landscape = Plain)"
                         " Rule Mark = For Player Sequence(Condition(Self.Input.ButtonDown('M'))"
                         "  Action Self.Hud.Marker('M', (0, 0, 0)) Action Self.Pointer.Show())"
                         " Rule Go = For Player Sequence(Condition(Self.Input.ButtonDown('G'))"
                         "  Action Level.Load(If(Level.Name() == 'Flat', 'Other', 'Flat')))");
    test_play_tap(play, "M");
    test_play_tap(play, "G");
    assert_int_equal(count_shown(play), 0);
    test_play_tap(play, "G");
    assert_int_equal(count_shown(play), 1);
    assert_true(game_add_player(play->game, 1, &(CoreError){0}));
    game_hud(play->game, 1, &hud);
    assert_int_equal(hud.count, 0);
    assert_false(game_shows_pointer(play->game, 1));
    test_play_close(play);
}

static void texts_outlast_the_collection_of_garbage(void **state) {
    (void)state;
    TestPlay *play =
        test_play(WALKER BEGIN "Sequence(Action Self.Hud.Label('L' + 1, (0, 0, 0), 'Text ' + 2)"
                               " Action Self.Hud.Style('L' + 1, Map('Text', 'Style ' + 3)))"
                               " Rule Litter = For Level ForEach(i, Range(4000))"
                               "  Action Self.SetAttr('A', 'Litter ' + i + ' of ' + Level.Time())");
    test_play_ticks(play, 60);
    const GameHudItem *label = shown(play, GAME_HUD_LABEL);
    assert_string_equal(label->name, "L1");
    assert_string_equal(label->text, "Text 2");
    assert_string_equal(hud.styles[label->style].text, "Style 3");
    test_play_close(play);
}

static void count_warning(void *context, VxkMessageKind kind, const char *text) {
    TestWarnings *warnings = context;
    assert_int_not_equal(kind, VXK_LOG);
    if (warnings->count++ == 0) (void)snprintf(warnings->first, sizeof warnings->first, "%s", text);
}

// NULL for none.
static void check_warning(const char *tree, const char *part) {
    char text[2048];
    (void)snprintf(text, sizeof text, "%s\n%s %s", WALKER, BEGIN, tree);
    test_write_game("game.gdl", text);
    TestWarnings warnings = {0};
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "game.gdl";
    options.use = ENGINE_PLAY_UNSAVED;
    options.host = (CoreHost){count_warning, .context = &warnings};
    CoreError error;
    EngineScene *scene = engine_scene_open(&options, &error);
    if (!scene) fail_msg("%s", error.message);
    EngineGameSession *session = engine_game_open(scene, &(EngineGameOptions){0}, &error);
    assert_true(session && engine_game_tick(session, &error));
    assert_int_equal(warnings.count, part != NULL);
    if (part && !(strstr(warnings.first, part) && strstr(warnings.first, "game.gdl:2:")))
        fail_msg("%s", warnings.first);
    engine_game_close(session);
    engine_scene_close(scene);
}

static void each_limit_and_each_slip_in_a_style_warns(void **state) {
    (void)state;
    check_warning("ForEach(i, Range(32)) Action Self.Hud.Text('' + i, i)", NULL);
    check_warning("ForEach(i, Range(33)) Action Self.Hud.Text('' + i, i)", "at most 32 texts");
    check_warning("ForEach(i, Range(256)) Action Self.Hud.Marker('' + i, (i, 0, 0))", NULL);
    check_warning("ForEach(i, Range(257)) Action Self.Hud.Marker('' + i, (i, 0, 0))", "most 256");
    check_warning("ForEach(i, Range(64)) Action Self.Hud.Style('' + i, Map('X', i))", NULL);
    check_warning("ForEach(i, Range(65)) Action Self.Hud.Style('' + i, Map('X', i))", "64 styles");
    check_warning("Action Self.Hud.Hotbar(15 + 1)", NULL);
    check_warning("Action Self.Hud.Hotbar(15 + 2)", "at most 16 slots");
    check_warning("Action Self.Hud.Icon('I', 'Bri' + 'k')", "is named 'Brik'");
    check_warning("Let(m, Map('Colour', '#FFF')) Action Self.Hud.Style('S', m)",
                  "did you mean 'Color'?");
    check_warning("Let(m, Map('Scale', 0)) Action Self.Hud.Style('S', m)", "from 0.25 to 8");
    check_warning("Let(m, Map('Anchor', 'Middle')) Action Self.Hud.Style('S', m)", "Center");
    check_warning("Let(m, Map('Round', 'yes')) Action Self.Hud.Style('S', m)", "true or false");
    check_warning("Let(m, Map('Background', 7)) Action Self.Hud.Style('S', m)", "is a colour");
    check_warning("Let(m, Map(1, 2)) Action Self.Hud.Style('S', m)", "keys are strings");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(all_of_it_is_resolved_and_saved),
        test_in_folder(a_guest_shows_what_was_sent_and_refuses_what_is_malformed),
        test_in_folder(each_object_has_its_own_until_it_goes),
        test_in_folder(what_is_timed_fades_unless_it_is_shown_again),
        test_in_folder(marks_keep_to_their_level_and_their_player),
        test_in_folder(texts_outlast_the_collection_of_garbage),
        test_in_folder(each_limit_and_each_slip_in_a_style_warns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
