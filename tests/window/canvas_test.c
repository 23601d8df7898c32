#include "app/window/bindings.h"
#include "app/window/statistics.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <stdlib.h>

// Each row ends in a spare pixel, which nothing may touch.
static AppCanvas create_canvas(int width, int height, int density) {
    AppCanvas canvas = {NULL, width, height, (size_t)width + 1, density};
    canvas.pixels = calloc(canvas.stride * (size_t)height, sizeof *canvas.pixels);
    assert_non_null(canvas.pixels);
    return canvas;
}

static uint32_t pixel(const AppCanvas *canvas, int x, int y) {
    return canvas->pixels[(size_t)y * canvas->stride + (size_t)x];
}

static void free_canvas(AppCanvas *canvas) {
    for (int y = 0; y < canvas->height; y++) assert_int_equal(pixel(canvas, canvas->width, y), 0);
    free(canvas->pixels);
}

// Red and green say which pixel of the picture each of the canvas's came from.
static void check_fills(int picture_width, int picture_height, int width, int height) {
    CoreImage picture;
    CoreError error;
    assert_true(
        core_image_create(&picture, picture_width, picture_height, CORE_IMAGE_RGBA, &error));
    for (int i = 0; i < picture_width * picture_height; i++)
        memcpy(picture.rgba + 4 * (size_t)i,
               (uint8_t[]){(uint8_t)(i % picture_width), (uint8_t)(i / picture_width), 7, 255}, 4);
    AppCanvas canvas = create_canvas(width, height, 1);
    app_canvas_show(&canvas, &picture);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t color = pixel(&canvas, x, y);
            assert_int_equal(color & 0xff0000ff, 0xff000007);
            assert_close((color >> 16 & 255) + 0.5, (x + 0.5) * picture_width / width, 0.500001);
            assert_close((color >> 8 & 255) + 0.5, (y + 0.5) * picture_height / height, 0.500001);
        }
    }
    free_canvas(&canvas);
    core_image_free(&picture);
}

static void a_picture_fills_a_canvas_of_any_size(void **state) {
    (void)state;
    check_fills(1, 1, 1, 1);
    check_fills(101, 67, 101, 67);
    check_fills(101, 67, 202, 134); // A drawable twice the window's size.
    check_fills(1, 1, 3, 3);
    TestRandom random = {2};
    for (int i = 0; i < 100; i++)
        check_fills(test_random_int(&random, 1, 99), test_random_int(&random, 1, 99),
                    test_random_int(&random, 1, 99), test_random_int(&random, 1, 99));
}

static SDL_Keycode plain_layout(SDL_Scancode scancode) {
    return SDL_SCANCODE_TO_KEYCODE((int)scancode);
}

static AppRectangle draw_help(const AppCanvas *canvas) {
    AppPanel help = {0};
    app_bindings_write_help(app_flying_bindings(), plain_layout, &help);
    return app_panel_draw(&help, APP_PANEL_CENTRE, canvas);
}

static void text_is_the_same_at_twice_the_density(void **state) {
    (void)state;
    AppCanvas plain = create_canvas(800, 600, 1), dense = create_canvas(1600, 1200, 2);
    AppRectangle area = draw_help(&plain);
    assert_int_equal(draw_help(&dense).height, 2 * area.height);
    for (int y = 0; y < dense.height; y++)
        for (int x = 0; x < dense.width; x++)
            if (pixel(&dense, x, y) != pixel(&plain, x / 2, y / 2)) fail_msg("at %d, %d", x, y);
    free_canvas(&plain);
    free_canvas(&dense);
}

static void the_help_fits_from_320x256_up(void **state) {
    (void)state;
    const int sizes[][2] = {{320, 256}, {641, 359}, {333, 999}, {1280, 720}, {2560, 1440}};
    for (size_t i = 0; i < CORE_COUNT(sizes); i++) {
        AppCanvas canvas = create_canvas(sizes[i][0], sizes[i][1], 1);
        AppRectangle area = draw_help(&canvas);
        assert_in_range(area.left + area.width, 200, canvas.width);
        assert_in_range(area.top + area.height, 200, canvas.height);
        free_canvas(&canvas);
    }
}

static void any_text_stays_inside_any_canvas(void **state) {
    (void)state;
    TestRandom random = {3};
    for (int i = 0; i < 60; i++) {
        AppPanel panel = {0};
        char text[APP_PANEL_TEXT_BYTES + 9] = "";
        for (int row = i % 10 ? 1 : APP_PANEL_MAX_ROWS + 1; row > 0; row--) {
            for (size_t at = 0; at + 1 < sizeof text; at++)
                text[at] = (char)test_random_int(&random, CHAR_MIN, CHAR_MAX);
            app_panel_add(&panel, i % 2 ? text : "", "%s", text);
        }
        AppCanvas canvas = create_canvas(1 + i * 5, 1 + i * 3, 1 + i % 2);
        app_panel_draw(&panel, (AppPanelPlace)(i % 3), &canvas);
        free_canvas(&canvas);
    }
}

static void statistics_are_averaged(void **state) {
    (void)state;
    AppFrameMeter meter = {0};
    for (int i = 0; i < 4; i++)
        app_frame_meter_add(&meter, (AppFrameTimes){0.125, 0.01 * i, 0.002});
    AppPanel panel = {0};
    app_statistics_write(&(AppStatistics){.times = meter.mean, .width = 51, .height = 34},
                         &(AppExplorer){.coarseness = 2}, &panel);
    assert_string_equal(panel.rows[0].text, "8.0 a second");
    assert_string_equal(panel.rows[1].text, "15.0 ms");
    assert_string_equal(panel.rows[3].text, "51x34 (50%)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_fills_a_canvas_of_any_size),
        cmocka_unit_test(text_is_the_same_at_twice_the_density),
        cmocka_unit_test(the_help_fits_from_320x256_up),
        cmocka_unit_test(any_text_stays_inside_any_canvas),
        cmocka_unit_test(statistics_are_averaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
