// Growing arrays whose new items are zero. Internal to physics.
#ifndef GAME_PHYSICS_ROOM_H
#define GAME_PHYSICS_ROOM_H
#include "core/base/list.h"

#include <stdlib.h>
#include <string.h>

// Starts as {0}; its owner frees `items`.
typedef struct {
    void *items;
    int capacity;
} GameRoom;

// Old items may move. False, with nothing lost, when out of memory.
static inline bool game_room_reserve(GameRoom *room, size_t count, size_t item_size) {
    const size_t before = (size_t)room->capacity;
    if (count <= before) return true;
    if (!core_list_grow((void *)&room->items, &room->capacity, count, item_size)) return false;
    memset((char *)room->items + before * item_size, 0,
           ((size_t)room->capacity - before) * item_size);
    return true;
}
#endif
