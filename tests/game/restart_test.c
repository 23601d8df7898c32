// A restart resets the game, and keeps what the player built.
#include "game/game.h"
#include "game/state/state.h"
#include "tests/support/playing.h"

static void restart(TestPlay *play) {
    CoreError error;
    if (!engine_game_restart(play->session, &error)) fail_msg("%s", error.message);
    play->game = engine_game(play->session);
}

#define ON(button, action)                                                                         \
    " Rule On" button " = For Player Sequence(Condition(Player.Input.ButtonDown('" button          \
    "')) " action ")"

static void test_a_door_that_the_player_placed_stays_and_works(void **state) {
    (void)state;
    TestPlay *play = test_play("Include door " TEST_FLAT TEST_PLAYER("")
                                   ON("Fire", "Action Level.Spawn('Door', (0.5, 0.5, -2.5))"));
    test_play_tap(play, "Fire");
    test_play_ticks(play, 5);
    restart(play);
    test_play_ticks(play, 5);
    assert_int_equal(test_play_count(play, "Door"), 1);
    assert_int_not_equal(game_terrain_material(play->game->terrain, core_cell(0, 0, -3)), CORE_AIR);
    test_play_tap(play, "Use");
    test_play_ticks(play, 30);
    assert_close(test_play_number(play, "Door", "DoorAngle"), 90, 0);
    assert_int_equal(game_terrain_material(play->game->terrain, core_cell(0, 0, -3)), CORE_AIR);
    test_play_close(play);
}

#define CAMP                                                                                       \
    "Landscape L = Over(Heightmap(Plane 0 '#888' AirVoxel) Scatter(Plane 0 4 1 Item(Gem)))"        \
    " Level A = (Landscape = L Attr = ('WakeDistance' = 32 'Score' = 0))"                          \
    " Player = (Attr = ('Me' = true 'Static' = true) Inventory = ('A' = Lamp))"                    \
    " Item Gem = (Attr = ('Static' = true)) Item Lamp = () Item Sign = () Item Crate = ()"         \
    " Item Plan = (Attr = ('Plan' = true)) NPC Gun = (Attr = ('Static' = true) BehaviorTree = "    \
    "Idle)"                                                                                        \
    " NPC Wolf = (BehaviorTree = Idle) BehaviorTree Idle = Action Wait(1e6)"                       \
    " Handler Start = On('Entered') With('Me') Action Level.Spawn('Sign', (3, 1, 3))"              \
    " Handler Unfold(maker) = On('Spawned') With('Plan') Sequence(Action Self.SetAttr('Maker', "   \
    "maker)"                                                                                       \
    "  Action Level.Spawn('Crate', (6, 1, 6)))"                                                    \
    " Rule Rain = For Player Sequence(Action Wait(0.2) Action Level.Spawn('Sign', (9, 1, 9)) "     \
    "Action Wait(99))" ON(                                                                         \
        "Build", "Action Wait(0.5) Action Level.Spawn('Plan', (4, 1, 4)) Action Self.Drop('A')"    \
                 " Action Level.Spawn('Gun', (5, 1, 5)) Action Level.Spawn('Wolf', (7, 1, 7))"     \
                 " Action Self.Nearest('Gem', 9).Remove() Action Level.AddAttr('Score', 1)")       \
        ON("Roam", "ForEach(i, Range(60)) Sequence(Action Self.Teleport(Self.Position() + (64, "   \
                   "0, 0)) Action Wait(0.14))")                                                    \
            ON("Ask", "Action Log(Self.Nearest('Plan', 99).Attr('Maker') == Player)")

