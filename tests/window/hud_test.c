// The HUD and the menus as pixels, and games in `render`.
#include "core/image/image_file.h"
#include "engine/renderer/hud.h"
#include "tests/support/arcade.h"

#include <stdlib.h>

#define SMALL_VIEW "--size", "160x120", "--distance", "48", "--threads", "1"
#define render(...)                                                                                \
    assert_outcome(test_voxkiln("render", TEST_GAME, SMALL_VIEW, __VA_ARGS__), 0, "")

enum { WIDTH = 1280, HEIGHT = 720 };

static UiSurface new_surface(int width, int height) {
    UiSurface surface = {calloc((size_t)width * (size_t)height, sizeof *surface.pixels), width,
                         height, (size_t)width, 1};
    assert_non_null(surface.pixels);
    return surface;
}

// The pixels of the area that have this colour, once the HUD is drawn on black.
static int count_drawn(const GameHud *hud, UiRectangle area, uint32_t color) {
    UiSurface surface = new_surface(WIDTH, HEIGHT);
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    UiBrush brush = ui_brush(&surface, &typeface);
    engine_hud_draw_given(&brush, hud, &(EngineHudView){0});
    int count = 0;
    for (int y = area.top; y < area.top + area.height; y++)
        for (int x = area.left; x < area.left + area.width; x++)
            count += (surface.pixels[y * WIDTH + x] & 0xffffff) == color;
    ui_typeface_free(&typeface);
    free(surface.pixels);
    return count;
}

static void each_part_shows_in_its_place(void **state) {
    (void)state;
    const UiRectangle all = {0, 0, WIDTH, HEIGHT}, bottom_left = {0, 600, 400, 120};
    const UiRectangle top_right = {900, 0, 380, 100}, middle = {600, 320, 80, 80};
    GameHud hud = {{{GAME_HUD_BAR, "", 0x00ff00, .fraction = 1}}, .count = 1};
    int full = count_drawn(&hud, bottom_left, 0x00ff00);
    hud.items[0].fraction = 0.25;
    assert_close((double)count_drawn(&hud, all, 0x00ff00) / full, 0.25, 0.02);
    hud.items[0] = (GameHudItem){GAME_HUD_TEXT, "Wool: 3", 0xff00ff, .fraction = 0};
    assert_true(count_drawn(&hud, top_right, 0xff00ff) > 50);
    hud.items[0] = (GameHudItem){GAME_HUD_MESSAGE, "Night falls", 0xff00ff, .fraction = 1};
    assert_true(count_drawn(&hud, (UiRectangle){440, 150, 400, 150}, 0xff00ff) > 200);
    hud.items[0].fraction = 0;
    assert_int_equal(count_drawn(&hud, all, 0), WIDTH * HEIGHT);
    assert_int_equal(count_drawn(&(GameHud){.hurt_flash = 1}, top_right, 0), 0);
    assert_int_equal(count_drawn(&(GameHud){.hurt_flash = 1}, middle, 0), 80 * 80);
    assert_true(count_drawn(&(GameHud){.hit_marker = 1}, middle, 0) < 80 * 80 - 50);
}

static void a_notice_never_covers_a_bar(void **state) {
    (void)state;
    const GameHud hud = {
        {{GAME_HUD_BAR, "", 0x00ff00, .fraction = 1}, {GAME_HUD_BAR, "", 0x00ff00, .fraction = 1}},
        .count = 2};
    const char *text = "A notice that goes on for so long that a small window has to wrap it, and "
                       "then goes on some more, until a large window has to wrap it as well";
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    for (int width = 320; width <= 1920; width += 320)
        for (size_t start = 0; start < strlen(text); start += 16) {
            UiSurface bars = new_surface(width, width * 9 / 16);
            UiSurface notice = new_surface(bars.width, bars.height);
            UiBrush brush = ui_brush(&bars, &typeface);
            engine_hud_draw_given(&brush, &hud, &(EngineHudView){0});
            brush = ui_brush(&notice, &typeface);
            engine_game_notice_draw(&brush, &hud, text + start);
            int shown = 0, shared = 0;
            for (int i = 0; i < bars.width * bars.height; i++) {
                shown += notice.pixels[i] != 0;
                shared += notice.pixels[i] && bars.pixels[i];
            }
            assert_true(shown > 100);
            assert_int_equal(shared, 0);
            free(bars.pixels);
            free(notice.pixels);
        }
    ui_typeface_free(&typeface);
}

static void any_text_stays_inside_a_surface_of_any_size(void **state) {
    TestArcade *arcade = test_arcade_open(state, (EngineGameOptions){0});
    test_type(arcade, SDL_SCANCODE_ESCAPE, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN, SDL_SCANCODE_UP);
    TestRandom random = {1};
    UiTypeface typeface;
    ui_typeface_init(&typeface);
    for (int round = 0; round < 60; round++) {
        char text[600] = "";
        for (int i = test_random_int(&random, 0, sizeof text - 2); i >= 0; i--)
            text[i] = (char)test_random_int(&random, 1, 255);
        GameHud hud = {.count = GAME_MAX_HUD_ITEMS, .hurt_flash = 0.5, .hit_marker = 0.5};
        for (int i = 0; i < hud.count; i++)
            hud.items[i] =
                (GameHudItem){(GameHudKind)(i % 3), text, 0xffffff, .fraction = i / 31.0};
        int width = round < 2 ? 1 : test_random_int(&random, 1, 400);
        UiSurface whole = new_surface(width + 1, round < 2 ? 1 : test_random_int(&random, 1, 300));
        UiBrush brush = ui_brush(&whole, &typeface);
        brush.width = brush.surface.width = width;
        engine_hud_draw_given(&brush, &hud,
                              &(EngineHudView){.crosshair = {true, round * 0.1, -round * 0.05}});
        engine_game_notice_draw(&brush, &hud, text);
        UiPanel panel = {0};
        ui_panel_add_lines(&panel, text);
        engine_game_description_draw(&brush, &panel, round);
        arcade->gameplay.brush = brush;
        test_arcade_frame(arcade, 0);
        ui_form_draw(&arcade->gameplay.menu.form, &brush.surface, (UiIcons){0});
        for (int y = 0; y < whole.height; y++)
            assert_int_equal(whole.pixels[y * whole.width + width], 0);
        free(whole.pixels);
    }
    ui_typeface_free(&typeface);
}

