// The rows of the menu's pages. Inside the menu only.
#ifndef APP_WINDOW_GAME_MENU_PAGES_H
#define APP_WINDOW_GAME_MENU_PAGES_H
#include "app/window/game/menu.h"

typedef struct {
    enum {
        APP_ROW_WISH,
        APP_ROW_PAGE,
        APP_ROW_BACK,
        APP_ROW_SETTING,
        APP_ROW_CONTROL,
        APP_ROW_RESET
    } kind;
    int value; // The wish, the page, the setting, or the control's place in the keymap.
    const char *label;
} AppMenuRow;

typedef struct {
    AppMenuRow at[UI_SHEET_MAX_ROWS];
    int count;
} AppMenuRows;

AppMenuRows app_menu_rows(const AppMenu *menu);
#endif
