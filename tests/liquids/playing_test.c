// Liquids in a running game.
#include "engine/scene/world.h"
#include "game/liquids/flow.h"
#include "tests/support/quarry.h"

#include <stdlib.h>

#define LAKE                                                                                       \
    "Landscape Lake = Sea(0 Voxel(Water) Heightmap(Plane -3 Voxel(Rock) AirVoxel))\n"              \
    "Level Main = (Landscape = Lake)\n"
#define PLAIN "Level Main = (Landscape = Flat)\n"
#define LAVA                                                                                       \
    "Voxel Lava = ('Color' = '#F40' 'Liquid' = true 'Flows' = 3 'FlowSpeed' = 2\n"                 \
    "  'Meets' = 'Water' 'Becomes' = 'Brick' 'FlowBecomes' = 'Wood')\n"
// A sea on a floor one cell thick, over nothing at all.
#define ABYSS                                                                                      \
    "Landscape Abyss = Sea(0 Voxel(Water) Bed(Plane -3)\n"                                         \
    "  Heightmap(Plane -4 AirVoxel Heightmap(Plane -3 Voxel(Rock) AirVoxel)))\n"                   \
    "Level Main = (Landscape = Abyss)\n"

static TestPlay *start(const char *text) { return test_quarry_open(text, 0, 64); }

static void edit(TestPlay *play, const char *line) {
    test_play_send(play, GAME_INPUT_EDIT, line, 0);
}

static const GameStirring *stirring_of(const TestPlay *play) {
    return &game_current(play->game)->stirring;
}

static int come_to_rest(TestPlay *play) {
    int ticks = 0;
    do {
        assert_true(++ticks < 5000);
        test_play_ticks(play, 1);
    } while (!game_is_at_rest(stirring_of(play)));
    return ticks;
}

static void check_cell(const TestPlay *play, CoreCell cell, const char *expected, int line) {
    const CoreMaterial *material = core_palette_get(
        engine_scene_palette(play->scene), game_terrain_material(play->game->terrain, cell));
    char name[2 * CORE_MAX_NAME_BYTES];
    (void)snprintf(name, sizeof name, "%s%s", material->name, core_pose_text(material->pose).text);
    _assert_string_equal(name[0] ? name : "Air", expected, __FILE__, line);
}
#define assert_cell(play, x, y, z, name) check_cell(play, core_cell(x, y, z), name, __LINE__)

static double edited_cells(const TestPlay *play) {
    SvoEditsUsage usage;
    assert_true(svo_edits_survey(engine_scene_edits(play->scene), &usage, &(CoreError){0}));
    return usage.cells;
}

static void a_hole_under_a_lake_fills_however_it_was_made(void **state) {
    (void)state;
    TestPlay *play = start(LAKE "Rule Dig = For Level Sequence(Condition(Level.Time() == 0)\n"
                                "  Action Level.SetVoxel((0, -4, 0), 'Air')\n"
                                "  Action Level.Damage((5, -4, 0), 1000))");
    edit(play, "box 10 -9 0 14 -4 4 air");
    edit(play, "and box 15 -9 2 60 -9 2 air");
    edit(play, "box -20 -3 0 -15 -1 5 air");
    test_play_ticks(play, 1);
    assert_cell(play, 0, -4, 0, "Water");
    assert_cell(play, 5, -4, 0, "Water");
    assert_true(come_to_rest(play) < 60);
    assert_int_equal(test_quarry_count(play, "Water", test_box(10, -9, 0, 61, -3, 5)), 150 + 46);
    assert_int_equal(test_quarry_count(play, "Water", test_box(-20, -3, 0, -14, 1, 6)), 108);
    test_quarry_close(play);
}

