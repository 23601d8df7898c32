// What single cells hold, on its way down with them. Collapse never looks inside.
#ifndef GAME_COLLAPSE_PARCELS_H
#define GAME_COLLAPSE_PARCELS_H
#include "core/base/bytes.h"
#include "core/math/cell.h"

typedef struct {
    CoreCell within; // Its cell, in the clump's model.
    CoreCell place;  // Where that has landed.
    CoreBytes bytes;
} GameParcel;

// Starts as {0}.
typedef struct {
    GameParcel *at;
    int count, capacity;
} GameParcels;

void game_parcels_free(GameParcels *parcels);
#endif
