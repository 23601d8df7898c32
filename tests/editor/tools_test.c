#include "app/editor/preview.h"
#include "tests/support/workshop.h"

#define assert_cell(x, y, z, color) assert_int_equal(test_workshop_color(shop, x, y, z), color)
#define assert_changed(count) assert_int_equal(test_workshop_changed(shop), count)
#define assert_count(x, y, z, to_x, to_y, to_z, color, count)                                      \
    assert_int_equal(                                                                              \
        test_workshop_count(shop, core_cell(x, y, z), core_cell(to_x, to_y, to_z), color), count)

static void digs_places_undoes_and_redoes(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_look_down(shop, -1, -1);
    test_workshop_click(shop, APP_SECOND_BUTTON);
    assert_true(shop->news.has_changed_world);
    assert_cell(-1, 0, -1, TEST_BRICK);
    test_workshop_look(shop, core_vec3(-9, 0.5, -0.5), core_vec3(0, 0.5, -0.5));
    test_workshop_click(shop, APP_SECOND_BUTTON);
    assert_cell(-2, 0, -1, TEST_BRICK);
    test_workshop_look_down(shop, 0, -1);
    test_workshop_click(shop, APP_FIRST_BUTTON);
    assert_cell(0, -1, -1, TEST_AIR);
    assert_changed(3);
    test_workshop_ask(shop, APP_ACTION_UNDO, 4);
    assert_contains(shop->news.refusal.message, "nothing to undo");
    assert_changed(0);
    test_workshop_ask(shop, APP_ACTION_REDO, 2);
    assert_count(-2, 0, -1, -1, 0, -1, TEST_BRICK, 2);
    assert_changed(2);
}

static void a_held_button_repeats(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_press(shop, APP_FIRST_BUTTON);
    test_workshop_hold(shop, APP_FIRST_BUTTON, APP_REPEAT_DELAY - 0.01);
    assert_changed(1);
    test_workshop_hold(shop, APP_FIRST_BUTTON, 0.02);
    test_workshop_hold(shop, APP_FIRST_BUTTON, APP_REPEAT_PERIOD);
    test_workshop_step(shop, (AppInput){0}, 10);
    test_workshop_hold(shop, APP_FIRST_BUTTON, 10); // With no press.
    assert_count(0, -3, 0, 0, -1, 0, TEST_AIR, 3);
    assert_changed(3);
}

static void a_held_brush_stops_short_of_the_eye(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_look(shop, core_vec3(0.5, 9.5, 0.5), core_vec3(0.5, 0, 0.5));
    const struct {
        AppTool tool;
        int size, height;
    } brushes[] = {{APP_TOOL_CELL, 1, 9}, {APP_TOOL_SPHERE, 2, 8}, {APP_TOOL_BOX, 3, 9}};
    for (size_t i = 0; i < CORE_COUNT(brushes); i++) {
        test_workshop_take(shop, brushes[i].tool, brushes[i].size);
        test_workshop_press(shop, APP_SECOND_BUTTON);
        for (int frame = 0; frame < 20; frame++) test_workshop_hold(shop, APP_SECOND_BUTTON, 1);
        assert_count(0, 0, 0, 0, 20, 0, TEST_BRICK, brushes[i].height);
        test_workshop_ask(shop, APP_ACTION_UNDO, 20);
        assert_changed(0);
    }
}

static void reaches_only_so_far(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_look(shop, core_vec3(0.5, APP_EDITOR_REACH + 0.5, 0.5), core_vec3(0.5, 0, 0.5));
    test_workshop_click(shop, APP_FIRST_BUTTON);
    assert_contains(shop->news.refusal.message, "aim at something");
    shop->camera.position.y--;
    test_workshop_click(shop, APP_FIRST_BUTTON);
    assert_changed(1);
}