static void check_camp(TestPlay *play, int gems) {
    static const char *const once[] = {"Plan", "Crate", "Gun", "Lamp", "Sign", "Player"};
    for (size_t i = 0; i < CORE_COUNT(once); i++)
        assert_int_equal(test_play_count(play, once[i]), 1);
    assert_int_equal(game_level_population(play->game), gems + (int)CORE_COUNT(once));
    assert_int_equal(game_slot_count(play->game, 0), 1);
    assert_close(test_play_number(play, "Level", "Score"), 0, 0);
    test_play_tap(play, "Ask");
    assert_log(play, "true;");
}

static void test_only_what_the_player_placed_stays(void **state) {
    (void)state;
    TestPlay *play = test_play(CAMP);
    int gems = test_play_count(play, "Gem");
    test_play_tap(play, "Build");
    test_play_ticks(play, 10);
    test_play_reload(play, CAMP);
    test_play_ticks(play, 30);
    restart(play);
    check_camp(play, gems);

    test_play_tap(play, "Roam");
    test_play_ticks(play, 600);
    assert_int_equal(test_play_count(play, "Crate"), 0); // It is paged out.
    restart(play);
    assert_int_equal(play->game->paging.count, 0);
    check_camp(play, gems);
    test_play_close(play);
}

static void check_door_works(TestPlay *play) {
    test_play_ticks(play, 5);
    assert_int_equal(test_play_count(play, "Door"), 1);
    assert_int_not_equal(game_terrain_material(play->game->terrain, core_cell(0, 0, -3)), CORE_AIR);
    test_play_tap(play, "Use");
    test_play_ticks(play, 30);
    assert_int_equal(game_terrain_material(play->game->terrain, core_cell(0, 0, -3)), CORE_AIR);
}

#define SLOW                                                                                       \
    "Include door Item Crate = (Attr = ('Static' = true)) Item Coin = () " TEST_FLAT TEST_PLAYER(  \
        "") " Rule Build = For Player"                                                             \
            " Sequence(Condition(Player.Input.ButtonDown('Fire')) Action Wait(3)"                  \
            "  Action Level.Spawn('Door', (0.5, 0.5, -2.5)) Action Level.Spawn('Crate', (5, 1, "   \
            "5)))"                                                                                 \
            " Rule Mint = For Player "                                                             \
            "Selector(Sequence(Condition(Player.Input.ButtonDown('Fire')) Action Log(1))"          \
            "  Sequence(Condition(Self.Nearest('Crate', 99) != None && Self.Nearest('Coin', 99) "  \
            "== None) Action Level.Spawn('Coin', (9, 1, 9))))"

static void test_a_slow_build_stays_and_what_the_game_does_meanwhile_does_not(void **state) {
    (void)state;
    TestPlay *play = test_play(SLOW);
    test_play_tap(play, "Fire");
    test_play_ticks(play, 150);
    test_play_reload(play, SLOW);
    test_play_ticks(play, 60);
    assert_int_equal(test_play_count(play, "Coin"), 1);
    for (int i = 0; i < 2; i++) {
        restart(play);
        assert_int_equal(test_play_count(play, "Crate"), 1);
        assert_int_equal(test_play_count(play, "Coin"), 0);
    }
    check_door_works(play);
    test_play_close(play);
}

#define GATEHOUSE                                                                                  \
    "Include door Item Gem = (Attr = ('Static' = true))"                                           \
    " Landscape L = Over(Heightmap(Plane 0 '#888' AirVoxel) Scatter(Plane 5 4 1 Item(Gem)))"       \
    " Level A = (Landscape = L PlayerSpawnPoint = (0.5, 1, 0.5) Attr = ('WakeDistance' = "         \
    "32))" TEST_PLAYER(                                                                            \
        "'Me' = true 'Static' = true") " Handler Start = On('Entered') With('Me') Action "         \
                                       "Level.Spawn('Door', (0.5, 0.5, -2.5))"                     \
                                       " Rule Far = For Level Sequence(Action Wait(1) Action "     \
                                       "Level.Spawn('Door', (9.5, 0.5, 9.5)) Action Wait(99))" ON( \
                                           "Roam", "ForEach(i, Range(60)) Sequence(Action "        \
                                                   "Self.Teleport(Self.Position() + (64, 0, 0)) "  \
                                                   "Action Wait(0.14))")

