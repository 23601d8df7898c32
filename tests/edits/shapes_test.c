// Known answers: what huge and tiny edits cost, where they land, and how they look from afar.
#include "tests/support/edited.h"

static TestEdited *open_empty(void) {
    return test_edited_open(test_world_create((CoreBox){0}), 16 << 20);
}

// Stone, 128 cells a side.
static TestEdited *open_rock(void) {
    TestWorld *world = test_world_create(test_box(0, 0, 0, 128, 128, 128));
    core_grid_fill(&world->grid, world->grid.box, TEST_STONE);
    return test_edited_open(world, 16 << 20);
}

static CoreMaterialId coarse_cell(TestEdited *edited, CoreCell cell, int detail) {
    CoreCell origin = core_cell_align(cell, CORE_BLOCK_LEVEL + detail);
    CoreBlock block;
    edited->source.type->block(edited->reader, origin, detail, &block);
    return block
        .cells[core_block_index((cell.x - origin.x) >> detail, (cell.y - origin.y) >> detail,
                                (cell.z - origin.z) >> detail)];
}

static CoreBound bound_of(TestEdited *edited, CoreCell origin, int level, int coarsest) {
    return edited->source.type->bound(edited->reader, origin, level, coarsest);
}

static void assert_refused(TestEdited *edited, SvoEdit edit, const char *cause) {
    uint64_t hash = test_edited_hash(edited), changes = edited->source.changes->count;
    assert_false(svo_edits_apply(edited->edits, &edit, &edited->error));
    assert_non_null(strstr(edited->error.message, cause));
    assert_int_equal(test_edited_hash(edited), hash);
    assert_int_equal(edited->source.changes->count, changes);
}

static void a_huge_box_is_a_few_nodes_and_so_is_a_dig_in_it(void **state) {
    (void)state;
    const CoreBox boxes[] = {test_box(-499999, -3, -777777, 500001, 999997, 222223),
                             core_box_world()};
    for (size_t i = 0; i < CORE_COUNT(boxes); i++) {
        TestEdited *edited = open_empty();
        test_edit_step(edited, test_fill(boxes[i], TEST_STONE));
        SvoEditsUsage usage = test_edited_usage(edited);
        assert_int_equal(usage.nodes, 9);
        assert_close(usage.cells, core_box_volume(boxes[i]), 0);

        test_edit_step(edited, test_set(core_cell(1234, 5678, 91), CORE_AIR));
        test_edit_step(edited, test_revert(test_box(7, 7, 7, 100001, 100003, 9)));
        assert_int_equal(test_edited_usage(edited).nodes, 9);
        test_edit_step(edited, test_sphere(core_cell(-5000, 5000, 5000), 6, CORE_AIR));
        assert_in_range(test_edited_usage(edited).nodes, 10, 300);
        assert_int_equal(test_edited_at(edited, core_cell(1234, 5678, 91)), CORE_AIR);
        assert_int_equal(test_edited_at(edited, core_cell(1235, 5678, 91)), TEST_STONE);
        assert_int_equal(test_edited_at(edited, core_cell(100000, 7, 8)), CORE_AIR);
        assert_int_equal(test_edited_at(edited, core_cell(-5006, 5000, 5000)), CORE_AIR);
        assert_int_equal(test_edited_at(edited, core_cell(-5007, 5000, 5000)), TEST_STONE);

        test_edit_step(edited, test_sphere(core_cell(-5000, 5000, 5000), 6, TEST_STONE));
        assert_int_equal(test_edited_usage(edited).nodes, 9);
        test_edit_step(edited, test_revert(boxes[i]));
        assert_int_equal(test_edited_usage(edited).nodes, 0);
        test_edited_close(edited);
    }
}

static void a_sphere_costs_its_surface(void **state) {
    (void)state;
    TestEdited *edited = open_empty();
    test_edit(edited, test_sphere(core_cell(3, 5, 7), 32, TEST_STONE));
    SvoEditsUsage small = test_edited_usage(edited);
    assert_int_equal(small.cells, 137065); // The lattice points within 32 of one.
    test_edit(edited, test_sphere(core_cell(3, 5, 7), 96, TEST_STONE));
    assert_in_range(test_edited_usage(edited).nodes, small.nodes, 11 * small.nodes);
    test_edited_close(edited);
}

