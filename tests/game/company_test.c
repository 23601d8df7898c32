// Players who go away and come back, and what a game means when it has several.
#include "tests/support/company.h"

#define BODY(more)                                                                                 \
    "Item Torch = (Attr = ('Burnt' = 0)) "                                                         \
    "Player = (Appearance = ('Height' = 4 'Scale' = 0.5) Camera = ('Center' = (0, -0.5, 0)) "      \
    "  Attr = ('Gold' = 0) Inventory = ('Own' = Torch) " more ") "
#define FIELD "Level Field = (Landscape = Flat PlayerSpawnPoint = (0.5, 1, 0.5)) "
#define RULES                                                                                      \
    TEST_ON_KEY("Earn", "Action Self.AddAttr('Gold', 1) Action Player.Give('Bag', 'Torch')")       \
    "Rule Go = For Player Sequence(Condition(Player.Input.Axis('Go') != 0) "                       \
    "  Action Self.Teleport((Player.Input.Axis('Go'), 1, 0.5))) "
#define GAME FIELD BODY("") RULES

static const GameObject *body_of(const TestPlay *play, int player) {
    return game_known_player(play->game, player)->object;
}

static double gold_of(const TestPlay *play, int player) {
    return test_attribute(body_of(play, player), "Gold");
}

static void go(TestPlay *play, int player, double x) {
    test_send(play, player, GAME_INPUT_AXIS, "Go", x);
    test_play_ticks(play, 9);
}

static TestPlay *open_for_two(const char *text) {
    TestPlay *play = test_quarry_open(text, 1, 64);
    test_join(play, 1, "Ann");
    return play;
}

static void test_one_who_is_away_is_not_in_the_world_and_comes_back_whole(void **state) {
    (void)state;
    TestPlay *play = open_for_two(
        GAME
        "Handler Burn = On('Spawned') With('Burnt') Decorator(InfiniteLoop()) "
        "  Action Self.AddAttr('Burnt', 1) "
        "Handler Meet(nobody, isNew) = On('Joined') Sequence(Action Level.SetAttr('Last', Self) "
        "  Action Log(Self.Name() + ' joins ' + isNew + ' ' + Players().Length())) "
        "Handler Part = On('Left') Action Log(Player.Name() + ' leaves from ' + "
        "Self.Position().X()) "
        "Handler Ouch = On('Damaged') Action Log('hurt') " TEST_ON_KEY(
            "Look",
            "Let(ann, Level.Attr('Last')) Sequence(Action ann.Hurt(1) "
            "Action Log(ann.Name() + ' ' + ann.IsPresent() + ' ' + Players().Length() + ' ' + "
            "Self.Count('Player', 99) + ' ' + (Self.NearestPlayer() == ann) + ' ' + "
            "Otherwise(Self.DistanceTo(ann), 0)))"));
    assert_log(play, "Ann joins true 2;");
    go(play, 1, 30.5);
    test_tap(play, 1, "Earn");
    test_tap(play, 0, "Look");
    assert_log(play, "Ann true 2 1 true 30;hurt;");
    const GameObject *torch = game_find(play->game, body_of(play, 1)->player->inventory[0].item);
    const double burnt = test_attribute(torch, "Burnt");
    const uint32_t torch_number = torch->id.number;

    test_send(play, 1, GAME_INPUT_AWAY, "", 0);
    assert_log(play, "Ann leaves from 30.5;");
    play = test_reopen_alike(play);
    test_tap(play, 0, "Look");
    assert_log(play, "Ann false 1 0 false 0;");
    assert_int_equal(game_level_population(play->game), 1);
    CoreError error;
    assert_false(
        game_send_input(play->game, &(GameInputEvent){.text = "Earn", .player = 1}, &error));
    assert_string_equal(error.message, "player 1 is away");

    test_join(play, 1, "");
    assert_log(play, "Ann joins false 2;");
    assert_close(body_of(play, 1)->position.x, 30.5, 0);
    assert_close(gold_of(play, 1), 1, 0);
    assert_int_equal(game_slot_count(play->game, 1), 2);
    assert_false(game_input_to_release(play->game, 1, &(GameInputEvent){0}));
    test_play_ticks(play, 3);
    assert_close(test_attribute(game_find_by_number(play->game, torch_number), "Burnt"), burnt + 3,
                 0);
    test_quarry_close(play);
}

