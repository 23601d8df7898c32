// What screens show, when they open and close, and that showing them changes nothing.
#include "core/image/image_file.h"
#include "game/state/state.h"
#include "tests/support/screens.h"

#define BASE TEST_FLAT TEST_PLAYER("'Health' = 3 'Slots' = 2")
#define SHOWS(widget) BASE " Screen Hud = For Player " widget
#define assert_layouts(play, expected)                                                             \
    assert_string_equal(test_outline(game_layouts((play)->game, 0)), expected)

static void test_widgets_follow_the_game(void **state) {
    (void)state;
    TestPlay *play =
        test_play(SHOWS("Panel('Title' = 'Life ' + Self.Attr('Health')"
                        " ForEach(i, Range(Self.Attr('Health'))) Link Heart(i * 2, 'x')"
                        " If(Self.Attr('Health') < 3) Text('hurt') Else Group(Space() "
                        "Text(None))"
                        " Bar(Self.Attr('Health'), 4) Bar(1, 0) Bar(9, 4)"
                        " ForEach(kind, Map('Rock', 2, 'Brick', 5)) Image(kind)"
                        " Row('Enabled' = Self.Attr('Key') Row(Button(1.5) "
                        "Sequence())))") " Screen Heart(n, s) = Let(n, n + 1) Text(s + "
                                         "n)"
                                         " Rule R = For Player Action "
                                         "Self.SetAttr('Health', 1)");
    assert_layouts(play, "panel:Life 3(text:x1 text:x3 text:x5 space text bar=0.75 bar bar=1 "
                         "image:Rock image:Brick -row(-row(-button:1.5)))");
    test_play_ticks(play, 1);
    assert_layouts(play, "panel:Life 1(text:x1 text:hurt bar=0.25 bar bar=1 "
                         "image:Rock image:Brick -row(-row(-button:1.5)))");
    assert_screen(play, "none");
    test_play_close(play);
}

static void test_styles(void **state) {
    (void)state;
    TestPlay *play = test_play(SHOWS(
        "Grid('Columns' = 3 'Anchor' = 'BottomRight' 'X' = -8 'Y' = 1e9 + 1 'Size' = 40 'Height' = "
        "50"
        " 'Gap' = 0 'Padding' = None 'Radius' = 2 'Align' = 'End' 'Background' = '#1234'"
        " 'Border' = '#FF000000' 'Color' = '#000' 'Tooltip' = 7 'Grow' = 1 'Selected' = ''"
        " Text(1 'Size' = 20) Entry(e, 'a' 'Hint' = 'b' 'Length' = 5 'Focus' = true) Sequence())"));
    const CoreWidgets *list = game_layouts(play->game, 0);
    const CoreWidget *grid = list->at, *text = grid + 1, *entry = grid + 2;
    assert_true(grid->count == 3 && grid->anchor == CORE_ANCHOR_BOTTOM_RIGHT &&
                grid->align == CORE_ALIGN_END && grid->flags == CORE_WIDGET_GROWS);
    assert_true(grid->x == -8 && grid->y == CORE_MAX_WIDGET_LENGTH && grid->width == 40 &&
                grid->height == 50);
    assert_true(grid->gap == 0 && grid->padding == CORE_WIDGET_USUAL && grid->radius == 2);
    assert_int_equal(grid->background, 0x44112233);
    assert_int_equal(grid->border, CORE_WIDGET_CLEAR);
    assert_int_equal(grid->color, 0xff000000);
    assert_string_equal(core_widgets_text(list, grid->tooltip), "7");
    assert_true(text->text_size == 20 && text->width == 0);
    assert_true(entry->count == 5 && entry->flags == CORE_WIDGET_FOCUSED);
    assert_string_equal(core_widgets_text(list, entry->hint), "b");
    test_check_widgets_travel(list);
    test_play_close(play);
}

