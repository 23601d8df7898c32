#include "game/list.h"

#include "core/maths.h"

#include <stdlib.h>

bool game_reserve(void *list_address, int *capacity, int count, size_t item_size) {
    if (count < *capacity) return true;
    if (count >= INT32_MAX / 2) return false;
    void *items;
    memcpy((void *)&items, list_address, sizeof items);
    int grown = core_max(2 * *capacity, count + 4);
    items = realloc(items, (size_t)grown * item_size);
    if (!items) return false;
    memcpy(list_address, (void *)&items, sizeof items);
    *capacity = grown;
    return true;
}
