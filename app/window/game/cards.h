// What the pages of the menus and of the title screen have in common.
#ifndef APP_WINDOW_GAME_CARDS_H
#define APP_WINDOW_GAME_CARDS_H
#include "ui/widgets/build.h"
#include "ui/widgets/theme.h"

enum { APP_NARROW_CARD = 440, APP_WIDE_CARD = 800, APP_CARD_ROW = 46 };
#define APP_BACK "Back"

// A panel in the middle of a dimmed window, with a heading and a line under it.
int app_card_begin(CoreWidgets *list, float width, const char *heading, uint32_t color,
                   const char *line);
void app_card_end(CoreWidgets *list, int card, const char *hint);  // With a last line.
void app_card_complain(CoreWidgets *list, const char *complaint);  // Unless that is empty.
CoreWidget *app_card_button(CoreWidgets *list, const char *label); // Which is also its name.
CoreWidget *app_card_share(CoreWidgets *list, const char *label);  // One of a row of equals.
const char *app_card_hint(bool has_pad);                           // The usual one.
#endif
