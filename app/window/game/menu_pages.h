// What each page of the menu shows. A widget's name is its label.
#ifndef APP_WINDOW_GAME_MENU_PAGES_H
#define APP_WINDOW_GAME_MENU_PAGES_H
#include "app/window/game/cards.h"
#include "app/window/game/menu.h"

#define APP_RESET_ALL "Reset all"
#define APP_CONTROL_MARK '=' // Before the label of a control, which can have none of its own.

// A button that leads somewhere, or asks for something. With neither, it goes back.
typedef struct {
    AppPage on; // The page that has it.
    const char *label;
    AppPage leads_to;
    AppWish wish;
    int unless; // The AppRoles that do not have it.
} AppMenuChoice;

const AppMenuChoice *app_menu_choice(AppPage page, const char *label); // NULL if there is none.
void app_menu_write(const AppMenu *menu, CoreWidgets *list);
#endif
