#include "app/window/game/menu.h"

#include <inttypes.h>

#define KEY(name) SDL_SCANCODE_##name

typedef struct {
    enum { ROW_WISH, ROW_PAGE, ROW_BACK, ROW_SETTING, ROW_CONTROL, ROW_RESET } kind;
    int value; // The wish, the page, the setting, or the control's place in the keymap.
    const char *label;
} Row;

typedef struct {
    Row at[UI_SHEET_MAX_ROWS];
    int count;
} Rows;

_Static_assert(APP_MAX_GAME_CONTROLS + APP_SETTING_COUNT + 2 <= UI_SHEET_MAX_ROWS,
               "every control has a row");

static Rows list_controls(const AppKeymap *keymap) {
    Rows rows = {0};
    for (int i = 0; i < keymap->count; i++)
        if (keymap->controls[i].is_read || &keymap->controls[i] == app_keymap_tracing(keymap))
            rows.at[rows.count++] = (Row){ROW_CONTROL, i, keymap->controls[i].label};
    for (AppSetting setting = 0; setting < APP_SETTING_COUNT; setting++)
        rows.at[rows.count++] = (Row){ROW_SETTING, (int)setting, app_setting_info(setting)->label};
    rows.at[rows.count++] = (Row){ROW_RESET, 0, "Reset all"};
    rows.at[rows.count++] = (Row){ROW_BACK, 0, "Back"};
    return rows;
}

static Rows list_rows(const AppMenu *menu) {
    const Row quit = {ROW_WISH, APP_WISH_QUIT, "Quit"};
    switch (menu->page) {
    case APP_PAGE_CONTROLS:
        return list_controls(menu->keymap);
    case APP_PAGE_OUTCOME:
        return (Rows){{{ROW_WISH, APP_WISH_RESTART, "Play again"}, quit}, 2};
    case APP_PAGE_RESTART:
        return (Rows){{{ROW_BACK, 0, "Keep this game"}, {ROW_WISH, APP_WISH_RESTART, "Restart"}},
                      2};
    default:
        return (Rows){{{ROW_BACK, 0, "Resume"},
                       {ROW_PAGE, APP_PAGE_CONTROLS, "Controls"},
                       {ROW_WISH, APP_WISH_NEXT_SCALE, "Render scale"},
                       {ROW_WISH, APP_WISH_FULLSCREEN, "Fullscreen"},
                       {ROW_PAGE, APP_PAGE_RESTART, "Restart"},
                       quit},
                      6};
    }
}

static void put(char to[UI_SHEET_TEXT_BYTES], const char *text) {
    (void)snprintf(to, UI_SHEET_TEXT_BYTES, "%s", text);
}

static void write_row(const AppMenu *menu, Row row, char (*columns)[UI_SHEET_TEXT_BYTES]) {
    const size_t room = UI_SHEET_TEXT_BYTES;
    put(columns[0], row.label);
    columns[1][0] = columns[2][0] = '\0';
    if (row.kind == ROW_WISH && row.value == APP_WISH_NEXT_SCALE)
        (void)snprintf(columns[0], room, "%s: %d%%", row.label, menu->scale_percent);
    if (row.kind == ROW_SETTING) {
        char value[32];
        app_keymap_name_setting(menu->keymap, (AppSetting)row.value, value, sizeof value);
        (void)snprintf(columns[1], room, "<  %s  >", value);
    }
    if (row.kind != ROW_CONTROL) return;
    const AppGameControl *control = &menu->keymap->controls[row.value];
    app_control_name_triggers(control, APP_KEYBOARD | APP_MOUSE, menu->layout, columns[1], room);
    app_control_name_triggers(control, APP_GAMEPAD, menu->layout, columns[2], room);
    for (int column = 1; column < UI_SHEET_COLUMNS; column++)
        if (!columns[column][0]) put(columns[column], "-");
}

