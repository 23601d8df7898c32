// The standard library, played by input.
#include "tests/support/playing.h"

#define GAME(attributes, inventory)                                                                \
    TEST_FLAT "Include standard Player = (Appearance = ('Height' = 4 'Scale' = 0.5)"               \
              " Camera = ('Center' = (0, -0.5, 0)) Attr = (" attributes ")"                        \
              " Inventory = (" inventory ")) "
#define SPAWN(calls) " Handler Start = On('Entered') Sequence(Condition(Self == Level) " calls ") "

static void hold(TestPlay *play, const char *button, int ticks) {
    test_play_send(play, GAME_INPUT_PRESS, button, 0);
    test_play_ticks(play, ticks);
    test_play_send(play, GAME_INPUT_RELEASE, button, 0);
}

static void test_controls(void **state) {
    (void)state;
    TestPlay *play = test_play(GAME("'Speed' = 6", ""));
    test_play_send(play, GAME_INPUT_AXIS, "Vertical", 1);
    test_play_send(play, GAME_INPUT_AXIS, "Horizontal", 1);
    test_play_ticks(play, 60);
    CoreVec3 at = test_play_object(play, "Player").position;
    assert_close(at.x, 0.5 + 6 / sqrt(2), 1e-3);
    assert_close(at.z, 0.5 - 6 / sqrt(2), 1e-3);
    test_play_tap(play, "Jump");
    test_play_ticks(play, 23);
    assert_close(test_play_object(play, "Player").position.y, 1 + 1.6, 1e-3);
    test_play_close(play);
}

static void test_weapons_kill_and_run_out(void **state) {
    (void)state;
    TestPlay *play = test_play(
        GAME("", "'Knife' = Knife 'Gun' = Gun") "Item Knife = (Attr = ('Damage' = 99 'Range' = 1))"
                                                " Item Gun = (Attr = ('Damage' = 10 'Range' = 30 "
                                                "'Ammo' = 4 'Delay' = 0.25))"
                                                " NPC Dummy = (Appearance = ('Height' = 2) Attr = "
                                                "('Health' = 15 'Armor' = 0.5 'Knockback' = 0))"
                                                " Handler Boast(victim, kind) = On('Killed') "
                                                "Action Log(kind)"
                                                " Handler Wail(victim, killer) = On('Died') Action "
                                                "Log(killer)" SPAWN(
                                                    "Action Level.Spawn('Dummy', (0.5, 1, -9)) "
                                                    "Action Level.Spawn('Dummy', (0.5, 1, -15))"));
    hold(play, "Fire", 60);
    assert_close(test_play_number(play, "Dummy", "Health"), 15, 0);
    test_play_ticks(play, 30);
    test_play_tap(play, "2");
    hold(play, "Fire", 1);
    GameHud hud;
    game_hud(play->game, 0, &hud);
    assert_close(hud.hit_marker, 1, 0);
    assert_string_equal(hud.items[0].text, "Gun: 3");
    hold(play, "Fire", 200);
    assert_log(play, "Dummy;Player#1;");
    assert_int_equal(test_play_count(play, "Dummy"), 1);
    assert_close(test_play_number(play, "Dummy", "Health"), 10, 0);
    test_play_tap(play, "Switch");
    game_hud(play->game, 0, &hud);
    assert_string_equal(hud.items[0].text, "Knife");
    test_play_close(play);
}

static void test_a_hunter_kills_an_idle_player(void **state) {
    (void)state;
    TestPlay *play =
        test_play(GAME("'Health' = 30", "") "NPC Ogre = (BehaviorTree = HuntPlayer)" SPAWN(
            "Action Level.Spawn('Ogre', (9, 0.5, 0))"));
    test_play_ticks(play, 170);
    assert_close(test_play_number(play, "Player", "Health"), 20, 0);
    GameHud hud;
    game_hud(play->game, 0, &hud);
    assert_close(hud.items[0].fraction, 2.0 / 3, 1e-9);
    test_play_ticks(play, 300);
    assert_int_equal(game_outcome(play->game), GAME_LOST);
    test_play_close(play);
}