static void test_each_name_is_unique(void **state) {
    (void)state;
    TestPlay *play = test_play(SHOWS(
        "Let(me, Self) Let(long, Range(90).Each(i, '羊').Join('')) Group("
        " ForEach(label, List('Go', 'Go/2', 'Go', 'Go', '', long, long)) Button(label) Sequence()"
        " Button('' 'Image' = 'Rock') Sequence() Button('Go' 'Name' = 7) Sequence()"
        " Slots(me) Slot(Player, 1) Slot(Self, 0 'Name' = 'hand') Slot(Self, 2) Slot(Self, -1))"));
    const CoreWidgets *list = game_layouts(play->game, 0);
    static const char *const names[] = {"Go",       "Go/2",       "Go/3",  "Go/4", "button",
                                        NULL,       NULL,         "Rock",  "7",    "Player:0",
                                        "Player:1", "Player:1/2", "hand:0"};
    assert_int_equal(list->count, CORE_COUNT(names));
    for (int i = 0; i < list->count; i++) {
        const char *name = core_widgets_text(list, list->at[i].name);
        if (names[i]) assert_string_equal(name, names[i]);
        assert_int_equal(core_widgets_find(list, name), i);
    }
    test_check_widgets_travel(list);
    test_play_close(play);
}

#define TELLS                                                                                      \
    " Handler A(who, name) = On('ScreenOpened') Action Log('+' + name)"                            \
    " Handler B(who, name) = On('ScreenClosed') Action Log('-' + name)"

static void test_scripts_open_and_close(void **state) {
    (void)state;
    TestPlay *play = test_play(
        BASE TELLS
        " Screen One(a, b) = Text(a + b) Screen Two = Text(Self.Screen.Name())"
        " Rule R = For Player Sequence(Action Self.Screen.Open('One', 1, 2) Action Wait(0.01)"
        "  Action Self.Screen.Open('One', 3, 4) Action Wait(0.01)"
        "  Action Self.Screen.Open('Two') Action Wait(0.01)"
        "  Action Self.Screen.Close() Action Self.Screen.Close() Action Wait(9))");
    static const char *const steps[][2] = {
        {"text:3", "+One;"}, {"text:7", ""}, {"text:Two", "-One;+Two;"}, {"none", "-Two;"}};
    for (size_t i = 0; i < CORE_COUNT(steps); i++) {
        test_play_ticks(play, 1);
        assert_screen(play, steps[i][0]);
        assert_log(play, steps[i][1]);
    }
    test_play_close(play);
}

static void test_a_button_opens_and_closes(void **state) {
    (void)state;
    TestPlay *play =
        test_play(BASE TELLS
                  " Screen Dead = With('Button' = 'Bag' 'While' = Self.Attr('Health') == 0) Space()"
                  " Screen Bag = With('Button' = 'Bag' 'Backdrop' = '#0008') Text('bag')"
                  " Screen Chest(n) = With('Button' = 'Use') Text(n)"
                  " Rule R = For Player Sequence(Condition(Self.Input.ButtonDown('Use'))"
                  "  Action Self.Screen.Open('Chest', 5))");
    test_play_tap(play, "Bag");
    assert_screen(play, "text:bag");
    const CoreWidgets *list = game_screen(play->game, 0);
    assert_string_equal(core_widgets_text(list, list->button), "Bag");
    assert_true(list->backdrop == 0x88000000 && !list->pauses && !list->stays_open);
    test_play_tap(play, "Bag");
    assert_log(play, "+Bag;-Bag;");
    test_play_tap(play, "Use");
    test_play_tap(play, "Bag");
    assert_screen(play, "text:5");
    test_play_tap(play, "Use");
    assert_log(play, "+Chest;-Chest;");
    test_play_close(play);
}

static void test_a_screen_closes_with_what_it_stands_on(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"Self.Nearest('Box', 9)", "Action Self.Nearest('Box', 9).Remove()", "none"},
        {"(0, 0, 0)", "Action Level.Load('Other')", "none"},
        {"1", "Action Self.SetAttr('Health', 0)", "none"},
        {"1", "Action Level.End('won')", "none"},
        {"1", "Action Level.Load('Other')", "button:Go"},
    };
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestPlay *play = test_play(
            BASE " Level Other = (Landscape = Plain) Item Box = ()"
                 " Screen S(thing) = With('While' = Self.Attr('Health')) Button('Go') %s"
                 " Rule R = For Player In Flat Sequence(Action Level.Spawn('Box', (0, 1, 0))"
                 "  Action Self.Screen.Open('S', %s) Action Wait(9))",
            cases[i][1], cases[i][0]);
        test_play_ticks(play, 1);
        assert_uses(play, "click Go");
        const uint64_t hash = test_play_hash(play);
        CoreError error;
        assert_true(engine_game_move(play->session, play->scene, &error));
        play->game = engine_game(play->session);
        assert_int_equal(test_play_hash(play), hash);
        test_play_ticks(play, 1);
        assert_screen(play, cases[i][2]);
        test_play_close(play);
    }
}