static void brushes_have_a_size(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_take(shop, APP_TOOL_BOX, 3);
    test_workshop_click(shop, APP_SECOND_BUTTON);
    assert_count(-1, 0, -1, 1, 2, 1, TEST_BRICK, 27);
    test_workshop_look_down(shop, 8, 0);
    test_workshop_click(shop, APP_FIRST_BUTTON);
    assert_count(7, -3, -1, 9, -1, 1, TEST_AIR, 27);
    test_workshop_take(shop, APP_TOOL_SPHERE, 1);
    test_workshop_look_down(shop, -8, 0);
    test_workshop_click(shop, APP_SECOND_BUTTON);
    assert_count(-9, -2, -1, -7, 0, 1, TEST_BRICK, 7);
    assert_changed(27 + 27 + 7);
    test_workshop_ask(shop, APP_AXIS_SIZE, -1);
    assert_int_equal(shop->editor.sizes[APP_TOOL_SPHERE], 1);
    test_workshop_ask(shop, APP_AXIS_SIZE, APP_TOOL_MAX_SIZE);
    assert_int_equal(shop->editor.sizes[APP_TOOL_SPHERE], APP_TOOL_MAX_SIZE);

    test_workshop_take(shop, APP_TOOL_REVERT, 5);
    test_workshop_look_down(shop, 8, 0); // At y = -4, so the pit's top layer is out of reach.
    test_workshop_click(shop, APP_FIRST_BUTTON);
    assert_count(7, -3, -1, 9, -2, 1, TEST_GRASS, 18);
    assert_changed(27 + 9 + 7);
}

static void drags_walls_and_floors(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_take(shop, APP_TOOL_WALL, 4);
    test_workshop_drag(shop, APP_FIRST_BUTTON, 3, 0, -4, 2);
    assert_count(-4, 0, 0, 3, 3, 0, TEST_BRICK, 32);
    test_workshop_take(shop, APP_TOOL_FLOOR, 2);
    test_workshop_drag(shop, APP_FIRST_BUTTON, 5, 5, 7, 8);
    assert_count(5, 0, 5, 7, 1, 8, TEST_BRICK, 24);
    test_workshop_drag(shop, APP_SECOND_BUTTON, -5, -5, -6, -7);
    assert_count(-6, -2, -7, -5, -1, -5, TEST_AIR, 12);
    assert_changed(32 + 24 + 12);

    test_workshop_take(shop, APP_TOOL_WALL, 3);
    test_workshop_look(shop, core_vec3(-0.5, 2, 4), core_vec3(-0.5, 0.5, 1));
    test_workshop_press(shop, APP_SECOND_BUTTON);
    test_workshop_look(shop, core_vec3(0.5, 2, 4), core_vec3(0.5, 2, 1));
    test_workshop_step(shop, (AppInput){0}, 0);
    assert_count(-1, 0, 0, 0, 2, 0, TEST_AIR, 6);
    assert_changed(26 + 24 + 12);
}

static void drags_rooms_and_stairs(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_take(shop, APP_TOOL_ROOM, 3);
    test_workshop_drag(shop, APP_FIRST_BUTTON, 2, -2, -3, 2);
    assert_count(-2, 0, -1, 1, 2, 1, TEST_AIR, 36);
    assert_count(-3, -1, -2, 2, 3, 2, TEST_BRICK, 150 - 36);
    test_workshop_take(shop, APP_TOOL_STAIRS, 3);
    test_workshop_drag(shop, APP_FIRST_BUTTON, 8, 1, 9, -2);
    test_workshop_drag(shop, APP_SECOND_BUTTON, -6, 0, -9, 0);
    for (int step = 0; step < 4; step++) {
        assert_count(7, 0, 1 - step, 9, step, 1 - step, TEST_BRICK, 3 * (step + 1));
        assert_count(-6 - step, -1 - step, -1, -6 - step, -1, 1, TEST_AIR, 3 * (step + 1));
    }
    assert_changed(114 + 30 + 30);
    test_workshop_ask(shop, APP_ACTION_UNDO, 2);
    assert_changed(114);
}

static void a_drag_may_be_two_clicks_or_be_cancelled(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_take(shop, APP_TOOL_FLOOR, 1);
    const AppControl cancels[] = {APP_ACTION_CANCEL, APP_ACTION_ESCAPE, APP_ACTION_USE_OTHER};
    for (size_t i = 0; i < CORE_COUNT(cancels); i++) {
        test_workshop_press(shop, APP_FIRST_BUTTON);
        test_workshop_look_down(shop, (int)i + 1, 3);
        test_workshop_ask(shop, cancels[i], 1); // The button is let go in the same frame.
        assert_false(app_editor_is_dragging(&shop->editor));
    }
    test_workshop_press(shop, APP_FIRST_BUTTON);
    test_workshop_look_down(shop, 4, 3);
    test_workshop_step(shop, (AppInput){.values = {[APP_AXIS_USE] = 1, [APP_AXIS_TOOL] = 1}}, 0);
    assert_false(app_editor_is_dragging(&shop->editor));
    test_workshop_take(shop, APP_TOOL_FLOOR, 1);
    test_workshop_click(shop, APP_FIRST_BUTTON);
    test_workshop_look_down(shop, 0, 1);
    test_workshop_ask(shop, APP_AXIS_SIZE, 1);
    char text[64];
    app_preview_measure(&shop->editor, text, sizeof text);
    assert_string_equal(text, "5 x 3, 2 high");
    assert_changed(0);
    test_workshop_click(shop, APP_FIRST_BUTTON);
    assert_count(0, 0, 1, 4, 1, 3, TEST_BRICK, 30);
    assert_false(app_editor_is_dragging(&shop->editor));
}

