// All that the title screen keeps from one frame to the next.
#ifndef APP_WINDOW_TITLE_STATE_H
#define APP_WINDOW_TITLE_STATE_H
#include "app/window/game/navigator.h"
#include "app/window/title/backdrop.h"
#include "app/window/together/profile.h"
#include "engine/saves/slots.h"

typedef enum {
    APP_TITLE_FRONT,
    APP_TITLE_NEW_WORLD,
    APP_TITLE_WORLDS,
    APP_TITLE_DELETE, // Asks first.
} AppTitlePage;

// Starts as {0}.
typedef struct {
    AppTitlePage page;
    EngineSlots slots;
    CoreHost host;
    AppTyped name, seed;
    bool offers_seed, offers_random_seed;
    int doomed; // The slot that is to be deleted.
    UiSentence complaint;
    CoreWidgets list;
    UiForm form;
    AppNavigator navigator;

    CoreCamera eye; // See app_backdrop_view.
    double seconds;

    char chosen[PATH_MAX]; // The world to play. Empty until there is one.
    uint64_t chosen_seed;
    bool hosts; // It is to be offered to friends.
} AppTitle;
#endif
