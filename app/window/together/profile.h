// The name that the user last played under.
#ifndef APP_WINDOW_TOGETHER_PROFILE_H
#define APP_WINDOW_TOGETHER_PROFILE_H
#include "core/base/widgets.h"

// As typed into an entry, without the spaces round it.
typedef struct {
    char text[CORE_MAX_WIDGET_ENTRY_BYTES + 1];
} AppTyped;

AppTyped app_typed(const char *text);

AppTyped app_recall_name(void);           // Empty if there is none, or it is no name.
void app_remember_name(const char *name); // It only warns if it cannot.
#endif
