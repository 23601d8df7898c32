// A virtual gamepad, through SDL's own driver and event queue.
#include "app/window/game/gamepads.h"
#include "tests/support/arcade.h"

#include <SDL.h>

typedef struct {
    TestArcade *arcade;
    AppGamepads pads;
    SDL_Joystick *stick;
    int index;
} Rig;

static void tick(Rig *rig, int count) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) test_arcade_send(rig->arcade, event);
    (void)app_gamepads_tend(&rig->pads);
    test_arcade_ticks(rig->arcade, count);
}

static void tilt(Rig *rig, SDL_GameControllerAxis axis, double amount) {
    assert_int_equal(SDL_JoystickSetVirtualAxis(rig->stick, axis, (Sint16)(amount * 32767)), 0);
}

static void tap(Rig *rig, SDL_GameControllerButton button) {
    for (int is_down = 1; is_down >= 0; is_down--) {
        assert_int_equal(SDL_JoystickSetVirtualButton(rig->stick, button, (Uint8)is_down), 0);
        tick(rig, 1);
    }
}

static void plug_in(Rig *rig) {
    rig->index =
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                  SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0);
    assert_non_null(app_gamepads_tend(&rig->pads));
    assert_null(app_gamepads_tend(&rig->pads));
    rig->stick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(rig->index));
    tilt(rig, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1); // A trigger rests at the bottom of its axis.
    tilt(rig, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    tick(rig, 1);
}

static Rig start(void **state) {
    Rig rig = {.arcade = test_arcade_open(state, (EngineGameOptions){0}),
               .pads = app_gamepads_start()};
    assert_true(rig.pads.is_started);
    tick(&rig, 30);
    plug_in(&rig);
    return rig;
}

static void stop(Rig *rig) {
    app_gamepads_stop(&rig->pads);
    SDL_Quit();
}

// In cells a second, once it is steady.
static CoreVec3 velocity_at(Rig *rig, double x, double y) {
    tilt(rig, SDL_CONTROLLER_AXIS_LEFTX, x);
    tilt(rig, SDL_CONTROLLER_AXIS_LEFTY, y);
    tick(rig, 30);
    CoreVec3 before = test_arcade_player(rig->arcade).position;
    tick(rig, 60);
    return core_vec3_subtract(test_arcade_player(rig->arcade).position, before);
}

static void sticks_have_a_round_dead_zone_and_triggers_do_not_chatter(void **state) {
    Rig rig = start(state);
    assert_close(core_vec3_length(velocity_at(&rig, 0.13, -0.13)), 0, 0);
    assert_close(velocity_at(&rig, 0.6, 0).x, 2.5, 0.01);
    CoreVec3 aslant = velocity_at(&rig, 0.1, -0.9);
    assert_close(aslant.z / aslant.x, -9, 0.2);
    tilt(&rig, SDL_CONTROLLER_AXIS_RIGHTX, -1);
    tick(&rig, 30);
    assert_true(test_arcade_player(rig.arcade).yaw < -45 ||
                test_arcade_player(rig.arcade).yaw > 180);
    static const double pulls[] = {0.3, 0.6, 0.5, 0.6, 0.45, 1, 0, 1};
    for (size_t i = 0; i < CORE_COUNT(pulls); i++) {
        tilt(&rig, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 2 * pulls[i] - 1);
        tick(&rig, 1);
    }
    assert_close(test_arcade_attribute(rig.arcade, "Shots"), 2, 0);
    stop(&rig);
}

static void unplugging_pauses_and_another_pad_takes_over(void **state) {
    Rig rig = start(state);
    assert_true(velocity_at(&rig, 1, 0).x > 4);
    assert_int_equal(SDL_JoystickDetachVirtual(rig.index), 0);
    tick(&rig, 1);
    assert_int_equal(rig.arcade->gameplay.menu.page, APP_PAGE_PAUSE);
    plug_in(&rig);
    tap(&rig, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(rig.arcade->gameplay.menu.page, APP_PAGE_NONE);
    assert_close(core_vec3_length(velocity_at(&rig, 0, 0)), 0, 0);
    stop(&rig);
}

static void a_pad_alone_can_rebind_and_quit(void **state) {
    Rig rig = start(state);
    tap(&rig, SDL_CONTROLLER_BUTTON_START);
    tap(&rig, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
    for (int i = 0; i < 2; i++) tap(&rig, SDL_CONTROLLER_BUTTON_A);
    tap(&rig, SDL_CONTROLLER_BUTTON_B); // It is bound, and does not go back.
    assert_outcome(test_run("cat", "keys.txt"), 0, "\nMove forward = W, Pad B\n");
    tap(&rig, SDL_CONTROLLER_BUTTON_B);
    tilt(&rig, SDL_CONTROLLER_AXIS_LEFTY, -1);
    tick(&rig, 5);
    assert_int_equal(SDL_JoystickSetVirtualButton(rig.stick, SDL_CONTROLLER_BUTTON_A, 1), 0);
    tick(&rig, 1);
    assert_true(rig.arcade->news.wants_to_quit);
    stop(&rig);
}

int main(void) {
    // SDL asks for a session bus, and libdbus leaks memory when it has to search for one.
    if (setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1) != 0) return 1;
    const struct CMUnitTest tests[] = {
        test_in_arcade(sticks_have_a_round_dead_zone_and_triggers_do_not_chatter),
        test_in_arcade(unplugging_pauses_and_another_pad_takes_over),
        test_in_arcade(a_pad_alone_can_rebind_and_quit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
