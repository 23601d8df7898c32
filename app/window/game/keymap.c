#include "app/window/game/keymap.h"

#include "core/base/text.h"
#include "core/math/maths.h"
#include "gdl/compile/controls.h"

#define KEY(name) SDL_SCANCODE_##name
// clang-format off
#define AXIS(text, axis, side, ...) {.label = text, .name = axis, .sign = side, .triggers = {__VA_ARGS__}}
#define BUTTON(text, ...) AXIS(text, text, 0, __VA_ARGS__)

static const AppGameControl standard[] = {
    AXIS("Move forward", "Vertical", 1, KEY(W), APP_PAD_MINUS(LEFTY)),
    AXIS("Move back", "Vertical", -1, KEY(S), APP_PAD_PLUS(LEFTY)),
    AXIS("Move left", "Horizontal", -1, KEY(A), APP_PAD_MINUS(LEFTX)),
    AXIS("Move right", "Horizontal", 1, KEY(D), APP_PAD_PLUS(LEFTX)),
    AXIS("Look up", ENGINE_LOOK_Y, 1, KEY(UP), APP_PAD_MINUS(RIGHTY)),
    AXIS("Look down", ENGINE_LOOK_Y, -1, KEY(DOWN), APP_PAD_PLUS(RIGHTY)),
    AXIS("Look left", ENGINE_LOOK_X, -1, KEY(LEFT), APP_PAD_MINUS(RIGHTX)),
    AXIS("Look right", ENGINE_LOOK_X, 1, KEY(RIGHT), APP_PAD_PLUS(RIGHTX)),
    BUTTON("Jump", KEY(SPACE), APP_PAD(A)),
    BUTTON("Run", KEY(LSHIFT), APP_PAD(LEFTSTICK)),
    BUTTON("Fire", APP_BUTTON_LEFT, KEY(F), APP_PAD_PLUS(TRIGGERRIGHT)),
    BUTTON("Use", KEY(E), APP_PAD(X)),
    BUTTON("Dig", APP_BUTTON_MIDDLE, KEY(Q), APP_PAD(LEFTSHOULDER)),
    BUTTON("Build", APP_BUTTON_RIGHT, KEY(G), APP_PAD_PLUS(TRIGGERLEFT)),
    BUTTON("Switch", APP_WHEEL_DOWN, APP_WHEEL_UP, KEY(X), APP_PAD(RIGHTSHOULDER)),
    BUTTON("1", KEY(1), APP_PAD(DPAD_UP)),
    BUTTON("2", KEY(2), APP_PAD(DPAD_RIGHT)),
    BUTTON("3", KEY(3), APP_PAD(DPAD_DOWN)),
    BUTTON("4", KEY(4), APP_PAD(DPAD_LEFT)),
    BUTTON("5", KEY(5)), BUTTON("6", KEY(6)), BUTTON("7", KEY(7)), BUTTON("8", KEY(8)),
    BUTTON("9", KEY(9)),
    BUTTON("Path trace", KEY(F7)), // The last: see app_keymap_tracing.
};

// For a control that is not standard, and whose name is no free key's, nor starts with one.
static const int spares[] = {
    KEY(R), KEY(T), KEY(V), KEY(B), KEY(H), KEY(Y), KEY(N), KEY(J), KEY(U), KEY(M), KEY(K), KEY(I),
    KEY(L), KEY(O), KEY(P), APP_PAD(B), APP_PAD(Y), APP_PAD(RIGHTSTICK), APP_PAD(BACK),
};
// clang-format on

const AppSettingInfo *app_setting_info(AppSetting setting) {
    static const AppSettingInfo settings[] = {
        [APP_LOOK_SPEED] = {"Look speed", 1, 0.1, 10, 0.1},
        [APP_INVERT_LOOK] = {"Invert look", 0, 0, 1, 1},
        [APP_DEAD_ZONE] = {"Dead zone", 0.2, 0, 0.9, 0.05},
        [APP_MUSIC_VOLUME] = {"Music volume", 0.5, 0, 1, 0.05},
        [APP_SOUND_VOLUME] = {"Sound volume", 1, 0, 1, 0.05},
    };
    return &settings[setting];
}

AppSetting app_setting_find(const char *label) {
    AppSetting setting = 0;
    while (setting < APP_SETTING_COUNT &&
           !core_text_equal_any_case(label, strlen(label), app_setting_info(setting)->label))
        setting++;
    return setting;
}

static void reset_settings(AppKeymap *keymap, AppSetting end) {
    for (AppSetting setting = 0; setting < end; setting++)
        keymap->settings[setting] = app_setting_info(setting)->usual;
}

void app_keymap_start(AppKeymap *keymap) {
    *keymap = (AppKeymap){.count = CORE_COUNT(standard)};
    memcpy(keymap->controls, standard, sizeof standard);
    reset_settings(keymap, APP_SETTING_COUNT);
}

