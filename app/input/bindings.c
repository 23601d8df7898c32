#include "app/input/bindings.h"

#include "core/math/maths.h"

#include <SDL_keyboard.h>
#include <stdio.h>

#define KEY(name) SDL_SCANCODE_##name

// clang-format off
static const AppBinding flying[] = {
    {APP_AXIS_FORWARD, APP_WHILE_HELD, "Fly forward / back", {{KEY(W), KEY(S)}}},
    {APP_AXIS_RIGHT, APP_WHILE_HELD, "Fly right / left", {{KEY(D), KEY(A)}}},
    {APP_AXIS_UP, APP_WHILE_HELD, "Fly up / down", {{KEY(SPACE), KEY(C)}, {KEY(E), KEY(Q)}}},
    {APP_AXIS_BOOST, APP_WHILE_HELD, "Boost",
     {{KEY(LSHIFT), 0}, {KEY(RSHIFT), 0}, {APP_BUTTON_RIGHT, 0}}},
    {APP_AXIS_SPEED, APP_COUNTED, "Faster / slower",
     {{APP_WHEEL_UP, APP_WHEEL_DOWN}, {KEY(EQUALS), KEY(MINUS)}}},
    {APP_AXIS_MOUSE_X, APP_COUNTED, "Look, after a click", {{APP_MOUSE_RIGHT, APP_MOUSE_LEFT}}},
    {APP_AXIS_MOUSE_Y, APP_COUNTED, NULL, {{APP_MOUSE_UP, APP_MOUSE_DOWN}}},
    {APP_AXIS_TURN, APP_WHILE_HELD, "Look right / left", {{KEY(RIGHT), KEY(LEFT)}}},
    {APP_AXIS_TILT, APP_WHILE_HELD, "Look up / down", {{KEY(UP), KEY(DOWN)}}},
    {APP_AXIS_SUN_AZIMUTH, APP_WHILE_HELD, "Turn the sun", {{KEY(L), KEY(J)}}},
    {APP_AXIS_SUN_ELEVATION, APP_WHILE_HELD, "Raise / lower the sun", {{KEY(I), KEY(K)}}},
    {APP_AXIS_EDITING, APP_TOGGLED, "Edit the world", {{KEY(TAB), 0}}},
    {APP_ACTION_RESET, APP_COUNTED, "Back to the first view", {{KEY(HOME), 0}}},
    {APP_ACTION_NEXT_PASS, APP_COUNTED, "Next render pass", {{KEY(V), 0}}},
    {APP_ACTION_NEXT_SCALE, APP_COUNTED, "Next render scale", {{KEY(R), 0}}},
    {APP_ACTION_PRINT_COMMAND, APP_COUNTED, "Print the render command", {{KEY(P), 0}}},
    {APP_ACTION_SCREENSHOT, APP_COUNTED, "Screenshot", {{KEY(F2), 0}, {KEY(F12), 0}}},
    {APP_ACTION_STATISTICS, APP_COUNTED, "Frame statistics", {{KEY(F3), 0}}},
    {APP_ACTION_NEXT_RENDERER, APP_COUNTED, "Next renderer (F5: smooth)", {{KEY(F4), 0}}},
    {APP_ACTION_NEXT_SURFACE, APP_COUNTED, NULL, {{KEY(F5), 0}}},
    {APP_ACTION_INSPECT, APP_COUNTED, NULL, {{KEY(F6), 0}}},
    {APP_ACTION_FULLSCREEN, APP_COUNTED, "Fullscreen", {{KEY(F11), 0}}},
    {APP_ACTION_HELP, APP_COUNTED, NULL, {{KEY(F1), 0}, {KEY(H), 0}}},
    {APP_ACTION_ESCAPE, APP_COUNTED, "Free the mouse, close help", {{KEY(ESCAPE), 0}}},
    {APP_ACTION_QUIT, APP_COUNTED, "Quit", {{APP_WITH_CTRL + KEY(Q), 0}, {KEY(F10), 0}}},
};

