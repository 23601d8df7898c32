// No change to a game's text loses what was saved, and undoing the change restores all of it.
#include "tests/support/playing.h"

#define GROUND "Heightmap(Plane 0 '#888' AirVoxel) "
#define FARM(land)                                                                                 \
    "Landscape L = Over(" land ") Level Farm = (Landscape = L Attr = ('WakeDistance' = 40)) "
#define GEMS(kind) "Scatter(Plane 0 8 1 Item(" kind ")) "

#define PETS(dog, bone)                                                                            \
    TEST_FLAT                                                                                      \
    "NPC " dog " = (BehaviorTree = Age Parts = ('Tail' = ('Fill' = true)))"                        \
    " Item " bone " = () Item Key = () Item Gate = (Appearance = ('Fill' = true))"                 \
    " Player = (Attr = ('Me' = true) Inventory = ('A' = " bone " 'B' = Key))"                      \
    " BehaviorTree Age = Sequence(Action Self.Pose('Tail', 20) Action Self.ShowPart('Tail', "      \
    "false)"                                                                                       \
    "  Action Self.SetAttr('Owner', Player) Action Self.BecomeCells('Brick')"                      \
    "  Action Wait(1) Action Log('woof') Action Wait(99))"                                         \
    " Handler Start = On('Entered') With('Me') Sequence("                                          \
    "  Action Level.Spawn('" dog "', (5.5, 0.5, 0.5))"                                             \
    "  Action Self.SetAttr('Pets', Self.Nearby('" dog "', 99))"                                    \
    "  Action Level.SetAttr('Pet', Self.Nearest('" dog "', 99)))"                                  \
    " Rule Look = For Player Sequence(Condition(Player.Input.ButtonDown('Look'))"                  \
    "  Action Log(Otherwise(Self.Attr('Pets').At(0).Attr('Owner') == Player, 0))"                  \
    "  Action Log(Level.OwnerOf((5, 0, 0)) == Level.Attr('Pet') && Level.Attr('Pet') != None)"     \
    "  Action Log(Self.Slots().Length()))"

static void test_objects_of_a_renamed_kind_wait_unseen(void **state) {
    (void)state;
    TestPlay *play = test_play(PETS("Dog", "Bone"));
    test_play_ticks(play, 30);
    uint64_t before = test_play_hash(play);
    test_play_reload(play, PETS("Hound", "Stick"));
    assert_int_equal(game_level_population(play->game), 1);
    assert_int_equal(game_slot_count(play->game, 0), 1);
    test_play_reload(play, PETS("Hound", "Twig"));
    test_play_reload(play, PETS("Dog", "Bone"));
    assert_int_equal(test_play_hash(play), before);

    test_play_reload(play, PETS("Hound", "Stick"));
    test_play_tap(play, "Look");
    assert_log(play, "false;false;1;");
    test_play_reload(play, PETS("Dog", "Bone"));
    test_play_tap(play, "Look");
    test_play_ticks(play, 31);
    assert_log(play, "true;true;2;woof;");
    test_play_close(play);
}

static void test_a_player_that_leaves_the_text_returns_with_its_things(void **state) {
    (void)state;
    TestPlay *play = test_play(PETS("Dog", "Bone"));
    test_play_ticks(play, 30);
    uint64_t before = test_play_hash(play);
    test_play_reload(play, TEST_FLAT "Item Key = ()");
    assert_false(game_has_player(play->game, 0));
    test_play_reload(play, PETS("Dog", "Bone"));
    assert_int_equal(test_play_hash(play), before);
    test_play_close(play);
}

#define SATCHEL(kind)                                                                              \
    TEST_FLAT "Item " kind " = () Item Key = () Player = (Inventory = ('A' = " kind "))"           \
              " Rule R = For Player Action Self.Give('A', 'Key')"

static void test_an_item_whose_slot_was_taken_meanwhile_is_not_lost(void **state) {
    (void)state;
    TestPlay *play = test_play(SATCHEL("Bone"));
    test_play_reload(play, SATCHEL("Stick"));
    test_play_ticks(play, 1);
    test_play_reload(play, SATCHEL("Bone"));
    assert_int_equal(game_slot_count(play->game, 0), 1);
    assert_int_equal(test_play_count(play, "Key"), 1);
    test_play_close(play);
}

#define QUEST(name, more)                                                                          \
    TEST_FLAT "Player = (BehaviorTree = T) BehaviorTree T = Sequence(Action Log('tree') " more     \
              " Action Wait(99)) Rule " name                                                       \
              " = For Level Sequence(Action Log('rule') Action Wait(99))"

static void test_a_tree_takes_up_its_old_state_with_its_old_shape(void **state) {
    (void)state;
    TestPlay *play = test_play(QUEST("Gift", ""));
    test_play_ticks(play, 2);
    test_play_reload(play, QUEST("Present", "Action Wait(1)"));
    test_play_ticks(play, 2);
    assert_log(play, "tree;rule;tree;rule;");
    test_play_reload(play, QUEST("Present", "Action Wait(1) Action Wait(1)"));
    test_play_reload(play, QUEST("Gift", ""));
    test_play_ticks(play, 2);
    assert_log(play, "");
    test_play_close(play);
}

