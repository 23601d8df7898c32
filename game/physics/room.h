// Growing arrays. Internal to physics.
#ifndef GAME_PHYSICS_ROOM_H
#define GAME_PHYSICS_ROOM_H
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// Starts as {0}; its owner frees `items`.
typedef struct {
    void *items;
    size_t capacity;
} GameRoom;

// New items are zero, and old ones may move. False, with nothing lost, when out of memory.
static inline bool game_room_reserve(GameRoom *room, size_t count, size_t item_size) {
    if (count <= room->capacity) return true;
    char *items = realloc(room->items, 2 * count * item_size);
    if (!items) return false;
    memset(items + room->capacity * item_size, 0, (2 * count - room->capacity) * item_size);
    *room = (GameRoom){items, 2 * count};
    return true;
}
#endif