static void test_falls_hurt_and_wounds_heal(void **state) {
    (void)state;
    TestPlay *play = test_play(GAME("'Health' = 50 'FallDamage' = 2 'Healing' = 5", "")
                                   SPAWN("Action Player.Teleport((0, 11, 0))"));
    test_play_ticks(play, 62);
    assert_close(test_play_number(play, "Player", "Health"), 38 + 5, 1);
    test_play_ticks(play, 200);
    assert_close(test_play_number(play, "Player", "Health"), 50, 0);
    test_play_close(play);
}

static void test_digging_and_building(void **state) {
    (void)state;
    TestPlay *play = test_play(
        GAME("'Blocks' = 0",
             "") "Handler A(by, cell) = On('Dug') Action Log('dug ' + cell)"
                 " Handler B(by, cell) = On('Built') Action Log(Level.VoxelAt(cell) + cell)" SPAWN(
                     "Action Player.Turn(0, -30)"));
    hold(play, "Build", 20);
    test_play_tap(play, "Dig");
    assert_close(test_play_number(play, "Player", "Blocks"), 1, 0);
    hold(play, "Build", 60);
    assert_log(play, "dug (0, -1, -3);Rock(0, -1, -3);");
    assert_close(test_play_number(play, "Player", "Blocks"), 0, 0);
    test_play_close(play);
}

static void test_building_while_jumping_makes_a_tower_underfoot(void **state) {
    (void)state;
    TestPlay *play = test_play(GAME("'Bedrock' = 'Brick' 'Material' = 'Brick'", "")
                                   SPAWN("Action Player.Turn(0, -90)"));
    test_play_send(play, GAME_INPUT_PRESS, "Build", 0);
    hold(play, "Jump", 300);
    test_play_send(play, GAME_INPUT_RELEASE, "Build", 0);
    test_play_ticks(play, 60);
    CoreVec3 top = test_play_object(play, "Player").position;
    assert_true(top.y >= 7 && top.x == 0.5 && top.z == 0.5);
    hold(play, "Dig", 60);
    assert_close(test_play_object(play, "Player").position.y, top.y, 0);
    test_play_close(play);
}

static void test_pickups(void **state) {
    (void)state;
    TestPlay *play = test_play(GAME(
        "'Health' = 5 'MaxHealth' = 8",
        "") "Item Coin = (Attr = ('Gives' = 'Coins'))"
            " Item Pie = (Attr = ('Gives' = 'Health' 'Amount' = 9)) Item Axe = (Attr = ('Slot' = "
            "'Back'))"
            " Handler Got(thing, kind) = On('Collected') Action Log(kind)" SPAWN(
                "ForEach(i, Range(4)) Action Level.Spawn(List('Coin', 'Pie', 'Axe', 'Coin').At(i),"
                " (0.5, 0.5, -2 - 2 * i))"));
    test_play_send(play, GAME_INPUT_AXIS, "Vertical", 1);
    test_play_ticks(play, 120);
    assert_log(play, "Coin;Pie;Axe;Coin;");
    assert_close(test_play_number(play, "Player", "Coins"), 2, 0);
    assert_close(test_play_number(play, "Player", "Health"), 8, 0);
    assert_int_equal(game_slot_count(play->game, 0), 1);
    assert_int_equal(game_object_count(play->game), 1);
    test_play_close(play);
}

static void test_minds_and_decorators(void **state) {
    (void)state;
    TestPlay *play = test_play(GAME(
        "",
        "") "NPC Cow = (BehaviorTree = Wander) NPC Gnu = (BehaviorTree = Gnu)"
            " BehaviorTree Gnu = Decorator(InfiniteLoop()) Selector(Link Flee(Player, 9, 4) Link "
            "Flock(50, 3, 4))"
            " Rule Clock = For Level Decorator(Every(1)) Decorator(Repeat(100)) Sequence("
            "  Action Level.AddAttr('All', 1) Decorator(Sometimes(0.25)) Action "
            "Level.AddAttr('Some', 1))"
            " Rule Herd = For Player Action Self.SetAttr('Herd', Self.Nearest('Gnu', "
            "99).Count('Gnu', 7))" SPAWN(
                "Action Level.Spawn('Cow', (-30, 0.5, 0))"
                " ForEach(i, Range(6)) Action Level.Spawn('Gnu', (3 + 8 * i, 0.5, 9 * (i %% 2)))"));
    test_play_ticks(play, 610);
    assert_close(test_play_number(play, "Level", "All"), 1000, 0);
    assert_close(test_play_number(play, "Level", "Some"), 250, 50);
    assert_close(test_play_number(play, "Player", "Herd"), 5, 0);
    assert_true(core_vec3_length(test_play_object(play, "Gnu").position) > 9);
    CoreVec3 cow = test_play_object(play, "Cow").position;
    assert_in_range((int)(fabs(cow.x + 30) + fabs(cow.z)), 1, 20);
    test_play_close(play);
}

