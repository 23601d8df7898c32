// Cells that act: their attributes, their handlers and how they fall.
#include "tests/support/gdl_games.h"
#include "tests/support/quarry.h"

#include <stdlib.h>

#define ON(button, action)                                                                         \
    " Rule On" button " = For Player Sequence(Condition(Player.Input.ButtonDown('" button          \
    "')) " action ")"
#define CHEST " Voxel Chest = ('Color' = '#A62' Attr = ('Coins' = 0 'Lid' = 'shut'))"
#define SAND " Voxel Sand = ('Color' = '#DC8' 'Collapse' = true)"
#define YARD TEST_FLAT TEST_PLAYER("") CHEST
#define FILL                                                                                       \
    ON("Fill", "Action Level.SetVoxel((5, 0, 5), 'Chest') Action (5, 0, 5).AddAttr('Coins', 7)")
#define ASK ON("Ask", "Action Log((5, 0, 5).Attr('Coins'))")

static void edit(TestPlay *play, const char *line) {
    test_play_send(play, GAME_INPUT_EDIT, line, 0);
    test_play_ticks(play, 1);
}

static void assert_coins(TestPlay *play, const char *expected) {
    test_play_log(play);
    test_play_tap(play, "Ask");
    assert_log(play, expected);
}

static const GameCells *cells_of(const TestPlay *play) { return &game_current(play->game)->cells; }

static const char *voxel_at(const TestPlay *play, int x, int y, int z) {
    return game_voxel_name_at(play->game, core_cell(x, y, z))->text;
}

// A reload saves the game and loads it again.
static void save_and_load(TestPlay *play) {
    CoreBytes text = test_read_file("game.gdl");
    uint64_t hash = test_play_hash(play);
    test_play_reload(play, (const char *)text.bytes);
    assert_int_equal(test_play_hash(play), hash);
    core_bytes_free(&text);
}

static void test_the_farm_plays_the_same_across_a_save(void **state) {
    (void)state;
    const char *farm = VOXKILN_SOURCE_DIR "/tests/game/farm.gdl";
    // At tick 150 the plate has been crossed, sand is in the air and the chest is cracked.
    test_write_text("in", "10 press Use\n11 release Use\n20 press Use\n21 release Use\n"
                          "30 press Fire\n45 release Fire\n"
                          "70 axis Horizontal 1\n125 axis Horizontal 0\n");
    test_write_text("on", "50 axis Horizontal -1\n105 axis Horizontal 0\n120 press Fire\n"
                          "140 release Fire\n");
    test_write_text("all", "10 press Use\n11 release Use\n20 press Use\n21 release Use\n"
                           "30 press Fire\n45 release Fire\n"
                           "70 axis Horizontal 1\n125 axis Horizontal 0\n"
                           "200 axis Horizontal -1\n255 axis Horizontal 0\n270 press Fire\n"
                           "290 release Fire\n");
    uint64_t hash =
        test_printed_hash(test_voxkiln("run", farm, "--ticks", "900", "--input", "all"));
    test_printed_hash(test_voxkiln("run", farm, "--ticks", "150", "--input", "in", "--world", "w"));
    assert_int_equal(hash,
                     test_printed_hash(test_voxkiln("run", "w", "--ticks", "750", "--input", "on",
                                                    "--simd", "portable", "--memory", "8")));
    assert_outcome(test_voxkiln("verify", "w"), 0, "");
    TestProcess report = test_voxkiln("run", "w", "--ticks", "0", "--json");
    static const char *const facts[] = {"\"Ripe\": 4", "\"Cellar\": \"Sprout\"", "\"Steps\": 2",
                                        "\"Found\": 2", "\"Heap\": \"SandSandAir\""};
    for (size_t i = 0; i < CORE_COUNT(facts); i++) assert_contains(report.out, facts[i]);
    assert_contains(report.out, "\"Lawn\": ");
    assert_true(strtol(strstr(report.out, "\"Lawn\": ") + strlen("\"Lawn\": "), NULL, 10) > 20);
    test_process_free(&report);
}

