#include "ui/widgets/build.h"

#include "core/base/list.h"
#include "ui/widgets/theme.h"

#include <stdarg.h>
#include <stdio.h>

bool ui_start_list(CoreWidgets *list, const char *name) {
    core_widgets_clear(list);
    list->name = core_widgets_keep(list, name);
    return CORE_RESERVE(list->at, list->capacity, 1);
}

// A list that is cut short has a spare place after its last widget, or else gives that one up.
CoreWidget *ui_last(CoreWidgets *list) {
    bool has_spare = list->is_cut_short && list->count < list->capacity;
    return &list->at[has_spare || list->count == 0 ? list->count : list->count - 1];
}

int ui_begin(CoreWidgets *list, CoreWidgetKind kind) {
    CoreWidget widget = core_widget(kind);
    return core_widgets_add(list, &widget);
}

CoreWidget *ui_add(CoreWidgets *list, CoreWidgetKind kind, const char *name, const char *text) {
    CoreWidget widget = core_widget(kind);
    widget.name = core_widgets_keep(list, name ? name : "");
    widget.text = core_widgets_keep(list, text ? text : "");
    (void)core_widgets_add(list, &widget);
    return ui_last(list);
}

CoreWidget *ui_add_text(CoreWidgets *list, const char *format, ...) {
    char text[4 * UI_PANEL_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return ui_add(list, CORE_WIDGET_TEXT, NULL, text);
}

CoreWidget *ui_add_note(CoreWidgets *list, const char *text) {
    CoreWidget *note = ui_add(list, CORE_WIDGET_TEXT, NULL, text);
    note->text_size = UI_TEXT_SIZE - 2;
    note->color = UI_OPAQUE(UI_DIM_COLOR);
    return note;
}