static const AppBinding playing[] = {
    {APP_AXIS_MOUSE_X, APP_COUNTED, NULL, {{APP_MOUSE_RIGHT, APP_MOUSE_LEFT}}},
    {APP_AXIS_MOUSE_Y, APP_COUNTED, NULL, {{APP_MOUSE_UP, APP_MOUSE_DOWN}}},
    {APP_ACTION_ESCAPE, APP_COUNTED, "Pause, and change the keys", {{KEY(ESCAPE), 0}}},
    {APP_AXIS_EDITING, APP_TOGGLED, "Fly, and edit the world", {{KEY(TAB), 0}}},
    {APP_ACTION_SCREENSHOT, APP_COUNTED, "Screenshot", {{KEY(F2), 0}, {KEY(F12), 0}}},
    {APP_ACTION_STATISTICS, APP_COUNTED, "Frame statistics", {{KEY(F3), 0}}},
    {APP_ACTION_NEXT_RENDERER, APP_COUNTED, "Next renderer", {{KEY(F4), 0}}},
    {APP_ACTION_NEXT_SURFACE, APP_COUNTED, "Smooth surfaces or cubes", {{KEY(F5), 0}}},
    {APP_ACTION_INSPECT, APP_COUNTED, "Inspect creatures", {{KEY(F6), 0}}},
    {APP_ACTION_FULLSCREEN, APP_COUNTED, "Fullscreen", {{KEY(F11), 0}}},
    {APP_ACTION_HELP, APP_COUNTED, "This help", {{KEY(F1), 0}}},
    {APP_ACTION_QUIT, APP_COUNTED, "Quit", {{APP_WITH_CTRL + KEY(Q), 0}, {KEY(F10), 0}}},
};

static const AppBinding editing[] = {
    {APP_ACTION_USE, APP_COUNTED, "Use the tool", {{APP_BUTTON_LEFT, 0}, {KEY(F), 0}}},
    {APP_AXIS_USE, APP_WHILE_HELD, NULL, {{APP_BUTTON_LEFT, 0}, {KEY(F), 0}}},
    {APP_ACTION_USE_OTHER, APP_COUNTED, "Use it the other way",
     {{APP_BUTTON_RIGHT, 0}, {KEY(G), 0}}},
    {APP_AXIS_USE_OTHER, APP_WHILE_HELD, NULL, {{APP_BUTTON_RIGHT, 0}, {KEY(G), 0}}},
    {APP_ACTION_CANCEL, APP_COUNTED, "Cancel a drag", {{KEY(BACKSPACE), 0}}},
    {APP_AXIS_TOOL, APP_REPEATED, "Previous / next tool", {{KEY(X), KEY(Z)}}},
    {APP_AXIS_SIZE, APP_REPEATED, "Smaller / larger, or another stamp",
     {{KEY(RIGHTBRACKET), KEY(LEFTBRACKET)}}},
    {APP_ACTION_PICK, APP_COUNTED, "Pick a material from the world",
     {{APP_BUTTON_MIDDLE, 0}, {KEY(M), 0}}},
    {APP_ACTION_TURN_VOXEL, APP_COUNTED, "Turn the material (U: flip it)", {{KEY(T), 0}}},
    {APP_ACTION_TILT_VOXEL, APP_COUNTED, NULL, {{KEY(U), 0}}},
    {APP_AXIS_MATERIAL, APP_REPEATED, "Previous / next material",
     {{APP_WHEEL_DOWN, APP_WHEEL_UP}, {KEY(PERIOD), KEY(COMMA)}}},
    {APP_AXIS_PAGE, APP_REPEATED, "Previous / next page of materials", {{KEY(N), KEY(B)}}},
    {APP_ACTION_SLOT, APP_COUNTED, "First material of the page, and so on to 0", {{KEY(1), 0}}},
    {APP_ACTION_SLOT + 1, APP_COUNTED, NULL, {{KEY(2), 0}}},
    {APP_ACTION_SLOT + 2, APP_COUNTED, NULL, {{KEY(3), 0}}},
    {APP_ACTION_SLOT + 3, APP_COUNTED, NULL, {{KEY(4), 0}}},
    {APP_ACTION_SLOT + 4, APP_COUNTED, NULL, {{KEY(5), 0}}},
    {APP_ACTION_SLOT + 5, APP_COUNTED, NULL, {{KEY(6), 0}}},
    {APP_ACTION_SLOT + 6, APP_COUNTED, NULL, {{KEY(7), 0}}},
    {APP_ACTION_SLOT + 7, APP_COUNTED, NULL, {{KEY(8), 0}}},
    {APP_ACTION_SLOT + 8, APP_COUNTED, NULL, {{KEY(9), 0}}},
    {APP_ACTION_SLOT + 9, APP_COUNTED, NULL, {{KEY(0), 0}}},
    {APP_ACTION_UNDO, APP_REPEATED, "Undo", {{APP_WITH_CTRL + KEY(Z), 0}}},
    {APP_ACTION_REDO, APP_REPEATED, "Redo", {{APP_WITH_CTRL + KEY(Y), 0}}},
};
// clang-format on

AppBindings app_flying_bindings(void) { return (AppBindings){flying, CORE_COUNT(flying)}; }
AppBindings app_editing_bindings(void) { return (AppBindings){editing, CORE_COUNT(editing)}; }
AppBindings app_playing_bindings(void) { return (AppBindings){playing, CORE_COUNT(playing)}; }