static void test_going_away_closes_a_screen(void **state) {
    (void)state;
    TestPlay *play =
        open_for_two(GAME "Screen Bag = Text('Empty') "
                          "Handler Shut = On('ScreenClosed') Action Log('shut') " TEST_ON_KEY(
                              "Open", "Action Self.Screen.Open('Bag')"));
    test_tap(play, 1, "Open");
    assert_non_null(body_of(play, 1)->player->screens.open.definition);
    test_send(play, 1, GAME_INPUT_AWAY, "", 0);
    assert_log(play, "shut;");
    assert_null(body_of(play, 1)->player->screens.open.definition);
    test_quarry_close(play);
}

static void test_one_whose_place_was_built_over_comes_back_in_the_open(void **state) {
    (void)state;
    static const struct {
        const char *edit;
        double most_distance;
    } builds[] = {{"set 30 0 0 Brick", 2}, {"box 0 0 -30 60 50 30 Brick", 52}};
    for (size_t i = 0; i < CORE_COUNT(builds); i++) {
        TestPlay *play = open_for_two(GAME);
        go(play, 0, -20);
        go(play, 1, 30.5);
        const CoreVec3 place = body_of(play, 1)->position;
        test_send(play, 1, GAME_INPUT_AWAY, "", 0);
        test_send(play, 0, GAME_INPUT_EDIT, builds[i].edit, 0);
        test_play_ticks(play, 2);
        test_join(play, 1, "");
        assert_false(game_body_is_trapped(&body_of(play, 1)->body, play->game->terrain));
        assert_true(core_vec3_length(core_vec3_subtract(body_of(play, 1)->position, place)) <
                    builds[i].most_distance);
        test_quarry_close(play);
    }
}

static void test_newcomers_stand_apart_on_this_side_of_walls_and_pits(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(GAME, 1, 64);
    test_send(play, 0, GAME_INPUT_EDIT, "box 2 0 -40 2 5 40 Brick", 0);
    test_send(play, 0, GAME_INPUT_EDIT, "box -40 -20 3 1 -1 40 air", 0);
    for (int round = 0; round < 2; round++) {
        for (int player = 1; round == 0 && player < 40; player++) test_join(play, player, "");
        for (int a = 0; a < 40; a++) {
            const GameBody *body = &body_of(play, a)->body;
            assert_true(body->position.x < 2 && body->position.z < 3.5);
            assert_false(game_body_is_trapped(body, play->game->terrain));
            for (int b = 0; b < a; b++)
                assert_true(game_body_gap(body, &body_of(play, b)->body) > 0);
        }
        test_restart(play);
    }
    test_quarry_close(play);
}

static void open_as(TestPlay *play, bool is_dedicated) {
    CoreError error;
    assert_true(engine_scene_save(play->scene, &error));
    engine_game_close(play->session);
    play->session =
        engine_game_open(play->scene, &(EngineGameOptions){.is_dedicated = is_dedicated}, &error);
    assert_non_null(play->session);
    play->game = engine_game(play->session);
}

static void test_a_server_stands_still_until_a_guest_comes(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(GAME, 1, 64);
    test_tap(play, 0, "Earn");
    open_as(play, true);
    const uint64_t hash = test_play_hash(play);
    test_play_ticks(play, 50);
    assert_int_equal(test_play_hash(play), hash);
    assert_int_equal(game_ticks(play->game), 1);

    test_join(play, 0, "Ann");
    assert_close(gold_of(play, 0), 1, 0);
    test_join(play, 1, "Bob");
    test_tap(play, 1, "Earn");
    test_tap(play, 1, "Earn");
    test_send(play, 0, GAME_INPUT_AWAY, "", 0);

    open_as(play, false); // As after a kill, by its owner.
    assert_true(game_is_playing(play->game, 0) && game_is_away(play->game, 1));
    open_as(play, true);
    test_join(play, 2, "Cy");
    test_join(play, 1, "Robert");
    assert_close(gold_of(play, 1), 2, 0);

    test_send(play, 1, GAME_INPUT_AWAY, "", 0);
    test_restart(play);
    assert_int_equal(game_player_count(play->game), 1);
    open_as(play, true);
    test_join(play, 1, "");
    assert_string_equal(game_player_name(play->game, 1), "Robert");
    assert_close(gold_of(play, 1), 0, 0);
    assert_int_equal(game_slot_count(play->game, 1), 1);
    test_quarry_close(play);
}

