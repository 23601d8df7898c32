#include "app/window/devices.h"
#include "core/maths.h"
#include "tests/support/testing.h"

static void send_key(AppDevices *devices, Uint32 type, SDL_Keysym keysym) {
    app_devices_handle(devices, &(SDL_Event){.key = {.type = type, .keysym = keysym}});
}
static void key_down(AppDevices *devices, SDL_Scancode scancode) {
    send_key(devices, SDL_KEYDOWN, (SDL_Keysym){.scancode = scancode});
}
static void key_up(AppDevices *devices, SDL_Scancode scancode) {
    send_key(devices, SDL_KEYUP, (SDL_Keysym){.scancode = scancode});
}
static void button_down(AppDevices *devices, Uint8 button) {
    app_devices_handle(devices,
                       &(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = button}});
}
static void move_mouse(AppDevices *devices, int x, int y) {
    app_devices_handle(devices,
                       &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = x, .yrel = y}});
}
static void window_event(AppDevices *devices, Uint8 change) {
    app_devices_handle(devices, &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = change}});
}

static double take(AppDevices *devices, AppControl control) {
    return app_devices_take(devices).values[control];
}

static void assert_nothing_asked(AppDevices *devices) {
    AppInput input = app_devices_take(devices);
    for (int control = 0; control < APP_CONTROL_COUNT; control++)
        assert_close(input.values[control], 0, 0);
}

static void keys_hold_axes_and_count_actions(void **state) {
    (void)state;
    AppDevices devices = {0};
    key_down(&devices, SDL_SCANCODE_SPACE);
    key_down(&devices, SDL_SCANCODE_E);
    assert_close(take(&devices, APP_AXIS_UP), 1, 0);
    assert_close(take(&devices, APP_AXIS_UP), 1, 0);
    key_down(&devices, SDL_SCANCODE_C);
    assert_close(take(&devices, APP_AXIS_UP), 0, 0);

    devices = (AppDevices){0};
    key_down(&devices, SDL_SCANCODE_F2);
    key_down(&devices, SDL_SCANCODE_F12);
    assert_close(take(&devices, APP_ACTION_SCREENSHOT), 2, 0);
    SDL_KeyboardEvent repeat = {
        .type = SDL_KEYDOWN, .repeat = 1, .keysym.scancode = SDL_SCANCODE_F2};
    app_devices_handle(&devices, &(SDL_Event){.key = repeat});
    key_down(&devices, SDL_SCANCODE_UNKNOWN);
    key_down(&devices, SDL_NUM_SCANCODES);
    assert_nothing_asked(&devices);
}

static void a_tap_within_one_frame_counts_once(void **state) {
    (void)state;
    AppDevices devices = {0};
    key_down(&devices, SDL_SCANCODE_A);
    key_up(&devices, SDL_SCANCODE_A);
    assert_close(take(&devices, APP_AXIS_RIGHT), -1, 0);
    assert_nothing_asked(&devices);
}

static void a_chord_hides_its_plain_key(void **state) {
    (void)state;
    AppDevices devices = {0};
    send_key(&devices, SDL_KEYDOWN, (SDL_Keysym){.scancode = SDL_SCANCODE_Q, .mod = KMOD_RCTRL});
    send_key(&devices, SDL_KEYDOWN, (SDL_Keysym){.scancode = SDL_SCANCODE_W, .mod = KMOD_RCTRL});
    AppInput input = app_devices_take(&devices);
    assert_close(input.values[APP_ACTION_QUIT], 1, 0);
    assert_close(input.values[APP_AXIS_UP], 0, 0);
    assert_close(input.values[APP_AXIS_FORWARD], 1, 0);
}

static void the_mouse_looks_from_a_click_until_escape(void **state) {
    (void)state;
    AppDevices devices = {0};
    move_mouse(&devices, 9, 9);
    assert_nothing_asked(&devices);
    button_down(&devices, SDL_BUTTON_LEFT);
    move_mouse(&devices, 9, 4);
    move_mouse(&devices, -2, 1);
    AppInput input = app_devices_take(&devices);
    assert_close(input.values[APP_AXIS_MOUSE_X], 7, 0);
    assert_close(input.values[APP_AXIS_MOUSE_Y], -5, 0);
    key_down(&devices, SDL_SCANCODE_ESCAPE);
    move_mouse(&devices, 9, 9);
    assert_false(devices.has_mouse);
    assert_close(take(&devices, APP_AXIS_MOUSE_X), 0, 0);
}

