#include "app/window/snapshot.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <stdlib.h>

// The caller frees it.
static char *command_for(const EngineSceneOptions *scene, const AppOutlook *outlook) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    app_snapshot_print_command(stream, scene, outlook);
    assert_int_equal(fclose(stream), 0);
    return text;
}

static void the_command_is_short_and_quoted(void **state) {
    (void)state;
    EngineSceneOptions scene = {
        .name = "-it's\033.gdl", .level = "Two", .seed = 7, .memory = 3 << 20};
    AppOutlook outlook = {
        app_flight_start(core_vec3(0.1, -2, 1e9), core_vec3(1, 2, 3), 70, 1),
        {.scene.sun_elevation = 5,
         .view = {.width = 3, .height = 4, .pass = RENDER_PASS_COST, .distance = 99}},
        .has_objects = false};
    char *text = command_for(&scene, &outlook);
    assert_string_equal(text, "voxkiln render ./'-it'\\''s?.gdl' --level Two --seed 7 --memory 3 "
                              "--size 3x4 --camera 0.1,-2,1000000000 --look-at 1,2,3 --fov 70 "
                              "--sun 0,5 --distance 99 --lod 0 --pass cost -o view.png\n");
    free(text);
}

static void it_reads_the_model_as_the_window_did(void **state) {
    (void)state;
    const EngineSceneOptions scene = {.name = "a",
                                      .memory = engine_scene_default_options().memory,
                                      .import = {"my pack", "more.txt", "nether", 48, VXK_SOLID,
                                                 VXK_TERRARIUM, 0.03, "land.jpg"}};
    char *text = command_for(&scene, &(AppOutlook){0});
    assert_contains(text, "render a --textures 'my pack' --blocks more.txt --dimension nether "
                          "--cells 48 --fill solid --heights terrarium --height-scale 0.03 "
                          "--colors land.jpg --size");
    free(text);
}

static void its_numbers_read_back_exactly(void **state) {
    (void)state;
    TestRandom random = {4};
    for (int i = 0; i < 1000; i++) {
        AppOutlook outlook = {.flight.eye.x = ldexp(test_random_real(&random, -1, 1), i % 60 - 30)};
        char *text = command_for(&(EngineSceneOptions){.name = "a"}, &outlook);
        assert_close(strtod(strstr(text, "--camera") + 8, NULL), outlook.flight.eye.x, 0);
        free(text);
    }
}

static void screenshots_take_free_names_or_say_why_not(void **state) {
    (void)state;
    uint8_t rgba[4] = {1, 2, 3, 255};
    CoreImage picture = {.width = 1, .height = 1, .rgba = rgba};
    char path[PATH_MAX];
    CoreError error;
    test_write_text("voxkiln-0002.png", "precious");
    assert_true(app_snapshot_save(&picture, ".", path, &error));
    assert_string_equal(path, "./voxkiln-0001.png");
    assert_true(app_snapshot_save(&picture, ".", path, &error));
    assert_string_equal(path, "./voxkiln-0003.png");
    assert_outcome(test_run("cat", "voxkiln-0002.png"), 0, "precious");
    assert_false(app_snapshot_save(&picture, "gone", path, &error));
    assert_contains(error.message, "gone/voxkiln-0001.png: No such file");
    assert_int_equal(test_folder_count("."), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_command_is_short_and_quoted),
        cmocka_unit_test(it_reads_the_model_as_the_window_did),
        cmocka_unit_test(its_numbers_read_back_exactly),
        test_in_folder(screenshots_take_free_names_or_say_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