#define LOSSES                                                                                     \
    FIELD BODY("BehaviorTree = Live") RULES                                                        \
        "BehaviorTree Live = Decorator(While(!Self.Attr('Doomed'))) Action Wait(999) "             \
        "Handler Fall = On('Fell') Action Level.End('lost') "                                      \
        "Rule Siege = For Level Sequence(Condition(Level.Attr('Taken')) Action "                   \
        "Level.End('lost')) "                                                                      \
        "Handler Greet = On('Entered') Sequence(Condition(Self == Level) Action "                  \
        "Log('entered')) " TEST_ON_KEY("Rule", "Action Level.End('lost')")                         \
            TEST_ON_KEY("Tree", "Action Self.SetAttr('Doomed', true)")                             \
                TEST_ON_KEY("Handler", "Action Level.Send('Fell')")                                \
                    TEST_ON_KEY("Level", "Action Level.SetAttr('Taken', true)")                    \
                        TEST_ON_KEY("All", "Action Level.End('lost', Level)")                      \
                            TEST_ON_KEY("Win", "Action Level.End('won')")

static void test_one_players_loss_starts_only_that_one_over(void **state) {
    (void)state;
    static const struct {
        const char *button;
        GameOutcome alone, together;
    } ends[] = {{"Rule", GAME_LOST, GAME_UNDECIDED},    {"Tree", GAME_LOST, GAME_UNDECIDED},
                {"Handler", GAME_LOST, GAME_UNDECIDED}, {"Level", GAME_LOST, GAME_LOST},
                {"All", GAME_LOST, GAME_LOST},          {"Win", GAME_WON, GAME_WON}};
    for (size_t i = 0; i < 2 * CORE_COUNT(ends); i++) {
        const int last = i % 2;
        TestPlay *play = test_quarry_open(LOSSES, 1, 64);
        if (last) test_join(play, 1, "");
        for (int player = 0; player <= last; player++) {
            go(play, player, 30 + 10 * player);
            test_send(play, player, GAME_INPUT_AXIS, "Go", 0);
            test_tap(play, player, "Earn");
        }
        const uint32_t number = body_of(play, last)->id.number;
        test_tap(play, last, ends[i / 2].button);
        test_play_ticks(play, 2);
        assert_int_equal(game_outcome(play->game), last ? ends[i / 2].together : ends[i / 2].alone);
        assert_log(play, "entered;");
        assert_int_equal(body_of(play, last)->player->hud_count,
                         game_outcome(play->game) == GAME_UNDECIDED);
        play = test_reopen_alike(play);
        const bool is_new = game_outcome(play->game) == GAME_UNDECIDED;
        assert_close(gold_of(play, last), !is_new, 0);
        assert_int_equal(game_slot_count(play->game, last), 2 - is_new);
        assert_int_equal(body_of(play, last)->position.x < 1, is_new);
        assert_int_equal(body_of(play, last)->id.number, number);
        assert_close(gold_of(play, 0), 1, 0);
        test_quarry_close(play);
    }
}

static void test_the_levels_news_is_for_all_who_are_there(void **state) {
    (void)state;
    TestPlay *play = open_for_two(
        GAME "Rule News = For Level Sequence(Action Player.Hud.Text('all', 'a') "
             "  Let(first, Player) Action first.Hud.Text('first', 'f')) "
             "Handler Answer = On('Asked') Action Player.Hud.Text('asker', 'q') " TEST_ON_KEY(
                 "Ask", "Action Level.Send('Asked')"));
    test_tap(play, 1, "Ask");
    for (int player = 0; player < 2; player++) {
        const GamePlayer *own = body_of(play, player)->player;
        assert_int_equal(own->hud_count, 2);
        assert_string_equal(own->hud[0].name->text, "all");
        assert_string_equal(own->hud[1].name->text, player ? "asker" : "first");
    }
    test_quarry_close(play);
}

static int count_drawn(const TestPlay *play, int viewer, int player) {
    GameDrawList list;
    int count = 0;
    assert_true(game_draw_list(play->game, viewer, 1, &list));
    for (int i = 0; i < list.count; i++)
        count += list.instances[i].owner == body_of(play, player)->id.number;
    return count;
}

