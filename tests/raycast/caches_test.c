// The tables of light: what they keep, what they cost, and that threads can share them.
#include "raycast/light/face_table.h"
#include "tests/support/shots.h"

#include <stdlib.h>

static uint64_t value_of(uint64_t key, int word) { return core_mix64(key + (uint64_t)word) | 1; }

// Few keys in one pair of lines, so that the threads tear each other's entries all the time.
static void torn_entries_match_no_key(void **state) {
    (void)state;
    enum { KEYS = 12, ROUNDS = 200000 };
    static RaycastTableLine pushed[2], wide[2];
    int found = 0, wrong = 0;
#pragma omp parallel for num_threads(4) reduction(+ : found, wrong)
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t key =
            (core_mix64((uint64_t)round) % KEYS + 1) << RAYCAST_FACE_KEY_FACE_SHIFT | 77;
        const uint64_t seal = raycast_seal(key), right[2] = {value_of(key, 0), value_of(key, 1)};
        uint64_t words[2];
        wrong += raycast_unseal(seal) != key;
        if (raycast_line_find(&pushed[0], seal, &words[0]) ||
            raycast_line_find(&pushed[1], seal, &words[0])) {
            found++;
            wrong += words[0] != right[0];
        } else {
            raycast_pair_push(pushed, seal, right[0]);
        }
        if (raycast_pair_find(wide, seal, words)) {
            found++;
            wrong += words[0] != right[0] || words[1] != right[1];
        } else {
            raycast_pair_store(wide, seal, right);
        }
    }
    assert_int_equal(wrong, 0);
    assert_in_range(found, ROUNDS / 2, 2 * ROUNDS - 1000);
}

static void edit_at_random(TestRandom *random, TestWorld *world, CoreChanges *changes) {
    static const CoreMaterialId materials[] = {CORE_AIR, TEST_STONE, TEST_LAMP};
    const CoreBox box = core_box_intersect(
        core_box_cube(test_random_cell(random, world->grid.box), test_random_int(random, 0, 3)),
        world->grid.box);
    core_grid_fill(&world->grid, box, materials[test_random_int(random, 0, 2)]);
    core_note_change(changes, box);
}

static void a_moving_sun_and_edits_leave_no_old_light(void **state) {
    (void)state;
    TestRandom random = {2};
    for (int round = 0; round < 15; round++) {
        TestShot shot = test_random_shot(&random, round);
        CoreChanges changes = {0};
        CoreSource source = core_grid_source(&shot.world->grid, &shot.world->palette);
        source.changes = &changes;
        shot.options.view.lod = 2;
        shot.options.tuning.threads = 3;
        TestStudio kept = test_studio_open(source, true, 64 << 20);
        double hours = test_random_real(&random, 7, 17);
        for (int frame = 0; frame < 5; frame++) {
            render_set_time(&shot.options.scene, hours += 0.02);
            for (int edit = 0; edit < frame % 2 * 3; edit++)
                edit_at_random(&random, shot.world, &changes);
            TestStudio fresh = test_studio_of(shot.world, true);
            CoreImage expected = test_render(&fresh, &shot.camera, &shot.options);
            CoreImage actual = test_render(&kept, &shot.camera, &shot.options);
            assert_int_equal(test_count_different(&expected, &actual), 0);
            core_image_free(&expected);
            core_image_free(&actual);
            test_studio_close(&fresh);
        }
        test_studio_close(&kept);
        test_world_destroy(shot.world);
    }
}

static TestShot wide_shot(TestRandom *random) {
    TestShot shot = {.world = test_world_random(random, core_cell(0, 0, 0), 56),
                     .camera =
                         core_camera_towards(core_vec3(50, 60, 70), core_vec3(-5, -6, -7), 50),
                     .options = test_options(400, 300, RENDER_PASS_COLOR)};
    render_set_time(&shot.options.scene, 10);
    return shot;
}