AppGameControl *app_keymap_control(AppKeymap *keymap, const char *label) {
    for (int i = 0; i < keymap->count; i++)
        if (strcmp(keymap->controls[i].label, label) == 0) return &keymap->controls[i];
    size_t length = strlen(label);
    if (keymap->count == APP_MAX_GAME_CONTROLS || length >= APP_CONTROL_NAME_BYTES) return NULL;
    AppGameControl *control = &keymap->controls[keymap->count++];
    *control = (AppGameControl){0};
    if (length > 2 && label[length - 2] == ' ')
        control->sign = (label[length - 1] == '+') - (label[length - 1] == '-');
    memcpy(control->label, label, length);
    memcpy(control->name, label, control->sign ? length - 2 : length);
    return control;
}

static int trigger_count(const AppGameControl *control) {
    int count = 0;
    while (count < APP_MAX_TRIGGERS && control->triggers[count]) count++;
    return count;
}

// Removes the trigger, and all those on `devices`. False if it had none of them.
static bool unbind(AppGameControl *control, int trigger, int devices) {
    int count = trigger_count(control), kept = 0;
    for (int i = 0; i < count; i++) {
        int held = control->triggers[i];
        control->triggers[i] = 0;
        if (held != trigger && !((int)app_trigger_device(held) & devices))
            control->triggers[kept++] = held;
    }
    return kept < count;
}

static void append(AppGameControl *control, int trigger) {
    control->triggers[core_min(trigger_count(control), APP_MAX_TRIGGERS - 1)] = trigger;
}

const AppGameControl *app_keymap_bind(AppKeymap *keymap, AppGameControl *control, int trigger) {
    const AppGameControl *loser = NULL;
    for (AppGameControl *other = keymap->controls; other < keymap->controls + keymap->count;
         other++) {
        bool yields = other != control && (other->is_read || !other->is_chosen);
        if (!yields || !unbind(other, trigger, 0)) continue;
        other->is_changed |= other->is_chosen;
        if (other->is_read) loser = other;
    }
    unbind(control, trigger, (int)app_trigger_device(trigger));
    append(control, trigger);
    control->is_chosen = control->is_changed = true;
    return loser;
}

// What the player chose takes its triggers from the usual bindings.
static void settle(AppKeymap *keymap) {
    AppGameControl *end = keymap->controls + keymap->count;
    for (const AppGameControl *chosen = keymap->controls; chosen < end; chosen++)
        for (int i = 0; chosen->is_chosen && chosen->is_read && i < trigger_count(chosen); i++)
            for (AppGameControl *other = keymap->controls; other < end; other++)
                if (!other->is_chosen) unbind(other, chosen->triggers[i], 0);
}

const AppGameControl *app_keymap_tracing(const AppKeymap *keymap) {
    return &keymap->controls[CORE_COUNT(standard) - 1];
}

const AppGameControl *app_keymap_button(const AppKeymap *keymap, const char *name) {
    static const AppGameControl none;
    for (int i = 0; i < keymap->count; i++)
        if (!keymap->controls[i].sign && !strcmp(keymap->controls[i].name, name))
            return &keymap->controls[i];
    return &none;
}

bool app_control_has(const AppGameControl *control, int trigger) {
    for (int i = 0; i < trigger_count(control); i++)
        if (control->triggers[i] == trigger) return true;
    return false;
}

bool app_keymap_game_takes(const AppKeymap *keymap, int trigger) {
    for (int i = 0; i < keymap->count; i++)
        if (keymap->controls[i].is_read && app_control_has(&keymap->controls[i], trigger))
            return true;
    return false;
}

static bool offer(const AppKeymap *keymap, AppGameControl *control, int trigger) {
    for (int i = 0; i < trigger_count(control); i++)
        if (app_trigger_device(control->triggers[i]) == app_trigger_device(trigger)) return false;
    if (app_keymap_game_takes(keymap, trigger)) return false;
    append(control, trigger);
    return true;
}

static void offer_named(const AppKeymap *keymap, AppGameControl *control, const char *name) {
    int trigger;
    if (app_trigger_read(name, &trigger, &(CoreError){0})) offer(keymap, control, trigger);
}

static bool is_preset(const AppGameControl *control, int trigger) {
    for (int i = 0; control->has_preset && i < APP_MAX_TRIGGERS; i++)
        if (control->preset[i] == trigger) return true;
    return false;
}

