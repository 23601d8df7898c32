// Building with shaped voxels.
#include "tests/support/workshop.h"

static void open_joinery(TestWorkshop *shop) {
    test_write_text("joinery.gdl", "Voxel Grass = \"#5A4\" Voxel Oak = (\"Shape\" = \"Stair\")\n"
                                   "Voxel Rail = (\"Shape\" = \"Fence\")\n"
                                   "Landscape Land = Heightmap(Plane 0 Voxel(Grass) AirVoxel)\n");
    test_workshop_open(shop, "joinery.gdl", "joinery.world");
    test_workshop_ask(shop, APP_ACTION_SLOT + 1, 1);
}

static const char *name_at(TestWorkshop *shop, int x, int y, int z) {
    static char text[CORE_MAX_NAME_BYTES + CORE_POSE_BYTES];
    const AppSite site = test_workshop_site(shop);
    const CoreMaterial *material =
        core_palette_get(site.palette, game_terrain_material(site.terrain, core_cell(x, y, z)));
    game_terrain_rest(site.terrain);
    (void)snprintf(text, sizeof text, "%s%s", material->name, core_pose_text(material->pose).text);
    return text;
}

static void place_from_the_west(TestWorkshop *shop, int z) {
    test_workshop_look(shop, core_vec3(-4, 3, z + 0.5), core_vec3(0.5, 0, z + 0.5));
    test_workshop_click(shop, APP_SECOND_BUTTON);
}

static void note_line(void *context, const char *line) { (void)snprintf(context, 99, "%s", line); }

static void a_shape_follows_the_aim_until_it_is_turned_flipped_or_picked(void **state) {
    TestWorkshop *shop = *state;
    char line[99];
    open_joinery(shop);
    shop->editor.scribe = (AppScribe){note_line, line};
    place_from_the_west(shop, 0);
    assert_string_equal(name_at(shop, 0, 0, 0), "Oak:east");
    test_workshop_ask(shop, APP_ACTION_TURN_VOXEL, 1);
    test_workshop_ask(shop, APP_ACTION_TILT_VOXEL, 1);
    place_from_the_west(shop, 2);
    assert_string_equal(name_at(shop, 0, 0, 2), "Oak:south:flipped");
    assert_string_equal(line, "box 0 0 2 0 0 2 Oak:south:flipped");
    test_workshop_ask(shop, APP_ACTION_SLOT + 1, 1);
    place_from_the_west(shop, 4);
    assert_string_equal(name_at(shop, 0, 0, 4), "Oak:east");
    test_workshop_ask(shop, APP_ACTION_SLOT, 1);
    test_workshop_look_down(shop, 0, 2);
    test_workshop_ask(shop, APP_ACTION_PICK, 1);
    place_from_the_west(shop, 6);
    assert_string_equal(name_at(shop, 0, 0, 6), "Oak:south:flipped");
}

static void the_turn_tool_turns_and_flips_a_cell(void **state) {
    TestWorkshop *shop = *state;
    open_joinery(shop);
    place_from_the_west(shop, 0);
    test_workshop_take(shop, APP_TOOL_TURN, 1);
    test_workshop_click(shop, APP_FIRST_BUTTON);
    assert_string_equal(name_at(shop, 0, 0, 0), "Oak:south");
    test_workshop_click(shop, APP_SECOND_BUTTON);
    assert_string_equal(name_at(shop, 0, 0, 0), "Oak:south:flipped");
    test_workshop_ask(shop, APP_ACTION_UNDO, 2);
    assert_string_equal(name_at(shop, 0, 0, 0), "Oak:east");
    test_workshop_look_down(shop, 5, 5);
    test_workshop_press(shop, APP_FIRST_BUTTON);
    assert_contains(shop->news.refusal.message, "looks the same when it is turned");
}

static void a_flight_of_shaped_stairs_rises_on_cubes(void **state) {
    TestWorkshop *shop = *state;
    open_joinery(shop);
    test_workshop_take(shop, APP_TOOL_STAIRS, 1);
    test_workshop_drag(shop, APP_FIRST_BUTTON, 0, 0, 0, 2);
    assert_string_equal(name_at(shop, 0, 0, 0), "Oak:south");
    assert_string_equal(name_at(shop, 0, 2, 2), "Oak:south");
    assert_string_equal(name_at(shop, 0, 1, 2), "Oak:16");
}

static void a_stamp_turns_its_shapes_with_it(void **state) {
    TestWorkshop *shop = *state;
    open_joinery(shop);
    test_workshop_take(shop, APP_TOOL_STAMP, 1);
    CoreGrid *model = &shop->editor.stamps.model;
    // Its long arm runs to the east, as this stair rises.
    assert_true(core_palette_pose(engine_scene_growable_palette(shop->scene),
                                  engine_scene_voxel(shop->scene, 1), (CorePose){.turn = 1},
                                  &model->cells[core_grid_index(model, core_cell(2, 0, 0))],
                                  &(CoreError){0}));
    test_workshop_click(shop, APP_SECOND_BUTTON);
    test_workshop_click(shop, APP_FIRST_BUTTON);
    assert_string_equal(name_at(shop, 0, 0, 1), "Oak:south");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_workshop(a_shape_follows_the_aim_until_it_is_turned_flipped_or_picked),
        test_in_workshop(the_turn_tool_turns_and_flips_a_cell),
        test_in_workshop(a_flight_of_shaped_stairs_rises_on_cubes),
        test_in_workshop(a_stamp_turns_its_shapes_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
