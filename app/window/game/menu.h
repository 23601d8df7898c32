// The pause menu and the screens at a game's end. It is driven by signals, and does not draw.
#ifndef APP_WINDOW_GAME_MENU_H
#define APP_WINDOW_GAME_MENU_H
#include "app/window/game/keymap.h"
#include "game/game.h"
#include "ui/sheet.h"

typedef enum {
    APP_PAGE_NONE,
    APP_PAGE_PAUSE,
    APP_PAGE_OUTCOME,
    APP_PAGE_CONTROLS,
    APP_PAGE_RESTART, // Asks first.
} AppPage;

// What the player asked for, and the menu cannot do by itself.
typedef enum {
    APP_WISH_NOTHING,
    APP_WISH_RESTART,
    APP_WISH_NEXT_SCALE,
    APP_WISH_FULLSCREEN,
    APP_WISH_QUIT,
    APP_WISH_KEEP_KEYS, // The keymap has changed.
} AppWish;

// Starts as {.keymap = ..., .layout = ...}.
typedef struct {
    AppKeymap *keymap;
    AppKeyboardLayout layout;
    // Kept up to date by the caller.
    UiBrush brush; // Only its size counts.
    GameOutcome outcome;
    const char *level;
    int64_t ticks;
    int scale_percent;
    bool is_recording;

    AppPage page;
    int selected, first;
    bool is_capturing, has_pad;     // The next press is bound; the last press was a gamepad's.
    bool has_pointer;               // It has been reported since the menu opened.
    char note[UI_SHEET_TEXT_BYTES]; // On what was just done.
} AppMenu;

void app_menu_open(AppMenu *menu); // The pause menu, or the outcome's screen if there is one.
AppWish app_menu_handle(AppMenu *menu, const AppSignal *signal);
void app_menu_write(const AppMenu *menu, UiSheet *sheet);
#endif
