// Height images, as models and in landscapes.
#include "core/cells/colors.h"
#include "core/image/heights.h"
#include "engine/scene/scene.h"
#include "tests/support/films.h"
#include "tests/support/imports.h"

#include <stdlib.h>

static CoreBytes png(TestBytes *bytes, int width, int height, const void *pixels, bool is_deep) {
    bytes->size = 0;
    test_put_png(bytes, width, height, pixels, is_deep);
    return test_bytes_of(bytes);
}

static void assert_surface(const TestImport *land, int32_t x, int32_t z, int32_t surface) {
    assert_non_null(test_import_look(land, x, surface - 1, z));
    assert_null(test_import_look(land, x, surface, z));
}

static void each_kind_is_told_from_its_pixels(void **state) {
    (void)state;
    TestBytes file = {0};
    static const struct {
        uint8_t pixels[2][4];
        int32_t surfaces[2];
    } cases[] = {
        {{{10, 10, 10, 255}, {200, 200, 200, 255}}, {10, 200}},
        {{{1, 0x86, 0x3c, 255}, {1, 0xad, 0xb5, 255}}, {-10, 1001}}, // 1000.5 metres.
        {{{127, 246, 0, 255}, {128, 100, 128, 255}}, {-10, 101}},
        {{{200, 50, 0, 30}, {0, 90, 0, 255}}, {30, 255}},
    };
    const FormatOptions plain = {.height_scale = 1};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        TestImport *land = test_import(png(&file, 1, 2, cases[i].pixels, false), "a", plain);
        for (int z = 0; z < 2; z++) assert_surface(land, 0, z, cases[i].surfaces[z]);
        assert_int_equal(format_model_cell_count(land->model),
                         2 + cases[i].surfaces[1] - cases[i].surfaces[0]);
        if (i == 3) assert_int_equal(test_import_color(land, 0, 29, 0), 0xc83200);
        test_import_close(land);
    }
    TestImport *land = test_import(png(&file, 2, 1, (uint16_t[]){257, 65535}, true), "a", plain);
    assert_surface(land, 0, 0, 257);
    assert_surface(land, 1, 0, 65535);
    test_import_close(land);
}

static void a_photograph_is_land_with_a_warning(void **state) {
    (void)state;
    TestBytes file = {0};
    const uint8_t pixels[][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {9, 9, 9, 0}};
    TestImport *land = test_import(png(&file, 3, 1, pixels, false), "a.png", (FormatOptions){0});
    assert_contains(land->warnings.first, "its brightness is taken");
    assert_int_equal(test_import_color(land, 1, land->source.extent.high.y - 1, 0), 0x00ff00);
    assert_int_equal(land->source.extent.high.x, 2); // The clear pixel has no data.
    assert_in_range(land->source.extent.high.y - land->source.extent.low.y, 8, 10);
    test_import_close(land);
    core_put_big(file.bytes + 16, CORE_HEIGHTS_MAX_SIDE + 1, 4);
    test_import_refused(test_bytes_of(&file), "a.png", "8192x8192");
}

static void colours_of_any_size_are_stretched_over_it(void **state) {
    (void)state;
    TestBytes file = {0}, colors = {0};
    const uint8_t pixels[][4] = {
        {100, 0, 0, 255}, {200, 0, 0, 255}, {0, 0, 9, 255}, {0, 0, 9, 255}};
    const FormatOptions options = {.colors = {png(&colors, 4, 1, pixels, false), "colors.png"}};
    TestImport *land = test_import(png(&file, 2, 2, (uint16_t[]){1, 1, 1, 1}, true), "a", options);
    assert_int_equal(test_import_color(land, 0, 0, 1), 0x960000);
    assert_int_equal(test_import_color(land, 1, 0, 0), 0x000009);
    test_import_close(land);
}

static void many_colours_are_rounded_to_near_ones(void **state) {
    (void)state;
    TestRandom random = {1};
    CoreImage picture;
    CoreGrid grid;
    CoreError error;
    for (int side = 90; side <= 300; side += 210) {
        CorePalette palette = {0};
        assert_true(core_image_create(&picture, side, side, CORE_IMAGE_RGBA, &error));
        for (int i = 0; i < 4 * side * side; i++)
            picture.rgba[i] = i % 4 == 3 ? 255 : (uint8_t)test_random_bits(&random);
        assert_true(core_grid_from_picture(&grid, &picture, &palette, &error));
        assert_in_range(palette.count, 4000, CORE_MOST_IMPORTED_COLORS + 1);
        for (int i = 0; i < side * side; i++)
            assert_close(palette.materials[grid.cells[i]].color >> 8 & 255, picture.rgba[4 * i + 1],
                         side == 90 ? 0 : 15);
        core_grid_free(&grid);
        core_image_free(&picture);
        core_palette_free(&palette);
    }
}

