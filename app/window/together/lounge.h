// The card that lists the players, on which the host opens the game to friends and rules them. It
// is driven by signals alone.
#ifndef APP_WINDOW_TOGETHER_LOUNGE_H
#define APP_WINDOW_TOGETHER_LOUNGE_H
#include "app/window/game/gameplay.h"
#include "app/window/together/lounge_state.h"

void app_lounge_open(AppLounge *lounge, const AppGameplay *gameplay, bool has_pad);
void app_lounge_free(AppLounge *lounge);

// Starts to listen, and prints the invite.
bool app_lounge_host(AppLounge *lounge, AppGameplay *gameplay, CoreError *error);

// What it cannot do by itself.
typedef struct {
    bool wants_copy; // Of the invite.
    bool wants_chat;
} AppLoungeNews;

// While it is open. With no signal, it only keeps up to date.
void app_lounge_feel(AppLounge *lounge, AppGameplay *gameplay, const AppSignal *signal,
                     AppLoungeNews *news);
#endif
