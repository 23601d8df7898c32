// The pause menu and the screens at a game's end. It is driven by signals, and does not draw.
#ifndef APP_WINDOW_GAME_MENU_H
#define APP_WINDOW_GAME_MENU_H
#include "app/window/game/keymap.h"
#include "app/window/game/navigator.h"
#include "game/game.h"

typedef enum {
    APP_PAGE_NONE,
    APP_PAGE_PAUSE,
    APP_PAGE_OUTCOME,
    APP_PAGE_CONTROLS,
    APP_PAGE_OPTIONS,
    APP_PAGE_RESTART, // Asks first.
} AppPage;

// What the player asked for, and the menu cannot do by itself.
typedef enum {
    APP_WISH_NOTHING,
    APP_WISH_RESTART,
    APP_WISH_NEXT_SCALE,
    APP_WISH_FULLSCREEN,
    APP_WISH_COMPANY, // The card of players.
    APP_WISH_TITLE,
    APP_WISH_QUIT,
} AppWish;

typedef enum { APP_ALONE = 1, APP_HOSTING = 2, APP_VISITING = 4 } AppRole;

// Starts as {.keymap = ..., .layout = ...}.
typedef struct {
    AppKeymap *keymap;
    AppKeyboardLayout layout;
    // Kept up to date by the caller.
    UiBrush brush; // Only its size and its typeface count.
    GameOutcome outcome;
    const char *level;
    int64_t ticks;
    int scale_percent;
    AppRole role; // 0 is alone.
    bool is_recording;
    bool has_title; // There is a title screen to go back to.

    AppPage page;
    AppPage first_page; // Going back from it closes the menu.
    CoreWidgets list;
    UiForm form;
    AppNavigator navigator;
    AppGameControl *captured; // The next press is bound to it.
    bool has_changed_keymap;  // Set here, and cleared by whoever keeps it.
    char note[128];           // On what was just done.
} AppMenu;

// APP_PAGE_PAUSE stands for the outcome's screen, if there is one.
void app_menu_open(AppMenu *menu, AppPage page, bool has_pad);
void app_menu_close(AppMenu *menu);
void app_menu_free(AppMenu *menu);
AppWish app_menu_handle(AppMenu *menu, const AppSignal *signal);
void app_menu_wait(AppMenu *menu, double seconds); // Each frame, to keep its form up to date.
#endif