static const char *hint_for(const AppMenu *menu, Row row) {
    bool has_pad = menu->has_pad;
    if (menu->is_capturing) return has_pad ? "Start cancels" : "Esc cancels";
    if (row.kind == ROW_CONTROL)
        return has_pad ? "A changes      X clears      B goes back"
                       : "Enter changes      Delete clears      Esc goes back";
    if (row.kind == ROW_SETTING) return "Left lowers      Right raises";
    if (menu->page == APP_PAGE_OUTCOME || menu->page == APP_PAGE_RESTART)
        return menu->is_recording ? "The recording ends. What was built and dug stays."
                                  : "What was built and dug stays.";
    return has_pad ? "A chooses      B goes back" : "Enter chooses      Esc goes back";
}

static void write_head(const AppMenu *menu, UiSheet *sheet) {
    static const struct {
        const char *title;
        uint32_t color;
    } heads[] = {[GAME_UNDECIDED] = {"Paused", UI_TEXT_COLOR},
                 [GAME_WON] = {"You won", 0x7be382},
                 [GAME_LOST] = {"You lost", 0xff6b5e},
                 [GAME_TIE] = {"A tie", UI_LABEL_COLOR}};
    int64_t seconds = menu->ticks / GAME_TICKS_PER_SECOND;
    sheet->title = heads[menu->outcome].title;
    sheet->title_color = heads[menu->outcome].color;
    (void)snprintf(sheet->subtitle, sizeof sheet->subtitle, "%.80s      %" PRId64 ":%02d",
                   menu->level, seconds / 60, (int)(seconds % 60));
    if (menu->page == APP_PAGE_RESTART) {
        sheet->title = "Restart?";
        put(sheet->subtitle, "Your progress and all the creatures start afresh.");
    }
    if (menu->page == APP_PAGE_CONTROLS) {
        sheet->title = "Controls";
        put(sheet->subtitle, menu->note[0] ? menu->note : "The mouse always looks around.");
    }
}

void app_menu_write(const AppMenu *menu, UiSheet *sheet) {
    Rows rows = list_rows(menu);
    write_head(menu, sheet);
    sheet->is_table = menu->page == APP_PAGE_CONTROLS;
    sheet->count = rows.count;
    sheet->selected = core_min(menu->selected, rows.count - 1);
    sheet->first = menu->first;
    sheet->first = ui_sheet_scroll(&menu->brush, sheet);
    for (int i = 0; i < rows.count; i++) write_row(menu, rows.at[i], sheet->rows[i]);
    put(sheet->hint, hint_for(menu, rows.at[sheet->selected]));
    if (!menu->is_capturing) return;
    put(sheet->rows[sheet->selected][1], "Press a key or a button");
    sheet->rows[sheet->selected][2][0] = '\0';
}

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

static AppWish act_on_row(AppMenu *menu, Row row, Move move) {
    if (row.kind == ROW_SETTING && move != CLEAR)
        return adjust(menu->keymap, (AppSetting)row.value, move);
    if (row.kind == ROW_CONTROL && move == CLEAR) {
        AppGameControl *control = &menu->keymap->controls[row.value];
        memset(control->triggers, 0, sizeof control->triggers);
        control->is_chosen = control->is_changed = true;
        return APP_WISH_KEEP_KEYS;
    }
    if (move != CHOOSE) return APP_WISH_NOTHING;
    menu->is_capturing = row.kind == ROW_CONTROL;
    if (row.kind == ROW_PAGE) turn_to(menu, (AppPage)row.value);
    if (row.kind == ROW_BACK) go_back(menu);
    if (row.kind == ROW_RESET) {
        app_keymap_reset(menu->keymap);
        return APP_WISH_KEEP_KEYS;
    }
    return row.kind == ROW_WISH ? (AppWish)row.value : APP_WISH_NOTHING;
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
    Rows rows = list_rows(menu);
    menu->selected = core_min(menu->selected, rows.count - 1); // A reload may have taken rows.
    menu->is_capturing &= rows.at[menu->selected].kind == ROW_CONTROL;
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