static void test_pausing(void **state) {
    (void)state;
    TestPlay *play = test_play(BASE " Screen Menu = With('Button' = 'Menu' 'Pauses' = true)"
                                    "  Button('Roll') Action Log(Random(0, 1))"
                                    " Rule Count = For Level Action Level.AddAttr('Ticks', 1)");
    test_play_tap(play, "Menu");
    assert_true(game_is_paused(play->game) && game_screen(play->game, 0)->pauses);
    const uint64_t hash = test_play_hash(play);
    test_play_tap(play, "Jump");
    test_play_ticks(play, 30);
    assert_int_equal(test_play_hash(play), hash);
    assert_int_equal(game_ticks(play->game), 1);

    assert_uses(play, "click Roll");
    char first[64];
    (void)snprintf(first, sizeof first, "%s", test_play_log(play));
    assert_uses(play, "click Roll");
    assert_string_not_equal(test_play_log(play), first);

    test_play_send(play, GAME_INPUT_PRESS, "Menu", 0);
    test_play_ticks(play, 3);
    assert_int_equal(game_ticks(play->game), 3);

    assert_true(game_add_player(play->game, 1, &(CoreError){0}));
    test_play_tap(play, "Menu");
    assert_false(game_is_paused(play->game) || game_screen(play->game, 0)->pauses);
    test_play_ticks(play, 1);
    assert_int_equal(game_ticks(play->game), 5);
    test_play_close(play);
}

static void test_each_player_has_their_own(void **state) {
    (void)state;
    TestPlay *play = test_play(
        BASE
        " Level Other = (Landscape = Plain)"
        " Screen Here = For Player In Other Text(Player.Name() + ' in ' + Level.Name())"
        " Screen Map = With('Button' = 'Map') Button(Level.Name()) Action Level.Load('Other')");
    CoreError error;
    assert_true(game_join_as(play->game, 1, "Ada", &error));
    assert_true(game_send_input(
        play->game, &(GameInputEvent){0, GAME_INPUT_PRESS, "Map", .player = 1}, &error));
    test_play_ticks(play, 1);
    assert_screen(play, "none");
    assert_contains(test_use(play, "click Flat"), "no screen is open");
    assert_uses(play, "player 1 click Flat");
    test_play_ticks(play, 1);
    assert_string_equal(test_outline(game_screen(play->game, 1)), "button:Other");
    assert_string_equal(test_outline(game_layouts(play->game, 1)), "text:Ada in Other");
    assert_layouts(play, "");
    assert_true(game_send_away(play->game, 1, &error));
    assert_null(game_screen(play->game, 1));
    assert_true(game_add_player(play->game, 1, &error));
    assert_null(game_screen(play->game, 1));
    assert_string_equal(test_outline(game_layouts(play->game, 1)), "text:Ada in Other");
    test_play_close(play);
}