static void a_drag_that_ends_in_the_frame_of_a_change_of_tool_is_built(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_take(shop, APP_TOOL_FLOOR, 1);
    test_workshop_press(shop, APP_FIRST_BUTTON);
    test_workshop_look_down(shop, 2, 3);
    test_workshop_ask(shop, APP_AXIS_TOOL, 1);
    assert_count(0, 0, 0, 2, 0, 3, TEST_BRICK, 12);
    assert_changed(12);
    assert_int_equal(shop->editor.tool, APP_TOOL_ROOM);
}

static void stamps_turn_clockwise(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_take(shop, APP_TOOL_STAMP, 1);
    const int corners[4][2] = {{-1, -1}, {0, -1}, {1, 0}, {-1, 1}};
    const int feet[4][2] = {{-1, 0}, {-1, -1}, {1, -1}, {0, 1}};
    for (int turn = 0; turn < 5; turn++) {
        test_workshop_press(shop, APP_FIRST_BUTTON);
        test_workshop_hold(shop, APP_FIRST_BUTTON, 10);
        assert_cell(corners[turn % 4][0], 0, corners[turn % 4][1], 1);
        assert_cell(feet[turn % 4][0], 0, feet[turn % 4][1], 3);
        assert_changed(4);
        test_workshop_ask(shop, APP_ACTION_UNDO, 1);
        test_workshop_click(shop, APP_SECOND_BUTTON);
    }
}

static void a_bad_stamp_is_named_and_passed_over(void **state) {
    TestWorkshop *shop = *state;
    CoreError error;
    test_write_text("bad.vox", "VOX nonsense");
    assert_false(app_editor_take_stamp(&shop->editor, "bad.vox", &error));
    assert_contains(error.message, "bad.vox");
    assert_true(app_editor_take_stamp(&shop->editor, "./ell.vox", &error));
    test_workshop_reopen(shop);
    assert_int_equal(shop->editor.stamps.count, 2);
    test_workshop_ask(shop, APP_AXIS_SIZE, 1);
    test_workshop_click(shop, APP_FIRST_BUTTON);
    assert_contains(shop->editor.trouble.message, "bad.vox");
    assert_changed(0);
    test_workshop_ask(shop, APP_AXIS_SIZE, 1);
    test_workshop_click(shop, APP_FIRST_BUTTON);
    assert_changed(4);
}

static void the_bar_pages_wraps_and_takes_what_is_picked(void **state) {
    TestWorkshop *shop = *state;
    AppMaterialBar *bar = &shop->editor.bar;
    int count = bar->count;
    test_workshop_ask(shop, APP_ACTION_PICK, 1);
    assert_string_equal(bar->materials[bar->chosen].name, "Grass");
    test_workshop_ask(shop, APP_AXIS_MATERIAL, -1);
    assert_int_equal(bar->chosen, count - 1);
    test_workshop_ask(shop, APP_ACTION_SLOT + 9, 1); // Past the end.
    assert_int_equal(bar->chosen, count - 1);
    test_workshop_ask(shop, APP_AXIS_PAGE, 2);
    test_workshop_ask(shop, APP_ACTION_SLOT + 9, 1);
    assert_int_equal(bar->chosen, 19);
    test_workshop_click(shop, APP_SECOND_BUTTON);
    assert_cell(0, 0, 0, bar->materials[19].color);
    test_workshop_reopen(shop);
    assert_int_equal(bar->chosen, 19);

    test_workshop_take(shop, APP_TOOL_STAMP, 1);
    test_workshop_click(shop, APP_FIRST_BUTTON);
    test_workshop_look_down(shop, -1, -1);
    test_workshop_ask(shop, APP_ACTION_PICK, 1);
    test_workshop_ask(shop, APP_ACTION_PICK, 1);
    assert_int_equal(bar->count, count + 1);
    assert_int_equal(bar->materials[bar->chosen].color, 1);
}