static void write_random_heights(TestBytes *file, TestRandom *random) {
    uint16_t pixels[60 * 60];
    for (size_t i = 0; i < CORE_COUNT(pixels); i++)
        pixels[i] = (uint16_t)test_random_int(random, 0, test_random_int(random, 0, 50) ? 9 : 60);
    png(file, test_random_int(random, 1, 60), test_random_int(random, 1, 60), pixels, true);
    test_save_bytes(".", "h.png", file);
}

static void the_model_is_a_sound_source(void **state) {
    (void)state;
    TestBytes file = {0};
    TestRandom random = {2};
    for (int i = 0; i < test_trials(20); i++) {
        write_random_heights(&file, &random);
        TestImport *land =
            test_import(test_bytes_of(&file), "a.png",
                        (FormatOptions){.height_scale = test_random_real(&random, 0.1, 2)});
        test_check_source(land->source, core_box_grow(land->source.extent, 4), &random, 16);
        test_import_close(land);
    }
}

static EngineScene *open_scene(const char *name, const char *world) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = name;
    options.world = world;
    options.use = world ? ENGINE_EDIT : ENGINE_READ;
    CoreError error;
    EngineScene *scene = engine_scene_open(&options, &error);
    if (!scene) fail_msg("%s", error.message);
    return scene;
}

static void landscapes_of_images_are_sound_sources(void **state) {
    (void)state;
    TestBytes file = {0}, colors = {0};
    TestRandom random = {3};
    const double spacings[] = {1, 1, 0.3, 2, 3.7, 16};
    for (int i = 0; i < test_trials(30); i++) {
        write_random_heights(&file, &random);
        TestBytes game = {0};
        const int far = i % 3 ? 0 : -1000000001;
        test_put_text(
            &game,
            "Heightmap H = Image(\"h.png\" Import(\"Spacing\" = %g \"HeightScale\" = 0.7))\n"
            "Landscape L = Offset (%d, 3, 5) Heightmap(%s Over(Image(\"c.png\" "
            "Import(\"Spacing\" = 7.5)) \"#888\") Areamap(Slope(Heightmap(H)) (30, 99, \"#00F\") "
            "AirVoxel))",
            spacings[i % 6], far,
            i % 2 ? "Heightmap(H)" : "Add(Offset (-9.5, 0, 2) Heightmap(H) Noise(20, 3))");
        test_save_bytes(".", "game.gdl", &game);
        png(&colors, 2, 1, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255}, false);
        test_save_bytes(".", "c.png", &colors);
        EngineScene *scene = open_scene("game.gdl", NULL);
        test_check_source(engine_scene_source(scene),
                          (CoreBox){core_cell(far - 20, 0, -20), core_cell(far + 80, 45, 80)},
                          &random, 20);
        engine_scene_close(scene);
    }
}

static void a_landscape_slopes_between_pixels_and_its_world_keeps_them(void **state) {
    (void)state;
    TestBytes file = {0}, colors = {0};
    png(&file, 2, 2, (uint16_t[]){10, 40, 10, 10}, true);
    test_save_bytes(".", "h.png", &file);
    png(&colors, 2, 1, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255}, false);
    test_save_bytes(".", "c.png", &colors);
    test_write_text("game.gdl", "Landscape L = Heightmap(Image(\"h.png\" Import(\"Spacing\" = 3))\n"
                                "    Image(\"c.png\" Import(\"Spacing\" = 3)) AirVoxel)");
    engine_scene_close(open_scene("game.gdl", "a.world"));
    assert_false(remove("h.png") || remove("c.png"));
    assert_outcome(
        test_shell("voxkiln export a.world --box -1,9,1,7,99,1 -o - | awk '{ n[$1]++; c[$1] = $4 } "
                   "END { for (x in n) print x, 9 + n[x], c[x] }' | sort | xargs"),
        0, "0 10 ff0000 1 10 ff0000 2 20 ff0000 3 30 00ff00 4 40 00ff00 5 40 00ff00\n");
    assert_outcome(test_voxkiln("check", "game.gdl"), 1,
                   "game.gdl:1:31: error: h.png: cannot read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_told_from_its_pixels),
        cmocka_unit_test(a_photograph_is_land_with_a_warning),
        cmocka_unit_test(colours_of_any_size_are_stretched_over_it),
        cmocka_unit_test(many_colours_are_rounded_to_near_ones),
        test_in_folder(the_model_is_a_sound_source),
        test_in_folder(landscapes_of_images_are_sound_sources),
        test_in_folder(a_landscape_slopes_between_pixels_and_its_world_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
