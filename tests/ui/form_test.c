// Widgets: where they lie, what handling them gives, and their kept picture.
#include "core/math/maths.h"
#include "tests/support/forms.h"
#include "tests/support/testing.h"
#include "ui/widgets/build.h"
#include "ui/widgets/theme.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    UiTypeface typeface;
    CoreWidgets list;
    UiForm form;
    char told[1024];
} Desk;

static int set_up(void **state) {
    Desk *desk = *state = calloc(1, sizeof *desk);
    if (desk) ui_typeface_init(&desk->typeface);
    return desk && ui_start_list(&desk->list, "Test") ? 0 : -1;
}

static int tear_down(void **state) {
    Desk *desk = *state;
    ui_form_free(&desk->form);
    core_widgets_free(&desk->list);
    ui_typeface_free(&desk->typeface);
    free(desk);
    return 0;
}

static void show_at(Desk *desk, int width, int height) {
    UiBrush brush = ui_brush(&(UiSurface){.width = width, .height = height}, &desk->typeface);
    ui_form_show(&desk->form, &brush, &desk->list);
}

static const char *told(Desk *desk) {
    static const char *const kinds[] = {"click", "discard", "slide", "enter",
                                        "drag",  "move",    "drop",  "back"};
    desk->told[0] = '\0';
    for (UiEvent event; ui_form_next_event(&desk->form, &event);) {
        size_t used = strlen(desk->told);
        (void)snprintf(desk->told + used, sizeof desk->told - used, "%s %s %s %g;",
                       kinds[event.kind], event.name, event.text, event.value);
    }
    return desk->told;
}

static UiPoint middle(const Desk *desk, const char *name) {
    return ui_area_middle(test_form_area(&desk->form, name));
}

static void click(Desk *desk, const char *name, UiGesture gesture) {
    UiPoint at = middle(desk, name);
    assert_true(ui_form_press(&desk->form, at, gesture));
    ui_form_release(&desk->form, at);
}

static void strike_all(Desk *desk, const UiKey *keys) {
    for (; *keys; keys++) ui_form_stroke(&desk->form, (UiStroke){.key = *keys});
}
#define strike(desk, ...) strike_all(desk, (const UiKey[]){__VA_ARGS__, UI_KEY_NONE})

// Six slots in two rows, of which the first holds 9 and the last only gives; and beside them a
// long list of buttons, a slider and an entry.
static void write_inventory(Desk *desk) {
    CoreWidgets *list = &desk->list;
    char name[16];
    int row = ui_begin(list, CORE_WIDGET_ROW), bag = ui_begin(list, CORE_WIDGET_PANEL);
    int grid = ui_begin(list, CORE_WIDGET_GRID);
    ui_last(list)->count = 3;
    for (int i = 0; i < 6; i++) {
        (void)snprintf(name, sizeof name, "s%d", i);
        CoreWidget *slot = ui_add(list, CORE_WIDGET_SLOT, name, NULL);
        slot->count = i == 0 ? 9 : 0;
        slot->image = core_widgets_keep(list, i == 0 ? "Log" : "");
        slot->flags = i == 5 ? CORE_WIDGET_ONLY_GIVES : 0;
    }
    core_widgets_end(list, grid);
    CoreWidget *slider = ui_add(list, CORE_WIDGET_SLIDER, "speed", "Speed");
    slider->least = slider->value = 1;
    slider->most = 9;
    slider->step = 2;
    ui_add(list, CORE_WIDGET_ENTRY, "name", "Ada")->count = 6;
    core_widgets_end(list, bag);
    int recipes = ui_begin(list, CORE_WIDGET_PANEL);
    ui_last(list)->height = 300;
    for (int i = 0; i < 30; i++) {
        (void)snprintf(name, sizeof name, "b%d", i);
        ui_add_button(list, name, name)->flags = i == 1 ? CORE_WIDGET_DISABLED : 0;
    }
    core_widgets_end(list, recipes);
    core_widgets_end(list, row);
    show_at(desk, 1280, 720);
}