static void a_change_past_the_edge_leaves_nothing(void **state) {
    TestWorkshop *shop = *state;
    AppSite site = test_workshop_site(shop);
    AppChange stairs = {.kind = APP_CHANGE_STAIRS,
                        .material = engine_scene_voxel(shop->scene, 1),
                        .box = core_box_cube(core_cell(CORE_WORLD_MAX - 3, 0, 0), 0),
                        .direction = core_cell(1, 0, 0),
                        .amount = 5};
    assert_false(app_change_apply(&stairs, &site, &(CoreError){0}));
    assert_cell(CORE_WORLD_MAX - 3, 0, 0, TEST_AIR);
    stairs.amount = 4;
    assert_true(app_change_apply(&stairs, &site, &(CoreError){0}));
    assert_cell(CORE_WORLD_MAX, 3, 0, TEST_BRICK);
}

static uint64_t hash_near(TestWorkshop *shop) {
    uint64_t hash = 0;
    for (int i = 0; i < 24 * 24 * 24; i++)
        hash = core_mix64(hash + (uint64_t)test_workshop_color(shop, i % 24 - 12, i / 576 - 12,
                                                               i / 24 % 24 - 12));
    return hash;
}

// Edits far away until the layer has had to let go of memory.
static void evict(TestWorkshop *shop, TestRandom *random) {
    SvoEdits *edits = engine_scene_edits(shop->scene);
    for (size_t held = 0; svo_edits_bytes(edits) >= held;) {
        held = svo_edits_bytes(edits);
        SvoEdit edit = {.kind = SVO_EDIT_SPHERE, .radius = 20};
        for (int axis = 0; axis < 3; axis++)
            edit.cell.at[axis] = test_random_int(random, 99, 99999);
        assert_true(svo_edits_apply(edits, &edit, &(CoreError){0}));
    }
    app_painter_drop_world(&shop->painter);
}

static void every_edit_outlives_eviction_and_reopening(void **state) {
    TestWorkshop *shop = *state;
    TestRandom random = {1};
    for (AppTool tool = 0; tool < APP_TOOL_COUNT; tool++) {
        if (tool == APP_TOOL_TURN) continue; // It changes no colour.
        uint64_t before = hash_near(shop);
        test_workshop_take(shop, tool, 2);
        test_workshop_drag(shop, APP_FIRST_BUTTON, -1, -1, 3, 2);
        uint64_t after = hash_near(shop);
        assert_int_not_equal(after, before);
        evict(shop, &random);
        assert_int_equal(hash_near(shop), after);
        test_workshop_reopen(shop);
        assert_int_equal(hash_near(shop), after);
    }
}

static void beside_a_model_cells_are_placed_on_an_unseen_table(void **state) {
    TestWorkshop *shop = *state;
    test_workshop_open(shop, "ell.vox", "ell.world");
    test_workshop_look_down(shop, 9, -7);
    test_workshop_click(shop, APP_SECOND_BUTTON);
    assert_int_not_equal(test_workshop_color(shop, 9, 0, -7), TEST_AIR);
    assert_cell(9, -1, -7, TEST_AIR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_everywhere(digs_places_undoes_and_redoes),
        test_in_workshop(a_held_button_repeats),
        test_in_workshop(a_held_brush_stops_short_of_the_eye),
        test_in_workshop(beside_a_model_cells_are_placed_on_an_unseen_table),
        test_in_workshop(reaches_only_so_far),
        test_everywhere(brushes_have_a_size),
        test_everywhere(drags_walls_and_floors),
        test_everywhere(drags_rooms_and_stairs),
        test_in_workshop(a_drag_may_be_two_clicks_or_be_cancelled),
        test_in_workshop(a_drag_that_ends_in_the_frame_of_a_change_of_tool_is_built),
        test_everywhere(stamps_turn_clockwise),
        test_in_workshop(a_bad_stamp_is_named_and_passed_over),
        test_in_workshop(the_bar_pages_wraps_and_takes_what_is_picked),
        test_in_workshop(a_change_past_the_edge_leaves_nothing),
        test_in_workshop(every_edit_outlives_eviction_and_reopening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
