#include "app/window/game/menu_pages.h"

#include <inttypes.h>

_Static_assert(APP_MAX_GAME_CONTROLS + APP_SETTING_COUNT + 2 <= UI_SHEET_MAX_ROWS,
               "every control has a row");

static AppMenuRows list_controls(const AppKeymap *keymap) {
    AppMenuRows rows = {0};
    for (int i = 0; i < keymap->count; i++)
        if (keymap->controls[i].is_read)
            rows.at[rows.count++] = (AppMenuRow){APP_ROW_CONTROL, i, keymap->controls[i].label};
    for (AppSetting setting = 0; setting < APP_SETTING_COUNT; setting++)
        rows.at[rows.count++] =
            (AppMenuRow){APP_ROW_SETTING, (int)setting, app_setting_info(setting)->label};
    rows.at[rows.count++] = (AppMenuRow){APP_ROW_RESET, 0, "Reset all"};
    rows.at[rows.count++] = (AppMenuRow){APP_ROW_BACK, 0, "Back"};
    return rows;
}

AppMenuRows app_menu_rows(const AppMenu *menu) {
    const AppMenuRow quit = {APP_ROW_WISH, APP_WISH_QUIT, "Quit"};
    switch (menu->page) {
    case APP_PAGE_CONTROLS:
        return list_controls(menu->keymap);
    case APP_PAGE_OUTCOME:
        return (AppMenuRows){{{APP_ROW_WISH, APP_WISH_RESTART, "Play again"}, quit}, 2};
    case APP_PAGE_RESTART:
        return (AppMenuRows){
            {{APP_ROW_BACK, 0, "Keep this game"}, {APP_ROW_WISH, APP_WISH_RESTART, "Restart"}}, 2};
    default:
        return (AppMenuRows){{{APP_ROW_BACK, 0, "Resume"},
                              {APP_ROW_PAGE, APP_PAGE_CONTROLS, "Controls"},
                              {APP_ROW_WISH, APP_WISH_NEXT_SCALE, "Render scale"},
                              {APP_ROW_WISH, APP_WISH_FULLSCREEN, "Fullscreen"},
                              {APP_ROW_PAGE, APP_PAGE_RESTART, "Restart"},
                              quit},
                             6};
    }
}

static void put(char to[UI_SHEET_TEXT_BYTES], const char *text) {
    (void)snprintf(to, UI_SHEET_TEXT_BYTES, "%s", text);
}

static void write_row(const AppMenu *menu, AppMenuRow row, char (*columns)[UI_SHEET_TEXT_BYTES]) {
    const size_t room = UI_SHEET_TEXT_BYTES;
    put(columns[0], row.label);
    columns[1][0] = columns[2][0] = '\0';
    if (row.kind == APP_ROW_WISH && row.value == APP_WISH_NEXT_SCALE)
        (void)snprintf(columns[0], room, "%s: %d%%", row.label, menu->scale_percent);
    if (row.kind == APP_ROW_SETTING) {
        char value[32];
        app_keymap_name_setting(menu->keymap, (AppSetting)row.value, value, sizeof value);
        (void)snprintf(columns[1], room, "<  %s  >", value);
    }
    if (row.kind != APP_ROW_CONTROL) return;
    const AppGameControl *control = &menu->keymap->controls[row.value];
    app_control_name_triggers(control, APP_KEYBOARD | APP_MOUSE, menu->layout, columns[1], room);
    app_control_name_triggers(control, APP_GAMEPAD, menu->layout, columns[2], room);
    for (int column = 1; column < UI_SHEET_COLUMNS; column++)
        if (!columns[column][0]) put(columns[column], "-");
}

static const char *hint_for(const AppMenu *menu, AppMenuRow row) {
    bool has_pad = menu->has_pad;
    if (menu->is_capturing) return has_pad ? "Start cancels" : "Esc cancels";
    if (row.kind == APP_ROW_CONTROL)
        return has_pad ? "A changes      X clears      B goes back"
                       : "Enter changes      Delete clears      Esc goes back";
    if (row.kind == APP_ROW_SETTING) return "Left lowers      Right raises";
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
    AppMenuRows rows = app_menu_rows(menu);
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
