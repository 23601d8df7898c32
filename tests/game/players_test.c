// Games with several players.
#include "tests/support/company.h"

#include <inttypes.h>

#define RULES                                                                                      \
    "Item Stone = () Rule Take = For Player Sequence(Condition(Player.Input.ButtonDown('Take')) "  \
    "  Action Player.Give('Bag', 'Stone') Action Player.Hud.Text('t', 'taken by ' + Player)) "     \
    "Rule Go = For Player Sequence(Condition(Player.Input.Axis('Go') != 0) "                       \
    "  Action Self.Teleport((Player.Input.Axis('Go'), 1, 0.5))) "
#define GAME                                                                                       \
    "Level Field = (Landscape = Flat PlayerSpawnPoint = (0.5, 1, 0.5)) Item Torch = () "           \
    "Player = (Appearance = ('Height' = 4 'Scale' = 0.5) Camera = ('Center' = (0, -0.5, 0)) "      \
    "Attr = ('Ghost' = true) Inventory = ('Own' = Torch)) " RULES
#define START(tree) " Handler Start = On('Entered') Sequence(Condition(Self == Level) " tree ") "

static void go(TestPlay *play, int player, double x) {
    test_send(play, player, GAME_INPUT_AXIS, "Go", x);
    test_play_ticks(play, 9);
}

static TestPlay *open_for_two(const char *text) {
    TestPlay *play = test_quarry_open(text, 1, 64);
    test_send(play, 1, GAME_INPUT_JOIN, "", 0);
    return play;
}

static void assert_own(TestPlay *play, int player, int slots, const char *text, double x) {
    GameHud hud;
    game_hud(play->game, player, &hud);
    assert_string_equal(hud.count ? hud.items[0].text : "", text);
    assert_int_equal(game_slot_count(play->game, player), slots);
    assert_close(game_camera(play->game, player, 1, 70).position.x, x, 1e-6);
}

static void test_each_has_its_own_input_inventory_and_hud_across_a_save(void **state) {
    (void)state;
    TestPlay *play = open_for_two(GAME);
    go(play, 1, 30);
    test_tap(play, 1, "Take");
    for (int round = 0; round < 2; round++) {
        assert_own(play, 0, 1, "", 0.5);
        assert_own(play, 1, 2, "taken by Player#3", 30);
        GameInputEvent held;
        assert_false(game_input_to_release(play->game, 0, &held));
        assert_true(game_input_to_release(play->game, 1, &held));
        play = test_reopen_alike(play);
    }
    test_tap(play, 0, "Take");
    assert_own(play, 0, 2, "taken by Player#1", 0.5);
    assert_own(play, 1, 2, "taken by Player#3", 30);

    CoreError error;
    assert_true(engine_game_restart(play->session, &error));
    play->game = engine_game(play->session);
    assert_own(play, 0, 1, "", 0.5);
    assert_own(play, 1, 1, "", 0.5);
    assert_int_equal(game_player(play->game, 1).number, 3);
    test_quarry_close(play);
}

static void test_any_player_may_leave_and_the_rest_keep_their_numbers(void **state) {
    (void)state;
    TestPlay *play = open_for_two(GAME);
    test_tap(play, 1, "Take");
    CoreError error;
    assert_false(game_add_player(play->game, 1, &error));
    assert_false(game_add_player(play->game, GAME_MAX_PLAYERS, &error));
    test_send(play, 0, GAME_INPUT_LEAVE, "", 0);
    assert_false(game_send_input(play->game, &(GameInputEvent){.text = "Take"}, &error));
    play = test_reopen_alike(play);
    assert_false(game_is_playing(play->game, 0));
    assert_own(play, 1, 2, "taken by Player#3", 0.5);
    assert_int_equal(play->game->roster.objects.count, 3);

    test_send(play, 1, GAME_INPUT_LEAVE, "", 0);
    play = test_reopen_alike(play);
    assert_int_equal(game_player_count(play->game), 0);
    assert_int_equal(play->game->roster.objects.count, 0);
    test_send(play, 0, GAME_INPUT_JOIN, "", 0);
    assert_own(play, 0, 1, "", 0.5);
    test_quarry_close(play);
}

