// Growing arrays. One starts as NULL, with a capacity of 0, and its owner frees it.
#ifndef CORE_BASE_LIST_H
#define CORE_BASE_LIST_H
#include <stdbool.h>
#include <stddef.h>

bool core_list_grow(void *items_address, int *capacity, size_t count, size_t item_size);

// Makes room for `count` items, which may move. False, with nothing lost, when out of memory.
#define CORE_RESERVE(items, capacity, count)                                                       \
    ((size_t)(count) <= (size_t)(capacity) ||                                                      \
     core_list_grow((void *)&(items), &(capacity), (size_t)(count), sizeof(__typeof__(*(items)))))

// For a list: any struct with `at`, `count` and `capacity`.
#define CORE_APPEND(list, item)                                                                    \
    (CORE_RESERVE((list).at, (list).capacity, (list).count + 1) &&                                 \
     ((list).at[(list).count++] = (item), true))

// In sorted items, the place of the first that is not before the key: where it is, or belongs.
static inline size_t core_lower_bound(const void *items, size_t count, size_t item_size,
                                      const void *key,
                                      bool (*is_before)(const void *item, const void *key)) {
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (is_before((const char *)items + middle * item_size, key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
#endif