static void test_a_fixture_stays_until_the_game_spawns_it_again(void **state) {
    (void)state;
    TestPlay *play = test_play(GATEHOUSE);
    test_play_tap(play, "Roam");
    test_play_ticks(play, 600);
    assert_int_equal(test_play_count(play, "Door"), 0); // Both are paged out.
    for (int i = 0; i < 2; i++) {
        restart(play);
        assert_int_equal(test_play_count(play, "Door"), 2);
        uint64_t hash = test_play_hash(play);
        test_play_reload(play, GATEHOUSE);
        assert_int_equal(test_play_hash(play), hash);
        test_play_ticks(play, 90);
        assert_int_equal(test_play_count(play, "Door"), 2);
    }
    test_play_close(play);
}

// The first release saved it, after its player placed a Door and a Crate. The game's own are four
// Gems of the landscape, a Sign and a Lift that moves.
static void test_what_was_placed_in_a_world_of_format_1_stays(void **state) {
    (void)state;
    assert_outcome(test_run("cp", VOXKILN_SOURCE_DIR "/tests/game/placed-format-1.world", "w"), 0,
                   "");
    EngineSceneOptions options = engine_scene_default_options();
    options.name = "w";
    options.use = ENGINE_PLAY_UNSAVED;
    TestPlay *play = test_play_open(&options);
    static const char *const once[] = {"Door", "Crate", "Sign", "Lift"};
    for (int i = 0; i < 2; i++) {
        restart(play);
        for (size_t j = 0; j < CORE_COUNT(once); j++)
            assert_int_equal(test_play_count(play, once[j]), 1);
        assert_int_equal(test_play_count(play, "Gem"), 4);
    }
    check_door_works(play);
    test_play_close(play);
}

#define YARD(name)                                                                                 \
    "Landscape Flat = Heightmap(Plane 0 '#5A4' AirVoxel) Player = ()"                              \
    " Level " name " = (Landscape = Flat PlayerSpawnPoint = (2, 1, 50))" ON(                       \
        "Fire", "ForEach(i, Range(16)) Action Level.SetVoxel((i % 4, 0, Floor(i / 4)), 'Air')")

static void check_the_tower_lands(void (*interrupt)(TestPlay *play)) {
    TestPlay *play = test_play("%s", YARD("Yard"));
    test_play_send(play, GAME_INPUT_EDIT, "box 0 0 0 3 30 3 #B63", 0);
    test_play_tap(play, "Fire");
    test_play_ticks(play, 30);
    assert_true(game_current(play->game)->rubble.clumps.count > 0);
    interrupt(play);
    test_play_ticks(play, 900);
    int count = 0;
    for (int i = 0; i < 100 * 100 * 32; i++)
        count += game_terrain_material(play->game->terrain,
                                       core_cell(i % 100 - 50, i / 10000, i / 100 % 100 - 50)) !=
                 CORE_AIR;
    assert_int_equal(count, 480);
    test_play_close(play);
}

static void rename_level(TestPlay *play) { test_play_reload(play, YARD("Court")); }

static void test_cells_in_mid_fall_land_after_a_restart_or_a_new_name(void **state) {
    (void)state;
    check_the_tower_lands(restart);
    check_the_tower_lands(rename_level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_a_slow_build_stays_and_what_the_game_does_meanwhile_does_not),
        test_in_folder(test_a_fixture_stays_until_the_game_spawns_it_again),
        test_in_folder(test_what_was_placed_in_a_world_of_format_1_stays),
        test_in_folder(test_a_door_that_the_player_placed_stays_and_works),
        test_in_folder(test_only_what_the_player_placed_stays),
        test_in_folder(test_cells_in_mid_fall_land_after_a_restart_or_a_new_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