#define HOME "Landscape H = Heightmap(Noise(50, 3) '#123' AirVoxel) Level Home = (Landscape = H) "
#define MINE "Landscape M = " GROUND " Level Mine = (Landscape = M Attr = ('Ore' = 1)) "
#define MINER                                                                                      \
    "NPC Bat = () Player = (Attr = ('Me' = true))"                                                 \
    " Rule Go = For Player Sequence(Condition(Player.Input.ButtonDown('Go'))"                      \
    "  Action Level.Load('Mi' + 'ne') Action Wait(0.1) Action Self.Teleport((40.5, 0.5, 7.5))"     \
    "  Action Level.Spawn('Bat', (9, 1, 9)) Action Level.AddAttr('Ore', 5)"                        \
    "  Action Level.Damage((3, -1, 3), 50))"                                                       \
    " Rule Feel = For Level Action Player.SetAttr('Heat', Level.Heat((3, -1, 3)))"

static void test_a_level_that_leaves_the_text_returns_with_all_that_was_in_it(void **state) {
    (void)state;
    TestPlay *play = test_play(HOME MINE MINER);
    test_play_tap(play, "Go");
    test_play_ticks(play, 20);
    test_play_reload(play, HOME MINER);
    assert_string_equal(game_level(play->game)->name, "Home");
    test_play_ticks(play, 20);
    test_play_reload(play, HOME MINER);
    test_play_reload(play, HOME MINE MINER);
    test_play_ticks(play, 1);
    assert_string_equal(game_level(play->game)->name, "Mine");
    assert_close(test_play_object(play, "Player").position.x, 40.5, 0);
    assert_true(test_play_object(play, "Bat").is_awake);
    assert_close(test_play_number(play, "Level", "Ore"), 6, 0);
    assert_close(test_play_number(play, "Player", "Heat"), 0.5, 0.01);
    test_play_close(play);
}

#define PICKER                                                                                     \
    "Item Gem = () Item Coin = () Player = () Rule Pick = For Player Sequence("                    \
    " Condition(Player.Input.ButtonDown('Pick')) Action Self.Nearest('Gem', 99).Remove())"

static void test_new_spawns_appear_on_visited_land_and_old_ones_do_not_again(void **state) {
    (void)state;
    TestPlay *play = test_play(FARM(GROUND GEMS("Gem")) PICKER);
    int gems = test_play_count(play, "Gem");
    test_play_tap(play, "Pick");
    for (int twice = 0; twice < 2; twice++) {
        test_play_reload(play, FARM(GROUND GEMS("Gem") "Scatter(Plane 9 16 1 Item(Coin))"
                                                       " Scatter(Plane 5 32 1 Item(Gem))") PICKER);
        assert_int_equal(test_play_count(play, "Coin"), gems / 4);
        assert_int_equal(test_play_count(play, "Gem"), gems - 1 + gems / 16);
        test_play_reload(play, FARM(GROUND GEMS("Gem")) PICKER);
    }
    test_play_close(play);
}

static void test_moving_the_land_does_not_double_the_herd(void **state) {
    (void)state;
    TestPlay *play = test_play(FARM(GROUND GEMS("Gem")) PICKER);
    int gems = test_play_count(play, "Gem");
    test_play_reload(play, FARM(GROUND "Scatter(Plane 3 8 1 Item(Gem))") PICKER);
    assert_int_equal(test_play_count(play, "Gem"), gems);
    test_play_reload(play, FARM(GROUND GEMS("Gem")) PICKER);
    assert_int_equal(test_play_count(play, "Gem"), gems);
    test_play_close(play);
}

static void test_spawns_that_a_crowd_held_back_come_later(void **state) {
    (void)state;
    TestPlay *play = test_play("Landscape L = Box((0, 0, 0) (124, 0, 99) Item(Gem) AirVoxel)"
                               " Level A = (Landscape = L PlayerSpawnPoint = (60, 9, 50)) Item Gem "
                               "= (Attr = ('Static' = true))"
                               " Handler H = On('Spawned') Sequence(Action Level.AddAttr('Born', "
                               "1) Action Wait(0.02) Action Self.Remove())");
    assert_close(test_play_number(play, "Level", "Born"), 12000, 0);
    test_play_ticks(play, 9);
    assert_close(test_play_number(play, "Level", "Born"), 12500, 0);
    test_play_close(play);
}

// It was saved by the first release, with two gems of its landscape picked up.
static void test_a_world_of_format_1_gets_new_spawns_and_not_the_old_again(void **state) {
    (void)state;
    assert_outcome(test_run("cp", VOXKILN_SOURCE_DIR "/tests/game/gems-format-1.world", "w"), 0,
                   "");
    test_write_game("game.gdl", FARM(GROUND GEMS("Gem") "Scatter(Plane 5 32 1 Item(Gem))") PICKER);
    assert_outcome(
        test_run("sh", "-c", "\"$0\" edit game.gdl --world w </dev/null", VOXKILN_BINARY), 0,
        "saved");
    assert_outcome(test_voxkiln("run", "w", "--ticks", "9"), 0, "objects     203,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_objects_of_a_renamed_kind_wait_unseen),
        test_in_folder(test_a_player_that_leaves_the_text_returns_with_its_things),
        test_in_folder(test_an_item_whose_slot_was_taken_meanwhile_is_not_lost),
        test_in_folder(test_a_tree_takes_up_its_old_state_with_its_old_shape),
        test_in_folder(test_a_level_that_leaves_the_text_returns_with_all_that_was_in_it),
        test_in_folder(test_new_spawns_appear_on_visited_land_and_old_ones_do_not_again),
        test_in_folder(test_moving_the_land_does_not_double_the_herd),
        test_in_folder(test_spawns_that_a_crowd_held_back_come_later),
        test_in_folder(test_a_world_of_format_1_gets_new_spawns_and_not_the_old_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
