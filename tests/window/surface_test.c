#include "app/input/bindings.h"
#include "app/window/statistics.h"
#include "core/math/maths.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <stdlib.h>

// Each row ends in a spare pixel, which nothing may touch.
static UiSurface create_surface(int width, int height, int density) {
    UiSurface surface = {NULL, width, height, (size_t)width + 1, density};
    surface.pixels = calloc(surface.stride * (size_t)height, sizeof *surface.pixels);
    assert_non_null(surface.pixels);
    return surface;
}

static uint32_t pixel(const UiSurface *surface, int x, int y) {
    return surface->pixels[(size_t)y * surface->stride + (size_t)x];
}

static void free_surface(UiSurface *surface) {
    for (int y = 0; y < surface->height; y++)
        assert_int_equal(pixel(surface, surface->width, y), 0);
    free(surface->pixels);
}

// Red and green say which pixel of the picture each of the surface's came from.
static void check_fills(int picture_width, int picture_height, int width, int height) {
    CoreImage picture;
    CoreError error;
    assert_true(
        core_image_create(&picture, picture_width, picture_height, CORE_IMAGE_RGBA, &error));
    for (int i = 0; i < picture_width * picture_height; i++)
        memcpy(picture.rgba + 4 * (size_t)i,
               (uint8_t[]){(uint8_t)(i % picture_width), (uint8_t)(i / picture_width), 7, 255}, 4);
    UiSurface surface = create_surface(width, height, 1);
    ui_surface_show(&surface, &picture, 2);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t color = pixel(&surface, x, y);
            assert_int_equal(color & 0xff0000ff, 0xff000007);
            assert_close((color >> 16 & 255) + 0.5, (x + 0.5) * picture_width / width, 0.500001);
            assert_close((color >> 8 & 255) + 0.5, (y + 0.5) * picture_height / height, 0.500001);
        }
    }
    free_surface(&surface);
    core_image_free(&picture);
}

static double sample_between(const CoreImage *picture, double x, double y, int channel) {
    x = core_clamp_real(x - 0.5, 0, picture->width - 1);
    y = core_clamp_real(y - 0.5, 0, picture->height - 1);
    double sum = 0;
    for (int row = (int)y; row <= (int)ceil(y); row++)
        for (int column = (int)x; column <= (int)ceil(x); column++)
            sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) *
                   picture->rgba[4 * (row * picture->width + column) + channel];
    return sum;
}

static void a_stretched_picture_is_blended(void **state) {
    (void)state;
    TestRandom random = {8};
    for (int round = 0; round < 30; round++) {
        CoreImage picture;
        int width = test_random_int(&random, 2, 2500), height = test_random_int(&random, 1, 70);
        assert_true(core_image_create(&picture, test_random_int(&random, 2, width),
                                      test_random_int(&random, 1, height), CORE_IMAGE_RGBA,
                                      &(CoreError){0}));
        for (int byte = 0; byte < 4 * picture.width * picture.height; byte++)
            picture.rgba[byte] = (uint8_t)test_random_bits(&random);
        UiSurface surface = create_surface(width, height, 1);
        ui_surface_stretch(&surface, &picture, 2);
        for (int i = 0; i < 3 * width * height; i++) {
            int channel = i % 3, x = i / 3 % width, y = i / 3 / width;
            assert_int_equal(pixel(&surface, x, y) >> 24, 255);
            assert_close(pixel(&surface, x, y) >> (16 - 8 * channel) & 255,
                         sample_between(&picture, (x + 0.5) * picture.width / width,
                                        (y + 0.5) * picture.height / height, channel),
                         4);
        }
        free_surface(&surface);
        core_image_free(&picture);
    }
}