static void cells_land_on_both_sides_of_every_page_boundary(void **state) {
    (void)state;
    TestEdited *edited = test_edited_open(test_world_create((CoreBox){0}), 256 << 10);
    for (int pass = 0; pass < 2; pass++) {
        int count = 0;
        for (int level = 2; level < 30; level++)
            for (int corner = 0; corner < 27 * 8; corner++) {
                CoreCell cell;
                for (int axis = 0, rest = corner; axis < 3; axis++, rest /= 6)
                    cell.at[axis] = (rest % 6 / 2 - 1) * (1 << level) - rest % 2;
                CoreMaterialId material =
                    (CoreMaterialId)(TEST_FIRST_PAINT +
                                     (uint32_t)(cell.x ^ cell.y / 3 ^ cell.z / 7 ^ cell.y) % 100);
                if (pass == 0) test_edit(edited, test_set(cell, material));
                assert_int_equal(test_edited_at(edited, cell), material);
                count++;
            }
        // The eight cells round the origin were set at every level.
        assert_int_equal(test_edited_usage(edited).cells, count - 27 * 8);
        test_edited_reopen(edited);
    }
    test_edited_close(edited);
}

static CoreImage picture_of_building(int32_t at) {
    TestEdited *edited = open_empty();
    test_edit(edited,
              test_fill(test_box(at - 9, at - 1, at - 9, at + 9, at + 7, at + 9), TEST_BRICK));
    test_edit(edited, test_sphere(core_cell(at + 5, at + 5, at + 8), 6, CORE_AIR));
    test_edit(edited, test_set(core_cell(at - 1, at + 7, at - 1), TEST_STONE));
    test_edited_reopen(edited);
    TestStudio studio = test_studio_open(edited->source, true, 16 << 20);
    CoreCamera camera =
        core_camera_towards(core_vec3(at + 14.5, at + 15.25, at + 25.5), core_vec3(-1, -1, -2), 60);
    RenderOptions options = test_options(64, 48, RENDER_PASS_DEPTH);
    CoreImage image = test_render(&studio, &camera, &options);
    test_studio_close(&studio);
    test_edited_close(edited);
    return image;
}

static void a_building_looks_the_same_far_from_the_origin(void **state) {
    (void)state;
    CoreImage home = picture_of_building(0);
    assert_true(home.depth[24 * 64 + 32] < 40);
    const int32_t places[] = {1 << 24, 1000000000, -1000000000};
    for (size_t i = 0; i < CORE_COUNT(places); i++) {
        CoreImage far = picture_of_building(places[i]);
        assert_int_equal(test_count_different(&home, &far), 0);
        core_image_free(&far);
    }
    core_image_free(&home);
}

static void from_afar_a_tower_and_a_pit_show_but_a_small_hole_does_not(void **state) {
    (void)state;
    TestEdited *edited = open_rock();
    test_edit(edited, test_fill(test_box(3, 128, 3, 4, 300, 4), TEST_BRICK));
    test_edit(edited, test_set(core_cell(3, 300, 3), TEST_LAMP));
    test_edit(edited, test_sphere(core_cell(16, 112, 16), 3, CORE_AIR));
    test_edit(edited, test_fill(test_box(61, 67, 61, 127, 128, 127), CORE_AIR));
    for (int detail = 1; detail <= CORE_MAX_DETAIL; detail++)
        assert_int_equal(coarse_cell(edited, core_cell(3, 200, 3), detail),
                         detail < 9 ? TEST_BRICK : TEST_LAMP);
    assert_int_equal(coarse_cell(edited, core_cell(16, 112, 16), 5), TEST_STONE);
    assert_int_equal(coarse_cell(edited, core_cell(100, 100, 100), 6), CORE_AIR);
    test_edited_close(edited);
}

