#include "core/base/widget_keys.h"

#include "core/base/list.h"
#include "core/base/widgets_copy.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    char *at;
    int count, capacity;
} Text;

static bool append(Text *text, const char *part, size_t length) {
    if (!CORE_RESERVE(text->at, text->capacity, (size_t)text->count + length + 1) || !text->at)
        return false;
    memcpy(text->at + text->count, part, length);
    text->count += (int)length;
    return true;
}

static bool write_keys(Text *text, const char *from, CoreKeyNamer namer) {
    for (const char *open; (open = strchr(from, '{'));) {
        const char *colon = open + 1 + strcspn(open + 1, ":{}");
        const char *close = *colon == ':' ? colon + 1 + strcspn(colon + 1, "{}") : "";
        const size_t length = (size_t)(colon - open - 1);
        const bool is_key = *close == '}' && length > 0 && length <= CORE_MAX_WIDGET_NAME_BYTES;
        if (!append(text, from, (size_t)(open - from) + !is_key)) return false;
        from = (is_key ? close : open) + 1;
        if (!is_key) continue;
        char control[CORE_MAX_WIDGET_NAME_BYTES + 1] = "";
        memcpy(control, open + 1, length);
        const char *key = namer.name ? namer.name(namer.context, control) : NULL;
        if (!append(text, key ? key : colon + 1, key ? strlen(key) : (size_t)(close - colon - 1)))
            return false;
    }
    return append(text, from, strlen(from));
}

static void name_keys(CoreWidgets *list, CoreWidgetText *place, CoreKeyNamer namer) {
    const char *from = core_widgets_text(list, *place);
    Text text = {0};
    if (strchr(from, '{') && write_keys(&text, from, namer))
        *place = core_widgets_keep_part(list, text.at, (size_t)text.count);
    free(text.at);
}

const CoreWidgets *core_widgets_with_keys(const CoreWidgets *list, CoreKeyNamer namer,
                                          CoreWidgets *copy) {
    if (!list->count || !list->text_bytes || !memchr(list->texts, '{', (size_t)list->text_bytes) ||
        !core_widgets_copy(copy, list))
        return list;
    for (CoreWidget *widget = copy->at; widget < copy->at + copy->count; widget++) {
        if (widget->kind != CORE_WIDGET_ENTRY) name_keys(copy, &widget->text, namer);
        name_keys(copy, &widget->tooltip, namer);
    }
    return copy;
}