static void losing_focus_releases_everything(void **state) {
    (void)state;
    AppDevices devices = {0};
    button_down(&devices, SDL_BUTTON_LEFT);
    button_down(&devices, SDL_BUTTON_RIGHT);
    key_down(&devices, SDL_SCANCODE_W);
    key_down(&devices, SDL_SCANCODE_LEFT);
    assert_close(take(&devices, APP_AXIS_BOOST), 1, 0);
    window_event(&devices, SDL_WINDOWEVENT_FOCUS_LOST);
    move_mouse(&devices, 9, 9);
    assert_false(devices.has_mouse);
    assert_nothing_asked(&devices);

    window_event(&devices, SDL_WINDOWEVENT_FOCUS_GAINED);
    button_down(&devices, SDL_BUTTON_RIGHT);
    assert_true(devices.has_mouse);
    assert_nothing_asked(&devices);
}

static void the_edit_mode_takes_the_wheel_and_the_buttons(void **state) {
    (void)state;
    AppDevices devices = {0};
    const SDL_Event notch = {.wheel = {.type = SDL_MOUSEWHEEL, .y = 1}};
    button_down(&devices, SDL_BUTTON_LEFT);
    button_down(&devices, SDL_BUTTON_LEFT);
    key_down(&devices, SDL_SCANCODE_F);
    assert_nothing_asked(&devices);
    key_down(&devices, SDL_SCANCODE_TAB); // With both still held.
    button_down(&devices, SDL_BUTTON_RIGHT);
    app_devices_handle(&devices, &notch);
    AppInput wanted = {.values = {[APP_AXIS_EDITING] = 1,
                                  [APP_ACTION_USE_OTHER] = 1,
                                  [APP_AXIS_USE_OTHER] = 1,
                                  [APP_AXIS_MATERIAL] = -1}};
    AppInput input = app_devices_take(&devices);
    assert_memory_equal(input.values, wanted.values, sizeof input.values);
    key_down(&devices, SDL_SCANCODE_TAB);
    assert_nothing_asked(&devices);
    app_devices_handle(&devices, &notch);
    assert_close(take(&devices, APP_AXIS_SPEED), 1, 0);
}

static void the_click_that_returns_focus_does_not_dig(void **state) {
    (void)state;
    AppDevices devices = {0};
    key_down(&devices, SDL_SCANCODE_TAB);
    button_down(&devices, SDL_BUTTON_LEFT);
    button_down(&devices, SDL_BUTTON_LEFT);
    assert_close(take(&devices, APP_ACTION_USE), 1, 0);
    window_event(&devices, SDL_WINDOWEVENT_FOCUS_LOST);
    button_down(&devices, SDL_BUTTON_LEFT);
    AppInput wanted = {.values = {[APP_AXIS_EDITING] = 1, [APP_ACTION_CANCEL] = 1}};
    AppInput input = app_devices_take(&devices);
    assert_memory_equal(input.values, wanted.values, sizeof input.values);
}

static void a_held_undo_repeats_and_stays_an_undo(void **state) {
    (void)state;
    AppDevices devices = {0};
    key_down(&devices, SDL_SCANCODE_TAB);
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_Z, .mod = KMOD_LCTRL}}};
    app_devices_handle(&devices, &event);
    event.key.repeat = 1;
    app_devices_handle(&devices, &event);
    assert_close(take(&devices, APP_ACTION_UNDO), 2, 0);
    event.key.keysym.mod = 0;
    app_devices_handle(&devices, &event);
    assert_close(take(&devices, APP_AXIS_TOOL), 0, 0);
}

// How far the view turns while a pointer that reports positions goes from x to x + 1000 * step.
static double turn_from_positions(AppDevices *devices, int x, int y, int step) {
    double turn = 0;
    for (int i = 1; i <= 1000; i++) {
        move_mouse(devices, x + i * step, y);
        turn += take(devices, APP_AXIS_MOUSE_X);
    }
    return turn;
}

static void absolute_positions_cause_no_endless_spin(void **state) {
    (void)state;
    const int places[][2] = {{640, 360}, {30, 30}, {3000, 900}, {40000, 30000}, {-300, 120}};
    for (size_t i = 0; i < CORE_COUNT(places); i++) {
        AppDevices devices = {0};
        int x = places[i][0], y = places[i][1];
        button_down(&devices, SDL_BUTTON_LEFT);
        assert_close(turn_from_positions(&devices, x, y, 0), 0, APP_MOUSE_MAX_SWEEP);
        assert_close(turn_from_positions(&devices, x, y, 0), 0, 0);
        assert_close(turn_from_positions(&devices, x, y, 1), 1000, 0);
        move_mouse(&devices, 3, 0); // A real mouse takes over.
        assert_close(take(&devices, APP_AXIS_MOUSE_X), 3, 0);
    }
}