// A preset that names no part of a gamepad leaves the control its usual one.
static void apply_presets(AppKeymap *keymap) {
    AppGameControl *end = keymap->controls + keymap->count;
    for (AppGameControl *control = keymap->controls; control < end; control++) {
        if (!control->has_preset || control->is_chosen) continue;
        unbind(control, 0, APP_KEYBOARD | APP_MOUSE | (control->preset[0] ? 0 : APP_GAMEPAD));
        const int *preset = control->preset;
        for (int i = 0; i < APP_MAX_TRIGGERS && preset[i]; i++)
            unbind(control, 0, (int)app_trigger_device(preset[i]));
        for (int i = 0; i < APP_MAX_TRIGGERS && preset[i]; i++) append(control, preset[i]);
    }
    for (const AppGameControl *control = keymap->controls; control < end; control++)
        for (int i = 0; control->has_preset && i < APP_MAX_TRIGGERS && control->preset[i]; i++)
            for (AppGameControl *other = keymap->controls; other < end; other++)
                if (!other->is_chosen && !is_preset(other, control->preset[i]))
                    unbind(other, control->preset[i], 0);
}

// Every control has its first choice before any has its second.
static void hand_out_keys(AppKeymap *keymap) {
    enum { BY_NAME, BY_INITIAL, FROM_SPARES, ROUNDS };
    apply_presets(keymap);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < keymap->read_count; i++) {
            AppGameControl *control = &keymap->controls[keymap->read[i]];
            if (control->is_chosen || keymap->read[i] < (int)CORE_COUNT(standard)) continue;
            if (control->has_preset && (round != FROM_SPARES || !control->preset[0])) continue;
            if (round == BY_NAME) offer_named(keymap, control, control->label);
            if (round == BY_INITIAL) offer_named(keymap, control, (char[]){control->label[0], 0});
            for (size_t j = 0; round == FROM_SPARES && j < CORE_COUNT(spares); j++)
                if (!control->has_preset || app_trigger_device(spares[j]) == APP_GAMEPAD)
                    offer(keymap, control, spares[j]);
        }
    }
    settle(keymap);
}

static void restore(AppKeymap *keymap, int index) {
    AppGameControl *control = &keymap->controls[index];
    memset(control->triggers, 0, sizeof control->triggers);
    if (index < (int)CORE_COUNT(standard))
        memcpy(control->triggers, standard[index].triggers, sizeof control->triggers);
}

void app_keymap_forget_presets(AppKeymap *keymap) {
    bool had_any = false;
    for (int i = 0; i < keymap->count; i++) had_any |= keymap->controls[i].has_preset;
    for (int i = 0; had_any && i < keymap->count; i++) {
        keymap->controls[i].has_preset = false;
        if (!keymap->controls[i].is_chosen) restore(keymap, i);
    }
}

void app_keymap_reset(AppKeymap *keymap) {
    for (int i = 0; i < keymap->count; i++) {
        AppGameControl *control = &keymap->controls[i];
        if (i >= (int)CORE_COUNT(standard) && control->is_ignored) continue;
        control->is_changed = true;
        control->is_chosen = false;
        restore(keymap, i);
    }
    reset_settings(keymap, APP_FIRST_VOLUME);
    memset(keymap->is_setting_changed, true, APP_FIRST_VOLUME * sizeof(bool));
    hand_out_keys(keymap);
}

static void mark_read(AppKeymap *keymap, AppGameControl *control) {
    if (!control->is_read) keymap->read[keymap->read_count++] = (int)(control - keymap->controls);
    control->is_read = true;
}

static void note_reading(AppKeymap *keymap, const char *name, int sign) {
    // An input file could not hold such a name, or the file of keys.
    if (!name[0] || name[0] == '#' || strpbrk(name, "\"\r\n=")) return;
    char label[APP_CONTROL_NAME_BYTES + 1];
    (void)snprintf(label, sizeof label, "%s%s", name, sign > 0 ? " +" : sign < 0 ? " -" : "");
    AppGameControl *control = keymap->controls, *end = control + keymap->count;
    while (control < end && (control->sign != sign || strcmp(control->name, name) != 0)) control++;
    if (control == end) control = app_keymap_control(keymap, label);
    if (control) mark_read(keymap, control);
}

static bool is_digit(const AppGameControl *control) {
    return control->name[0] >= '0' && control->name[0] <= '9' && !control->name[1];
}

// A name that is worked out in play is most likely a slot's number, or one that the game spells out
// somewhere.
static bool is_likely_name(const AppGameControl *control, const GdlProgram *program) {
    for (int i = 0; i < program->constant_count; i++)
        if (program->constants[i]->type == GDL_TYPE_STRING &&
            strcmp(program->constants[i]->string, control->name) == 0)
            return true;
    return is_digit(control);
}

// From a definition such as: Data Control Fire = ("Does" = "Dig, or strike").
static void learn_purpose(AppGameControl *control, const GdlGame *game) {
    char name[sizeof "Control " + sizeof control->name];
    (void)snprintf(name, sizeof name, "Control %s", control->name);
    const GdlDefinition *found = gdl_game_find(game, GDL_KIND_DATA, name);
    control->purpose[0] = '\0';
    for (int i = 0; found && i < found->data->attributes.count; i++) {
        const GdlProperty *does = &found->data->attributes.items[i];
        if (strcmp(does->key, "Does") == 0 && does->value.type == GDL_TYPE_STRING)
            (void)snprintf(control->purpose, sizeof control->purpose, "%s", does->value.string);
    }
}

