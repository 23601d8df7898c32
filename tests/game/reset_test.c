// Level.Reset.
#include "tests/support/quarry.h"

#define ON(button, action)                                                                         \
    " Rule On" button " = For Player Sequence(Condition(Player.Input.ButtonDown('" button          \
    "')) " action ")"
#define WORLD                                                                                      \
    "Voxel Chest = ('Color' = '#A62' Attr = ('Coins' = 0)) NPC Hen = () Item Coin = () "           \
    "Landscape Yard = Box((3, 0, 3) (3, 0, 3) Voxel(Chest) Box((6, 0, 0) (6, 0, 0) NPC(Hen) "      \
    "Landscape(Flat)))"                                                                            \
    "Level Home = (Landscape = Yard PlayerSpawnPoint = (0.5, 1, 0.5) Attr = ('Score' = 1))"        \
    "Level Away = (Landscape = Flat PlayerSpawnPoint = (0.5, 1, 0.5))" TEST_PLAYER("'Gold' = 0")   \
        ON("Spoil",                                                                                \
           "Action Level.SetVoxel((2, 0, 2), 'Brick') Action Level.SetVoxel((900, -1, 2), 'Air')"  \
           " Action (3, 0, 3).SetAttr('Coins', 7) Action Level.AddAttr('Score', 1)"                \
           " Action Self.AddAttr('Gold', 1) Action Self.Nearest('Hen', 99).Remove()"               \
           " ForEach(i, Range(5000)) Action Level.Spawn('Coin', (2000 + i, 0, 0))"                 \
           " Action Self.Teleport((9.5, 1, 9.5))")                                                 \
            ON("Ask", "Action Log(List(Level.VoxelAt((2, 0, 2)), Level.VoxelAt((900, -1, 2)), "    \
                      "(3, 0, 3).Attr('Coins'),"                                                   \
                      " Level.Attr('Score'), Self.Count('Hen', 99), Self.Count('Coin', 9999), "    \
                      "Self.Attr('Gold'), Self.Position().X()).Join(' '))")                        \
                ON("Reset", "Action Level.Reset('Home')") ON("Leave", "Action Level.Load('Away')") \
                    ON("Return", "Action Level.Load('Home')") " Handler Hear = On('Removed') For " \
                                                              "Voxel(Brick) Action Log('heard')"

static void assert_state(TestPlay *play, const char *expected) {
    test_play_tap(play, "Ask");
    assert_log(play, expected);
}

static TestPlay *spoil(TestPlay *play, const char *expected) {
    test_play_tap(play, "Spoil");
    test_play_ticks(play, 60);
    assert_true(play->game->paging.count > 0);
    play = test_quarry_reopen(play);
    assert_state(play, expected);
    return play;
}

static void test_all_but_the_players_goes_back_each_time(void **state) {
    (void)state;
    TestPlay *play = spoil(test_quarry_open(WORLD, 1, 64), "Brick Air 7 2 0 5000 1 9.5;");
    test_play_tap(play, "Reset");
    assert_state(play, "Air Rock 0 1 1 0 1 0.5;");
    play = test_quarry_reopen(play);
    assert_state(play, "Air Rock 0 1 1 0 1 0.5;");
    play = spoil(play, "Brick Air 7 2 0 5000 2 9.5;");
    test_play_tap(play, "Reset");
    assert_state(play, "Air Rock 0 1 1 0 2 0.5;");
    test_quarry_close(play);
}

static void test_another_level_is_reset_as_it_is_entered(void **state) {
    (void)state;
    TestPlay *play = spoil(test_quarry_open(WORLD, 1, 64), "Brick Air 7 2 0 5000 1 9.5;");
    test_play_tap(play, "Leave");
    test_play_tap(play, "Reset");
    play = test_quarry_reopen(play);
    assert_string_equal(game_level(play->game)->name, "Away");
    test_play_tap(play, "Return");
    assert_state(play, "Air Rock 0 1 1 0 1 0.5;");
    test_quarry_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_all_but_the_players_goes_back_each_time),
        test_in_folder(test_another_level_is_reset_as_it_is_entered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
