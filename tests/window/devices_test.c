#include "app/input/devices.h"
#include "core/math/maths.h"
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

// A window of 1280x720 on a desktop of 1920x1080, which holds the pointer.
static void put_pointer(AppDevices *devices, double x, double y) {
    devices->mouse.place =
        (AppMousePlace){.pointer = {core_clamp_real(x, 320, 1599), core_clamp_real(y, 180, 899)},
                        .first = {320, 180},
                        .last = {1599, 899},
                        .size = {1920, 1080}};
}

static void positions_turn_the_view_by_their_differences(void **state) {
    (void)state;
    const int places[][2] = {{640, 360}, {30, 300}, {1700, 400}, {500, 1000}, {1700, 1000}};
    const double ranges[][2] = {{1920, 1080}, {32768, 32768}, {65536, 65536}};
    for (size_t i = 0; i < CORE_COUNT(places) * CORE_COUNT(ranges); i++) {
        const int *place = places[i % CORE_COUNT(places)];
        const double *range = ranges[i / CORE_COUNT(places)];
        AppDevices devices = {.has_mouse = true};
        double turn = 0;
        for (int x = place[0]; x <= place[0] + 200; x++) {
            // In every third frame, the report comes just after the place was looked up.
            put_pointer(&devices, x > place[0] && x % 3 == 0 ? x - 1 : x, place[1]);
            move_mouse(&devices, (int)(x * range[0] / 1920), (int)(place[1] * range[1] / 1080));
            turn += take(&devices, APP_AXIS_MOUSE_X);
            assert_close(turn, x - place[0], 0.1);
        }
        put_pointer(&devices, place[0] + 203, place[1]);
        move_mouse(&devices, -3, 0); // A real mouse takes over.
        assert_close(take(&devices, APP_AXIS_MOUSE_X), -3, 0);
    }
}

static void steady_sweeps_of_a_fast_mouse_pass_whole(void **state) {
    (void)state;
    const int reports[][2] = {{40, 0},   {300, 0},   {300, 25},
                              {-90, 90}, {500, 500}, {APP_MOUSE_MAX_REPORT, 0}};
    for (size_t i = 0; i < 2 * CORE_COUNT(reports); i++) {
        const int *report = reports[i / 2];
        AppDevices devices = {.has_mouse = true};
        for (int count = 1; count <= 500; count++) {
            if (i % 2) put_pointer(&devices, 960 + count * report[0], 540 + count * report[1]);
            move_mouse(&devices, report[0], report[1]);
            assert_close(take(&devices, APP_AXIS_MOUSE_X), report[0], 0);
        }
        move_mouse(&devices, -APP_MOUSE_MAX_REPORT - 1, 0);
        assert_close(take(&devices, APP_AXIS_MOUSE_X), 0, 0);
    }
}

static void a_remapped_key_is_what_the_layout_makes_it(void **state) {
    (void)state;
    AppDevices devices = {0};
    send_key(&devices, SDL_KEYDOWN, (SDL_Keysym){SDL_SCANCODE_ESCAPE, .sym = SDLK_CAPSLOCK});
    assert_nothing_asked(&devices);
    send_key(&devices, SDL_KEYDOWN, (SDL_Keysym){SDL_SCANCODE_CAPSLOCK, .sym = SDLK_ESCAPE});
    assert_close(take(&devices, APP_ACTION_ESCAPE), 1, 0);

    send_key(&devices, SDL_KEYDOWN, (SDL_Keysym){SDL_SCANCODE_CAPSLOCK, .sym = SDLK_LSHIFT});
    assert_close(take(&devices, APP_AXIS_BOOST), 1, 0);
    send_key(&devices, SDL_KEYUP, (SDL_Keysym){SDL_SCANCODE_CAPSLOCK, .sym = SDLK_CAPSLOCK});
    assert_nothing_asked(&devices); // Though the layout changed while it was down.
}

