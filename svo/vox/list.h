// A growing array. Starts as {0}; its owner frees `items`.
#ifndef SVO_VOX_LIST_H
#define SVO_VOX_LIST_H
#include "core/error.h"

#include <stddef.h>

typedef struct {
    void *items;
    size_t count;
    int capacity;
} SvoVoxList;

// Copies `item` to the end. All items of a list have one size. Earlier items may move.
bool svo_vox_list_add(SvoVoxList *list, const void *item, size_t item_size, CoreError *error);
#endif