static void lengths_scale_with_the_window(void **state) {
    Desk *desk = *state;
    CoreWidgets *list = &desk->list;
    int row = ui_begin(list, CORE_WIDGET_ROW);
    CoreWidget *box = ui_last(list);
    box->anchor = CORE_ANCHOR_BOTTOM_RIGHT;
    box->width = 400;
    box->x = box->y = -20;
    box->gap = 10;
    ui_add(list, CORE_WIDGET_SLOT, "a", NULL)->width = 60;
    ui_add_button(list, "b", "b")->flags = CORE_WIDGET_GROWS;
    core_widgets_end(list, row);
    for (int scale = 1; scale <= 3; scale++) {
        show_at(desk, 1280 * scale, 720 * scale);
        UiArea a = test_form_area(&desk->form, "a"), b = test_form_area(&desk->form, "b");
        const double found[] = {a.left, a.top, a.height, b.left, b.top, b.width, b.height};
        const double wanted[] = {860, 640, 60, 930, 650, 330, UI_CONTROL_HEIGHT};
        for (size_t i = 0; i < CORE_COUNT(found); i++) assert_close(found[i], wanted[i] * scale, 0);
    }
}

static void what_is_too_wide_shrinks_to_fit(void **state) {
    Desk *desk = *state;
    int row = ui_begin(&desk->list, CORE_WIDGET_ROW);
    for (char name[] = "a"; name[0] <= 'z'; name[0]++)
        ui_add(&desk->list, CORE_WIDGET_SLOT, name, NULL);
    core_widgets_end(&desk->list, row);
    show_at(desk, 640, 360);
    UiArea last = test_form_area(&desk->form, "z");
    assert_true(test_form_area(&desk->form, "a").left >= 0 && last.left + last.width <= 640);
    assert_true(last.width >= 18);
}

static void stacks_are_dragged_or_carried_from_click_to_click(void **state) {
    Desk *desk = *state;
    UiForm *form = &desk->form;
    write_inventory(desk);
    assert_true(ui_form_press(form, middle(desk, "s0"), UI_CHOOSE));
    ui_form_release(form, middle(desk, "s4"));
    assert_string_equal(told(desk), "drag s0 s4 0;");
    click(desk, "s0", UI_SPLIT);
    click(desk, "s5", UI_CHOOSE); // It only gives.
    click(desk, "s1", UI_SPLIT);
    click(desk, "s2", UI_CHOOSE);
    click(desk, "s3", UI_CHOOSE); // Nothing is carried now.
    assert_string_equal(told(desk), "drag s0 s1 1;drag s0 s2 4;");
    click(desk, "s0", UI_SEND);
    click(desk, "s0", UI_CHOOSE);
    UiArea first = test_form_area(form, "b0");
    assert_true(ui_form_press(form, (UiPoint){first.left - 25, first.top}, UI_CHOOSE)); // The gap.
    assert_true(ui_form_press(form, (UiPoint){5, 5}, UI_CHOOSE));
    assert_false(ui_form_press(form, (UiPoint){5, 5}, UI_CHOOSE));
    assert_string_equal(told(desk), "move s0  0;drop s0  0;");

    click(desk, "s0", UI_CHOOSE); // Another player swaps it for something else.
    desk->list.at[core_widgets_find(&desk->list, "s0")].image =
        core_widgets_keep(&desk->list, "Gem");
    show_at(desk, 1280, 720);
    click(desk, "s1", UI_CHOOSE);
    assert_string_equal(told(desk), "");
}

