#include "app/window/game/controls.h"

#include "core/math/maths.h"

#define DEGREES_A_SECOND 170.0
// A turn starts at this share of its speed, so that a tap of a key can aim.
#define FIRST_PACE 0.3
#define SECONDS_TO_FULL_PACE 0.4
#define STEPS_IN_ONE 100.0 // Values are rounded, to keep recordings short.

void app_controls_let_go(AppControls *controls) {
    memset(controls->levels, 0, sizeof controls->levels);
    memset(controls->is_down, 0, sizeof controls->is_down);
    memset(controls->was_pressed, 0, sizeof controls->was_pressed);
    controls->turn = (AppTurn){0};
}

void app_controls_feel(AppControls *controls, const AppSignal *signal) {
    if (signal->trigger == APP_LET_GO) app_controls_let_go(controls);
    if (signal->is_repeat) return;
    controls->levels[signal->trigger] = signal->level;
    controls->is_down[signal->trigger] = signal->is_down;
    controls->was_pressed[signal->trigger] |= signal->is_press;
}

// A stick's dead zone is round, so that it bends no direction.
static double trigger_level(const AppControls *controls, int trigger, double dead_zone) {
    double level = controls->levels[trigger], tilt = level;
    if (trigger < APP_PAD_AXIS) return fmax(level, controls->was_pressed[trigger]);
    if (trigger <= APP_PAD_PLUS(RIGHTY)) {
        const float *halves = &controls->levels[trigger - (trigger - APP_PAD_AXIS) % 4];
        tilt = hypotf(halves[1] - halves[0], halves[3] - halves[2]);
    }
    if (tilt <= dead_zone) return 0;
    return level / tilt * fmin((tilt - dead_zone) / (1 - dead_zone), 1);
}

static double axis_value(const AppControls *controls, const AppKeymap *keymap, const char *name) {
    double value = 0;
    for (const AppGameControl *half = keymap->controls; half < keymap->controls + keymap->count;
         half++) {
        if (half->sign == 0 || strcmp(half->name, name) != 0) continue;
        double level = 0;
        for (int i = 0; i < APP_MAX_TRIGGERS && half->triggers[i]; i++)
            level = fmax(
                level, trigger_level(controls, half->triggers[i], keymap->settings[APP_DEAD_ZONE]));
        value += half->sign * level;
    }
    return value;
}

void app_controls_look(AppControls *controls, const AppKeymap *keymap, double mouse_x,
                       double mouse_y, double seconds) {
    double x = axis_value(controls, keymap, ENGINE_LOOK_X),
           y = axis_value(controls, keymap, ENGINE_LOOK_Y);
    double tilt = fmin(hypot(x, y), 1); // Squaring it gives fine aim near the middle.
    double pace = fmin(FIRST_PACE + controls->turned_for / SECONDS_TO_FULL_PACE, 1);
    controls->turned_for = tilt > 0 ? controls->turned_for + seconds : 0;
    double degrees = DEGREES_A_SECOND * pace * tilt * seconds;
    double speed = keymap->settings[APP_LOOK_SPEED];
    controls->turn.right += (mouse_x * APP_DEGREES_A_MOUSE_COUNT + x * degrees) * speed;
    if (keymap->settings[APP_INVERT_LOOK] > 0) speed = -speed;
    controls->turn.up += (mouse_y * APP_DEGREES_A_MOUSE_COUNT + y * degrees) * speed;
}

static void add(AppTickEvents *events, GameInputKind kind, const char *name, double value) {
    events->at[events->count++] = (GameInputEvent){.kind = kind, .text = name, .value = value};
}

// Gives the value as the game has it.
static double set_axis(AppTickEvents *events, const char *name, double value, double *sent) {
    value = round(value * STEPS_IN_ONE) / STEPS_IN_ONE + 0.0; // Never -0.
    if (value != *sent) add(events, GAME_INPUT_AXIS, name, value);
    *sent = value;
    return value;
}

static void set_button(AppTickEvents *events, const AppControls *controls,
                       const AppGameControl *button, double *sent) {
    bool is_down = false, was_pressed = false;
    for (int i = 0; app_control_is_live(button) && i < APP_MAX_TRIGGERS && button->triggers[i];
         i++) {
        is_down |= controls->is_down[button->triggers[i]];
        was_pressed |= controls->was_pressed[button->triggers[i]];
    }
    if (was_pressed) add(events, GAME_INPUT_PRESS, button->name, 0);
    if (!is_down && (was_pressed || *sent > 0)) add(events, GAME_INPUT_RELEASE, button->name, 0);
    *sent = is_down && (was_pressed || *sent > 0);
}

void app_controls_take(AppControls *controls, const AppKeymap *keymap, AppTickEvents *events) {
    events->count = 0;
    AppTurn *turn = &controls->turn; // What rounding leaves is kept for the next tick.
    turn->right -= set_axis(events, ENGINE_LOOK_X, turn->right, &controls->sent_turn.right);
    turn->up -= set_axis(events, ENGINE_LOOK_Y, turn->up, &controls->sent_turn.up);
    for (int i = 0; i < keymap->count; i++) {
        const AppGameControl *control = &keymap->controls[i];
        bool is_look =
            !strcmp(control->name, ENGINE_LOOK_X) || !strcmp(control->name, ENGINE_LOOK_Y);
        if (control->sign == 0) set_button(events, controls, control, &controls->sent[i]);
        if (control->sign > 0 && app_control_is_live(control) && !is_look)
            set_axis(events, control->name, axis_value(controls, keymap, control->name),
                     &controls->sent[i]);
    }
    memset(controls->was_pressed, 0, sizeof controls->was_pressed);
}
