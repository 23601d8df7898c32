#include "app/window/game/navigator.h"

#include "core/math/maths.h"

#define KEY(name) SDL_SCANCODE_##name
#define FIRST_REPEAT 0.4 // Seconds.
#define NEXT_REPEAT 0.09

static UiKey key_of(int trigger) {
    static const int triggers[UI_KEY_COUNT][4] = {
        [UI_KEY_UP] = {KEY(UP), APP_PAD(DPAD_UP), APP_PAD_MINUS(LEFTY), KEY(W)},
        [UI_KEY_DOWN] = {KEY(DOWN), APP_PAD(DPAD_DOWN), APP_PAD_PLUS(LEFTY), KEY(S)},
        [UI_KEY_LEFT] = {KEY(LEFT), APP_PAD(DPAD_LEFT), APP_PAD_MINUS(LEFTX), KEY(A)},
        [UI_KEY_RIGHT] = {KEY(RIGHT), APP_PAD(DPAD_RIGHT), APP_PAD_PLUS(LEFTX), KEY(D)},
        [UI_KEY_NEXT] = {KEY(TAB)},
        [UI_KEY_PAGE_UP] = {KEY(PAGEUP), APP_PAD(LEFTSHOULDER), APP_PAD_MINUS(RIGHTY)},
        [UI_KEY_PAGE_DOWN] = {KEY(PAGEDOWN), APP_PAD(RIGHTSHOULDER), APP_PAD_PLUS(RIGHTY)},
        [UI_KEY_FIRST] = {KEY(HOME)},
        [UI_KEY_LAST] = {KEY(END)},
        [UI_KEY_ERASE] = {KEY(BACKSPACE)},
        [UI_KEY_DISCARD] = {KEY(DELETE), APP_PAD_PLUS(TRIGGERLEFT)},
        [UI_KEY_CHOOSE] = {KEY(RETURN), KEY(KP_ENTER), APP_PAD(A)},
        [UI_KEY_SPLIT] = {KEY(SPACE), APP_PAD(X)},
        [UI_KEY_SEND] = {APP_PAD_PLUS(TRIGGERRIGHT)},
        [UI_KEY_BACK] = {KEY(ESCAPE), APP_PAD(B)},
    };
    for (int key = UI_KEY_UP; key < UI_KEY_COUNT; key++)
        for (size_t i = 0; i < CORE_COUNT(triggers[0]); i++)
            if (triggers[key][i] == trigger) return (UiKey)key;
    return UI_KEY_NONE;
}

static bool types(int trigger) {
    return (trigger >= KEY(A) && trigger <= KEY(Z)) || trigger == KEY(SPACE);
}

bool app_trigger_works_forms(int trigger) {
    return app_trigger_device(trigger) == APP_MOUSE || key_of(trigger) != UI_KEY_NONE;
}

bool app_trigger_is_essential(int trigger) {
    UiKey key = key_of(trigger);
    return app_trigger_device(trigger) == APP_MOUSE || key == UI_KEY_CHOOSE ||
           (key != UI_KEY_NONE && key <= UI_KEY_RIGHT && !types(trigger));
}

static void note_device(AppNavigator *navigator, UiForm *form, bool has_pad) {
    navigator->has_pad = form->offers_keyboard = has_pad;
    form->slot_hint = has_pad ? "A takes    X splits\nRT moves    LT drops"
                              : "Enter takes    Space splits\nShift+Enter moves    Delete drops";
}

void app_navigator_begin(AppNavigator *navigator, UiForm *form, bool has_pad) {
    *navigator = (AppNavigator){0};
    note_device(navigator, form, has_pad);
}

static bool feel_mouse(UiForm *form, const AppSignal *signal, UiPoint at) {
    int trigger = signal->trigger;
    if (trigger == APP_WHEEL_UP || trigger == APP_WHEEL_DOWN)
        return signal->is_press && ui_form_wheel(form, at, trigger == APP_WHEEL_UP ? -1 : 1);
    if (trigger == APP_BUTTON_MIDDLE) return false;
    if (signal->is_press)
        return ui_form_press(form, at,
                             trigger == APP_BUTTON_RIGHT ? UI_SPLIT
                             : signal->has_shift         ? UI_SEND
                                                         : UI_CHOOSE);
    ui_form_release(form, at);
    return false;
}

static UiStroke stroke_of(const UiForm *form, const AppSignal *signal) {
    UiStroke stroke = {key_of(signal->trigger), signal->is_repeat, signal->has_ctrl};
    if (ui_form_is_typing(form) && types(signal->trigger))
        stroke.key = signal->has_ctrl && signal->letter == KEY(A) ? UI_KEY_SELECT_ALL : UI_KEY_NONE;
    if (signal->has_shift && stroke.key == UI_KEY_NEXT) stroke.key = UI_KEY_PREVIOUS;
    if (signal->has_shift && stroke.key == UI_KEY_CHOOSE) stroke.key = UI_KEY_SEND;
    return stroke;
}

bool app_navigator_feel(AppNavigator *navigator, UiForm *form, const AppSignal *signal) {
    int trigger = signal->trigger;
    double density = form->brush.surface.density;
    UiPoint at = {signal->x * density, signal->y * density};
    if (trigger == APP_LET_GO) ui_form_let_go(form);
    if (trigger == APP_LET_GO || (trigger == navigator->held && !signal->is_down))
        navigator->held = 0;
    if (trigger == APP_TEXT && !navigator->skips_text) ui_form_type(form, signal->text);
    if (trigger == APP_POINTER && navigator->has_pointer) ui_form_point(form, at);
    navigator->has_pointer |= trigger == APP_POINTER;
    AppDevice device = app_trigger_device(trigger);
    if (signal->is_press) note_device(navigator, form, device == APP_GAMEPAD);
    navigator->skips_text &= !signal->is_press;
    if (device == APP_MOUSE) return feel_mouse(form, signal, at);
    if (!signal->is_press) return trigger != APP_POINTER;
    navigator->held = device == APP_GAMEPAD ? trigger : 0;
    navigator->skips_text = !ui_form_is_typing(form) && types(trigger);
    navigator->until_repeat = FIRST_REPEAT;
    ui_form_stroke(form, stroke_of(form, signal));
    return true;
}

void app_navigator_wait(AppNavigator *navigator, UiForm *form, double seconds) {
    navigator->until_repeat -= seconds;
    if (!navigator->held || navigator->until_repeat > 0) return;
    navigator->until_repeat = NEXT_REPEAT;
    ui_form_stroke(form, (UiStroke){key_of(navigator->held), .is_repeat = true});
}