static void test_friends_with_no_looks_are_seen_unless_they_hide(void **state) {
    (void)state;
    TestPlay *play =
        test_quarry_open(GAME TEST_ON_KEY("Hide", "Action Self.SetAttr('Hidden', true)"), 1, 64);
    assert_int_equal(count_drawn(play, GAME_NO_PLAYER, 0), 0);
    test_join(play, 1, "");
    assert_true(count_drawn(play, 0, 1) > 0 && count_drawn(play, 1, 0) > 0);
    assert_int_equal(count_drawn(play, 0, 0), 0);
    test_tap(play, 1, "Hide");
    assert_int_equal(count_drawn(play, 0, 1), 0);
    test_quarry_close(play);
}

static uint8_t middle_red(VxkWorld *world, int player) {
    uint8_t pixels[8 * 8 * 4];
    VxkView view;
    assert_true(vxk_view_frame(world, &(VxkFraming){.width = 8, .height = 8}, &view, NULL));
    view.player = player;
    assert_true(vxk_game_camera(world, player, 1, 0, &view.camera, NULL));
    assert_true(vxk_draw(world, &view, &(VxkImage){8, 8, .pixels = pixels}, NULL));
    return pixels[(7 * 8 + 4) * 4];
}

static void test_a_host_does_it_all_and_its_recording_plays_back(void **state) {
    (void)state;
    test_write_game("game.gdl", TEST_FLAT BODY("") RULES
                    "Landscape Pitch = Heightmap(Plane 0 '#000' AirVoxel) Level Dark = (Landscape "
                    "= Pitch) " TEST_ON_KEY("Travel", "Action Level.Load('Dark')"));
    VxkError error;
    VxkWorld *world = vxk_world_open(
        &(VxkWorldDef){.scene = "game.gdl", .plays = true, .record_file = "input.txt"}, &error);
    assert_false(vxk_game_join(world, 1, "B\033b", &error));
    assert_int_equal(error.status, VXK_BAD_ARGUMENT);
    assert_true(vxk_game_join(world, 0, "The Host", &error) &&
                vxk_game_join(world, 1, "Ann #1", &error));
    assert_true(vxk_game_button(world, 1, "Travel", true, &error) &&
                vxk_game_tick(world, 2, &error));
    assert_true(middle_red(world, 1) + 40 < middle_red(world, 0));

    int third = 0;
    assert_true(vxk_game_send_away(world, 1, &error) && vxk_game_add_player(world, &third, &error));
    assert_int_equal(third, 2);
    assert_false(vxk_game_watch(world, 1, &error));
    assert_true(vxk_game_send_away(world, third, &error) &&
                vxk_game_remove_player(world, third, &error));
    assert_true(vxk_game_join(world, 1, NULL, &error) && vxk_game_watch(world, 1, &error) &&
                vxk_game_tick(world, 2, &error));
    VxkObject level;
    assert_true(vxk_game_level(world, &level, &error));
    assert_string_equal(level.kind, "Dark");

    uint64_t hash = 0;
    assert_true(vxk_game_hash(world, &hash, &error) && vxk_game_end_recording(world, &error));
    vxk_world_close(world);
    assert_int_equal(
        test_printed_hash(test_voxkiln("run", "game.gdl", "--ticks", "4", "--input", "input.txt")),
        hash);
    TestProcess run =
        test_voxkiln("run", "game.gdl", "--ticks", "4", "--input", "input.txt", "--json");
    const char *players = strstr(run.out, "\"players\"");
    assert_true(players && strstr(players, "The Host") && strstr(players, "Ann #1") &&
                strstr(players, "Dark"));
    test_process_free(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_one_who_is_away_is_not_in_the_world_and_comes_back_whole),
        test_in_folder(test_going_away_closes_a_screen),
        test_in_folder(test_one_whose_place_was_built_over_comes_back_in_the_open),
        test_in_folder(test_newcomers_stand_apart_on_this_side_of_walls_and_pits),
        test_in_folder(test_a_server_stands_still_until_a_guest_comes),
        test_in_folder(test_one_players_loss_starts_only_that_one_over),
        test_in_folder(test_the_levels_news_is_for_all_who_are_there),
        test_in_folder(test_friends_with_no_looks_are_seen_unless_they_hide),
        test_in_folder(test_a_host_does_it_all_and_its_recording_plays_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
