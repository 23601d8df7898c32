#include "game/collapse/parcels.h"

#include <stdlib.h>

void game_parcels_free(GameParcels *parcels) {
    for (int i = 0; i < parcels->count; i++) core_bytes_free(&parcels->at[i].bytes);
    free(parcels->at);
    *parcels = (GameParcels){0};
}
