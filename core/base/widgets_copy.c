#include "core/base/widgets_copy.h"

#include "core/base/list.h"

#include <string.h>

bool core_widgets_copy(CoreWidgets *copy, const CoreWidgets *list) {
    if (!CORE_RESERVE(copy->at, copy->capacity, list->count + 1) ||
        !CORE_RESERVE(copy->texts, copy->text_capacity, list->text_bytes + 1))
        return false;
    const CoreWidgets room = *copy;
    *copy = *list;
    copy->at = room.at;
    copy->capacity = room.capacity;
    copy->texts = room.texts;
    copy->text_capacity = room.text_capacity;
    if (list->count) memcpy(copy->at, list->at, (size_t)list->count * sizeof *list->at);
    if (list->text_bytes) memcpy(copy->texts, list->texts, (size_t)list->text_bytes);
    return true;
}
