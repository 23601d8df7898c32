// What the cards for joining and for hosting have in common.
#ifndef APP_WINDOW_TOGETHER_PARTS_H
#define APP_WINDOW_TOGETHER_PARTS_H
#include "app/window/game/cards.h"
#include "app/window/game/navigator.h"
#include "app/window/together/profile.h"

#define APP_YOUR_NAME "Your name"
enum { APP_FIELD_HEIGHT = 44 };

// A form of the window's own. Starts as {0}.
typedef struct {
    CoreWidgets list;
    UiForm form;
    AppNavigator navigator;
} AppSheet;

void app_sheet_open(AppSheet *sheet, bool has_pad);
void app_sheet_show(AppSheet *sheet, const UiBrush *brush); // Its list, once that is written.
void app_sheet_type_in(AppSheet *sheet, const char *entry);
void app_sheet_free(AppSheet *sheet);

CoreWidget *app_add_field(CoreWidgets *list, const char *name, const char *text, const char *hint);
void app_add_name_field(CoreWidgets *list, const char *name); // With its label.

// With a capital and a full stop.
UiSentence app_full_sentence(const char *message);
#endif