static void test_player_is_the_one_concerned(void **state) {
    (void)state;
    TestPlay *play = open_for_two(
        GAME "NPC Imp = (BehaviorTree = Watch Attr = ('Imp' = 1)) "
             "BehaviorTree Watch = Decorator(InfiniteLoop()) Sequence("
             "  Condition(Self.Attr('Seen') != Player) Action Self.SetAttr('Seen', Player)"
             "  Action Log('near ' + Player)) "
             "Rule Call = For Player Sequence(Condition(Player.Input.ButtonDown('Call')) "
             "  Action Level.Send('Called')) "
             "Handler Answer = On('Called') Sequence(Action Log('called ' + Player) "
             "  Action Wait(3) Action Log('answered ' + Player)) " START(
                 "Action Level.Spawn('Imp', (40, 1, 0))"));
    test_play_ticks(play, 1);
    assert_log(play, "near Player#1;");
    go(play, 1, 30);
    assert_log(play, "near Player#4;");
    test_tap(play, 1, "Call");
    assert_log(play, "called Player#4;");
    play = test_reopen_alike(play);
    test_play_ticks(play, 200);
    assert_log(play, "answered Player#4;");
    test_quarry_close(play);
}

static int count_awake_near(const TestPlay *play, double x) {
    int count = 0;
    for (int i = 0; i < game_object_count(play->game); i++) {
        GameObjectInfo info;
        assert_true(game_object_info(play->game, game_object_at(play->game, i), &info));
        count += info.is_awake && !strcmp(info.kind, "Post") && fabs(info.position.x - x) < 100;
    }
    return count;
}

static void test_objects_wake_and_page_round_every_player(void **state) {
    (void)state;
    TestPlay *play = open_for_two(
        GAME "Item Post = (Attr = ('Static' = true)) "
             "Rule Plant = For Player Sequence(Condition(Player.Input.ButtonDown('Plant')) "
             "  Action Self.Send('Plant', 1500)) "
             "Handler Planter(by, left) = On('Plant') Sequence(Condition(left > 0) "
             "  Action Level.Spawn('Post', (Player.Input.Axis('Go') + left % 40, 9, left / 40)) "
             "  Action Self.Send('Plant', left - 1))");
    for (int place = 1; place <= 5; place++) {
        go(play, 1, 10000 * place);
        test_tap(play, 1, "Plant");
    }
    go(play, 1, 90000);
    assert_true(play->game->paging.count >= 4500);
    go(play, 0, 10000);
    go(play, 1, 20000);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(count_awake_near(play, 10000), 1500);
        assert_int_equal(count_awake_near(play, 20000), 1500);
        assert_int_equal(count_awake_near(play, 50000), 0);
        play = test_reopen_alike(play);
    }
    test_send(play, 1, GAME_INPUT_LEAVE, "", 0);
    test_play_ticks(play, 9);
    assert_int_equal(count_awake_near(play, 10000), 1500);
    assert_int_equal(count_awake_near(play, 20000), 0);
    test_quarry_close(play);
}

static void test_all_come_back_when_the_text_regains_their_level_or_kind(void **state) {
    (void)state;
    TestPlay *play = test_play(TEST_FLAT TEST_PLAYER("") RULES);
    test_send(play, 1, GAME_INPUT_JOIN, "", 0);
    go(play, 1, 30);
    test_tap(play, 1, "Take");
    test_send(play, 1, GAME_INPUT_AXIS, "Go", 0);
    test_play_reload(play, TEST_FLAT);
    assert_false(game_has_player(play->game, 1));
    test_play_ticks(play, 1);
    test_play_reload(play,
                     "Voxel Sand = '#CC8' Landscape Dune = Heightmap(Plane 9 Voxel(Sand) AirVoxel) "
                     "Level Desert = (Landscape = Dune)" TEST_PLAYER("") RULES);
    assert_own(play, 1, 1, "taken by Player#2", 1.5);
    test_play_reload(play, TEST_FLAT TEST_PLAYER("") RULES);
    assert_own(play, 0, 0, "", 0.5);
    assert_own(play, 1, 1, "taken by Player#2", 30);
    test_play_close(play);
}

