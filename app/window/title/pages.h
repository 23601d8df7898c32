// What each page of the title screen shows.
#ifndef APP_WINDOW_TITLE_PAGES_H
#define APP_WINDOW_TITLE_PAGES_H
#include "app/window/title/state.h"

// The names of its widgets, which are also their labels.
#define APP_CONTINUE "Continue"
#define APP_NEW_WORLD "New world"
#define APP_WORLDS "Saved worlds"
#define APP_HOST "Host"
#define APP_JOIN "Join"
#define APP_CONTROLS "Controls"
#define APP_OPTIONS "Options"
#define APP_QUIT "Quit"
#define APP_NAME "Name"
#define APP_SEED "Seed"
#define APP_RANDOM "Random"
#define APP_CREATE "Create"
#define APP_KEEP "Keep it"
#define APP_DELETE "Delete"
// A slot's place in the list follows these.
#define APP_PLAY_SLOT "Play "
#define APP_DELETE_SLOT "Delete "

void app_title_write(const AppTitle *title, const EngineScene *backdrop, CoreWidgets *list);
#endif
