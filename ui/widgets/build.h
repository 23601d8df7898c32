// Short ways to write a list of widgets in C, for the program's own menus. A widget that one of
// these gives may be changed until the next is added.
#ifndef UI_WIDGETS_BUILD_H
#define UI_WIDGETS_BUILD_H
#include "core/base/widgets.h"

#define UI_OPAQUE(color) (0xff000000U | (color))

// Empties the list, and names it. False when out of memory: then add nothing.
bool ui_start_list(CoreWidgets *list, const char *name);

// The last one added. If that was left out, changing this does nothing.
CoreWidget *ui_last(CoreWidgets *list);
int ui_begin(CoreWidgets *list, CoreWidgetKind kind); // For core_widgets_end.
// The name and the text may be NULL.
CoreWidget *ui_add(CoreWidgets *list, CoreWidgetKind kind, const char *name, const char *text);
CoreWidget *ui_add_text(CoreWidgets *list, const char *format, ...) CORE_PRINTF(2, 3);
CoreWidget *ui_add_note(CoreWidgets *list, const char *text); // Small and dim.
static inline CoreWidget *ui_add_button(CoreWidgets *list, const char *name, const char *label) {
    return ui_add(list, CORE_WIDGET_BUTTON, name, label);
}
#endif