static void the_tables_count_within_the_budget(void **state) {
    (void)state;
    TestRandom random = {3};
    TestShot shot = wide_shot(&random);
    const CoreSource source = core_grid_source(&shot.world->grid, &shot.world->palette);
    TestStudio roomy = test_studio_of(shot.world, false);
    CoreImage expected = test_render(&roomy, &shot.camera, &shot.options);
    assert_true(roomy.stats.light_bytes > 3 << 20);
    for (size_t budget = 2 << 20; budget <= 8 << 20; budget *= 2) {
        TestStudio tight = test_studio_open(source, false, budget);
        CoreImage actual = test_render(&tight, &shot.camera, &shot.options);
        assert_int_equal(test_count_different(&expected, &actual), 0);
        assert_in_range(tight.stats.light_bytes, budget / 8, budget / 5 * 2);
        assert_true(tight.stats.light_bytes + svo_tree_bytes(tight.tree) <= budget);
        assert_int_equal(svo_tree_usage(tight.tree).budget, budget);
        raycast_renderer_destroy(tight.renderer);
        tight.renderer = NULL;
        assert_int_equal(svo_tree_lendable(tight.tree), budget / 2);
        core_image_free(&actual);
        test_studio_close(&tight);
    }
    core_image_free(&expected);
    test_studio_close(&roomy);
    test_world_destroy(shot.world);
}

// The depth pass fills the tree first. With less and less room, the light at last gives way.
static void the_tables_never_cost_a_picture(void **state) {
    (void)state;
    TestRandom random = {5};
    TestShot shot = wide_shot(&random);
    const CoreSource source = core_grid_source(&shot.world->grid, &shot.world->palette);
    const RenderOptions lit = test_options(96, 64, RENDER_PASS_COLOR),
                        depth = test_options(96, 64, RENDER_PASS_DEPTH);
    TestStudio roomy = test_studio_of(shot.world, false);
    CoreImage expected = test_render(&roomy, &shot.camera, &lit);
    bool has_given_way = false;
    for (size_t budget = 2 * svo_tree_bytes(roomy.tree); !has_given_way; budget -= budget / 32) {
        TestStudio tight = test_studio_open(source, false, budget);
        CoreImage first = test_render(&tight, &shot.camera, &depth);
        CoreImage actual = test_render(&tight, &shot.camera, &lit);
        assert_int_equal(test_count_different(&expected, &actual), 0);
        assert_true(tight.stats.light_bytes + svo_tree_bytes(tight.tree) <= budget);
        has_given_way = tight.stats.light_bytes < budget / 16;
        core_image_free(&first);
        core_image_free(&actual);
        test_studio_close(&tight);
    }
    core_image_free(&expected);
    test_studio_close(&roomy);
    test_world_destroy(shot.world);
}

// Kernels place entries with vectors, and growth places them again one by one.
static void a_table_that_grows_keeps_its_entries(void **state) {
    (void)state;
    TestRandom random = {4};
    TestShot shot = wide_shot(&random);
    TestStudio studio = test_studio_of(shot.world, false);
    CoreImage first = test_render(&studio, &shot.camera, &shot.options);
    const RenderStats before = studio.stats;
    RenderOptions larger = shot.options;
    larger.view.width *= 3;
    const CoreCamera upwards = core_camera_towards(shot.camera.position, core_vec3(1, 9, 1), 20);
    CoreImage sky = test_render(&studio, &upwards, &larger);
    CoreImage again = test_render(&studio, &shot.camera, &shot.options);
    assert_true(before.faces_lit > 2000 && studio.stats.light_bytes > before.light_bytes);
    assert_in_range(studio.stats.faces_lit, 0, before.faces_lit / 50);
    assert_int_equal(test_count_different(&first, &again), 0);
    core_image_free(&first);
    core_image_free(&sky);
    core_image_free(&again);
    test_studio_close(&studio);
    test_world_destroy(shot.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(torn_entries_match_no_key),
        cmocka_unit_test(a_moving_sun_and_edits_leave_no_old_light),
        cmocka_unit_test(the_tables_count_within_the_budget),
        cmocka_unit_test(the_tables_never_cost_a_picture),
        cmocka_unit_test(a_table_that_grows_keeps_its_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
