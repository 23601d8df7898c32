// The title screen, on which the player chooses a world. It is driven by signals alone, so a test
// needs no display.
#ifndef APP_WINDOW_TITLE_TITLE_H
#define APP_WINDOW_TITLE_TITLE_H
#include "app/window/game/menu.h"
#include "app/window/title/state.h"

// At its front page, with the worlds that there are now. A complaint stays.
void app_title_open(AppTitle *title, const EngineScene *backdrop,
                    const EngineSceneOptions *options);
void app_title_complain(AppTitle *title, const char *message);
void app_title_free(AppTitle *title);

// What it cannot do by itself.
typedef struct {
    bool is_over; // A world is chosen, or the player quits.
    bool joins;   // The card for that is to be opened over it.
    AppPage menu; // To be opened over it.
} AppTitleNews;

AppTitleNews app_title_step(AppTitle *title, const EngineScene *backdrop, const UiBrush *brush,
                            const AppInput *input, double seconds);
void app_title_draw(AppTitle *title, const UiBrush *brush, UiIcons icons);

// A number is itself, and any other text gives one of its own.
uint64_t app_seed_of(const char *text);
#endif
