// Players who go away and come back, and what a game means when it has several.
#include "engine/session/guests.h"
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

static int admit(TestPlay *play, const char *identity, const char *name, bool may_adopt,
                 const char *refusal) {
    CoreError error = {0};
    int player = GAME_NO_PLAYER;
    assert_int_equal(engine_game_admit(play->session, identity, name, may_adopt, &player, &error),
                     !refusal);
    assert_non_null(strstr(error.message, refusal ? refusal : ""));
    return player;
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

static void test_a_server_waits_for_its_guests_and_knows_them(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(GAME, 1, 64);
    test_tap(play, 0, "Earn");
    open_as(play, true);
    const uint64_t hash = test_play_hash(play);
    test_play_ticks(play, 50);
    assert_int_equal(test_play_hash(play), hash);
    assert_int_equal(game_ticks(play->game), 1);

    assert_int_equal(admit(play, "key a", "Ann", true, NULL), 0);
    assert_close(gold_of(play, 0), 1, 0);
    admit(play, "key a", "Ann", true, "already");
    admit(play, "key b", "aNN", true, "another player's");
    admit(play, "key b", "B\033b", true, "control code");
    admit(play, "", "Bob", true, "identity");
    assert_int_equal(admit(play, "key b", "Bob", true, NULL), 1);
    test_tap(play, 1, "Earn");
    test_tap(play, 1, "Earn");

    open_as(play, false); // As after a kill, by its owner.
    assert_true(game_is_playing(play->game, 0) && game_is_away(play->game, 1));
    open_as(play, true);
    admit(play, "key c", "Bob", true, "another player's");
    assert_int_equal(admit(play, "key c", "Cy", true, NULL), 2);
    assert_int_equal(admit(play, "key b", "Robert", true, NULL), 1);
    assert_close(gold_of(play, 1), 2, 0);

    CoreError error;
    assert_true(engine_game_dismiss(play->session, 1, &error));
    test_restart(play);
    assert_int_equal(game_player_count(play->game), 1);
    assert_string_equal(game_player_name(play->game, 1), "Robert");
    open_as(play, true);
    assert_int_equal(admit(play, "key b", "Robert", false, NULL), 1);
    assert_close(gold_of(play, 1), 0, 0);
    assert_int_equal(game_slot_count(play->game, 1), 1);
    test_quarry_close(play);
}

static void test_the_owners_player_is_not_given_away_unasked(void **state) {
    (void)state;
    TestPlay *play = test_quarry_open(GAME, 1, 64);
    open_as(play, true);
    assert_int_equal(admit(play, "key a", "Ann", false, NULL), 1);
    assert_int_equal(admit(play, "key b", "Bob", true, NULL), 2);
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

static void test_all_of_it_is_input_that_a_file_can_hold(void **state) {
    (void)state;
    test_write_game("game.gdl", TEST_FLAT BODY("") RULES);
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "game.gdl";
    options.use = ENGINE_PLAY_UNSAVED;
    options.record = "input.txt";
    CoreError error;
    TestPlay play = {.scene = engine_scene_open(&options, &error)};
    play.session =
        engine_game_open(play.scene, &(EngineGameOptions){.record = "input.txt"}, &error);
    play.game = engine_game(play.session);
    assert_true(engine_game_name_host(play.session, "key h", "The Host", &error));
    for (int round = 0; round < 3; round++) {
        const int player = admit(&play, "key a", "Ann #1", true, NULL);
        test_tap(&play, player, "Earn");
        assert_true(engine_game_dismiss(play.session, player, &error));
        test_play_ticks(&play, 1);
    }
    assert_true(engine_game_end_recording(play.session, &error));
    assert_int_equal(
        test_printed_hash(test_voxkiln("run", "game.gdl", "--ticks", "6", "--input", "input.txt")),
        test_play_hash(&play));
    engine_game_close(play.session);
    engine_scene_close(play.scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_one_who_is_away_is_not_in_the_world_and_comes_back_whole),
        test_in_folder(test_one_whose_place_was_built_over_comes_back_in_the_open),
        test_in_folder(test_newcomers_stand_apart_on_this_side_of_walls_and_pits),
        test_in_folder(test_a_server_waits_for_its_guests_and_knows_them),
        test_in_folder(test_the_owners_player_is_not_given_away_unasked),
        test_in_folder(test_one_players_loss_starts_only_that_one_over),
        test_in_folder(test_all_of_it_is_input_that_a_file_can_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