static void test_a_cell_has_its_own_attributes_over_its_voxels(void **state) {
    (void)state;
    TestPlay *play = test_play(
        YARD " Item Key = ()" FILL ON(
            "Go",
            "Action Level.SetVoxel((6, 0, 5), 'Chest') Action Level.Spawn('Key', (9, 1, 9))"
            " Let(c, (5.9, 0.2, 5.5)) Sequence("
            "  Action c.SetAttr('Holds', List('a' + 1, 2.5, Self.Nearest('Key', 99)))"
            "  Action c.SetAttr('Lid', None)"
            "  Action Log(c.Attr('Coins') + ' ' + (6, 0, 5).Attr('Coins') + ' ' + c.Kind())"
            "  Action Log(c.Attr('Lid')) Action Log((6, 0, 5).Attr('Lid'))"
            "  Decorator(Invert()) Action (5, 9, 5).SetAttr('Coins', 1) Action Log('not air'))")
            ON("Ask",
               "Let(l, (5, 0, 5).Attr('Holds')) Action Log(l.At(0) + l.At(1) + l.At(2).Kind())"));
    test_play_tap(play, "Fill");
    test_play_tap(play, "Go");
    assert_log(play, "7 0 Chest;None;shut;not air;");
    save_and_load(play);
    assert_coins(play, "a12.5Key;");
    test_play_close(play);
}

static void test_attributes_go_with_the_cell_and_come_back_with_an_undo(void **state) {
    (void)state;
    TestPlay *play = test_play(YARD FILL ASK ON("Dig", "Action Level.Damage((5, 0, 5), 999)"));
    test_play_tap(play, "Fill");
    edit(play, "set 5 0 5 Chest:east");
    assert_coins(play, "7;");
    edit(play, "sphere 5 0 5 3 air");
    assert_int_equal(cells_of(play)->entry_count, 0);
    edit(play, "set 5 0 5 Chest");
    assert_coins(play, "0;");
    save_and_load(play);
    for (int round = 0; round < 2; round++) {
        edit(play, "undo");
        edit(play, "undo");
        assert_coins(play, "7;");
        edit(play, "redo");
        edit(play, "redo");
        assert_coins(play, "0;");
    }
    test_play_tap(play, "Fill");
    edit(play, "undo");
    edit(play, "redo");
    assert_coins(play, "7;");
    test_play_tap(play, "Dig");
    edit(play, "set 5 0 5 Chest");
    assert_coins(play, "0;");
    assert_int_equal(cells_of(play)->entry_count, 0);
    test_play_close(play);
}

static void test_attributes_outlast_changes_to_the_text(void **state) {
    (void)state;
#define BURIED(voxel, level)                                                                       \
    "Voxel " voxel " = ('Color' = '#A62' Attr = ('Coins' = 1)) Landscape L = Heightmap(Plane 1 "   \
    "Voxel(" voxel ") AirVoxel) Landscape M = AirVoxel " level TEST_PLAYER("")                     \
        ASK ON("Fill", "Action (5, 0, 5).AddAttr('Coins', 6)")
#define HOME "Level A = (Landscape = L PlayerSpawnPoint = (0, 3, 0))"
    TestPlay *play = test_play(BURIED("Chest", HOME));
    test_play_tap(play, "Fill");
    test_play_reload(play, BURIED("Box", HOME));
    assert_coins(play, "1;");
    test_play_tap(play, "Fill");
    test_play_tap(play, "Fill");
    test_play_reload(play, BURIED("Chest", "Level Void = (Landscape = M Attr = ('Gravity' = 0))"));
    assert_coins(play, "None;");
    test_play_reload(play, BURIED("Chest", HOME));
    assert_coins(play, "7;");
    CoreError error;
    assert_true(engine_game_restart(play->session, &error));
    play->game = engine_game(play->session);
    assert_coins(play, "7;");
    test_play_close(play);
}

