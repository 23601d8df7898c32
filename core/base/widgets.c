#include "core/base/widgets.h"

#include "core/base/list.h"

#include <stdlib.h>
#include <string.h>

const char *const core_widget_kinds[CORE_WIDGET_KIND_COUNT + 1] = {
    [CORE_WIDGET_PANEL] = "panel", [CORE_WIDGET_ROW] = "row",       [CORE_WIDGET_COLUMN] = "column",
    [CORE_WIDGET_GRID] = "grid",   [CORE_WIDGET_BUTTON] = "button", [CORE_WIDGET_TEXT] = "text",
    [CORE_WIDGET_IMAGE] = "image", [CORE_WIDGET_BAR] = "bar",       [CORE_WIDGET_SLIDER] = "slider",
    [CORE_WIDGET_ENTRY] = "entry", [CORE_WIDGET_SLOT] = "slot",     [CORE_WIDGET_SPACE] = "space",
};

void core_widgets_free(CoreWidgets *list) {
    free(list->at);
    free(list->texts);
    *list = (CoreWidgets){0};
}

void core_widgets_clear(CoreWidgets *list) {
    *list = (CoreWidgets){.at = list->at,
                          .capacity = list->capacity,
                          .texts = list->texts,
                          .text_capacity = list->text_capacity};
}

CoreWidget core_widget(CoreWidgetKind kind) {
    return (CoreWidget){.kind = (uint32_t)kind,
                        .size = 1,
                        .padding = CORE_WIDGET_USUAL,
                        .gap = CORE_WIDGET_USUAL,
                        .radius = CORE_WIDGET_USUAL};
}

int core_widgets_add(CoreWidgets *list, const CoreWidget *widget) {
    if (list->count < CORE_MAX_WIDGETS && CORE_APPEND(*list, *widget)) {
        list->at[list->count - 1].size = 1;
        return list->count - 1;
    }
    list->is_cut_short = true;
    return -1;
}

void core_widgets_end(CoreWidgets *list, int index) {
    if (index >= 0) list->at[index].size = list->count - index;
}

CoreWidgetText core_widgets_keep_part(CoreWidgets *list, const char *text, size_t length) {
    if (length == 0) return 0;
    const size_t start = list->text_bytes ? (size_t)list->text_bytes : 1;
    if (length >= CORE_MAX_WIDGET_TEXT - start ||
        !CORE_RESERVE(list->texts, list->text_capacity, start + length + 1)) {
        list->is_cut_short = true;
        return 0;
    }
    memcpy(list->texts + start, text, length);
    list->texts[0] = list->texts[start + length] = '\0';
    list->text_bytes = (int)(start + length + 1);
    return (CoreWidgetText)start;
}

CoreWidgetText core_widgets_keep(CoreWidgets *list, const char *text) {
    return core_widgets_keep_part(list, text, strlen(text));
}

int core_widgets_find(const CoreWidgets *list, const char *name) {
    for (int i = 0; i < list->count; i++)
        if (core_widget_takes_input((CoreWidgetKind)list->at[i].kind) &&
            strcmp(core_widgets_text(list, list->at[i].name), name) == 0)
            return i;
    return -1;
}