static int count_in_file(const char *path, uint32_t color) {
    CoreImage image;
    assert_true(core_image_read_png(&image, path, &(CoreError){0}));
    int count = 0;
    for (const uint8_t *at = image.rgba; at < image.rgba + 4L * image.width * image.height; at += 4)
        count += (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]) == color;
    core_image_free(&image);
    return count;
}

static void render_draws_objects_only_after_ticks(void **state) {
    (void)state;
    enum { POST = 0xff0000, STICK = 0x0000ff, DUST = 0x999999 };
    render("--pass", "albedo", "-o", "a.png");
    assert_int_equal(count_in_file("a.png", POST), 0);
    render("--pass", "albedo", "--ticks", "0", "-o", "a.png");
    int far = count_in_file("a.png", POST);
    assert_true(far > 500 && count_in_file("a.png", STICK) > 100);
    test_write_text("in.txt", "0 axis Vertical 1\n30 press Moon\n");
    render("--pass", "albedo", "--ticks", "30", "--input", "in.txt", "-o", "a.png");
    assert_true(count_in_file("a.png", POST) > 2 * far);
    render("--pass", "albedo", "--ticks", "31", "--input", "in.txt", "-o", "a.png");
    assert_true(count_in_file("a.png", DUST) > 5000);
    render("--pass", "albedo", "--ticks", "1", "--camera", "0,9,-4", "--look-at", "0,0,-4", "-o",
           "a.png");
    assert_true(count_in_file("a.png", POST) > 100 && count_in_file("a.png", 0) == 0);
}

static void render_goes_on_from_a_world_and_leaves_it_alone(void **state) {
    (void)state;
    test_write_text("in.txt", "0 axis Vertical -1\n0 axis \"Mouse X\" 0.3\n");
    assert_outcome(
        test_voxkiln("run", TEST_GAME, "--ticks", "20", "--input", "in.txt", "--world", "w"), 0,
        "");
    assert_outcome(test_run("cp", "w", "before"), 0, "");
    render("--ticks", "10", "--world", "w", "-o", "a.png");
    render("--ticks", "30", "--input", "in.txt", "-o", "b.png");
    assert_outcome(test_voxkiln("compare", "a.png", "b.png"), 0, "");
    assert_outcome(test_run("cmp", "w", "before"), 0, "");
}

static void the_hud_is_drawn_when_asked_and_alike_in_a_region(void **state) {
    (void)state;
    enum { BAR = 0xff00ff };
    render("--ticks", "1", "-o", "a.png");
    assert_int_equal(count_in_file("a.png", BAR), 0);
    render("--ticks", "1", "--hud", "-o", "a.png");
    assert_true(count_in_file("a.png", BAR) > 100);
    render("--ticks", "1", "--hud", "--region", "31,55,60,50", "-o", "b.png");
    CoreImage whole, part;
    assert_true(core_image_read_png(&whole, "a.png", &(CoreError){0}));
    assert_true(core_image_read_png(&part, "b.png", &(CoreError){0}));
    for (size_t y = 0; y < 50; y++)
        assert_memory_equal(part.rgba + y * 60 * 4, whole.rgba + ((55 + y) * 160 + 31) * 4,
                            (size_t)60 * 4);
    core_image_free(&whole);
    core_image_free(&part);
}

static void mistakes_are_refused(void **state) {
    (void)state;
    test_write_text("in.txt", "0 prss Fire\n");
    assert_outcome(test_voxkiln("render", TEST_GAME, "-o", "a.png", "--hud"), 2, "needs --ticks");
    assert_outcome(test_voxkiln("render", TEST_GAME, "-o", "a.png", "--input", "in.txt"), 2,
                   "needs --ticks");
    assert_outcome(
        test_voxkiln("render", TEST_GAME, "-o", "a.png", "--ticks", "1", "--input", "in.txt"), 1,
        "in.txt:1");
    assert_outcome(test_voxkiln("play", TEST_GAME, "--input", "in.txt"), 1, "in.txt:1");
    assert_outcome(test_voxkiln("play", TEST_GAME, "--record", TEST_GAME), 1, "is not replaced");
    assert_outcome(test_voxkiln("play", TEST_GAME, "--record", "r.txt", "--world", "in.txt"), 2,
                   "--no-save");
    assert_false(test_file_exists("a.png") || test_file_exists("r.txt"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_shows_in_its_place),
        cmocka_unit_test(a_notice_never_covers_a_bar),
        test_in_arcade(any_text_stays_inside_a_surface_of_any_size),
        test_in_arcade(render_draws_objects_only_after_ticks),
        test_in_arcade(render_goes_on_from_a_world_and_leaves_it_alone),
        test_in_arcade(the_hud_is_drawn_when_asked_and_alike_in_a_region),
        test_in_arcade(mistakes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
