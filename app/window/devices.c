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
static const AppBinding *find_binding(const AppDevices *devices, int trigger) {
    for (int i = 0; i < devices->bindings.count; i++)
        if (binds(&devices->bindings.rows[i], trigger)) return &devices->bindings.rows[i];
    return NULL;
}

static void free_mouse(AppDevices *devices) {
    devices->has_mouse = false;
    for (int button = APP_BUTTON_LEFT; button <= APP_BUTTON_RIGHT; button++)
        devices->is_held[button] = false;
}

static void handle_key(AppDevices *devices, const SDL_KeyboardEvent *key) {
    int trigger = (int)key->keysym.scancode;
    if (trigger <= SDL_SCANCODE_UNKNOWN || trigger >= SDL_NUM_SCANCODES || key->repeat) return;
    if (key->type == SDL_KEYUP) {
        devices->is_held[trigger] = devices->is_held[APP_WITH_CTRL + trigger] = false;
        return;
    }
    if (key->keysym.mod & KMOD_CTRL && find_binding(devices, APP_WITH_CTRL + trigger))
        trigger += APP_WITH_CTRL;
    press(devices, trigger);
    const AppBinding *binding = find_binding(devices, trigger);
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
    if (window->event == SDL_WINDOWEVENT_CLOSE) devices->is_closing = true;
    if (window->event != SDL_WINDOWEVENT_FOCUS_LOST) return;
    // The releases will go to another window.
    memset(devices->is_held, 0, sizeof devices->is_held);
    devices->has_mouse = false;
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
    case SDL_QUIT: // SDL sends this for SIGINT and SIGTERM too.
        devices->is_closing = true;
        break;
    default:
        break;
    }
}

static double read_binding(const AppDevices *devices, const AppBinding *binding) {
    double plus = 0, minus = 0;
    bool is_held = binding->kind == APP_WHILE_HELD;
    for (int i = 0; i < APP_MAX_ALTERNATIVES; i++) {
        AppTriggerPair pair = binding->triggers[i];
        plus += devices->counts[pair.plus] + (is_held && devices->is_held[pair.plus]);
        minus += devices->counts[pair.minus] + (is_held && devices->is_held[pair.minus]);
    }
    return is_held ? (plus > 0) - (minus > 0) : plus - minus;
}

AppInput app_devices_take(AppDevices *devices) {
    AppInput input = {0};
    for (int i = 0; i < devices->bindings.count; i++) {
        const AppBinding *binding = &devices->bindings.rows[i];
        input.values[binding->control] = read_binding(devices, binding);
    }
    if (devices->is_closing) input.values[APP_ACTION_QUIT] = 1;
    memset(devices->counts, 0, sizeof devices->counts);
    return input;
}
