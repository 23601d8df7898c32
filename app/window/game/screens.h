// A game's screens and layouts in the window. What the player does to them becomes the game's
// input.
#ifndef APP_WINDOW_GAME_SCREENS_H
#define APP_WINDOW_GAME_SCREENS_H
#include "app/window/game/keymap.h"
#include "app/window/game/navigator.h"
#include "engine/session/session.h"
#include "ui/widgets/cover.h"

// Starts as {0}.
typedef struct {
    UiForm screen, layouts;
    AppNavigator navigator;
    const AppKeymap *keymap; // For the texts that name keys. The caller may set these two.
    AppKeyboardLayout layout;
    CoreWidgets with_keys;
    bool is_open;  // A screen is, and has the mouse and the keys.
    bool has_sent; // Something. Set here, and cleared by the caller.
} AppScreens;

// Takes up what the game shows the player now.
void app_screens_follow(AppScreens *screens, Game *game, int player, const UiBrush *brush);
void app_screens_free(AppScreens *screens); // Also when the game is replaced.

UiCover app_screens_cover(const AppScreens *screens); // Of the one that is open.
UiForm *app_screens_front(AppScreens *screens);       // The open screen, or else the layouts.
// The game's button that closes the open screen, or "".
const char *app_screens_button(const AppScreens *screens);
// Sends the events that the front form has gathered.
bool app_screens_send(AppScreens *screens, EngineGameSession *session, int player,
                      CoreError *error);

static inline bool app_screens_are_stale(const AppScreens *screens) {
    return screens->screen.is_stale || screens->layouts.is_stale;
}
// The pixels that layouts take up at the middle of the window's bottom edge.
int app_screens_footing(const AppScreens *screens);
void app_screens_draw(AppScreens *screens, Game *game, const UiSurface *surface, int threads);
#endif