const AppBinding *app_bindings_find(AppBindings bindings, int trigger) {
    for (int row = 0; row < bindings.count; row++)
        for (int i = 0; i < APP_MAX_ALTERNATIVES; i++) {
            AppTriggerPair pair = bindings.rows[row].triggers[i];
            if (pair.plus == trigger || pair.minus == trigger) return &bindings.rows[row];
        }
    return NULL;
}

SDL_Scancode app_key_of_letter(SDL_Scancode letter, AppKeyboardLayout layout) {
    SDL_Keycode print = SDLK_a + ((int)letter - KEY(A));
    for (SDL_Scancode key = KEY(A); layout && key <= KEY(NONUSBACKSLASH); key++)
        if (layout(key) == print) return key;
    return letter;
}

bool app_key_steers(SDL_Scancode key) {
    return key == KEY(W) || key == KEY(A) || key == KEY(S) || key == KEY(D);
}

// Digits are best left digits.
bool app_key_follows_layout(int trigger) {
    return (trigger >= KEY(A) && trigger <= KEY(Z)) ||
           (trigger >= KEY(MINUS) && trigger <= KEY(SLASH));
}

// The font has only ASCII, so any other key goes by its name on a US keyboard.
const char *app_key_name(SDL_Scancode scancode, AppKeyboardLayout layout) {
    if (scancode == KEY(LSHIFT) || scancode == KEY(RSHIFT)) return "Shift";
    const char *name =
        app_key_follows_layout((int)scancode) ? SDL_GetKeyName(layout(scancode)) : "";
    return name[0] >= ' ' && name[0] <= '~' ? name : SDL_GetScancodeName(scancode);
}

static bool is_out_of_reach(int trigger, AppKeyboardLayout layout) {
    return trigger == APP_WITH_CTRL + KEY(Q) && app_key_steers(app_key_of_letter(KEY(Q), layout));
}

static void name_trigger(int trigger, AppKeyboardLayout layout, char *name, size_t size) {
    static const char *const buttons[] = {"Left button", "Middle button", "Right button"};
    if (trigger >= APP_MOUSE_RIGHT)
        (void)snprintf(name, size, "Mouse");
    else if (trigger >= APP_WHEEL_UP)
        (void)snprintf(name, size, "Wheel");
    else if (trigger >= APP_BUTTON_LEFT)
        (void)snprintf(name, size, "%s", buttons[trigger - APP_BUTTON_LEFT]);
    else if (trigger >= APP_WITH_CTRL)
        (void)snprintf(name, size, "Ctrl+%s",
                       SDL_GetScancodeName((SDL_Scancode)(trigger - APP_WITH_CTRL)));
    else
        (void)snprintf(name, size, "%s", app_key_name((SDL_Scancode)trigger, layout));
}

// Such as "Space / C  or  E / Q". Triggers that share a name, as the Shift keys do, give it once.
static void name_triggers(const AppBinding *binding, AppKeyboardLayout layout,
                          const char *conjunction, char *text, size_t size) {
    bool is_list = binding->kind == APP_REPEATED; // Previous comes before next.
    char previous[48] = "";
    text[0] = '\0';
    for (int i = 0; i < APP_MAX_ALTERNATIVES && binding->triggers[i].plus; i++) {
        for (int side = 0; side < 2; side++) {
            int trigger = side != is_list ? binding->triggers[i].minus : binding->triggers[i].plus;
            if (!trigger || is_out_of_reach(trigger, layout)) continue;
            char name[sizeof previous];
            name_trigger(trigger, layout, name, sizeof name);
            if (strcmp(name, previous) == 0) continue;
            size_t used = strlen(text);
            const char *separator = side ? " / " : conjunction;
            (void)snprintf(text + used, size - used, "%s%s", used ? separator : "", name);
            memcpy(previous, name, sizeof previous);
        }
    }
}

void app_bindings_write_help(AppBindings bindings, AppKeyboardLayout layout, UiPanel *panel) {
    for (int i = 0; i < bindings.count; i++) {
        if (!bindings.rows[i].summary) continue;
        char keys[UI_PANEL_TEXT_BYTES];
        name_triggers(&bindings.rows[i], layout, "  or  ", keys, sizeof keys);
        ui_panel_add(panel, keys, "%s", bindings.rows[i].summary);
    }
}

void app_bindings_write_names(AppBindings bindings, AppKeyboardLayout layout, AppKeyNames *names) {
    for (const AppBinding *row = bindings.rows; row < bindings.rows + bindings.count; row++)
        name_triggers(row, layout, " or ", names->of[row->control], sizeof names->of[0]);
}
