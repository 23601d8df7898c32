#include "app/window/game/triggers.h"

#include "app/terminal/console.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/math/maths.h"

#include <SDL_keyboard.h>
#include <stdio.h>

// The first name of a trigger is the one that is written.
static const struct {
    int trigger;
    const char *name;
} names[] = {
    {SDL_SCANCODE_COMMA, "Comma"},
    {SDL_SCANCODE_KP_COMMA, "Keypad comma"},
    {SDL_SCANCODE_RETURN2, "Second return"},
    {SDL_SCANCODE_NONUSBACKSLASH, "<>"},
    // SDL gives this name to both of these, but only once a window is open.
    {SDL_SCANCODE_APPLICATION, "Menu"},
    {SDL_SCANCODE_MENU, "Second menu"},
    {SDL_SCANCODE_APPLICATION, "Application"},
    {APP_BUTTON_LEFT, "Left button"},
    {APP_BUTTON_MIDDLE, "Middle button"},
    {APP_BUTTON_RIGHT, "Right button"},
    {APP_WHEEL_UP, "Wheel up"},
    {APP_WHEEL_DOWN, "Wheel down"},
    {APP_PAD(A), "Pad A"},
    {APP_PAD(B), "Pad B"},
    {APP_PAD(X), "Pad X"},
    {APP_PAD(Y), "Pad Y"},
    {APP_PAD(BACK), "Pad back"},
    {APP_PAD(START), "Pad start"},
    {APP_PAD(MISC1), "Pad share"},
    {APP_PAD(TOUCHPAD), "Touchpad click"},
    {APP_PAD(PADDLE1), "Paddle 1"},
    {APP_PAD(PADDLE2), "Paddle 2"},
    {APP_PAD(PADDLE3), "Paddle 3"},
    {APP_PAD(PADDLE4), "Paddle 4"},
    {APP_PAD(LEFTSHOULDER), "Left bumper"},
    {APP_PAD(RIGHTSHOULDER), "Right bumper"},
    {APP_PAD(LEFTSTICK), "Left stick click"},
    {APP_PAD(RIGHTSTICK), "Right stick click"},
    {APP_PAD(DPAD_UP), "Pad up"},
    {APP_PAD(DPAD_DOWN), "Pad down"},
    {APP_PAD(DPAD_LEFT), "Pad left"},
    {APP_PAD(DPAD_RIGHT), "Pad right"},
    {APP_PAD_MINUS(LEFTX), "Left stick left"},
    {APP_PAD_PLUS(LEFTX), "Left stick right"},
    {APP_PAD_MINUS(LEFTY), "Left stick up"},
    {APP_PAD_PLUS(LEFTY), "Left stick down"},
    {APP_PAD_MINUS(RIGHTX), "Right stick left"},
    {APP_PAD_PLUS(RIGHTX), "Right stick right"},
    {APP_PAD_MINUS(RIGHTY), "Right stick up"},
    {APP_PAD_PLUS(RIGHTY), "Right stick down"},
    {APP_PAD_PLUS(TRIGGERLEFT), "Left trigger"},
    {APP_PAD_PLUS(TRIGGERRIGHT), "Right trigger"},
};

static bool is_key(int trigger) { return trigger > 0 && trigger < SDL_NUM_SCANCODES; }

// NULL if it has none.
static const char *fixed_name(int trigger) {
    for (size_t i = 0; i < CORE_COUNT(names); i++)
        if (names[i].trigger == trigger) return names[i].name;
    const char *name = is_key(trigger) ? SDL_GetScancodeName((SDL_Scancode)trigger) : "";
    return name[0] ? name : NULL;
}

AppDevice app_trigger_device(int trigger) {
    if (trigger >= APP_PAD_BUTTON) return APP_GAMEPAD;
    return trigger >= APP_BUTTON_LEFT ? APP_MOUSE : APP_KEYBOARD;
}

bool app_trigger_is_free(int trigger) {
    return (is_key(trigger) || fixed_name(trigger)) && trigger != APP_PAD(START) &&
           !app_bindings_find(app_playing_bindings(), trigger);
}

// Any key has this name, and one that SDL does not name has no other.
static AppTriggerName numbered_name(int key) {
    AppTriggerName name;
    (void)snprintf(name.text, sizeof name.text, "Key %d", key);
    return name;
}

AppTriggerName app_trigger_name(int trigger, AppKeyboardLayout layout) {
    const char *text = layout && app_key_follows_layout(trigger)
                           ? app_key_name((SDL_Scancode)trigger, layout)
                           : fixed_name(trigger);
    if (!text && is_key(trigger)) return numbered_name(trigger);
    AppTriggerName name;
    (void)snprintf(name.text, sizeof name.text, "%s", text ? text : "That button");
    return name;
}

static bool is_called(const char *known, CoreSuggestion *suggestion) {
    if (!known) return false;
    core_suggestion_offer(suggestion, known);
    return core_text_equal_any_case(suggestion->typed, strlen(suggestion->typed), known);
}

// 0 if there is none.
static int find_trigger(CoreSuggestion *suggestion) {
    const char *name = suggestion->typed;
    for (size_t i = 0; i < CORE_COUNT(names); i++)
        if (is_called(names[i].name, suggestion)) return names[i].trigger;
    for (int key = 1; is_key(key); key++)
        if (is_called(fixed_name(key), suggestion) ||
            core_text_equal_any_case(name, strlen(name), numbered_name(key).text))
            return key;
    return 0;
}

bool app_trigger_read(const char *name, int *trigger, CoreError *error) {
    CoreSuggestion suggestion = {.typed = name};
    *trigger = find_trigger(&suggestion);
    if (*trigger)
        return app_trigger_is_free(*trigger) ||
               core_fail(error, "the window itself needs %s", fixed_name(*trigger));
    CoreHint hint = core_hint(suggestion.best);
    return core_fail(error, "there is no key or button named '%.80s'%s", name, hint.text);
}