static void a_hole_that_touches_no_liquid_stays_dry(void **state) {
    (void)state;
    TestPlay *play = start(LAKE);
    edit(play, "box 0 -7 0 20 -5 0 air");
    come_to_rest(play);
    assert_cell(play, 0, -5, 0, "Air");
    assert_int_equal(game_flow_work(play->game->flow).examined, 0);

    // A leak into an older room is a flow, which a plug stops. What was built there stays.
    edit(play, "set 3 -7 0 Brick:4");
    edit(play, "set 0 -4 0 air");
    come_to_rest(play);
    assert_cell(play, 0, -4, 0, "Water");
    assert_cell(play, 0, -7, 0, "Water:16");
    assert_cell(play, 2, -7, 0, "Water:12");
    assert_cell(play, 3, -7, 0, "Brick:4");
    edit(play, "set 0 -4 0 Brick");
    come_to_rest(play);
    assert_cell(play, 0, -7, 0, "Air");
    assert_cell(play, 2, -7, 0, "Air");
    test_quarry_close(play);
}

static void a_source_falls_spreads_and_drains(void **state) {
    (void)state;
    TestPlay *play = start(PLAIN);
    edit(play, "set 0 5 0 Water");
    test_play_ticks(play, 13);
    assert_cell(play, 0, 3, 0, "Water:16");
    assert_cell(play, 0, 2, 0, "Air");
    come_to_rest(play);
    assert_cell(play, 1, 5, 0, "Air");
    assert_cell(play, 0, 0, 0, "Water:16");
    assert_cell(play, 1, 0, 0, "Water:14");
    assert_cell(play, -3, 0, 4, "Water:2");
    assert_cell(play, 8, 0, 0, "Air");
    assert_close(edited_cells(play), 5 + 113, 0);

    // Digging under a spring makes no second source.
    edit(play, "set 0 -1 0 air");
    come_to_rest(play);
    assert_cell(play, 0, -1, 0, "Water:16");
    edit(play, "set 0 5 0 air");
    come_to_rest(play);
    assert_cell(play, 0, -1, 0, "Air");
    assert_close(edited_cells(play), 2, 0);
    test_quarry_close(play);
}

static void flows_says_how_far(void **state) {
    (void)state;
    TestPlay *play = start(PLAIN "Voxel Still = ('Liquid' = true 'Flows' = 0)\n"
                                 "Voxel Thin = ('Liquid' = true 'Flows' = 15 'FlowSpeed' = 60)");
    edit(play, "set 40 3 0 Still");
    edit(play, "set 0 0 0 Thin");
    test_play_ticks(play, 15);
    assert_cell(play, 15, 0, 0, "Thin:1");
    come_to_rest(play);
    assert_cell(play, 16, 0, 0, "Air");
    assert_cell(play, 40, 2, 0, "Air");
    test_quarry_close(play);
}

static void flow_is_no_part_of_the_history(void **state) {
    (void)state;
    TestPlay *play = start(PLAIN);
    const SvoEdits *edits = engine_scene_edits(play->scene);
    edit(play, "set 0 2 0 Water");
    come_to_rest(play);
    assert_int_equal(svo_edits_undoable(edits), 1);
    edit(play, "undo");
    come_to_rest(play);
    assert_close(edited_cells(play), 0, 0);
    assert_int_equal(svo_edits_undoable(edits), 0);
    edit(play, "redo");
    come_to_rest(play);
    assert_cell(play, 7, 0, 0, "Water:2");

    // Undoing a dam opens it.
    edit(play, "box 1 0 -9 1 0 9 Brick");
    come_to_rest(play);
    assert_cell(play, 3, 0, 0, "Air");
    edit(play, "undo");
    come_to_rest(play);
    assert_cell(play, 3, 0, 0, "Water:10");
    test_quarry_close(play);
}

static void lava_meets_water(void **state) {
    (void)state;
    TestPlay *play = start(PLAIN LAVA);
    edit(play, "set 0 0 0 Lava");
    come_to_rest(play);
    assert_cell(play, 3, 0, 0, "Lava:4");
    edit(play, "set 8 0 0 Water");
    come_to_rest(play);
    assert_cell(play, 3, 0, 0, "Wood");
    assert_cell(play, 0, 0, 0, "Lava");
    edit(play, "set 0 1 0 Water");
    come_to_rest(play);
    assert_cell(play, 0, 0, 0, "Brick");
    test_quarry_close(play);
}