static void fast_flicks_of_a_real_mouse_pass_whole(void **state) {
    (void)state;
    AppMouseFilter filter = {0};
    for (int degrees = 0; degrees < 3600; degrees += 9) { // Each half wave is most of a full turn.
        AppMouseMotion report = {round(240 * core_sin_degrees(degrees)), 3};
        assert_close(app_mouse_filter(&filter, report).x, report.x, 0);
    }
    for (int excess = 0; excess <= 1; excess++) {
        AppMouseMotion report = {APP_MOUSE_MAX_REPORT + excess, 0};
        assert_close(app_mouse_filter(&(AppMouseFilter){0}, report).x, excess ? 0 : report.x, 0);
    }
}

static void every_control_is_bound_and_none_needs_a_mouse(void **state) {
    (void)state;
    bool is_reached[APP_CONTROL_COUNT] = {
        [APP_AXIS_MOUSE_X] = true, [APP_AXIS_MOUSE_Y] = true, [APP_ACTION_TERMINATE] = true};
    for (int key = 0; key < 2 * SDL_NUM_SCANCODES; key++) {
        AppDevices devices = {0};
        devices.is_editing = true;
        send_key(
            &devices, SDL_KEYDOWN,
            (SDL_Keysym){.scancode = (SDL_Scancode)(key / 2), .mod = key % 2 ? KMOD_LCTRL : 0});
        AppInput input = app_devices_take(&devices);
        int driven = 0;
        for (int control = 0; control < APP_CONTROL_COUNT; control++) {
            is_reached[control] |= input.values[control] != 0;
            driven += input.values[control] != 0 &&
                      (control < APP_AXIS_EDITING || control >= APP_FIRST_EDITING_COUNT);
        }
        assert_in_range(driven, 0, 1);
    }
    for (int control = 0; control < APP_CONTROL_COUNT; control++) assert_true(is_reached[control]);
}

// AZERTY, but with a Cyrillic letter, which the font lacks, in the place of S.
static SDL_Keycode foreign_layout(SDL_Scancode scancode) {
    if (scancode == SDL_SCANCODE_W) return SDLK_z;
    if (scancode == SDL_SCANCODE_A) return SDLK_q;
    if (scancode == SDL_SCANCODE_Q) return SDLK_a;
    return scancode == SDL_SCANCODE_S ? 0x44b : SDL_SCANCODE_TO_KEYCODE((int)scancode);
}

static void azerty_goes_by_place_and_is_named_by_print(void **state) {
    (void)state;
    AppDevices devices = {0};
    send_key(&devices, SDL_KEYDOWN, (SDL_Keysym){.scancode = SDL_SCANCODE_Z, .sym = SDLK_w});
    assert_nothing_asked(&devices);
    send_key(&devices, SDL_KEYDOWN, (SDL_Keysym){.scancode = SDL_SCANCODE_W, .sym = SDLK_z});
    assert_close(take(&devices, APP_AXIS_FORWARD), 1, 0);

    key_down(&devices, SDL_SCANCODE_TAB); // A chord goes by its letter, as in other programs.
    send_key(&devices, SDL_KEYDOWN,
             (SDL_Keysym){.scancode = SDL_SCANCODE_W, .sym = SDLK_z, .mod = KMOD_LCTRL});
    assert_close(take(&devices, APP_ACTION_UNDO), 1, 0);

    AppPanel help = {0};
    app_bindings_write_help(app_flying_bindings(), foreign_layout, &help);
    assert_string_equal(help.rows[0].text, "Fly forward / back");
    assert_string_equal(help.rows[0].label, "Z / S");
    assert_string_equal(help.rows[1].label, "D / Q");
    assert_string_equal(help.rows[3].label, "Shift  or  Right button");
    assert_string_equal(help.rows[help.count - 1].label, "Ctrl+Q  or  F10");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_hold_axes_and_count_actions),
        cmocka_unit_test(a_tap_within_one_frame_counts_once),
        cmocka_unit_test(a_chord_hides_its_plain_key),
        cmocka_unit_test(the_mouse_looks_from_a_click_until_escape),
        cmocka_unit_test(losing_focus_releases_everything),
        cmocka_unit_test(the_edit_mode_takes_the_wheel_and_the_buttons),
        cmocka_unit_test(the_click_that_returns_focus_does_not_dig),
        cmocka_unit_test(a_held_undo_repeats_and_stays_an_undo),
        cmocka_unit_test(absolute_positions_cause_no_endless_spin),
        cmocka_unit_test(fast_flicks_of_a_real_mouse_pass_whole),
        cmocka_unit_test(every_control_is_bound_and_none_needs_a_mouse),
        cmocka_unit_test(azerty_goes_by_place_and_is_named_by_print),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