static void the_pointer_clicks_slides_and_scrolls(void **state) {
    Desk *desk = *state;
    UiForm *form = &desk->form;
    write_inventory(desk);
    click(desk, "b0", UI_CHOOSE);
    click(desk, "b1", UI_CHOOSE);
    assert_true(ui_form_press(form, middle(desk, "b2"), UI_CHOOSE));
    ui_form_release(form, middle(desk, "b3"));
    assert_false(ui_form_press(form, middle(desk, "b8"), UI_CHOOSE)); // Out of sight.
    assert_string_equal(told(desk), "click b0  0;");
    UiArea track = ui_look_slider_track(&form->layout, core_widgets_find(&form->list, "speed"));
    assert_true(ui_form_press(form, ui_area_middle(track), UI_CHOOSE));
    ui_form_release(form, (UiPoint){1279, 0});
    assert_string_equal(told(desk), "slide speed  5;slide speed  9;");

    int box = form->layout.at[core_widgets_find(&form->list, "b0")].parent;
    double before = middle(desk, "b0").y;
    assert_true(ui_form_wheel(form, middle(desk, "b0"), 2));
    show_at(desk, 1280, 720);
    assert_close(middle(desk, "b0").y, before - 112, 0);
    assert_true(ui_form_press(
        form, ui_area_middle(ui_layout_scroll_bar(&form->layout, &form->list, box).thumb),
        UI_CHOOSE));
    ui_form_release(form, (UiPoint){0, 719});
    click(desk, "b29", UI_CHOOSE);
    assert_string_equal(told(desk), "click b29  0;");
}

static void keys_alone_reach_and_work_everything(void **state) {
    Desk *desk = *state;
    write_inventory(desk);
    strike(desk, UI_KEY_CHOOSE, UI_KEY_SPLIT, UI_KEY_RIGHT, UI_KEY_DOWN, UI_KEY_CHOOSE);
    assert_string_equal(told(desk), "drag s0 s4 5;");
    strike(desk, UI_KEY_FIRST, UI_KEY_CHOOSE, UI_KEY_BACK, UI_KEY_DISCARD, UI_KEY_BACK);
    assert_string_equal(told(desk), "drop s0  0;back   0;");
    strike(desk, UI_KEY_DOWN, UI_KEY_DOWN, UI_KEY_RIGHT, UI_KEY_RIGHT, UI_KEY_LEFT);
    assert_string_equal(told(desk), "slide speed  3;slide speed  5;slide speed  3;");
    strike(desk, UI_KEY_FIRST, UI_KEY_RIGHT, UI_KEY_RIGHT, UI_KEY_RIGHT);
    for (int i = 0; i < 30; i++, strike(desk, UI_KEY_DOWN)) {
        const UiPlace *place = &desk->form.layout.at[ui_form_find(&desk->form, desk->form.focus)];
        assert_int_equal(strtol(ui_form_focus(&desk->form) + 1, NULL, 10), i);
        assert_close(ui_area_overlap(place->area, place->clip).height, place->area.height, 0);
    }
    assert_string_equal(ui_form_focus(&desk->form), "b0");
}

static void an_entry_takes_only_text_that_fits(void **state) {
    Desk *desk = *state;
    UiForm *form = &desk->form;
    write_inventory(desk);
    click(desk, "name", UI_CHOOSE);
    ui_form_type(form, "\x1b\xff\xc3\xab\xe2\x82\xacxyz");
    strike(desk, UI_KEY_LEFT, UI_KEY_ERASE, UI_KEY_FIRST, UI_KEY_DISCARD, UI_KEY_CHOOSE);
    assert_string_equal(told(desk), "enter name da\xc3\xabx 1;");
    strike(desk, UI_KEY_CHOOSE);
    ui_form_type(form, "Bo\nmore");
    click(desk, "b0", UI_CHOOSE);
    assert_string_equal(told(desk), "enter name Bo 0;click b0  0;");
    click(desk, "name", UI_CHOOSE);
    ui_form_type(form, "!");
    strike(desk, UI_KEY_BACK);
    assert_string_equal(told(desk), "");

    form->offers_keyboard = true;
    strike(desk, UI_KEY_CHOOSE, UI_KEY_SPLIT, UI_KEY_DOWN, UI_KEY_RIGHT, UI_KEY_CHOOSE,
           UI_KEY_SEND);
    assert_string_equal(told(desk), "enter name Adw 1;");
    assert_string_equal(ui_form_focus(form), "name");
}

static void draw_icon(void *context, const UiBrush *brush, const char *name, UiArea area,
                      double opacity) {
    (void)context;
    uint8_t rgba[] = {(uint8_t)name[0], 9, 200, 255, 255, 0, 0, 128};
    ui_picture_draw(brush, &(CoreImage){.width = 2, .height = 1, .rgba = rgba}, area, opacity);
}