void app_keymap_fit(AppKeymap *keymap, const GdlGame *game) {
    const GdlProgram *program = gdl_game_program(game);
    for (int i = 0; i < keymap->count; i++) keymap->controls[i].is_read = false;
    keymap->read_count = 0;
    for (int i = 0; i < program->reading_count; i++) {
        const GdlReading *reading = &program->readings[i];
        if (reading->ending != GDL_ENDS_THERE) continue;
        note_reading(keymap, reading->start, reading->is_axis);
        if (reading->is_axis) note_reading(keymap, reading->start, -1);
    }
    for (int i = 0; i < keymap->count; i++) {
        AppGameControl *control = &keymap->controls[i];
        GdlReadership readership =
            gdl_control_readership(program, control->name, control->sign != 0);
        if (readership == GDL_PERHAPS_READ && is_likely_name(control, program))
            mark_read(keymap, control);
        control->is_ignored = readership == GDL_UNREAD;
        learn_purpose(control, game);
    }
    hand_out_keys(keymap);
}

bool app_control_is_live(const AppGameControl *control) {
    return control->is_read || (control->is_chosen && !control->is_ignored);
}

AppKeySet app_keymap_held_keys(const AppKeymap *keymap) {
    AppKeySet keys = {0};
    for (int i = 0; i < keymap->count; i++) {
        const AppGameControl *control = &keymap->controls[i];
        for (int j = 0; app_control_is_live(control) && j < trigger_count(control); j++) {
            int key = control->triggers[j];
            if (key < SDL_NUM_SCANCODES)
                keys.has[key] |= control->sign || key == KEY(LCTRL) || key == KEY(RCTRL);
        }
    }
    return keys;
}

void app_control_name_triggers(const AppGameControl *control, int devices, AppKeyboardLayout layout,
                               char *text, size_t capacity) {
    text[0] = '\0';
    for (int i = 0; i < trigger_count(control); i++) {
        if (!((int)app_trigger_device(control->triggers[i]) & devices)) continue;
        size_t used = strlen(text);
        AppTriggerName name = app_trigger_name(control->triggers[i], layout);
        (void)snprintf(text + used, capacity - used, "%s%s", used ? ", " : "", name.text);
    }
}

void app_keymap_name_setting(const AppKeymap *keymap, AppSetting setting, char *text,
                             size_t capacity) {
    double value = keymap->settings[setting];
    if (app_setting_info(setting)->step == 1)
        (void)snprintf(text, capacity, "%s", value > 0 ? "yes" : "no");
    else
        (void)snprintf(text, capacity, "%g", value);
}

// Such as "W / S" and "Move forward / back". The halves of an axis are neighbours.
static void write_axis_help(const AppGameControl halves[2], AppKeyboardLayout layout,
                            UiPanel *panel) {
    char keys[2][UI_PANEL_TEXT_BYTES / 2 - 2], both[UI_PANEL_TEXT_BYTES];
    for (int i = 0; i < 2; i++)
        app_control_name_triggers(&halves[i], APP_KEYBOARD | APP_MOUSE, layout, keys[i],
                                  sizeof keys[i]);
    (void)snprintf(both, sizeof both, "%s / %s", keys[0], keys[1]);
    ui_panel_add(panel, both, "%s /%s", halves[0].label, strrchr(halves[1].label, ' '));
}

void app_keymap_write_help(const AppKeymap *keymap, AppKeyboardLayout layout, UiPanel *panel) {
    char keys[UI_PANEL_TEXT_BYTES], digits[UI_PANEL_TEXT_BYTES] = "";
    ui_panel_add(panel, "Mouse", "Look");
    for (int i = 0; i < keymap->count; i++) {
        const AppGameControl *control = &keymap->controls[i];
        if (!control->is_read) continue;
        app_control_name_triggers(control, APP_KEYBOARD | APP_MOUSE, layout, keys, sizeof keys);
        size_t used = strlen(digits);
        if (control->sign && i + 1 < keymap->count && control[1].sign &&
            strcmp(control->name, control[1].name) == 0)
            write_axis_help(&keymap->controls[i++], layout, panel);
        else if (is_digit(control) && strcmp(keys, control->name) == 0)
            (void)snprintf(digits + used, sizeof digits - used, "%c ", keys[0]);
        else if (keys[0])
            ui_panel_add(panel, keys, "%s",
                         control->purpose[0] ? control->purpose : control->label);
    }
    if (digits[0]) ui_panel_add(panel, digits, "Choose");
}