static void test_a_host_adds_players_and_its_recording_plays_back(void **state) {
    (void)state;
    test_write_game("game.gdl", TEST_FLAT TEST_PLAYER("") RULES);
    VxkWorldDef def = {.scene = "game.gdl"};
    def.plays = true;
    def.record_file = "input.txt";
    VxkError error;
    VxkWorld *world = vxk_world_open(&def, &error);
    int player = 0;
    for (int expected = 1; expected <= 2; expected++) {
        assert_true(vxk_game_add_player(world, &player, &error));
        assert_int_equal(player, expected);
    }
    assert_true(vxk_game_button(world, 2, "Take", true, &error) && vxk_game_tick(world, 5, &error));
    assert_true(vxk_game_remove_player(world, 0, &error) && vxk_game_tick(world, 5, &error));
    assert_false(vxk_game_button(world, 0, "Take", true, &error));
    assert_int_equal(error.status, VXK_BAD_ARGUMENT);
    for (player = 1; player <= 2; player++) {
        VxkPlayer info;
        assert_true(vxk_game_player(world, player, &info, &error));
        assert_int_equal(info.slot_count, player == 2);
        assert_int_equal(info.hud_count, player == 2);
    }
    uint64_t hash = 0;
    assert_true(vxk_game_hash(world, &hash, &error) && vxk_game_end_recording(world, &error));
    vxk_world_close(world);

    char expected[32];
    (void)snprintf(expected, sizeof expected, "%016" PRIx64, hash);
    TestProcess run = test_voxkiln("run", "game.gdl", "--ticks", "10", "--input", "input.txt");
    assert_int_equal(run.status, 0);
    assert_non_null(strstr(run.out, expected));
    test_process_free(&run);
}

static void test_input_files_name_players(void **state) {
    (void)state;
    static const char *const lines[] = {"0 press Jump\n", "1 player 2 join\n",
                                        "2 player 2 axis Go 0.5\n", "3 leave\n"};
    GameReplay replay;
    CoreError error;
    for (size_t i = 0; i < CORE_COUNT(lines); i++) {
        char line[GAME_INPUT_LINE_BYTES];
        assert_true(
            game_replay_read(&replay, "in", (const uint8_t *)lines[i], strlen(lines[i]), &error));
        assert_int_equal(replay.events[0].player, strstr(lines[i], "player") ? 2 : 0);
        assert_true(game_input_format(&replay.events[0], line));
        assert_string_equal(line, lines[i]);
        game_replay_free(&replay);
    }
    static const char *const wrong[] = {"0 player", "0 player 256 join", "0 player -1 join",
                                        "0 player press A", "0 join Ada now"};
    for (size_t i = 0; i < CORE_COUNT(wrong); i++)
        assert_false(
            game_replay_read(&replay, "in", (const uint8_t *)wrong[i], strlen(wrong[i]), &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_each_has_its_own_input_inventory_and_hud_across_a_save),
        test_in_folder(test_any_player_may_leave_and_the_rest_keep_their_numbers),
        test_in_folder(test_player_is_the_one_concerned),
        test_in_folder(test_objects_wake_and_page_round_every_player),
        test_in_folder(test_all_come_back_when_the_text_regains_their_level_or_kind),
        test_in_folder(test_a_host_adds_players_and_its_recording_plays_back),
        cmocka_unit_test(test_input_files_name_players),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