static void test_far_cells_take_no_memory_and_go_on_when_the_player_returns(void **state) {
    (void)state;
    TestPlay *play = test_play(
        TEST_FLAT TEST_PLAYER("'Static' = true") CHEST
        " Handler Earn = On('Placed') For Voxel(Chest) Decorator(InfiniteLoop())"
        "  Sequence(Action Self.AddAttr('Coins', 1) Action Wait(0.1))"
        " Rule Roam = For Player Sequence(Condition(Level.Time() < 10) Action Self.Teleport("
        "  (Round(Level.Time() * 60) * 64, 2, 0)) Action Level.SetVoxel(Self.Position() + (5, -2, "
        "5), 'Chest'))" ON("Home", "Action Self.Teleport((0, 2, 0))") ASK);
    int most_records = 0, most_tasks = 0;
    for (int tick = 0; tick < 800; tick++) {
        test_play_ticks(play, 1);
        most_records = core_max(most_records, play->game->paging.record_count);
        most_tasks = core_max(most_tasks, cells_of(play)->tasks.count);
    }
    assert_int_equal(cells_of(play)->entry_count, 600);
    assert_in_range(most_tasks, 3, 40);
    assert_in_range(most_records, 1, 900);
    assert_in_range(play->game->paging.record_count, 1, 200);
    assert_coins(play, "5;");
    save_and_load(play);
    test_play_tap(play, "Home");
    test_play_ticks(play, 37);
    assert_coins(play, "9;");
    test_play_close(play);
}

#define WITNESS                                                                                    \
    " Handler P(who, how) = On('Placed') For Voxel(Chest) Action Log('+' + how + (who == Player))" \
    " Handler R(who, how) = On('Removed') For Voxel With('Lid')"                                   \
    "  Action Log('-' + how + Self.Kind() + Self.Attr('Coins'))"

static void test_handlers_hear_of_every_change(void **state) {
    (void)state;
    TestPlay *play = test_play(
        YARD WITNESS FILL ON("Dig", "Action Level.Explode((5, 0, 5), 0.5, 999)")
            ON("Flash", "Action Level.SetVoxel((7, 0, 7), 'Chest') Action Level.SetVoxel((7, 0, "
                        "7), 'Air')") " Handler N(cell, how) = On('NeighborChanged') For "
                                      "Voxel(Brick) Action Log(how + (cell - Self).X())");
    edit(play, "set 4 0 5 Brick");
    test_play_tap(play, "Fill");
    assert_log(play, "+settrue;set1;");
    edit(play, "box 5 0 5 6 0 6 air");
    assert_log(play, "-editChest7;edit1;");
    edit(play, "undo");
    assert_log(play, "+editfalse;edit1;");
    test_play_tap(play, "Dig");
    assert_log(play, "-burstChest7;burst1;");
    test_play_tap(play, "Flash");
    assert_log(play, "+settrue;-setChest0;");
    test_play_tap(play, "Fill");
    test_play_log(play);
    edit(play, "box -99999 0 -99999 99999 99999 99999 air");
    assert_log(play, "-editChest7;");
    test_play_close(play);
}

static void test_the_stream_matches_a_comparison_of_all_cells(void **state) {
    (void)state;
    TestPlay *play = test_play(YARD WITNESS);
    const CoreBox box = {core_cell(-16, -16, -16), core_cell(16, 16, 16)};
    static const char *const fills[] = {"air", "Rock", "Chest", "#123"};
    uint64_t random = 1;
    for (int round = 0; round < 60; round++) {
        int n[5];
        for (int i = 0; i < 5; i++) n[i] = (int)(core_mix64(++random) % 12);
        char line[96] = "undo";
        if (round % 3 == 0)
            (void)snprintf(line, sizeof line, "sphere %d %d %d %d %s", n[0] - 6, n[1] - 6, n[2] - 6,
                           n[3] / 2, fills[n[4] % 4]);
        else if (round % 3 == 1 || n[4] < 4)
            (void)snprintf(line, sizeof line, "box %d %d %d %d %d 3 %s", -n[0], -n[1], -n[2], n[3],
                           n[1], fills[n[4] % 4]);
        CoreGrid before = test_quarry_cells(play, box);
        test_play_send(play, GAME_INPUT_EDIT, line, 0);
        CoreGrid now = test_quarry_cells(play, box);
        const GameChanges *changes = &play->game->changes;
        for (int i = 0; i < changes->found.count; i++) {
            const GameChange change = changes->found.at[i];
            CoreMaterialId *cell = &before.cells[core_grid_index(&before, change.cell)];
            assert_true(*cell == change.before && change.before != change.now);
            *cell = change.now;
        }
        assert_memory_equal(before.cells, now.cells,
                            (size_t)core_box_volume(box) * sizeof *now.cells);
        core_grid_free(&before);
        core_grid_free(&now);
    }
    test_play_close(play);
}

