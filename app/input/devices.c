#include "app/input/devices.h"

#include "core/base/text.h"
#include "core/math/maths.h"

// A stick or a trigger counts as a button between these, so that it does not chatter.
#define PAD_PRESS_LEVEL 0.55F
#define PAD_RELEASE_LEVEL 0.4F
enum { MOST_NOTCHES = 8 };                               // In one report of the wheel.
enum { MOST_PASTED_PIECES = 12, LONGEST_CHARACTER = 4 }; // More than any entry holds.

static void press(AppDevices *devices, int trigger) {
    devices->is_held[trigger] = true;
    devices->counts[trigger]++;
}

static void add_signed(AppDevices *devices, int plus, int minus, double amount) {
    devices->counts[amount > 0 ? plus : minus] += amount > 0 ? amount : -amount;
}

static void add_signal(AppDevices *devices, AppSignal signal) {
    AppSignal *signals = devices->signals;
    if (devices->signal_count == APP_MAX_SIGNALS) {
        signals[APP_MAX_SIGNALS - 1] = (AppSignal){.trigger = APP_LET_GO};
        return;
    }
    signal.x = devices->pointer_x;
    signal.y = devices->pointer_y;
    const bool *held = devices->is_held;
    signal.has_shift = held[SDL_SCANCODE_LSHIFT] || held[SDL_SCANCODE_RSHIFT];
    signal.has_ctrl = held[SDL_SCANCODE_LCTRL] || held[SDL_SCANCODE_RCTRL];
    signals[devices->signal_count++] = signal;
}

static void signal_button(AppDevices *devices, int trigger, bool is_down) {
    add_signal(devices, (AppSignal){trigger, is_down, is_down, .is_press = is_down});
}

// Sticks and the pointer report hundreds of times a second, and only the last report counts.
static void signal_motion(AppDevices *devices, AppSignal signal) {
    int last = devices->signal_count - 1;
    while (last >= 0 && devices->signals[last].trigger != signal.trigger) last--;
    if (last >= 0 && !signal.is_press && !devices->signals[last].is_press)
        memmove(&devices->signals[last], &devices->signals[last + 1],
                (size_t)(--devices->signal_count - last) * sizeof signal);
    add_signal(devices, signal);
}

static AppBindings base_bindings(const AppDevices *devices) {
    bool is_playing = devices->mode != APP_MODE_FLYING && !devices->is_editing;
    return is_playing ? app_playing_bindings() : app_flying_bindings();
}

static const AppBinding *find_binding(const AppDevices *devices, int trigger) {
    const AppBinding *binding =
        devices->is_editing ? app_bindings_find(app_editing_bindings(), trigger) : NULL;
    return binding ? binding : app_bindings_find(base_bindings(devices), trigger);
}

// What was pressed in one mode must not act in the other.
static void toggle_editing(AppDevices *devices) {
    devices->is_editing = !devices->is_editing;
    for (int trigger = 1; trigger < APP_TRIGGER_COUNT; trigger++) {
        if (!app_bindings_find(app_editing_bindings(), trigger)) continue;
        devices->is_held[trigger] = false;
        devices->counts[trigger] = 0;
    }
}

static void free_mouse(AppDevices *devices) {
    devices->has_mouse = false;
    for (int button = APP_BUTTON_LEFT; button <= APP_BUTTON_RIGHT; button++)
        devices->is_held[button] = false;
}

// A key that types nothing is what the layout makes it, as Caps Lock may be Esc or Ctrl.
static int trigger_of(SDL_Keysym key) {
    static const int controls[][2] = {
        {SDLK_ESCAPE, SDL_SCANCODE_ESCAPE},
        {SDLK_TAB, SDL_SCANCODE_TAB},
        {SDLK_RETURN, SDL_SCANCODE_RETURN},
        {SDLK_BACKSPACE, SDL_SCANCODE_BACKSPACE},
        {SDLK_DELETE, SDL_SCANCODE_DELETE},
        {SDLK_MENU, SDL_SCANCODE_APPLICATION}}; // As older SDLs call it.
    for (size_t i = 0; i < CORE_COUNT(controls); i++)
        if (key.sym == controls[i][0]) return controls[i][1];
    int named = key.sym & SDLK_SCANCODE_MASK ? key.sym & ~SDLK_SCANCODE_MASK : 0;
    return named >= SDL_SCANCODE_CAPSLOCK && named < SDL_NUM_SCANCODES ? named : (int)key.scancode;
}