static void a_tower_one_cell_wide_is_drawn_whole_from_5000_cells(void **state) {
    (void)state;
    TestEdited *edited = open_empty();
    test_edit(edited, test_fill(test_box(3, -900, 5, 4, 900, 6), TEST_BRICK));
    TestStudio studio = test_studio_open(edited->source, true, 16 << 20);
    CoreCamera camera = core_camera_towards(core_vec3(0.25, 0.5, 5000), core_vec3(0, 0, -1), 18);
    RenderOptions options = test_options(64, 64, RENDER_PASS_ALBEDO);
    options.view.lod = 2;
    options.view.distance = 16384;
    CoreImage image = test_render(&studio, &camera, &options);
    for (int y = 0; y < 64; y++) {
        uint32_t row = 0;
        for (int x = 0; x < 64; x++) row |= image.rgba[4 * (64 * y + x)]; // The sky is black.
        assert_int_not_equal(row, 0);
    }
    core_image_free(&image);
    test_studio_close(&studio);
    test_edited_close(edited);
}

static void bounds_are_tight(void **state) {
    (void)state;
    TestEdited *edited = open_rock();
    CoreBox slab = test_box(200, 3, 5, 230, 4, 9);
    test_edit(edited, test_fill(slab, TEST_BRICK));
    CoreBound bound = bound_of(edited, core_cell(128, 0, 0), 7, 2);
    assert_true(core_box_equal(bound.box, slab));
    assert_int_equal(bound.fill, TEST_BRICK);

    test_edit(edited, test_set(core_cell(210, 3, 6), CORE_AIR));
    bound = bound_of(edited, core_cell(128, 0, 0), 7, 1);
    assert_true(core_box_equal(bound.box, test_box(200, 2, 4, 230, 4, 10)));
    assert_int_equal(bound.fill, CORE_AIR);

    test_edit(edited, test_fill(test_box(0, 21, 0, 64, 64, 64), CORE_AIR));
    assert_true(core_box_is_empty(bound_of(edited, core_cell(0, 32, 0), 5, 1).box));
    assert_int_equal(bound_of(edited, core_cell(0, 0, 0), 6, 0).box.high.y, 21);
    assert_int_equal(bound_of(edited, core_cell(0, 0, 0), 6, 2).box.high.y, 24);
    test_edited_close(edited);
}

static void edits_outside_the_world_or_past_a_limit_are_refused(void **state) {
    (void)state;
    TestEdited *edited = open_empty();
    const int32_t last = CORE_WORLD_MAX;
    test_edit(edited, test_set(core_cell(last, CORE_WORLD_MIN, last), TEST_STONE));
    assert_refused(edited, test_set(core_cell(last + 1, 0, 0), TEST_STONE), "outside the world");
    assert_refused(edited, test_revert(test_box(INT32_MIN, 0, 0, INT32_MAX, 1, 1)), "outside");
    test_edit(edited, test_sphere(core_cell(last - 5, 0, 0), 5.9, TEST_STONE));
    assert_refused(edited, test_sphere(core_cell(last - 5, 0, 0), 6, TEST_STONE), "outside");
    assert_refused(edited, test_sphere(core_cell(last, 0, 0), SVO_MAX_SPHERE_RADIUS, 1), "outside");
    const double radii[] = {-1, NAN, INFINITY, SVO_MAX_SPHERE_RADIUS + 0.001};
    for (size_t i = 0; i < CORE_COUNT(radii); i++)
        assert_refused(edited, test_sphere(core_cell(0, 0, 0), radii[i], 1), "from 0 to 1024");
    assert_refused(edited, test_set(core_cell(0, 0, 0), TEST_LAST_PAINT + 1), "not in the palette");
    assert_refused(edited, test_set(core_cell(0, 0, 0), 0xffff), "first 65534 materials");

    SvoEdit stamp = {.kind = SVO_EDIT_STAMP, .model = edited->base};
    stamp.model.extent = test_box(0, 0, 0, SVO_MAX_STAMP_SIDE, 1, 1);
    test_edit(edited, stamp);
    stamp.model.extent.high.x++;
    assert_refused(edited, stamp, "at most 1048576 cells wide");
    assert_false(svo_edits_undo(edited->edits, &edited->error));
    assert_string_equal(edited->error.message, "there is nothing to undo");
    assert_false(svo_edits_redo(edited->edits, &edited->error));
    test_edited_close(edited);
}