// It reads buttons and far cells, searches among objects that are paged out, and runs away.
static void test_looking_changes_nothing(void **state) {
    (void)state;
    static const char game[] =
        "Landscape L = Heightmap(Plane 0 '#888' AirVoxel)"
        " Level A = (Landscape = L Attr = ('WakeDistance' = 24)) Player = (Attr = ('Static' = "
        "true))"
        " Item Ant = (Attr = ('Static' = true))"
        " Rule Leap = For Player Sequence(ForEach(i, Range(600))"
        "  Action Level.Spawn('Ant', Self.Position() + (Random(-90, 90), 1, Random(-90, 90)))"
        "  Action Self.Teleport(Self.Position() + (900, 0, 0)) Action Wait(0.1))"
        " Screen Hud = For Player Column(Text(Self.Input.Button('Jump') + ' ' + Random(0, 1))"
        "  Text((0, 0, 0).Nearby('Ant', 200).Length()) Text((0, 0, 0).Nearest('Ant', 1e9))"
        "  Text(Level.VoxelAt((Level.Time() * 1e4, -1, 0)) + Level.Light((0, 1, 0)))"
        "  If(Level.Time() > 1.9) ForEach(a, Range(9999)) Let(b, Range(9999)) Space())";
    TestPlay *seen = test_play("%s", game), *unseen = test_play("%s", game);
    test_play_send(seen, GAME_INPUT_PRESS, "Jump", 0);
    test_play_send(unseen, GAME_INPUT_PRESS, "Jump", 0);
    for (int tick = 0; tick < 120; tick++) {
        test_play_ticks(seen, 1);
        assert_true(game_layouts(seen->game, 0)->count >= 5);
    }
    test_play_ticks(unseen, 120);
    assert_true(seen->game->paging.count > 0 && game_layouts(seen->game, 0)->is_cut_short);
    assert_int_equal(test_play_hash(seen), test_play_hash(unseen));
    test_play_close(seen);
    test_play_close(unseen);
}

static void check_warning(const char *widget, const char *expected) {
    char game[1024];
    (void)snprintf(game, sizeof game, BASE " Screen Hud = For Player Let(v, 'Rokc')\n%s", widget);
    test_write_game("g.gdl", game);
    TestProcess run = test_voxkiln("run", "g.gdl", "--ticks", "1", "--json");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, expected);
    test_process_free(&run);
}

static void test_mistakes_in_play_name_their_line(void **state) {
    (void)state;
    check_warning("Row('Gap' = v)", "g.gdl:2:13: warning: 'Gap' must be a number, not the string");
    check_warning("Row('Anchor' = v)", "g.gdl:2:16: warning: \"Anchor\" cannot be 'Rokc'");
    check_warning("Row('Color' = v)", "g.gdl:2:15: warning: a screen's colour is");
    check_warning("Image(v)", "g.gdl:2:7: warning: no Item, Voxel or NPC is named 'Rokc'");
    check_warning("Image(v + '.png')", "g.gdl:2:7: warning: a picture's whole name");
    check_warning("Image('gone.png')", "so this picture is not shown");
    check_warning("ForEach(i, Range(9000)) Space()", "left out: a screen has at most 8192 widgets");
    check_warning("ForEach(i, Range(9999)) ForEach(j, Range(9999)) Group()",
                  "it takes too much work");
}

static void test_pictures_go_with_the_world(void **state) {
    (void)state;
    CoreImage image;
    CoreError error;
    assert_true(core_image_create(&image, 3, 2, CORE_IMAGE_RGBA, &error));
    image.rgba[4] = 200;
    assert_true(core_image_write(&image, "heart.png", &error));
    core_image_free(&image);
    TestPlay *play = test_play(
        SHOWS("Image(AttrOf('Life', 'Picture'))") " Data Icon Life = ('Picture' = 'heart.png')");
    const CoreImage *read = gdl_game_picture(engine_scene_game(play->scene), "heart.png");
    assert_true(read && read->width == 3 && read->height == 2 && read->rgba[4] == 200);
    test_play_close(play);
    test_printed_hash(test_voxkiln("run", "game.gdl", "--ticks", "1", "--world", "w"));
    assert_true(remove("heart.png") == 0 && remove("game.gdl") == 0);
    TestProcess run = test_voxkiln("run", "w", "--ticks", "1", "--json");
    assert_contains(run.out, "\"image\": \"heart.png\"");
    assert_null(strstr(run.err, "heart.png"));
    test_process_free(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_widgets_follow_the_game),
        test_in_folder(test_styles),
        test_in_folder(test_each_name_is_unique),
        test_in_folder(test_scripts_open_and_close),
        test_in_folder(test_a_button_opens_and_closes),
        test_in_folder(test_a_screen_closes_with_what_it_stands_on),
        test_in_folder(test_pausing),
        test_in_folder(test_each_player_has_their_own),
        test_in_folder(test_looking_changes_nothing),
        test_in_folder(test_mistakes_in_play_name_their_line),
        test_in_folder(test_pictures_go_with_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