// By its print, or Ctrl+Z would redo on a German keyboard. 0 if it stands for no letter.
static int letter_of(SDL_Keysym key, AppKeyboardLayout layout) {
    if (key.sym >= SDLK_a && key.sym <= SDLK_z) return SDL_SCANCODE_A + key.sym - SDLK_a;
    bool stands_in =
        key.scancode <= SDL_SCANCODE_Z && app_key_of_letter(key.scancode, layout) == key.scancode;
    return stands_in ? (int)key.scancode : 0;
}

// Whoever holds these two keys is playing, and has no wish to quit.
static bool is_play(const AppDevices *devices, SDL_Keysym key) {
    const bool *in_game = devices->game_keys.has;
    if (app_key_steers(key.scancode)) return true;
    return devices->mode == APP_MODE_PLAYING && !devices->is_editing &&
           (in_game[key.scancode] || (key.mod & KMOD_LCTRL && in_game[SDL_SCANCODE_LCTRL]) ||
            (key.mod & KMOD_RCTRL && in_game[SDL_SCANCODE_RCTRL]));
}

static int trigger_or_chord_of(const AppDevices *devices, SDL_Keysym key) {
    int chord = APP_WITH_CTRL + letter_of(key, devices->layout);
    const AppBinding *binding = key.mod & KMOD_CTRL ? find_binding(devices, chord) : NULL;
    bool is_chord = binding && !(binding->control == APP_ACTION_QUIT && is_play(devices, key));
    return is_chord ? chord : trigger_of(key);
}

static void handle_key(AppDevices *devices, const SDL_KeyboardEvent *key) {
    SDL_Scancode place = key->keysym.scancode;
    if (place <= SDL_SCANCODE_UNKNOWN || place >= SDL_NUM_SCANCODES) return;
    if (key->type == SDL_KEYUP) {
        int released = devices->pressed_as[place];
        devices->pressed_as[place] = 0;
        devices->is_held[released] = false;
        if (released) signal_button(devices, released, false);
        return;
    }
    int trigger = trigger_or_chord_of(devices, key->keysym);
    const AppBinding *binding = find_binding(devices, trigger);
    add_signal(devices, (AppSignal){trigger, 1, true, true, .is_repeat = key->repeat,
                                    .letter = letter_of(key->keysym, devices->layout)});
    if (key->repeat) {
        // Letting go of Ctrl first must not turn a chord into its plain key.
        if (binding && binding->kind == APP_REPEATED && devices->is_held[trigger])
            press(devices, trigger);
        return;
    }
    devices->pressed_as[place] = trigger;
    press(devices, trigger);
    if (binding && binding->control == APP_AXIS_EDITING &&
        (devices->is_editing || !devices->bars_editing))
        toggle_editing(devices);
    if (binding && binding->control == APP_ACTION_ESCAPE) free_mouse(devices);
}

static void point_at(AppDevices *devices, int x, int y) {
    devices->pointer_x = (float)x;
    devices->pointer_y = (float)y;
}

static void handle_button(AppDevices *devices, const SDL_MouseButtonEvent *button) {
    if (button->button < SDL_BUTTON_LEFT || button->button > SDL_BUTTON_RIGHT) return;
    int trigger = APP_BUTTON_LEFT + button->button - SDL_BUTTON_LEFT;
    bool is_down = button->type == SDL_MOUSEBUTTONDOWN;
    bool is_in_menu = devices->mode == APP_MODE_MENU && !devices->is_editing;
    point_at(devices, button->x, button->y);
    if (!is_down || devices->has_mouse || is_in_menu) signal_button(devices, trigger, is_down);
    if (!is_down)
        devices->is_held[trigger] = false;
    else if (devices->has_mouse)
        press(devices, trigger);
    else if (!is_in_menu)
        devices->has_mouse = true; // The click that takes the mouse does nothing else.
}

static void handle_wheel(AppDevices *devices, int notches) {
    add_signed(devices, APP_WHEEL_UP, APP_WHEEL_DOWN, notches);
    int trigger = notches > 0 ? APP_WHEEL_UP : APP_WHEEL_DOWN;
    for (int i = 0; i < MOST_NOTCHES && (i < notches || -i > notches); i++) {
        signal_button(devices, trigger, true);
        signal_button(devices, trigger, false);
    }
}

static void handle_pad_button(AppDevices *devices, const SDL_ControllerButtonEvent *button) {
    if (button->button >= SDL_CONTROLLER_BUTTON_MAX) return;
    devices->pad = button->which;
    devices->has_pad = true;
    signal_button(devices, APP_PAD_BUTTON + button->button, button->state == SDL_PRESSED);
}

