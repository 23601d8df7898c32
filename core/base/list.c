#include "core/base/list.h"

#include "core/math/maths.h"

#include <stdlib.h>

bool core_list_grow(void *items_address, int *capacity, size_t count, size_t item_size) {
    if (count > INT32_MAX / 2) return false;
    void *items;
    memcpy((void *)&items, items_address, sizeof items);
    int grown = core_max(2 * *capacity, (int)count + 3);
    items = realloc(items, (size_t)grown * item_size);
    if (!items) return false;
    memcpy(items_address, (void *)&items, sizeof items);
    *capacity = grown;
    return true;
}