static void test_a_game_that_uses_none_of_it_compares_and_saves_nothing(void **state) {
    (void)state;
    TestPlay *play = test_play(YARD ASK ON("Go", "Action Level.Explode((5, 0, 5), 4, 150)"));
    test_play_tap(play, "Go");
    assert_coins(play, "None;");
    assert_null(play->game->changes.materials.at);
    assert_int_equal(play->game->paging.hash, 0);
    CoreBytes saved;
    assert_true(game_save(play->game, &saved, &(CoreError){0}));
    static const char *const tags[] = {"cells", "cargo", "cracks"};
    for (size_t at = 0; at + 6 < saved.size; at++)
        for (size_t i = 0; i < CORE_COUNT(tags); i++)
            assert_int_not_equal(memcmp(saved.bytes + at, tags[i], strlen(tags[i])), 0);
    core_bytes_free(&saved);
    test_play_close(play);
}

static void test_a_chain_is_bounded_and_goes_on_across_a_save(void **state) {
    (void)state;
    static const char fire[] = YARD
        " Handler Burn = On('Placed') For Voxel(Brick) Sequence(Action Level.AddAttr('Burnt', 1)"
        "  ForEach(i, Range(1000)) Condition(i)"
        "  ForEach(s, List((1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1))) Sequence("
        "   Condition(Abs((Self + s).X()) < 30 && Abs((Self + s).Z()) < 30)"
        "   Action Level.SetVoxel(Self + s, 'Brick')))";
    uint64_t hashes[2];
    for (int saves = 0; saves < 2; saves++) {
        TestPlay *play = test_play("%s", fire);
        edit(play, "set 0 -1 0 Brick");
        assert_close(test_play_number(play, "Level", "Burnt"), 1, 0);
        double most = 0;
        for (int tick = 0; tick < 110; tick++) {
            const double before = test_play_number(play, "Level", "Burnt");
            if (saves && tick % 25 == 5) save_and_load(play);
            test_play_ticks(play, 1);
            most = fmax(most, test_play_number(play, "Level", "Burnt") - before);
        }
        assert_in_range((int)most, 40, 80);
        assert_close(test_play_number(play, "Level", "Burnt"), 59 * 59, 0);
        hashes[saves] = test_play_hash(play);
        test_play_close(play);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void test_a_runaway_handler_stops_the_game_at_its_line(void **state) {
    (void)state;
    TestPlay *play =
        test_play(YARD FILL "\nHandler H = On('Placed') For Voxel(Chest)\n"
                            "ForEach(i, Range(9999)) ForEach(j, Range(9999)) Condition(j)");
    test_play_send(play, GAME_INPUT_PRESS, "Fill", 0);
    CoreError error;
    assert_false(engine_game_tick(play->session, &error));
    assert_contains(error.message, "game.gdl:3:");
    assert_contains(error.message, "budget");
    test_play_close(play);
}

static void test_a_handler_waits_with_its_cell(void **state) {
    (void)state;
    TestPlay *play = test_play(
        YARD " Handler Push(who) = On('Used') For Voxel(Chest) Sequence(Action Log(who == Player)"
             "  Action Level.SetVoxel(Self, 'Brick') Action Wait(0.5) Action Level.SetVoxel(Self, "
             "'Chest'))"
             " Handler Gift = On('Knock') For Voxel(Rock) Decorator(Once()) Action Log('gift')"
             " Handler Echo = On('Knock') For Voxel(Rock) Decorator(Cooldown(1)) Action Log('echo')"
             " Handler Regrow = On('Removed') For Voxel(Rock) Sequence(Action Wait(0.5) Action "
             "Level.SetVoxel(Self, Self.Kind()))" ON("Knock", "Action (9, -1, 9).Send('Knock')"));
    edit(play, "set 0 1 -2 Chest");
    test_play_tap(play, "Use");
    assert_log(play, "true;");
    assert_string_equal(voxel_at(play, 0, 1, -2), "Brick");
    save_and_load(play);
    test_play_ticks(play, 30);
    assert_string_equal(voxel_at(play, 0, 1, -2), "Chest");
    test_play_tap(play, "Use");
    edit(play, "set 0 1 -2 air");
    test_play_ticks(play, 40);
    assert_string_equal(voxel_at(play, 0, 1, -2), "Air");
    assert_int_equal(cells_of(play)->tasks.count, 0);
    test_play_tap(play, "Knock");
    test_play_ticks(play, 5);
    test_play_tap(play, "Knock");
    assert_log(play, "true;gift;echo;");
    test_play_ticks(play, 60);
    test_play_tap(play, "Knock");
    assert_log(play, "echo;");
    edit(play, "set 9 -1 9 air");
    save_and_load(play);
    test_play_ticks(play, 30);
    test_play_tap(play, "Knock");
    assert_log(play, "gift;echo;");
    test_play_close(play);
}

static void test_a_plate_counts_what_stands_on_it(void **state) {
    (void)state;
    TestPlay *play = test_play(
        "Include health " YARD
        " Item Box = (Appearance = ('Fill' = true 'Scale' = 0.3) Attr = ('Health' = 9))"
        " Handler In(it, n) = On('SteppedOn') For Voxel(Brick) Sequence(Action Log('on' + n) "
        "Action it.Hurt(2))"
        " Handler Out(it, n) = On('SteppedOff') For Voxel(Brick) Action Log('off' + n + (it == "
        "None))" ON("Drop", "Action Level.Spawn('Box', (5.25 + Self.Count('Box', 99) / 2, 1, 5.5))")
            ON("Take", "Action Self.Nearest('Box', 99).Remove()"));
    edit(play, "set 5 -1 5 Brick");
    for (int box = 0; box < 2; box++) {
        test_play_tap(play, "Drop");
        test_play_ticks(play, 40);
        save_and_load(play);
    }
    assert_close(test_play_number(play, "Box", "Health"), 7, 0);
    test_play_tap(play, "Take");
    assert_log(play, "on1;on2;off1true;");
    test_play_close(play);
}

static void test_random_ticks_come_at_their_rate_and_only_near_players(void **state) {
    (void)state;
    TestPlay *play = test_play(
        "Voxel Rock = '#888' Landscape L = Box((-200, -8, 0) (200, -1, 15) Voxel(Rock) AirVoxel)"
        " Level A = (Landscape = L PlayerSpawnPoint = (8, 1, 8) Attr = ('TickSeconds' = 4 "
        "'TickDistance' = 16))" TEST_PLAYER(
            "") " Handler T = On('RandomTick') For Voxel Sequence(Action Level.AddAttr('Ticks', 1)"
                "  Action Level.SetAttr('Far', Max(Otherwise(Level.Attr('Far'), 0), Abs(Self.X() - "
                "7.5))))");
    CoreError error;
    assert_true(game_add_player(play->game, 1, &error));
    test_play_ticks(play, 240);
    assert_close(test_play_number(play, "Level", "Ticks"), 48 * 8 * 16, 250);
    assert_close(test_play_number(play, "Level", "Far"), 23.5, 0);
    test_play_close(play);
}

static void test_growth_is_silent_but_not_what_a_player_sets_off(void **state) {
    (void)state;
    TestPlay *play =
        test_play(YARD " Handler Grow = On('Placed') For Voxel(Chest) Action Level.SetVoxel(Self, "
                       "'Brick')" ON("Sow", "Action Level.SetVoxel((6, 0, 5), 'Chest')"));
    edit(play, "set 5 0 5 Chest");
    assert_string_equal(voxel_at(play, 5, 0, 5), "Brick");
    assert_int_equal(game_happenings(play->game).count, 0);
    test_play_tap(play, "Sow");
    assert_int_equal(game_happenings(play->game).count, 2);
    test_play_close(play);
}

static void settle(TestPlay *play) {
    test_play_ticks(play, 2);
    for (int tick = 0; test_quarry_clumps(play)->count > 0; tick++) {
        assert_true(tick < 900);
        test_play_ticks(play, 1);
        if (tick == 5) save_and_load(play);
        if (test_quarry_clumps(play)->count == 0) test_play_ticks(play, 2);
    }
}

static void test_attributes_fall_with_their_cells(void **state) {
    (void)state;
    TestPlay *play = test_play(
        YARD
        " Handler P(who, how) = On('Placed') For Voxel(Chest) Sequence(Condition(how == 'fall')"
        "  Action Level.AddAttr('Sum', Self.Attr('Coins')))"
        " Handler R = On('Removed') For Voxel(Chest) Action Level.AddAttr('Spilt', "
        "1 + Self.Attr('Coins'))" ON(
            "Fill",
            "ForEach(i, Range(40)) Action (9 + i %% 2, 1 + Floor(i / 2), 9).SetAttr('Coins', i)")
            ON("Cut", "Action Level.SetVoxel((9, 0, 9), 'Air')"));
    edit(play, "set 9 0 9 Brick");
    edit(play, "box 9 1 9 10 20 9 Chest");
    test_play_tap(play, "Fill");
    test_play_tap(play, "Cut");
    assert_int_equal(cells_of(play)->entry_count, 0);
    settle(play);
    assert_int_equal(cells_of(play)->entry_count, 40);
    assert_close(test_play_number(play, "Level", "Sum"), 39 * 20, 0);
    assert_int_equal(test_quarry_count(play, "Chest", test_box(-24, 0, -24, 40, 24, 40)), 40);
    edit(play, "box -24 0 -24 39 23 39 air");
    test_play_ticks(play, 2);
    // Each was removed once, with what it held.
    assert_close(test_play_number(play, "Level", "Spilt"), 40 + 39 * 20, 0);
    test_play_close(play);
}

static void test_sand_falls_without_collapse_and_waits_on_a_head(void **state) {
    (void)state;
    TestPlay *play = test_play(YARD SAND ON("Calm", "Action Level.SetAttr('Collapse', false)")
                                   ON("Move", "Action Self.Teleport((-9, 1, -9))"));
    const CoreBox all = {core_cell(-24, -8, -24), core_cell(40, 48, 40)};
    test_play_tap(play, "Calm");
    edit(play, "box 5 -3 5 5 -1 5 air");
    edit(play, "box 5 1 5 5 3 5 Sand");
    settle(play);
    for (int y = -3; y < 1; y++)
        assert_string_equal(voxel_at(play, 5, y, 5), y < 0 ? "Sand" : "Air");
    edit(play, "box 10 2 10 14 2 14 Brick");
    edit(play, "box 10 3 10 14 5 14 Sand");
    test_play_ticks(play, 3);
    assert_int_equal(test_quarry_clumps(play)->count, 0);
    edit(play, "box 10 2 10 14 2 14 air");
    settle(play);
    assert_int_equal(test_quarry_count(play, "Sand", all), 78);
    CoreGrid cells = test_quarry_cells(play, all);
    for (size_t i = 64 * 64; i < (size_t)core_box_volume(all); i++)
        assert_true(cells.cells[i] == CORE_AIR || cells.cells[i - 64 * 64] != CORE_AIR);
    core_grid_free(&cells);
    edit(play, "set 0 2 0 Sand");
    settle(play);
    assert_string_equal(voxel_at(play, 0, 2, 0), "Sand");
    save_and_load(play);
    test_play_tap(play, "Move");
    settle(play);
    assert_string_equal(voxel_at(play, 0, 0, 0), "Sand");
    test_play_close(play);
}

static int count_in_layer(const TestPlay *play, const char *voxel, int y) {
    return test_quarry_count(play, voxel, (CoreBox){core_cell(0, y, 0), core_cell(20, y + 1, 20)});
}

static void test_leaves_hang_and_hold_what_lands_on_them(void **state) {
    (void)state;
    TestPlay *play = test_play(YARD " Voxel Leaves = ('Color' = '#383' 'Collapse' = false)" ON(
        "Cut", "ForEach(y, Range(4)) Action Level.SetVoxel((9, y, 9), 'Air')"));
    edit(play, "box 9 0 9 9 4 9 Brick");
    edit(play, "box 9 5 9 11 5 11 Leaves");
    edit(play, "set 10 6 10 Chest");
    test_play_tap(play, "Cut");
    settle(play);
    assert_int_equal(count_in_layer(play, "Brick", 0), 1);
    assert_int_equal(count_in_layer(play, "Leaves", 5), 9);
    assert_int_equal(count_in_layer(play, "Chest", 6), 1);
    test_play_close(play);
}

static void test_damage_shows_as_its_voxel_or_its_call_says(void **state) {
    (void)state;
    TestPlay *play = test_play(YARD " Voxel Turf = ('Color' = '#4A3' 'Damage' = 'Cracks')" ON(
        "Hit",
        "Action Level.Damage((1, -1, 5), 50) Action Level.Damage((2, -1, 5), 50, 'Cracks')"
        " Action Level.Damage((3, -1, 5), 50) Action Level.Explode((4, -1, 5), 1, 50, 'Heat')"
        " Action Level.Damage((2, -1, 5), -10) Action Log(Level.Heat((3, -1, 5)))"));
    edit(play, "box 3 -1 5 4 -1 5 Turf");
    test_play_tap(play, "Hit");
    assert_log(play, "0.5;");
    save_and_load(play);
    static const double shown[] = {0.5, -0.4, -0.5, 0.5};
    for (int i = 0; i < 4; i++)
        assert_close(svo_heat_shown(game_heat(play->game), core_cell(1 + i, -1, 5), 1), shown[i],
                     1e-9);
    test_play_close(play);
}

static void test_the_library_digs_by_blows_with_a_dig_power(void **state) {
    (void)state;
    TestPlay *play =
        test_play("Include building " TEST_FLAT TEST_PLAYER("'DigPower' = 40 'Blocks' = 0"));
    edit(play, "set 0 1 -2 Brick");
    test_play_send(play, GAME_INPUT_PRESS, "Dig", 0);
    test_play_ticks(play, 25);
    assert_close(svo_heat_shown(game_heat(play->game), core_cell(0, 1, -2), 26), -0.8, 0.01);
    assert_close(test_play_number(play, "Player", "Blocks"), 0, 0);
    test_play_ticks(play, 10);
    assert_string_equal(voxel_at(play, 0, 1, -2), "Air");
    assert_close(test_play_number(play, "Player", "Blocks"), 1, 0);
    test_play_close(play);
}

static void test_daylight_and_lamplight_are_read_apart(void **state) {
    (void)state;
    TestPlay *play = test_play(
        YARD " Voxel Lamp = ('Color' = '#FFF' 'Glow' = 4) BehaviorTree Tell(at) = Action Log("
             "Level.Daylight(at) > 0.5 && Level.Daylight(at) == Level.Light(at) && "
             "Level.Lamplight(at) == 0)"
             " Rule Ask = For Level Let(at, (0.5, -39.5, 0.5)) Sequence(Link Tell((90, 2, 90))"
             "  Action Log(Level.Daylight(at) < 0.2 && Level.Lamplight(at) > 0.5 && "
             "Level.Light(at) >= Level.Lamplight(at)))");
    test_play_send(play, GAME_INPUT_EDIT, "box -2 -42 -2 2 -38 2 air", 0);
    edit(play, "set 1 -40 0 Lamp");
    assert_log(play, "true;true;");
    test_play_close(play);
}

static void test_mistakes_name_their_line(void **state) {
    (void)state;
#define BOX "Voxel Chest = (\"Attr\" = (\"Coins\" = 0))\nHandler H = "
    assert_gdl_messages(BOX "On(\"Used\") For Voxel(Chest) Condition(Self.Kind() == \"Chest\")",
                        "");
    assert_gdl_messages(BOX "On(\"Used\") For Voxel(Chst) Sequence()",
                        "2:34: error: no Voxel is named 'Chst'; did you mean 'Chest'?\n");
    assert_gdl_messages(BOX "On(\"Used\") For Chest Sequence()",
                        "2:28: error: expected the cells that it is for, as in For Voxel(Chest), "
                        "but found 'Chest'\n");
    assert_gdl_messages(BOX "On(\"NeighbourChanged\") For Voxel Sequence()",
                        "2:16: warning: nothing sends the event \"NeighbourChanged\"; did you mean "
                        "'NeighborChanged'?\n");
    assert_gdl_messages(BOX "On(\"Tick\") For Voxel Sequence()",
                        "2:16: warning: nothing sends the event \"Tick\"; use Placed, Removed, "
                        "NeighborChanged, Used, SteppedOn, SteppedOff or RandomTick\n");
    assert_gdl_messages(BOX "On(\"RandomTick\") Sequence()",
                        "2:16: warning: the engine sends \"RandomTick\" only to cells; say which, "
                        "as in For Voxel(Chest)\n");
    assert_gdl_messages(BOX "On(\"Touched\") For Voxel Sequence()",
                        "2:16: warning: the engine sends \"Touched\" to no cell\n");
    assert_gdl_messages(
        BOX "On(\"Used\") For Voxel With(\"Lid\") Sequence()",
        "2:39: warning: this never runs: no Voxel has this attribute in its Attr\n");
    assert_gdl_messages(
        BOX "On(\"Used\") For Voxel Action Self.Remove()",
        "2:46: error: Remove is called on an object, as in Self.Remove(), not on a position\n");
    assert_gdl_messages(
        "Voxel A = (Attr = () Attr = () \"Damage\" = \"Crack\" \"Collapse\" = 1)",
        "1:22: error: Attr is already given at 1:12\n"
        "1:43: error: expected Heat or Cracks, but found \"Crack\"; did you mean 'Cracks'?\n"
        "1:64: error: \"Collapse\" must be true or false, not a number\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(test_the_farm_plays_the_same_across_a_save),
        test_in_folder(test_a_cell_has_its_own_attributes_over_its_voxels),
        test_in_folder(test_attributes_go_with_the_cell_and_come_back_with_an_undo),
        test_in_folder(test_attributes_outlast_changes_to_the_text),
        test_in_folder(test_far_cells_take_no_memory_and_go_on_when_the_player_returns),
        test_in_folder(test_handlers_hear_of_every_change),
        test_in_folder(test_the_stream_matches_a_comparison_of_all_cells),
        test_in_folder(test_a_game_that_uses_none_of_it_compares_and_saves_nothing),
        test_in_folder(test_a_chain_is_bounded_and_goes_on_across_a_save),
        test_in_folder(test_a_runaway_handler_stops_the_game_at_its_line),
        test_in_folder(test_a_handler_waits_with_its_cell),
        test_in_folder(test_a_plate_counts_what_stands_on_it),
        test_in_folder(test_random_ticks_come_at_their_rate_and_only_near_players),
        test_in_folder(test_growth_is_silent_but_not_what_a_player_sets_off),
        test_in_folder(test_attributes_fall_with_their_cells),
        test_in_folder(test_sand_falls_without_collapse_and_waits_on_a_head),
        test_in_folder(test_leaves_hang_and_hold_what_lands_on_them),
        test_in_folder(test_damage_shows_as_its_voxel_or_its_call_says),
        test_in_folder(test_the_library_digs_by_blows_with_a_dig_power),
        test_in_folder(test_daylight_and_lamplight_are_read_apart),
        test_in_folder(test_mistakes_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
