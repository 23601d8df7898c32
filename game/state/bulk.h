// How large an object is drawn, which says from where it can be seen.
#ifndef GAME_STATE_BULK_H
#define GAME_STATE_BULK_H
#include "game/state/object.h"

// In cells, and in any pose.
typedef struct {
    double reach; // From its position to its farthest corner.
    double girth; // It is too small to see where a pixel is wider than this.
} GameBulk;

GameBulk game_kind_bulk(const GameKind *kind);
#endif