static void a_picture_fills_a_surface_of_any_size(void **state) {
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

static UiRectangle draw_panel(const UiPanel *panel, UiPanelPlace place, const UiSurface *surface) {
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    UiRectangle area = ui_panel_draw(panel, place, surface, &typeface);
    ui_typeface_free(&typeface);
    return area;
}

static UiRectangle draw_help(const UiSurface *surface) {
    UiPanel help = {0};
    app_bindings_write_help(app_flying_bindings(), plain_layout, &help);
    return draw_panel(&help, UI_PANEL_CENTRE, surface);
}

static void text_is_as_large_at_twice_the_density(void **state) {
    (void)state;
    UiSurface plain = create_surface(800, 600, 1), dense = create_surface(1600, 1200, 2);
    UiRectangle area = draw_help(&plain), dense_area = draw_help(&dense);
    // Sizes are whole pixels, so the denser text may fit its surface a little more closely.
    assert_close((double)dense_area.height / area.height, 2, 0.1);
    assert_close((double)dense_area.width / area.width, 2, 0.1);
    free_surface(&plain);
    free_surface(&dense);
}

static void the_help_fits_from_320x256_up(void **state) {
    (void)state;
    const int sizes[][2] = {{320, 256}, {641, 359}, {333, 999}, {1280, 720}, {2560, 1440}};
    for (size_t i = 0; i < CORE_COUNT(sizes); i++) {
        UiSurface surface = create_surface(sizes[i][0], sizes[i][1], 1);
        UiRectangle area = draw_help(&surface);
        assert_in_range(area.left + area.width, 200, surface.width);
        assert_in_range(area.top + area.height, 200, surface.height);
        free_surface(&surface);
    }
}

static void an_alert_leaves_most_of_a_small_view(void **state) {
    (void)state;
    UiPanel alert = {.is_alert = true};
    ui_panel_add(&alert, "ERROR", "The last good version is still running.");
    ui_panel_add_lines(&alert, "my-game/game.gdl:7:49: error: expected a number, a string, true, "
                               "false or a position, but found 'Gate'\n"
                               "Item MyDoor = (Attr = (\"Voxel\" = Gate))\n   ^");
    UiSurface small = create_surface(640, 360, 1), large = create_surface(1280, 720, 1);
    int height = draw_panel(&alert, UI_PANEL_TOP_LEFT, &small).height;
    assert_in_range(height, 40, 360 / 4);
    // Where there is room, its four lines are at full size, with 8 pixels of padding.
    assert_int_equal(draw_panel(&alert, UI_PANEL_TOP_LEFT, &large).height, 3 * 24 + 14 + 2 * 8);
    free_surface(&small);
    free_surface(&large);
}

// How far the white of the text reaches from top to bottom, in a panel whose first row alone has
// any.
static int text_height(UiPanel *panel, const char *text, UiTypeface *typeface) {
    (void)snprintf(panel->rows[0].text, UI_PANEL_TEXT_BYTES, "%s", text);
    UiSurface surface = create_surface(960, 540, 1);
    UiRectangle area = ui_panel_draw(panel, UI_PANEL_TOP_LEFT, &surface, typeface);
    assert_true(area.top + area.height <= (panel->is_alert ? 540 / 4 : 540));
    int top = surface.height, bottom = 0;
    for (int y = 0; y < surface.height; y++)
        for (int x = 0; x < surface.width; x++) {
            if ((pixel(&surface, x, y) & 0xff) < 128) continue;
            top = core_min(top, y);
            bottom = y + 1;
        }
    free_surface(&surface);
    return bottom - top;
}

static void panels_have_accents_and_shrink_no_more_than_they_must(void **state) {
    (void)state;
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    UiPanel alert = {.count = 1, .is_alert = true};
    assert_int_equal(text_height(&alert, "E", &typeface), 14);
    assert_in_range(text_height(&alert, "\xc3\x89", &typeface), 17, 19);
    alert.count = 6;
    assert_int_equal(text_height(&alert, "E", &typeface), 11);
    assert_int_equal(text_height(&(UiPanel){.count = 23}, "E", &typeface), 13);
    ui_typeface_free(&typeface);
}

static void any_text_stays_inside_any_surface(void **state) {
    (void)state;
    TestRandom random = {3};
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    for (int i = 0; i < 60; i++) {
        UiPanel panel = {0};
        char text[UI_PANEL_TEXT_BYTES + 9] = "";
        for (int row = i % 10 ? 1 : UI_PANEL_MAX_ROWS + 1; row > 0; row--) {
            for (size_t at = 0; at + 1 < sizeof text; at++)
                text[at] = (char)test_random_int(&random, CHAR_MIN, CHAR_MAX);
            ui_panel_add(&panel, i % 2 ? text : "", "%s", text);
        }
        UiSurface surface = create_surface(1 + i * 5, 1 + i * 3, 1 + i % 2);
        ui_panel_draw(&panel, (UiPanelPlace)(i % 3), &surface, &typeface);
        free_surface(&surface);
    }
    ui_typeface_free(&typeface);
}

static void statistics_are_averaged(void **state) {
    (void)state;
    AppFrameMeter meter = {0};
    for (int i = 0; i < 4; i++)
        app_frame_meter_add(&meter, (AppFrameTimes){0.125, 0.01 * i, 0.002});
    UiPanel panel = {0};
    app_statistics_write(&(AppStatistics){.times = meter.mean, .width = 51, .height = 34},
                         &(AppExplorer){.outlook.options.view.width = 101}, &panel);
    assert_string_equal(panel.rows[0].text, "8.0 a second");
    assert_string_equal(panel.rows[1].text, "15.0 ms");
    assert_string_equal(panel.rows[3].text, "51x34 (50%)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_fills_a_surface_of_any_size),
        cmocka_unit_test(a_stretched_picture_is_blended),
        cmocka_unit_test(text_is_as_large_at_twice_the_density),
        cmocka_unit_test(the_help_fits_from_320x256_up),
        cmocka_unit_test(an_alert_leaves_most_of_a_small_view),
        cmocka_unit_test(panels_have_accents_and_shrink_no_more_than_they_must),
        cmocka_unit_test(any_text_stays_inside_any_surface),
        cmocka_unit_test(statistics_are_averaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
