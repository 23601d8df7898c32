// Growing lists: any struct with `at`, `count` and `capacity`. One starts as {0}; free its `at`.
#ifndef GAME_LIST_H
#define GAME_LIST_H
#include <stdbool.h>
#include <stddef.h>

// Makes room for item number `count` in a list whose address is given. False when out of memory.
bool game_reserve(void *list_address, int *capacity, int count, size_t item_size);
#define GAME_APPEND(list, item)                                                                    \
    (game_reserve((void *)&(list).at, &(list).capacity, (list).count,                              \
                  sizeof(__typeof__(*(list).at))) &&                                               \
     ((list).at[(list).count++] = (item), true))
#endif
