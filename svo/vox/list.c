#include "svo/vox/list.h"

#include "core/list.h"

#include <string.h>

bool svo_vox_list_add(SvoVoxList *list, const void *item, size_t item_size, CoreError *error) {
    if (list->count == (size_t)list->capacity &&
        !core_list_grow((void *)&list->items, &list->capacity, list->count + 1, item_size))
        return core_fail_out_of_memory(error);
    memcpy((char *)list->items + list->count++ * item_size, item, item_size);
    return true;
}