static void an_ocean_at_rest_costs_nothing(void **state) {
    (void)state;
    TestPlay *play = start(LAKE TEST_PLAYER(""));
    test_play_ticks(play, 30);
    assert_int_equal(game_flow_work(play->game->flow).examined, 0);
    edit(play, "set 0 -4 0 air");
    come_to_rest(play);
    test_play_ticks(play, 30);
    assert_in_range(game_flow_work(play->game->flow).examined, 1, 30);
    test_quarry_close(play);

    play = test_play(TEST_FLAT);
    assert_null(play->game->flow);
    test_play_close(play);
}

static void a_breach_into_an_endless_cave_ends(void **state) {
    (void)state;
    TestPlay *play = start(ABYSS);
    assert_cell(play, 0, -5, 0, "Air");
    edit(play, "set 0 -4 0 air");
    come_to_rest(play);
    assert_cell(play, 0, -4 - GAME_FULL_IMPETUS, 0, "Water:16");
    assert_close(edited_cells(play), 1 + GAME_FULL_IMPETUS, 0);
    edit(play, "set 0 -4 0 Rock");
    come_to_rest(play);
    assert_close(edited_cells(play), 1, 0);
    test_quarry_close(play);
}

// Each cell that gets wet wakes the next, all along the shore.
static void a_disturbed_wall_of_water_that_has_no_end_comes_to_rest(void **state) {
    (void)state;
    TestPlay *play = start("Voxel Quick = ('Liquid' = true 'FlowSpeed' = 60)\n"
                           "Landscape Shore = Box((-99999, 0, -99999) (-1, 0, 99999) Voxel(Quick)\n"
                           "  Landscape(Flat)) Level Main = (Landscape = Shore)");
    edit(play, "set 0 0 0 Brick");
    come_to_rest(play);
    assert_in_range((int)edited_cells(play), GAME_FULL_IMPETUS, 2 * 7 * GAME_FULL_IMPETUS + 8);
    test_quarry_close(play);
}

static void flow_goes_on_across_saves(void **state) {
    (void)state;
    uint64_t hashes[2][12];
    for (int saves = 0; saves < 2; saves++) {
        TestPlay *play = start(LAKE LAVA);
        for (int i = 0; i < 12; i++) {
            if (i == 0) edit(play, "box 0 -3 0 20 0 20 Rock");
            if (i == 0) edit(play, "set 17 4 17 Water");
            if (i == 1) edit(play, "set 1 1 3 Lava");
            if (i == 2) edit(play, "box -30 -24 0 -10 -4 9 air");
            if (i == 9) edit(play, "set 17 4 17 air");
            if (saves) play = test_quarry_reopen(play);
            test_play_ticks(play, 13);
            hashes[saves][i] = test_play_hash(play);
        }
        assert_false(game_is_at_rest(stirring_of(play)));
        assert_cell(play, -30, -24, 0, "Water");
        test_quarry_close(play);
    }
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
}

