#include "app/window/devices.h"

#include <string.h>

static void press(AppDevices *devices, int trigger) {
    devices->is_held[trigger] = true;
    devices->counts[trigger]++;
}

static void add_signed(AppDevices *devices, int plus, int minus, double amount) {
    devices->counts[amount > 0 ? plus : minus] += amount > 0 ? amount : -amount;
}

static bool binds(const AppBinding *binding, int trigger) {
    for (int i = 0; i < APP_MAX_ALTERNATIVES; i++)
        if (binding->triggers[i].plus == trigger || binding->triggers[i].minus == trigger)
            return true;
    return false;
}

// NULL if the trigger does nothing.
static const AppBinding *find_in(AppBindings bindings, int trigger) {
    for (int i = 0; i < bindings.count; i++)
        if (binds(&bindings.rows[i], trigger)) return &bindings.rows[i];
    return NULL;
}

static const AppBinding *find_binding(const AppDevices *devices, int trigger) {
    const AppBinding *binding =
        devices->is_editing ? find_in(app_editing_bindings(), trigger) : NULL;
    return binding ? binding : find_in(devices->bindings, trigger);
}

// What was pressed in one mode must not act in the other.
static void toggle_editing(AppDevices *devices) {
    devices->is_editing = !devices->is_editing;
    for (int trigger = 1; trigger < APP_TRIGGER_COUNT; trigger++) {
        if (!find_in(app_editing_bindings(), trigger)) continue;
        devices->is_held[trigger] = false;
        devices->counts[trigger] = 0;
    }
}

static void free_mouse(AppDevices *devices) {
    devices->has_mouse = false;
    for (int button = APP_BUTTON_LEFT; button <= APP_BUTTON_RIGHT; button++)
        devices->is_held[button] = false;
}

// By place, Ctrl+Z would redo on a German keyboard.
static int chord_of(SDL_Keysym key) {
    bool is_letter = key.sym >= SDLK_a && key.sym <= SDLK_z;
    return APP_WITH_CTRL + (is_letter ? SDL_SCANCODE_A + key.sym - SDLK_a : (int)key.scancode);
}

static void handle_key(AppDevices *devices, const SDL_KeyboardEvent *key) {
    int trigger = (int)key->keysym.scancode;
    if (trigger <= SDL_SCANCODE_UNKNOWN || trigger >= SDL_NUM_SCANCODES) return;
    int chord = chord_of(key->keysym);
    if (key->type == SDL_KEYUP) {
        devices->is_held[trigger] = devices->is_held[chord] = false;
        return;
    }
    if (key->keysym.mod & KMOD_CTRL && find_binding(devices, chord)) trigger = chord;
    const AppBinding *binding = find_binding(devices, trigger);
    if (key->repeat) {
        // Letting go of Ctrl first must not turn a chord into its plain key.
        if (binding && binding->kind == APP_REPEATED && devices->is_held[trigger])
            press(devices, trigger);
        return;
    }
    press(devices, trigger);
    if (binding && binding->control == APP_AXIS_EDITING) toggle_editing(devices);
    if (binding && binding->control == APP_ACTION_ESCAPE) free_mouse(devices);
}

static void handle_button(AppDevices *devices, const SDL_MouseButtonEvent *button) {
    if (button->button < SDL_BUTTON_LEFT || button->button > SDL_BUTTON_RIGHT) return;
    int trigger = APP_BUTTON_LEFT + button->button - SDL_BUTTON_LEFT;
    if (button->type == SDL_MOUSEBUTTONUP)
        devices->is_held[trigger] = false;
    else if (devices->has_mouse)
        press(devices, trigger);
    else
        devices->has_mouse = true; // The click that takes the mouse does nothing else.
}

static void handle_motion(AppDevices *devices, const SDL_MouseMotionEvent *event) {
    if (!devices->has_mouse) return;
    AppMouseMotion report = {event->xrel, event->yrel};
    AppMouseMotion motion = app_mouse_filter(&devices->mouse, report);
    add_signed(devices, APP_MOUSE_RIGHT, APP_MOUSE_LEFT, motion.x);
    add_signed(devices, APP_MOUSE_DOWN, APP_MOUSE_UP, motion.y);
}

static void handle_window(AppDevices *devices, const SDL_WindowEvent *window) {
    if (window->event == SDL_WINDOWEVENT_CLOSE) devices->was_closed = true;
    if (window->event != SDL_WINDOWEVENT_FOCUS_LOST) return;
    // The releases will go to another window.
    memset(devices->is_held, 0, sizeof devices->is_held);
    devices->has_mouse = false;
    devices->has_lost_focus = true;
}

void app_devices_handle(AppDevices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(devices, &event->key);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_button(devices, &event->button);
        break;
    case SDL_MOUSEMOTION:
        handle_motion(devices, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        add_signed(devices, APP_WHEEL_UP, APP_WHEEL_DOWN, event->wheel.y);
        break;
    case SDL_WINDOWEVENT:
        handle_window(devices, &event->window);
        break;
    case SDL_QUIT: // SIGINT or SIGTERM.
        devices->is_terminated = true;
        break;
    default:
        break;
    }
}

static double read_trigger(const AppDevices *devices, int trigger, bool is_held,
                           AppBindings overriding) {
    if (find_in(overriding, trigger)) return 0;
    return devices->counts[trigger] + (is_held && devices->is_held[trigger]);
}

static void read_bindings(const AppDevices *devices, AppBindings bindings, AppBindings overriding,
                          AppInput *input) {
    for (const AppBinding *row = bindings.rows; row < bindings.rows + bindings.count; row++) {
        double plus = 0, minus = 0;
        bool is_held = row->kind == APP_WHILE_HELD;
        for (int i = 0; i < APP_MAX_ALTERNATIVES; i++) {
            plus += read_trigger(devices, row->triggers[i].plus, is_held, overriding);
            minus += read_trigger(devices, row->triggers[i].minus, is_held, overriding);
        }
        input->values[row->control] = is_held ? (plus > 0) - (minus > 0) : plus - minus;
    }
}

AppInput app_devices_take(AppDevices *devices) {
    AppInput input = {0};
    AppBindings none = {0}, editing = app_editing_bindings();
    read_bindings(devices, devices->bindings, devices->is_editing ? editing : none, &input);
    if (devices->is_editing) {
        read_bindings(devices, editing, none, &input);
        input.values[APP_ACTION_CANCEL] += devices->has_lost_focus;
    }
    input.values[APP_AXIS_EDITING] = devices->is_editing;
    input.values[APP_ACTION_QUIT] += devices->was_closed || devices->is_terminated;
    input.values[APP_ACTION_TERMINATE] = devices->is_terminated;
    memset(devices->counts, 0, sizeof devices->counts);
    devices->has_lost_focus = devices->was_closed = false;
    return input;
}