static SvoEdit stratum(int y, int32_t reach) {
    return test_fill(test_box(-reach, y, -reach, reach, y + 1, reach),
                     (CoreMaterialId)(TEST_STONE + y % 2));
}

static void huge_strata_stay_few_nodes_up_to_a_limit(void **state) {
    (void)state;
    TestEdited *edited = open_empty();
    for (int y = 0; y < 100; y++) test_edit(edited, stratum(y, 999999));
    assert_in_range(test_edited_usage(edited).nodes, 1, 500);
    test_edit(edited, test_revert(core_box_world()));
    for (int y = 0; y < SVO_MAX_ADJACENT_BOXES; y++) test_edit(edited, stratum(y, 1 << 30));
    assert_refused(edited, stratum(SVO_MAX_ADJACENT_BOXES, 1 << 30), "more than 1024 huge boxes");
    test_edited_close(edited);
}

static void a_step_that_changes_nothing_is_still_undone_alone(void **state) {
    (void)state;
    TestEdited *edited = open_empty();
    CoreCell cell = core_cell(-1, -1, -1);
    test_edit_step(edited, test_set(cell, TEST_STONE));
    test_edit_step(edited, test_fill((CoreBox){0}, TEST_STONE));
    test_edit(edited, test_set(core_cell(0, 0, 0), TEST_BRICK)); // In no step, so it stays.
    for (int steps = 2; steps > 0; steps--) {
        assert_int_equal(svo_edits_undoable(edited->edits), steps);
        assert_int_equal(test_edited_at(edited, cell), TEST_STONE);
        assert_edited(edited, svo_edits_undo(edited->edits, &edited->error));
    }
    assert_int_equal(test_edited_at(edited, cell), CORE_AIR);
    assert_int_equal(test_edited_at(edited, core_cell(0, 0, 0)), TEST_BRICK);
    const CoreChanges *changes = edited->source.changes;
    assert_int_equal(changes->count, 3);
    assert_true(core_box_equal(changes->recent[2], core_box_cube(cell, 0)));
    test_edited_close(edited);
}

static void the_hash_tells_any_two_cells_and_states_apart(void **state) {
    (void)state;
    const SvoEdit cases[] = {
        test_revert(core_box_world()),   test_fill(core_box_world(), 1),
        test_set(core_cell(0, 0, 0), 0), test_set(core_cell(0, 0, 0), 1),
        test_set(core_cell(0, 0, 0), 2), test_set(core_cell(1, 0, 0), 1),
        test_set(core_cell(0, 1, 0), 1), test_set(core_cell(0, 0, 1), 1),
    };
    uint64_t hashes[CORE_COUNT(cases)];
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestEdited *edited = open_empty();
        test_edit(edited, cases[i]);
        hashes[i] = test_edited_hash(edited);
        for (size_t other = 0; other < i; other++) assert_int_not_equal(hashes[i], hashes[other]);
        test_edited_close(edited);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_huge_box_is_a_few_nodes_and_so_is_a_dig_in_it),
        cmocka_unit_test(a_sphere_costs_its_surface),
        cmocka_unit_test(cells_land_on_both_sides_of_every_page_boundary),
        cmocka_unit_test(a_building_looks_the_same_far_from_the_origin),
        cmocka_unit_test(from_afar_a_tower_and_a_pit_show_but_a_small_hole_does_not),
        cmocka_unit_test(a_tower_one_cell_wide_is_drawn_whole_from_5000_cells),
        cmocka_unit_test(bounds_are_tight),
        cmocka_unit_test(edits_outside_the_world_or_past_a_limit_are_refused),
        cmocka_unit_test(huge_strata_stay_few_nodes_up_to_a_limit),
        cmocka_unit_test(a_step_that_changes_nothing_is_still_undone_alone),
        cmocka_unit_test(the_hash_tells_any_two_cells_and_states_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