static void handle_pad_axis(AppDevices *devices, const SDL_ControllerAxisEvent *axis) {
    float value = fmaxf((float)axis->value / SDL_JOYSTICK_AXIS_MAX, -1);
    // A second pad that lies on the table must not undo what the first is doing.
    bool is_other = devices->has_pad && devices->pad != axis->which;
    if (axis->axis >= SDL_CONTROLLER_AXIS_MAX || (is_other && fabsf(value) < PAD_PRESS_LEVEL))
        return;
    devices->pad = axis->which;
    devices->has_pad = true;
    for (int half = 0; half < 2; half++) {
        AppSignal signal = {.trigger = APP_PAD_AXIS + 2 * axis->axis + half,
                            .level = fmaxf(half ? value : -value, 0)};
        bool *is_held = &devices->is_held[signal.trigger];
        signal.is_down = signal.level > (*is_held ? PAD_RELEASE_LEVEL : PAD_PRESS_LEVEL);
        signal.is_press = signal.is_down && !*is_held;
        *is_held = signal.is_down;
        signal_motion(devices, signal);
    }
}

static void lose_pad(AppDevices *devices, SDL_JoystickID pad) {
    if (!devices->has_pad || devices->pad != pad) return;
    devices->has_pad = false;
    signal_button(devices, APP_LET_GO, false);
}

static void set_mode(AppDevices *devices, AppMode mode) {
    devices->mode = mode;
    if (devices->is_editing || mode == APP_MODE_FLYING) return;
    devices->has_mouse = mode == APP_MODE_PLAYING;
}

static void handle_motion(AppDevices *devices, const SDL_MouseMotionEvent *event) {
    if (!devices->has_mouse) {
        point_at(devices, event->x, event->y);
        signal_motion(devices, (AppSignal){.trigger = APP_POINTER});
        return;
    }
    app_mouse_report(&devices->mouse, (AppMouseMotion){event->xrel, event->yrel});
}

static void take_motion(AppDevices *devices) {
    AppMouseMotion motion = app_mouse_take(&devices->mouse);
    if (!devices->has_mouse) devices->mouse = (AppMouseFilter){0}; // It may come back anywhere.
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
    signal_button(devices, APP_LET_GO, false);
}

void app_devices_paste(AppDevices *devices, const char *text) {
    text += strspn(text, "\r\n");
    for (int piece = 0; piece < MOST_PASTED_PIECES && *text && *text != '\n'; piece++) {
        AppSignal signal = {.trigger = APP_TEXT};
        const char *end = text;
        while (*end && *end != '\n' && end + LONGEST_CHARACTER < text + sizeof signal.text)
            core_text_next(&end);
        memcpy(signal.text, text, (size_t)(end - text));
        add_signal(devices, signal);
        text = end;
    }
}

void app_devices_handle(AppDevices *devices, const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(devices, &event->key);
        break;
    case SDL_TEXTINPUT:
        app_devices_paste(devices, event->text.text);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_button(devices, &event->button);
        break;
    case SDL_MOUSEMOTION:
        handle_motion(devices, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        handle_wheel(devices, event->wheel.y);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        handle_pad_button(devices, &event->cbutton);
        break;
    case SDL_CONTROLLERAXISMOTION:
        handle_pad_axis(devices, &event->caxis);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        lose_pad(devices, event->cdevice.which);
        break;
    case APP_MODE_EVENT:
        set_mode(devices, (AppMode)event->user.code);
        break;
    case SDL_WINDOWEVENT:
        handle_window(devices, &event->window);
        break;
    case SDL_QUIT: // SIGINT or SIGTERM, unless it only follows the closing of the window.
        devices->is_terminated |= !devices->was_closed;
        break;
    default:
        break;
    }
}

static double read_trigger(const AppDevices *devices, int trigger, bool is_held,
                           AppBindings overriding) {
    if (app_bindings_find(overriding, trigger)) return 0;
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
    take_motion(devices);
    AppBindings none = {0}, editing = app_editing_bindings();
    read_bindings(devices, base_bindings(devices), devices->is_editing ? editing : none, &input);
    if (devices->is_editing) {
        read_bindings(devices, editing, none, &input);
        input.values[APP_ACTION_CANCEL] += devices->has_lost_focus;
    }
    input.values[APP_AXIS_EDITING] = devices->is_editing;
    input.values[APP_ACTION_QUIT] += devices->was_closed || devices->is_terminated;
    input.values[APP_ACTION_TERMINATE] = devices->is_terminated;
    memcpy(input.signals, devices->signals, sizeof input.signals);
    input.signal_count = devices->signal_count;
    devices->signal_count = 0;
    memset(devices->counts, 0, sizeof devices->counts);
    devices->has_lost_focus = devices->was_closed = false;
    return input;
}