// With next to no memory, the edits are paged out and in while they flow.
static void a_flood_larger_than_a_tick_is_the_same_with_any_memory(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        TestPlay *play = test_quarry_open(LAKE, 0, i ? 8 : 256);
        edit(play, "box 0 -5 0 199 -4 199 air");
        test_play_ticks(play, 1);
        assert_in_range(game_flow_work(play->game->flow).changed, 1, 2 * GAME_STIRS_A_TICK);
        test_play_ticks(play, 2);
        hashes[i] = test_play_hash(play);
        come_to_rest(play);
        assert_int_equal(test_quarry_count(play, "Water", test_box(0, -5, 0, 200, -3, 200)), 80000);
        test_quarry_close(play);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void a_current_carries_bodies(void **state) {
    (void)state;
    TestPlay *play =
        start("Item Cork = (Appearance = ('Scale' = 0.4))\n"
              "NPC Wader = (Appearance = ('Height' = 3 'Scale' = 0.6))\n"
              "Landscape Brook = Box((2, 0, 0) (2, 0, 0) Item(Cork)\n"
              "  Box((0, 0, -2) (0, 0, -2) NPC(Wader) Landscape(Flat)))\n"
              "Level Main = (Landscape = Brook PlayerSpawnPoint = (20, 1, 20))" TEST_PLAYER(""));
    edit(play, "set 0 0 0 Water");
    test_play_ticks(play, 400);
    const CoreVec3 cork = test_play_object(play, "Cork").position;
    assert_close(cork.x, 8.5, 0.6);
    assert_close(cork.z, 0.5, 0.1);
    assert_close(test_play_object(play, "Wader").position.z, -7.5, 0.6);
    test_quarry_close(play);
}

static void a_thin_layer_is_shallow(void **state) {
    (void)state;
    TestPlay *play =
        start("Voxel Puddle = ('Liquid' = true 'Flows' = 0)\n"
              "Level Main = (Landscape = Flat PlayerSpawnPoint = (0.5, 1, 0.5))" TEST_PLAYER(""));
    edit(play, "box -3 0 -3 3 0 3 Puddle:2");
    test_play_ticks(play, 5);
    assert_close(game_player_object(play->game, 0)->body.submerged, 1.0 / 16, 1e-6);
    test_quarry_close(play);
}

static double where_rubble_lands(const char *floor) {
    TestPlay *play = start(PLAIN "Voxel Quick = ('Liquid' = true 'Flows' = 15 'FlowSpeed' = 60)\n"
                                 "Rule Cut = For Level Sequence(Condition(Level.Time() > 0.5)\n"
                                 "  Action Level.SetVoxel((3, 1, 1), 'Air'))");
    edit(play, "box 3 0 1 3 1 1 Rock");
    edit(play, "set 3 1 0 Wood");
    edit(play, floor);
    test_play_ticks(play, 33);
    assert_int_equal(test_quarry_clumps(play)->count, 1);
    double furthest = 0;
    for (; test_quarry_clumps(play)->count > 0; test_play_ticks(play, 1)) {
        const GameClump *clump = &test_quarry_clumps(play)->at[0];
        furthest = fmax(furthest, clump->home.x + clump->pose.position.x);
    }
    test_quarry_close(play);
    return furthest;
}

static void a_current_carries_rubble(void **state) {
    (void)state;
    assert_true(where_rubble_lands("set 0 0 0 Quick") > where_rubble_lands("set 0 0 0 air") + 0.2);
}

static void cells_hear_of_flow(void **state) {
    (void)state;
    TestPlay *play =
        start(PLAIN LAVA "Handler H(who, how) = On('Placed') For Voxel(Brick) Action Log(how)");
    edit(play, "set 0 0 0 Lava");
    edit(play, "set 1 0 0 Water");
    come_to_rest(play);
    assert_log(play, "flow;");
    test_quarry_close(play);
}

static void a_flow_washes_a_crop_away_and_is_counted_in_and_out(void **state) {
    (void)state;
    TestPlay *play =
        start(PLAIN "Voxel Crop = ('Passable' = true)\n"
                    "Handler Wash(cell) = On('NeighborChanged') For Voxel(Crop) Sequence(\n"
                    "  Condition(cell.Kind() == 'Water') Action Level.SetVoxel(Self, 'Air'))\n"
                    "Handler In = On('Placed') For Voxel(Water) Action Level.AddAttr('Wet', 1)\n"
                    "Handler Out = On('Removed') For Voxel(Water) Action Level.AddAttr('Wet', -1)");
    edit(play, "set 4 0 0 Crop");
    edit(play, "set 0 0 0 Water");
    come_to_rest(play);
    assert_cell(play, 4, 0, 0, "Water:8");
    assert_close(test_play_number(play, "Level", "Wet"), 113, 0);
    edit(play, "set 0 0 0 air");
    come_to_rest(play);
    assert_close(test_play_number(play, "Level", "Wet"), 0, 0);
    test_quarry_close(play);
}

static void what_a_reaction_makes_may_fall(void **state) {
    (void)state;
    TestPlay *play = start(PLAIN "Voxel Ash = ('Collapse' = true)\n"
                                 "Voxel Fire = ('Liquid' = true 'Flows' = 0 'Meets' = 'Water' "
                                 "'Becomes' = 'Ash')");
    edit(play, "set 0 4 0 Fire");
    edit(play, "set 1 4 0 Water");
    test_play_ticks(play, 2);
    assert_int_equal(test_quarry_clumps(play)->count, 1);
    test_quarry_close(play);
}

static void a_plug_anywhere_in_a_leak_stops_it(void **state) {
    (void)state;
    for (int plug = -4; plug >= -7; plug--) {
        TestPlay *play = start(LAKE);
        edit(play, "box 0 -12 0 9 -8 0 air");
        edit(play, "box 0 -6 0 0 -4 0 air"); // It fills before it leaks.
        come_to_rest(play);
        edit(play, "set 0 -7 0 air");
        come_to_rest(play);
        assert_cell(play, 1, -12, 0, "Water:14");
        char line[64];
        (void)snprintf(line, sizeof line, "set 0 %d 0 Brick", plug);
        edit(play, line);
        come_to_rest(play);
        assert_int_equal(test_quarry_count(play, "Water", test_box(0, -12, 0, 10, -3, 1)),
                         -4 - plug);
        assert_cell(play, 1, -12, 0, "Air");
        test_quarry_close(play);
    }
}

static void a_wall_leaves_a_full_pond_and_a_row_of_springs(void **state) {
    (void)state;
    TestPlay *play = start(LAKE);
    edit(play, "box 0 -6 0 0 -4 0 air");
    edit(play, "box 20 3 0 26 3 0 Water");
    come_to_rest(play);
    edit(play, "set 0 -4 0 Brick");
    edit(play, "set 21 3 0 Brick");
    come_to_rest(play);
    assert_cell(play, 0, -5, 0, "Water");
    assert_cell(play, 20, 3, 0, "Water");
    test_quarry_close(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hole_under_a_lake_fills_however_it_was_made),
        cmocka_unit_test(a_hole_that_touches_no_liquid_stays_dry),
        cmocka_unit_test(a_source_falls_spreads_and_drains),
        cmocka_unit_test(flows_says_how_far),
        cmocka_unit_test(flow_is_no_part_of_the_history),
        cmocka_unit_test(lava_meets_water),
        cmocka_unit_test(an_ocean_at_rest_costs_nothing),
        cmocka_unit_test(a_breach_into_an_endless_cave_ends),
        cmocka_unit_test(a_disturbed_wall_of_water_that_has_no_end_comes_to_rest),
        cmocka_unit_test(flow_goes_on_across_saves),
        cmocka_unit_test(a_flood_larger_than_a_tick_is_the_same_with_any_memory),
        cmocka_unit_test(a_current_carries_bodies),
        cmocka_unit_test(a_thin_layer_is_shallow),
        cmocka_unit_test(a_current_carries_rubble),
        cmocka_unit_test(cells_hear_of_flow),
        cmocka_unit_test(a_flow_washes_a_crop_away_and_is_counted_in_and_out),
        cmocka_unit_test(what_a_reaction_makes_may_fall),
        cmocka_unit_test(a_plug_anywhere_in_a_leak_stops_it),
        cmocka_unit_test(a_wall_leaves_a_full_pond_and_a_row_of_springs),
    };
    return cmocka_run_group_tests(tests, test_enter_folder, test_leave_folder);
}
