#include "app/window/game/menu_pages.h"

#define KEY(name) SDL_SCANCODE_##name

typedef enum { NO_MOVE, UP, DOWN, LEFT, RIGHT, CHOOSE, BACK, CLEAR, MOVE_COUNT } Move;

// A menu's keys are fixed, so that no keymap can lock the player out.
static Move move_for(int trigger) {
    static const int triggers[MOVE_COUNT][5] = {
        [UP] = {KEY(UP), KEY(W), APP_WHEEL_UP, APP_PAD(DPAD_UP), APP_PAD_MINUS(LEFTY)},
        [DOWN] = {KEY(DOWN), KEY(S), APP_WHEEL_DOWN, APP_PAD(DPAD_DOWN), APP_PAD_PLUS(LEFTY)},
        [LEFT] = {KEY(LEFT), KEY(A), APP_BUTTON_RIGHT, APP_PAD(DPAD_LEFT), APP_PAD_MINUS(LEFTX)},
        [RIGHT] = {KEY(RIGHT), KEY(D), APP_PAD(DPAD_RIGHT), APP_PAD_PLUS(LEFTX)},
        [CHOOSE] = {KEY(RETURN), KEY(KP_ENTER), KEY(SPACE), APP_BUTTON_LEFT, APP_PAD(A)},
        [BACK] = {KEY(ESCAPE), APP_PAD(B), APP_PAD(START)},
        [CLEAR] = {KEY(DELETE), KEY(BACKSPACE), APP_PAD(X)},
    };
    for (Move move = UP; move < MOVE_COUNT; move++)
        for (size_t i = 0; i < CORE_COUNT(triggers[0]); i++)
            if (triggers[move][i] == trigger) return move;
    return NO_MOVE;
}

static void turn_to(AppMenu *menu, AppPage page) {
    menu->page = page;
    menu->selected = menu->first = 0;
    menu->is_capturing = false;
    menu->note[0] = '\0';
}

void app_menu_open(AppMenu *menu) {
    if (menu->page == APP_PAGE_NONE) menu->has_pointer = false;
    turn_to(menu, menu->outcome == GAME_UNDECIDED ? APP_PAGE_PAUSE : APP_PAGE_OUTCOME);
}

static void go_back(AppMenu *menu) {
    if (menu->page == APP_PAGE_PAUSE)
        turn_to(menu, APP_PAGE_NONE);
    else if (menu->page != APP_PAGE_OUTCOME)
        app_menu_open(menu);
}

static AppWish capture(AppMenu *menu, AppGameControl *control, int trigger) {
    AppTriggerName name = app_trigger_name(trigger, menu->layout);
    menu->is_capturing = false;
    if (trigger == KEY(ESCAPE) || trigger == APP_PAD(START)) return APP_WISH_NOTHING;
    if (!app_trigger_is_free(trigger)) {
        (void)snprintf(menu->note, sizeof menu->note, "%s is not free for games.", name.text);
        return APP_WISH_NOTHING;
    }
    const AppGameControl *loser = app_keymap_bind(menu->keymap, control, trigger);
    if (loser)
        (void)snprintf(menu->note, sizeof menu->note, "%.40s was taken from %s.", name.text,
                       loser->label);
    return APP_WISH_KEEP_KEYS;
}

static AppWish adjust(AppKeymap *keymap, AppSetting setting, Move move) {
    const AppSettingInfo *info = app_setting_info(setting);
    double *value = &keymap->settings[setting];
    double next = round((*value + (move == LEFT ? -info->step : info->step)) * 100) / 100;
    *value = info->step == 1 ? 1 - *value : core_clamp_real(next, info->low, info->high);
    keymap->is_setting_changed[setting] = true;
    return APP_WISH_KEEP_KEYS;
}

static AppWish act_on_row(AppMenu *menu, AppMenuRow row, Move move) {
    if (row.kind == APP_ROW_SETTING && move != CLEAR)
        return adjust(menu->keymap, (AppSetting)row.value, move);
    if (row.kind == APP_ROW_CONTROL && move == CLEAR) {
        AppGameControl *control = &menu->keymap->controls[row.value];
        memset(control->triggers, 0, sizeof control->triggers);
        control->is_chosen = control->is_changed = true;
        return APP_WISH_KEEP_KEYS;
    }
    if (move != CHOOSE) return APP_WISH_NOTHING;
    menu->is_capturing = row.kind == APP_ROW_CONTROL;
    if (row.kind == APP_ROW_PAGE) turn_to(menu, (AppPage)row.value);
    if (row.kind == APP_ROW_BACK) go_back(menu);
    if (row.kind == APP_ROW_RESET) {
        app_keymap_reset(menu->keymap);
        return APP_WISH_KEEP_KEYS;
    }
    return row.kind == APP_ROW_WISH ? (AppWish)row.value : APP_WISH_NOTHING;
}

// Selects the row under the pointer. False if there is none.
static bool point(AppMenu *menu, const AppSignal *signal) {
    UiSheet sheet;
    app_menu_write(menu, &sheet);
    double density = menu->brush.surface.density;
    UiPoint at = {signal->x * density, signal->y * density};
    int row = ui_sheet_row_at(&menu->brush, &sheet, at);
    if (row >= 0) menu->selected = row;
    return row >= 0;
}

static void step_selection(AppMenu *menu, int by, int count, bool wraps) {
    int next = menu->selected + by;
    menu->selected = wraps ? (next + count) % count : core_clamp(next, 0, count - 1);
    UiSheet sheet;
    app_menu_write(menu, &sheet);
    menu->first = sheet.first;
}

AppWish app_menu_handle(AppMenu *menu, const AppSignal *signal) {
    int trigger = signal->trigger;
    AppMenuRows rows = app_menu_rows(menu);
    menu->selected = core_min(menu->selected, rows.count - 1); // A reload may have taken rows.
    menu->is_capturing &= rows.at[menu->selected].kind == APP_ROW_CONTROL;
    // The pointer is first reported as the mouse is freed, over a row that nobody has chosen.
    if (trigger == APP_POINTER && menu->has_pointer && !menu->is_capturing) point(menu, signal);
    menu->has_pointer |= trigger == APP_POINTER;
    Move move = move_for(trigger);
    bool is_arrow = move >= UP && move <= RIGHT && !menu->is_capturing;
    if (!signal->is_press || (signal->is_repeat && !is_arrow)) return APP_WISH_NOTHING;
    menu->has_pad = app_trigger_device(trigger) == APP_GAMEPAD;
    menu->note[0] = '\0';
    if (menu->is_capturing)
        return capture(menu, &menu->keymap->controls[rows.at[menu->selected].value], trigger);
    bool is_click = trigger == APP_BUTTON_LEFT || trigger == APP_BUTTON_RIGHT;
    if (move == NO_MOVE || (is_click && !point(menu, signal))) return APP_WISH_NOTHING;
    if (move == BACK)
        go_back(menu);
    else if (move == UP || move == DOWN)
        step_selection(menu, move == UP ? -1 : 1, rows.count,
                       !signal->is_repeat && app_trigger_device(trigger) != APP_MOUSE);
    else
        return act_on_row(menu, rows.at[menu->selected], move);
    return APP_WISH_NOTHING;
}
