#include "app/window/game/triggers.h"

#include "app/console.h"
#include "core/maths.h"
#include "core/suggest.h"
#include "core/text.h"

#include <SDL_keyboard.h>
#include <stdio.h>

static const struct {
    int trigger;
    const char *name;
} names[] = {
    {SDL_SCANCODE_COMMA, "Comma"},
    {SDL_SCANCODE_KP_COMMA, "Keypad comma"},
    {SDL_SCANCODE_RETURN2, "Second return"},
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

// NULL if it has none.
static const char *fixed_name(int trigger) {
    for (size_t i = 0; i < CORE_COUNT(names); i++)
        if (names[i].trigger == trigger) return names[i].name;
    const char *name = trigger < APP_WITH_CTRL ? SDL_GetScancodeName((SDL_Scancode)trigger) : "";
    return name[0] ? name : NULL;
}

AppDevice app_trigger_device(int trigger) {
    if (trigger >= APP_PAD_BUTTON) return APP_GAMEPAD;
    return trigger >= APP_BUTTON_LEFT ? APP_MOUSE : APP_KEYBOARD;
}

bool app_trigger_is_free(int trigger) {
    return fixed_name(trigger) && trigger != APP_PAD(START) &&
           !app_bindings_find(app_playing_bindings(), trigger);
}

AppTriggerName app_trigger_name(int trigger, AppKeyboardLayout layout) {
    const char *text = fixed_name(trigger);
    // Only a key that types something differs between layouts, and digits are best left digits.
    bool is_digit = trigger >= SDL_SCANCODE_1 && trigger <= SDL_SCANCODE_0;
    if (layout && trigger <= SDL_SCANCODE_SLASH && !is_digit)
        text = app_key_name((SDL_Scancode)trigger, layout);
    AppTriggerName name;
    (void)snprintf(name.text, sizeof name.text, "%s", text ? text : "That key");
    return name;
}

bool app_trigger_read(const char *name, int *trigger, CoreError *error) {
    CoreSuggestion suggestion = {.typed = name};
    for (*trigger = 1; *trigger < APP_TRIGGER_COUNT; ++*trigger) {
        const char *known = fixed_name(*trigger);
        if (!known) continue;
        if (core_text_equal_any_case(name, strlen(name), known))
            return app_trigger_is_free(*trigger) ||
                   core_fail(error, "the window itself needs %s", known);
        core_suggestion_offer(&suggestion, known);
    }
    AppHint hint = app_hint(suggestion.best);
    return core_fail(error, "there is no key or button named '%.80s'%s", name, hint.text);
}
