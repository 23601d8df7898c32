// For code that makes a tile's texels itself.
#ifndef CORE_CELLS_TILE_ROOM_H
#define CORE_CELLS_TILE_ROOM_H
#include "core/cells/texture.h"

static inline uint32_t core_tile_texel_count(uint32_t side) { return 4 * side * side / 3; }

// Adds a tile, whose levels are unfilled. The texels may move. Fails past CORE_MAX_TEXELS.
bool core_textures_make_room(CoreTextures *textures, uint32_t side, CoreTile *tile,
                             CoreError *error);
#endif