static float any_length(TestRandom *random, int most) {
    int pick = test_random_int(random, 0, 60);
    return (float)(pick == 0   ? CORE_MAX_WIDGET_LENGTH
                   : pick < 15 ? test_random_int(random, 0, most)
                               : 0);
}

static void add_any(CoreWidgets *list, TestRandom *random, int depth) {
    static const char *const texts[] = {"", "Log", "Two\nlines",
                                        "Zo\xc3\xab has quite a lot to say"};
    int last = depth < 2 ? CORE_WIDGET_GRID : CORE_WIDGET_SPACE;
    CoreWidgetKind kind = (CoreWidgetKind)test_random_int(random, 0, last);
    char name[16];
    (void)snprintf(name, sizeof name, "w%d", list->count);
    CoreWidget *widget = ui_add(list, kind, name, texts[test_random_int(random, 0, 3)]);
    widget->image = widget->tooltip = core_widgets_keep(list, texts[test_random_int(random, 0, 1)]);
    widget->width = any_length(random, 300);
    widget->height = any_length(random, 200);
    widget->text_size = any_length(random, 30);
    widget->x = any_length(random, 40);
    widget->count = test_random_int(random, 0, 5);
    widget->value = test_random_real(random, 0, widget->most = 1);
    widget->align = (uint32_t)test_random_int(random, 0, CORE_ALIGN_COUNT - 1);
    widget->anchor = (uint32_t)core_max(test_random_int(random, -50, CORE_ANCHOR_COUNT - 1), 0);
    widget->flags = (uint32_t)test_random_int(random, 0, CORE_WIDGET_ALL_FLAGS);
    widget->flags &= (uint32_t)test_random_bits(random);
    CoreWidgetColor *colors[] = {&widget->color, &widget->background, &widget->border};
    for (size_t i = 0; i < CORE_COUNT(colors); i++)
        if (test_random_int(random, 0, 5) == 0) *colors[i] = (uint32_t)test_random_bits(random);
    int index = list->count - 1;
    if (core_widget_has_children(kind) && depth < 4)
        for (int i = test_random_int(random, 0, 5); i > 0; i--) add_any(list, random, depth + 1);
    core_widgets_end(list, index);
}

static void do_anything(Desk *desk, TestRandom *random, int width, int height) {
    UiForm *form = &desk->form;
    UiPoint at = {test_random_int(random, 0, width), test_random_int(random, 0, height)};
    CoreWidget *widget = &desk->list.at[test_random_int(random, 0, desk->list.count - 1)];
    int what = test_random_int(random, 0, 11);
    form->offers_keyboard = test_random_int(random, 0, 3) == 0;
    if (what == 0) widget->value = test_random_real(random, 0, 1);
    if (what == 1) widget->count = test_random_int(random, 0, 99);
    if (what == 2) widget->width = any_length(random, 300);
    if (what == 3) widget->text = core_widgets_keep(&desk->list, "New");
    if (what == 4) ui_form_point(form, at);
    if (what == 5) (void)ui_form_press(form, at, (UiGesture)test_random_int(random, 0, UI_SEND));
    if (what == 6) ui_form_release(form, at);
    if (what == 7) (void)ui_form_wheel(form, at, test_random_int(random, -2, 2));
    if (what == 8) ui_form_type(form, "q\xc3\xa9");
    if (what > 8) strike(desk, (UiKey)test_random_int(random, 1, UI_KEY_COUNT - 1));
    for (UiEvent event; ui_form_next_event(form, &event);)
        assert_true(event.kind == UI_EVENT_BACK || core_widgets_find(&desk->list, event.name) >= 0);
    show_at(desk, width, height);
}

