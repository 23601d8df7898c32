#include "app/editor/hud.h"
#include "app/editor/preview.h"
#include "app/editor/sketch.h"
#include "tests/support/workshop.h"

#include <stdlib.h>

enum { SIDE = 100, WHITE = 0xffffff };

static UiSurface new_surface(int width, int height) {
    UiSurface surface = {calloc((size_t)width * (size_t)height, sizeof *surface.pixels), width,
                         height, (size_t)width, 1};
    assert_non_null(surface.pixels);
    return surface;
}

static int count_drawn(const UiSurface *surface) {
    int count = 0;
    for (int i = 0; i < surface->width * surface->height; i++) count += surface->pixels[i] != 0;
    return count;
}

static void faces_cover_their_pixels_and_lines_stop_at_the_eye(void **state) {
    (void)state;
    UiSurface surface = new_surface(SIDE, SIDE);
    CoreCamera camera = core_camera_towards(core_vec3(0, 0, 5), core_vec3(0, 0, -1), 90);
    AppSketch sketch = app_sketch_start(&surface, &camera);
    AppLineStyle style = {WHITE, APP_LINE_CORE, false};
    app_sketch_line(&sketch, core_vec3(-1, 0, 6), core_vec3(1, 1, 900), style);
    CoreBox box = {core_cell(0, 0, -1), core_cell(2, 1, 0)};
    app_sketch_face(&sketch, box, 2, -1, (AppWash){WHITE, 256}); // It faces away.
    assert_int_equal(count_drawn(&surface), 0);
    app_sketch_face(&sketch, box, 2, 1, (AppWash){WHITE, 256});
    assert_int_equal(count_drawn(&surface), 20 * 10);
    assert_true(surface.pixels[40 * SIDE + 50] && surface.pixels[49 * SIDE + 69]);
    // From in front of the eye to behind it: down from row 60, and never mirrored above.
    app_sketch_line(&sketch, core_vec3(0, -1, 0), core_vec3(0, -1, 1e9), style);
    assert_int_equal(count_drawn(&surface), 20 * 10 + 2 * 41);
    assert_true(surface.pixels[(SIDE - 1) * SIDE + 50]);
    free(surface.pixels);
}

static UiSurface draw_tool(TestWorkshop *shop, AppTool tool, CoreCell origin) {
    shop->origin = origin;
    test_workshop_fill(shop, core_cell(-2, 0, -1), core_cell(1, 3, 0), TEST_BRICK);
    test_workshop_take(shop, tool, 3);
    test_workshop_look(shop, core_vec3(3.25, 6.5, 7.125), core_vec3(0.5, 2.5, 1));
    test_workshop_step(shop, (AppInput){0}, 0);
    UiSurface surface = new_surface(SIDE, SIDE);
    app_preview_draw(&shop->editor, &shop->camera, &surface);
    return surface;
}

static void previews_are_the_same_far_from_the_origin(void **state) {
    for (AppTool tool = 0; tool < APP_TOOL_COUNT; tool++) {
        UiSurface near = draw_tool(*state, tool, core_cell(0, 0, 0));
        UiSurface far = draw_tool(*state, tool, core_cell(1000000000, 0, -1000000000));
        assert_true(count_drawn(&near) > 50);
        assert_memory_equal(near.pixels, far.pixels, SIDE * SIDE * sizeof *near.pixels);
        free(near.pixels);
        free(far.pixels);
    }
}

// The sanitizers see any pixel that strays.
static void everything_stays_on_a_surface_of_any_size(void **state) {
    TestWorkshop *shop = *state;
    TestRandom random = {3};
    AppKeyNames keys = {.of[APP_ACTION_USE] = "F"};
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    AppEditorHud hud = {0};
    for (int trial = 0; trial < 200; trial++) {
        UiSurface surface = new_surface(trial < 10 ? 1 : test_random_int(&random, 1, 200),
                                        trial < 10 ? 1 : test_random_int(&random, 1, 200));
        test_workshop_take(shop, (AppTool)(trial % APP_TOOL_COUNT), test_random_int(&random, 1, 5));
        for (int frame = 0; frame < 2; frame++) {
            CoreVec3 eye, way;
            for (int axis = 0; axis < 3; axis++) {
                eye.at[axis] = test_random_int(&random, -6, 6) / 2.0;
                way.at[axis] = test_random_int(&random, -2, 2);
            }
            way.y -= core_vec3_length(way) == 0;
            test_workshop_look(shop, eye, core_vec3_add(eye, way));
            test_workshop_ask(shop, APP_ACTION_USE, frame == 0);
        }
        app_preview_draw(&shop->editor, &shop->camera, &surface);
        UiSurface band = app_editor_hud_draw(&hud, &shop->editor, &keys, &surface, &typeface);
        assert_in_range(band.height, 1, surface.height);
        assert_true(count_drawn(&surface) > 0);
        free(surface.pixels);
    }
    app_editor_hud_free(&hud);
    ui_typeface_free(&typeface);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_cover_their_pixels_and_lines_stop_at_the_eye),
        test_in_workshop(previews_are_the_same_far_from_the_origin),
        test_in_workshop(everything_stays_on_a_surface_of_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
