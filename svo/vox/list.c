#include "svo/vox/list.h"

#include <stdlib.h>
#include <string.h>

bool svo_vox_list_add(SvoVoxList *list, const void *item, size_t item_size, CoreError *error) {
    if (list->count == list->capacity) {
        size_t capacity = list->capacity ? 2 * list->capacity : 16;
        void *items = realloc(list->items, capacity * item_size);
        if (!items) return core_fail_out_of_memory(error);
        list->items = items;
        list->capacity = capacity;
    }
    memcpy((char *)list->items + list->count++ * item_size, item, item_size);
    return true;
}