// What the places A to Z print, with a question mark for any foreign letter.
static SDL_Keycode print_of(const char *letters, SDL_Scancode key) {
    if (key > SDL_SCANCODE_Z) return SDL_SCANCODE_TO_KEYCODE((int)key);
    return letters[key - SDL_SCANCODE_A] == '?' ? 0x44b : letters[key - SDL_SCANCODE_A];
}
static SDL_Keycode azerty(SDL_Scancode key) { return print_of("qbcdefghijkl,noparstuvzxyw", key); }
static SDL_Keycode qwertz(SDL_Scancode key) { return print_of("abcdefghijklmnopqrstuvwxzy", key); }
static SDL_Keycode greek(SDL_Scancode key) { return print_of("????????????????;?????????", key); }
static SDL_Keycode dvorak(SDL_Scancode key) {
    return key == SDL_SCANCODE_SLASH ? SDLK_z : print_of("axje.uidchtnmbrl'poygk,qf;", key);
}

// The one key that gives the action with Ctrl, or 0.
static int key_with_ctrl(AppDevices start, AppControl action) {
    int found = 0;
    for (SDL_Scancode key = SDL_SCANCODE_A; key <= SDL_SCANCODE_SLASH; key++) {
        AppDevices devices = start;
        send_key(&devices, SDL_KEYDOWN, (SDL_Keysym){key, start.layout(key), .mod = KMOD_LCTRL});
        if (take(&devices, action) == 0) continue;
        assert_int_equal(found, 0);
        found = (int)key;
    }
    return found;
}

static void each_layout_has_one_undo_and_never_quits_by_steering(void **state) {
    (void)state;
    static const struct {
        AppKeyboardLayout layout;
        int undo, quit;
    } cases[] = {{azerty, SDL_SCANCODE_W, 0},
                 {qwertz, SDL_SCANCODE_Y, SDL_SCANCODE_Q},
                 {greek, SDL_SCANCODE_Z, SDL_SCANCODE_Q},
                 {dvorak, SDL_SCANCODE_SLASH, SDL_SCANCODE_X}};
    for (size_t i = 0; i < CORE_COUNT(cases); i++) {
        AppDevices devices = {.layout = cases[i].layout, .is_editing = true};
        assert_int_equal(key_with_ctrl(devices, APP_ACTION_UNDO), cases[i].undo);
        assert_int_equal(key_with_ctrl(devices, APP_ACTION_QUIT), cases[i].quit);
        devices = (AppDevices){.layout = cases[i].layout, .mode = APP_MODE_PLAYING};
        assert_int_equal(key_with_ctrl(devices, APP_ACTION_QUIT), cases[i].quit);
        devices.game_keys.has[SDL_SCANCODE_LCTRL] = true;
        assert_int_equal(key_with_ctrl(devices, APP_ACTION_QUIT), 0);
    }
}

static void closing_the_window_is_no_signal(void **state) {
    (void)state;
    AppDevices devices = {0};
    window_event(&devices, SDL_WINDOWEVENT_CLOSE);
    app_devices_handle(&devices, &(SDL_Event){.type = SDL_QUIT});
    assert_close(take(&devices, APP_ACTION_TERMINATE), 0, 0);
    app_devices_handle(&devices, &(SDL_Event){.type = SDL_QUIT});
    assert_close(take(&devices, APP_ACTION_TERMINATE), 1, 0);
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

    UiPanel help = {0};
    app_bindings_write_help(app_flying_bindings(), foreign_layout, &help);
    assert_string_equal(help.rows[0].text, "Fly forward / back");
    assert_string_equal(help.rows[0].label, "Z / S");
    assert_string_equal(help.rows[1].label, "D / Q");
    assert_string_equal(help.rows[3].label, "Shift  or  Right button");
    assert_string_equal(help.rows[help.count - 1].label, "F10");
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
        cmocka_unit_test(positions_turn_the_view_by_their_differences),
        cmocka_unit_test(steady_sweeps_of_a_fast_mouse_pass_whole),
        cmocka_unit_test(a_remapped_key_is_what_the_layout_makes_it),
        cmocka_unit_test(each_layout_has_one_undo_and_never_quits_by_steering),
        cmocka_unit_test(closing_the_window_is_no_signal),
        cmocka_unit_test(every_control_is_bound_and_none_needs_a_mouse),
        cmocka_unit_test(azerty_goes_by_place_and_is_named_by_print),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