static void test_a_giant_can_land_a_blow(void **state) {
    (void)state;
    TestPlay *play = test_play(GAME(
        "'Health' = 30", "") "NPC Giant = (Appearance = ('Scale' = 5) BehaviorTree = "
                             "HuntPlayer)" SPAWN("Action Level.Spawn('Giant', (9, 2.5, 0.5))"));
    test_play_ticks(play, 600);
    assert_int_equal(game_outcome(play->game), GAME_LOST);
    test_play_close(play);
}

static void test_poison_kills_and_a_negative_blow_heals(void **state) {
    (void)state;
    TestPlay *play = test_play(
        GAME("'Health' = 5 'MaxHealth' = 20 'Armor' = 0.5",
             "") "Item Toadstool = (Attr = ('Gives' = 'Health' 'Amount' = -50))"
                 " Rule Cure = For Player Sequence(Condition(Player.Input.ButtonDown('Cure')) "
                 "Action Self.Hurt(-10))" SPAWN("Action Level.Spawn('Toadstool', (0.5, 0.5, -4))"));
    for (int cure = 0; cure < 2; cure++) {
        test_play_tap(play, "Cure");
        test_play_ticks(play, 1);
        assert_close(test_play_number(play, "Player", "Health"), cure ? 20 : 15, 0);
    }
    test_play_send(play, GAME_INPUT_AXIS, "Vertical", 1);
    test_play_ticks(play, 120);
    assert_close(test_play_number(play, "Player", "Health"), 0, 0);
    assert_int_equal(game_outcome(play->game), GAME_LOST);
    test_play_close(play);
}

static void test_magma_sets_in_water(void **state) {
    (void)state;
    TestPlay *play = test_play(
        "Include liquids Include blocks Landscape L = Heightmap(Plane 0 Voxel(Stone) "
        "AirVoxel)" SPAWN(
            "Action Level.SetVoxel((0, 0, 0), 'Magma') Action Wait(3)"
            " Action Level.SetVoxel((4, 0, 0), 'Water') Action Level.SetVoxel((0, 1, 0), 'Water')"
            " Action Wait(0.1) ForEach(x, List(0, 3)) Action Log(Level.VoxelAt((x, 0, 0)))"));
    test_play_ticks(play, 200);
    assert_log(play, "Obsidian;Basalt;");
    test_play_close(play);
}

static void test_magma_burns_what_is_in_it_but_not_on_its_brink(void **state) {
    (void)state;
    TestPlay *play = test_play("Include liquids " GAME("'Health' = 100 'Buoyancy' = 0", "") SPAWN(
        "ForEach(i, Range(4)) Action Level.SetVoxel((1 + i %% 2, -1, Floor(i / 2)), 'Magma')"
        " Action Player.Teleport((0.9, 1, 1)) Action Wait(1) Action Player.Teleport((2, 0, 1))"
        " Action Wait(1.5) Action Player.Teleport((9, 1, 9))"));
    test_play_ticks(play, 55);
    assert_close(test_play_number(play, "Player", "Health"), 100, 0);
    test_play_ticks(play, 200);
    assert_close(test_play_number(play, "Player", "Health"), 70, 0);
    test_play_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_controls),
        test_in_folder(test_weapons_kill_and_run_out),
        test_in_folder(test_a_hunter_kills_an_idle_player),
        test_in_folder(test_falls_hurt_and_wounds_heal),
        test_in_folder(test_digging_and_building),
        test_in_folder(test_building_while_jumping_makes_a_tower_underfoot),
        test_in_folder(test_pickups),
        test_in_folder(test_magma_sets_in_water),
        test_in_folder(test_magma_burns_what_is_in_it_but_not_on_its_brink),
        test_in_folder(test_minds_and_decorators),
        test_in_folder(test_a_giant_can_land_a_blow),
        test_in_folder(test_poison_kills_and_a_negative_blow_heals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
