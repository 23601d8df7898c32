#include "core/cells/tile_room.h"

#include <assert.h>
#include <stdlib.h>

bool core_textures_make_room(CoreTextures *textures, uint32_t side, CoreTile *tile,
                             CoreError *error) {
    uint32_t count = textures->texel_count + core_tile_texel_count(side);
    assert(side >= 1 && side <= CORE_MAX_TILE_SIDE && !(side & (side - 1)));
    if (count > CORE_MAX_TEXELS)
        return core_fail(error, "the tiles in use take more than %d MB",
                         (int)(CORE_MAX_TEXELS * sizeof(CoreTexel) >> 20));
    CoreTexel *texels = realloc(textures->texels, count * sizeof *texels);
    if (!texels) return core_fail_out_of_memory(error);
    textures->texels = texels;
    *tile = (CoreTile){textures->texel_count, side};
    textures->texel_count = count;
    return true;
}