static void the_kept_picture_is_what_drawing_afresh_gives(void **state) {
    Desk *desk = *state;
    TestRandom random = {7};
    const UiIcons icons = {draw_icon, NULL};
    for (int trial = 0; trial < test_trials(150); trial++) {
        int width = test_random_int(&random, 1, 420), height = test_random_int(&random, 1, 260);
        size_t count = (size_t)width * (size_t)height;
        uint32_t *pixels = calloc(2 * count, sizeof *pixels);
        UiSurface fresh = {pixels, width, height, (size_t)width, 1}, shown = fresh;
        UiBrush brush = ui_brush(&fresh, &desk->typeface);
        shown.pixels += count;
        assert_true(ui_start_list(&desk->list, trial % 3 ? "One" : "Other"));
        for (int roots = test_random_int(&random, 1, 2); roots > 0; roots--)
            add_any(&desk->list, &random, 0);
        desk->list.pauses = trial % 5 == 0;
        show_at(desk, width, height);
        for (int step = 0; step < 30; step++) {
            do_anything(desk, &random, width, height);
            ui_form_draw(&desk->form, &shown, icons);
            UiLayout layout = {0};
            memcpy(layout.scrolls, desk->form.layout.scrolls, sizeof layout.scrolls);
            assert_true(ui_layout_arrange(&layout, &brush, &desk->form.list));
            UiScene scene = ui_form_scene(&desk->form, icons);
            scene.layout = &layout;
            ui_surface_clear(&fresh);
            ui_look_draw(&brush, &scene);
            ui_layout_free(&layout);
            if (memcmp(pixels, desk->form.layer.surface.pixels, count * sizeof *pixels) != 0)
                fail_msg("trial %d differs at step %d", trial, step);
        }
        for (size_t i = 0; i < count; i++) shown.pixels[i] = 0xff4080c0;
        ui_layer_show(&desk->form.layer, &shown, 2);
        for (size_t i = 0; i < count; i++)
            if (shown.pixels[i] != ui_pixel_over(0xff4080c0, pixels[i]))
                assert_true(shown.pixels[i] == pixels[i] && pixels[i] >> 24 >= 0xfc);
        free(pixels);
    }
}

static void only_what_has_changed_is_drawn_again(void **state) {
    Desk *desk = *state;
    UiSurface surface = {calloc((size_t)1280 * 720, sizeof(uint32_t)), 1280, 720, 1280, 1};
    write_inventory(desk);
    ui_form_draw(&desk->form, &surface, (UiIcons){0});
    int64_t first = desk->form.layer.drawn_pixels;
    show_at(desk, 1280, 720);
    assert_false(desk->form.is_stale);
    desk->list.at[core_widgets_find(&desk->list, "s0")].count--;
    show_at(desk, 1280, 720);
    assert_true(desk->form.is_stale);
    ui_form_draw(&desk->form, &surface, (UiIcons){0});
    assert_int_equal(desk->form.layer.drawn_pixels - first, UI_SLOT_SIZE * UI_SLOT_SIZE);
    free(surface.pixels);
}

#define at_desk(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static void a_grid_s_columns_are_as_wide_however_few_are_filled(void **state) {
    Desk *desk = *state;
    double widths[2];
    for (int i = 0; i < 2; i++) {
        assert_true(ui_start_list(&desk->list, "Test"));
        const int grid = ui_begin(&desk->list, CORE_WIDGET_GRID);
        ui_last(&desk->list)->count = 4;
        ui_last(&desk->list)->width = 600;
        for (int k = 0; k < (i ? 4 : 1); k++) {
            ui_add(&desk->list, CORE_WIDGET_BUTTON, (char[]){(char)('a' + k), 0}, "Go");
            const int button = desk->list.count - 1;
            ui_add(&desk->list, CORE_WIDGET_TEXT, NULL, "Go");
            core_widgets_end(&desk->list, button);
        }
        core_widgets_end(&desk->list, grid);
        show_at(desk, 1280, 720);
        widths[i] = test_form_area(&desk->form, "a").width;
    }
    assert_close(widths[0], widths[1], 0);
    assert_close(widths[0], 600.0 / 4, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        at_desk(lengths_scale_with_the_window),
        at_desk(what_is_too_wide_shrinks_to_fit),
        at_desk(a_grid_s_columns_are_as_wide_however_few_are_filled),
        at_desk(stacks_are_dragged_or_carried_from_click_to_click),
        at_desk(the_pointer_clicks_slides_and_scrolls),
        at_desk(keys_alone_reach_and_work_everything),
        at_desk(an_entry_takes_only_text_that_fits),
        at_desk(the_kept_picture_is_what_drawing_afresh_gives),
        at_desk(only_what_has_changed_is_drawn_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
